"""Plays steps in the demo's page, and saves pictures of its cards.

    python -m tests.browser.pictures --size phone "card first.png" blue "tap More…" menu "page more.png"
    python -m tests.browser.pictures --ruleset none "as GM" "/combat start ruleset:d20" "card start.png"

Steps:
    /npc add name:Cave troll count:2   run a command
    as GM                              switch sides; the page also switches to whoever is pinged
    blue                               press the first blue button of the newest card
    tap LABEL                          press the last button, menu option or form choice with this text
    menu                               open the first menu of the form, or else of the newest card
    fill LABEL=TEXT                    type in a box of the form
    card FILE                          save a picture of the form, or else of the newest card
    page FILE                          save a picture of the whole window

The same seed gives the same dice. It needs the `browser` extra, and `chromium` on PATH.
"""

import argparse
import asyncio

from bot.demo.simulation import LOCALES
from combat.rulesets import RULESETS
from tests.browser.visitor import SIZES, visit

_TALL_WINDOW = 3000  # pixels; more than any card


async def play(visitor, step):
    page, (verb, _space, rest) = visitor.page, step.partition(" ")
    form_or_card = visitor.form if await visitor.form.count() else visitor.newest
    match verb:
        case _ if verb.startswith("/"):
            await visitor.send(step)
            if problems := await page.locator(".demo-note:not(:empty), .command-error").all_inner_texts():
                raise SystemExit(f"{step}: {' '.join(problems)}")
        case "as":
            await visitor.switch_to(rest)
        case "blue":
            await visitor.tap(visitor.blue_button)
        case "tap":
            controls = ".component-button, .is-open .select-option, .modal-choice, .modal-actions button"
            await page.keyboard.press("Shift")  # any key lets the page scroll to an older card
            await visitor.tap(page.locator(controls).filter(has_text=rest, visible=True).last)
        case "menu":
            await visitor.tap(form_or_card.locator(".select-trigger").first)
        case "fill":
            label, _equals, text = rest.partition("=")
            await visitor.form.get_by_label(label).fill(text)
        case "card":
            await whole_picture(visitor, form_or_card, rest)
        case "page":
            await page.screenshot(path=rest)
        case _:
            raise SystemExit(f"Unknown step: {step}")


async def whole_picture(visitor, element, path=None):
    """In a window tall enough for all of it, and without the empty width beside a card."""
    page, size = visitor.page, visitor.page.viewport_size
    await page.mouse.move(0, 0)
    await visitor.form.evaluate_all("forms => forms.forEach(form => form.style.maxHeight = 'none')")
    await page.set_viewport_size({**size, "height": _TALL_WINDOW})
    await visitor.wait()
    box = await element.bounding_box()
    if element is visitor.newest and await element.locator(".embed-card").count():
        parts = await element.locator(".embed-card, .component-button, .select-trigger").all()
        if edges := [part["x"] + part["width"] for part in [await each.bounding_box() for each in parts]]:
            box["width"] = min(box["width"], max(edges) + 16 - box["x"])
    png = await page.screenshot(path=path, clip=box)
    await page.set_viewport_size(size)
    await visitor.wait()
    return png


async def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("steps", nargs="+", metavar="STEP")
    parser.add_argument("--size", choices=SIZES, default="desktop")
    parser.add_argument("--language", choices=LOCALES, default="en")
    parser.add_argument(
        "--ruleset", choices=[*RULESETS, "none"], default="witcher", help="none: an empty channel"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="2 for pictures of twice the resolution")
    given = parser.parse_args()
    ruleset = None if given.ruleset == "none" else given.ruleset
    async with visit(given.size, given.language, ruleset, given.seed, given.scale) as visitor:
        for step in given.steps:
            await play(visitor, step)


if __name__ == "__main__":
    asyncio.run(main())
