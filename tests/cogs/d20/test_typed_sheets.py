"""Weapons and potions, typed as a character sheet has them."""

import pytest

from tests.cogs.abilities.helpers import rolling
from tests.cogs.library.helpers import upload


async def begin(table, stats):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="Ada", init="=20", stats=f"HP 38, AC 17, speed 6, {stats}")
    await table.gm("npc add", name="★ Ogre", init="=10")
    return await table.gm.press("Begin")


async def test_a_longbow_with_no_range_shoots_from_where_it_stands(table):
    await begin(table, "Longbow +9 (1d8+2/x3)")
    await table.gm("map create", width=30, height=8)
    await table.gm("map place", who="Ada", at="A1")
    card = await table.gm("map place", who="Ogre", at="Z1")
    assert card.blue == "Attack Ogre"
    card = await rolling(table, [10, 4], table.player.press(card.blue))
    assert "17 = d20 (10) + attack bonus 9 − range 2" in card  # 25 m is past one increment of 20
    assert (table["Ada"].at, table["Ogre"].hp.value) == ((0, 0), 34 - 6)


async def test_a_counted_potion_has_that_many_uses(table):
    card = await begin(table, "dagger +3 1d4, Potion of cure light wounds x2")
    assert "Potion of Cure Light Wounds (2 left)" in card.buttons
    refused = await table.other("join", name="Bo", stats="HP 9, Potion of cure lite wounds x2")
    assert "Did you mean Potion of Cure Light Wounds?" in refused


async def test_a_score_with_a_sign_is_refused_as_a_modifier(table):
    await begin(table, "Str 16 (+3), Int 12, Hide +5")
    for stats, piece in (("Int +3", "Int +3"), ("Con 12 Dex -1", "Dex -1")):
        refused = await table.gm("combat edit", target="Ada", stats=stats)
        assert f"“{piece}” looks like a modifier, but a sheet holds the score." in refused
    assert [table["Ada"].sheet.numbers.get(score) for score in ("Str", "Int", "Con")] == [16, 12, None]


@pytest.mark.parametrize("text", ["Name,HP,Int\nOrc,9,+3", "Orc: HP 9, Int +3"])
async def test_an_import_refuses_a_score_with_a_sign_too(table, text):
    card = await upload(table.gm, text, ruleset="d20")
    assert "looks like a modifier" in card


async def test_a_spell_counts_the_slots_of_its_own_level_and_then_names_the_higher_one(table):
    card = await begin(table, "slots 1/0/2; spell Glow: slot 1, free action, self, 1 temporary HP")
    for label in ("Glow (1 left)", "Glow (level 3 slot, 2 left)", "Glow (level 3 slot, 1 left)"):
        card = await table.player.press(label, on=card)
    assert "no slot of level 1 or higher left" in await table.player("cast", spell="Glow")
