"""Guessing what kind of thing a refused piece was meant to be, to show how that kind is written."""

from combat.sheets.abilities.terms import Word
from combat.sheets.grammar.cursor import COMMON_SKILLS, Cursor
from combat.sheets.grammar.item_names import names_weapon
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.tokens import Shape
from combat.sheets.model import Part
from combat.sheets.vocabulary import Meaning, Vocabulary
from combat.text import Phrase, _
from combat.translation import spellings

_FIRST_WORDS: dict[Meaning, Part] = {
    Keyword.WEAPON: Part.WEAPONS,
    Keyword.ARMOUR: Part.ARMOUR,
    Keyword.REDUCTION: Part.ARMOUR,
    Keyword.SKILL: Part.SKILLS,
    **dict.fromkeys(
        (Word.REGENERATION, Word.SLOTS, Word.NOTE, Keyword.RESISTS, Keyword.IMMUNE, Keyword.SUSCEPTIBLE),
        Part.ABILITIES,
    ),
}
_ARMOUR_ENDINGS = tuple(spellings("armour name", "endings"))
_LEADS = {
    Part.STATS: _("Stats are written like this:"),
    Part.SKILLS: _("Skills are written like this:"),
    Part.WEAPONS: _("A weapon is written like this:"),
    Part.ARMOUR: _("Armour is written like this:"),
    Part.ABILITIES: _("Abilities are written like this:"),
}


def right_form(part: Part | None, vocabulary: Vocabulary) -> Phrase:
    if part is None:
        return vocabulary.example
    return _("{why} {hint}", why=_LEADS[part], hint=vocabulary.examples[part])


def hint_for(cursor: Cursor, typed_in: Part | None) -> Phrase:
    """`typed_in` is the part whose box the piece was typed in. The cursor stays where it is."""
    at = cursor.at
    part = _likely_part(cursor, typed_in)
    cursor.at = at
    if part is None and cursor.tokens[-2].shape in (Shape.NUMBER, Shape.SIGNED):
        return _(
            "{hint}. If it is a skill, write “skill” before it. Leave out anything else that no rule uses.",
            hint=cursor.vocabulary.example,
        )
    return right_form(part, cursor.vocabulary)


def mentions_armour(cursor: Cursor) -> bool:
    return any(token.text.endswith(_ARMOUR_ENDINGS) for token in cursor.tokens)


def _likely_part(cursor: Cursor, typed_in: Part | None) -> Part | None:
    vocabulary, cursor.at = cursor.vocabulary, 0
    has_dice = any(token.shape is Shape.DICE for token in cursor.tokens)
    if word := cursor.meaning(_FIRST_WORDS):
        return _FIRST_WORDS[word]
    if not has_dice and (first := cursor.term(vocabulary.numbers)):
        return vocabulary.part_of(first)
    if cursor.mentions([Keyword.DC, Keyword.COST, Keyword.ROUNDS, Keyword.TARGETS]):
        return Part.WEAPONS if typed_in is Part.WEAPONS else Part.ABILITIES
    if has_dice:
        return Part.ABILITIES if typed_in is Part.ABILITIES else Part.WEAPONS
    if cursor.mentions([Keyword.STOPPING, *vocabulary.zones]) or mentions_armour(cursor):
        return Part.ARMOUR
    words = " ".join(token.text for token in cursor.tokens if token.shape is Shape.WORD)
    if names_weapon(words, vocabulary):
        return Part.WEAPONS
    cursor.at = 0
    near = cursor.near_miss() or ""
    if isinstance(number := vocabulary.meaning(near, vocabulary.numbers), str):
        return vocabulary.part_of(number)
    return Part.SKILLS if near in COMMON_SKILLS else typed_in
