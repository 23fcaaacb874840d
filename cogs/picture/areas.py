"""Abilities' areas: a tint with an outline, and a tag on a square that could be aimed at."""

from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw

from cogs.picture.framing import Frame
from cogs.picture.pen import write
from cogs.picture.scene import Area, Scene
from combat.grid.board import Cell
from combat.grid.notation import cell_name

_TINT = 80  # of 255


def draw_areas(image: Image.Image, areas: Sequence[Area], frame: Frame, square: int) -> None:
    """The areas of one colour are drawn as one. Each outline lies inside the last, so that none is hidden."""
    by_look: dict[tuple[str, bool], frozenset[Cell]] = {}
    for area in areas:
        look = area.colour, area.filled
        by_look[look] = by_look.get(look, frozenset()) | area.squares
    draw, width = ImageDraw.Draw(image), max(2, square // 15)
    for index, ((colour, filled), squares) in enumerate(by_look.items()):
        if filled:
            tint = bytes(_TINT * ((x, y) in squares) for y in frame.rows for x in frame.columns)
            mask = Image.frombytes("L", (len(frame.columns), len(frame.rows)), tint)
            image.paste(colour, mask=mask.resize(image.size, Image.Resampling.NEAREST))
        for box in _outline(squares, frame, square, index * width, width):
            draw.rectangle(box, colour)


def draw_aims(image: Image.Image, scene: Scene, frame: Frame, square: int) -> None:
    """An aim at a token has no tag, which would hide its label."""
    draw, taken = ImageDraw.Draw(image), {cell for token in scene.tokens for cell in token.body.cells}
    for area in scene.areas:
        if area.aim and area.aim not in taken and frame.holds(area.aim):
            left, top = frame.corner(area.aim, square)
            box = (left, top + square // 6, left + square, top + square * 5 // 6)
            draw.rounded_rectangle(box, square // 8, area.colour, "white", 2)
            middle = (left + square / 2, top + square / 2)
            write(image, cell_name(area.aim), middle, square * 3 // 5, "white", square * 7 // 8)


def _outline(
    squares: frozenset[Cell], frame: Frame, square: int, inset: int, width: int
) -> Iterator[tuple[int, int, int, int]]:
    """A box for each edge. It stops short at an outer corner, and runs on at an inner one."""
    for x, y in filter(frame.holds, squares):
        left, top = frame.corner((x, y), square)
        for east, south in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if (x + east, y + south) in squares:
                continue
            before, after = (
                -inset
                if (beside := (x + way * abs(south), y + way * abs(east))) not in squares
                else (inset + width) * ((beside[0] + east, beside[1] + south) in squares)
                for way in (-1, 1)
            )
            start, end = -before, square - 1 + after
            depth = square - inset - width if east + south > 0 else inset
            if east:
                yield left + depth, top + start, left + depth + width - 1, top + end
            else:
                yield left + start, top + depth, left + end, top + depth + width - 1
