"""What a game master does around the fights. It is the engine's, so one book shows it."""

import pytest

from tests.support import CASES, scene


@pytest.fixture
def cave():
    return scene("merge", ["briane", "amnesh"], ["orc"])


ROUND = "round dice 6 6 5 1 2"
"""Briane, then Amnesh, then the orc."""


def test_an_effect_shows_in_each_total_that_it_changes(cave):
    cave.play("effect Briane drunk -1 to attack +2 to strength")
    told = cave.play("Briane attack Orc dice 6 6 1 1 1").text
    assert "Broadsword +3, drunk -1" in told
    assert "Strength +3, drunk +2" in told
    assert "drunk" not in cave.play("Briane roll wit dice 1 1").text


def test_an_effect_for_rounds_covers_that_many_turns_and_ends_with_a_notice(cave):
    cave.play("effect Briane dazed -2 to rolls for 2 rounds", "round", "set turn Briane")
    assert "ends" not in cave.play("Briane pass").text
    told = cave.play("round", "set turn Briane", "Briane attack Orc dice 1 1 6 6").text
    assert "dazed -2" in told
    assert told.endswith("dazed ends for Briane.")


def test_an_effect_for_rounds_does_not_outlast_a_rest_or_the_fight(cave):
    cave.play("effect Briane dazed for 3 rounds", "wait 1m")
    cave.play(ROUND, "effect Amnesh dazed for 3 rounds", "effect Amnesh cursed", "peace")
    assert (cave.effects("Briane"), cave.effects("Amnesh")) == ([], ["cursed"])


def test_an_effect_can_cost_turns(cave):
    cave.play("effect Amnesh asleep loses turns")
    assert "asleep" in cave.refuse("Amnesh pass")
    assert "Amnesh loses the turn: asleep." in cave.play(ROUND, "Briane pass").text
    assert cave.state.turn == "Orc"


def test_the_surprised_lose_their_first_turn(cave):
    cave.play("surprise party", ROUND)
    assert cave.state.turn == "Orc"
    cave.play(ROUND)
    assert cave.state.turn == "Briane"


def test_whoever_had_not_acted_loses_the_turn_to_a_new_round(cave):
    told = cave.play(ROUND, "Briane pass", ROUND).text
    assert "Amnesh had not acted" in told
    assert "Briane had not" not in told


def test_the_turn_can_be_given_back(cave):
    cave.play(ROUND, "Briane pass", "set turn Briane", "Briane pass")
    assert cave.state.turn == "Amnesh"


@pytest.mark.parametrize(
    "line", ["set Briane aim 0", "set Briane aim 1001", "set turn Briane", "set Briane at 1,1"]
)
def test_a_value_that_makes_no_sense_is_refused(cave, line):
    assert cave.refuse(line)


def test_gear_and_money_pass_between_characters(cave):
    cave.play("give Briane 3 Iron Spike", "give Briane 20 money", "give Briane iron-spike")
    cave.play("Briane give Amnesh iron spike 2", "Briane give Amnesh 5 money", "take Amnesh money")
    assert (cave["Briane"].gear, cave["Briane"].money) == ({"Iron Spike": 2}, 15)
    assert (cave["Amnesh"].gear, cave["Amnesh"].money) == ({"Iron Spike": 2}, 4)
    assert "only 15 money" in cave.refuse("take Briane 16 money")


def test_equipping_swaps_with_the_gear_and_loses_nothing(cave):
    cave.play("give Briane Axe", "Briane equip Axe")
    assert (cave["Briane"].weapon, cave["Briane"].gear) == ("Axe", {"Broadsword": 1})
    cave.play("Briane give Amnesh Axe")
    assert (cave["Briane"].weapon, cave["Amnesh"].gear) == ("unarmed", {"Axe": 1})


def test_an_item_under_another_of_its_names_is_not_doubled_by_wearing_it(cave):
    cave.play("give Briane chain mail", "Briane equip chain mail", "give Briane Sword +1")
    assert (cave["Briane"].armour, cave["Briane"].gear) == (2, {"Sword +1": 1})


def test_no_time_passes_for_someone_on_the_bench(cave):
    cave.play("damage Briane 3", "effect Briane blessed for 1h", "bench Briane", "wait 1 week")
    assert "sitting out" in cave.refuse("Briane pass")
    cave.play("return Briane", "wait 59m")
    assert (cave["Briane"].wounds, cave.effects("Briane")) == ([3], ["blessed"])


def test_a_newcomer_acts_from_the_next_round(cave):
    cave.play(ROUND, "add 2 wolf side foes", "add wolf")
    assert cave.state.names()[3:] == ["Wolf 1", "Wolf 2", "Wolf"]
    assert len(cave.state.waiting) == 3
    cave.play("round")
    assert len(cave.state.order) == 6


def test_someone_can_be_made_up_on_the_spot(cave):
    cave.play("add Old Guard side town with aim 4, Spear 2 armour 1, weapon=Spear")
    guard = cave["Old Guard"]
    assert (guard.stats["aim"], guard.skills, guard.armour) == (4, {"Spear": 2}, 1)
    assert (guard.side, guard.weapon) == ("town", "Spear")
    assert 'Did you mean "Wolf"' in cave.refuse("add wolff")


def test_a_sheet_is_added_from_a_path_under_a_new_name(cave):
    cave.play(f"add {CASES / 'merge/carrecha.toml'} side party as Carry 2")
    assert cave["Carry 2"].side == "party"
    assert "already" in cave.refuse("add wolf as briane")
    assert "sheet for rptools" in cave.refuse(f"add {CASES / 'rptools/priest.toml'}")


def test_one_command_rolls_for_the_whole_party(cave):
    rolled = cave.play("party roll knowledge Medicine vs 9 dice 3 3 3 3")
    assert (rolled.success, rolled.successes) == (False, {"Briane": False, "Amnesh": True})
    assert cave.play("odds party roll aim").success == "35/144"


@pytest.fixture
def cellar(tmp_path):
    path = tmp_path / "cellar.toml"
    path.write_text(
        "entrance = [0, 0]\n[map]\nwidth = 6\nheight = 4\n"
        '[[combatants]]\nsheet = "wolf"\nat = [5, 3]'
    )
    return path


def test_the_party_takes_its_state_into_a_scene_and_one_that_is_left_keeps_its_own(cave, cellar):
    cave.play("damage Briane 3", "damage Orc 4", "Amnesh cast Firebolt Orc dice 1 1 1", ROUND)
    cave.play(f"scene {cellar}", "damage Wolf 2")
    assert (cave.state.names(), cave.state.round) == (["Briane", "Amnesh", "Wolf"], 0)
    assert (cave["Briane"].wounds, cave["Briane"].at, cave["Amnesh"].ticks) == ([3], [0, 0], 2)
    cave.play("Briane move 2,2", "scene scene")
    assert (cave["Orc"].wounds, cave.state.map) == ([4, 2], None)
    cave.play(f"scene {cellar}")
    assert (cave["Wolf"].wounds, cave["Briane"].at) == ([2], [2, 2])


def test_the_party_takes_the_place_of_an_adventures_ready_characters():
    table = scene("merge", [{"name": "Ada", "role": "player", "race": "Elf"}])
    table.play("scene cave")
    assert table.state.names() == ["Ada", "Zackax", "Orc 1", "Orc 2"]


def test_a_creature_plays_its_own_turn_and_one_undo_takes_it_back(cave):
    before = cave.play(ROUND, "Briane pass", "Amnesh pass") and cave.state
    assert "Orc attacks" in cave.play("auto Orc").text
    cave.play("undo")
    assert cave.state == before


def test_a_side_left_on_auto_waits_for_a_players_follow_up(cave):
    cave.play("auto foes on", ROUND, "Briane pass")
    assert "waits in case Amnesh reacts" in cave.play("Amnesh attack Orc dice 1 1 6 6").text
    assert "Orc attacks" in cave.play("Amnesh followup attack Orc dice 1 1").text
    assert cave.state.turn is None


def test_a_weeks_rest_is_a_few_lines_with_the_rolls_on_request(cave):
    cave.play("damage Briane 3 3", "effect Amnesh blessed for 1h")
    reply = cave.game.run("wait 1 week")
    assert [str(line) for line in reply.lines if not line.minor][1:] == [
        "blessed ends for Amnesh.",
        "Briane: from 6 damage of 22, at -3 to unhurt.",
    ]
    assert "mends a point" in cave.play("log full 1").text
    assert "mends" not in cave.play("log").text


def test_the_log_is_searched_and_forgets_what_was_undone(cave):
    cave.play("give Briane rope", "give Amnesh lamp", "note the rope is rotten", "undo")
    assert [entry["command"] for entry in cave.play("log ROPE").entries] == ["give Briane rope"]


def test_a_house_rule_can_be_changed_and_changed_back_by_undo(cave):
    cave.play("house meet-or-beat true")
    assert cave.play("odds Briane roll will").success == "7/12"
    cave.play("undo")
    assert cave.play("odds Briane roll will").success == "5/12"
    assert "neither true nor false" in cave.refuse("house knock_back 3")


def test_real_dice_are_asked_for_roll_by_roll_and_the_programs_stay_as_they_fell(cave):
    cave.play("ask party")
    before, line = cave.state, "Briane attack Orc +9"
    assert cave.game.run(line).error == "Briane's attack, 2d6?"
    assert cave.game.run(line, [[1, 7]]).asked_again
    assert cave.game.run(line, [[11]]).error == "Briane's damage, 1d6?"
    assert cave.state == before
    assert cave.game.run(line, [[5, 6], [1]]).result["total"] == 26
    assert cave["Orc"].wounds == [5]
