import asyncio
from itertools import count

import pytest

from combat.engine.actions import ChangePool, End, Join, Next
from combat.service import Request, Service
from combat.service.library.base import LibraryKey
from models.errors import Unavailable
from models.store import Store

GM, PLAYER = 1, 2
_ids = count(1)


def by(user, channel=1):
    return Request(next(_ids) << 40, guild=1, channel=channel, user=user)


@pytest.fixture
async def store(tmp_path):
    store = await Store.open(f"sqlite:///{tmp_path / 'runda.db'}")
    yield store
    await store.close()


@pytest.fixture
async def service(store):
    service = Service(store)
    await service.characters.write(by(PLAYER), LibraryKey("d20", ""), "Tordek", "HP 30")
    for channel in (1, 2):
        await service.start(by(GM, channel), "d20")
    return service


async def test_of_two_fights_joined_at_once_one_has_the_character(service):
    outcomes = await asyncio.gather(*(service.act(by(PLAYER, channel), Join()) for channel in (1, 2)))
    assert sorted(bool(outcome.public.fight.combatants[1].link) for outcome in outcomes) == [False, True]


async def test_the_end_and_the_write_back_are_one_transaction(service, store, monkeypatch):
    await service.act(by(PLAYER), Join())
    await service.act(by(GM), ChangePool(target="Tordek", change="-7"))
    commits = []

    async def full_disk(*writes):
        commits.append({type(write).__name__ for write in writes})
        raise Unavailable("full")

    monkeypatch.setattr(store, "commit", full_disk)
    with pytest.raises(Unavailable):
        await service.act(by(GM), End())
    assert commits == [{"FightRow", "LogRow", "RecordRow"}]


async def test_a_turn_never_touches_a_saved_character(service, store, monkeypatch):
    await service.act(by(PLAYER), Join())
    for query in ("record", "records", "record_names"):
        monkeypatch.setattr(store, query, None)
    await service.act(by(GM), Next())
    outcome = await service.act(by(GM), ChangePool(target="Tordek", change="-7"))
    monkeypatch.undo()
    assert outcome.public.fight.combatants[1].hp.value == 23
    assert (await service.characters.find(by(PLAYER), "Tordek")).state.carried.hp is None
