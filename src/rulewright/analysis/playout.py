"""Sampling any fight, by playing it command by command."""

from collections import Counter
from random import Random
from typing import Any, NamedTuple

from rulewright.analysis import autoplay, stalemate
from rulewright.analysis.tally import Standing, Tally
from rulewright.engine.rolls import Dice
from rulewright.engine.ruleset import Rules
from rulewright.engine.sources import QuickDice
from rulewright.engine.state import State
from rulewright.files.rulebooks import rules_of


class Playouts(NamedTuple):
    state: State[Any]

    @property
    def batch(self) -> int:
        return max(1, 64 // len(self.state.combatants) ** 2)

    def sample(self, seed: str, fights: int) -> Tally:
        rules, dice, tally = rules_of(self.state), QuickDice(Random(seed)), Tally()
        for _ in range(fights):
            _play(rules, self.state, dice, tally)
        return tally


def _play(rules: Rules, start: State[Any], dice: Dice, tally: Tally) -> None:
    state = start
    visits: Counter[stalemate.Position] = Counter()
    for play in autoplay.fight(rules, start, dice):
        tally.work += autoplay.STEPS_A_CHOICE * len(state.combatants)
        before, state = state, play.state
        if state.round != before.round and state.round - start.round > stalemate.SUSPICIOUS:
            position = stalemate.Position(rules, state)
            visits[position] += 1
            is_over = Standing.of(state.combatants).is_over
            suspect = visits[position] == stalemate.SUSPICIOUS and not is_over
            if suspect and stalemate.is_certain(position):
                break
    standing = Standing.of(state.combatants)
    tally.end(standing, 1)
    if standing.is_over:
        tally.lasted(state.round - start.round + bool(start.round), 1)
