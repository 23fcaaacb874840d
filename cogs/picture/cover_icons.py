"""A small drawing for each kind of cover."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from cogs.picture.pen import CLEAR, Pen, Point
from combat.grid.board import COVERS, WALKABLE, Cover


class _Box(NamedTuple):
    colour: str
    corner: Point
    opposite: Point
    radius: float = 5


class _Disc(NamedTuple):
    colour: str
    centre: Point
    radius: float


class _Shape(NamedTuple):
    colour: str
    points: list[Point]


_STONE, _MORTAR, _BRICK, _STEEL, _IRON = "#a9a9a3", "#73746f", "#b98068", "#9aa8b2", "#525d66"
_WOOD, _DARK_WOOD, _STRAW, _DARK_STRAW = "#bf9a68", "#755835", "#dcc274", "#a78b3f"
_LEAF, _DARK_LEAF, _THORN, _CANVAS = "#86a56b", "#587a4b", "#6f7147", "#d8c9a6"

# Muted, so that the tokens stand out. Each has its own outline as well as its own colour.
_DRAWINGS: dict[Cover, list[_Box | _Disc | _Shape]] = {
    Cover.STONE_WALL: [
        _Box(_MORTAR, (3, 3), (99, 99), 14),
        _Box(_STONE, (9, 9), (58, 48), 12),
        _Box(_STONE, (64, 9), (93, 48), 12),
        _Box(_STONE, (9, 54), (38, 93), 12),
        _Box(_STONE, (44, 54), (93, 93), 12),
    ],
    Cover.LARGE_TREE: [
        *(
            _Disc(_DARK_LEAF, centre, 25)
            for centre in [(50, 27), (74, 44), (65, 73), (35, 73), (26, 44), (50, 50)]
        ),
        *(_Disc(_LEAF, centre, 17) for centre in [(48, 29), (66, 45), (31, 46), (48, 58)]),
    ],
    Cover.BRICK_WALL: [
        _Box("#e0cdb9", (2, 2), (100, 100), 0),
        *(_Box(_BRICK, (left, top), (left + 43, top + 26), 0) for left in (5, 54) for top in (5, 71)),
        *(_Box(_BRICK, (left, 38), (right, 64), 0) for left, right in [(5, 23), (29, 73), (79, 97)]),
    ],
    Cover.STEEL_DOOR: [
        _Box(_IRON, (10, 4), (90, 97)),
        _Box(_STEEL, (17, 11), (83, 90), 2),
        *(_Disc(_IRON, (x, y), 5) for x in (29, 71) for y in (23, 50, 78)),
    ],
    Cover.HEAVY_DOOR: [
        _Disc(_DARK_WOOD, (50, 44), 40),
        _Box(_DARK_WOOD, (10, 44), (90, 97), 0),
        _Disc(_WOOD, (50, 44), 32),
        _Box(_WOOD, (18, 44), (82, 90), 0),
        *(_Box(_IRON, (12, top), (58, top + 8), 0) for top in (36, 70)),
        _Disc(_IRON, (70, 58), 7),
    ],
    Cover.WOODEN_WALL: [
        _Box(_DARK_WOOD, (2, 2), (100, 100), 0),
        *(_Box(_WOOD, (left, 7), (left + 26, 95), 3) for left in (6, 38, 70)),
    ],
    Cover.CART: [
        _Box(_DARK_WOOD, (70, 48), (99, 56), 2),
        _Shape(_DARK_WOOD, [(3, 18), (87, 18), (79, 66), (11, 66)]),
        _Shape(_WOOD, [(11, 25), (79, 25), (73, 59), (17, 59)]),
        *(_Disc(colour, (x, 72), radius) for colour, radius in [(_IRON, 17), (_CANVAS, 7)] for x in (25, 65)),
    ],
    Cover.BARREL: [
        _Box(_DARK_WOOD, (17, 8), (83, 93), 24),
        _Box(_WOOD, (23, 14), (77, 87), 19),
        *(_Box(_IRON, (17, top), (83, top + 8), 0) for top in (28, 65)),
    ],
    Cover.THATCH: [
        _Box(_DARK_STRAW, (3, 3), (99, 99), 8),
        *(
            _Shape(_STRAW, [(left + 5, top), (left + 13, top), (left + 18, top + 41), (left, top + 41)])
            for left in (8, 31, 54, 77)
            for top in (8, 53)
        ),
    ],
    Cover.BRAMBLES: [
        _Shape(
            _THORN,
            [
                *[(50, 2), (58, 27), (80, 9), (74, 36), (99, 38), (78, 54), (95, 77), (68, 72), (66, 98)],
                *[(49, 77), (30, 97), (30, 71), (4, 76), (22, 54), (1, 36), (27, 35), (21, 9), (42, 27)],
            ],
        ),
        *(_Disc("#c9c38f", centre, 6) for centre in [(40, 44), (62, 47), (48, 63)]),
    ],
    Cover.TENT: [
        _Shape(_DARK_WOOD, [(50, 4), (100, 92), (0, 92)]),
        _Shape(_CANVAS, [(50, 16), (89, 86), (11, 86)]),
        _Shape(_DARK_WOOD, [(50, 42), (64, 88), (36, 88)]),
    ],
}


# The frame and the leaf swung aside, with the floor showing through.
_OPEN_DOORS: dict[Cover, list[_Box | _Disc | _Shape]] = {
    Cover.STEEL_DOOR: [
        _Box(_IRON, (6, 4), (94, 97)),
        _Box(CLEAR, (14, 12), (86, 100), 0),
        _Shape(_IRON, [(8, 6), (42, 22), (42, 99), (8, 95)]),
        _Shape(_STEEL, [(15, 17), (36, 27), (36, 92), (15, 89)]),
        *(_Disc(_IRON, (26, y), 4) for y in (36, 57, 78)),
    ],
    Cover.HEAVY_DOOR: [
        _Disc(_DARK_WOOD, (50, 46), 44),
        _Box(_DARK_WOOD, (6, 46), (94, 97), 0),
        _Disc(CLEAR, (50, 46), 36),
        _Box(CLEAR, (14, 46), (86, 100), 0),
        _Shape(_DARK_WOOD, [(8, 36), (42, 26), (42, 99), (8, 95)]),
        _Shape(_WOOD, [(15, 41), (36, 35), (36, 92), (15, 89)]),
        _Disc(_IRON, (30, 64), 4),
    ],
}


@lru_cache(maxsize=128)
def cover_icon(sign: str, square: int) -> Image.Image:
    pen = Pen(square)
    for part in (_OPEN_DOORS if sign in WALKABLE else _DRAWINGS)[COVERS[sign]]:
        match part:
            case _Box():
                pen.box(*part)
            case _Disc():
                pen.disc(*part)
            case _Shape():
                pen.polygon(part.colour, *part.points)
    return pen.finish()
