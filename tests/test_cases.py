"""Runs the worked examples in tests/cases, whose README gives their format."""

import json
import re
import shlex

import pytest
from click.testing import CliRunner

from rulewright.cli.main import main
from rulewright.files.encounters import load_state
from tests.support import CASES, Table, scene


def cases():
    for path in sorted(CASES.glob("*/*.txt")):
        for text in re.split(r"^== ", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
            title, *lines = [line for line in text.splitlines() if line and line[0] != "#"]
            yield pytest.param(path.parent, lines, id=f"{path.parent.name}: {title}")


def expect(claims, document):
    for claim in filter(str.strip, claims.split(";")):
        path, relation, value = re.split(r"([=~])", claim.strip(), maxsplit=1)
        got, wanted = document, json.loads(value)
        for key in path.split("."):
            got = len(got) if key == "#" else got[key]
        assert got == (pytest.approx(wanted, abs=1e-6) if relation == "~" else wanted), claim
        assert isinstance(got, bool) == isinstance(wanted, bool), claim


def set_up(folder, lines):
    cast = lines[0].removeprefix("with ")
    if cast.endswith(".toml"):
        return Table(load_state(str(folder / cast)))
    settings = [line.removeprefix("house ").split(" = ") for line in lines if is_house_rule(line)]
    sides = [side.split() for side in cast.split(" vs ")]
    return scene(folder.name, *sides, **{rule: json.loads(value) for rule, value in settings})


def is_house_rule(line):
    return line.startswith("house ") and " = " in line


def play(table, steps):
    for step in steps:
        line, _, claims = step.partition("=>")
        if line.startswith("!"):
            table.refuse(line[1:])
            continue
        reply = json.loads(json.dumps(table.game.run(line).document()))
        assert reply["ok"], f"{line}: {reply['error']}"
        expect(claims, reply["state"]["combatants"] | reply["state"] | reply)


def run(step):
    line, _, claims = step.removeprefix("$").partition("=>")
    done = CliRunner().invoke(main, [*shlex.split(line), "--json"], catch_exceptions=False)
    assert "exit=" in claims or done.exit_code == 0, done.stderr
    expect(claims, json.loads(done.stdout or "{}") | {"exit": done.exit_code})


@pytest.mark.parametrize(("folder", "lines"), list(cases()))
def test_case(folder, lines, monkeypatch):
    monkeypatch.chdir(folder)
    if lines[0].startswith("with "):
        play(set_up(folder, lines), [line for line in lines[1:] if not is_house_rule(line)])
    else:
        for line in lines:
            run(line)
