"""What the wire tests can't bring about from outside: faults in a cog's own work."""

import logging

import discord
import pytest

from cogs.controls.custom_ids import Route
from cogs.interactions.presenter import ActionPresenter
from cogs.interactions.reply import Reply


async def crashes(_interaction, _rest):
    raise ZeroDivisionError


async def overflows(_interaction, _rest):
    return Reply(controls=[discord.ui.Button(label="x", custom_id=str(n)) for n in range(26)])


@pytest.mark.parametrize("route", [crashes, overflows])
async def test_a_fault_behind_a_button_is_logged_and_answered(table, caplog, route):
    await table.gm("combat start", ruleset="d20")
    table.bot.dispatcher.routes["more"] = route
    card = await table.gm.press("More…")
    assert card.private
    assert "Something went wrong" in card
    assert [record.levelno for record in caplog.records if record.exc_info] == [logging.ERROR]
    caplog.clear()


async def test_a_button_of_an_unknown_kind_is_out_of_date(table):
    await table.gm("combat start", ruleset="d20")
    del table.bot.dispatcher.routes["more"]
    assert "out of date" in await table.gm.press("More…")


@pytest.fixture
async def confidential(table, monkeypatch):
    """A fight about to begin, in which every card counts as confidential."""

    show = ActionPresenter.show

    async def marked(*given, **named):
        reply = await show(*given, **named)
        reply.confidential = True
        return reply

    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="A", init="=20", hp="30")
    monkeypatch.setattr(ActionPresenter, "show", marked)


async def test_a_command_with_no_secret_shows_its_options(table):
    assert (await table.gm("combat start", ruleset="d20")).options_visible


@pytest.mark.usefixtures("confidential")
async def test_a_confidential_command_is_answered_privately_and_its_card_follows(table):
    card = await table.gm("next")
    assert (card.options_visible, card.private, card.pings) == (False, False, [table.player.id])
    assert card.result.response.content == "Done."
    await table.gm("hp", target="A", change="-7")
    assert "23/30" in card


@pytest.mark.usefixtures("confidential")
async def test_a_click_has_no_options_to_hide(table):
    card = await table.gm.press("Begin")
    assert (card.private, card.result.followups) == (False, [])


@pytest.mark.usefixtures("confidential")
async def test_a_confidential_card_that_cannot_follow_is_posted(table):
    table.env.inject_error("POST", "/webhooks/*", status=404, code=10015)
    await table.gm("hp", target="A", change="-7")
    assert "23/30" in table.channel.last_message.embeds[0].description


async def test_every_command_sends_its_reply_through_the_dispatcher(table):
    commands = [
        each for each in table.bot.tree.walk_commands() if isinstance(each, discord.app_commands.Command)
    ]
    assert len(commands) > 50
    assert [each.qualified_name for each in commands if not hasattr(each.callback, "__wrapped__")] == []


async def test_every_route_has_a_handler_and_both_libraries_of_sheets_have_the_same_ones(table):
    routes = set(table.bot.dispatcher.routes)
    assert set(Route) <= routes
    assert {route.replace("creature-", "character-") for route in routes} <= routes
