"""Splitting lists and prose, and reading signed numbers, for any field."""

import re
from functools import cache

from combat.sheets.importing.formats import MAX_REPORTED

SIGNED = r"[+-] ?\d{1,4}"
RULE = re.compile(r"[-:=_*#\s]*")  # a line that only divides
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\)){0,400}+\)")


@cache
def _separator(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\([^()]*(?:\([^()]*\)[^()]*)*\)|((?:{pattern})+)", re.IGNORECASE)


def split(text: str, separator: str = "[,;]") -> list[tuple[str, str]]:
    """Splits at the separators outside brackets. Each pair is the separator before a part, and the part."""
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


def masked(text: str) -> str:
    """The text at the same length, with underscores for all that is in brackets."""
    return _BRACKETS.sub(lambda found: f"({'_' * (len(found[0]) - 2)})", text)


def paragraphs(text: str) -> tuple[str, ...]:
    """One for each line, but a line that was wrapped in the middle of a sentence is joined up again."""
    unwrapped = re.sub(r"(?<=[^.:\s]) ?\n(?=[a-z(])|(?<=,) ?\n", " ", text)
    lines = unwrapped.split("\n", 4 * MAX_REPORTED)
    return tuple(" ".join(line.lstrip("# ").split()) for line in lines if not RULE.fullmatch(line))
