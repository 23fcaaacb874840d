"""The store's errors. In every case nothing was written."""

from typing import Literal

Reason = Literal["locked", "full", "down"]


class StoreError(Exception):
    pass


class Conflict(StoreError):
    """The stored state is not the one that the write was made from."""


class Duplicate(StoreError):
    """This interaction is already in the log."""


class Unavailable(StoreError):
    """The database cannot serve just now. The driver's error is the cause."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason: Reason = reason


class Unusable(StoreError):
    """The database or its URL needs the host's attention. The message says what to do."""
