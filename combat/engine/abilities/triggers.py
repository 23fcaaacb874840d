"""Abilities that act by themselves, and what effects do as a turn begins."""

from collections.abc import Sequence
from operator import attrgetter

from combat.engine.abilities import prices
from combat.engine.abilities.aims import aim_body
from combat.engine.abilities.areas import FROM_THE_USER, caught, is_meant, is_spared, squares
from combat.engine.abilities.ongoing import begin_turn_in_ongoing, has_room, launch, raise_auras
from combat.engine.abilities.preparing import prepared
from combat.engine.abilities.running import run_part
from combat.engine.abilities.targeting import Targets
from combat.engine.actions import Use
from combat.engine.attack.engagement import engaged_with
from combat.engine.attack.weapons import weapon_called
from combat.engine.context import ActionContext, DiceSources, Harmed
from combat.engine.events import CoreEvent
from combat.engine.health.effects import condition_rules
from combat.engine.map.positions import positions_for
from combat.engine.secrets.revealing import reveal
from combat.engine.state.abilities import Activation
from combat.engine.state.combatant import Combatant
from combat.grid import masks
from combat.grid.board import STEPS, Body, Cell
from combat.sheets.abilities.model import Ability, AbilityPart, Healing, HealthResult, Result
from combat.sheets.abilities.terms import AbilityKind, Trigger
from combat.sheets.model import Weapon

MAX_DEPTH = 4  # of triggers that set each other off
MAX_TRIGGERED = 2000  # targets of triggers, in one action
_ON_THE_OTHER = (Trigger.ON_HIT, Trigger.ON_GRAPPLE, Trigger.WHEN_HURT, Trigger.ON_KILL)
_trigger_of = attrgetter("trigger")


def after_hit(
    context: ActionContext,
    attacker: Combatant,
    target: Combatant,
    weapon: Weapon,
    dice: DiceSources,
    *,
    earlier: Sequence[Weapon] = (),
    melee: bool = False,
) -> None:
    """The weapon's own chances and the attacker's `on hit` abilities, after a hit that got through.

    `earlier` are the weapons of its other hits on this target in this turn.
    """
    if weapon.inflicts and not target.out:
        run_part(
            context,
            Activation(_of_results(weapon.name, weapon.inflicts), attacker.id, depth=context.depth),
            target,
            dice,
        )
    for ability in attacker.sheet.abilities:
        if ability.trigger is Trigger.ON_HIT and _counts(weapon, ability) and (melee or not ability.in_melee):
            hits = 1 + sum(_counts(each, ability) for each in earlier)
            if ability.hits in (0, hits):
                _set_off(context, attacker, ability, target, dice)


def _counts(weapon: Weapon, ability: Ability) -> bool:
    return not ability.weapon or weapon_called(weapon, ability.weapon)


def after_grapple(context: ActionContext, winner: Combatant, loser: Combatant, dice: DiceSources) -> None:
    for ability in winner.sheet.abilities:
        if ability.trigger is Trigger.ON_GRAPPLE and not (winner.out or context.rules.auto.fallen(loser)):
            _set_off(context, winner, ability, loser, dice)


def run_triggers(context: ActionContext, *, in_melee: Combatant | None = None) -> None:
    """Runs the abilities that the damage and deaths so far trigger, and any that those trigger in turn.

    `in_melee` is whoever has just been the target of a melee blow.
    """
    outer_depth = context.depth
    while context.harms:
        harmed = context.harms.popleft()
        context.depth = harmed.depth
        if _has_triggers(harmed.victim) or (harmed.source and _has_triggers(harmed.source)):
            context.rules.health.update_conditions(context, harmed.victim)
            _after_harm(context, harmed, melee=harmed.victim is in_melee)
    context.depth = outer_depth


def _has_triggers(combatant: Combatant) -> bool:
    return any(map(_trigger_of, combatant.sheet.abilities))


def _after_harm(context: ActionContext, harmed: Harmed, *, melee: bool) -> None:
    victim, source, hp, _depth = harmed
    dice = context.unentered_dice
    for ability in victim.sheet.abilities:
        if hp is None:
            applies = ability.trigger is Trigger.ON_DEATH
        else:
            crosses = (
                ability.trigger is Trigger.BELOW and victim.hp.maximum and hp[1] < ability.below <= hp[0]
            )
            applies = bool(crosses or ability.trigger is Trigger.WHEN_HURT) and not victim.out
        if applies:
            _set_off(context, victim, ability, source, dice)
    drops = (
        hp
        and hp[0] >= 0
        and hp[1] <= 0
        and (victim.out or context.rules.auto.fallen(victim) or hp[0] > 0 > hp[1])
    )
    if drops and source and source is not victim:
        # Of two abilities that do the same, such as Cleave and Great Cleave, only one acts.
        done: list[tuple[AbilityPart, ...]] = []
        for ability in source.sheet.abilities:
            applies = ability.trigger is Trigger.ON_KILL and (melee or not ability.in_melee)
            if applies and not source.out and ability.parts not in done:
                triggered = context.triggered
                _set_off(context, source, ability, victim, dice)
                if context.triggered > triggered:
                    done.append(ability.parts)


def begin_turn(context: ActionContext, combatant: Combatant) -> None:
    """Each game calls this as a combatant's turn begins: ticks, `each turn` abilities, upkeep and zones."""
    latest = {effect.name: effect for effect in combatant.effects}
    for effect in latest.values():
        by_rule = (
            () if effect.custom or effect.stabilised else condition_rules(context, effect.name).each_turn
        )
        if results := by_rule + (effect.contents.each_turn if effect.contents else ()):
            tick(context, combatant, effect.name, results, of_condition=not effect.custom)
    for ability in combatant.sheet.abilities:
        if ability.trigger is Trigger.EACH_TURN and not combatant.out:
            _set_off(context, combatant, ability, None, context.unentered_dice)
        elif ability.area:
            raise_auras(context, combatant)
    if context.fight.ongoing:
        begin_turn_in_ongoing(context, combatant)


def tick(
    context: ActionContext,
    combatant: Combatant,
    name: str,
    results: Sequence[HealthResult],
    *,
    of_condition: bool,
) -> None:
    activation = Activation(_of_results(name, results), tick=True, of_condition=of_condition)
    run_part(context, activation, combatant, context.unentered_dice)


def _of_results(name: str, results: Sequence[Result]) -> Ability:
    return Ability(name, AbilityKind.ABILITY, (AbilityPart(tuple(results)),))


def _set_off(
    context: ActionContext, user: Combatant, ability: Ability, other: Combatant | None, dice: DiceSources
) -> None:
    """`other` is whoever was hit or killed, or did the hurting."""
    fight, rules, power = context.fight, context.rules, prices.use_of(user, ability).power
    if (ability.toggle and not power) or not has_room(fight, ability):
        return
    ability = prepared(rules, user, ability, power if ability.power else 0)
    targets = _targets(context, user, ability, other)
    if (
        not targets.combatants
        or prices.price_objection(fight, rules, user, ability)
        or _is_idle(context, user, ability, targets)
    ):
        return
    if context.depth >= MAX_DEPTH or context.triggered >= MAX_TRIGGERED:
        if not any(event.kind == CoreEvent.TRIGGERS_STOP.name for event in context.events):
            context.add_event(CoreEvent.TRIGGERS_STOP, user)
        return
    context.triggered += len(targets.combatants)
    if any(not target.hidden for target in targets.combatants):
        reveal(context, user)
    prices.pay(context, user, ability)
    is_tick = ability.trigger is Trigger.EACH_TURN and targets.combatants == [user]
    if not (is_tick and all(isinstance(result, HealthResult) for result in ability.results)):
        context.add_event(
            CoreEvent.SET_OFF, user, text=ability.name, squares=tuple(masks.cells(targets.squares))
        )
    activation = Activation(ability, user.id, origin=targets.origin, depth=context.depth + 1, tick=is_tick)
    if activated := rules.abilities.activate(context, user, activation, Use()):
        launch(context, activated, targets.combatants, dice)


def _is_idle(context: ActionContext, user: Combatant, ability: Ability, targets: Targets) -> bool:
    """Whether it would only heal a user that is unhurt, or only try what can't be done."""
    results = list(ability.results)
    if results and all(isinstance(result, Healing) for result in results):
        return targets.combatants == [user] and user.hp.value == user.hp.maximum
    return bool(results) and all(
        context.rules.abilities.is_pointless(context, user, target, result)
        for result in results
        for target in targets.combatants
    )


def _targets(context: ActionContext, user: Combatant, ability: Ability, other: Combatant | None) -> Targets:
    """With no map, an area catches those in melee with its middle."""
    fight, area = context.fight, ability.area
    other = other if ability.trigger in _ON_THE_OTHER and not ability.on_self else user
    if area is None:
        positions = positions_for(fight, context.rules.movement.reach)
        if (
            other is None
            or not is_meant(ability, user, other)
            or (other.out and ability.trigger is not Trigger.ON_KILL)
        ):
            return Targets([])
        in_range = not (ability.range and positions.objection(user, other, int(ability.range.dice)))
        return Targets([other] if in_range else [])
    centre = other if other and (ability.range or area.shape in FROM_THE_USER) else user
    if fight.board and (body := user.body) and centre.at:
        aim = (
            body._replace(at=_ahead(body, user.facing))
            if centre is user and area.shape in FROM_THE_USER
            else aim_body(ability, body, centre.at)
        )
        inside = squares(fight.board, area, body, aim)
        return Targets(
            caught(ability, user, inside, aim, fight.order()),
            inside,
            body.at if area.shape in FROM_THE_USER else centre.at,
        )
    near = [centre, *engaged_with(fight, centre)]
    return Targets(
        [
            each
            for each in near
            if not is_spared(ability, user, each, around_user=centre is user or area.shape in FROM_THE_USER)
        ]
    )


def _ahead(body: Body, facing: int) -> Cell:
    return body.at[0] + STEPS[facing][0] * body.size, body.at[1] + STEPS[facing][1] * body.size
