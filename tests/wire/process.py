"""The bot as a real process, in a folder of its own, pointed at the loopback Discord."""

import asyncio
import os
import sys
from pathlib import Path

from tests.wire.seat import PATIENCE

RUNDA = Path(sys.executable).with_name("runda")
# Nothing else is passed on, so that a developer's own token or database can never be reached.
INHERITED = ("PATH", "LANG", "LD_LIBRARY_PATH", "SYSTEMROOT")


class Process:
    """`command` is an executable, or a list that starts with one. Settings are environment variables."""

    def __init__(self, discord, folder, command=RUNDA, **settings):
        self._discord = discord
        self.folder = Path(folder)
        self._command = command if isinstance(command, list) else [command]
        self._child = None
        self.database = self.folder / "runda.db"
        self.output = ""  # of every run so far, both streams
        self.settings = {
            **{name: os.environ[name] for name in INHERITED if name in os.environ},
            "HOME": str(folder),
            "DATABASE_URL": f"sqlite:///{self.database}",
            **discord.settings,
            **settings,
        }

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, kind, error, traceback):
        await self.kill()
        if error:
            error.add_note(f"The process wrote:\n{self.output}")

    @property
    def pid(self):
        return self._child.pid

    async def start(self):
        """Return once it has identified on the gateway, and so can be sent interactions."""
        known = set(self._discord.gateway.sessions)
        await self.spawn()
        await self._until(lambda: set(self._discord.gateway.sessions) - known)

    async def spawn(self, *arguments):
        self._child = await asyncio.create_subprocess_exec(
            *self._command,
            *arguments,
            cwd=self.folder,
            env=self.settings,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read())

    async def prints(self, text):
        await self._until(lambda: text in self.output)

    async def wait(self):
        """The exit code."""
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reading)
        return self._child.returncode

    async def stop(self):
        """SIGTERM. Returns the exit code."""
        self._child.terminate()
        return await self.wait()

    async def kill(self):
        """`kill -9`"""
        if self._child:
            if self._child.returncode is None:
                self._child.kill()
            await self.wait()

    async def restart(self):
        await self.kill()
        await self.start()

    async def _until(self, found):
        await self._discord.until(lambda: found() or self._reading.done())
        if not found():
            raise RuntimeError(f"The process ended with {self._child.returncode}:\n{self.output}")

    async def _read(self):
        while chunk := await self._child.stdout.read(1 << 16):
            self.output += chunk.decode(errors="replace")
            self._discord.changed()
        await self._child.wait()
        self._discord.changed()
