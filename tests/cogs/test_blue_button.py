"""The first blue button is the sensible next step, and works for whoever is pinged."""

import pytest

from combat.grid.measure import distance

SWORD = "REF 9, DEX 8, BODY 6, SPD 6, WILL 6, Dodge 6, Athletics 2, Swordsmanship 7; sword 2d6 Swordsmanship"
BRUTE = "REF 5, DEX 5, BODY 6, SPD 6, WILL 6, HP 500, Dodge 2, Melee 3, Awareness 1; claws 1d6 Melee ROF 2"
FIGHTER = "HP 200, AC 15, speed 6, Fort +5; sword +6/+1 1d8; bow +5 1d8 20m"
WIZARD = "HP 20, speed 6, Int 18, level 6, slots 2/0/1; staff +2 1d4; sling +5 1d4 10m; spell Magic Missile"
MAGE = "REF 6, DEX 6, BODY 5, SPD 6, WILL 9, Vigor 5, Spell Casting 7, Staff/Spear 4; staff 1d6 Staff/Spear"
ORC = "HP 200, AC 12, speed 6; axe +3 1d8"


async def fight(table, ruleset="witcher", hero=SWORD, npc=BRUTE, *, npcs_first=False, **npc_options):
    await table.gm("combat start", ruleset=ruleset)
    await table.player("join", name="Hero", init="=20", stats=hero)
    npc_options = {"name": "Brute", "init": "=30" if npcs_first else "=10", "stats": npc} | npc_options
    await table.gm("npc add", **npc_options)


async def on_a_map(table, **squares):
    await table.gm("map create", width=30, height=5)
    for name, square in squares.items():
        await table.gm("map place", who=name, at=square)


def blows(table, name="Hero"):
    """The names of those whom a combatant has attacked this turn."""
    fight = table.fight
    return [fight.combatants[key].name for key in fight.progress(table[name]).attacked]


async def test_the_lobby_offers_join_until_there_are_two_sides(table):
    assert (await table.gm("combat start", ruleset="witcher")).blue == "Join"
    assert (await table.player("join", name="Hero", init="=20", stats=SWORD)).blue == "Join"
    assert (await table.gm("npc add", name="Brute")).blue == "Begin"


async def test_one_tap_makes_both_blows_of_a_fast_strike_and_the_next_ends_the_turn(table):
    await fight(table)
    assert (await table.gm("next")).blue == "Attack Brute"
    # Each blow: 16 + 5 against 7 + 9 hits the torso (3) for 2d6, with no critical wound.
    table.dice.load(5, 9, 3, 4, 4, 5, 9, 3, 2, 2)
    card = await table.player.press("Attack Brute")
    assert (table["Brute"].hp.value, card.blue) == (500 - 8 - 4, "End turn")


async def test_it_keeps_to_the_last_target(table):
    await fight(table, count=3)
    await table.gm("next")
    assert (await table.player("attack", target="Brute 3", modifier=-20)).blue == "Again: Brute 3"
    for _turn in range(4):
        card = await table.gm("next")
    assert card.blue == "Attack Brute 3"


async def test_a_d20_full_attack_is_one_tap(table):
    await fight(table, "d20", FIGHTER, ORC)
    await table.gm("next")
    table.dice.load(10, 5, 11, 3)  # 16 and 12 against AC 12
    card = await table.player.press("Attack Brute")
    assert (table["Brute"].hp.value, card.blue) == (200 - 5 - 3, "End turn")


@pytest.mark.parametrize(("ruleset", "hero", "npc"), [("witcher", SWORD, BRUTE), ("d20", FIGHTER, ORC)])
async def test_it_closes_in_and_attacks_on_arrival(table, ruleset, hero, npc):
    await fight(table, ruleset, hero, npc)
    await on_a_map(table, Hero="A3", Brute="F3")
    assert (await table.gm("next")).blue == "Close in on Brute"
    await table.player.press("Close in on Brute")
    assert (table["Hero"].at[0], blows(table)) == (4, ["Brute"])


@pytest.mark.parametrize(
    ("ruleset", "hero", "npc", "metres"),
    [("witcher", SWORD, BRUTE, 6), ("d20", FIGHTER.partition("; bow")[0], ORC, 12)],
)
async def test_it_goes_as_far_as_it_can_towards_a_distant_enemy(table, ruleset, hero, npc, metres):
    await fight(table, ruleset, hero, npc)
    await on_a_map(table, Hero="A3", Brute="Z3")
    await table.gm("next")
    card = await table.player.press("Close in on Brute")
    assert (table["Hero"].at[0], blows(table), card.blue) == (metres, [], "End turn")


async def test_with_no_way_to_anyone_it_says_so_and_then_ends_the_turn(table):
    await fight(table)
    await on_a_map(table, Hero="A3", Brute="F3")
    await table.gm("map wall", at="C1:C5")
    await table.gm("next")
    card = await table.player.press("Close in on Brute")
    assert ("Hero can't reach anyone this turn." in card, card.blue) == (True, "End turn")


@pytest.mark.parametrize(
    ("name", "options", "weapon"),
    [
        ("★ Bog lurker", {}, "silver sword"),
        ("★ Bear", {}, "steel sword"),
        ("Stranger", {"stats": f"{BRUTE}; resists non-silver"}, "steel sword"),  # which the player can't know
    ],
)
async def test_it_draws_the_sword_that_suits_what_the_player_knows(table, name, options, weapon):
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="★ Witcher", init="=20")
    await table.gm("npc add", name=name, init="=1", **options)
    await table.player.press((await table.gm("next")).blue)
    assert table["Witcher"].sheet.weapons[table["Witcher"].gear.in_hand].name == weapon


async def test_an_archer_in_melee_draws_a_blade_rather_than_provoke(table):
    await fight(table, "d20", "HP 20, AC 15; bow +5 1d8 20m; sword +2 1d8", ORC)
    await table.gm("engage", who="Brute", target="Hero")
    await table.gm("next")
    await table.player.press("Attack Brute")
    assert (table["Hero"].gear.in_hand, table.fight.decisions) == (1, ())


async def test_a_wizard_casts_what_the_label_says_and_stays_where_it_is(table):
    await fight(table, "d20", f"{WIZARD}; spell Fireball", f"{ORC}; Ref +0", count=2)
    await on_a_map(table, Hero="A3", **{"Brute 1": "M3", "Brute 2": "M4"})
    assert (await table.gm("next")).blue == "Fireball (1 left): Brute 1, Brute 2"
    table.dice.load(*[2] * 8)  # 6d6, and two saves that fail
    card = await table.player.press("Fireball (1 left): Brute 1, Brute 2")
    assert (table["Brute 2"].hp.value, table["Hero"].at, card.blue) == (200 - 12, (0, 2), "End turn")
    for _turn in range(3):
        card = await table.gm("next")
    assert card.blue == "Magic Missile (2 left): Brute 2"  # the last that it hit


async def test_a_caster_steps_into_sight_and_no_farther(table):
    await fight(table, "d20", WIZARD, ORC)
    await on_a_map(table, Hero="A1", Brute="F1")
    await table.gm("map wall", at="C1:C2")
    await table.gm("next")
    card = await table.player.press("Close in on Brute")
    assert (table["Hero"].at[0] < 4, card.blue) == (True, "Magic Missile (2 left): Brute")


FLAME = f"{MAGE}; spell Flame: cost 3, 1 target, range 10m, dodge, 3d6 fire"


@pytest.mark.parametrize(("cover", "target"), [("stone wall", "Brute 2"), ("", "Brute 1")])
async def test_a_mage_casts_at_an_enemy_in_the_open_before_a_nearer_one_in_cover(table, cover, target):
    await fight(table, hero=FLAME, count=2)
    await on_a_map(table, Hero="A1", **{"Brute 1": "I1", "Brute 2": "I5"})
    if cover:
        await table.gm("map cover", at="H1", kind=cover)
    assert (await table.gm("next")).blue == f"Flame (3 STA): {target}"


async def test_a_mage_steps_round_a_corner_that_would_stop_the_spell(table):
    await fight(table, hero=FLAME)
    await on_a_map(table, Hero="A2", Brute="J1")
    await table.gm("map wall", at="H1")
    assert (await table.gm("next")).blue == "Close in on Brute"
    card = await table.player.press("Close in on Brute")
    assert (table["Hero"].at[0] < 3, card.blue) == (True, "Flame (3 STA): Brute")


async def test_a_mage_goes_round_a_tree_and_keeps_out_of_melee(table):
    await fight(table, hero=FLAME)
    await on_a_map(table, Hero="A2", Brute="H2")
    await table.gm("map cover", at="G2", kind="large tree")
    await table.gm("next")
    card = await table.player.press("Close in on Brute")
    assert distance(table["Hero"].body, table["Brute"].body) > 1
    assert (blows(table), card.blue) == ([], "Flame (3 STA): Brute")


async def test_a_mage_that_closes_in_is_offered_the_spell_that_now_reaches(table):
    await fight(table, hero=FLAME)
    await on_a_map(table, Hero="A2", Brute="O2")
    await table.gm("next")
    card = await table.player.press("Close in on Brute")
    assert (table["Hero"].at[0], card.blue) == (6, "Flame (3 STA): Brute")  # from 14 m to 8 m


async def test_damage_that_cover_stops_is_told_as_it_was_rolled(table):
    await fight(table, hero=FLAME, npc=f"{BRUTE}, SP 2")
    await table.gm("next")
    card = await table.gm(
        "use", ability="Flame", target="Brute", cover="stone wall", dice="9 3 4 5 6", target_dice="2"
    )
    assert "rolled 15 = 3d6 (4, 5, 6); stone wall −30" in card


async def test_a_caster_with_nothing_to_cast_shoots(table):
    await fight(table, "d20", WIZARD.replace("Magic Missile", "Disintegrate"), ORC)
    await on_a_map(table, Hero="A3", Brute="F3")
    await table.gm("next")
    await table.player.press("Attack Brute")
    assert (table["Hero"].at, table["Hero"].gear.in_hand) == ((0, 2), 1)


async def test_a_mage_is_told_the_cost_and_recovers_when_it_can_afford_no_spell(table):
    await fight(table, hero=f"{MAGE}; spell Flame: cost 1-7, 1 target, range 10m, dodge, 1d6 per STA")
    assert (await table.gm("next")).blue == "Flame (5 STA): Brute"  # its Vigor
    assert (
        await table.player("sta", target="Hero", change="=5")
    ).blue == "Recover"  # 5 are kept for defending


async def test_an_npcs_spells_are_not_on_the_button(table):
    await fight(table, "d20", FIGHTER, WIZARD, npcs_first=True)
    await table.gm("settings", npcs="everything")
    assert (await table.gm("next")).blue == "Attack Hero"


async def test_a_crossbow_is_reloaded_when_there_is_no_other_weapon(table):
    await fight(table, hero="REF 9, DEX 8, BODY 6, WILL 6, Crossbow 5; crossbow 1d6 Crossbow 50m")
    await table.gm("next")
    await table.player.press("Attack Brute")
    await table.gm("next")
    assert (await table.gm("next")).blue == "Reload"


async def test_a_group_spreads_out_and_each_defender_answers_all_its_blows_in_one_tap(table):
    await fight(table, npcs_first=True, count=4, group=True)
    await table.other("join", name="Friend", init="=19", stats=SWORD)
    await table.gm("next")
    card = await table.gm.press("All attack")
    assert sorted(card.pings) == sorted([table.player.id, table.other.id])
    assert [blows(table, f"Brute {n}") for n in (1, 2, 3, 4)] == [["Hero"], ["Friend"], ["Hero"], ["Friend"]]
    table.dice.load(*[9] * 4)
    answered = await table.player.press(card.blue, on=card)
    assert {decision.who for decision in table.fight.decisions} == {table["Friend"].id}
    assert table["Hero"].sta.value == 30 - 3  # the first defence of a round is free
    assert answered.blue == "Dodge against all 4 blows (3 STA)"
    assert {"Dodge: next blow, by Brute 2", "Parry: 1 blow"} <= set(answered.buttons)
    assert (await table.other.press(answered.blue, on=answered)).blue == "End turn"


async def test_nobody_can_press_it_for_someone_else(table):
    await fight(table)
    await table.other("join", name="Friend", init="=5", stats=SWORD)
    await table.gm("next")
    assert "Hero is not yours" in await table.other.press("Attack Brute")
    await table.gm("next")
    card = await table.gm.press("Attack Hero")
    assert "Hero is not yours" in await table.other.press(card.blue, on=card)


async def test_begin_warns_before_it_throws_away_a_hidden_ambushers_opening(table):
    await fight(table)
    await table.gm("npc add", name="Lurker", stats=BRUTE, hidden=True)
    lobby = await table.player("status")
    opening = await table.gm("ambush", who="Lurker", noticed="nobody")
    assert (opening.private, opening.blue) == (True, "Attack Hero")
    warning = await table.gm.press("Begin")
    assert (warning.private, warning.blue, table.fight.begun) == (True, "Attack first", False)
    assert "Lurker" not in lobby
    await table.gm.press("Attack first")
    assert blows(table, "Lurker") == ["Hero"]


async def test_a_hidden_turn_has_a_blue_button_for_the_gm_alone(table):
    await fight(table)
    await table.gm("npc add", name="Lurker", stats=BRUTE, init="=25", hidden=True)
    card = await table.gm("next")
    assert card.blue == "GM: act, or end the turn"
    assert "Lurker" not in await table.player.press(card.blue, on=card)
    await table.gm.press(card.blue, on=card)
    assert blows(table, "Lurker") == ["Hero"]


async def test_when_one_side_is_out_the_gm_is_pinged_to_end_the_fight(table):
    await fight(table, "d20", FIGHTER, "HP 1, AC 12")
    await table.gm("next")
    table.dice.load(10, 5)
    card = await table.player.press("Attack Brute")
    assert (card.blue, card.pings) == ("End the fight", [table.gm.id])
    await table.gm.press("End the fight")
    assert table.fight.ended


async def test_ending_a_fight_warns_only_the_gm_that_hidden_enemies_are_left(table):
    await fight(table, "d20", FIGHTER, "HP 1, AC 12")
    await table.gm("npc add", name="Lurker", stats=ORC, init="=5", hidden=True)
    await table.gm("next")
    table.dice.load(10, 5)
    assert (await table.player.press("Attack Brute")).blue == "End the fight"
    warning = await table.gm.press("End the fight")
    assert (warning.private, warning.blue) == (True, "End only this turn")
    await table.gm.press(warning.blue)
    assert (table.fight.ended, table.acting) == (False, "Lurker")
