"""The map's squares, and a creature's footprint on them."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple, TypeAlias

import msgspec

from combat.refusals import Refusal
from combat.text import N_, Term, _

Cell: TypeAlias = tuple[int, int]  # column and row, from 0; A1 is the top left

MAX_SIDE = 52
OPEN = "."
WALL = "#"  # stops movement and sight


class Cover(Term):
    """What a square can hold that stops movement, but can be seen and shot past. Sturdiest first."""

    STONE_WALL = N_("stone wall")
    LARGE_TREE = N_("large tree")
    BRICK_WALL = N_("brick wall")
    STEEL_DOOR = N_("steel door")
    HEAVY_DOOR = N_("heavy door")
    WOODEN_WALL = N_("wooden wall")
    CART = N_("cart")
    BARREL = N_("barrel")
    THATCH = N_("thatch")
    BRAMBLES = N_("brambles")
    TENT = N_("tent")

    @property
    def sign(self) -> str:
        return _SIGN_OF[self]


COVERS = {
    "S": Cover.STONE_WALL,
    "T": Cover.LARGE_TREE,
    "B": Cover.BRICK_WALL,
    "I": Cover.STEEL_DOOR,
    "D": Cover.HEAVY_DOOR,
    "W": Cover.WOODEN_WALL,
    "C": Cover.CART,
    "O": Cover.BARREL,
    "H": Cover.THATCH,
    "%": Cover.BRAMBLES,
    "A": Cover.TENT,
    "L": Cover.STEEL_DOOR,
    "U": Cover.HEAVY_DOOR,
}
OPENED = {"I": "L", "D": "U"}  # a shut door's sign, and its sign when open
SHUT = {opened: shut for shut, opened in OPENED.items()}
DOORS = "".join([*OPENED, *SHUT])
WALKABLE = "".join([OPEN, *SHUT])
SIGNS = "".join([OPEN, WALL, *COVERS])
_Row: TypeAlias = Annotated[str, msgspec.Meta(pattern=rf"\A[{SIGNS}]{{1,{MAX_SIDE}}}\Z")]
_SIGN_OF = {cover: sign for sign, cover in COVERS.items() if sign not in WALKABLE}


class Door(Term):
    OPEN = N_("open door")
    SHUT = N_("shut door")


class Direction(Term):
    """The names of the eight facings. A facing is kept as its place in this list."""

    NORTH = N_("north")
    NORTH_EAST = N_("north-east")
    EAST = N_("east")
    SOUTH_EAST = N_("south-east")
    SOUTH = N_("south")
    SOUTH_WEST = N_("south-west")
    WEST = N_("west")
    NORTH_WEST = N_("north-west")

    @property
    def facing(self) -> int:
        return DIRECTIONS.index(self)


DIRECTIONS = tuple(Direction)
STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # by facing


class Body(NamedTuple):
    """A creature's footprint."""

    at: Cell  # its top left square
    size: int = 1  # squares to a side

    @property
    def cells(self) -> list[Cell]:
        column, row = self.at
        return [(column + across, row + down) for down in range(self.size) for across in range(self.size)]


class Board(msgspec.Struct, frozen=True):
    """A map as rows of text, with one character for each square: `OPEN`, `WALL`, or a key of `COVERS`."""

    rows: Annotated[tuple[_Row, ...], msgspec.Meta(min_length=1, max_length=MAX_SIDE)]

    def __post_init__(self) -> None:
        if len(set(map(len, self.rows))) > 1:
            raise ValueError("The rows differ in length")

    @classmethod
    def empty(cls, width: int, height: int) -> "Board":
        check_size(width, height)
        return cls((OPEN * width,) * height)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[1]][cell[0]]

    def painted(self, cells: Iterable[Cell], sign: str) -> "Board":
        """A copy in which those squares hold that sign."""
        rows = [list(row) for row in self.rows]
        for column, row in cells:
            rows[row][column] = sign
        return Board(tuple("".join(row) for row in rows))


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise Refusal(
            _(
                "A map has 1 to {limit} squares to a side, and this one would be {width} × {height}.",
                limit=MAX_SIDE,
                width=width,
                height=height,
            )
        )
