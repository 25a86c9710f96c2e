"""What routes ask for: the venue, the visitor and a request's body."""

from typing import Annotated, TypeVar

import msgspec
from fastapi import Depends, HTTPException, Request, Response

from rulewright import limits
from rulewright.errors import UnreadableError
from rulewright.web.sitting import Sitting, Visitor
from rulewright.web.venue import Venue

T = TypeVar("T")


class Body(msgspec.Struct, forbid_unknown_fields=True):
    pass


async def body(request: Request, shape: type[T]) -> T:
    raw = b""
    async for chunk in request.stream():
        if len(raw := raw + chunk) > limits.REQUEST_BYTES:
            raise HTTPException(413, f"A request is limited to {limits.REQUEST_BYTES:,} bytes.")
    try:
        return msgspec.json.decode(raw, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UnreadableError(f"The request's body cannot be read: {error}.") from None


def json(document: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(document), status, media_type="application/json")


def refused(sentence: str, status: int) -> Response:
    return json({"ok": False, "error": sentence}, status)


async def _venue(request: Request) -> Venue:
    venue: Venue = request.app.state.venue
    return venue


async def _visitor(request: Request) -> Visitor:
    visitor: Visitor = request.state.visitor
    return visitor


Here = Annotated[Venue, Depends(_venue)]
Who = Annotated[Visitor, Depends(_visitor)]


async def _sitting(venue: Here) -> Sitting:
    return venue.require_sitting()


async def _require_gm(visitor: Who) -> None:
    if visitor.seat is not None:
        raise HTTPException(403, "Only the game master may do that.")


Open = Annotated[Sitting, Depends(_sitting)]
GM_ONLY = [Depends(_require_gm)]
