"""Every change, sent to every open page as server-sent events.

A stream starts with the whole of its viewer's table, so a page that was away has nothing to ask
for. After that it gets the parts that changed, and nothing when only a secret did.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable
from itertools import islice
from typing import Any

import msgspec

from rulewright import limits
from rulewright.errors import LimitError
from rulewright.table.history import Entry
from rulewright.table.pages import views
from rulewright.table.secrecy.seats import GUEST
from rulewright.web.sitting import Sitting, Visitor

PAGE_OF_LOG = 100
BACKLOG = 2_000
"""The events that may wait for a slow page. Past that it is cut off, and starts afresh."""
HEARTBEAT_SECONDS = 15

Parts = dict[str, bytes]


class Stream:
    """Made and read in the event loop. `send` and `close` may be called from any thread."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.side: str | None = None
        self.is_open = True
        self._loop = asyncio.get_running_loop()
        self._waiting: asyncio.Queue[bytes | None] = asyncio.Queue()

    def send(self, event: bytes) -> None:
        if self._waiting.qsize() < BACKLOG:
            self._loop.call_soon_threadsafe(self._waiting.put_nowait, event)
        else:
            self.close()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._loop.call_soon_threadsafe(self._waiting.put_nowait, None)

    async def events(self) -> AsyncIterator[bytes]:
        yield b"retry: 1000\n\n"
        while True:
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    event = await self._waiting.get()
            except TimeoutError:
                event = b"data: {}\n\n"
            if event is None:
                return
            yield event


class Broadcast:
    """Each change is worked out once for a side, however many pages look with its eyes."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._streams: list[Stream] = []
        self._sent: dict[str | None, Parts] = {}
        self._newest = next((entry.number for entry in sitting.game.history.latest()), 0)
        self._published: object = None

    def add(self, stream: Stream) -> None:
        if stream.visitor.seat is not None and len(self._streams) >= limits.STREAMS:
            raise LimitError(f"A table is limited to {limits.STREAMS} open pages.")
        self.publish()
        stream.side = side = self._sitting.side(stream.visitor)
        self._streams.append(stream)
        parts = self._parts(side)
        self._sent.setdefault(side, parts)
        log = {"keep": 0} | log_page(self._sitting.game.history.latest(), side)
        me = {"seat": stream.visitor.seat, "table": self._sitting.seats.now.id}
        stream.send(_event(parts, me=me, log=log))

    def publish(self) -> None:
        sitting = self._sitting
        self._streams = [each for each in self._streams if each.is_open]
        now = (sitting.game.history.revision, sitting.seats.now, self._present())
        if now == self._published:
            return
        self._published = now
        self._close_the_misplaced()
        fresh, kept = self._log_change()
        rewound, self._newest = kept < self._newest, fresh[0].number if fresh else kept
        before, self._sent = self._sent, {}
        for side in {stream.side for stream in self._streams}:
            self._sent[side] = parts = self._parts(side)
            changed = {key: part for key, part in parts.items() if part != before[side].get(key)}
            entries = list(views.log(reversed(fresh), side))
            if entries or rewound:
                changed["log"] = msgspec.json.encode({"keep": kept, "entries": entries})
            if changed:
                event = _event(changed)
                for stream in self._streams:
                    if stream.side == side:
                        stream.send(event)

    def close(self) -> None:
        for stream in self._streams:
            stream.close()

    def _present(self) -> set[str | None]:
        return {stream.visitor.seat for stream in self._streams}

    def _close_the_misplaced(self) -> None:
        """A page whose seat is gone, or is now on another side, must ask again."""
        seated = {None, GUEST, *(seat.name for seat in self._sitting.seats.now.seats)}
        for stream in self._streams:
            visitor = stream.visitor
            if visitor.seat not in seated or self._sitting.side(visitor) != stream.side:
                stream.close()
        self._streams = [each for each in self._streams if each.is_open]

    def _log_change(self) -> tuple[list[Entry], int]:
        """The entries not yet sent, newest first, and the newest sent one that still stands."""
        fresh: list[Entry] = []
        for entry in self._sitting.game.history.latest():
            if entry.number <= self._newest:
                return fresh, entry.number
            fresh.append(entry)
        return fresh, 0

    def _parts(self, side: str | None) -> Parts:
        history = self._sitting.game.history
        if side is None:
            view = views.game_masters(history.state)
            view["history"] = {"undo": history.can_undo, "redo": history.can_redo}
        else:
            view = views.players(history.state, side)
        view["seating"] = self._seating({card["name"] for card in view["combatants"]})
        return {key: msgspec.json.encode(part) for key, part in view.items()}

    def _seating(self, known: set[str]) -> dict[str, Any]:
        seats, present = self._sitting.seats, self._present()
        taken = [
            {
                "name": seat.name,
                "characters": [
                    each for each in seats.player(seat.name).characters if each in known
                ],
                "here": seat.name in present,
            }
            for seat in seats.now.seats
        ]
        free = [each for each in seats.free() if each in known]
        return {"seats": taken, "free": free, "typed_dice": seats.now.typed_dice}


def log_page(newest_first: Iterable[Entry], side: str | None) -> dict[str, Any]:
    """Some of the log, oldest first, and the number before which there may be more."""
    page = list(islice(newest_first, PAGE_OF_LOG))
    before = page[-1].number if len(page) == PAGE_OF_LOG else None
    return {"entries": list(views.log(reversed(page), side)), "before": before}


def _event(parts: Parts, **more: object) -> bytes:
    whole = {key: msgspec.Raw(part) for key, part in parts.items()}
    return b"data: " + msgspec.json.encode({**whole, **more}) + b"\n\n"
