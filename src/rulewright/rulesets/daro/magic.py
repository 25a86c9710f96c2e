"""What spells and Bizarre Magical Effects do. The book describes none, so all of this is ours."""

from bisect import bisect_left
from itertools import accumulate

from rulewright import names
from rulewright.engine import durations, effects
from rulewright.engine.rolls import Roll, dice_of
from rulewright.engine.state import ROLLS, Effect
from rulewright.rulesets.daro import health, rolls, wording
from rulewright.rulesets.daro.book import CHANGEABLE
from rulewright.rulesets.daro.character import Play
from rulewright.rulesets.daro.sheet import Magic

PERCENT_A_LEVEL = 10


def amount_roll(caster: str, name: str, why: str, expression: str) -> Roll:
    dice, bonus = dice_of(name, expression)
    return Roll(caster, why, dice, (bonus,), least=0)


def work(
    play: Play, caster: str, name: str, row: Magic, on: tuple[str, ...], save: int | None = None
) -> None:
    """The dice are rolled once for everyone. Then each meets the magic in turn."""
    if not on:
        return
    damage = healing = None
    if row.damage:
        deadly = max(play[each].hp for each in on) * (2 if save else 1)
        throw = play.dice.amount(amount_roll(caster, name, "damage", row.damage), most=deadly)
        play.tell(wording.DAMAGE, throw=throw)
        damage = throw.total
    if row.heals:
        whole = max(play[each].max_hp for each in on)
        throw = play.dice.amount(amount_roll(caster, name, "healing", row.heals), most=whole)
        play.tell(wording.HEALING, throw=throw)
        healing = throw.total
    for each in on:
        effect = _lingering(play, caster, name, row, each) if row.lingers else None
        play.then(_touch, each, name, save, damage, healing, effect, about=each)


def _lingering(play: Play, caster: str, name: str, row: Magic, bearer: str) -> Effect:
    known = [ROLLS, *CHANGEABLE, *dict(play[bearer].stats)]
    seconds = durations.read(row.lasts) if row.lasts else None
    if row.rounds:
        # Outside a fight there are no turns to count, so the clock ends it.
        seconds = (row.rounds + 1) * play.rules.round_seconds
    return Effect(
        name,
        caster,
        tuple((names.match(what, known) or what, by) for what, by in row.changes.items()),
        seconds,
        row.rounds,
        loses_turns=row.loses_turns,
        light=row.light,
        tags=(health.ENDS_IF_HURT,) * row.ends_if_hurt,
        note=", ".join([health.ENDS_IF_HURT] * row.ends_if_hurt + [wording.OURS] * row.ours),
    )


def _touch(
    play: Play,
    name: str,
    magic: str,
    save: int | None,
    damage: int | None,
    healing: int | None,
    effect: Effect | None,
) -> None:
    saved = False
    if save and play[name].status == "up":
        throw = rolls.own_ability(play[name], "luck", save)
        saved = rolls.attempt(play, throw, wording.SAVES, what=magic).success
    if damage is not None:
        health.hurt(play, name, damage // 2 if saved else damage)
    if healing is not None and not saved:
        health.heal(play, name, healing)
    if effect and not saved:
        effects.announce(play, name, effect)


def bizarre_chance(outcome: rolls.Outcome) -> int:
    """10% for each full level that the spell roll is failed by."""
    return min(100, PERCENT_A_LEVEL * outcome.levels_failed)


def risk_the_bizarre(play: Play, caster: str, chance: int, targets: tuple[str, ...]) -> None:
    escaped, throw = play.dice.check(Roll(caster, "bizarre chance", "1d100"), chance + 1)
    told = wording.NOTHING_BIZARRE if escaped else wording.BIZARRE
    play.tell(told, who=play[caster], throw=throw, chance=chance)
    if not escaped:
        play.then(_strike, caster, targets)


def _strike(play: Play, caster: str, targets: tuple[str, ...]) -> None:
    table = [(name, row) for name, row in play.content.bizarre_effects.items() if row.weight]
    tops = list(accumulate(row.weight for _, row in table))
    die = Roll(caster, "bizarre effect", f"1d{tops[-1]}")
    throw = play.dice.band(die, [1, *(top + 1 for top in tops)])
    name, row = table[bisect_left(tops, throw.total)]
    play.tell(wording.WHICH_BIZARRE, name=wording.credited(name, row), throw=throw, text=row.text)
    play.report(bizarre=name)
    struck = {"caster": (caster,), "targets": targets or (caster,), "all": (caster, *targets)}
    work(play, caster, name, row, tuple(dict.fromkeys(struck[row.on])))
