"""The manual stays true: its examples run, its links lead somewhere, its made parts are fresh."""

import doctest
import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import pytest

from scripts.generate import ROOT, generated

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_readmes_examples_print_what_it_shows(tmp_path):
    blocks = re.findall(r"```console\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    examples = [each for block in blocks for each in re.split(r"^\$ ", block, flags=re.MULTILINE)]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    assert blocks
    for command, _, shown in (example.partition("\n") for example in examples if example):
        done = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env=os.environ | {"PATH": path, "COLUMNS": "100"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown or "...", done.stdout, flags), done.stdout


def test_the_python_examples_run():
    failed, tried = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert tried
    assert not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_what_is_made_from_the_code_is_up_to_date():
    stale = [path.name for path, text in generated() if path.read_text("utf-8") != text]
    assert not stale, 'Run "make generated".'


def errors(document, ruleset, kind):
    schema = json.loads((ROOT / "schemas" / f"{ruleset}-{kind}.json").read_text())
    return [
        error.message for error in jsonschema.Draft202012Validator(schema).iter_errors(document)
    ]


def samples():
    for ruleset in sorted({path.stem.split("-")[0] for path in ROOT.glob("schemas/*")}):
        yield ruleset, ROOT / f"examples/packs/{ruleset}.toml"
        for folder in ("tests/cases/{}", "examples/evenings/{}", "src/*/rulesets/{}/*"):
            yield from ((ruleset, p) for p in sorted(ROOT.glob(f"{folder.format(ruleset)}/*.toml")))


@pytest.mark.parametrize(("ruleset", "path"), list(samples()), ids=lambda each: Path(each).name)
def test_the_schemas_accept_the_projects_files_and_refuse_a_slip(ruleset, path):
    document = tomllib.loads(path.read_text("utf-8"))
    is_pack = path.parent.name in ("packs", "tables")
    kind = "pack" if is_pack else "encounter" if "combatants" in document else "sheet"
    assert errors(document, ruleset, kind) == []
    assert errors(document | {"nmae": "Ada"}, ruleset, kind)
