"""Choosing an ability: what each is worth, in HP, against the enemies and for the allies that are there."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from combat.dice.odds import rough_mean
from combat.engine.abilities import prices
from combat.engine.abilities.aims import best_aims
from combat.engine.abilities.areas import is_meant
from combat.engine.abilities.escapes import escape_ability, escapes
from combat.engine.abilities.ongoing import has_room
from combat.engine.abilities.preparing import prepared
from combat.engine.abilities.targeting import most_targets, reach_of
from combat.engine.actions import Use
from combat.engine.auto.knowledge import BADLY_HURT, Surroundings, health, in_melee
from combat.engine.context import ActionContext
from combat.engine.questions import NeedsNumber
from combat.engine.state.combatant import Combatant
from combat.grid.notation import cell_name
from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability, Cure, Harm, Healing, Inflict, Result, TemporaryHp
from combat.sheets.abilities.terms import ActionType, Allegiance
from combat.sheets.temper import Temper

_LANDS = 0.6  # the chance that is supposed for anything with a test
_CONDITION, _MODIFIER = 8.0, 1.5  # what one is worth, in HP
_EVERY_LOCATION = 3.0
_TICKS = 3  # the turns that an effect is supposed to matter for
_URGENT = 3.0  # how much more healing is worth than damage, for the badly hurt
_MOST_CAUGHT = 4  # by an area, with no map
_WIDE = 4  # metres from which an area around its user reaches past its own melee


class Worth(NamedTuple):
    """Of an ability, for one target."""

    harm: float  # damage
    healing: float
    lasting: float  # of its effects, good or bad
    effects: frozenset[str]  # which a target that has them gains nothing from again
    cures: frozenset[str]


class Plan(NamedTuple):
    worth: float
    use: Use


@lru_cache(maxsize=1024)
def worth_of(ability: Ability) -> Worth:
    """The ability has to be `prepared`, so that its amounts are plain dice."""
    harm = healing = lasting = 0.0
    for part in ability.parts:
        chance = 1 if part.test is None else (1 + _LANDS) / 2 if part.test.half else _LANDS
        held = (
            tick
            for each in part.results
            if isinstance(each, Inflict) and each.contents
            for tick in each.contents.each_turn
        )
        for result, times in (*((each, 1) for each in part.results), *((each, _TICKS) for each in held)):
            if isinstance(result, Harm):
                spread = _EVERY_LOCATION if result.location == "every location" else 1
                harm += chance * times * spread * rough_mean(result.amount.dice)
            elif isinstance(result, Healing):
                healing += times * rough_mean(result.amount.dice)
            else:
                lasting += chance * _lasting_worth(result)
        if part.test and part.test.against and not part.results:  # the test itself does the harm
            lasting += chance * _CONDITION
    effects = frozenset(
        each.condition for each in ability.results if isinstance(each, Inflict) and not each.percent
    )
    cures = frozenset(each.condition for each in ability.results if isinstance(each, Cure))
    return Worth(harm, healing, lasting, effects, cures)


def _lasting_worth(result: Result) -> float:
    if isinstance(result, TemporaryHp):
        return rough_mean(result.amount.dice)
    if not isinstance(result, Inflict):
        return 0 if isinstance(result, Cure) else _CONDITION / 2
    worth = _MODIFIER * sum(min(3, abs(change.amount)) for change in result.changes)
    if not result.custom:
        worth += _CONDITION
    if held := result.contents:
        worth += _CONDITION * len(held.conditions)
        if held.absorbs:
            worth += rough_mean(held.absorbs.dice) / 2
    return worth * (result.percent or 100) / 100


@lru_cache(maxsize=1024)
def choosable(abilities: tuple[Ability, ...]) -> tuple[tuple[int, Ability], ...]:
    """Those that take an action, with their positions on the sheet."""
    return tuple(
        (position, ability)
        for position, ability in enumerate(abilities, 1)
        if not (ability.trigger or ability.toggle or ability.is_standing_aura) and ability.parts
    )


def toggles_to_switch_on(actor: Combatant) -> Iterator[Use]:
    """Those that need no choice of power, and have no drawback."""
    for position, ability in enumerate(actor.sheet.abilities, 1):
        is_wanted = ability.toggle and ability.trigger and not (ability.power or ability.cost)
        if is_wanted and not prices.use_of(actor, ability).power and prices.uses_left(actor, ability) != 0:
            yield Use(who=actor.id, ability=position, power=1)


def escape(context: ActionContext, actor: Combatant) -> Use | None:
    """From an effect that holds it."""
    for position, effect in escapes(context.rules, actor):
        if not context.rules.abilities.turn_objection(context.fight, actor, escape_ability(effect), False):
            return Use(who=actor.id, escape=position)
    return None


def best_ability(
    context: ActionContext, actor: Combatant, seen: Surroundings, targets: Sequence[Combatant], *, free: bool
) -> Plan | None:
    """Of those that are free actions, or else of the others."""
    fight, rules, best = context.fight, context.rules, None
    for position, listed in choosable(actor.sheet.abilities):
        if (listed.action == ActionType.FREE) != free or prices.price_objection(fight, rules, actor, listed):
            continue
        if rules.abilities.turn_objection(fight, actor, listed, False) or not has_room(fight, listed):
            continue
        ability, power = _at_best_power(context, actor, listed)
        plan = ability and _plan(context, actor, ability, seen, targets)
        if plan and plan.worth > (best.worth if best else 0):
            best = Plan(plan.worth, replace(plan.use, who=actor.id, ability=position, power=power))
    return best


def _at_best_power(
    context: ActionContext, actor: Combatant, listed: Ability
) -> tuple[Ability | None, int | None]:
    least, most = listed.power or (0, 0)
    for power in range(most, least - 1, -1):
        try:
            ability = prepared(context.rules, actor, listed, power)
        except (Refusal, NeedsNumber):  # the sheet lacks what it needs
            break
        if context.rules.tactics.affords(context.fight, actor, ability):
            return ability, power or None
    return None, None


def _plan(
    context: ActionContext,
    actor: Combatant,
    ability: Ability,
    seen: Surroundings,
    targets: Sequence[Combatant],
) -> Plan | None:
    worth, harmful, fight = worth_of(ability), ability.is_harmful, context.fight
    threatened = any(in_melee(actor, enemy, seen.positions) for enemy in targets)

    def gain(target: Combatant) -> float:
        is_new = not any(effect.name in worth.effects for effect in target.effects)
        if harmful:
            return worth.harm + worth.lasting if is_new else worth.harm
        return _help(
            actor, target, worth, is_new=is_new, calm=not threatened or ability.action == ActionType.FREE
        )

    if ability.on_self:
        return Plan(gain(actor), Use())
    if ability.area and fight.board and (body := actor.body):
        aims = best_aims(fight.board, ability, ability.area, actor, body, [*seen.enemies, *seen.allies])
        clean = (aim for aim in aims if aim.wanted == len(aim.caught))
        plans = (Plan(sum(map(gain, aim.caught)), Use(at=cell_name(aim.square))) for aim in clean)
        return max(plans, key=lambda plan: plan.worth, default=None)
    reach = reach_of(context, actor, ability)
    candidates = targets if harmful else [ally for ally in seen.allies if not ally.hidden or ally is actor]
    possible = [
        c for c in candidates if is_meant(ability, actor, c) and not seen.positions.objection(actor, c, reach)
    ]
    if ability.area:
        possible = [*_in_an_unmapped_area(actor, ability, possible, seen)]
    most = most_targets(ability) or (len(possible) if ability.area else 1)
    chosen = [each for each in sorted(possible, key=gain, reverse=True)[:most] if gain(each)]
    return Plan(sum(map(gain, chosen)), Use(chosen=tuple(each.id for each in chosen))) if chosen else None


def _help(actor: Combatant, target: Combatant, worth: Worth, *, is_new: bool, calm: bool) -> float:
    """Healing is for the badly hurt, and anything else for when no enemy is upon the user."""
    is_low = health(target) <= BADLY_HURT and Temper.BERSERK not in actor.sheet.traits
    gain = _CONDITION if any(effect.name in worth.cures for effect in target.effects) else 0
    if is_new and is_low:
        gain += worth.healing * _URGENT
    if is_new and (calm or is_low):
        gain += worth.lasting
    return gain


def _in_an_unmapped_area(
    actor: Combatant, ability: Ability, possible: Sequence[Combatant], seen: Surroundings
) -> Sequence[Combatant]:
    """With no map, an area is taken to catch a few. One that hits friends needs enemies who stand apart."""
    if not ability.is_harmful or not ability.area:
        return possible
    metres = int(ability.area.metres.dice)
    if not ability.range and metres < _WIDE:
        possible = [enemy for enemy in possible if in_melee(actor, enemy, seen.positions)] or possible[:1]
    if ability.allegiance != Allegiance.ENEMIES and (ability.range or metres >= _WIDE):
        friends = [ally for ally in seen.allies if ally is not actor or ability.range]
        possible = [e for e in possible if not any(in_melee(ally, e, seen.positions) for ally in friends)]
    return possible[: min(_MOST_CAUGHT, 1 + metres // 2)]


def never_chosen(combatant: Combatant) -> list[str]:
    """The abilities that the bot doesn't use: those that are only a name, and toggles that need a choice."""
    switched = {use.ability for use in toggles_to_switch_on(combatant)}
    return [
        ability.name
        for position, ability in enumerate(combatant.sheet.abilities, 1)
        if not (ability.parts or ability.area)
        or (ability.toggle and position not in switched and not prices.use_of(combatant, ability).power)
    ]
