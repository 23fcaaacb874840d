"""Reading what an effect holds: modifiers, conditions, protections, ticks, and what ends it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from combat.refusals import Refusal
from combat.sheets.abilities.model import MAX_CHANGES, MAX_RESULTS, Contents, HealthResult
from combat.sheets.abilities.terms import Trigger, Word
from combat.sheets.change import Change
from combat.sheets.grammar.abilities.harm import read_health_result
from combat.sheets.grammar.abilities.quantities import read_dice, read_metres, read_scaling
from combat.sheets.grammar.abilities.tests import TestWords
from combat.sheets.grammar.creature_stats import RESISTANCE_FIELDS, read_reduction, read_resistances
from combat.sheets.grammar.cursor import MAX_QUOTED, Cursor, NoMatch, required, set_once, within
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.tokens import Shape
from combat.sheets.vocabulary import Clause, between
from combat.text import _, term

_CHANGE = between(-100, 100)
_DIVISOR = between(1, 10)


@dataclass
class EffectWords:
    """What has been read of one effect."""

    changes: dict[tuple[object, ...], Change] = field(default_factory=dict)
    lists: dict[str, list[Any]] = field(default_factory=dict)  # the fields of `Contents` that hold several
    values: dict[str, Any] = field(default_factory=dict)
    last_list: str = ""  # so that the `cold` of `immune fire, cold` is an immunity

    def __bool__(self) -> bool:
        return bool(self.changes or self.lists or self.values)

    def read_all(self, cursor: Cursor) -> None:
        """Reads to the end, and refuses what it can't read."""
        while not cursor.done:
            if cursor.take(Shape.COMMA):
                continue
            start = furthest = cursor.at
            for reader in (self.read, self._read_tick, self._read_condition, self._read_more_kinds):
                with suppress(NoMatch):
                    if reader(cursor):
                        break
                furthest, cursor.at = max(furthest, cursor.at), start
            else:
                cursor.at = furthest
                raise unreadable_clause(cursor, Clause.EFFECT)

    def read(self, cursor: Cursor) -> bool:
        """Reads one thing that can't be taken for a clause of an ability."""
        start, furthest = cursor.at, cursor.at
        readers: tuple[Callable[[Cursor], bool], ...] = (
            self._read_protection,
            self._read_end,
            self._read_change,
        )
        for reader in readers:
            with suppress(NoMatch):
                if reader(cursor):
                    return True
            furthest, cursor.at = max(furthest, cursor.at), start
        cursor.at = furthest
        return False

    def build(self) -> tuple[tuple[Change, ...], Contents | None]:
        if len(self.changes) > MAX_CHANGES:
            raise Refusal(_("An effect can have at most {limit} modifiers.", limit=MAX_CHANGES))
        if len(self.lists.get("each_turn", ())) > MAX_RESULTS:
            raise Refusal(_("At most {limit} things can happen at once.", limit=MAX_RESULTS))
        lists: dict[str, Any] = {name: tuple(dict.fromkeys(items)) for name, items in self.lists.items()}
        contents = Contents(**lists, **self.values) if lists or self.values else None
        return tuple(self.changes.values()), contents

    def _add(self, name: str, *items: object) -> bool:
        self.lists.setdefault(name, []).extend(items)
        self.last_list = name
        return True

    def _read_change(self, cursor: Cursor) -> bool:
        change = _read_change(cursor)
        key = (change.what, change.kind, change.divisor > 1, change.against, change.within)
        if self.changes.setdefault(key, change) != change:
            raise Refusal(_("{what} is given twice, with different values.", what=term(change.what)))
        self.last_list = ""
        return True

    def _read_protection(self, cursor: Cursor) -> bool:
        if cursor.says(Word.ABSORBS):
            amount = read_scaling(cursor, read_dice(cursor), read_dice)
            kind = cursor.term(cursor.vocabulary.damage_types) or ""
            cursor.word(Keyword.DAMAGE)
            return set_once(self.values, cursor, absorbs=amount, absorbed_kind=kind)
        if cursor.says(Word.SAFE):
            return self._add("safe", required(cursor.term(cursor.vocabulary.provoking)))
        if "reduction" in cursor.vocabulary.fields and cursor.word(Keyword.REDUCTION):
            return set_once(self.values, cursor, reduction=read_reduction(cursor))
        word = cursor.word(*RESISTANCE_FIELDS)
        return word is not None and self._read_kinds(cursor, RESISTANCE_FIELDS[word])

    def _read_more_kinds(self, cursor: Cursor) -> bool:
        return self.last_list in RESISTANCE_FIELDS.values() and self._read_kinds(cursor, self.last_list)

    def _read_kinds(self, cursor: Cursor, name: str) -> bool:
        kinds = read_resistances(cursor, name)
        return self._add(name, *(kinds.items() if name == "resists" else kinds))

    def _read_end(self, cursor: Cursor) -> bool:
        if cursor.vocabulary.manoeuvres and cursor.says(Word.AFTERWARDS):
            return self._add("afterwards", required(cursor.term(cursor.vocabulary.conditions)))
        if not cursor.says(Word.ENDS_ON):
            return False
        if cursor.word(Keyword.DAMAGE):
            return set_once(self.values, cursor, ends_on_damage=True)
        if cursor.vocabulary.manoeuvres and cursor.says(Word.ATTACK):
            return set_once(self.values, cursor, ends_on_attack=True)
        words = TestWords()
        if not words.read(cursor) or (cursor.sees([Keyword.DC]) and not words.read(cursor)):
            return False
        test = required(words.build(cursor.vocabulary))
        return bool(test.against) and set_once(self.values, cursor, ends_on=test)

    def _read_tick(self, cursor: Cursor) -> bool:
        if not cursor.says(Trigger.EACH_TURN):
            return False
        results: list[HealthResult] = [read_health_result(cursor)]
        while cursor.word(Keyword.AND):
            results.append(read_health_result(cursor))
        return self._add("each_turn", *results)

    def _read_condition(self, cursor: Cursor) -> bool:
        if self.last_list in RESISTANCE_FIELDS.values():
            return self._read_more_kinds(cursor)
        return self._add("conditions", required(cursor.term(cursor.vocabulary.conditions)))


def unreadable_clause(cursor: Cursor, kind: Clause) -> Refusal:
    """Quotes the clause that the cursor is in, and shows how its kind is written."""
    examples = cursor.vocabulary.clause_examples[kind]
    return cursor.clause().not_understood(_("Such clauses look like this: {examples}", examples=examples))


def _read_change(cursor: Cursor) -> Change:
    """`attack +1 morale`, `+2 to saves against fear`, `REF -1 per 2 STA` or `speed /2`."""
    vocabulary, start = cursor.vocabulary, cursor.at
    what = cursor.term(vocabulary.changeable)
    change = Change("")
    if cursor.word(Keyword.HALF):
        change = Change("", divisor=2)
    elif what and cursor.mark("/÷"):
        change = Change("", divisor=within(_DIVISOR, cursor.number(), _quoted(cursor)))
    elif what or cursor.shape is Shape.SIGNED:
        change = _read_amount(cursor, start, (what or _changed_later(cursor)) in vocabulary.distances)
        while cursor.word(Keyword.TO):
            pass
    what = what or required(cursor.term(vocabulary.changeable))
    if change.divisor > 1 and what not in vocabulary.divisible:
        raise Refusal(
            _("An effect can add to “{what}” or take from it, but it can't be divided.", what=term(what))
        )
    while word := cursor.term((Word.AGAINST, Word.WITHIN, Word.WITH)):
        if what not in vocabulary.opposed:
            raise Refusal(
                _("“{what}” is not rolled against anyone, so it can't apply only sometimes.", what=term(what))
            )
        if word != Word.WITHIN:
            among = vocabulary.opposition if word == Word.AGAINST else vocabulary.own_styles
            change = replace(change, against=required(cursor.term(among)))
        else:
            change = replace(change, within=int(read_metres(cursor)))
    return replace(change, what=what)


def _read_amount(cursor: Cursor, start: int, measured: bool) -> Change:
    def signed(cursor: Cursor) -> str:
        return str(within(_CHANGE, cursor.distance(start) if measured else cursor.number(), _quoted(cursor)))

    first, kind = signed(cursor), cursor.term(cursor.vocabulary.bonus_types)
    amount = read_scaling(cursor, first, signed)
    kind = kind or cursor.term(cursor.vocabulary.bonus_types)
    return Change("", int(amount.dice), kind or "", scaling=amount.scaling)


def _quoted(cursor: Cursor) -> str:
    return cursor.clause().source()[:MAX_QUOTED]


def _changed_later(cursor: Cursor) -> str | None:
    """The `speed` of `+10 ft enhancement bonus to speed`. The cursor stays where it is."""
    start = cursor.at
    cursor.at += 1
    cursor.word(Keyword.METRES, Keyword.FEET)
    cursor.term(cursor.vocabulary.bonus_types)
    while cursor.word(Keyword.TO):
        pass
    what, cursor.at = cursor.term(cursor.vocabulary.changeable), start
    return what
