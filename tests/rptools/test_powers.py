"""Each of the 23 powers."""

import pytest

from tests.rptools.people import DUMMY, field, npc, table

ADA = {"strength": 4, "dexterity": 5, "intelligence": 8}


@pytest.mark.parametrize(
    ("power", "least_face", "damage", "reach"),
    [
        ("Banish Undead", 7, 3 + 8 + 8 - 1, 4),
        ("Bite I", 12, 3 - 2 + 4 - 1, 1),
        ("Bite II", 12, 3 - 1 + 4 - 1, 1),
        ("Bow", 10, 3 + 1 + 5 - 1, 8),
        ("Chilling Touch", 12, 3 + 2 + 4 - 1, 1),
        ("Claw", 13, 3 + 2 + 4 - 1, 1),
        ("Curse", 7, 3 + 8 - 1, 3),
        ("Dagger", 10, 3 - 1 + 5 - 1, 2),
        ("Fire Ball", 8, 3 + 8 - 1, 4),
        ("Lightning Bolt", 6, 3 + 4 + 8 - 1, 6),
        ("Mace", 10, 3 + 1 + 4 - 1, 1),
        ("Shield Bash", 12, (3 + 4) // 2 - 1, 1),
        ("Staff", 11, 3 + 4 - 1, 1),
        ("Sword", 9, 3 + 2 + 4 - 1, 1),
    ],
)
def test_an_attack_has_its_own_bonuses_and_range(power, least_face, damage, reach):
    lich = npc("Lich", "Staff", armor=1, undead=True)
    fight = field([(npc("Ada", power, **ADA), (0, 0))], [(lich, (reach + 1, 0))])
    assert "out of range" in fight.refuse(f"Ada use {power} Lich")
    fight.play(f"set Lich at {reach},0")
    assert not fight.play(f"Ada use {power} Lich dice {least_face - 1}").success
    special = " 1" * (power in ("Banish Undead", "Bite II", "Shield Bash"))
    assert fight.play(f"Ada use {power} Lich dice {least_face} 3{special}").total == 15
    assert fight["Lich"].hp == 60 - damage


def test_a_dagger_stabs_with_strength_and_with_no_map_uses_the_better_attribute():
    close = field([("rogue", (0, 0))], [(DUMMY, (1, 1))])
    assert close.play("Rogue attack Dummy dice 1").total == 1 + 4
    assert table(["rogue"]).play("Rogue attack Dummy dice 1").total == 1 + 6
    assert table([npc("Ada", "Dagger", strength=5)]).play("Ada attack Dummy dice 1").total == 1 + 5


def test_backstab_doubles_before_armor_and_ends_the_hiding_hit_or_miss():
    fight = table(["rogue"])
    fight.play("Rogue use Hide", "Rogue use Backstab Dummy dice 7 3")
    assert (fight["Dummy"].hp, fight["Rogue"].hidden) == (60 - (2 * (3 + 4) - 1), False)
    assert not fight.play("Rogue use Hide", "Rogue use Backstab Dummy dice 6").success
    assert (fight["Rogue"].hidden, fight["Rogue"].active) == (False, None)


def test_backstab_needs_hiding_since_the_last_round():
    fight = table(["rogue"], free_other_power=True)
    fight.play("round dice 6 1", "Rogue use Hide")
    assert "since the last round" in fight.refuse("Rogue use Backstab Dummy")
    assert fight.play("round dice 6 1", "Rogue use Hide", "Rogue attack Dummy dice 7 1").success


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_backstab_is_made_from_the_rear(grid):
    fight = field([("rogue", (0, 0))], [(DUMMY, (4, 4))], grid=grid)
    fight.play("Rogue use Hide", "Dummy face 9,4")
    for cell in ["4,3", "4,5", "5,4"]:
        fight.play(f"set Rogue at {cell}")
        assert "from the rear" in fight.refuse("Rogue use Backstab Dummy")
    for cell in ["3,3", "3,4", "3,5"]:
        odds = fight.play(f"set Rogue at {cell}", "odds Rogue use Backstab Dummy")
        assert odds.success == "7/10"


def test_banish_undead_harms_only_the_undead_and_may_enrage_for_three_turns():
    fight = table([npc("Ada", "Banish Undead", **ADA)], [npc("Lich", "Staff", undead=True), DUMMY])
    assert "only on the undead" in fight.refuse("Ada use Banish Undead Dummy")
    fight.play("remove Dummy", "Ada use Banish Undead Lich dice 7 1 5")
    assert fight.effects("Lich") == []
    fight.play("Ada use Banish Undead Lich dice 7 1 6")
    lost = []
    for _ in range(4):
        before = fight["Ada"].hp
        fight.play("round dice 1 6", "Lich attack Ada dice 20 1")
        lost.append(before - fight["Ada"].hp)
    assert lost == [6, 6, 6, 4]


def test_bite_ii_infects_on_five_even_for_no_damage():
    fight = table(["warrior"], ["ghoul"])
    fight.play("Ghoul use Bite II Warrior dice 12 1 4")
    assert fight["Warrior"].stats["strength"] == 5
    fight.play("Ghoul use Bite II Warrior dice 12 1 5")
    assert (fight["Warrior"].hp, fight["Warrior"].stats["strength"]) == (30, 3)
    assert fight.play("Warrior attack Ghoul dice 1").total == 1 + 3 + 2


def test_chilling_touch_slows_movement_and_initiative_until_peace():
    fight = table(["rogue"], ["ghoul"])
    fight.play(*["Ghoul use Chilling Touch Rogue dice 12 1"] * 2)
    assert (fight["Rogue"].stats["dexterity"], fight["Rogue"].movement) == (4, 4)
    fight.play("round dice 1 4")
    assert fight.state.order == ("Ghoul", "Rogue")
    fight.play("peace")
    assert fight["Rogue"].movement == 6


def test_curse_lowers_intelligence_but_not_below_one():
    fight = table(["wizard", "priest"], ["Cultist"])
    fight.play("Cultist use Curse Wizard dice 8 1", "Cultist use Curse Priest dice 8 1")
    assert [fight[name].stats["intelligence"] for name in ("Wizard", "Priest")] == [4, 1]


def test_fire_ball_strikes_every_neighbour_each_less_its_own_armor():
    fight = field(
        [("wizard", (3, 3)), ("warrior", (5, 5)), ("priest", (6, 4))],
        [(DUMMY, (4, 4)), ("rogue", (5, 3))],
    )
    fight.play("Rogue use Hide", "Wizard use Fire Ball Dummy dice 10 2")
    lost = {who.name: who.max_hp - who.hp for who in fight.state.combatants}
    assert lost == {"Wizard": 7, "Warrior": 2, "Priest": 0, "Dummy": 7, "Rogue": 6}
    assert "one target" in fight.refuse("Wizard use Fire Ball Dummy Priest")


def test_with_no_map_fire_ball_strikes_those_named_once_each():
    fight = table(["wizard"], [DUMMY, "priest", "ghoul"])
    fight.play("Wizard use Fire Ball Dummy Priest Dummy dice 10 2")
    assert [who.hp for who in fight.state.combatants] == [18, 53, 26, 18]


def test_heal_gives_two_dice_within_four_cells_and_the_risen_act_next_round():
    fight = field([("priest", (0, 0)), ("wizard", (5, 0))], [(DUMMY, (9, 8))])
    fight.play("damage Priest 9", "Priest use Heal dice 2 3")
    assert fight["Priest"].hp == 26
    assert "out of range" in fight.refuse("Priest use Heal Wizard")
    fight.play("set Wizard at 4,0", "round dice 6 2 1", "damage Wizard 18")
    fight.play("Priest use Heal Wizard dice 6 5")
    assert (fight["Wizard"].hp, fight["Wizard"].status, fight.state.turn) == (11, "up", "Dummy")


def test_shield_bash_stuns_on_four_and_rolls_nothing_for_the_fallen():
    fight = table(["warrior"])
    fight.play("Warrior use Shield Bash Dummy dice 11 1 3", "Dummy pass")
    fight.play("Warrior use Shield Bash Dummy dice 11 1 4")
    assert "Stunned" in fight.refuse("Dummy pass")
    fight.play("peace", "Dummy pass", "set Dummy hp 1", "Warrior use Shield Bash Dummy dice 11 1")
    assert fight["Dummy"].status == "down"


def test_summon_undead_keeps_one_zombie_standing_until_peace():
    fight = field([("warrior", (0, 0))], [("Necromancer", (6, 4))])
    fight.play("round dice 1 6", "Necromancer use Summon Undead")
    assert (fight["Zombie"].side, fight["Zombie"].undead) == ("foes", True)
    assert fight.state.map.distance(fight.state["Zombie"].at, (6, 4)) == 1
    assert "Zombie" not in fight.state.order
    fight.play("round dice 1 6 1")
    assert "one at a time" in fight.refuse("Necromancer use Summon Undead")
    fight.play("damage Zombie 12", "Necromancer use Summon Undead")
    assert [who.hp for who in fight.state.combatants] == [30, 30, 12]
    fight.play("peace")
    assert fight.state.names() == ["Warrior", "Necromancer"]


def test_hide_keeps_enemies_from_aiming_but_not_friends():
    fight = table(["rogue", "priest"])
    fight.play("Rogue use Hide", "Priest use Protect Rogue")
    assert "hidden" in fight.refuse("Dummy attack Rogue")
    assert "hidden" in fight.refuse("Rogue use Dagger Dummy")
    assert fight.play("Rogue use Torch", "Dummy attack Rogue dice 20 1").success


@pytest.mark.parametrize(
    ("bearer", "power", "radius"), [("wizard", "Light", 6), ("priest", "Torch", 3)]
)
def test_a_light_shows_targets_within_its_radius(bearer, power, radius):
    fight = field([(bearer, (0, 0)), ("warrior", (0, 1))], [(DUMMY, (radius, 0))], "dark = true")
    assert "in the dark" in fight.refuse("Warrior use Bow Dummy")
    fight.play(f"{bearer} use {power}", "Warrior use Bow Dummy dice 1")
    fight.play(f"set Dummy at {radius + 1},0")
    assert "in the dark" in fight.refuse("Warrior use Bow Dummy")


def test_pick_lock_must_be_over_the_difficulty():
    fight = field([("rogue", (1, 0))], [(DUMMY, (9, 8))], "doors = [{ at = [2, 0], lock = 9 }]")
    assert fight.play("odds Rogue use Pick Lock vs 9").success == "1/2"
    assert not fight.play("Rogue use Pick Lock 2,0 dice 3").success
    assert "locked" in fight.refuse("Rogue open 2,0")
    fight.play("Rogue use Pick Lock 2,0 dice 4", "Rogue open 2,0", "Rogue move 2,0")
    assert "no door" in fight.refuse("Rogue use Pick Lock 3,0")
    assert "vs 7" in fight.refuse("Rogue use Pick Lock")


def test_two_protects_give_four_armor_until_both_have_ended():
    fight = table(["priest", "wizard", npc("Nun", "Protect")])
    fight.play("Priest use Protect Wizard", "Nun use Protect Wizard")
    assert fight["Wizard"].armor == 5
    fight.play("Nun drop")
    assert fight["Wizard"].armor == 5
    fight.play("damage Priest 30")
    assert (fight["Wizard"].armor, fight["Priest"].active) == (1, None)


def test_shield_adds_two_armor_outlasts_the_fight_and_is_for_its_bearer_alone():
    fight = table(["warrior"])
    assert "takes no target" in fight.refuse("Warrior use Shield Dummy")
    fight.play("Warrior use Shield", "peace", "Dummy attack Warrior dice 20 6")
    assert fight["Warrior"].hp == 29
    assert "while Shield is active" in fight.refuse("Warrior use Shield Bash Dummy")
