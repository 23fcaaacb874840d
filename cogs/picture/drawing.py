"""A scene as a PNG. It brings its own backdrop, so it reads the same on a dark theme and a light one."""

from io import BytesIO

from PIL import Image, ImageOps

from cogs.picture.areas import draw_aims, draw_areas
from cogs.picture.framing import Frame, choose_frame, whole
from cogs.picture.overview import BACKDROP, LETTERING, draw_overview
from cogs.picture.pen import text_width, write
from cogs.picture.scene import Scene
from cogs.picture.terrain import draw_ground, key_entries
from cogs.picture.tokens import GOLD, draw_tokens
from combat.grid.notation import column_name

_TARGET_WIDTH = 720  # twice what a phone shows, for its denser screen
_SMALLEST_SQUARE, _LARGEST_SQUARE = 28, 72
_RULER = 36
_KEY, _SWATCH, _NARROWEST_WITH_KEY = 40, 26, 360
_CROWDED = 26  # squares to a side, past which a phone can't read every coordinate without zooming in


def draw(scene: Scene) -> bytes:
    """Safe on any thread: the images kept between calls are only ever read."""
    frame = choose_frame(scene)
    longest = max(map(len, frame))
    square = min(max(_TARGET_WIDTH // longest, _SMALLEST_SQUARE), _LARGEST_SQUARE)
    ground = draw_ground(scene, frame, square, square_names=longest > _CROWDED)
    placed = [
        (token, frame.corner(token.body.at, square))
        for token in scene.tokens
        if any(map(frame.holds, token.body.cells))
    ]
    draw_areas(ground, scene.areas, frame, square)
    draw_tokens(ground, placed, square)
    draw_aims(ground, scene, frame, square)

    key = key_entries(scene) if ground.width >= _NARROWEST_WITH_KEY else []
    image = ImageOps.expand(ground, (_RULER, _RULER, _RULER, _RULER + (_KEY if key else 0)), BACKDROP)
    _draw_key(image, key)
    _draw_coordinates(image, scene, frame, square)
    if frame != whole(scene):
        image = _stacked(image, draw_overview(scene, frame, ground.width))

    # A palette makes the file smaller, and so much quicker to compress that it pays for itself.
    png = BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(png, "PNG", compress_level=2)
    return png.getvalue()


def _stacked(above: Image.Image, below: Image.Image) -> Image.Image:
    width = max(above.width, below.width + 2 * _RULER)
    image = Image.new("RGB", (width, above.height + below.height + _RULER // 2), BACKDROP)
    image.paste(above, ((width - above.width) // 2, 0))
    image.paste(below, (_RULER, above.height))
    return image


def _draw_key(image: Image.Image, entries: list[tuple[list[str], str]]) -> None:
    """Along the bottom edge, with each entry in an equal share of the width."""
    top = image.height - _KEY + 2
    for index, (colours, words) in enumerate(entries):
        share = (image.width - _RULER) // len(entries)
        left = _RULER + index * share
        for colour in colours:
            image.paste(colour, (left, top, left + _SWATCH, top + _SWATCH))
            left += _SWATCH + 4
        width = min(text_width(words, _SWATCH), _RULER + (index + 1) * share - left - 16)
        write(image, words, (left + 6 + width / 2, top + _SWATCH / 2), _SWATCH, LETTERING, width)


def _draw_coordinates(image: Image.Image, scene: Scene, frame: Frame, square: int) -> None:
    """Coordinates on all four edges, with the current combatant's picked out."""
    current = [cell for token in scene.tokens if token.current for cell in token.body.cells]
    size = min(square * 3 // 4, 30)
    for axis, places in enumerate(frame):
        marked = {cell[axis] for cell in current}
        for number, place in enumerate(places):
            text, room = (str(place + 1), _RULER - 4) if axis else (column_name(place), square * 4 // 5)
            along = _RULER + (number + 0.5) * square
            for edge in (_RULER / 2, _RULER * 1.5 + len(frame[1 - axis]) * square):
                middle = (edge, along) if axis else (along, edge)
                write(image, text, middle, size, GOLD if place in marked else LETTERING, room)
