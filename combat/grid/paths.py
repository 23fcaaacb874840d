"""Ways across the map.

Diagonals of 1, 2, 1, 2 are diagonals of 1½ with the total rounded down. So the search counts half metres,
2 for a straight step and 3 for a diagonal, and the path with the fewest is also the cheapest in metres.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from math import ceil, dist, floor
from typing import NamedTuple, TypeAlias

from combat.grid import masks
from combat.grid.board import STEPS, Board, Body, Cell
from combat.grid.masks import STRIDE, Mask
from combat.grid.measure import centre
from combat.grid.sight import view

_STRAIGHT, _DIAGONAL = 2, 3


class Crowd(NamedTuple):
    """Everybody on the map but the one who moves."""

    blocking: Sequence[Body] = ()
    passable: Sequence[Body] = ()  # can be walked through, but not stopped on


class Step(NamedTuple):
    at: Cell
    cost: int  # metres so far
    parity: int  # 1 if the next diagonal costs 2; a move that goes on from here starts with this


Path: TypeAlias = list[Step]  # the first is where the body stands, at no cost

NOBODY = Crowd()


class Terrain:
    """The map as it is for a body of one size. Every mask is of places for its top left square."""

    def __init__(self, board: Board, size: int, crowd: Crowd = NOBODY) -> None:
        room = masks.standing_room(board, size)
        self.passable = room & ~masks.occupied(crowd.blocking, size)
        self.free = self.passable & ~masks.occupied(crowd.passable, size)
        # A diagonal may cut one corner, but not go between two.
        east, west, south, north = room >> 1, room << 1, room >> STRIDE, room << STRIDE
        self._may_leave = {
            (1, 1): east | south,
            (-1, 1): west | south,
            (1, -1): east | north,
            (-1, -1): west | north,
        }

    def allows(self, start: Cell, end: Cell) -> bool:
        """Whether a step between those neighbours can be taken."""
        corner = self._may_leave.get((end[0] - start[0], end[1] - start[1]))
        return bool(self.passable & masks.bit(end) and (corner is None or corner & masks.bit(start)))

    def waves(self, start: Mask) -> Iterator[Mask]:
        """The places first reached after 0, 1, 2, ... half metres."""
        south_east, south_west, north_east, north_west = self._may_leave.values()
        unseen = self.passable & ~start
        three_ago, two_ago, last = 0, 0, start
        while three_ago or two_ago or last:
            yield last
            wave = two_ago << 1 | two_ago >> 1 | two_ago << STRIDE | two_ago >> STRIDE
            if three_ago:
                wave |= (three_ago & south_east) << STRIDE + 1 | (three_ago & south_west) << STRIDE - 1
                wave |= (three_ago & north_east) >> STRIDE - 1 | (three_ago & north_west) >> STRIDE + 1
            wave &= unseen
            unseen ^= wave
            three_ago, two_ago, last = two_ago, last, wave


def path_to(board: Board, body: Body, goal: Cell, crowd: Crowd = NOBODY, parity: int = 0) -> Path | None:
    """The cheapest path that ends with the body's top left square on the goal."""
    if goal not in board:
        return None
    return _cheapest(Terrain(board, body.size, crowd), body, masks.bit(goal), Body(goal), parity)


def path_near(
    board: Board, body: Body, target: Body, reach: int = 1, crowd: Crowd = NOBODY, parity: int = 0
) -> Path | None:
    """The cheapest path to anywhere that has the target within reach and in sight."""
    goals = _within_reach(board, body.size, target, reach)
    return _cheapest(Terrain(board, body.size, crowd), body, goals, target, parity)


def reachable(
    board: Board, body: Body, budget: int, crowd: Crowd = NOBODY, parity: int = 0
) -> frozenset[Cell]:
    """Every goal that `path_to` can reach for at most that many metres."""
    terrain = Terrain(board, body.size, crowd)
    waves = islice(terrain.waves(masks.bit(body.at)), max(0, 2 * budget + 2 - parity))
    return frozenset(masks.cells(sum(waves) & terrain.free))


def charge_line(
    board: Board, body: Body, target: Body, reach: int = 1, crowd: Crowd = NOBODY, parity: int = 0
) -> Path | None:
    """The shortest straight run that stops as the target comes within reach. Anybody in the way spoils it."""
    terrain = Terrain(board, body.size, Crowd([*crowd.blocking, *crowd.passable, target]))
    goals = _within_reach(board, body.size, target, reach) & terrain.free
    if goals & masks.bit(body.at):
        return _priced([body.at], parity)
    for goal in sorted(masks.cells(goals), key=lambda goal: (_halves(body.at, goal), dist(body.at, goal))):
        for line in _straight_lines(body.at, goal):
            route = [body.at]
            for cell in line:
                if not terrain.allows(route[-1], cell):
                    break
                route.append(cell)
                if goals & masks.bit(cell):
                    return _priced(route, parity)
    return None


def _within_reach(board: Board, size: int, target: Body, reach: int) -> Mask:
    (column, row), near = target.at, 0
    for down in range(min(reach, board.height) + 1):
        across = min(reach - down // 2, 2 * (reach - down) + 1)
        near |= masks.rectangle(
            column - across, row - down, column + target.size - 1 + across, row + target.size - 1 + down
        )
    in_sight = view(board, target, reach + size + target.size)
    return masks.touching(near, size) & masks.touching(in_sight, size) & ~masks.overlapping(target, size)


def _cheapest(terrain: Terrain, body: Body, goals: Mask, towards: Body, parity: int) -> Path | None:
    goals &= terrain.free
    waves = []
    for wave in terrain.waves(masks.bit(body.at)) if goals else ():
        waves.append(wave)
        if wave & goals:
            ends = masks.cells(wave & goals)
            end = min(ends, key=lambda cell: dist(centre(Body(cell, body.size)), centre(towards)))
            return _priced(_retrace(terrain, waves, body.at, end), parity)
    return None


def _retrace(terrain: Terrain, waves: list[Mask], start: Cell, end: Cell) -> list[Cell]:
    """Walk back through the waves, keeping as near the straight line as a cheapest path can."""
    across, down = end[0] - start[0], end[1] - start[1]
    route, spent = [end], len(waves) - 1
    while spent:
        column, row = here = route[-1]
        choices = []
        for step_x, step_y in STEPS:
            x, y = column - step_x, row - step_y
            before = spent - (_DIAGONAL if step_x and step_y else _STRAIGHT)
            reached = before >= 0 and x >= 0 and y >= 0 and waves[before] >> y * STRIDE + x & 1
            if reached and terrain.allows((x, y), here):
                choices.append((abs((x - start[0]) * down - (y - start[1]) * across), before, (x, y)))
        _drift, spent, cell = min(choices)
        route.append(cell)
    return route[::-1]


def _straight_lines(start: Cell, end: Cell) -> list[Iterator[Cell]]:
    """A line that runs midway between two squares may be walked through either."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    length = max(abs(across), abs(down))
    steps = range(1, length + 1)
    return [
        ((x + floor(across * n / length + 0.5), y + floor(down * n / length + 0.5)) for n in steps),
        ((x + ceil(across * n / length - 0.5), y + ceil(down * n / length - 0.5)) for n in steps),
    ]


def _halves(start: Cell, end: Cell) -> int:
    short, long = sorted((abs(end[0] - start[0]), abs(end[1] - start[1])))
    return _DIAGONAL * short + _STRAIGHT * (long - short)


def _priced(route: list[Cell], parity: int) -> Path:
    path, halves = [Step(route[0], 0, parity)], parity
    for start, end in pairwise(route):
        halves += _halves(start, end)
        path.append(Step(end, *divmod(halves, 2)))
    return path
