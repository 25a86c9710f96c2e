"""The chances of a fight, and the tables of a balance study."""

from collections.abc import Iterator, Sequence

from rich.bar import Bar
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from rulewright.analysis.balance.findings import Finding, Grid
from rulewright.analysis.comparison import Comparison, Difference
from rulewright.analysis.report import Report, percent
from rulewright.cli.draw import screen

_BAR = 20


def grid(*headings: str, text_columns: int = 1) -> Table:
    """Words on the left, then figures."""
    table = Table(box=None, pad_edge=False, header_style="dim", show_header=any(headings))
    for at, heading in enumerate(headings):
        table.add_column(heading, justify="left" if at < text_columns else "right", overflow="fold")
    return table


def bar(share: float, colour: str = "cyan") -> RenderableType:
    return Bar(1, 0, share, width=_BAR, color=colour)


def show_fight(report: Report, comparisons: Sequence[Comparison]) -> None:
    screen.tell(Text(report.how, "dim"))
    screen.show("", _wins(report), "")
    for sentence in filter(None, [report.why_drawn, report.length]):
        screen.tell(Text(sentence))
    screen.show("", _fates(report))
    for each in comparisons:
        screen.show("")
        screen.tell(Text(f"With {each.change}", "bold"))
        screen.tell(Text(each.after.how, "dim"))
        screen.show("", _differences(each))


def _wins(report: Report) -> Table:
    table = grid("", "", "", "")
    rows = [(f"{side} wins", chance) for side, chance in report.wins.items()]
    for label, chance in [*rows, ("draw", report.draw)]:
        low, high = report.around(chance)
        within = f"{low:.1%} to {high:.1%}" if report.fights else ""
        table.add_row(Text(label), Text(percent(chance), "bold"), bar(chance), Text(within, "dim"))
    return table


def _fates(report: Report) -> Table:
    table = grid("At the end", "side", "down or dead", "dead", "", text_columns=2)
    for name, (side, down, dead) in report.combatants.items():
        table.add_row(Text(name), Text(side), percent(down), percent(dead), bar(down, "red"))
    return table


def _differences(comparison: Comparison) -> Table:
    table = grid("", "before", "after", "difference", "" if comparison.is_exact else "95% interval")
    for label, before, after, difference, form in _rows(comparison):
        low, high = (format(each, form) for each in difference.interval)
        within = "" if comparison.is_exact else f"{low} to {high}"
        change = Text(format(difference.value, form), "bold" if difference.is_clear else "")
        table.add_row(Text(label), before, after, change, Text(within, "dim"))
    return table


def _rows(comparison: Comparison) -> Iterator[tuple[str, str, str, Difference, str]]:
    both = comparison.before, comparison.after
    for side, difference in comparison.wins.items():
        before, after = (percent(each.wins.get(side, 0)) for each in both)
        yield f"{side} wins", before, after, difference, "+z.1%"
    before, after = (percent(each.draw) for each in both)
    yield "draw", before, after, comparison.draw, "+z.1%"
    before, after = (f"{each.mean_rounds:,.1f}" for each in both)
    yield "rounds", before, after, comparison.mean_rounds, "+z,.1f"
    for name, difference in comparison.down.items():
        before, after = (percent(each.combatants[name].down) for each in both)
        yield f"{name} ends down", before, after, difference, "+z.1%"


def show_study(findings: Sequence[Finding]) -> None:
    for finding in findings:
        if finding is not findings[0]:
            screen.show("")
        screen.tell(Text(finding.trial.title, "bold"))
        screen.tell(Text(finding.trial.text))
        screen.tell(Text(finding.how, "dim"))
        for each in finding.summary():
            screen.show("", *([Text(each.title, "bold")] if each.title else []), _drawn(each))


def _drawn(figures: Grid) -> Table:
    table = grid(*figures.headings, *([""] if figures.bars else []))
    for at, row in enumerate(figures.rows):
        table.add_row(*map(Text, row), *map(bar, figures.bars[at : at + 1]))
    return table
