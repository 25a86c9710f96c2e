"""`rulewright schema`."""

import json

import click

from rulewright import names
from rulewright.cli.options import json_option


@click.command()
@click.argument("ruleset")
@click.argument("kind", default="sheet")
@json_option
def schema(ruleset: str, kind: str, as_json: bool) -> None:
    """Print the JSON Schema of a sheet, an encounter or a pack, for an editor."""
    from rulewright.files import rulebooks, schemas

    kind = names.find(kind, schemas.KINDS, "kind of file")
    click.echo(json.dumps(schemas.schema(rulebooks.load_rules(ruleset), kind), indent=1))
