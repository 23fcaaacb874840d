"""Gathers several refusals into one, so that a long sheet needs no try for each mistake."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from combat.refusals import Refusal
from combat.text import _

MOST_FAULTS = 4  # as many as fit in a message, each with its example


class Faults:
    def __init__(self, most: int) -> None:
        self._most, self._found = most, list[Refusal]()

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Keeps a refusal for later. Once there are `most` of them, they are raised together."""
        try:
            yield
        except Refusal as refusal:
            self._found.append(refusal)
            if len(self._found) >= self._most:
                self.raise_any()

    def raise_any(self) -> None:
        if len(self._found) == 1:
            raise self._found[0]
        if self._found:
            whys = (refusal.why for refusal in self._found)
            raise Refusal(reduce(lambda first, then: _("{first}\n\n{then}", first=first, then=then), whys))
