"""Every way that a command can turn out, found by rerunning its rule down each branch."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from rulewright import limits
from rulewright.engine import chances
from rulewright.engine.language.verb import Command
from rulewright.engine.perform import first_step
from rulewright.engine.play import Play, Step
from rulewright.engine.rolls import Contest, Dice, Initiative, Place, Roll, Throw
from rulewright.engine.ruleset import Ruleset
from rulewright.engine.state import C, State
from rulewright.errors import LimitError

A = TypeVar("A")

_RERUNS_A_SECOND = 15_000


class BranchingDice(Dice):
    """Gives one path of answers on each run, and moves on to the next path on `advance`."""

    def __init__(self) -> None:
        self._path: list[int] = []
        self._widths: list[int] = []
        self.chance = Fraction(1)

    def advance(self) -> bool:
        """False once every path has been run."""
        while self._path and self._path[-1] + 1 == self._widths[len(self._path) - 1]:
            self._path.pop()
        if self._path:
            self._path[-1] += 1
        self._widths, self.chance = [], Fraction(1)
        return bool(self._path)

    def _answer(self, answers: Sequence[tuple[A, Fraction]]) -> A:
        depth = len(self._widths)
        if depth == len(self._path):
            self._path.append(0)
        self._widths.append(len(answers))
        answer, chance = answers[self._path[depth]]
        self.chance *= chance
        return answer

    def band(self, roll: Roll, cuts: Sequence[int]) -> Throw:
        return Throw(roll, self._answer(chances.bands(roll, tuple(cuts))))

    def amount(self, roll: Roll, most: int | None = None) -> Throw:
        return Throw(roll, self._answer(chances.amounts(roll, most)))

    def contest(self, roll: Roll, rivals: Sequence[Roll], *, wins_ties: bool) -> Contest:
        winning = chances.of_winning(roll, tuple(rivals), wins_ties)
        won = self._answer([each for each in [(True, winning), (False, 1 - winning)] if each[1]])
        return Contest(won, Throw(roll, 0), tuple(Throw(rival, 0) for rival in rivals))

    def order(self, entrants: Sequence[Initiative]) -> list[Place]:
        order = self._answer(chances.orders(tuple(entrants)))
        return [Place(entrants[index].roll.who, ()) for index in order]


class Budget:
    """Counts work as it is done, and refuses before it passes the limit on exact odds."""

    def __init__(self, seconds: float = limits.ODDS_SECONDS) -> None:
        self._seconds = seconds
        self._left = seconds * _RERUNS_A_SECOND

    def spend(self, state: State[Any]) -> None:
        self._left -= 1 + len(state.combatants) / 10
        if self._left < 0:
            raise LimitError(
                f"Exact odds are limited to about {self._seconds:g} seconds of work, and this "
                'needs more. Sample it instead, with "simulate -n".'
            )


class Outcome(NamedTuple, Generic[C]):
    chance: Fraction
    state: State[C]
    result: dict[str, Any]
    """From one of the paths that led here. Only `success` is the same on all of them."""


def outcomes(
    rules: Ruleset[C, Any, Any],
    state: State[C],
    command: Command,
    *,
    skips: Callable[[Step], bool] = lambda _: False,
    budget: Budget | None = None,
) -> list[Outcome[C]]:
    """Every end of a command. Ends that differ in nothing essential are given as one."""
    budget = budget or Budget()
    ends: list[Outcome[C]] = []
    # An agenda has its next step first.
    frontier: list[tuple[tuple[Step, ...], Outcome[C]]] = [
        ((first_step(command),), Outcome(Fraction(1), state, {}))
    ]
    while frontier:
        merged: dict[Hashable, tuple[tuple[Step, ...], Outcome[C]]] = {}
        for (step, *later), before in frontier:
            for queued, after in _branches(rules, state, step, before):
                budget.spend(state)
                agenda = (*(each for each in queued if not skips(each)), *later)
                key = agenda, after.result.get("success"), _key(rules, state, after.state)
                if twin := merged.get(key):
                    after = after._replace(chance=after.chance + twin[1].chance)
                merged[key] = agenda, after
        ends += [outcome for agenda, outcome in merged.values() if not agenda]
        frontier = [each for each in merged.values() if each[0]]
    return ends


def _branches(
    rules: Ruleset[C, Any, Any], start: State[C], step: Step, before: Outcome[C]
) -> Iterator[tuple[list[Step], Outcome[C]]]:
    dice = BranchingDice()
    play = Play(rules, start, dice)
    while True:
        play.state, play.result = before.state, dict(before.result)
        queued = play.take(step)
        yield queued, Outcome(before.chance * dice.chance, play.state, play.result)
        if not dice.advance():
            return


def _key(rules: Ruleset[C, Any, Any], start: State[C], state: State[C]) -> Hashable:
    # An essence leaves out long timers, which matter once time has passed.
    if state.clock != start.clock:
        return state
    return replace(state, combatants=()), tuple(map(rules.essence, state.combatants))
