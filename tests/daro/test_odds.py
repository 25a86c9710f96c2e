"""Exact odds, against sums that are worked out here from the book alone."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from tests.daro.people import casting, duel, mage, person
from tests.support import scene


@cache
def exactly(total):
    """The chance of a total: a first pair that is it, or a double and then the rest."""
    pairs = product(range(1, 7), repeat=2) if total > 0 else ()
    ways = sum(exactly(total - a - b) if a == b else a + b == total for a, b in pairs)
    return Fraction(ways) / 36


def reaches(target):
    """A 3 never does."""
    return 1 - sum(exactly(total) for total in range(max(target, 4)))


def succeeds(target, luck_target):
    luck_rolls = max(0, (3 - target) // 5)
    return reaches(target) + exactly(3) * (1 - (1 - reaches(luck_target)) ** luck_rolls)


def d6s_reach(dice, total):
    throws = [sum(faces) >= total for faces in product(range(1, 7), repeat=dice)]
    return Fraction(sum(throws), len(throws))


def odds(table, line):
    found = table.play(f"odds {line}")
    return Fraction(found.success), {name: Fraction(each) for name, each in found.down.items()}


@pytest.mark.parametrize("level", [1, 2, 3, 10, 30])
def test_a_plain_roll(level):
    assert odds(duel(), f"Ada roll level {level}")[0] == reaches(5 * level)


@pytest.mark.parametrize(("strength", "level"), list(product([3, 16, 17, 21, 22, 27, 45], [1, 3])))
def test_an_ability_roll_with_its_luck_rolls(strength, level):
    found, _ = odds(duel({"strength": strength, "luck": 13}), f"Ada roll strength level {level}")
    assert found == succeeds(15 + 5 * level - strength, 15 + 5 * level - 13)


def test_effects_show_in_the_odds_of_the_roll_and_of_its_luck_rolls():
    table = duel({"strength": 30})
    table.play("effect Ada drunk -2 to rolls", "effect Ada charm +5 to luck")
    assert odds(table, "Ada roll strength")[0] == succeeds(-8, 7)


@pytest.mark.parametrize(("level", "thmod", "ac"), [(1, -5, 4), (4, 4, 0), (6, 15, 2)])
def test_a_blow_and_the_chance_that_it_fells(level, thmod, ac):
    table = duel({"level": level, "weapon": "Greatsword"}, {"ac": ac, "hp": 8})
    hits = succeeds(ac - thmod, 10)
    assert odds(table, "Ada attack Bo") == (hits, {"Bo": hits * d6s_reach(2, 8)})


@pytest.mark.parametrize("xp", [0, 995], ids=["", "with a level at hand"])
def test_a_fall(xp):
    felled = sum(exactly(total) * d6s_reach((25 - total) // 5, 9) for total in range(3, 25))
    assert odds(duel({"hp": 9, "xp": xp}), "Ada fall 40") == (reaches(25), {"Ada": felled})


def test_held_breath():
    table = duel({"constitution": 8})
    table.play("set Ada breaths 2")
    felled = sum(exactly(total) * d6s_reach((22 - total) // 5, 8) for total in range(3, 22))
    assert odds(table, "Ada hold-breath") == (reaches(22), {"Ada": felled})


def test_a_spell_with_its_bizarre_effects():
    """Bo has 2 hit points, and Ada 3. Backlash fells her, Thunderclap him, and Mercy raises him."""
    table = casting("Dart", ada={"hp": 3}, bo={"hp": 2})
    ada = bo = Fraction(0)
    for total in range(3, 6):
        each_effect = Fraction((10 - total) // 5, 10) / 12
        darted = d6s_reach(1, 2) if total > 3 else 0
        ada += exactly(total) * each_effect
        bo += exactly(total) * (darted * (1 - each_effect) + (1 - darted) * each_effect)
    bo += reaches(6) * d6s_reach(1, 2)
    assert odds(table, "Ada cast Dart Bo") == (reaches(10), {"Ada": ada, "Bo": bo})


def test_an_area_spell_with_its_saving_throws():
    foes = [person("Bo", hp=7), person("Cy", hp=9, luck=15)]
    table = scene("daro", [mage("Ada", "Fireball", strength=26)], foes)
    _, down = odds(table, "Ada cast Fireball Bo Cy")
    for name, hp, save in [("Bo", 7, 10), ("Cy", 9, 5)]:
        felled = reaches(save) * d6s_reach(3, 2 * hp) + (1 - reaches(save)) * d6s_reach(3, hp)
        assert down[name] == reaches(4) * felled


def test_a_roll_for_the_whole_party():
    table = scene("daro", [person("Ada"), person("Cy", luck=23)], [person("Bo")])
    assert odds(table, "party roll luck")[0] == reaches(10) * succeeds(-3, -3)
