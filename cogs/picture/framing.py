"""Which part of a map to show. A phone gives a picture some 350 pixels, too few for 52 squares."""

from typing import NamedTuple

from cogs.picture.scene import Scene
from combat.grid.board import Cell

_LEGIBLE = 22  # squares to a side
_SMALLEST = 14
_MARGIN = 2
_AROUND_CURRENT = 5  # kept in view round the current combatant


class Frame(NamedTuple):
    columns: range
    rows: range

    def holds(self, cell: Cell) -> bool:
        return cell[0] in self.columns and cell[1] in self.rows

    def corner(self, cell: Cell, square: int) -> tuple[int, int]:
        """The cell's top left pixel, if a square is that many pixels wide."""
        return (cell[0] - self.columns[0]) * square, (cell[1] - self.rows[0]) * square


def whole(scene: Scene) -> Frame:
    return Frame(range(scene.board.width), range(scene.board.height))


def choose_frame(scene: Scene) -> Frame:
    """Frames everybody if they fit, or else the current combatant and as many others as possible."""
    if scene.whole or not scene.tokens:
        return whole(scene)
    return Frame(_shown_range(scene, 0, scene.board.width), _shown_range(scene, 1, scene.board.height))


def _shown_range(scene: Scene, axis: int, side: int) -> range:
    if side <= _LEGIBLE + _MARGIN:
        return range(side)
    occupied = [cell[axis] for token in scene.tokens for cell in token.body.cells]
    wanted = {
        *occupied,
        *(cell[axis] for cell in scene.reachable),
        *(cell[axis] for area in scene.areas for cell in area.squares),
    }
    length = min(max(max(wanted) - min(wanted) + 1 + 2 * _MARGIN, _SMALLEST), _LEGIBLE)
    current = [cell[axis] for token in scene.tokens if token.current for cell in token.body.cells]
    needed = set()
    if current:
        needed = set(range(min(current) - _AROUND_CURRENT, max(current) + _AROUND_CURRENT + 1)) & set(
            range(side)
        )

    def score(window: range) -> tuple[int, ...]:
        shown = [place for place in wanted if place in window] or [0]
        off_centre = abs(min(shown) + max(shown) - window[0] - window[-1])
        return (
            sum(map(window.__contains__, needed)),
            sum(map(window.__contains__, occupied)),
            len(shown),
            -off_centre,
        )

    return max((range(start, start + length) for start in range(side - length + 1)), key=score)
