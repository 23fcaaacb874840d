"""Makes the pictures of the README and the manual again: python -m tests.browser.manual"""

import asyncio
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.browser.pictures import play, whole_picture
from tests.browser.visitor import visit

DOCS = Path(__file__).parents[2] / "docs"
FIRST_FIGHT = (
    *("as GM", "/combat start ruleset:witcher", "card lobby"),
    *("as Player", "/join name:★ Witcher", "as GM", "/npc add name:★ Ghoul count:2 group:true"),
    *("blue", "card turn", "blue", "card blows", "blue", "blue", "card defence", "blue", "card answered"),
)
AREA = (
    *("as GM", "/combat start ruleset:witcher", "as Player", "/join name:★ Alchemist init:=20", "as GM"),
    *("/npc add name:★ Ghoul count:3 group:true", "/map create width:12 height:7"),
    *("/map place who:Alchemist at:C4", "/map place who:enemies at:I3:J5", "/next", "tap Shrapnel bomb"),
)


async def first_fight():
    async with visit("phone", ruleset=None, seed=2) as visitor:
        for step in FIRST_FIGHT:
            if step.startswith("card "):
                save(await picture(visitor), DOCS / "pictures" / f"{step.removeprefix('card ')}.png")
            else:
                await play(visitor, step)
        while await visitor.blue_button.count():
            await play(visitor, "blue")
        save(await picture(visitor), DOCS / "pictures" / "recap.png")


async def readme():
    """The demo of each game after its first tap, side by side."""
    cards = []
    for ruleset in ("witcher", "d20"):
        async with visit("desktop", ruleset=ruleset) as visitor:
            await play(visitor, "blue")
            cards.append(await picture(visitor))
    size = (sum(card.width for card in cards), max(card.height for card in cards))
    both = Image.new("RGB", size, cards[0].getpixel((0, 0)))
    both.paste(cards[0], (0, 0))
    both.paste(cards[1], (cards[0].width, 0))
    save(both, DOCS / "cards.png")


async def area():
    async with visit("phone", ruleset=None) as visitor:
        for step in AREA:
            await play(visitor, step)
        save(await picture(visitor), DOCS / "pictures" / "area.png")


async def forecast():
    party = [
        f"/npc add name:★ {name} side:party stats:makes saves"
        for name in ("Witcher", "Archer", "Mage", "Soldier")
    ]
    enemies = ("/npc add name:★ Ghoul count:6 group:true", "/npc add name:★ Bear")
    async with visit("desktop", ruleset=None) as visitor:
        for step in ("as GM", "/combat start ruleset:witcher", *party, *enemies, "/combat forecast"):
            await play(visitor, step)
        save(await picture(visitor), DOCS / "pictures" / "forecast.png")


async def picture(visitor):
    return Image.open(BytesIO(await whole_picture(visitor, visitor.newest))).convert("RGB")


def save(image, path):
    image.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)


if __name__ == "__main__":
    asyncio.run(first_fight())
    asyncio.run(readme())
    asyncio.run(area())
    asyncio.run(forecast())
