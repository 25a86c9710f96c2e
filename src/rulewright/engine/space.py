"""Combatants on a map: light, sight, reach, facing and who wakes."""

from collections.abc import Iterable, Iterator, Set
from functools import partial
from typing import Any, NamedTuple

from rulewright.engine import grid
from rulewright.engine.events import Wording
from rulewright.engine.grid import Cell, Map
from rulewright.engine.language.verb import Command
from rulewright.engine.play import Play
from rulewright.engine.state import C, Combatant, State
from rulewright.errors import IllegalError

ROUSED = Wording("{who} stirs, and joins the fight.")


class Gait(NamedTuple):
    """How someone moves in a turn."""

    cells: int
    over_others: bool = False
    through_walls: bool = False


def written(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def require_map(state: State[C], *cells: Cell) -> Map:
    """The map, if there is one and these cells are on it."""
    if state.map is None:
        raise IllegalError("There is no map in this scene.")
    for cell in cells:
        if not state.map.contains(cell):
            corner = written((state.map.width - 1, state.map.height - 1))
            raise IllegalError(f"{written(cell)} is off the map, which runs from 0,0 to {corner}.")
    return state.map


def cell_of(who: Combatant) -> Cell:
    if who.at is None:
        raise IllegalError(f"{who.name} is not on the map.")
    return who.at


def taken(state: State[C], but: str | None = None) -> set[Cell]:
    """The cells on which someone stands."""
    return {who.at for who in state.combatants if who.at and who.standing and who.name != but}


def require_room(state: State[C], cell: Cell, name: str, *, in_walls: bool = False) -> None:
    """Refuse a cell in which `name` could not stand."""
    board = require_map(state, cell)
    if board.blocks(cell) and not in_walls:
        raise IllegalError(
            f"{written(cell)} is a {'closed door' if board.door_at(cell) else 'wall'}."
        )
    if cell in taken(state, but=name):
        raise IllegalError(f"Someone stands at {written(cell)}.")


def free_cell(state: State[C], near: Cell, but: str | None = None) -> Cell:
    cell = grid.nearest_free(require_map(state), near, taken(state, but))
    if cell is None:
        raise IllegalError(f"There is no free cell near {written(near)}.")
    return cell


def raise_up(play: Play[C, Any], name: str) -> C:
    """Get someone up: beside their cell, if another has come to stand in it."""
    at = play[name].at
    if at and at in taken(play.state, but=name):
        at = free_cell(play.state, at)
    return play.change(name, status="up", at=at)


def lights(state: State[C]) -> Iterator[tuple[Cell, int]]:
    """Each light on the map, with its radius."""
    if state.map:
        yield from state.map.lamps
    for who in state.present():
        for effect in who.effects:
            if effect.light and who.at:
                yield who.at, effect.light


def is_lit(state: State[C], cell: Cell | None) -> bool:
    """With no map, anyone's light serves the whole scene."""
    if state.light != "dark":
        return True
    board = state.map
    if board is None or cell is None:
        return any(effect.light for who in state.present() for effect in who.effects)
    return _shines(board, lights(state), cell)


def _shines(board: Map, lamps: Iterable[tuple[Cell, int]], cell: Cell) -> bool:
    return any(
        abs(source[1] - cell[1]) <= radius
        and board.distance(source, cell) <= radius
        and grid.sees(board, source, cell)
        for source, radius in lamps
    )


def distance(state: State[C], one: C, other: C) -> int | None:
    """In steps; None with no map, where everyone is in reach."""
    return state.map.distance(cell_of(one), cell_of(other)) if state.map else None


def steps_in(state: State[C], feet: int) -> int:
    """A range in feet as steps on the map. Anything reaches a neighbour."""
    return max(1, feet // state.map.feet) if state.map else 1


def can_see(state: State[C], watcher: Cell, cell: Cell, *, in_dark: bool = False) -> bool:
    """A cell is seen if the line is clear, and it is lit or a neighbour or one sees `in_dark`."""
    board = require_map(state)
    bright = in_dark or is_lit(state, cell) or board.distance(watcher, cell) <= 1
    return bright and grid.sees(board, watcher, cell)


def out_of_reach(
    state: State[C], actor: C, target: C, steps: int | None, using: str, *, in_dark: bool = False
) -> str | None:
    """Why a target cannot be reached: it is out of sight, or more than `steps` away."""
    if state.map is None or actor.name == target.name:
        return None
    here, there = cell_of(actor), cell_of(target)
    away = state.map.distance(here, there)
    if steps is not None and away > steps:
        return f"{target.name} is out of range: {away} cells away, and {using} reaches {steps}."
    if not grid.sees(state.map, here, there):
        return f"{target.name} is out of sight: a wall or a door is in the way."
    if not can_see(state, here, there, in_dark=in_dark):
        return f"{target.name} is out of sight, in the dark."
    return None


def require_reach(
    state: State[C], actor: C, target: C, steps: int | None, using: str, *, in_dark: bool = False
) -> None:
    if why := out_of_reach(state, actor, target, steps, using, in_dark=in_dark):
        raise IllegalError(why)


def require_cell_in_reach(
    state: State[C], actor: C, cell: Cell, steps: int | None, using: str, *, in_dark: bool = False
) -> None:
    """Refuse a cell that is out of sight, or more than `steps` away."""
    board, here = require_map(state, cell), cell_of(actor)
    away = board.distance(here, cell)
    if steps is not None and away > steps:
        raise IllegalError(
            f"That cell is out of range: {away} cells away, and {using} reaches {steps}."
        )
    if not can_see(state, here, cell, in_dark=in_dark):
        raise IllegalError(f"{written(cell)} is out of sight.")


def within(state: State[C], cells: Set[Cell]) -> list[C]:
    """Everyone in an area but the dead, in the encounter's order."""
    return [who for who in state.present() if who.at in cells and who.status != "dead"]


def turn_towards(play: Play[C, Any], name: str, cell: Cell | None) -> None:
    board, who = play.state.map, play[name]
    if board and cell and who.at and cell != who.at:
        play.change(name, facing=board.direction(who.at, cell))


def face_nearest_enemy(play: Play[C, Any], name: str) -> None:
    state, who = play.state, play[name]
    # To face someone whom the game master has hidden would give them away.
    if state.map and (enemies := [foe for foe in state.enemies(who) if not foe.concealed]):
        away = partial(state.map.lattice.distance, cell_of(who))
        turn_towards(play, name, min(map(cell_of, enemies), key=away))


def rouse(play: Play[C, Any], command: Command) -> None:
    """Wake the dormant whom an enemy sees, or whom a combatant's command has touched."""
    sleepers = [who for who in play.state.combatants if who.dormant and who.standing]
    if not sleepers:
        return
    waking = {who.name for who in sighted(play.state)}
    if command.actor is not None:
        untouched = set(play.start.combatants)
        waking |= {command.actor, *command.targets}
        waking |= {who.name for who in sleepers if who not in untouched}
    for who in sleepers:
        if who.name in waking:
            play.tell(ROUSED, who=play.change(who.name, dormant=False))


def sighted(state: State[C]) -> Iterator[C]:
    """The dormant whom a waking enemy sees."""
    board = state.map
    if board is None:
        return
    sleepers = [who for who in state.combatants if who.dormant and who.standing]
    lit = frozenset(who.at for who in sleepers if who.at)
    if state.light == "dark":
        lit = frozenset(filter(partial(_shines, board, list(lights(state))), lit))
    seen: dict[str, set[Cell]] = {}
    for who in state.combatants:
        if who.standing and not who.dormant and who.at:
            cells = seen.setdefault(who.side, set())
            cells |= grid.seen_among(board, who.at, lit)
            if state.light == "dark":
                cells |= grid.visible(board, who.at, 1)
    for who in sleepers:
        if not who.concealed and any(who.at in seen[side] for side in seen if side != who.side):
            yield who
