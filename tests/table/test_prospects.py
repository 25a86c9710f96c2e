"""The buttons: legal actions with their chances, from a ruleset's declarations."""

from itertools import islice

import pytest

from rulewright.files.rulebooks import ruleset_ids
from rulewright.table.pages.prospects import TARGETS_SHOWN, Prospects
from tests.random_play import wander
from tests.support import Table, scene
from tests.table.seated import Seated

FIELD = "[map]\nwidth = 9\nheight = 1"


def aims(table, actor, action):
    return Prospects(table.state, None).aims(actor, action)


def test_a_target_shows_the_chance_that_odds_gives():
    cave = scene("merge", ["briane"], ["orc"])
    (aim,) = aims(cave, "Briane", "attack with Broadsword")["aims"]
    assert aim["success"]["exact"] == cave.play("odds Briane attack Orc").success


def test_only_the_follow_up_is_left_once_the_turn_has_passed():
    cave = scene("merge", ["briane"], ["orc"])
    cave.play("round", "set turn Briane", "Briane pass")
    main = [each for each in Prospects(cave.state, None).actions("Briane") if each.get("main")]
    assert {each["word"] for each in main} == {"followup"}


def test_an_attack_with_no_one_in_reach_says_why_and_shows_its_range():
    hall = scene("rptools", [("wizard", {"at": [0, 0]})], [("ghoul", {"at": [8, 0]})], extra=FIELD)
    found = aims(hall, "Wizard", "attack with Dagger")
    assert "out of range" in found["why_not"]
    assert sorted(found["range"]) == [(1, 0), (2, 0)]


def test_a_move_offers_the_cells_that_can_be_reached():
    party = [("warrior", {"at": [3, 0]})]
    hall = scene("rptools", party, [("ghoul", {"at": [4, 0]})], extra=FIELD)
    hall.play("set Warrior dexterity 2")
    assert {cell["at"] for cell in aims(hall, "Warrior", "move")["cells"]} == {(1, 0), (2, 0)}


def test_of_a_crowd_the_nearest_are_offered():
    cave = scene("merge", ["briane"], [("orc", {"count": 100})])
    assert len(aims(cave, "Briane", "attack with Broadsword")["aims"]) == TARGETS_SHOWN


def test_an_area_is_shown_before_it_is_cast():
    hall = scene("rptools", [("wizard", {"at": [0, 0]})], [("ghoul", {"at": [2, 0]})], extra=FIELD)
    assert aims(hall, "Wizard", "use Fire Ball")["aims"][0]["area"] == [(1, 0), (2, 0), (3, 0)]


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_every_button_is_a_line_that_the_game_carries_out(ruleset):
    lines = 0
    for _, state, _ in islice(wander(ruleset, 1, 200, fighting=True), 0, 40, 10):
        actor = state.turn or state.combatants[0].name
        for action in Prospects(state, None).actions(actor)[::2]:
            if action.get("legal"):
                found = Prospects(state, None).aims(actor, action["label"])
                assert found["aims"] or found["cells"], action["label"]
                for each in found["aims"][:2] + found["cells"][:2]:
                    Table(state).play(each["line"])
                    lines += 1
    assert lines > 10


def test_an_attack_on_a_friend_is_marked_even_with_no_foe_about_and_healing_is_not():
    prospects = Seated(scene("rptools", ["priest", "warrior"]), "Priest").prospects
    assert prospects.preview("Priest use Mace Warrior")["at_friend"]
    assert not prospects.preview("Priest use Heal Warrior")["at_friend"]


@pytest.mark.parametrize("foe", ["ghoul", ("rogue", {"hidden": True})])
def test_a_players_search_has_an_unknown_chance_whether_or_not_anyone_hides(foe):
    table = scene("rptools", ["warrior"], [foe])
    warrior = Seated(table, "Warrior")
    assert warrior.prospects.preview("Warrior search")["veiled"]
    assert "cannot see" in warrior.refuse("odds Warrior search")
