"""Taking a seat, choosing or building a character, and the game master's say over seats."""

import secrets
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from msgspec import Meta

from rulewright.errors import IllegalError
from rulewright.table import drafts, reference
from rulewright.table.pages import newcomers
from rulewright.table.secrecy.seats import GUEST
from rulewright.web.guard import give_cookie, seat_cookie
from rulewright.web.routes.common import GM_ONLY, Body, Here, Open, Who, body, json

router = APIRouter(prefix="/api")

DONE = {"ok": True}


class Named(Body):
    name: str


class Loan(Body):
    character: str
    seat: str | None


class Switch(Body):
    allowed: bool


class Building(Body):
    seed: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    answers: dict[str, newcomers.Answer] = {}
    random: bool = False


@router.post("/seats")
async def sit(request: Request, venue: Here, sitting: Open, visitor: Who) -> Response:
    if visitor.seat not in (GUEST, None):
        raise IllegalError("You have a seat already.")
    name = (await body(request, Named)).name
    token = await venue.do(lambda: sitting.seats.sit(name))
    response = json(DONE | {"token": token})
    give_cookie(response, seat_cookie(sitting), token)
    return response


@router.post("/seats/pick")
async def pick(request: Request, venue: Here, sitting: Open, visitor: Who) -> Response:
    character = (await body(request, Named)).name
    await venue.do(lambda: sitting.seats.pick(visitor.seat or "", character))
    return json(DONE)


@router.post("/seats/lend", dependencies=GM_ONLY)
async def lend(request: Request, venue: Here, sitting: Open) -> Response:
    loan = await body(request, Loan)
    await venue.do(lambda: sitting.seats.lend(loan.character, loan.seat))
    return json(DONE)


@router.post("/seats/clear", dependencies=GM_ONLY)
async def clear(request: Request, venue: Here, sitting: Open) -> Response:
    name = (await body(request, Named)).name
    await venue.do(lambda: sitting.seats.clear(name))
    return json(DONE)


@router.post("/seats/typed-dice", dependencies=GM_ONLY)
async def typed_dice(request: Request, venue: Here, sitting: Open) -> Response:
    allowed = (await body(request, Switch)).allowed
    await venue.do(lambda: sitting.seats.allow_typed_dice(allowed))
    return json(DONE)


@router.post("/builder")
async def builder(request: Request, sitting: Open) -> Response:
    asked, rules = await body(request, Building), sitting.game.rules
    seed = secrets.randbits(48) if asked.seed is None else asked.seed
    if asked.random:
        made = newcomers.at_random(rules, seed)
    else:
        made = newcomers.build(rules, seed, asked.answers)
    return json({"seed": seed} | _document(made))


def _document(made: newcomers.Build) -> dict[str, Any]:
    review = made.review
    questions = [
        each._asdict()
        | {"key": newcomers.key(each), "options": [option._asdict() for option in each.options]}
        for each in made.questions
    ]
    points = {"spent": review.spent, "budget": review.budget, "text": drafts.points(review)}
    return {
        "questions": questions,
        "answers": made.answers,
        "problems": review.problems,
        "points": points if review.budget else None,
        "derived": reference.rows(review.derived),
    }


@router.post("/characters")
async def enrol(request: Request, venue: Here, sitting: Open, visitor: Who) -> Response:
    asked = await body(request, Building)

    def join() -> str:
        game, player = sitting.game, sitting.player(visitor)
        if player:
            sitting.seats.require_empty_handed(player.name)
        made = newcomers.build(game.rules, asked.seed or 0, asked.answers)
        name = newcomers.enrol(game, made, player)
        if player:
            sitting.seats.lend(name, player.name)
        return name

    return json(DONE | {"name": await venue.do(join)})
