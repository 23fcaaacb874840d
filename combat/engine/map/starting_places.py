"""Choosing squares for everyone who is not on the map: each side together, and apart from the others."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from operator import or_

from combat.engine.map.routes import standing
from combat.engine.state.combatant import Combatant, Side
from combat.engine.state.fight import Fight
from combat.grid import masks
from combat.grid.board import Board, Body, Cell
from combat.grid.masks import Mask
from combat.grid.paths import Terrain
from combat.grid.placing import place_around
from combat.refusals import Refusal
from combat.text import _

_MOST_FROM_MIDDLE = 4  # metres, so that on a large map the sides still meet in a round or two


def unplaced(fight: Fight) -> list[Combatant]:
    """Those who are still in the fight, and have no square on its map."""
    return [c for c in fight.combatants.values() if c.at is None and not c.out] if fight.board else []


def place_by_side(fight: Fight, board: Board, tokens: Sequence[Combatant]) -> None:
    """The hidden are placed last, and nobody is placed by where they are, so that nothing gives them away."""
    batches: dict[tuple[bool, str], list[Combatant]] = {}
    for token in sorted(tokens, key=lambda token: (token.hidden, token.side != Side.PARTY)):
        batches.setdefault((token.hidden, token.side), []).append(token)
    starts = _starting_squares(_battleground(board, masks.occupied(body for _side, body in _seen(fight))))
    for (_hidden, side), members in batches.items():
        seen = _seen(fight)
        enemies = [body for other, body in seen if other != side]
        middle = next((body for other, body in seen if other == side), None) or _farthest(starts, enemies)
        taken = masks.occupied(body for _other, body in standing(fight))
        placed = _apart(board, middle, [member.size for member in members], taken, masks.occupied(enemies))
        for member, body in zip(members, placed, strict=True):
            member.at = body.at


def _seen(fight: Fight) -> list[tuple[str, Body]]:
    """The side and the squares of each token that the players can see."""
    return [(other.side, body) for other, body in standing(fight) if not other.hidden]


def _battleground(board: Board, occupied: Mask) -> list[Cell]:
    """The largest stretch of open squares with no wall or shut door across it. One with tokens goes first."""
    terrain, left, stretches = Terrain(board, 1), masks.standing_room(board), list[Mask]()
    if not left:
        raise Refusal(_("The map has no open square."))
    while left:
        stretches.append(reduce(or_, terrain.waves(masks.bit(masks.first(left)))))
        left &= ~stretches[-1]
    return masks.cells(max(stretches, key=lambda squares: (bool(squares & occupied), squares.bit_count())))


def _starting_squares(cells: Sequence[Cell]) -> list[Cell]:
    """One to each side of the middle. The two that lie the long way come first."""
    columns, rows = zip(*cells, strict=True)
    width, height = max(columns) - min(columns), max(rows) - min(rows)
    x, y = min(columns) + width / 2, min(rows) + height / 2
    across, down = (min(length / 3, _MOST_FROM_MIDDLE) for length in (width, height))
    west_east, north_south = [(x - across, y), (x + across, y)], [(x, y - down), (x, y + down)]
    wanted = west_east + north_south if width >= height else north_south + west_east
    return [min(cells, key=lambda cell: math.dist(cell, point)) for point in wanted]


def _farthest(squares: Sequence[Cell], enemies: Sequence[Body]) -> Body:
    return Body(max(squares, key=lambda cell: min((math.dist(cell, each.at) for each in enemies), default=0)))


def _apart(board: Board, middle: Body, sizes: Sequence[int], taken: Mask, enemies: Mask) -> list[Body]:
    """Nobody starts next to an enemy, if there is room for that."""
    with suppress(Refusal):
        return place_around(board, middle, sizes, taken | masks.around(enemies))
    return place_around(board, middle, sizes, taken)
