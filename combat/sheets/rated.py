"""A game's own list of creatures, each with a challenge rating. A sheet is read only when it is wanted."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from combat.names import fold, nearest
from combat.sheets.model import Creature, Sheet
from combat.sheets.stats import read_sheet
from combat.sheets.vocabulary import Vocabulary
from combat.text import N_
from combat.translation import translations

_HEADING = re.compile(r"^\[(.+), CR (.+)\]$", re.MULTILINE)
_QUALIFIER = re.compile(r" \(.*\)$")  # tells it from a ready-made sheet of the same name
_WORD = re.compile(r"\d+(?:/\d+)?|[^\W\d]+")
_MIN_SIMILARITY = 75
RATING = N_("CR")


class Entry(NamedTuple):
    name: str
    rating: str  # "5" or "1/2"
    stats: str
    words: str  # those of its name, folded, each after a space


class RatedCreatures:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        """Each creature is a line such as `[Troll, CR 5]`, and then its stats."""
        parts, self._vocabulary = _HEADING.split(text)[1:], vocabulary
        self.entries = {
            fold(name): Entry(name, rating, stats, " " + " ".join(_words(name)))
            for name, rating, stats in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        }
        # The shortest names first, so that `troll` and `bear` lead with the plainest.
        self._by_length = sorted(self.entries.values(), key=lambda entry: len(_QUALIFIER.sub("", entry.name)))

    def creature(self, name: str) -> Creature | None:
        if not (entry := self.entries.get(fold(name))):
            return None
        sheet = _read(entry.stats, self._vocabulary)
        return Creature(_QUALIFIER.sub("", entry.name), self._vocabulary.ruleset, sheet)

    def search(self, query: str) -> list[Entry]:
        """By how words begin, in any order, and by rating: `red dragon young`, `CR 5`, `dragon 1/2`."""
        words = _words(query)
        ratings = [word for word in words if word[0].isdigit()]
        beginnings = [
            f" {word}" for word in words if not (ratings and word in _rating_words()) and word not in ratings
        ]
        found = self._by_length if beginnings else list(self.entries.values())
        if ratings:
            found = [entry for entry in found if entry.rating in ratings]
        for beginning in beginnings:
            found = [entry for entry in found if beginning in entry.words]
        if found or ratings:
            return found
        inside = [entry for entry in self._by_length if " ".join(words) in entry.words]
        return inside or [entry for entry in [self.nearest(query)] if entry]

    def nearest(self, query: str, min_similarity: int = _MIN_SIMILARITY) -> Entry | None:
        return self.entries.get(nearest(query, self.entries, min_similarity) or "")


@lru_cache(maxsize=64)
def _read(stats: str, vocabulary: Vocabulary) -> Sheet:
    return read_sheet(stats, vocabulary)


def _words(text: str) -> list[str]:
    return _WORD.findall(fold(text).replace("⁄", "/"))


@cache
def _rating_words() -> frozenset[str]:
    return frozenset(map(fold, (RATING, *translations(RATING))))
