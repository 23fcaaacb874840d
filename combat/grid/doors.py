"""Doors. Any door can be opened. A shut one stops sight if it stands in a wall, and is cover if not."""

from collections.abc import Iterator
from functools import lru_cache

from combat.grid import masks
from combat.grid.board import DOORS, OPEN, OPENED, SHUT, WALL, Board, Cell
from combat.grid.masks import Mask


def door_at(board: Board, cell: Cell) -> Mask:
    """The squares of the door there. Touching squares with the same sign are one wide door."""
    return masks.joined(masks.bit(cell), masks.holding(board, board[cell]))


def doors(board: Board, among: Mask = -1) -> Iterator[tuple[Cell, Mask]]:
    """Each door that has any of those squares: the first such square, and the whole door."""
    left = masks.holding(board, DOORS) & among
    while left:
        cell = masks.first(left)
        door = door_at(board, cell)
        yield cell, door
        left &= ~door


def is_open(board: Board, cell: Cell) -> bool:
    return board[cell] in SHUT


def with_door_toggled(board: Board, cell: Cell) -> Board:
    """A copy in which that door is open if it was shut, and shut if it was open."""
    return board.painted(masks.cells(door_at(board, cell)), (OPENED | SHUT)[board[cell]])


@lru_cache(maxsize=256)
def for_sight(board: Board) -> Board:
    """A copy in which open doors are open ground, and shut doors that stand in a wall are wall."""
    every = masks.holding(board, DOORS)
    if not every:
        return board
    opened = every & masks.standing_room(board)
    walled = masks.joined(masks.holding(board, WALL), every) & ~opened
    return board.painted(masks.cells(opened), OPEN).painted(masks.cells(walled), WALL)
