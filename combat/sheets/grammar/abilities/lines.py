"""Reading a whole ability: its kind, its name, and whether that names a built-in or saved one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from combat.names import MAX_NAME, clean, fold, nearest
from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability, Inflict
from combat.sheets.abilities.terms import AbilityKind, ActionType, Allegiance, AreaShape, Trigger, Word
from combat.sheets.grammar.abilities.checks import check_ability
from combat.sheets.grammar.abilities.clauses import FLAGS, NUMBERS, Unreadable, read_clauses
from combat.sheets.grammar.abilities.draft import Draft
from combat.sheets.grammar.abilities.effects import unreadable_clause
from combat.sheets.grammar.cursor import MAX_QUOTED, Cursor, NoMatch, pieces
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.tokens import IN_NAMES, Shape
from combat.sheets.vocabulary import Clause, Meaning, Vocabulary, terms
from combat.text import _
from combat.translation import LANGUAGES, catalogue

KIND_WORDS: dict[Meaning, AbilityKind] = {
    Keyword.SPELL: AbilityKind.SPELL,
    AbilityKind.ITEM: AbilityKind.ITEM,
    AbilityKind.ABILITY: AbilityKind.ABILITY,
}
_BEFORE_A_VALUE = (Keyword.DC, Keyword.COST, Keyword.RANGE, Keyword.DAMAGE, Keyword.ROUNDS, Keyword.TARGETS)
_MOST_CLAUSE_TOKENS = 400
_MIN_SIMILARITY = 85


class AbilityLine(NamedTuple):
    """An ability as it was typed. It may yet be laid over one of the same name."""

    name: str
    kind: AbilityKind | None  # `None` if no word said
    draft: Draft
    quoted: bool = False  # so it names no built-in
    rules_in_name: str = ""


def with_ability_lines(
    split: Iterator[tuple[Cursor, bool]], *, expected: bool
) -> Iterator[tuple[Cursor, bool]]:
    """Joins the pieces of each ability into one. Where abilities are `expected`, they need no first word."""
    held: list[Cursor] = []
    held_follows = strict = False
    for cursor, follows in split:
        if held and follows and _belongs(held, cursor, strict=strict):
            held.append(cursor)
            continue
        if held:
            yield held[0].with_commas(held[1:]), held_follows
        strict = _colon(cursor) is not None
        begins = cursor.sees(KIND_WORDS) or (expected and (strict or cursor.at_unknown_word))
        held, held_follows = [cursor] if begins else [], follows
        if not begins:
            yield cursor, follows
    if held:
        yield held[0].with_commas(held[1:]), held_follows


def _belongs(held: Sequence[Cursor], piece: Cursor, *, strict: bool) -> bool:
    """With no colon, a piece that is no clause is the sheet's again: `spell Zap 1d6, AC 15`."""
    before = piece.text[held[0].tokens[0].start : piece.tokens[0].start]
    if before.count("(") > before.count(")"):
        return True
    if strict:
        return not (piece.sees(KIND_WORDS) and _colon(piece))
    with suppress(NoMatch, Refusal):
        read_clauses(piece, Draft(strict=False))
    belongs, piece.at = piece.done, 0
    return belongs


def _colon(cursor: Cursor) -> int | None:
    """The token after the colon that ends a name. That of `spell: Bolt` or `DC: 14` is only punctuation."""
    start = cursor.at
    cursor.at = 0
    cursor.meaning(KIND_WORDS)
    first, cursor.at = cursor.at, start
    for at in range(first + 1, len(cursor.tokens)):
        if cursor.tokens[at - 1].shape is Shape.COMMA:
            break
        if ":" in cursor.gap(at):
            has_value = cursor.tokens[at].shape in (Shape.NUMBER, Shape.DICE)
            if not (has_value and at > first + 1 and cursor.part(at - 1, at).sees(_BEFORE_A_VALUE)):
                return at
    return None


def read_line(cursor: Cursor) -> AbilityLine:
    """Raises `NoMatch` for unreadable text with neither a kind nor a colon, which may be no ability."""
    if len(cursor.tokens) > _MOST_CLAUSE_TOKENS:
        raise Refusal(_("“{piece}” is too long for one ability.", piece=cursor.source()[:MAX_QUOTED]))
    colon, word = _colon(cursor), cursor.meaning(KIND_WORDS)
    kind, first = KIND_WORDS[word] if word else None, cursor.at
    try:
        if cursor.shape is Shape.QUOTED and colon in (None, first + 1):
            name, quoted = cursor.take(Shape.QUOTED) or "", True
        elif colon:
            name, quoted, cursor.at = cursor.source(first, colon), False, colon
        else:
            return _read_without_colon(cursor, kind)
        read_clauses(cursor, draft := Draft(strict=colon is not None))
    except Unreadable as unreadable:
        if kind or colon:
            raise unreadable_clause(cursor, unreadable.kind or _likely_clause(cursor)) from None
        raise
    return AbilityLine(clean(name), kind, draft, quoted)


def _read_without_colon(cursor: Cursor, kind: AbilityKind | None) -> AbilityLine:
    """The name is the fewest words after which the rest reads as clauses."""
    vocabulary, first = cursor.vocabulary, cursor.at
    if cursor.shape is Shape.DICE and kind:  # `spell 2d6 fire` is named after its first word
        read_clauses(cursor, draft := Draft(strict=False))
        return AbilityLine(cursor.source(0, first), kind, draft)
    if kind and (line := _read_built_in_name(cursor, kind)):
        return line
    failure, furthest, end = Unreadable(None), first, first
    while cursor.tokens[end].shape in IN_NAMES and end - first <= MAX_NAME:
        cursor.at = end
        noun = cursor.term(vocabulary.nouns)
        end = cursor.at = max(cursor.at, end + 1)
        if _continues_a_name(cursor, noun):
            continue
        try:
            read_clauses(cursor, draft := Draft(strict=False))
        except Unreadable as unreadable:
            if cursor.at >= furthest:
                failure, furthest = unreadable, cursor.at
            cursor.at = end
            if cursor.sees(vocabulary.defences):
                break
            continue
        _imply(noun, draft, vocabulary)
        return AbilityLine(
            clean(cursor.source(first, end)), kind, draft, False, _rules_in_name(cursor, first, end)
        )
    cursor.at = furthest
    raise failure


def _read_built_in_name(cursor: Cursor, kind: AbilityKind) -> AbilityLine | None:
    """All up to the first comma, if that names a built-in: `Remove Paralysis` doesn't paralyse."""
    first = cursor.at
    end = next(at for at, token in enumerate(cursor.tokens) if token.shape in (Shape.COMMA, Shape.END))
    if end < first + 2 or fold(name := cursor.source(first, end)) not in _built_in_names(cursor.vocabulary):
        return None
    cursor.at = end
    read_clauses(cursor, draft := Draft(strict=False))
    if not draft.only_adjusts:
        cursor.at = first
        return None
    return AbilityLine(clean(name), kind, draft)


def _continues_a_name(cursor: Cursor, noun: str | None) -> bool:
    """`Cone of Cold`, `Cause Fear` and `Bull's Strength` are whole names."""
    vocabulary, start = cursor.vocabulary, cursor.at
    if cursor.sees(vocabulary.defences):
        return False
    if cursor.sees((vocabulary.nouns - {noun}) | (vocabulary.natures - vocabulary.conditions)):
        return True
    is_skill = cursor.term(vocabulary.checks) and not cursor.sees([Keyword.DC, *vocabulary.defences])
    cursor.at = start
    return bool(is_skill) or cursor.sees(vocabulary.locations | {Word.HEALING, Word.ONCE})


def _imply(noun: str | None, draft: Draft, vocabulary: Vocabulary) -> None:
    """A name's last word counts if the clauses leave room for it: `Cone of Cold 9d6`, `Haste 5 rounds`."""
    part = draft.parts[0]
    if noun in vocabulary.damage_types and draft.has_dice and not part.kinds:
        if not any(getattr(result, "kinds", True) for result in part.results if hasattr(result, "amount")):
            part.kinds.append(noun)
    elif noun in vocabulary.conditions and not draft.has_results and part.values.get("duration"):
        part.results.append(Inflict(noun))


def _rules_in_name(cursor: Cursor, first: int, end: int) -> str:
    """The name from its first word of rules on. The first word is never one, nor a noun at its end."""
    name, vocabulary = cursor.part(first, end), cursor.vocabulary
    for place in range(1, end - first):
        name.at = place
        if name.term(vocabulary.nouns) and name.done:
            break
        name.at = place
        if name.sees(
            {
                *vocabulary.conditions,
                *vocabulary.defences,
                *_BEFORE_A_VALUE,
                Keyword.HALF,
                Word.PER,
                Word.NEGATES,
                Word.RECHARGE,
                Word.UPKEEP,
            }
        ):
            return name.source(place)
    return ""


def _likely_clause(cursor: Cursor) -> Clause:
    """The kind of clause that a misspelt word was meant to begin."""
    vocabulary = cursor.vocabulary
    kinds: dict[Clause, set[Meaning]] = {
        Clause.WHEN: {*terms(ActionType, Trigger), Word.TOGGLE},
        Clause.PRICE: {*NUMBERS, Keyword.COST, Word.USES, Word.RECHARGE, Word.POWER, Word.DAY},
        Clause.WHOM: {*terms(AreaShape, Allegiance), *FLAGS, Keyword.RANGE, Keyword.TARGETS},
        Clause.TEST: {*vocabulary.defences, *vocabulary.attacks, Keyword.DC},
    }
    near = cursor.near_miss() or ""
    fitting = (
        kind
        for kind, words in kinds.items()
        if vocabulary.meaning(near, words) or cursor.clause().mentions(words)
    )
    return next(fitting, Clause.RESULT)


def build_ability(
    line: AbilityLine, vocabulary: Vocabulary, old: Ability | None, saved: Mapping[str, Ability]
) -> Ability:
    """`old` is the sheet's ability of this name, and `saved` are the user's own, by folded name."""
    draft, bare = line.draft, line.draft == Draft(line.draft.strict)
    named = saved.get(fold(line.name)) if draft.only_adjusts else None
    if old and not (bare and named):
        base = None if draft.has_dice or (draft.strict and draft.has_results) else old
    elif draft.only_adjusts and not line.quoted:
        base = named or built_in(line.name, vocabulary)
    else:
        base = named if bare else None
    if base is None and bare and (line.kind is not AbilityKind.SPELL and not line.quoted):
        raise unknown_ability(line.name, vocabulary, saved)
    is_magic = draft.values.keys() & {"cost", "slot"} or not draft.strict
    kind = line.kind or (base.kind if base else AbilityKind.SPELL if is_magic else AbilityKind.ABILITY)
    ability = draft.build(line.name, kind, vocabulary, base)
    check_ability(ability, vocabulary)
    return ability


def unknown_ability(name: str, vocabulary: Vocabulary, saved: Mapping[str, Ability]) -> Refusal:
    why = _("No built-in or saved ability is called “{name}”. Write what it does after a colon.", name=name)
    known = [each.name for each in saved.values()] + [
        each for each, _english in _built_in_names(vocabulary).values()
    ]
    near = nearest(name, known, _MIN_SIMILARITY)
    return Refusal(_("{unknown} Did you mean {name}?", unknown=why, name=near) if near else why)


def built_in(name: str, vocabulary: Vocabulary) -> Ability | None:
    """The built-in ability that has this name in any language, called by that name."""
    found = _built_in_names(vocabulary).get(fold(name))
    return _read_built_in(*found, vocabulary) if found else None


def built_in_names(vocabulary: Vocabulary, language: str) -> list[str]:
    translated = catalogue(language, vocabulary.ruleset)
    return [translated.pgettext("name", name) for name in vocabulary.built_ins()]


@cache
def _built_in_names(vocabulary: Vocabulary) -> dict[str, tuple[str, str]]:
    """By folded name: the name as it is written, and in English."""
    return {
        fold(name): (name, english)
        for language in reversed(LANGUAGES)
        for name, english in zip(built_in_names(vocabulary, language), vocabulary.built_ins(), strict=True)
    }


@lru_cache(maxsize=512)
def _read_built_in(name: str, english: str, vocabulary: Vocabulary) -> Ability:
    first, *others = (cursor for cursor, _follows in pieces(vocabulary.built_ins()[english], vocabulary))
    line = read_line(first.with_commas(others))
    return build_ability(line._replace(quoted=True), vocabulary, None, {}).renamed(name)
