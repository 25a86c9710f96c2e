"""What holds for every subcommand."""

import os
import subprocess
import sys

import pytest

from rulewright.cli.main import main
from tests.cli.running import PROGRAM, process, run
from tests.support import CASES

AMNESH = str(CASES / "merge" / "amnesh.toml")


def imported_by(*args):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *PROGRAM[1:], *args],
        input="status\nhelp\nsheet Amnesh\nrules orc\n",
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-300:]
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_help_loads_no_subcommand():
    loaded = imported_by("--help")
    assert "click" in loaded
    assert not loaded & {"pydantic", "lark", "rich", "rulewright.engine"}


@pytest.mark.parametrize(
    "line", ["play cave", "fight cave", "rules merge orc", "new merge --random"]
)
def test_json_never_loads_the_terminal_libraries(line):
    assert not imported_by(*line.split(), "--json") & {"rich", "prompt_toolkit"}


@pytest.mark.parametrize("name", main.list_commands(None))
def test_every_command_takes_json(name):
    assert "--json" in run(name, "--help").stdout


def test_an_unknown_command_gets_the_nearest():
    done = run("fihgt")
    assert done.exit_code == 2
    assert 'Did you mean "fight"?' in done.stderr


def test_the_version_is_told():
    assert "version 0." in run("--version").stdout


@pytest.mark.parametrize("args", [["check", "\x1b[2J.toml"], ["check", "a", "\x1b]0;b\x07"]])
def test_an_argument_cannot_steer_the_terminal(args):
    done = process(*args)
    assert done.returncode == 2
    assert b"?" in done.stderr
    assert b"\x1b" not in done.stderr


def test_a_file_s_name_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "\x1b[2Jden.toml").write_text('ruleset = "merge"\n[[combatants]]\nsheet = "Orc"')
    done = process("play", "\x1b[2Jden.toml", input=b"status")
    assert b"?[2Jden" in done.stdout + done.stderr
    assert b"\x1b" not in done.stdout + done.stderr


def test_a_terminal_that_is_not_utf8_gets_ascii():
    done = process("fight", "cave", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "############  unhurt" in done.stdout.decode("ascii")


def test_no_color_takes_the_colour_out():
    terminal = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}
    assert b"36m" in process("sheet", AMNESH, env=terminal).stdout
    assert b"36m" not in process("sheet", AMNESH, env=terminal | {"NO_COLOR": "1"}).stdout


@pytest.mark.parametrize("args", [["fight", "cave"], ["rules", "merge", "--json"]])
def test_a_closed_pipe_ends_it_quietly(args):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*PROGRAM, *args], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""


@pytest.mark.parametrize(
    ("line", "offer"), [("fi", "fight"), ("rules me", "merge"), ("play cav", "cave")]
)
def test_the_shell_completes_commands_books_and_adventures(line, offer, monkeypatch, capsys):
    monkeypatch.setenv("_RULEWRIGHT_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"rulewright {line}")
    monkeypatch.setenv("COMP_CWORD", str(len(line.split())))
    with pytest.raises(SystemExit):
        main(prog_name="rulewright")
    assert capsys.readouterr().out == f"plain,{offer}\n"
