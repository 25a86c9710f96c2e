"""How MERGE's events are told. Figures go in [square brackets]."""

from rulewright.engine.events import Wording


def counted(number: int, unit: str) -> str:
    return f"{number} {unit}{'s' * (number != 1)}"


ROLL = Wording("{who} rolls {what}[: {throw} against {target}]. {verdict}.")
CONTEST = Wording("{who} rolls {what}[: {throw}].")
OPPOSES = Wording("{who} opposes with {what}[: {throw}].")
CONTEST_WON = Wording("{who} wins.")
CONTEST_LOST = Wording("{who} loses.")
GIVES_WAY = Wording("{who} {does} ({trait}).")

HIT = Wording("{who} attacks {target} with {weapon}[: {attack}][ against {defence}]. Hit.")
MISS = Wording("{who} attacks {target} with {weapon}[: {attack}][ against {defence}]. Miss.")
HELPLESS = Wording("{who} strikes {target}, who is down, with {weapon}.")
DAMAGE = Wording("[{throw:damage}.]")
FOLLOWS_UP = Wording("{who} tries a follow-up[: {throw} against {target}]. Success.")
TOO_SLOW = Wording(
    "{who} tries a follow-up[: {throw} against {target}]. Too slow[: must next {duty}]."
)
DUTY_LAPSES = Wording("{who}'s failed follow-up has become impossible, and lapses.")

WOUNDED = Wording("{who} takes a wound[ of {points}, and is at {penalty} with {damage} damage].")
UNHURT = Wording("{who} is unhurt.")
PROTECTED = Wording("{who} is unhurt[: {why}].")
SHIELDED = Wording("[{who}'s {shield} absorbs {points}.]")
KNOCKED_BACK = Wording("{who} is knocked back.")
STAYS_UP = Wording("{who} stays conscious[: {throw}, needing {target}].")
FALLS = Wording("{who} falls unconscious[: {throw}, needing {target}].")
FALLS_DEAD = Wording("{who} falls, and as an extra dies[: {throw}, needing {target}].")
STAYS_DOWN = Wording("{who} stays unconscious[: {throw}, needing {target}].")
COMES_ROUND = Wording("{who} comes round[: {throw}, needing {target}].")
DIES = Wording("{who} dies.")
HEALED = Wording("{who} is healed[ by {points}, and is at {penalty} with {damage} damage].")
MENDS = Wording("[{who}'s wound of {points} mends a point: {throw} against {target}.]", minor=True)
FESTERS = Wording("[{who}'s wound of {points} stays: {throw} against {target}.]", minor=True)
WILL_WAKE = Wording("[{who} will wake in {throw:hours}.]")
WAKES = Wording("{who} wakes.")
SUNBURNT = Wording("{who} is burnt by the sun.", minor=True)
REMEMBERS = Wording("[{who} keeps their wits today: {throw} against {target}.]", minor=True)
FORGETS = Wording("{who} {does} ({trait})[: {throw} against {target}].")

CASTS = Wording("{who} casts {spell}[: {throw} against {ticks}]. {verdict}.")
CASTS_ON = Wording("{who} casts {spell} on {target}[: {throw} against {ticks}]. {verdict}.")
RESTORES = Wording("[{throw:points} of healing.]")
ARMOURED = Wording("[{who} has {armour}.]")
FLAMES = Wording("[The flames add {throw:damage}.]")
SHIELD_POINTS = Wording("[The shield gains {throw:points}.]")
COUNTERED = Wording("{who}'s {spell} is taken back.")
RITUAL_STARTS = Wording('{who} starts {spell} for {target}[, at {ticks}]. "finish" ends it.')
RAISED = Wording("{who} lives again, unconscious and a point from death.")
TELEPORTED = Wording("{who} appears at {cell}.")
BREAKS_FREE = Wording("{who} tears free[: {throw} against {target}].")
STAYS_ROOTED = Wording("{who} stays rooted[: {throw} against {target}].")

AWARDED = Wording("[{who} is awarded {points}, and has {left} to spend.]")
BOUGHT = Wording("[{who} buys {what} for {cost}, and has {left} left.]")
