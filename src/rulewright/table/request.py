"""One typed line on its way through the table. Nothing in it counts until the game records it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rulewright.engine.events import Line, plain, told
from rulewright.engine.language.parser import parse
from rulewright.engine.language.slots import Context
from rulewright.engine.language.verb import Command, Timing, Verb
from rulewright.engine.perform import aside, first_step
from rulewright.engine.play import Play, Step
from rulewright.engine.rolls import ThrownDice
from rulewright.engine.ruleset import Rules
from rulewright.engine.state import State
from rulewright.files.rulebooks import rules_of
from rulewright.table.history import History


@dataclass
class Request:
    history: History
    table_verbs: Sequence[Verb]
    state: State[Any]
    dice: ThrownDice
    lines: list[Line] = field(default_factory=list)
    result: dict[str, Any] = field(default_factory=dict)
    logged: bool = False
    """It is to go in the log, where undo can take it back."""
    rewind: Callable[[], None] | None = None
    """An undo or a redo, to be done once the whole line is known to be good."""
    secret: bool = False
    view: str = ""
    """What a front should draw besides the lines, such as "status"."""

    @property
    def rules(self) -> Rules:
        return rules_of(self.state)

    @property
    def verbs(self) -> list[Verb]:
        return [*self.table_verbs, *self.rules.verbs]

    def read(self, line: str) -> Command:
        return parse(line, self.verbs, Context(self.rules, self.state))

    def obey(self, command: Command) -> None:
        if command.verb.timing is Timing.TABLE:
            command.verb.rule(self, **dict(command.args))
        else:
            self._run(first_step(command))

    def change(self, rule: Callable[[Play[Any, Any]], None]) -> None:
        """Change the game by a rule that no ruleset's verb declares."""
        self._run(aside(rule))

    def say(self, text: str, *, secret: bool = False) -> None:
        self.lines.append(plain(text, secret=secret))

    def _run(self, step: Step) -> None:
        play = Play(self.rules, self.state, self.dice)
        play.run(step)
        self.state, self.logged = play.state, True
        self.lines += map(told, play.events)
        self.result = self.result or play.result
