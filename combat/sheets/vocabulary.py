"""What one game's sheets can hold, and what each thing is called in each language."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias, TypeVar

from combat.names import fold
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.tokens import tokenise
from combat.sheets.model import CoreStat, Weapon
from combat.text import Phrase, Term
from combat.translation import LANGUAGES

T = TypeVar("T", bound=Term)
Meaning: TypeAlias = str | Keyword  # a term's stored value, or a word of the grammar
Terms: TypeAlias = frozenset[str]

VITAL_LABELS: dict[str, tuple[str, ...]] = {
    CoreStat.HP: (
        "ПЗ",
        "LP",
        "hit points",
        "health",
        "здоровье",
        "пункты здоровья",
        "хиты",
        "ХП",
        "livspoäng",
    ),
    CoreStat.STA: ("ВЫН", "UTH", "stamina", "выносливость"),
    CoreStat.SIZE: ("размер", "storlek"),
}


def between(lowest: int, highest: int) -> range:
    return range(lowest, highest + 1)


MAX_POOL = 10_000
CORE_RANGES: dict[str, range] = {
    CoreStat.HP: between(1, MAX_POOL),
    CoreStat.STA: between(0, MAX_POOL),
    CoreStat.SIZE: between(1, 20),
}


def terms(*groups: Iterable[Term]) -> Terms:
    return frozenset(each.value for group in groups for each in group)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Vocabulary:
    ruleset: str
    labels: Mapping[str, tuple[str, ...]]  # by term: Russian, Swedish, then other spellings
    fields: frozenset[str]  # the fields of the sheet and its parts that this game's rules read
    example: Phrase

    numbers: Mapping[str, range]
    signed: Terms = frozenset()  # the numbers that are written as +2
    distances: Terms = frozenset()  # the numbers that may be given in feet
    resists_by_amount: bool = False
    traits: Terms
    damage_types: Terms
    conditions: Terms

    weapon_traits: Terms
    weapon_skills: Terms = frozenset()
    obvious_skills: Mapping[str, str] = field(default_factory=dict)  # by the ending of a word in the name
    standard_weapon: Callable[[str], Weapon | None] = lambda _name: None  # what a name alone tells
    weapon_damage_types: Terms = frozenset()  # the traits of a standard weapon that any given one replaces
    nouns: Terms  # words that also end names: steel shield, cone of cold
    oils: Terms = frozenset()
    zones: Terms = frozenset()
    armour_traits: Terms = frozenset()
    defences: Terms
    castings: Terms = frozenset()
    bypasses: Terms = frozenset()  # what gets past damage reduction

    changeable: Terms
    divisible: Terms  # those of which an effect may leave a fraction
    bonus_types: Terms = frozenset()

    def label(self, meaning: Meaning, language: str) -> str:
        place = list(LANGUAGES).index(language)
        if isinstance(meaning, Keyword):
            return str(meaning.value[place])
        return self.labels[meaning][place - 1] if place and meaning in self.labels else str(meaning)

    def meaning(self, text: str, among: Collection[Meaning]) -> Meaning | None:
        """Which of these the whole text names, in any language."""
        words = _words(text)
        found = self.phrases.get(words[0], ()) if words else ()
        return next((meaning for phrase, meaning in found if phrase == words and meaning in among), None)

    def find(self, text: str, *classes: type[T]) -> T | None:
        """The term among these classes that the text names, in any language."""
        members = {member.value: member for each in reversed(classes) for member in each}
        found = self.meaning(text, members)
        return members[found] if isinstance(found, str) else None

    def obvious_skill(self, name: str) -> str | None:
        endings = self._endings
        words = [word for word in fold(name).split() if word.endswith(endings)]
        for ending, skill in self.obvious_skills.items() if words else ():
            if any(word.endswith((ending, f"{ending}s")) for word in words):
                return str(skill)
        return None

    @cached_property
    def _endings(self) -> tuple[str, ...]:
        return tuple(ending + plural for ending in self.obvious_skills for plural in ("", "s"))

    @cached_property
    def numbers_and_traits(self) -> Terms:
        """Numbers and traits are looked for together, or Monster Lore would be read as monster."""
        return self.traits.union(map(str, self.numbers))

    @cached_property
    def spellings(self) -> list[tuple[str, Meaning]]:
        """Labels come before other spellings, and so win where the two are alike."""
        known: list[tuple[Meaning, tuple[str, ...]]] = [(word, word.value) for word in Keyword]
        known += [(str(each), (str(each), *labels)) for each, labels in self.labels.items()]
        parts = (slice(len(LANGUAGES)), slice(len(LANGUAGES), None))
        return [(text, meaning) for part in parts for meaning, texts in known for text in texts[part]]

    @cached_property
    def phrases(self) -> dict[str, list[tuple[tuple[str, ...], Meaning]]]:
        """Every spelling as words, by its first word, the longest first."""
        index: dict[str, list[tuple[tuple[str, ...], Meaning]]] = {}
        spelt = dict.fromkeys((_words(text), meaning) for text, meaning in self.spellings)
        for words, meaning in sorted(spelt, key=lambda entry: -len(entry[0])):
            index.setdefault(words[0], []).append((words, meaning))
        return index


def _words(text: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokenise(text))
