"""Reading an ability's clauses into a draft."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from msgspec.structs import replace

from combat.names import clean
from combat.sheets.abilities.model import Ability, Area, Attempt, Cure, ExtraAttack, Inflict, Push, Quantity
from combat.sheets.abilities.terms import ActionType, Allegiance, AreaShape, Outcome, Trigger, Word
from combat.sheets.bounds import ranges
from combat.sheets.grammar.abilities.draft import Draft, PartDraft
from combat.sheets.grammar.abilities.effects import EffectWords
from combat.sheets.grammar.abilities.harm import read_health_result
from combat.sheets.grammar.abilities.quantities import (
    read_count,
    read_distance,
    read_duration,
    read_number,
    read_scaling,
)
from combat.sheets.grammar.cursor import Cursor, NoMatch, required, set_once, within
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.tokens import IN_NAMES, Shape
from combat.sheets.model import CoreStat, LevelStat
from combat.sheets.vocabulary import Clause, Meaning, between, terms

Reader: TypeAlias = Callable[[Cursor, Draft], bool]

_LIMITS = ranges(Ability) | {"percent": between(1, 100), "power": between(1, 200)}
_ACTIONS, _TRIGGERS, _SHAPES, _ALLEGIANCES = map(terms, (ActionType, Trigger, AreaShape, Allegiance))
# The clauses that are one word, and those that are a word and a number, with the fields that they set.
FLAGS = {Word.TOGGLE: "toggle", Word.SELF: "on_self", Word.DIFFICULT: "difficult", Word.ONCE: "once"}
NUMBERS: dict[Meaning, str] = {
    Word.SLOT: "slot",
    Word.UPKEEP: "upkeep",
    Word.TOXICITY: "toxicity",
    LevelStat.CASTER_LEVEL: "level",
}


class Unreadable(NoMatch):
    """No clause begins at the cursor. `kind` is that of the reader that got furthest, if any began."""

    def __init__(self, kind: Clause | None) -> None:
        self.kind = kind


def read_clauses(cursor: Cursor, draft: Draft) -> None:
    """Reads to the end. On failure the cursor is where reading stopped."""
    while not cursor.done:
        if not cursor.take(Shape.COMMA):
            read_clause(cursor, draft)


def read_clause(cursor: Cursor, draft: Draft) -> None:
    start, furthest, kind = cursor.at, cursor.at, None
    for reader, clause in () if cursor.at_unknown_word else _READERS:
        with suppress(NoMatch):
            if reader(cursor, draft):
                return
        if cursor.at > furthest:
            furthest, kind = cursor.at, clause
        cursor.at = start
    cursor.at = furthest
    raise Unreadable(kind)


def begins_clause(cursor: Cursor, *, strict: bool) -> bool:
    """Whether a clause comes next. The cursor stays where it is."""
    start = cursor.at
    try:
        read_clause(cursor, Draft(strict))
    except NoMatch:
        return False
    finally:
        cursor.at = start
    return True


def _read_name(cursor: Cursor) -> str:
    """A quotation, the words before a bracket, or else the words before the next clause."""
    if (quoted := cursor.take(Shape.QUOTED)) is not None:
        return clean(quoted)
    start = end = cursor.at
    if _take_before_bracket(cursor, Shape.TIMES, Shape.DICE):  # the names X2 and D4
        return clean(cursor.source(start, cursor.at))
    required(cursor.take(Shape.WORD))
    while _is_in_a_name(cursor, end):
        end += 1
        if "(" in cursor.gap(end):
            cursor.at = end
            return clean(cursor.source(start, end))
    while cursor.at < end and not begins_clause(cursor, strict=True):
        cursor.at += 1
    if cursor.at == end:
        _take_before_bracket(cursor, Shape.NUMBER)  # the 2 of `Rage 2 (attack +2)`
    return clean(cursor.source(start, cursor.at))


def _is_in_a_name(cursor: Cursor, at: int) -> bool:
    """Whether this token can be part of a name. A number can if no space comes before it: `Mk2`."""
    shape = cursor.tokens[at].shape
    return shape in IN_NAMES or (shape is Shape.NUMBER and not cursor.gap(at))


def _take_before_bracket(cursor: Cursor, *shapes: Shape) -> bool:
    """Moves past a token of one of these shapes, if a bracket opens right after it."""
    found = cursor.shape in shapes and "(" in cursor.gap(cursor.at + 1)
    if found:
        cursor.at += 1
    return found


def _when(cursor: Cursor, draft: Draft) -> bool:
    if action := cursor.term(_ACTIONS):
        return set_once(draft.values, cursor, action=action)
    trigger = Trigger(cursor.term(_TRIGGERS) or _several_hits(cursor, draft))
    if trigger is Trigger.ON_GRAPPLE and not cursor.vocabulary.manoeuvres:
        return False
    if trigger is Trigger.BELOW:
        set_once(draft.values, cursor, below=read_number(cursor, between(1, _LIMITS["below"][-1])))
        cursor.says(CoreStat.HP)
    elif trigger is Trigger.ON_HIT and cursor.says(Word.WITH):
        set_once(draft.values, cursor, weapon=_read_name(cursor))
    elif (
        trigger in (Trigger.ON_HIT, Trigger.ON_KILL)
        and cursor.vocabulary.manoeuvres
        and cursor.says(Word.IN_MELEE)
    ):
        set_once(draft.values, cursor, in_melee=True)
    return set_once(draft.values, cursor, trigger=trigger)


def _several_hits(cursor: Cursor, draft: Draft) -> Trigger:
    """`on 2 hits`."""
    required(cursor.word(Keyword.ON))
    hits = read_number(cursor, between(2, _LIMITS["hits"][-1]))
    required(cursor.term([Word.HITS]) if cursor.vocabulary.manoeuvres else None)
    set_once(draft.values, cursor, hits=hits)
    return Trigger.ON_HIT


def _flag(cursor: Cursor, draft: Draft) -> bool:
    return set_once(draft.values, cursor, **{FLAGS[Word(required(cursor.term(FLAGS)))]: True})


def _number(cursor: Cursor, draft: Draft) -> bool:
    name = NUMBERS[required(cursor.meaning(NUMBERS))]
    return name in cursor.vocabulary.fields and set_once(
        draft.values, cursor, **{name: read_number(cursor, _LIMITS[name])}
    )


def _cost(cursor: Cursor, draft: Draft) -> bool:
    """`cost 3`, `cost 1-7`, or `power 1-5` for a choice that costs nothing."""
    paid = "cost" in cursor.vocabulary.fields and bool(cursor.word(Keyword.COST))
    if not (paid or cursor.says(Word.POWER)):
        return False
    if span := cursor.take(Shape.THREAT):  # any span that ends in 20
        least, most = int(span.partition("-")[0]), 20
    else:
        least = read_number(cursor, _LIMITS["cost"])
        if paid and cursor.shape is not Shape.SIGNED:
            if cursor.shape is Shape.WORD and cursor.tokens[cursor.at + 1].shape is not Shape.NUMBER:
                cursor.says(CoreStat.STA)  # the unit of `cost 3 STA`, and not the sheet's `STA 20`
            return set_once(draft.values, cursor, cost=least, power=None, paid_power=False)
        most = -cursor.number()
    what, start = cursor.clause().source(), cursor.at
    if cursor.says(Word.UP_TO) and (limit := cursor.term(cursor.vocabulary.power_limits)):
        set_once(draft.values, cursor, power_limit=limit)
    else:
        cursor.at = start
    within(between(within(_LIMITS["power"], least, what), _LIMITS["power"][-1]), most, what)
    return set_once(
        draft.values, cursor, power=(least, most), paid_power=paid, **({"cost": 0} if paid else {})
    )


def _uses(cursor: Cursor, draft: Draft) -> bool:
    """`uses 2`, `2 uses`, `3/day`, `3 per day` or `3/day plus 1 per Cha`."""
    said = cursor.says(Word.USES)
    if cursor.shape is not Shape.NUMBER:
        return False
    count, said = cursor.number(), cursor.says(Word.USES) or said
    daily = cursor.mark("/") or cursor.says(Word.PER)
    if not (cursor.says(Word.DAY) if daily else said):
        return False
    uses = within(between(1, _LIMITS["uses"][-1]), count, cursor.clause().source())
    amount = read_scaling(cursor, str(uses), _count) if daily else Quantity("")
    return set_once(
        draft.values, cursor, uses=uses, daily=daily, growing_uses=amount if amount.scaling else None
    )


def _count(cursor: Cursor) -> str:
    return str(read_number(cursor, _LIMITS["uses"]))


def _recharge(cursor: Cursor, draft: Draft) -> bool:
    if not cursor.says(Word.RECHARGE):
        return False
    rounds = read_count(cursor)
    cursor.word(Keyword.ROUNDS)
    return set_once(draft.values, cursor, recharge=rounds)


def _targets(cursor: Cursor, draft: Draft) -> bool:
    """`3 targets`, `targets 3` or `1 target per level`."""
    if cursor.word(Keyword.TARGETS):
        first = _count(cursor)
    elif cursor.take(Shape.NUMBER) and cursor.sees([Keyword.TARGETS]):
        cursor.at -= 1
        first = _count(cursor)
        cursor.word(Keyword.TARGETS)
    else:
        return False
    targets = read_scaling(cursor, first, _count)
    return set_once(draft.values, cursor, targets=None if targets == Quantity("0") else targets)


def _range(cursor: Cursor, draft: Draft) -> bool:
    """`range 10m`, `10m`, or `20 ft burst` with the size first."""
    if not cursor.word(Keyword.RANGE):
        start = cursor.at
        if not (cursor.take(Shape.NUMBER) and cursor.sees((Keyword.METRES, Keyword.FEET))):
            return False
        cursor.at = start
        metres, end = read_distance(cursor), cursor.at
        if (shape := cursor.term(_SHAPES)) and cursor.shape is not Shape.NUMBER:
            return _area_of(cursor, draft, AreaShape(shape), metres)
        cursor.at = end
    else:
        metres = read_distance(cursor)
    return set_once(draft.values, cursor, range=None if metres == Quantity("0") else metres)


def _area(cursor: Cursor, draft: Draft) -> bool:
    return _area_of(cursor, draft, AreaShape(required(cursor.term(_SHAPES))), read_distance(cursor))


def _area_of(cursor: Cursor, draft: Draft, shape: AreaShape, metres: Quantity) -> bool:
    area = Area(shape, metres)
    return set_once(
        draft.values, cursor, area=replace(area, duration=read_duration(cursor)) if area.lasts else area
    )


def _only(cursor: Cursor, draft: Draft) -> bool:
    said = cursor.says(Word.ONLY)
    if allegiance := cursor.term(_ALLEGIANCES):
        set_once(draft.values, cursor, allegiance=allegiance)
    elif said or draft.strict:
        draft.part.only.append(required(cursor.term(cursor.vocabulary.creature_kinds)))
        while cursor.word(Keyword.OR, Keyword.AND):
            draft.part.only.append(required(cursor.term(cursor.vocabulary.creature_kinds)))
    else:
        return False
    cursor.says(Word.ONLY)
    return True


def _most_level(cursor: Cursor, draft: Draft) -> bool:
    """`up to 4 HD`, or `up to 1 HD per 2 levels`."""
    if not ("level" in cursor.vocabulary.fields and cursor.says(Word.UP_TO)):
        return False
    most = _count(cursor)
    return cursor.says(Word.HIT_DICE) and set_once(
        draft.part.values, cursor, most_level=read_scaling(cursor, most, _count)
    )


def _next_part(cursor: Cursor, draft: Draft) -> bool:
    if cursor.says(Word.THEN):
        draft.parts.append(PartDraft())
    elif cursor.says(Word.OTHERWISE):
        draft.part.begin_otherwise()
    else:
        return False
    return True


def _test(cursor: Cursor, draft: Draft) -> bool:
    return draft.part.test.read(cursor)


def _health(cursor: Cursor, draft: Draft) -> bool:
    return draft.part.add(read_health_result(cursor))


def _nature(cursor: Cursor, draft: Draft) -> bool:
    """Where a word is a condition too, such as `poison`, it is a nature only if it is a whole clause."""
    vocabulary = cursor.vocabulary
    ambiguous = cursor.sees(vocabulary.conditions)
    nature = required(cursor.term(vocabulary.natures))
    if ambiguous and not (draft.strict and cursor.shape in (Shape.COMMA, Shape.END)):
        return False
    draft.part.natures.append(nature)
    return True


def _kind_of_harm(cursor: Cursor, draft: Draft) -> bool:
    """A type of damage or a location that stands apart from its dice."""
    vocabulary = cursor.vocabulary
    if location := cursor.term(vocabulary.locations):
        return set_once(draft.part.values, cursor, location=location)
    if cursor.says(Word.HEALING):
        return set_once(draft.part.values, cursor, healing=True)
    draft.part.kinds.append(required(cursor.term(vocabulary.damage_types | vocabulary.damage_qualities)))
    return True


def _inflict(cursor: Cursor, draft: Draft) -> bool:
    """`burning 50%`, `50% burning`, `paralysed (ends on Will DC 15)` or `effect Name (…)`."""
    joined = cursor.word(Keyword.AND) is not None
    percent, announced, start = cursor.take(Shape.PERCENT), cursor.word(Keyword.EFFECT), cursor.at
    condition = cursor.term(cursor.vocabulary.conditions)
    if condition and announced and ("(" in cursor.gap(cursor.at) or cursor.at_unknown_word):
        condition, cursor.at = None, start
    if not (condition or announced or cursor.shape is Shape.QUOTED):
        return False
    name, words = condition or _read_name(cursor), EffectWords()
    if (announced or draft.strict) and not _brackets_hold_a_clause(cursor) and (inside := cursor.bracketed()):
        words.read_all(inside)
    percent = percent or cursor.take(Shape.PERCENT)
    chance = within(_LIMITS["percent"], int(percent[:-1]), name) if percent else 0
    changes, contents = words.build()
    return draft.part.add(Inflict(name, chance, not condition, None, changes, contents), joined=joined)


def _brackets_hold_a_clause(cursor: Cursor) -> bool:
    """As in `stunned (2 rounds)` and `burning (50%)`."""
    figure = cursor.shape in (Shape.NUMBER, Shape.DICE, Shape.PERCENT)
    return figure and not cursor.sees(cursor.vocabulary.conditions)


def _duration(cursor: Cursor, draft: Draft) -> bool:
    duration = required(read_duration(cursor))
    return draft.part.give_duration(duration) or set_once(draft.part.values, cursor, duration=duration)


def _other_result(cursor: Cursor, draft: Draft) -> bool:
    if draft.strict and cursor.says(Outcome.DEAD):
        return draft.part.add(Inflict(Outcome.DEAD.value), timed=False)
    if draft.strict and (manoeuvre := cursor.term(cursor.vocabulary.manoeuvres)):
        return draft.part.add(Attempt(manoeuvre))
    if cursor.says(Word.PUSH):
        return draft.part.add(Push(read_distance(cursor)))
    if cursor.says(Word.EXTRA_ATTACK):
        return draft.part.add(ExtraAttack(_read_name(cursor) if cursor.says(Word.WITH) else ""))
    if cursor.sees([Word.ENDS_ON]) or not cursor.says(Word.ENDS):
        return False
    condition = cursor.term(cursor.vocabulary.conditions)
    return draft.part.add(Cure(condition or _read_name(cursor), custom=not condition))


def _bare_effect(cursor: Cursor, draft: Draft) -> bool:
    """With no colon these would be the sheet's own: `spell Zap 1d6, Will +4, immune fire`."""
    return draft.strict and draft.part.effect.read(cursor)


def _and(cursor: Cursor, draft: Draft) -> bool:
    return bool(cursor.word(Keyword.AND)) and begins_clause(cursor, strict=draft.strict)


_READERS: tuple[tuple[Reader, Clause], ...] = (
    (_next_part, Clause.RESULT),
    (_cost, Clause.PRICE),
    (_number, Clause.PRICE),
    (_uses, Clause.PRICE),
    (_recharge, Clause.PRICE),
    (_targets, Clause.WHOM),
    (_range, Clause.WHOM),
    (_area, Clause.WHOM),
    (_duration, Clause.RESULT),
    (_test, Clause.TEST),
    (_bare_effect, Clause.EFFECT),
    (_health, Clause.RESULT),
    (_when, Clause.WHEN),
    (_flag, Clause.WHOM),
    (_only, Clause.WHOM),
    (_most_level, Clause.WHOM),
    (_nature, Clause.RESULT),
    (_inflict, Clause.RESULT),
    (_other_result, Clause.RESULT),
    (_kind_of_harm, Clause.RESULT),
    (_and, Clause.RESULT),
)
