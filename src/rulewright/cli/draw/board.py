"""The map, as the game master sees it."""

import string
from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import Any

from rich.columns import Columns
from rich.console import Group
from rich.text import Text

from rulewright.cli.draw import screen
from rulewright.engine import space
from rulewright.engine.grid import Cell, Map
from rulewright.engine.state import Combatant, State

_MARGIN = 4
_LEAST_ROWS, _ROWS_SPARED = 30, 10
_COMPASS = {
    "square": ("E", "SE", "S", "SW", "W", "NW", "N", "NE"),
    "hex": ("E", "SE", "SW", "W", "NW", "NE"),
}
_KEY = {
    "#": ("wall", ""),
    "+": ("door", "bold green"),
    "=": ("locked door", "bold red"),
    "/": ("open door", "bold green"),
    "*": ("lamp", "bold yellow"),
    ".": ("floor", ""),
    ":": ("dark", "dim blue"),
}


def board(state: State[Any], centre: Cell | None = None) -> Group:
    """As much as the terminal holds, around `centre` or else around whoever is next."""
    plan = space.require_map(state)
    room = screen.width() - _MARGIN - 2
    roomy = 4 if plan.grid == "hex" else 3
    pitch = roomy if plan.width * roomy <= room else 2
    x, y = centre or _focus(state)
    columns = _window(x, room // pitch, plan.width)
    rows = _window(y, max(_LEAST_ROWS, screen.console().height - _ROWS_SPARED), plan.height)
    placed = [who for who in state.present() if who.at]
    tokens = _tokens(placed, screen.name_styles(state))
    ground = {(x, y): _ground(state, plan, (x, y)) for y in rows for x in columns}
    seen = [who for who in placed if who.at in ground]
    cells = {cell: _drawn(symbol, pitch) for cell, symbol in ground.items()}
    for who in sorted(seen, key=lambda who: who.standing):
        cells[who.at] = Text(" " * (pitch - len(tokens[who.name]))) + tokens[who.name]
    lines = list(_ruler(columns, pitch))
    for y in rows:
        shift = " " * (pitch // 2 * (y % 2) * (plan.grid == "hex"))
        lines.append(Text.assemble((f"{y:>3} ", "dim"), shift, *(cells[x, y] for x in columns)))
    key = [Text.assemble((s, _KEY[s][1]), f" {_KEY[s][0]}") for s in _KEY if s in ground.values()]
    parts = [*lines, Text(), Text("   ").join(key)]
    if len(ground) < plan.width * plan.height:
        whole = f"Part of {plan.width} by {plan.height} cells."
        parts.append(Text(f'{whole} "map X,Y" or "map WHO" shows another.', "dim"))
    legend = [_legend(plan, who, tokens[who.name]) for who in seen]
    return Group(*parts, Columns(legend, padding=(0, 3), column_first=True))


def _focus(state: State[Any]) -> Cell:
    candidates = [state.get(state.turn), *state.present()]
    return next((who.at for who in candidates if who and who.at), (0, 0))


def _window(middle: int, most: int, size: int) -> range:
    first = max(0, min(middle - most // 2, size - most))
    return range(first, min(size, first + max(most, 1)))


def _ruler(columns: range, pitch: int) -> Iterator[Text]:
    """Column numbers. Where they would run together, each is written downwards."""
    digits = len(str(columns[-1]))
    labels = [f"{x:>{digits}}" for x in columns]
    rows: list[Sequence[str]] = [labels] if digits < pitch else list(zip(*labels, strict=True))
    for row in rows:
        yield Text(" " * _MARGIN + "".join(each.rjust(pitch) for each in row), "dim")


def _ground(state: State[Any], plan: Map, cell: Cell) -> str:
    if cell in plan.walls:
        return "#"
    if door := plan.door_at(cell):
        return "/" if door.open else "+" if door.lock is None else "="
    if any(cell == lamp for lamp, _ in plan.lamps):
        return "*"
    return "." if space.is_lit(state, cell) else ":"


def _drawn(symbol: str, pitch: int) -> Text:
    return Text(symbol.rjust(pitch, "#" if symbol == "#" else " "), _KEY[symbol][1])


def _tokens(placed: Sequence[Combatant], styles: dict[str, str]) -> dict[str, Text]:
    """Two characters for each, from the name where they can be: "Br", or "O2" for Orc 2."""
    spare = map("".join, product(string.ascii_uppercase, string.digits + string.ascii_lowercase))
    used: set[str] = set()
    tokens = {}
    for who in placed:
        letters = [each for each in who.name if each.isascii() and each.isalnum()]
        if who.name[-1].isdigit():
            capitals_first = sorted(filter(str.isalpha, letters), key=str.islower)
            own = [each.upper() + letters[-1] for each in capitals_first]
        else:
            own = [letters[0].upper() + each.lower() for each in letters[1:]]
        token = next(each for each in chain(own, spare) if each not in used)
        used.add(token)
        tokens[who.name] = Text(token, styles[who.name]) if who.standing else _fallen(token)
    return tokens


def _fallen(token: str) -> Text:
    return Text(token.lower(), "dim red")


def _legend(plan: Map, who: Combatant, token: Text) -> Text:
    compass = _COMPASS[plan.grid]
    facts = [compass[who.facing % len(compass)] if who.standing else who.status]
    facts += ["dormant"] * who.dormant + ["hidden"] * who.concealed
    place = f" {space.written(space.cell_of(who))} {', '.join(facts)}"
    return Text.assemble(token, f" {who.name}", (place, "dim"))
