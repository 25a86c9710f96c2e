"""§2.6 and the spells' ranges, on a map of five-foot cells."""

import pytest

from rulewright.engine.language.parser import parse
from rulewright.engine.language.slots import Context
from tests.merge.people import ADA_FIRST, MISS, mage, on_map, person

FEET = {
    **dict.fromkeys(["Fire Bolt", "Lightening Bolt", "Scalding Splash", "Gravel Spray"], 40),
    "Dispel Undead": 40,
    "Force Bolt": 50,
    "Fireball": 30,
    "Rooted Feet": 10,
    "Drown": 5,
}


def apart(ada, cells, **keys):
    return on_map([(ada, (0, 0))], [(person("Bo", undead=True), (cells, 0))], **keys)


def crowd(ada, *cells, **keys):
    """Ada at 5,5, and a foe named for each of these cells."""
    foes = [(person(f"At {x}x{y}"), (x, y)) for x, y in cells]
    return on_map([(ada, (5, 5))], foes, **keys)


def hurt(table):
    return {who.at for who in table.state.combatants if who.wounds}


def test_twenty_five_yards_are_fifteen_cells_a_round_in_as_many_moves_as_one_likes():
    table = apart(person("Ada"), 39)
    table.play(ADA_FIRST)
    assert "allows 15" in table.refuse("Ada move 16,0")
    table.play("Ada move 10,0", "Ada move 15,0")
    assert "allows 0" in table.refuse("Ada move 16,0")


def test_a_map_may_have_cells_of_another_size():
    table = apart(mage("Ada", "Fire Bolt"), 5, board="feet = 10")
    assert "reaches 4" in table.refuse("Ada cast Fire Bolt Bo")
    assert "allows 7" in table.refuse("Ada move 8,1")


def test_moving_comes_before_the_action_and_does_not_use_it_up():
    table = apart(person("Ada"), 9)
    table.play(ADA_FIRST)
    assert "out of range" in table.refuse("Ada attack Bo")
    table.play("Ada move 8,0", f"Ada attack Bo dice {MISS}")
    assert "Bo's turn" in table.refuse("Ada move 7,0")


def test_moving_ends_concentration():
    table = apart(mage("Ada", "Mirage"), 9)
    assert "Mirage ends" in table.play("Ada cast Mirage", "Ada move 1,0").text


@pytest.mark.parametrize(("weapon", "cells"), [("Sword", 1), ("Spear", 2), ("Bow", 24)])
def test_a_weapon_reaches_as_far_as_its_range(weapon, cells):
    assert apart(person("Ada", weapon=weapon), cells).play("Ada attack Bo").total
    assert "out of range" in apart(person("Ada", weapon=weapon), cells + 1).refuse("Ada attack Bo")


@pytest.mark.parametrize("spell", FEET)
def test_a_spell_reaches_as_far_as_the_book_says(spell):
    ada, cells = mage("Ada", spell), FEET[spell] // 5
    assert apart(ada, cells).play(f"Ada cast {spell} Bo").success
    assert "out of range" in apart(ada, cells + 1).refuse(f"Ada cast {spell} Bo")


def test_a_fireballs_three_feet_fill_one_cell_with_whoever_lies_in_it():
    table = crowd(mage("Ada", "Fireball"), (8, 5), (9, 5), (7, 5))
    assert "outside the area" in table.refuse("Ada cast Fireball At 8x5 At 9x5")
    table.play("set At 7x5 status down", "set At 8x5 at 7,5", "Ada cast Fireball at 7,5")
    assert [who.name for who in table.state.combatants if who.wounds] == ["At 8x5", "At 7x5"]


def test_on_a_finer_map_a_fireball_spreads():
    table = crowd(mage("Ada", "Fireball"), (8, 5), (9, 6), (10, 5), board="feet = 3")
    table.play("Ada cast Fireball At 8x5")
    assert hurt(table) == {(8, 5), (9, 6)}


def test_blaze_catches_its_caster_and_every_neighbour_named_or_not():
    table = crowd(mage("Ada", "Blaze"), (6, 6), (5, 4), (7, 5))
    assert "outside the area" in table.refuse("Ada cast Blaze At 7x5")
    assert "not cast at a cell" in table.refuse("Ada cast Blaze at 7,5")
    table.play("Ada cast Blaze dice 1 1 1 1")
    assert hurt(table) == {(5, 5), (6, 6), (5, 4)}


@pytest.mark.parametrize(
    ("rank", "caught"), [(1, {(7, 5)}), (3, {(7, 5), (8, 5), (11, 5), (11, 6)})]
)
def test_a_cone_of_cold_is_ten_feet_a_rank_long_and_a_third_as_wide(rank, caught):
    cells = [(7, 5), (8, 5), (11, 5), (11, 6), (12, 5), (7, 6), (4, 5)]
    table = crowd(mage("Ada", "Cone of Cold", rank=rank), *cells)
    table.play("Ada cast Cone of Cold At 7x5")
    assert hurt(table) == caught


def test_a_wall_shelters_from_a_cone():
    table = crowd(mage("Ada", "Cone of Cold"), (6, 5), (9, 5), board="walls = [[8, 5]]")
    table.play("Ada cast Cone of Cold at 7,5")
    assert hurt(table) == {(6, 5)}


def test_the_ethereal_walk_through_walls():
    table = apart(mage("Ada", "Ethereality"), 9, board="walls = [[1, 0], [1, 1], [0, 1]]")
    table.refuse("Ada move 2,0")
    table.play("Ada cast Ethereality", "Ada move 1,0", "wait 15m", "Ada move 2,0")
    assert table["Ada"].at == [2, 0]


def test_in_the_dark_only_dark_vision_aims_past_a_neighbour():
    archer = person("Ada", weapon="Bow", skills={"Fireball": 1})
    table = apart(archer, 5, board="dark = true")
    assert "in the dark" in table.refuse("Ada attack Bo")
    assert table.play("set Ada trait Dark Vision 1", f"Ada attack Bo dice {MISS}").total == 4
    assert table.play("Ada cast Fireball at 5,0").success


def test_a_front_can_ask_which_cells_a_command_would_cover():
    table = crowd(mage("Ada", "Blaze", "Fireball", "Fire Bolt"), (8, 5))
    rules, state = table.game.rules, table.state

    def cells(line):
        return rules.area(state, parse(line, rules.verbs, Context(rules, state)))

    assert len(cells("Ada cast Blaze")) == 9
    assert cells("Ada followup cast Fireball At 8x5") == {(8, 5)}
    assert not cells("Ada cast Fire Bolt At 8x5") | cells("Ada pass")
