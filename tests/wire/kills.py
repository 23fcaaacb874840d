"""`kill -9` at random moments under load. The tests do it a few times, and the benchmark 200."""

import asyncio
import random
import sqlite3
from contextlib import closing

from combat.service.storage.documents import SavedFight, decode
from tests.wire import Discord, Process, slash

CHANNELS = range(1, 17)  # each with a GM of the same id
SET_UP = (
    slash("combat start", ruleset="d20"),
    slash("npc add", name="Ogre", count=2, hp="10000"),
)
BLOW = slash("hp", target="Ogre 1, Ogre 2", change="-1")
LONGEST_LIFE = 0.1  # seconds after the first answer


async def kill_under_load(folder, kills, seed=0):
    """Returns how many actions were answered, and how many more were saved but cut off before the reply."""
    moments, answered = random.Random(seed), set()
    async with Discord() as discord, Process(discord, folder) as runda:
        seats = [discord.seat(channel, channel=channel) for channel in CHANNELS]
        for action in SET_UP:
            await asyncio.gather(*(seat.play(action) for seat in seats))
        for _ in range(kills):
            discord.calls.clear()
            striking = [asyncio.create_task(_strike(seat)) for seat in seats]
            await discord.until(lambda: discord.calls)
            await asyncio.sleep(moments.uniform(0, LONGEST_LIFE))
            await runda.kill()
            await _stop(striking)
            await runda.start()  # it is the bot that has to recover the file
            answered |= {call.interaction_id for call in discord.received("reply") if not call.private}
            saved = _check(runda.database, answered)
        await asyncio.gather(*(seat.play(BLOW) for seat in seats))
        assert "Traceback" not in runda.output
    return len(answered), saved - len(answered)


async def _strike(seat):
    while True:
        await seat.play(BLOW)


async def _stop(tasks):
    for task in tasks:
        if not task.cancel():
            task.result()
    await asyncio.wait(tasks)


def _check(file, answered):
    """Every blow took 1 HP from both ogres and has its entry in the log, or did none of that."""
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA quick_check").fetchone() == ("ok",)
        entries = database.execute("SELECT fight_id, id FROM log WHERE seq > ?", (len(SET_UP),)).fetchall()
        assert not answered - {entry for _fight, entry in entries}, "An answered action was lost"
        for key, version, document in database.execute("SELECT id, version, document FROM fights").fetchall():
            blows = sum(fight == key for fight, _entry in entries)
            lost = [
                ogre.hp.maximum - ogre.hp.value
                for ogre in decode(document, SavedFight).fight.combatants.values()
            ]
            assert [*lost, version - len(SET_UP)] == [blows] * 3, "An action was half applied"
    return len(entries)
