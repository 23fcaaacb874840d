"""A database belongs to one Discord application: under another, every server would count as left."""

import discord

from bot.errors import Stop, talking_to_discord
from bot.settings import Settings
from models.engines import describe, parse_url
from models.ownership import applications_of
from models.rows import SyncDrop, SyncRow
from models.store import Store

# Replies need no permission. These are for reminders, and for a card whose reply failed.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


async def log_in(settings: Settings) -> discord.AppInfo:
    """Ask Discord whose token this is, without connecting to the gateway."""
    with talking_to_discord():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(settings.token())
    assert client.application
    return client.application


async def require_own_database(database_url: str, application_id: int) -> set[int]:
    """Refuse another application's database. Changes nothing, and returns the applications that it lists."""
    url = parse_url(database_url)
    listed = await applications_of(url)
    if listed and application_id not in listed:
        raise Stop(
            f"{describe(url)} belongs to the Discord application {min(listed)}, "
            f"and DISCORD_TOKEN is that of {application_id}.\n"
            "Use that application's token, or set DATABASE_URL to another database.\n"
            "To move the database to this application on purpose, stop the bot and run: runda adopt"
        )
    return listed


async def claim(store: Store, application_id: int, listed: set[int]) -> None:
    """Make this the database's only application. Release 0.1.0 listed each one that it was started with."""
    if listed != {application_id}:
        await store.commit(*map(SyncDrop, listed), SyncRow(application_id, fingerprint=""))


async def adopt(settings: Settings) -> None:
    """`runda adopt`: move the database to the application of DISCORD_TOKEN."""
    application = await log_in(settings)
    url = parse_url(settings.database_url)
    listed = await applications_of(url)
    if not listed:
        raise Stop(
            f"No application has used {describe(url)}, so there is nothing to move. Check DATABASE_URL."
        )
    store = await Store.open(settings.database_url, exclusive=True)
    try:
        await claim(store, application.id, listed)
    finally:
        await store.close()
    print(f"{describe(url)} now belongs to {application.name} ({application.id}).")
    print(
        f"Invite it to each server within 30 days, or that server's data goes: {invite_link(application.id)}"
    )
