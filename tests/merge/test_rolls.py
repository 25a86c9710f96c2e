"""§2.1: standard, contested and shifted rolls."""

from tests.merge.people import ADA_FIRST, duel, person
from tests.support import scene


def test_a_standard_roll_is_two_dice_a_stat_and_a_skill_over_nine():
    table = duel({"knowledge": 3, "skills": {"Lore": 2}})
    assert not table.play("Ada roll knowledge Lore dice 2 2").success
    assert table.play("Ada roll knowledge Lore dice 2 3").success


def test_the_game_master_names_the_target_and_may_add_a_modifier():
    result = duel().play("Ada roll wit vs 4 -3 dice 3 3")
    assert (result.total, result.success) == (5, True)
    assert "game master -3" in result.text


def test_a_skill_that_a_friend_has_is_rolled_untrained_and_a_slip_is_refused():
    table = duel(bo={"skills": {"Climbing": 3}})
    assert table.play("Ada roll aim Climbing dice 3 3").total == 8
    assert "Climbing" in table.refuse("Ada roll aim Climbnig")


def test_a_contest_reads_the_starters_dice_first_and_a_tie_goes_to_the_other():
    table = duel({"strength": 3})
    tie = table.play("Ada roll strength vs Bo will dice 3 3 3 4")
    assert (tie.total, tie.against, tie.success) == (9, 9, False)
    assert table.play("Ada roll strength vs Bo will dice 3 4 3 4").success


def test_a_skill_that_no_one_has_is_rolled_untrained():
    table = duel()
    result = table.play("Ada roll aim juggling vs 7 dice 3 3")
    assert (result.total, result.success) == (8, True)
    assert "Juggling (untrained)" in result.text
    table.refuse("Ada roll wit sight")


def test_each_side_of_a_contest_has_its_own_skill_and_kind():
    table = duel({"skills": {"Stealth": 2}}, {"traits": {"Good Hearing": True}})
    result = table.play("Ada roll reflexes Stealth vs Bo wit against hearing dice 3 3 3 3")
    assert (result.total, result.against) == (10, 10)


def test_a_shifted_roll_is_as_many_dice_as_the_stat_and_the_wound_penalty_comes_off_once():
    table = duel({"wit": 4})
    assert table.play("Ada roll shifted wit dice 1 2 3 4").total == 10
    table.play("damage Ada 4")
    assert table.play("Ada roll shifted wit dice 1 2 3 4").total == 8


def test_a_shifted_contest_must_beat_every_rival():
    table = scene("merge", [person("Ada", wit=3)], [person("Bo"), person("Cy", wit=1)])
    assert table.play("Ada roll shifted wit vs Bo Cy wit dice 2 2 2 2 3 5").success
    assert not table.play("Ada roll shifted wit vs Bo Cy wit dice 2 2 2 2 3 6").success


def test_a_roll_is_allowed_out_of_turn_and_uses_none():
    table = duel()
    table.play(ADA_FIRST, "Bo roll wit", "Ada roll wit")
    assert table.state.waiting == ("Ada", "Bo")


def test_stealth_is_not_taken_for_a_slip_for_health():
    table = duel()
    assert "Stealth (untrained)" in table.play("Ada roll reflexes Stealth vs Bo wit").text
    assert "no skill" in table.refuse("Ada roll reflexes helth")
