"""Writes an ability, or what an effect holds, as the clauses that would make it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from msgspec.structs import asdict, replace

from combat.refusals import Refusal
from combat.sheets.abilities.model import (
    Ability,
    AbilityPart,
    Attempt,
    Contents,
    Cure,
    Duration,
    ExtraAttack,
    Harm,
    Healing,
    Inflict,
    Push,
    Quantity,
    Reduction,
    Result,
    ScoreHarm,
    TemporaryHp,
    Test,
)
from combat.sheets.abilities.terms import AbilityKind, Measure, TimeUnit, Trigger, Word
from combat.sheets.change import Change, Scaling
from combat.sheets.grammar.abilities.clauses import FLAGS, NUMBERS
from combat.sheets.grammar.abilities.lines import build_ability, built_in, read_line
from combat.sheets.grammar.cursor import NoMatch, pieces
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.tokens import QUOTES, quote
from combat.sheets.model import CoreStat, LevelStat
from combat.sheets.vocabulary import Meaning, Vocabulary
from combat.text import Phrase, ngettext
from combat.translation import catalogue

_UNITS = {
    TimeUnit.ROUNDS: ngettext("{n} round", "{n} rounds", 0),
    TimeUnit.MINUTES: ngettext("{n} minute", "{n} minutes", 0),
    TimeUnit.HOURS: ngettext("{n} hour", "{n} hours", 0),
}
_TARGETS = ngettext("{n} target", "{n} targets", 0)
_MANY = 5  # the plural form to use after dice


@lru_cache(maxsize=1024)
def write_ability(ability: Ability, vocabulary: Vocabulary, language: str, *, in_full: bool = False) -> str:
    """A built-in one is only named, with what differs from it, unless it is wanted `in_full`."""
    plain, quoted = ClauseWriter(vocabulary, language), ClauseWriter(vocabulary, language, quotes=True)
    candidates = [] if set(ability.name) & QUOTES else [plain.line(ability)]
    if not in_full and (base := built_in(ability.name, vocabulary)):
        candidates.insert(0, plain.line(_difference(ability, base)))
    return next((line for line in candidates if _reads_as(line, ability, vocabulary)), quoted.line(ability))


def _difference(ability: Ability, base: Ability) -> Ability:
    """An ability that has only the price, reach and DC in which this one differs from the built-in `base`."""
    differing = {key: value for key, value in asdict(ability).items() if value != getattr(base, key)}
    if differing.keys() & (uses := {"uses", "daily", "growing_uses"}):
        differing |= {key: getattr(ability, key) for key in uses}
    tests = (part.test for part in differing.pop("parts", ()) if part.test and part.test.against)
    dcs = [
        AbilityPart(test=Test(dc=test.dc, dc_from=test.dc_from))
        for test in tests
        if test.dc is not None or test.dc_from
    ]
    return replace(Ability(ability.name, ability.kind, tuple(dcs[:1])), **differing)


def _reads_as(line: str, expected: Ability, vocabulary: Vocabulary) -> bool:
    with suppress(Refusal, NoMatch):
        (first, _follows), *others = pieces(line, vocabulary)
        if all(follows for _cursor, follows in others):
            read = read_line(first.with_commas([cursor for cursor, _follows in others]))
            return not read.rules_in_name and build_ability(read, vocabulary, None, {}) == expected
    return False


def _words(*words: object) -> str:
    return " ".join(str(word) for word in words if word)


@dataclass(frozen=True)
class ClauseWriter:
    vocabulary: Vocabulary
    language: str
    quotes: bool = False  # around every name

    def line(self, ability: Ability) -> str:
        kind = self._label(Keyword.SPELL if ability.kind is AbilityKind.SPELL else ability.kind)
        clauses = self.clauses(ability)
        return f"{kind} {self._name(ability.name)}{clauses and ': '}{clauses}"

    def clauses(self, ability: Ability) -> str:
        clauses = [*self._when(ability), *self._price(ability), *self._whom(ability)]
        for index, part in enumerate(ability.parts):
            first, *rest = list(filter(None, self._part(part, ability))) or [""]
            clauses += [_words(index and self._label(Word.THEN), first), *rest]
        return ", ".join(filter(None, clauses))

    def effect(self, changes: Iterable[Change], contents: Contents | None) -> str:
        held = contents or Contents()
        # Conditions come first, since after `immune fire` one would be another immunity.
        clauses = [*map(self._label, held.conditions), *map(self._change, changes)]
        if held.absorbs:
            clauses.append(
                _words(self._label(Word.ABSORBS), self._amount(held.absorbs), self._label(held.absorbed_kind))
            )
        clauses += [_words(self._label(Trigger.EACH_TURN), self._result(each)) for each in held.each_turn]
        clauses += [self._label(Keyword.IMMUNE, kind) for kind in held.immune]
        clauses += [_words(self._label(Keyword.RESISTS, kind), amount) for kind, amount in held.resists]
        clauses += [self._label(Keyword.SUSCEPTIBLE, kind) for kind in held.susceptible]
        if held.reduction:
            clauses.append(self.reduction(held.reduction))
        clauses += [self._label(Word.SAFE, manoeuvre) for manoeuvre in held.safe]
        clauses += [self._label(Word.AFTERWARDS, condition) for condition in held.afterwards]
        if held.ends_on_attack:
            clauses.append(self._label(Word.ENDS_ON, Word.ATTACK))
        if held.ends_on_damage:
            clauses.append(self._label(Word.ENDS_ON, Keyword.DAMAGE))
        if held.ends_on:
            clauses.append(_words(self._label(Word.ENDS_ON), self._test(held.ends_on)))
        return ", ".join(clauses)

    def reduction(self, reduction: Reduction) -> str:
        past = [f"{reduction.enhancement:+}"] if reduction.enhancement else []
        past += map(self._label, reduction.traits)
        join = self._label(Keyword.AND if reduction.needs_all else Keyword.OR)
        return f"{self._label(Keyword.REDUCTION)} {reduction.amount}/{f' {join} '.join(past) or '-'}"

    def _label(self, *meanings: Meaning | None) -> str:
        return " ".join(self.vocabulary.label(meaning, self.language) for meaning in meanings if meaning)

    def _name(self, name: str) -> str:
        return quote(name) if self.quotes else name

    def _when(self, ability: Ability) -> Iterator[str]:
        yield self._label(ability.action)
        yield self._label(Word.TOGGLE) if ability.toggle else ""
        yield _words(
            _words(self._label(Keyword.ON), ability.hits, self._label(Word.HITS))
            if ability.hits
            else self._label(ability.trigger),
            ability.weapon and f"{self._label(Word.WITH)} {self._name(ability.weapon)}",
            ability.in_melee and self._label(Word.IN_MELEE),
            ability.below and f"{ability.below} {self._label(CoreStat.HP)}",
        )

    def _price(self, ability: Ability) -> Iterator[str]:
        if ability.power:
            word = self._label(Keyword.COST if ability.paid_power else Word.POWER)
            limit = ability.power_limit and self._label(Word.UP_TO, ability.power_limit)
            yield _words(f"{word} {ability.power[0]}-{ability.power[1]}", limit)
        if ability.cost:
            yield f"{self._label(Keyword.COST)} {ability.cost}"
        if ability.uses:
            daily = _words(f"{ability.uses}/{self._label(Word.DAY)}", self._growth(ability.growing_uses))
            yield daily if ability.daily else f"{self._label(Word.USES)} {ability.uses}"
        if ability.recharge:
            yield f"{self._label(Word.RECHARGE)} {ability.recharge}"
        for meaning, field in NUMBERS.items():
            if (value := getattr(ability, field)) or (field == "slot" and value == 0):
                yield f"{self._label(meaning)} {value}"

    def _whom(self, ability: Ability) -> Iterator[str]:
        if ability.targets:
            yield self._counted(ability.targets, _TARGETS)
        if ability.range:
            yield _words(self._label(Keyword.RANGE), self._metres(ability.range))
        if area := ability.area:
            yield _words(self._label(area.shape), self._metres(area.metres), self._duration(area.duration))
        yield from (
            self._label(word)
            for word, field in FLAGS.items()
            if word is not Word.TOGGLE and getattr(ability, field)
        )
        yield self._label(ability.allegiance)

    def _part(self, part: AbilityPart, ability: Ability) -> Iterator[str]:
        if part.only:
            yield _words(
                self._label(Word.ONLY), f" {self._label(Keyword.OR)} ".join(map(self._label, part.only))
            )
        if most := part.most_level:
            yield _words(
                self._label(Word.UP_TO), _first(most), self._label(Word.HIT_DICE), self._growth(most)
            )
        yield from map(self._label, part.natures)
        yield self._test(part.test) if part.test else ""
        only = part.results[0] if len(part.results) == 1 else None
        if (
            ability.is_passive
            and isinstance(only, Inflict)
            and only.condition == ability.name
            and (only.changes or only.contents)
        ):
            yield self.effect(only.changes, only.contents)
        else:
            yield from map(self._result, part.results)
        if part.otherwise:
            yield _words(self._label(Word.OTHERWISE), ", ".join(map(self._result, part.otherwise)))

    def _test(self, test: Test) -> str:
        attack = _words(self._label(test.attack), test.bonus is not None and f"{test.bonus:+}")
        dc = self._label(test.dc_from) if test.dc is None else str(test.dc)
        against = _words(
            f" {self._label(Keyword.OR)} ".join(map(self._label, test.against)),
            test.modifier and f"{test.modifier:+}",
            dc and f"{self._label(Keyword.DC)} {dc}",
            test.half and self._label(Keyword.HALF),
        )
        return ", ".join(filter(None, (attack, against)))

    def _result(self, result: Result) -> str:
        match result:
            case Harm(amount, kinds, location):
                noun = self._label(*kinds) or ("" if "d" in _first(amount) else self._label(Keyword.DAMAGE))
                return _words(self._amount(amount, noun), self._label(location))
            case Healing(amount):
                return self._amount(amount, self._label(Word.HEALING))
            case TemporaryHp(amount):
                return self._amount(amount, self._label(Word.TEMPORARY_HP))
            case ScoreHarm(amount, LevelStat.LEVEL):
                one = _first(amount) == "1"
                return self._amount(amount, self._label(Word.NEGATIVE_LEVEL if one else Word.NEGATIVE_LEVELS))
            case ScoreHarm(amount, score, drain):
                return self._amount(amount, self._label(score, Word.DRAIN if drain else Keyword.DAMAGE))
            case Attempt(manoeuvre):
                return self._label(manoeuvre)
            case Inflict():
                return self._inflict(result)
            case Cure(name, custom):
                return _words(self._label(Word.ENDS), self._name(name) if custom else self._label(name))
            case Push(metres):
                return _words(self._label(Word.PUSH), self._metres(metres))
            case ExtraAttack(weapon):
                return _words(
                    self._label(Word.EXTRA_ATTACK),
                    weapon and f"{self._label(Word.WITH)} {self._name(weapon)}",
                )

    def _inflict(self, inflict: Inflict) -> str:
        name = inflict.condition
        held = self.effect(inflict.changes, inflict.contents)
        return _words(
            f"{self._label(Keyword.EFFECT)} {self._name(name)}" if inflict.custom else self._label(name),
            held and f"({held})",
            inflict.percent and f"{inflict.percent}%",
            self._duration(inflict.duration),
        )

    def _change(self, change: Change) -> str:
        own_style = change.against in self.vocabulary.own_styles
        unit = self._label(Keyword.METRES) if change.what in self.vocabulary.distances else ""
        amount = f"/{change.divisor}" if change.divisor > 1 else f"{change.amount:+}{unit}"
        if change.scaling and change.scaling.base:
            amount = f"{int(change.scaling.base):+}{unit} {self._label(Word.PLUS)} {amount.removeprefix('+')}"
        return _words(
            self._label(change.what),
            amount,
            self._rate(change.scaling),
            self._label(change.kind),
            change.against and self._label(Word.WITH if own_style else Word.AGAINST, change.against),
            change.within and f"{self._label(Word.WITHIN)} {change.within}{self._label(Keyword.METRES)}",
        )

    def _amount(self, amount: Quantity, noun: str = "", unit: str = "") -> str:
        """`1d6 fire per level`, or with a base `1d8 plus 1 per level healing`."""
        if not (amount.scaling and amount.scaling.base):
            return _words(amount.dice + unit, noun, self._rate(amount.scaling))
        return _words(
            amount.scaling.base + unit,
            self._label(Word.PLUS),
            amount.dice + unit,
            self._rate(amount.scaling),
            noun,
        )

    def _metres(self, metres: Quantity) -> str:
        return self._amount(metres, unit=self._label(Keyword.METRES))

    def _duration(self, duration: Duration | None) -> str:
        return self._counted(duration.length, _UNITS[duration.unit]) if duration else ""

    def _counted(self, amount: Quantity, phrase: Phrase) -> str:
        first = _first(amount)
        form = catalogue(self.language).ngettext(
            phrase.message, phrase.plural or "", int(first) if first.isdigit() else _MANY
        )
        return _words(form.format(n=first), self._growth(amount))

    def _growth(self, amount: Quantity | None) -> str:
        """What follows the first number and its noun: `plus 1 per level`."""
        if not (amount and amount.scaling):
            return ""
        more = amount.scaling.base and f"{self._label(Word.PLUS)} {amount.dice}"
        return _words(more, self._rate(amount.scaling))

    def _rate(self, scaling: Scaling | None) -> str:
        if scaling is None:
            return ""
        several = scaling.every > 1
        return _words(
            self._label(Word.PER),
            several and scaling.every,
            self._label(Word.LEVELS if several and scaling.per == Measure.LEVEL else scaling.per),
            scaling.down and self._label(Word.ROUNDED_DOWN),
            scaling.most and f"{self._label(Word.MAX)} {scaling.most}",
        )


def _first(amount: Quantity) -> str:
    """The amount that is written first: the 1d8 of `1d8 plus 1 per level`."""
    return (amount.scaling and amount.scaling.base) or amount.dice
