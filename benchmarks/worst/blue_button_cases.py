"""The worst that one press of the blue button does: a whole horde's turn."""

from benchmarks.fight_scenes import PLAYER
from benchmarks.worst.map_cases import map_side, maze_text, square_name
from benchmarks.worst.setups import horde
from tests.wire import slash


async def blue_button(table):
    fight = await horde(table, table.stats)
    await fight.time(fight.blue(), "Blue button: 299 attack")
    if table.ruleset == "witcher":
        await fight.time(fight.blue(), "Blue button: defend against them", user=PLAYER)
    side, fight = map_side(table), await horde(table, table.stats)
    await fight.do(slash("map create", text=maze_text(side)))
    await fight.do(slash("map place", who="Aldis", at=square_name(1, side - 1 - side % 2)))
    await fight.do(slash("map place", who="enemies", at="A1"))
    await fight.time(fight.blue(), "Blue button: 299 close in through a maze")


CASES = (blue_button,)
