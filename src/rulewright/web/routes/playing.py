"""The state, commands and the stream of changes."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from msgspec import Meta

from rulewright import limits
from rulewright.errors import RulewrightError
from rulewright.table import documents
from rulewright.table.game import Reply
from rulewright.table.secrecy.cups import Attempt
from rulewright.web.broadcast import Stream, log_page
from rulewright.web.routes.common import Body, Here, Open, Who, body, json
from rulewright.web.sitting import Sitting, Visitor

router = APIRouter(prefix="/api")

Face = Annotated[int, Meta(ge=-limits.AMOUNT, le=limits.AMOUNT)]


class Order(Body):
    line: str
    id: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] | None = None
    answers: tuple[tuple[Face, ...] | None, ...] = ()
    real_dice: bool = False
    roll_rest: bool = False


@router.get("/state")
def state(sitting: Open, visitor: Who) -> Response:
    return json(documents.state_for(sitting.game.state, sitting.side(visitor)))


@router.post("/commands")
async def command(request: Request, venue: Here, sitting: Open, visitor: Who) -> Response:
    order = await body(request, Order)
    attempt = Attempt(order.line, order.answers, order.real_dice, order.roll_rest)
    # No one's name holds a new line, so no one can ask after another's request.
    request_id = order.id and f"{visitor.seat or ''}\n{order.id}"

    def carry_out() -> tuple[Reply, dict[str, Any]]:
        game = sitting.game
        reply = game.attempt(attempt, sitting.player(visitor), request_id) or Reply(game.state)
        return reply, _document(sitting, visitor, reply)

    reply, document = await venue.do(carry_out)
    if reply.study:
        try:
            reply = reply.with_finding(await venue.studies.run(visitor, reply.study))
        except RulewrightError as error:
            reply = Reply(reply.state, str(error))
        document = await venue.do(lambda: _document(sitting, visitor, reply))
    return json(document, 200 if reply.ok else 422)


def _document(sitting: Sitting, visitor: Visitor, reply: Reply) -> dict[str, Any]:
    document = reply.document(sitting.side(visitor)) | {"logged": reply.logged, "view": reply.view}
    if reply.error:
        document["error"] = sitting.worded_for(visitor, reply.error)
    if asking := reply.asking:
        about = {"who": asking.roll.who, "why": asking.roll.why, "dice": asking.roll.dice}
        document["wanted"] = about | {"problem": asking.problem, "begun": asking.begun}
    if begun := sitting.game.unfinished.get(visitor.seat or ""):
        document["unfinished"] = begun._asdict()
    return document


@router.get("/log")
async def log(venue: Here, sitting: Open, visitor: Who, before: int | None = None) -> Response:
    history = sitting.game.history
    return json(await venue.do(lambda: log_page(history.latest(before), sitting.side(visitor))))


@router.get("/events")
async def events(venue: Here, visitor: Who) -> Response:
    stream = Stream(visitor)
    await venue.listen(stream)

    async def until_left() -> AsyncIterator[bytes]:
        try:
            async for event in stream.events():
                yield event
        finally:
            venue.leave(stream)

    return StreamingResponse(until_left(), media_type="text/event-stream")
