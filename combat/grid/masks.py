"""Sets of squares as the bits of one integer, so that one operation works on a whole map."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import compress
from operator import or_
from typing import TypeAlias

from combat.grid.board import MAX_SIDE, WALKABLE, Board, Body, Cell

Mask: TypeAlias = int

STRIDE = MAX_SIDE + 1  # the spare column keeps a shift from wrapping round to the next row
_CELLS = [(column, row) for row in range(MAX_SIDE) for column in range(STRIDE)]
_FIRST_COLUMN = sum(1 << row * STRIDE for row in range(MAX_SIDE))
_LARGEST_MAP = _FIRST_COLUMN * ((1 << MAX_SIDE) - 1)
_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")


def bit(cell: Cell) -> Mask:
    return 1 << cell[1] * STRIDE + cell[0]


def rectangle(left: int, top: int, right: int, bottom: int) -> Mask:
    """Edges included, and clipped to the largest map."""
    left, top, right, bottom = max(left, 0), max(top, 0), min(right, MAX_SIDE - 1), min(bottom, MAX_SIDE - 1)
    if left > right or top > bottom:
        return 0
    column = _FIRST_COLUMN >> (MAX_SIDE - 1 - bottom + top) * STRIDE
    return column * ((2 << right) - (1 << left)) << top * STRIDE


def overlapping(body: Body, size: int = 1) -> Mask:
    """Where a body of that size would overlap this one. For size 1, that is its footprint."""
    column, row = body.at
    return rectangle(column - size + 1, row - size + 1, column + body.size - 1, row + body.size - 1)


def occupied(bodies: Iterable[Body], size: int = 1) -> Mask:
    """Where a body of that size would overlap any of these."""
    return reduce(or_, (overlapping(body, size) for body in bodies), 0)


def inside(squares: Mask, size: int) -> Mask:
    """Where a body of that size would stand wholly on those squares."""
    for _ in range(size - 1):
        squares &= squares >> 1
        squares &= squares >> STRIDE
    return squares


def touching(squares: Mask, size: int) -> Mask:
    """Where a body of that size would stand on any of those squares."""
    for _ in range(size - 1):
        squares |= squares >> 1 & _LARGEST_MAP
        squares |= squares >> STRIDE
    return squares


@lru_cache(maxsize=1024)
def standing_room(board: Board, size: int = 1) -> Mask:
    """Where a body of that size could stand if it had the map to itself."""
    return inside(holding(board, WALKABLE), size)


@lru_cache(maxsize=256)
def holding(board: Board, signs: str) -> Mask:
    """The squares that hold any of those signs."""
    digits = bytes(ord("1" if chr(code) in signs else "0") for code in range(256))
    return int("".join(row.ljust(STRIDE) for row in board.rows).encode().translate(digits)[::-1], 2)


def around(squares: Mask) -> Mask:
    """Those squares and their eight neighbours."""
    squares |= (squares << 1 | squares >> 1) & _LARGEST_MAP
    return (squares | squares << STRIDE | squares >> STRIDE) & _LARGEST_MAP


def joined(start: Mask, squares: Mask) -> Mask:
    """Those of the squares that touch the start, or touch one that does, and so on."""
    found = around(start) & squares
    while (more := around(found) & squares) != found:
        found = more
    return found


def within(target: Body, metres: int, size: int = 1) -> Mask:
    """Where a body of that size would be at most so far from the target, whatever lies between."""
    (column, row), near = target.at, 0
    for down in range(min(metres, MAX_SIDE) + 1):
        across = min(metres - down // 2, 2 * (metres - down) + 1)
        near |= rectangle(
            column - across, row - down, column + target.size - 1 + across, row + target.size - 1 + down
        )
    return touching(near, size)


def cells(squares: Mask) -> list[Cell]:
    """In reading order."""
    return list(compress(_CELLS, f"{squares:b}".encode().translate(_DIGITS_TO_FLAGS)[::-1]))


def first(squares: Mask) -> Cell:
    return _CELLS[(squares & -squares).bit_length() - 1]


class Occupancy:
    """The squares that bodies stand on, kept up to date as they move. Bodies may overlap."""

    def __init__(self, bodies: Iterable[Body]) -> None:
        self.squares: Mask = 0
        self._counts = Counter[Cell]()
        for body in bodies:
            self.add(body)

    def add(self, body: Body) -> None:
        for cell in body.cells:
            self._counts[cell] += 1
        self.squares |= overlapping(body)

    def remove(self, body: Body) -> None:
        for cell in body.cells:
            self._counts[cell] -= 1
            if not self._counts[cell]:
                self.squares &= ~bit(cell)
