"""The `--plot` option of `odds` and `simulate`."""

from pathlib import Path

import click

from rulewright.analysis import dice_plot
from rulewright.errors import UnreadableError
from rulewright.files import output

plot_option = click.option(
    "--plot", type=click.Path(path_type=Path), help="Write a .png or .svg chart."
)


def plot_format(path: Path) -> str:
    return path.suffix[1:].lower()


def check_plot(path: Path, force: bool) -> None:
    if plot_format(path) not in dice_plot.FORMATS:
        raise UnreadableError(f"{path} must end in .png or .svg.")
    output.check_free(path, force=force)
