"""A fight played over days: a player's undo, being away, and cards that are pressed long after."""

import pytest

from cogs.interactions import live_trackers

HERO = "REF 8, DEX 6, BODY 6, WILL 6, Dodge 6, Athletics 2, Swordsmanship 6; sword 2d6 Swordsmanship"
GHOUL = "REF 6, DEX 5, BODY 6, WILL 6, Melee 5, Dodge 3; claws 2d6 Melee"


@pytest.fixture
async def table(table):
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="Geralt", init="=20", stats=HERO)
    await table.other("join", name="Ciri", init="=15", stats=HERO)
    await table.gm("npc add", name="Ghoul", init="=10", stats=GHOUL)
    await table.gm("next")
    return table


async def test_a_player_undoes_a_mis_tap(table):
    await table.player.press("End turn")
    assert "no recent action" not in await table.other("undo")
    assert table.acting == "Ciri"
    card = await table.player("undo")
    assert (table.acting, card.private) == ("Geralt", False)
    assert "Only the GM" in await table.player("redo")


async def test_a_roll_is_for_the_gm_to_undo(table):
    await table.player("attack", target="Ghoul")
    await table.gm("hp", target="Ciri", change="-3")
    refusal = await table.player("undo")
    assert refusal.private
    request = await table.player.press("Ask the GM")
    assert (request.private, request.pings) == (False, [table.gm.id])
    assert "Ghoul" in request
    await table.restart()
    assert "Only the GM" in await table.player.press("Undo", on=request)
    await table.gm.press("Undo", on=request)
    assert (table["Ciri"].hp.value, table["Geralt"].last_target) == (30, table["Ghoul"].id)
    await table.gm.press("Undo", on=request)
    assert table["Geralt"].last_target == 0
    assert "out of date" in await table.gm.press("Undo", on=request)
    assert table.fight.begun


async def test_a_die_that_no_card_shows_counts(table):
    await table.gm("combat edit", target="Geralt", stats="ability Roar: self, recharge 1d4, 1 healing")
    await table.player("use", ability="Roar")
    assert (await table.player("undo")).buttons == ["Ask the GM"]


async def test_what_revealed_something_is_for_the_gm_to_undo(table):
    await table.gm("npc add", name="Lurker", init="=18", hidden=True)
    assert "The GM is acting" in await table.player("next")
    assert (await table.player("undo")).buttons == ["Ask the GM"]


async def test_an_action_that_is_not_the_newest_is_for_the_gm_to_undo(table):
    await table.player("next")
    await table.other("act", action="aim")
    assert (await table.player("undo")).buttons == ["Ask the GM"]


async def test_the_away_defend_by_themselves_and_are_passed(table):
    await table.other("defend", with_="reposition", standing=True)
    await table.other("combat away")
    await table.gm("effect add", target="Ciri", name="bleeding")
    card = await table.player("next")
    assert "Ciri's turn is passed" in card
    assert "away" in card
    assert (table.acting, table["Ciri"].hp.value, card.pings) == ("Ghoul", 28, [table.gm.id])
    card = await table.gm("attack", target="Ciri", dice="2", target_dice="9")
    assert "(reposition)" in card
    assert not table.fight.decisions
    await table.other.more("Away, or back")
    for _turn in range(2):
        await table.gm("next")
    assert table.acting == "Ciri"


async def test_the_gm_marks_whom_the_fight_waits_for(table):
    assert "not yours" in await table.other("combat away", who="Geralt")
    await table.gm("combat away", who="Geralt")
    assert table.acting == "Ciri"
    await table.other("attack", target="Ghoul")
    await table.other("next")
    await table.gm("attack", target="Ciri", dice="2")
    assert table.fight.decisions
    await table.gm("combat away", who="party")
    assert not table.fight.decisions
    assert "Only a player's" in await table.gm("combat away", who="Ghoul")


async def test_the_away_let_attacks_of_opportunity_pass(table):
    await table.gm("combat end")
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="Tordek", init="=20", stats="HP 20, AC 15; axe +5 1d8")
    await table.gm("npc add", name="Orc", init="=10", stats="HP 9, AC 13; club +3 1d6")
    await table.gm("next")
    await table.player("engage", target="Orc")
    await table.player("combat away")
    assert "lets the attack of opportunity pass" in await table.gm("act", action="move")
    assert not table.fight.decisions


async def test_a_standing_defence_for_a_side(table):
    assert "not yours" in await table.player("defend", with_="dodge", who="party", standing=True)
    await table.player("next")
    await table.other("next")
    await table.gm("attack", target="Geralt", dice="2")
    await table.gm("defend", with_="reposition", who="party", standing=True)
    assert [table[name].choices.standing_defence for name in ("Geralt", "Ciri")] == ["reposition"] * 2
    assert not table.fight.decisions
    await table.gm("defend", with_="dodge", who="party", standing=False)
    assert table["Ciri"].choices is None


@pytest.mark.parametrize("wait", ["a restart", "the edit window"])
async def test_a_card_that_can_no_longer_be_edited_is_replaced(table, monkeypatch, wait):
    if wait == "a restart":
        await table.restart()
    else:
        with monkeypatch.context() as patch:
            patch.setattr(live_trackers, "_TOKEN_LIFE", 0)
            await table.player("next")
    assert "Round 1" in (card := await table.gm("hp", target="Ciri", change="-3"))
    assert "STA 30" in card
    assert "Round 1" not in await table.gm("hp", target="Ciri", change="-3")


async def test_an_old_cards_button_shows_the_fight_as_it_is(table):
    old = table.cards[-1][1]
    await table.gm("npc add", name="Lurker", init="=1", hidden=True)
    await table.player("next")
    await table.gm("hp", target="Geralt", change="-7")
    await table.restart()
    card = await table.other.press("End turn", on=old)
    assert card.private
    assert "That turn is over" in card
    assert "23/30" in card
    assert "Lurker" not in card
    await table.other.press("End turn", on=card)
    assert table.acting == "Ghoul"
