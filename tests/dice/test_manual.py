import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from rulewright.cli.main import main

MANUAL = Path(__file__).parents[2] / "docs/dice.md"
EXAMPLES = re.findall(r"```console\n\$ rulewright (.*?)\n(.*?)```", MANUAL.read_text("utf-8"), re.S)


@pytest.mark.parametrize(("command", "output"), EXAMPLES, ids=[each[0] for each in EXAMPLES])
def test_a_command_prints_what_the_manual_shows(command, output):
    assert CliRunner().invoke(main, shlex.split(command), env={"COLUMNS": "80"}).output == output


def test_python_gives_what_the_manual_shows():
    result = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed
