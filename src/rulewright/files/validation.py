"""Checking what a file holds against its model, with every problem told at once."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from pydantic import ValidationError

from rulewright import limits, names
from rulewright.engine.model import Model
from rulewright.errors import UnreadableError

M = TypeVar("M", bound=Model)


def validated(model: type[M], raw: object, source: str) -> M:
    try:
        return model.model_validate(raw)
    except ValidationError as failure:
        raise UnreadableError(report(source, problems(failure))) from None


def problems(failure: ValidationError) -> list[str]:
    found = []
    for error in failure.errors():
        sentence = error["msg"].removeprefix("Value error, ").rstrip()
        sentence += "" if sentence.endswith((".", "?", "^")) else "."
        found.append(f"{field}: {sentence}" if (field := _field(error["loc"])) else sentence)
    return found


def report(source: str, found: Iterable[str]) -> str:
    """A line for each problem, with the file that it is in."""
    lines = [f"{source}, {problem}" for problem in found]
    if len(lines) > limits.PROBLEMS_TOLD:
        lines[limits.PROBLEMS_TOLD :] = [f"And {len(lines) - limits.PROBLEMS_TOLD:,} more."]
    return "\n".join(lines)


def _field(location: Sequence[str | int]) -> str:
    """As in `[stats] strength` or `[combatants 2] side`."""
    parts: list[str] = []
    for part in location:
        if isinstance(part, int):
            parts[-1] += f" {part + 1}"
        elif not _is_marker(part):
            parts.append("".join(each if each.isprintable() else "?" for each in part[:100]))
    *table, key = parts or [""]
    return f"[{'.'.join(table)}] {key}" if table else key


def _is_marker(part: str) -> bool:
    """Pydantic's own `[key]`, or the tag of a union: neither is anything that was written."""
    return part.startswith("[") and part.endswith("]")


def key_in(raw: dict[str, Any], key: str) -> Any:
    """A key's value, in whatever spelling, before the table has been checked."""
    return raw.get(names.match(key, raw) or key)
