import asyncio
import gc
import logging
import shutil

import pytest
import simcord
from simcord import interactions

from bot.sync import translated_commands
from models import engines
from models.store import Store
from tests import strict
from tests.table import LOCALES, Table


def pytest_collection_finish():
    """As the bot does when it starts. Otherwise each collection goes through all that was imported."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, since that takes as long as most tests."""
    path = tmp_path_factory.mktemp("empty") / "runda.db"

    async def create():
        await (await Store.open(f"sqlite:///{path}")).close()

    asyncio.run(create())
    return path


@pytest.fixture(scope="session")
def command_payload():
    """Filled by the first bot. Translating and sending the commands takes longer than the rest of a start."""
    return []


@pytest.fixture
async def table(tmp_path, monkeypatch, caplog, empty_database, command_payload):
    """See `tests/table.py`. An error that the bot logs fails the test, unless it clears `caplog`."""
    table, simulated = Table(shutil.copy(empty_database, tmp_path / "runda.db")), interactions.base_payload

    def as_a_person_would(backend, **details):
        backend.advance_clock(table.pause)
        record, payload = simulated(backend, **details)
        return record, {**payload, "locale": LOCALES[table.speaking]}

    async def register_commands(bot, store):
        if not command_payload:
            command_payload.extend(await translated_commands(bot))
            for command in command_payload:
                del command["nsfw"]  # simcord's backend has no such field
        env.backend.register_commands(None, command_payload)

    monkeypatch.setattr("bot.client.sync_commands", register_commands)
    # Waiting for the disk only matters in a power cut. tests/wire/ and tests/models/ do wait.
    monkeypatch.setattr(engines, "SQLITE_PRAGMAS", (*engines.SQLITE_PRAGMAS, "PRAGMA synchronous = OFF"))
    monkeypatch.setattr(interactions, "base_payload", as_a_person_would)
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)
    strict.refuse_a_form_that_answers_a_form(monkeypatch)
    table.menus.watch(monkeypatch)
    env = simcord.Env(table.bot)
    await env.start()
    table.sit_down(env)
    yield table
    await table.bot.store.close()
    await env.shutdown()
    env.raise_errors()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(caplog.handler.format, errors))
