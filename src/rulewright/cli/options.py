"""Options that many commands share."""

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON.")
seed_option = click.option("--seed", type=int, help="Make the program's dice repeatable.")
force_option = click.option("--force", is_flag=True, help="Replace the output file if it exists.")
