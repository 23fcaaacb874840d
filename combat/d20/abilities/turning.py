"""The turning check: which of the undead in an area are turned."""

from collections.abc import Sequence

from combat.d20.abilities.levels import hit_dice, is_turning, level_now
from combat.d20.attack.weapons import reach
from combat.d20.checks import roll_check
from combat.d20.events import D20Event
from combat.d20.sheet.kinds import kinds_of
from combat.d20.sheet.stats import score_modifier
from combat.d20.sheet.terms import Condition, GroupTest, Score
from combat.engine.abilities.running import user_of
from combat.engine.context import ActionContext, DiceSources
from combat.engine.events import CoreEvent
from combat.engine.map.positions import positions_for
from combat.engine.rolls import given_modifier, roll_notation, sheet_modifier, summed
from combat.engine.state.abilities import Activation
from combat.engine.state.combatant import Combatant
from combat.sheets.model import LevelStat

_MOST_SHIFT = 4  # levels, either way


def those_turned(
    context: ActionContext, activation: Activation, targets: Sequence[Combatant], dice: DiceSources
) -> Sequence[Combatant]:
    """The check sets the most HD of any one, and the damage the HD in all. The nearest come first."""
    user, ability = user_of(context, activation), activation.ability
    if not (user and targets and is_turning(ability)):
        return targets
    level, charisma = level_now(user, ability), score_modifier(user, Score.CHA)
    check = roll_check(user, Score.CHA, dice.attack, given_modifier(activation.modifier))
    highest = level + max(-_MOST_SHIFT, min(_MOST_SHIFT, ((check.total or 0) - 10) // 3))
    bonuses = (sheet_modifier(user, LevelStat.LEVEL, level), sheet_modifier(user, Score.CHA, charisma))
    damage = summed([*roll_notation("2d6", dice.attack), *bonuses])
    left = max(0, damage.total or 0)
    context.add_event(D20Event.TURNING, user, amount=max(0, highest), text=str(left), secret=True)
    context.add_event(CoreEvent.CHECK, user, what=GroupTest.TURNING, roll=check)
    context.add_event(D20Event.TURNING_DAMAGE, user, roll=damage)
    positions, only, turned = positions_for(context.fight, reach), ability.parts[0].only, []
    for target in sorted(targets, key=lambda each: positions.distance(user, each) or 0):
        if target.has(Condition.TURNED):
            continue
        fits = not only or not kinds_of(target.sheet).isdisjoint(only)
        if fits and (needed := hit_dice(target, ability)) <= min(highest, left):
            left -= needed
            turned.append(target)
        else:  # worded alike, so as not to tell which are undead
            context.add_event(CoreEvent.UNAFFECTED, target, what=activation.label)
    return turned
