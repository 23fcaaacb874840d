import random

from cogs.picture import Scene, Token
from cogs.picture.framing import choose_frame
from combat.grid.board import Board, Body

LARGEST = Board.empty(52, 52)


def tokens(*cells):
    return tuple(Token(Body(cell), "G", 1, current=number == 0) for number, cell in enumerate(cells))


def test_a_small_map_an_empty_one_and_one_asked_for_whole_are_not_cropped():
    assert choose_frame(Scene(Board.empty(20, 10), tokens((1, 1)))) == (range(20), range(10))
    assert choose_frame(Scene(LARGEST)) == (range(52), range(52))
    assert choose_frame(Scene(LARGEST, tokens((1, 1)), whole=True)) == (range(52), range(52))


def test_a_close_fight_is_shown_with_everybody_in_the_middle():
    assert choose_frame(Scene(LARGEST, tokens((30, 20), (33, 21)))) == (range(25, 39), range(14, 28))


def test_the_frame_leans_towards_the_others():
    frame = choose_frame(Scene(LARGEST, tokens((25, 25), (40, 25), (39, 26), (2, 25))))
    assert frame.holds((40, 25))
    assert not frame.holds((2, 25))


def test_the_current_combatant_always_has_room_round_it():
    chance = random.Random(1)
    for _ in range(100):
        cells = [(chance.randrange(52), chance.randrange(52)) for _ in range(chance.randint(1, 12))]
        for window, place in zip(choose_frame(Scene(LARGEST, tokens(*cells))), cells[0], strict=True):
            assert 0 <= window[0] <= max(place - 5, 0)
            assert min(place + 5, 51) <= window[-1] <= 51
            assert len(window) <= 22
