"""What a card says when a creature is held fast, or takes less than was dealt."""

import pytest

from tests.cogs.abilities.helpers import rolling


async def begin(table, stats):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="Ada", init="=20", stats=f"HP 30, AC 10, {stats}")
    await table.gm("npc add", name="★ Crag drake", init="=10")
    return await table.gm.press("Begin")


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "unable to move"), ("ru", "не может двигаться"), ("sv", "kan inte förflytta sig")],
)
async def test_a_web_holds_its_victim_in_plain_words(table, language, words):
    table.speak(language)
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="Ada", init="=20", stats="Int 18, caster level 6, spell Web")
    await table.gm("npc add", name="Orc", init="=10", stats="HP 9, Ref +0, speed 6")
    await table.gm("next")
    card = await rolling(table, [2], table.player("cast", spell="Web", target="Orc"))
    assert words in card
    await table.gm("next")
    refused = await table.gm("act", action="move")
    assert refused.private
    assert words in refused


async def test_freedom_of_movement_frees_from_a_web(table):
    await begin(table, "caster level 7, Concentration +18, spell Freedom of Movement")
    await table.gm("effect add", target="Ada", name="Web", modifiers="entangled, can't move")
    assert table["Ada"].has("unable to move")
    await table.player("cast", spell="Freedom of Movement", target="Ada")
    assert not (await table.player("act", action="move")).private


@pytest.mark.parametrize(("stats", "why"), [("immune fire", "immune"), ("resists fire 10", "resisted")])
async def test_no_damage_has_its_reason_except_for_an_npc(table, stats, why):
    await begin(table, stats)
    card = await table.gm("damage", target="Ada, Crag drake", amount="10", kind="fire")
    assert f"Ada takes no damage: {why}." in card
    assert "Crag drake takes no damage." in card


async def test_hp_reports_only_what_there_was_to_take_away(table):
    await begin(table, "Fort +0")
    await table.gm("hp", target="Ada", change="+3", kind="temporary")
    assert "loses 3 temporary HP" in await table.gm("hp", target="Ada", change="-8", kind="temporary")
    await table.gm("hp", target="Ada", change="-2", kind="subdual")
    assert "recovers from 2 subdual" in await table.gm("hp", target="Ada", change="+8", kind="subdual")
