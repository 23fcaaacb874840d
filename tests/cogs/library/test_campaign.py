"""Saved characters between fights. The expected values are worked out from the rules, in the comments."""

import pytest

from tests.cogs.library.helpers import save

# HP = STA = 35, REC 7.
YSOLDE = (
    "REF 8, DEX 6, BODY 6, WILL 8, CRA 5, LUCK 4, Vigor 5, Dodge 4, Physique 2, First Aid 3, "
    "Spell Casting 5, Archery 4, SP 2; bow 3d6 Archery 50m ammunition 10; mutant; "
    "item Salve: uses 2, 4 healing; ability Prayer: 1/day, self, 1 healing; "
    "item Draught: uses 1, self, toxicity 50, effect Draught (each turn 3 healing) 20 rounds; "
    "spell Ward: cost 3, self, effect Ward (absorbs 10) 10 rounds; "
    "spell Mend: cost 5, upkeep 2, effect Mending (each turn 3 healing)"
)
DOCTOR = "REF 5, BODY 5, WILL 5, CRA 8, Healing Hands 6"
MIALEE = (
    "HP 40, AC 14, Init +0, Fort +2, Str 12, Dex 14, Int 16, level 3, slots 2/1; dagger +2 1d4; "
    "spell Cure: slot 1, 5 healing; ability Focus: 1/day, self, effect Focus (attack +1) 10 rounds; "
    "item Potion: uses 2, 3 healing"
)


@pytest.fixture
async def ysolde(table):
    await save(table.player, "character create", "Ysolde", YSOLDE)
    return table.player


async def share(seat, table):
    return await seat("character share", gm=table.gm.actor)


async def test_a_witcher_campaign(table, ysolde):
    await save(table.other, "character create", "Doctor", DOCTOR)
    await table.gm("combat start", ruleset="witcher")
    await ysolde("join", init="=10")
    await table.gm("npc add", name="Bandit", init="=20", stats="REF 8, BODY 6, Melee 6; mace 4d6 Melee")
    await table.gm("next")
    # 24 against a dodge of 14 is a complex critical, for 5 more damage. 3 + 4 on 2d6 is broken ribs.
    await table.gm("attack", target="Ysolde", dice="9 3 4 6 6 6 6", modifier=1)
    await table.gm("defend", with_="dodge", who="Ysolde", dice="2 1")
    assert (table["Ysolde"].hp.value, table["Ysolde"].has("broken ribs")) == (35 - (24 - 2 + 5), True)
    await ysolde("sta", target="Ysolde", change="-10")
    await table.gm("combat end")

    card = await ysolde("character rest", days=1)
    assert "regains no HP until tended" in card
    assert "broken ribs doesn't heal until it is treated" in card
    assert "regains 10 STA" in card
    for seat in (ysolde, table.other):
        await share(seat, table)
    # CRA 8 + Healing Hands 6 has to exceed DC 14. A complex wound heals in 12 − BODY 6 days.
    assert "fails" in await table.gm("act", action="treat a wound", who="Doctor", modifier=-2, dice="2")
    card = await table.gm("act", action="treat a wound", who="Doctor", target="Ysolde", dice="2")
    assert "Days of rest until it heals: 6" in card
    assert "is tended" in await table.gm("act", action="give first aid", who="Doctor", dice="2")
    # Treated broken ribs are BODY −1: 5 + Physique 2 + 3.
    assert "Physique: 10" in await table.gm("check", what="Physique", who="Ysolde", dice="3")

    await table.restart()
    card = await table.gm("party rest", days=4, active=True)  # (REC 7 + 3) / 2 a day
    assert "regains 20 HP (28/35)" in card
    assert "broken ribs (torso, heals in 2 days)" in await ysolde("character show")
    await table.gm("undo")
    card = await ysolde("character rest", days=9)
    assert "Ysolde: 9 days of rest" in card
    assert "regains 27 HP (35/35)" in card
    assert "broken ribs has healed" in card

    await table.restart()
    await table.gm("combat start", ruleset="witcher")
    await ysolde("join", init="=10")
    again = table["Ysolde"]
    assert (again.hp.value, again.sta.value, again.effects) == (35, 35, ())
    assert again.wear.armour == {"torso": 1}  # rest mends nothing
    assert "Physique: 11" in await table.gm("check", what="Physique", who="Ysolde", dice="3")


async def test_a_d20_campaign(table):
    player = table.player
    await save(player, "character create", "Mialee", MIALEE, "d20")
    await table.gm("combat start", ruleset="d20")
    await player("join", init="=10")
    venom = "ability Venom: 30 damage, 11 Str damage, 1 Dex damage; ability Wither: 2 Int drain"
    await table.gm("npc add", name="Spider", init="=20", stats=f"HP 9; {venom}")
    for step in ("next", "Venom", "next", "Focus", "next", "Wither"):
        await (table.gm("next") if step == "next" else table.gm("use", ability=step, **aim(step)))
    await table.gm("hp", target="Mialee", change="-8", kind="subdual")
    await table.gm("combat end")

    await player("use", ability="Potion")
    assert "(18/40)" in await player("cast", spell="Cure")  # 10 + 3 + 5, which heals the subdual damage too
    await player("hp", target="Mialee", change="-17", kind="subdual")
    assert "no uses of Focus left" in await player("use", ability="Focus")
    await table.restart()
    card = await player("character rest", days=1, bed_rest=True)
    for told in ("regains 6 HP (24/40)", "regains 2 Str", "regains 1 Dex", "subdual: 17 → 0"):
        assert told in card
    await player("undo")
    card = await player("character rest", days=9)  # 27 HP at level 3, and 9 of the 11 Str
    assert "regains 22 HP (40/40)" in card

    await table.restart()
    await table.gm("combat start", ruleset="d20")
    await player("join", init="=10")
    again = table["Mialee"]
    lost = {effect.name: [(c.what, c.amount) for c in effect.changes] for effect in again.effects}
    assert lost == {"ability damage": [("Str", -2)], "ability drain": [("Int", -2)], "flat-footed": []}
    assert (again.hp.value, again.wear, again.gear.slots) == (40, None, ())
    assert [(use.name, use.spent) for use in again.gear.abilities] == [("Potion", 1)]


def aim(ability):
    return {} if ability == "Focus" else {"target": "Mialee"}


async def test_pools_and_effects_are_saved_and_the_last_change_is_undone(table, ysolde):
    card = await ysolde("hp", target="yso", change="-12")
    assert ("loses 12 HP (23/35)" in card, card.private) == (True, False)
    await ysolde("effect add", target="Ysolde", name="Cursed", modifiers="attack -1")
    await ysolde("effect add", target="Ysolde", name="intoxicated")
    await ysolde("cast", spell="Ward")
    assert "Ward (absorbs 10, 10 rounds)" in await ysolde("character show")
    await ysolde("sta", target="Ysolde", change="=1")
    await table.restart()
    assert "STA 32" in await ysolde("undo")
    assert "no fight" in await ysolde("undo")
    await ysolde("effect remove", target="Ysolde", name="intoxicated")
    await table.gm("combat start", ruleset="witcher")
    await ysolde("join")
    joined = table["Ysolde"]
    assert (joined.hp.value, joined.sta.value, [e.name for e in joined.effects]) == (
        23,
        32,
        ["Cursed", "Ward"],
    )
    await table.gm("combat end")
    await ysolde("character rest", days=1)
    card = await ysolde("character show")
    assert ("Cursed" in card, "Ward (" in card.text.partition("Now:")[2]) == (True, False)


async def test_undo_takes_back_whichever_came_last(table):
    await save(table.gm, "character create", "Ysolde", YSOLDE)
    await table.gm("hp", target="Ysolde", change="-1")
    await table.gm("combat start", ruleset="witcher")
    await table.gm("combat end")
    await table.gm("undo")
    assert not table.fight.ended
    await table.gm("combat end")
    await table.gm("hp", target="Ysolde", change="-5")
    assert "34/35" in await table.gm("undo")
    assert table.fight.ended


@pytest.mark.parametrize(
    ("ability", "told"),
    [("Draught", ["regains 12 HP (35/35)", "works: 4"]), ("Mend", ["(35/35)", "loses 8 STA", "Mend ends"])],
)
async def test_what_heals_each_turn_is_played_out(ysolde, ability, told):
    await ysolde("hp", target="Ysolde", change="-12")
    card = await ysolde("use", ability=ability)
    assert [words for words in told if words not in card] == []
    assert ("Draught (16 rounds)" in await ysolde("character show")) == (ability == "Draught")


async def test_a_question_is_answered_from_a_menu_once(table, ysolde):
    await ysolde("hp", target="Ysolde", change="-5")
    await ysolde("effect add", target="Ysolde", name="shattered leg")
    question = await ysolde("act", action="give first aid", modifier=9)
    assert question.options == ["Bleeding", "Shattered leg", "Lost HP"]
    assert "regains no HP: bleeding" in await ysolde("character rest", days=3)
    await table.restart()
    table.dice.load(5)
    assert "is stabilised" in await ysolde.choose("Shattered leg", on=question)
    assert "out of date" in await ysolde.choose("Shattered leg", on=question)
    card = await ysolde("character rest", days=30)
    assert "shattered leg (right leg, stabilised)" in card or "shattered leg (left leg, stabilised)" in card


async def test_the_dying_make_no_new_save_for_being_helped(table, ysolde):
    table.dice.load(1)
    await ysolde("hp", target="Ysolde", change="-37")
    assert "regains no HP: dying" in await ysolde("character rest", days=1)
    assert "death save" not in await ysolde("sta", target="Ysolde", change="-1")
    assert "(8/35)" in await ysolde("character rest", days=1, care="First Aid")


async def test_a_breather_and_each_renewal_give_back_only_their_own(table, ysolde):
    await table.gm("combat start", ruleset="witcher")
    await ysolde("join", init="=20")
    await table.gm("npc add", name="Rat", init="=1")
    await table.gm("next")
    await table.gm("attack", target="Rat", luck=2, dice="5")
    await table.gm("damage", target="Ysolde", amount="20", location="torso")
    await table.gm("sta", target="Ysolde", change="-9")
    await table.gm("combat end")
    await ysolde("use", ability="Salve")
    await ysolde("use", ability="Prayer")
    for options, told in (
        ({"days": 0}, "regains 9 STA (35/35)."),
        ({"renew": "Luck"}, "LUCK: 2 → 4."),
        ({"renew": "ammunition"}, "(bow): 9 → 10."),
        ({"renew": "items"}, "(Salve): 1 → 2."),
        ({"renew": "repairs"}, "SP (torso): 1 → 2."),
        ({"renew": "repairs"}, "already has everything that this restores."),
    ):
        _heading, line = (
            (await ysolde("character rest", **options)).message.content.replace("\\", "").splitlines()
        )
        assert line.endswith(told)
    assert "(Prayer): 0 → 1" in await ysolde("character rest", days=1)
    assert "35/35" in await ysolde("character rest")


@pytest.mark.parametrize(
    ("wound", "days"), [("sprained arm", 2), ("fractured leg", 6), ("concussion", 9), ("damaged eye", None)]
)
async def test_a_treated_wound_heals_in_its_days_less_body(ysolde, wound, days):
    await ysolde("effect add", target="Ysolde", name=wound)
    await ysolde("character rest", days=(days or 99) - 1, care="Healing Hands")
    assert ("heals in 1 day" if days else "treated") in await ysolde("character show")
    assert ("has healed" in await ysolde("character rest", days=1)) == bool(days)


async def test_a_treated_heart_bleeds_more_and_care_ends_with_a_fight(table, ysolde):
    await share(ysolde, table)
    table.dice.load(1)
    await table.gm("effect add", target="Ysolde", name="damaged heart")
    await table.gm("hp", target="Ysolde", change="-25")
    assert "Tended with Healing Hands" in await ysolde("character rest", days=1, care="Healing Hands")
    await table.gm("combat start", ruleset="witcher")
    await ysolde("join")
    await table.gm("effect add", target="Ysolde", name="bleeding")
    await table.gm("next")
    assert (table["Ysolde"].hp.value, table["Ysolde"].sta.maximum, table["Ysolde"].wear) == (
        10 + 10 - 4,
        35,
        None,
    )


@pytest.mark.parametrize(
    ("command", "options", "why"),
    [
        ("act", {"action": "aim"}, "needs a fight"),
        ("act", {"action": "treat a wound"}, "has no Healing Hands"),
        ("effect add", {"target": "Ysolde", "name": "staggered"}, "needs a fight"),
        ("effect add", {"target": "Ysolde", "name": "Hex", "until": "end of turn"}, "nobody has a turn"),
        ("effect add", {"target": "Ysolde", "name": "dead"}, "Only the GM"),
        ("hp", {"target": "Ghoul", "change": "-1"}, "No character of yours"),
        ("hp", {"target": "party", "change": "-1"}, "Nobody has shared"),
        ("hp", {"target": "Ysolde", "change": "-1d6", "dice": "1"}, "Only the GM may enter dice"),
        ("character rest", {"days": 1, "bed_rest": True}, "`bed_rest` does nothing"),
        ("character rest", {"days": 0, "care": "First Aid"}, "`care` does nothing"),
        ("character rest", {"days": 2, "keep_wounds": True}, "`keep_wounds` does nothing"),
    ],
)
async def test_what_is_refused_between_fights(ysolde, command, options, why):
    assert why in await ysolde(command, **options)
    assert "no fight" in await ysolde("undo")


async def test_a_character_in_a_fight_is_left_to_it(table, ysolde):
    await table.gm("combat start", ruleset="witcher")
    await ysolde("join")
    elsewhere = table.guild.create_text_channel("inn")
    assert "left the fight" in await ysolde("hp", channel=elsewhere, target="Ysolde", change="-1")
    assert "left the fight" in await ysolde("character rest", days=2)


async def test_suggestions_come_from_the_saved_character(table, ysolde):
    await ysolde("effect add", target="Ysolde", name="Cursed")
    assert await ysolde.suggestions("use", "ability", "sal") == ["Salve"]
    assert await ysolde.suggestions("effect remove", "name") == ["Cursed"]
    assert "Ysolde" in await ysolde.suggestions("hp", "target")
    assert await ysolde.suggestions("attack", "target") == []
