"""The game master's `set`, for the values that RPTools tracks."""

from rulewright import limits
from rulewright.engine.content import spellings
from rulewright.engine.events import counted
from rulewright.engine.language.slots import Choice, Number, one_of
from rulewright.engine.language.verb import Timing, verb
from rulewright.engine.verbs.corrections import correct
from rulewright.errors import IllegalError
from rulewright.rulesets.rptools import active, creation, health
from rulewright.rulesets.rptools.character import HP_PER_ENDURANCE, Play

SWITCH = Choice("setting", lambda _: {"on": "on", "off": "off", "true": "on", "false": "off"})


@verb(Timing.GM, "set WHO HP N", HP=one_of("value", "hp", "hit points"))
def set_hp(play: Play, who: str, hp: str, n: int) -> None:
    """Change someone's Hit Points. At 0 they are down, and above it up."""
    if n > play[who].max_hp:
        raise IllegalError(
            f"{who} has at most {play[who].max_hp} Hit Points: {HP_PER_ENDURANCE} x Endurance."
        )
    correct(play, who, "total of Hit Points", n)
    health.set_hp(play, who, n)


@verb(Timing.GM, "set WHO armor POINTS", POINTS=Number("Armor", 0, limits.STAT))
def set_armor(play: Play, who: str, points: int) -> None:
    """Change someone's own Armor, to which a suit and effects are added."""
    correct(play, who, "own Armor", points, armor=points)


@verb(
    Timing.GM,
    "set WHO class NAME",
    NAME=Choice("class", lambda context: spellings(context.rules.content.classes)),
)
def set_class(play: Play, who: str, name: str) -> None:
    """Change someone's class, with its Armor and powers. Any other powers stay."""
    book = play.content
    powers = [*creation.class_powers(book, name), *creation.extra_powers(book, play[who])]
    correct(play, who, "class", name, class_name=name, armor=book.classes[name].armor)
    _set_powers(play, who, powers)


@verb(
    Timing.GM,
    "set WHO power POWER [SWITCH]",
    POWER=Choice("power", lambda context: spellings(context.rules.content.powers)),
    SWITCH=SWITCH,
)
def set_power(play: Play, who: str, power: str, switch: str = "on") -> None:
    """Give someone a power, or with "off" take away one that is not of their class."""
    held, class_name = play[who].powers, play[who].class_name
    if switch == "on":
        _set_powers(play, who, [*held, power])
    elif power not in held:
        raise IllegalError(f"{who} does not have {power}.")
    elif power in creation.class_powers(play.content, class_name):
        raise IllegalError(f"Every {class_name} has {power}. Set another class.")
    elif len(held) == 1:
        raise IllegalError(f"{who} needs at least one power. Give another first.")
    else:
        _set_powers(play, who, [name for name in held if name != power])


def _set_powers(play: Play, name: str, powers: list[str]) -> None:
    distinct = tuple(dict.fromkeys(powers))
    correct(play, name, "list of powers", ", ".join(distinct), powers=distinct)
    if play[name].active not in distinct:
        active.drop(play, name)


@verb(Timing.GM, "set WHO undead SWITCH", SWITCH=SWITCH)
def set_undead(play: Play, who: str, switch: str) -> None:
    """Say whether someone is undead: "on" or "off"."""
    undead = switch == "on"
    correct(play, who, "nature", "undead" if undead else "living", undead=undead)


@verb(Timing.GM, "set WHO awarded N")
def set_awarded(play: Play, who: str, n: int) -> None:
    """Change the points that someone has been awarded in all."""
    correct(play, who, "award", counted(n, "point"), awarded=n)


VERBS = (set_hp, set_armor, set_class, set_power, set_undead, set_awarded)
