"""A GM reaches every fight of theirs, and only the GM role opens one."""

import json
import re

import pytest

from tests.cogs.library.helpers import attached, database, upload


async def played(seat, name="", npc="Rat", **where):
    await seat("combat start", ruleset="d20", name=name, **where)
    await seat("npc add", name=npc, **where)
    await seat("combat end", **where)


async def test_an_unnamed_fight_is_reached_behind_someone_elses(table):
    await played(table.gm, npc="Ogre")
    await played(table.other)
    [label] = await table.gm.suggestions("combat log", "name")
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d UTC", label)
    assert "Ogre joins" in await table.gm("combat log", name=label)
    assert b"Ogre" in await attached(await table.gm("combat log", name=label, export=True))
    assert b"Ogre" in await attached(await table.gm("combat export", name=label))
    assert "No fight of yours" in await table.player("combat log", name=label)
    await table.gm("combat resume")
    assert (table["Ogre"].name, table.fight.ended) == ("Ogre", False)


async def test_a_fight_is_found_behind_25_others(table):
    await played(table.gm, "Bridge")
    for number in range(26):
        await table.gm("combat start", ruleset="d20", name=f"Crypt {number}")
        await table.gm("combat end")
    assert (await table.gm.suggestions("combat resume", "name"))[0].startswith("Crypt 25 · ")
    [label] = await table.gm.suggestions("combat resume", "name", "bri")
    assert label.startswith("Bridge · ")
    await table.gm("combat resume", name="bri")
    assert (table.fight.name, table.fight.ended) == ("Bridge", False)


@pytest.mark.parametrize("name", ["Crypt", "C" * 80])
async def test_two_of_one_name_are_told_apart(table, name):
    table.pause = 0.01
    await played(table.gm, name, "Ghoul")
    await played(table.gm, name, "Rat")
    newer, older = await table.gm.suggestions("combat resume", "name")
    assert len(newer) <= 100
    assert f"Which one do you mean: {newer}, {older}?" in await table.gm("combat resume", name=name.lower())
    await table.gm("combat resume", name=older)
    assert [c.name for c in table.fight.combatants.values()] == ["Ghoul"]


async def test_a_fight_of_another_channel_is_read_at_once_and_moved_after_a_question(table):
    old = table.guild.create_text_channel("old")
    await played(table.gm, "Bridge", "Ogre", channel=old)
    assert "Ogre joins" in await table.gm("combat log", name="Bridge")
    assert f"<#{old.id}>. Move it here" in await table.gm("combat resume", name="Bridge")
    await table.gm.press("Move it here")
    assert (table.fight.name, table.fight.ended) == ("Bridge", False)
    assert "Ogre joins" in await table.player("combat log")
    assert "no fight" in await table.gm("undo", channel=old)
    assert "still open" in await table.gm("combat resume", name="Bridge", channel=old)


async def test_deleting_asks_and_takes_the_log_too(table):
    await played(table.gm, "Bridge")
    assert "No fight of yours" in await table.player("combat delete", name="Bridge")
    earlier = await table.gm("combat delete", name="Bridge")
    await table.gm("combat resume")
    assert "out of date" in await table.gm.press("Delete", on=earlier)
    assert "still open" in await table.gm("combat delete", name="Bridge")
    await table.gm("combat end")
    await table.gm("combat delete", name="Bridge")
    assert "has been deleted" in await table.gm.press("Delete")
    with database(table) as stored:
        assert stored.execute("SELECT id FROM fights UNION SELECT id FROM log").fetchall() == []
    assert "no ended fight" in await table.gm("combat resume")


async def test_a_fight_left_open_in_another_channel_can_be_deleted(table):
    lost = table.guild.create_text_channel("lost")
    await table.gm("combat start", ruleset="d20", name="Bridge", channel=lost)
    assert f"still open in <#{lost.id}>" in await table.gm("combat delete", name="Bridge")
    await table.gm.press("Delete")
    assert "no fight" in await table.gm("next", channel=lost)


async def require_the_role(table):
    role = table.guild.create_role("GMs")
    await table.seat("admin", manager=True)("settings", gm_role=role)
    return table.seat("keeper", roles=[role])


@pytest.mark.parametrize(
    ("before", "command"),
    [((), "combat resume"), ((), "undo"), (("combat resume", "undo"), "redo")],
)
async def test_without_the_gm_role_no_fight_is_opened_again(table, before, command):
    await played(table.gm)
    for each in before:
        await table.gm(each)
    await require_the_role(table)
    assert "GM role" in await table.gm(command)
    assert table.fight.ended


async def test_a_gm_without_the_role_finishes_a_fight_handed_to_them_and_opens_none(table):
    keeper = await require_the_role(table)
    await keeper("combat start", ruleset="d20")
    assert "Only the GM" in await table.gm("combat gm")
    await keeper("combat gm", user=table.gm.actor)
    await table.gm("npc add", name="Rat")
    assert "Undone" in await table.gm("undo")
    await table.gm("combat end")
    file = await attached(await table.gm("combat export"))
    assert json.loads(file)["format"] == "runda-fight"
    assert "GM role" in await table.gm("combat resume")
    assert "GM role" in await upload(table.gm, file, "combat import")
    await keeper("combat gm")
    await keeper("combat resume")
    assert not table.fight.ended
