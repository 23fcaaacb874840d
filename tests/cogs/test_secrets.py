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
    # A reply and the tracker's edit may be sent in either order.
    sent = [[request.json for request in sorted(card.requests, key=lambda r: r.method)] for card in cards]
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
    if ruleset == "witcher":  # the second blow updates the card
        table.dice.load(5, 5, 3, 4)
        await player.press("Again: Ghoul")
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
    for seen in (card, await table.player.press("Details")):
        assert ("Initiative, Ghoul: 10" in seen, "d10" in seen) == (True, False)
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
    await player.more("One blow…")
    await player("move", to="H1")
    await player.press("Attack…")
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
    assert "`20` Geralt\n🔹 `10` Ciri" in await table.gm("next")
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


async def duel(table, ruleset, ghoul=None):
    hero, usual, _other = SHEETS[ruleset]
    await table.gm("combat start", ruleset=ruleset)
    await table.player("join", name="Geralt", init="=5", hp="30", stats=hero)
    await table.gm("npc add", name="Ghoul", init="=10", hp="50", stats=ghoul or usual)
    await table.gm("next")


async def test_players_see_an_npcs_totals_and_situation_but_not_its_dice(table):
    await duel(table, "d20", "AC 12; claws +9 2d6+4")
    table.dice.load(13, 5, 6)
    card = await table.gm("attack", target="Geralt", situation="flanking")
    details = await table.player.details(card)
    assert "Ghoul hits Geralt, 24 against 16: Geralt loses 15 HP (15/30).\nClaws: 24 (flanking +2)" in card
    assert "Attack, Ghoul (claws): 24 (flanking +2)" in details
    assert "Geralt loses 15 HP" in details
    for seen in (card, details):
        assert not re.search(r"d20|d6|13|5, 6|\?", seen.text)
    assert "24 = d20 (13) + attack bonus 9 + flanking 2" in await table.gm.press("Details")


async def test_a_player_sees_their_own_dice_and_the_hp_that_they_took(table):
    await duel(table, "witcher", "REF 6, Dodge 5, SP 2")
    await table.gm("next")
    table.dice.load(5, 2, 6)
    card = await table.player("attack", target="Ghoul", location="torso")
    assert "18 against 13: Ghoul loses 4 HP" in card
    assert "Damage: rolled 1d6 (6)" in card
    details = await table.player.details(card)
    assert "Damage: 4 (rolled 1d6 (6))" in details
    assert "dodge, ghoul: 13\n" in details.text.lower()


async def test_an_npcs_fumble_and_saves_show_no_die(table):
    await duel(table, "witcher")
    await table.player("defend", with_="no defence", standing=True)
    table.dice.load(1, 4)
    card = await table.gm("attack", target="Geralt")
    assert "Ghoul fumbles." in card
    table.dice.load(9)
    card = await table.gm("check", what="stun save", who="Ghoul")
    assert ("Ghoul fails the stun save" in card, "9" in card) == (True, False)


async def test_the_setting_opens_everything_but_the_hidden(table):
    await table.seat("manager", manager=True)("settings", npcs="everything")
    await duel(table, "d20", "AC 12; claws +9 2d6+4")
    await table.gm("npc add", name="Lurker", hidden=True)
    table.dice.load(2)
    assert "11 = d20 (2) + attack bonus 9" in await table.gm("attack", target="Geralt")
    assert "claws +9 2d6+4" in await table.player("status", name="Ghoul")
    assert "Lurker" not in await table.player("status")


@pytest.mark.parametrize(
    ("command", "options", "secret"),
    [
        ("npc add", {"name": "Boss", "hp": "90", "stats": "SP 12"}, True),
        ("npc add", {"name": "Boss", "init": "8"}, True),
        ("npc add", {"name": "Boss", "dice": "4"}, True),
        ("npc add", {"name": "★ Wolf", "init": "=8", "count": 2}, False),
        ("hp", {"target": "Ghoul, Lurker", "change": "-3"}, True),
        ("hp", {"target": "Ghoul, lur", "change": "-3"}, True),
        ("hp", {"target": "enemies", "change": "-3"}, False),
        ("hp", {"target": "Ghoul", "change": "=20"}, True),
        ("hp", {"target": "Geralt", "change": "=20"}, False),
        ("sta", {"target": "Ghoul", "change": "=20"}, True),
        ("attack", {"target": "Geralt", "dice": "4"}, True),
        ("attack", {"target": "Geralt"}, False),
        ("combat edit", {"target": "Ghoul", "name": "Alghoul", "hp": "70"}, True),
        ("combat edit", {"target": "Geralt", "hp": "70"}, False),
        ("combat edit", {"target": "Lurker", "name": "Shade", "hidden": False}, True),
        ("combat edit", {"target": "Lurker", "hidden": False}, False),
        ("combat order", {"who": "Ghoul", "after": "Lurker"}, True),
        ("effect add", {"target": "Geralt", "name": "Hex", "rounds": 1, "from_": "Lurker"}, True),
    ],
)
async def test_options_that_hold_a_secret_are_not_answered_in_public(table, command, options, secret):
    await duel(table, "witcher")
    await table.gm("npc add", name="Lurker", init="=1", hidden=True)
    card = await table.gm(command, **options)
    assert (card.private, card.options_visible, "Lurker" in card and secret) == (False, not secret, False)


async def test_an_encounters_name_and_an_imported_file_are_not_shown(table):
    await duel(table, "witcher")
    await table.gm("encounter save", name="The mayor is a vampire")
    assert not (await table.gm("encounter load", name="The mayor is a vampire")).options_visible
    export = await (await table.gm("combat export")).message.attachments[0].read()
    await table.gm("combat end")
    card = await table.gm("combat import", file=("fight.json", export))
    assert (card.private, card.options_visible) == (False, False)


async def test_a_name_given_while_hiding_is_not_announced(table):
    await duel(table, "witcher")
    await table.gm("npc add", name="Mimic", init="=1")
    assert (await table.gm("combat edit", target="Mimic", name="Boss", init="3", hidden=True)).private
    assert "Boss" not in await table.player("combat log")


@pytest.mark.parametrize("location", ["head", "left arm", "left leg", "left limb", "tail or wing"])
async def test_placing_a_wound_tells_nothing_of_the_build(table, location):
    await duel(table, "witcher")
    await table.gm("npc add", name="Beast", init="=1", stats="necrophage, tail")
    await table.gm("next")
    man, beast = [
        await table.player("effect add", target=name, name="sprained leg", location=location)
        for name in ("Ghoul", "Beast")
    ]
    assert man.private == beast.private == (location in ("head", "left arm"))
    assert not man.private or man.text == beast.text


async def test_what_an_npc_has_used_up_is_not_in_the_players_view(table):
    await duel(table, "d20")
    await table.gm("hp", target="Ghoul", change="+7", kind="temporary")
    assert "Temporary HP: 7" in await table.gm("status", name="Ghoul")
    assert "Temporary" not in await table.player("status", name="Ghoul")
