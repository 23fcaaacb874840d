"""The blue button's attack: who makes it, at whom, and with which weapon."""

from collections import Counter
from collections.abc import Sequence

from combat.engine.actions import AutoAttack
from combat.engine.attack.weapons import wield
from combat.engine.auto.attacking import MOST_ATTACKERS, attack_all, close_in, prepare
from combat.engine.auto.casters import casters_step, is_caster, step_into_sight
from combat.engine.auto.choosing import with_tactics
from combat.engine.auto.knowledge import nearest_targets
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.map.movement import move
from combat.engine.ruleset import AutoRules, Ruleset
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.turns import flow
from combat.refusals import OutOfDate, Refusal
from combat.text import _


def yet_to_attack(fight: Fight, rules: Ruleset) -> list[Combatant]:
    """The acting combatants for whom an automatic attack may still do something."""
    return [
        actor
        for actor in fight.actors
        if not fight.progress(actor).auto_attacked
        and (rules.turns.can_act(fight, actor) or rules.auto.prepare(fight, actor))
    ]


def choices_for(rules: Ruleset, attackers: Sequence[Combatant]) -> AutoRules:
    """A caster takes the weapon that `/auto` would, and not whichever is in hand."""
    return with_tactics(rules) if all(map(is_caster, attackers)) else rules.auto


def auto_attack(context: ActionContext, _action: AutoAttack) -> None:
    attackers = _attackers(context)
    if not attackers:  # the public card of a hidden turn has this button alone, whatever has been done
        flow.next_turn(context)
        return
    for attacker in attackers:
        prepare(context, attacker)
    caster = attackers[0] if len(attackers) == 1 and is_caster(attackers[0]) else None
    if caster and (step := step_into_sight(context, caster)):
        move(context, step)  # the next card offers a spell
        return
    auto = choices_for(context.rules, attackers)
    targets, start = _choose_targets(context, auto, attackers), attackers[0].at
    close_in(context, auto, attackers, targets)
    if caster and caster.at != start and casters_step(context.fight, context.rules, caster):
        return  # the move has brought a spell within range
    attack_all(context, auto, attackers, targets)
    if not context.events:
        context.add_event(CoreEvent.CANNOT_REACH, min(attackers, key=lambda attacker: attacker.hidden))


def _attackers(context: ActionContext) -> list[Combatant]:
    """The caller's own. The GM plays a player's combatant only when no NPC is left to act."""
    fight = context.fight
    if not fight.actors:
        raise OutOfDate
    if not context.on_own_turn:
        if all(actor.hidden for actor in fight.actors):
            raise Refusal(_("Only the GM can do that."))
        context.require_control(min(fight.actors, key=lambda actor: actor.hidden))
    waiting = list(filter(context.controls, yet_to_attack(fight, context.rules)))
    if not waiting and not all(actor.hidden for actor in fight.actors):
        raise OutOfDate
    own = [actor for actor in waiting if fight.controller(actor) == context.caller.user]
    return (own or waiting)[:MOST_ATTACKERS]


def _choose_targets(
    context: ActionContext, auto: AutoRules, attackers: Sequence[Combatant]
) -> dict[int, list[Combatant]]:
    """Each attacker's likely targets. It takes up its best weapon, whose reach says how near to go."""
    fight, rules = context.fight, context.rules
    targets, taken = {}, Counter[int]()
    for attacker in attackers:
        targets[attacker.id] = nearest_targets(fight, rules, attacker, taken)
        for target in targets[attacker.id][:1]:
            taken[target.id] += 1
            for weapon in auto.weapons(fight, attacker, target)[:1]:
                wield(attacker, weapon)
    return targets
