"""What `/auto` chooses for each combatant: to flee, to use an ability, or where and how to attack."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from combat.engine.abilities.using import use
from combat.engine.actions import Act, Attack, Move, Remove
from combat.engine.attack.weapons import wield
from combat.engine.auto import abilities, moves
from combat.engine.auto.attacking import (
    attack_all,
    close_in,
    make_blows,
    mark_played,
    next_blow,
    prepare,
    take,
)
from combat.engine.auto.knowledge import BADLY_HURT, Surroundings, health, in_melee, ranked_targets
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.map.movement import move
from combat.engine.roster.editing import remove
from combat.engine.ruleset import AutoRules, Ruleset
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.sheets.model import Weapon
from combat.sheets.temper import Temper


def play(context: ActionContext, actors: Sequence[Combatant]) -> None:
    """Those who attack do so last and together, so that they surround and flank."""
    fight, rules = context.fight, context.rules
    auto = with_tactics(rules)
    sides = {side: Surroundings.of(fight, rules, side) for side in {each.side for each in actors}}
    attackers: list[Combatant] = []
    escaped: list[Combatant] = []
    targets: dict[int, list[Combatant]] = {}
    for actor in actors:
        seen, paused = sides[actor.side], len(fight.paused)
        prepare(context, actor)
        ranked = [each for each in ranked_targets(actor, seen, rules.movement.reach(actor)) if not each.out]
        if not ranked or not rules.turns.can_act(fight, actor):
            mark_played(fight, actor)
        elif _is_routed(fight, actor):
            if _flee(context, actor, seen):
                escaped.append(actor)
        elif _acts_otherwise(context, auto, actor, seen, ranked):
            fight.update_progress(actor, auto_attacked=True)
        elif len(fight.paused) == paused:  # or else its move has provoked, and goes on after the answers
            attackers.append(actor)
            targets[actor.id] = ranked
            seen.attackers[ranked[0].id] += 1
    close_in(context, auto, attackers, targets)
    attack_all(context, auto, attackers, targets)
    for attacker in attackers:
        _extra_attack(context, auto, attacker, targets[attacker.id])
    for actor in escaped:
        context.add_event(CoreEvent.FLEES, actor)
        remove(context, Remove(target=actor.id))


def with_tactics(rules: Ruleset) -> AutoRules:
    """The blue button's choices, but with the weapon that is worth most, in the best style."""
    auto, tactics = rules.auto, rules.tactics
    ranked = dict[tuple[int, int], list[Weapon]]()  # weapons are judged once a turn against each target

    def weapons(fight: Fight, attacker: Combatant, target: Combatant) -> list[Weapon]:
        if (key := (attacker.id, target.id)) not in ranked:
            worth = partial(tactics.worth, attacker, target)
            ranked[key] = sorted(auto.weapons(fight, attacker, target), key=worth, reverse=True)
        return ranked[key]

    def attack(fight: Fight, attacker: Combatant, target: Combatant, weapon: Weapon) -> Attack | None:
        blow = auto.attack(fight, attacker, target, weapon)
        is_first = blow and not fight.progress(attacker).mid_attack
        return tactics.styled(fight, attacker, target, blow) if blow and is_first else blow

    return auto._replace(weapons=weapons, attack=attack)


def _is_routed(fight: Fight, actor: Combatant) -> bool:
    return fight.begun and actor.npc and Temper.COWARD in actor.sheet.traits and health(actor) <= BADLY_HURT


def _flee(context: ActionContext, actor: Combatant, seen: Surroundings) -> bool:
    """Returns whether it gets away: with no map at once, and on one from its edge."""
    fight, rules = context.fight, context.rules
    fight.update_progress(actor, auto_attacked=True)
    if rules.movement.move_objection(actor):
        return False
    if not (fight.board and actor.body) or moves.is_at_the_edge(fight.board, actor.body):
        return True
    metres = rules.movement.move_distance(fight, actor) or 0
    if step := moves.move_away(context, fight.board, actor, actor.body, seen, metres, None):
        move(context, step)
    return False


def _acts_otherwise(
    context: ActionContext,
    auto: AutoRules,
    actor: Combatant,
    seen: Surroundings,
    targets: Sequence[Combatant],
) -> bool:
    """Returns whether its action goes on something other than a weapon. If not, it gets ready to attack."""
    fight, rules, target = context.fight, context.rules, targets[0]
    if fight.progress(actor).mid_attack:
        return False
    weapon = next(iter(auto.weapons(fight, actor, target)), None)
    if fight.begun:
        if urgent := urgent_activity(fight, rules, actor):
            take(context, urgent)
            return True
        is_apart = actor.effects and not in_melee(actor, target, seen.positions)
        if is_apart and (way_out := abilities.escape(context, actor)):
            use(context, way_out)
            return True
        if actor.sheet.abilities and _uses_an_ability(context, actor, seen, targets, weapon):
            return True
    if weapon:
        wield(actor, weapon)
        if fight.begun and (step := _better_place(context, actor, seen, target)):
            move(context, step)
    return False


def urgent_activity(fight: Fight, rules: Ruleset, actor: Combatant) -> Act | None:
    return None if Temper.BERSERK in actor.sheet.traits else rules.tactics.tend(fight, actor)


def _uses_an_ability(
    context: ActionContext,
    actor: Combatant,
    seen: Surroundings,
    targets: Sequence[Combatant],
    weapon: Weapon | None,
) -> bool:
    """Free actions come first. Returns whether an ability has taken its action."""
    fight, rules = context.fight, context.rules
    choosable = abilities.choosable(actor.sheet.abilities)
    if (choosable.toggles or choosable.free) and fight.progress(actor).use is None:
        for switch in abilities.switches(actor, choosable.toggles):
            use(context, switch)
        if free := abilities.best_ability(fight, rules, actor, choosable.free, seen, targets):
            use(context, free.use)
            targets = [each for each in targets if not each.out]
    if not (choosable.actions and targets):
        return False
    to_beat = weapon_worth(fight, rules, actor, seen, targets[0], weapon)
    if plan := abilities.best_ability(fight, rules, actor, choosable.actions, seen, targets, to_beat):
        use(context, plan.use)
    return plan is not None


def weapon_worth(
    fight: Fight,
    rules: Ruleset,
    actor: Combatant,
    seen: Surroundings,
    target: Combatant,
    weapon: Weapon | None,
) -> float:
    """In HP. It is 0 for a melee weapon that one move would not bring within reach."""
    if weapon is None:
        return 0
    movement, metres = rules.movement, seen.positions.distance(actor, target)
    if metres and not weapon.range:
        farthest = movement.reach(actor) + (movement.move_distance(fight, actor) or 0)
        if metres > farthest:
            return 0
    return rules.tactics.worth(actor, target, weapon)


def _better_place(
    context: ActionContext, actor: Combatant, seen: Surroundings, target: Combatant
) -> Move | None:
    """With a weapon for melee, the target's flank. With one that shoots, out of every enemy's reach."""
    fight, rules = context.fight, context.rules
    if not (fight.board and (body := actor.body) and target.body) or fight.progress(actor).moved:
        return None
    if rules.movement.reach(actor):
        return moves.move_to_flank(context, fight.board, actor, body, target.body, seen.allies)
    if Temper.BERSERK in actor.sheet.traits or not seen.positions.melee_enemies(actor):
        return None
    return moves.move_away(
        context, fight.board, actor, body, seen, rules.tactics.safe_move(fight, actor), target.body
    )


def _extra_attack(
    context: ActionContext, auto: AutoRules, attacker: Combatant, targets: Sequence[Combatant]
) -> None:
    fight, rules = context.fight, context.rules
    if rules.tactics.affords_extra(fight, attacker) and (
        blow := next_blow(context, auto, attacker, targets[:2])
    ):
        take(context, replace(blow, extra=True))
        make_blows(context, auto, attacker, targets)
