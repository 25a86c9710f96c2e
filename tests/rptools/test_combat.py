"""Turns, Hit Points, the game master's word and the house rules."""

import pytest

from rulewright.engine.language.parser import parse
from rulewright.engine.language.slots import Context
from tests.rptools.people import DUMMY, field, npc, table


def test_a_turn_is_one_move_or_one_power():
    fight = field([("warrior", (0, 0))], [(DUMMY, (9, 0))], "doors = [{ at = [0, 1] }]")
    fight.play("round dice 6 1", "Warrior face 0,5", "Warrior open 0,1")
    assert "allows 3" in fight.refuse("Warrior move 4,0")
    fight.play("Warrior move 3,0")
    assert fight.state.turn == "Dummy"
    fight.play("round dice 6 1", "Warrior use Torch", "Warrior drop")
    assert fight.state.turn == "Dummy"


def test_attack_takes_the_first_power_that_is_legal():
    fight = field([("warrior", (0, 0))], [(DUMMY, (1, 0))])
    assert "with Sword" in fight.play("Warrior attack Dummy dice 1").text
    assert "with Bow" in fight.play("set Dummy at 5,0", "Warrior attack Dummy dice 1").text
    fight.play("set Dummy at 9,0")
    assert "Bow reaches 8" in fight.refuse("Warrior attack Dummy")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Warrior attack Priest", "is down"),
        ("Warrior attack Warrior", "themselves"),
        ("Warrior use Heal", "does not have Heal"),
        ("Warrior use Sword", "needs a target"),
        ("Warrior use Sword Dummy Dummy", "one target"),
        ("Warrior use Sword vs 7", "not used on a lock"),
        ("Warrior use Sord Dummy", 'Did you mean "Sword"'),
        ("Warrior drop", "no active power"),
        ("set Warrior hp 31", "at most 30"),
        ("set Warrior hp -1", "limited to 0"),
        ("set Warrior endurance 0", "below 1"),
        ("set Warrior class Bard", "no class"),
        ("set Warrior power Sword off", "Every Warrior"),
        ("set Dummy power Staff off", "at least one"),
        ("set Priest status up", "no Hit Points"),
    ],
)
def test_nonsense_is_refused_with_the_reason(line, reason):
    fight = table(["warrior", "priest"])
    fight.play("damage Priest 30")
    assert reason in fight.refuse(line)


def test_a_search_finds_a_rogue_over_dexterity_plus_three():
    fight = table(["rogue"], ["wizard"])
    fight.play("Rogue use Hide")
    assert fight.play("odds Wizard search").success == "1/2"
    assert not fight.play("Wizard search dice 3").success
    fight.play("Wizard search dice 4")
    assert "to be hidden" in fight.refuse("Rogue use Backstab Wizard")
    assert not fight.play("Wizard search dice 6").success


def test_a_search_does_not_reach_through_a_wall():
    fight = field([("rogue", (0, 0))], [("wizard", (2, 0))], "walls = [[1, 0]]")
    assert not fight.play("Rogue use Hide", "Wizard search dice 6").success


@pytest.mark.parametrize("line", ["remove Priest", "end Wizard Protect", "set Priest class Rogue"])
def test_protect_does_not_outlive_its_cause(line):
    fight = table(["priest", "wizard"])
    fight.play("Priest use Protect Wizard", line)
    assert fight["Wizard"].armor == 1
    assert not any(who.active for who in fight.state.combatants)


def test_someone_healed_under_anothers_feet_rises_beside_them():
    fight = field([("warrior", (0, 0)), ("wizard", (1, 0))], [(DUMMY, (9, 0))])
    fight.play("damage Wizard 18", "Warrior move 1,0", "heal Wizard 1")
    assert fight.state.map.distance(fight.state["Wizard"].at, (1, 0)) == 1


def test_status_and_hit_points_are_set_together():
    fight = table(["warrior"])
    for line, hp, status in [
        ("set Warrior hp 0", 0, "down"),
        ("set Warrior hit points 25", 25, "up"),
        ("set Warrior endurance 2", 12, "up"),
        ("set Warrior status dead", 0, "dead"),
        ("set Warrior hp 3", 3, "up"),
    ]:
        fight.play(line)
        assert (fight["Warrior"].hp, fight["Warrior"].status) == (hp, status)


def test_a_new_class_brings_its_armor_and_powers_and_keeps_the_others():
    fight = table(["warrior"])
    fight.play("set Warrior power Curse", "set Warrior class Priest", "set Warrior undead on")
    changed = fight["Warrior"]
    assert (changed.armor, changed.undead) == (4, True)
    assert changed.powers == ["Mace", "Heal", "Protect", "Banish Undead", "Torch", "Curse"]
    fight.play("set Warrior power Curse off", "set Warrior armor 9")
    assert (fight["Warrior"].armor, len(fight["Warrior"].powers)) == (9, 5)


@pytest.mark.parametrize(
    ("effect", "total", "damage"),
    [
        ("Warrior odd +2 to rolls", 21, 9),
        ("Warrior odd +2 to attack", 21, 9),
        ("Warrior odd +2 to melee", 21, 9),
        ("Warrior odd +2 to strength", 21, 11),
        ("Warrior odd +2 to damage", 19, 11),
        ("Dummy odd +2 to armour", 19, 7),
    ],
)
def test_an_effect_shows_in_each_total_that_it_changes(effect, total, damage):
    fight = table(["warrior"])
    blow = fight.play(f"effect {effect}", "Warrior attack Dummy dice 12 3")
    assert (blow.total, 60 - fight["Dummy"].hp) == (total, damage)
    assert "odd " in blow.text


def test_an_effect_on_one_kind_of_roll_leaves_the_others_alone():
    fight = table(["warrior"])
    fight.play("effect Warrior squint -5 to ranged +3 to initiative -1 to movement")
    assert fight.play("Warrior use Sword Dummy dice 1").total == 8
    assert fight.play("Warrior use Bow Dummy dice 1").total == -1
    fight.play("round dice 2 4")
    assert (fight.state.turn, fight["Warrior"].movement) == ("Warrior", 2)


def test_armor_is_never_below_zero():
    fight = table(["warrior"])
    fight.play("effect Dummy rust -5 to armor", "Warrior attack Dummy dice 12 3")
    assert (fight["Dummy"].armor, fight["Dummy"].hp) == (0, 50)


def test_by_house_rule_one_other_power_a_turn_is_free():
    fight = table([npc("Ada", "Shield", "Torch", "Heal", "Sword")], free_other_power=True)
    fight.play("round dice 6 1", "Ada use Shield")
    assert fight.state.turn == "Ada"
    for paid in ("Sword Dummy dice 1", "Heal dice 1 1", "Torch"):
        fight.play("round dice 6 1", "Ada use Shield", f"Ada use {paid}")
        assert fight.state.turn == "Dummy"


@pytest.mark.parametrize(("rest_heals", "hp", "status"), [(0, 0, "down"), (2, 6, "up")])
def test_rest_heals_only_by_house_rule(rest_heals, hp, status):
    camp = table(["warrior"], rest_heals=rest_heals)
    camp.play("damage Warrior 30", "wait 90m", "wait 90m")
    assert (camp["Warrior"].hp, camp["Warrior"].status) == (hp, status)


def test_the_odds_of_an_area_are_given_for_everyone_whom_it_may_fell():
    fight = field([("wizard", (0, 0)), ("rogue", (3, 1))], [(DUMMY, (3, 0))])
    fight.play("set Dummy hp 9", "set Rogue hp 10")
    assert fight.play("odds Wizard use Fire Ball Dummy").down == {"Dummy": "1/20", "Rogue": "1/60"}


@pytest.mark.parametrize(
    ("power", "cells"), [("Fire Ball Dummy", 9), ("Light", 49), ("Staff Dummy", 0)]
)
def test_a_front_is_told_the_cells_that_a_power_covers(power, cells):
    fight = field([("wizard", (0, 0))], [(DUMMY, (1, 1))])
    rules = fight.game.rules
    command = parse(f"Wizard use {power}", rules.verbs, Context(rules, fight.state))
    assert len(rules.area(fight.state, command)) == cells
