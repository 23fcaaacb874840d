"""Who can see what.

Two squares see each other if the line between their centres enters no wall. It may brush a wall's corner,
but not on both its sides, so nothing is seen between two diagonal walls. A shut door in a wall is wall.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import ceil, floor

from combat.grid import masks
from combat.grid.board import MAX_SIDE, WALL, Board, Body, Cell
from combat.grid.doors import for_sight
from combat.grid.masks import STRIDE, Mask
from combat.grid.measure import WIDE_CONE, ahead

THROUGH, ONE_SIDE, OTHER_SIDE = 0, 1, 2
BOTH_SIDES = ONE_SIDE | OTHER_SIDE
_WALL_RUN = re.compile(f"{WALL}+")
_MOST_TRACED = 4  # when the two sizes multiply to more, `view` is quicker than tracing each line
_ROUNDING = 1e-9  # far less than any two slopes on a map differ by

_Beam = tuple[float, float]  # its two edges, in columns per row


def trace(start: Cell, end: Cell, aim: tuple[int, int] = (0, 0)) -> Iterator[tuple[int, int, int]]:
    """The squares met from one centre to another: column, row, and whether entered or brushed on a side.

    `aim` moves the far end off its centre, by a quarter of a square each way.
    """
    (x, y), (end_x, end_y) = start, end
    across, down = 4 * (end_x - x) + aim[0], 4 * (end_y - y) + aim[1]
    step_x, step_y = (1 if across > 0 else -1), (1 if down > 0 else -1)
    across, down = abs(across), abs(down)
    lead = across - down  # positive while the next column is nearer than the next row
    while x != end_x or y != end_y:
        if lead > 0:
            x, lead = x + step_x, lead - 2 * down
        elif lead < 0:
            y, lead = y + step_y, lead + 2 * across
        else:
            yield x + step_x, y, ONE_SIDE
            yield x, y + step_y, OTHER_SIDE
            x, y, lead = x + step_x, y + step_y, 2 * (across - down)
        yield x, y, THROUGH


def clear_line(board: Board, start: Cell, end: Cell) -> bool:
    rows, brushed = for_sight(board).rows, 0
    for column, row, side in trace(start, end):
        if rows[row][column] == WALL:
            brushed |= side
            if side == THROUGH or brushed == BOTH_SIDES:
                return False
    return rows[start[1]][start[0]] != WALL


def sees(board: Board, one: Body, other: Body) -> bool:
    """Whether any square of one has a clear line to any square of the other, whichever way they face."""
    if one.size * other.size > _MOST_TRACED:
        larger, smaller = (one, other) if one.size >= other.size else (other, one)
        return bool(view(board, larger) & masks.overlapping(smaller))
    return any(clear_line(board, start, end) for start in one.cells for end in other.cells)


@lru_cache(maxsize=64)
def cone_squares(board: Board, viewer: Body, facing: int, degrees: int = WIDE_CONE) -> frozenset[Cell]:
    """The squares in the viewer's cone that it can see."""
    return frozenset(ahead(viewer, facing, degrees, masks.cells(view(board, viewer))))


@lru_cache(maxsize=512)
def view(board: Board, viewer: Body, depth: int = MAX_SIDE) -> Mask:
    """Every square with a clear line to the viewer, up to `depth` rows away, without tracing each line."""
    board = for_sight(board)
    walls, seen = _wall_runs(board), 0
    for column, row in viewer.cells:
        if board[column, row] != WALL:
            signs = board.rows[row] + WALL
            left, right = signs.rfind(WALL, 0, column) + 1, signs.find(WALL, column) - 1
            seen |= masks.rectangle(left, row, right, row)
            beam = (2.0 * (left - column) - 1, 2.0 * (right - column) + 1)
            for rows in (range(row - 1, -1, -1), range(row + 1, board.height)):
                seen |= _shine([beam], column, rows[:depth], walls, board.width)
    return seen


def _shine(beams: list[_Beam], column: int, rows: range, walls: list[list[_Beam]], width: int) -> Mask:
    """Follow beams of light from row to row. Half of a row's walls lie before its centres, half behind."""
    lit = 0
    for depth, row in enumerate(rows, 1):
        beams = _shade(beams, walls[row], column, depth - 0.5, depth)
        in_row = 0
        for low, high in beams:
            left, right = column + ceil(low * depth - _ROUNDING), column + floor(high * depth + _ROUNDING)
            if right >= 0 and left < width:
                in_row |= (2 << right if right < width else 1 << width) - (1 << left if left > 0 else 1)
        lit |= in_row << row * STRIDE
        beams = _shade(beams, walls[row], column, depth, depth + 0.5)
        if not beams:
            break
    return lit


def _shade(beams: list[_Beam], walls: list[_Beam], column: int, near: float, far: float) -> list[_Beam]:
    """What is left of the beams past those walls. A beam of no width goes out."""
    for left, right in walls:
        left, right = left - column, right - column
        start, end = left / (far if left > 0 else near), right / (near if right > 0 else far)
        past = []
        for low, high in beams:
            if low < start:
                past.append((low, min(start, high)))
            if high > end:
                past.append((max(end, low), high))
        beams = past
    return beams


@lru_cache(maxsize=64)
def _wall_runs(board: Board) -> list[list[tuple[float, float]]]:
    """For each row, the left and right faces of each stretch of wall."""
    return [[(run.start() - 0.5, run.end() - 0.5) for run in _WALL_RUN.finditer(row)] for row in board.rows]
