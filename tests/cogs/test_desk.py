"""What the wire tests can't bring about from outside: faults in a cog's own work."""

import logging

import discord
import pytest

from cogs.reply import Reply


async def crashes(_interaction, _rest):
    raise ZeroDivisionError


async def overflows(_interaction, _rest):
    return Reply(controls=[discord.ui.Button(label="x", custom_id=str(n)) for n in range(26)])


@pytest.mark.parametrize("route", [crashes, overflows])
async def test_a_fault_behind_a_button_is_logged_and_answered(table, caplog, route):
    await table.gm("combat start", ruleset="d20")
    table.bot.desk.routes["more"] = route
    card = await table.gm.press("More…")
    assert card.private
    assert "Something went wrong" in card
    assert [record.levelno for record in caplog.records if record.exc_info] == [logging.ERROR]
    caplog.clear()


async def test_a_button_of_an_unknown_kind_is_out_of_date(table):
    await table.gm("combat start", ruleset="d20")
    del table.bot.desk.routes["more"]
    assert "out of date" in await table.gm.press("More…")
