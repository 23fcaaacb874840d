"""Grappling, and escaping from a grapple."""

from combat.engine.actions import Act
from combat.engine.attack.engagement import begin_attack, target_objection
from combat.engine.context import ActionContext
from combat.engine.health.effects import remove_conditions
from combat.engine.map.positions import positions_for
from combat.engine.state.combatant import Combatant, Effect
from combat.witcher.attack.weapons import reach
from combat.witcher.checks import declared_modifiers, opposed_check
from combat.witcher.health.conditions import incapacity
from combat.witcher.health.hit_points import inflict
from combat.witcher.options import Activity
from combat.witcher.sheet.terms import Condition, Skill


def grapple(context: ActionContext, combatant: Combatant, action: Act) -> None:
    target = context.target(action.target, context.fight.enemies(combatant))
    context.refuse_unless_forced(target_objection(combatant, target))
    context.refuse_unless_forced(positions_for(context.fight, reach).objection(combatant, target, 1))
    begin_attack(context, combatant, target, melee=True)
    added = declared_modifiers(context, combatant, action)
    if opposed_check(context, Activity.GRAPPLE, (combatant, Skill.BRAWLING), (target, Skill.DODGE), added):
        inflict(context, target, Effect(Condition.GRAPPLED, source=combatant.id))


def escape(context: ActionContext, combatant: Combatant, action: Act) -> None:
    hold = combatant.effect(Condition.GRAPPLED)
    holder = context.fight.combatants.get(hold.source) if hold and action.target == "" else None
    if holder is None or holder.hidden or not holder.opposes(combatant):
        holder = context.target(action.target, context.fight.enemies(combatant))
    sides = (combatant, Skill.DODGE), (holder, Skill.BRAWLING)
    if (
        holder.out
        or incapacity(holder)
        or opposed_check(context, Activity.ESCAPE, *sides, declared_modifiers(context, combatant, action))
    ):
        remove_conditions(context, combatant, Condition.GRAPPLED, Condition.PINNED)
