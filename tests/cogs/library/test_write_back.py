"""A fight writes back its toll and the owner's answers, and nothing else."""

import pytest

from tests.cogs.library.helpers import save

SHEET = "REF 8, DEX 7, HP 30, STA 20, Swordsmanship 6, Dodge 5; sword 3d6 Swordsmanship"


@pytest.fixture
async def table(table):
    await save(table.player, "character create", "Geralt", SHEET)
    await table.gm("combat start", ruleset="witcher")
    return table


async def sheet(table):
    return (await table.player("character show")).message.embeds[0].description


@pytest.mark.parametrize("editor", ["gm", "player"])
async def test_an_edit_in_a_fight_stays_there(table, editor):
    before = await sheet(table)
    await table.player("join", hp="20", stats="SPD 9")
    await getattr(table, editor)("combat edit", target="Geralt", stats="SP 10")
    await table.gm("hp", target="Geralt", change="-5")
    assert "Geralt: HP, wounds and wear are saved. The sheet is unchanged." in await table.gm("combat end")
    assert await sheet(table) == before
    assert "25/30" in await table.player("character show")


async def test_armour_deleted_meanwhile_stays_deleted(table):
    await table.player.fill(await table.player("character edit"), name="Geralt", stats=f"{SHEET}; SP 5")
    await table.player("join")
    await table.player.fill(await table.player("character edit"), name="Geralt", stats=SHEET)
    await table.gm("combat end")
    assert "SP" not in await sheet(table)


@pytest.mark.parametrize(("answerer", "saved"), [("player", True), ("gm", False)])
async def test_only_the_owners_answers_are_saved(table, answerer, saved):
    seat = getattr(table, answerer)
    await table.player("join")
    await seat("defend", with_="dodge", who="Geralt", standing=True)
    await table.player("check", what="Physique")
    await seat.fill(await seat.press("Enter BODY"), value="7")
    assert ("the sheet gains BODY: 7" in await table.gm("combat end")) == saved
    card = await table.player("character show")
    assert ("BODY 7" in card, "Standing defence" in card) == (saved, saved)


@pytest.mark.parametrize(("wound", "brings"), [("shattered arm", "bleeding"), ("sepsis", "poisoned")])
async def test_a_wound_takes_what_it_brings_to_the_next_fight(table, wound, brings):
    await table.player("join")
    await table.gm("effect add", target="Geralt", name=wound)
    await table.gm("effect add", target="Geralt", name="prone")
    await table.gm("combat end")
    await table.gm("combat start", ruleset="witcher")
    await table.player("join")
    assert {effect.name for effect in table["Geralt"].effects} == {wound, brings}
    await table.gm("next")
    assert table["Geralt"].hp.value == 30 - {"bleeding": 2, "poisoned": 3}[brings]
    await table.gm("effect remove", target="Geralt", name=wound)
    assert not table["Geralt"].effects
