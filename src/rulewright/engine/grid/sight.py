"""Line of sight, from centre to centre."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from rulewright.engine.grid.lattice import Cell, Vector, cross
from rulewright.engine.grid.map import Map

# A fan of lines from the viewer, as its least and greatest slope. Each slope is one division of
# small whole numbers, so two are equal as floats exactly when they are equal as fractions.
Fan = tuple[float, float]


def sees(map: Map, a: Cell, b: Cell) -> bool:
    """Whether the line between two cells is clear. If `a` sees `b`, then `b` sees `a`.

    The two cells themselves never block, so a wall can be seen. The line may graze one obstacle,
    but not pass between two, nor between one and the edge of the map.
    """
    is_open = map.is_open
    return all(is_open(gap[0]) or is_open(gap[-1]) for gap in map.lattice.crossings(a, b))


@lru_cache(maxsize=16)
def visible(map: Map, cell: Cell, radius: int | None = None) -> frozenset[Cell]:
    """Every cell of the map that `cell` sees, itself included, within `radius` steps if given."""
    directions = map.lattice.directions
    seen = {cell}
    for index, last in enumerate(directions):
        seen.update(_Wedge(map, cell, directions[index - 1], last).scan(radius))
    return frozenset(seen)


class _Wedge:
    """The part of the view between two neighbouring directions, found by casting shadows.

    Its row `depth` is the cells that many steps away, in columns 0 to `depth`. A cell's slope is
    its column over its depth, and an obstacle hides the slopes strictly between its corners.
    """

    def __init__(self, map: Map, eye: Cell, first: Vector, last: Vector) -> None:
        self.map, self.eye, self.outward = map, eye, first
        self.across = last[0] - first[0], last[1] - first[1]
        self.corners = [(cross(at, self.across), cross(first, at)) for at in map.lattice.corners]

    def scan(self, radius: int | None) -> Iterator[Cell]:
        fans = [(0.0, 1.0)]
        for depth in count(1) if radius is None else range(1, radius + 1):
            beyond: list[Fan] = []
            for fan in fans:
                yield from self._row(depth, fan, beyond)
            if not beyond:
                return
            fans = beyond

    def _row(self, depth: int, fan: Fan, beyond: list[Fan]) -> Iterator[Cell]:
        """The cells of one row that a fan shows. What is left of the fan is added to `beyond`."""
        map, eye = self.map, self.eye
        moved, is_open = map.lattice.moved, map.is_open
        x, y = depth * self.outward[0], depth * self.outward[1]
        across_x, across_y = self.across
        low, high = fan
        rest = low
        for column in range(max(int(low * depth) - 1, 0), min(int(high * depth) + 2, depth) + 1):
            cell = moved(eye, (x + column * across_x, y + column * across_y))
            if not is_open(cell):
                start, end = self._shadow(depth, column)
                if rest <= min(start, high):
                    beyond.append((rest, min(start, high)))
                rest = max(rest, end)
                if not map.contains(cell):
                    continue
            slope = column / depth
            # A line on the very edge of a fan grazes something, and may be pinched between two.
            # The last column is left to the next wedge, where it is the first.
            if low < slope < high or (slope in fan and column < depth and sees(map, eye, cell)):
                yield cell
        if rest <= high:
            beyond.append((rest, high))

    def _shadow(self, depth: int, column: int) -> Fan:
        scale = self.map.lattice.corner_scale
        slopes = [(scale * column + side) / (scale * depth + out) for out, side in self.corners]
        return min(slopes), max(slopes)
