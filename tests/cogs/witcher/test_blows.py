"""Single blows through the commands."""

import pytest

from tests.combat.witcher.arena import BANDIT, GERALT


@pytest.fixture
async def duel(table):
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="Geralt", init="=20", stats=GERALT)
    await table.gm("npc add", name="Bandit", init="=10", stats=f"{BANDIT}; SP 5")
    await table.gm("next")
    return table


async def busiest(table):
    """16 against 10 − 7: difficult, and 7 is the chest. 12 × 2 − 5 + 8 = 27; stunned, and prone."""
    return await table.gm("attack", target="Bandit", style="strong", dice="5 3 4 4 4 4", target_dice="1 7 9")


async def test_the_outcome_reads_before_the_arithmetic(duel):
    text = (await busiest(duel)).text
    expected = [
        "hits Bandit in the torso",
        "difficult",
        "loses 27 HP",
        "chest wound",
        "stun save",
        "16 = d10",
        "fumbles: prone",
    ]
    places = [text.index(words) for words in expected]
    assert places == sorted(places)


async def test_undoing_a_hit_brings_everything_back(duel):
    await duel.gm("attack", target="Bandit", extra=True, dice="2", target_dice="9")
    before = duel.fight
    await busiest(duel)
    bandit = duel["Bandit"]
    assert (bandit.hp.value, bandit.sta.value, bandit.wear.armour, len(bandit.effects)) == (
        173,
        29,
        {"torso": 1},
        4,
    )
    await duel.gm("undo")
    assert (duel.fight.combatants, duel.fight.turns) == (before.combatants, before.turns)


async def test_entered_dice_outlast_a_restart_and_the_gms_next_settles(duel):
    await duel.gm("next")
    await duel.gm("attack", target="Geralt", dice="9 1 2 3")
    await duel.restart()
    duel.dice.load(5)
    assert "Bandit hits Geralt in the head" in await duel.gm("next")
    assert (duel["Geralt"].hp.value, duel.acting) == (15, "Bandit")


async def test_the_last_point_of_stamina_is_confirmed_with_a_button(duel):
    await duel.gm("sta", target="Geralt", change="=1")
    await duel.player("defend", with_="dodge", standing=True)
    await duel.gm("next")
    await duel.gm("attack", target="Geralt", dice="2", target_dice="5")
    await duel.gm("attack", target="Geralt", dice="2")
    assert (await duel.player.press("Dodge (1 STA)")).private
    duel.dice.load(5)
    assert "exhausted" in await duel.player.press("Defend anyway")


async def test_the_gm_forces_a_violation_with_one_click(duel):
    await duel.gm("attack", target="Bandit", weapon="arbalest", style="strong", dice="5", target_dice="9")
    assert "Forced by the GM" in await duel.gm.press("Force it")


async def test_a_missing_number_is_asked_in_a_form(duel):
    await duel.player("combat edit", target="Geralt", stats="remove BODY")
    duel.dice.load(5, 5, 2, 3, 3, 3)
    await duel.player("attack", target="Bandit")
    card = await duel.player.fill(await duel.player.press("Enter BODY"), value="8")
    assert "loses 6 HP" in card
    assert duel["Geralt"].sheet.numbers["BODY"] == 8


async def test_damage_and_group_initiative(duel):
    await duel.gm("damage", target="Geralt, Bandit", amount="2d6", location="torso", dice="4 5")
    assert (duel["Geralt"].hp.value, duel["Bandit"].hp.value) == (21, 196)
    await duel.gm("npc add", name="Wolf", init="7", dice="9")
    await duel.gm("npc add", name="Bear", init="4", dice="9")
    await duel.gm("combat initiative", who="Wolf, Bear", dice="4")
    assert (duel["Wolf"].place.count, duel["Bear"].place.count) == (11, 8)


async def test_a_players_odds_use_the_numbers_that_they_suppose(duel):
    assert "`defence`" in await duel.player("odds", target="Bandit")
    supposed = await duel.player("odds", target="Bandit", defence=10, armour=5)
    assert supposed.text.startswith((await duel.gm("odds", target="Bandit")).text + "\nThis supposes")


async def test_the_map_applies_position_with_no_option_passed(duel):
    gm = duel.gm
    await gm("map create", width=12, height=12)
    await gm("map place", who="Geralt", at="E5", facing="north")
    await gm("npc add", name="Ghoul", count=4, group=True, init="=15", stats=BANDIT)
    for number, at in enumerate(("E4", "D5", "F5", "E6"), 1):
        await gm("map place", who=f"Ghoul {number}", at=at)
    await gm("next")

    async def dodged(who):
        blow = await gm("attack", who=who, target="Geralt", dice="2")
        return blow.text + (await gm("defend", with_="dodge", dice="9")).text

    first = await dodged("Ghoul 1")
    assert ("− surrounded 3" in first, "cone" in first) == (True, False)
    assert "15 (outside the target's cone +3)" in await dodged("Ghoul 4")

    await gm("npc add", name="Spearman", init="=1", stats="REF 5; pike 3d6 Staff/Spear long")
    await gm("map place", who="Spearman", at="G4")
    await gm("npc add", name="Archer", init="=14", stats="DEX 5; bow 3d6+9 Archery 100m")
    await gm("map place", who="Archer", at="D4")
    assert "− surrounded 4" in await dodged("Ghoul 2")

    await gm("map remove")
    await gm("map create", width=12, height=12)
    await gm("map place", who="Geralt", at="E5")
    await gm("map place", who="Archer", at="K5")
    await gm("next")
    await gm("map wall", at="F3:F7")
    assert "no line of sight" in await gm("attack", target="Geralt")
    await gm("map cover", at="F3:F7", kind="cart")
    await gm("attack", target="Geralt", dice="10 1 2 2 2 2")
    assert "cart −10" in await gm("defend", with_="no defence")
    assert duel["Geralt"].hp.value == 30 - (6 + 9 - 10)


async def test_resisting_non_silver_halves_entered_damage_but_not_a_fumbles_fall(duel):
    await duel.gm("combat edit", target="Bandit", stats="resists non-silver, SP 0")
    assert "loses 5 HP" in await duel.gm("damage", target="Bandit", amount="10", location="torso")
    for kind in ("silver", "fire"):
        card = await duel.gm("damage", target="Bandit", amount="10", location="torso", kind=kind)
        assert "loses 10 HP" in card
    duel.dice.load(4)  # the fall, tripled in the head
    await duel.gm("attack", target="Bandit", dice="1 1", modifier=-20, target_dice="1 10 1")
    assert duel["Bandit"].hp.value == 200 - 25 - 12
