"""`runda doctor`: checks the token, the database and its migrations, and changes nothing."""

import asyncio
import os
from pathlib import Path

import discord

from bot.errors import PORTAL, Stop, talking_to_discord
from bot.run import invite_link
from bot.settings import Settings
from models.engines import describe, parse_url, sqlite_file
from models.errors import Unusable
from models.files import verify
from models.schema import is_current


async def doctor(settings: Settings) -> None:
    healthy = True
    for name, check in (("Token", _token), ("Database", _database)):
        try:
            print(f"ok    {name}: {await check(settings)}")
        except (Stop, Unusable) as fault:
            healthy = False
            print(f"FAIL  {name}: {fault}".replace("\n", "\n      "))
    if not healthy:
        raise SystemExit(1)


async def _token(settings: Settings) -> str:
    with talking_to_discord():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(settings.token())
    application = client.application
    assert application
    if application.interactions_endpoint_url:
        raise Stop(f"Commands go elsewhere. Clear Interactions Endpoint URL at {PORTAL}/{application.id}")
    if application.bot_require_code_grant:
        raise Stop(f"Invites will fail. Turn off Requires OAuth2 Code Grant at {PORTAL}/{application.id}/bot")
    return f"accepted for {client.user}. Invite: {invite_link(application.id)}"


async def _database(settings: Settings) -> str:
    url = parse_url(settings.database_url)
    file = sqlite_file(url)
    if file and not await asyncio.to_thread(_sound_file_exists, file):
        return f"{file} will be created at the first start."
    migrations = "up to date" if await is_current(url) else "due, and will run at the next start"
    return f"{describe(url)} answers. Migrations are {migrations}."


def _sound_file_exists(file: Path) -> bool:
    existing = [path for path in (file, *file.parents) if os.access(path, os.F_OK)]
    exists = existing[0] == file
    # SQLite writes its log beside the file, so the folder must be writable too.
    for path in existing[: 2 if exists else 1]:
        if not os.access(path, os.W_OK):
            raise Stop(f"This user may not write to {path}.")
    if exists:
        verify(file)
    return exists
