"""Whom an attacker might choose, and sharing a group's attacks among several targets."""

from collections import Counter
from collections.abc import Callable, Sequence

from combat.engine.actions import Attack
from combat.engine.context import ActionContext
from combat.engine.map.positions import positions_for
from combat.engine.questions import Choice
from combat.engine.state.combatant import Combatant
from combat.refusals import Refusal
from combat.text import _


def likely_targets(context: ActionContext, attacker: Combatant) -> list[Combatant]:
    """The enemies that the caller may know of: the nearest first, and of those any already in melee."""
    positions = positions_for(context.fight, context.rules.movement.reach)
    return sorted(
        (enemy for enemy in context.fight.enemies(attacker) if context.is_gm or not enemy.hidden),
        key=lambda enemy: (positions.distance(attacker, enemy) or 0, enemy.id not in attacker.engaging),
    )


def choose_target(
    context: ActionContext, action: Attack, attacker: Combatant, weapon_menu: Choice | None = None
) -> Combatant:
    """The named target. If none is named, the user is asked."""
    return context.target(
        action.target, likely_targets(context, attacker) if action.target == "" else (), weapon_menu
    )


def group_targets(context: ActionContext, action: Attack, attacker: Combatant) -> list[Combatant]:
    """The targets that were chosen or named: one, or else a list, a group or a side. Asks if none was."""
    if action.chosen:
        return list(map(context.find, action.chosen))
    try:
        return [choose_target(context, action, attacker)]
    except Refusal:
        if action.target == "":
            raise
        return context.find_in_fight(action.target)


def spread(
    attackers: Sequence[Combatant],
    targets: Sequence[Combatant],
    reaches: Callable[[Combatant, Combatant], bool],
) -> dict[int, Combatant]:
    """Each attacker's target, by its id, shared as evenly as reach allows. Any who reach none are left out.

    If nobody reaches anyone, all get the first target, so that the refusal gives the reason.
    """
    in_reach = {each.id: [target for target in targets if reaches(each, target)] for each in attackers}
    if not any(in_reach.values()):
        return dict.fromkeys(in_reach, targets[0])
    shares, load = {}, Counter[int]()
    for key, possible in sorted(in_reach.items(), key=lambda item: len(item[1])):  # least choice first
        if possible:
            shares[key] = min(possible, key=lambda target: load[target.id])
            load[shares[key].id] += 1
    if missed := [target for target in targets if not load[target.id]]:
        raise Refusal(
            _("No attacker is left who can reach {name}. Choose fewer targets.", name=missed[0].name)
        )
    return shares
