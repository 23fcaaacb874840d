import random
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image

from cogs.picture import Scene, Token, draw
from cogs.picture.framing import choose_frame
from combat.grid.board import COVERS, Board, Body

ROOM = Board.empty(2, 1)
GERALT = Token(Body((0, 0)), "Ge", 0, facing=2, health=1.0)


def picture(scene):
    return Image.open(BytesIO(draw(scene)))


def in_grey(scene):
    """Four shades only, so that two pictures differ only if they do to any eye."""
    return (
        picture(scene)
        .convert("L")
        .point(lambda shade: sum(shade > step for step in (120, 180, 225)))
        .tobytes()
    )


def battle(width, height, seed=0):
    chance = random.Random(seed)
    signs = "." * 80 + "#" * 10 + "".join(COVERS)
    board = Board(tuple("".join(chance.choices(signs, k=width)) for _ in range(height)))
    cells = [(x, y) for y in range(height) for x in range(width)]
    tokens = tuple(
        Token(Body(chance.choice(cells), 1 + (n == 3)), f"G{n}", n % 7, n % 8, n / 19, n == 0, n == 5, n == 6)
        for n in range(20)
    )
    return Scene(board, tokens, frozenset(cells[: len(cells) // 2]), frozenset(cells[len(cells) // 3 :]))


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("size", [(1, 1), (10, 10), (30, 30), (52, 1), (1, 52), (3, 52)])
def test_any_shape_of_map_is_a_small_opaque_png(size, whole):
    png = draw(battle(*size)._replace(whole=whole))
    image = Image.open(BytesIO(png))
    assert image.format == "PNG"
    assert not image.has_transparency_data
    assert len(png) < 150_000


def test_everything_about_a_token_shows_without_colour():
    changes = [
        *({"side": side} for side in range(1, 5)),
        *({"facing": facing} for facing in (None, 0, 1, 3, 4, 5, 6, 7)),
        *({"health": health} for health in (None, 0, 0.01, 0.5)),
        *({flag: True} for flag in ("current", "fallen", "hidden")),
        {},
    ]
    assert len({in_grey(Scene(ROOM, (GERALT._replace(**change),))) for change in changes}) == len(changes)


def test_every_kind_of_square_shows_without_colour():
    scenes = [Scene(Board((f".{sign}",))) for sign in [".", "#", *COVERS]]
    scenes += [Scene(ROOM, cone=frozenset({(0, 0)})), Scene(ROOM, reachable=frozenset({(0, 0)}))]
    assert len(set(map(in_grey, scenes))) == len(scenes)


def test_the_font_has_swedish_and_russian_letters():
    letters = "åäöÅÄÖЖжЁёЯ狼"  # the last is the box drawn for a missing letter
    assert len({draw(Scene(ROOM, (GERALT._replace(label=letter),))) for letter in letters}) == len(letters)


def test_a_token_is_drawn_on_its_own_square():
    image = picture(Scene(Board.empty(3, 3), (Token(Body((2, 0)), "", 1),))).convert("RGB")
    red, green, _blue = image.getpixel((image.width * 3 // 4, image.height // 4))
    assert red > 2 * green
    red, green, _blue = image.getpixel((image.width // 4, image.height * 3 // 4))
    assert red < 2 * green


@pytest.mark.parametrize("width", [2, 52])
def test_somebody_outside_a_close_up_is_still_named(width):
    def scene(label):
        return Scene(Board.empty(width, 52), (GERALT._replace(current=True), Token(Body((1, 50)), label, 1)))

    assert not choose_frame(scene("G1")).holds((1, 50))
    assert draw(scene("G1")) != draw(scene("G2"))


def test_threads_draw_what_one_thread_draws():
    scenes = [battle(11 + seed % 3, 12, seed) for seed in range(12)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, scenes)) == [draw(scene) for scene in scenes]
