"""Plain people for MERGE scenes.

With every stat at 2, someone makes consciousness rolls from 8 damage, dies at 20, and is knocked
back by 5 in a round.
"""

from rulewright.files.rulebooks import load_rules
from rulewright.files.sheets import SheetFile, checked
from rulewright.rulesets.merge.sheet import STATS
from tests.support import scene

BOOK = load_rules("merge").content


def person(name, **keys):
    """A human npc's sheet. Stats are given beside the other keys."""
    stats = {stat: keys.pop(stat) for stat in STATS if stat in keys}
    return {"name": name, "race": "Human", "stats": stats} | keys


def mage(name, *spells, rank=3, **keys):
    """Someone whose spells work on any roll, until the mana box is very full."""
    return person(name, **{"cunning": 20, "skills": dict.fromkeys(spells, rank)} | keys)


def duel(ada=None, bo=None, **house_rules):
    """Ada against Bo, each with these keys on the sheet."""
    return scene("merge", [person("Ada", **ada or {})], [person("Bo", **bo or {})], **house_rules)


def casting(*spells, rank=3, bo=None, **house_rules):
    """The mage Ada against Bo."""
    ada = mage("Ada", *spells, rank=rank)
    return scene("merge", [ada], [person("Bo", **bo or {})], **house_rules)


def on_map(party, foes, *, board="", **house_rules):
    """A scene on a 40 by 12 map, where each member is a pair of a sheet and a cell."""
    sides = [[(sheet, {"at": at}) for sheet, at in side] for side in (party, foes)]
    return scene("merge", *sides, extra=f"[map]\nwidth = 40\nheight = 12\n{board}", **house_rules)


def review(**keys):
    """The review of a player's sheet."""
    sheet = SheetFile("ada.toml", "merge", person("Ada", **keys))
    return checked(load_rules("merge"), sheet)[1]


ADA_FIRST = "round dice 6 6 1 1"
BO_FIRST = "round dice 1 1 6 6"
HIT = "6 6 1 1"
MISS = "1 1 6 6"
