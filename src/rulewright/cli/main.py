"""The `rulewright` command. Subcommands load on demand, so that `roll` starts quickly."""

import pkgutil
from typing import Any

import click

from rulewright.errors import RulewrightError

_COMMANDS = (
    "new",
    "check",
    "sheet",
    "rules",
    "play",
    "fight",
    "serve",
    "campaigns",
    "export",
    "roll",
    "odds",
    "simulate",
    "balance",
    "schema",
)
"""Each is the function of that name in the module of that name."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = pkgutil.resolve_name(f"rulewright.cli.{cmd_name}:{cmd_name}")
        return command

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
