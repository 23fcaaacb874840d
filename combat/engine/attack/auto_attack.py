"""The automatic attack: choosing a target and a weapon, closing in, and making every blow of the action.

It takes only ordinary actions, through the game's own handlers, so it has no rules of its own.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from heapq import nsmallest

from combat.engine.actions import Attack, AutoAttack, Move, Walk
from combat.engine.attack.engagement import add_engagement
from combat.engine.attack.weapons import wield
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.map.movement import close_with
from combat.engine.map.positions import positions_for, turn_towards
from combat.engine.ruleset import AutoRules, Ruleset
from combat.engine.secrets.revealing import reveal
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.turns import flow
from combat.refusals import OutOfDate, Refusal
from combat.text import _

# One press stays well within an action's limits. The next press does the rest.
MOST_ATTACKERS, _MOST_BLOWS = 50, 200
MOST_TARGETS = 6  # that are tried for one attacker
_MOST_MOVES = 3  # in one turn, and tries at another target when the way to one is blocked


def yet_to_attack(fight: Fight, rules: Ruleset) -> list[Combatant]:
    """The acting combatants for whom an automatic attack may still do something."""
    return [
        actor
        for actor in fight.actors
        if not fight.progress(actor).auto_attacked
        and (rules.turns.can_act(fight, actor) or rules.auto.prepare(fight, actor))
    ]


def best_targets(
    fight: Fight, rules: Ruleset, attacker: Combatant, taken: Mapping[int, int] | None = None
) -> list[Combatant]:
    """The best few targets, best first. `taken` counts the attackers that each one has already."""
    positions, reach = positions_for(fight, rules.movement.reach), rules.movement.reach(attacker)

    def rank(enemy: Combatant) -> tuple[int, ...]:
        metres = positions.distance(attacker, enemy) or 0
        return (
            not fight.begun and attacker.id not in enemy.unaware_of,
            metres > reach,
            enemy.id != attacker.last_target,
            metres,
            taken.get(enemy.id, 0) if taken else 0,
            attacker.id not in enemy.engaging,
        )

    enemies = (c for c in fight.combatants.values() if c.side != attacker.side and in_play(rules, c))
    return nsmallest(MOST_TARGETS, enemies, key=rank)


def in_play(rules: Ruleset, combatant: Combatant) -> bool:
    """Whether the combatant is in plain sight and still a threat."""
    return not (combatant.hidden or is_beaten(rules, combatant))


def is_beaten(rules: Ruleset, combatant: Combatant) -> bool:
    return bool(combatant.effects) and (combatant.out or rules.auto.fallen(combatant))


def auto_attack(context: ActionContext, _action: AutoAttack) -> None:
    fight = context.fight
    attackers = _attackers(context)
    if not attackers:  # the public card of a hidden turn has this button alone, whatever has been done
        flow.next_turn(context)
        return
    for attacker in attackers:
        while step := context.rules.auto.prepare(fight, attacker):
            context.rules.handlers[type(step)](context, step)
    close_in_and_attack(context, context.rules.auto, attackers, _choose_targets(context, attackers))
    if not context.events:
        context.add_event(CoreEvent.CANNOT_REACH, min(attackers, key=lambda attacker: attacker.hidden))


def close_in_and_attack(
    context: ActionContext,
    auto: AutoRules,
    attackers: Sequence[Combatant],
    targets: Mapping[int, list[Combatant]],
) -> None:
    """`auto` chooses the weapons and the blows. `targets` are each attacker's, best first."""
    for _move in range(_MOST_MOVES if context.fight.board else 0):
        _close_in(context, auto, attackers, targets)
    for attacker in attackers if len(attackers) > 1 else ():
        _engage(context, auto, attacker, targets[attacker.id])
    for attacker in attackers:
        make_blows(context, auto, attacker, targets[attacker.id])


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


def _choose_targets(context: ActionContext, attackers: Sequence[Combatant]) -> dict[int, list[Combatant]]:
    """Each attacker's likely targets. It takes up its best weapon, whose reach says how near to go."""
    fight, rules = context.fight, context.rules
    targets, taken = {}, Counter[int]()
    for attacker in attackers:
        targets[attacker.id] = best_targets(fight, rules, attacker, taken)
        for target in targets[attacker.id][:1]:
            taken[target.id] += 1
            for weapon in rules.auto.weapons(fight, attacker, target)[:1]:
                wield(attacker, weapon)
    return targets


def _close_in(
    context: ActionContext,
    auto: AutoRules,
    attackers: Sequence[Combatant],
    targets: Mapping[int, list[Combatant]],
) -> None:
    """Moves those who can't attack yet. Whoever finds no way will try its next target."""
    fight, movers = context.fight, dict[int, list[Combatant]]()
    for attacker in attackers:
        likely = targets[attacker.id]
        may_move = likely and attacker.at and context.rules.movement.move_distance(fight, attacker) != 0
        if may_move and not next_blow(context, auto, attacker, likely, best_weapon=True):
            movers.setdefault(likely[0].id, []).append(attacker)
    for goal, members in movers.items():
        squares = [member.at for member in members]
        with suppress(Refusal):  # there is no way, which leaves them where they are
            close_with(context, members, fight.combatants[goal], Move())
        for member, square in zip(members, squares, strict=True):
            if member.at == square:
                targets[member.id].append(targets[member.id].pop(0))


def _engage(
    context: ActionContext, auto: AutoRules, attacker: Combatant, targets: Sequence[Combatant]
) -> None:
    """Comes before anyone's dice, so that a group's first blow already counts as surrounding."""
    if context.rules.movement.reach(attacker) and (blow := next_blow(context, auto, attacker, targets)):
        reveal(context, attacker)
        add_engagement(attacker, context.find(blow.target))


def make_blows(
    context: ActionContext, auto: AutoRules, attacker: Combatant, targets: Sequence[Combatant]
) -> None:
    fight, paused = context.fight, len(context.fight.paused)
    while blow := next_blow(context, auto, attacker, targets) or _blow_at_another(context, auto, attacker):
        if context.blows >= _MOST_BLOWS:
            return
        turn_towards(attacker, context.find(blow.target))
        context.rules.handlers[Attack](context, blow)
        if len(fight.paused) > paused:  # it provoked, and the blow follows once that is answered
            return
    if not any(isinstance(each.action, Walk) and each.action.who == attacker.id for each in fight.paused):
        fight.update_progress(attacker, auto_attacked=True)


def _blow_at_another(context: ActionContext, auto: AutoRules, attacker: Combatant) -> Attack | None:
    """For when the chosen targets have fallen, or a move has brought others within reach."""
    if not context.rules.turns.can_act(context.fight, attacker):
        return None
    return next_blow(context, auto, attacker, best_targets(context.fight, context.rules, attacker))


def next_blow(
    context: ActionContext,
    auto: AutoRules,
    attacker: Combatant,
    targets: Sequence[Combatant],
    *,
    best_weapon: bool = False,
) -> Attack | None:
    """The first blow that can land: with the best weapon at any of the targets, and then with the others."""
    fight = context.fight
    if not context.rules.turns.can_act(fight, attacker):
        return None
    for wanted in (slice(0, 1),) if best_weapon else (slice(0, 1), slice(1, None)):
        for target in targets:
            if is_beaten(context.rules, target):
                continue
            for weapon in auto.weapons(fight, attacker, target)[wanted]:
                if blow := auto.attack(fight, attacker, target, weapon):
                    return blow
    return None
