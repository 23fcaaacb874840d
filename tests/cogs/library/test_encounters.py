import pytest

from tests.cogs.library.helpers import GERALT, save


@pytest.fixture
async def prepared(table):
    await table.gm("combat start", ruleset="witcher")
    await table.gm("npc add", name="★ Ghoul", count=2, group=True)
    await table.gm("npc add", name="Striga", hp="60", hidden=True, side="cursed")
    await table.gm("map create", width=6, height=5)
    await table.gm("map place", who="Striga", at="C4")
    await table.gm("hp", target="Striga", change="-9")
    await table.gm("encounter save", name="Crypt")
    await table.gm("combat end")
    return table


async def test_round_one_takes_the_gm_three_interactions_and_a_player_one(prepared):
    table = prepared
    await save(table.player, "character create", "Geralt", GERALT)
    await table.gm("combat start", ruleset="witcher")
    card = await table.gm("encounter load", name="crypt")
    await table.player.press("Join")
    await table.gm.press("Begin")
    assert "Striga" not in card
    assert (table.fight.begun, table.fight.round, len(table.fight.combatants)) == (True, 1, 4)
    striga = table["Striga"]
    assert (striga.hidden, striga.side, striga.at, striga.hp.value) == (True, "cursed", (2, 3), 60)
    assert table["Ghoul 1"].place == table["Ghoul 2"].place


async def test_loading_is_undone_in_one_step(prepared):
    await prepared.gm("combat start", ruleset="witcher")
    await prepared.gm("encounter list")
    assert "Ghoul ×2" in await prepared.gm.choose("Crypt")
    await prepared.gm.press("Load")
    await prepared.gm("undo")
    assert (prepared.fight.combatants, prepared.fight.board) == ({}, None)


async def test_saving_over_an_encounter_is_confirmed(prepared):
    await prepared.gm("combat start", ruleset="witcher")
    await prepared.gm("npc add", name="Rat")
    assert "already have an encounter" in await prepared.gm("encounter save", name="CRYPT")
    await prepared.gm.press("Save and replace")
    await prepared.gm("encounter load", name="Crypt")
    assert [c.name for c in prepared.fight.combatants.values()] == ["Rat", "Rat 2"]


async def test_refusals(prepared):
    assert "Only the GM" in await prepared.player("encounter save", name="Mine")
    assert "no fight in this channel" in await prepared.gm("encounter load", name="Crypt")
    await prepared.gm("combat start", ruleset="d20")
    assert "another game: The Witcher" in await prepared.gm("encounter load", name="Crypt")
    assert "nothing to save" in await prepared.gm("encounter save", name="Empty")


@pytest.mark.parametrize(
    ("choice", "width", "striga_at"),
    [("Replace the map", 6, (2, 3)), ("Keep the map, and add the NPCs unplaced", 9, None)],
)
async def test_loading_over_a_map_asks_first(prepared, choice, width, striga_at):
    await prepared.gm("combat start", ruleset="witcher")
    await prepared.gm("map create", width=9, height=9)
    card = await prepared.gm("encounter load", name="Crypt")
    assert (card.private, prepared.fight.board.width, prepared.fight.combatants) == (True, 9, {})
    await prepared.gm.press(choice)
    assert (prepared.fight.board.width, prepared["Striga"].at) == (width, striga_at)


async def test_the_load_button_asks_too_and_its_answer_is_for_that_fight_only(prepared):
    await prepared.gm("combat start", ruleset="witcher")
    await prepared.gm("map create", width=9, height=9)
    await prepared.gm("encounter list")
    await prepared.gm.choose("Crypt")
    assert "already has a map" in await prepared.gm.press("Load")
    await prepared.gm("combat end")
    await prepared.gm("combat start", ruleset="witcher")
    assert "out of date" in await prepared.gm.press("Replace the map")
