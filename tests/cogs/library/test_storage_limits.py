"""What one user can store is bounded, and what lies past a limit still opens."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from cogs.cards import fight_log
from combat.engine.state.clock import MAX_ROUND
from combat.refusals import OutOfDate, Refusal
from combat.service import Request
from combat.service.fights import limits
from combat.service.library import base
from combat.service.storage import decoding, drafts
from combat.service.storage.documents import LogEntry, SavedEncounter, SavedFight, SheetDraft, decode
from tests.cogs.library.helpers import GERALT, attached, database, save, upload


def rows(table, query, *values):
    with database(table) as stored, stored:
        return stored.execute(query, values).fetchall()


@pytest.fixture
async def fight(table):
    await table.gm("combat start", ruleset="d20", name="Bridge")
    await table.gm("npc add", name="Orc", count=30, hp="50", group=True)
    await table.gm("next")
    return table


async def keep_drafts(table, ids, size):
    for key in ids:
        request = Request(key, table.guild.id, table.channel.id, table.gm.id)
        await table.bot.service.drafts.keep(request, SheetDraft(typed={"file": "x" * size}))


async def test_ten_large_previews_keep_only_the_newest_and_spare_a_force_button(fight):
    await fight.player("join", name="Tordek", init="=-5")
    refused = await fight.gm("attack", who="Tordek", target="Orc 1")
    first = refused.message.id
    await keep_drafts(fight, range(first, first + 10), 5_300_000)
    kept = rows(fight, "SELECT id - ? FROM drafts WHERE length(document) > 1000", first)
    assert kept == [(7,), (8,), (9,)]
    assert "Forced by the GM" in await fight.gm.press("Force it", on=refused)


async def test_the_oldest_small_draft_makes_room_for_a_new_button(fight, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_SMALL_DRAFTS", 5)
    await fight.player("join", name="Tordek", init="=-5")
    await keep_drafts(fight, range(1, 6), 10)
    await fight.gm("attack", who="Tordek", target="Orc 1")
    assert rows(fight, "SELECT count(*), min(id) FROM drafts") == [(5, 2)]
    assert "Forced by the GM" in await fight.gm.press("Force it")
    with pytest.raises(OutOfDate):
        await fight.bot.service.drafts.read(Request(0, 0, 0, fight.gm.id, draft=1), SheetDraft)


async def test_a_draft_larger_than_all_may_be_is_refused(table):
    with pytest.raises(Refusal, match="Split it"):
        await keep_drafts(table, [1], drafts.MAX_LARGE_BYTES)


@pytest.mark.parametrize(("limit", "value"), [("MAX_FIGHTS", 1), ("MAX_LOGS_BYTES", 1000)])
async def test_a_gm_with_too_many_fights_deletes_one(fight, monkeypatch, limit, value):
    await fight.gm("combat end")
    file = await attached(await fight.gm("combat export"))
    monkeypatch.setattr(limits, limit, value)
    assert "/combat delete" in await fight.gm("combat start", ruleset="d20")
    assert "/combat delete" in await upload(fight.gm, file, "combat import")
    await fight.other("combat start", ruleset="d20")
    assert "/combat delete" in await fight.other("combat gm", user=fight.gm.actor)
    await fight.gm("combat delete", name="Bridge")
    await fight.gm.press("Delete")
    await fight.other("combat gm", user=fight.gm.actor)
    assert fight.fight.gm == fight.gm.id


@pytest.mark.parametrize(
    "filled", [f"version = {limits.MAX_LOG_ENTRIES}", f"log_bytes = {limits.MAX_LOG_BYTES * 2}"]
)
async def test_a_fight_with_a_full_log_can_be_read_taken_over_ended_and_moved(fight, filled):
    await fight.restart(meanwhile=lambda: rows(fight, f"UPDATE fights SET {filled}"))
    for command in ("next", "undo"):
        assert "log is full" in await fight.gm(command)
    manager = fight.seat("manager", manager=True)
    await manager("combat gm")
    assert rows(fight, "SELECT count(*) FROM log") == [(3,)]
    assert "Orc 30 joins" in await manager("combat log")
    assert "1 round" in await manager("combat end")
    assert "log is full" in await manager("combat resume")
    await upload(manager, await attached(await manager("combat export")), "combat import")
    assert "Round 2" in await manager("next")
    await manager("combat delete", name=(await manager.suggestions("combat resume", "name"))[0])
    assert "has been deleted" in await manager.press("Delete")


async def test_the_size_of_the_log_is_kept_count_of(fight):
    await fight.gm("undo")
    assert rows(fight, "SELECT version, log_bytes FROM fights") == rows(
        fight, "SELECT count(*), sum(length(document)) FROM log"
    )


async def test_a_fight_that_is_too_large_can_shrink_and_end_but_not_grow(fight, monkeypatch):
    file = await attached(await fight.gm("combat export"))
    monkeypatch.setattr(limits, "MAX_FIGHT_BYTES", 1000)
    assert "Remove some" in await fight.gm("npc add", name="Rat")
    assert "leaves the fight" in await fight.gm("combat remove", target="Orc 1")
    assert "Undone" in await fight.gm("undo")
    assert "is over" in await fight.gm("combat end")
    assert "Remove some" in await upload(fight.gm, file, "combat import")


async def test_a_sheet_is_stored_once_but_counts_for_everyone_who_has_it(fight, monkeypatch):
    note = "lurks " * 30 + "there"
    await fight.gm("combat edit", target="Orc", stats=f'note "{note}"')
    await fight.gm("combat edit", target="Orc 2", stats="AC 19")
    [(stored,)] = rows(fight, "SELECT document FROM fights")
    assert stored.count(note.encode()) == 2
    await fight.restart()
    assert [each.sheet.notes for each in fight.fight.combatants.values()] == [(note,)] * 30
    assert [each.name for each in fight.fight.combatants.values() if "AC" in each.sheet.numbers] == ["Orc 2"]
    monkeypatch.setattr(limits, "MAX_FIGHT_BYTES", len(stored) + 20 * len(note))
    assert "Remove some" in await fight.gm("npc add", name="Rat")
    assert "leaves the fight" in await fight.gm("combat remove", target="Orc 1")


async def test_undo_and_redo_store_no_events_again_and_still_show_them(fight):
    await fight.gm("hp", target="Orc", change="-7")
    for command, heading in (("undo", "Undone:"), ("redo", "Redone:")):
        card = await fight.gm(command)
        [(stored,)] = rows(fight, "SELECT document FROM log ORDER BY seq DESC LIMIT 1")
        assert len(stored) < 170
        assert "Orc 1 loses 7 HP" in card
        gms, players = [await seat.press("Details", on=card) for seat in (fight.gm, fight.player)]
        assert heading in gms
        assert gms.text.count("Orc 30 loses 7 HP (43/50)") == 1
        assert "43/50" not in players


async def test_an_undo_stored_with_its_events_shows_them_once(fight):
    await fight.gm("hp", target="Orc 1", change="-7")
    card = await fight.gm("undo")
    (key, undo), (_key, action) = rows(fight, "SELECT id, document FROM log ORDER BY seq DESC LIMIT 2")
    old = json.loads(undo) | {"parent": 0}
    old["events"] += json.loads(action)["events"]
    rows(fight, "UPDATE log SET document = ? WHERE id = ?", json.dumps(old).encode(), key)
    assert (await fight.gm.press("Details", on=card)).text.count("Orc 1 loses 7 HP") == 1


async def test_an_export_past_the_last_round_is_refused(fight):
    document = json.loads(await attached(await fight.gm("combat export")))
    await fight.gm("combat end")
    document["fight"]["clock"][0] = MAX_ROUND + 1
    assert "past round 10000" in await upload(fight.gm, json.dumps(document), "combat import")
    document["fight"]["clock"][0] = MAX_ROUND
    await upload(fight.gm, json.dumps(document), "combat import")
    assert (fight.fight.round, fight.fight.ended) == (MAX_ROUND, False)


async def test_a_fight_stored_at_round_ten_million_ends_with_a_chart(fight):
    await fight.gm("hp", target="Orc 1", change="-7")
    document = json.loads(rows(fight, "SELECT document FROM fights")[0][0])
    document["fight"]["clock"][0] = 10_000_000
    await fight.restart(lambda: rows(fight, "UPDATE fights SET document = ?", json.dumps(document).encode()))
    card = await fight.gm("combat end")
    assert "10000000 rounds" in card
    assert card.message.attachments[0].description.startswith("HP by round (×100000).")


async def test_a_log_too_large_to_send_is_zipped(fight, monkeypatch):
    plain = await attached(await fight.gm("combat log", export=True))
    monkeypatch.setattr(fight_log, "LARGEST_PLAIN_LOG", len(plain) - 1)
    card = await fight.gm("combat log", export=True)
    assert card.message.attachments[0].filename == "log.zip"
    assert ZipFile(BytesIO(await attached(card))).read("log.md") == plain


async def test_a_shelf_is_bounded_in_bytes_and_can_always_shrink(table, monkeypatch):
    await save(table.gm, "bestiary add", "Witcher", GERALT)
    monkeypatch.setattr(base, "MAX_LIBRARY_BYTES", 200)
    assert "MB of these" in await save(table.gm, "bestiary add", "Rat", "HP 1")
    await table.gm.fill(await table.gm("bestiary edit", name="Witcher"), name="Witcher", stats="HP 9")
    assert "HP 9" in await table.gm("bestiary show", name="Witcher")
    await table.gm("combat start", ruleset="witcher")
    await table.gm("npc add", name="Witcher", count=9)
    assert "MB of these" in await table.gm("encounter save", name="School")


async def test_an_import_that_would_not_fit_saves_nothing(table, monkeypatch):
    monkeypatch.setattr(base, "MAX_LIBRARY_BYTES", 30_000)
    await upload(table.gm, "name,HP\n" + "".join(f"Rat {n},5\n" for n in range(500)), ruleset="d20")
    assert "MB of these" in await table.gm.press("Save")
    assert rows(table, "SELECT count(*) FROM records") == [(0,)]


async def test_a_document_decoded_in_parts_is_the_same(fight, monkeypatch):
    await fight.gm("npc add", name="★ Ogre", hidden=True)
    await fight.gm("map create", width=6, height=6)
    await fight.gm("encounter save", name="Bridge")
    await fight.gm("hp", target="Orc", change="-1d4")
    await fight.gm("combat remove", target="Ogre")
    monkeypatch.setattr(decoding, "LARGE", 20)
    for name, kind in (("fights", SavedFight), ("log", LogEntry), ("records", SavedEncounter)):
        for (data,) in rows(fight, f"SELECT document FROM {name}"):
            assert await decoding.read_document(data, kind) == decode(data, kind)
    data = rows(fight, "SELECT document FROM log ORDER BY seq DESC")[0][0]
    assert await decoding.read_document(data, LogEntry, ("back",)) == replace(
        decode(data, LogEntry), back=None
    )
