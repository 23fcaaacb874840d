"""Putting as many abilities and notes on an imported sheet as it can hold."""

import textwrap
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from combat.names import fold, visible
from combat.sheets.abilities.model import Ability
from combat.sheets.abilities.terms import Word
from combat.sheets.bounds import MAX_ABILITIES, MAX_NOTE, MAX_NOTES
from combat.sheets.grammar.abilities.writing import write_ability
from combat.sheets.grammar.cursor import MAX_STATS
from combat.sheets.grammar.tokens import quote
from combat.sheets.model import Sheet
from combat.sheets.stats import write_sheet
from combat.sheets.vocabulary import Vocabulary
from combat.translation import LANGUAGES


class Fitting:
    """A sheet that grows, and still fits the edit form in every language."""

    def __init__(self, sheet: Sheet, vocabulary: Vocabulary) -> None:
        self.sheet, self._vocabulary = sheet, vocabulary
        self._lengths = [len(write_sheet(sheet, vocabulary, code, tidy=False)) for code in LANGUAGES]

    def add_ability(self, ability: Ability, *, spare: int = 0) -> bool:
        """Returns whether it fitted, under a name of its own and with `spare` characters left over."""
        abilities = self.sheet.abilities
        if len(abilities) == MAX_ABILITIES or any(fold(old.name) == fold(ability.name) for old in abilities):
            return False
        if fits := self._take(_written_lengths(ability, self._vocabulary), spare):
            self.sheet = replace(self.sheet, abilities=(*abilities, ability))
        return fits

    def add_note(self, text: str) -> bool:
        """Returns whether it fitted. A long text becomes several notes, and is kept whole or not at all."""
        if len(text) > MAX_STATS:
            return False
        text = " ".join(visible(" ".join(text.split())).split())
        pieces = textwrap.wrap(text, MAX_NOTE, break_on_hyphens=False) if len(text) > MAX_NOTE else [text]
        new = [piece for piece in dict.fromkeys(pieces) if piece and piece not in self.sheet.notes]
        if len(self.sheet.notes) + len(new) > MAX_NOTES:
            return False
        words = (self._vocabulary.label(Word.NOTE, code) for code in LANGUAGES)
        if fits := self._take(sum(len(f"\n{word} {quote(note)}") for note in new) for word in words):
            self.sheet = replace(self.sheet, notes=(*self.sheet.notes, *new))
        return fits

    def _take(self, added: Iterable[int], spare: int = 0) -> bool:
        lengths = [length + more for length, more in zip(self._lengths, added, strict=True)]
        if fits := max(lengths) + spare <= MAX_STATS:
            self._lengths = lengths
        return fits


@lru_cache(maxsize=1024)
def _written_lengths(ability: Ability, vocabulary: Vocabulary) -> tuple[int, ...]:
    return tuple(len(write_ability(ability, vocabulary, code)) + 1 for code in LANGUAGES)
