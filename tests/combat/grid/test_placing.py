import pytest

from combat.grid.board import Board, Body
from combat.grid.masks import overlapping
from combat.grid.notation import read_span
from combat.grid.placing import check_fits, fits, place_around, place_in
from combat.refusals import Refusal
from tests.combat.grid.scenery import at, board, random_boards, scatter, squares, stands

FIELD = Board.empty(8, 8)


def test_a_body_fits_on_open_squares_that_nobody_holds():
    for chance, plan in random_boards(20):
        others = scatter(chance, plan, [1, 2])
        taken = {cell for other in others for cell in other.cells}
        for body in (Body(cell, size) for cell in [*squares(plan), (-1, 0), (53, 0)] for size in (1, 2, 3)):
            assert fits(plan, body, others) == (stands(plan, body) and taken.isdisjoint(body.cells))


@pytest.mark.parametrize(
    ("body", "why", "cell"),
    [
        (at("A1", 2), "is a wall", "B1"),
        (at("C1"), "blocked", "C1"),
        (at("B2", 2), "taken", "C3"),
        (at("A3", 2), "off the map", "A3"),
    ],
)
def test_a_refusal_names_the_square_in_the_way(body, why, cell):
    with pytest.raises(Refusal, match=why) as refused:
        check_fits(board(".#C ... ..."), body, [at("C3")])
    assert refused.value.why.blanks["cell"] == cell


def test_a_span_fills_in_order_round_what_is_there():
    plan = board(".#...")
    assert place_in(plan, read_span("A1:E1", plan), [1, 1], overlapping(at("C1"))) == [at("A1"), at("D1")]


def test_a_large_body_stays_inside_a_span_if_it_can():
    assert place_in(FIELD, read_span("A1:C4", FIELD), [2, 2]) == [at("A1", 2), at("A3", 2)]
    assert place_in(FIELD, read_span("A1:A4", FIELD), [2, 2]) == [at("A1", 2), at("A3", 2)]


def test_four_ghouls_stand_on_four_sides():
    assert set(place_around(FIELD, at("D4"), [1] * 4, overlapping(at("D4")))) == {
        at("D3"),
        at("C4"),
        at("E4"),
        at("D5"),
    }


def test_the_first_takes_the_middle_if_it_is_free():
    assert place_around(FIELD, at("D4"), [1]) == [at("D4")]


def test_too_little_room_is_refused_and_nobody_goes_beyond_a_wall():
    plan = board("..#.. ..#..")
    for place, where in ((place_around, at("B1")), (place_in, read_span("A1:C2", plan))):
        with pytest.raises(Refusal, match="room") as refused:
            place(plan, where, [1] * 5)
        assert refused.value.why.blanks == {"placed": 4, "wanted": 5}


def test_bodies_of_mixed_sizes_never_overlap():
    bodies = place_around(FIELD, at("A1"), [2, 1, 3, 1, 2, 1])
    assert [body.size for body in bodies] == [2, 1, 3, 1, 2, 1]
    assert all(fits(FIELD, body, bodies[:n]) for n, body in enumerate(bodies))
