"""Changing a secret that alters no outcome changes nothing that a player receives."""

import json
import re

import pytest

SHEETS = {
    "witcher": (
        "REF 8, DEX 8, BODY 6, WILL 6, SPD 7, Swordsmanship 6, Dodge 6; sword 1d6 Swordsmanship",
        "REF 6, DEX 1, BODY 6, WILL 6, Dodge 5, Melee 5, SP 30; claws 1d6 Melee ROF 1",
        "REF 7, DEX 2, BODY 9, WILL 3, Dodge 4, Melee 4, SP 40; claws 1d6 Melee ROF 1; bow 9d6 Archery",
    ),
    "d20": (
        "AC 16, speed 6; sword +7 1d8",
        "AC 12, flat 12, Fort +1; claws +3 1d6",
        "AC 13, flat 11, Fort +9, speed 8; claws +3 1d6; spell Web Ref DC 12 entangled",
    ),
}


def received(table):
    """Every message and suggestion that was not for the GM's eyes alone, without its ids."""
    cards = [card for seat, card in table.cards if card.message and not (seat is table.gm and card.private)]
    sent = [[request.json for request in card.requests] for card in cards]
    table.cards.clear()
    return re.sub(r"[0-9a-f]{15,}", "ID", json.dumps(sent, ensure_ascii=False, indent=1))


async def skirmish(table, ruleset, ghoul, hp):
    gm, player = table.gm, table.player
    await gm("combat start", ruleset=ruleset)
    await player("join", name="Geralt", init="=20", hp="30", stats=SHEETS[ruleset][0])
    await gm("npc add", name="Ghoul", init="=10", hp=hp, sta=hp, stats=ghoul)
    await gm("next")
    table.dice.load(*{"witcher": (5, 5, 3, 4), "d20": (10, 4)}[ruleset])
    await player("attack", target="Ghoul")
    await player.press("Details")
    await player("status", name="Ghoul")
    await player("next")
    await player.press("More…")
    await gm("attack", target="Geralt", dice="2")
    await player("status")
    await gm("undo")
    suggested = await player.suggestions("attack", "weapon", who="Ghoul")
    await gm("combat end")
    return received(table), suggested


@pytest.mark.parametrize("ruleset", SHEETS)
async def test_an_npcs_sheet_and_pools_are_secret(table, ruleset):
    _hero, one, other = SHEETS[ruleset]
    assert await skirmish(table, ruleset, one, "50") == await skirmish(table, ruleset, other, "90")


async def test_details_shows_the_gm_what_the_card_left_out(table):
    await table.gm("combat start", ruleset="witcher")
    card = await table.gm("npc add", name="Ghoul", init="6", dice="4")
    assert "10 = d10 (4) ± ?" in card
    assert "10 = d10 (4) ± ?" in await table.player.press("Details")
    assert "10 = d10 (4) + REF 6" in await table.gm.press("Details")


async def lurking(table, ruleset, hidden):
    gm, player = table.gm, table.player
    await gm("combat start", ruleset=ruleset)
    await gm("map create", width=8, height=8)
    for name in hidden:
        assert (await gm("npc add", name=name, init="=1", hidden=True)).private
        assert (await gm("hp", target=name, change="-1d6")).private
        assert (await gm("map place", who=name, at="G2:H8")).private
    await player("join", name="Shade", init="=20", stats="SPD 5" if ruleset == "witcher" else "speed 5m")
    await gm("npc add", name="Ghoul", count=2, init="=10", group=True)
    await gm("map place", who="Shade", at="A1")
    await gm("next")
    for name in ("Lurker", "Lurkr", "L", "enemies"):
        await player("status", name=name)
        await player("attack", target=name)
    await player("move", to="H1")
    await player.press("Attack")
    await player.press("More…")
    await player("status")
    picture = await (await player("map show")).message.attachments[0].read()
    suggested = [await player.suggestions(command, "target") for command in ("attack", "hp")]
    await gm("combat end")
    return received(table), suggested, picture


@pytest.mark.parametrize("ruleset", SHEETS)
async def test_the_hidden_leave_no_trace(table, ruleset):
    assert await lurking(table, ruleset, []) == await lurking(table, ruleset, ["Lurker", "Shade", "Ghoul"])


@pytest.mark.parametrize("ruleset", SHEETS)
async def test_a_hidden_turn_is_the_gms_and_attacking_reveals(table, ruleset):
    await table.gm("combat start", ruleset=ruleset)
    await table.player("join", name="Geralt", init="=20")
    await table.gm("npc add", name="Lurker", init="=15", hidden=True)
    await table.other("join", name="Ciri", init="=10")
    assert "Next: Ciri" in await table.gm("next")
    card = await table.player("next")
    assert (card.pings, "The GM is acting" in card, "Lurker" in card, "▶️" in card) == (
        [table.gm.id],
        True,
        False,
        False,
    )
    assert "▶️ `15` Lurker" in await table.gm("status")
    assert (await table.gm("act", action="move")).private
    assert (await table.gm("undo")).private
    assert "Lurker appears" in await table.gm("attack", target="Geralt")
    assert "▶️ `15` Lurker" in await table.player("status")
