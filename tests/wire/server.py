"""The HTTP half, and the one object that a test holds."""

import asyncio
import json
from collections import Counter

from aiohttp import web

from tests.wire import payloads
from tests.wire.calls import UNKNOWN_INTERACTION, Call, Fault, read_body
from tests.wire.gateway import Gateway
from tests.wire.seat import DEFERRALS, PATIENCE, Seat

GUILD = 1000 << 22
CHANNEL = 2000
ROUTES = [
    ("POST", "/interactions/{id}/{token}/callback", "reply"),
    ("POST", "/webhooks/{application}/{token}", "followup"),
    ("PATCH", "/webhooks/{application}/{token}/messages/{message}", "edit"),
    ("DELETE", "/webhooks/{application}/{token}/messages/{message}", "delete"),
    ("POST", "/channels/{channel}/messages", "post"),
    ("PATCH", "/channels/{channel}/messages/{message}", "edit"),
    ("PUT", "/applications/{application}/commands", "sync"),
    ("GET", "/applications/{application}/guilds/{guild}/commands", "commands"),
    ("GET", "/users/@me", "me"),
    ("GET", "/oauth2/applications/@me", "application"),
    ("GET", "/gateway/bot", "gateway"),
]
RESPONSES_WITH_A_MESSAGE = {4, 7}


class Discord:
    """With `record=False` nothing is kept once an interaction is answered, for long runs."""

    def __init__(self, *, guilds=(GUILD,), record=True):
        self.token = "loopback.bot-token.0123456789"
        self.application_id = payloads.BOT_ID
        self.application = {}  # fields to change in the application's description
        self.app_permissions = payloads.MAY_POST
        self.guilds = set(guilds)
        self.unavailable = set()
        self.without_bot_user = set()  # servers that have installed only the commands
        self.gateway = Gateway(self)
        self.interactions = {}
        self.calls = []
        self.counts = Counter()  # of calls, by kind
        self.faults = []
        self._record = record
        self._uploads = {}
        self._change = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        for method, path, kind in ROUTES:
            app.router.add_route(method, f"/api/v10{path}", self._handle, name=f"{kind}.{method}.{path[1:5]}")
        app.router.add_get("/gateway", self.gateway.handle)
        app.router.add_get("/attachments/{name}", self._download)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{port}/api/v10"
        self.gateway_url = f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    @property
    def settings(self):
        """The environment that points a bot here."""
        return {
            "DISCORD_TOKEN": self.token,
            "DISCORD_API_URL": self.api_url,
            "DISCORD_GATEWAY_URL": self.gateway_url,
        }

    def seat(
        self,
        user=1,
        *,
        channel=CHANNEL,
        guild=GUILD,
        locale="en-US",
        permissions=payloads.MAY_POST,
        thread=False,
    ):
        return Seat(self, user, channel, guild, locale, permissions, thread)

    def upload(self, name, content):
        """An attachment, as an interaction describes it."""
        self._uploads[name] = content
        url = self.api_url.replace("api/v10", f"attachments/{name}")
        return {"id": "1", "filename": name, "size": len(content), "url": url, "proxy_url": url}

    def inject(self, kind, **fault):
        """`inject("reply", status=429)`, `inject("edit", **EXPIRED_TOKEN)`, `inject("post", delay=2)`"""
        self.faults.append(Fault(kind, **fault))

    def received(self, kind):
        return [call for call in self.calls if call.kind == kind]

    def edits_of(self, card):
        return [edit for edit in self.received("edit") if edit.message_id == card.message_id]

    async def posted(self, channel):
        """The bot's first ordinary message in a channel."""
        posts = await self.until(lambda: [c for c in self.received("post") if c.channel_id == channel])
        return posts[0]

    async def add_bot_to(self, guild_id):
        self.guilds.add(guild_id)
        await self.gateway.session(guild_id).dispatch("GUILD_CREATE", payloads.guild(guild_id))

    async def remove_bot_from(self, guild_id):
        self.guilds.remove(guild_id)
        await self.gateway.session(guild_id).dispatch("GUILD_DELETE", {"id": str(guild_id)})

    async def until(self, found, within=PATIENCE):
        """Wait for `found()` to be true of what the bot has sent, and return it."""
        async with asyncio.timeout(within):
            while not (result := found()):
                self._change.clear()
                await self._change.wait()
        return result

    def changed(self):
        self._change.set()

    async def _download(self, request):
        return web.Response(body=self._uploads[request.match_info["name"]])

    async def _handle(self, request):
        where = request.match_info
        call = Call(where.route.name.partition(".")[0], *await read_body(request))
        interaction = None
        if "token" in where:
            call.interaction_id = int(where["token"].rpartition("-")[2])
            interaction = self.interactions.get(call.interaction_id)
        call.channel_id = interaction.channel_id if interaction else int(where.get("channel", 0))
        if where.get("message", "").isdecimal():
            call.message_id = int(where["message"])
        elif where.get("message") and interaction and interaction.answered.done():
            call.original = interaction.answered.result()
            call.message_id = call.original.message_id
        self.counts[call.kind] += 1
        if self._record:
            self.calls.append(call)
            self.changed()
        fault = await self._fault(call.kind) or self._refusal(request, call, interaction)
        if interaction:
            interaction.calls.append(call)
        self.changed()
        if fault:
            call.status = fault.status
            error = {"message": "Refused", "code": fault.code, "retry_after": fault.retry_after}
            return _json(error, fault.status)
        if call.kind == "reply":
            interaction.answered.set_result(call)
            if not self._record and call.body["type"] not in DEFERRALS:
                del self.interactions[interaction.id]
        return _json(self._answer(call))

    async def _fault(self, kind):
        fault = next((fault for fault in self.faults if fault.kind == kind and fault.times > 0), None)
        if fault is None:
            return None
        fault.times -= 1
        await asyncio.sleep(fault.delay)
        return fault if fault.status else None

    def _refusal(self, request, call, interaction):
        if call.interaction_id is None and request.headers.get("Authorization") != f"Bot {self.token}":
            return Fault(call.kind, 401)
        installed = (self.guilds, self.without_bot_user)
        if call.kind == "commands" and not any(int(request.match_info["guild"]) in ids for ids in installed):
            return Fault(call.kind, 403, 50001)  # missing access
        if call.kind == "reply" and interaction is None:
            return Fault(call.kind, **UNKNOWN_INTERACTION)
        if call.kind == "reply" and interaction.answered.done():
            return Fault(call.kind, 400, 40060)  # already acknowledged
        if call.kind != "reply" and interaction and not interaction.answered.done():
            return Fault(call.kind, 404, 10015)  # a token is no webhook until the first response
        return None

    def _answer(self, call):
        match call.kind:
            case "reply":
                answer = {"interaction": {"id": str(call.interaction_id)}}
                if call.body["type"] in RESPONSES_WITH_A_MESSAGE:
                    message = payloads.message(call.message_id, call.channel_id, call.data)
                    answer["interaction"]["response_message_id"] = message["id"]
                    answer["resource"] = {"type": call.body["type"], "message": message}
                return answer
            case "sync":
                ids = {"id": "1", "application_id": str(self.application_id)}
                return [command | ids for command in call.body]
            case "commands":
                return []
            case "me":
                return payloads.bot_user()
            case "application":
                return payloads.application(self.application_id) | self.application
            case "gateway":
                return {"url": self.gateway_url, "shards": 1, "session_start_limit": {}}
        return payloads.message(call.message_id, call.channel_id, call.data)


def _json(body, status=200):
    # discord.py wants exactly this content type, and retries a 429 only if it has a Via header.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
