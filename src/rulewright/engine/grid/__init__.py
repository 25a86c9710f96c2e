"""The geometry of square and hex maps: steps, facing, paths, sight and areas."""

from rulewright.engine.grid.areas import burst, cone
from rulewright.engine.grid.flood import closest
from rulewright.engine.grid.lattice import Cell
from rulewright.engine.grid.map import Door, Map, Room
from rulewright.engine.grid.paths import nearest_free, path, reachable
from rulewright.engine.grid.sight import seen_among, sees, visible

__all__ = [
    "Cell",
    "Door",
    "Map",
    "Room",
    "burst",
    "closest",
    "cone",
    "nearest_free",
    "path",
    "reachable",
    "seen_among",
    "sees",
    "visible",
]
