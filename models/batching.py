"""Serves many callers with one call to the database, whose cost is mostly the same for one row or fifty."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from models.errors import Unavailable

Request = TypeVar("Request")
Result = TypeVar("Result")


class Batcher(Generic[Request, Result]):
    """A request is served at once if no batch is under way, and else in the next batch.

    `serve` returns a result for each request, or raises an error and has changed nothing.
    """

    def __init__(self, serve: Callable[[list[Request]], Awaitable[Sequence[Result]]]) -> None:
        self._serve = serve
        self._waiting: list[tuple[Request, asyncio.Future[Result]]] = []
        self._task: asyncio.Task[None] | None = None

    async def submit(self, request: Request) -> Result:
        """A caller that is cancelled stops waiting, and its request is still served."""
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, result))
        if self._task is None:
            self._task = asyncio.create_task(self._serve_waiting())
        return await result

    async def drain(self) -> None:
        """Wait until no request is left."""
        if self._task:
            await asyncio.shield(self._task)

    async def _serve_waiting(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._serve_batch(batch)
        finally:
            self._task = None

    async def _serve_batch(self, batch: list[tuple[Request, asyncio.Future[Result]]]) -> None:
        try:
            results = await self._serve([request for request, _future in batch])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Unavailable):
                # One request is at fault. Halving the batch finds it, and lets the others through.
                middle = len(batch) // 2
                await self._serve_batch(batch[:middle])
                await self._serve_batch(batch[middle:])
                return
            for _request, future in batch:
                if not future.cancelled():
                    future.set_exception(error)
        else:
            for (_request, future), result in zip(batch, results, strict=True):
                if not future.cancelled():
                    future.set_result(result)
