import re
import textwrap
import tomllib

import pytest
from pydantic import ValidationError

from rulewright.engine.grid import Door, Map, Room
from rulewright.files.maps import MapFile

CELLAR = "######\n#A.*.#\n#.oo.+\n##/###"
SPACED = "\n".join(" ".join(row) for row in CELLAR.splitlines())


def staggered(text):
    return "\n".join(" " * (y % 2) + row for y, row in enumerate(text.splitlines()))


def read(**table):
    file = MapFile.model_validate(table)
    return file.build(), file.marks()


def refused(sentence):
    return pytest.raises(ValidationError, match=re.escape(sentence))


def test_a_map_is_given_by_coordinates():
    table = tomllib.loads("""
        Grid = "HEX"
        width = 12
        height = 8
        feet = 10
        walls = [[4, 0], [4, 1], [4, 2]]
        doors = [{ at = [4, 2], lock = 8 }, { at = [0, 1], open = true }]
        lamps = [{ at = [1, 1], radius = 6 }]
        rooms = [{ name = "Hall", text = "Dusty.", from = [0, 0], to = [3, 7] }]
    """)
    assert MapFile.model_validate(table).build() == Map(
        "hex",
        12,
        8,
        walls=frozenset({(4, 0), (4, 1)}),
        doors=(Door((0, 1), open=True), Door((4, 2), lock=8)),
        rooms=(Room("Hall", "Dusty.", (0, 0), (3, 7)),),
        lamps=(((1, 1), 6),),
        feet=10,
    )


def test_a_map_is_drawn_as_text():
    map, marks = read(text=CELLAR)
    assert (map.grid, map.width, map.height, len(map.walls)) == ("square", 6, 4, 14)
    assert map.doors == (Door((2, 3), open=True), Door((5, 2)))
    assert map.lamps == (((3, 1), 3),)
    assert marks == {"A": ((1, 1),), "o": ((2, 2), (3, 2))}


def test_entries_add_to_what_is_drawn():
    map, _ = read(
        text=CELLAR,
        doors=[{"at": [5, 2], "lock": 9}, {"at": [2, 3]}],
        lamps=[{"at": [3, 1], "radius": 1}],
        walls=[[4, 1]],
    )
    assert map.doors == (Door((2, 3), open=True), Door((5, 2), lock=9))
    assert map.lamps == (((3, 1), 1),)
    assert map.blocks((4, 1))


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize(
    "text",
    [
        f"\n{textwrap.indent(CELLAR, '    ')}\n  ",
        textwrap.indent(CELLAR, "\t"),
        CELLAR.replace("\n", "\r\n"),
        CELLAR.replace("\n", " \t \n"),
        SPACED,
        textwrap.indent(SPACED, "   ").replace(" ", "\u00a0"),
    ],
)
def test_a_drawing_reads_the_same_however_it_is_typed(grid, text):
    assert read(grid=grid, text=text) == read(grid=grid, text=CELLAR)


@pytest.mark.parametrize("text", [staggered(CELLAR), staggered(SPACED)])
def test_odd_rows_of_hexes_may_be_indented(text):
    assert read(grid="hex", text=text) == read(grid="hex", text=CELLAR)


def test_three_dots_joined_by_an_editor_are_still_three_cells():
    assert read(text="#\u2026A") == read(text="#...A")


def test_blanks_outside_the_walls_are_rock():
    assert read(text=" ##\n#..###\n#....#\n ####") == read(text="######\n#..###\n#....#\n######")


@pytest.mark.parametrize(
    ("grid", "text", "row", "cause"),
    [
        ("square", "....\n...\n....", 1, "has nothing at [3, 1]"),
        ("square", "#####\n#A  #\n#####", 1, "has nothing at [2, 1]"),
        ("square", "...\n\n...", 1, "is empty"),
        ("square", "...\n.\t.", 1, "has a tab"),
        ("square", "...\n...\n.~.", 2, 'has "~" at [1, 2]'),
        ("square", ".\x1b.", 0, "has the character U+001B"),
        ("square", ". . . .\n. . . .\n. .. .", 2, "is out of line"),
        ("square", ". . .\n . . .", 1, "is out of line"),
        ("hex", " . . .\n. . .", 0, "is out of line"),
        ("hex", "...\n ...\n...\n...", 3, "is out of line"),
    ],
)
def test_an_unclear_drawing_is_refused_with_its_row(grid, text, row, cause):
    with refused(f"Row {row} of the text, counting from 0, {cause}"):
        read(grid=grid, text=text)


@pytest.mark.parametrize(
    ("table", "sentence"),
    [
        ({"width": 5}, "needs a width and a height"),
        ({"width": 201, "height": 1}, "the limit is 200 x 200"),
        ({"text": ".\n" * 201}, "the limit is 200 x 200"),
        ({"text": " \n"}, "The text is empty"),
        ({"text": "####\n#  #\n####"}, "draw the floor as ."),
    ],
)
def test_a_map_needs_a_size_within_the_limit_and_some_floor(table, sentence):
    with refused(sentence):
        read(**table)


@pytest.mark.parametrize(
    ("table", "sentence"),
    [
        ({"width": 7}, "The width is given as 7, but the text draws 6."),
        ({"walls": [[6, 0]]}, "wall at [6, 0] is off the map, which runs from [0, 0] to [5, 3]."),
        ({"walls": [[9, y] for y in range(50)]}, "There are 45 more problems."),
        ({"walls": [4, 2]}, "a cell is two numbers"),
        ({"walls": [[1, 1]]}, 'covers the mark "A"'),
        ({"walls": [[5, 2]]}, "covers a drawn door"),
        ({"doors": [{"at": [-1, 0]}]}, "door at [-1, 0] is off the map"),
        ({"doors": [{"at": [5, 1], "lock": 8}]}, "is in a drawn wall"),
        ({"doors": [{"at": [2, 3], "lock": 8}]}, "is open and locked"),
        ({"doors": [{"at": [5, 2], "lock": True}]}, "true is not a whole number"),
        ({"doors": [{"at": [5, 2]}] * 2}, "is listed 2 times"),
        ({"lamps": [{"at": [0, 0]}]}, "is inside a wall"),
        ({"rooms": [{"name": "Vault", "from": [0, 0], "to": [6, 3]}]}, '"Vault" at [6, 3] is off'),
        ({"rooms": [{"name": n, "from": [0, 0], "to": [1, 1]} for n in "aA"]}, "2 rooms are named"),
    ],
)
def test_an_entry_that_does_not_fit_the_map_is_refused(table, sentence):
    with refused(sentence):
        read(text=CELLAR, **table)
