"""A running game: lines in, replies out."""

import secrets
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, Self

from rulewright.engine.events import Line
from rulewright.engine.language import parser, words
from rulewright.engine.language.slots import Context
from rulewright.engine.rolls import Roll, ThrownDice
from rulewright.engine.ruleset import Rules
from rulewright.engine.sources import (
    Answer,
    AskedDice,
    MixedDice,
    RollWantedError,
    SeededDice,
    TypedDice,
)
from rulewright.engine.state import State
from rulewright.errors import RulewrightError
from rulewright.files.rulebooks import rules_of
from rulewright.table import documents
from rulewright.table.history import Entry, History, MemoryHistory
from rulewright.table.request import Request
from rulewright.table.verbs import TABLE_VERBS, automatic


class Reply(NamedTuple):
    state: State[Any]
    error: str | None = None
    result: dict[str, Any] = {}
    lines: Sequence[Line] = ()
    view: str = ""
    wanted: Roll | None = None
    """The real dice that the command stopped to ask for. Run it again with one more answer."""
    asked_again: bool = False
    """The last answer did not fit its roll, and is to be replaced."""

    @property
    def ok(self) -> bool:
        return self.error is None

    def document(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "error": self.error,
            "result": self.result,
            "text": [str(line) for line in self.lines],
            "state": documents.state(rules_of(self.state), self.state),
        }


class Game:
    def __init__(self, history: History) -> None:
        self.history = history

    @classmethod
    def in_memory(cls, state: State[Any], seed: int | None = None) -> Self:
        return cls(MemoryHistory(state, secrets.randbits(128) if seed is None else seed))

    @property
    def state(self) -> State[Any]:
        return self.history.state

    @property
    def rules(self) -> Rules:
        return rules_of(self.state)

    def run(self, line: str, answers: Sequence[Answer] = ()) -> Reply | None:
        """Carry out a line, or refuse it and change nothing. A blank one gets no reply."""
        try:
            if not words.split(line):
                return None
            request = self._carried_out(line, answers)
            if request.logged:
                entry = Entry(
                    line.strip(), tuple(request.lines), request.state.clock, request.secret
                )
                self.history.record(entry, request.state)
            elif request.rewind:
                request.rewind()
        except RollWantedError as asking:
            return Reply(
                self.state, str(asking), wanted=asking.roll, asked_again=bool(asking.problem)
            )
        except RulewrightError as error:
            return Reply(self.state, str(error))
        return Reply(self.state, None, request.result, request.lines, request.view)

    def completions(self, line: str) -> list[tuple[str, int]]:
        verbs = [*TABLE_VERBS, *self.rules.verbs]
        return parser.completions(line, verbs, Context(self.rules, self.state))

    def _carried_out(self, line: str, answers: Sequence[Answer]) -> Request:
        text, faces = words.split_dice(line)
        own_dice = self._dice(answers)
        typed = TypedDice(faces) if faces else None
        request = Request(self.history, TABLE_VERBS, self.state, typed or own_dice)
        request.obey(request.read(text))
        if typed:
            typed.finish()
        if request.logged:
            request.dice = own_dice
            automatic.play_on(request)
        return request

    def _dice(self, answers: Sequence[Answer]) -> ThrownDice:
        # One seed for every attempt at a command, so the program's dice stay as they fell.
        program = SeededDice(Random(self.history.dice_seed))
        real = {who.name for who in self.state.combatants if who.real_dice}
        return MixedDice(real.__contains__, AskedDice(answers, program), program)
