"""Splitting lists and reading signed numbers, for any field."""

import re
from functools import cache

SIGNED = r"[+-] ?\d{1,4}"


@cache
def _separator(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\([^()]*(?:\([^()]*\)[^()]*)*\)|((?:{pattern})+)", re.IGNORECASE)


def split(text: str, separator: str = "[,;]") -> list[tuple[str, str]]:
    """The parts between separators that are outside brackets, each after its separator."""
    parts, start, before = [], 0, ""
    for found in _separator(separator).finditer(text):
        if found[1]:
            parts.append((before, text[start : found.start()].strip()))
            start, before = found.end(), found[1].lower()
    parts.append((before, text[start:].strip()))
    return [(before, part) for before, part in parts if part.strip("-.* ")]


def listed(text: str) -> list[str]:
    return [part for _before, part in split(text)]


def signed(text: str) -> int:
    return int(text.replace(" ", ""))
