"""Running the command line in tests."""

import json
import subprocess
import sys

from click.testing import CliRunner

from rulewright.cli.main import main

PROGRAM = [sys.executable, "-c", "from rulewright.cli.main import main; main()"]


def run(*args, typed=None, columns=80):
    runner = CliRunner(env={"COLUMNS": str(columns), "LINES": "30"})
    return runner.invoke(main, list(map(str, args)), input=typed, catch_exceptions=False)


def document(*args, typed=None):
    return json.loads(run(*args, "--json", typed=typed).stdout)


def played(game, *lines, columns=80):
    """What the terminal shows for the last of some lines."""
    done = run("play", game, "--seed", 1, typed="\n".join(lines), columns=columns)
    assert done.exit_code == 0, done.stderr
    return done.stdout.rpartition(f"> {lines[-1]}\n")[2]


def process(*args, **options):
    return subprocess.run([*PROGRAM, *args], capture_output=True, timeout=120, **options)
