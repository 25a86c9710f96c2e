"""What has happened in a game, and the way back."""

from collections.abc import Iterator
from typing import Any, Protocol

from rulewright.engine.events import Line
from rulewright.engine.state import Frozen, State


class Entry(Frozen, frozen=True):
    """A command that was carried out, as it was told at the time."""

    command: str
    lines: tuple[Line, ...]
    clock: int
    secret: bool = False


class History(Protocol):
    @property
    def state(self) -> State[Any]: ...

    @property
    def dice_seed(self) -> str:
        """The seed of the next command's dice. Undo does not bring an old one back."""

    def record(self, entry: Entry, state: State[Any]) -> None: ...

    def undo(self) -> Entry | None:
        """Take back the last entry and give it, if there is one."""

    def redo(self) -> Entry | None: ...

    def latest(self) -> Iterator[Entry]:
        """The entries that stand, newest first."""


class MemoryHistory:
    def __init__(self, start: State[Any], seed: int) -> None:
        self._start = start
        self._seed = seed
        self._recorded = 0
        self._done: list[tuple[Entry, State[Any]]] = []
        self._undone: list[tuple[Entry, State[Any]]] = []

    @property
    def state(self) -> State[Any]:
        return self._done[-1][1] if self._done else self._start

    @property
    def dice_seed(self) -> str:
        return f"{self._seed}:{self._recorded}"

    def record(self, entry: Entry, state: State[Any]) -> None:
        self._done.append((entry, state))
        self._undone.clear()
        self._recorded += 1

    def undo(self) -> Entry | None:
        return _shift(self._done, self._undone)

    def redo(self) -> Entry | None:
        return _shift(self._undone, self._done)

    def latest(self) -> Iterator[Entry]:
        return (entry for entry, _ in reversed(self._done))


def _shift(
    source: list[tuple[Entry, State[Any]]], target: list[tuple[Entry, State[Any]]]
) -> Entry | None:
    if not source:
        return None
    target.append(source.pop())
    return target[-1][0]
