"""Reads typed stats as a list of edits to a sheet."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from combat.names import fold, pick
from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability
from combat.sheets.abilities.terms import AbilityKind, Word
from combat.sheets.grammar.abilities.counted_items import read_counted_item
from combat.sheets.grammar.abilities.draft import Draft
from combat.sheets.grammar.abilities.lines import (
    KIND_WORDS,
    AbilityLine,
    build_ability,
    built_in,
    read_line,
    with_ability_lines,
)
from combat.sheets.grammar.creature_stats import RESISTANCE_FIELDS, read_creature_stats, refuse_signed_scores
from combat.sheets.grammar.cursor import MAX_QUOTED, Cursor, NoMatch, pieces
from combat.sheets.grammar.edits import SINGLE_FIELDS, SheetEdit, SheetFields, fields_of
from combat.sheets.grammar.faults import Faults
from combat.sheets.grammar.hints import hint_for, mentions_armour, right_form
from combat.sheets.grammar.item_names import rules_become_name
from combat.sheets.grammar.items import (
    ParsedItem,
    build_item,
    clashes,
    likely_mistake,
    read_item,
    read_properties,
)
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.properties import GRAMMARS, Item
from combat.sheets.grammar.tokens import Shape
from combat.sheets.model import Armour, Part, Sheet, Weapon
from combat.sheets.vocabulary import Meaning, Vocabulary
from combat.text import Phrase, _

_ITEMS: dict[Meaning, str] = {grammar.word: grammar.field for grammar in GRAMMARS.values()}
_ITEMS |= dict.fromkeys(KIND_WORDS, "abilities")
_NO_ABILITIES: Mapping[str, Ability] = {}
_NAMED = _ITEMS | {Keyword.SKILL: "other_skills"}  # the fields whose keys are users' names, folded
# The fields that `remove` looks in, by the keyword after it.
_REMOVED_FROM: dict[Meaning | None, list[str]] = {
    None: [*_NAMED.values(), "numbers", "traits"],
    **{word: [field] for word, field in (*_ITEMS.items(), *RESISTANCE_FIELDS.items())},
    Keyword.SKILL: ["other_skills", "numbers"],
}
_PART_OF = {Weapon: Part.WEAPONS, Armour: Part.ARMOUR}


def read_edits(
    text: str,
    vocabulary: Vocabulary,
    base: Sheet,
    unit: Keyword | None = None,
    warnings: list[Phrase] | None = None,
    part: Part | None = None,
    most_faults: int = 1,
    saved: Mapping[str, Ability] = _NO_ABILITIES,
    *,
    signed_scores: bool = False,
) -> list[SheetEdit]:
    """`part` is the one whose box the text was typed in. There its keyword can be left out.

    `saved` are the user's own abilities, by folded name.
    """
    fields, faults = fields_of(base), Faults(most_faults)
    read: list[SheetEdit | ParsedItem | AbilityLine] = []
    split = _with_brackets_joined(pieces(text, vocabulary, unit))
    refused = False  # whether the piece before this one was refused
    for cursor, follows in _with_names_joined(with_ability_lines(split, expected=part is Part.ABILITIES)):
        if refused and follows and _could_be_properties(cursor):
            continue  # the rest of a refused item is no fault of its own
        last = read[-1] if read and follows and not refused else None
        refused = True
        with faults.gathering():
            if not (isinstance(last, ParsedItem) and _continues_item(cursor, last)):
                cursor.at = 0
                if cursor.word(Keyword.REMOVE):
                    read += _read_removal(cursor, fields)
                else:
                    before = last if isinstance(last, SheetEdit) and last.value is not None else None
                    found = _read_piece(cursor, before, fields["weapons"], part, saved)
                    if not signed_scores and any(_sets_a_score(each, vocabulary) for each in found):
                        refuse_signed_scores(cursor)
                    read += found
            refused = False
    edits = []
    for each in read:
        with faults.gathering():
            edit = _edit(each, vocabulary, fields, warnings, saved)
            edits.append(edit)
            if edit.value is None:  # an item typed after its removal is a new one
                fields[edit.field].pop(edit.key, None)
    faults.raise_any()
    return edits


def _sets_a_score(parsed: SheetEdit | ParsedItem | AbilityLine, vocabulary: Vocabulary) -> bool:
    return isinstance(parsed, SheetEdit) and parsed.field == "numbers" and parsed.key in vocabulary.scores


def _with_brackets_joined(split: Iterator[tuple[Cursor, bool]]) -> Iterator[tuple[Cursor, bool]]:
    """Keeps the commas of `regeneration 5 (fire, acid)` and of a note without quotes."""
    held: list[Cursor] = []
    held_follows = False
    for cursor, follows in split:
        if held and follows and (held[0].sees([Word.NOTE]) or cursor.in_brackets):
            held.append(cursor)
            continue
        if held:
            yield held[0].with_commas(held[1:]), held_follows
        unquoted_note = cursor.sees([Word.NOTE]) and cursor.tokens[-2].shape is not Shape.QUOTED
        held, held_follows = [cursor] if unquoted_note or cursor.sees([Word.REGENERATION]) else [], follows
        if not held:
            yield cursor, follows
    if held:
        yield held[0].with_commas(held[1:]), held_follows


def _with_names_joined(split: Iterator[tuple[Cursor, bool]]) -> Iterator[tuple[Cursor, bool]]:
    """Joins an item's name to its first property, where a comma stands between: `sword, 3d6`."""
    held: tuple[Cursor, bool] | None = None
    for cursor, follows in split:
        if held and follows and _names_what_follows(held[0], cursor):
            held = held[0].joined(cursor), held[1]
            continue
        if held:
            yield held
        held = cursor, follows
    if held:
        yield held


def _names_what_follows(name: Cursor, following: Cursor) -> bool:
    """Known words alone are no name, as they may be a trait, or a property of the item before."""
    shapes = {token.shape for token in name.tokens[:-1]}
    may_follow = (Shape.DICE, Shape.SIGNED) if name.only_words else (Shape.DICE,)
    return (
        following.shape in may_follow
        and shapes <= {Shape.WORD, Shape.SIGNED}
        and not name.sees([*KIND_WORDS, Word.NOTE])
        and any(t.shape is Shape.WORD and t.text not in name.vocabulary.phrases for t in name.tokens)
    )


def _could_be_properties(cursor: Cursor) -> bool:
    for kind in GRAMMARS:
        cursor.at = 0
        with suppress(NoMatch, Refusal):
            return bool(read_properties(cursor, ParsedItem(kind)))
    return False


def _edit(
    parsed: SheetEdit | ParsedItem | AbilityLine,
    vocabulary: Vocabulary,
    fields: SheetFields,
    warnings: list[Phrase] | None,
    saved: Mapping[str, Ability],
) -> SheetEdit:
    if isinstance(parsed, SheetEdit):
        return parsed
    field = "abilities" if isinstance(parsed, AbilityLine) else GRAMMARS[parsed.kind].field
    old = fields[field].get(key := fold(parsed.name))
    if isinstance(parsed, AbilityLine):
        is_known = key in saved or built_in(parsed.name, vocabulary)
        why = None if is_known else rules_become_name(parsed.rules_in_name, parsed.name)
    else:
        why = likely_mistake(parsed, vocabulary, fields["weapons"])
    if why and not old:
        if warnings is None:
            raise Refusal(why)
        warnings.append(
            _("“{name}” is kept as a name, though it may hold rules. Check it.", name=parsed.name)
        )
    if isinstance(parsed, AbilityLine):
        return SheetEdit(field, key, build_ability(parsed, vocabulary, old, saved))
    try:
        return SheetEdit(field, key, build_item(parsed, vocabulary, old))
    except Refusal as refusal:
        hint = right_form(_PART_OF[parsed.kind], vocabulary)
        raise Refusal(_("{why} {hint}", why=refusal.why, hint=hint)) from None


def _continues_item(cursor: Cursor, parsed: ParsedItem) -> bool:
    """Whether this piece is more of the item before the comma, as in `sword 3d6, accuracy 1`."""
    vocabulary = cursor.vocabulary
    if cursor.term(vocabulary.nouns - vocabulary.damage_types) and not cursor.done:
        return False  # `sword 3d6, shield Melee` is two things
    cursor.at = 0
    with suppress(NoMatch):
        properties = parsed.properties + read_properties(cursor, parsed)
        if cursor.done and not clashes(properties):
            parsed.properties = properties
            return True
    return False


def _read_piece(
    cursor: Cursor,
    before: SheetEdit | None,
    weapons: Collection[str],
    part: Part | None,
    saved: Mapping[str, Ability],
) -> list[SheetEdit] | list[ParsedItem] | list[AbilityLine]:
    if cursor.sees(KIND_WORDS) and not cursor.sees(cursor.vocabulary.numbers_and_traits):
        if trait := _trait_called_an_ability(cursor, saved):
            return [SheetEdit("traits", trait)]
        return [read_counted_item(cursor, saved) or read_line(cursor)]
    with suppress(NoMatch):
        return read_creature_stats(cursor, before, skills_expected=part is Part.SKILLS)
    furthest, cursor.at = cursor.at, 0
    if fold(name := cursor.source()) in saved or built_in(name, cursor.vocabulary):
        return [AbilityLine(name, None, Draft(strict=False))]
    if fold(name) not in weapons and (item := read_counted_item(cursor, saved)):
        return [item]
    if part is Part.ABILITIES:
        with suppress(NoMatch):
            if (line := read_line(cursor)).draft != Draft(strict=False):
                return [line]
            cursor.at = 0
        furthest = max(cursor.at, furthest)
    for kind in _possible_kinds(cursor):
        cursor.at, items = 0, []
        try:
            while not cursor.done:
                items.append(read_item(cursor, weapons, kind))
        except NoMatch:
            furthest = max(cursor.at, furthest)
        else:
            return items
    cursor.at = furthest
    if part is Part.ABILITIES and cursor.only_words and not furthest and not cursor.near_miss():
        why = _(
            "No rule here uses “{piece}”. Leave it out, or write what it does.",
            piece=cursor.source()[:MAX_QUOTED],
        )
        raise Refusal(_("{why} {hint}", why=why, hint=right_form(part, cursor.vocabulary)))
    raise cursor.not_understood(hint_for(cursor, part))


def _trait_called_an_ability(cursor: Cursor, saved: Mapping[str, Ability]) -> str | None:
    """`feat Combat Reflexes` and `ability Evasion` mean the traits."""
    trait = cursor.term(cursor.vocabulary.traits) if cursor.says(AbilityKind.ABILITY) else None
    whole, cursor.at = cursor.done, 0
    name = cursor.source(1) if trait else ""
    return trait if whole and not (fold(name) in saved or built_in(name, cursor.vocabulary)) else None


def _possible_kinds(cursor: Cursor) -> Iterator[type[Item]]:
    """What an item with no keyword may be, the likeliest first."""
    if "armour" in cursor.vocabulary.fields and cursor.mentions([Keyword.STOPPING]):
        cursor.at = 0
        near = cursor.vocabulary.meaning(cursor.near_miss() or "", cursor.vocabulary.traits)
        if not near or mentions_armour(cursor):  # `necrofage SP 3` is a misspelt trait
            yield Armour
    yield Weapon


def _read_removal(cursor: Cursor, fields: SheetFields) -> list[SheetEdit]:
    start = cursor.at
    if cursor.says(Word.NOTE):
        return _remove_notes(cursor, fields["notes"])
    # The whole text may be a name or a term; failing that, its first word says where to look.
    for announced in (False, True):
        cursor.at = start
        word = cursor.meaning([*_NAMED, *RESISTANCE_FIELDS, *SINGLE_FIELDS]) if announced else None
        if word in SINGLE_FIELDS and cursor.done and fields[SINGLE_FIELDS[word]][""]:
            return [SheetEdit(SINGLE_FIELDS[word], "", None)]
        text = cursor.tokens[cursor.at].text if cursor.shape is Shape.QUOTED else cursor.source(cursor.at)
        for field in _REMOVED_FROM.get(word, _REMOVED_FROM[None]):
            key = fold(text) if field in _NAMED.values() else cursor.vocabulary.meaning(text, fields[field])
            if isinstance(key, str) and key in fields[field]:
                return [SheetEdit(field, key, None)]
    raise Refusal(_("There is no “{name}” on the sheet to remove.", name=cursor.source(start)[:MAX_QUOTED]))


def _remove_notes(cursor: Cursor, notes: Collection[str]) -> list[SheetEdit]:
    """All of them, or the one that has these words."""
    if cursor.done and notes:
        return [SheetEdit("notes", note, None) for note in notes]
    text = cursor.take(Shape.QUOTED) or cursor.source(cursor.at)
    missing = _("There is no “{name}” on the sheet to remove.", name=text[:MAX_QUOTED] or Word.NOTE)
    return [SheetEdit("notes", pick(text, {note: note for note in notes}, missing), None)]
