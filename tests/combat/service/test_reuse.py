"""An action reuses the encoding and the players' view of the combatants that it did not change."""

from itertools import count

from combat.engine.actions import AddNpc, ChangePool, Edit, Engage, Join, Next, Redo, Remove, Surprise, Undo
from combat.engine.secrets.views import NpcDetail, players_view
from combat.service import Request, Service
from combat.service.storage.documents import SavedFight, decode, encode_fight
from tests.models.databases import open_store, sqlite_url  # noqa: F401

_ids = count(1)


def by_gm():
    return Request(next(_ids) << 40, guild=1, channel=1, user=1)


async def test_what_is_stored_and_seen_is_as_if_made_anew(sqlite_url, open_store):  # noqa: F811
    store = await open_store(sqlite_url)
    service = Service(store)
    await service.start(by_gm(), "d20")
    for action in (
        Join(name="Ada", hp="30", init="=20"),
        AddNpc(name="Rat", count=3, hp="9", init="=5", group=True),
        AddNpc(name="Spy", hp="9", init="=1", hidden=True),
        Surprise(aware="Spy"),
        Edit(target="Spy", hidden=False),
        Next(),
        Engage(who="Ada", target="Spy", force=True),
        Edit(target="Spy", hidden=True),
        ChangePool(target="Rat 2", change="-6"),
        Edit(target="Spy", hidden=False),
        Remove(target="Rat 1"),
        Undo(),
        Redo(),
        Next(),
    ):
        outcome = await service.act(by_gm(), action)
        loaded = await service.channels.load(1)
        assert outcome.public.fight == players_view(loaded.fight, NpcDetail.WORDS), action
        stored = (await store.latest_fight(1)).document
        assert stored == encode_fight(loaded.saved, {}).document, action
        assert decode(stored, SavedFight).fight == loaded.fight, action
