"""Matching what people type against what things are called."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from combat.refusals import Refusal
from combat.text import Phrase, _

T = TypeVar("T")

MAX_NAME = 80
DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_SEPARATORS = re.compile(r"[\s_-]+")
# Letters and marks that are drawn as nothing: fillers, the blank Braille cell, and variation selectors.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
_SHOWN_CANDIDATES = 8


def fold(text: str) -> str:
    """The form in which names are compared: case, spacing, dashes and ё make no difference."""
    return _fold(text) if len(text) <= 2 * MAX_NAME else _fold.__wrapped__(text)


@lru_cache(maxsize=8192)
def _fold(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).translate(DASHES).casefold().replace("ё", "е")
    return _SEPARATORS.sub(" ", plain).strip() or plain.strip()


def all_visible(text: str) -> bool:
    return text.isprintable() and (text.isascii() or not _BLANKS.search(text))


def visible(text: str) -> str:
    """Without the characters that reorder a line, or that let two names look the same."""
    if all_visible(text):
        return text
    return "".join(
        letter for letter in _BLANKS.sub("", text) if unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )


def clean(text: str) -> str:
    """A name as it is stored: on one line, within the limit, and without invisible characters."""
    name = " ".join(visible(" ".join(text.split())).split())
    if all(unicodedata.category(letter)[0] in "CZ" for letter in name):
        raise Refusal(_("A name can't be empty."))
    if len(name) > MAX_NAME:
        raise Refusal(_("A name can be at most {limit} characters long.", limit=MAX_NAME))
    return name


def pick(query: str, named: Mapping[str, T], unknown: Phrase) -> T:
    """The value for an exact name, or else for the only name with a word that starts with the query.

    A near miss is suggested in the refusal, never acted on.
    """
    if query in named:
        return named[query]
    wanted = fold(query)
    found = [name for name in named if fold(name) == wanted]
    # A number has to match whole: "Ghoul 1" is not short for "Ghoul 12".
    beginning = f" {wanted} " if wanted[-1:].isdigit() else f" {wanted}"
    found = found or [name for name in named if wanted and beginning in f" {fold(name)} "]
    if found and all(named[name] == named[found[0]] for name in found):
        return named[found[0]]
    if found:
        raise Refusal(_("Which one do you mean: {names}?", names=found[:_SHOWN_CANDIDATES]))
    if near := nearest(query, named):
        raise Refusal(_("{unknown} Did you mean {name}?", unknown=unknown, name=near))
    raise Refusal(unknown)


def nearest(query: str, names: Iterable[str], min_similarity: int = 60) -> str | None:
    """The name most like the query, if any reaches `min_similarity` percent."""
    found = process.extractOne(
        query, list(names), scorer=fuzz.ratio, processor=fold, score_cutoff=min_similarity
    )
    return found[0] if found else None


def suggest(query: str, names: Iterable[str], limit: int = 25) -> list[str]:
    """Names for autocomplete: those that start with the query or contain it, or else similar ones."""
    wanted, candidates = fold(query), list(names)
    found = [name for name in candidates if wanted in fold(name)]
    found.sort(key=lambda name: not fold(name).startswith(wanted))
    if found:
        return found[:limit]
    near = process.extract(
        query, candidates, scorer=fuzz.WRatio, processor=fold, limit=limit, score_cutoff=70
    )
    return [name for name, _score, _index in near]
