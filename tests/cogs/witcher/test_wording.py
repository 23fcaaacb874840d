"""How fumbles, armour, bombs, extra actions and rests read on cards."""

from tests.cogs.abilities.helpers import fight, rolling
from tests.cogs.library.helpers import save


async def test_a_bomb_shows_what_each_location_took(table):
    await fight(table, "witcher", "item Bomb: burst 2m, Athletics, dodge, 3d6 every location", "beast, SP 3")
    card = await rolling(table, (9, 4, 4, 5, 2, 9), table.player("use", ability="Bomb", target="Orc, Thug"))
    assert "Damage rolled: 13 = 3d6 (4, 4, 5)" in card
    # 13 − SP 3 = 10 on each location.
    assert "By location (head × 3, limbs ÷ 2): 50 = head 30 + torso 10 + right limb 5 + left limb 5" in card


async def test_a_fumble_has_its_results_on_its_own_line(table):
    await fight(table, "witcher")
    # A dodge fumbled by 9: prone, 1d6 non-lethal to the head, and a stun save.
    attack = table.gm("attack", target="Orc", dice="2", modifier=-20, target_dice="1 9 9")
    card = await rolling(table, (2,), attack)
    assert "\n💫 Orc fumbles: prone.\n💫 Orc hits their head in the fall: loses 6 STA, fails the stun" in card
    attack = table.gm("attack", target="Orc", dice="1 9")  # and a sword fumbled by 9 hits its owner
    card = await rolling(table, (2, 1, 1, 1), attack)
    assert "💫 Hero fumbles (9): the blow strays.\n💫 Hero is hit by their own weapon: torso" in card


async def test_a_killing_blow_says_nothing_of_the_stun_that_it_ends(table):
    await fight(table, "witcher", foe="HP 6")
    for wanted in ("loses 3 HP (Badly hurt), no longer stunned.", "loses 3 HP, out of the fight."):
        await table.gm("effect add", target="Orc", name="stunned")
        assert wanted in await table.gm("attack", target="Orc", dice="2 2 1 1 1")
        assert not table["Orc"].has("stunned")
    assert "Orc is back in the fight." in await table.gm("hp", target="Orc", change="+1")


async def test_an_npcs_blow_says_what_the_armour_stopped(table):
    await fight(table, "witcher", "SP 8")
    await table.gm("next")
    await table.gm("attack", target="Hero", dice="9 2 6 6")
    card = await table.gm("defend", with_="dodge", dice="2")
    assert ("loses 4 HP" in card, "Damage: stopped by armour −8" in card) == (True, True)


async def test_a_button_pressed_after_acting_points_to_the_extra_buttons(table):
    await fight(table, "witcher", "item Healing draught")
    earlier = await table.player("use")
    acted = await table.player("act", action="other action")
    assert "press an Extra button on the newest card" in await table.player.press(
        "Healing draught (2 left)", earlier
    )
    await table.player.press("Extra: Abilities…", acted)
    card = await table.player.press("Healing draught (2 left)")
    assert "Hero spends 3 STA on an extra action (27/30)." in card


async def test_a_rest_says_how_to_heal_and_what_came_back(table):
    player = table.player
    await save(player, "character create", "Ysolde", "REF 8, BODY 6, WILL 6, SP 3")
    await table.gm("combat start", ruleset="witcher")
    await player("join", init="=10")
    await table.gm("damage", target="Ysolde", amount="23", location="torso")
    await table.gm("effect add", target="Ysolde", name="broken ribs")
    await table.gm("effect add", target="Ysolde", name="dead")
    assert "Ysolde is no longer dead." in await table.gm("effect remove", target="Ysolde", name="dead")
    await table.gm("combat end")
    card = await player("character rest", days=1)
    assert "Rest again with the option `care`" in card
    assert "Rest again with Healing Hands as `care`" in card
    card = await player("character rest", days=1, care="Healing Hands", renew="repairs")
    for told in ("broken ribs is treated", "regains 9 HP (19/30)", "SP (torso): 2 → 3"):  # REC 6 + 3
        assert told in card
