"""Reads typed stats as a list of edits, and applies them to a sheet."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, TypeAlias

from combat.names import fold
from combat.refusals import Refusal
from combat.sheets.bounds import MAX_ITEMS
from combat.sheets.grammar.creature_stats import RESISTANCE_FIELDS, SheetEdit, read_creature_stats
from combat.sheets.grammar.cursor import MAX_QUOTED, Cursor, NoMatch, pieces, within
from combat.sheets.grammar.items import (
    ParsedItem,
    build_item,
    clashes,
    likely_mistake,
    read_item,
    read_properties,
)
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.properties import GRAMMARS
from combat.sheets.grammar.tokens import Shape
from combat.sheets.model import CoreStat, Sheet
from combat.sheets.vocabulary import Vocabulary
from combat.text import Phrase, Text, _, term

_Contents: TypeAlias = dict[str, dict[str, Any]]
_ITEMS = {grammar.word: grammar.field for grammar in GRAMMARS.values()}


def read_edits(
    text: str,
    vocabulary: Vocabulary,
    base: Sheet,
    unit: Keyword | None = None,
    warnings: list[Phrase] | None = None,
) -> list[SheetEdit]:
    contents = _contents(base)
    read: list[SheetEdit | ParsedItem] = []
    for cursor, follows in pieces(text, vocabulary, unit):
        last = read[-1] if read and follows else None
        if isinstance(last, ParsedItem) and _continues_item(cursor, last):
            continue
        cursor.at = 0
        if cursor.word(Keyword.REMOVE):
            read += _read_removal(cursor, contents)
        else:
            before = last.field if isinstance(last, SheetEdit) and last.value is not None else ""
            read += _read_piece(cursor, before, contents["weapons"])
    edits = []
    for each in read:
        edits.append(
            edit := each if isinstance(each, SheetEdit) else _item_edit(each, vocabulary, contents, warnings)
        )
        if edit.value is None:  # an item typed after its removal is a new one
            contents[edit.field].pop(edit.key, None)
    return edits


def _item_edit(
    parsed: ParsedItem, vocabulary: Vocabulary, contents: _Contents, warnings: list[Phrase] | None
) -> SheetEdit:
    field, key = GRAMMARS[parsed.kind].field, fold(parsed.name)
    old = contents[field].get(key)
    if not old and (why := likely_mistake(parsed, vocabulary, contents["weapons"])):
        if warnings is None:
            raise Refusal(why)
        warnings.append(
            _("“{name}” is kept as a name, though it may hold rules. Check it.", name=parsed.name)
        )
    return SheetEdit(field, key, build_item(parsed, vocabulary, old))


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


def _read_piece(cursor: Cursor, before: str, weapons: Collection[str]) -> list[SheetEdit] | list[ParsedItem]:
    with suppress(NoMatch):
        return read_creature_stats(cursor, before)
    furthest, cursor.at, items = cursor.at, 0, []
    try:
        while not cursor.done:
            items.append(read_item(cursor, weapons))
    except NoMatch:
        cursor.at = max(cursor.at, furthest)
        raise cursor.not_understood(cursor.vocabulary.example) from None
    return items


def _read_removal(cursor: Cursor, contents: _Contents) -> list[SheetEdit]:
    start = cursor.at
    # The whole text may be a name or a term; failing that, its first word says where to look.
    for announced in (False, True):
        cursor.at = start
        word = cursor.word(*_ITEMS, *RESISTANCE_FIELDS, Keyword.REDUCTION) if announced else None
        if word is Keyword.REDUCTION and cursor.done and contents["reduction"][""]:
            return [SheetEdit("reduction", "", None)]
        text = cursor.tokens[cursor.at].text if cursor.shape is Shape.QUOTED else cursor.source(cursor.at)
        only = (_ITEMS | RESISTANCE_FIELDS).get(word) if word else None
        for field in [only] if only else [*_ITEMS.values(), "numbers", "traits"]:
            key = fold(text) if field in _ITEMS.values() else cursor.vocabulary.meaning(text, contents[field])
            if isinstance(key, str) and key in contents[field]:
                return [SheetEdit(field, key, None)]
    raise Refusal(_("There is no “{name}” on the sheet to remove.", name=cursor.source(start)[:MAX_QUOTED]))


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


def apply_edits(base: Sheet, edits: list[SheetEdit], vocabulary: Vocabulary) -> Sheet:
    contents = _contents(base)
    given: dict[tuple[str, str], object] = {}
    for field, key, value in edits:
        if value is None:
            contents[field].pop(key, None)
            continue
        if field == "numbers" and isinstance(value, int):
            within(vocabulary.numbers[key], value, term(key))
        if given.setdefault((field, key), value) != value:
            what: Text = getattr(value, "name", None) or (term(key) if key else _("damage reduction"))
            raise Refusal(_("{what} is given twice, with different values.", what=what))
        contents[field][key] = value
    if contents["numbers"].get(CoreStat.SIZE) == 1:
        del contents["numbers"][CoreStat.SIZE]
    check_count(max(len(contents[field]) for field in _ITEMS.values()))
    return Sheet(
        numbers=contents["numbers"],
        traits=tuple(contents["traits"]),
        weapons=tuple(contents["weapons"].values()),
        armour=tuple(contents["armour"].values()),
        spells=tuple(contents["spells"].values()),
        resists=contents["resists"],
        immune=tuple(contents["immune"]),
        susceptible=tuple(contents["susceptible"]),
        reduction=contents["reduction"].get(""),
    )
