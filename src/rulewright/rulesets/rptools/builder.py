"""Making a new character, by question and answer or at random."""

from itertools import product
from random import Random
from typing import Any

from rulewright.engine.display import Option, Question
from rulewright.rulesets.rptools import creation, rolls
from rulewright.rulesets.rptools.book import Book
from rulewright.rulesets.rptools.creation import LEAST, MOST, POINTS
from rulewright.rulesets.rptools.sheet import ATTRIBUTES

_GOOD_FOR = {
    "strength": "Melee attacks and their damage",
    "dexterity": "Ranged attacks, initiative, Movement and locks",
    "intelligence": "Spell attacks and their damage",
    "endurance": "6 Hit Points for each point",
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
