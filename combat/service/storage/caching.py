"""The kind of cache that the service uses."""

from collections.abc import Callable
from typing import Any, TypeVar

from cachetools import TTLCache

Value = TypeVar("Value")

FRESH_FOR = 300  # seconds; a purge, or `/forget` in another process, can delete what a cache holds


def cache(capacity: int, weigh: Callable[[Value], int] = lambda _value: 1) -> "TTLCache[Any, Value]":
    """Evicts the least recently used. A value weighs at most half the capacity, so it can't evict all."""
    return TTLCache(capacity, FRESH_FOR, getsizeof=lambda value: min(weigh(value), capacity // 2))
