"""The blue button: the one sensible next step. Pressing only that plays a fight to its end.

It is chosen from the players' view, so it tells no secret. Where a secret changes what is sensible, the
GM is asked in private after pressing it.
"""

from combat.engine import actions
from combat.engine.attack.auto_attack import auto_attack, choices_for, yet_to_attack
from combat.engine.auto.casters import casters_step, is_caster
from combat.engine.auto.knowledge import in_play, nearest_targets, standing_sides
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.map.starting_places import unplaced
from combat.engine.questions import Choice, DecisionKind, NeedsChoice
from combat.engine.ruleset import Offer, Prominence, Ruleset
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Decision, Fight
from combat.engine.turns import flow
from combat.refusals import OutOfDate
from combat.text import Text, _, term

_MOST_ANSWERS = 100  # in one press


def blue_button(fight: Fight, rules: Ruleset) -> Offer:
    if question := next((d for d in fight.decisions if d.kind == DecisionKind.NUMBER), None):
        label = _("Enter {number}", number=term(question.what))
        return _blue(label, actions.Supply(), question.serial, fight.combatants[question.who])
    if waiting := flow.blocking_decisions(fight):
        return _answer(fight, rules, waiting)
    serial = fight.turn_serial
    if fight.turn and not fight.actors:
        return _blue(_("GM: act, or end the turn"), actions.AutoAttack(), serial)
    if is_won(fight, rules):
        return _blue(_("End the fight"), actions.End(), serial)
    if attack := _attack(fight, rules):
        return attack
    if fight.begun:
        return _blue(_("End turn"), actions.Next(), serial)
    if not fight.turn and len({combatant.side for combatant in fight.combatants.values()}) < 2:
        return _blue(_("Join"), actions.Join(), 0)
    if not fight.turn and unplaced(fight):
        return _blue(_("Place everyone"), actions.PlaceTokens(), 0)
    return _blue(_("Begin"), actions.Next(), serial)


def is_won(fight: Fight, rules: Ruleset) -> bool:
    """Whether a side is beaten, and at most one other is still in play."""
    if not fight.begun:
        return False
    standing = set[str]()
    for combatant in fight.combatants.values():
        if combatant.side not in standing and in_play(rules, combatant):
            if standing:
                return False
            standing.add(combatant.side)
    return any(c.side not in standing and not c.hidden for c in fight.combatants.values())


def auto_answer(context: ActionContext, action: actions.AutoAnswer) -> None:
    """The GM answers for a player only when no NPC waits."""
    fight = context.fight
    waiting = [
        d
        for d in flow.blocking_decisions(fight)
        if d.kind != DecisionKind.NOTICED and action.who in (0, d.who)
    ]
    if not waiting:
        raise OutOfDate
    own = [d for d in waiting if fight.controller(fight.combatants[d.who]) == context.caller.user]
    if not own:
        context.require_control(fight.combatants[waiting[0].who])
    for decision in (own or waiting)[:_MOST_ANSWERS]:
        if decision in fight.decisions:  # an earlier answer may have closed it
            context.rules.auto.answer(context, decision)


def next_turn(context: ActionContext, action: actions.Next) -> None:
    """The Begin button warns the GM before it throws away an ambush's opening attack."""
    fight = context.fight
    may_warn = not fight.begun and context.is_gm and context.caller.serial
    unused = yet_to_attack(fight, context.rules) if may_warn and not fight.decisions else []
    if unused and action.attack_first is None:
        raise NeedsChoice(
            _(
                "{name} has not made the ambush's opening attack, which Begin would throw away.",
                name=unused[0].name,
            ),
            Choice("attack_first", [(_("Attack first"), True), (_("Begin anyway"), False)]),
        )
    if unused and action.attack_first:
        auto_attack(context, actions.AutoAttack())
    else:
        flow.next_turn(context)


def end(context: ActionContext, action: actions.End) -> None:
    """The blue button can't know of hidden combatants, so it warns the GM if they would fight on."""
    fight = context.fight
    if context.caller.serial and len(standing_sides(fight, context.rules)) > 1 and action.play_on is None:
        raise NeedsChoice(
            _("Hidden combatants are still in the fight."),
            Choice("play_on", [(_("End only this turn"), True), (_("End the fight"), False)]),
        )
    if action.play_on:
        flow.next_turn(context)
    else:
        fight.ended = True
        context.add_event(CoreEvent.ENDED)


def _blue(label: Text, action: actions.AnyAction, serial: int, whose: Combatant | None = None) -> Offer:
    return Offer(label, action, serial, Prominence.PRIMARY, whose)


def _answer(fight: Fight, rules: Ruleset, waiting: list[Decision]) -> Offer:
    if question := next((d for d in waiting if d.kind == DecisionKind.NOTICED), None):
        return _blue(_("Say who noticed"), actions.Noticed(), question.serial)
    label = rules.auto.answer_label(fight, waiting)
    if all(decision.who == waiting[0].who for decision in waiting):
        return _blue(label, actions.AutoAnswer(), waiting[0].serial, fight.combatants[waiting[0].who])
    # Several people press this one, so it has to outlast the first answer.
    return _blue(label, actions.AutoAnswer(), fight.turn_serial)


def _attack(fight: Fight, rules: Ruleset) -> Offer | None:
    attackers, serial = yet_to_attack(fight, rules), fight.turn_serial
    if not attackers:
        return None
    attacker = attackers[0]
    if len(attackers) == 1 and (step := rules.auto.prepare(fight, attacker)):
        return _blue(term(step.action), step, serial, attacker)
    targets = nearest_targets(fight, rules, attacker)
    if not targets:
        return None
    if len(attackers) > 1:
        return _blue(_("All attack") if attacker.npc else _("Attack"), actions.AutoAttack(), serial)
    if is_caster(attacker) and (labelled := casters_step(fight, rules, attacker)):
        return _blue(*labelled, serial, attacker)
    return _blue(_attack_label(fight, rules, attacker, targets), actions.AutoAttack(), serial, attacker)


def _attack_label(fight: Fight, rules: Ruleset, attacker: Combatant, targets: list[Combatant]) -> Text:
    if attacker.at and not attacker.npc:  # what an NPC can reach is a secret
        auto = choices_for(rules, [attacker])
        reached = (
            target
            for target in targets
            for weapon in auto.weapons(fight, attacker, target)[:1]
            if auto.attack(fight, attacker, target, weapon)
        )
        if not (target := next(reached, None)):
            return _("Close in on {name}", name=targets[0].name)
    else:
        target = targets[0]
    if fight.progress(attacker).mid_attack:
        return _("Again: {name}", name=target.name)
    return _("Attack {name}", name=target.name)
