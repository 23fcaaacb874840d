"""Seeded fights through the real cogs, in which whoever is pinged presses the first blue button."""

from random import Random

import pytest

from combat.rulesets import RULESETS

MOST_TAPS = 400
MAP = "............ ..#......... ..#....#.... .......#.... ............ ............"


async def random_fight(table, ruleset, random, *, has_map, has_ambush, has_hidden):
    """Returns the newest public card."""
    ready_made = RULESETS[ruleset].formats.ready_made("en")
    await table.gm("combat start", ruleset=ruleset)
    heroes = random.sample(ready_made.characters, 2)
    for seat, hero in zip((table.player, table.other), heroes, strict=True):
        await seat("join", name=f"★ {hero.name}")
    band, loner = random.sample(ready_made.creatures, 2)
    await table.gm("npc add", name=f"★ {band.name}", count=2, group=True)
    await table.gm("npc add", name=f"★ {loner.name}", hidden=has_hidden)
    if has_map:
        await table.gm("map create", text=MAP)
    if has_ambush:
        await table.gm("ambush", who=loner.name, noticed="nobody")
    return next(card for _seat, card in reversed(table.cards) if not card.private)


@pytest.mark.parametrize(
    ("has_map", "has_ambush", "has_hidden"), [(False, True, True), (True, True, False), (True, False, True)]
)
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_the_blue_button_is_never_refused_to_whoever_is_pinged(
    table, ruleset, has_map, has_ambush, has_hidden
):
    random = Random(f"{ruleset} {has_map} {has_ambush}")
    card = await random_fight(
        table, ruleset, random, has_map=has_map, has_ambush=has_ambush, has_hidden=has_hidden
    )
    seats = {seat.id: seat for seat in (table.gm, table.player, table.other)}
    waiting = [table.gm.id]
    for _tap in range(MOST_TAPS):
        seat = seats[waiting.pop(0)]
        card = await seat.press(card.blue, on=card)
        if table.fight.ended:
            return
        assert card.controls, f"It was refused: {card}"
        waiting = card.pings or waiting or [seat.id]
    pytest.fail("The fight has no end")
