"""A map and what is built on it. Changing one gives a new map."""

from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from rulewright.engine.grid.lattice import LATTICES, Cell, Lattice


class Door(Struct, frozen=True, forbid_unknown_fields=True):
    at: Cell
    open: bool = False
    lock: int | None = None
    """The difficulty of picking it, for as long as it is locked."""


class Room(Struct, frozen=True, forbid_unknown_fields=True):
    """A rectangle of cells, both corners included, with text for the game master."""

    name: str
    text: str
    corner: Cell
    opposite: Cell

    @property
    def area(self) -> int:
        (x1, y1), (x2, y2) = self.corner, self.opposite
        return (abs(x2 - x1) + 1) * (abs(y2 - y1) + 1)

    def contains(self, cell: Cell) -> bool:
        (x, y), (x1, y1), (x2, y2) = cell, self.corner, self.opposite
        return min(x1, x2) <= x <= max(x1, x2) and min(y1, y2) <= y <= max(y1, y2)


@lru_cache(maxsize=32)
def _shared(part: Hashable) -> Hashable:
    return part


class Map(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True, dict=True):
    """Cell (0, 0) is the top left. A facing counts directions clockwise from 0, which is east."""

    grid: Literal["square", "hex"]
    width: int
    height: int
    walls: frozenset[Cell] = frozenset()
    doors: tuple[Door, ...] = ()
    rooms: tuple[Room, ...] = ()
    lamps: tuple[tuple[Cell, int], ...] = ()
    """Fixed lights, each with its radius in steps."""
    feet: int = 5
    """The width of a cell."""

    def __post_init__(self) -> None:
        # Maps are the keys of caches. One that is read again must compare equal at a glance.
        for part in ("walls", "doors", "rooms"):
            force_setattr(self, part, _shared(getattr(self, part)))

    @property
    def lattice(self) -> Lattice:
        return LATTICES[self.grid]

    @cached_property
    def _doors(self) -> dict[Cell, Door]:
        return {door.at: door for door in self.doors}

    @cached_property
    def obstacles(self) -> frozenset[Cell]:
        """The walls and the closed doors."""
        return self.walls | {door.at for door in self.doors if not door.open}

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def blocks(self, cell: Cell) -> bool:
        """Whether a wall or a closed door is there."""
        return cell in self.obstacles

    def is_open(self, cell: Cell) -> bool:
        """Whether the cell is on the map and nothing blocks it."""
        x, y = cell
        return 0 <= x < self.width and 0 <= y < self.height and cell not in self.obstacles

    def door_at(self, cell: Cell) -> Door | None:
        return self._doors.get(cell)

    def room_at(self, cell: Cell) -> Room | None:
        """The room that holds the cell; of a room within a room, the inner."""
        holding = (room for room in self.rooms if room.contains(cell))
        return min(holding, key=lambda room: room.area, default=None)

    def with_door(self, door: Door) -> "Map":
        """The map with this door in place of whatever was in its cell."""
        walls = self.walls - {door.at} if door.at in self.walls else self.walls
        return replace(self, walls=walls, doors=tuple((self._doors | {door.at: door}).values()))

    def with_wall(self, cell: Cell) -> "Map":
        """The map with a wall in place of whatever was in the cell."""
        return replace(self.cleared(cell), walls=self.walls | {cell})

    def cleared(self, cell: Cell) -> "Map":
        """The map with no wall or door in the cell."""
        doors = tuple(door for door in self.doors if door.at != cell)
        return replace(self, walls=self.walls - {cell}, doors=doors)

    def distance(self, a: Cell, b: Cell) -> int:
        """The steps between two cells, were nothing in the way. A diagonal is one step."""
        return self.lattice.distance(a, b)

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells of the map that are one step away, clockwise from east."""
        around = (self.lattice.moved(cell, step) for step in self.lattice.directions)
        return tuple(filter(self.contains, around))

    def touches(self, a: Cell, b: Cell) -> bool:
        """Whether two cells are neighbours, and not by a diagonal between two obstacles."""
        return self.distance(a, b) == 1 and not self._pinched(a, b)

    def exits(self, cell: Cell) -> list[Cell]:
        """The open cells that touch this one."""
        around = filter(self.is_open, self.neighbours(cell))
        return [each for each in around if not self._pinched(cell, each)]

    def _pinched(self, a: Cell, b: Cell) -> bool:
        diagonal = self.grid == "square" and a[0] != b[0] and a[1] != b[1]
        return diagonal and not self.is_open((a[0], b[1])) and not self.is_open((b[0], a[1]))

    def direction(self, a: Cell, b: Cell) -> int:
        """The facing at `a` that points most nearly at `b`."""
        return self.lattice.nearest(self.lattice.vector(a, b), self.lattice.directions)

    def ahead(self, cell: Cell, facing: int) -> Cell:
        """The next cell in that direction, which may be off the map."""
        directions = self.lattice.directions
        return self.lattice.moved(cell, directions[facing % len(directions)])

    def rear(self, cell: Cell, facing: int) -> tuple[Cell, ...]:
        """The cell straight behind and the one on each side of it, where they are on the map."""
        back = facing + len(self.lattice.directions) // 2
        behind = (self.ahead(cell, back + turn) for turn in (-1, 0, 1))
        return tuple(filter(self.contains, behind))
