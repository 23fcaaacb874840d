"""What abilities and effects add to a sheet: passive modifiers, immunities and resistances."""

from functools import lru_cache

from msgspec.structs import replace

from combat.engine.state.abilities import AbilityUse
from combat.engine.state.combatant import Combatant
from combat.sheets.abilities.model import Ability, Inflict
from combat.sheets.abilities.scaling import scaled_by_sheet, sheet_measures
from combat.sheets.model import LevelStat, Sheet


def passive_effects(combatant: Combatant) -> tuple[Inflict, ...]:
    """The effects of its abilities that are always on, or are switched on."""
    sheet = combatant.sheet
    passive, needed = _passive(sheet.abilities)
    if not passive:
        return ()
    return _passive_effects(passive, combatant.gear.abilities, needed, tuple(map(sheet.numbers.get, needed)))


@lru_cache(maxsize=1024)
def _passive(abilities: tuple[Ability, ...]) -> tuple[tuple[Ability, ...], tuple[str, ...]]:
    """The passive ones, and the numbers of the sheet that they may grow with."""
    passive = tuple(ability for ability in abilities if ability.is_passive)
    grown_with = (key for ability in passive for key in sheet_measures(ability))
    return passive, (LevelStat.LEVEL, LevelStat.CASTER_LEVEL, *grown_with)


@lru_cache(maxsize=1024)
def _passive_effects(
    abilities: tuple[Ability, ...],
    uses: tuple[AbilityUse, ...],
    names: tuple[str, ...],
    numbers: tuple[int | None, ...],
) -> tuple[Inflict, ...]:
    powers = {use.name: use.power for use in uses}
    by_name = {name: number for name, number in zip(names, numbers, strict=True) if number is not None}
    return tuple(
        result
        for ability in abilities
        if not ability.toggle or powers.get(ability.name)
        for result in scaled_by_sheet(ability, powers.get(ability.name, 0), by_name).results
        if isinstance(result, Inflict)
    )


def protections(combatant: Combatant) -> Sheet:
    """The sheet, with its effects' immunities, resistances and damage reduction. The best of each counts."""
    sheet = combatant.sheet
    passive = passive_effects(combatant) if sheet.abilities else ()
    for held in (*(each.contents for each in combatant.effects), *(each.contents for each in passive)):
        if held and (held.immune or held.resists or held.susceptible or held.reduction):
            better = {kind: max(amount, sheet.resists.get(kind, 0)) for kind, amount in held.resists}
            reductions = filter(None, (sheet.reduction, held.reduction))
            sheet = replace(
                sheet,
                immune=sheet.immune + held.immune,
                resists=sheet.resists | better,
                susceptible=sheet.susceptible + held.susceptible,
                reduction=max(reductions, key=lambda each: each.amount, default=None),
            )
    return sheet
