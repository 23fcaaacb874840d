"""The edits that typed stats are read as, and applying them to a sheet."""

from collections.abc import Collection
from typing import Any, NamedTuple, TypeAlias

from combat.names import fold
from combat.refusals import Refusal
from combat.sheets.abilities.terms import Word
from combat.sheets.bounds import MAX_ABILITIES, MAX_ITEMS, MAX_NOTES, MAX_TERMS
from combat.sheets.grammar.cursor import within
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.model import CoreStat, LevelStat, Sheet
from combat.sheets.vocabulary import Meaning, Vocabulary
from combat.text import N_, Text, _, term

SheetFields: TypeAlias = dict[str, dict[str, Any]]

# The fields that hold one value, by the word that removes it.
SINGLE_FIELDS: dict[Meaning, str] = {
    Keyword.REDUCTION: "reduction",
    Word.REGENERATION: "regeneration",
    Word.SLOTS: "slots",
}
_NAME_OF = {
    "reduction": N_("damage reduction"),
    "regeneration": Word.REGENERATION,
    "slots": Word.SLOTS,
    "casting_score": LevelStat.CASTER_LEVEL,
}


class SheetEdit(NamedTuple):
    """Sets one key in one field of a sheet. A value of None removes it."""

    field: str
    key: str
    value: object = True


class OtherSkill(NamedTuple):
    name: str
    value: int


def fields_of(sheet: Sheet) -> SheetFields:
    """Every field of a sheet as a mapping, so that all are changed in one way."""
    return {
        "numbers": dict(sheet.numbers),
        "other_skills": {fold(name): OtherSkill(name, value) for name, value in sheet.other_skills.items()},
        "resists": dict(sheet.resists),
        **{field: {"": getattr(sheet, field)} for field in (*SINGLE_FIELDS.values(), "casting_score")},
        **{
            field: dict.fromkeys(getattr(sheet, field), True)
            for field in ("traits", "immune", "susceptible", "notes")
        },
        **{
            field: {fold(item.name): item for item in getattr(sheet, field)}
            for field in ("weapons", "armour", "abilities")
        },
    }


def check_item_count(items: int) -> None:
    if items > MAX_ITEMS:
        raise Refusal(
            _("A sheet holds at most {limit} each of weapons and pieces of armour.", limit=MAX_ITEMS)
        )


def _fit_size(
    fields: SheetFields,
    given: Collection[tuple[str, str]],
    old_traits: Collection[str],
    vocabulary: Vocabulary,
) -> None:
    """A new size such as Large replaces the old one, and sets the squares unless they are given too.

    One square is the default, so it is stored only where the size says otherwise.
    """
    numbers, sizes = fields["numbers"], vocabulary.sizes
    typed = [key for field, key in given if field == "traits" and key in sizes]
    if len(typed) > 1:
        raise Refusal(_("{what} is given twice, with different values.", what=CoreStat.SIZE))
    for size in typed:
        fields["traits"] = {key: True for key in fields["traits"] if key == size or key not in sizes}
        if size not in old_traits and ("numbers", CoreStat.SIZE) not in given:
            numbers.pop(CoreStat.SIZE, None)
    usual = vocabulary.usual_squares(fields["traits"])
    if numbers.setdefault(CoreStat.SIZE.value, usual) == usual == 1:
        del numbers[CoreStat.SIZE]


def apply_edits(
    base: Sheet, edits: list[SheetEdit], vocabulary: Vocabulary, old_traits: Collection[str] = ()
) -> Sheet:
    """`old_traits` are those that were taken off the base, so that they could be typed again."""
    fields = fields_of(base)
    given: dict[tuple[str, str], object] = {}
    for field, key, value in edits:
        if value is None:
            fields[field].pop(key, None)
            continue
        if field == "numbers" and isinstance(value, int):
            within(vocabulary.numbers[key], value, term(key))
        if given.setdefault((field, key), value) != value:
            what: Text = getattr(value, "name", None) or term(key or _NAME_OF[field])
            raise Refusal(_("{what} is given twice, with different values.", what=what))
        fields[field][key] = value
    _fit_size(fields, given, {*base.traits, *old_traits}, vocabulary)
    check_item_count(max(len(fields["weapons"]), len(fields["armour"])))
    if len(fields["abilities"]) > MAX_ABILITIES or len(fields["notes"]) > MAX_NOTES:
        raise Refusal(
            _(
                "A sheet holds at most {limit} abilities and {notes} notes.",
                limit=MAX_ABILITIES,
                notes=MAX_NOTES,
            )
        )
    if len(fields["other_skills"]) > MAX_TERMS:
        raise Refusal(_("A sheet holds at most {limit} skills that no rule uses.", limit=MAX_TERMS))
    return Sheet(
        numbers=fields["numbers"],
        traits=tuple(fields["traits"]),
        weapons=tuple(fields["weapons"].values()),
        armour=tuple(fields["armour"].values()),
        abilities=tuple(fields["abilities"].values()),
        resists=fields["resists"],
        immune=tuple(fields["immune"]),
        susceptible=tuple(fields["susceptible"]),
        reduction=fields["reduction"].get(""),
        other_skills=dict(fields["other_skills"].values()),
        regeneration=fields["regeneration"].get(""),
        slots=fields["slots"].get("", ()),
        casting_score=fields["casting_score"][""] if LevelStat.CASTER_LEVEL in fields["numbers"] else "",
        notes=tuple(fields["notes"]),
    )
