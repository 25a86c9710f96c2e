"""Fights that the tests of the analysis share."""

import math

from tests.support import scene

HALL = "[map]\ngrid = 'square'\nwidth = 9\nheight = 3\nwalls = [[4, 0], [4, 1]]"


def uses(sheet, attack, **keys):
    return sheet, {"uses": attack} | keys


def beast(name, *powers, armor=0, strength=3, endurance=1):
    stats = {"strength": strength, "dexterity": 2, "intelligence": 3, "endurance": endurance}
    return {"name": name, "armor": armor, "powers": list(powers), "stats": stats}


def weakling(name, **keys):
    """A MERGE character with few states: nine points of damage kill it."""
    stats = {"health": 1, "will": 1, "strength": 1, "reflexes": 3}
    return {"name": name, "race": "Human", "weapon": "Club", "stats": stats} | keys


def fight(ruleset, party, foes, **keys):
    return scene(ruleset, party, foes, **keys).state


def the_duel():
    return fight("rptools", [uses("warrior", "Sword")], [uses("priest", "Mace")])


def figures(report):
    fates = [chance for fate in report.combatants.values() for chance in fate[1:]]
    return [*report.wins.values(), report.draw, report.stalemate, *fates]


def assert_near(sample, exact):
    for seen, chance in zip(figures(sample), figures(exact), strict=True):
        spread = math.sqrt(max(0, chance * (1 - chance)) / sample.fights)
        assert abs(seen - chance) <= 4 * spread + 1 / sample.fights
    assert abs(sample.mean_rounds - exact.mean_rounds) <= 2 * sample.rounds_margin + 1e-9


CLUBS = [uses(weakling("Ann"), "Club")], [uses(weakling("Bo"), "Club")]
BOLT = uses(weakling("Ann", skills={"Force Bolt": 1}), "Force Bolt")
DRILLS = {
    "merge": lambda: fight("merge", *CLUBS),
    "merge, waking": lambda: fight("merge", *CLUBS, wake_in_combat=True),
    "merge, a spell": lambda: fight("merge", [BOLT], CLUBS[1]),
    "daro": lambda: fight("daro", [uses("hild", "Sword")], [uses("brand", "Axe")], fumbles=True),
    "rptools, stunning": lambda: fight(
        "rptools",
        [uses(beast("Ann", "Shield Bash", endurance=2), "Shield Bash")],
        [uses(beast("Bo", "Chilling Touch"), "Chilling Touch")],
    ),
    "rptools, three": lambda: fight(
        "rptools",
        [uses(beast("Ann", "Sword", armor=2, endurance=2), "Sword")],
        [uses(beast("Bo", "Bite II"), "Bite II"), uses(beast("Cy", "Fire Ball"), "Fire Ball")],
    ),
}
"""Small fights in which everyone uses one attack."""
