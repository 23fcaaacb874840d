"""What happens automatically as rounds and turns begin and end: ongoing damage, saves, fast draws."""

from collections.abc import Sequence

from combat.engine.abilities import triggers
from combat.engine.abilities.escapes import roll_ending_saves
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import apply_effect, remove_conditions, until_turn, update_effect
from combat.engine.state.combatant import Combatant, Effect, TurnBoundary
from combat.engine.turns.initiative import assign_place, turn_groups
from combat.text import Term
from combat.witcher.health.conditions import incapacity
from combat.witcher.health.hit_points import (
    NAUSEA_ROUNDS,
    death_save,
    next_save_round,
    roll_save,
    roll_stun,
    stun_save,
    update_conditions,
)
from combat.witcher.health.wounds import Wound
from combat.witcher.options import Activity, AutomaticCondition, Save
from combat.witcher.sheet.stats import rolls_at_table, stat_steps
from combat.witcher.sheet.terms import Condition, Stat
from combat.witcher.state import set_counts, turn_use
from combat.witcher.turns.economy import owes_attack

_ENDED_BY_A_SAVE = (Condition.STUNNED, AutomaticCondition.EXHAUSTED)
_WAKING_STA = 20
_FAST_DRAW_BONUS = 3


def begin_round(context: ActionContext) -> None:
    combatants = context.fight.combatants.values()
    for combatant in combatants:
        if combatant.counts:
            set_counts(combatant, defences=0, magic=0, repositioned=0)
    for members in turn_groups([c for c in combatants if c.has(AutomaticCondition.DRAWING) and not c.out]):
        _fast_draw(context, members)


def begin_turn(context: ActionContext, combatant: Combatant) -> bool:
    """Returns whether the combatant still gets its turn."""
    plays = _damage_and_saves(context, combatant)
    roll_ending_saves(context, combatant)
    return plays


def _damage_and_saves(context: ActionContext, combatant: Combatant) -> bool:
    """Applies ongoing damage, and rolls the saves that are due. Returns false if they cost the turn."""
    if not (combatant.effects or combatant.sheet.abilities or context.fight.ongoing):
        return True
    was_dying, was_stunned = combatant.has(AutomaticCondition.DYING), combatant.has(*_ENDED_BY_A_SAVE)
    triggers.begin_turn(context, combatant)
    if was_dying and not combatant.hp.has_at_least(1):
        death_save(context, combatant, context.bot_dice)
    update_conditions(context, combatant)
    triggers.run_triggers(context)
    if combatant.out:
        return False
    if _periodic_saves(context, combatant):
        _lose_turn(context, combatant, Condition.NAUSEATED)
        return False
    if was_stunned and combatant.has(*_ENDED_BY_A_SAVE) and not combatant.has(Condition.ASLEEP):
        if _try_to_wake(context, combatant):
            return True
        _lose_turn(context, combatant, incapacity(combatant) or Save.STUN)
        return False
    if condition := incapacity(combatant):
        _lose_turn(context, combatant, condition)
        return False
    return True


def end_turn(context: ActionContext, combatant: Combatant) -> None:
    if Activity.AIM not in turn_use(context.fight, combatant).activities:
        set_counts(combatant, aim=0)
    if not (combatant.out or incapacity(combatant)):
        context.refuse_unless_forced(owes_attack(context.fight, combatant))


def _lose_turn(context: ActionContext, combatant: Combatant, cause: Term) -> None:
    set_counts(combatant, aim=0)
    context.add_event(CoreEvent.TURN_LOST, combatant, what=cause)


def _fast_draw(context: ActionContext, members: Sequence[Combatant]) -> None:
    """Raises the members' initiative for this round only."""
    usual_place, rolloffs = members[0].place, members[0].rolloffs
    assign_place(context, members, usual_place.count + _FAST_DRAW_BONUS)
    members[0].rolloffs = rolloffs
    for member in members:
        member.usual_place = usual_place
        remove_conditions(context, member, AutomaticCondition.DRAWING)
        apply_effect(
            context,
            member,
            Effect(AutomaticCondition.FAST_DRAW, until=until_turn(context.fight, member, TurnBoundary.END)),
        )


def _periodic_saves(context: ActionContext, combatant: Combatant) -> bool:
    """Rolls the saves that are due. Returns whether the turn is lost to nausea."""
    loses_turn, now = False, context.fight.round
    for effect in [effect for effect in combatant.effects if 0 < effect.due <= now]:
        if effect.name != Condition.NAUSEATED:
            update_effect(
                combatant,
                effect,
                due=next_save_round(context, Wound(effect.name), stabilised=effect.stabilised),
            )
            stun_save(context, combatant, context.bot_dice)
            continue
        update_effect(combatant, effect, due=now + NAUSEA_ROUNDS)
        if rolls_at_table(combatant):
            context.add_event(CoreEvent.AT_THE_TABLE, combatant, what=Save.NAUSEA)
        else:
            loses_turn = loses_turn or not roll_save(
                context, combatant, Save.NAUSEA, stat_steps(combatant, Stat.BODY), context.bot_dice
            )
    return loses_turn


def _try_to_wake(context: ActionContext, combatant: Combatant) -> bool:
    """Rolls the save that may end a stun or exhaustion.

    Returns whether the turn is still played: to Recover, or to roll the save at the table.
    """
    sta, exhausted = combatant.sta, combatant.has(AutomaticCondition.EXHAUSTED)
    if exhausted and sta.maximum is not None and sta.value < min(_WAKING_STA, sta.maximum):
        return True  # to Recover
    timed = any(
        each.ends or each.until or each.contents or each.part_of
        for each in combatant.effects
        if each.name == Condition.STUNNED
    )
    if timed and not exhausted:
        return False  # a stun that was given an end of its own lasts until then
    awake = roll_stun(context, combatant, context.bot_dice)
    if awake:
        remove_conditions(
            context, combatant, AutomaticCondition.EXHAUSTED if exhausted else Condition.STUNNED
        )
    return awake is None
