"""Skill rolls, their two kinds of failure, their experience, and the hazards."""

import pytest

from tests.daro.people import ADA_FIRST, duel, person
from tests.support import scene


def test_doubles_add_and_roll_over_with_no_cap():
    assert duel().play("Ada roll level 1 dice " + "6 6 " * 40 + "1 2").total == 483


@pytest.mark.parametrize(
    ("roll", "target"),
    [("level 3", 15), ("luck", 6), ("luck level 3", 16), ("vs Bo strength", 17)],
)
def test_each_kind_of_roll_has_its_target(roll, target):
    assert duel({"luck": 14}, {"strength": 17}).play(f"Ada roll {roll}").target == target


def test_a_sheet_may_have_any_ability_and_no_one_rolls_one_that_they_lack():
    table = duel()
    table.play("set Ada ability Charm 16")
    assert table.play("Ada roll charm").target == 4
    assert "no ability" in table.refuse("Bo roll charm")


@pytest.mark.parametrize(
    ("dice", "success", "critical", "xp"),
    [
        ("6 5", True, False, 10),
        ("6 4", True, False, 0),
        ("5 4", False, True, 5),
        ("1 3", False, False, 30),
    ],
)
def test_a_roll_earns_10_for_each_point_over_and_5_for_each_point_under(
    dice, success, critical, xp
):
    table = duel()
    result = table.play(f"Ada roll level 2 dice {dice}")
    assert (result.success, result.critical, result.xp) == (success, critical, xp)
    assert table["Ada"].xp == xp


def test_no_roll_earns_experience_in_a_fight_and_none_takes_a_turn():
    table = duel()
    assert table.play(ADA_FIRST, "Bo roll level 1 dice 6 5").xp == 0
    table.play("Bo fall 10 dice 6 5", "Ada hold-breath dice 6 5")
    assert (table["Bo"].xp, table["Ada"].xp, table.state.turn) == (0, 0, "Ada")


def test_a_3_against_4_is_both_automatic_and_critical():
    result = duel({"luck": 16}).play("Ada roll luck dice 1 2")
    assert (result.automatic, result.critical, result.xp) == (True, True, 5)


def test_a_3_with_less_than_a_full_level_to_spare_earns_no_luck_roll():
    result = duel({"strength": 21}).play("Ada roll strength dice 1 2")
    assert (result.target, result.success, result.automatic, result.xp) == (-1, False, True, 40)


def test_luck_rolls_stop_at_the_first_success_and_earn_nothing():
    table = duel({"strength": 32})
    result = table.play("Ada roll strength dice 1 2  5 4  6 6 6 5")
    assert (result.total, result.success, result.automatic, result.critical) == (
        3,
        True,
        False,
        False,
    )
    assert table["Ada"].xp == 150


def test_there_is_one_luck_roll_for_each_full_level_and_a_3_on_one_simply_fails():
    table = duel({"strength": 32, "luck": 50})
    assert "Too many dice" in table.refuse("Ada roll strength dice" + " 1 2" * 5)
    assert table.play("Ada roll strength dice" + " 1 2" * 4).automatic


def test_a_luck_roll_is_at_the_level_of_the_first_roll():
    table = duel({"strength": 27})
    assert not table.play("Ada roll strength level 2 dice 1 2  4 4 5 1").success
    assert table.play("Ada roll strength level 2 dice 1 2  4 4 5 2").success


def test_an_attack_has_no_level_so_its_luck_roll_is_at_level_1():
    table = duel({"level": 4})
    assert table.play("Ada attack Bo dice 1 2  6 4  2").success


def test_effects_move_the_target_which_names_them_and_leave_the_total_alone():
    table = duel()
    table.play("effect Ada drunk -2 to rolls", "effect Ada charm +3 to luck +1 to saving throws")
    result = table.play("Ada roll luck -1 dice 6 3")
    assert (result.total, result.target) == (9, 9)
    assert "(base 20, less Luck +10, charm +3, drunk -2, charm +1, game master -1)" in result.text
    assert table.play("Ada roll strength").target == 12


def test_an_effect_on_an_opponent_changes_the_roll_against_them():
    table = duel()
    assert table.play("effect Bo weak -4 to strength", "Ada roll vs Bo strength").target == 6


def test_one_command_rolls_for_the_party():
    table = scene("daro", [person("Ada"), person("Cy")], [person("Bo")])
    result = table.play("party roll luck dice 6 5 1 3")
    assert result.successes == {"Ada": True, "Cy": False}
    assert [table[name].xp for name in ("Ada", "Cy", "Bo")] == [10, 30, 0]


@pytest.mark.parametrize(("feet", "target"), [(1, 10), (10, 10), (11, 15), (30, 20)])
def test_a_fall_is_a_luck_roll_of_a_level_for_each_10_feet_begun(feet, target):
    assert duel().play(f"Ada fall {feet}").target == target


@pytest.mark.parametrize(("dice", "hp"), [("6 5", 20), ("6 4 6", 14), ("1 4 6 2", 12)])
def test_a_fall_deals_1d6_for_each_full_level_of_failure(dice, hp):
    table = duel()
    table.play(f"Ada fall 20 dice {dice}")
    assert table["Ada"].hp == hp


def test_the_level_that_a_fall_earns_comes_too_late_to_soften_it():
    table = duel({"xp": 990, "hp": 5})
    table.play("Ada fall 20 dice 6 4 6")
    assert (table["Ada"].level, table["Ada"].hp, table["Ada"].status) == (2, 0, "down")


def test_holding_breath_is_a_level_harder_each_time_until_one_breathes():
    table = duel({"constitution": 18})
    assert [table.play("Ada hold-breath dice 6 5").target for _ in range(3)] == [2, 7, 12]
    assert table.play("Ada breathe", "Ada hold-breath dice 6 5").target == 2


def test_lost_constitution_makes_later_rolls_harder_and_fells_at_0_or_less():
    table = duel()
    table.play("Ada hold-breath dice 1 3 4")
    assert table.play("Ada hold-breath dice 6 3 6 6").target == 19
    assert (table["Ada"].stats["constitution"], table["Ada"].status) == (-6, "down")
    assert "drained 0" in table.refuse("set Ada status up")
    table.play("heal Ada 5")
    assert table["Ada"].status == "down"
    table.play("Ada sleep")
    assert (table["Ada"].stats["constitution"], table["Ada"].status) == (10, "up")
