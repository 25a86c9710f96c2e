"""What each of our spells and bizarre effects does."""

import pytest

from tests.daro.people import ADA_FIRST, BOOK, SURE, casting, mage, person
from tests.support import scene

STRONG = {"strength": 60}
HARDY = {"hp": 100}
FAILS, SAVES = "1 3", "6 6 6 6 1 2"
"""Saving throws, of any level that our spells call for."""

HARM = {"Dart": 1, "Scorch": 2, "Fireball": 3, "Thunderbolt": 6, "Firestorm": 8, "Unmake": 15}
HEALING = {"Mend": 1, "Restore": 4}
HOLDS = {"Sleep": 10, "Hold": 15, "Stillness": 20}
GUARDS = {"Ward": 2, "Stoneskin": 10}


def cast(spell, *dice, on="Bo", before=()):
    table = casting(spell, ada=STRONG, bo=HARDY)
    return table, table.play(*before, f"Ada cast {spell} {on} dice {SURE} {' '.join(dice)}")


def test_every_spell_and_bizarre_effect_has_a_test_here_and_is_marked_as_ours():
    others = ["Light", "Blink", "Might", "Hex", "Haste"]
    assert set(BOOK.spells) == {*HARM, *HEALING, *HOLDS, *GUARDS, *others}
    assert list(BOOK.bizarre_effects) == list(BIZARRE)
    tables = (
        BOOK.spells,
        BOOK.bizarre_effects,
        BOOK.weapons,
        BOOK.armour,
        BOOK.creatures,
        BOOK.characters,
    )
    assert all(row.ours for table in tables for row in table.values())


@pytest.mark.parametrize(("spell", "dice"), HARM.items())
def test_a_harmful_spell_deals_its_dice(spell, dice):
    table, result = cast(spell, *"5" * dice, FAILS if dice > 2 else "")
    assert table["Bo"].hp == 100 - 5 * dice
    assert f"{spell} (ours)" in result.text


@pytest.mark.parametrize("spell", ["Fireball", "Thunderbolt", "Firestorm", "Unmake"])
def test_a_saving_throw_halves_the_damage_and_is_not_the_commands_result(spell):
    table, result = cast(spell, *"5" * HARM[spell], SAVES)
    assert table["Bo"].hp == 100 - 5 * HARM[spell] // 2
    assert result.total == 11


def test_with_no_map_an_area_is_rolled_once_and_each_one_named_saves():
    table = scene("daro", [mage("Ada", "Fireball", **STRONG)], [person("Bo"), person("Cy")])
    table.play(f"Ada cast Fireball Bo Cy dice {SURE} 4 4 4 {FAILS} {SAVES}")
    assert (table["Bo"].hp, table["Cy"].hp) == (8, 14)


@pytest.mark.parametrize(("spell", "dice"), HEALING.items())
def test_a_healing_spell_restores_its_dice_and_raises_the_fallen(spell, dice):
    table, _ = cast(spell, *"5" * dice, before=["damage Bo 100"])
    assert (table["Bo"].hp, table["Bo"].status) == (5 * dice, "up")


@pytest.mark.parametrize(("spell", "target"), HOLDS.items())
def test_a_holding_spell_costs_three_turns_unless_saved_against(spell, target):
    assert cast(spell, SAVES)[0].effects("Bo") == []
    table, result = cast(spell, FAILS)
    assert f"against {target} " in result.text
    lost = ["Bo loses the turn" in table.play(ADA_FIRST, "Ada pass").text for _ in range(4)]
    assert lost == [True, True, True, False]


@pytest.mark.parametrize(("spell", "left"), [("Sleep", []), ("Hold", ["Hold"])])
def test_only_sleep_ends_on_being_hurt(spell, left):
    table, _ = cast(spell, FAILS)
    table.play("damage Bo 1")
    assert table.effects("Bo") == left


def test_outside_a_fight_the_clock_ends_a_spell_of_some_turns():
    table, _ = cast("Hold", FAILS)
    table.play("wait 1m")
    assert table.effects("Bo") == []


@pytest.mark.parametrize(("spell", "ac"), GUARDS.items())
def test_a_guarding_spell_adds_to_armour_class_for_an_hour_and_does_not_stack(spell, ac):
    table, _ = cast(spell)
    table.play(f"Ada cast {spell} Bo dice {SURE}", "wait 59m")
    assert table["Bo"].ac == ac
    assert "our addition" in table["Bo"].effects[0]["text"]
    table.play("wait 1m")
    assert table["Bo"].ac == 0


def test_light_lights_six_cells():
    assert cast("Light")[0].state["Bo"].effect("Light").light == 6


def test_blink_guards_its_caster_through_their_next_turn():
    table, _ = cast("Blink", on="", before=[ADA_FIRST])
    assert table.play("Bo attack Ada dice 1 3").target == 8
    table.play(ADA_FIRST, "Ada pass")
    assert table["Ada"].ac == 0


def test_might_adds_to_strength():
    assert cast("Might")[0].play("Bo roll strength").target == 6


def test_hex_makes_every_roll_harder():
    table, _ = cast("Hex", FAILS)
    assert table.play("Bo roll level 1").target == table.play("Bo attack Ada").target == 8


def test_haste_helps_initiative_blows_and_movement():
    table, _ = cast("Haste")
    assert table.state["Bo"].boost("movement") == 30
    assert table.play("round dice 5 9", "Bo attack Ada dice 6 5 1").target == 3


def target(table, line):
    return table.play(line).target


BIZARRE = {
    "Blue Hair": lambda t: t["Ada"].effects[0]["left"] == "7d",
    "Rain of Frogs": lambda t: target(t, "Ada roll level 1") == target(t, "Bo roll level 1") == 6,
    "Backlash": lambda t: (t["Ada"].hp, t["Bo"].hp) == (17, 10),
    "Beacon": lambda t: t["Ada"].ac == -2 and t.state["Ada"].effect("Beacon").light == 4,
    "Hiccups": lambda t: target(t, "Ada cast Odd") == 13,
    "Lost Moment": lambda t: "Ada loses the turn" in t.play(ADA_FIRST).text,
    "Leaden Feet": lambda t: "6 (1, Leaden Feet +5)" in t.play(ADA_FIRST).text,
    "Thunderclap": lambda t: (t["Ada"].hp, t["Bo"].hp) == (18, 8),
    "Misplaced Mercy": lambda t: t["Bo"].hp == 14,
    "Bark Skin": lambda t: (t["Ada"].ac, t["Bo"].ac) == (0, 2),
    "Ill Star": lambda t: t["Ada"].stats["luck"] == 6,
    "Borrowed Brawn": lambda t: t["Ada"].stats["strength"] == 14,
}


@pytest.mark.parametrize(("face", "name"), list(enumerate(BIZARRE, 1)))
def test_a_bizarre_effect(face, name):
    table = casting(ada={"spells": {"Odd": {"level": 1, "memorised": 2}}})
    result = table.play("damage Bo 10", f"Ada cast Odd Bo dice 1 3 1 {face}")
    assert f"{name} (ours)" in result.text
    assert BIZARRE[name](table)
