"""New characters: the builder's questions, random ones, and those made up in play."""

from collections.abc import Mapping
from itertools import product
from random import Random
from typing import Any

from rulewright import names
from rulewright.engine.display import Option, Question
from rulewright.rulesets.rptools import creation, rolls
from rulewright.rulesets.rptools.book import Book
from rulewright.rulesets.rptools.character import HP_PER_ENDURANCE
from rulewright.rulesets.rptools.creation import LEAST, MOST, POINTS
from rulewright.rulesets.rptools.sheet import ATTRIBUTES, spelt_out

_GOOD_FOR = {
    "strength": "Melee attacks and their damage",
    "dexterity": "Ranged attacks, initiative, Movement and locks",
    "intelligence": "Spell attacks and their damage",
    "endurance": f"{HP_PER_ENDURANCE} Hit Points for each point",
}


def spreads() -> list[dict[str, int]]:
    """Every way to spend all the points of a new character."""
    return [
        dict(zip(ATTRIBUTES, values, strict=True))
        for values in product(range(LEAST, MOST + 1), repeat=len(ATTRIBUTES))
        if sum(values) == POINTS
    ]


def draft(book: Book) -> dict[str, Any]:
    return {"class": next(iter(book.classes)), "stats": dict.fromkeys(ATTRIBUTES, LEAST)}


def stand_in() -> dict[str, Any]:
    return {"powers": ["Dagger"], "stats": dict.fromkeys(ATTRIBUTES, 2)}


def improvised(numbers: Mapping[str, int]) -> dict[str, Any]:
    """Hit Points become the least Endurance that gives so many."""
    fields: dict[str, Any] = {"stats": {}}
    for name, number in spelt_out(dict(numbers)).items():
        if names.match(name, ["hp", "hit points"]):
            fields["stats"]["endurance"] = -(-number // HP_PER_ENDURANCE)
        elif names.match(name, ["armor", "money"]):
            fields[name] = number
        else:
            fields["stats"][name] = number
    return fields


def questions(book: Book) -> list[Question]:
    classes = tuple(
        Option(name, f"Armor {row.armor}. {', '.join(row.powers)}")
        for name, row in book.classes.items()
    )
    return [
        Question(("class",), "Class", "choice", classes, least=1),
        *(
            Question(
                ("stats", name), name.title(), "number", (), LEAST, MOST, note=note, default=LEAST
            )
            for name, note in _GOOD_FOR.items()
        ),
    ]


def random_draft(book: Book, rng: Random) -> dict[str, Any]:
    """Someone fit to play: good at one of their class's attacks, and not too frail."""
    class_name = rng.choice(list(book.classes))
    powers = [book.powers[name] for name in creation.class_powers(book, class_name)]
    # Only an attack that can be made on anyone, at any time, is worth building on.
    usable = [each for each in powers if not each.only_undead and not each.from_hiding]
    used = [rolls.ATTRIBUTE[each.attack] for each in usable if each.attack in rolls.ATTRIBUTE]
    best = rng.choice(used or ["dexterity"])
    fit = [each for each in spreads() if each[best] >= MOST - 1 and each["endurance"] >= 3]
    return {"class": class_name, "stats": rng.choice(fit)}
