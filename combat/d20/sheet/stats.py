"""Ability modifiers, initiative, cover bonuses, and what a sheet's traits mean."""

from typing import NamedTuple

from combat.d20.health.conditions import HELPLESS, MODIFIERS
from combat.d20.options import CoverDegree
from combat.d20.sheet.terms import Ability, Condition, OtherStat, Trait
from combat.dice import Dice
from combat.engine.rolls import (
    Modifier,
    Roll,
    roll_die,
    sheet_modifier,
    summed,
    total,
)
from combat.engine.state.combatant import Combatant
from combat.sheets.model import CoreStat


class CoverBonus(NamedTuple):
    armour_class: int
    reflex: int


COVER = {
    CoverDegree.QUARTER: CoverBonus(2, 1),
    CoverDegree.HALF: CoverBonus(4, 2),
    CoverDegree.THREE_QUARTERS: CoverBonus(7, 3),
    CoverDegree.NINE_TENTHS: CoverBonus(10, 4),
}
HELPLESS_DEX = -5
_NOT_ROLLED_WITH = frozenset((*CoreStat, OtherStat.INITIATIVE, OtherStat.SPEED, OtherStat.REACH))


def rolls_at_table(combatant: Combatant) -> bool:
    """Whether the combatant has no sheet to roll with. HP, initiative, speed and reach don't count as one."""
    sheet = combatant.sheet
    return not (sheet.weapons or sheet.spells) and _NOT_ROLLED_WITH.issuperset(sheet.numbers)


def is_undead_or_construct(combatant: Combatant) -> bool:
    return Trait.UNDEAD in combatant.sheet.traits or Trait.CONSTRUCT in combatant.sheet.traits


def flat_footed(combatant: Combatant) -> bool:
    return combatant.has(Condition.FLAT_FOOTED) and Trait.UNCANNY_DODGE not in combatant.sheet.traits


def ability_modifier(score: int) -> int:
    return score // 2 - 5


def ability_changes(combatant: Combatant, ability: Ability) -> list[Modifier]:
    """How effects change the ability's modifier. The sheet's bonuses already include the modifier itself."""
    score, shifts = combatant.sheet.numbers.get(ability, 10), []
    if ability is Ability.DEX and combatant.has(*HELPLESS):
        return [sheet_modifier(combatant, Condition.HELPLESS, HELPLESS_DEX - ability_modifier(score))]
    for active in MODIFIERS.on(combatant, ability):
        amount = active.change.amount
        secret = combatant.npc and amount % 2 == 1  # it would show whether the score is odd
        shifts.append(
            active._replace(secret=secret).as_modifier(
                ability_modifier(score + amount) - ability_modifier(score)
            )
        )
        score += amount
    return shifts


def initiative(combatant: Combatant) -> list[Modifier]:
    numbers = combatant.sheet.numbers
    by_dex = ability_modifier(numbers[Ability.DEX]) if Ability.DEX in numbers else None
    bonus = (
        numbers.get(OtherStat.INITIATIVE, by_dex)
        if combatant.initiative_bonus is None
        else combatant.initiative_bonus
    )
    return [] if bonus is None else [sheet_modifier(combatant, OtherStat.INITIATIVE, bonus)]


def tiebreak(combatant: Combatant, depth: int, dice: Dice) -> Roll:
    """The higher modifier, then a roll-off."""
    return summed([roll_die(dice, 20)]) if depth else Roll(total(initiative(combatant)), ())
