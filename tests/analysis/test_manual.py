import doctest
import re
import shlex
from pathlib import Path

import pytest

from tests.cli.running import run

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/odds.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```console\n\$ rulewright (.*?)\n(.*?)```", MANUAL, re.DOTALL))


@pytest.mark.parametrize("command", EXAMPLES)
def test_a_command_prints_what_the_manual_shows(command, monkeypatch):
    monkeypatch.chdir(ROOT)
    printed = run(*shlex.split(command)).stdout
    assert doctest.OutputChecker().check_output(EXAMPLES[command], printed, doctest.ELLIPSIS), (
        printed
    )
