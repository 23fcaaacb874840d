"""Closing in and making every blow of an action, for the blue button and for `/auto`.

It takes only ordinary actions, through the game's own handlers, so it has no rules of its own.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from combat.engine.actions import AnyAction, Attack, Move, Walk
from combat.engine.attack.engagement import add_engagement
from combat.engine.auto.knowledge import is_beaten, nearest_targets
from combat.engine.context import ActionContext
from combat.engine.map.movement import close_with
from combat.engine.map.positions import turn_towards
from combat.engine.ruleset import AutoRules
from combat.engine.secrets.revealing import reveal
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.refusals import Refusal

# In one press, which so stays well within an action's limits. The next press does the rest.
MOST_ATTACKERS, _MOST_BLOWS = 50, 200
_MOST_MOVES = 3  # in one turn, and tries at another target when the way to one is blocked
_BEST_WEAPON, _OTHER_WEAPONS = slice(1), slice(1, None)


def take(context: ActionContext, action: AnyAction) -> None:
    context.rules.handlers[type(action)](context, action)


def prepare(context: ActionContext, actor: Combatant) -> None:
    """Takes the steps that come before an attack, such as standing up."""
    while step := context.rules.auto.prepare(context.fight, actor):
        take(context, step)


def mark_played(fight: Fight, actor: Combatant) -> None:
    """One whose move is paused by an attack of opportunity is not marked, since it may still attack."""
    if not any(isinstance(each.action, Walk) and each.action.who == actor.id for each in fight.paused):
        fight.update_progress(actor, auto_attacked=True)


def close_in(
    context: ActionContext,
    auto: AutoRules,
    attackers: Sequence[Combatant],
    targets: Mapping[int, list[Combatant]],
) -> None:
    """`auto` chooses the weapons and the blows. `targets` are each attacker's, best first."""
    if context.fight.board:
        for _move in range(_MOST_MOVES):
            _move_closer(context, auto, attackers, targets)


def attack_all(
    context: ActionContext,
    auto: AutoRules,
    attackers: Sequence[Combatant],
    targets: Mapping[int, list[Combatant]],
) -> None:
    if len(attackers) > 1:
        for attacker in attackers:
            _engage(context, auto, attacker, targets[attacker.id])
    for attacker in attackers:
        make_blows(context, auto, attacker, targets[attacker.id])


def _move_closer(
    context: ActionContext,
    auto: AutoRules,
    attackers: Sequence[Combatant],
    targets: Mapping[int, list[Combatant]],
) -> None:
    """Moves those who can't attack yet. Whoever finds no way will try its next target."""
    fight, rules, movers = context.fight, context.rules, dict[int, list[Combatant]]()
    for attacker in attackers:
        likely = targets[attacker.id]
        may_move = likely and attacker.at and rules.movement.move_distance(fight, attacker) != 0
        if may_move and not (
            rules.turns.can_act(fight, attacker)
            and next_blow(context, auto, attacker, likely, [_BEST_WEAPON])
        ):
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
    fight, rules = context.fight, context.rules
    if not targets or (targets[0].id in attacker.engaging and not attacker.hidden):
        return
    can_engage = rules.movement.reach(attacker) and rules.turns.can_act(fight, attacker)
    if can_engage and (blow := next_blow(context, auto, attacker, targets)):
        reveal(context, attacker)
        add_engagement(attacker, context.find(blow.target))


def make_blows(
    context: ActionContext, auto: AutoRules, attacker: Combatant, targets: Sequence[Combatant]
) -> None:
    fight, rules, paused = context.fight, context.rules, len(context.fight.paused)
    while rules.turns.can_act(fight, attacker):
        blow = next_blow(context, auto, attacker, targets)
        if not blow:  # the targets may have fallen, or a move may have brought others within reach
            blow = next_blow(context, auto, attacker, nearest_targets(fight, rules, attacker))
        if not blow:
            break
        if context.blows >= _MOST_BLOWS:
            return
        if attacker.at:
            turn_towards(attacker, context.find(blow.target))
        take(context, blow)
        if len(fight.paused) > paused:  # it provoked, and the blow follows once that is answered
            return
    mark_played(fight, attacker)


def next_blow(
    context: ActionContext,
    auto: AutoRules,
    attacker: Combatant,
    targets: Sequence[Combatant],
    choices: Sequence[slice] = (_BEST_WEAPON, _OTHER_WEAPONS),
) -> Attack | None:
    """The first that can land: with the best weapon at any of the targets, or else with another."""
    fight, rules = context.fight, context.rules
    for weapons in choices:
        for target in targets:
            if is_beaten(rules, target):
                continue
            for weapon in auto.weapons(fight, attacker, target)[weapons]:
                if blow := auto.attack(fight, attacker, target, weapon):
                    return blow
    return None
