"""Spell memory, the four ends of a casting, and rest. Ada's spells of level 1 need a 10."""

import pytest

from tests.daro.people import ADA_FIRST, SURE, casting, duel


@pytest.mark.parametrize(
    ("strength", "dice", "works", "learnings"),
    [
        (10, "6 4", True, [2, 2]),
        (10, "6 2", True, [1, 2]),
        (13, "1 2", False, [1, 2]),
        (10, "6 3", True, [0, 0]),
        (16, "1 2", False, [0, 0]),
        (22, "1 2 6 5", True, [2, 2]),
    ],
    ids=["success", "failure", "automatic", "critical", "automatic and critical", "saved by luck"],
)
def test_the_ends_of_a_spell(strength, dice, works, learnings):
    table = casting("Ward", "Dart", ada={"strength": strength})
    assert table.play(f"Ada cast Ward dice {dice}").takes_effect == works
    assert table.effects("Ada") == ["Ward"] * works
    assert list(table["Ada"].memorised.values()) == learnings


def test_casting_is_a_strength_roll_at_the_spells_level_and_earns_experience():
    table = casting("Haste", ada={"strength": 18})
    result = table.play("effect Ada calm +2 to casting", f"Ada cast Haste dice {SURE}")
    assert (result.target, result.xp) == (10, 10)


def test_a_critical_failure_ends_all_magic_until_after_sleep():
    table = casting("Ward")
    table.play("Ada cast Ward dice 6 3", "set Ada memorised Ward 1")
    assert "after sleep" in table.refuse("Ada cast Ward")
    assert "after sleep" in table.refuse("Ada learn Dart")
    table.play("Ada sleep", "Ada learn Dart", "Ada cast Ward")


@pytest.mark.parametrize("dice", ["6 2", "1 2 99"], ids=["failure", "automatic"])
def test_a_lost_learning_comes_back_only_after_sleep_and_study(dice):
    table = casting("Ward")
    table.play(f"Ada cast Ward dice {dice}")
    assert "after sleep" in table.refuse("Ada learn Ward")
    table.play("Ada learn Dart", "Ada sleep")
    assert table["Ada"].memorised["Ward"] == 1
    table.play("Ada learn Ward")
    assert table["Ada"].memorised["Ward"] == 2


def test_a_house_rule_lets_only_an_automatic_failure_be_relearned_at_once():
    table = casting("Ward", relearn_at_once=True)
    table.play("Ada cast Ward dice 1 2 99", "Ada learn Ward", "Ada cast Ward dice 6 2")
    table.refuse("Ada learn Ward")


def test_the_table_caps_the_learnings_at_each_spell_level():
    table = casting("Ward")
    table.play("Ada learn Dart 3")
    assert "room for 5" in table.refuse("Ada learn Mend")
    table.play("Ada forget Dart", "Ada learn Mend", "Ada learn Thunderbolt")
    assert "no spells of level 6" in table.refuse("Ada learn Stoneskin")
    assert "no spells of level 1" in table.refuse("Bo learn Dart")


def test_a_lost_learning_takes_up_its_room_until_after_sleep():
    table = casting(ada={"level": 1, "spells": {"Ward": 1}})
    table.play("Ada cast Ward dice 6 2")
    assert "lost 1" in table.refuse("Ada learn Dart")


@pytest.mark.parametrize("line", ["Ada learn Dart", "Ada forget Ward", "Ada sleep", "party sleep"])
def test_study_and_sleep_wait_for_peace(line):
    table = casting("Ward")
    table.play(ADA_FIRST)
    assert "peace" in table.refuse(line)


@pytest.mark.parametrize(("level", "chance"), [(1, 10), (2, 20), (9, 90)])
def test_each_full_level_of_failure_is_a_10_percent_chance_of_the_bizarre(level, chance):
    table = casting(ada={"spells": {"Odd": {"level": level, "memorised": 2}}})
    assert table.play(f"Ada cast Odd dice 1 3 {chance + 1}").bizarre_chance == chance
    assert table.play(f"Ada cast Odd dice 1 3 {chance} 1").bizarre == "Blue Hair"


def test_the_chance_of_the_bizarre_stops_at_100():
    table = casting("Ward")
    assert table.play("Ada cast Ward -90 dice 1 3 100 1").bizarre_chance == 100


def test_dice_are_read_as_the_roll_the_spell_the_d100_and_the_table():
    table = casting("Dart")
    table.play("Ada cast Dart Bo dice 1 3  6  10  3")
    assert (table["Bo"].hp, table["Ada"].hp) == (14, 17)


def test_a_spell_that_a_sheet_defines_is_only_what_the_sheet_says():
    table = casting(ada={"spells": {"Dart": {"level": 2, "memorised": 1}}})
    result = table.play("Ada cast Dart Bo dice 6 6 1 2")
    assert (result.target, table["Bo"].hp) == (15, 20)
    assert "ours" not in result.text


def test_a_sheets_own_spell_may_be_built_from_the_same_effects():
    sting = {"level": 1, "memorised": 1, "damage": "1d4", "changes": {"AC": -2}, "rounds": 2}
    table = casting(ada={"spells": {"Sting": sting}})
    table.play(f"Ada cast Sting Bo dice {SURE} 3")
    assert (table["Bo"].hp, table["Bo"].ac) == (17, -2)


@pytest.mark.parametrize(
    ("cast", "reason"),
    [
        ("Dart", "needs a target"),
        ("Dart Bo Ada", "one target"),
        ("Dart Bo Bo", "one cast"),
        ("Blink Bo", "only its caster"),
        ("Blink at 1,1", "no map"),
        ("Mend", "no learning"),
    ],
)
def test_a_cast_that_makes_no_sense_is_refused(cast, reason):
    assert reason in casting("Dart", "Blink").refuse(f"Ada cast {cast}")


@pytest.mark.parametrize(("percent", "hp"), [(25, 6), (100, 21), (0, 0)])
def test_sleep_restores_a_share_of_hit_points_rounded_up(percent, hp):
    table = duel({"hp": 21}, rest_percent=percent)
    table.play("damage Ada 21", "Ada sleep")
    assert (table["Ada"].hp, table["Ada"].status) == (hp, "up" if hp else "down")


def test_one_sleeper_sheds_short_effects_and_the_clock_stands():
    table = duel()
    table.play(
        "effect Ada drunk for 2h", "effect Ada ill for 3 days", "effect Ada cursed", "Ada sleep"
    )
    assert (table.effects("Ada"), table.state.clock) == (["ill", "cursed"], 0)


def test_a_side_sleeps_through_8_hours_and_heals_once():
    table = duel()
    table.play("damage Ada 19", "damage Bo 19", "wait 20h", "party sleep")
    assert (table["Ada"].hp, table.state.clock) == (6, 28 * 3600)


def test_each_whole_day_of_waiting_holds_a_nights_sleep():
    table = duel()
    table.play("damage Ada 20", "wait 23h")
    assert table["Ada"].hp == 0
    assert "from 0 of 20 hit points to 15 of 20" in table.play("wait 49h").text
