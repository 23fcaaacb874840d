"""`GET /health`: 200 while the gateway and the database both answer, and 503 otherwise."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.client import Runda
from bot.errors import Stop
from models.errors import Unavailable


@asynccontextmanager
async def health_endpoint(bot: Runda, host: str, port: int) -> AsyncIterator[None]:
    async def health(request: web.Request) -> web.Response:
        checks = {
            "gateway": bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values()),
            "database": await _database_answers(bot),
        }
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    app = web.Application()
    app.router.add_get("/health", health)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise Stop(f"Cannot listen on HEALTH_HOST {host}, HEALTH_PORT {port}: {error.strerror}") from None
        yield
    finally:
        await runner.cleanup()


async def _database_answers(bot: Runda) -> bool:
    try:
        await bot.store.settings(0)
    except Unavailable:
        return False
    return True
