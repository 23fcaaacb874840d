"""Threads for work that would hold the event loop. Each kind has its own, so none can starve another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Workers:
    def __init__(self, name: str, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, name)

    async def run(
        self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._pool, partial(work, *args, **kwargs))


# Threads share one interpreter lock, so more of them would only slow the event loop.
PICTURES = Workers("pictures", 2)
TURNS = Workers("turns", 2)  # what a table waits for: a big fight's rules, a search among many names
FILES = Workers("files", 1)  # imports, exports, logs and odds
