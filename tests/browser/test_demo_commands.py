"""Typing commands in the demo's message box, in Chromium."""

import pytest
from playwright.async_api import expect
from simcord.interactions import command_leaves

from tests.browser.visitor import visit


async def type_and_enter(visitor, text):
    await visitor.page.keyboard.type(text)
    await visitor.wait()
    await visitor.press("Enter")


async def test_the_readmes_commands_run_as_they_are_typed():
    async with visit("desktop", ruleset=None) as visitor:
        await visitor.switch_to("GM")
        await visitor.box.click()
        await type_and_enter(visitor, "/combat start ruleset:The Witcher")
        await type_and_enter(visitor, "/npc add name:★ Ghoul count: 2 group:True")
        await expect(visitor.newest).to_contain_text("Ghoul 2")

        # Enter picks the command from the list, and typing goes on after it.
        await type_and_enter(visitor, "/join")
        await type_and_enter(visitor, "name:Ada stats:HP 31, spell Flame: cost 3, dodge, 2d6 fire")
        await type_and_enter(visitor, "/status Ada")
        await expect(visitor.newest).to_contain_text("31/31")
        await expect(visitor.newest).to_contain_text("Flame")

        await type_and_enter(visitor, "/next")
        await visitor.press("Enter")
        await expect(visitor.newest).to_contain_text("Round 1")
        assert not visitor.script_errors


async def test_a_bad_command_says_why_and_is_not_posted():
    async with visit("phone") as visitor:
        for line, why in {
            "/jion name:Ada": "You have no command /jion.",
            "/join nmae:Ada": "/join has no option “nmae”. It has: name,",
            "/npc add name:Ghoul cuont:2": "/npc add has no option “cuont”.",
            "/join name:Ada name:Bo": "“name” is given twice.",
            "/undo twice": "/undo takes no options.",
            "/npc add name:Ghoul count:two": "Enter a valid value.",
            "/party rest days:-1": "Value is outside the allowed range.",
            "/npc add count:2": "This field is required.",
            "/combat start ruleset:chess": "Choose an available option.",
        }.items():
            await visitor.send(line)
            await expect(visitor.page.get_by_text(why)).to_be_in_viewport(ratio=0.99)
            await expect(visitor.page.locator("#send-message")).to_be_in_viewport(ratio=0.99)
            assert await visitor.cards.count() == 1
            if not await visitor.box.count():
                await visitor.tap(visitor.page.locator(".command-context-close"))
        await visitor.send("Hello")
        await expect(visitor.newest).to_contain_text("Hello")
        assert not visitor.script_errors


@pytest.mark.parametrize(
    ("code", "join", "own_line", "used"),
    [("ru", "/вступить", "/вступить имя:Bo", "использует"), ("sv", "/gå-med", "/gå-med namn:Bo", "använde")],
)
async def test_a_command_has_its_english_name_too(code, join, own_line, used):
    async with visit("desktop", code) as visitor:
        await visitor.box.fill("/join")
        await expect(visitor.page.locator(".command-entry strong").first).to_have_text(join)
        for line, name in (("/join name:Ada", "Ada"), (own_line, "Bo")):
            await visitor.send(line)
            await expect(visitor.newest).to_contain_text(name)
            await expect(visitor.newest.locator(".message-interaction-header")).to_contain_text(used)
        assert not visitor.script_errors


async def test_every_command_is_listed_and_an_empty_option_has_suggestions():
    async with visit("desktop") as visitor:
        page, (player, _gm) = visitor.page, visitor.preview.viewers
        commands = visitor.preview.env.backend.visible_commands(
            user_id=player.id, channel_id=visitor.preview.channel.id
        )
        names = {f"/{' '.join(path)}" for command in commands for path, _leaf in command_leaves(command)}
        await visitor.box.fill("/")
        await expect(page.locator(".command-entry strong")).to_have_count(len(names))
        assert set(await page.locator(".command-entry strong").all_text_contents()) == names

        suggestions = page.locator(".command-suggestion-label")
        await visitor.tap(page.locator(".command-entry").get_by_text("/join", exact=True))
        await visitor.tap(suggestions.get_by_text("name", exact=True))
        await visitor.tap(suggestions.filter(has_text="★ Mage"))
        await visitor.press("Enter")
        await expect(visitor.newest).to_contain_text("Mage")
        assert not visitor.script_errors


async def test_a_user_is_typed_by_name_and_shown_by_name():
    async with visit("desktop") as visitor:
        await visitor.send("/character use name:★ Archer")
        await visitor.send("/character share gm:@GM")
        await visitor.switch_to("GM")
        await visitor.send("/party show")
        await expect(visitor.newest.locator(".embed-card .mention")).to_have_text("@Player")
