import math
import re
import socket
from collections import Counter
from itertools import product
from statistics import median
from urllib.parse import urljoin

import aiohttp
import pytest
from simcord import interactions
from simcord.preview._markdown import markdown_tokens

from bot.cli import main
from bot.demo import demo
from bot.demo.page import LABELS, demo_page
from bot.demo.scene import set_the_scene
from cogs.language import COMMAND, OPTION, language
from combat.forecast_process import Job, forecast
from tests.wire.seat import DONE


def listed_commands(preview):
    commands = preview.env.backend.commands[None].values()
    return {" ".join(path) for command in commands for path, _leaf in interactions.command_leaves(command)}


@pytest.mark.parametrize(("code", "ruleset"), list(product(["en", "ru", "sv"], ["witcher", "d20"])))
async def test_no_step_of_the_set_up_is_refused(table, code, ruleset):
    table.speaking = code
    await set_the_scene(table.channel, table.gm.actor, table.player.actor, code, ruleset)
    cards = [card for seat in (table.gm, table.player) for card in table.channel.history(viewer=seat.actor)]
    assert {card.content for card in cards if card.flags.ephemeral} <= DONE
    assert f"<@{table.player.id}>" in cards[-1].content


@pytest.mark.parametrize(("code", "ruleset", "enemy"), [("en", "witcher", "Ghoul 1"), ("ru", "d20", "Огр")])
async def test_the_demo_opens_on_a_players_turn_with_an_enemy_in_reach(code, ruleset, enemy):
    reader = language(code)
    async with demo(None, code, ruleset, roller=lambda sides: sides - 1) as preview:
        player, gm = preview.viewers
        (card,) = preview.channel.history(viewer=gm)
        assert f"<@{player.id}>" in card.content
        assert card.attachments

        target = {reader.name(OPTION, "target"): enemy}
        attack = await player.slash(preview.channel, reader.name(COMMAND, "attack"), **target)
        assert not attack.response.ephemeral, attack.response.content


@pytest.mark.parametrize("ruleset", ["witcher", "d20"])
async def test_the_party_is_likely_to_win_in_three_to_five_rounds(table, ruleset):
    await set_the_scene(table.channel, table.gm.actor, table.player.actor, "en", ruleset)
    tally = forecast(Job(table.fight, seed=1, deadline=math.inf, most_fights=40)).tally
    assert tally.wins >= 0.8 * tally.fights
    assert 3 <= median(Counter(tally.rounds).elements()) <= 5
    assert 1 not in tally.rounds


@pytest.mark.parametrize("code", ["ru", "sv"])
async def test_every_change_to_the_page_finds_its_place(code):
    """A file is not served if simcord has changed the text that the demo replaces."""
    reader = language(code)
    async with demo(None, code, None) as preview, aiohttp.ClientSession() as browser:
        for path, labels in LABELS.items():
            text = await (await browser.get(urljoin(preview.url, path), raise_for_status=True)).text()
            for label in map(reader.plain, labels):
                assert label in text
                assert not set(label) & set('"`<\\'), "it would break the script"


async def test_the_page_is_served_on_loopback_in_the_demos_language():
    async with demo(None, "ru", None) as preview, aiohttp.ClientSession() as browser:
        assert preview.url.startswith("http://127.0.0.1:")
        assert "Сменить сторону" in await (await browser.get(preview.url)).text()


async def test_the_gm_may_change_settings_and_the_player_may_not():
    async with demo(None, "en", None) as preview:
        player, gm = preview.viewers
        for actor, hours, changed in ((player, 37, False), (gm, 41, True)):
            await actor.slash(preview.channel, "settings", reminder_hours=hours)
            shown = (await actor.slash(preview.channel, "settings")).response.embeds[0]
            assert (str(hours) in str(shown.to_dict())) == changed


@pytest.mark.parametrize("code", ["ru", "sv"])
async def test_help_names_commands_as_the_page_lists_them(code):
    async with demo(None, code, None) as preview:
        answer = await preview.viewers[0].slash(preview.channel, language(code).name(COMMAND, "help"))
        named = set(re.findall(r"`/([^`:]+)`", str(answer.response.embeds[0].to_dict())))
        assert named
        assert named <= listed_commands(preview)


async def test_a_private_reply_is_not_the_channels_last_message():
    async with demo(None, "en", None) as preview:
        player, channel = preview.viewers[0], preview.channel
        public = await player.slash(channel, "roll", dice="d6")
        await player.slash(channel, "roll", dice="d6", secret=True)
        _record, payload = interactions.base_payload(
            preview.env.backend, type=3, channel_id=channel.id, guild_id=None, user_id=player.id, data={}
        )
        assert payload["channel"]["last_message_id"] == str(public.response.id)


@pytest.mark.parametrize("part", ["embed_description", "embed_field_value"])
def test_the_page_shows_small_text_in_embeds(part):
    with demo_page(language("en")):
        (paragraph,) = markdown_tokens("Hits\n-# 28 = d10 (7) + 21", part)
    assert [line["type"] for line in paragraph["children"]] == ["inline", "subtext"]


def test_a_taken_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["demo", "--port", str(port)]) == 2
    assert f"Port {port} is taken" in capsys.readouterr().err
