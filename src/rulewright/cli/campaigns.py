"""`rulewright campaigns`."""

import click
from rich.table import Table
from rich.text import Text

from rulewright.cli import streams
from rulewright.cli.draw import screen
from rulewright.cli.options import json_option
from rulewright.table.campaigns import Saved, folder, saved


@click.command()
@json_option
def campaigns(as_json: bool) -> None:
    """List the saved campaigns, the last played first."""
    found = saved()
    if as_json:
        rows = [
            {"name": each.name} | each._asdict() | {"played": each.played.isoformat()}
            for each in found
        ]
        streams.emit({"folder": folder(), "campaigns": rows})
    elif found:
        screen.show(_table(found))
        streams.say(f"\nThey are in {folder()}")
        streams.say("Carry on with `rulewright play NAME` or `rulewright serve NAME`.")
        for problem in filter(None, (each.problem for each in found)):
            streams.remark(problem)
    else:
        streams.say(f"There are no campaigns in {folder()}")
        streams.say("Start one with `rulewright play` or `rulewright serve`.")


def _table(found: list[Saved]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Name", no_wrap=True)
    table.add_column("Title", overflow="fold")
    table.add_column("Book")
    table.add_column("Commands", justify="right")
    table.add_column("Last played", no_wrap=True)
    for each in found:
        about = (each.title, each.ruleset, f"{each.commands:,}")
        cells = (each.name, *(("cannot be read", "", "") if each.problem else about))
        table.add_row(*(Text(cell) for cell in cells), f"{each.played:%Y-%m-%d %H:%M}")
    return table
