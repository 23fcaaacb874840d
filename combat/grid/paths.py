"""Finding paths across the map.

Diagonals of 1, 2, 1, 2 are diagonals of 1½ with the total rounded down. So the search counts half metres,
2 for a straight step and 3 for a diagonal, and the path with the fewest is also the cheapest in metres.
A step onto difficult ground counts double.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, islice, pairwise
from math import ceil, dist, floor
from typing import NamedTuple, TypeAlias

from combat.grid import masks
from combat.grid.board import STEPS, Board, Body, Cell
from combat.grid.masks import STRIDE, Mask
from combat.grid.measure import centre
from combat.grid.sight import view

_STRAIGHT, _DIAGONAL = 2, 3
_STEPS = [(x, y, _DIAGONAL if x and y else _STRAIGHT) for x, y in STEPS]


class Crowd(NamedTuple):
    """What is in a mover's way: everybody else, and the difficult ground that their abilities make."""

    blocking: Sequence[Body] = ()
    passable: Sequence[Body] = ()  # can be walked through, but not stopped on
    difficult: Mask = 0


class PathStep(NamedTuple):
    at: Cell
    cost: int  # metres so far
    parity: int  # 1 if the next diagonal costs 2; a move that goes on from here starts with this


Path: TypeAlias = list[PathStep]  # the first is where the body stands, at no cost

Threats: TypeAlias = Callable[[Cell], frozenset[int]]  # who is provoked by leaving a square

NOBODY = Crowd()


def unthreatened(_cell: Cell) -> frozenset[int]:
    return frozenset()


class Terrain:
    """Where a body of one size can go. Each mask holds positions of its top left square."""

    def __init__(self, board: Board, size: int, crowd: Crowd = NOBODY, start: Cell | None = None) -> None:
        """`start` can be left even if an enemy stands there too."""
        room = masks.standing_room(board, size)
        self.passable = room & ~masks.occupied(crowd.blocking, size)
        self.free = self.passable & ~masks.occupied(crowd.passable, size)
        self.difficult = masks.touching(crowd.difficult, size)
        if start:
            self.passable |= masks.bit(start)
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

    def waves(self, start: Mask, *, backwards: bool = False) -> Iterator[Mask]:
        """The places first reached after 0, 1, 2, ... half metres. `backwards` is for a start at the goal."""
        unseen, hard = self.passable & ~start, self.difficult
        longest = 2 * _DIAGONAL if hard else _DIAGONAL
        ago = deque([start] + [0] * (longest - 1), longest)  # the waves of 1, 2, 3, ... half metres ago
        while any(ago):
            yield ago[0]
            if not hard:
                wave = self._stepped(ago[1], ago[2])
            elif backwards:
                wave = self._stepped(ago[1] & ~hard | ago[3] & hard, ago[2] & ~hard | ago[5] & hard)
            else:
                wave = self._stepped(ago[1], ago[2]) & ~hard | self._stepped(ago[3], ago[5]) & hard
            wave &= unseen
            unseen ^= wave
            ago.appendleft(wave)

    def _stepped(self, straight: Mask, diagonal: Mask) -> Mask:
        """The places a straight step from the first, or a diagonal one from the second."""
        wave = straight << 1 | straight >> 1 | straight << STRIDE | straight >> STRIDE
        if diagonal:
            south_east, south_west, north_east, north_west = self._may_leave.values()
            wave |= (diagonal & south_east) << STRIDE + 1 | (diagonal & south_west) << STRIDE - 1
            wave |= (diagonal & north_east) >> STRIDE - 1 | (diagonal & north_west) >> STRIDE + 1
        return wave


class Search:
    """Finds paths to the nearest goal. It searches outwards from the goals, so many movers can share it."""

    def __init__(self, terrain: Terrain, goals: Mask) -> None:
        self._terrain, self.goals = terrain, goals
        self._spreading = terrain.waves(goals & terrain.passable, backwards=True)
        self._waves: list[Mask] = []

    def path(
        self,
        body: Body,
        towards: Body,
        parity: int = 0,
        threats: Threats = unthreatened,
        stride: int | None = None,
    ) -> Path | None:
        """Of the paths that cost the fewest metres, the one that provokes the fewest, then the straightest.

        With a `stride`, only as much of it as costs that many metres.
        """
        if (shortest := self._halves_from(body.at)) is None:
            return None
        allowed = shortest + 1 - (shortest + parity) % 2  # an odd half metre is rounded away
        stop = allowed if stride is None else 2 * stride + 1 - parity
        (start_x, start_y), (from_x, from_y), (to_x, to_y) = body.at, centre(body), centre(towards)
        across, down = to_x - from_x, to_y - from_y
        # Best first: by enemies provoked, the length of the whole path, steps taken, and drift from the line.
        order, tried = count(), set[tuple[Cell, int]]()
        queue = [((0, shortest, 0, 0, next(order)), _Trail(body.at, 0, frozenset(), None))]
        while True:
            (_provoked, length, steps, _drift, _order), trail = heappop(queue)
            here, spent = trail.at, trail.halves
            if spent > stop or spent == length:
                return with_costs(
                    trail.route()[: -1 if spent > stop else None], parity, self._terrain.difficult
                )
            if (here, spent) in tried:
                continue
            tried.add((here, spent))
            provoked = trail.provoked | threats(here)
            for cell, halves, left in self._steps(here, length - spent, allowed - spent):
                met = provoked if spent + halves <= stop else trail.provoked
                drift = abs((cell[0] - start_x) * down - (cell[1] - start_y) * across)
                rank = (len(met), spent + halves + left, steps - 1, drift, next(order))
                heappush(queue, (rank, _Trail(cell, spent + halves, met, trail)))

    def _halves_from(self, start: Cell) -> int | None:
        place = masks.bit(start)
        for halves, wave in enumerate(self._waves):
            if wave & place:
                return halves
        for wave in self._spreading:
            self._waves.append(wave)
            if wave & place:
                return len(self._waves) - 1
        return None

    def _steps(self, here: Cell, least: int, most: int) -> Iterator[tuple[Cell, int, int]]:
        """The next steps of paths `least` to `most` half metres long: square, length, length left."""
        waves, allows, hard = self._waves, self._terrain.allows, self._terrain.difficult
        for step_x, step_y, plain in _STEPS:
            x, y = here[0] + step_x, here[1] + step_y
            if x >= 0 and y >= 0:
                halves = 2 * plain if hard and hard & masks.bit((x, y)) else plain
                for left in range(max(0, least - halves), most - halves + 1):
                    if waves[left] >> y * STRIDE + x & 1 and allows(here, (x, y)):
                        yield (x, y), halves, left


class _Trail(NamedTuple):
    at: Cell
    halves: int
    provoked: frozenset[int]
    before: "_Trail | None"

    def route(self) -> list[Cell]:
        cells, trail = [self.at], self
        while trail.before:
            trail = trail.before
            cells.append(trail.at)
        return cells[::-1]


def path_to(
    board: Board,
    body: Body,
    goal: Cell,
    crowd: Crowd = NOBODY,
    parity: int = 0,
    threats: Threats = unthreatened,
) -> Path | None:
    """The cheapest path that ends with the body's top left square on the goal."""
    if goal not in board:
        return None
    terrain = Terrain(board, body.size, crowd, body.at)
    search = Search(terrain, masks.bit(goal) & terrain.free)
    return search.path(body, Body(goal, body.size), parity, threats)


def path_near(
    board: Board,
    body: Body,
    target: Body,
    reach: int = 1,
    crowd: Crowd = NOBODY,
    parity: int = 0,
    threats: Threats = unthreatened,
) -> Path | None:
    """The cheapest path to anywhere that has the target within reach and in sight."""
    terrain = Terrain(board, body.size, crowd, body.at)
    search = Search(terrain, within_reach(board, body.size, target, reach) & terrain.free)
    return search.path(body, target, parity, threats)


def reachable(
    board: Board, body: Body, budget: int, crowd: Crowd = NOBODY, parity: int = 0
) -> frozenset[Cell]:
    """Every goal that `path_to` can reach for at most that many metres."""
    terrain = Terrain(board, body.size, crowd)
    waves = islice(terrain.waves(masks.bit(body.at)), max(0, 2 * budget + 2 - parity))
    return frozenset(masks.cells(sum(waves) & terrain.free))


def charge_line(
    board: Board,
    body: Body,
    target: Body,
    reach: int = 1,
    crowd: Crowd = NOBODY,
    parity: int = 0,
    threats: Threats = unthreatened,
) -> Path | None:
    """The shortest straight run that stops as the target comes within reach, and then provokes the fewest.

    No creature may be in the way, not even an ally, and no difficult ground.
    """
    terrain = Terrain(board, body.size, Crowd([*crowd.blocking, *crowd.passable, target]))
    terrain.passable &= ~masks.touching(crowd.difficult, body.size)
    goals = within_reach(board, body.size, target, reach) & terrain.free
    if goals & masks.bit(body.at):
        return with_costs([body.at], parity)
    runs: list[Path] = []
    for goal in sorted(masks.cells(goals), key=lambda goal: (_halves(body.at, goal), dist(body.at, goal))):
        if runs and (_halves(body.at, goal) + parity) // 2 > runs[0][-1].cost:
            break
        for line in _straight_lines(body.at, goal):
            route = [body.at]
            for cell in line:
                if not terrain.allows(route[-1], cell):
                    break
                route.append(cell)
                if goals & masks.bit(cell):
                    runs.append(with_costs(route, parity))
                    break

    def rank(run: Path) -> tuple[int, int]:
        return run[-1].cost, len({enemy for step in run[:-1] for enemy in threats(step.at)})

    return min(runs, key=rank, default=None)


def within_reach(board: Board, size: int, target: Body, reach: int) -> Mask:
    """Where a body of that size has the target within reach and in sight."""
    in_sight = masks.touching(view(board, target, reach + size + target.size), size)
    return masks.within(target, reach, size) & in_sight & ~masks.overlapping(target, size)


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


def with_costs(route: list[Cell], parity: int, difficult: Mask = 0) -> Path:
    path, halves = [PathStep(route[0], 0, parity)], parity
    for start, end in pairwise(route):
        halves += _halves(start, end) * (2 if difficult and difficult & masks.bit(end) else 1)
        path.append(PathStep(end, *divmod(halves, 2)))
    return path
