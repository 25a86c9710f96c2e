"""Reading a map that is drawn as a block of text."""

import re
import textwrap
import unicodedata

from rulewright import limits
from rulewright.engine.grid import Cell, Map

WALL, FLOOR, CLOSED_DOOR, OPEN_DOOR, LAMP = "#", ".", "+", "/", "*"
BLANK = " "
_SYMBOLS = {WALL, FLOOR, CLOSED_DOOR, OPEN_DOOR, LAMP, BLANK}

_LEGEND = (
    "Use # for a wall, . for floor, + for a closed door, / for an open door, * for a lamp, "
    "or a letter or digit to mark a place."
)


def read_rows(text: str, hexes: bool) -> tuple[str, ...]:
    """The drawing as rows of one length, a character for each cell."""
    lines = _lines(text)
    if _is_spaced(lines):
        rows = _without_spaces(lines, hexes)
    else:
        rows = _without_indents(lines) if hexes else lines
    width = max(map(len, rows))
    if max(width, len(rows)) > limits.MAP_SIDE:
        raise ValueError(
            f"The text draws a map of {width:,} x {len(rows):,}, "
            f"and the limit is {limits.MAP_SIDE} x {limits.MAP_SIDE}."
        )
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            if not symbol.isalnum() and symbol not in _SYMBOLS:
                raise ValueError(f"{_row(y)} has {_shown(symbol)} at [{x}, {y}]. {_LEGEND}")
    return tuple(row.ljust(width) for row in rows)


def check_blanks(map: Map, blanks: list[Cell]) -> None:
    """Blanks are rock where walls shut them off. Beside open ground they could as well be floor."""
    rock = set(blanks)
    for x, y in blanks:
        for beside in map.neighbours((x, y)):
            if beside not in rock and beside not in map.walls and map.touches((x, y), beside):
                raise ValueError(
                    f"{_row(y)} has nothing at [{x}, {y}], beside the open cell {list(beside)}. "
                    "Draw . for floor or # for a wall there, and check that the rows line up."
                )


def _lines(text: str) -> list[str]:
    # Text pasted from a web page has no-break spaces, and from a word processor an ellipsis.
    plain = unicodedata.normalize("NFC", text).replace("\u00a0", " ").replace("\u2026", "...")
    block = textwrap.dedent("\n".join(line.rstrip() for line in plain.splitlines()))
    lines = block.strip("\n").splitlines()
    if not lines:
        raise ValueError(f"The text is empty. {_LEGEND}")
    for y, line in enumerate(lines):
        if not line:
            raise ValueError(f"{_row(y)} is empty. Remove it, or draw its cells.")
        if "\t" in line:
            raise ValueError(f"{_row(y)} has a tab, which has no sure width. Use spaces.")
    return lines


def _is_spaced(lines: list[str]) -> bool:
    """Whether most cells have a space between them, so that one slip is blamed on its own row."""
    block = "\n".join(lines)
    return len(re.findall(r"\S (?=\S)", block)) > len(re.findall(r"\S(?=\S)", block))


def _without_spaces(lines: list[str], hexes: bool) -> list[str]:
    advice = "Put one space between cells throughout"
    if hexes:
        advice += ", and one more before rows 1, 3, 5 and so on"
    indents = [len(line) - len(line.lstrip()) for line in lines]
    staggered = hexes and any(indent % 2 for indent in indents)
    rows = []
    for y, line in enumerate(lines):
        first = y % 2 if staggered else 0
        if line[1 - first :: 2].strip():
            raise ValueError(f"{_row(y)} is out of line. {advice}.")
        rows.append(line[first::2])
    return rows


def _without_indents(lines: list[str]) -> list[str]:
    """With no spaces between hexes, a space before a row can only stand for the half-cell shift."""
    staggered = any(line.startswith(BLANK) for line in lines)
    for y, line in enumerate(lines):
        if staggered and len(line) - len(line.lstrip()) != y % 2:
            raise ValueError(
                f"{_row(y)} is out of line. On a hex map, put one space before "
                "rows 1, 3, 5 and so on, or before none."
            )
    return [line.lstrip() for line in lines]


def _row(y: int) -> str:
    return f"Row {y} of the text, counting from 0,"


def _shown(symbol: str) -> str:
    return f'"{symbol}"' if symbol.isprintable() else f"the character U+{ord(symbol):04X}"
