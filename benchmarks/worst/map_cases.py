"""The worst of what is done on a map. A tenth of the limit is a tenth of the squares and of the tokens."""

from math import sqrt
from string import ascii_uppercase

from benchmarks.fight_scenes import PLAYER
from benchmarks.fights import SHEETS
from benchmarks.worst import limits
from benchmarks.worst.setups import horde, new_fight
from tests.wire import slash

COLUMNS = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]
SIZE = 20  # the largest creature's squares to a side


def map_side(table):
    return max(12, int(limits.MAX_SIDE * sqrt(table.share)))


def square_name(column, row):
    return f"{COLUMNS[column - 1]}{row}"


def maze_text(side):
    """One corridor that winds through the whole map."""
    wall = "#" * (side - 1)
    rows = ("." * side, wall + ".", "." * side, "." + wall)
    return " ".join(rows[number % 4] for number in range(side))


def _speed(table, metres):
    return f"SPD {metres}" if table.ruleset == "witcher" else f"speed {metres}m"


async def maze(table):
    side, fight = map_side(table), await horde(table, table.stats)
    corner = square_name(side, side)
    await fight.time(slash("map create", text=maze_text(side)), "`/map create`, a maze")
    await fight.do(slash("map place", who="Aldis", at=square_name(1, side - 1 - side % 2)))
    await fight.time(slash("map place", who="enemies", at="A1"), "`/map place` 299 in a maze")
    await fight.do(slash("combat edit", target="enemies", stats=_speed(table, 30)))
    await fight.time(slash("move", who="Wolf", target="Aldis"), "`/move`, 299 close in through a maze")
    await fight.time(slash("map show", text=True), "`/map show`, a maze", shows="map.png", user=PLAYER)
    await fight.time(slash("next"), "`/next` in a maze")
    await fight.time(slash("map erase", at=f"A1:{corner}"), "`/map erase` everything")
    for command in ("map cover", "map door", "map wall"):
        span = f"{square_name(2, side * 2 // 3)}:{corner}"
        await fight.time(slash(command, at=span), f"`/{command}`, a third of the map")
        await fight.do(slash("undo"))
    await fight.time(slash("map remove"), "`/map remove`, 300 tokens")


async def open_ground(table):
    side, fight = map_side(table), await horde(table, table.stats)
    rows = ("".join("O" if (x % 4, y % 4) == (1, 1) else "." for x in range(side)) for y in range(side))
    await fight.do(slash("map create", text=" ".join(rows)))
    await fight.do(slash("map place", who="Aldis", at=square_name(side, side)))
    await fight.time(
        slash("map place", who="enemies", at=f"A1:{square_name(side, side // 2)}"),
        "`/map place` 299 in a span",
    )
    await fight.time(
        slash("attack", who="Wolf", target="Aldis", weapon="bow"), "`/attack`, 299 shoot past cover"
    )
    await fight.do(slash("undo"))
    await fight.do(slash("combat edit", target="enemies", stats=_speed(table, 30)))
    await fight.time(slash("move", who="Wolf", target="Aldis"), "`/move`, 299 close in past cover")
    if "opportunity" in fight.card.text:  # on a small map they reach Aldis, and one may run past
        await fight.do(slash("next"))
    await fight.time(slash("next"), "`/next` to a player in a crowd")
    await fight.time(slash("move", facing="north"), "`/move` by a player in a crowd", user=PLAYER)


async def giants(table):
    side, fight = map_side(table), await new_fight(table)
    size, unit = side * SIZE // limits.MAX_SIDE, "m" if table.ruleset == "d20" else ""
    usual = SHEETS[table.ruleset]  # the largest sheet has no room for a size
    await fight.do(slash("npc add", name="Giant", init="=50", side="party", stats=usual))
    await fight.do(slash("npc add", name="Titan", init="=40", stats=usual))
    await fight.do(
        slash(
            "npc add",
            name="Wolf",
            count=table.scaled(limits.MAX_COMBATANTS - 2),
            init="=1",
            stats=table.stats,
        )
    )
    await fight.do(
        slash("combat edit", target="Giant, Titan", stats=f"size {size}{unit}, {_speed(table, 30)}")
    )
    await fight.do(slash("map create", width=side, height=side))
    await fight.do(slash("map cover", at=square_name(side // 2, side // 2)))
    await fight.time(slash("map place", who="Giant", at="A1"), "`/map place`, size 20")
    await fight.do(slash("map place", who="Titan", at=square_name(side - size + 1, side - size + 1)))
    await fight.do(slash("map place", who="Wolf", at=square_name(1, side)))
    await fight.time(slash("next"), "`/next` to size 20")
    await fight.time(slash("odds", target="Titan", weapon="bow"), "`/odds`, size 20", shows="%")
    await fight.time(slash("attack", target="Titan", weapon="bow"), "`/attack`, size 20")
    await fight.do(slash("undo"))
    await fight.time(slash("move", target="Titan"), "`/move`, size 20")


CASES = (maze, open_ground, giants)
