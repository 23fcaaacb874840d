"""The squares themselves: floor, walls and cover, with what the current combatant sees and can reach."""

from PIL import Image, ImageColor, ImageDraw

from cogs.picture.cover_icons import cover_icon
from cogs.picture.framing import Frame
from cogs.picture.pen import write
from cogs.picture.scene import Scene
from combat.grid.board import COVERS, WALL
from combat.grid.doors import for_sight
from combat.grid.notation import cell_name

_FLOOR, _LIT, _REACHABLE, _LIT_AND_REACHABLE, _WALL = range(5)
_FLOORS = {False: (_FLOOR, _REACHABLE), True: (_LIT, _LIT_AND_REACHABLE)}  # by lit, and then by reachable
# Each square's colour and that of its grid lines. What is seen is lighter, so it shows without colour too.
_COLOURS = [
    ("#d6d0c2", "#bab3a3"),
    ("#fdf6dc", "#d9d0b2"),
    ("#adc9d6", "#92afbd"),
    ("#dcf1f5", "#b3d0d8"),
    ("#454a55", "#4f5561"),
]
_FILLS, _LINES = (
    bytes(part for pair in _COLOURS for part in ImageColor.getrgb(pair[which])) for which in (0, 1)
)
_REACH_EDGE, _SQUARE_NAME = "#2c6f94", "#7d7768"
_NAME_EVERY = 5


def plain_ground(scene: Scene, frame: Frame, square: int) -> Image.Image:
    """Flat colours only, as a palette image."""
    rows, cone, reachable = for_sight(scene.board).rows, scene.cone, scene.reachable
    shades = bytes(
        _WALL if rows[y][x] == WALL else _FLOORS[not cone or (x, y) in cone][(x, y) in reachable]
        for y in frame.rows
        for x in frame.columns
    )
    image = Image.frombytes("P", (len(frame.columns), len(frame.rows)), shades)
    image.putpalette(_FILLS + _LINES)
    return image.resize((image.width * square, image.height * square), Image.Resampling.NEAREST)


def draw_ground(scene: Scene, frame: Frame, square: int, square_names: bool) -> Image.Image:
    image = _with_grid_lines(plain_ground(scene, frame, square), square).convert("RGB")
    for down, row in enumerate(frame.rows):
        for across, column in enumerate(frame.columns):
            sign, left, top = scene.board.rows[row][column], across * square, down * square
            if sign in COVERS:
                icon = cover_icon(sign, square)
                image.paste(icon, (left, top), icon)
            elif square_names and (column + 1) % _NAME_EVERY == (row + 1) % _NAME_EVERY == 0:
                middle = left + square / 2, top + square / 2
                write(image, cell_name((column, row)), middle, square * 2 // 5, _SQUARE_NAME, square - 2)
    _outline_reach(image, scene, frame, square)
    return image


def key_entries(scene: Scene) -> list[tuple[list[str], str]]:
    """The colours and the words of each entry. The darker blue is both reachable and unseen."""
    both = [_REACHABLE] if scene.cone and scene.reachable - scene.cone else []
    entries = (
        (scene.reachable, [_LIT_AND_REACHABLE, *both], scene.key.reachable),
        (scene.cone, [_FLOOR, *both], scene.key.unseen),
    )
    return [
        ([_COLOURS[shade][0] for shade in shades], words)
        for shown, shades, words in entries
        if shown and words
    ]


def _with_grid_lines(image: Image.Image, square: int) -> Image.Image:
    darker = image.point(lambda shade: shade + len(_COLOURS))
    width = 1 + square // 36
    lines = [(x, 0, x + width, image.height) for x in range(0, image.width, square)]
    lines += [(0, y, image.width, y + width) for y in range(0, image.height, square)]
    for line in lines:
        image.paste(darker.crop(line), line)
    return image


def _outline_reach(image: Image.Image, scene: Scene, frame: Frame, square: int) -> None:
    # Tokens and cover need no ring of their own.
    board = for_sight(scene.board)
    occupied = {cell for token in scene.tokens for cell in token.body.cells}
    area, draw, half = scene.reachable | occupied, ImageDraw.Draw(image), max(1, square // 28)
    for column, row in filter(frame.holds, scene.reachable):
        left, top = frame.corner((column, row), square)
        right, bottom = left + square, top + square
        for neighbour, (x, y, end_x, end_y) in (
            ((column, row - 1), (left, top, right, top)),
            ((column, row + 1), (left, bottom, right, bottom)),
            ((column - 1, row), (left, top, left, bottom)),
            ((column + 1, row), (right, top, right, bottom)),
        ):
            if neighbour not in area and not (neighbour in board and board[neighbour] in COVERS):
                draw.rectangle((x - half, y - half, end_x + half, end_y + half), _REACH_EDGE)
