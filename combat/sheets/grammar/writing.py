"""Writes a sheet as stats that read back as the same sheet."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import starmap

from combat.refusals import Refusal
from combat.sheets.abilities.terms import Word
from combat.sheets.grammar.abilities.writing import ClauseWriter, write_ability
from combat.sheets.grammar.creature_stats import RESISTANCE_FIELDS
from combat.sheets.grammar.cursor import could_be_feet
from combat.sheets.grammar.edits import OtherSkill
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.properties import GRAMMARS, KEYWORD_FIELDS, Item
from combat.sheets.grammar.reading import read_edits
from combat.sheets.grammar.tokens import QUOTES, quote
from combat.sheets.model import NO_SHEET, Armour, LevelStat, Sheet, Weapon
from combat.sheets.vocabulary import Meaning, Vocabulary

# The fields in which 0 differs from no value.
_ZERO_COUNTS = frozenset({"single", "reliability", "ammunition", "stopping"})


@dataclass(frozen=True)
class Writer:
    vocabulary: Vocabulary
    language: str = "en"
    tidy: bool = True  # leave out quotes and keywords where they are not needed

    def lines(self, sheet: Sheet) -> list[str]:
        numbers = [*self._numbers(sheet), *starmap(self._other_skill, sheet.other_skills.items())]
        numbers_and_traits = [", ".join(numbers), ", ".join(self._traits(sheet))]
        items: list[Item] = [*sheet.weapons, *sheet.armour]
        return [
            *filter(None, numbers_and_traits),
            *map(self.item, items),
            *(write_ability(ability, self.vocabulary, self.language) for ability in sheet.abilities),
            *(f"{self._label(Word.NOTE)} {quote(note)}" for note in sheet.notes),
        ]

    def item(self, item: Item) -> str:
        if self.tidy:
            # In a CSV cell, a lone quotation mark would pair up with one of the next item's.
            bare = [] if set(item.name) & QUOTES else [item.name]
            for name in (*bare, quote(item.name)):
                line = self._item(item, name, explicit=False)
                if self._reads_as(line, item):
                    return line
        return self._item(item, quote(item.name), explicit=True)

    def _other_skill(self, name: str, value: int) -> str:
        number = f"{value:+}" if self.vocabulary.skills & self.vocabulary.signed else str(value)
        word = self._label(Keyword.SKILL)
        if self.tidy and not set(name) & QUOTES:
            for line in (f"{name} {number}", f"{word} {name} {number}"):
                if self._reads_as(line, OtherSkill(name, value)):
                    return line
        return f"{word} {quote(name)} {number}"

    def _reads_as(self, line: str, expected: Item | OtherSkill) -> bool:
        with suppress(Refusal):
            return [edit.value for edit in read_edits(line, self.vocabulary, NO_SHEET)] == [expected]
        return False

    def _label(self, *meanings: Meaning) -> str:
        return " ".join(self.vocabulary.label(meaning, self.language) for meaning in meanings if meaning)

    def _numbers(self, sheet: Sheet) -> Iterator[str]:
        places = {key: place for place, key in enumerate(self.vocabulary.numbers)}
        for key in sorted(sheet.numbers, key=lambda key: places.get(key, 0)):
            value = sheet.numbers[key]
            score = f" {self._label(sheet.casting_score)}".rstrip() if key == LevelStat.CASTER_LEVEL else ""
            sign = "+" if key in self.vocabulary.signed else ""
            yield f"{self._label(key)} {value:{sign}}{self.unit(key, value)}{score}"
        if sheet.slots:
            yield f"{self._label(Word.SLOTS)} {'/'.join(map(str, sheet.slots))}"

    def unit(self, key: str, value: int) -> str:
        """The sign for metres, if the number could otherwise be taken for feet."""
        needed = key in self.vocabulary.distances and could_be_feet(value, self.vocabulary)
        return self._label(Keyword.METRES) if needed else ""

    def _traits(self, sheet: Sheet) -> Iterator[str]:
        yield from map(self._label, sheet.traits)
        if regeneration := sheet.regeneration:
            lethal = ", ".join(map(self._label, regeneration.lethal))
            yield f"{self._label(Word.REGENERATION)} {regeneration.amount}{lethal and f' ({lethal})'}"
        if sheet.reduction:
            yield ClauseWriter(self.vocabulary, self.language).reduction(sheet.reduction)
        for word, field in RESISTANCE_FIELDS.items():
            for kind in getattr(sheet, field):
                amount = word is Keyword.RESISTS and sheet.resists[kind]
                yield self._label(word, kind) + (f" {amount}" if amount else "")

    def _item(self, item: Item, name: str, *, explicit: bool) -> str:
        word = self._label(GRAMMARS[type(item)].word)
        parts: Iterable[str]
        match item:
            case Weapon():
                # A game that lists attack bonuses counts weapons before the name: 2 claws.
                counted = bool(item.strikes and item.bonuses)
                head = [
                    self._label(Keyword.AND) if item.follows else "",
                    word if explicit else "",
                    str(item.strikes) if counted else "",
                ]
                parts = [*head, name, *self._weapon(item, explicit, skip="strikes" if counted else "")]
            case Armour():
                resists = (self._label(Keyword.RESISTS, kind) for kind in item.resists)
                parts = [
                    word,
                    name,
                    *self._keyword_numbers(item),
                    self._label(*item.covers, *item.traits),
                    *resists,
                ]
        return " ".join(filter(None, parts))

    def _keyword_numbers(self, item: Item, skip: str = "") -> Iterator[str]:
        for word, field in KEYWORD_FIELDS[type(item)].items():
            value = getattr(item, field)
            if field != skip and (value or (value == 0 and field in _ZERO_COUNTS)):
                yield f"{self._label(word)} {value:{'+' if field == 'single' else ''}}"

    def _damage(self, dice: str, explicit: bool = False) -> str:
        return f"{self._label(Keyword.DAMAGE)} {dice}" if dice and (explicit or "d" not in dice) else dice

    def _range(self, metres: int) -> str:
        return f"{metres}{self._label(Keyword.METRES)}" if metres else ""

    def _weapon(self, weapon: Weapon, explicit: bool, skip: str) -> Iterator[str]:
        yield "/".join(f"{bonus:+}" for bonus in weapon.bonuses)
        yield self._damage(weapon.damage, explicit)
        yield self._label(weapon.skill)
        if weapon.threat != 20:
            yield f"{weapon.threat}-20/x{weapon.multiplier}"
        elif weapon.multiplier != 2:
            yield f"x{weapon.multiplier}"
        yield self._range(weapon.range)
        yield from self._keyword_numbers(weapon, skip)
        yield self._label(*weapon.traits)
        yield from (f"{self._label(extra.kind)} {extra.dice}" for extra in weapon.extras)
        yield weapon.oil and self._label(Keyword.OIL, weapon.oil)
        yield from (f"{self._label(chance.condition)} {chance.percent}%" for chance in weapon.inflicts)
