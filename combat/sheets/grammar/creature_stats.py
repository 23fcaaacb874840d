"""Reading a creature's own numbers, skills, traits and resistances."""

from collections.abc import Collection
from contextlib import suppress

from combat.names import fold, visible
from combat.refusals import Refusal
from combat.sheets.abilities.model import Reduction
from combat.sheets.abilities.terms import Word
from combat.sheets.bounds import MAX_NOTE, ranges
from combat.sheets.grammar.cursor import MAX_QUOTED, Cursor, NoMatch, read_terms, required, within
from combat.sheets.grammar.edits import OtherSkill, SheetEdit
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.other_skills import read_other_skill
from combat.sheets.grammar.tokens import Shape
from combat.sheets.model import LevelStat, Regeneration
from combat.sheets.vocabulary import between
from combat.text import _, term

_AMOUNT = ranges(Reduction)["amount"]  # also of a resistance
_SLOTS = between(0, 20)
RESISTANCE_FIELDS = {Keyword.RESISTS: "resists", Keyword.IMMUNE: "immune", Keyword.SUSCEPTIBLE: "susceptible"}


def read_creature_stats(
    cursor: Cursor, before: SheetEdit | None = None, *, skills_expected: bool = False
) -> list[SheetEdit]:
    """`before` is the edit before a comma, so the `cold` of `immune fire, cold` is an immunity."""
    edits = _more_zones(cursor, before)
    while not cursor.done:
        last = edits[-1] if edits else before
        edits += _read_stat(cursor, last.field if last else "", skills_expected)
    return edits


def refuse_signed_scores(cursor: Cursor) -> None:
    """For a piece that has been read as stats. `Int +3` is more likely a modifier than a score of 3."""
    for start in range(len(cursor.tokens) - 1):
        cursor.at = start
        if (score := cursor.term(cursor.vocabulary.scores)) and cursor.shape is Shape.SIGNED:
            raise Refusal(
                _(
                    "“{piece}” looks like a modifier, but a sheet holds the score. Write it with no sign, "
                    "such as {what} 16 for +3.",
                    piece=cursor.source(start, cursor.at + 1)[:MAX_QUOTED],
                    what=term(score),
                )
            )


def _read_stat(cursor: Cursor, before: str, skills_expected: bool) -> list[SheetEdit]:
    vocabulary = cursor.vocabulary
    announced = bool(cursor.word(Keyword.SKILL))
    start = cursor.at
    with suppress(NoMatch):
        return _read_special(cursor) or _read_known(cursor, before)
    furthest, cursor.at = cursor.at, start
    # `Dodge (REF) 5` is a mistake in a known skill, and not a new one.
    if not cursor.sees(vocabulary.numbers):
        with suppress(NoMatch):
            name, value = read_other_skill(cursor, expected=announced or skills_expected)
            return [SheetEdit("other_skills", fold(name), OtherSkill(name, value))]
    cursor.at = furthest
    raise NoMatch


def _read_known(cursor: Cursor, before: str) -> list[SheetEdit]:
    vocabulary, start = cursor.vocabulary, cursor.at
    if key := cursor.term(vocabulary.numbers_and_traits):
        if key not in vocabulary.traits:
            return _read_number(cursor, key, start)
        if cursor.shape is not Shape.NUMBER:
            return [SheetEdit("traits", key)]
        cursor.at = start
    for numbers in vocabulary.by_zone.values():
        if zone := cursor.term(numbers):  # the `arms 2` of `SP torso 3, arms 2`
            return [SheetEdit("numbers", numbers[zone], cursor.number())]
    if key:
        cursor.term(vocabulary.traits)
        raise NoMatch
    if "reduction" in vocabulary.fields and cursor.word(Keyword.REDUCTION):
        return [SheetEdit("reduction", "", read_reduction(cursor))]
    word = cursor.word(*RESISTANCE_FIELDS)
    field = RESISTANCE_FIELDS[word] if word else before
    if field not in RESISTANCE_FIELDS.values():
        raise NoMatch
    kinds = read_resistances(cursor, field)
    return [SheetEdit(field, kind, amount if field == "resists" else True) for kind, amount in kinds.items()]


def read_resistances(cursor: Cursor, field: str) -> dict[str, int]:
    """What follows `resists`, `immune` or `susceptible`, with the amount where there is one."""
    vocabulary = cursor.vocabulary
    if field == "resists" and vocabulary.resists_by_amount:
        kinds = read_terms(cursor, vocabulary.damage_types)
        return dict.fromkeys(kinds, within(_AMOUNT, cursor.number(), term(kinds[0])))
    among = vocabulary.immunities if field == "immune" else vocabulary.damage_types | vocabulary.conditions
    return dict.fromkeys(read_terms(cursor, among), 0)


def _read_special(cursor: Cursor) -> list[SheetEdit]:
    """`note "…"`, `slots 4/3/2` or `regeneration 5 (fire, acid)`. Empty if none of them comes next."""
    vocabulary = cursor.vocabulary
    if cursor.says(Word.NOTE):
        text = (
            cursor.take(Shape.QUOTED)
            if cursor.tokens[cursor.at + (not cursor.done)].shape is Shape.END
            else None
        )
        if text is None:
            text, cursor.at = cursor.source(cursor.at), len(cursor.tokens) - 1
        if len(note := " ".join(visible(text).split())) > MAX_NOTE:
            raise Refusal(_("A note can be at most {limit} characters long.", limit=MAX_NOTE))
        return [SheetEdit("notes", required(note or None))]
    if "slot" in vocabulary.fields and cursor.says(Word.SLOTS):
        slots = [within(_SLOTS, cursor.number(), Word.SLOTS)]
        while cursor.mark("/"):
            slots.append(within(_SLOTS, cursor.number(), Word.SLOTS))
        within(between(1, 9), len(slots), _("levels of spells"))
        return [SheetEdit("slots", "", tuple(slots))]
    if "regeneration" in vocabulary.fields and cursor.says(Word.REGENERATION):
        amount, lethal = within(_AMOUNT, cursor.number(), Word.REGENERATION), []
        inside = cursor.bracketed()
        while inside and not inside.done:
            if not (inside.take(Shape.COMMA) or inside.word(Keyword.AND, Keyword.OR)):
                lethal.append(required(inside.term(vocabulary.damage_types | vocabulary.bypasses)))
        return [SheetEdit("regeneration", "", Regeneration(amount, tuple(dict.fromkeys(lethal))))]
    return []


def _read_number(cursor: Cursor, key: str, start: int) -> list[SheetEdit]:
    vocabulary = cursor.vocabulary
    if cursor.mark("-"):  # as in a ghoul's `Con —`
        return [SheetEdit("numbers", key, None)]
    value = cursor.distance(start) if key in vocabulary.distances else cursor.number()
    if cursor.mark("/") and (maximum := cursor.number()) != value:
        raise Refusal(
            _(
                "“{piece}”: a sheet holds only the full value, so write {what} {maximum}. "
                "What is left of it is kept in the fight.",
                piece=cursor.source(start, cursor.at)[:MAX_QUOTED],
                what=term(key),
                maximum=str(maximum)[:MAX_QUOTED],
            )
        )
    if key in vocabulary.units:
        cursor.word(vocabulary.units[key])
    if cursor.shape is Shape.SIGNED and cursor.tokens[cursor.at].text == _modifier(cursor, key, value):
        cursor.at += 1
    after_value = cursor.at
    if key == LevelStat.CASTER_LEVEL and (score := cursor.term(vocabulary.scores)):
        if cursor.shape is not Shape.NUMBER:
            return [SheetEdit("numbers", key, value), SheetEdit("casting_score", "", score)]
        cursor.at = after_value
    numbers = vocabulary.by_zone.get(key, {})
    keys = [numbers[zone] for zone in _read_zones(cursor, numbers)] or [key]
    return [SheetEdit("numbers", each, value) for each in keys]


def _modifier(cursor: Cursor, key: str, score: int) -> str | None:
    modifier = cursor.vocabulary.modifier_of(key, score)
    return None if modifier is None else f"{modifier:+}"


def _read_zones(cursor: Cursor, zones: Collection[str]) -> list[str]:
    """As in `on torso and arms`. In `SP 3 tail` the tail is a trait, and in `SP 3 head SP 5` a new number."""
    found: list[str] = []
    while zones:
        start = cursor.at
        surely_a_zone = cursor.word(Keyword.TO, Keyword.AND) or cursor.mark("&") or cursor.in_brackets
        is_a_stat = cursor.sees(cursor.vocabulary.numbers_and_traits)
        zone = cursor.term(zones)
        if not zone or cursor.shape is Shape.NUMBER or (is_a_stat and not surely_a_zone):
            cursor.at = start
            break
        found.append(zone)
    return found


def _more_zones(cursor: Cursor, before: SheetEdit | None) -> list[SheetEdit]:
    """The `arms` of `SP 3 (torso, arms)`."""
    for numbers in cursor.vocabulary.by_zone.values():
        if before and before.field == "numbers" and before.key in numbers.values():
            return [before._replace(key=numbers[zone]) for zone in _read_zones(cursor, numbers)]
    return []


def read_reduction(cursor: Cursor) -> Reduction:
    amount = within(_AMOUNT, cursor.number(), cursor.source())
    if not cursor.mark("/") or cursor.mark("-"):
        return Reduction(amount)
    enhancement, traits, joins = 0, [], set()
    while True:
        if cursor.shape is Shape.SIGNED and not enhancement:
            enhancement = within(ranges(Reduction)["enhancement"], cursor.number(), cursor.source())
        elif trait := cursor.term(cursor.vocabulary.bypasses):
            traits.append(trait)
        else:
            raise NoMatch
        if not (join := cursor.word(Keyword.AND, Keyword.OR)):
            traits = list(dict.fromkeys(traits))
            needs_all = Keyword.AND in joins and len(traits) + bool(enhancement) > 1
            return Reduction(amount, enhancement, tuple(traits), needs_all)
        joins.add(join)
        if len(joins) > 1:
            raise NoMatch
