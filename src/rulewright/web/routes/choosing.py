"""What could be done. These only read a frozen state, so they stay off the table's thread."""

from collections.abc import AsyncIterator

from fastapi import APIRouter, Depends, Response

from rulewright.engine.language.words import quote
from rulewright.files.packs import bundled_sheets
from rulewright.table import topics
from rulewright.table.pages.prospects import Prospects
from rulewright.table.verbs import TABLE_VERBS
from rulewright.web.routes.common import GM_ONLY, Here, Open, Who, json


async def _in_turn(venue: Here, visitor: Who) -> AsyncIterator[None]:
    """However fast someone asks, they keep only one thread from the others."""
    async with venue.one_at_a_time[visitor]:
        yield


router = APIRouter(prefix="/api", dependencies=[Depends(_in_turn, scope="function")])

COMPLETIONS_SHOWN = 40


@router.get("/actions")
def actions(sitting: Open, visitor: Who, actor: str) -> Response:
    return json(Prospects(sitting.game.state, sitting.player(visitor)).actions(actor))


@router.get("/aims")
def aims(sitting: Open, visitor: Who, actor: str, action: str) -> Response:
    return json(Prospects(sitting.game.state, sitting.player(visitor)).aims(actor, action))


@router.get("/preview")
def preview(sitting: Open, visitor: Who, line: str) -> Response:
    return json(Prospects(sitting.game.state, sitting.player(visitor)).preview(line))


@router.get("/completions")
def completions(sitting: Open, visitor: Who, line: str) -> Response:
    found = sitting.game.completions(line, sitting.player(visitor))[:COMPLETIONS_SHOWN]
    return json(
        [
            {"word": word, "line": f"{line[:start]}{quote(word) if '#' in word else word} "}
            for word, start in found
        ]
    )


@router.get("/verbs")
def verbs(sitting: Open, visitor: Who) -> Response:
    rules = sitting.game.rules
    every = [*TABLE_VERBS, *rules.verbs]
    usable = [each for each in every if visitor.seat is None or not each.gm_only]
    by_topic = topics.of_game(rules, usable)
    return json({topic: topics.document(found) for topic, found in by_topic.items()})


@router.get("/bestiary", dependencies=GM_ONLY)
def bestiary(sitting: Open) -> Response:
    sheets = bundled_sheets(sitting.game.rules)
    return json([{"name": name, "role": sheet.role} for name, sheet in sheets.items()])
