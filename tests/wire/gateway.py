"""The WebSocket half: sessions that identify, get events, and resume with those they missed."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.wire import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
BEFORE_HELLO = "close before HELLO"


class Session:
    def __init__(self, socket, identify):
        self.id = str(payloads.snowflake())
        self.socket = socket
        self.identify = identify
        self.shard = identify.get("shard", [0, 1])
        self.sequence = 0
        self.resumes = 0
        self.recent = deque(maxlen=1000)

    def serves(self, guild_id):
        return (guild_id >> 22) % self.shard[1] == self.shard[0]

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)


class Gateway:
    def __init__(self, discord):
        self._discord = discord
        self.sessions = []  # oldest first
        self.refuse_with = None  # a close code for every identify
        self.failures = deque()  # for the next connections: an HTTP status, or BEFORE_HELLO
        self.attempts = 0  # to connect
        self.accepting = asyncio.Event()  # clear it to keep new connections waiting
        self.accepting.set()

    def session(self, guild_id):
        """The newest session that serves a server."""
        return next(session for session in reversed(self.sessions) if session.serves(guild_id))

    async def drop(self, *, resumable=True):
        """Cut every connection. Events sent meanwhile arrive when the bot resumes."""
        connected = [session for session in self.sessions if session.socket is not None]
        if not resumable:
            self.sessions.clear()
        for session in connected:
            socket, session.socket = session.socket, None
            await socket.close(code=4000)

    async def handle(self, request):
        self.attempts += 1
        self._discord.changed()
        await self.accepting.wait()
        failure = self.failures.popleft() if self.failures else None
        if isinstance(failure, int):
            return web.Response(status=failure)
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        if failure == BEFORE_HELLO:
            await socket.close(code=1001)
            return socket
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        handlers = {HEARTBEAT: self._heartbeat, IDENTIFY: self._identify, RESUME: self._resume}
        with suppress(ConnectionError):
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and (sent := json.loads(frame.data))["op"] in handlers:
                    await handlers[sent["op"]](socket, sent["d"])
                    self._discord.changed()
        for session in self.sessions:
            if session.socket is socket:
                session.socket = None
        self._discord.changed()
        return socket

    async def _heartbeat(self, socket, sequence):
        await socket.send_json({"op": HEARTBEAT_ACK})

    async def _identify(self, socket, identify):
        discord = self._discord
        if code := self.refuse_with or (identify["token"] != discord.token and 4004):
            await socket.close(code=code)
            return
        session = Session(socket, identify)
        guilds = list(filter(session.serves, discord.guilds))
        ready = {
            "v": 10,
            "user": payloads.bot_user(),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": session.id,
            "resume_gateway_url": discord.gateway_url,
            "shard": session.shard,
            "application": {"id": str(discord.application_id), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for guild_id in guilds:
            if guild_id not in discord.unavailable:
                await session.dispatch("GUILD_CREATE", payloads.guild(guild_id) | {"unavailable": False})
        self.sessions.append(session)

    async def _resume(self, socket, resume):
        session = next((session for session in self.sessions if session.id == resume["session_id"]), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        seen = resume["seq"]
        while missed := [(sequence, frame) for sequence, frame in session.recent if sequence > seen]:
            for _, frame in missed:
                await socket.send_str(frame)
            seen = missed[-1][0]
        session.socket = socket
        session.resumes += 1
        await session.dispatch("RESUMED", {})
