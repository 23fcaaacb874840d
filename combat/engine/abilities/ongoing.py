"""Abilities that go on: zones, auras, and spells that are kept up."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from combat.engine.abilities.areas import is_spared, ongoing_squares
from combat.engine.abilities.preparing import prepared
from combat.engine.abilities.prices import use_of
from combat.engine.abilities.results import rounds_of
from combat.engine.abilities.running import run
from combat.engine.actions import Use
from combat.engine.context import ActionContext, DiceSources
from combat.engine.events import CoreEvent
from combat.engine.health.effects import end_effects
from combat.engine.state.abilities import Activation, Ongoing
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.grid import masks
from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability, HealthResult
from combat.sheets.abilities.terms import AreaShape
from combat.text import _

MAX_ONGOING = 50  # besides standing auras


def _goes_on(ability: Ability) -> bool:
    return bool(ability.upkeep or (ability.area and ability.area.lasts))


def has_room(fight: Fight, ability: Ability) -> bool:
    return (
        not _goes_on(ability)
        or sum(not each.ability.is_standing_aura for each in fight.ongoing) < MAX_ONGOING
    )


def require_room(context: ActionContext, ability: Ability) -> None:
    if not has_room(context.fight, ability):
        raise Refusal(
            _(
                "A fight holds at most {limit} zones and spells that are kept up. End one first.",
                limit=MAX_ONGOING,
            )
        )


def launch(
    context: ActionContext, activation: Activation, targets: Sequence[Combatant], dice: DiceSources
) -> None:
    """Runs an ability that has been paid for, and keeps it in the fight if it goes on."""
    ability = activation.ability
    if _goes_on(ability):
        rounds = rounds_of(context, ability.area.duration, dice.attack) if ability.area else None
        inside = tuple(each.id for each in targets) if ability.area and ability.area.lasts else ()
        ongoing = _add(context.fight, activation, rounds)
        _store(context.fight, replace(ongoing, inside=inside, reached=inside if ability.once else ()))
        activation = ongoing.activation
    if ability.parts or not _goes_on(ability):
        run(context, activation, targets, dice)


def _add(fight: Fight, activation: Activation, rounds: int | None) -> Ongoing:
    key = max((each.id for each in fight.ongoing), default=0) + 1
    ongoing = Ongoing(key, replace(activation, ongoing=key), fight.clock.later(rounds) if rounds else None)
    fight.ongoing += (ongoing,)
    return ongoing


def _store(fight: Fight, ongoing: Ongoing) -> None:
    fight.ongoing = tuple(ongoing if each.id == ongoing.id else each for each in fight.ongoing)


def end_ongoing(context: ActionContext, ongoing: Ongoing) -> None:
    fight = context.fight
    fight.ongoing = tuple(each for each in fight.ongoing if each.id != ongoing.id)
    if (user := fight.combatants.get(ongoing.user)) and not ongoing.ability.is_standing_aura:
        context.add_event(CoreEvent.ONGOING_ENDED, user, text=ongoing.ability.name)
    _release(context, ongoing, fight.combatants.values())


def _release(context: ActionContext, ongoing: Ongoing, combatants: Iterable[Combatant]) -> None:
    for combatant in combatants:
        if any(effect.ongoing == ongoing.id for effect in combatant.effects):
            end_effects(context, combatant, lambda effect: effect.ongoing == ongoing.id)


def raise_auras(context: ActionContext, combatant: Combatant) -> None:
    """Starts the standing auras that the combatant has on, and that are not yet in the fight."""
    fight = context.fight
    for ability in combatant.sheet.abilities:
        is_raised = ability.area and _is_raised(fight, combatant, ability)
        if is_raised and not any(
            each.user == combatant.id and each.ability == ability for each in fight.ongoing
        ):
            _add(fight, Activation(ability, combatant.id), None)


def _is_raised(fight: Fight, user: Combatant, ability: Ability) -> bool:
    is_on = not ability.toggle or use_of(user, ability).power > 0
    return fight.begun and ability.is_standing_aura and is_on and not (user.out or user.hidden)


def update_ongoing(context: ActionContext) -> None:
    """Ends those that are over, and acts on whoever has come into a zone or an aura."""
    fight = context.fight
    for ongoing in fight.ongoing:
        if _is_over(context, ongoing):
            end_ongoing(context, ongoing)
    areas = [each for each in fight.ongoing if each.ability.area and each.ability.area.lasts]
    bodies = (
        {c.id: masks.overlapping(body) for c in fight.combatants.values() if (body := c.body)}
        if areas
        else {}
    )
    walked, context.walked = context.walked, {}
    for ongoing in areas:
        inside, passed = _members(fight, ongoing, bodies, walked)
        arrived = [key for key in (*inside, *passed) if key not in ongoing.inside]
        if inside != ongoing.inside:
            _store(fight, ongoing := replace(ongoing, inside=inside))
        _act_on(context, ongoing, [fight.combatants[key] for key in arrived])
        _release(context, ongoing, (c for c in fight.combatants.values() if c.effects and c.id not in inside))


def _has_lapsed(fight: Fight, ongoing: Ongoing) -> bool:
    """Whether its time is up, its user has left, or it is an aura or an upkeep whose user is out."""
    user, ability = fight.combatants.get(ongoing.user), ongoing.ability
    if user is None or (ongoing.ends and ongoing.ends <= fight.clock):
        return True
    return user.out and bool(ability.upkeep or (ability.area and ability.area.shape is AreaShape.AURA))


def _is_over(context: ActionContext, ongoing: Ongoing) -> bool:
    fight, ability = context.fight, ongoing.ability
    if _has_lapsed(fight, ongoing):
        return True
    user = fight.combatants[ongoing.user]
    if ability.is_standing_aura:
        return not (ability in user.sheet.abilities and _is_raised(fight, user, ability))
    if ability.upkeep and not context.rules.abilities.keeps_up(user):
        return True
    if ability.area and ability.area.lasts:
        return False
    holds = (effect.ongoing == ongoing.id for c in fight.combatants.values() for effect in c.effects)
    return not (fight.decisions or any(holds))


def _members(
    fight: Fight, ongoing: Ongoing, bodies: dict[int, int], walked: dict[int, int]
) -> tuple[tuple[int, ...], list[int]]:
    """Who is inside, and who has only passed through. With no map, a standing aura reaches those in melee."""
    user, ability = fight.combatants[ongoing.user], ongoing.ability
    area, passed = ongoing_squares(fight, ongoing), list[int]()
    if area is not None:
        inside = [key for key, body in bodies.items() if area & body]
        passed = [
            key for key, squares in walked.items() if area & squares and key not in inside and key in bodies
        ]
    elif ability.is_standing_aura:
        inside = [
            c.id
            for c in fight.combatants.values()
            if c is user or c.id in user.engaging or user.id in c.engaging
        ]
    else:
        inside = [key for key in ongoing.inside if key in fight.combatants]
    is_aura = bool(ability.area and ability.area.shape is AreaShape.AURA)

    def counts(key: int) -> bool:
        return not is_spared(ability, user, fight.combatants[key], around_user=is_aura)

    return tuple(filter(counts, inside)), list(filter(counts, passed))


def _act_on(context: ActionContext, ongoing: Ongoing, targets: Sequence[Combatant]) -> None:
    fight, activation = context.fight, ongoing.activation
    targets = [each for each in targets if each.id not in ongoing.reached]
    if not (targets and ongoing.ability.parts):
        return
    if ongoing.ability.once:
        _store(fight, replace(ongoing, reached=(*ongoing.reached, *(each.id for each in targets))))
    for target in targets:
        context.add_event(CoreEvent.IS_IN, target, text=ongoing.ability.name)
        fresh: Activation | None = activation
        if ongoing.ability.is_standing_aura:
            user = fight.combatants[ongoing.user]
            ability = prepared(context.rules, user, ongoing.ability, use_of(user, ongoing.ability).power)
            fresh = context.rules.abilities.activate(
                context, user, replace(activation, ability=ability), Use()
            )
        if fresh:
            run(context, fresh, [target], context.unentered_dice)


def begin_turn_in_ongoing(context: ActionContext, combatant: Combatant) -> None:
    """The combatant pays for what it keeps up, and is acted on by the zones and auras that it is in."""
    fight = context.fight
    for ongoing in fight.ongoing:
        if _has_lapsed(fight, ongoing):  # one action can pass several turns before `update_ongoing` runs
            end_ongoing(context, ongoing)
        elif ongoing.user == combatant.id and ongoing.ability.upkeep:
            rules = context.rules.abilities
            if not (rules.keeps_up(combatant) and rules.pay_upkeep(context, combatant, ongoing)):
                end_ongoing(context, ongoing)
    for ongoing in fight.ongoing:
        if combatant.id in ongoing.inside and not combatant.out:
            is_held = any(effect.ongoing == ongoing.id for effect in combatant.effects)
            if not is_held or any(isinstance(result, HealthResult) for result in ongoing.ability.results):
                _act_on(context, ongoing, [combatant])
