"""A script's lines as they arrive, from a file or a pipe of any length, however it was saved."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from rulewright import limits
from rulewright.errors import LimitError, UnreadableError
from rulewright.files.text import decode

_CHUNK_BYTES = 1 << 16


def file_lines(path: Path) -> Iterator[str]:
    """The first line is read at once, so that a wrong path is refused before a game is opened."""
    lines = _opened(path)
    return chain([next(lines, "")], lines)


def _opened(path: Path) -> Iterator[str]:
    try:
        with path.open("rb") as file:
            yield from stream_lines(file, str(path))
    except OSError as error:
        raise UnreadableError(f"{path} cannot be read: {error.strerror}.") from None


def stream_lines(stream: io.BufferedIOBase, source: str) -> Iterator[str]:
    """Each line as soon as it is whole, so that a program can wait for its reply."""
    rest = iter(partial(stream.read1, _CHUNK_BYTES), b"")
    first = next(rest, b"")
    chunks = chain([first], rest)
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            yield from _split(chunks, "utf-16", source)
        except UnicodeError:
            raise UnreadableError(f"{source} starts as UTF-16, but is damaged.") from None
        return
    # Latin-1 keeps each byte as it is, until there is a whole line to tell the encoding by.
    for line in _split(chunks, "latin-1", source):
        is_plain = line.isascii() and line.isprintable()
        yield line if is_plain else decode(line.encode("latin-1"), source)


def _split(chunks: Iterator[bytes], encoding: str, source: str) -> Iterator[str]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    begun = ""
    for chunk in chain(chunks, [b""]):
        *whole, begun = (begun + decoder.decode(chunk, final=not chunk)).split("\n")
        yield from whole
        if len(begun) > limits.FILE_BYTES:
            raise LimitError(
                f"{source} has a line of over 1 MB. A command is limited to "
                f"{limits.LINE_LENGTH:,} characters."
            )
    if begun:
        yield begun
