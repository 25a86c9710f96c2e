"""Where faces come from: a generator, or real dice that a player has read out."""

import random
import re
from collections.abc import Callable, Sequence

from rulewright.dice.source import printable
from rulewright.errors import IllegalError, UnreadableError

Die = Callable[[int, int], int]
"""Given a die's lowest and highest faces, gives the face that came up."""


def random_die(rng: random.Random) -> Die:
    random_bits = rng.getrandbits

    # As fair as `randint`, without the layers of calls that make that slow.
    def die(lowest: int, highest: int) -> int:
        most = highest - lowest
        bits = most.bit_length()
        while (drawn := random_bits(bits)) > most:
            pass
        return lowest + drawn

    return die


def die_name(lowest: int, highest: int) -> str:
    return "dF" if lowest < 0 else f"d{highest}"


class Faces:
    """A `Die` that hands out what a player rolled, one face at a time."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = faces
        self._used = 0

    def __call__(self, lowest: int, highest: int) -> int:
        name = die_name(lowest, highest)
        if self._used == len(self._faces):
            raise IllegalError(f"Too few dice: die {self._used + 1} is missing, a {name}.")
        face = self._faces[self._used]
        if not lowest <= face <= highest:
            raise IllegalError(
                f"Die {self._used + 1} is a {name}, which shows {lowest} to {highest}, not {face}."
            )
        self._used += 1
        return face

    def finish(self) -> None:
        """Refuse faces that no roll asked for."""
        if self._used < len(self._faces):
            raise IllegalError(f"Too many dice: {len(self._faces)} given, {self._used} wanted.")


def read_faces(text: str) -> list[int]:
    """The faces in "5 3" or "5,3"."""
    words = printable(text).replace("\N{MINUS SIGN}", "-").replace(",", " ").split()
    for word in words:
        if not re.fullmatch(r"[+-]?\d{1,20}", word):
            raise UnreadableError(
                f'"{word[:30]}" is not the face of a die. Give whole numbers, such as "5 3".'
            )
    return [int(word) for word in words]
