"""§1.2: what each of the 30 traits costs and does."""

import pytest

from tests.merge.people import BOOK, HIT, MISS, duel, review

COSTS = {
    5: ["Agility", "Athletic", "Nimble Fingers"],
    3: ["Attractive", "Ambidexterity", "Charisma", "Dark Vision", "Fast Healer"],
    2: ["Extra Mana", "Good Eyesight", "Good Hearing", "Good Taste/Smell"],
    -2: ["Bad Eyesight", "Bad Hearing", "Bad Taste/Smell", "Gluttony"],
    -3: [
        *("Bad Temper", "Colour Blind", "Crass", "Hatred", "Lecher"),
        *("Overconfident", "Pacifist", "Phobia", "Ugly"),
    ],
    -5: ["Amputated Limb", "Absent Minded", "Bad Back", "Sluggish"],
    -6: ["Albino"],
}
BONUSES = {
    "Agility": {"aim as acrobatic": 1, "reflexes Dodge": 1, "strength as acrobatic": 0},
    "Sluggish": {"aim as acrobatic": -1, "reflexes Dodge": -1, "strength as acrobatic": 0},
    "Athletic": {"strength as endurance": 1, "health as running": 1, "aim as endurance": 0},
    "Bad Back": {"strength as carrying": -1, "aim as athletic": -1, "will as athletic": 0},
    "Nimble Fingers": {"aim as manual": 1, "reflexes as manual": 1, "wit as manual": 0},
    "Charisma": {"wit as social": 1},
    "Crass": {"wit as social": -1},
    "Ugly": {"wit as social": -1},
    "Albino": {"wit as social": -1, "wit as sight": 0},
    "Attractive": {"wit as social": 0, "wit as Attractive": 2},
    "Absent Minded": {"knowledge as memory": -2},
    "Good Eyesight": {"wit as sight": 2, "wit as hearing": 0},
    "Bad Eyesight": {"wit as sight": -2},
    "Good Hearing": {"wit as hearing": 2},
    "Bad Hearing": {"wit as hearing": -2},
    "Good Taste/Smell": {"wit as taste": 2, "wit as smell": 2},
    "Bad Taste/Smell": {"wit as taste": -2, "wit as smell": -2},
    "Dark Vision": {"wit as sight": 0},
}
PLAYED = ["Bad Temper", "Colour Blind", "Gluttony", "Lecher", "Overconfident", "Pacifist"]


def having(trait, value=True, **keys):
    return duel({"traits": {trait: value}} | keys)


def bonus(table, roll):
    """What is added beyond the dice and a stat of 2."""
    return table.play(f"Ada roll {roll} dice 3 3").total - 8


@pytest.mark.parametrize("trait", BOOK.traits)
def test_a_trait_costs_what_the_book_says(trait):
    found = review(traits={trait: ["arm"] if trait == "Amputated Limb" else True})
    assert trait in COSTS[found.spent]
    assert not found.problems


@pytest.mark.parametrize("trait", BONUSES)
def test_a_trait_applies_by_itself_to_rolls_of_its_kind_alone(trait):
    table = having(trait)
    assert {roll: bonus(table, roll) for roll in BONUSES[trait]} == BONUSES[trait]
    assert bonus(table, "wit") == 0


@pytest.mark.parametrize("trait", PLAYED)
def test_a_trait_that_is_played_changes_no_roll(trait):
    table = having(trait)
    assert {bonus(table, f"aim as {kind}") for kind in BOOK.roll_kinds if kind != "off hand"} == {0}


@pytest.mark.parametrize(("trait", "by"), [("Agility", 1), ("Sluggish", -1), ("Bad Back", -1)])
def test_a_trait_for_dodging_changes_the_defence_roll(trait, by):
    assert having(trait).play(f"Bo attack Ada dice {MISS}").against == 14 + by


def test_traits_add_up_and_each_is_shown():
    table = duel({"traits": {"Attractive": True, "Charisma": True}})
    assert "Attractive +2, Charisma +1" in table.play("Ada roll wit as Attractive").text


def test_darkness_is_minus_two_to_sight_and_attacks_and_dark_vision_cancels_it():
    table = having("Dark Vision")
    table.play("light dark")
    assert bonus(table, "wit as sight") == 0
    assert table.play("Bo roll wit as sight dice 3 3").total == 6
    assert table.play(f"Ada attack Bo dice {MISS}").total == 4
    blind = table.play(f"Bo attack Ada dice {MISS}")
    assert (blind.total, blind.against) == (2, 14)


def test_good_eyesight_is_no_help_in_the_dark():
    table = having("Good Eyesight")
    table.play("light dark")
    assert bonus(table, "wit as sight") == -2


def test_the_off_hand_is_minus_two_without_ambidexterity():
    table = having("Ambidexterity")
    assert table.play(f"Ada attack Bo off-hand dice {MISS}").total == 4
    assert table.play(f"Bo attack Ada off-hand dice {MISS}").total == 2


def test_an_albino_sees_badly_in_daylight_and_burns_each_half_hour_of_hot_sun():
    table = having("Albino")
    table.play("light daylight", "wait 2h")
    assert (bonus(table, "wit as sight"), table["Ada"].damage) == (-1, 0)
    table.play("sun on", "wait 89m")
    assert (table["Ada"].wounds, table["Bo"].wounds) == ([1, 1], [])
    table.play("wait 1m", "sun off", "wait 2h")
    assert table["Ada"].wounds == [1, 1, 1]


def test_a_lost_eye_is_minus_one_to_attacks_and_manual_tasks_and_halves_sight_on_wit():
    table = having("Amputated Limb", ["left eye"])
    assert table.play(f"Ada attack Bo dice {MISS}").total == 3
    assert bonus(table, "aim as manual") == -1
    assert table.play("Ada roll wit as sight dice 6 5").total == 6
    assert bonus(table, "cunning as sight") == bonus(table, "wit as hearing") == 0


def test_a_lost_arm_rules_out_two_handed_weapons():
    table = having("Amputated Limb", ["right arm"], gear=["Quarterstaff", "Sword"])
    assert "two hands" in table.refuse("Ada attack Bo with Quarterstaff")
    assert "two hands" in table.refuse("Ada equip Quarterstaff")
    assert table.play(f"Ada attack Bo with Sword dice {HIT} 1").total == 14


@pytest.mark.parametrize(("trait", "does"), [("Phobia", "panics"), ("Hatred", "cannot stay civil")])
def test_a_phobia_or_a_hatred_wins_when_a_will_roll_that_names_it_fails(trait, does):
    table = having(trait, ["spiders"])
    assert does in table.play(f"Ada roll will as {trait} dice 3 4").text
    assert does not in table.play(f"Ada roll will as {trait} dice 4 4").text
    assert does not in table.play("Ada roll will dice 3 4").text
    table.refuse(f"Bo roll will as {trait}")


def test_the_absent_minded_roll_wit_over_eight_each_day():
    table = having("Absent Minded")
    assert "forgotten" not in table.play("wait 23h").text
    assert "forgotten" in table.play("wait 1h dice 3 3").text
    assert "forgotten" not in table.play("wait 24h dice 3 4").text


def test_a_fast_healer_adds_one_to_healing_rolls():
    table = having("Fast Healer")
    table.play("damage Ada 3", "damage Bo 3", "wait 6h dice 3 4 3 4")
    assert (table["Ada"].damage, table["Bo"].damage) == (2, 3)


def test_each_level_of_extra_mana_counts_once_in_casting_and_clears_a_tick_an_hour():
    table = having("Extra Mana", 2, skills={"Stoneskin": 1})
    assert table.play("Ada cast Stoneskin dice 3 3").total == 6 + 2 + 1 + 2
    table.play("wait 1h")
    assert table["Ada"].ticks == 1
