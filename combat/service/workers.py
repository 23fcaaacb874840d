"""Threads for work that would hold the event loop. Each kind has its own, so none can starve another."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from combat.refusals import Refusal
from combat.text import _

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MAX_SECONDS = 20  # of processor time, for one job


class Workers:
    def __init__(self, name: str, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, name)
        self._user_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def run(
        self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._pool, partial(work, *args, **kwargs))

    async def run_for(
        self, user: int, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """A user has one job in the queue at a time, so that others wait for at most one of theirs."""
        async with self._user_locks.setdefault(user, asyncio.Lock()):
            return await self.run(work, *args, **kwargs)


def time_limit() -> Callable[[], None]:
    """Returns a check for a job to call as it goes. It counts this thread's CPU time, so call it there."""
    deadline = time.thread_time() + MAX_SECONDS

    def check_time() -> None:
        if time.thread_time() > deadline:
            raise Refusal(
                _(
                    "I stopped after {limit} seconds, and changed nothing. Try fewer at a time.",
                    limit=MAX_SECONDS,
                )
            )

    return check_time


# Threads share one interpreter lock, so more of them would only slow the event loop.
PICTURES = Workers("pictures", 2)
TURNS = Workers("turns", 2)  # what players wait for: a big fight's rules, a search among many names
FILES = Workers("files", 1)  # logs, odds and a fight's export
LIBRARY = Workers("library", 1)  # imports and exports of sheets, which can take seconds
