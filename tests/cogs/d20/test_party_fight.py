"""A party of level 6 against built-in creatures, with nothing typed after the set-up."""

import pytest

PLANS = {  # the taps of each turn; after those, the blue button
    "Fighter": [["Power Attack", "2"]],
    "Rogue": [],
    "Wizard": [["Scorching Ray", "Troll"], ["Magic Missile", "Owlbear"], ["Fireball", "All: enemies"]],
    "Cleric": [["Turn Undead", "All: enemies"], ["Bless", "All: party"], ["Cure Moderate", "Fighter"]],
}


async def tap(seat, card, start):
    """The button or option that begins so. A spell's own button comes before the blue one that casts it."""
    buttons = sorted(card.buttons, key=lambda each: each == card.blue)
    if label := next((each for each in buttons if each.startswith(start)), None):
        return await seat.press(label, on=card)
    return await seat.choose(next(each for each in card.options if each.startswith(start)), on=card)


@pytest.mark.parametrize("seed", [1, 2])
async def test_four_heroes_fight_a_troll_ghouls_an_owlbear_and_a_dragon(table, seed):
    seats, plans = {name: table.seat(name) for name in PLANS}, {name: iter(PLANS[name]) for name in PLANS}
    table.dice.random.seed(seed)
    await table.gm("combat start", ruleset="d20")
    for count, (name, seat) in enumerate(seats.items()):
        await seat("join", name=f"★ {name}", init=f"={30 - count}", hp="150/200")
    for name in ("Troll", "Owlbear", "Young White Dragon"):
        await table.gm("npc add", name=f"★ {name}")
    await table.gm("npc add", name="★ Ghoul (SRD)", count=3, group=True)
    card, planned = await table.gm.press("Begin"), set()
    while card.blue != "End the fight":
        fight = table.fight
        who = fight.combatants[fight.decisions[0].who] if fight.decisions else fight.actors[0]
        seat = seats.get(who.name, table.gm)
        if who.name in plans and not fight.decisions and fight.turn_serial not in planned:
            planned.add(fight.turn_serial)
            for start in next(plans[who.name], ()):
                card = await tap(seat, card, start)
        elif who.npc and "Auto turn" in card.buttons:
            card = await seat.press("Auto turn", on=card)
        else:
            card = await seat.press(card.blue, on=card)
        assert (card.private, fight.round < 30) == (False, True), card
    log = "\n".join(card.text for _seat, card in table.cards if card.message)
    told = (
        "Scorching Ray",
        "Magic Missile",
        "Fireball",
        "Turn Undead",
        "Bless",
        "Troll regenerates",
        "Breath",
    )
    assert [words for words in told if words.lower() not in log.lower()] == []
