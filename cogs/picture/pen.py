"""Smooth shapes and lettering, which Pillow's own drawing doesn't give."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFont

Point: TypeAlias = tuple[float, float]

CLEAR = "#00000000"  # erases what it is drawn over

_FONT = (files("cogs.picture") / "font" / "RobotoCondensed-Bold.ttf").read_bytes()
_OVERSAMPLING = 3
_UNLIMITED = 10_000  # pixels of room for text


class Pen:
    """Draws a small transparent image, measured in hundredths of `unit` pixels."""

    def __init__(self, unit: int, margin: int = 0) -> None:
        self._scale, self._margin = unit * _OVERSAMPLING / 100, margin * _OVERSAMPLING
        self._image = Image.new("RGBA", ((unit + 2 * margin) * _OVERSAMPLING,) * 2)
        self._draw = ImageDraw.Draw(self._image)

    def polygon(self, colour: str, *points: Point) -> None:
        self._draw.polygon(self._pixels(points), colour)

    def box(self, colour: str, corner: Point, opposite: Point, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._pixels([corner, opposite]), int(radius * self._scale), colour)

    def disc(self, colour: str, centre: Point, radius: float) -> None:
        x, y = centre
        self._draw.ellipse(self._pixels([(x - radius, y - radius), (x + radius, y + radius)]), colour)

    def line(self, colour: str, *points: Point, width: float = 5) -> None:
        self._draw.line(self._pixels(points), colour, max(1, round(width * self._scale)))

    def finish(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def _pixels(self, points: Sequence[Point]) -> list[tuple[int, int]]:
        offset = self._margin - 0.5
        return [(round(x * self._scale + offset), round(y * self._scale + offset)) for x, y in points]


def write(
    image: Image.Image, text: str, middle: Point, size: int, colour: str, room: int = _UNLIMITED
) -> None:
    """Centre text on a point, squeezed if it is wider than its room."""
    letters = _lettering(text, size, room)
    image.paste(
        colour, (round(middle[0] - letters.width / 2), round(middle[1] - letters.height / 2)), letters
    )


def text_width(text: str, size: int) -> int:
    return _lettering(text, size, _UNLIMITED).width


@lru_cache(maxsize=2048)
def _lettering(text: str, size: int, room: int) -> Image.Image:
    font = _font(size)
    letters = Image.new("L", (int(font.getlength(text)) + 1, size * 3 // 2))
    capitals = size * 0.71
    ImageDraw.Draw(letters).text((0, round((letters.height + capitals) / 2)), text, 255, font, anchor="ls")
    return (
        letters.resize((room, letters.height), Image.Resampling.LANCZOS) if letters.width > room else letters
    )


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(_FONT), size, layout_engine=ImageFont.Layout.BASIC)
