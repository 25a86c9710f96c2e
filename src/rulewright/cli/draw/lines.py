"""What happened, with names in their side's colour and the working behind each total dimmed."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from rulewright.cli.draw import screen
from rulewright.engine.events import Line

_MOST_MINOR = 6


def styled(line: Line, name_styles: Mapping[str, str]) -> Text:
    text = Text()
    for span in line.spans:
        if span.working:
            text.append(span.text, "bold").append(str(span).removeprefix(span.text), "dim")
        else:
            text.append(span.text, name_styles.get(span.text, "bold") if span.name else "")
    return text


def tell(lines: Sequence[Line], name_styles: Mapping[str, str]) -> None:
    """A long run of small matters, such as a week's healing rolls, is folded into a count."""
    minor = sum(line.minor for line in lines)
    folded = minor > _MOST_MINOR
    for line in lines:
        if not (folded and line.minor):
            screen.tell(styled(line, name_styles))
    if folded:
        screen.tell(Text(f'And {minor:,} lesser lines, which "log full 1" shows.', "dim"))
