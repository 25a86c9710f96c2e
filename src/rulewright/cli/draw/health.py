"""Health tracks, as boxes to cross off or as a bar."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from rulewright.engine.display import Track

_MOST_BOXES = 6
_BAR_WIDTH = 12


def tracks(rows: Sequence[Track]) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", min_width=3, overflow="fold")
    table.add_column(overflow="fold")
    for track in rows:
        if track.size > _MOST_BOXES or len(rows) == 1:
            drawn = bar(track.size, track.used).append(f" {track.size - track.used}/{track.size}")
        else:
            drawn = Text.assemble(
                ("[x]" * track.used, "bold red"), "[ ]" * (track.size - track.used)
            )
        table.add_row(Text(track.label), drawn.append(f" {track.note}".rstrip(), "dim"))
    return table


def bar(size: int, used: int) -> Text:
    """Full only if nothing is used, and empty only if all is."""
    left = max(0, size - used)
    full = min(max(left * _BAR_WIDTH // max(size, 1), left > 0), _BAR_WIDTH)
    colour = "green" if 2 * left > size else "yellow" if 4 * left > size else "red"
    return Text.assemble(("█" * full, colour), ("░" * (_BAR_WIDTH - full), "dim"))
