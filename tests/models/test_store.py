import pytest

from models.errors import Conflict, Duplicate
from models.rows import DraftDrop, DraftRow, LogMark, RecordDrop, SettingsRow
from tests.models.databases import CHANNEL, GUILD, OWNER, entry, fight, live_log, record

SHELF = (GUILD, OWNER, "creature")


async def test_everything_is_there_after_reopening(url, open_store):
    draft = DraftRow(7, GUILD, OWNER, 100, b"draft")
    saved = fight(name="Склеп'; DROP TABLE fights; --", document=bytes(range(256)) * 800, remind_at=5)
    first = await open_store(url)
    await first.commit(saved, entry(2), record("ghoul"), SettingsRow(GUILD, b"old"), draft)
    await first.commit(SettingsRow(GUILD, b"new"))
    await first.close()

    store = await open_store(url)
    assert await store.fight(1) == await store.latest_fight(CHANNEL) == saved
    assert await store.log_entry(1, 2) == b"entry 2"
    assert await store.record(*SHELF, "ghoul") == record("ghoul")
    assert await store.settings(GUILD) == b"new"
    assert await store.draft(7) == draft

    assert await store.fight(9) is await store.latest_fight(9) is await store.log_entry(9, 2) is None
    assert await store.record(*SHELF, "hag") is await store.settings(9) is await store.draft(9) is None


async def test_a_whole_log_is_read_in_pages(store):
    await store.commit(*(entry(n, live=n % 2 == 0) for n in range(1, 451)), entry(7, fight_id=2))
    pages = [page async for page in store.log_pages(1)]
    assert list(map(len, pages)) == [200, 200, 50]
    assert [key for page in pages for key, _document in page] == list(range(1, 451))
    assert [page async for page in store.log_pages(1, since=449)] == [[(450, b"entry 450")]]


async def test_a_conflict_of_any_kind_writes_nothing(store):
    await store.commit(fight(), record("ghoul"), DraftRow(7, GUILD, OWNER, 0, b""))
    await store.commit(fight(1, 2), record("ghoul", 2))
    for stale in (
        fight(1, 1),
        fight(1, 2),
        fight(1, 4),
        fight(2, 2, channel_id=5),  # an update of nothing
        fight(2, 1),  # a second open fight in the channel
        record("ghoul", 1),
        record("ghoul", 2),
        record("hag", 2),
        DraftRow(7, GUILD, OWNER, 0, b""),
        DraftDrop(8),
    ):
        with pytest.raises(Conflict):
            await store.commit(SettingsRow(GUILD, b"x"), entry(3), record("wolf"), stale, DraftDrop(7))
    assert await store.fight(1) == fight(1, 2)
    assert await store.records(*SHELF) == [record("ghoul", 2)]
    assert await live_log(store, 1) == []
    assert await store.draft(7)
    assert await store.settings(GUILD) is await store.fight(2) is None


async def test_an_interaction_delivered_twice_is_a_duplicate_whatever_its_version(store):
    await store.commit(fight(), entry(5))
    for version in (1, 2):
        with pytest.raises(Duplicate):
            await store.commit(fight(1, version), entry(5))
    assert await store.fight(1) == fight()


async def test_a_draft_is_finished_once(store):
    await store.commit(DraftRow(7, GUILD, OWNER, 0, b""))
    await store.commit(DraftDrop(7), record("ghoul"))
    with pytest.raises(Conflict):
        await store.commit(DraftDrop(7), record("hag"))
    assert await store.record_names(*SHELF) == ["Ghoul"]


async def test_the_latest_fight_is_the_open_one_or_else_the_last_opened(store):
    await store.commit(fight(1))
    await store.commit(fight(1, 2, open=False), fight(2))
    assert (await store.latest_fight(CHANNEL)).id == 2
    await store.commit(fight(2, 2, open=False), fight(1, 3))
    assert (await store.latest_fight(CHANNEL)).id == 1
    await store.commit(fight(1, 4, open=False, opened=3))
    assert (await store.latest_fight(CHANNEL)).id == 1


async def test_a_gms_fights_are_all_listed_and_counted(store):
    theirs = [fight(number, open=False, gm_id=OWNER, log_bytes=10) for number in range(1, 31)]
    await store.commit(*theirs, fight(31, gm_id=7), fight(32, open=False, gm_id=OWNER, guild_id=5))
    assert await store.fights_of_gm(GUILD, OWNER) == [
        (number, CHANNEL, "Crypt", False, number) for number in range(30, 0, -1)
    ]
    assert [await store.usage_of_gm(GUILD, user) for user in (OWNER, 8)] == [(30, 300), (0, 0)]
    assert await store.guilds_of(OWNER) == {GUILD, 5}


async def test_a_page_of_the_log_is_bounded_in_bytes(store):
    sizes = [100_000, 100_000, 100_000, 900_000, 10, 10]
    await store.commit(*(entry(9 - n, seq=n, document=bytes(size)) for n, size in enumerate(sizes, 1)))
    await store.commit(LogMark(1, 5, live=False))
    for live_only, pages in ((False, [[8, 7], [6], [5], [4, 3]]), (True, [[8, 7], [6], [4, 3]])):
        assert [[key for key, _ in page] async for page in store.log_pages(1, live_only=live_only)] == pages


async def test_drafts_and_records_are_measured(store):
    drafts = [
        DraftRow(1, GUILD, OWNER, 0, b"one"),
        DraftRow(2, 5, OWNER, 0, b"other"),
        DraftRow(3, 5, 7, 0, b""),
    ]
    await store.commit(*drafts, record("hag"), record("wolf", document=b"ab"), record("hag", owner_id=1))
    assert await store.draft_sizes(OWNER) == [(2, 5), (1, 3)]
    assert [await store.record_bytes(*SHELF, keys) for keys in (None, ["wolf", "troll"], [])] == [7, 2, 0]


async def test_the_log_is_the_live_entries_by_seq(store):
    await store.commit(entry(1, seq=3), entry(2, seq=1), entry(3, seq=2), entry(3, fight_id=2))
    await store.commit(LogMark(1, 3, live=False))
    assert await live_log(store, 1) == [b"entry 2", b"entry 1"]
    assert await live_log(store, 2) == [await store.log_entry(1, 3)] == [b"entry 3"]
    await store.commit(LogMark(1, 3, live=True))
    assert await live_log(store, 1) == [b"entry 2", b"entry 3", b"entry 1"]


async def test_records_belong_to_one_server_owner_and_kind(store):
    others = [record("hag", guild_id=1), record("hag", owner_id=1), record("hag", kind="character")]
    await store.commit(record("wolf"), record("hag"), record("ghoul"), *others)
    assert await store.records(*SHELF, keys=["wolf", "hag", "troll"]) == [record("hag"), record("wolf")]
    assert await store.records(*SHELF, keys=[]) == []
    await store.commit(RecordDrop(*SHELF, "hag"), RecordDrop(*SHELF, "wolf"), record("wolf", name="Warg"))
    assert await store.record_names(*SHELF) == ["Ghoul", "Warg"]
    assert [await store.record(*other[:4]) for other in others] == others


async def test_reminders_are_due_for_open_fights_only(store):
    await store.commit(
        fight(1, channel_id=1, remind_at=100),
        fight(2, channel_id=2, remind_at=101),
        fight(3, channel_id=3),
        fight(4, channel_id=4, remind_at=50, open=False),
    )
    assert await store.due_reminders(100) == [(GUILD, 1)]
