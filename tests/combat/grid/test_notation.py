import pytest

from combat.grid.board import Board
from combat.grid.notation import cell_name, read_cell, read_span
from combat.refusals import Refusal
from tests.combat.grid.scenery import LARGEST, squares

FIELD = Board.empty(10, 10)


@pytest.mark.parametrize("text", ["C4", "c4", " c 4 ", "С4", "с4", "C04", "Ｃ４"])
def test_a_square_however_typed(text):
    assert read_cell(text, FIELD) == (2, 3)


def test_every_name_reads_back():
    assert [cell_name(cell) for cell in [(0, 0), (25, 9), (26, 0), (51, 51)]] == ["A1", "Z10", "AA1", "AZ52"]
    assert all(read_cell(cell_name(cell), LARGEST) == cell for cell in squares(LARGEST))


@pytest.mark.parametrize("text", ["C", "4", "4C", "Ж4", "C4:C5", "C-4", "C4.5"])
def test_a_malformed_square_is_quoted(text):
    with pytest.raises(Refusal, match="isn't a square") as refused:
        read_cell(text, FIELD)
    assert refused.value.why.blanks == {"text": text}


def test_only_the_start_of_long_nonsense_is_quoted():
    with pytest.raises(Refusal) as refused:
        read_span("C" + "9" * 6000, FIELD)
    assert refused.value.why.blanks == {"text": "C" + "9" * 19 + "…"}


@pytest.mark.parametrize("text", ["K1", "A11", "A0", "BA1"])
def test_a_square_off_the_map_is_named(text):
    with pytest.raises(Refusal, match="off the map") as refused:
        read_span(f"A1:{text}", FIELD)
    assert refused.value.why.blanks == {"cell": text, "last": "J10"}


@pytest.mark.parametrize(
    "text",
    [
        "B2:C3",
        "c3:b2",
        "C2-B3",
        "b2 – c3",
        "B2—C3",
        "В2:С3",
        "B2..C3",
        "B2…C3",
        "B2 C2,B3; C3,",
        "B 2:C 2 B2:C3",
    ],
)
def test_a_rectangle_however_typed(text):
    assert read_span(text, FIELD) == [(1, 1), (2, 1), (1, 2), (2, 2)]


def test_parts_keep_their_order():
    assert read_span("E5, A1", FIELD) == [(4, 4), (0, 0)]


@pytest.mark.parametrize(
    ("text", "why"), [("", "Name a square"), (" , ", "Name a square"), ("C4:", "span"), ("A1:B2:C3", "span")]
)
def test_a_broken_span_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        read_span(text, FIELD)
