"""One command in progress: the state so far, the dice, and the steps still to take."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from rulewright.engine.content import Content
from rulewright.engine.events import Event, Wording
from rulewright.engine.rolls import Dice
from rulewright.engine.state import C, State

if TYPE_CHECKING:
    from rulewright.engine.ruleset import Ruleset

T = TypeVar("T", bound=Content[Any])

NOBODY = ""
"""Who a step is about when it can put no one down and decides no success."""


class Step(NamedTuple):
    """A part of a command. All that it needs is in the state or in `args`.

    Branches that are in one state when a step ends go on as one, so even a volley has few.
    """

    rule: Callable[..., None]
    args: tuple[Hashable, ...] = ()
    about: str | None = None
    """Promises that the step bears on this combatant's fate alone, so others' odds can skip it."""


class Play(Generic[C, T]):
    """A rule's only way to read and change the game. The state that it began with is untouched."""

    __slots__ = ("content", "dice", "events", "queued", "result", "rules", "start", "state")

    def __init__(self, rules: Ruleset[C, T, Any], state: State[C], dice: Dice) -> None:
        self.rules = rules
        self.content = rules.content
        self.start = self.state = state
        self.dice = dice
        self.events: list[Event] = []
        self.result: dict[str, Any] = {}
        self.queued: list[Step] = []

    def __getitem__(self, name: str) -> C:
        return self.state[name]

    def put(self, who: C) -> C:
        """Replace the combatant of the same name."""
        state, name = self.state, who.name
        combatants = tuple([who if each.name == name else each for each in state.combatants])
        self.state = replace(state, combatants=combatants)
        return who

    def change(self, name: str, /, **fields: Any) -> C:
        return self.put(replace(self.state[name], **fields))

    def update(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def tell(self, wording: Wording, **facts: Any) -> None:
        """Record an event. Pass combatants, not names, so that secrets about them are kept."""
        self.events.append((wording, facts))

    def report(self, **result: Any) -> None:
        """Add to the command's result. Only `success` has odds."""
        self.result.update(result)

    def then(self, rule: Callable[..., None], *args: Hashable, about: str | None = None) -> None:
        """Run `rule(play, *args)` once this step is over, ahead of what earlier steps queued."""
        self.queued.append(Step(rule, args, about))

    def take(self, step: Step) -> list[Step]:
        """Run one step, and give the steps that it queued."""
        self.queued = []
        step.rule(self, *step.args)
        return self.queued

    def run(self, step: Step) -> None:
        """Run a step and all that follow from it."""
        agenda = [step]
        while agenda:
            agenda += reversed(self.take(agenda.pop()))
