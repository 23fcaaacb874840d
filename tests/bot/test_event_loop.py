"""No database work runs on the event loop."""

import asyncio
import sqlite3
import sys
import threading
import traceback

import pytest

from tests.wire import slash
from tests.wire.ogre import begin, has_hp, hit
from tests.wire.seat import PATIENCE


class Statements:
    """Sees every statement that SQLite runs, in the thread that runs it, and can hold one up there."""

    def __init__(self):
        self.seen = []
        self.hold = None  # the first word of the next statement to hold up
        self.held, self.released = threading.Event(), threading.Event()

    def trace(self, sql):
        frames = traceback.walk_stack(sys._getframe())
        by_aiosqlite = any(frame.f_globals["__name__"].startswith("aiosqlite") for frame, _line in frames)
        word = sql.split()[0]
        self.seen.append((word, by_aiosqlite, threading.current_thread() is threading.main_thread()))
        if word == self.hold:
            self.hold = None
            self.held.set()
            self.released.wait(PATIENCE)


@pytest.fixture
def statements(monkeypatch):
    watcher, connect = Statements(), sqlite3.connect

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(watcher.trace)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    monkeypatch.setattr(sqlite3.dbapi2, "connect", traced)
    yield watcher
    watcher.released.set()


async def test_reads_and_writes_go_through_aiosqlite(discord, running, statements):
    async with running():
        statements.seen.clear()
        gm, _player, _card = await begin(discord)
        await gm.play(hit(5))
        await gm.play(slash("undo"))
        seen = list(statements.seen)
    assert {word for word, _by_aiosqlite, _on_loop in seen} >= {"SELECT", "INSERT", "UPDATE", "COMMIT"}
    assert {(by_aiosqlite, on_loop) for _word, by_aiosqlite, on_loop in seen} == {(True, False)}


@pytest.mark.parametrize("slow", ["SELECT", "UPDATE", "INSERT", "COMMIT"])
async def test_a_slow_database_call_does_not_delay_another_channels_roll(discord, running, statements, slow):
    async with running():
        gm, _player, _card = await begin(discord)
        await gm.play(hit(5))
        statements.hold = slow
        undo = await gm.send(slash("undo"))
        assert await asyncio.to_thread(statements.held.wait, PATIENCE)

        roll = await discord.seat(7, channel=7).play(slash("roll", dice="1d6"))
        statements.released.set()
        assert roll.at < (await undo.answer()).at
        assert await has_hp(gm, 30)
