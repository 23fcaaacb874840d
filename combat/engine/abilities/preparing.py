"""Working out an ability's amounts and DCs for the combatant that uses it."""

from msgspec.structs import replace

from combat.engine.questions import require_number
from combat.engine.ruleset import Ruleset
from combat.engine.state.combatant import Combatant
from combat.sheets.abilities.model import Ability, Inflict, Result, Test
from combat.sheets.abilities.scaling import lacks_a_dc, measures, scaled, sheet_measures
from combat.sheets.abilities.terms import Measure
from combat.sheets.model import LevelStat


def level_for(user: Combatant, ability: Ability) -> int:
    """The caster level for magic, and otherwise the level. If the sheet lacks that one, the other."""
    wanted, other = LevelStat.LEVEL, LevelStat.CASTER_LEVEL
    if ability.is_magic:
        wanted, other = other, wanted
    numbers = user.sheet.numbers
    return ability.level or numbers.get(wanted) or numbers.get(other) or require_number(user, wanted)


def level_now(rules: Ruleset, user: Combatant, ability: Ability) -> int:
    """`level_for`, less the levels that the user has lost. An ability's own level is never reduced."""
    return ability.level or max(1, level_for(user, ability) - rules.abilities.lost_levels(user))


def prepared(rules: Ruleset, user: Combatant, ability: Ability, power: int) -> Ability:
    level, numbers = 0, tuple[tuple[str, int], ...]()
    if grows_with := measures(ability):
        level = level_now(rules, user, ability) if Measure.LEVEL in grows_with else 0
        numbers = tuple((key, rules.abilities.number_now(user, key)) for key in sheet_measures(ability))
    plain = scaled(ability, power or ability.cost, level, numbers) if grows_with or ability.power else ability
    return _with_dcs(rules, user, plain) if lacks_a_dc(plain) else plain


def _with_dcs(rules: Ruleset, user: Combatant, plain: Ability) -> Ability:
    def with_dc(test: Test | None) -> Test | None:
        if test is None or test.dc is not None or not test.against:
            return test
        return replace(test, dc=rules.abilities.dc(user, plain, test), dc_from="")

    def in_results(results: tuple[Result, ...]) -> tuple[Result, ...]:
        return tuple(
            replace(each, contents=replace(each.contents, ends_on=with_dc(each.contents.ends_on)))
            if isinstance(each, Inflict) and each.contents and each.contents.ends_on
            else each
            for each in results
        )

    parts = (
        replace(
            part,
            test=with_dc(part.test),
            results=in_results(part.results),
            otherwise=in_results(part.otherwise),
        )
        for part in plain.parts
    )
    return replace(plain, parts=tuple(parts))
