"""One open campaign with its seats, and whoever is looking at it."""

from pathlib import Path
from typing import NamedTuple

from rulewright.table.game import Game
from rulewright.table.secrecy.seats import Player, Seats


class Visitor(NamedTuple):
    seat: str | None
    """A seat's name, `GUEST`, or None for the game master."""


class Sitting:
    def __init__(self, game: Game, path: Path) -> None:
        self.game = game
        self.path = path
        self.seats = Seats(game.history)

    def player(self, visitor: Visitor) -> Player | None:
        return None if visitor.seat is None else self.seats.player(visitor.seat)

    def side(self, visitor: Visitor) -> str | None:
        """Whose eyes a visitor sees with. The game master's are no side's."""
        player = self.player(visitor)
        return player.side if player else None

    def worded_for(self, visitor: Visitor, error: str) -> str:
        """A failure to save names the file, which is no business of a player's."""
        return error if visitor.seat is None else error.replace(str(self.path), "The campaign")
