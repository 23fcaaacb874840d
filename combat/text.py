"""Text that is not translated yet. The cogs translate it for each reader."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct


class Term(StrEnum):
    """A word of the game. Its value is its English label, and is also what gets stored."""


class Phrase(Struct, frozen=True, array_like=True):
    """A string of the catalogues, with the values for its `{blanks}`."""

    message: str
    blanks: dict[str, "Text"]
    plural: str | None = None


# A phrase or term is translated, a list is joined with commas, and a plain string is a user's own text.
Text: TypeAlias = Phrase | Term | str | int | Sequence["Text"]


def _(message: str, /, **blanks: Text) -> Phrase:
    return Phrase(message, blanks)


def ngettext(singular: str, plural: str, n: int, /, **blanks: Text) -> Phrase:
    return Phrase(singular, {"n": n, **blanks}, plural)


def N_(message: str) -> str:  # noqa: N802 - gettext's name for this marker
    """Mark a string for the catalogue, and leave it as it is."""
    return message


def lines_of(first: Phrase, *others: Phrase) -> Phrase:
    """One below the other."""
    for other in others:
        first = _("{first}\n{then}", first=first, then=other)
    return first


def term(stored: str) -> Phrase:
    """Mark a term for translation, when storage has turned it into a plain string."""
    return Phrase(stored, {})
