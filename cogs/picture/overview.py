"""The strip under a close-up: the whole map in small, and who stands outside the frame."""

from PIL import Image, ImageDraw

from cogs.picture.framing import Frame, whole
from cogs.picture.pen import write
from cogs.picture.scene import Scene, Token
from cogs.picture.terrain import plain_ground
from cogs.picture.tokens import GOLD, INK, draw_tokens, side_style
from combat.grid.board import COVERS, WALKABLE, Body
from combat.grid.measure import distance
from combat.grid.notation import cell_name

BACKDROP, LETTERING = "#23262d", "#e4e2dc"
_HEIGHT, _WIDEST = 208, 312
_TOKEN, _ENTRY_WIDTH, _ENTRY_HEIGHT, _GAP = 44, 124, 52, 16
_COVER = "#9a9478"


def draw_overview(scene: Scene, frame: Frame, width: int) -> Image.Image:
    small = _small_map(scene, frame)
    width = max(width, small.width + _GAP + 2 * _ENTRY_WIDTH)
    strip = Image.new("RGB", (width, max(small.height, 2 * _ENTRY_HEIGHT)), BACKDROP)
    outside = [token for token in scene.tokens if not all(map(frame.holds, token.body.cells))]
    strip.paste(small, (0 if outside else (width - small.width) // 2, 0))
    middle = Body((frame.columns[len(frame.columns) // 2], frame.rows[len(frame.rows) // 2]))
    outside.sort(key=lambda token: (token.fallen, distance(middle, token.body)))
    _list_tokens(strip, outside, small.width + _GAP)
    return strip


def _small_map(scene: Scene, frame: Frame) -> Image.Image:
    dot = min(_HEIGHT // scene.board.height, _WIDEST // scene.board.width)
    image = plain_ground(scene, whole(scene), dot).convert("RGB")
    draw = ImageDraw.Draw(image)
    for y, signs in enumerate(scene.board.rows):
        for x in (x for x, sign in enumerate(signs) if sign in COVERS and sign not in WALKABLE):
            image.paste(_COVER, (x * dot, y * dot, (x + 1) * dot, (y + 1) * dot))
    box = (
        frame.columns.start * dot,
        frame.rows.start * dot,
        frame.columns.stop * dot - 1,
        frame.rows.stop * dot - 1,
    )
    draw.rectangle(box, outline=INK, width=5)
    draw.rectangle(box, outline=GOLD, width=3)
    for token in (token for token in scene.tokens if not token.fallen):
        (column, row), size, (colour, outline) = token.body.at, token.body.size, side_style(token.side)
        middle_x, middle_y, scale = (column + size / 2) * dot, (row + size / 2) * dot, (size * dot + 5) / 100
        draw.polygon([(middle_x + x * scale, middle_y + y * scale) for x, y in outline], colour)
    return image


def _list_tokens(strip: Image.Image, tokens: list[Token], left: int) -> None:
    places = [
        (x, y + (_ENTRY_HEIGHT - _TOKEN) // 2)
        for y in range(0, strip.height - _ENTRY_HEIGHT + 1, _ENTRY_HEIGHT)
        for x in range(left, strip.width - _ENTRY_WIDTH + _GAP, _ENTRY_WIDTH)
    ]
    if len(tokens) > len(places):
        x, y = places.pop()
        write(strip, f"+{len(tokens) - len(places)}", (x + _TOKEN, y + _TOKEN / 2), 30, LETTERING)
    for token, (x, y) in zip(tokens, places, strict=False):
        draw_tokens(strip, [(token._replace(body=Body(token.body.at), facing=None), (x, y))], _TOKEN)
        write(strip, cell_name(token.body.at), (x + _TOKEN + 34, y + _TOKEN / 2), 26, LETTERING)
