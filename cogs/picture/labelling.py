"""Names short enough for a token."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import count

from combat.grid.notation import latin_capitals

_LONGEST = 3
_WORD = re.compile(r"[0-9A-Za-zÀ-ÖØ-öø-ſΑ-Ωά-ώЀ-џҐґ]+")  # what the font can draw
_NUMBERED = re.compile(r"(.*?)([0-9]{1,3})")


def labels(names: Sequence[str]) -> list[str]:
    """A different label for each name. Adding a name at the end changes no earlier label."""
    chosen: dict[str, str] = {}  # by how it looks: Latin and Cyrillic share some letters
    prefixes: dict[str, str] = {}
    for name in names:
        options = _candidates(name, prefixes)
        label = next(label for label in options if latin_capitals(label) not in chosen)
        chosen[latin_capitals(label)] = label
    return list(chosen.values())


def _candidates(name: str, prefixes: dict[str, str]) -> Iterator[str]:
    text = " ".join(_WORD.findall(unicodedata.normalize("NFKC", name)))
    if numbered := _NUMBERED.fullmatch(text):
        kind, number = numbered[1].strip(), numbered[2]
        prefix, room = _prefix(kind, prefixes), _LONGEST - len(number)
        yield (prefix if len(prefix) <= room else prefix[1:].upper()[:room]) + number
    yield from _pairs(text)
    yield from (f"{text[:1].upper()[:1]}{number}" for number in range(1, 100) if text)
    yield from map(str, count(1))


def _prefix(kind: str, prefixes: dict[str, str]) -> str:
    """The letters that all of one kind share: G for Ghoul 1 and Ghoul 2, and then Gu for the guards."""
    if kind not in prefixes:
        used = set(map(latin_capitals, prefixes.values()))
        options = [kind[:1].upper()[:1], *_pairs(kind)]
        prefixes[kind] = next(
            (prefix for prefix in options if latin_capitals(prefix) not in used), options[0]
        )
    return prefixes[kind]


def _pairs(text: str) -> Iterator[str]:
    """The first letter with the second, with each later initial, then with each later letter."""
    initials = [word[0].upper() for word in text.split()]
    later = list(text.replace(" ", "").lower()[1:])
    for second in [*(later[:1] or [""]), *initials[1:], *later[1:]] if text else []:
        yield initials[0][0] + second[:1]
