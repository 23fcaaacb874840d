"""The command. That the figures agree with real attacks is tested with each game."""

import pytest


@pytest.fixture
async def fight(table):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="Ada", init="=20", stats="AC 15; sword +7/+2 1d8+3; sling +1 1d4 10m")
    await table.gm("npc add", name="Orc", init="=1", stats="AC 13, undead")
    await table.gm("next")
    return table


async def test_the_gm_gets_the_odds_against_the_real_sheet(fight):
    card = await fight.gm("odds", target="Orc")
    # 6 or more hits AC 13, and 11 or more with the second attack.
    # A hit averages 7.5: the undead take no criticals.
    assert card.private
    assert "Single: 75.0% to hit, 5.6 damage" in card
    assert "Full attack: 75.0% / 50.0% to hit, 9.4 damage" in card


async def test_a_player_supplies_the_defence_of_an_npc(fight):
    assert "`defence`" in await fight.player("odds", target="Orc")
    fight.player.language = "sv"
    assert "45,0 %" in await fight.player("odds", target="Orc", weapon="sling", defence=13)


async def test_the_odds_are_only_for_ones_own_attack_on_another(fight):
    assert "not yours" in await fight.player("odds", target="Ada", who="Orc")
    assert "can't be the target" in await fight.player("odds", target="Ada")


async def test_a_witcher_sees_every_way_to_strike(table):
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="Geralt", stats="REF 8, BODY 6; sword 3d6 Swordsmanship")
    await table.gm("npc add", name="Ghoul")
    card = await table.player("odds", target="Ghoul", defence=10, armour=3)
    assert all(way in card.text.lower() for way in ("fast", "strong", "head", "torso", "leg"))
    assert "×2" in card
