import pytest

from combat.grid.board import Board, Body, Cover
from combat.grid.cover import cover_between
from tests.combat.grid.scenery import board, random_boards, scatter


def sheltered(text):
    """The cover of `t` against `a`."""
    plan = board(text)

    def find(letter):
        top = next(y for y, row in enumerate(plan.rows) if letter in row)
        return Body((plan.rows[top].index(letter), top), plan.rows[top].count(letter))

    return cover_between(board(text.replace("a", ".").replace("t", ".")), find("a"), find("t"))


@pytest.mark.parametrize(
    ("text", "cover"),
    [
        pytest.param("a...t", None, id="in the open"),
        pytest.param("a..Ct", Cover.CART, id="behind a cart"),
        pytest.param("a.C.t", Cover.CART, id="a cart halfway"),
        pytest.param("aC..t", None, id="the attacker's own cart"),
        pytest.param("aCt", Cover.CART, id="a cart they share"),
        pytest.param("a..tC", None, id="a cart beyond"),
        pytest.param("a...t ...C.", None, id="a cart to the side"),
        pytest.param("a.ATOt", Cover.LARGE_TREE, id="the sturdiest counts"),
        pytest.param("aS..%t", Cover.BRAMBLES, id="each behind their own"),
        pytest.param("aO .t", None, id="a barrel beside a diagonal blow"),
        pytest.param("aO %t", Cover.BARREL, id="through a diagonal gap"),
        pytest.param("##### a...t #####", None, id="down a corridor"),
        pytest.param("a.. ..# ..t", Cover.STONE_WALL, id="half behind a corner"),
        pytest.param("a#. ... ..t", None, id="the attacker's own corner"),
        pytest.param("a# .t", Cover.STONE_WALL, id="a corner they share"),
        pytest.param("a........ WWWWWWWWW ......... ........t", None, id="aslant over the attacker's fence"),
        pytest.param("t........ WWWWWWWWW ......... ........a", Cover.WOODEN_WALL, id="the target's fence"),
        pytest.param("....#tt a....tt", Cover.STONE_WALL, id="an ogre partly behind a wall"),
        pytest.param("......ttt a.....ttt .....Ottt", None, id="a giant behind a barrel"),
        pytest.param("aa...Ot aa..... ....... .......", Cover.BARREL, id="a barrel against an ogre"),
        pytest.param("aaa.O.t aaa.... aaa....", None, id="a giant looks round a barrel"),
    ],
)
def test_cover(text, cover):
    assert sheltered(text) == cover


def test_turning_the_map_over_changes_nothing():
    for chance, plan in random_boards(200, signs="#CW"):
        bodies = scatter(chance, plan, [1, chance.choice([1, 2])])
        if len(bodies) == 2:
            turned = Board(tuple(map("".join, zip(*plan.rows, strict=True))))
            moved = [Body(body.at[::-1], body.size) for body in bodies]
            assert cover_between(plan, *bodies) == cover_between(turned, *moved)
