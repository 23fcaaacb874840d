"""Refusing an ability whose clauses don't fit together, so that none of them is ignored."""

from collections.abc import Iterator

from combat.refusals import Refusal
from combat.sheets.abilities.model import MAX_PARTS, MAX_RESULTS, Ability, AbilityPart, Harm, Inflict, Test
from combat.sheets.abilities.scaling import measures
from combat.sheets.abilities.terms import AreaShape, Measure, Outcome, Trigger, Word
from combat.sheets.vocabulary import Vocabulary
from combat.text import Phrase, Text, _, term


def check_ability(ability: Ability, vocabulary: Vocabulary) -> None:
    faults = (_timing_faults, _price_faults, _reach_faults, _part_faults)
    if why := next((why for find in faults for why in find(ability, vocabulary)), None):
        raise Refusal(_("{where}: {why}", where=ability.name, why=why))


def _needs(clause: Text, other: Text) -> Phrase:
    return _("“{clause}” needs {other}.", clause=clause, other=other)


def _clash(clause: Text, other: Text) -> Phrase:
    return _("“{clause}” can't go with “{other}”.", clause=clause, other=other)


def _timing_faults(ability: Ability, _vocabulary: Vocabulary) -> Iterator[Phrase]:
    when = ability.trigger or (Word.TOGGLE if ability.toggle else None)
    if when and ability.action:
        yield _clash(when, term(ability.action))
    if ability.trigger and ability.power and not ability.toggle:
        yield _(
            "Nobody is asked for the power of an ability that acts by itself. Add “toggle”, or give one cost."
        )
    if ability.toggle and ability.trigger is Trigger.ALWAYS:
        yield _clash(Word.TOGGLE, Trigger.ALWAYS)
    if when and ability.area and not ability.trigger and not ability.is_standing_aura:
        yield _clash(when, ability.area.shape)
    if ability.trigger is Trigger.ALWAYS and ability.area and not ability.is_standing_aura:
        yield _clash(Trigger.ALWAYS, ability.area.shape)
    if when and ability.is_passive:
        priced = ability.cost or ability.paid_power or ability.uses or ability.recharge or ability.upkeep
        aimed = ability.targets or ability.range or ability.allegiance or ability.slot is not None
        if priced or aimed or not all(map(_is_passive, ability.parts)):
            yield _(
                "With only “{when}”, it holds modifiers and protections, and has no price or target.",
                when=when,
            )


def _is_passive(part: AbilityPart) -> bool:
    return part == AbilityPart(part.results) and all(
        isinstance(each, Inflict)
        and each.custom
        and not (each.duration or each.percent)
        and not (
            (held := each.contents)
            and (held.conditions or held.absorbs or held.each_turn or held.can_end or held.afterwards)
        )
        for each in part.results
    )


def _price_faults(ability: Ability, vocabulary: Vocabulary) -> Iterator[Phrase]:
    grows_with = measures(ability)
    if Measure.STA in grows_with and not (ability.cost or ability.paid_power):
        yield _needs(_("per STA"), _("a cost, such as “cost 1-7”"))
    if Measure.POINT in grows_with and not ability.power:
        yield _needs(_("per point"), _("a choice, such as “power 1-5”"))
    if Measure.LEVEL in grows_with and "level" not in vocabulary.fields:
        yield _("This game has no levels.")
    if (uses := ability.growing_uses) and uses.scaling and uses.scaling.per == Measure.POINT:
        yield _clash(Word.USES, _("per point"))
    lasts = any(isinstance(result, Inflict) for result in ability.results)
    if ability.toxicity and not lasts:
        yield _needs(Word.TOXICITY, _("an effect for it to last with"))
    if ability.upkeep and not (lasts or (ability.area and ability.area.lasts)):
        yield _needs(Word.UPKEEP, _("an effect for it to last with"))


def _reach_faults(ability: Ability, _vocabulary: Vocabulary) -> Iterator[Phrase]:
    area = ability.area
    if ability.on_self and (area or ability.targets or ability.range or ability.allegiance):
        yield _("“self” is the only target. For an area around its user, leave out “self” and the range.")
    if area and ability.range and area.shape in (AreaShape.CONE, AreaShape.LINE, AreaShape.AURA):
        yield _("This area ({shape}) begins at its user, so it has no range.", shape=area.shape)
    if area and area.metres.scaling and ability.is_standing_aura:
        yield _("An aura that is always on has a fixed size.")
    if ability.difficult and not (area and area.shape is AreaShape.ZONE):
        yield _needs(Word.DIFFICULT, _("a zone"))
    if ability.once and not (area and area.lasts):
        yield _needs(Word.ONCE, _("a zone or an aura"))


def _part_faults(ability: Ability, vocabulary: Vocabulary) -> Iterator[Phrase]:
    # A spell with neither is refused when it is cast, which can't be done in the middle of another action.
    can_lack_dc = ability.slot is not None or (ability.is_magic and not (ability.trigger or ability.toggle))
    if len(ability.parts) > MAX_PARTS:
        yield _("An ability has at most {limit} parts.", limit=MAX_PARTS)
    for part in ability.parts:
        if max(len(part.results), len(part.otherwise)) > MAX_RESULTS:
            yield _("At most {limit} things can happen at once.", limit=MAX_RESULTS)
        if part.otherwise and not (part.test and part.test.against):
            yield _needs(Word.OTHERWISE, _("a test"))
        if part.test:
            yield from faults_of_test(part.test, vocabulary, from_sheet=can_lack_dc)
        for result in (*part.results, *part.otherwise):
            if (
                isinstance(result, Harm)
                and len(types := [k for k in result.kinds if k in vocabulary.damage_types]) > 1
            ):
                yield _clash(term(types[0]), term(types[1]))
            if isinstance(result, Inflict) and result.condition == Outcome.DEAD and result.duration:
                yield _("Death has no duration.")
            if isinstance(result, Inflict) and result.contents and result.contents.ends_on:
                yield from faults_of_test(
                    result.contents.ends_on, vocabulary, from_sheet=ability.slot is not None, alone=True
                )


def faults_of_test(
    test: Test, vocabulary: Vocabulary, *, from_sheet: bool, alone: bool = False
) -> Iterator[Phrase]:
    """`from_sheet` says that a missing DC can be worked out. A test that stands `alone` has no opponent."""
    has_dc = test.dc is not None or bool(test.dc_from)
    if not test.against and (has_dc or test.half):
        saves = [term(save) for save in sorted(vocabulary.defences)]
        yield _("A DC or “half” needs a save. Add one of: {saves}.", saves=saves)
    elif not vocabulary.plain_saves.isdisjoint(test.against):
        if has_dc:
            yield _clash(_("DC"), term(test.against[0]))
    elif test.against and not (has_dc or from_sheet) and (alone or "defences" not in vocabulary.fields):
        yield _needs(term(test.against[0]), _("a DC"))
    if test.dc is not None and (test.dc_from or test.attack in vocabulary.checks):
        yield _clash(_("DC"), term(test.dc_from or test.attack))
