"""`/auto` and `/combat forecast`, through the cogs."""

import asyncio

import pytest

from tests.cogs.abilities.helpers import fight, hp, rolling


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr("combat.service.fights.forecasts.MOST_FIGHTS", 20)
    monkeypatch.setattr("combat.service.fights.forecasts.SECONDS", 30)


async def test_a_turn_is_one_card_and_one_undo(table):
    await fight(table, "d20")
    await table.gm("next")
    before = table.fight.combatants
    card = await rolling(table, [10, 4], table.gm.press("Auto turn"))
    assert ("Orc hits Hero" in card, table.acting, hp(table, "Hero")) == (True, "Thug", [36])
    await table.gm("undo")
    assert (table.acting, table.fight.combatants) == ("Orc", before)


async def test_a_player_answers_and_the_turn_then_ends(table):
    await fight(table, "witcher", foe="STA 4")
    await table.gm("next")
    card = await rolling(table, [5], table.gm("auto"))
    assert (card.pings, table.acting) == ([table.player.id], "Orc")
    await table.restart()
    card = await rolling(table, [5], table.player("defend", with_="dodge"))
    assert table.acting == "Thug", card


async def test_the_reference_round_takes_two_taps_of_the_gm(table):
    seats = [table.seat(f"player{number}") for number in range(4)]
    await table.gm("combat start", ruleset="witcher")
    for number, seat in enumerate(seats):
        stats = (
            "REF 8, DEX 7, BODY 7, WILL 7, HP 500, STUN 11, Swordsmanship 6, Dodge 6; sword 3d6 Swordsmanship"
        )
        await seat("join", name=f"Hero{number}", init=f"={20 - number}", stats=stats)
    await table.gm("npc add", name="★ Ghoul", count=6, group=True, hp="500", init="=9", stats="STUN 11")
    await table.gm("npc add", name="★ Bear", hp="500", init="=8", stats="STUN 11")
    card, taps = await table.gm("next"), 0
    while (now := table.fight).round == 1:
        who = now.combatants[now.decisions[0].who] if now.decisions else now.actors[0]
        seat = next((each for each in seats if each.id == who.owner), table.gm)
        card = await seat.press("Auto turn" if who.npc else card.blue, on=card)
        taps += who.npc
    assert taps == 2


async def test_it_plays_a_combatant_until_it_is_told_to_stop(table):
    await fight(table, "d20", "HP 500")
    assert "Thug is not yours" in await table.player("auto", who="Thug", always=True)
    await table.gm("auto", who="enemies", always=True)
    await table.player("next")
    assert (table.acting, table["Orc"].last_target, table["Thug"].last_target) == ("Hero", 1, 1)
    await table.gm.more("Stop playing Thug")
    await table.player("next")
    assert table.acting == "Thug"


@pytest.mark.parametrize(
    ("words", "played"),
    [("all everyone все alla", ["Hero", "Orc", "Thug"]), ("npcs NPC НИП slp", ["Orc", "Thug"])],
)
async def test_one_word_names_all_that_have_sheets_or_the_npcs(table, words, played):
    await fight(table, "d20", "HP 500", "HP 500")
    await table.gm("npc add", name="Rat", init="=99")
    while table.acting != "Rat":
        await table.gm("next")
    for word in words.split():
        await table.gm("auto", who=word, always=True)
        assert [each.name for each in table.fight.order() if each.auto] == played
        await table.gm("auto", who=word, always=False)
        assert not any(each.auto for each in table.fight.order())


async def test_all_is_only_a_players_own_and_without_always_plays_this_turn(table):
    await fight(table, "d20", "HP 500", "HP 500")
    assert "add `always`" in await table.gm("auto", who="npcs")
    assert "Orc is not yours" in await table.player("auto", who="npcs", always=True)
    await table.gm("auto", who="all")
    await table.player("auto", who="all", always=True)
    assert (table.acting, [each.name for each in table.fight.order() if each.auto]) == ("Orc", ["Hero"])


async def test_with_everyone_played_it_stops_after_each_round(table):
    await fight(table, "witcher", "HP 500, STUN 11", "HP 500, STUN 11")
    await table.gm("auto", who="enemies", always=True)
    await table.player("auto", always=True)
    assert (table.fight.round, table.acting, table.fight.decisions) == (2, "Hero", ())


async def test_a_creature_with_no_sheet_is_handed_back(table):
    await fight(table, "d20")
    await table.gm("npc add", name="Rat", init="=15")
    await table.gm("next")
    assert "Rat has no sheet" in await table.gm.press("Auto turn")
    assert table.acting == "Rat"


async def test_a_forecast_is_private_says_what_it_left_out_and_changes_nothing(table):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="Ann", init="=20", stats='HP 9, AC 40; club +40 damage 30; note "Brave"')
    await table.gm("npc add", name="Orc", init="=1", stats="HP 1, AC 10; axe +0 damage 0")
    await table.gm("npc add", name="Rat", init="=2")
    await table.gm("npc add", name="Dog", init="=0", side="party", stats="HP 9, AC 40; bite +0 damage 0")
    await table.gm("npc add", name="Blob", init="=3", stats="HP 1; slam +0 damage 0")
    before = table.fight
    assert "Only the GM" in await table.player("combat forecast")
    card = await table.gm("combat forecast")
    said = (
        "wins 100% (83–100%)",  # Wilson's interval for 20 of 20 begins at 83.9%
        "Ann falls in 0% (0–17%)",
        "From 20 fights",
        "Ann: its notes",
        "Rat: left out",
        "has no AC",
        "add “makes saves” to its stats",
    )
    assert [words for words in said if words not in card] == []
    assert (card.private, len(card.message.attachments), table.fight) == (True, 1, before)
    assert "one forecast every" in await table.gm("combat forecast")


async def sure_win(table):
    """Magic Missile never misses."""
    await table.gm("combat start", ruleset="d20")
    await table.player(
        "join", name="Ann", init="=20", stats="HP 9, AC 40, Int 18, level 1, slots 9; spell Magic Missile"
    )
    await table.gm("npc add", name="Orc", init="=1", stats="HP 1, AC 10; axe +0 damage 0")


async def test_a_forecast_from_a_few_fights_gives_no_percentages(table, monkeypatch):
    monkeypatch.setattr("combat.service.fights.forecasts.MOST_FIGHTS", 3)
    await sure_win(table)
    card = await table.gm("combat forecast")
    assert "only 3 fights, which is too few to tell the chances. Won by the party: 3." in card
    assert ("%" in card, card.message.attachments) == (False, [])


async def test_a_forecast_gives_no_chance_or_range_for_what_is_certain(table):
    await sure_win(table)
    await table.other("join", name="Bo", init="=5", stats="HP 9, AC 10; club +0 1d4")
    await table.gm("hp", target="Bo", change="=-10")
    lines = (await table.gm("combat forecast")).text.splitlines()
    assert {"Rounds to expect: 1.", "Bo has already fallen."} <= set(lines)


async def test_one_forecast_runs_at_a_time(table):
    await fight(table, "witcher")
    forecasts, now = table.bot.service.forecasts, table.fight
    other = now.copy()
    other.gm += 1
    first, second = await asyncio.gather(
        forecasts.of(now.gm, now), forecasts.of(other.gm, other), return_exceptions=True
    )
    assert (first.tally.fights, "busy" in second.why.message) == (20, True)


async def test_the_later_of_away_and_always_holds(table):
    await fight(table, "d20")
    await table.player("combat away")
    await table.player("auto", always=True)
    assert [(each.away, each.auto) for each in table.fight.played_by(table.player.id)] == [(False, True)]
    await table.player("combat away")
    assert [(each.away, each.auto) for each in table.fight.played_by(table.player.id)] == [(True, False)]
