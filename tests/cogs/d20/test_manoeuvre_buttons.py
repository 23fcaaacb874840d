"""Manoeuvres, feats and turning, by buttons alone once the fight is set up."""

import pytest

from tests.cogs.abilities.helpers import rolling

SNAKE = (
    "HP 60, AC 14, Fort +5, Ref +3, Will +1, Str 20, grapple +13, Large, speed 4; bite +8 1d4;"
    "ability Grab: on hit with bite, grab; ability Constrict: on grapple, 1d6+3 bludgeoning"
)


async def begin(table, hero, foe, **options):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name=f"★ {hero}", init="=20")
    await table.gm("npc add", name=foe, init="=10", **options)
    return await table.gm.press("Begin")


async def test_power_attack_is_two_taps_and_the_blue_button_uses_it(table):
    await begin(table, "Fighter", "★ Ogre")
    assert (await table.player.press("Power Attack (off)")).buttons == list("123456")
    await table.player.press("3")
    card = await rolling(table, [7, 4, 2], table.player.press("Attack Ogre"))  # 7 + 11 - 3 meets AC 15
    assert table["Ogre"].hp.value == 34 - (4 + 6 + 3)
    assert "Power Attack (at 3)" in card.buttons


async def test_the_monk_grapples_and_pins_and_the_orc_struggles(table):
    await begin(table, "Monk", "★ Orc")
    await table.player.more("Grapple")
    card = await rolling(table, [10, 10, 10, 1], table.player.press("Orc"))
    assert "✋ Monk touches Orc with 16." in card
    assert "20 = d20 (10) + BAB 4 + Str 2 + Improved Grapple 4" in card
    card = await table.player.press("End turn")
    assert "Orc fails against Monk: escape." in await rolling(table, [2, 10], table.gm.press(card.blue))
    await table.gm.press("End turn")
    assert "Monk pins Orc." in await rolling(table, [15, 2], table.player.press("Pin"))
    assert (await table.player.press("End turn")).blue == "Escape"
    assert "still held" in await rolling(table, [20, 2], table.gm.press("Escape"))


async def test_a_snake_grabs_and_constricts_and_keeps_its_numbers_secret(table):
    await begin(table, "Fighter", "Snake", stats=SNAKE)
    await table.player.press("End turn")
    card = await rolling(table, [15, 2, 10, 10, 4], table.gm.press("Attack Fighter"))
    assert table["Fighter"].hp.value == 52 - 2 - (4 + 3)
    details = await table.player.details(card)
    assert "Grapple, Snake: 23\n" in details
    assert "13" not in card.text + details.text
    assert (await table.gm.press("End turn")).blue == "Escape"  # a longsword is of no use here
    assert "Fighter breaks free of Snake." in await rolling(table, [20, 1], table.player.press("Escape"))


async def test_the_cleric_destroys_skeletons_and_turns_a_ghoul(table):
    await begin(table, "Cleric", "★ Skeleton", count=2)
    await table.gm("npc add", name="★ Ghoul", init="=5")
    await table.player.press("Turn Undead (5 left)")
    card = await rolling(table, [10, 3, 3], table.player.choose("All: enemies"))
    assert "up to 6 HD each, and 14 HD in all" in card
    assert [table[name].out for name in ("Skeleton 1", "Skeleton 2", "Ghoul")] == [True, True, False]
    card = await table.player.press("End turn")
    assert (table.acting, card.blue) == ("Ghoul", "End turn")


async def test_a_wizard_in_melee_is_offered_to_cast_defensively(table):
    await begin(table, "Wizard", "★ Ogre")
    await table.player.press("End turn")
    await rolling(table, [1], table.gm.press("Attack Wizard"))
    await table.gm.press("End turn")
    await table.player.press("Cast defensively")
    await table.player.press("Magic Missile (4 left)")
    question = table.cards[-1][1]
    answer = table.player.press("Ogre") if "Ogre" in question.buttons else table.player.choose("Ogre")
    assert "Wizard loses the spell." in await rolling(table, [1], answer)  # 1 + 10 + 4 against DC 16


@pytest.mark.parametrize(
    ("label", "faces", "told"),
    [
        ("Trip", [15, 15, 2], "Fighter trips Orc."),
        ("Disarm", [15, 2], "Fighter disarms Orc: axe."),
        ("Bull rush", [10, 9], "pushed back 2 m"),  # 10 + 3 + 4 against 9 + 3
    ],
)
async def test_manoeuvres_are_under_more(table, label, faces, told):
    await begin(table, "Fighter", "★ Orc")
    await table.player.more(label)
    assert told in await rolling(table, faces, table.player.press("Orc"))


async def test_a_run_on_a_map_lists_straight_lines(table):
    await begin(table, "Wizard", "★ Orc")
    await table.gm("map create", width=30, height=8)
    await table.gm("map place", who="Orc", at="A8")
    await table.gm("map place", who="Wizard", at="A1")
    question = await table.player.more("Run…")
    [farthest] = [label for label in question.options + question.buttons if "24 m, to Y1" in label]
    await (table.player.press if farthest in question.buttons else table.player.choose)(farthest)
    assert (table["Wizard"].at, table["Wizard"].has("running")) == ((24, 0), True)


async def test_the_manoeuvres_follow_the_attacks_in_the_menu(table):
    await begin(table, "Fighter", "★ Orc")
    options = (await table.player.press("More…")).options
    assert options[3:9] == ["Full attack", "Charge", "Grapple", "Trip", "Disarm", "Bull rush"]


async def test_full_attack_makes_every_blow(table):
    await begin(table, "Fighter", "★ Ogre")
    await table.player.press("Full attack")
    card = await rolling(table, [10, 1, 10, 2], table.player.press("Ogre"))
    assert (table["Ogre"].hp.value, card.blue) == (34 - (1 + 6) - (2 + 6), "End turn")


async def test_one_blow_leaves_the_rest_of_a_full_attack_for_another_target(table):
    await begin(table, "Fighter", "★ Ogre", count=2)
    await table.player.more("One blow…")
    await rolling(table, [10, 1], table.player.press("Ogre 1"))
    await table.player.press("Next attack…")
    await rolling(table, [10, 2], table.player.press("Ogre 2"))
    assert [table[name].hp.value for name in ("Ogre 1", "Ogre 2")] == [34 - 7, 34 - 8]


async def test_a_troll_that_will_wake_within_a_minute_is_not_beaten(table):
    await begin(table, "Fighter", "Troll", stats="HP 20, AC 10, regeneration 5 (fire)")
    for amount in ("40", "30"):  # 50 over its HP, which ten rounds heal
        card = await table.gm("damage", target="Troll", amount=amount)
    assert card.blue == "Attack Troll"
    assert "soon to wake" in await table.player("status")
    assert (await table.gm("damage", target="Troll", amount="1")).blue == "End the fight"


async def test_dice_that_a_paused_grapple_will_use_are_not_called_unneeded(table):
    await begin(table, "Fighter", "Orc", stats="HP 30, AC 10, grapple +1, Combat Reflexes; axe +1 1d8")
    await table.gm("engage", who="Orc", target="Fighter")
    card = await table.gm("act", action="grapple", who="Fighter", target="Orc", dice="19 20", target_dice="1")
    assert "not needed" not in card
    assert "d20 (19)" in await table.gm.press("Let it pass: Orc")
    await table.player.press("End turn")
    card = await table.gm("next")
    assert card.blue == "Hurt in the grapple"
    assert card.buttons.count("Hurt in the grapple") == 1
