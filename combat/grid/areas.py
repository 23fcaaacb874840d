"""The squares of a burst, a cone and a line. Each stops at walls."""

from functools import lru_cache
from itertools import islice

from combat.grid import masks
from combat.grid.board import MAX_SIDE, WALL, Board, Body, Cell
from combat.grid.masks import Mask
from combat.grid.measure import centre
from combat.grid.sight import THROUGH, trace, view


@lru_cache(maxsize=256)
def burst(board: Board, middle: Body, metres: int) -> Mask:
    """The squares within so many metres of the middle that it has a clear line to."""
    depth = min(metres, MAX_SIDE)
    return (
        masks.within(middle, min(metres, 2 * MAX_SIDE))
        & view(board, middle, depth)
        & ~masks.holding(board, WALL)
    )


def cone(board: Board, user: Body, aim: Body, metres: int) -> Mask:
    """A quarter of a circle, with the aim in its middle."""
    (x, y), (aim_x, aim_y) = centre(user), centre(aim)
    across, down = aim_x - x, aim_y - y
    squares = 0
    for column, row in masks.cells(burst(board, user, metres) & ~masks.overlapping(user)):
        to_x, to_y = 2 * column + 1 - x, 2 * row + 1 - y
        if to_x * across + to_y * down >= abs(to_x * down - to_y * across):
            squares |= masks.bit((column, row))
    return squares


def line(board: Board, user: Body, aim: Body, metres: int) -> Mask:
    """One square wide, through the aim and on past it."""
    squares = sum(masks.bit(cell) for cell in ray(board, *_facing_squares(user, aim)))
    return squares & burst(board, user, metres) & ~masks.overlapping(user)


def ray(board: Board, start: Cell, through: Cell) -> list[Cell]:
    """The squares after `start` on the straight line through another, up to the edge of the map."""
    far = (start[0] + (through[0] - start[0]) * MAX_SIDE, start[1] + (through[1] - start[1]) * MAX_SIDE)
    entered = ((column, row) for column, row, side in trace(start, far) if side == THROUGH)
    return [cell for cell in islice(entered, 2 * MAX_SIDE) if cell in board]


def _facing_squares(one: Body, other: Body) -> tuple[Cell, Cell]:
    """The square of each that is nearest to the other's centre."""

    def nearest(body: Body, to: Body) -> Cell:
        x, y = centre(to)
        return min(body.cells, key=lambda cell: (2 * cell[0] + 1 - x) ** 2 + (2 * cell[1] + 1 - y) ** 2)

    return nearest(one, other), nearest(other, one)
