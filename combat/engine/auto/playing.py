"""`/auto`: playing a whole turn, for one combatant or a group."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.engine.abilities.using import use
from combat.engine.actions import AnyAction, Attack, AutoAnswer, AutoPlay, Move, Remove
from combat.engine.attack.auto_attack import MOST_ATTACKERS, close_in_and_attack, make_blows
from combat.engine.attack.weapons import wield
from combat.engine.auto import abilities, moves
from combat.engine.auto.knowledge import BADLY_HURT, Surroundings, health, in_melee, ranked_targets
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.map.movement import move
from combat.engine.questions import DecisionKind
from combat.engine.roster.editing import remove
from combat.engine.ruleset import AutoRules, Ruleset
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.turns import flow
from combat.engine.turns.blue_button import is_won
from combat.refusals import Refusal
from combat.sheets.model import Weapon
from combat.sheets.temper import Temper
from combat.text import _


def auto_play(context: ActionContext, action: AutoPlay) -> None:
    if action.always is not None:
        _set_always(context, action, always=action.always)
        return
    fight, rules, serial = context.fight, context.rules, context.fight.turn_serial
    actors = _actors(context, action)
    fight.paused = tuple(each for each in fight.paused if not isinstance(each.action, AutoPlay))
    if not flow.blocking_decisions(fight):
        waiting = [
            each
            for each in actors
            if rules.tactics.has_sheet(each) and not fight.progress(each).auto_attacked
        ]
        _play(context, waiting[:MOST_ATTACKERS])
    if fight.turn_serial == serial:  # or else the last of them has fled
        _finish(context, action, [each for each in actors if fight.acting(each)])


def _set_always(context: ActionContext, action: AutoPlay, *, always: bool) -> None:
    for combatant in context.find_controlled(action.who):
        if always and not context.rules.tactics.has_sheet(combatant):
            raise _no_sheet(combatant)
        if combatant.auto != always:
            combatant.auto, combatant.away = always, False  # its turns are played, not passed
            context.add_event(CoreEvent.AUTO_ON if always else CoreEvent.AUTO_OFF, combatant)


def _no_sheet(combatant: Combatant) -> Refusal:
    return Refusal(
        _("{name} has no sheet, so the bot can't play it. Add one with `/combat edit`.", name=combatant.name)
    )


def _actors(context: ActionContext, action: AutoPlay) -> list[Combatant]:
    fight = context.fight
    if not fight.actors:
        raise Refusal(_("The fight has not begun. The GM begins it with `/next`."))
    if action.who == "" and not context.on_own_turn:
        raise Refusal(_("It is not your turn. To have the bot play you from now on, add `always`."))
    actors = context.actors(action.who, together=action.who == "")
    if not fight.acting(actors[0]):
        raise Refusal(
            _(
                "It is not {name}'s turn. To have the bot play it from now on, add `always`.",
                name=actors[0].name,
            )
        )
    if not action.resumed and not any(map(context.rules.tactics.has_sheet, actors)):
        raise _no_sheet(actors[0])
    if not action.resumed and flow.blocking_decisions(fight):
        raise Refusal(_("The turn is waiting for an answer. The GM's `/next` gives the default one."))
    return actors


def _finish(context: ActionContext, action: AutoPlay, actors: Sequence[Combatant]) -> None:
    """Ends the turn, unless an answer is awaited or someone who shares the turn is still to be played."""
    fight, rules = context.fight, context.rules
    paused = [each for each in fight.paused if each.turn_serial == fight.turn_serial]
    awaited = [decision.serial for decision in flow.blocking_decisions(fight)]
    unplayed = [
        each
        for each in fight.actors
        if not fight.progress(each).auto_attacked and rules.turns.can_act(fight, each)
    ]
    goes_on = context.events and any(each in actors and rules.tactics.has_sheet(each) for each in unplayed)
    if awaited or goes_on or paused:
        awaited += (serial for each in paused for serial in each.awaits)
        context.pause(replace(action, resumed=True), awaited)
        return
    others = [each for each in unplayed if each not in actors or not rules.tactics.has_sheet(each)]
    for actor in others:
        if actor in actors:
            context.add_event(CoreEvent.HANDED_BACK, actor)
    if not others and (fight.begun or context.is_gm):
        for actor in actors:
            fight.update_progress(actor, auto_attacked=True)
        flow.end_turn(context)
    elif not context.events:
        context.add_event(CoreEvent.CANNOT_REACH, actors[0])


def _play(context: ActionContext, actors: Sequence[Combatant]) -> None:
    fight, rules = context.fight, context.rules
    auto, attackers, fleeing, targets = (
        _chooser(rules),
        list[Combatant](),
        list[Combatant](),
        dict[int, list[Combatant]](),
    )
    sides = {
        side: Surroundings.of(fight, rules, side) for side in dict.fromkeys(each.side for each in actors)
    }
    for actor in actors:
        seen, paused = sides[actor.side], len(fight.paused)
        while step := rules.auto.prepare(fight, actor):
            _take(context, step)
        ranked = [each for each in ranked_targets(actor, seen, rules.movement.reach(actor)) if not each.out]
        if not ranked or not rules.turns.can_act(fight, actor):
            fight.update_progress(actor, auto_attacked=not _has_paused_walk(fight, actor))
        elif _is_routed(fight, actor):
            fleeing += [actor] if _flee(context, actor, seen) else []
        elif _acts_otherwise(context, auto, actor, seen, ranked):
            fight.update_progress(actor, auto_attacked=True)
        elif len(fight.paused) == paused:  # or else its move has provoked, and goes on after the answers
            attackers.append(actor)
            targets[actor.id] = ranked
            seen.attackers[ranked[0].id] += 1
    close_in_and_attack(context, auto, attackers, targets)
    for attacker in attackers:
        _extra_attack(context, auto, attacker, targets[attacker.id])
    for actor in fleeing:
        context.add_event(CoreEvent.FLEES, actor)
        remove(context, Remove(target=actor.id))


def _take(context: ActionContext, action: AnyAction) -> None:
    context.rules.handlers[type(action)](context, action)


def _has_paused_walk(fight: Fight, actor: Combatant) -> bool:
    return any(getattr(each.action, "who", None) == actor.id for each in fight.paused)


def _chooser(rules: Ruleset) -> AutoRules:
    """The blue button's choices, but with the weapon that is worth most, in the best style."""
    auto, tactics = rules.auto, rules.tactics
    worths = dict[tuple[int, int, Weapon], float]()  # a weapon is judged once a turn

    def weapons(fight: Fight, attacker: Combatant, target: Combatant) -> list[Weapon]:
        def worth(weapon: Weapon) -> float:
            if (key := (attacker.id, target.id, weapon)) not in worths:
                worths[key] = tactics.worth(attacker, target, weapon)
            return worths[key]

        return sorted(auto.weapons(fight, attacker, target), key=worth, reverse=True)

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
    weapon = next(iter(auto.weapons(fight, actor, target)), None)
    if fight.begun and not fight.progress(actor).mid_attack:
        if Temper.BERSERK not in actor.sheet.traits and (urgent := rules.tactics.tend(fight, actor)):
            _take(context, urgent)
            return True
        if (
            actor.effects
            and not in_melee(actor, target, seen.positions)
            and (way_out := abilities.escape(context, actor))
        ):
            use(context, way_out)
            return True
        if actor.sheet.abilities and _uses_an_ability(context, actor, seen, targets, weapon):
            return True
    if weapon and not fight.progress(actor).mid_attack:
        wield(actor, weapon)
        if fight.begun and (step := _better_place(context, actor, seen, target)):
            move(context, step)
    return False


def _uses_an_ability(
    context: ActionContext,
    actor: Combatant,
    seen: Surroundings,
    targets: Sequence[Combatant],
    weapon: Weapon | None,
) -> bool:
    """Free actions come first. Then an ability is used if it is worth more than the weapon."""
    fight, rules = context.fight, context.rules
    if fight.progress(actor).use is None:
        for switch in list(abilities.toggles_to_switch_on(actor)):
            use(context, switch)
        if free := abilities.best_ability(context, actor, seen, targets, free=True):
            use(context, free.use)
    standing = [each for each in targets if not each.out]
    plan = abilities.best_ability(context, actor, seen, standing, free=False) if standing else None
    if plan is None:
        return False
    metres = seen.positions.distance(actor, standing[0])
    in_reach = (
        metres is None
        or not weapon
        or weapon.range
        or metres <= rules.movement.reach(actor) + (rules.movement.move_distance(fight, actor) or 0)
    )
    if weapon and in_reach and rules.tactics.worth(actor, standing[0], weapon) >= plan.worth:
        return False
    use(context, plan.use)
    return True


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
    fight = context.fight
    if not context.rules.tactics.affords_extra(fight, attacker):
        return
    blows = (
        auto.attack(fight, attacker, target, weapon)
        for target in targets[:2]
        if not target.out
        for weapon in auto.weapons(fight, attacker, target)[:1]
    )
    if blow := next(filter(None, blows), None):
        _take(context, replace(blow, extra=True))
        make_blows(context, auto, attacker, targets)


def automatic_action(fight: Fight, rules: Ruleset, *, may_play: bool) -> tuple[int, AnyAction] | None:
    """What the bot does next for those that it always plays, and as which user. Answers come first."""
    if fight.ended or any(decision.kind == DecisionKind.NUMBER for decision in fight.decisions):
        return None
    waiting = flow.blocking_decisions(fight)
    for decision in waiting:
        if (who := fight.combatants[decision.who]).auto and decision.kind != DecisionKind.NOTICED:
            return fight.controller(who), AutoAnswer(who=who.id)
    actors = fight.actors if may_play and fight.begun and not waiting else []
    if actors and all(actor.auto for actor in actors) and not is_won(fight, rules):
        controllers = set(map(fight.controller, actors))
        return controllers.pop() if len(controllers) == 1 else fight.gm, AutoPlay()
    return None
