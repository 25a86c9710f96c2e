"""The tables of verbs in docs/commands.md. `python -m tests.cli.manual` brings them up to date."""

from pathlib import Path

from rulewright.engine.verbs import SHARED_VERBS
from rulewright.table import topics
from rulewright.table.verbs import TABLE_VERBS

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"


def as_declared():
    tables = [
        f"### {topic}\n\n| Command | Does |\n|---|---|\n"
        + "".join(f"| `{each.usage}` | {each.help} |\n" for each in verbs)
        for topic, verbs in topics.shared([*SHARED_VERBS, *TABLE_VERBS]).items()
    ]
    return PAGE.read_text("utf-8").partition("### Turns")[0] + "\n".join(tables)


if __name__ == "__main__":
    PAGE.write_text(as_declared(), "utf-8")
