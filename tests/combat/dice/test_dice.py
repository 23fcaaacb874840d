from collections import Counter
from itertools import product

import pytest

from combat.dice import Dice, evaluate, parse, read_faces
from combat.dice.odds import spread
from combat.words import Refusal


def rolled(text, *faces):
    def never(sides):
        raise AssertionError(f"a d{sides} was rolled that the test gave no face for")

    dice = Dice(never, faces)
    outcome = evaluate(parse(text).tree, dice)
    assert not dice.entered
    return outcome.total


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        *((die, [12], 12) for die in ("1D20", "1д20", "1к20", "1T20", "d20", "1 d20", " D20 ")),
        ("1d20–1", [12], 11),
        ("1d20 − 1", [12], 11),
        ("2T6+3", [2, 5], 10),
        ("4d6+2", [1, 2, 3, 4], 12),
        ("2+3*4", [], 14),
        ("(1d6+2)*3", [4], 18),
        ("2d6x2", [1, 2], 6),
        ("2d6 × 2", [1, 2], 6),
        ("1d6/2", [5], 2),
        ("10-2-3", [], 5),
        ("-1d4+10", [3], 7),
        ("4d6kh3", [1, 6, 3, 5], 14),
        ("4d6k3", [1, 6, 3, 5], 14),
        ("4d6dl1", [1, 6, 3, 5], 14),
        ("4d6dh1", [1, 6, 3, 5], 9),
        ("2d20kl", [17, 4], 4),
        ("1d10!", [10, 10, 3], 23),
        ("2d6!kh1", [6, 1, 5], 7),
        ("d%", [73], 73),
        ("2d6[fire] + 1d4 [cold]", [1, 2, 3], 6),
    ],
)
def test_notation(text, faces, total):
    assert rolled(text, *faces) == total


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("1d20 + 5 to hit", "to hit"),
        ("1d20+5 damage", "damage"),
        ("1d20+5 # удар — раз", "удар — раз"),
        ("1d20+5", ""),
    ],
)
def test_words_after_the_roll_are_its_label(text, label):
    assert (rolled(text, 10), parse(text).label) == (15, label)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9999999d6", "dice can be rolled"),
        ("600d6+600d6", "dice can be rolled"),
        ("(" * 500 + "1" + ")" * 500, "nested"),
        ("9" * 5000, "digits"),
        ("1+" * 300 + "1", "characters"),
        ("1d0", "sides"),
        ("1d1!", "for ever"),
        ("1/0", "divides by zero"),
        ("999999999*999999999", "too large"),
        ("2d6kh3", "more dice than it rolls"),
        *(
            (text, "not a roll")
            for text in ("", "hit", "1d20 5", "1d20 d4", "1d20+", "1d20 + five", "(1d6", "4d6 kh3")
        ),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        rolled(text)


def test_a_thousand_dice_can_be_rolled():
    assert rolled("1000d6", *[2] * 1000) == 2000


@pytest.mark.parametrize("text", ["10 4", "10,4", "10, 4", " 10;4 ", "10+4", "[10, 4]"])
def test_faces_as_people_type_them(text):
    assert read_faces(text) == (10, 4)


@pytest.mark.parametrize("text", ["0", "ten", "-3", "4.5"])
def test_what_is_no_face_is_refused(text):
    with pytest.raises(Refusal, match="not a die's face"):
        read_faces(text)


def test_an_impossible_face_is_refused():
    with pytest.raises(Refusal, match="can't show"):
        rolled("1d6", 7)


@pytest.mark.parametrize(
    ("text", "sides"), [("2d6+3", [6, 6]), ("3d4kh2", [4] * 3), ("3d4dh1-1d6/2", [4, 4, 4, 6])]
)
def test_a_spread_is_every_way_the_dice_can_fall(text, sides):
    falls = list(product(*(range(1, each + 1) for each in sides)))
    counted = Counter(rolled(text, *faces) for faces in falls)
    assert spread(text) == pytest.approx({total: ways / len(falls) for total, ways in counted.items()})


def test_an_exploding_d6_averages_four_and_a_fifth():
    assert sum(total * chance for total, chance in spread("1d6!").items()) == pytest.approx(3.5 * 6 / 5)
