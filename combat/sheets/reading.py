"""Typed stats → entries → a sheet."""

from contextlib import suppress
from typing import Any

from combat.names import fold
from combat.sheets.cursor import SHOWN, Cursor, Stuck, pieces, within
from combat.sheets.figures import GUARDS, Entry, read_figures
from combat.sheets.items import Draft, clashes, finish, read_item, read_properties
from combat.sheets.keywords import Word
from combat.sheets.model import Sheet, Vital
from combat.sheets.properties import GRAMMARS
from combat.sheets.tokens import Shape
from combat.sheets.vocabulary import Vocabulary
from combat.words import Blank, Refusal, _, term

MAX_ITEMS = 25  # of each kind: as many as one Discord menu holds
_ITEMS = {grammar.word: grammar.field for grammar in GRAMMARS.values()}


def read_entries(text: str, vocabulary: Vocabulary, base: Sheet) -> list[Entry]:
    read: list[Entry | Draft] = []
    for cursor, follows in pieces(text, vocabulary):
        last = read[-1] if read and follows else None
        if isinstance(last, Draft) and _goes_on(cursor, last):
            continue
        cursor.at = 0
        if cursor.word(Word.REMOVE):
            read += _read_removal(cursor, base)
        else:
            read += _read_piece(
                cursor, last.field if isinstance(last, Entry) and last.value is not None else ""
            )
    return [each if isinstance(each, Entry) else _entry(each, vocabulary) for each in read]


def _entry(draft: Draft, vocabulary: Vocabulary) -> Entry:
    return Entry(GRAMMARS[draft.kind].field, fold(draft.name), finish(draft, vocabulary))


def _goes_on(cursor: Cursor, draft: Draft) -> bool:
    """Whether this piece is more of the item before the comma, as in `sword 3d6, accuracy 1`."""
    vocabulary = cursor.vocabulary
    if cursor.term(vocabulary.nouns - vocabulary.harms) and not cursor.done:
        return False  # `sword 3d6, shield Melee` is two things
    cursor.at = 0
    with suppress(Stuck):
        facts = draft.facts + read_properties(cursor, draft)
        if cursor.done and not clashes(facts):
            draft.facts = facts
            return True
    return False


def _read_piece(cursor: Cursor, before: str) -> list[Entry] | list[Draft]:
    with suppress(Stuck):
        return read_figures(cursor, before)
    furthest, cursor.at, drafts = cursor.at, 0, []
    try:
        while not cursor.done:
            drafts.append(read_item(cursor))
    except Stuck:
        cursor.at = max(cursor.at, furthest)
        raise cursor.not_understood(cursor.vocabulary.example) from None
    return drafts


def _read_removal(cursor: Cursor, base: Sheet) -> list[Entry]:
    start, held = cursor.at, _contents(base)
    # The whole text may be a name or a term; failing that, its first word says where to look.
    for announced in (False, True):
        cursor.at = start
        word = cursor.word(*_ITEMS, *GUARDS, Word.REDUCTION) if announced else None
        if word is Word.REDUCTION and cursor.done and base.reduction:
            return [Entry("reduction", "", None)]
        text = cursor.tokens[cursor.at].text if cursor.shape is Shape.QUOTED else cursor.source(cursor.at)
        only = (_ITEMS | GUARDS).get(word) if word else None
        for field in [only] if only else [*_ITEMS.values(), "numbers", "traits"]:
            key = fold(text) if field in _ITEMS.values() else cursor.vocabulary.meaning(text, held[field])
            if isinstance(key, str) and key in held[field]:
                return [Entry(field, key, None)]
    raise Refusal(_("There is no “{name}” on the sheet to remove.", name=cursor.source(start)[:SHOWN]))


def _contents(sheet: Sheet) -> dict[str, dict[str, Any]]:
    """Every field of a sheet as a mapping, so that all are changed in one way."""
    return {
        "numbers": dict(sheet.numbers),
        "resists": dict(sheet.resists),
        "reduction": {"": sheet.reduction},
        **{
            field: dict.fromkeys(getattr(sheet, field), True) for field in ("traits", "immune", "susceptible")
        },
        **{field: {fold(item.name): item for item in getattr(sheet, field)} for field in _ITEMS.values()},
    }


def lay_over(base: Sheet, entries: list[Entry], vocabulary: Vocabulary) -> Sheet:
    held = _contents(base)
    given: dict[tuple[str, str], object] = {}
    for field, key, value in entries:
        if value is None:
            held[field].pop(key, None)
            continue
        if field == "numbers" and isinstance(value, int):
            within(vocabulary.numbers[key], value, term(key))
        if given.setdefault((field, key), value) != value:
            what: Blank = getattr(value, "name", None) or (term(key) if key else _("damage reduction"))
            raise Refusal(_("{what} is given twice, with different values.", what=what))
        held[field][key] = value
    if held["numbers"].get(Vital.SIZE) == 1:
        del held["numbers"][Vital.SIZE]
    if any(len(held[field]) > MAX_ITEMS for field in _ITEMS.values()):
        raise Refusal(
            _("A sheet holds at most {limit} each of weapons, spells and pieces of armour.", limit=MAX_ITEMS)
        )
    return Sheet(
        numbers=held["numbers"],
        traits=tuple(held["traits"]),
        weapons=tuple(held["weapons"].values()),
        armour=tuple(held["armour"].values()),
        spells=tuple(held["spells"].values()),
        resists=held["resists"],
        immune=tuple(held["immune"]),
        susceptible=tuple(held["susceptible"]),
        reduction=held["reduction"].get(""),
    )
