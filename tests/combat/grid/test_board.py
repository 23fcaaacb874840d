import msgspec
import pytest

from combat.grid.board import COVERS, STEPS, WALL, Board, Body, Cover, Direction
from combat.refusals import Refusal


def test_painting_leaves_the_original_alone():
    field = Board.empty(3, 2)
    painted = field.painted([(0, 0), (2, 1)], WALL).painted([(1, 0)], Cover.CART.sign)
    assert painted.rows == ("#C.", "..#")
    assert field.rows == ("...", "...")


def test_a_board_is_the_same_key_after_storage():
    field = Board(("#C.", "..#"))
    stored = msgspec.json.encode(field)
    assert stored == b'{"rows":["#C.","..#"]}'
    assert {field: "found"}[msgspec.json.decode(stored, type=Board)] == "found"


@pytest.mark.parametrize(("width", "height"), [(0, 5), (5, -1), (53, 5), (5, 10**9)])
def test_an_impossible_size_is_refused(width, height):
    with pytest.raises(Refusal, match="squares to a side"):
        Board.empty(width, height)


def test_every_cover_has_its_own_sign():
    assert [COVERS[cover.sign] for cover in Cover] == list(Cover)


def test_facings_run_clockwise_from_north():
    assert (Direction.NORTH.facing, Direction.EAST.facing, Direction.NORTH_WEST.facing) == (0, 2, 7)
    assert STEPS[Direction.SOUTH_WEST.facing] == (-1, 1)


def test_a_large_body_spreads_right_and_down():
    assert Body((3, 1), 2).cells == [(3, 1), (4, 1), (3, 2), (4, 2)]
