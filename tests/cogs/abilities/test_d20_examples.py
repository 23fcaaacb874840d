"""Each kind of d20 ability, through the cogs, with values worked from the rules."""

import pytest

from tests.cogs.abilities.helpers import fight, hp, rolling, rounds_left, turns
from tests.cogs.library.helpers import save

FIREBALL = "spell Fireball: slot 3, range 128m, burst 4m, Ref DC 17 half, 6d6 fire"
CASTER = "Int 18, caster level 6 Int, slots 4/3/2; spell Fireball"


@pytest.mark.parametrize("line", [f"slots 4/3/2; {FIREBALL}", CASTER])
async def test_a_fireball_is_rolled_once_and_each_in_it_saves(table, line):
    await fight(table, "d20", line, squares="A1 H1 J3")
    # 21 damage. 15 + 1 is under DC 17, and 16 + 1 meets it.
    card = await rolling(table, [1, 2, 3, 4, 5, 6, 15, 16], table.player("cast", spell="Fireball", at="I2"))
    assert hp(table, "Hero", "Orc", "Thug") == [40, 60 - 21, 60 - 10]
    assert ("DC 17" in card, table["Hero"].gear.slots) == (True, (0, 0, 1))
    await table.gm("undo")
    assert (hp(table, "Orc", "Thug"), table["Hero"].gear.slots) == ([60, 60], ())


async def test_slots_run_out(table):
    card = await fight(table, "d20", CASTER)
    for left in (2, 1):
        assert f"Fireball ({left} left)" in card.buttons
        await table.player("cast", spell="Fireball", target="Orc")
        await table.gm("hp", target="Orc", change="=60")
        card = await turns(table, 3)
    assert "no slot of level 3" in await table.player("cast", spell="Fireball", target="Orc")


async def test_an_area_stops_at_a_wall_and_finds_the_hidden_without_showing_them(table):
    await fight(table, "d20", FIREBALL, squares="A1 H1 H5")
    await table.gm("map wall", at="A3:L3")
    await table.gm("npc add", name="Lurker", hidden=True, init="=1", stats="HP 50, Ref +0")
    await table.gm("map place", who="Lurker", at="I2")
    await table.gm("status")
    preview = await table.player.press("Fireball")
    assert ("H1: Orc" in preview, "Lurker" in preview, preview.private) == (True, False, True)
    card = await rolling(table, [1] * 6 + [2, 2], table.player.press("🟥 H1: catches 1"))
    assert hp(table, "Orc", "Thug", "Lurker") == [54, 60, 44]
    assert ("Lurker" in card, table["Lurker"].hidden) == (False, True)


async def test_bless_reaches_allies_only(table):
    line = "spell Bless: slot 1, burst 10m, allies, effect Bless (attack +1 morale) 60 rounds"
    await fight(table, "d20", line, squares="A1 B1 C1")
    await table.player("use", ability="Bless")
    assert (rounds_left(table, "Hero", "Bless"), table["Orc"].effects[1:]) == (60, ())
    await turns(table, 3)
    await rolling(table, [7, 4], table.player("attack", target="Orc"))  # 7 + 6 + 1 meets AC 14
    assert hp(table, "Orc") == [56]


@pytest.mark.parametrize(("faces", "lost"), [([4], 0), ([5, 1, 2, 3, 4], 10), ([20, 5, *[2] * 8], 16)])
async def test_a_ray_needs_a_touch_attack(table, faces, lost):
    await fight(table, "d20", "spell Ray: ranged touch +5, 4d6 fire")
    await rolling(table, faces, table.player("cast", spell="Ray", target="Orc"))
    assert hp(table, "Orc") == [60 - lost]


async def test_a_second_part_has_its_own_test(table):
    await fight(table, "d20", "spell Thunder: burst 2m, 1d8 sonic, then Fort DC 14, stunned 1 round")
    await rolling(table, [5, 11, 12], table.player("cast", spell="Thunder", target="enemies"))
    assert hp(table, "Orc", "Thug") == [55, 55]
    assert [table[name].has("stunned") for name in ("Orc", "Thug")] == [True, False]


async def test_sleep_passes_over_the_undead_and_ends_on_damage(table):
    await fight(table, "d20", "spell Doze: Will DC 13, mind-affecting, asleep 1 minute", "undead")
    card = await rolling(table, [12], table.player("cast", spell="Doze", target="enemies"))
    assert ("Orc is not affected" in card, rounds_left(table, "Thug", "asleep")) == (True, 10)
    assert "Thug loses the turn: asleep" in await turns(table, 2)
    await table.gm("damage", target="Thug", amount="1")
    assert not table["Thug"].has("asleep")


async def test_a_breath_is_a_cone_and_has_to_recharge(table):
    line = "ability Breath: recharge 1d4, cone 6m, Ref DC 17 half, 6d10 fire"
    await fight(table, "d20", "HP 100", line, squares="A5 E5 H5")
    card = await table.gm("next")
    assert "Breath" not in repr(card)
    await table.gm.press("Abilities…")
    await table.gm.press("Breath")
    card = await rolling(table, [2, *[5] * 6, 15], table.gm.press("🟥 A5: catches 1"))  # 15 + 2 meets DC 17
    assert (hp(table, "Hero", "Thug"), "17" in card.text.replace("17 = d20", "")) == ([85, 60], False)
    await turns(table, 3)
    assert "ready again in round 3" in await table.gm("use", ability="Breath", target="Hero")
    await turns(table, 3)
    assert "Orc uses Breath" in await table.gm("use", ability="Breath", target="Hero")


async def test_a_hit_paralyses(table):
    await fight(table, "d20", foe="ability Paralysis: on hit, Fort DC 14, paralysed 1d6+2 minutes")
    await table.gm("next")
    await rolling(table, [10, 3, 9, 4], table.gm("attack", target="Hero"))  # 9 + 4 fails; 4 + 2 minutes
    assert (hp(table, "Hero"), rounds_left(table, "Hero", "paralysed")) == ([37], 60)


async def test_venom_comes_with_one_weapon_and_lowers_what_depends_on_the_score(table):
    await fight(table, "d20", "ability Venom: on hit with sting, poison, Fort DC 18, 1d6 Dex damage")
    await rolling(table, [8, 1], table.player("attack", target="Orc", weapon="fist"))
    await turns(table, 3)
    await rolling(table, [8, 1, 15, 4], table.player("attack", target="Orc", weapon="sting"))
    assert "Orc, Ref: 9" in await table.gm("check", what="Ref", who="Orc", dice="10")  # Dex 6 gives −2


async def test_a_toggle_spends_a_use_only_while_it_is_on(table):
    await fight(
        table, "d20", "ability Stunning fist: toggle, 3/day, on hit with fist, Fort DC 14, stunned 1 round"
    )
    await table.player.press("Stunning fist (off, 3 left)")
    await table.restart()
    card = await rolling(table, [8, 1, 11], table.player("attack", target="Orc"))
    assert table["Orc"].has("stunned")
    await table.player.press("Stunning fist (on, 2 left)", on=card)
    await turns(table, 2)
    await rolling(table, [8, 1], table.player("attack", target="Thug"))
    assert table["Hero"].gear.abilities[0].spent == 1


async def test_rage_lends_hp_and_takes_no_action(table):
    line = (
        "ability Rage: free action, 1/day, self, effect Rage (Str +4, Con +4, Will +2 morale, AC -2) 7 rounds"
    )
    await fight(table, "d20", line)
    await table.player.press("Rage (1 left)")
    assert hp(table, "Hero") == [40 + 2 * 4]
    await rolling(table, [6, 3], table.player("attack", target="Orc"))  # 6 + 6 + 2 meets AC 14
    assert hp(table, "Orc") == [60 - 3 - 2]
    assert "no uses of Rage left" in await table.player("use", ability="Rage")
    await table.gm("hp", target="Hero", change="-10")
    await table.gm("effect remove", target="Hero", name="Rage")
    assert (table["Hero"].hp.value, table["Hero"].hp.maximum) == (30, 40)


async def test_a_potion_heals_its_drinker_and_its_uses_go_home(table):
    await save(
        table.player, "character create", "Ada", "HP 20; item Healing potion: uses 2, 1d8+1 healing", "d20"
    )
    for healed in (15, 20):
        await table.gm("combat start", ruleset="d20")
        await table.player("join", name="Ada")
        await table.gm("next")
        await table.gm("hp", target="Ada", change=f"={healed - 5}")
        await rolling(table, [4], table.player("use", ability="Healing potion"))
        assert hp(table, "Ada") == [healed]
        await table.gm("combat end")
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="Ada")
    await table.gm("next")
    assert "no uses" in await table.player("use", ability="Healing potion")


TROLL = 'regeneration 5 (fire, acid), fast healing 2, SR 18, evasion, note "Afraid of fire"'


async def test_regeneration_makes_all_but_fire_and_acid_subdual(table):
    await fight(table, "d20", foe=TROLL)
    await table.gm("damage", target="Orc", amount="12")
    await table.gm("damage", target="Orc", amount="7", kind="fire")
    assert (hp(table, "Orc"), table["Orc"].wear.subdual) == ([53], 12)
    card = await table.gm("next")
    assert (hp(table, "Orc"), table["Orc"].wear.subdual) == ([55], 12 - 5 - 2)
    assert "Afraid" not in repr(card)
    assert "Afraid of fire" in await table.gm.press("Abilities…")
    assert "Afraid" not in await table.player.press("Abilities…", on=card)


async def test_subdual_damage_counts_in_the_word_for_an_npcs_health(table):
    await fight(table, "d20", foe=TROLL)
    await table.gm("damage", target="Orc", amount="30")
    assert "Orc · Badly hurt" in await table.player("status")  # 30 of 60
    assert "19 HP (Near death)" in await table.gm("damage", target="Orc", amount="19", kind="fire")
    await table.gm("undo")
    await table.gm("next")
    assert "Orc · Hurt" in await table.player("status")  # 7 have healed


@pytest.mark.parametrize(("faces", "lost"), [([11], 0), ([12, 16], 0), ([12, 15], 6)])
async def test_spell_resistance_and_evasion(table, faces, lost):
    """The caster level check needs 12 + 6, and a save that is made takes no damage at all."""
    await fight(table, "d20", CASTER, TROLL)
    await rolling(table, [1] * 6 + faces, table.player("cast", spell="Fireball", target="Orc"))
    assert hp(table, "Orc") == [60 - lost]


@pytest.mark.parametrize(("foe", "lost"), [("undead", 5), ("", 3)])
async def test_a_modifier_that_applies_only_sometimes(table, foe, lost):
    await fight(table, "d20", "ability Slayer: always, damage +2 against undead", foe)
    card = await rolling(table, [10, 3], table.player("attack", target="Orc"))
    assert (hp(table, "Orc"), "Slayer" in card) == ([60 - lost], False)  # it would tell what the Orc is


async def test_a_save_ends_a_hold_and_takes_the_turn(table):
    await fight(
        table,
        "d20",
        "spell Hold: Will DC 13, paralysed (ends on Will DC 13) 5 rounds, otherwise shaken 1 round",
    )
    await rolling(table, [12, 13], table.player("cast", spell="Hold", target="enemies"))
    assert (table["Orc"].has("paralysed"), table["Thug"].has("shaken")) == (True, True)
    await rolling(table, [13], table.gm("next"))
    assert (table.acting, table["Orc"].has("paralysed")) == ("Thug", False)


async def test_an_effect_can_absorb_tick_and_move_initiative(table):
    await fight(table, "d20")
    await table.gm(
        "effect add", target="Thug", name="Ward", modifiers="absorbs 10, each turn 3 acid, Init +5", rounds=2
    )
    assert table["Thug"].place.count == 14
    await table.gm("next")
    await table.gm("damage", target="Thug", amount="9")
    assert (table.acting, hp(table, "Thug"), table["Thug"].place.count) == ("Thug", [60 - (3 + 9 - 10)], 9)


async def test_an_aura_acts_on_those_who_come_near(table):
    await fight(
        table, "d20", foe="ability Stench: aura 2m, once, Fort DC 30, sickened 5 rounds", squares="A1 F1 L12"
    )
    assert "Stench" not in repr(await table.player("status"))
    await rolling(table, [10], table.player("move", to="D1"))
    assert table["Hero"].has("sickened")
    await table.gm("effect remove", target="Hero", name="sickened")
    await turns(table, 3)
    assert not table["Hero"].has("sickened")


async def test_a_kill_gives_an_extra_attack_once(table):
    await fight(table, "d20", "ability Sweep: on kill, recharge 1, extra attack", squares="B2 B1 C2")
    await table.gm("hp", target="enemies", change="=1")
    await rolling(table, [10, 2, 10, 3], table.player("attack", target="Orc"))
    assert hp(table, "Orc", "Thug") == [-1, -2]


async def test_triggers_that_set_each_other_off_stop(table):
    thorns = "ability Thorns: when hurt, 1 damage"
    await fight(table, "d20", thorns, thorns)
    card = await rolling(table, [10, 3], table.player("attack", target="Orc"))
    assert (hp(table, "Hero", "Orc"), "stop here" in card) == ([40 - 2, 60 - 3 - 2], True)
