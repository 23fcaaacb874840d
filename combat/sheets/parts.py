"""Editing one part of a sheet (its stats, skills, weapons, armour or abilities), and comparing two sheets."""

from collections.abc import Collection, Iterator, Mapping

from msgspec.structs import replace

from combat.sheets.abilities.model import Ability
from combat.sheets.abilities.terms import AbilityKind, Word
from combat.sheets.grammar.creature_stats import RESISTANCE_FIELDS
from combat.sheets.grammar.edits import SINGLE_FIELDS, apply_edits
from combat.sheets.grammar.faults import MOST_FAULTS
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.properties import GRAMMARS
from combat.sheets.grammar.reading import read_edits
from combat.sheets.grammar.tokens import quote
from combat.sheets.model import NO_SHEET, CoreStat, LevelStat, Part, Sheet
from combat.sheets.stats import require_editable, write_sheet
from combat.sheets.vocabulary import Vocabulary
from combat.translation import ENGLISH

# The part that each field of a sheet belongs to. The numbers are divided among several.
_PART_OF = {
    "other_skills": Part.SKILLS,
    "weapons": Part.WEAPONS,
    "armour": Part.ARMOUR,
    "reduction": Part.ARMOUR,
    **dict.fromkeys(
        ("abilities", "traits", "regeneration", "notes", *RESISTANCE_FIELDS.values()), Part.ABILITIES
    ),
    **dict.fromkeys(("slots", "casting_score"), Part.STATS),
}


def only(sheet: Sheet, parts: Collection[Part], vocabulary: Vocabulary) -> Sheet:
    """The sheet with nothing but those parts."""
    numbers = {key: value for key, value in sheet.numbers.items() if vocabulary.part_of(key) in parts}
    return Sheet(
        numbers, **{field: getattr(sheet, field) for field, part in _PART_OF.items() if part in parts}
    )


def read_part(
    text: str, part: Part, sheet: Sheet, vocabulary: Vocabulary, saved: Mapping[str, Ability] | None = None
) -> Sheet:
    """The sheet with one part replaced. What belongs to another part is laid over that one."""
    kept = only(sheet, set(Part) - {part}, vocabulary)
    edits = read_edits(text, vocabulary, kept, part=part, most_faults=MOST_FAULTS, saved=saved or {})
    return require_editable(apply_edits(kept, edits, vocabulary, sheet.traits), vocabulary)


def stats_between(old: Sheet, new: Sheet, vocabulary: Vocabulary) -> str:
    """The stats that, laid over the old sheet, give the new one. What is the same in both is left out."""
    same = [field for field in _PART_OF if getattr(old, field) == getattr(new, field)]
    blank = {field: getattr(NO_SHEET, field) for field in same}
    gone = {key: value for key, value in old.numbers.items() if key not in new.numbers}
    added = {key: value for key, value in new.numbers.items() if old.numbers.get(key) != value}
    if old.casting_score != new.casting_score and LevelStat.CASTER_LEVEL in new.numbers:
        added[LevelStat.CASTER_LEVEL] = new.numbers[LevelStat.CASTER_LEVEL]  # the score is written after it
    if old.traits != new.traits and vocabulary.sizes.keys() & new.traits and CoreStat.SIZE in new.numbers:
        added[CoreStat.SIZE] = new.numbers[CoreStat.SIZE]  # or a new size would set its usual squares
    removals = (f"{Keyword.REMOVE.value} {each}" for each in _names(replace(old, numbers=gone, **blank)))
    written = write_sheet(replace(new, numbers=added, **blank), vocabulary, ENGLISH, tidy=False)
    return "\n".join([*removals, written]).strip()


def _names(sheet: Sheet) -> Iterator[str]:
    """Everything on a sheet, as `remove` names it."""
    yield from (f"{Keyword.SKILL.value} {key}" for key in sheet.numbers)  # or Crossbow would be the weapon
    yield from sheet.traits
    yield from (f"{Keyword.SKILL.value} {quote(name)}" for name in sheet.other_skills)
    for grammar in GRAMMARS.values():
        yield from (f"{grammar.word.value} {quote(item.name)}" for item in getattr(sheet, grammar.field))
    for word, field in RESISTANCE_FIELDS.items():
        yield from (f"{word.value} {kind}" for kind in getattr(sheet, field))
    yield from (f"{AbilityKind.ABILITY} {quote(ability.name)}" for ability in sheet.abilities)
    yield from (f"{Word.NOTE} {quote(note)}" for note in sheet.notes)
    for single, field in SINGLE_FIELDS.items():
        if getattr(sheet, field):
            yield str(getattr(single, "value", single))
