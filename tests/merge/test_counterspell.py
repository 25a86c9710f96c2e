"""Counterspell takes back the last cast that took effect."""

import pytest

from tests.merge.people import mage, on_map, person
from tests.support import scene

SPELLS = ["Force Bolt", "Blaze", "Healing", "Might", "Shield", "Mirage", "Resurrection"]
COUNTER = "Cy cast Counterspell dice 1 1"
ADA_BO_CY = "round dice 6 6 3 3 1 1"


def rivals(**bo):
    """Ada, whose Force Bolt deals 5, against Bo and the mage Cy."""
    ada = mage("Ada", *SPELLS, "Counterspell", rank=5)
    cy = mage("Cy", "Counterspell", "Mirage", rank=2)
    return scene("merge", [ada], [person("Bo", **bo), cy])


def test_it_comes_out_of_turn_costs_no_action_and_leaves_the_ticks_spent():
    table = rivals(will=3)
    table.play(ADA_BO_CY, "Ada cast Force Bolt Bo", COUNTER)
    assert (table["Bo"].wounds, table["Ada"].ticks, table["Cy"].ticks) == ([], 1, 1)
    assert table.state.waiting == ("Bo", "Cy")


def test_it_leaves_the_caster_a_follow_up():
    table = rivals()
    table.play(ADA_BO_CY, "Ada cast Force Bolt Bo", COUNTER)
    assert table.play("Ada followup pass dice 6 6").success


def test_a_failed_one_changes_nothing_but_its_ticks_and_may_be_tried_again():
    table = rivals()
    table.play("set Cy ticks 23", "Ada cast Force Bolt Bo")
    assert table.play("odds Cy cast Counterspell").success == "35/36"
    assert not table.play(COUNTER).success
    assert table["Bo"].wounds == [5]
    table.play("Cy cast Counterspell dice 6 6")
    assert table["Bo"].wounds == []


def test_it_takes_back_only_the_last_cast_of_a_volley_and_only_once():
    table = rivals(will=5)
    table.play("Ada cast Force Bolt Bo Bo Bo", COUNTER)
    assert table["Bo"].wounds == [5, 5]
    table.refuse(COUNTER)


@pytest.mark.parametrize("role", ["npc", "extra"])
def test_it_takes_back_a_fall_and_gives_back_the_turn(role):
    table = rivals(role=role)
    table.play("damage Bo 3", ADA_BO_CY, "Ada cast Force Bolt Bo dice 1 1 1 1")
    assert table.state.turn == "Cy"
    table.play(COUNTER)
    assert (table["Bo"].status, table["Bo"].wounds, table.state.turn) == ("up", [3], "Bo")


def test_it_takes_back_a_death():
    table = rivals()
    table.play("damage Bo 15 dice 1 1", "Ada cast Force Bolt Bo")
    assert table["Bo"].status == "dead"
    table.play(COUNTER)
    assert (table["Bo"].status, table["Bo"].damage) == ("down", 15)


def test_a_fall_stands_if_the_rest_of_the_volley_called_for_the_roll():
    table = rivals()
    table.play("Ada cast Force Bolt Bo Bo Bo dice 1 1 1 1 1 1 1 1", COUNTER)
    assert (table["Bo"].status, table["Bo"].damage) == ("down", 10)


def test_a_consciousness_roll_that_death_forestalled_is_made_after_the_counter():
    table = rivals()
    table.play("Ada cast Force Bolt Bo Bo Bo Bo", f"{COUNTER} 1 1")
    assert (table["Bo"].status, table["Bo"].damage) == ("down", 15)


def test_it_takes_back_a_knock_back_and_the_turn_that_was_skipped():
    table = rivals()
    assert "Bo loses the turn" in table.play(ADA_BO_CY, "Ada cast Force Bolt Bo").text
    table.play(COUNTER)
    assert (table.state.turn, table["Bo"].knocked_back) == ("Bo", False)
    table.play("damage Bo 4")
    assert not table["Bo"].knocked_back


def test_a_knock_back_from_the_rest_of_the_volley_still_costs_one_turn():
    table = rivals()
    table.play(ADA_BO_CY, "Ada cast Force Bolt Bo Bo dice 1 1 1 1 6 6", COUNTER)
    assert (table.state.turn, table["Bo"].knocked_back) == ("Cy", False)


def test_a_counter_can_be_countered_and_so_on():
    table = rivals()
    table.play(ADA_BO_CY, "Ada cast Force Bolt Bo", COUNTER, "Ada cast Counterspell")
    assert (table["Bo"].wounds, table.state.turn) == ([5], "Cy")
    table.play(COUNTER)
    assert (table["Bo"].wounds, table.state.turn) == ([], "Bo")


def test_its_rank_limits_it_in_a_round():
    table = rivals()
    table.play(ADA_BO_CY, "Ada cast Might", *[COUNTER, "Ada cast Counterspell"] * 2)
    assert "rank allows 2" in table.refuse(COUNTER)


def test_it_takes_back_a_whole_area():
    table = rivals()
    table.play("Ada cast Blaze Bo Cy dice 1 1 3 3", COUNTER)
    assert [table[name].damage for name in ("Ada", "Bo", "Cy")] == [0, 0, 0]


def test_it_takes_back_healing_and_the_waking_that_came_of_it():
    table = rivals()
    table.play("damage Bo 8 dice 1 1", "Ada cast Healing Bo dice 1 1 1", COUNTER, "wait 2h")
    assert (table["Bo"].status, table["Bo"].damage) == ("down", 8)


def test_it_takes_back_a_renewal_and_leaves_the_spell_that_was_renewed():
    table = rivals()
    table.play("Ada cast Might", "wait 20m", "Ada cast Might", COUNTER)
    assert table["Ada"].effects[0]["left"] == "10m"


def test_a_countered_shield_makes_the_next_no_dearer():
    table = rivals()
    table.play("Ada cast Shield", COUNTER, "Ada cast Shield")
    assert table["Ada"].ticks == 2


def test_it_takes_back_a_resurrection():
    table = rivals()
    table.play("damage Bo 20", "Ada cast Resurrection Bo", "Ada finish", COUNTER)
    assert table["Bo"].status == "dead"


def test_it_ends_its_own_casters_concentration():
    table = rivals()
    table.play("Cy cast Mirage", "Ada cast Force Bolt Cy", COUNTER)
    assert (table["Cy"].damage, table.effects("Cy")) == (0, [])


@pytest.mark.parametrize("between", ["Bo pass", "wait 1s", "round", "heal Bo 1", "bench Ada"])
def test_it_must_come_straight_after_the_spell(between):
    table = rivals()
    table.play("Ada cast Force Bolt Bo", between)
    assert "none to counter" in table.refuse(COUNTER)


def test_no_one_counters_their_own_spell_or_one_that_failed():
    table = rivals()
    table.play("Ada cast Might")
    table.refuse("Ada cast Counterspell")
    table.play("set Ada ticks 50", "Ada cast Might")
    table.refuse(COUNTER)


def test_on_a_map_the_caster_must_be_in_sight():
    party = [(mage("Ada", "Might"), (0, 0))]
    table = on_map(party, [(mage("Cy", "Counterspell"), (2, 0))], board="walls = [[1, 0]]")
    table.play("Ada cast Might")
    assert "out of sight" in table.refuse(COUNTER)
