"""The bot and the floor side by side in this process, timed from the gateway event to the reply."""

import asyncio
import math
import random
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import discord
from discord.app_commands import Command
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from benchmarks.floor import floor_bot
from bot.client import Runda
from tests.wire import Discord, payloads, slash
from tests.wire.calls import Call
from tests.wire.seat import DEFERRALS, PATIENCE

UPDATE = 7  # Discord's type for a reply that replaces the message which was pressed


class HttpStub(AsyncWebhookAdapter):
    """Takes the place of HTTP. A reply counts as sent once it is serialised.

    An answer can be several calls in a row, such as a private "Done" and then the card. The last one counts.
    """

    def __init__(self):
        super().__init__()
        self.awaited = {}  # a future for each interaction, which is done once it has an answer
        self.answers = {}
        self.pressed = {}  # the message that each interaction came from
        self.calls = 0

    async def request(self, route, session, *, payload=None, multipart=None, files=None, **_rest):
        body = multipart[0]["value"] if multipart else discord.utils._to_json(payload)
        sent = time.perf_counter()
        self.calls += 1
        interaction_id = int(route.webhook_token.rpartition("-")[2])
        kind = "reply" if route.path.endswith("/callback") else "followup"
        attached = {file.filename: file.fp.read() for file in files or ()}
        call = Call(kind, discord.utils._from_json(body), attached, interaction_id, at=sent)
        if kind == "reply" and call.body["type"] == UPDATE:
            call.message_id = self.pressed[interaction_id]
        is_deferral = kind == "reply" and call.body["type"] in DEFERRALS
        is_tracker_edit = route.method == "PATCH" and not route.url.endswith("@original")
        if not is_deferral and not is_tracker_edit:
            self.answers[interaction_id] = call
            if answered := self.awaited.pop(interaction_id, None):
                answered.set_result(None)
        if kind == "reply":
            return {"interaction": {"id": interaction_id, "response_message_id": call.message_id}}
        return payloads.message(call.message_id, 0, call.body)


class Bench:
    def __init__(self, server, bot, floor, database):
        self.server, self.bot, self.database = server, bot, database
        self.patience = PATIENCE
        self.tried = set()  # commands and the routes of custom ids
        self._floor, self.stub = floor, HttpStub()

    async def send(self, seat, action, on=None, *, to=None):
        """The reply, and the seconds that it took."""
        async_context.set(self.stub)
        payload = seat.payload(action, on=on)
        replied = self.stub.awaited[int(payload["id"])] = asyncio.get_running_loop().create_future()
        self.stub.pressed[int(payload["id"])] = on and on.message_id
        async with asyncio.timeout(self.patience):
            started = time.perf_counter()
            (to or self.bot)._connection.parse_interaction_create(payload)
            await replied
        del self.stub.pressed[int(payload["id"])]
        reply = self.stub.answers.pop(int(payload["id"]))
        return reply, reply.at - started

    async def floor(self):
        """The first run is dropped: it is slowed by what the bot has left in the processor's caches."""
        for _ in range(2):
            _reply, seconds = await self.send(self.server.seat(), slash("floor"), to=self._floor)
        return seconds

    def commands(self):
        return [command for command in self.bot.tree.walk_commands() if isinstance(command, Command)]

    def offered(self):
        """Every command, and every route of a custom id."""
        return {*(f"/{command.qualified_name}" for command in self.commands()), *self.bot.dispatcher.routes}

    def writes(self):
        """A number that changes when the bot has committed anything."""
        return self.database.execute("PRAGMA data_version").fetchone()


@asynccontextmanager
async def open_bench(seed=0, **bot_options):
    """Both bots log in to the loopback server, which also serves attachments. Dice are seeded."""
    dice = random.Random(seed)
    with TemporaryDirectory() as folder:
        file = Path(folder, "runda.db")
        bot = Runda(f"sqlite:///{file}", roller=lambda sides: dice.randint(1, sides), **bot_options)
        async with Discord() as server, bot, floor_bot(Path(folder, "floor.db")) as floor:
            with patch.object(discord.http.Route, "BASE", server.api_url):
                await bot.login(server.token)
                await floor.login(server.token)
                for limit in (bot.dispatcher.action_rate, bot.dispatcher.suggestion_rate):
                    limit.a_minute = math.inf  # one GM plays far faster than a person could
                with closing(sqlite3.connect(file)) as database:
                    yield Bench(server, bot, floor, database)
                await bot.dispatcher.drain()
