"""Running a game from a file or a pipe."""

import codecs
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from rulewright import limits
from rulewright.cli.conversation import Conversation, is_leaving
from rulewright.errors import IllegalError, LimitError
from rulewright.files import text
from rulewright.table.game import Game, Reply

STANDARD_INPUT = "Standard input"


def file_lines(path: Path) -> list[str]:
    return text.read_text(path).split("\n")


def piped_lines() -> Iterator[str]:
    """Each line as soon as it arrives, so that a program can wait for its reply."""
    while raw := sys.stdin.buffer.readline(limits.FILE_BYTES + 1):
        if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raw += sys.stdin.buffer.read(limits.FILE_BYTES)  # Its lines do not end at a byte.
        if len(raw) > limits.FILE_BYTES:
            raise LimitError(
                f"{STANDARD_INPUT} has over 1 MB in one piece. A command is limited to "
                f"{limits.LINE_LENGTH:,} characters, and a script in UTF-16 to 1 MB."
            )
        yield from text.decode(raw, STANDARD_INPUT).removesuffix("\n").split("\n")


def run(game: Game, lines: Iterable[str], source: str, tell: Callable[[str, Reply], None]) -> None:
    """Tell each line's reply, and stop at the first refusal. The line after a question for real
    dice answers it."""
    conversation = Conversation(game)
    for number, line in enumerate(lines, 1):
        if is_leaving(line):
            break
        if line.strip()[:1] in ("", "#") or (reply := conversation.say(line)) is None:
            continue
        tell(line, reply)
        if reply.asked_again or not (reply.ok or reply.wanted):
            raise IllegalError(f"{source}, line {number}: {reply.error}")
    if conversation.wanted:
        raise IllegalError(f"{source} ends with no answer for {conversation.wanted}.")
