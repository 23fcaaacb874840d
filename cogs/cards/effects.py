"""What an effect holds, as text."""

from functools import lru_cache

from cogs.language import Language
from combat.sheets.abilities.model import Contents
from combat.sheets.change import Change
from combat.sheets.grammar.abilities.writing import ClauseWriter
from combat.sheets.vocabulary import Vocabulary


@lru_cache(maxsize=1024)
def held_text(
    reader: Language, vocabulary: Vocabulary, changes: tuple[Change, ...], contents: Contents | None
) -> str:
    """The clauses that would make it, with a card's signs for minus and division. It is not escaped."""
    clauses = ClauseWriter(vocabulary, reader.code).effect(changes, contents)
    return clauses.replace(" -", " −").replace(" /", " ÷ ")
