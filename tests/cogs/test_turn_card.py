"""One card a turn: when a button updates it, and what it says."""

import re
from random import Random

import pytest

from cogs.cards.map_picture import scene
from cogs.picture import draw
from combat.rulesets import RULESETS
from combat.service import View
from tests.cogs.form_menus import submit
from tests.cogs.test_blue_button import FIGHTER, ORC, SWORD, fight, on_a_map
from tests.cogs.test_blue_fights import random_fight

# Each blow: 16 + 5 against 7 + 9 hits the torso (3) for 2d6, with no critical wound.
TWO_HITS = (5, 9, 3, 4, 4, 5, 9, 3, 2, 2)


def in_channel(table):
    messages = table.env.backend.messages[table.channel.id].values()
    return [message for message in messages if not message.is_ephemeral]


def is_update(card, of):
    return card.message.id == of.message.id


async def settled(table):
    await table.bot.dispatcher.drain()


async def test_a_button_updates_the_last_card_in_one_call(table):
    await fight(table)
    turn = await table.gm("next")
    before = len(in_channel(table))
    table.dice.load(*TWO_HITS)
    card = await table.player.press("Attack Brute")
    await settled(table)
    assert is_update(card, turn)
    assert (len(card.requests), len(in_channel(table))) == (1, before)
    assert card.text.splitlines() == [
        f"Up now: Hero <@{table.player.id}>",
        "Round 1 · 0:00",
        "▶️ `20` Hero · ▰▰▰▰▰ 30/30 · STA 30/30",
        "🔸 `10` Brute · Hurt",
        "",
        "💥 Hero hits Brute in the torso, 21 against 16: Brute loses 8 HP (Hurt).",
        "Sword: 21 = d10 (5) + REF 9 + Swordsmanship 7 · Damage: rolled 8 = 2d6 (4, 4)",
        "💥 Hero hits Brute in the torso, 21 against 16: Brute loses 4 HP (Hurt), spends 1 STA on defence.",
        "Sword: 21 = d10 (5) + REF 9 + Swordsmanship 7 · Damage: rolled 4 = 2d6 (2, 2)",
        "",
        "Hero, sword: a move, an extra action (3 STA, −3).",
    ]
    assert card.markdown.count("\n-# Sword") == 2


@pytest.mark.parametrize("after", ["chat", "a roll", "a restart"])
async def test_a_card_that_may_not_be_the_last_is_followed_by_a_new_one(table, after):
    await fight(table)
    turn = await table.gm("next")
    if after == "chat":
        await table.other.actor.send(table.channel, "Get him!")
    elif after == "a roll":
        await table.other("roll", dice="1d6")
    else:
        await table.restart()
    table.dice.load(*TWO_HITS)
    card = await table.player.press("Attack Brute", on=turn)
    assert not is_update(card, turn)
    assert "loses 8 HP" in card


async def test_a_private_reply_does_not_end_the_card(table):
    await fight(table)
    turn = await table.gm("next")
    await table.player("status")
    assert is_update(await table.player.press("Attack Brute", on=turn), turn)


async def test_a_ping_needs_a_new_card(table):
    await fight(table, npcs_first=True)
    turn = await table.gm("next")
    table.dice.load(2, 3)
    blows = await table.gm.press(turn.blue)
    assert (is_update(blows, turn), blows.pings) == (False, [table.player.id])
    assert blows.text.splitlines()[1:] == [
        "⚔️ Hero is attacked by Brute (10, 11).",
        "",
        "Waiting for Hero to defend.",
    ]
    table.dice.load(5, 5)
    first = await table.player.press("Dodge: next blow, by Brute")
    assert is_update(first, blows)
    assert "Hero dodges Brute, 20 against 10" in first
    second = await table.player.press(first.blue)
    assert (is_update(second, blows), second.pings) == (False, [table.gm.id])
    assert "spends 1 STA on defence (29/30)" in second


async def mobbed(table, brutes):
    """The card on which two blows from each brute wait for a hero, who will dodge them all."""
    hero = "REF 30, BODY 6, WILL 6, HP 30, STA 9000, Dodge 20"
    await fight(table, hero=hero, npcs_first=True, count=brutes, group=True)
    turn = await table.gm("next")
    table.dice.load(*[4, 5] * brutes, *[5] * 2 * brutes)
    return await table.gm.press(turn.blue)


async def dodge_one(table, card):
    return await table.player.press(next(label for label in card.buttons if "next blow" in label), on=card)


async def test_a_full_card_goes_on_in_a_new_one_and_no_blow_is_lost(table):
    card, texts = await mobbed(table, 20), {}
    for _blow in range(39):  # the answer to the last one would ping the GM
        card = await dodge_one(table, card)
        texts[card.message.id] = card.text
    assert len(texts) == 2
    assert sum(text.count("Hero dodges") for text in texts.values()) == 39
    assert sum(text.count("= d10 (5)") for text in texts.values()) == 39


async def test_details_covers_every_action_on_the_card(table):
    card = await dodge_one(table, await dodge_one(table, await mobbed(table, 2)))
    details = await table.gm.details(card)
    assert details.text.count("+ REF 5 + Melee 3") == 4
    assert details.text.count("d10 (5) + REF 30 + Dodge 20") == 2


async def test_a_secret_action_leaves_the_card_and_its_details_alone(table):
    await fight(table)
    await table.gm("npc add", name="Lurker", init="=1", hp="30", hidden=True)
    turn = await table.gm("next")
    await settled(table)
    calls = len(table.env.http_requests)
    assert (await table.gm("hp", target="Lurker", change="-7")).private
    await settled(table)
    assert [request.method for request in table.env.http_requests[calls:]] == ["POST"]
    table.dice.load(*TWO_HITS)
    card = await table.player.press("Attack Brute", on=turn)
    assert is_update(card, turn)  # a new card would show that something came between
    assert "Lurker" not in f"{card.markdown}{card.controls}{await table.player.details(card)}"


async def test_a_group_is_one_row_and_the_fallen_share_one(table):
    await fight(table, count=5, group=True)
    await table.gm("effect add", target="Brute 1", name="out of the fight")
    await table.gm("effect add", target="Brute 2", name="dead")
    await table.gm("effect add", target="Brute 3", name="prone")
    await table.gm("effect add", target="Brute 3", name="blinded")
    await table.gm("hp", target="Brute 4", change="-300")
    assert (await table.gm("next")).text.splitlines()[3:5] == [
        "🔸 `10` Brute ×3 · Unhurt, Badly hurt, Unhurt · Brute 3: prone, blinded",
        "Fallen: Brute 1 · Dead: Brute 2",
    ]


async def test_a_group_that_has_attacked_is_still_named_as_one(table):
    await fight(table, "d20", FIGHTER, ORC, npcs_first=True, count=2, group=True)
    await table.other("join", name="Ally", init="=1", stats=FIGHTER)
    await table.gm("next")
    assert (await table.gm.press("All attack")).text.splitlines()[-1].startswith("Brute ×2: ")


async def test_whose_move_it_is_stands_between_the_map_and_the_buttons(table):
    await fight(table)
    await on_a_map(table, Hero="A1", Brute="B1")
    (embed,) = (await table.gm("next")).message.embeds
    assert embed.image.url
    assert embed.footer.text.startswith("Hero, sword: an action")


async def test_a_bow_in_hand_shows(table):
    await fight(table, "d20", FIGHTER, ORC)
    assert "in hand" not in await table.gm("next")
    await table.player("attack", target="Brute", weapon="bow")
    assert "bow in hand" in await table.gm("next")


async def test_an_undo_shows_the_value_that_is_back(table):
    await fight(table)
    await table.gm("hp", target="Hero", change="-7")
    card = await table.gm("undo")
    assert "30/30" in card
    assert "23/30" not in card


async def test_shaking_off_a_stun_is_one_line(table):
    await fight(table)
    await table.gm("next")
    await table.gm("effect add", target="Brute", name="stunned")
    table.dice.load(1)
    told = [line for line in (await table.gm("next")).text.splitlines() if "stun" in line.lower()]
    assert told == ["⏭️ Brute shakes off the stun, which takes the turn."]


async def test_the_order_shows_a_situation_that_holds_for_the_whole_fight(table):
    await fight(table)
    await submit(table.gm, await table.gm.more("Situation for the whole fight…"), "Darkness")
    assert "For every attack: darkness" in await table.gm("next")
    assert "For every attack: darkness" in await table.player("status")


@pytest.mark.parametrize(("brutes", "has_room"), [(2, True), (25, False)])
async def test_costs_and_penalties_show_even_when_the_rolls_have_no_room(table, brutes, has_room):
    blows = await mobbed(table, brutes)
    card = await table.player.press(blows.blue)
    assert re.search(r"surrounded −?\d", card.text)
    assert ("d10" in card) == has_room
    assert f"spends {2 * brutes - 1} STA on defence" in card


async def test_the_ambush_bonus_shows(table):
    await fight(table)
    card = await table.gm("ambush", who="Brute", noticed="nobody")
    assert "ambush +5" in await table.gm.press(card.blue)


async def test_an_edit_refuses_a_bonus_for_initiative(table):
    await fight(table)
    assert "`=8`" in await table.gm("combat edit", target="Brute", init="+8")
    assert table["Brute"].place.count == 10
    await table.gm("combat edit", target="Brute", init="=8")
    assert table["Brute"].place.count == 8


def worked_out(written):
    """The value of a sum as a reader would find it, from its text alone."""
    if written.count(")") > written.count("("):  # the whole sum was in brackets
        written = written.removesuffix(")")
    text = re.sub(r"\d*d[\d%]+\S* \([\d, ]+ → [^\d−()]*(−?\d+)\)", r"(\1)", written)
    text = re.sub(r"\d*d[\d%]+\S* \(([\d, ]+)\)", lambda dice: f"({dice[1].replace(',', '+')})", text)
    text = text.replace("(rounded down)", "").replace(", but at least", ",")
    text = re.sub(r"(?<![a-z])[A-Za-z][A-Za-z'/ -]*", "", text).translate(
        str.maketrans({"−": "-", "×": "*", "÷": "//"})
    )
    return eval(f"({text})".replace("(", "most("), {"most": lambda *values: max(values)})


@pytest.mark.parametrize("shown", ["everything", None])
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_every_sum_adds_up_as_written(table, ruleset, shown):
    if shown:
        await table.seat("admin", manager=True)("settings", npcs=shown)
    card = await random_fight(
        table, ruleset, Random(ruleset), has_map=False, has_ambush=False, has_hidden=False
    )
    sums = set()
    for _tap in range(25):
        card = await table.gm.press(card.blue, on=card)
        if table.fight.ended:
            break
        details = (await table.gm.details(card)).text if "Details" in card.buttons else ""
        sums |= set(re.findall(r"(−?\d+) = ([^·;\n]+)", f"{card.text}\n{details}"))
    assert len(sums) > 10
    for total, written in sums:
        assert worked_out(written) == int(total.replace("−", "-")), written


async def test_a_dying_token_differs_from_a_standing_one_with_as_little_health(table):
    await fight(table, "d20", FIGHTER, ORC)
    await on_a_map(table, Hero="A1", Brute="B1")
    pictures = []
    for hp in ("=0", "-1"):  # disabled, then dying; the health bar is empty in both
        await table.gm("hp", target="Hero", change=hp)
        view = View(table.fight, RULESETS["d20"], [])
        pictures.append(draw(scene(view, table.fight.board)))
    assert table["Hero"].has("dying")
    assert pictures[0] != pictures[1]


@pytest.mark.parametrize("has_map", [False, True])
async def test_the_save_button_stays_on_its_card_and_betrays_no_hidden_npc(table, has_map):
    await table.gm("combat start", ruleset="witcher")
    if has_map:
        await table.gm("map create", width=8, height=8)
    joined = await table.player("join", name="Hero", stats=SWORD)
    await settled(table)
    calls = len(table.env.http_requests)
    await table.gm("npc add", name="Lurker", hidden=True)
    await settled(table)
    assert [request.method for request in table.env.http_requests[calls:]] == ["POST"]
    card = await table.other.fill(await table.other.press("Join", on=joined), name="Ally")
    assert is_update(card, joined)
    assert "Join brings Hero" in await table.player.press("Save my sheet", on=card)


async def test_blows_are_one_list_in_their_order_despite_a_fumble_or_an_extra_action(table):
    await fight(table, npcs_first=True, sta="30")
    await table.gm("next")
    table.dice.load(9, 7, 1, 2, 6)  # each with 8, and the extra action's at −3; a 1 takes off the next die
    card = await table.gm("auto")
    assert [line for line in card.text.splitlines() if "Brute" in line] == [
        "⚔️ Hero is attacked by Brute (17, 15, 3, 11).",
        "💨 Brute spends 3 STA on an extra action.",
        "💫 Brute fumbles.",
    ]


async def test_the_sheet_that_a_name_meant_is_the_one_blue_button(table):
    await fight(table, "d20", FIGHTER, ORC)
    card = await table.gm("npc add", name="troll")
    assert [control["label"] for control in card.controls if control["style"] == 1] == ["Use ★ Troll"]
    assert (await table.gm.press(card.blue)).blue == "Begin"


async def test_a_second_fight_is_refused_before_the_game_is_asked_for(table):
    await table.gm("combat start", ruleset="d20")
    refusal = await table.gm("combat start")
    assert ("already has a fight" in refusal, refusal.buttons) == (True, [])


async def test_the_last_card_offers_to_save_a_sheet_until_it_is_saved(table):
    await fight(table)
    await table.gm("next")
    await table.gm("hp", target="Hero", change="-7")
    ended = await table.gm("combat end")
    assert "23/30" in await table.player.press("Save my sheet", on=ended)
    await table.gm("combat start", ruleset="witcher")
    await table.player("join")
    await table.other("join", name="No sheet")
    await table.gm("npc add", name="Brute", stats=SWORD)
    assert table["Hero"].hp.value == 23
    assert "Save my sheet" not in (await table.gm("combat end")).buttons


async def test_who_is_not_on_the_map_is_said_once(table):
    await fight(table, count=3, group=True)
    await table.other("join", name="Ally", init="=1")
    empty = await table.gm("map create", width=6, height=6)
    assert [line for line in empty.text.splitlines() if "the map" in line] == ["🗺️ Nobody is on the map yet."]
    card = await table.gm("map place", who="Hero", at="A1")
    assert [line for line in card.text.splitlines() if "the map" in line] == [
        "🗺️ Not on the map: Brute ×3, Ally"
    ]
    assert "not on the map" in await table.gm("status", name="Ally")


async def test_the_map_has_a_key_to_the_shades_that_it_shows(table, monkeypatch):
    written = []
    monkeypatch.setattr("cogs.picture.drawing.write", lambda _image, text, *_how: written.append(text))
    await fight(table)
    await on_a_map(table, Hero="A1", Brute="B1")
    assert [text for text in written if " " in text] == []  # nobody's turn, so no shades
    await table.gm("next")
    assert {text for text in written if " " in text} == {"Can move here", "Out of sight"}


async def test_damage_before_a_secret_reduction_does_not_read_as_a_bonus(table):
    await fight(table, "d20", FIGHTER, f"{ORC}; immune cold")
    assert "Damage: 10" in (await table.gm("damage", target="Brute", amount="10")).text.splitlines()
    assert "Damage: 0 (base 10)" in await table.gm("damage", target="Brute", amount="10", kind="cold")


async def test_the_recap_says_who_is_dead_or_dying(table):
    await fight(table, "d20", FIGHTER, ORC)
    await table.other("join", name="Ally", init="=1", stats=FIGHTER)
    await table.gm("npc add", name="Lurker", init="=1", stats=ORC, hidden=True)
    await table.gm("next")
    await table.gm("hp", target="Ally", change="=-3")
    await table.gm("hp", target="Hero, Lurker", change="=-10")
    assert "Dead: Hero · Dying: Ally" in (await table.gm("combat end")).text.splitlines()


async def test_saving_over_a_character_says_that_this_fights_wounds_are_not_kept(table):
    await table.player("character use", name="★ Witcher")
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="★ Witcher", hp="1/35")
    await table.gm("combat end")
    await table.player.press("Save my sheet")
    saved = await table.player.press("Save and replace")
    assert ("wounds are not kept" in saved, "1/35" in saved) == (True, False)
