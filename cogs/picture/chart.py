"""HP by round. Each combatant has a strip of its own, so that no line hides another."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

from cogs.picture.overview import BACKDROP, LETTERING
from cogs.picture.pen import Point, write
from cogs.text import clip

_NAMES, _PLOT, _ENDINGS = 200, 380, 140  # widths
_HEADING, _STRIP, _GAP, _AXIS = 56, 56, 14, 40  # heights
_OVERSAMPLING = 3
_PARTY, _OTHERS, _PANEL, _GRID, _MUTED = "#5aa9f7", "#ff9065", "#2e323b", "#484d59", "#a9acb4"
_MOST_TICKS = 10


class Row(NamedTuple):
    name: str
    shares: Sequence[float | None]  # at the start and after each round; none until it is known
    ending: str
    party: bool
    rough: bool = False  # known only in words, and so drawn without a line


def draw_chart(title: str, rows: Sequence[Row]) -> bytes:
    rounds, bottom = len(rows[0].shares) - 1, _HEADING + len(rows) * (_STRIP + _GAP) - _GAP
    ticks = range(0, rounds + 1, -(-rounds // _MOST_TICKS))
    image = Image.new("RGB", (_NAMES + _PLOT + _ENDINGS, bottom + _AXIS), BACKDROP)
    write(image, title, (_NAMES + _PLOT / 2, _HEADING / 2), 28, LETTERING)
    for index, row in enumerate(rows):
        top = _HEADING + index * (_STRIP + _GAP)
        middle = top + _STRIP / 2
        image.paste(_strip(row, ticks), (_NAMES, top))
        write(image, clip(row.name, 20), (_NAMES / 2, middle), 24, LETTERING, _NAMES - 20)
        write(image, row.ending, (_NAMES + _PLOT + _ENDINGS / 2, middle), 24, _colour(row), _ENDINGS - 20)
    for tick in ticks:
        write(image, str(tick), (_NAMES + _PLOT * tick / rounds, bottom + _AXIS / 2), 22, _MUTED)
    image.save(png := BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


def _strip(row: Row, ticks: range) -> Image.Image:
    width, height, stroke = _PLOT * _OVERSAMPLING, _STRIP * _OVERSAMPLING, 3 * _OVERSAMPLING
    strip = Image.new("RGB", (width, height), _PANEL)
    draw, step = ImageDraw.Draw(strip, "RGBA"), width / (len(row.shares) - 1)
    for tick in ticks:
        draw.line([(tick * step, 0), (tick * step, height)], _GRID, _OVERSAMPLING)
    points: list[Point] = [
        (number * step, stroke / 2 + (1 - share) * (height - stroke))
        for number, share in enumerate(row.shares)
        if share is not None
    ]
    shade = (*ImageColor.getrgb(_colour(row)), 130 if row.rough else 80)
    draw.polygon([*points, (width, height), (points[0][0], height)], shade)
    if not row.rough:
        draw.line(points, _colour(row), stroke, joint="curve")
    return strip.reduce(_OVERSAMPLING)


def _colour(row: Row) -> str:
    return _PARTY if row.party else _OTHERS
