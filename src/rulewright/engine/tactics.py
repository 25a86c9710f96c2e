"""What automatic fighters of any ruleset know: whom to fight, and how to get there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from rulewright.engine import grid, space
from rulewright.engine.grid import Cell
from rulewright.engine.language.verb import Command, Timing
from rulewright.engine.state import C, State
from rulewright.engine.verbs.movement import barred, move, open_door
from rulewright.errors import IllegalError

if TYPE_CHECKING:
    from rulewright.engine.ruleset import Ruleset


def quarry(rules: Ruleset[C, Any, Any], state: State[C], who: C) -> list[C]:
    """The enemies that someone could go for: the awake before the dormant, then nearest first."""
    found = [foe for foe in state.enemies(who) if not rules.hides(foe)]
    if state.map:
        found.sort(key=lambda foe: (foe.dormant, space.distance(state, who, foe)))
    return found


def brawl(rules: Ruleset[C, Any, Any], state: State[C], who: C) -> Iterator[Command]:
    """Tactics from the declarations alone: the first action that takes only a target."""
    foes = quarry(rules, state, who)
    for verb in rules.verbs:
        needs = [key for group in verb.groups if not group.optional for key, _ in group.arguments]
        if verb.timing is Timing.ACTION and needs == ["target"]:
            yield from (verb.by(who.name, target=foe.name) for foe in foes)
    yield from approach(rules, state, who, foes)


def approach(
    rules: Ruleset[C, Any, Any], state: State[C], who: C, foes: Sequence[C], reach: int = 1
) -> Iterator[Command]:
    """The move, or the opening of a door, that leads soonest to within `reach` of any foe."""
    board = state.map
    if board is None or not foes:
        return
    goals = [space.cell_of(foe) for foe in foes]
    taken = space.taken(state, but=who.name)

    def arrived(cell: Cell) -> bool:
        return cell not in taken and any(
            board.distance(cell, goal) <= reach and space.can_see(state, cell, goal)
            for goal in goals
        )

    here = space.cell_of(who)
    way = grid.route(board, here, arrived, blocked=barred(state, who), through_doors=True)
    if way and board.blocks(way[0]):
        yield open_door.by(who.name, cell=way[0])
    elif way:
        steps = list(way[: _stride(rules, state, who)])
        shut = next((index for index, cell in enumerate(steps) if board.blocks(cell)), len(steps))
        yield from (
            move.by(who.name, cell=cell) for cell in steps[:shut][::-1] if cell not in taken
        )


def withdraw(
    rules: Ruleset[C, Any, Any], state: State[C], who: C, foe: C, reach: int
) -> Iterator[Command]:
    """The move that gets furthest from every enemy while `foe` stays in sight and in reach."""
    board = state.map
    if board is None:
        return
    here, goal = space.cell_of(who), space.cell_of(foe)
    threats = [space.cell_of(each) for each in state.enemies(who) if not each.dormant] or [goal]
    taken = space.taken(state, but=who.name)

    def safety(cell: Cell) -> int:
        return min(board.distance(cell, threat) for threat in threats)

    cells = grid.reachable(board, here, _stride(rules, state, who), blocked=barred(state, who))
    in_reach = [cell for cell in cells if board.distance(cell, goal) <= reach and cell not in taken]
    for cell in sorted(in_reach, key=safety, reverse=True):
        if safety(cell) > safety(here) and space.can_see(state, cell, goal):
            yield move.by(who.name, cell=cell)
            return


def _stride(rules: Ruleset[C, Any, Any], state: State[C], who: C) -> int:
    try:
        return max(0, rules.gait(state, who).cells - who.moved)
    except IllegalError:
        return 0
