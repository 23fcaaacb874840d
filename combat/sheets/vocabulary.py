"""What one game's sheets can hold, and looking up its terms in any language."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import chain
from typing import TypeAlias, TypeVar

from combat.names import fold
from combat.sheets.abilities.terms import TERM_CLASSES
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.tokens import tokenise
from combat.sheets.model import CoreStat, Part, Weapon
from combat.sheets.temper import Temper
from combat.text import Phrase, Term
from combat.translation import ENGLISH, LANGUAGES, catalogue, spellings

T = TypeVar("T", bound=Term)
Meaning: TypeAlias = str | Keyword  # a term's stored value, or a word of the grammar
Terms: TypeAlias = frozenset[str]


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


class Clause(Enum):
    """The kinds of clause in an ability, each of which has its own examples."""

    WHEN = auto()
    PRICE = auto()
    WHOM = auto()
    TEST = auto()
    RESULT = auto()
    EFFECT = auto()


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Vocabulary:
    ruleset: str
    term_classes: Sequence[type[Term]]  # where two terms are spelt alike, the earlier wins
    fields: frozenset[str]  # the fields of the sheet and its parts that this game's rules read
    example: Phrase  # shown when stats can't be read
    examples: Mapping[Part, Phrase]  # valid stats in every language, short enough for a form's hint

    numbers: Mapping[str, range]
    skills: Terms  # the numbers that are skills
    protection: Terms  # the numbers that are edited together with armour
    # For the number that can differ by zone: the number that replaces it in each zone.
    by_zone: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    units: Mapping[str, Keyword] = field(default_factory=dict)  # that may follow a number: Leap 3 m
    # The modifier that may follow a score, as in `Str 16 (+3)`; None for a number that has none.
    modifier_of: Callable[[str, int], int | None] = lambda _number, _score: None
    signed: Terms = frozenset()  # the numbers that are written as +2
    distances: Terms = frozenset()  # the numbers that may be given in feet
    resists_by_amount: bool = False  # as in `resists fire 10`
    traits: Terms
    sizes: Mapping[str, int] = field(default_factory=dict)  # the traits that are sizes, with their squares
    damage_types: Terms
    conditions: Terms

    weapon_traits: Terms
    weapon_skills: Terms = frozenset()
    skills_by_name: Sequence[str] = ()  # the skills that a weapon's name can tell; the first that fits wins
    standard_weapon: Callable[[str], Weapon | None] = lambda _name: None  # looks it up by name
    with_usual_range: Callable[[Weapon], Weapon] = lambda weapon: weapon  # for one that is typed with none
    weapon_damage_types: Terms = frozenset()  # a typed one replaces those of the standard weapon
    nouns: Terms  # terms that can be a name's last word: steel shield, cone of cold
    oils: Terms = frozenset()  # the kinds of creature that a blade can be oiled against
    zones: Terms = frozenset()  # what armour can cover
    armour_traits: Terms = frozenset()
    bypasses: Terms = frozenset()  # what gets past damage reduction

    changeable: Terms  # what an effect can modify
    divisible: Terms  # what an effect can also divide
    bonus_types: Terms = frozenset()
    opposed: Terms  # what is rolled against someone, and so can be modified only sometimes
    opposition: Terms  # what a modifier can be `against`
    own_styles: Terms = frozenset()  # those of them that are written after `with`

    # For abilities
    clause_examples: Mapping[Clause, Phrase]
    built_ins: Callable[[], Mapping[str, str]]  # the line of each built-in ability, by its English name
    creature_kinds: Terms
    natures: Terms
    immunities: Terms  # what a creature can be immune to
    attacks: Terms  # what an ability's user can roll
    melee_attacks: Terms  # those of them that reach no farther than a weapon
    defences: Terms  # what its target can answer with, besides a check
    checks: Terms
    saves: Terms  # the defences and checks that take no action
    plain_saves: Terms = frozenset()  # the defences that take a modifier, and no DC
    scores: Terms = frozenset()  # the ability scores, which can be damaged
    measures: Terms = frozenset()  # the numbers that an amount can grow with; of a score, its modifier
    manoeuvres: Terms = frozenset()  # the results that the game settles by its own opposed checks
    provoking: Terms = frozenset()  # the manoeuvres that can be made `safe`
    power_limits: Terms = frozenset()  # the numbers that a power can be `up to`
    damage_qualities: Terms
    locations: Terms = frozenset()

    def label(self, meaning: Meaning, language: str) -> str:
        """How a term or keyword is written. Any other text is left as it is."""
        return self._labels[language].get(meaning) or str(meaning)

    def part_of(self, number: str) -> Part:
        if number in self.skills:
            return Part.SKILLS
        return Part.ARMOUR if number in self.protection else Part.STATS

    def usual_squares(self, traits: Iterable[str]) -> int:
        """The squares to a side of a creature with these traits: 2 if it is Large."""
        return next((self.sizes[trait] for trait in traits if trait in self.sizes), 1)

    def meaning(self, text: str, among: Collection[Meaning]) -> Meaning | None:
        """The term or keyword in `among` that the whole text spells, in any language."""
        words = _words(text)
        found = self.phrases.get(words[0], ()) if words else ()
        return next((meaning for phrase, meaning in found if phrase == words and meaning in among), None)

    def find(self, text: str, *classes: type[T]) -> T | None:
        """The term among these classes that the text names, in any language."""
        members = {member.value: member for each in reversed(classes) for member in each}
        found = self.meaning(text, members)
        return members[found] if isinstance(found, str) else None

    def obvious_skill(self, name: str) -> str | None:
        """The skill that a weapon's name tells: a longsword is used with Swordsmanship."""
        words = fold(name).split()
        fitting = (
            skill for skill, endings in self._endings.items() for word in words if word.endswith(endings)
        )
        return next(fitting, None)

    @cached_property
    def _endings(self) -> dict[str, tuple[str, ...]]:
        return {
            str(skill): tuple(
                fold(ending) + plural for ending in spellings("weapon skill", skill) for plural in ("", "s")
            )
            for skill in self.skills_by_name
        }

    @cached_property
    def _labels(self) -> dict[str, dict[Meaning, str]]:
        """By language, then by meaning."""
        values = [each.value for each in chain(CoreStat, Temper, *self.term_classes, *TERM_CLASSES)]
        labels: dict[str, dict[Meaning, str]] = {}
        for language in LANGUAGES:
            translated = catalogue(language, self.ruleset)
            labels[language] = {word: translated.pgettext("keyword", word.value) for word in Keyword}
            labels[language].update({value: translated.gettext(value) for value in values})
        return labels

    @cached_property
    def numbers_and_traits(self) -> Terms:
        """Numbers and traits are looked for together, or Monster Lore would be read as monster."""
        return self.traits.union(map(str, self.numbers))

    @cached_property
    def spellings(self) -> list[tuple[str, Meaning]]:
        """Everything that can be typed. Labels come first, and so win over other spellings that are alike."""
        meanings = self._labels[ENGLISH]
        labels = [(self._labels[language][each], each) for each in meanings for language in LANGUAGES]
        return labels + [(text, each) for each in meanings for text in self._other_spellings(each)]

    def _other_spellings(self, meaning: Meaning) -> list[str]:
        if isinstance(meaning, Keyword):
            return spellings("keyword", meaning.value)
        return spellings(None, meaning) + spellings(self.ruleset, meaning)

    @cached_property
    def phrases(self) -> dict[str, list[tuple[tuple[str, ...], Meaning]]]:
        """Every spelling split into words, indexed by its first word. The longest come first."""
        index: dict[str, list[tuple[tuple[str, ...], Meaning]]] = {}
        spelt = dict.fromkeys((_words(text), meaning) for text, meaning in self.spellings)
        for words, meaning in sorted(spelt, key=lambda entry: -len(entry[0])):
            index.setdefault(words[0], []).append((words, meaning))
        return index


def _words(text: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokenise(text))
