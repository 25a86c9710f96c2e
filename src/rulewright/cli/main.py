"""The `rulewright` command. Subcommands load on demand, so that `roll` starts quickly."""

import pkgutil
from typing import Any

import click

from rulewright.errors import RulewrightError

_COMMANDS = {
    "roll": "rulewright.cli.roll:roll",
    "odds": "rulewright.cli.odds:odds",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(_COMMANDS[cmd_name]) if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RulewrightError as error:
            click.echo(error, err=True)
            ctx.exit(error.exit_status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rulewright")
def main() -> None:
    """A rules engine and game table for tabletop role-playing games."""
