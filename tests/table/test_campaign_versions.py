"""A campaign goes on opening in every later release."""

import json
import shutil
from contextlib import closing

import pytest
from msgspec.structs import replace

from rulewright.engine.state import Frozen
from rulewright.errors import UnreadableError
from rulewright.files.encounters import load_state
from rulewright.files.rulebooks import ruleset_ids, ruleset_type
from rulewright.table import campaigns
from rulewright.table.campaigns import versions
from rulewright.table.campaigns.journal import CampaignHistory
from rulewright.table.game import Game
from tests.table.campaign_fixtures import FOLDER, UNDONE, campaign_path, memoir, shape, shapes

ADVICE = "Add a migration, then run `python -m tests.table.campaign_fixtures` (docs/campaigns.md)."


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_a_stored_shape_changes_only_with_its_version(ruleset):
    for path, lines in shapes(ruleset).items():
        assert path.exists(), ADVICE
        assert path.read_text("utf-8").splitlines() == lines, ADVICE
    assert campaign_path(ruleset).exists(), ADVICE


def test_the_shape_sees_a_field_renamed_retyped_or_given_another_default():
    def record(**fields):
        body = {"__annotations__": {name: type(value) for name, value in fields.items()}}
        return tuple(shape(type(Frozen)("Any", (Frozen,), body | fields), "record"))

    assert len({record(hp=0), record(hits=0), record(hp=""), record(hp=1), record(hp=0)}) == 4


@pytest.mark.parametrize("kept", sorted(FOLDER.glob("*.campaign")), ids=lambda path: path.stem)
def test_a_campaign_of_each_version_opens_and_plays_on(kept, tmp_path):
    with closing(CampaignHistory(shutil.copy(kept, tmp_path / kept.name))) as history:
        game, last = Game(history), history.state
        told = json.loads(kept.with_suffix(".json").read_text("utf-8"))
        assert memoir(game) == told
        assert history.kept("seats") == "[]"
        assert sum(1 for _ in iter(history.undo, None)) == len(told["log"])
        assert sum(1 for _ in iter(history.redo, None)) == len(told["log"]) + UNDONE
        assert all(history.undo() for _ in range(UNDONE))
        assert history.state == last
        assert game.run("note And on we go").ok


def doubles_money(state):
    for who in state["combatants"]:
        who["money"] *= 2


@pytest.fixture
def old(tmp_path):
    """A campaign in which Briane had 5 coins, and then 7."""
    path = campaigns.create(load_state("cave"), tmp_path / "old", 1)
    with closing(CampaignHistory(path)) as history:
        for coins in (5, 7):
            assert Game(history).run(f"set Briane money {coins}").ok
    return path


@pytest.mark.parametrize("whose", ["engine", "ruleset"])
def test_a_migration_runs_once_on_each_old_state_even_those_behind_undo(old, whose, monkeypatch):
    owner, name = (
        (versions, "MIGRATIONS") if whose == "engine" else (ruleset_type("merge"), "migrations")
    )
    monkeypatch.setattr(owner, name, [*getattr(owner, name), doubles_money])
    with closing(CampaignHistory(old)) as history:
        assert history.state["Briane"].money == 14
        assert Game(history).run("note Upgraded").ok
    with closing(CampaignHistory(old)) as history:
        money = [history.state["Briane"].money]
        for step in (history.undo, history.undo, history.redo, history.redo):
            step()
            money.append(history.state["Briane"].money)
    assert money == [14, 14, 10, 14, 14]


def test_a_campaign_of_a_newer_ruleset_is_refused(old, monkeypatch):
    merge = ruleset_type("merge")
    with monkeypatch.context() as later:
        later.setattr(merge, "migrations", [*merge.migrations, doubles_money])
        with closing(CampaignHistory(old)) as history:
            assert Game(history).run("note Upgraded").ok
    before = old.read_bytes()
    with pytest.raises(UnreadableError, match="newer version of merge"):
        CampaignHistory(old)
    assert old.read_bytes() == before


def test_a_campaign_of_a_ruleset_that_is_gone_says_which(old, monkeypatch):
    monkeypatch.setattr(versions, "ruleset_ids", list)
    with pytest.raises(UnreadableError, match="needs the ruleset 'merge'"):
        CampaignHistory(old)


def test_a_state_that_would_not_open_again_is_not_saved(old):
    with closing(CampaignHistory(old)) as history:
        with pytest.raises(UnreadableError, match="fault in the ruleset"):
            history.record(next(history.latest()), replace(history.state, clock=1.5))
        assert history.revision == 2
