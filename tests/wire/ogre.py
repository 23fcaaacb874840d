"""The fight that the faults are tried on: Aldis, and then an ogre with 30 HP."""

import sqlite3
from contextlib import closing, contextmanager

from tests.wire import slash

GM, PLAYER = 11, 12


async def begin(discord, channel=2000, **how):
    """Returns the GM's seat, the player's, and the card of Aldis's turn."""
    gm, player = (discord.seat(user, channel=channel, **how) for user in (GM, PLAYER))
    await gm.play(slash("combat start", ruleset="d20"))
    await player.play(slash("join", name="Aldis", init="=20", hp="20"))
    await gm.play(slash("npc add", name="Ogre", init="=10", hp="30"))
    return gm, player, await gm.play(slash("next"))


def hit(amount, target="Ogre"):
    return slash("hp", target=target, change=f"-{amount}")


async def has_hp(gm, hp):
    """Whether the GM is shown that many for the ogre."""
    return f" {hp}/30" in (await gm.ask(slash("status", name="Ogre"))).text


@contextmanager
def locked(file):
    """As by another program with a transaction open."""
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield
