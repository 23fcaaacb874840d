"""Typed stats → entries → a sheet."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, TypeAlias

from combat.names import fold
from combat.refusals import Refusal
from combat.sheets.cursor import SHOWN, Cursor, Stuck, pieces, within
from combat.sheets.figures import GUARDS, Entry, read_figures
from combat.sheets.items import Draft, clashes, doubt, finish, read_item, read_properties
from combat.sheets.keywords import Word
from combat.sheets.model import Sheet, Vital
from combat.sheets.properties import GRAMMARS
from combat.sheets.tokens import Shape
from combat.sheets.vocabulary import Vocabulary
from combat.text import Phrase, Text, _, term

MAX_ITEMS = 25  # of each kind: as many as one Discord menu holds
_Contents: TypeAlias = dict[str, dict[str, Any]]
_ITEMS = {grammar.word: grammar.field for grammar in GRAMMARS.values()}


def read_entries(
    text: str,
    vocabulary: Vocabulary,
    base: Sheet,
    unit: Word | None = None,
    doubts: list[Phrase] | None = None,
) -> list[Entry]:
    held = _contents(base)
    read: list[Entry | Draft] = []
    for cursor, follows in pieces(text, vocabulary, unit):
        last = read[-1] if read and follows else None
        if isinstance(last, Draft) and _goes_on(cursor, last):
            continue
        cursor.at = 0
        if cursor.word(Word.REMOVE):
            read += _read_removal(cursor, held)
        else:
            before = last.field if isinstance(last, Entry) and last.value is not None else ""
            read += _read_piece(cursor, before, held["weapons"])
    entries = []
    for each in read:
        entries.append(entry := each if isinstance(each, Entry) else _entry(each, vocabulary, held, doubts))
        if entry.value is None:  # what follows a removal starts afresh
            held[entry.field].pop(entry.key, None)
    return entries


def _entry(draft: Draft, vocabulary: Vocabulary, held: _Contents, doubts: list[Phrase] | None) -> Entry:
    field, key = GRAMMARS[draft.kind].field, fold(draft.name)
    old = held[field].get(key)
    if not old and (why := doubt(draft, vocabulary, held["weapons"])):
        if doubts is None:
            raise Refusal(why)
        doubts.append(_("“{name}” is kept as a name, though it may hold rules. Check it.", name=draft.name))
    return Entry(field, key, finish(draft, vocabulary, old))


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


def _read_piece(cursor: Cursor, before: str, weapons: Collection[str]) -> list[Entry] | list[Draft]:
    with suppress(Stuck):
        return read_figures(cursor, before)
    furthest, cursor.at, drafts = cursor.at, 0, []
    try:
        while not cursor.done:
            drafts.append(read_item(cursor, weapons))
    except Stuck:
        cursor.at = max(cursor.at, furthest)
        raise cursor.not_understood(cursor.vocabulary.example) from None
    return drafts


def _read_removal(cursor: Cursor, held: _Contents) -> list[Entry]:
    start = cursor.at
    # The whole text may be a name or a term; failing that, its first word says where to look.
    for announced in (False, True):
        cursor.at = start
        word = cursor.word(*_ITEMS, *GUARDS, Word.REDUCTION) if announced else None
        if word is Word.REDUCTION and cursor.done and held["reduction"][""]:
            return [Entry("reduction", "", None)]
        text = cursor.tokens[cursor.at].text if cursor.shape is Shape.QUOTED else cursor.source(cursor.at)
        only = (_ITEMS | GUARDS).get(word) if word else None
        for field in [only] if only else [*_ITEMS.values(), "numbers", "traits"]:
            key = fold(text) if field in _ITEMS.values() else cursor.vocabulary.meaning(text, held[field])
            if isinstance(key, str) and key in held[field]:
                return [Entry(field, key, None)]
    raise Refusal(_("There is no “{name}” on the sheet to remove.", name=cursor.source(start)[:SHOWN]))


def _contents(sheet: Sheet) -> _Contents:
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


def check_count(items: int) -> None:
    if items > MAX_ITEMS:
        raise Refusal(
            _("A sheet holds at most {limit} each of weapons, spells and pieces of armour.", limit=MAX_ITEMS)
        )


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
            what: Text = getattr(value, "name", None) or (term(key) if key else _("damage reduction"))
            raise Refusal(_("{what} is given twice, with different values.", what=what))
        held[field][key] = value
    if held["numbers"].get(Vital.SIZE) == 1:
        del held["numbers"][Vital.SIZE]
    check_count(max(len(held[field]) for field in _ITEMS.values()))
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
