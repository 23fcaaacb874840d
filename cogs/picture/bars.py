"""Chances as bars, each with its margin of error."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.picture.overview import BACKDROP, LETTERING
from cogs.picture.pen import write
from cogs.text import clip

_NAMES, _PLOT, _FIGURES = 250, 370, 100  # widths
_BAR, _GAP = 40, 16  # heights
_GOOD, _BAD, _PANEL = "#5aa9f7", "#ff9065", "#2e323b"


class Bar(NamedTuple):
    label: str
    share: float
    margin: float
    good: bool


def draw_bars(bars: Sequence[Bar]) -> bytes:
    image = Image.new("RGB", (_NAMES + _PLOT + _FIGURES, _GAP + len(bars) * (_BAR + _GAP)), BACKDROP)
    draw = ImageDraw.Draw(image)

    def place(share: float) -> float:
        return _NAMES + _PLOT * min(1, max(0, share))

    for index, bar in enumerate(bars):
        top = _GAP + index * (_BAR + _GAP)
        middle, colour = top + _BAR / 2, _GOOD if bar.good else _BAD
        draw.rectangle((place(0), top, place(1), top + _BAR), _PANEL)
        draw.rectangle((place(0), top, place(bar.share), top + _BAR), colour)
        ends = [place(bar.share - bar.margin), place(bar.share + bar.margin)]
        draw.line([(end, middle) for end in ends], LETTERING, 3)
        for end in ends:
            draw.line([(end, middle - 7), (end, middle + 7)], LETTERING, 3)
        write(image, clip(bar.label, 28), (_NAMES / 2, middle), 24, LETTERING, _NAMES - 20)
        write(image, f"{bar.share:.0%}", (_NAMES + _PLOT + _FIGURES / 2, middle), 26, colour)
    image.save(png := BytesIO(), "PNG", compress_level=3)
    return png.getvalue()
