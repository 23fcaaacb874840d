"""What Discord refuses: that the simulation refuses it too, and that the bot never does it."""

import logging

import discord
import pytest

from cogs.commands.library import importing
from cogs.controls.buttons import button, menu
from cogs.interactions import sending
from cogs.interactions.reply import BUTTON, Reply, components
from cogs.language import language
from tests.cogs.library.helpers import attached, save

ENGLISH = language("en")


@pytest.fixture
async def wounded(table):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="A", hp="30")
    for change in ("-1", "-2"):
        await table.gm("hp", target="A", change=change)
    return table


def behind_more(table, reply):
    async def route(_interaction, _rest):
        return reply

    table.bot.dispatcher.routes["more"] = route


async def test_undo_can_be_chosen_twice_from_one_menu(wounded):
    more = await wounded.gm.press("More…")
    options = more.options
    for left in (29, 30):
        assert not (await wounded.gm.choose("Undo", on=more)).private
        assert (wounded["A"].hp.value, more.options) == (left, options)


async def test_a_refused_option_can_be_chosen_again(wounded):
    more = await wounded.gm.press("More…")
    await wounded.gm("combat end")
    for _ in range(2):
        assert (await wounded.gm.choose("Status", on=more)).private


async def test_an_option_that_opens_a_form_can_be_chosen_again_once_it_is_submitted(wounded):
    more = await wounded.gm.press("More…")
    for name in "BC":
        await wounded.gm.fill(await wounded.gm.choose("Add NPC", on=more), name=name)
    assert len(wounded.fight.combatants) == 3


async def test_the_same_one_can_be_shown_twice_from_a_list(wounded):
    await save(wounded.gm, "bestiary add", "A", "AC 12", "d20")
    for command in ("status", "bestiary list"):
        listed = await wounded.gm(command)
        shown = [await wounded.gm.choose("A", on=listed) for _ in range(2)]
        assert [card.message.embeds[0].title for card in shown] == ["A", "A"]


async def test_the_same_target_can_be_picked_twice(wounded):
    await wounded.gm("npc add", name="Rat", count=21, hp="9")
    picker = await wounded.gm.more("Change HP…")
    name = next(name for name in picker.options if name != "A")
    for _ in range(2):
        await wounded.gm.fill(await wounded.gm.choose(name, on=picker), change="-1")
    assert wounded[name].hp.value == 7


async def test_a_group_that_was_added_twice_can_be_picked_for_an_ambush(table):
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="A")
    for _ in range(2):
        await table.gm("npc add", name="Ghoul", count=2, group=True)
    picker = await table.gm.press("Ambush")
    assert any(label.startswith("Ghoul") for label in picker.options + picker.buttons)


async def test_a_repeated_value_or_custom_id_is_sent_once(wounded):
    repeated = menu(ENGLISH, "Choose", "m", [("a", "1"), ("b", "1"), ("c", "2")], many=True)
    behind_more(
        wounded, Reply("x", controls=[repeated, button(ENGLISH, "d", "b"), button(ENGLISH, "e", "b")])
    )
    card = await wounded.gm.press("More…")
    assert (card.options, card.buttons) == (["a", "c"], ["d"])


@pytest.mark.parametrize(("size", "first_response"), [(1000, 4), (20_000_000, 5)])
async def test_a_large_file_is_deferred_first(wounded, monkeypatch, size, first_response):
    async def write_files(*_given, **_how):
        return [b"x" * size]

    monkeypatch.setattr(importing, "write_files", write_files)
    await save(wounded.gm, "bestiary add", "A", "AC 12", "d20")
    card = await wounded.gm("bestiary export")
    assert (card.requests[0].json["type"], card.private) == (first_response, True)
    assert len(await attached(card)) == size


async def test_a_reply_that_discord_refuses_is_logged_and_answered(wounded, caplog):
    twins = menu(ENGLISH, "Choose", "m", [("a", "1")])
    twins["options"] *= 2
    behind_more(wounded, Reply("x", controls=[twins]))
    assert "Something went wrong" in await wounded.gm.press("More…")
    assert [record.levelno for record in caplog.records if record.exc_info] == [logging.ERROR]
    caplog.clear()


async def test_the_simulation_keeps_a_menus_choice(wounded, monkeypatch):
    async def leave_alone(*_given):
        pass

    monkeypatch.setattr(sending, "_reset_menus", leave_alone)
    more = await wounded.gm.press("More…")
    await wounded.gm.choose("Undo", on=more)
    with pytest.raises(AssertionError, match="already shows"):
        await wounded.gm.choose("Undo", on=more)


async def test_the_simulation_refuses_what_discord_does(wounded):
    codes, clock = [], wounded.env.backend

    async def attempt(call):
        try:
            await call
        except discord.HTTPException as error:
            codes.append(error.code)

    async def misbehave(interaction, *_arguments):
        modal = discord.ui.Modal(title="x").add_item(discord.ui.TextInput(label="x"))
        await attempt(interaction.response.send_modal(modal))
        twins = components([{"type": BUTTON, "style": 1, "label": "x", "custom_id": name} for name in "ab"])
        twins.to_components()[0]["components"][1]["custom_id"] = "a"
        await attempt(interaction.response.send_message("x", view=twins))
        await interaction.response.send_message("x")
        clock.advance_clock(15 * 60)
        await attempt(interaction.followup.send("x"))
        return Reply("x")

    wounded.bot.dispatcher.routes["form"] = misbehave
    await wounded.gm.fill(await wounded.gm.press("Add NPC"), name="B")
    assert codes == [50035, 50035, 10015]
