"""What the service keeps in memory."""

from collections.abc import Callable
from typing import Any, TypeVar

from cachetools import TTLCache

Value = TypeVar("Value")

FRESH_FOR = 300  # seconds; a purge, or `/forget` in another process, deletes behind a cache's back


def cache(capacity: int, weigh: Callable[[Value], int] = lambda _value: 1) -> "TTLCache[Any, Value]":
    """The least recently used make room. None counts for more than half, so none evicts all."""
    return TTLCache(capacity, FRESH_FOR, getsizeof=lambda value: min(weigh(value), capacity // 2))
