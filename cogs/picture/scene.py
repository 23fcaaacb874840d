"""What a picture of the map shows, as plain data."""

from typing import NamedTuple

from combat.grid.board import Board, Body, Cell


class Token(NamedTuple):
    body: Body
    label: str  # one to three characters
    side: int  # 0 is the party and 1 its enemies
    facing: int | None = None
    health: float | None = None  # from 0 to 1
    current: bool = False
    fallen: bool = False
    hidden: bool = False


class Area(NamedTuple):
    """The squares of an ability."""

    squares: frozenset[Cell]
    colour: str
    filled: bool = True
    aim: Cell | None = None  # a square to mark with its name


class ShadeKey(NamedTuple):
    """What the key under the map calls its shades."""

    reachable: str = ""
    unseen: str = ""


class Scene(NamedTuple):
    board: Board
    tokens: tuple[Token, ...] = ()
    cone: frozenset[Cell] = frozenset()
    reachable: frozenset[Cell] = frozenset()
    whole: bool = False  # else a map too large to read on a phone is shown in close-up
    areas: tuple[Area, ...] = ()
    key: ShadeKey = ShadeKey()
