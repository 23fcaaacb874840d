"""How abilities read on cards, and how their areas are drawn and walked through."""

from io import BytesIO

from PIL import Image

HERO = {
    "witcher": "REF 8, DEX 8, BODY 6, SPD 6, WILL 6, Vigor 9, HP 30, STA 30, Dodge 5, Athletics 5, "
    "Spell Casting 5, Physique 2, mutant; sword 3d6 Swordsmanship",
    "d20": "HP 30, AC 10, speed 6, Str 14, Fort +1, Ref +1; sword +5 1d8",
}
FOE = {
    "witcher": "REF 4, DEX 4, BODY 6, SPD 6, WILL 6, HP 90, STA 30, Dodge 1, Athletics 1, "
    "Spell Casting 5, Vigor 9",
    "d20": "HP 40, AC 10, speed 6, Fort +0, Ref +0",
}
BLAST = "ability Blast: range 20m, burst 1m, Ref DC 15 half, 2d6 fire"
MUD = "ability Mud: free action, range 20m, zone 1m 3 rounds, difficult ground"


async def fight(table, game, hero="", foe="", *, foes=1, foes_at=""):
    await table.gm("combat start", ruleset=game)
    await table.player("join", name="Hero", init="=20", stats=f"{HERO[game]}; {hero}")
    await table.gm("npc add", name="Foe", count=foes, group=False, init="=10", stats=f"{FOE[game]}; {foe}")
    if foes_at:
        await table.gm("map create", width=10, height=3)
        await table.gm("map place", who="Hero", at="A2")
        await table.gm("map place", who="enemies", at=foes_at)
    return await table.gm("next")


def story(card):
    return card.text.split("\n\n")[0].splitlines()


async def colour_at(card, column, row):
    """Near the square's corner, off any token. A 10 × 3 map has squares of 72 pixels, in a ruler of 36."""
    image = Image.open(BytesIO(await card.message.attachments[0].read())).convert("RGB")
    return image.getpixel((36 + 72 * column + 22, 36 + 72 * row + 50))


async def test_each_target_has_one_line_with_its_rolls_under_it(table):
    await fight(table, "d20", "ability Blast: burst 2m, Ref DC 15 half, 2d6 fire, prone", foes=2)
    table.dice.load(6, 4, 3, 18)
    assert story(await table.player("use", ability="Blast", target="enemies")) == [
        "✨ Hero uses Blast.",
        "Damage rolled: 10 = 2d6 (6, 4)",
        "❌ Foe 1 fails: Ref, DC 15. Loses 10 HP (Hurt), prone.",
        "Ref: 3",
        "✅ Foe 2 succeeds: Ref, DC 15. Loses 5 HP (Hurt).",
        "Ref: 18 · Damage: 5 (base 10; saved ÷ 2)",
    ]


async def test_a_bomb_says_that_it_hit_every_location_and_what_the_defence_came_to(table):
    await fight(table, "witcher", "item Bomb: uses 1, burst 2m, Athletics, dodge, 1d6 every location")
    table.dice.load(5, 4, 4, 4)
    card = await table.player("use", ability="Bomb", target="Foe")
    assert story(card)[2:4] == [
        "💥 Hero hits Foe on every location: Foe loses 24 HP (Hurt).",  # 12 + 4 + 4 × 2
        "Dodge: 9 · Rolled: 1d6 (4) · By location (head × 3, limbs ÷ 2): 24 = head 12 + torso 4 "
        "+ right arm 2 + left arm 2 + right leg 2 + left leg 2",
    ]


async def test_a_poison_is_told_on_the_line_of_its_blow_with_its_save(table):
    await fight(table, "d20", foe="bite +9 1d6; ability Venom: on hit, Fort DC 19, 2 Str damage")
    await table.gm("next")
    table.dice.load(10, 3, 8)
    card = await table.gm("attack", target="Hero")
    assert "loses 3 HP (27/30). ✨ Venom: Hero fails: Fort. Takes 2 Str damage.\n" in card
    assert "Fort: 9 = d20 (8) + Fort 1" in card


async def test_a_shield_shows_what_is_left_of_it_but_not_an_npcs(table):
    await fight(table, "witcher", "spell Shield sign; item Healing draught", "spell Shield sign")
    table.dice.load(5)
    card = await table.player("use", ability="Shield sign", power=3)
    assert "casts Shield sign: loses 3 STA (27/30).\n" in card
    assert "Hero: Shield sign (absorbs 15), for 10 rounds." in card
    await table.player("use", ability="Healing draught", extra=True)
    await table.gm("damage", target="Hero", amount="4", location="torso")
    assert "Shield sign (absorbs 11, 10 rounds), Healing draught (20 rounds)" in await table.gm("next")
    status = await table.player("status", name="Hero")
    for row in (
        "Healing draught (1 left)",
        "Toxicity: 50",
        "Healing draught (each turn 3 healing, 20 rounds)",
    ):
        assert row in status
    table.dice.load(5)
    assert "absorbs" not in await table.gm("use", ability="Shield sign", power=2)
    assert "absorbs" not in await table.player("status", name="Foe")
    assert "absorbs 10" in await table.gm("status", name="Foe")


async def test_a_condition_that_an_effect_holds_is_named_once_and_an_npcs_dc_never(table):
    await fight(table, "witcher", foe="ability Web: effect Web (grappled, ends on Physique DC 16)")
    await table.gm("next")
    used = await table.gm("use", ability="Web", target="Hero")
    assert "Hero: Web (grappled, ends on Physique)." in used
    assert used.text.count("grappled") == 1
    assert "· Web (grappled)\n" in await table.gm("next")
    assert "16" not in await table.player("status", name="Hero")


async def test_the_aims_are_drawn_in_private_and_the_area_on_the_card_until_it_is_undone(table):
    turn = await fight(table, "d20", BLAST, foes_at="H2")
    plain = await colour_at(turn, 8, 1)
    picker = await table.player.press("Blast")
    assert picker.private
    assert picker.buttons == ["🟥 H2: catches 1", "Another square…"]
    assert await colour_at(picker, 8, 1) != await colour_at(picker, 9, 1)
    card = await table.player.press("🟥 H2: catches 1")
    assert "the area of Blast between G1 and I3" in card.message.attachments[0].description
    red, _green, blue = await colour_at(card, 8, 1)
    assert red - blue > plain[0] - plain[2] + 30
    assert await colour_at(card, 9, 1) == await colour_at(turn, 9, 1)
    assert "Blast" not in (await table.gm("undo")).message.attachments[0].description


async def test_an_aim_that_catches_only_some_of_what_a_better_one_does_is_left_out(table):
    await fight(table, "d20", BLAST, foes=3, foes_at="H1:H3")
    assert (await table.player.press("Blast")).buttons == ["🟥 H2: catches 3", "Another square…"]


async def test_another_square_is_typed_into_an_empty_form_that_can_be_corrected(table):
    await fight(table, "d20", BLAST, foes_at="H2")
    await table.player.press("Blast")
    form = await table.player.press("Another square…")
    assert (form.form["title"], form.boxes) == ("Aim at a square", {"at": ""})
    await table.player.fill(form, at="Z99")
    form = await table.player.press("Correct it")
    assert form.boxes == {"at": "Z99"}
    card = await table.player.fill(form, at="G2")
    assert "the area of Blast between F1 and H3" in card.message.attachments[0].description


async def test_recover_makes_room_on_the_card_until_sta_is_spent(table):
    assert "Recover" not in (await fight(table, "witcher")).buttons
    assert "Recover" in (await table.gm("sta", target="Hero", change="-1")).buttons


async def test_an_ally_in_the_area_is_named_last_with_a_warning(table):
    await fight(table, "d20", "ability Blast: line 9m, 2d6 fire", foes_at="H2")
    await table.other("join", name="Pal", init="=1")
    await table.gm("map place", who="Pal", at="C2")
    assert "🟥 H2: Foe, ⚠️ Pal" in await table.player.press("Blast")


async def test_an_ability_that_puts_its_own_effect_on_its_bearer_is_named_once(table):
    await fight(table, "d20", foe="ability Fury: below 20 HP, effect Fury (attack +2)")
    card = await table.gm("damage", target="Foe", amount="25")
    assert "📌 Foe: Fury (attack +2)." in card
    assert card.text.count("Fury") == 1


async def test_a_push_brings_the_map(table):
    await fight(table, "d20", "ability Shove: push 2m", foes_at="B2")
    card = await table.player("use", ability="Shove", target="Foe")
    assert "Foe at D2" in card.message.attachments[0].description


async def test_a_zone_is_in_the_order_and_on_the_map_while_it_lasts(table):
    await fight(table, "d20", MUD, foes_at="J2")
    await table.player("use", ability="Mud", at="E2")
    card = await table.gm("next")
    assert "🌀 Mud (Hero, difficult ground, 3 rounds)" in card
    assert "the area of Mud between D1 and F3" in card.message.attachments[0].description
    assert await colour_at(card, 4, 1) != await colour_at(card, 7, 1)
    for _turn in range(5):
        card = await table.gm("next")
    assert "🌀" not in card
    assert "Mud" not in card.message.attachments[0].description


async def test_difficult_ground_costs_double_and_stops_a_charge(table):
    await fight(table, "d20", MUD, foes_at="J2")
    await table.player("use", ability="Mud", at="E2")  # columns D to F, from edge to edge
    assert "no clear, straight line" in await table.player("attack", target="Foe", style="charge")
    assert "nothing more" in await table.player("move", to="G2")  # 6 squares, but 9 m: two moves
    await table.gm("undo")
    await table.player("move", target="Foe")
    assert table["Hero"].at == (4, 1)  # 1 + 1 + 2 + 2 m


async def test_a_typed_area_that_would_catch_an_ally_is_shown_first(table):
    await fight(table, "d20", BLAST, foes_at="H2")
    await table.gm("npc add", name="Squire", side="party", init="=5", stats=FOE["d20"])
    await table.gm("map place", who="Squire", at="G2")
    preview = await table.player("use", ability="Blast", target="Foe")
    assert (preview.private, "H2: Foe, ⚠️ Squire" in preview, table["Foe"].hp.value) == (True, True, 40)
    assert [label.partition(": ")[2] for label in preview.buttons] == ["catches 2", "catches 1"]
    table.dice.load(3, 3, 2, 2)
    assert not (await table.player.press("🟥 H2: catches 2")).private
    assert (table["Foe"].hp.value, table["Squire"].hp.value) == (34, 34)


async def test_a_hidden_ally_in_a_typed_area_brings_no_warning(table):
    await fight(table, "d20", BLAST, foes_at="H2")
    await table.gm("npc add", name="Spy", side="party", hidden=True, init="=5", stats=FOE["d20"])
    await table.gm("map place", who="Spy", at="G2")
    card = await table.player("use", ability="Blast", at="H2")
    assert ("Hero uses Blast" in card, "Spy" in card) == (True, False)


async def test_an_unknown_ability_is_refused_with_those_on_the_sheet(table):
    await fight(table, "d20", f"{BLAST}; {MUD}")
    assert "no ability called “igni”, only these: Blast, Mud." in await table.player("cast", spell="igni")


async def test_a_score_is_asked_for_as_a_score_and_the_spell_is_then_chosen_again(table):
    await fight(table, "d20", "caster level 5 Int; spell Fireball", foes_at="J2")
    assert "needs Hero's Int score (not its modifier)" in await table.player.press("Fireball")
    refusal = await table.player.fill(await table.player.press("Enter Int"), value="+3")
    assert "the Int score, such as 16, and not its modifier" in refusal
    card = await table.player.fill(await table.player.press("Enter Int"), value="16")
    assert ("Added to Hero's sheet: Int 16." in card, "Press its button" in card) == (True, True)
    assert "Where is Fireball aimed?" in await table.player.press("Fireball", on=card)


async def test_a_spell_that_ends_while_a_defence_is_awaited_leaves_no_effect(table):
    await fight(table, "witcher", foe="spell Grip: cost 2, upkeep 1, dodge, prone")
    await table.gm("next")
    table.dice.load(9)
    await table.gm("cast", spell="Grip", target="Hero")
    await table.gm("cast", spell="Grip", power=0)
    table.dice.load(2)  # 15 against 20
    await table.player("defend", with_="dodge")
    assert (table.fight.decisions, table["Hero"].effects) == ((), ())
