"""An effect that only the GM sees, and a name that players see in place of an NPC's own."""

import pytest

from tests.cogs.library.helpers import attached

HERO = "REF 8, DEX 6, BODY 6, WILL 6, Dodge 6, Swordsmanship 6; sword 2d6 Swordsmanship"
GHOUL = "REF 6, DEX 5, BODY 6, WILL 6, Melee 5, Dodge 3; claws 2d6 Melee"


@pytest.fixture
async def table(table):
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="Geralt", init="=20", stats=HERO)
    return table


async def everything_players_saw(table, name):
    """After looking wherever a player can. It ends the fight, for the recap."""
    player, seen = table.player, []
    for seat, card in list(table.cards):
        if card.message and "Details" in card.buttons and (seat is player or not card.private):
            await player.details(card)
    await player("status")
    await player("status", name=name)
    await player.press("More…")
    for command, option in (("effect remove", "name"), ("hp", "target"), ("attack", "target")):
        seen += await player.suggestions(command, option)
    seen.append((await attached(await player("combat log", export=True))).decode())
    await table.gm("combat end")
    for seat, card in table.cards:
        if card.message and (seat is player or not card.private):
            seen += [repr(card), *(file.description or "" for file in card.message.attachments)]
    return "\n".join(seen)


@pytest.mark.parametrize("detail", ["words", "everything"])
async def test_a_secret_effect_works_and_is_never_named(table, detail):
    await table.seat("manager", manager=True)("settings", npcs=detail)
    await table.gm("npc add", name="Ghoul", init="=10", stats=GHOUL)
    for options in (
        {"name": "Doom", "modifiers": "attack +3, REF +1, each turn 2 damage", "rounds": 1},
        {"name": "pinned"},
        {"name": "bleeding"},
    ):
        assert (await table.gm("effect add", target="Ghoul", secret=True, **options)).private
    assert "Doom (secret" in await table.gm("status")
    await table.gm("next")
    assert "has no effects" in await table.player("effect remove", target="Ghoul", name="doo")
    table.dice.load(2, 9)
    await table.player("attack", target="Ghoul", style="strong")
    hp = table["Ghoul"].hp.value
    assert "loses 2 HP" in await table.player("next")
    assert table["Ghoul"].hp.value == hp - 4
    card = await table.gm("attack", target="Geralt", dice="5")
    assert "a total of 20" in card  # 5 + REF 7 + Melee 5 + 3
    assert "Doom 3" in await table.gm.details(card)
    await table.gm("next")
    await table.gm("next")
    assert (await table.gm("effect remove", target="Ghoul", name="pinned")).private
    seen = (await everything_players_saw(table, "Ghoul")).lower()
    assert [word for word in ("doom", "pinned", "bleeding") if word in seen] == []


async def test_an_open_effect_of_the_same_name_tells_nothing(table):
    await table.gm("npc add", name="Ghoul", init="=10", stats=GHOUL)
    await table.gm("effect add", target="Ghoul", name="Doom", modifiers="attack +3", secret=True)
    await table.gm("next")
    assert "+3" not in await table.player("effect add", target="Ghoul", name="Doom")
    assert "Doom (ended)" in await table.player("effect remove", target="Ghoul", name="Doom")
    assert [effect.secret for effect in table["Ghoul"].effects] == [True]


async def test_what_cannot_be_secret(table):
    await table.gm("npc add", name="Ghoul")
    assert "on an NPC" in await table.gm("effect add", target="Geralt", name="Doom", secret=True)
    assert "Only the GM" in await table.player("effect add", target="Geralt", name="Doom", secret=True)
    assert "Everyone can see" in await table.gm("effect add", target="Ghoul", name="dead", secret=True)


async def test_players_know_only_the_alias(table):
    card = await table.gm("npc add", name="★ Ghoul", count=2, group=True, init="=10", alias="Shape")
    assert not card.options_visible
    assert table["Shape 1"].sheet.weapons
    assert "really Ghoul 2" in await table.gm("status")
    assert await table.gm.suggestions("attack", "target", "ghoul 2") == ["Shape 2 (Ghoul 2)"]
    await table.gm("map create", width=6, height=6)
    assert not (await table.gm("map place", who="Ghoul", at="B2:B3")).options_visible
    assert (await table.gm("map place", who="Geralt", at="C2")).options_visible
    await table.gm("next")
    assert not (await table.gm("hp", target="ghoul 2", change="-1")).options_visible
    assert (await table.gm("hp", target="Shape 2", change="-1")).options_visible
    assert "Nobody in this fight is called “gho”." in await table.player("attack", target="gho")
    await table.player("attack", target="Shape 1")
    assert (await table.gm("combat edit", target="Shape 1", name="Ghoul king")).private
    await table.player("map show")
    assert "ghoul" not in (await everything_players_saw(table, "Shape 1")).lower()


async def test_an_alias_is_given_saved_and_dropped(table):
    await table.gm("npc add", name="Vampire", count=2, group=True, hidden=True)
    card = await table.gm("combat edit", target="Vampire", alias="Guest", hidden=False)
    assert ("Guest 2 appears" in card, "Vampire" in card, card.options_visible) == (True, False, False)
    await table.gm("encounter save", name="Ball")
    await table.gm("combat remove", target="Guest")
    assert "Vampire" not in await table.gm("encounter load", name="Ball")
    assert "Guest 1 is now called Vampire 1" in await table.gm("combat edit", target="Guest", alias="-")
    assert (table["Vampire 2"].group, table["Vampire 2"].real_name) == ("Vampire", "")
    assert "Only an NPC" in await table.gm("combat edit", target="Geralt", alias="Wolf")
    assert "Only the GM" in await table.player("combat edit", target="Geralt", alias="Wolf")
