"""§2.3 and §2.4: wounds, consciousness, death, healing and waking."""

from tests.merge.people import ADA_FIRST, duel, on_map, person

MENDS, STAYS = "4 4", "3 4"


def test_there_are_health_plus_eight_levels_of_will_points_each():
    table = duel({"health": 3, "will": 4})
    table.play("damage Ada 43 dice 5 6")
    assert table["Ada"].status == "down"
    table.play("damage Ada 1")
    assert table["Ada"].status == "dead"


def test_the_health_table_is_drawn_as_the_book_draws_it():
    table = duel()
    table.play("damage Ada 3")
    rows = table.game.rules.health(table.state["Ada"])
    assert [row.used for row in rows] == [2, 1, *[0] * 8]
    assert [row.label for row in rows if row.note] == ["-4", "-9"]


def test_the_penalty_is_damage_over_will_rounded_down_and_wounds_are_kept_apart():
    table = duel({"will": 3})
    table.play("damage Ada 3 0 5")
    assert (table["Ada"].wounds, table["Ada"].penalty) == ([3, 5], 2)


def test_consciousness_rolls_start_at_health_plus_will_lost_levels_and_need_five():
    table = duel()
    table.play("damage Ada 7", "damage Ada 1 dice 3 4")
    assert table["Ada"].status == "up"
    table.play("damage Ada 1 dice 3 3")
    assert table["Ada"].status == "down"


def test_one_command_calls_for_one_roll_however_many_wounds_and_none_for_none():
    table = duel()
    table.play("damage Ada 8 1 1 dice 6 6")
    assert "Too many" in table.refuse("damage Ada 0 dice 6 6")


def test_the_last_level_but_one_can_still_be_rolled_on_a_double_six():
    table = duel()
    assert table.play("odds damage Ada 19").down == {"Ada": "35/36"}


def test_the_fallen_cannot_act_and_lose_their_turn():
    table = duel()
    table.play(ADA_FIRST, "damage Ada 8 dice 1 1")
    assert table.state.turn == "Bo"
    assert "down" in table.refuse("Ada pass")


def test_an_extra_dies_where_another_would_fall_unconscious():
    table = duel({"role": "extra"})
    table.play("damage Ada 8 dice 6 6")
    assert table["Ada"].status == "up"
    table.play("round dice 1 1 3 3")
    assert table["Ada"].status == "dead"


def test_death_is_checked_again_when_a_stat_falls():
    table = duel()
    table.play("damage Ada 10 dice 6 6", "effect Ada despair -1 to will")
    assert table["Ada"].status == "dead"


def test_the_dead_neither_heal_nor_are_healed():
    table = duel()
    table.play("damage Ada 20", "wait 1 week")
    assert table["Ada"].damage == 20
    table.refuse("heal Ada 1")


def test_healing_takes_the_newest_wound_first():
    table = duel()
    table.play("damage Ada 3 2 1", "heal Ada 2")
    assert table["Ada"].wounds == [3, 1]


def test_each_wound_rolls_health_over_nine_every_six_hours_from_when_it_was_taken():
    table = duel()
    table.play("damage Ada 3", "wait 2h", "damage Ada 4", f"wait 4h dice {MENDS}")
    assert table["Ada"].wounds == [2, 4]
    table.play(f"wait 8h dice {MENDS} {STAYS} {MENDS}")
    assert table["Ada"].wounds == [2, 2]


def test_a_wound_that_closes_does_not_cost_the_next_its_roll():
    table = duel()
    table.play("damage Ada 1 1 2", f"wait 6h dice {MENDS} {STAYS} {MENDS}")
    assert table["Ada"].wounds == [1, 1]


def test_at_one_moment_each_in_turn_rolls_for_wounds_then_waking_then_forgetting():
    table = duel(bo={"traits": {"Absent Minded": True}})
    table.play("wait 18h", "damage Ada 4 4 dice 1 1", "damage Bo 1")
    result = table.play(f"wait 6h dice {STAYS} {MENDS} 5 {MENDS} 1 1")
    assert (table["Ada"].wounds, table["Bo"].wounds) == ([4, 3], [])
    assert "Ada will wake in 5 hours" in result.text
    assert "Bo has forgotten" in result.text


def test_the_unconscious_wake_a_die_of_hours_after_healing_back_over_the_line():
    table = duel()
    table.play(
        "damage Ada 9 dice 1 1", "heal Ada 1", "heal Ada 1 dice 2", "heal Ada 1", "wait 119m"
    )
    assert table["Ada"].status == "down"
    table.play("wait 1m")
    assert table["Ada"].status == "up"


def test_falling_back_past_the_line_cancels_waking():
    table = duel()
    table.play("damage Ada 8 dice 1 1", "heal Ada 1 dice 1", "damage Ada 1", "wait 2h")
    assert table["Ada"].status == "down"
    table.play("heal Ada 1 dice 3", "wait 3h")
    assert table["Ada"].status == "up"


def test_someone_who_wakes_under_anothers_feet_gets_up_beside_them():
    table = on_map([(person("Ada"), (1, 1))], [(person("Bo"), (2, 1))])
    table.play("damage Ada 8 dice 1 1", "Bo move 1,1", "heal Ada 8 dice 1", "wait 1h")
    assert table["Ada"].status == "up"
    assert table["Ada"].at != table["Bo"].at


def test_no_time_passes_on_the_bench():
    table = duel()
    table.play("damage Ada 3", "bench Ada", "wait 1 week", "return Ada", f"wait 6h dice {MENDS}")
    assert table["Ada"].wounds == [2]
