"""Interactions that have lapsed, and users who send too many."""

import re
from datetime import timedelta

import discord
import pytest
from simcord import interactions

from cogs.interactions.admission import ACTIONS_A_MINUTE

CLOCK_ERRORS = pytest.mark.parametrize("error", [0, 45, -45, 3600, -3600])


def set_clock(monkeypatch, table, error):
    """The host's clock, some seconds ahead of Discord's."""
    monkeypatch.setattr(
        discord.utils, "utcnow", lambda: table.env.backend.clock.now() + timedelta(seconds=error)
    )


async def replayed(table, monkeypatch, command, **options):
    """Sends a command that reaches the bot 45 s later."""
    on_time = interactions.base_payload

    def late(backend, **details):
        made = on_time(backend, **details)
        backend.advance_clock(45)
        return made

    with monkeypatch.context() as patch:
        patch.setattr(interactions, "base_payload", late)
        return await table.gm.actor.slash(table.channel, command, **options)


@CLOCK_ERRORS
async def test_a_replayed_command_is_dropped_and_the_retyped_one_applies(table, monkeypatch, error):
    set_clock(monkeypatch, table, error)
    assert not (await table.gm("combat start", ruleset="d20")).private
    await table.player("join", name="A", hp="30")
    newest = table.channel.last_message.id
    assert not (await replayed(table, monkeypatch, "hp", target="A", change="-7")).acknowledged
    assert (table["A"].hp.value, table.channel.last_message.id) == (30, newest)
    card = await table.gm("hp", target="A", change="-7")
    assert (table["A"].hp.value, card.result.followups) == (23, [])


@pytest.mark.parametrize("error", [0, 3600, -3600])
async def test_a_replay_is_dropped_when_it_is_the_first_since_starting(table, monkeypatch, error):
    set_clock(monkeypatch, table, error)
    await replayed(table, monkeypatch, "combat start", ruleset="d20")
    assert await table.bot.store.latest_fight(table.channel.id) is None


@CLOCK_ERRORS
async def test_a_fresh_command_applies_when_the_clock_jumps(table, monkeypatch, error):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="A", hp="30")
    set_clock(monkeypatch, table, error)
    assert (await table.gm("next")).pings == [table.player.id]
    assert (await table.gm("combat edit", target="A")).form


async def test_a_late_form_leaves_its_button_to_be_pressed_again(table, monkeypatch):
    await table.player.fill(await table.player("character create", ruleset="d20"), name="A", stats="Dogde")
    set_clock(monkeypatch, table, 3600)
    assert "took too long" in await table.player.press("Correct it")
    assert (await table.player.press("Correct it")).boxes == {"name": "A", "stats": "Dogde"}


async def test_a_user_past_the_limit_is_told_and_the_others_play_on(table):
    table.pause = 0.1
    for _ in range(ACTIONS_A_MINUTE):
        assert not (await table.player("roll", dice="d6")).private
    refusal = await table.player("roll", dice="d6")
    assert refusal.private
    assert re.fullmatch(
        r"You have reached the limit of 300 actions a minute. Try again in 3[01] s.", refusal.text
    )
    assert not (await table.other("roll", dice="d6")).private
    table.pause = 31
    assert not (await table.player("roll", dice="d6")).private


async def test_suggestions_have_a_limit_of_their_own(table):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="A")
    table.bot.dispatcher.action_rate.a_minute = table.bot.dispatcher.suggestion_rate.a_minute = 2
    assert [await table.gm.suggestions("status", "name") for _ in range(3)] == [["A"], ["A"], []]
    assert not (await table.gm("next")).private


async def test_suggestions_from_a_saved_sheet_count_towards_the_limit(table):
    await table.player("character use", name="★ Witcher")
    table.bot.dispatcher.suggestion_rate.a_minute = 1
    assert await table.player.suggestions("check", "what", "awar") == ["Awareness"]
    assert await table.player.suggestions("check", "what", "awar") == []
