"""The one way to the screen, and the colours of things on it."""

from collections.abc import Iterable
from typing import Any

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from rulewright.cli.streams import inert
from rulewright.engine.state import State

_SIDE_COLOURS = ("cyan", "yellow", "magenta", "green", "blue")
_WIDEST = 140


def console(*, stderr: bool = False) -> Console:
    """Text is never read as markup."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def width() -> int:
    return min(console().width, _WIDEST)


def show(*parts: RenderableType, stderr: bool = False) -> None:
    screen = console(stderr=stderr)
    options = screen.options.update_width(width())
    drawn: list[Segment] = []
    for part in parts:
        for line in screen.render_lines(part, options, pad=False):
            drawn += (Segment(inert(each.text), each.style) for each in _trimmed(line))
            drawn.append(Segment.line())
    screen.print(Segments(drawn), crop=False)


def _trimmed(line: list[Segment]) -> list[Segment]:
    while line and not line[-1].text.strip():
        line = line[:-1]
    return line and [*line[:-1], Segment(line[-1].text.rstrip(), line[-1].style)]


def tell(text: Text, indent: int = 0) -> None:
    """A sentence. It is wrapped for a terminal, and kept on one line for a pipe."""
    screen = console()
    if not screen.is_terminal:
        screen.print(" " * indent + inert(text.plain), soft_wrap=True)
        return
    first, *rest = text.wrap(screen, max(1, width() - indent - 4))
    show(indented(first, indent), *(indented(row, indent + 4) for row in rest))


def indented(part: RenderableType, by: int = 2) -> Padding:
    return Padding(part, (0, 0, 0, by), expand=False)


def pairs(rows: Iterable[tuple[RenderableType, RenderableType]], label_style: str = "") -> Table:
    """Labels down the left, each with text that wraps beside it."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style=label_style, max_width=30, overflow="fold")
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def name_styles(state: State[Any]) -> dict[str, str]:
    """A colour for each side, by its members' names."""
    colours = {
        side: _SIDE_COLOURS[index % len(_SIDE_COLOURS)] for index, side in enumerate(state.sides())
    }
    return {who.name: f"bold {colours[who.side]}" for who in state.combatants}
