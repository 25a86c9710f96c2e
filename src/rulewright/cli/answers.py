"""Reading what is typed in answer to a builder's question."""

import re
from typing import Any

from rulewright import limits, names
from rulewright.engine.display import Option, Question
from rulewright.engine.model import clean_name, clean_prose
from rulewright.errors import LimitError, UnreadableError

NONE = "none"

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_PICK = re.compile(
    r"(?P<drop>no\s+|-)?(?P<name>[^:=]+?)(?:\s*[:=]\s*(?P<detail>.*)|\s+(?P<rank>\d+))?"
)


def read(question: Question, text: str, current: Any) -> Any:
    """The question's new answer, or None for none. Picks are laid over the `current` ones."""
    if len(text) > limits.LINE_LENGTH:
        raise LimitError(f"An answer is limited to {limits.LINE_LENGTH:,} characters.")
    try:
        text = clean_prose(text).replace("\u2212", "-")
        if question.kind == "text":
            return clean_name(text)
    except ValueError as error:
        raise UnreadableError(f"{question.label}: {error}.") from None
    if question.kind == "number":
        return _number(text, question.least, question.most)
    if names.match(text, [NONE]) and not names.match(NONE, _names(question)):
        if question.kind == "choice" and question.least:
            raise UnreadableError(f"{question.label} cannot be left out.")
        return None
    if question.kind == "choice":
        return _choice(question, text)
    picks = dict(current or {})
    for part in filter(None, map(str.strip, text.split(","))):
        _pick(question, part, picks)
    return picks


def _names(question: Question) -> list[str]:
    return [option.name for option in question.options]


def _number(text: str, least: int, most: int) -> int:
    if not _NUMBER.fullmatch(text) or not least <= int(text) <= most:
        raise UnreadableError(f'"{text[:40]}" is not a whole number from {least} to {most:,}.')
    return int(text)


def _choice(question: Question, text: str) -> str | list[str]:
    known = _names(question)
    parts = [text] if names.match(text, known) else re.split(r",|\band\b", text)
    chosen = [
        names.match(part, known)
        or (known[_number(part, 1, len(known)) - 1] if part.isdecimal() else None)
        or names.find(part, known, "choice")
        for part in map(str.strip, parts)
    ]
    if len(chosen) > question.most:
        raise UnreadableError(f"Choose no more than {question.most}.")
    return chosen if chosen[1:] else chosen[0]


def _pick(question: Question, text: str, picks: dict[str, Any]) -> None:
    """As in "Dodge 3", "Charisma", "Phobia: spiders" or "no Dodge"."""
    whole = text[0] != "-" and names.match(text, _names(question))
    found = _PICK.fullmatch(text)
    if found is None or text.lower() == "no":
        raise UnreadableError(f'"{text[:40]}" names nothing. Enter alone moves on.')
    drop, name, detail = None, text, ""
    if not whole:
        drop, name, detail = found["drop"], found["name"], found["detail"] or found["rank"] or ""
    if drop or detail == "0":
        del picks[names.find(name, picks, "pick to take back called")]
        return
    option = _option(question, names.match(name, picks) or name)
    if option.takes == "subjects":
        if not detail:
            raise UnreadableError(f'{option.name} needs a subject: "{option.name}: something".')
        picks[option.name] = list(dict.fromkeys([*picks.get(option.name, ()), detail]))
    elif option.takes == "number":
        picks[option.name] = _number(detail or "1", 1, question.most)
    elif detail in ("", "1"):
        picks[option.name] = True
    else:
        raise UnreadableError(f"{option.name} takes no number or subject.")


def _option(question: Question, name: str) -> Option:
    options = {option.name: option for option in question.options}
    if question.free and names.fold(name) and not names.match(name, options):
        return Option(name.strip('"'), takes="number")
    return options[names.find(name, options, "choice")]
