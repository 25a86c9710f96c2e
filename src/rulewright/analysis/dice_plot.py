"""A picture of the odds of one roll or several: each total's chance, and at-least chances."""

import io
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulewright.dice import Distribution, report
from rulewright.errors import LimitError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = ("png", "svg")

_MOST_POINTS = 400
_MOST_MARKERS = 60
_LARGEST_TOTAL = 10**15  # Past this, floats cannot tell one total from the next.


def plot(named: Sequence[tuple[str, Distribution]], file_format: str) -> bytes:
    """The contents of a PNG or SVG file."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    if any(abs(total) > _LARGEST_TOTAL for _, each in named for total in each.pmf):
        raise LimitError(f"The limit for a plot is totals of {_LARGEST_TOTAL:,}.")
    figure = Figure(figsize=(8, 6.5), dpi=120, layout="constrained")
    chances, at_least = figure.subplots(2, sharex=True)
    for name, distribution in named:
        _draw(chances, at_least, name, distribution, alone=len(named) == 1)
    chances.set_ylabel("Chance of this total")
    at_least.set_ylabel("Chance of at least this total")
    at_least.set_xlabel("Total")
    at_least.xaxis.set_major_locator(MaxNLocator(nbins="auto", integer=True))
    for axes in (chances, at_least):
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_ylim(bottom=0)
        axes.set_axisbelow(True)
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper left", frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format=file_format)
    return picture.getvalue()


def _draw(chances: "Axes", at_least: "Axes", name: str, found: Distribution, alone: bool) -> None:
    rows = report.rows([found], _MOST_POINTS)
    bands = [(r.low, r.high, r) for r in rows if r.low is not None and r.high is not None]
    middles = [(low + high) / 2 for low, high, _ in bands]
    widths = [high - low + 1 for low, high, _ in bands]
    # A band is drawn at the mean chance of its totals, so that rolls banded differently compare.
    heights = [row.chances[0] / (high - low + 1) for low, high, row in bands]
    marker = "o" if len(bands) <= _MOST_MARKERS else ""
    if alone:
        chances.bar(middles, heights, [width * (0.85 if marker else 1) for width in widths])
    else:
        chances.plot(middles, heights, marker=marker, markersize=4)
    at_least.plot(
        [low for low, _, _ in bands],
        [row.at_least[0] for _, _, row in bands],
        marker=marker,
        markersize=4,
        label=_label(name, found, sum(row.chances[0] for row in rows if None in row[:2])),
    )


def _label(name: str, found: Distribution, beyond: float) -> str:
    # Labels go: the font may lack their letters, and a "$" in one would start mathematics.
    name = re.sub(r"\[.*?\]", "", name)
    name = name if len(name) <= 40 else f"{name[:37]}..."
    notes = [f"mean {float(found.mean):,.2f}", f"deviation {found.spread:,.2f}"]
    notes += [f"{found.rolls:,} rolls"] if found.rolls else []
    notes += [f"{report.percent(beyond)} not drawn"] if beyond else []
    return f"{name}: {', '.join(notes)}"
