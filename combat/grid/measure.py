"""Distance, facing and flanking between bodies. Walls are ignored."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import compress, repeat
from math import atan2, dist, tau

from combat.grid.board import STEPS, Body, Cell

WIDE_CONE = 180
NARROW_CONE = 90
# A cone is the overlap of the half planes ahead of these facings, in eighths of a turn from the viewer's.
_CONE_TURNS = {WIDE_CONE: (0,), NARROW_CONE: (-1, 1)}


def distance(one: Body, other: Body) -> int:
    """Metres between the nearest squares, with diagonals as 1, 2, 1, 2. Neighbours are 1 apart."""
    (x, y), (other_x, other_y) = one.at, other.at
    across = max(0, other_x - x - one.size + 1, x - other_x - other.size + 1)
    down = max(0, other_y - y - one.size + 1, y - other_y - other.size + 1)
    return max(across, down) + min(across, down) // 2


def nearest(bodies: Sequence[Body], others: Sequence[Body]) -> Iterator[Body]:
    """For each body, the first of the others that is nearest to it."""
    corners, largest = [other.at for other in others], max(other.size for other in others)
    for body in bodies:
        # Straight lines between top left corners are far quicker to measure, and rule out all but a few.
        lines = list(map(dist, repeat(body.at), corners))
        bound = distance(body, others[lines.index(min(lines))]) + 1.5 * max(body.size, largest) - 1
        yield min(compress(others, map(bound.__ge__, lines)), key=partial(distance, body))


def centre(body: Body) -> tuple[int, int]:
    """In half squares, so that it is a whole number."""
    return 2 * body.at[0] + body.size, 2 * body.at[1] + body.size


def facing_towards(one: Body, other: Body, otherwise: int = 0) -> int:
    """The nearest of the eight facings, or `otherwise` if the two have the same centre."""
    (x, y), (other_x, other_y) = centre(one), centre(other)
    if (x, y) == (other_x, other_y):
        return otherwise
    return round(atan2(other_x - x, y - other_y) / tau * 8) % 8


def ahead(viewer: Body, facing: int, degrees: int, cells: list[Cell]) -> list[Cell]:
    """Those of the squares whose centres are in the cone, or on its edge."""
    x, y = centre(viewer)
    for turn in _CONE_TURNS[degrees]:
        across, down = STEPS[(facing + turn) % 8]
        edge = (across * (x - 1) + down * (y - 1)) / 2
        cells = [cell for cell in cells if across * cell[0] + down * cell[1] >= edge]
    return cells


def in_cone(viewer: Body, facing: int, other: Body, degrees: int = WIDE_CONE) -> bool:
    """Whether any square of the other is in the viewer's cone."""
    return bool(ahead(viewer, facing, degrees, other.cells))


def flank(one: Body, other: Body, target: Body) -> bool:
    """Whether the line between two centres crosses opposite sides of the target, corners included."""
    ends = centre(one), centre(other)
    return _crosses_both_sides(ends, target, axis=0) or _crosses_both_sides(ends, target, axis=1)


def _crosses_both_sides(ends: tuple[Cell, Cell], target: Body, axis: int) -> bool:
    first, second = ends if ends[0][axis] < ends[1][axis] else ends[::-1]
    start, end, start_aside, end_aside = first[axis], second[axis], first[1 - axis], second[1 - axis]
    near, aside, side = 2 * target.at[axis], 2 * target.at[1 - axis], 2 * target.size
    if not start <= near <= end - side:
        return False
    entry = start_aside + (end_aside - start_aside) * (near - start) / (end - start)
    leaving = start_aside + (end_aside - start_aside) * (near + side - start) / (end - start)
    return aside <= entry <= aside + side and aside <= leaving <= aside + side
