"""Verbs for getting about a map."""

from typing import Any

from msgspec.structs import replace

from rulewright.engine import grid, space, turns
from rulewright.engine.events import Wording
from rulewright.engine.grid import Cell, Door
from rulewright.engine.language.verb import Timing, verb
from rulewright.engine.play import Play
from rulewright.engine.space import written
from rulewright.engine.state import C, State
from rulewright.errors import IllegalError

MOVES = Wording("{who} moves to {cell}.")
FACES = Wording("{who} turns to face {cell}.")
OPENS = Wording("{who} opens the door at {cell}.")
CLOSES = Wording("{who} closes the door at {cell}.")
ROOM = Wording("{room}: {text}", secret=True)


def barred(state: State[C], who: C) -> set[Cell]:
    """The cells that someone cannot pass through for the enemies standing in them."""
    return {foe.at for foe in state.enemies(who) if foe.at}


@verb(Timing.ON_TURN, "move CELL")
def move(play: Play[C, Any], actor: str, cell: Cell) -> None:
    """Go to a cell by the shortest open path."""
    state, who = play.state, play[actor]
    board = space.require_map(state, cell)
    gait = play.rules.gait(state, who)
    here = space.cell_of(who)
    if cell == here:
        raise IllegalError(f"{actor} is at {written(cell)} already.")
    space.require_room(state, cell, actor, in_walls=gait.through_walls)
    blocked = set() if gait.over_others else barred(state, who)
    way = grid.path(board, here, cell, blocked=blocked, through_walls=gait.through_walls)
    if way is None:
        raise IllegalError(f"There is no open path from {written(here)} to {written(cell)}.")
    if len(way) > (left := max(0, gait.cells - who.moved)):
        raise IllegalError(
            f"{written(cell)} is {len(way)} steps away, and {actor}'s movement allows {left}."
        )
    moved = who.moved + len(way) if state.round else 0
    facing = board.direction((here, *way)[-2], cell)
    play.tell(
        MOVES, who=play.change(actor, at=cell, facing=facing, moved=moved), cell=written(cell)
    )
    room = board.room_at(cell)
    if room and who.role == "player" and room not in _rooms_held(state, who):
        play.tell(ROOM, room=room.name, text=room.text)
    if play.rules.moving_uses_turn:
        turns.spend(play, actor)


def _rooms_held(state: State[C], who: C) -> list[grid.Room | None]:
    board = space.require_map(state)
    return [board.room_at(ally.at) for ally in state.allies(who) if ally.at]


@verb(Timing.ON_TURN, "face CELL")
def face(play: Play[C, Any], actor: str, cell: Cell) -> None:
    """Turn towards a cell, for free."""
    space.require_map(play.state, cell)
    if cell == play[actor].at:
        raise IllegalError(f"{actor} stands at {written(cell)}. Face another cell.")
    space.turn_towards(play, actor, cell)
    play.tell(FACES, who=play[actor], cell=written(cell))


def door_beside(state: State[C], who: C, cell: Cell) -> Door:
    """The door in a cell, if someone can reach it."""
    board = space.require_map(state, cell)
    # Reach comes first, so that a refusal tells a player nothing of a far cell.
    if not board.touches(space.cell_of(who), cell):
        raise IllegalError(f"{who.name} is not beside {written(cell)}.")
    door = board.door_at(cell)
    if door is None:
        raise IllegalError(f"There is no door at {written(cell)}.")
    return door


@verb(Timing.ON_TURN, "open CELL")
def open_door(play: Play[C, Any], actor: str, cell: Cell) -> None:
    """Open an unlocked door from beside it, for free."""
    door = door_beside(play.state, play[actor], cell)
    if door.open or door.lock is not None:
        raise IllegalError(f"The door at {written(cell)} is {'open' if door.open else 'locked'}.")
    play.update(map=space.require_map(play.state).with_door(replace(door, open=True)))
    play.tell(OPENS, who=play[actor], cell=written(cell))


@verb(Timing.ON_TURN, "close CELL")
def close_door(play: Play[C, Any], actor: str, cell: Cell) -> None:
    """Close a door from beside it, for free."""
    door = door_beside(play.state, play[actor], cell)
    if not door.open:
        raise IllegalError(f"The door at {written(cell)} is closed.")
    if any(who.at == cell and who.status != "dead" for who in play.state.present()):
        raise IllegalError(f"Someone is in the doorway at {written(cell)}.")
    play.update(map=space.require_map(play.state).with_door(replace(door, open=False)))
    play.tell(CLOSES, who=play[actor], cell=written(cell))


VERBS = (move, face, open_door, close_door)
