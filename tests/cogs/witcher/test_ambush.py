"""An ambush on four ghouls, by commands and by buttons, with a restart while a defence is pending.

Geralt has HP = STA = 30, Stealth 11, sword 14 and dodge 13.
A ghoul has HP = STA = 20, Awareness 9, claws 11 and dodge 9.
"""

GERALT = "REF 8, DEX 7, BODY 6, WILL 6, Swordsmanship 6, Dodge 5, Stealth 4, SP 5; sword 3d6 Swordsmanship"
GHOUL = "INT 2, REF 6, BODY 5, WILL 4, Melee 5, Dodge 3, Awareness 7, necrophage; claws 3d6 Melee ROF 2"

SNEAK = (6, 2, 3, 8, 4)  # 17 against 11, 12, 17 and 13: only Ghoul 3 notices
FIRST_BLOW = (2, 8, 3, 4, 4, 4)  # 14 + 5 + 2 = 21 against 17; torso; 12
SECOND_BLOW = (2, 10, 2)  # 21 against 21, which costs the ghoul 1 STA
IN_ROUND_1 = (2, 8, 2, 3, 3, 3)  # 21 against 17; torso; 9


def pools(table, name):
    return table[name].hp.value, table[name].sta.value


async def test_by_commands(table):
    gm, player, load = table.gm, table.player, table.dice.load
    await gm("combat start", ruleset="witcher")
    load(5)
    await player("join", name="Geralt", stats=GERALT)
    await gm("npc add", name="Ghoul", count=4, group=True, stats=GHOUL, dice="9")
    load(*SNEAK)
    assert "Ghoul 3 notices Geralt" in await player("ambush")
    refusal = await player("attack", target="Ghoul 3")
    assert refusal.private
    assert "Ghoul 3 noticed" in refusal
    load(*FIRST_BLOW)
    card = await player("attack", target="Ghoul 1")
    assert "21 = d10 (2) + REF 8 + Swordsmanship 6 + ambush 5" in card
    load(*SECOND_BLOW)
    assert "Ghoul 1 dodges Geralt" in await player("attack", target="Ghoul 1")
    await gm("next")

    load(2, 3, 4, 2, 3, 4, 2, 5)  # 13 to 16, against 13 − 3 + 5 = 15 from the first blow on
    assert (await gm("attack", who="Ghoul", target="Geralt")).pings == [player.id]
    await table.restart()
    load(5)
    assert "15 = d10 (5) + REF 8 + Dodge 5 − surrounded 3" in await player("defend", with_="dodge")
    load(*[5] * 7, 2, 3, 3, 3)  # the eighth lands on the torso, for 9 − 5
    await player("defend", with_="dodge", all_=True)
    await gm("next")

    load(*IN_ROUND_1)
    assert "ambush 5" in await player("attack", target="Ghoul 1")
    load(2, 9)
    assert "ambush" not in await player("attack", target="Ghoul 3")
    await player("next")
    assert (pools(table, "Geralt"), pools(table, "Ghoul 1")) == ((26, 23), (-1, 19))
    assert (table.fight.round, table.acting) == (2, "Ghoul 2, Ghoul 3, Ghoul 4")


async def test_by_buttons(table):
    gm, player, load = table.gm, table.player, table.dice.load
    await gm("combat start", ruleset="witcher")
    load(2)
    await player.fill(await player.press("Join"), name="Geralt", stats=GERALT)
    load(9, 8, 7, 6)
    await gm.fill(await gm.press("Add NPC"), name="Ghoul", count="4", stats=GHOUL)
    await gm.press("A turn each")
    load(*SNEAK)
    await player.press("Ambush")
    assert (await player.more("One blow…")).buttons == ["Ghoul 1", "Ghoul 2", "Ghoul 4"]
    load(*FIRST_BLOW)
    await player.press("Ghoul 1")
    await player.press("Next blow…")
    load(*SECOND_BLOW)
    await player.press("Ghoul 1")
    await gm.press("Begin")

    # They come one at a time, each with two blows of 16, against 13 + 5 less 0, 1, 2 and 3.
    for number in (1, 2, 3, 4):
        for blow in (1, 2):
            await (gm.more("One blow…") if blow == 1 else gm.press("Next blow…"))
            load(5)
            await gm.press("Geralt")
        if number == 2:
            await table.restart()
        load(*([5, 5] if number < 4 else [5, 2, 3, 3, 3] * 2))  # the last two land: 9 − 5, then 9 − 4
        card = await player.press(f"Dodge against both blows ({min(number, 2)} STA)")
        assert f"{19 - number} = d10 (5) + REF 8 + Dodge 5" in card
        await gm.press("End turn")

    await player.more("One blow…")
    load(*IN_ROUND_1)
    await player.press("Ghoul 1")
    await player.press("Next blow…")
    load(2, 9)
    await player.press("Ghoul 3")
    await player.press("End turn")
    assert (pools(table, "Geralt"), pools(table, "Ghoul 1")) == ((21, 23), (-1, 19))
    assert (table.fight.round, table.acting) == (2, "Ghoul 2")


async def test_with_no_sheets(table):
    gm, player = table.gm, table.player
    await gm("combat start", ruleset="witcher")
    await player("join", name="Geralt", init="=5")
    await gm("npc add", name="Ghoul", count=4, group=True, init="=15")
    await player("ambush")
    await gm.press("Say who noticed")
    await gm.choose("Ghoul 3")
    assert "ambush +5" in await player("attack", target="Ghoul 1")
    await gm("next")
    await gm("attack", who="Ghoul", target="Geralt")
    assert "surrounded −3" in await player.press("Dodge against all 8 blows (7 STA)")
    assert table["Geralt"].sta.value == -7


MAGE = "REF 6, DEX 7, BODY 5, WILL 6, Vigor 9, Stealth 4, Spell Casting 6; spell Dart: cost 2, dodge, 1d6"


async def test_a_whole_side_ambushes_and_each_of_it_reaches_its_own_abilities(table):
    gm, player = table.gm, table.player
    await gm("combat start", ruleset="witcher")
    await player("join", name="Geralt", init="=20", stats=f"{GERALT}; item Draught: uses 1, 2d6 healing")
    await player("join", name="Mage", init="=15", stats=MAGE)
    await gm("npc add", name="Ghoul", count=3, group=True, init="=10", stats=GHOUL)
    assert (await gm.press("Ambush")).options == ["All: party", "Geralt", "Mage", "Ghoul"]
    table.dice.load(6, 4, 2, 9, 7)  # 17 and 15, against 11, 18 and 16
    assert (await gm.choose("All: party")).text.partition("Mage lies in ambush.\n")[2].splitlines()[1:8] == [
        "💤 Ghoul 1 notices none of them.",
        "Awareness, Ghoul 1: 11",
        "👁️ Ghoul 2 notices all of them.",
        "Awareness, Ghoul 2: 18",
        "💤 Ghoul 3 does not notice Geralt.",
        "Awareness, Ghoul 3: 16",
        "👁️ Ghoul 3 notices Mage.",
    ]
    assert (await player.press("Abilities…")).buttons == ["Geralt", "Mage"]
    assert (await player.press("Mage")).buttons == ["Dart (2 STA)"]
    assert sorted(await player.suggestions("cast", "spell")) == ["Dart", "Draught"]
    assert await player.suggestions("use", "ability", who="Mage") == ["Dart"]
    assert "only these: Draught, Dart." in await player("cast", spell="igni")
    assert "Mage casts Dart" in await player("cast", spell="dart", target="Ghoul 1")


async def test_a_hidden_ambusher_is_not_counted_among_all_of_them(table):
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="Geralt", init="=20")
    await table.gm("npc add", name="Ghoul", init="=10")
    await table.gm("npc add", name="Lurker", init="=5", hidden=True)
    card = await table.gm("ambush", who="enemies", noticed="Geralt")
    assert ("Geralt notices Ghoul." in card, "of them" in card, "Lurker" in card) == (True, False, False)
