"""Initiative, plans, blows, and what is in hand."""

import pytest

from tests.daro.people import ADA_FIRST, SURE, casting, duel, person
from tests.support import scene

KEEN = {
    "weapon": "Keen",
    "weapons": {"Keen": {"damage": "1d4", "speed": 3, "hit": 2, "initiative": 1}},
}


def test_initiative_is_a_d10_less_speed_and_bonuses_lowest_first():
    table = duel(KEEN)
    text = table.play("effect Ada quick +2 to initiative", "round dice 9 4").text
    assert "3 (9, Keen speed -3, Keen -1, quick -2)" in text
    assert table.state.order == ("Ada", "Bo")


def test_with_speed_delays_speed_is_added_and_bonuses_are_still_taken_off():
    assert (
        "11 (9, Keen speed +3, Keen -1)"
        in duel(KEEN, speed_delays=True).play("round dice 9 4").text
    )


def test_a_tie_goes_to_dexterity_and_then_to_the_higher_d6():
    nimble, even = duel(bo={"dexterity": 11}), duel()
    nimble.play("round dice 5 5")
    even.play("round dice 5 5  3 3  2 6")
    assert nimble.state.order == even.state.order == ("Bo", "Ada")


@pytest.mark.parametrize(
    ("delays", "total"), [(False, "1 (5, Dart time -4)"), (True, "9 (5, Dart time +4)")]
)
def test_a_planned_spells_time_takes_the_place_of_the_weapons_speed(delays, total):
    table = casting("Dart", ada={"weapon": "Dagger"}, speed_delays=delays)
    assert total in table.play("Ada plan cast Dart", "round dice 5 7").text
    assert "Dagger speed" in table.play("round dice 5 7").text


def test_a_planned_action_is_the_one_that_is_taken():
    table = casting("Dart", "Ward")
    table.play("Ada plan cast Dart", ADA_FIRST)
    assert "planned to cast Dart" in table.refuse("Ada attack Bo")
    table.refuse("Ada cast Ward")
    table.play(f"Ada cast Dart Bo dice {SURE} 1", ADA_FIRST, "Ada attack Bo")


def test_a_plan_made_during_a_round_is_for_the_next():
    table = duel({"weapon": "Sword"})
    table.play(ADA_FIRST, "Ada plan sheathe", "Ada attack Bo dice 1 2", ADA_FIRST)
    table.refuse("Ada attack Bo")
    table.play("Ada sheathe")


@pytest.mark.parametrize(
    "lifting",
    [["Ada plan nothing", ADA_FIRST], ["peace", ADA_FIRST], [ADA_FIRST, "set Ada plan none"]],
)
def test_a_plan_can_be_lifted(lifting):
    table = duel({"weapon": "Sword"})
    assert table.play("Ada plan sheathe", *lifting, f"Ada attack Bo dice {SURE} 1").success


def test_a_planned_target_may_be_changed_only_once_it_is_down():
    table = scene("daro", [person("Ada")], [person("Bo"), person("Cy")])
    table.play("Ada plan attack Bo", "round dice 1 5 9")
    table.refuse("Ada attack Cy")
    table.play("damage Bo 20", "Ada attack Cy")


def test_whoever_has_a_plan_may_pass_and_no_one_plans_a_spell_that_they_lack():
    table = casting("Dart")
    assert "no learning" in table.refuse("Ada plan cast Ward")
    table.play("Ada plan attack Bo", ADA_FIRST, "Ada pass")


@pytest.mark.parametrize(
    "action",
    ["attack Bo", "sheathe", "wield Axe", "take out rope", "equip Chain", "unequip Sword"],
)
def test_each_action_is_a_whole_turn(action):
    table = duel({"weapon": "Sword", "gear": ["Axe", "rope", "Chain"]})
    table.play(ADA_FIRST, f"Ada {action}")
    assert table.state.turn == "Bo"


def test_an_item_is_taken_out_and_stowed():
    table = duel({"gear": ["rope", "lamp"]})
    table.refuse("Ada stow")
    table.play("Ada take out rope")
    assert "holding rope" in table.refuse("Ada take out lamp")
    table.play(ADA_FIRST, "Ada stow rope")
    assert (table["Ada"].holding, table.state.turn) == (None, "Bo")
    table.play("peace", "Ada take out lamp", "take Ada lamp")
    assert table["Ada"].holding is None


def test_a_blow_needs_armour_class_less_thmod_and_bonuses_and_says_what_it_reached():
    table = duel(KEEN | {"level": 3, "strength": 14}, {"ac": 12})
    table.play("effect Ada blessed +1 to hit +2 to damage", "effect Bo cover +3 to armor class")
    result = table.play("Ada attack Bo dice 6 5 4")
    assert (result.total, result.target, result.ac_reached, result.xp) == (11, 10, 16, 0)
    assert "(Armour Class 12, cover +3, less class bonus +2, Keen +2, blessed +1)" in result.text
    assert (table["Bo"].hp, table["Ada"].xp) == (14, 2500)


def test_an_effect_on_the_class_ability_changes_the_class_bonus():
    table = duel({"level": 3, "strength": 12})
    table.play("effect Ada mighty +5 to strength")
    assert table["Ada"].class_bonus == 3


def test_with_no_weapon_in_hand_a_blow_deals_1d2():
    table = duel({"weapon": "Sword"})
    table.play("Ada sheathe")
    assert "from 1 to 2" in table.refuse(f"Ada attack Bo dice {SURE} 3")
    assert "wield" in table.refuse("Ada attack Bo with Sword")


def test_a_blow_never_heals():
    table = duel()
    table.play("damage Bo 5", "effect Ada feeble -9 to damage", f"Ada attack Bo dice {SURE} 2")
    assert table["Bo"].hp == 15


def test_at_0_hit_points_someone_is_down_and_goes_no_lower():
    table = duel()
    table.play("damage Bo 15 15")
    assert (table["Bo"].hp, table["Bo"].status) == (0, "down")
    table.play("heal Bo 99")
    assert (table["Bo"].hp, table["Bo"].status) == (20, "up")


@pytest.mark.parametrize(("fumbles", "weapon"), [(False, "Sword"), (True, "unarmed")])
def test_a_critical_failure_drops_the_weapon_only_by_the_house_rule(fumbles, weapon):
    table = duel({"weapon": "Sword"}, fumbles=fumbles)
    assert table.play("Ada attack Bo dice 1 3").critical
    assert table["Ada"].weapon == weapon


def test_a_found_weapon_changes_the_numbers_and_the_old_one_is_kept():
    table = duel({"weapon": "Sword"})
    table.refuse("Ada wield Rune Sword")
    result = table.play("give Ada rune sword", "Ada wield Rune Sword", "Ada attack Bo dice 1 3 8")
    assert (result.target, table["Bo"].hp, table["Ada"].gear) == (4, 11, {"Sword": 1})
    assert "Rune Sword (ours)" in result.text


def test_a_suit_counts_if_better_than_the_sheets_own_and_a_shield_adds():
    table = duel({"ac": 3, "gear": ["Leather", "Plate", "Shield"]})
    found = []
    for line in ["equip Leather", "equip Plate", "equip Shield", "unequip Plate"]:
        table.play(f"Ada {line}")
        found.append(table.play("Bo attack Ada dice 1 2").target - 5)
    assert found == [3, 6, 7, 4]
    assert table["Ada"].gear == {"Leather": 1, "Plate": 1}


def test_armour_given_under_another_name_is_not_doubled_by_wearing_it():
    table = duel()
    table.play("give Ada chain mail", "Ada equip chain mail")
    assert (table["Ada"].ac, table["Ada"].gear) == (4, {})


def test_a_sheets_own_weapon_keeps_its_numbers_in_other_hands_and_leaves_its_owner():
    table = duel(KEEN)
    assert table.play("Ada give Bo Keen", "Bo wield Keen", "Bo attack Ada dice 1 3 4").target == 3
    table.refuse("Ada wield Keen")


def test_two_weapons_of_one_name_are_not_mixed_up():
    table = duel({"weapons": {"Sword": {"damage": "3d6"}}}, {"weapon": "Sword"})
    assert "other numbers" in table.refuse("Ada give Bo Sword")


def test_a_natural_weapon_is_never_sheathed():
    table = scene("daro", [person("Ada")], ["Wolf"])
    table.refuse("Wolf sheathe")
    table.play("give Wolf Club", "Wolf wield Club", "Wolf attack Ada with bite")
    assert table["Wolf"].gear == {}
