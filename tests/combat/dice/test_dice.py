from collections import Counter
from itertools import product

import pytest

from combat.dice import Dice, evaluate, parse, read_faces
from combat.dice.odds import distribution, summed_distribution
from combat.refusals import Refusal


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
        ("2d6 fire + 1d4 cold", [1, 2, 3], 6),
        ("1d8+3 slashing plus 1d6 fire", [4, 5], 12),
        ("1д8 рубящий плюс д6 огонь минус 1", [4, 5], 8),
        ("1d20+5 attack +2", [10], 17),
        ("1d20+5 attack+2 flanking – 1 (shaken)", [10], 16),
        ("1d20+5 # attack +2", [10], 17),
        ("(2d6 fire + 1d4 cold) x2", [1, 2, 3], 12),
        ("2d6 fire x2", [1, 2], 6),
        ("2d6 r2", [2, 5, 4], 9),
        ("2d6r2", [2, 2, 1], 3),
        ("2d6r<3 + 1", [1, 6, 3], 10),
        ("2d6ro<=3", [1, 6, 3, 4], 10),
        ("4d6r1kh3", [1, 6, 2, 3, 4], 13),
        ("4d6kh3r1", [1, 6, 2, 3, 4], 13),
        ("1d10!r1", [1, 10, 4], 14),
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
        ("1d20+5 two-handed (raging) ", "two-handed (raging)"),
        ("1d20+5: hit + run", "hit + run"),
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
        ("1d20+7/+2", "several attacks"),
        ("1d20 + 4 / −1", "several attacks"),
        ("1d8+3/19–20", "threat range"),
        *((text, "one re-roll") for text in ("2d6r7", "2d6r0", "2d6r<1", "2d6r1r2")),
        *(
            (text, "would not count")
            for text in (
                "2d6 fire 1d4 cold",
                "1d8 and d6",
                "7 # 2d6",
                "5 [and 3]",
                "5 hex 2",
                "5 Goblin-2",
                "5 (or 3)",
            )
        ),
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
    assert distribution(text) == pytest.approx({total: ways / len(falls) for total, ways in counted.items()})


def test_an_exploding_d6_averages_four_and_a_fifth():
    assert sum(total * chance for total, chance in distribution("1d6!").items()) == pytest.approx(3.5 * 6 / 5)


@pytest.mark.parametrize(
    ("text", "chances"),
    [
        ("1d4r2", {1: 5 / 16, 2: 1 / 16, 3: 5 / 16, 4: 5 / 16}),
        ("1d4r<3", {1: 2 / 16, 2: 2 / 16, 3: 6 / 16, 4: 6 / 16}),
        ("2d2r1", {2: 1 / 16, 3: 6 / 16, 4: 9 / 16}),
        ("2d2r1kh1", {1: 1 / 16, 2: 15 / 16}),
    ],
)
def test_the_odds_of_a_reroll(text, chances):
    assert distribution(text) == pytest.approx(chances)


def test_the_odds_of_a_hundred_dice_are_exact():
    chances = distribution("100d12")
    assert sum(total * chance for total, chance in chances.items()) == pytest.approx(650)
    assert chances[100] == 1 / 12**100


@pytest.mark.parametrize(
    "notations",
    [["100d1000"], ["50d12*9+50d12"], ["40d6"] * 10, ["1000d1kh1"] * 50, ["200d6r1"], ["0d999999r1"]],
)
def test_odds_past_the_limit_are_refused(notations):
    with pytest.raises(Refusal, match="too many outcomes"):
        summed_distribution(notations)


def test_the_odds_of_a_big_critical_are_within_the_limit():
    assert sum(
        total * chance for total, chance in summed_distribution(["20d6"] * 4).items()
    ) == pytest.approx(280)
