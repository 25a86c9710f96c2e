"""Verbs that bring in what is written elsewhere: people, scenes, packs and house rules."""

import json
import re
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rulewright import limits, names
from rulewright.engine import roster
from rulewright.engine.grid import Cell
from rulewright.engine.language.slots import Choice, FileName, NewName, Number
from rulewright.engine.language.verb import Timing, verb
from rulewright.engine.play import Play
from rulewright.engine.state import Scene, State
from rulewright.errors import IllegalError, UnreadableError
from rulewright.files import encounters, sheets
from rulewright.files.packs import bundled_sheets, with_pack, with_tables
from rulewright.files.rulebooks import Tables, laid_over, stored
from rulewright.files.sheets import SheetFile
from rulewright.files.text import parse_toml
from rulewright.table.request import Request

_ADD_WORDS = ("side", "as", "at", "count", "with", "dormant", "hidden")
_TYPED = re.compile(r"([^,=]+?)(?:[\s=]+([+-]?\d{1,9})(?![^\s,])|\s*=\s*([^,]+))[\s,]*")


@verb(
    Timing.TABLE,
    "add [COUNT] SHEET [side SIDE] [as NAME] [at CELL] [count COUNT] [dormant] [hidden] "
    "[with TEXT]",
    COUNT=Number("count", 1, limits.COMBATANTS),
    SHEET=FileName(
        "creature or file", _ADD_WORDS, known=lambda context: bundled_sheets(context.rules)
    ),
    SIDE=NewName("side", _ADD_WORDS, numbers=True, known=lambda context: context.state.sides()),
    NAME=NewName("name", _ADD_WORDS, numbers=True),
)
def add(
    request: Request, sheet: str, cell: Cell | None = None, text: str = "", **placing: Any
) -> None:
    """Bring in a bundled creature or a sheet's file, who acts from the next round: "add 3 wolf".
    After "with", numbers and key=value pairs change the sheet, or make up someone new."""
    file = _sheet(request, sheet, made_up=bool(text))
    if file.packs and file.ruleset == request.state.ruleset:
        kept = json.loads(request.state.homebrew)
        _adopt(request, with_tables(file.ruleset, file.homebrew(), kept, file.source))
    if text:
        file = file._replace(raw=laid_over(file.raw, _typed_fields(request, text)))
    checked = sheets.legal(request.rules, file)
    entry = encounters.Entry(sheet=sheet, **placing)

    def join(play: Play[Any, Any]) -> None:
        for who in encounters.join(play, entry, checked, [cell] if cell else []):
            play.tell(roster.JOINS, who=who, side=who.side)

    request.change(join)


def _sheet(request: Request, name: str, *, made_up: bool) -> SheetFile:
    rules = request.rules
    if sheets.is_path(name, Path()):
        return sheets.read_sheet(Path(name).expanduser())
    if made_up and not names.match(name, bundled_sheets(rules)):
        return SheetFile(name, rules.id, rules.stand_in() | {"name": name, "role": "npc"})
    return sheets.bundled(rules, name)


def _typed_fields(request: Request, text: str) -> dict[str, Any]:
    """As in `aim 3, Sword 2, weapon=Sword`."""
    if rest := _TYPED.sub("", text).strip():
        raise UnreadableError(f'"{rest}" is neither a name and a number nor a key=value pair.')
    pairs = [
        (key.strip(' "'), number, word.strip(' "')) for key, number, word in _TYPED.findall(text)
    ]
    numbers = {key: int(number) for key, number, _ in pairs if number}
    truths = {"true": True, "false": False}
    words = {key: truths.get(word.lower(), word) for key, _, word in pairs if word}
    return request.rules.improvised(numbers) | words


@verb(
    Timing.TABLE,
    "scene FILE",
    FILE=FileName(
        "scene or file", known=lambda context: [s.name for s in context.state.scenes_left]
    ),
)
def scene(request: Request, file: str) -> None:
    """Take the party into an encounter's file, or back to a scene that it left."""
    state = request.state
    left = {each.name: each for each in state.scenes_left}
    known = names.match(file, [*left, state.scene])
    if known is None:
        written = encounters.read_encounter(file)
        known = names.match(written.title, [*left, state.scene])
    if known == state.scene:
        raise IllegalError(
            f'The party is in the scene "{known}" already. Two scenes need two names: give the '
            'file a line such as name = "The cellar".'
        )
    destination = left[known] if known else _prepared(request, written)
    request.change(lambda play: roster.change_scene(play, destination, roster.party(state)))


def _prepared(request: Request, file: encounters.EncounterFile) -> Scene[Any]:
    """An encounter as a scene. The party takes the places of its namesakes and ready characters."""
    staged: State[Any] = encounters.stage(file, request.state)
    if staged.homebrew != request.state.homebrew:
        _adopt(request, json.loads(staged.homebrew))
    request.state = replace(request.state, notes=request.state.notes + staged.notes)
    for note in staged.notes:
        request.say(note, secret=True)
    side = roster.party(request.state)
    party = [who.name for who in request.state.combatants if who.side == side]
    ready = request.rules.content.characters if party else ()
    replaced = [
        who
        for who in staged.combatants
        if (who.role == "player" or who.side == side) and names.match(who.name, [*party, *ready])
    ]
    doorway = [("", cell) for cell in encounters.cells(file, file.encounter.entrance)[:1]]
    places = [(names.match(who.name, party) or who.name, who.at) for who in replaced if who.at]
    residents = tuple(who for who in staged.combatants if who not in replaced)
    return Scene(staged.scene, residents, staged.map, staged.light, staged.sun, (*doorway, *places))


@verb(
    Timing.TABLE,
    "house RULE TEXT",
    RULE=Choice("house rule", lambda context: list(dict(context.rules.content.house_rules))),
)
def house(request: Request, rule: str, text: str) -> None:
    """Change a house rule from now on, as in "house RULE true"."""
    setting = parse_toml(f"{rule} = {text.removeprefix('=')}", "The house rule")
    kept = json.loads(request.state.homebrew)
    _adopt(request, with_tables(request.state.ruleset, kept, {"house_rules": setting}, "house"))


@verb(Timing.TABLE, "pack FILE", FILE=FileName("file"))
def pack(request: Request, file: str) -> None:
    """Lay a pack of homebrew over the rules from now on. The game keeps its own copy."""
    kept = json.loads(request.state.homebrew)
    _adopt(request, with_pack(request.state.ruleset, kept, Path(file).expanduser()))


def _adopt(request: Request, homebrew: Tables) -> None:
    before = request.rules.content
    request.state, request.logged = replace(request.state, homebrew=stored(homebrew)), True
    after = request.rules.content
    for name, value in after.house_rules:
        if value != getattr(before.house_rules, name):
            request.say(f"The house rule {name} is now {json.dumps(value)}.")
    for title, table in after:
        if isinstance(table, dict) and table != getattr(before, title):
            request.say(f"Homebrew changes the {title}.", secret=True)


VERBS = (add, scene, house, pack)
