"""The least that discord.py accepts for each of Discord's objects."""

import time
from itertools import count

DISCORD_EPOCH_MS = 1_420_070_400_000
LONG_AGO = "2020-01-01T00:00:00+00:00"
BOT_ID = 900
MAY_POST = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 38  # view, send, embed, attach, send in threads
EPHEMERAL = 64

_serial = count()


def snowflake():
    return (time.time_ns() // 1_000_000 - DISCORD_EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def bot_user():
    return user(BOT_ID) | {"username": "Runda", "bot": True}


def application(application_id):
    return {
        "id": str(application_id),
        "name": "Runda",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
    }


def guild(guild_id):
    return {"id": str(guild_id), "name": "Table", "owner_id": "0", "member_count": 2}


def channel(channel_id):
    return {"id": str(channel_id), "type": 0, "name": "table", "position": 0, "permission_overwrites": []}


def thread(thread_id):
    return {
        "id": str(thread_id),
        "type": 11,
        "name": "fight",
        "parent_id": "1",
        "owner_id": "1",
        "message_count": 0,
        "member_count": 0,
        "thread_metadata": {"archived": False, "auto_archive_duration": 60, "archive_timestamp": LONG_AGO},
    }


def member(user_id, permissions):
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": LONG_AGO,
        "flags": 0,
        "permissions": str(permissions),
    }


def message(message_id, channel_id, sent):
    """The message that Discord makes of what the bot `sent`."""
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": bot_user(),
        "content": sent.get("content") or "",
        "embeds": sent.get("embeds") or [],
        "components": sent.get("components") or [],
        "flags": sent.get("flags") or 0,
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "timestamp": LONG_AGO,
        "edited_timestamp": None,
    }
