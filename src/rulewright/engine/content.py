"""What a ruleset's sheets and tables have in common."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BeforeValidator

from rulewright import names
from rulewright.engine.model import AnySpelling, Count, Flag, Model, Name, Named, Prose

Role = Literal["player", "npc", "extra"]


def _tally(items: object) -> object:
    if isinstance(items, list) and all(isinstance(item, str) for item in items):
        return Counter(items)
    return items


Gear = Annotated[
    Named[Count], BeforeValidator(_tally, json_schema_input_type=dict[str, int] | list[str])
]


class Record(Model):
    """One row of a table: a race, a spell, a weapon."""

    text: Prose = ""
    """What it is, in a sentence or two."""
    aliases: tuple[Name, ...] = ()
    """Other names that find it."""
    ours: Flag = False
    """True if rulewright adds it and the book does not have it."""


class Ruling(Record):
    """How rulewright fills a gap in the book, or settles a doubt or a contradiction."""

    section: Name
    """The part of the book that it concerns."""


class HouseRules(Model):
    """A ruleset subclasses this with one documented field for each house rule."""


class Sheet(Model):
    """A character as written down. A ruleset subclasses this with its own fields."""

    ruleset: Name = ""
    """The book that the character belongs to."""
    name: Name = ""
    role: AnySpelling[Role] = "player"
    """An npc or an extra has no budget and no starting caps."""
    packs: tuple[Prose, ...] = ()
    """Homebrew files that the sheet needs, relative to this file."""
    gear: Gear = {}
    """Things carried: a list, or a table of counts."""
    money: Count = 0
    notes: Prose = ""
    ours: Flag = False
    """True for a creature or character that rulewright adds to the book."""


S = TypeVar("S", bound=Sheet)


class Content(Model, Generic[S]):
    """The tables that a game is played by: the book's, as its homebrew has changed them."""

    house_rules: HouseRules = HouseRules.model_construct()
    rulings: Named[Ruling] = {}
    creatures: Named[S] = {}
    characters: Named[S] = {}

    def problems(self) -> Iterator[str]:
        """Rows that name something missing from another table. Sheets are checked apart."""
        return iter(())

    def reference(self) -> dict[str, list[dict[str, Any]]]:
        """Every table as rows of `{name, ...}`, for look-up."""
        tables = {
            title: [{"name": name} | _facts(row) for name, row in table.items()]
            for title, table in self
            if isinstance(table, dict) and table
        }
        tables["house_rules"] = [
            {"name": name, "value": getattr(self.house_rules, name), "text": field.description}
            for name, field in type(self.house_rules).model_fields.items()
        ]
        return tables


def _facts(row: Model) -> dict[str, Any]:
    """What is written in a row and, in a record, the defaults that say something too."""
    given = row.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    if not isinstance(row, Record):
        return given
    every = row.model_dump(mode="json", by_alias=True)
    return {key: given.get(key, value) for key, value in every.items() if value or key in given}


def spellings(table: Mapping[str, Record]) -> dict[str, str]:
    """Every name that finds a row of the table, with the row's proper name."""
    aliases = {alias: name for name, row in table.items() for alias in row.aliases}
    return {name: name for name in table} | aliases


def look_up(name: str, table: Mapping[str, Record]) -> str | None:
    """The proper name of the row that `name` finds."""
    if name in table:
        return name
    known = spellings(table)
    found = names.match(name, known)
    return None if found is None else known[found]


def unknown(field: str, name: str, known: Iterable[str], kind: str = "") -> str:
    """The problem with a field that names something missing, and the likely fix."""
    what = f'{kind} "{name}"' if kind else f'"{name}"'
    return f"{field}: there is no {what}.{names.hint(name, known)}"
