"""An RPTools character as data for the fronts to draw."""

from typing import Any

from rulewright.engine.display import Panel
from rulewright.engine.rolls import Roll
from rulewright.rulesets.rptools import creation, equipment, rolls
from rulewright.rulesets.rptools.book import Book
from rulewright.rulesets.rptools.character import Character


def figures(book: Book, who: Character) -> dict[str, Any]:
    return {
        "hp": who.hp,
        "max_hp": who.max_hp,
        "armor": equipment.armor(book, who),
        "movement": equipment.movement(book, who),
        "class": who.class_name,
        "powers": list(equipment.powers(book, who)),
        "active": who.active,
        "hidden": who.hidden,
        "undead": who.undead,
        "weapon": who.weapon,
        "wearing": who.wearing,
    }


def summary(book: Book, who: Character) -> str:
    parts = [f"{who.hp} of {who.max_hp} HP", f"Armor {equipment.armor(book, who)}"]
    if who.active and who.active_on != who.name:
        parts.append(f"{who.active} on {who.active_on}")
    return ", ".join(parts)


def panels(book: Book, who: Character) -> list[Panel]:
    about = {
        "Class": who.class_name,
        "Nature": "undead" * who.undead,
        "Hit Points": str(who.max_hp),
        "Armor": str(equipment.armor(book, who)),
        "Movement": str(equipment.movement(book, who)),
        "Weapon": who.weapon and f"{who.weapon} (our addition)",
        "Wearing": who.wearing and f"{who.wearing} (our addition)",
        "Points left": str(creation.points_left(book, who)) if who.role == "player" else "",
    }
    powers = [(name, _power(book, who, name)) for name in equipment.powers(book, who)]
    return [
        Panel("Attributes", tuple((name.title(), str(value)) for name, value in who.stats)),
        Panel("Character", tuple((label, text) for label, text in about.items() if text)),
        Panel("Powers", tuple(powers)),
    ]


def _power(book: Book, who: Character, name: str) -> str:
    power = book.powers[name]
    facts = [
        f"{kind.title()} {_formula(rolls.attack_roll(book, who, name, kind))}, "
        f"damage {_formula(rolls.damage_roll(book, who, None, name, kind))}."
        for kind in (power.attack.split(" or ") if power.attack else ())
    ]
    if power.reach > 1:
        facts.append(f"Range {power.reach}.")
    return " ".join(filter(None, [*facts, power.text, "Our addition." * power.ours]))


def _formula(roll: Roll) -> str:
    """As in "(1d6+4) x 2"."""
    inner, after = (sum(each.value for each in terms) for terms in (roll.modifiers, roll.after))
    scale = f" x {roll.times}" * (roll.times > 1) + f" / {roll.per}" * (roll.per > 1)
    if not scale:
        return f"{roll.dice}{inner + after:+}"
    return f"({roll.dice}{inner:+}){scale}" + f" {after:+}" * bool(after)
