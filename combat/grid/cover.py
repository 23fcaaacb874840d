"""Finding the cover between an attacker and a target."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from combat.grid import masks
from combat.grid.board import COVERS, OPEN, WALL, Board, Body, Cell, Cover
from combat.grid.doors import for_sight
from combat.grid.measure import distance
from combat.grid.sight import ONE_SIDE, THROUGH, clear_line, trace

_QUARTERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_STURDIEST_FIRST = list(Cover)
_MOST_TO_A_SIDE = 4  # of a creature's squares that lines are traced from and to


@lru_cache(maxsize=1024)
def cover_between(board: Board, attacker: Body, target: Body) -> Cover | None:
    """The sturdiest thing that shelters a target in sight, from the attacker's best square.

    A wall counts if it hides the middle of any quarter of one of the target's squares. It counts as a stone
    wall, and a door in it as that door. Other cover counts if it is in the line to at least half of the
    target's squares. Nothing counts that the attacker stands right behind and the target doesn't.
    """
    left, top = map(min, attacker.at, target.at)
    right, bottom = (max(body.at[axis] + body.size - 1 for body in (attacker, target)) for axis in (0, 1))
    if not masks.rectangle(left, top, right, bottom) & ~masks.standing_room(board):
        return None
    weakest = Cover.STONE_WALL
    for eye in _sample_squares(attacker):
        cover = _cover_from(board, eye, attacker, target)
        if cover is None:
            return None
        weakest = max(weakest, cover, key=_STURDIEST_FIRST.index)
    return weakest


def _sample_squares(body: Body) -> list[Cell]:
    """Its squares, or for a huge creature an even spread of them that includes the corners."""
    if body.size <= _MOST_TO_A_SIDE:
        return body.cells
    offsets = [round(n * (body.size - 1) / (_MOST_TO_A_SIDE - 1)) for n in range(_MOST_TO_A_SIDE)]
    return [(body.at[0] + across, body.at[1] + down) for down in offsets for across in offsets]


def _cover_from(drawn: Board, eye: Cell, attacker: Body, target: Body) -> Cover | None:
    board, squares = for_sight(drawn), _sample_squares(target)

    def shelters(cell: Cell) -> bool:
        return _right_behind(board, target, cell) or not _right_behind(board, attacker, cell)

    if not any(clear_line(drawn, eye, square) for square in squares):
        return Cover.STONE_WALL
    walls = {wall for square in squares for wall in _walls_before(board, eye, square)}
    hiding = {COVERS.get(drawn[wall], Cover.STONE_WALL) for wall in walls if shelters(wall)}
    screened = Counter(
        cover
        for square in squares
        for cover in {COVERS[board[cell]] for cell in _cover_before(board, eye, square) if shelters(cell)}
    )
    return next((cover for cover in Cover if cover in hiding or 2 * screened[cover] >= len(squares)), None)


def _walls_before(board: Board, eye: Cell, square: Cell) -> Iterator[Cell]:
    rows = board.rows
    for quarter in _QUARTERS:
        for column, row, side in trace(eye, square, quarter):
            if rows[row][column] == WALL and side == THROUGH:
                yield column, row


def _cover_before(board: Board, eye: Cell, square: Cell) -> Iterator[Cell]:
    """Cover that the line enters, or that closes a diagonal gap which the line goes through."""
    rows, beside = board.rows, eye
    for column, row, side in trace(eye, square):
        if side == ONE_SIDE:
            beside = column, row
        elif rows[row][column] != OPEN and (side == THROUGH or board[beside] != OPEN):
            met = [(column, row)] if side == THROUGH else [(column, row), beside]
            yield from (cell for cell in met if board[cell] != WALL)


def _right_behind(board: Board, body: Body, cell: Cell) -> bool:
    """Whether the body is next to that square, or to a straight row of the same cover that includes it."""
    if distance(body, Body(cell)) <= 1:
        return True
    (left, top), (column, row), sign = body.at, cell, board[cell]
    if sign == WALL:
        return False
    if row in (top - 1, top + body.size):
        return all(board[x, row] == sign for x in range(min(column, left), max(column, left) + 1))
    if column in (left - 1, left + body.size):
        return all(board[column, y] == sign for y in range(min(row, top), max(row, top) + 1))
    return False
