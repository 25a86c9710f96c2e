"""Awarding points, for any book whose combatants have an `awarded` field to grow by."""

from collections.abc import Callable
from typing import Any

from rulewright import limits
from rulewright.engine.events import Wording, counted
from rulewright.engine.language.slots import Number, members
from rulewright.engine.play import Play, T

AWARDED = Wording("[{who} is awarded {points}, and has {left} to spend.]")

POINTS = Number("number of points", 1, limits.STAT)


def award(
    play: Play[Any, T], group: str, points: int, points_left: Callable[[T, Any], int]
) -> None:
    for name in members(play.state, group):
        who = play.change(name, awarded=play[name].awarded + points)
        left = points_left(play.content, who)
        play.tell(AWARDED, who=who, points=counted(points, "point"), left=left)
