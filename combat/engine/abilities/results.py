"""The results that are the same in every game: effects, cures, pushes and extra attacks."""

from msgspec.structs import replace

from combat.dice import Dice
from combat.engine.attack.engagement import end_engagements
from combat.engine.attack.weapons import in_hand, weapon_called
from combat.engine.context import ActionContext, DiceSources
from combat.engine.events import CoreEvent
from combat.engine.health.effects import (
    MAX_ROUNDS,
    effect_objection,
    end_effects,
    inflict_whole,
    is_core_condition,
    named_effect,
)
from combat.engine.map.positions import positions_for
from combat.engine.map.routes import standing
from combat.engine.rolls import roll_die, roll_notation, summed, total
from combat.engine.ruleset import Ruleset
from combat.engine.state.abilities import Activation
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.grid import masks
from combat.grid.areas import ray
from combat.grid.board import Body, Cell
from combat.grid.measure import distance
from combat.grid.notation import cell_name
from combat.names import fold
from combat.sheets.abilities.model import Attempt, Cure, Duration, ExtraAttack, Inflict, Push
from combat.sheets.abilities.terms import TimeUnit
from combat.sheets.grammar.abilities.lines import built_in
from combat.sheets.model import Weapon

_SECONDS = {TimeUnit.MINUTES: 60, TimeUnit.HOURS: 3600}


def apply_result(
    context: ActionContext,
    activation: Activation,
    target: Combatant,
    result: Inflict | Cure | Push | ExtraAttack | Attempt,
    dice: DiceSources,
) -> None:
    user = context.fight.combatants.get(activation.user)
    match result:
        case Inflict() if not target.out:
            _inflict(context, activation, user, target, result, dice.attack)
        case Cure():
            _cure(context, target, result)
        case Push(metres):
            push(context, target, activation.origin or (user.at if user else None), int(metres.dice), user)
        case ExtraAttack(weapon) if user:
            _extra_attack(context, user, target, weapon)
        case Attempt(manoeuvre) if user and user is not target and not (user.out or target.out):
            context.rules.abilities.attempt(context, user, target, manoeuvre, dice)


def rounds_of(context: ActionContext, duration: Duration | None, dice: Dice) -> int | None:
    if duration is None:
        return None
    seconds = context.rules.turns.seconds
    length = total(roll_notation(duration.length.dice, dice))
    return min(MAX_ROUNDS, max(1, length * _SECONDS.get(duration.unit, seconds) // seconds))


def _inflict(
    context: ActionContext,
    activation: Activation,
    user: Combatant | None,
    target: Combatant,
    result: Inflict,
    dice: Dice,
) -> None:
    effect = replace(
        named_effect(context, result.condition, None, user), changes=result.changes, contents=result.contents
    )
    if result.custom and (result.changes or result.contents):  # it may be called like a condition
        effect = replace(effect, name=result.condition, custom=True)
    if result.percent:
        thrown = roll_die(dice, 100)
        context.add_event(
            CoreEvent.CHANCE,
            target,
            what=effect.label,
            roll=summed([thrown]),
            npc_dice=bool(user and user.npc),
        )
        if thrown.value > result.percent:
            return
    ability, rounds = activation.ability, rounds_of(context, result.duration, dice)
    # In a zone, an effect with no duration of its own lasts while its bearer stays inside.
    ends_with = activation.ongoing if ability.upkeep or (result.custom and not rounds) else 0
    if ends_with and not any(each.id == ends_with for each in context.fight.ongoing):
        return  # it has ended while this target's defence was awaited
    first = next(each for each in ability.results if isinstance(each, Inflict))
    effect = replace(
        effect,
        ends=context.fight.clock.later(rounds) if rounds else None,
        ongoing=ends_with,
        toxicity=ability.toxicity if result == first else 0,
    )
    from_player = bool(user and not user.npc)
    if user and from_player and is_core_condition(effect):
        from_player = not _is_as_built_in(context, user, ability.name)
    if objection := effect_objection(context, target, effect, from_player=from_player):
        context.add_event(objection.kind, target, what=effect.label)
    else:
        inflict_whole(context, target, effect, dice)


def _is_as_built_in(context: ActionContext, user: Combatant, name: str) -> bool:
    """Whether the ability is a built-in one, unchanged but for its uses. A player's may then kill."""
    own, original = (
        (each for each in user.sheet.abilities if each.name == name),
        built_in(name, context.rules.vocabulary),
    )
    return original is not None and any(
        replace(each, uses=original.uses, daily=original.daily, growing_uses=original.growing_uses)
        == original
        for each in own
    )


def _cure(context: ActionContext, target: Combatant, cure: Cure) -> None:
    name = fold(context.recognise(cure.condition, context.rules.health.conditions) or cure.condition)
    names = {name, fold(cure.condition)}
    ended = [e for e in target.effects if fold(e.name) in names and not is_core_condition(e)]
    end_effects(context, target, ended.__contains__)


def push(
    context: ActionContext, target: Combatant, origin: Cell | None, metres: int, pusher: Combatant | None
) -> None:
    """Straight away from the origin, until something is in the way. With no map, it ends melee."""
    fight, body = context.fight, target.body
    if not (fight.board and body and origin) or origin == body.at:
        end_engagements(fight, target)
        context.add_event(CoreEvent.PUSHED, target, amount=metres)
        return
    if pusher and pusher.at == origin:  # from centre to centre, for bodies of different sizes
        shift = (pusher.size - body.size) // 2
        origin = (origin[0] + shift, origin[1] + shift)
    others = (each for other, each in standing(fight) if other is not target)
    free = masks.standing_room(fight.board, body.size) & ~masks.occupied(others, body.size)
    beyond = (2 * body.at[0] - origin[0], 2 * body.at[1] - origin[1])
    for cell in ray(fight.board, body.at, beyond):
        if not free & masks.bit(cell) or distance(Body(body.at), Body(cell)) > metres:
            break
        target.at = cell
    if target.at and target.at != body.at:
        context.add_event(CoreEvent.PUSHED_TO, target, text=cell_name(target.at))


def _extra_attack(context: ActionContext, user: Combatant, target: Combatant, weapon_name: str) -> None:
    rules = context.rules
    if not user.out:
        targets = extra_targets(context.fight, rules, user, target)
        rules.abilities.extra_attack(context, user, targets, extra_weapon(rules, user, weapon_name))


def extra_weapon(rules: Ruleset, user: Combatant, name: str) -> Weapon:
    weapons = rules.weapons_of(user)
    return next((each for each in weapons if name and weapon_called(each, name)), in_hand(user) or weapons[0])


def extra_targets(fight: Fight, rules: Ruleset, user: Combatant, target: Combatant) -> list[Combatant]:
    """The target. If that has fallen or is the user, the enemies that may be in reach, the nearest first."""
    if not (target is user or target.out or rules.auto.fallen(target)):
        return [target]
    positions = positions_for(fight, rules.movement.reach)
    near = [
        enemy
        for enemy in fight.enemies(user)
        if not (enemy.hidden or rules.auto.fallen(enemy))
        and (
            positions.distance(user, enemy) is not None
            or user.id in enemy.engaging
            or enemy.id in user.engaging
        )
    ]
    return sorted(near, key=lambda enemy: positions.distance(user, enemy) or 0)
