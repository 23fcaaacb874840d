"""An ability's clauses as they are read, and making an `Ability` of them."""

from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability, AbilityPart, Duration, Harm, Healing, Inflict, Result
from combat.sheets.abilities.terms import AbilityKind
from combat.sheets.grammar.abilities.effects import EffectWords
from combat.sheets.grammar.abilities.tests import TestWords
from combat.sheets.vocabulary import Vocabulary
from combat.text import _, term


@dataclass
class PartDraft:
    results: list[Result] = field(default_factory=list)
    otherwise_from: int | None = None  # the first of the results that came after `otherwise`
    test: TestWords = field(default_factory=TestWords)
    natures: list[str] = field(default_factory=list)
    only: list[str] = field(default_factory=list)
    # These stood apart from the result that they belong to.
    kinds: list[str] = field(default_factory=list)
    effect: EffectWords = field(default_factory=EffectWords)
    values: dict[str, Any] = field(default_factory=dict)  # duration, location, healing, most_level
    _untimed: list[int] = field(default_factory=list)  # the results that the next duration is for

    def add(self, result: Result, *, joined: bool = False, timed: bool = True) -> bool:
        """An effect that is `joined` to the one before by `and` shares its duration."""
        if isinstance(result, Inflict) and timed:
            self._untimed = [*(self._untimed if joined else ()), len(self.results)]
        self.results.append(result)
        return True

    def begin_otherwise(self) -> None:
        if self.otherwise_from is None:
            self.otherwise_from, self._untimed = len(self.results), []

    def give_duration(self, duration: Duration) -> bool:
        """Returns whether an effect was waiting for one."""
        untimed, self._untimed = self._untimed, []
        for index in untimed:
            self.results[index] = replace(self.results[index], duration=duration)
        return bool(untimed)

    def build(self, name: str, vocabulary: Vocabulary, old: AbilityPart) -> AbilityPart:
        """What the draft doesn't give is kept from the `old` part."""
        split = len(self.results) if self.otherwise_from is None else self.otherwise_from
        results, natures = _merged(old.results, self.results[:split]), [*old.natures, *self.natures]
        self._add_effect(results, name)
        natures += self._describe_harm(results, name, vocabulary)
        test = self.test.build(vocabulary)
        if old.test:
            typed = {"attack": test.attack, "against": test.against} if test and self.test.rolls else {}
            unset = {"dc": None, "dc_from": ""} if self.test.values.keys() & {"dc", "dc_from"} else {}
            test = replace(old.test, **(typed | unset | self.test.values))
        return AbilityPart(
            tuple(results),
            test,
            tuple(self.results[split:]) or old.otherwise,
            tuple(dict.fromkeys(natures)),
            tuple(dict.fromkeys(self.only)) or old.only,
            self.values.get("most_level", old.most_level),
        )

    def _add_effect(self, results: list[Result], name: str) -> None:
        """Modifiers and a duration that stand alone make an effect that is named after the ability."""
        duration = self.values.get("duration")
        effects = [index for index, each in enumerate(results) if isinstance(each, Inflict)]
        if self.effect or (duration and not effects):
            changes, contents = self.effect.build()
            results.append(Inflict(name, 0, True, duration, changes, contents))
        elif duration:
            untimed = [index for index in effects if not getattr(results[index], "duration", None)]
            if not untimed and any(isinstance(each, Inflict) for each in self.results):
                raise Refusal(_("{name} has the same property twice, with different values.", name=name))
            for index in untimed or effects:
                results[index] = replace(results[index], duration=duration)

    def _describe_harm(self, results: list[Result], name: str, vocabulary: Vocabulary) -> list[str]:
        """Gives the damage the types and location that were written apart from its dice.

        Returns the types that no damage took. They are the spell's element.
        """
        kinds, location, healing = self.kinds, self.values.get("location"), self.values.get("healing")
        harms = [(index, each) for index, each in enumerate(results) if isinstance(each, Harm)]
        for index, harm in harms:
            typed = not vocabulary.damage_types.isdisjoint(harm.kinds) and harm in self.results
            given = [kind for kind in kinds if not (typed and kind in vocabulary.damage_types)]
            replaces = not vocabulary.damage_types.isdisjoint(given)
            kept = [kind for kind in harm.kinds if not (replaces and kind in vocabulary.damage_types)]
            kinds = [kind for kind in kinds if kind not in given]
            described = Harm(
                harm.amount, tuple(dict.fromkeys((*kept, *given))), harm.location or location or ""
            )
            results[index] = Healing(harm.amount) if healing and not described.kinds else described
        stray = [location, healing and "healing"] if not harms else []
        stray += [kind for kind in kinds if kind not in vocabulary.damage_types]
        if word := next(filter(None, stray), None):
            raise Refusal(_("In {name}, “{word}” has no dice to go with.", name=name, word=term(word)))
        return kinds


def _merged(old: tuple[Result, ...], new: list[Result]) -> list[Result]:
    """New effects replace the old ones, and keep their duration if they have none."""
    if not any(isinstance(each, Inflict) for each in new):
        return [*old, *(each for each in new if each not in old)]
    duration = next((each.duration for each in old if isinstance(each, Inflict)), None)
    timed = (replace(e, duration=e.duration or duration) if isinstance(e, Inflict) else e for e in new)
    return [*(each for each in old if not isinstance(each, Inflict)), *timed]


@dataclass
class Draft:
    strict: bool  # it has a colon, so every piece up to the end of the line is one of its clauses
    values: dict[str, Any] = field(default_factory=dict)  # the fields of `Ability`
    parts: list[PartDraft] = field(default_factory=lambda: [PartDraft()])

    @property
    def part(self) -> PartDraft:
        return self.parts[-1]

    @property
    def has_results(self) -> bool:
        return any(part.results or part.effect for part in self.parts)

    @property
    def has_dice(self) -> bool:
        return any(hasattr(result, "amount") for part in self.parts for result in part.results)

    @property
    def only_adjusts(self) -> bool:
        """Whether it says nothing of what the ability does, but only of its price, reach or DC."""
        return not self.has_results and not any(part.values or part.test.rolls for part in self.parts)

    def build(self, name: str, kind: AbilityKind, vocabulary: Vocabulary, old: Ability | None) -> Ability:
        """The clauses, laid over the `old` ability if there is one."""
        base = old or Ability(name)
        olds = [*base.parts, *[AbilityPart()] * len(self.parts)]
        # A DC alone is for the part that has the save.
        first = next(
            (i for i, p in enumerate(base.parts) if p.test and p.test.against and self.only_adjusts), 0
        )
        built = [part.build(base.name, vocabulary, olds[i]) for i, part in enumerate(self.parts, first)]
        parts = (*base.parts[:first], *built, *base.parts[first + len(built) :])
        return replace(base, kind=kind, parts=tuple(p for p in parts if p != AbilityPart()), **self.values)
