"""Sends Discord the slash commands, but only when they have changed: it allows 200 creations a day."""

import hashlib
import json
import logging
from typing import Any

from discord.ext import commands

from cogs.discord_internals import put_commands
from models.rows import SyncRow
from models.store import Store

logger = logging.getLogger(__name__)


async def sync_commands(bot: commands.AutoShardedBot, store: Store) -> None:
    application_id = bot.application_id
    assert application_id
    payload = await translated_commands(bot)
    fingerprint = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
    if await store.synced_commands(application_id) != fingerprint:
        await put_commands(bot, application_id, payload)
        await store.commit(SyncRow(application_id, fingerprint))
        logger.info("Sent %d commands to Discord", len(payload))


async def translated_commands(bot: commands.AutoShardedBot) -> list[dict[str, Any]]:
    tree, translator = bot.tree, bot.tree.translator
    assert translator
    return [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
