"""The example pack and the example evening."""

from pathlib import Path

import pytest

from rulewright.files.encounters import load_state
from tests.daro.people import SURE, casting
from tests.support import Table

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_pack_adds_to_every_table_and_changes_a_row():
    table = casting("Dart", bo={"weapon": "Sword"})
    table.play(f'pack "{EXAMPLES / "packs" / "daro.toml"}"', "add Barrow Wight")
    table.play("add Cy with class=Priest, level 3, constitution 14, weapon=Flail, armour=Scale")
    cy = table["Cy"]
    assert (cy.thmod, cy.class_bonus, cy.spell_slots, cy.ac) == (-3, 2, [2], 3)
    table.play("Cy learn Bless", f"Cy cast Bless dice {SURE}")
    assert table.play(f"Cy attack Barrow Wight dice {SURE} 6").target == 2
    assert table["Barrow Wight"].hp == 8
    assert table.play("Ada cast Dart Bo dice 1 3 4 1 13").bizarre == "Tolling Bell"
    assert table["Bo"].hp == 15
    assert "Bo drops Sword" in table.play("Bo attack Ada dice 1 3").text


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ('[classes.Monk]\nability = "luck"\nweapon = "Staf"', 'Did you mean "Staff"'),
        ("[spells.Ward]\nchanges = { armur = 1 }", 'Did you mean "armour"'),
        ("[spells.Ward]\nrounds = 3", "not both"),
        ('[levels]\n"Level 3" = { xp = 5 }', "more than the last"),
        ('[levels]\n"Level 22" = { xp = 20_000_000 }', "none left out"),
    ],
)
def test_a_faulty_pack_is_refused_with_the_cause(rows, problem, tmp_path):
    (tmp_path / "pack.toml").write_text(f'ruleset = "daro"\n{rows}', "utf-8")
    assert problem in casting().refuse(f'pack "{tmp_path / "pack.toml"}"')


def test_a_bizarre_effect_takes_as_many_faces_as_its_weight(tmp_path):
    rows = '[bizarre_effects]\n"Blue Hair".weight = 0\n"Rain of Frogs".weight = 3'
    (tmp_path / "pack.toml").write_text(f'ruleset = "daro"\n{rows}', "utf-8")
    table = casting("Ward")
    table.play(f'pack "{tmp_path / "pack.toml"}"')
    struck = [table.play(f"Ada cast Ward dice 1 3 1 {face}").bizarre for face in (3, 4)]
    assert struck == ["Rain of Frogs", "Backlash"]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_evening_plays_through_on_typed_dice_alone(seed, monkeypatch):
    monkeypatch.chdir(EXAMPLES / "evenings" / "daro")
    table = Table(load_state("ford.toml"), seed)
    lines = Path("evening.txt").read_text("utf-8").splitlines()
    table.play(*(line for line in lines if line and not line.startswith("#")))
    edda, orrin = table["Edda"], table["Orrin"]
    assert (edda.level, edda.xp, edda.hp, edda.ac, edda.weapon) == (2, 1060, 16, 4, "Rune Sword")
    assert (orrin.level, orrin.xp, orrin.ac, orrin.money) == (2, 1090, 2, 12)
    assert orrin.memorised == {"Dart": 1, "Light": 1, "Scorch": 1}
    assert (table.state.scene, table["Hedge Wizard"].status) == ("The toll-house cellar", "down")
