"""`play` from scripts and at the prompt, and `fight`."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from rulewright.cli import prompt
from rulewright.files.rulebooks import adventures
from tests.cli.running import PROGRAM, document, played, run
from tests.support import CASES, scene


def replies(script, *args):
    done = run("play", "cave", "--json", *args, typed=script)
    return [json.loads(line) for line in done.stdout.splitlines()], done


def orc_damage(reply):
    return reply["state"]["combatants"]["Orc 1"]["damage"]


def test_a_script_stops_at_its_first_refusal_and_names_the_line():
    found, done = replies("# A comment\n\ndamage Orc 1 2\nBrine pass\nround\n", "--script", "-")
    assert [reply["ok"] for reply in found] == [True, False]
    assert done.exit_code == 1
    assert done.stderr.startswith("Standard input, line 4: There is no command or combatant")


def test_quit_ends_a_script():
    found, done = replies("round\nquit\nnonsense")
    assert (len(found), done.exit_code) == (1, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("piped", [False, True])
def test_a_script_reads_alike_however_it_was_saved(encoding, piped):
    script = "give Briane épée\r\nadd Orc as Zoë\r\nZoë pass\r\n".encode(encoding)
    Path("script.txt").write_bytes(script)
    found, _ = replies(script) if piped else replies("", "--script", "script.txt")
    assert found[2]["text"] == ["Zoë passes."]
    assert found[2]["state"]["combatants"]["Briane"]["gear"] == {"épée": 1}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("piped", [False, True])
def test_a_script_may_be_of_any_length(encoding, line_end, piped):
    lines = ["# A remark to pass the time"] * 50_000 + ["give Briane épée", "nonsense"]
    script = line_end.join(lines).encode(encoding)
    Path("script.txt").write_bytes(script)
    found, done = replies(script) if piped else replies("", "--script", "script.txt")
    assert found[0]["state"]["combatants"]["Briane"]["gear"] == {"épée": 1}
    assert ", line 50002: " in done.stderr


def test_a_script_may_be_a_pipe_with_a_name():
    reading, writing = os.pipe()
    with os.fdopen(writing, "wb") as pipe:
        pipe.write(b"damage Orc 1 2\n")
    with os.fdopen(reading, "rb"):
        found, _ = replies("", "--script", f"/dev/fd/{reading}")
    assert orc_damage(found[0]) == 2


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "cannot be read"),
        (b"x" * 1_100_000, "a line of over 1 MB"),
        ("round".encode("utf-16")[:-1], "is damaged"),
    ],
    ids=["missing", "one long line", "cut short"],
)
def test_an_unreadable_script_leaves_no_campaign_behind(script, cause):
    if script:
        Path("script.txt").write_bytes(script)
    _, done = replies("", "--script", "script.txt", "--save", "week.campaign")
    assert done.exit_code == 2
    assert cause in done.stderr
    assert not Path("week.campaign").exists()


def test_a_line_past_the_limit_is_refused():
    _, done = replies("note " + "é" * 50_000)
    assert "limited to 2,000 characters" in done.stderr


def test_no_part_of_a_long_piped_comment_is_taken_for_a_command():
    found, done = replies("#" + " " * 9000 + "round\nstatus")
    assert ([reply["state"]["round"] for reply in found], done.exit_code) == ([0], 0)


def test_a_long_piped_script_may_end_its_lines_as_an_old_mac_does():
    found, done = replies("# A remark to pass the time\r" * 400 + "round")
    assert (len(found), done.exit_code) == (1, 0)


def test_a_script_in_utf_16_with_no_mark_is_told_the_cause():
    _, done = replies("round\n".encode("utf-16-le"))
    assert done.exit_code == 2
    assert "no byte-order mark" in done.stderr


def test_a_program_gets_each_reply_before_it_sends_the_next_line():
    command = [*PROGRAM, "play", "cave", "--script", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        for number in (1, 2):
            game.stdin.write(b"round\n")
            game.stdin.flush()
            assert json.loads(game.stdout.readline())["state"]["round"] == number


def test_a_script_is_saved_only_when_asked():
    replies("damage Orc 1 2")
    assert not list(Path().rglob("*.*"))
    replies("damage Orc 1 2", "--save", "week.campaign")
    assert orc_damage(document("play", "week.campaign", typed="damage Orc 1 1")) == 3
    assert orc_damage(document("play", "week.campaign", typed="status")) == 3


def test_sheets_make_a_party_and_a_book_s_name_an_empty_table():
    sheets = [CASES / "merge" / f"{name}.toml" for name in ("amnesh", "briane")]
    party = document("play", *sheets, typed="status")["state"]["combatants"]
    assert list(party) == ["Amnesh", "Briane"]
    assert "No one is here yet" in played("merge", "status")


def test_the_lines_after_a_command_answer_the_rolls_that_it_asks_for():
    found, done = replies(
        "Briane attack Orc 1\n6 6\nroll for me\n3", "--ask", "everyone", "--seed", 1
    )
    asked = [reply["wanted"]["why"] for reply in found[:3]]
    assert asked == ["attack", "defence", "damage"]
    assert (found[3]["result"]["total"], orc_damage(found[3]), done.exit_code) == (18, 7, 0)


@pytest.mark.parametrize(
    ("answer", "cause"), [("7 7", "not 7"), ("round", "neither faces"), ("", "no answer")]
)
def test_a_script_stops_if_a_roll_is_not_answered(answer, cause):
    _, done = replies(f"Briane attack Orc 1\n{answer}", "--ask")
    assert done.exit_code == 1
    assert cause in done.stderr


def test_a_long_rest_is_folded_and_the_log_has_the_rolls():
    rest = ["damage Briane 1 1 1 1 1 1 1 1", "wait 1 week"]
    assert 'which "log full 1" shows' in played("cave", *rest)
    assert len(played("cave", *rest, "log full 1").splitlines()) > 8


def at_the_prompt(table, keys):
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text(keys + "\x04")
        prompt.run(table.game, Path("saved.campaign"))


def test_at_the_prompt_the_game_goes_on_after_a_refusal(capsys):
    table = scene("merge", ["briane"], ["orc"])
    at_the_prompt(table, "Brine pass\rdamage Orc 2\r")
    assert table["Orc"].damage == 2
    assert 'Did you mean "Briane"?' in capsys.readouterr().err


def test_a_wrong_answer_is_asked_again_and_ctrl_c_changes_nothing():
    table = scene("merge", ["briane"], ["orc"])
    table.play("ask everyone")
    at_the_prompt(table, "Briane attack Orc\r12\r2\r\x03")
    assert table["Orc"].damage == 0
    at_the_prompt(table, "Briane attack Orc\r13\r12\r1 1\r1\r")
    assert table["Orc"].damage == 5


def test_doubles_that_roll_over_can_be_given_as_they_fall(capsys):
    at_the_prompt(scene("daro", ["bandit"]), "ask Bandit\rBandit roll luck\r3 3\r\r4+1\r")
    told = capsys.readouterr()
    assert "3 3 so far" in told.err
    assert "11 (3!+3!+4+1)" in told.out


def test_cancel_drops_a_command_that_waits_for_dice():
    found, done = replies("Briane attack Orc 1\ncancel\ndamage Orc 1 1", "--ask")
    assert (orc_damage(found[-1]), done.exit_code) == (1, 0)


@pytest.mark.parametrize("before", ["", "odds ", "secret odds "])
def test_names_complete_after_odds_and_secret_too(before):
    completer = prompt.GameCompleter(scene("merge", ["briane"], ["orc"]).game)
    found = completer.get_completions(Document(f"{before}Briane attack o"), None)
    assert [(each.text, each.start_position) for each in found] == [("Orc", -1)]


@pytest.mark.parametrize("adventure", adventures())
def test_a_fight_is_told_alike_in_words_and_in_json(adventure):
    fight = document("fight", adventure, "--seed", 5)
    told = run("fight", adventure, "--seed", 5).stdout
    assert f"Winner: {fight['winner']}, in {fight['rounds']} round" in told
    assert all(line.rstrip(".") in told for line in fight["log"])


def test_a_fight_needs_two_sides():
    done = run("fight", CASES / "merge" / "amnesh.toml")
    assert done.exit_code == 1
    assert "two sides" in done.stderr


def test_a_stalemate_is_a_draw_and_is_told_briefly(tmp_path):
    wall = tmp_path / "wall.toml"
    wall.write_text('ruleset = "merge"\nname = "Wall"\nrole = "npc"\narmour = 100\n')
    duel = tmp_path / "duel.toml"
    duel.write_text("".join(f'[[combatants]]\nsheet = "wall.toml"\nside = "{s}"\n' for s in "ab"))
    told = run("fight", duel, "--seed", 1).stdout
    assert "A draw" in told
    assert told.count("Round ") <= 30
    assert document("fight", duel, "--seed", 1)["rounds"] < 100


def test_a_wrong_name_to_ask_leaves_no_campaign_behind(tmp_path):
    done = run("play", "cave", "--save", tmp_path / "new", "--ask", "Brianne", typed="")
    assert done.exit_code == 2
    assert 'Did you mean "Briane"' in done.stderr
    assert not (tmp_path / "new").exists()
