"""Finding free squares to put creatures on."""

from collections.abc import Iterator, Sequence

from combat.grid import masks
from combat.grid.board import COVERS, WALKABLE, WALL, Board, Body, Cell
from combat.grid.masks import Mask
from combat.grid.notation import cell_name
from combat.grid.paths import Terrain
from combat.refusals import Refusal
from combat.text import _


def fits(board: Board, body: Body, others: Sequence[Body] = ()) -> bool:
    room = masks.standing_room(board, body.size) & ~masks.occupied(others, body.size)
    return body.at in board and bool(room & masks.bit(body.at))


def check_fits(board: Board, body: Body, others: Sequence[Body] = ()) -> None:
    """Refuse a place, naming the square that is in the way."""
    taken = masks.occupied(others)
    for cell in body.cells:
        if cell not in board:
            raise Refusal(
                _(
                    "At {cell}, a creature of {size} × {size} squares would be partly off the map.",
                    cell=cell_name(body.at),
                    size=body.size,
                )
            )
        if board[cell] == WALL:
            raise Refusal(_("{cell} is a wall.", cell=cell_name(cell)))
        if board[cell] not in WALKABLE:
            raise Refusal(_("{cell} is blocked: {cover}.", cell=cell_name(cell), cover=COVERS[board[cell]]))
        if taken & masks.bit(cell):
            raise Refusal(_("{cell} is taken.", cell=cell_name(cell)))


def place_in(board: Board, span: Sequence[Cell], sizes: Sequence[int], taken: Mask = 0) -> list[Body]:
    """A place for each size, in the span's order. A large body sticks out of the span only if it must."""
    free = masks.standing_room(board) & ~taken
    spanned = sum(map(masks.bit, set(span)))
    placed: list[Body] = []
    untried: dict[tuple[int, bool], Iterator[Cell]] = {}  # room only shrinks, so no square is tried twice
    for size in sizes:
        wholly_inside = masks.inside(free & spanned, size)
        room = wholly_inside or masks.inside(free, size) & spanned
        if not room:
            raise _no_room(len(placed), len(sizes))
        cells = untried.setdefault((size, bool(wholly_inside)), iter(span))
        placed.append(Body(next(cell for cell in cells if room & masks.bit(cell)), size))
        free &= ~masks.overlapping(placed[-1])
    return placed


def place_around(board: Board, middle: Body, sizes: Sequence[int], taken: Mask = 0) -> list[Body]:
    """A place for each size, at the shortest walking distance from `middle`."""
    free = masks.standing_room(board) & ~taken
    waves, near = Terrain(board, 1).waves(masks.overlapping(middle)), 0
    placed: list[Body] = []
    for size in sizes:
        while not (room := masks.inside(free & near, size)):
            if (wave := next(waves, None)) is None:
                raise _no_room(len(placed), len(sizes))
            near |= wave
        placed.append(Body(masks.first(room), size))
        free &= ~masks.overlapping(placed[-1])
    return placed


def _no_room(placed: int, wanted: int) -> Refusal:
    return Refusal(_("There is room there for {placed} of {wanted}.", placed=placed, wanted=wanted))
