"""Standard output and error: nothing written can steer a terminal, or fail to fit its encoding."""

import codecs
import io
import json
import re
import sys

import click

from rulewright import names

_STEERING = re.compile(f"[{names.STEERING}]")
_IN_ASCII = dict(zip("█░─·…", "#.-..", strict=True)) | dict.fromkeys("▏▎▍▌▋▊▉", "|")


def prepare() -> None:
    codecs.register_error("drawn in ascii", _in_ascii)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="drawn in ascii")
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # Closed is as good as empty.


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    unfit = error.object[error.start : error.end]
    return "".join(_IN_ASCII.get(each, "?") for each in unfit), error.end


def inert(text: str) -> str:
    """File names and arguments, unlike the contents of files, may hold control characters."""
    return _STEERING.sub("?", text)


def say(text: str) -> None:
    click.echo(inert(text))


def remark(text: str) -> None:
    """A refusal or a notice, kept out of what is piped on."""
    click.echo(inert(text), err=True)


def emit(document: object) -> None:
    """One line of JSON, flushed."""
    click.echo(json.dumps(document, default=str))
