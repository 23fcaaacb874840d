"""`runda doctor`: checks the token, the database and its migrations, and changes nothing."""

import asyncio
import os
from collections.abc import Awaitable
from pathlib import Path

import discord

from bot.application import invite_link, log_in, require_own_database
from bot.errors import PORTAL, Stop
from bot.settings import Settings
from models.engines import describe, parse_url, sqlite_file
from models.errors import Unusable
from models.files import verify
from models.schema import is_current


async def doctor(settings: Settings) -> None:
    application: discord.AppInfo | None = None

    async def token() -> str:
        nonlocal application
        application = await log_in(settings)
        return _check_application(application)

    passed = [
        await _report("Token", token()),
        await _report("Database", _check_database(settings, application)),
    ]
    if not all(passed):
        raise SystemExit(1)


async def _report(name: str, check: Awaitable[str]) -> bool:
    try:
        print(f"ok    {name}: {await check}")
    except (Stop, Unusable) as fault:
        print(f"FAIL  {name}: {fault}".replace("\n", "\n      "))
        return False
    return True


def _check_application(application: discord.AppInfo) -> str:
    if application.interactions_endpoint_url:
        raise Stop(f"Commands go elsewhere. Clear Interactions Endpoint URL at {PORTAL}/{application.id}")
    if application.bot_require_code_grant:
        raise Stop(f"Invites will fail. Turn off Requires OAuth2 Code Grant at {PORTAL}/{application.id}/bot")
    return f"accepted for {application.name}. Invite: {invite_link(application.id)}"


async def _check_database(settings: Settings, application: discord.AppInfo | None) -> str:
    url = parse_url(settings.database_url)
    file = sqlite_file(url)
    if file and not await asyncio.to_thread(_check_file, file):
        return f"{file} will be created at the first start."
    migrations = "up to date" if await is_current(url) else "due, and will run at the next start"
    if application:
        await require_own_database(settings.database_url, application.id)
    return f"{describe(url)} answers. Migrations are {migrations}."


def _check_file(file: Path) -> bool:
    """Refuse a file that is damaged or can't be written. Returns whether it exists."""
    existing = [path for path in (file, *file.parents) if os.access(path, os.F_OK)]
    exists = existing[0] == file
    # SQLite writes its log beside the file, so the folder must be writable too.
    for path in existing[: 2 if exists else 1]:
        if not os.access(path, os.W_OK):
            raise Stop(f"This user may not write to {path}.")
    if exists:
        verify(file)
    return exists
