"""Plain people for DARO scenes: level 1 fighters with 20 hit points and 10 in each ability.

An ability roll of theirs needs 10, and a blow at Armour Class 0 needs 5.
"""

from rulewright.files.rulebooks import load_rules
from rulewright.files.sheets import SheetFile, checked
from rulewright.rulesets.daro.sheet import ABILITIES
from tests.support import scene

RULES = load_rules("daro")
BOOK = RULES.content
ADA_FIRST = "round dice 1 10"
SURE = "6 5"
"""A total of 11."""


def person(name, **keys):
    """An npc's sheet. Abilities are given beside the other keys, and `kind` is the class."""
    stats = {ability: keys.pop(ability, 10) for ability in ABILITIES}
    return {"name": name, "class": keys.pop("kind", "Fighter"), "hp": 20, "stats": stats} | keys


def mage(name, *spells, **keys):
    """A mage with two learnings of each spell."""
    return person(name, **{"kind": "Mage", "level": 8, "spells": dict.fromkeys(spells, 2)} | keys)


def duel(ada=None, bo=None, **house_rules):
    """Ada against Bo, each with these keys on the sheet."""
    return scene("daro", [person("Ada", **ada or {})], [person("Bo", **bo or {})], **house_rules)


def casting(*spells, ada=None, bo=None, **house_rules):
    """The mage Ada against Bo."""
    caster = mage("Ada", *spells, **ada or {})
    return scene("daro", [caster], [person("Bo", **bo or {})], **house_rules)


def on_map(party, foes, board=""):
    """A scene on a 40 by 12 map, where each member is a pair of a sheet and a cell."""
    sides = [[(sheet, {"at": at}) for sheet, at in side] for side in (party, foes)]
    return scene("daro", *sides, extra=f"[map]\nwidth = 40\nheight = 12\n{board}")


def review(**keys):
    """The review of a player's sheet."""
    return checked(RULES, SheetFile("ada.toml", "daro", person("Ada", **keys)))[1]
