"""A combatant's token. Whatever its colour shows, its shape shows too."""

from functools import lru_cache
from math import cos, radians, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.picture.pen import CLEAR, Pen, Point, write
from cogs.picture.scene import Token

INK, GOLD = "#1b1d22", "#ffd23f"
_WHITE, _GREY, _CROSS = "#ffffff", "#d0cec8", "#9c9a94"
_HEALTHY, _HURT, _NEAR_DEATH = "#8be58b", GOLD, "#ff9478"
_PALE_RED = "#ffd9d0"
DOWN = -1.0  # as a token's health: it is dying or unconscious, but still in the fight


def _regular_polygon(corners: int, radius: float, turn: float = 0) -> list[Point]:
    angles = (radians(turn + 360 * corner / corners) for corner in range(corners))
    return [(radius * sin(angle), -radius * cos(angle)) for angle in angles]


class SideStyle(NamedTuple):
    colour: str
    outline: list[Point]  # round (0, 0)


_PARTY = SideStyle("#0b62b8", _regular_polygon(36, 46))
_OTHERS = [
    SideStyle("#b8340a", _regular_polygon(4, 58, turn=45)),
    SideStyle("#0a6b52", _regular_polygon(6, 50)),
    SideStyle("#7d3c98", [(-43, -42), (43, -42), (43, 18), (0, 50), (-43, 18)]),
    SideStyle("#4d4433", [(0, -50), (45, -16), (38, 42), (-38, 42), (-45, -16)]),
]


def side_style(side: int) -> SideStyle:
    return _OTHERS[(side - 1) % len(_OTHERS)] if side else _PARTY


def draw_tokens(image: Image.Image, placed: list[tuple[Token, tuple[int, int]]], square: int) -> None:
    """Draws each token at its top left pixel. Shapes go first, so that none hides a facing or a label."""
    for fallen in (True, False):
        layer = [(token, corner) for token, corner in placed if token.fallen == fallen]
        layer.sort(key=lambda item: not item[0].current)
        for token, corner in layer:
            side = square * token.body.size
            _paste_centred(
                image,
                _token_shape(
                    token.side, side, square, token.current, fallen, token.hidden, token.health == DOWN
                ),
                corner,
                side,
            )
        for token, corner in layer:
            side = square * token.body.size
            if token.facing is not None and not fallen and token.health != DOWN:
                _paste_centred(
                    image,
                    _facing_arrow(token.facing, side_style(token.side).colour, side, square),
                    corner,
                    side,
                )
        for token, corner in layer:
            _draw_label_and_health(image, token, corner, square)


def _paste_centred(image: Image.Image, sprite: Image.Image, corner: tuple[int, int], side: int) -> None:
    margin = (sprite.width - side) // 2
    image.paste(sprite, (corner[0] - margin, corner[1] - margin), sprite)


def _draw_label_and_health(image: Image.Image, token: Token, corner: tuple[int, int], square: int) -> None:
    side, (left, top) = square * token.body.size, corner
    lying = token.fallen or token.health == DOWN
    bar = token.health is not None and not lying
    colour = INK if lying else side_style(token.side).colour if token.hidden else _WHITE
    middle = left + side / 2, top + side * (0.45 if bar else 0.5)
    write(image, token.label, middle, round(0.3 * square + 0.26 * side), colour, room=round(0.72 * side))
    if bar and token.health is not None:
        edge, height = max(1, square // 24), round(square * 0.18)
        left, right, bottom = left + side // 5, left + side - side // 5 - 1, top + side - side // 16 - 1
        draw = ImageDraw.Draw(image)
        draw.rectangle((left, bottom - height, right, bottom), INK)
        if token.health > 0:
            filled = round(min(token.health, 1) * (right - left - 2 * edge))
            colour = _HEALTHY if token.health > 0.5 else _HURT if token.health > 0.25 else _NEAR_DEATH
            draw.rectangle((left + edge, bottom - height + edge, left + edge + filled, bottom - edge), colour)


@lru_cache(maxsize=128)
def _token_shape(
    side: int, pixels: int, square: int, current: bool, fallen: bool, hidden: bool, down: bool
) -> Image.Image:
    colour, outline = side_style(side)
    pen, rim = Pen(pixels, margin=square // 3), square / pixels

    def grown(by: float) -> list[Point]:
        scale = 1 + by * rim / 45
        return [(50 + x * scale, 50 + y * scale) for x, y in outline]

    if current:
        pen.polygon(INK, *grown(17))
        pen.polygon(GOLD, *grown(13))
    pen.polygon(colour if fallen or hidden else INK, *grown(1))
    if hidden:
        for dash in range(12):  # a broken rim
            gap = _regular_polygon(1, 70, 30 * dash + 9) + _regular_polygon(1, 70, 30 * dash + 21)
            pen.polygon(CLEAR, (50, 50), *((50 + x, 50 + y) for x, y in gap))
    if down and not fallen:  # hollow, with one stroke of the cross that the fallen get
        pen.polygon(colour, *grown(-3))
        pen.polygon(_PALE_RED, *grown(-9))
        pen.line(_NEAR_DEATH, (86, 14), (14, 86), width=12 * rim)
    else:
        pen.polygon(_GREY if fallen else _WHITE if hidden else colour, *grown(-7 if hidden else -3))
    if fallen:
        pen.line(_CROSS, (14, 14), (86, 86), width=10 * rim)
        pen.line(_CROSS, (86, 14), (14, 86), width=10 * rim)
    return pen.finish()


@lru_cache(maxsize=128)
def _facing_arrow(facing: int, colour: str, pixels: int, square: int) -> Image.Image:
    pen, rim = Pen(pixels, margin=square // 3), square / pixels
    ((x, y),) = _regular_polygon(1, 1, 45 * facing)
    edge = 52 if facing % 2 else 44

    def point(out: float, aside: float) -> Point:
        return 50 + x * (edge + out * rim) - y * aside * rim, 50 + y * (edge + out * rim) + x * aside * rim

    pen.polygon(_WHITE, point(31, 0), point(-6, 29), point(-6, -29))
    pen.polygon(colour, point(25, 0), point(-2, 21), point(-2, -21))
    return pen.finish()
