"""Acting out of turn, and the map, as the table meets them."""

import pytest

HERO = "HP 30, AC 18, speed 6; sword +7 1d8+3"
OGRE = "HP 60, AC 16, speed 6, size 2, reach 2; club +8 2d6+7"


@pytest.fixture
async def fight(table):
    """Round 2, on Ada's turn: Ada, the ogre, Bo."""
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="Ada", init="=20", stats=HERO)
    await table.gm("npc add", name="Ogre", init="=10", stats=OGRE)
    await table.other("join", name="Bo", init="=5", stats=HERO)
    for _turn in range(4):
        await table.gm("next")
    return table


async def on_a_map(table, **cells):
    await table.gm("map create", width=12, height=10)
    for name, cell in {"Ogre": "E5", **cells}.items():
        await table.gm("map place", who=name, at=cell)


async def test_allies_on_opposite_sides_flank_with_no_option_passed(fight):
    await on_a_map(fight, Ada="D5", Bo="G6")
    fight.dice.load(7, 4)
    assert "16 = d20 (7) + attack bonus 7 + flanking 2" in await fight.player("attack", target="Ogre")
    assert fight["Ogre"].hp.value == 53


async def test_running_past_an_ogre_offers_it_one_attack_of_opportunity(fight):
    await on_a_map(fight, Ada="A4")
    card = await fight.player("move", to="K4")
    assert "Ada moves to C4." in card
    assert card.pings == [fight.gm.id]
    await fight.restart()
    fight.dice.load(10, 1, 1)
    card = await fight.gm.press("Attack of opportunity: Ogre")
    assert "Ada moves to K4." in card
    assert (fight["Ada"].hp.value, fight.fight.decisions) == (21, ())


async def test_an_ogre_that_lets_it_pass_is_not_asked_again_on_the_way(fight):
    await on_a_map(fight, Ada="A4")
    await fight.player("move", to="K4")
    assert "Ada moves to K4." in await fight.gm.press("Let it pass: Ogre")


async def test_a_step_offers_none(fight):
    await on_a_map(fight, Ada="D5")
    card = await fight.player("move", to="C5")
    assert not fight.fight.decisions
    assert not [label for label in card.buttons if "opportunity" in label]


async def test_a_readied_action_by_buttons(fight):
    await fight.player.fill(await fight.player.more("Ready"), detail="it comes")
    card = await fight.player.press("End turn")
    assert "not yours" in await fight.other.press("Readied action: Ada", on=card)
    assert (await fight.gm.press("Readied action: Ada", on=card)).pings == [fight.player.id]
    assert "Ogre's turn goes on." in await fight.player.press("End turn")
    assert "no readied action" in await fight.player.press("Readied action: Ada", on=card)


async def test_delay_and_refocus_by_buttons_during_anothers_turn(fight):
    await fight.other.more("Coming turn: delay")
    await fight.gm.more("Coming turn: refocus")
    await fight.gm.press("Ogre")
    await fight.gm("combat edit", target="Ogre", stats="Init +1")
    await fight.player.press("End turn")
    assert (fight.fight.round, fight.acting, fight["Ogre"].place.count) == (3, "Ogre", 21)
    await fight.other.press("Act now: Bo")
    await fight.gm.press("End turn")
    assert [combatant.name for combatant in fight.fight.order()] == ["Ogre", "Bo", "Ada"]


async def test_an_attack_of_opportunity_that_only_the_table_saw(fight):
    await fight.gm("next")
    await fight.gm("act", action="standard", detail="drinks a potion")
    fight.dice.load(9, 4)
    await fight.other.press("Attack of opportunity on Ogre")
    assert fight["Ogre"].hp.value == 53


async def test_the_gm_forces_what_does_not_fit(fight):
    await fight.gm("act", action="standard")
    card = await fight.gm("act", action="standard")
    assert (card.text, card.private) == ("Only a move action is left.", True)
    assert "Forced by the GM." in await fight.gm.press("Force it")


async def test_the_odds_against_a_supposed_ac(fight):
    assert "`defence`" in await fight.player("odds", target="Ogre")
    # 9 or more hits AC 16, and a twentieth of the hits are confirmed threats: 7.5 × 0.6 × 1.05.
    assert "60.0% to hit, 4.7 damage" in await fight.player("odds", target="Ogre", defence=16)


async def test_lifting_death_or_defeat_is_told_in_a_sentence(table):
    await table.gm("combat start", ruleset="d20")
    await table.gm("npc add", name="Orc", hp="10")
    for condition, told in (
        ("dead", "Orc is no longer dead."),
        ("out of the fight", "Orc is back in the fight."),
    ):
        await table.gm("effect add", target="Orc", name=condition)
        assert told in await table.gm("effect remove", target="Orc", name=condition)
