"""A map laid out for searching."""

from bisect import bisect
from collections.abc import Iterable, Set
from functools import cached_property, lru_cache

from rulewright.engine.grid.lattice import Cell
from rulewright.engine.grid.map import Map

# A diagonal costs a shade more than a step: too little to add up to one, but enough that of the
# shortest paths the cheapest has no needless zigzag.
_STEP = 1 << 16
UNREACHED = _STEP * _STEP
SHUT = -UNREACHED
_MOST_CLEARANCE = 24


class Floor:
    """A map as one flat list with a shut border, so that a step is an addition and a look-up."""

    def __init__(self, map: Map, obstacles: Set[Cell]) -> None:
        self.map = map
        self.stride = map.width + 2
        self._rows = [
            (y + 1) * self.stride + 1 - map.lattice.slant * (y // 2) for y in range(map.height)
        ]
        self.costs = [SHUT] * (self.stride * (map.height + 2))
        for first in self._rows:
            self.costs[first : first + map.width] = [UNREACHED] * map.width
        for cell in filter(map.contains, obstacles):
            self.costs[self.index(cell)] = SHUT
        # Each move is its offset, its cost, and the offsets of two cells of which one must be open.
        self.moves: list[tuple[int, int, int, int]] = []
        for x, y in map.lattice.directions:
            offset = x + y * self.stride
            if (x, y) in map.lattice.sides:
                self.moves.append((offset, _STEP, offset, offset))
            else:
                self.moves.append((offset, _STEP + 1, x, y * self.stride))

    def index(self, cell: Cell) -> int:
        return self._rows[cell[1]] + cell[0]

    def cell(self, index: int) -> Cell:
        y = bisect(self._rows, index) - 1
        return index - self._rows[y], y

    def bits(self, cells: Iterable[Cell]) -> int:
        """Cells of the map as one number, with a bit for each at its index."""
        found = 0
        for cell in cells:
            found |= 1 << self.index(cell)
        return found

    @cached_property
    def open_bits(self) -> int:
        return int("".join(["0" if cost == SHUT else "1" for cost in reversed(self.costs)]), 2)

    @cached_property
    def clearance(self) -> bytes:
        """At each index, about how many steps away the nearest shut cell is; 0 for one itself."""
        clear = total = int.from_bytes(bytes([cost != SHUT for cost in self.costs]), "little")
        for _ in range(_MOST_CLEARANCE - 1):
            for shift in (8, 8 * self.stride):
                clear &= clear << shift & clear >> shift
            total += clear
        return total.to_bytes(len(self.costs), "little")

    @cached_property
    def unlocked_bits(self) -> int:
        return self.bits(door.at for door in self.map.doors if door.lock is None)


@lru_cache(maxsize=16)
def floor_of(map: Map, through_walls: bool) -> Floor:
    return Floor(map, frozenset() if through_walls else map.obstacles)
