"""Working through megabytes of text a piece at a time.

One call into `re` or `str` holds the interpreter lock until it returns, even on a worker thread.
"""

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

CheckTime: TypeAlias = Callable[[], None]  # raises a refusal once the work has run too long

_PIECE = 32_000  # characters
_LONGEST_MATCH = 100


def no_deadline() -> None:
    pass


def in_pieces(text: str) -> Iterator[str]:
    """The text in pieces that end at the end of a line, unless that line is longer than a piece."""
    start = 0
    while start < len(text):
        end = start + _PIECE
        if end < len(text):
            end = text.rfind("\n", start, end) + 1 or end
        yield text[start:end]
        start = end


def find_all(pattern: re.Pattern[str], text: str, check_time: CheckTime) -> Iterator[re.Match[str]]:
    """As `finditer`, for a pattern whose matches are short."""
    start = 0
    while start < len(text):
        check_time()
        end = resume = start + _PIECE
        for found in pattern.finditer(text, start, end + _LONGEST_MATCH):
            if found.start() >= end:
                break
            resume = max(end, found.end())
            yield found
        start = resume
