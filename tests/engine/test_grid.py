import pickle

import msgspec
import pytest

from rulewright.engine.grid import Door, Map, Room

SQUARES, HEXES = Map("square", 9, 9), Map("hex", 9, 9)
HALL, SHRINE = Room("Hall", "Dusty.", (6, 6), (0, 0)), Room("Shrine", "", (2, 2), (3, 3))
CRYPT = Map(
    "hex",
    9,
    9,
    frozenset({(4, 0), (4, 1)}),
    (Door((4, 2), lock=8),),
    (HALL, SHRINE),
    (((1, 1), 3),),
)


def test_a_diagonal_is_one_step():
    assert SQUARES.distance((0, 0), (3, 5)) == 5


def test_odd_rows_of_hexes_sit_to_the_right():
    assert HEXES.neighbours((2, 2)) == ((3, 2), (2, 3), (1, 3), (1, 2), (1, 1), (2, 1))
    assert HEXES.neighbours((2, 3)) == ((3, 3), (3, 4), (2, 4), (1, 3), (2, 2), (3, 2))
    assert HEXES.distance((0, 0), (3, 4)) == 5


def test_neighbours_are_on_the_map():
    assert SQUARES.neighbours((0, 0)) == ((1, 0), (1, 1), (0, 1))


def test_a_wall_and_a_closed_door_cut_the_diagonal_between_them():
    map = SQUARES.with_wall((1, 0))
    assert map.touches((0, 0), (1, 1))
    assert map.touches((0, 0), (1, 0))
    assert not map.with_door(Door((0, 1))).touches((0, 0), (1, 1))
    assert not map.touches((0, 0), (0, 0))
    assert not map.touches((0, 0), (0, 2))


@pytest.mark.parametrize("map", [SQUARES, HEXES])
@pytest.mark.parametrize("cell", [(4, 4), (4, 5)])
def test_facing_a_neighbour_puts_it_ahead(map, cell):
    for neighbour in map.neighbours(cell):
        assert map.ahead(cell, map.direction(cell, neighbour)) == neighbour


def test_a_facing_is_the_nearest_direction():
    assert [SQUARES.direction((0, 0), cell) for cell in [(5, 2), (7, 3), (2, 5)]] == [0, 1, 2]
    assert [HEXES.direction((0, 0), cell) for cell in [(5, 3), (4, 3)]] == [0, 0]
    assert HEXES.direction((0, 0), (4, 4)) == 1


def test_the_rear_is_the_three_cells_behind():
    assert set(SQUARES.rear((4, 4), 0)) == {(3, 3), (3, 4), (3, 5)}
    assert set(SQUARES.rear((4, 4), 1)) == {(3, 4), (3, 3), (4, 3)}
    assert set(HEXES.rear((4, 4), 3)) == {(4, 3), (5, 4), (4, 5)}
    assert SQUARES.rear((0, 4), 0) == ()


def test_a_cell_holds_a_wall_or_a_door_but_not_both():
    opened = CRYPT.with_door(Door((4, 1), open=True))
    assert not opened.blocks((4, 1))
    assert opened.with_wall((4, 1)) == CRYPT
    assert CRYPT.cleared((4, 2)).door_at((4, 2)) is None
    assert not CRYPT.cleared((4, 0)).blocks((4, 0))


def test_opening_and_closing_a_door_gives_the_same_map_back():
    map = CRYPT.with_door(Door((7, 7)))
    again = map.with_door(Door((4, 2), open=True)).with_door(Door((4, 2), lock=8))
    assert {map} == {again}


def test_a_cell_is_in_the_innermost_room():
    assert [CRYPT.room_at(cell) for cell in [(6, 6), (3, 3), (7, 6)]] == [HALL, SHRINE, None]


def test_a_map_in_use_is_stored_and_read_back_whole():
    assert CRYPT.blocks((4, 2))
    assert msgspec.json.decode(msgspec.json.encode(CRYPT), type=Map) == CRYPT
    assert pickle.loads(pickle.dumps(CRYPT)) == CRYPT


def test_a_stored_map_with_an_unknown_field_is_refused():
    with pytest.raises(msgspec.ValidationError, match="pits"):
        msgspec.convert({"grid": "hex", "width": 1, "height": 1, "pits": []}, Map)
