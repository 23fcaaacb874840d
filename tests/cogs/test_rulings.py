"""Results that the rules fix, at the edges where two mechanisms meet."""

import pytest

from tests.combat.witcher.arena import BANDIT, GERALT

FIGHTER = "HP 30, AC 16, Ref +0; sword +7/+2/-3 1d8; dagger +5 1d4"
ORC = "HP 50, AC 10, Ref +2, Will +0"


async def duel(table, ruleset, hero="", enemy="", **more):
    usual = (GERALT, BANDIT) if ruleset == "witcher" else (FIGHTER, ORC)
    await table.gm("combat start", ruleset=ruleset)
    await table.player("join", name="Hero", init="=20", stats=f"{usual[0]}; {hero}")
    await table.gm("npc add", name="Foe", init="=10", stats=f"{usual[1]}; {enemy}", **more)
    await table.gm("next")


@pytest.mark.parametrize(("kind", "hp"), [("", 48), ("undead", 32), ("construct", 40)])
async def test_healing_harms_the_undead_and_does_nothing_for_a_construct(table, kind, hp):
    await duel(table, "d20", "spell Cure 1d8+3 healing", kind)
    await table.gm("hp", target="Foe", change="-10")
    await table.gm("cast", spell="Cure", target="Foe", dice="5")
    assert table["Foe"].hp.value == hp


@pytest.mark.parametrize(("first", "rounds_with_bonus"), [(1, 3), (5, 5)])
async def test_an_effect_named_again_keeps_its_modifiers_and_its_longer_time(table, first, rounds_with_bonus):
    await duel(table, "d20", "spell Bless 3 rounds")
    await table.gm("effect add", target="Hero", name="Bless", modifiers="saves +1", rounds=first)
    await table.gm("cast", spell="Bless", target="Hero")
    totals = []
    for _round in range(6):
        totals.append("Hero, Ref: 11" in await table.gm("check", what="Ref", who="Hero", dice="10"))
        await table.gm("next")
        await table.gm("next")
    assert totals == [True] * rounds_with_bonus + [False] * (6 - rounds_with_bonus)


async def test_a_save_for_half_damage_stops_the_condition(table):
    await duel(table, "d20", "spell Blast Ref DC 14 2d6 fire half stunned 2 rounds")
    await table.gm("cast", spell="Blast", target="Foe", dice="6 4", target_dice="12")
    assert (table["Foe"].hp.value, table["Foe"].has("stunned")) == (45, False)


async def test_a_bonus_and_a_penalty_of_one_type_both_count(table):
    await duel(table, "d20")
    for name, change in (("Hope", "+2"), ("Cheer", "+1"), ("Dread", "-3"), ("Doubt", "-1")):
        await table.gm("effect add", target="Hero", name=name, modifiers=f"saves {change} morale")
    assert "Hero, Ref: 9." in await table.gm("check", what="Ref", who="Hero", dice="10")


async def test_outside_damage_ends_a_stun(table):
    await duel(table, "witcher")
    await table.gm("effect add", target="Foe", name="stunned")
    await table.gm("damage", target="Foe", amount="3", location="torso")
    assert (table["Foe"].hp.value, table["Foe"].has("stunned")) == (197, False)


async def test_a_forced_attack_leaves_the_rest_of_a_full_attack(table):
    await duel(table, "d20")
    await table.gm("attack", target="Foe", style="full attack", dice="1")
    await table.gm("attack", target="Foe", style="single", weapon="dagger", dice="1")
    assert "attack bonus 5" in await table.gm.press("Force it")
    for bonus in ("+ attack bonus 2", "− attack bonus 3"):
        assert bonus in await table.gm("attack", target="Foe", dice="1")
    assert "No action is left" in await table.player("attack", target="Foe")


async def test_a_forced_attack_leaves_the_second_fast_strike(table):
    await duel(table, "witcher")
    miss = {"target": "Foe", "dice": "2", "target_dice": "9"}
    await table.gm("attack", **miss)
    await table.gm("attack", weapon="knife", **miss)
    await table.gm.press("Force it")
    for weapon in ("knife", "sword"):
        assert f"Hero ({weapon})" in await table.gm.details(await table.gm("attack", **miss))
    assert "already acted" in await table.player("attack", target="Foe")


async def test_a_crushing_blow_cannot_be_parried_and_wears_twice(table):
    await duel(table, "witcher", enemy="maul 2d6 Melee crushing")
    await table.gm("next")
    card = await table.gm("attack", target="Hero", weapon="maul", dice="2")
    assert ("Block" in card.buttons, "Parry" in card.buttons) == (True, False)
    assert "can't answer this with parry" in await table.player("defend", with_="parry")
    card = await table.gm("defend", with_="block", dice="9")
    assert "sword: reliability is now 18" in await table.player.details(card)


async def test_an_attack_with_no_damage_still_inflicts(table):
    await duel(table, "witcher", "sand Melee blinded 100%")
    await table.gm("combat edit", target="Hero", stats="BODY 10")  # a melee bonus of 4
    await table.gm("attack", target="Foe", weapon="sand", dice="9", target_dice="2")
    assert ([e.name for e in table["Foe"].effects], table["Foe"].hp.value) == (["blinded"], 200)


@pytest.mark.parametrize(
    ("ruleset", "command", "options"),
    [
        ("witcher", "damage", {"amount": "5", "location": "torso"}),
        ("d20", "damage", {"amount": "5"}),
        ("d20", "hp", {"change": "-5"}),
        ("d20", "cast", {"spell": "Dart"}),
    ],
)
@pytest.mark.parametrize("word", ["Foe", "enemies"])
async def test_the_fallen_of_a_group_are_passed_over(table, ruleset, command, options, word):
    await duel(table, ruleset, "spell Dart damage 5" if ruleset == "d20" else "", count=2)
    full = table["Foe 1"].hp.value
    await table.gm("effect add", target="Foe 2", name="out of the fight")
    assert "Foe 2" not in await table.gm(command, target=word, **options)
    assert (table["Foe 1"].hp.value, table["Foe 2"].hp.value) == (full - 5, full)


async def test_darkness_as_an_effect_counts_once_for_attack_and_defence(table):
    await duel(table, "witcher")
    await table.gm("effect add", target="party, enemies", name="darkness")
    for situation in ("", "darkness"):
        await table.gm("attack", target="Foe", dice="2", target_dice="9", situation=situation)
        details = await table.gm.press("Details")
        assert "14 = d10 (2) + REF 8 + Swordsmanship 6 − darkness 2\n" in details
        assert "17 = d10 (9) + REF 6 + Dodge 4 − darkness 2\n" in details


async def test_darkness_with_modifiers_of_ones_own_is_only_those(table):
    await duel(table, "witcher")
    await table.gm("effect add", target="Hero", name="darkness", modifiers="attack -1")
    assert "15 = d10 (2)" in await table.gm("attack", target="Foe", dice="2", target_dice="9")


@pytest.mark.parametrize(
    ("bearer", "name", "told"),
    [
        ("Foe", "1/2 cover", "14 = AC 10 + cover 4"),
        ("Foe", "1/2 concealment", "Miss chance 20%"),
        ("Hero", "higher ground", "+ higher ground 1"),
        ("Hero", "fighting defensively", "− fighting defensively 4"),
    ],
)
async def test_d20s_own_words_work_as_effects(table, bearer, name, told):
    await duel(table, "d20")
    await table.gm("effect add", target=bearer, name=name)
    await table.gm("attack", target="Foe", dice="15")
    assert told in await table.gm.press("Details")


@pytest.mark.parametrize(
    ("ruleset", "word"), [("witcher", "cart"), ("witcher", "dying"), ("d20", "disabled")]
)
async def test_a_games_word_that_is_no_condition_is_asked_about(table, ruleset, word):
    await duel(table, ruleset)
    assert "would change nothing" in await table.gm("effect add", target="Foe", name=word)
    await table.gm.press("Keep it as a note")
    assert table["Foe"].effects[-1].custom


async def test_an_entered_count_stays_unless_it_is_named_alone(table):
    await table.gm("combat start", ruleset="d20")
    await table.gm("npc add", name="Lair", init="=20")
    await table.gm("npc add", name="Orc", init="1")
    assert "Lair stays on 20" in await table.gm("combat initiative", who="enemies", dice="4")
    assert (table["Lair"].place.count, table["Orc"].place.count) == (20, 5)
    await table.gm("combat initiative", who="Lair", dice="7")
    assert table["Lair"].place.count == 7


async def test_a_given_initiative_bonus_wins_over_the_sheet(table):
    await table.gm("combat start", ruleset="witcher")
    await table.gm("npc add", name="Wolf", init="9", stats="REF 4", dice="2")
    assert table["Wolf"].place.count == 11


@pytest.mark.parametrize(
    ("save", "modifier", "passes"), [("stun", 0, True), ("stun", -3, False), ("death", -3, False)]
)
async def test_a_saves_modifier_changes_the_number_to_be_under(table, save, modifier, passes):
    await duel(table, "witcher")
    card = await table.gm("check", what=f"{save} save", modifier=modifier, dice="4")
    assert ("Hero makes the" in card, f"Must be under: {6 + modifier}" in card) == (passes, True)


async def test_what_the_gm_supposes_wins_over_the_sheet(table):
    await duel(table, "witcher", enemy="SP 9")
    await table.gm("npc add", name="Other", stats=f"{BANDIT.replace('Dodge 4', 'Dodge 14')}; SP 2")
    supposed = await table.gm("odds", target="Foe", defence=20, armour=2)
    assert supposed.text.splitlines()[2:] == (await table.gm("odds", target="Other")).text.splitlines()[2:]


@pytest.mark.parametrize(
    ("amount", "lost"), [("10 fire", 5), ("10 falling rocks", 10), ("10 fire damage", 5)]
)
async def test_a_kind_written_after_the_amount_counts(table, amount, lost):
    await duel(table, "d20", enemy="resists fire 5")
    card = await table.gm("damage", target="Foe", amount=amount)
    assert table["Foe"].hp.value == 50 - lost
    assert amount == "10 fire" or amount[3:] in card


async def test_dice_that_were_not_needed_are_named(table):
    await duel(table, "d20")
    assert "not needed: 6 4" in await table.gm("attack", target="Foe", dice="1 6", target_dice="4")


async def test_two_groups_of_one_name_can_each_ambush(table):
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="Hero")
    for count in ("=12", "=8"):
        await table.gm("npc add", name="Ghoul", count=2, group=True, init=count)
    await table.gm.press("Ambush")
    await table.gm.choose("Ghoul 3 … Ghoul 4")
    assert set(table.fight.ambushers) == {table["Ghoul 3"].id, table["Ghoul 4"].id}


async def test_a_stored_weapon_with_no_damage_type_has_the_one_that_its_name_tells(table):
    await duel(table, "d20", '"greatclub" +8 2d8+7', "DR 5/bludgeoning")
    assert not table["Hero"].sheet.weapons[-1].traits
    await table.gm("attack", target="Foe", weapon="greatclub", dice="15 4 4")
    assert table["Foe"].hp.value == 50 - 15


async def test_a_distance_that_is_asked_for_takes_its_unit_and_nothing_else(table):
    await duel(table, "d20")
    await table.player("attack", target="Foe", style="charge", distance=4)
    card = await table.player.fill(await table.player.press("Enter speed"), value="30")
    assert "30 ft" in card
    card = await table.player.fill(await table.player.press("Correct it"), value="30 ft, AC 30")
    assert "Give only speed" in card
    await table.player.fill(await table.player.press("Correct it"), value="30 ft")
    assert (table["Hero"].sheet.numbers["speed"], table["Hero"].sheet.numbers["AC"]) == (6, 16)
