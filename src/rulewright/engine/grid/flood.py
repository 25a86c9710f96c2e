"""Which of many cells is nearest on foot, across a whole map.

Each wave of the flood is one large number with a bit for every cell, so a step in one direction
is a single shift. That finds no path, but crosses a large map many times faster than a search.
"""

from collections.abc import Collection, Iterable

from rulewright.engine.grid.floor import Floor, floor_of
from rulewright.engine.grid.lattice import Cell
from rulewright.engine.grid.map import Map


def closest(
    map: Map, sources: Iterable[Cell], choices: Collection[Cell], *, blocked: Iterable[Cell]
) -> list[Cell]:
    """The choices that are the fewest steps from any source; none, if there is no way to any.

    A door that is not locked counts as open. A choice can be reached whatever is in it.
    """
    floor = floor_of(map, False)
    wanted, wave = floor.bits(choices), floor.bits(sources)
    dry = ((floor.open_bits | floor.unlocked_bits) & ~floor.bits(blocked) | wanted) & ~wave
    while wave and not wave & wanted:
        wave = _spread(floor, wave) & dry
        dry ^= wave
    return [cell for cell in choices if wave >> floor.index(cell) & 1]


def _spread(floor: Floor, wave: int) -> int:
    row = floor.stride
    across, down = wave << 1 | wave >> 1, wave << row | wave >> row
    if floor.map.grid == "hex":
        return across | down | wave << row - 1 | wave >> row - 1
    # A diagonal needs one of the two cells beside it to be open.
    beside, above = across & floor.open_bits, down & floor.open_bits
    return across | down | beside << row | beside >> row | above << 1 | above >> 1
