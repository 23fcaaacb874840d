"""Each kind of Witcher ability, through the cogs, with values worked from the rules."""

import pytest

from tests.cogs.abilities.helpers import fight, hp, rolling, rounds_left, turns
from tests.cogs.library.helpers import save

FIRE = "spell Fire sign: cost 1-7, cone 2m, dodge, 1d6 fire per STA, torso, burning 50%"
SHIELD = "spell Shield sign: cost 1-7, self, effect Shield (absorbs 5 per STA) 10 rounds"
MEND = "spell Mend: cost 5, upkeep 2, effect Mending (each turn 3 healing)"
DRAUGHT = "item Draught: uses 2, self, toxicity 50, effect Draught (each turn 3 healing) 20 rounds"
WEB = "ability Web: range 10m, Athletics, dodge, effect Webbed (grappled, ends on Physique DC 16)"
TORSO = 3  # on the location die


async def test_a_sign_grows_with_its_sta_and_takes_three_taps(table):
    await fight(table, "witcher", FIRE, "SP 2", squares="B2 C2 B5")
    await table.player.press("Fire sign (1–7 STA)")
    await table.player.press("3 STA")
    # 17 against 15. 3d6 is 12, less SP 2; 50 on the d100 is within the chance.
    await rolling(table, [5, 5, 3, 4, 5, 50], table.player.press("🟥 C2: catches 1"))
    assert (hp(table, "Orc", "Thug"), table["Hero"].sta.value) == ([50, 60], 27)
    assert table["Orc"].has("burning")


async def test_a_strength_that_goes_over_vigor_says_what_it_costs(table):
    await fight(table, "witcher", f"Vigor 4, focus 1; {FIRE}")
    strengths = (await table.player("cast", spell="Fire sign")).buttons
    assert strengths[4:] == ["5 STA", "6 STA (over Vigor: 5 HP)", "7 STA (over Vigor: 10 HP)"]


async def test_going_over_vigor_is_asked_about_and_brings_backlash(table):
    await fight(table, "witcher", f"Vigor 2; {FIRE}")
    assert "costs 10 HP" in await table.player("cast", spell="Fire sign", target="Orc", power=4)
    assert table["Hero"].sta.value == 30
    await rolling(table, [2, 9], table.player.press("Use it anyway"))
    assert (hp(table, "Hero"), table["Hero"].sta.value, table["Hero"].has("burning")) == ([20], 26, True)


async def test_a_shield_takes_damage_before_armour_and_location(table):
    await fight(table, "witcher", f"SP 1; {SHIELD}")
    await table.player("defend", with_="no defence", standing=True)
    await rolling(table, [5], table.player("cast", spell="Shield sign", power=2))
    assert (rounds_left(table, "Hero", "Shield"), table["Hero"].effects[0].pool) == (10, 10)
    assert "still stands" in await table.player("cast", spell="Shield sign", power=1, extra=True)
    await table.gm("next")
    # 19 against 10 would be a critical, but the shield takes all 7.
    await table.gm("attack", target="Hero", dice="9 3 4 3 4")
    assert (hp(table, "Hero"), [each.name for each in table["Hero"].effects]) == ([30], ["Shield"])
    await table.gm("next")
    await table.gm("attack", target="Hero", dice="5 1 4 4")  # 8 − 3 − SP 1, tripled in the head
    assert (hp(table, "Hero"), table["Hero"].effects) == ([30 - 12], ())


async def test_a_shield_stops_neither_ticks_nor_what_resist_magic_meets(table):
    await fight(
        table, "witcher", SHIELD, "Vigor 5, Spell Casting 9; spell Pain: resist magic, 4 damage torso"
    )
    await table.player("defend", with_="no defence", standing=True)
    await rolling(table, [5], table.player("cast", spell="Shield sign", power=2))
    await table.gm("effect add", target="Hero", name="bleeding")
    await table.gm("next")
    await table.gm("cast", spell="Pain", target="Hero", dice="5")
    await turns(table, 2)
    assert (hp(table, "Hero"), table["Hero"].effects[0].pool) == ([30 - 4 - 2], 10)


async def test_a_zone_holds_whoever_is_in_it_until_it_ends(table):
    effect = "effect Trapped (REF -1 per 2 STA, SPD -1 per 2 STA)"
    line = f"spell Trap sign: cost 1-7, zone 3m 5 rounds, others, {effect}"
    await fight(table, "witcher", line, squares="A1 D1 H1")
    await rolling(table, [5], table.player("cast", spell="Trap sign", power=3))

    def trapped():
        return [c.name for c in table.fight.order() if c.effects]

    assert trapped() == ["Orc"]
    assert [(c.what, c.amount) for c in table["Orc"].effects[0].changes] == [("REF", -2), ("SPD", -2)]
    await table.gm("next")
    assert "can move 4 m" in await table.gm("move", to="I2")
    await table.gm("move", to="F2")
    await table.gm("next")
    await table.gm("move", to="C1")
    assert trapped() == ["Thug"]
    await turns(table, 12)
    assert (table.fight.round, trapped()) == (5, ["Thug"])
    await table.gm("next")
    assert (trapped(), table.fight.ongoing) == ([], ())


async def test_upkeep_is_paid_each_turn_until_it_is_dropped(table):
    await fight(table, "witcher", f"{MEND}; {SHIELD}")
    await table.gm("hp", target="Hero", change="-10")
    await rolling(table, [5], table.player("cast", spell="Mend", target="Hero"))
    await table.restart()
    await turns(table, 3)
    assert (hp(table, "Hero"), table["Hero"].sta.value) == ([23], 30 - 5 - 2)
    assert "can cast nothing else" in await table.player("cast", spell="Shield sign", power=1)
    await table.player.press("End Mend")
    assert (table["Hero"].effects, table.fight.ongoing) == ((), ())


@pytest.mark.parametrize(
    ("command", "options"), [("effect add", {"name": "stunned"}), ("sta", {"change": "=2"})]
)
async def test_upkeep_ends_with_a_stun_or_the_last_sta(table, command, options):
    await fight(table, "witcher", MEND)
    await rolling(table, [5], table.player("cast", spell="Mend", target="Orc"))
    await table.gm(command, target="Hero", **options)
    await turns(table, 3)
    assert (table["Orc"].effects, table.fight.ongoing) == ((), ())


async def test_potions_add_up_to_poison_and_go_home(table):
    stats = f"BODY 6, WILL 6, Endurance 8, mutant; {DRAUGHT}; item Tonic: self, toxicity 25, REF +1, 9 rounds"
    await save(table.player, "character create", "Ada", stats, "witcher")
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="Ada")
    for potion in ("Draught", "Draught", "Tonic"):
        await table.gm("next")
        assert not table["Ada"].has("poisoned")
        await table.player("use", ability=potion)
    await table.gm("combat end")
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="Ada")
    assert (table["Ada"].has("poisoned"), rounds_left(table, "Ada", "Tonic")) == (True, 9)
    await table.gm("hp", target="Ada", change="-10")
    await table.gm("next")
    assert hp(table, "Ada") == [20]  # two doses heal 3, once, and the poison takes 3
    await rolling(table, [5], table.player("act", action="fight off poison"))  # 19 is over DC 18
    assert [effect.name for effect in table["Ada"].effects] == ["Draught", "Draught"]


@pytest.mark.parametrize(("face", "effect"), [([9], "poisoned"), ([10, 1], "Draught")])
async def test_a_potion_poisons_whoever_is_no_mutant_and_fails_endurance(table, face, effect):
    await fight(table, "witcher", f"remove mutant; {DRAUGHT}")
    await rolling(table, face, table.player.press("Draught (2 left)"))
    assert [each.name for each in table["Hero"].effects] == [effect]


async def test_a_bomb_meets_each_locations_sp_and_multiplier(table):
    line = "item Bomb: uses 1, range 24m, burst 4m, Athletics, dodge, 5d6 every location"
    await fight(table, "witcher", line, "SP 2", squares="A1 H1 I2")
    # The throw is 16, and the damage 10. The Orc's 15 fails, and the Thug's 16 wins the tie.
    await rolling(table, [5, *[2] * 5, 5, 6], table.player("use", ability="Bomb", target="Orc"))
    assert hp(table, "Orc", "Thug") == [60 - (8 * 3 + 8 + 4 * 4), 60]
    assert "no uses" in await table.player("use", ability="Bomb", target="Orc", extra=True)


async def test_a_web_waits_for_the_players_defence_and_an_action_breaks_it(table):
    await fight(table, "witcher", foe=WEB)
    await table.gm("next")
    card = await table.gm("use", ability="Web", target="Hero", dice="9")  # 17
    assert (card.pings, "Reposition" in card.buttons) == ([table.player.id], True)
    await table.restart()
    card = await rolling(table, [3], table.player.press(card.blue, on=card))  # 16
    assert (table["Hero"].has("grappled"), "DC" in card) == (True, False)
    await turns(table, 2)
    await rolling(table, [10, 1], table.player.press("Break free: Webbed"))  # 11 + 8 − 2 is over 16
    assert table["Hero"].effects == ()


@pytest.mark.parametrize(("face", "stunned"), [(4, False), (5, True)])
async def test_a_screech_calls_for_stun_saves(table, face, stunned):
    await fight(table, "witcher", foe="ability Screech: burst 10m, others, stun save -1", squares="A1 B1 L12")
    await table.gm("next")
    await rolling(table, [face], table.gm("use", ability="Screech"))  # under STUN 6 − 1
    assert [c.name for c in table.fight.order() if c.has("stunned")] == ["Hero"] * stunned


async def test_regrowth_heals_as_each_turn_begins(table):
    await fight(table, "witcher", foe="ability Regrowth: each turn, 5 healing")
    await table.gm("hp", target="Orc", change="-8")
    assert "Orc, Regrowth: +5 HP" in await table.gm("next")
    await turns(table, 3)
    assert hp(table, "Orc") == [60]


@pytest.mark.parametrize("squares", [None, "A1 B1 H8"])
async def test_a_death_sets_off_a_burst_and_one_undo_takes_it_all_back(table, squares):
    await fight(
        table, "witcher", foe="HP 5; ability Last gasp: on death, burst 2m, others, 3d6 fire", squares=squares
    )
    before = table.fight.combatants
    await rolling(table, [2, 5, TORSO, 2, 2, 2, TORSO, 1, 2, 4], table.player("attack", target="Orc"))
    assert (hp(table, "Hero", "Thug"), table["Orc"].out) == ([30 - 7, 60], True)
    await table.gm("undo")
    assert table.fight.combatants == before


async def test_a_trigger_in_a_groups_attack_waits_for_its_own_answer(table):
    await fight(table, "witcher", "HP 200")
    stats = "REF 6, DEX 5, BODY 6, Melee 4; bite 1d6 Melee ROF 1; ability Spray: on hit, dodge DC 30, blinded"
    await table.gm("npc add", name="Imp", count=2, group=True, init="=15", stats=stats)
    await table.gm("next")
    card = await table.gm("attack", who="Imp", target="Hero", dice="6 6")
    card = await rolling(table, [2, TORSO, 3, 9], table.player("defend", with_="dodge", all=True))
    assert (hp(table, "Hero"), len(table.fight.decisions), table["Hero"].effects) == ([197], 1, ())
    await table.restart()
    await rolling(table, [5], table.player.press(card.blue, on=card))
    assert (table["Hero"].has("blinded"), table.fight.decisions) == (True, ())


async def test_a_push_stops_at_whatever_is_in_the_way(table):
    await fight(table, "witcher", "ability Shove: range 1m, push 4m", squares="A1 B1 E1")
    await table.player("use", ability="Shove", target="Orc")
    assert table["Orc"].at == (3, 0)


async def test_a_party_fights_a_regenerating_monster_by_buttons(table):
    gm, mage = table.gm, table.seat("mage")
    witcher, alchemist = table.player, table.other
    await gm("combat start", ruleset="witcher")
    for seat, name, count in ((witcher, "Witcher", 30), (mage, "Mage", 25), (alchemist, "Alchemist", 20)):
        await seat("join", name=f"★ {name}", init=f"={count}", hp="100/150")
    await witcher("combat edit", target="Witcher", stats="Dodge 2, Athletics 2")
    await gm("npc add", name="★ Cave troll", init="=10", hp="300")
    plans = [
        (
            witcher,
            [
                ["Shield sign (1–7 STA)", "3 STA"],
                ["Healing draught (2 left)"],
                ["Fire sign (1–7 STA)", "3 STA", "All: enemies"],
            ],
        ),
        (
            mage,
            [
                ["Flame dart (3 STA)", "Cave troll"],
                ["Frost bonds (2 STA)", "Cave troll"],
                ["Mend (4 STA)", "Witcher"],
            ],
        ),
        (
            alchemist,
            [
                [f"{bomb} bomb ({left} left)", "All: enemies"]
                for bomb, left in (("Shrapnel", 2), ("Fire", 2), ("Shrapnel", 1))
            ],
        ),
    ]
    await gm.press("Begin")
    table.dice.random.randint = lambda _lowest, sides: (sides + 1) // 2  # neither fumbles nor explodes
    for number in range(3):
        for seat, plan in plans:
            for label in plan[number]:
                card = await (seat.choose(label) if label.startswith("All") else seat.press(label))
            assert not card.private, card
            card = await seat.press("End turn")
        while table.acting == "Cave troll":
            seat = witcher if table.fight.decisions else gm
            card = await seat.press(card.blue, on=card)
    log = "\n".join(card.text for _seat, card in table.cards if card.message)
    assert [
        told
        for told in ("Shield sign absorbs", "Regrowth: +5 HP", "Mend: +3 HP", "frozen")
        if told not in log
    ] == []
    assert (table.fight.round, table["Cave troll"].hp.value < 300) == (4, True)
    assert {use.name: use.spent for use in table["Alchemist"].gear.abilities} == {
        "Shrapnel bomb": 2,
        "Fire bomb": 1,
    }


async def test_a_button_gives_the_cost_after_a_focus(table):
    card = await fight(table, "witcher", f"Focus 2; {MEND}")
    assert "Mend (3 STA)" in card.buttons
