import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pytest import approx

from tests.cli.running import document, run
from tests.support import CASES


@pytest.fixture(autouse=True)
def among_the_cases(tmp_path, monkeypatch):
    shutil.copytree(CASES / "rptools", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    duel = Path("duel.toml").read_text()
    Path("spells.toml").write_text(
        duel.replace("priest", "wizard").replace("Mace", "Lightning Bolt")
    )


def rewritten(file, old, new):
    text = Path(file).read_text()
    assert old in text
    Path(file).write_text(text.replace(old, new))


def test_the_terminal_says_how_it_was_found_and_who_falls():
    exact, sampled = (run("simulate", "duel.toml", *more).stdout for more in [(), ("-n", 500)])
    assert "Exact" in exact and "95.9%" in exact and "7.7 rounds" in exact
    assert "Sampled from 500 fights" in sampled and "95% intervals" in sampled
    assert "Priest" in exact and "down or dead" in exact


def test_a_sample_has_its_count_and_intervals():
    report = document("simulate", "hall.toml", "-n", 20, "--seed", 1)
    assert (report["method"], report["fights"], report["seed"]) == ("sampled", 20, 1)
    assert all(
        low <= report["wins"][side] <= high for side, (low, high) in report["interval"].items()
    )


@pytest.mark.parametrize(
    ("change", "file", "old", "new"),
    [
        ("spell_die=20", "spells.toml", 'Bolt"\n', 'Bolt"\n[house_rules]\nspell_die = 20'),
        ("pack=d20.toml", "spells.toml", 'Bolt"\n', 'Bolt"\n[house_rules]\nspell_die = 20'),
        ("wizard.count=2", "spells.toml", 'side = "foes"', 'side = "foes"\ncount = 2'),
        ("Wizard.uses=Staff", "spells.toml", "Lightning Bolt", "Staff"),
        ("Wizard.sheet=priest.toml; Wizard.uses=Mace", "duel.toml", "", ""),
        ("duel.toml", "duel.toml", "", ""),
        (
            "Wizard.endurance=6;Wizard.stats.dexterity=1",
            "wizard.toml",
            "4\nintelligence = 6\nendurance = 3",
            "1\nintelligence = 6\nendurance = 6",
        ),
    ],
)
def test_a_change_gives_what_editing_the_files_would(change, file, old, new):
    Path("d20.toml").write_text('ruleset = "rptools"\n[house_rules]\nspell_die = 20')
    report = document("simulate", "spells.toml", "--compare", change)
    rewritten(file, old, new)
    edited = document("simulate", file if file == "duel.toml" else "spells.toml")
    (compared,) = report["compare"]
    assert compared["wins"] == approx(edited["wins"])
    gain = compared["difference"]["wins"]["foes"]
    assert gain == approx(edited["wins"]["foes"] - report["wins"]["foes"]) and gain


def test_a_change_may_pass_the_points_of_a_new_character():
    report = document("simulate", "duel.toml", "--compare", "Priest.strength=9")
    assert report["compare"][0]["difference"]["wins"]["foes"] > 0.3


def test_house_rules_on_the_command_line_hold_for_another_encounter_too():
    both = document("simulate", "duel.toml", "--house", "spell_die=20", "--compare", "spells.toml")
    alone = document("simulate", "spells.toml", "--house", "spell_die=20")
    assert (
        both["compare"][0]["wins"] == alone["wins"] != document("simulate", "spells.toml")["wins"]
    )


def test_a_count_of_0_leaves_someone_out():
    report = document("simulate", "hall.toml", "-n", 5, "--compare", "Wizard.count=0")
    assert list(report["compare"][0]["combatants"]) == ["Warrior", "Priest", "Ghoul"]


def test_a_sampled_difference_has_an_interval_around_the_true_one():
    arguments = "simulate", "spells.toml", "--compare", "spell_die=20"
    exact = document(*arguments)["compare"][0]["difference"]
    sampled = document(*arguments, "-n", 4000, "--seed", 1)["compare"][0]["difference"]
    low, high = sampled["interval"]["wins"]["foes"]
    assert 0 < low < exact["wins"]["foes"] < high < low + 0.05
    low, high = sampled["interval"]["mean_rounds"]
    assert low < exact["mean_rounds"] < high
    assert "95% interval" in run(*arguments, "-n", 100).stdout


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--compare", "spel_die=20"], 2, "spell_die"),
        (["--compare", "spell_die"], 2, "RULE=VALUE"),
        (["--compare", ""], 2, "RULE=VALUE"),
        (["--compare", "wizard.toml"], 2, "NAME.sheet=FILE"),
        (["--compare", "Preist.count=2"], 2, 'Did you mean "Priest"'),
        (["--compare", "Priest.count=501"], 2, "500"),
        (["--compare", "Priest.strenght=2"], 2, "strength"),
        (["--compare", "Priest.class=Rogue"], 2, 'no attack "Mace"'),
        (["--compare", "Priest.count=0"], 1, "two sides"),
        (["--house", "spell_die=many"], 2, "spell_die"),
        (["--exact", "-n", "5"], 2, "not both"),
        (["-n", "0"], 2, "range"),
        (["--plot", "odds.gif"], 2, ".png or .svg"),
        (["--plot", "nowhere/odds.png"], 2, "no folder"),
    ],
)
def test_a_slip_is_refused_with_its_cause(arguments, status, words):
    done = run("simulate", "duel.toml", *arguments)
    assert (done.exit_code, done.stdout) == (status, "")
    assert words in done.stderr


def test_a_plot_shows_names_as_text_and_replaces_nothing_unasked():
    rewritten("duel.toml", 'side = "foes"', 'side = "foes"\nname = "$\\\\x$ <b>"')
    assert run("simulate", "duel.toml", "--plot", "odds.svg").exit_code == 0
    assert "$\\x$ <b>" in ElementTree.parse("odds.svg").getroot().itertext()
    Path("odds.svg").write_text("mine")
    assert "--force" in run("simulate", "duel.toml", "--plot", "odds.svg").stderr
    assert Path("odds.svg").read_text() == "mine"
