"""Plays a round with a map against an installed bot: `python -m tests.wire.round path/to/runda`."""

import asyncio
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.wire import Discord, Process, slash

GM, PLAYER = 11, 12
ROUND_NAMES = {"en-US": "round", "ru": "раунд", "sv-SE": "runda"}
MAP_NAMES = {"en-US": "map", "ru": "карта", "sv-SE": "karta"}


async def play_round(discord, locale="en-US", channel=2000):
    """Three combatants on a map, so the fourth `/next` begins round 2. Returns the four turn cards."""
    gm, player = (discord.seat(user, channel=channel, locale=locale) for user in (GM, PLAYER))
    await gm.play(slash("combat start", ruleset="witcher"))
    await player.play(slash("join", name="Geralt"))
    await gm.play(slash("npc add", name="Ghoul", count=2))
    await gm.play(slash("map create", width=10, height=10))
    await gm.play(slash("map place", who="party", at="B2"))
    await gm.play(slash("map place", who="enemies", at="H7:H8"))
    cards = [await gm.play(slash("next")) for _ in range(4)]

    for card, number in zip(cards, (1, 1, 1, 2), strict=True):
        assert re.search(rf"{ROUND_NAMES[locale]} {number}\b", card.text, re.IGNORECASE), card.text
        assert card.files["map.png"].startswith(b"\x89PNG")
        assert MAP_NAMES[locale] in card.data["attachments"][0]["description"].lower()
    turns = [card.data["content"] for card in cards[:3]]
    for name in ("Geralt", "Ghoul 1", "Ghoul 2"):
        assert sum(name in turn for turn in turns) == 1, turns
    assert f"<@{PLAYER}>" in next(turn for turn in turns if "Geralt" in turn), turns
    return cards


async def play(executable, folder):
    async with Discord() as discord, Process(discord, folder, executable) as runda:
        for channel, locale in enumerate(ROUND_NAMES, 2000):
            await play_round(discord, locale, channel)
        assert await runda.stop() == 0
        assert "Traceback" not in runda.output


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(play(Path(sys.argv[1]).absolute(), scratch))
    print(f"{sys.argv[1]} played a round with a map in each language.")
