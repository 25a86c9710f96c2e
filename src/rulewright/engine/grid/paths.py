"""Shortest paths, all found by one search that spreads from the start a step at a time.

`blocked` is the cells that may not be entered besides the map's own obstacles. A path never holds
its start, so the path to where one already stands is empty; None means that there is no path.
"""

from bisect import bisect
from collections.abc import Callable, Iterator, Set
from functools import lru_cache
from itertools import count

from rulewright.engine.grid.lattice import Cell, cross
from rulewright.engine.grid.map import Map

# A diagonal costs a shade more than a step: too little to add up to one, but enough that of the
# shortest paths the cheapest has no needless zigzag.
_STEP = 1 << 16
_UNREACHED = _STEP * _STEP
_SHUT = -_UNREACHED


def path(
    map: Map,
    start: Cell,
    goal: Cell,
    *,
    blocked: Set[Cell],
    limit: int | None = None,
    through_walls: bool = False,
) -> tuple[Cell, ...] | None:
    """The straightest of the shortest paths to `goal`, if it takes at most `limit` steps."""
    if not map.contains(goal):
        return None
    search = _Search(_floor(map, through_walls, False), start, blocked)
    end = search.floor.index(goal)
    if goal == start or search.costs[end] != _SHUT:
        for _ in search.waves(limit):
            if search.costs[end] != _UNREACHED:
                return search.trace(end)
    return None


def reachable(
    map: Map, start: Cell, steps: int, *, blocked: Set[Cell], through_walls: bool = False
) -> dict[Cell, int]:
    """Each cell within `steps` by an open path, with the steps it takes; `start` takes 0."""
    search = _Search(_floor(map, through_walls, False), start, blocked)
    cell = search.floor.cell
    return {cell(index): taken for taken, wave in enumerate(search.waves(steps)) for index in wave}


def route(
    map: Map,
    start: Cell,
    arrived: Callable[[Cell], bool],
    *,
    blocked: Set[Cell],
    through_doors: bool = False,
    through_walls: bool = False,
) -> tuple[Cell, ...] | None:
    """A shortest path to the nearest cell that satisfies `arrived`; of several, the straightest.

    With `through_doors`, closed doors that are not locked count as open.
    """
    search = _Search(_floor(map, through_walls, through_doors), start, blocked)
    for wave in search.waves(None):
        for index in sorted(wave, key=search.costs.__getitem__):
            if arrived(search.floor.cell(index)):
                return search.trace(index)
    return None


def nearest_free(map: Map, cell: Cell, taken: Set[Cell]) -> Cell | None:
    """The open cell, not taken, that is the shortest walk from `cell`; it may be `cell` itself."""
    way = route(map, cell, lambda each: each not in taken and map.is_open(each), blocked=set())
    return None if way is None else (cell, *way)[-1]


class _Floor:
    """A map as one flat list with a shut border, so that a step is an addition and a look-up."""

    def __init__(self, map: Map, obstacles: Set[Cell]) -> None:
        self.map = map
        self.stride = map.width + 2
        self._rows = [
            (y + 1) * self.stride + 1 - map.lattice.slant * (y // 2) for y in range(map.height)
        ]
        self.costs = [_SHUT] * (self.stride * (map.height + 2))
        for first in self._rows:
            self.costs[first : first + map.width] = [_UNREACHED] * map.width
        for cell in filter(map.contains, obstacles):
            self.costs[self.index(cell)] = _SHUT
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


@lru_cache(maxsize=16)
def _floor(map: Map, through_walls: bool, through_doors: bool) -> _Floor:
    if through_walls:
        return _Floor(map, frozenset())
    if through_doors:
        return _Floor(map, map.obstacles - {door.at for door in map.doors if door.lock is None})
    return _Floor(map, map.obstacles)


class _Search:
    """The cost of reaching each cell from a start, filled in as far as its waves are asked for."""

    def __init__(self, floor: _Floor, start: Cell, blocked: Set[Cell]) -> None:
        self.floor, self.start = floor, start
        self.costs = floor.costs.copy()
        for cell in filter(floor.map.contains, blocked):
            self.costs[floor.index(cell)] = _SHUT

    def waves(self, limit: int | None) -> Iterator[list[int]]:
        """The start, then the cells one step from it, then two, and so on up to `limit`."""
        if not self.floor.map.contains(self.start):
            return
        wave = [self.floor.index(self.start)]
        self.costs[wave[0]] = 0
        for steps in count():
            yield wave
            if (limit is not None and steps >= limit) or not (wave := self._spread(wave)):
                return

    def _spread(self, wave: list[int]) -> list[int]:
        costs, ground, moves = self.costs, self.floor.costs, self.floor.moves
        following = []
        for here in wave:
            so_far = costs[here]
            for offset, cost, left, right in moves:
                known = costs[here + offset]
                if known > so_far + cost and (ground[here + left] > 0 or ground[here + right] > 0):
                    costs[here + offset] = so_far + cost
                    if known == _UNREACHED:
                        following.append(here + offset)
        return following

    def trace(self, end: int) -> tuple[Cell, ...]:
        """The cheapest path to a cell already reached that keeps closest to the straight line."""
        floor, costs, ground = self.floor, self.costs, self.floor.costs
        vector = floor.map.lattice.vector
        line = vector(self.start, floor.cell(end))

        def drift(index: int) -> int:
            return abs(cross(line, vector(self.start, floor.cell(index))))

        backwards, here = [], end
        while costs[here]:
            backwards.append(floor.cell(here))
            before = [
                here - offset
                for offset, cost, left, right in floor.moves
                if costs[here - offset] + cost == costs[here]
                and (ground[here - offset + left] > 0 or ground[here - offset + right] > 0)
            ]
            here = min(before, key=drift)
        return tuple(reversed(backwards))
