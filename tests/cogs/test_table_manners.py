"""Slips that people make at a real table, and what the bot says to them."""

import pytest

from combat.grid.notation import cell_name
from tests.cogs.form_menus import submit


async def begin(table, ruleset, hero, npc, **options):
    """A, the player's, has the turn against B."""
    await table.gm("combat start", ruleset=ruleset)
    await table.player("join", name="A", init="=20", hp="30", stats=hero)
    await table.gm("npc add", name="B", init="=10", hp="30", stats=npc, **options)
    await table.gm("next")


async def place(table, **squares):
    await table.gm("map create", width=12, height=12)
    for name, square in squares.items():
        await table.gm("map place", who=name.replace("_", " "), at=square)


async def test_start_with_no_game_asks_which(table):
    await table.gm("combat start", language="sv")
    assert "Slå initiativ" in await table.gm.press("Third-edition d20")
    assert table.fight.ruleset == "d20"


@pytest.mark.parametrize(("answer", "bleeds"), [("Bleeding", True), ("Keep it as a note", False)])
async def test_a_misspelt_condition_is_asked_about(table, answer, bleeds):
    await begin(table, "witcher", "", "")
    assert (await table.gm("effect add", target="A", name="bleding")).private
    await table.gm.press(answer)
    assert (table["A"].has("bleeding"), len(table["A"].effects)) == (bleeds, 1)


async def test_healing_says_what_was_regained_and_that_it_raises_no_dead(table):
    await begin(table, "d20", "", "")
    await table.gm("hp", target="A", change="-12")
    assert "A regains 12 HP (30/30)" in await table.gm("hp", target="A", change="+500")
    assert "B regains 500 HP" in await table.gm("hp", target="B", change="+500")
    assert "B loses 45 HP." in await table.gm("hp", target="B", change="-45")
    assert "B is still dead" in await table.gm("hp", target="B", change="+20")
    assert "B is out of the fight" in await table.player("attack", target="B")


async def test_a_ready_made_name_without_its_star_gets_a_hint(table):
    await table.gm("combat start", ruleset="witcher")
    assert "archer has no sheet" in await table.player("join", name="archer")


async def test_blows_at_the_table_are_counted_not_repeated(table):
    await begin(table, "witcher", "", "", count=3, group=True)
    await table.gm("next")
    await table.gm("attack", who="B", target="A")
    card = await table.player("defend", with_="dodge", all_=True)
    assert "A rolls at the table: dodge. ×6\nDodge, A: surrounded −2\n" in card


async def test_a_stun_save_made_at_the_table_has_a_button(table):
    await begin(table, "witcher", "", "")
    await table.gm("effect add", target="B", name="stunned")
    await table.gm("next")
    await table.gm.press("End the stun")
    assert not table["B"].effects


async def test_the_weapon_in_hand_is_the_one_that_blocks(table):
    swords = "REF 9, BODY 5; steel 1d6 Swordsmanship reliability 9; silver 1d6 Swordsmanship reliability 9"
    await begin(table, "witcher", swords, "REF 1; claws 1d6 Melee ROF 1")
    await table.gm("attack", target="B", weapon="silver", modifier=-20, dice="2", target_dice="9")
    await table.gm("next")
    await table.gm("attack", target="A", dice="2")
    card = await table.gm("defend", with_="block", dice="5")
    assert "silver: reliability is now 8" in await table.player.details(card)


async def test_an_npcs_button_takes_a_weapon_that_it_can_use(table):
    await begin(table, "witcher", "", "REF 5, DEX 5; crossbow 2d6 Crossbow; knife 1d6 Melee")
    await table.gm("next")
    await table.gm("attack", target="A", dice="5")
    for _step in range(3):
        await table.gm("next")
    await table.gm.more("One blow…")
    assert "(knife)" in await table.gm.details(await table.gm.press("A"))


async def test_a_spit_reaches_its_range(table):
    await begin(table, "witcher", "REF 5; spit 1d6 Melee ROF 1 8m", "")
    assert "reaches 8 m" in await table.player("attack", target="B", distance=9)
    assert not (await table.player("attack", target="B", distance=8)).private


async def test_an_enemy_at_ones_back_can_be_faced_by_button(table):
    await begin(table, "witcher", "SPD 5", "")
    await place(table, A="E5")
    assert "Not on the map: B" in await table.player("status")
    await table.gm("map place", who="B", at="H5")
    await table.player("move", to="C5")
    await table.player.press("Turn to face…")
    card = await table.player.press("B")
    assert ("A faces east" in card, "Turn to face…" in card.buttons) == (True, False)


async def test_an_encounter_keeps_the_way_its_npcs_faced(table):
    await begin(table, "witcher", "", "")
    await place(table, A="A5", B="H5")
    await table.gm("encounter save", name="Lair")
    await table.gm("combat end")
    await table.gm("combat start", ruleset="witcher")
    await table.gm("encounter load", name="Lair")
    assert table["B"].facing == 6
    assert (await table.gm("map wall", at="C3")).private


async def test_a_move_that_is_cut_short_ends_on_nobodys_square(table):
    await begin(table, "d20", "AC 10; axe +1 1d4", "AC 10, speed 6", count=2, group=True)
    await table.gm("map create", text="#.# #.# ... #.# #.#")
    for name, square in (("A", "A3"), ("B 1", "B4"), ("B 2", "B5")):
        await table.gm("map place", who=name, at=square)
    await table.gm("next")
    card = await table.gm("move", who="B 2", to="B1")
    assert card.text.index("B 2 moves to B4") < card.text.index("may make an attack of opportunity")
    await table.gm("effect add", target="B 2", name="stunned")
    await table.gm("next")
    assert cell_name(table["B 1"].at) == "B4" != cell_name(table["B 2"].at)


async def test_those_of_a_group_who_can_reach_attack(table):
    await begin(table, "d20", "AC 30", "AC 10; axe +1 1d4", count=2, group=True)
    await place(table, A="A1", B_1="D4", B_2="B2")
    await table.gm("next")
    card = await table.gm("attack", who="B", target="A", dice="2")
    assert ("B 2 misses A" in card, "B 1 misses" in card) == (True, False)


async def test_a_shot_says_so_when_its_range_could_not_be_counted(table):
    await begin(table, "d20", "rock +1 1d4 ranged", "AC 10")
    assert "40 m, not counted" in await table.player("attack", target="B", distance=40)


async def test_a_hidden_ambush_is_a_secret_until_the_surprise_round(table):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="A", init="=20")
    await table.gm("npc add", name="B", init="=10", hidden=True)
    assert (await table.gm("ambush", who="B", noticed="nobody")).private
    assert "surprised" not in await table.player("status")
    assert "Surprise round" in await table.gm("next")
    assert "Round 1 · 0:06" in await table.gm("next")


@pytest.mark.parametrize(("ruleset", "number"), [("witcher", "STA"), ("d20", "Fort")])
async def test_swedish_endurance_is_each_games_own(table, ruleset, number):
    await begin(table, ruleset, "Uthållighet 3", "")
    assert table["A"].sheet.numbers == {"HP": 30, number: 3}


async def test_a_group_in_ambush_has_one_button_to_attack_together(table):
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="A", hp="30")
    await table.gm("npc add", name="B", count=3, group=True)
    card = await table.gm("ambush", who="B", noticed="nobody")
    assert [label for label in card.buttons if label.startswith("All attack")] == [
        "All attack",
        "All attack…",
    ]
    await submit(table.gm, await table.gm.press("All attack…"), "A")
    assert {decision.about[0] for decision in table.fight.decisions} == {
        table[f"B {n}"].id for n in (1, 2, 3)
    }
