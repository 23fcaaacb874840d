"""Drives the demo's page in Chromium, as a visitor would."""

import random
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from bot.demo import demo

SIZES = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 390, "height": 844}}
_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]


@asynccontextmanager
async def visit(size, code="en", ruleset="witcher", seed=1, scale=1):
    """Starts the demo with seeded dice, and yields a `Visitor` who has it open."""
    chromium = shutil.which("chromium")
    if not chromium:
        raise FileNotFoundError("chromium is not on PATH")
    dice = random.Random(seed)
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium, args=_OFFLINE) as browser,
        demo(None, code, ruleset, lambda sides: dice.randint(1, sides)) as preview,
    ):
        page = await browser.new_page(
            viewport=SIZES[size], has_touch=size == "phone", device_scale_factor=scale
        )
        visitor = Visitor(page, preview)
        await page.goto(preview.url)
        await visitor.wait()
        yield visitor
        await page.close()


class Visitor:
    def __init__(self, page, preview):
        self.page, self.preview = page, preview
        self.cards = page.locator(".channel-message")
        self.newest = self.cards.last
        self.blue_button = self.newest.locator(".button-style-1").first
        self.menu = self.newest.locator(".select-trigger").first
        self.options = page.locator(".preview-select.is-open .select-option")
        self.form = page.locator(".modal-dialog")
        self.sides = page.locator("#viewer-picker")
        self.box = page.locator("#channel-composer-input")
        self.script_errors = []
        page.on("pageerror", lambda error: self.script_errors.append(error))

    async def wait(self):
        """Until the page has drawn its answer. It must stay so, as an answer can start a switch of sides."""
        await self.page.evaluate("window.framesAtRest = 0")
        await self.page.wait_for_function(
            "() => (window.framesAtRest = window.simcordPreview?.ready ? window.framesAtRest + 1 : 0) > 3"
        )

    async def tap(self, control):
        await (control.tap() if self.page.viewport_size == SIZES["phone"] else control.click())
        await self.wait()

    async def side(self):
        return await self.sides.locator("option:checked").text_content()

    async def switch_to(self, name):
        if await self.side() != name:
            await self.sides.select_option(label=name)
            await self.wait()

    async def send(self, line):
        """Pastes a line in the message box, and presses its Send button."""
        await self.box.fill(line)
        await self.wait()
        await self.tap(self.page.locator("#send-message"))

    async def press(self, key):
        await self.page.keyboard.press(key)
        await self.wait()

    async def refresh(self):
        """Shows what was done behind the page's back."""
        await self.page.locator("#refresh").dispatch_event("click")
        await self.wait()
