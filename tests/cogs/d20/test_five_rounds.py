"""A whole fight in Swedish. Every number in the comments is worked out from the rules."""

from msgspec.structs import replace

ASTRID = "LP 30, PK 18, beröring 12, oberedd 16, fart 6; svärd +7/+2 1T8+3 19-20/x2"
MIRA = "LP 12, PK 13, oberedd 10; armborst +3 1T8 16m; formel Skynda 3 rundor 1 mål"
RESE = "LP 60, PK 16, beröring 9, oberedd 15; klubba +8 2T6+7"
VATTE = "LP 6, PK 14, oberedd 12; dolk +2 1T4"


def state(table):
    """All but the counters, which undo leaves alone."""
    return replace(table.fight, serial=0, ids=(0, 0), last_ended=(0, 0))


async def test_five_rounds_and_their_undoing(table):
    table.speak("sv")
    gm, astrid, mira = table.gm, table.player, table.other

    async def roll(seat, command, *faces, **options):
        table.dice.load(*faces)
        card = await seat(command, **options)
        assert not table.dice.faces, card
        return card

    def hp():
        return [table[name].hp.value for name in ("Astrid", "Rese", "Mira", "Vätte")]

    await gm("combat start", ruleset="d20")
    start = state(table)
    await astrid("join", name="Astrid", init="=18", stats=ASTRID)
    await gm("npc add", name="Rese", init="=15", stats=RESE)
    await mira("join", name="Mira", init="=12", stats=MIRA)
    await gm("npc add", name="Vätte", init="=8", stats=VATTE)
    await gm("combat surprise", aware="Astrid, Mira")

    # The surprise round: partial turns, for the two who are aware.
    assert "Överraskningsrunda" in await gm("next")
    assert "inte tid för en lång handling" in await astrid("attack", target="Rese", style="full attack")
    # 6 + 7 + 2 for the charge meets flat-footed AC 15, for 5 + 3.
    await roll(astrid, "attack", 6, 5, target="Rese", style="stormning")
    await astrid("next")
    await mira("cast", spell="Skynda", target="Astrid")  # haste, until just before 12 in round 3
    assert hp() == [30, 52, 12, 6]

    # Round 1. Rese is flat-footed until 15.
    assert "Runda 1" in await mira("next")
    await roll(astrid, "attack", 8, 2, target="Rese", style="full attack")  # 8 + 7 hits, for 2 + 3
    await roll(astrid, "attack", 12, target="Rese")  # 12 + 2 misses
    # The extra partial turn: 19 threatens, 8 + 7 confirms, for (4 + 3) + (6 + 3).
    assert "kritisk träff" in await roll(astrid, "attack", 19, 8, 4, 6, target="Rese")
    await astrid("next")
    await roll(gm, "attack", 13, target="Astrid")  # 13 + 8 misses 18 + 4 for haste; the charge's −2 is over
    await gm("next")
    await mira("act", action="förbereda", detail="vätten rör sig")
    await mira("next")
    await gm("act", action="förflyttning")
    await mira.press("Förberedd handling: Mira")
    await roll(mira, "attack", 11, 4, target="Vätte")  # 11 + 3 meets AC 14, for 4
    assert "Vätte: en normal eller en kort handling" in await mira("next")
    await roll(gm, "attack", 11, 3, target="Mira")  # 11 + 2 meets AC 13, for 3
    assert hp() == [30, 31, 9, 2]

    # Round 2. Haste gives two standard actions, but not three.
    await gm("next")
    await roll(astrid, "attack", 8, target="Rese")  # 8 + 7 misses AC 16
    await roll(astrid, "attack", 1, target="Rese")
    assert "Bara en kort handling återstår." in await astrid("attack", target="Rese")
    await astrid("next")
    await gm("act", action="förflyttning")
    table.dice.load(9, 7)  # 9 + 7 meets AC 16, for 7 + 3
    await astrid.press("Gratisattack: Astrid")
    assert "döende" in await roll(gm, "attack", 10, 2, 3, target="Mira")  # 2 + 3 + 7 takes 9 to −3
    await roll(gm, "next", 55)  # 55 is over 10: −4
    await roll(gm, "attack", 19, target="Astrid")  # Vätte's 19 + 2 misses AC 22
    assert hp() == [30, 21, -4, 2]

    # Round 3. The haste holds on 18 and on 15.
    await gm("next")
    await roll(astrid, "attack", 7, 1, target="Vätte")  # 7 + 7 meets AC 14, for 1 + 3: out of the fight
    await roll(astrid, "attack", 10, 3, target="Rese")  # 3 + 3
    await astrid("next")
    await roll(gm, "attack", 13, target="Astrid")  # 21 misses AC 22
    await roll(gm, "next", 11)  # −5
    assert (hp(), table["Astrid"].has("haste")) == ([30, 15, -5, -2], False)

    # Round 4.
    await roll(astrid, "attack", 9, 2, target="Rese", style="full attack")  # 2 + 3
    await roll(astrid, "attack", 13, target="Rese")  # 13 + 2 misses
    assert "Ingen handling återstår" in await astrid("attack", target="Rese")
    await astrid("next")
    await roll(gm, "attack", 13, 4, 4, target="Astrid")  # now 21 hits AC 18, for 4 + 4 + 7
    assert "Runda 5" in await roll(gm, "next", 10)  # Mira stabilises

    # Round 5.
    await roll(astrid, "attack", 15, 8, target="Rese")  # 8 + 3 takes 10 to −1
    assert (hp(), table["Mira"].has("stable"), table["Rese"].out) == ([15, -1, -5, -2], True, True)

    end, undone = state(table), 0
    while not (await gm("undo")).private:
        undone += 1
    assert state(table) == start
    for _action in range(undone):
        await gm("redo")
    assert state(table) == end
