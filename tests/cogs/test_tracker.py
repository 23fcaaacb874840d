"""The tracker, as a GM and players meet it."""

import discord
import pytest
import simcord


@pytest.fixture(params=["witcher", "d20"])
async def fight(table, request):
    """A (the player's), B (an NPC) and C (the other player's), in the lobby."""
    await table.gm("combat start", ruleset=request.param, name="Crypt")
    await table.player("join", name="A", init="=20", hp="30", sta="20")
    await table.gm("npc add", name="B", init="=15", hp="30")
    await table.other("join", name="C", init="=10")
    return table


async def refused(table, attempt, why):
    before = table.fight
    card = await attempt
    assert card.private
    assert why in card
    assert table.fight == before
    return card


async def test_the_turn_card_pings_only_the_controller_and_shows_the_fight(fight):
    await fight.gm("hp", target="A", change="-12")
    await fight.gm("effect add", target="A", name="Blessed", rounds=3)
    card = await fight.gm("next")
    assert (card.pings, card.message.content) == ([fight.player.id], f"Up now: **A** <@{fight.player.id}>")
    for words in (
        "Round 1 · 0:00",
        "▰▰▰▱▱ 18/30",
        "Blessed (3 rounds)",
        "B · Unhurt",
        "\n\nA: a",
        "Crypt",
    ):
        assert words in card
    assert (await fight.player("next")).pings == [fight.gm.id]


@pytest.mark.parametrize(("ruleset", "time"), [("witcher", "0:03"), ("d20", "0:06")])
async def test_a_round_takes_its_games_time(table, ruleset, time):
    await table.gm("combat start", ruleset=ruleset)
    await table.player("join")
    await table.gm("next")
    assert f"Round 2 · {time}" in await table.gm("next")


async def test_initiative_explains_itself(table):
    await table.gm("combat start", ruleset="witcher")
    assert "14 = d10 (6) + REF 8" in await table.gm("join", name="A", init="8", dice="6")
    assert "Dice were entered" in table.cards[-1][1]
    assert "17, entered" in await table.player("join", name="B", init="=17")
    assert "a bare die" in await table.player("join", name="C")
    table.dice.load(10)
    assert "19 = d10 (10) + REF 9" in await table.player("join", name="D", stats="REF 9")


async def test_one_discord_call_answers_an_action(fight):
    card = await fight.gm("next")
    assert [request.path.rsplit("/", 1)[1] for request in card.requests] == ["callback"]


async def test_a_second_click_on_end_turn_is_told_that_the_turn_is_over(fight):
    card = await fight.gm.press("Begin")
    await fight.player.press("End turn", on=card)
    await refused(fight, fight.player.press("End turn", on=card), "That turn is over")
    await refused(fight, fight.gm.press("End turn", on=card), "That turn is over")
    assert fight.acting == "B"


async def test_next_from_two_people_within_a_second_advances_once(fight):
    await fight.gm("next")
    await fight.player("next")
    fight.pause = 0.9
    await refused(fight, fight.gm("next"), "Someone else has just ended that turn")
    await fight.gm("next")
    await fight.gm("next")
    assert (fight.acting, fight.fight.round) == ("A", 2)


async def test_undo_goes_back_to_the_empty_lobby_and_no_further(fight):
    await fight.gm("next")
    whole = fight.fight
    for _action in range(4):
        assert "Undone" in await fight.gm("undo")
    assert (fight.fight.combatants, fight.fight.begun) == ({}, False)
    await refused(fight, fight.gm("undo"), "nothing to undo")
    await fight.restart()
    for _action in range(4):
        await fight.gm("redo")
    assert fight.fight == whole
    await refused(fight, fight.gm("redo"), "nothing to redo")


async def test_undo_brings_back_a_stun_that_had_run_out(fight):
    await fight.gm("next")
    await fight.player("effect add", target="B", name="stunned", rounds=1)
    assert "B loses the turn: stunned" in await fight.player("next")
    assert "B: stunned (ended)" in await fight.other("next")
    card = await fight.gm("undo")
    assert (fight["B"].has("stunned"), card.pings) == (True, [fight.other.id])


async def test_redo_keeps_the_dice_and_a_new_action_clears_it(fight):
    await fight.gm("hp", target="A", change="-3d6", dice="1 2 3")
    await fight.gm("undo")
    await fight.gm("redo")
    assert fight["A"].hp.value == 24
    await fight.gm("undo")
    await fight.gm("hp", target="A", change="-1")
    await refused(fight, fight.gm("redo"), "nothing to redo")


async def test_undo_never_changes_who_is_gm(fight):
    await fight.gm("combat gm", user=fight.other.actor)
    await refused(fight, fight.gm("undo"), "Only the GM")
    await fight.other("undo")
    assert (fight.fight.gm, len(fight.fight.combatants)) == (fight.other.id, 2)


async def test_manage_server_can_take_over(fight):
    manager = fight.seat("manager", manager=True)
    await manager("combat gm")
    assert fight.fight.gm == manager.id


async def test_an_ended_fight_can_be_resumed_or_undone_and_its_buttons_wait_for_that(fight):
    await fight.gm("next")
    card = await fight.gm("hp", target="A", change="-1")
    await fight.gm("combat end")
    await refused(fight, fight.player.press("End turn", on=card), "out of date")
    await refused(fight, fight.player("combat resume"), "Only the GM")
    assert (await fight.gm("combat resume")).pings == [fight.player.id]
    await fight.gm("combat end")
    await fight.gm("undo")
    await fight.player.press("End turn", on=card)
    assert fight.acting == "B"


async def test_an_older_fight_is_resumed_by_name(fight):
    await refused(fight, fight.player("combat start", ruleset="d20"), "already has a fight")
    lobby = fight.cards[1][1]
    await fight.gm("combat end")
    await fight.gm("combat start", ruleset="d20")
    await refused(fight, fight.gm.press("Begin", on=lobby), "out of date")
    await fight.gm("combat end")
    _unnamed, crypt = await fight.gm.suggestions("combat resume", "name")
    assert crypt.startswith("Crypt · ")
    await fight.gm("combat resume", name="crypt")
    assert (fight.fight.name, fight.fight.ended) == ("Crypt", False)


async def test_a_thread_has_a_fight_of_its_own(fight):
    parent = fight.bot.get_channel(fight.channel.id)
    await parent.create_thread(name="side", type=discord.ChannelType.public_thread)
    [thread] = fight.channel.threads
    assert isinstance(thread, simcord.ChannelHandle)
    assert "no fight in this channel" in await fight.player("status", channel=thread)
    await fight.player("combat start", channel=thread, ruleset="d20")
    await fight.player("npc add", channel=thread, name="Rat")
    assert "Rat" in await fight.player("status", channel=thread)
    assert "Rat" not in await fight.player("status")


async def test_players_may_do_only_what_is_theirs(fight):
    card, other = await fight.gm("next"), fight.other
    for attempt, why in (
        (lambda: other("hp", target="B", change="-5"), "not yours"),
        (lambda: other("hp", target="A", change="+5"), "not yours"),
        (lambda: other("sta", target="A", change="-5"), "not yours"),
        (lambda: other("effect add", target="A", name="cursed"), "only on your own turn"),
        (lambda: other("effect add", target="C", name="dead"), "Only the GM"),
        (lambda: other("combat end"), "Only the GM"),
        (lambda: other("combat gm"), "Only the GM"),
        (lambda: other("combat remove", target="A"), "not yours"),
        (lambda: other("combat edit", target="C", init="30"), "Only the GM"),
        (lambda: other("combat order", who="C", before="A"), "Only the GM"),
        (lambda: other("npc add", name="Friend"), "Only the GM"),
        (lambda: other("redo"), "Only the GM"),
        (lambda: other("attack", target="B", who="A"), "not yours"),
        (lambda: other("attack", target="B"), "not C's turn"),
        (lambda: other("hp", target="C", change="-1d6", dice="1"), "Only the GM may enter dice"),
        (lambda: other.press("End turn", on=card), "whoever's turn it is"),
        (lambda: other.press("Attack…", on=card), "not yours"),
    ):
        assert not (await refused(fight, attempt(), why)).buttons


async def test_on_their_own_turn_players_heal_allies_and_put_effects_on_anyone(fight):
    await fight.other("hp", target="C", change="-7")
    await fight.gm("next")
    await fight.player("hp", target="C", change="+2")
    await refused(fight, fight.player("hp", target="B", change="+2"), "not yours")
    await fight.player("effect add", target="B", name="Marked")
    await refused(fight, fight.other("effect remove", target="B", name="marked"), "not yours")
    assert "Marked (ended)" in await fight.player("effect remove", target="B", name="marked")
    assert "C · HP −5" in await fight.player("status")


async def test_the_gm_can_open_dice_to_the_players(fight):
    await fight.gm("combat options", open_dice=True)
    assert "Dice were entered" in await fight.player("hp", target="A", change="-1d6", dice="4")
    await refused(fight, fight.player("hp", target="A", change="-1d6", dice="7"), "A d6 can't show 7")


async def test_the_gm_forces_a_rule_with_one_click_even_after_a_restart(fight):
    await fight.gm("next")
    card = await refused(fight, fight.gm("attack", who="B", target="A"), "not B's turn")
    await fight.restart()
    assert "Forced by the GM" in await fight.gm.press("Force it", on=card)
    await refused(fight, fight.gm.press("Force it", on=card), "out of date")


@pytest.mark.parametrize(
    ("change", "left"),
    [("-7", 13), ("–7", 13), ("− 7", 13), ("+4", 24), ("+99", 30), ("=5", 5), ("-2d1+3", 15)],
)
async def test_hp(fight, change, left):
    await fight.gm("combat edit", target="A", hp="20/30")
    await fight.player("hp", target="a", change=change)
    assert fight["A"].hp.value == left


async def test_stamina_stops_at_zero(fight):
    await fight.player("sta", target="A", change="-50")
    assert fight["A"].sta.value == 0


async def test_bad_input_is_refused_by_its_cause(fight):
    gm = fight.gm
    for attempt, why in (
        (lambda: gm("hp", target="A", change="7"), "Begin with a sign"),
        (lambda: gm("hp", target="A", change="-seven"), "not a roll"),
        (lambda: gm("hp", target="A", change="=31"), "higher maximum"),
        (lambda: gm("hp", target="A", change="-999999"), "at most 100000"),
        (
            lambda: gm("hp", target="A", change="=5", kind="temporary"),
            "`+`" if fight.fight.ruleset == "d20" else "nothing",
        ),
        (lambda: gm("join", name="a"), "already in the fight"),
        (lambda: gm("join", name="x" * 81), "at most 80 characters"),
        (lambda: gm("join", name="\N{ZERO WIDTH SPACE}"), "can't be empty"),
        (lambda: gm("join", name="D", init="fast"), "not an initiative"),
        (lambda: gm("join", name="D", hp="0"), "HP must be from 1"),
        (lambda: gm("join", name="D", hp="31/30"), "HP must be from 1"),
        (lambda: gm("join", name="D", stats="Charm 4"), "Charm"),
        (lambda: gm("npc add", name="Rat", count=298), "from 1 to 300"),
        (lambda: gm("npc add", name="Rat", count=0), "from 1 to 300"),
        (lambda: gm("effect add", target="A", name="x", rounds=0), "from 1 to 100000 rounds"),
        (lambda: gm("effect add", target="A", name="x", until="noon"), "Say whose turn"),
        (lambda: gm("effect remove", target="A", name="xyzzy"), "effect"),
        (lambda: gm("act", action="juggle", who="A"), "not one of these"),
        (lambda: gm("move", who="A", to="C4"), "no map"),
    ):
        await refused(fight, attempt(), why)


async def test_an_exact_name_wins_a_beginning_asks_and_a_near_miss_is_only_suggested(fight):
    await fight.gm("npc add", name="Daniel", hp="9")
    await fight.player("join", name="Dan", hp="9")
    await fight.gm("hp", target="dan", change="-1")
    await fight.gm("hp", target="dani", change="-2")
    assert (fight["Dan"].hp.value, fight["Daniel"].hp.value) == (8, 7)
    card = await refused(fight, fight.gm("hp", target="Da", change="-1"), "Which one")
    assert "Dan" in card.text.replace("Daniel", "")
    await refused(fight, fight.gm("hp", target="Danile", change="-1"), "Did you mean Daniel?")


async def test_a_number_is_never_short_for_a_longer_one(fight):
    await fight.gm("npc add", name="Rat", count=10)
    await fight.gm("combat remove", target="Rat 1")
    await refused(fight, fight.gm("hp", target="Rat 1", change="-1"), "Nobody in this fight")


async def test_editing_one_of_a_kind_leaves_the_others(fight):
    await fight.gm("npc add", name="Ghoul", count=2, hp="20", stats="size 1")
    second = fight["Ghoul 2"]
    await fight.gm("combat edit", target="Ghoul 1", name="Alpha", hp="40", stats="size 2")
    assert (fight["Alpha"].hp.maximum, fight["Alpha"].size, fight["Ghoul 2"]) == (40, 2, second)


async def test_a_player_leaves_and_the_gm_hands_over_a_combatant(fight):
    await fight.other("combat remove")
    await fight.other.press("C")
    await fight.gm("combat edit", target="B", controller=fight.other.actor)
    assert [(c.name, c.owner) for c in fight.fight.order()] == [("A", fight.player.id), ("B", fight.other.id)]


async def test_autocomplete_offers_what_fits(fight):
    await fight.gm("npc add", name="Ghoul", count=2, init="=1", group=True)
    await fight.gm("effect add", target="B", name="Marked")
    player = fight.player
    assert await player.suggestions("attack", "target") == ["B", "Ghoul 1", "Ghoul 2", "A", "C"]
    assert await player.suggestions("attack", "who") == ["A", "party"]
    assert await player.suggestions("hp", "target", "A, gho") == ["A, Ghoul", "A, Ghoul 1", "A, Ghoul 2"]
    assert "Marked" in await player.suggestions("effect remove", "name", target="B")
    assert "stunned" in await player.suggestions("effect add", "name", "stu")
    player.language = "sv"
    assert "bedövad" in await player.suggestions("effect add", "name", "bed")


async def test_forms_and_menus_outlive_a_restart(fight):
    form = await fight.gm.press("Add NPC")
    await fight.restart()
    await refused(fight, fight.gm.fill(form, name="Rat", count="two"), "not a whole number")
    form = await fight.gm.press("Add NPC")
    await fight.gm.fill(form, name="Rat", count="2", hp="5")
    await fight.gm.press("One turn for all")
    assert fight["Rat 1"].place == fight["Rat 2"].place
    await fight.gm.more("Change HP…")
    await fight.restart()
    await fight.gm.fill(await fight.gm.press("Rat 2"), change="-3")
    await fight.gm.more("Undo")
    await fight.gm("redo")
    assert (fight["Rat 1"].hp.value, fight["Rat 2"].hp.value) == (5, 2)


async def test_a_players_menu_holds_nothing_of_the_gms(fight):
    await fight.gm("next")
    assert not {"Redo", "End the fight", "Add NPC", "End turn", "Attack…"} & set(
        (await fight.other.press("More…")).options
    )
    assert {"End turn", "Attack…"} <= set((await fight.player.press("More…")).options)


async def test_roll_works_in_and_out_of_a_fight(table):
    table.dice.load(1, 6, 3, 5)
    card = await table.player("roll", dice="4д6kh3 + 2 @everyone's *Str*")
    assert (card.text, card.private) == ("🎲 @everyone's *Str*: 16 = 4d6kh3 (~~1~~, 6, 3, 5) + 2", False)
    assert (await table.player("roll", dice="1000d1000000", secret=True)).private
    assert "divides by zero" in await table.player("roll", dice="1/0")


async def test_a_defender_is_pinged_and_then_the_attacker_whose_turn_goes_on(table):
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="A", init="=1")
    await table.gm("npc add", name="B", init="=9")
    await table.gm("next")
    stale = await table.gm("attack", target="A")
    assert stale.pings == [table.player.id]
    await table.gm("undo")
    card = await table.gm("attack", target="A")
    await refused(table, table.player.press("Dodge", on=stale), "out of date")
    await refused(table, table.other.press("Dodge", on=card), "not yours")
    assert (await table.player.press("Dodge", on=card)).pings == [table.gm.id]


@pytest.mark.parametrize(
    ("ruleset", "rounds", "shown"),
    [
        ("d20", 99, "99 rounds"),
        ("d20", 100, "10 min"),
        ("d20", 599, "1 h"),
        ("d20", 900, "90 min"),
        ("d20", 2000, "3 h"),
        ("witcher", 600, "30 min"),  # its round is 3 seconds, and d20's is 6
    ],
)
async def test_a_long_effect_shows_its_time(table, ruleset, rounds, shown):
    await table.gm("combat start", ruleset=ruleset)
    await table.player("join", name="A", init="=10")
    await table.gm("next")
    assert f"for {shown}." in await table.gm("effect add", target="A", name="Warded", rounds=rounds)
    assert f"Warded ({shown})" in await table.gm("status")
