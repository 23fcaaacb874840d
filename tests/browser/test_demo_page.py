"""The demo in Chromium. Needs the `browser` extra and `chromium` on PATH: pytest tests/browser"""

import asyncio
import re
from unittest.mock import patch

import pytest
from playwright.async_api import expect

from bot.demo.speed import MESSAGES_SHOWN
from cogs.language import COMMAND, language
from combat.text import _
from tests.browser.visitor import visit

MOST_TAPS_IN_A_ROUND = 80


async def assert_newest_buttons_in_view(visitor):
    cut_off = await visitor.newest.evaluate(
        """card => {
            const view = card.closest("#channel-timeline").getBoundingClientRect();
            return [...card.querySelectorAll(".component-button, .select-trigger")].filter(control => {
                const box = control.getBoundingClientRect();
                return box.top < view.top || box.bottom > Math.min(view.bottom, innerHeight) + 1
                    || box.left < 0 || box.right > innerWidth;
            }).map(control => control.textContent);
        }"""
    )
    assert not cut_off
    await expect(visitor.newest).to_be_in_viewport()


async def take_the_next_step(visitor):
    """The first blue button of the newest card, or else the first thing that the card offers."""
    buttons = visitor.newest.locator(".component-button")
    if await visitor.blue_button.count():
        await visitor.tap(visitor.blue_button)
    elif await visitor.menu.count():
        await visitor.tap(visitor.menu)
        await visitor.tap(visitor.options.first)
    else:
        assert await buttons.count(), f"No way on from: {await visitor.newest.inner_text()}"
        await visitor.tap(buttons.first)


async def open_a_menu(visitor):
    """Tries the newest card's buttons that lead on to a choice, from the last, until one brings a menu."""
    card = visitor.page.locator(
        f'[data-message-id="{await visitor.newest.get_attribute("data-message-id")}"]'
    )
    for label in reversed(await card.locator(".component-button", has_text="…").all_text_contents()):
        if await visitor.menu.count():
            break
        await visitor.tap(card.get_by_role("button", name=label, exact=True))
    await visitor.tap(visitor.menu)


@pytest.mark.parametrize(("size", "code", "ruleset"), [("desktop", "en", "witcher"), ("phone", "ru", "d20")])
async def test_a_round_is_played_with_the_newest_buttons_in_view(size, code, ruleset):
    async with visit(size, code, ruleset) as visitor:
        second_round = visitor.cards.filter(has_text=re.compile(r"(Round|Раунд)\s2"))
        sides = set()
        for _tap in range(MOST_TAPS_IN_A_ROUND):
            await assert_newest_buttons_in_view(visitor)
            side, pinged = await visitor.side(), visitor.newest.locator(".message-content .mention")
            assert await pinged.all_text_contents() in ([], [f"@{side}"])
            sides.add(side)
            if await second_round.count():
                break
            await take_the_next_step(visitor)
        assert await second_round.count()
        assert len(sides) == 2
        assert not visitor.script_errors


@pytest.mark.parametrize(("size", "code", "ruleset"), [("desktop", "sv", "d20"), ("phone", "en", "witcher")])
async def test_a_menu_opens_under_a_map_and_commands_can_be_typed(size, code, ruleset):
    reader = language(code)
    async with visit(size, code, ruleset) as visitor:
        await expect(visitor.page.locator("#demo-hint")).to_be_in_viewport(ratio=1)
        await expect(visitor.newest.locator("img.embed-image")).to_be_in_viewport()

        await open_a_menu(visitor)
        await expect(visitor.options.first).to_be_in_viewport(ratio=1)
        await visitor.page.keyboard.press("Escape")

        await visitor.switch_to(reader.plain(_("GM")))
        await visitor.send(f"/{reader.name(COMMAND, 'help')}")
        await expect(visitor.newest).to_contain_text(f"/{reader.name(COMMAND, 'attack')}")
        await expect(visitor.newest).to_contain_text(reader.plain(_("Only you can see this")))
        await assert_newest_buttons_in_view(visitor)
        assert await visitor.side() == reader.plain(_("GM")), "the page undid the visitor's own switch"
        assert not visitor.script_errors


@pytest.mark.parametrize("size", ["desktop", "phone"])
async def test_a_sign_is_cast_from_the_first_card_in_three_taps(size):
    async with visit(size) as visitor:
        for label in ("Fire sign", "2 STA"):
            await visitor.tap(visitor.newest.locator(".component-button", has_text=label))
            await assert_newest_buttons_in_view(visitor)
        await expect(visitor.newest.locator("img.embed-image")).to_be_in_viewport()
        await visitor.tap(visitor.blue_button)
        await expect(visitor.newest).to_contain_text("casts Fire sign")


@pytest.mark.parametrize("ruleset", ["witcher", "d20"])
async def test_the_blue_button_plays_the_opening_fight_to_its_recap(ruleset):
    async with visit("desktop", ruleset=ruleset) as visitor:
        for _tap in range(3 * MOST_TAPS_IN_A_ROUND):
            if "in the game" in await visitor.newest.inner_text():
                break
            await take_the_next_step(visitor)
            await expect(visitor.page.locator("#history-newer")).to_be_hidden()
        await expect(visitor.newest).to_contain_text("The party")
        assert not visitor.script_errors


async def test_a_switch_of_sides_in_a_long_channel_draws_few_cards_once_and_starts_no_process():
    async with visit("phone", ruleset="d20") as visitor:
        _player, gm = visitor.preview.viewers
        for _turn in range(2 * MESSAGES_SHOWN + 1):
            await gm.slash(visitor.preview.channel, "next")
        await visitor.refresh()
        await visitor.switch_to("Player")

        actions = []
        visitor.page.on(
            "request", lambda sent: sent.post_data and actions.append(sent.post_data_json["kind"])
        )
        with patch("asyncio.create_subprocess_exec", wraps=asyncio.create_subprocess_exec) as start_process:
            await visitor.switch_to("GM")
        assert actions == ["viewer"]
        assert not start_process.called
        assert await visitor.cards.count() == MESSAGES_SHOWN
        newest = int(await visitor.newest.get_attribute("data-message-id"))
        assert newest == visitor.preview.channel.last_message.id
        assert await visitor.newest.locator("img.embed-image").evaluate("map => map.naturalWidth")

        oldest = await visitor.cards.first.get_attribute("data-message-id")
        await visitor.press("Shift")  # any key lets the page scroll to an older card
        await visitor.tap(visitor.page.locator("#history-older"))
        assert int(await visitor.cards.first.get_attribute("data-message-id")) < int(oldest)
        assert await visitor.side() == "GM", "the page followed an old ping"
        await visitor.send("/roll dice:77")
        await expect(visitor.newest).to_contain_text("/roll")
