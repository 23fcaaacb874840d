"""`runda demo`: the real cogs, service and database behind a local page that looks like Discord."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import simcord
from simcord import interactions

from bot.client import Runda
from cogs.language import language
from combat.rulesets import RULESETS
from combat.sheets.stats import write_sheet
from combat.text import _

_LOCALES = {"en": "en-US", "ru": "ru", "sv": "sv-SE"}
_MAP = (
    "............ .###....T... .#.......... .#.......%%. .......C.... .......C.... ..T......... ............"
)
_GHOULS_OR_OGRE = 1  # among each game's ready creatures
_ENEMIES = {"witcher": 4, "d20": 1}


def main(port: int | None, code: str, ruleset: str) -> None:
    async def serve() -> None:
        async with demo(port, code, ruleset) as preview:
            print(
                f"The demo is at {preview.url}\nSwitch between the GM and the player there. Ctrl+C stops it.",
                flush=True,
            )
            await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()

    with suppress(KeyboardInterrupt):
        asyncio.run(serve())


@asynccontextmanager
async def demo(port: int | None, code: str, ruleset: str) -> AsyncIterator[Any]:
    simulated = interactions.base_payload

    def as_a_person_would(backend: Any, **details: Any) -> Any:
        """The simulation knows one language, and its clock stands still."""
        backend.advance_clock(2)
        record, payload = simulated(backend, **details)
        return record, {**payload, "locale": _LOCALES[code]}

    with TemporaryDirectory() as folder, patch.object(interactions, "base_payload", as_a_person_would):
        bot = Runda(f"sqlite:///{Path(folder) / 'demo.db'}", refresh_delay=0)
        async with simcord.run(bot) as env:
            env.backend.bot_user.name = "Runda"
            reader, guild = language(code), env.create_guild("Runda")
            channel = guild.create_text_channel("runda")
            gm, player = (
                guild.add_member(env.create_user(reader.plain(role))) for role in (_("GM"), _("Player"))
            )
            await _set_the_scene(channel, gm, player, code, ruleset)
            try:
                async with env.preview(channel, viewers=[gm, player], layout="channel", port=port) as preview:
                    yield preview
            finally:
                await bot.store.close()


async def _set_the_scene(channel: Any, gm: Any, player: Any, code: str, ruleset: str) -> None:
    rules = RULESETS[ruleset]
    creatures, characters = rules.formats.ready_made(code)
    enemy = creatures[_GHOULS_OR_OGRE]
    await gm.slash(channel, "combat start", ruleset=ruleset)
    for character in characters[:2]:
        await player.slash(
            channel, "join", name=character.name, stats=write_sheet(character.sheet, rules.vocabulary)
        )
    stats = write_sheet(enemy.sheet, rules.vocabulary)
    await gm.slash(channel, "npc add", name=enemy.name, count=_ENEMIES[ruleset], stats=stats, group=True)
    await gm.slash(channel, "map create", text=_MAP)
    await gm.slash(channel, "map place", who="party", at="D5:D6")
    await gm.slash(channel, "map place", who="enemies", at="J2:K3")
    await gm.slash(channel, "next")
