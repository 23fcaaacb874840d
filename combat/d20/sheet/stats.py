"""Ability modifiers, initiative, cover bonuses, and what a sheet's traits mean."""

from typing import NamedTuple

from combat.d20.health.conditions import HELPLESS, MODIFIERS
from combat.d20.options import AutomaticCondition, CoverDegree
from combat.d20.sheet.kinds import is_living
from combat.d20.sheet.terms import Condition, Knack, OtherStat, Rolls, Score, Trait
from combat.dice import Dice
from combat.engine.questions import require_number
from combat.engine.rolls import (
    Modifier,
    Roll,
    roll_die,
    sheet_modifier,
    summed,
    total,
)
from combat.engine.state.combatant import Combatant
from combat.sheets.abilities.terms import AbilityKind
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
    return not (
        sheet.weapons or any(each.kind is AbilityKind.SPELL for each in sheet.abilities)
    ) and _NOT_ROLLED_WITH.issuperset(sheet.numbers)


def is_undead_or_construct(combatant: Combatant) -> bool:
    return not is_living(combatant.sheet)


def flat_footed(combatant: Combatant) -> bool:
    return combatant.has(Condition.FLAT_FOOTED) and Trait.UNCANNY_DODGE not in combatant.sheet.traits


def ability_modifier(score: int) -> int:
    return score // 2 - 5


def score_changes(combatant: Combatant, score: Score) -> list[Modifier]:
    """How effects change the score's modifier. The sheet's bonuses already include the modifier itself."""
    value, shifts = combatant.sheet.numbers.get(score, 10), []
    if score is Score.DEX and combatant.has(*HELPLESS):
        return [sheet_modifier(combatant, Condition.HELPLESS, HELPLESS_DEX - ability_modifier(value))]
    for active in MODIFIERS.on(combatant, score):
        amount = active.change.amount
        secret = combatant.npc and amount % 2 == 1  # it would show whether the score is odd
        shifts.append(
            active._replace(secret=secret).as_modifier(
                ability_modifier(value + amount) - ability_modifier(value)
            )
        )
        value += amount
    return shifts


def listed_modifier(combatant: Combatant, score: Score) -> int:
    """Without effects. 0 if the sheet lacks the score."""
    return ability_modifier(combatant.sheet.numbers.get(score, 10))


def negative_levels(combatant: Combatant) -> int:
    drained = combatant.effect(AutomaticCondition.DRAINED)
    return -sum(each.amount for each in drained.changes if each.what == Rolls.ATTACK) if drained else 0


def knack(combatant: Combatant, what: Knack) -> int:
    """How much of it the combatant's feats and effects give."""
    return max(0, total(MODIFIERS.modifiers(combatant, what)))


def score_now(combatant: Combatant, score: Score) -> int | None:
    """With its effects. `None` if the sheet lacks it."""
    listed = combatant.sheet.numbers.get(score)
    return (
        None
        if listed is None
        else max(0, listed + sum(each.change.amount for each in MODIFIERS.on(combatant, score)))
    )


def score_modifier(combatant: Combatant, score: Score) -> int:
    require_number(combatant, score)
    return ability_modifier(score_now(combatant, score) or 0)


def initiative(combatant: Combatant) -> list[Modifier]:
    numbers = combatant.sheet.numbers
    by_dex = ability_modifier(numbers[Score.DEX]) if Score.DEX in numbers else None
    bonus = (
        numbers.get(OtherStat.INITIATIVE, by_dex)
        if combatant.initiative_bonus is None
        else combatant.initiative_bonus
    )
    from_effects = [] if combatant.has(*HELPLESS) else score_changes(combatant, Score.DEX)
    return [] if bonus is None else [sheet_modifier(combatant, OtherStat.INITIATIVE, bonus), *from_effects]


def tiebreak(combatant: Combatant, depth: int, dice: Dice) -> Roll:
    """The higher modifier, then a roll-off."""
    return summed([roll_die(dice, 20)]) if depth else Roll(total(initiative(combatant)), ())
