"""What abilities and effects add to a sheet: passive modifiers, immunities and resistances."""

from functools import lru_cache

from msgspec.structs import replace

from combat.engine.state.abilities import AbilityUse
from combat.engine.state.combatant import Combatant
from combat.sheets.abilities.model import Ability, Inflict
from combat.sheets.abilities.scaling import scaled_by_sheet
from combat.sheets.model import Sheet


def passive_effects(combatant: Combatant) -> tuple[Inflict, ...]:
    """The effects of its abilities that are always on, or are switched on."""
    sheet = combatant.sheet
    if not (passive := _passive(sheet.abilities)):
        return ()
    return _passive_effects(passive, combatant.gear.abilities, tuple(sheet.numbers.items()))


@lru_cache(maxsize=1024)
def _passive(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    return tuple(ability for ability in abilities if ability.is_passive)


@lru_cache(maxsize=1024)
def _passive_effects(
    abilities: tuple[Ability, ...], uses: tuple[AbilityUse, ...], numbers: tuple[tuple[str, int], ...]
) -> tuple[Inflict, ...]:
    powers, by_name = {use.name: use.power for use in uses}, dict(numbers)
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
