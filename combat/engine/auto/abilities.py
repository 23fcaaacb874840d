"""Choosing an ability: what each is worth, in HP, against the enemies and for the allies that are there."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeAlias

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
from combat.engine.auto.knowledge import BADLY_HURT, Surroundings, health, in_melee, stopped_by_cover
from combat.engine.context import ActionContext
from combat.engine.questions import NeedsNumber
from combat.engine.ruleset import Ruleset
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.refusals import Refusal
from combat.sheets.abilities.model import Ability, Area, Cure, Harm, Healing, Inflict, Result, TemporaryHp
from combat.sheets.abilities.terms import AbilityKind, ActionType, Allegiance
from combat.sheets.temper import Temper

_LANDS = 0.6  # the chance that is supposed for anything with a test
_CONDITION, _MODIFIER = 8.0, 1.5  # what one is worth, in HP
_EVERY_LOCATION = 3.0  # how much more damage is worth if it hits every location
_TICKS = 3  # the turns that an effect is supposed to matter for
_URGENT = 3.0  # how much more healing is worth than damage, for the badly hurt
_MOST_CAUGHT = 4  # by an area, with no map
_WIDE = 4  # metres from which an area around its user reaches past its own melee


class Worth(NamedTuple):
    """Of an ability, for one target."""

    is_harmful: bool
    harm: float  # damage
    hardest: float  # the mean of its greatest roll of damage, which cover is set against
    healing: float
    lasting: float  # of its effects, good or bad
    effects: frozenset[str]  # which a target that has them gains nothing from again
    cures: frozenset[str]
    only: Sequence[str]  # the kinds of creature that it affects; empty for all


class Plan(NamedTuple):
    worth: float
    use: Use
    targets: Sequence[Combatant] = ()


Listed: TypeAlias = tuple[int, Ability]  # with its position on the sheet


class Choosable(NamedTuple):
    """The abilities of a sheet that the bot may choose."""

    toggles: Sequence[Listed]  # those that need no choice of power, and have no drawback
    free: Sequence[Listed]  # free actions
    actions: Sequence[Listed]
    is_caster: bool  # it has harmful spells, and at most half of them are areas that spread from it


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
    only = ability.parts[0].only if ability.parts else ()
    hardest = max((rough_mean(r.amount.dice) for r in ability.results if isinstance(r, Harm)), default=0)
    return Worth(ability.is_harmful, harm, hardest, healing, lasting, effects, cures, only)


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
def choosable(abilities: tuple[Ability, ...]) -> Choosable:
    toggles, free, actions = list[Listed](), list[Listed](), list[Listed]()
    for position, ability in enumerate(abilities, 1):
        if ability.toggle:
            if ability.trigger and not (ability.power or ability.cost):
                toggles.append((position, ability))
        elif ability.parts and not (ability.trigger or ability.is_standing_aura):
            (free if ability.action == ActionType.FREE else actions).append((position, ability))
    spells = [each for _position, each in actions if each.kind is AbilityKind.SPELL and each.is_harmful]
    close = [each for each in spells if each.area and not each.range]
    return Choosable(toggles, free, actions, is_caster=bool(spells) and 2 * len(close) <= len(spells))


def switches(actor: Combatant, toggles: Sequence[Listed]) -> list[Use]:
    """The actions that switch on those of the toggles that are off."""
    return [
        Use(who=actor.id, ability=position, power=1)
        for position, toggle in toggles
        if not prices.use_of(actor, toggle).power and prices.uses_left(actor, toggle) != 0
    ]


def escape(context: ActionContext, actor: Combatant) -> Use | None:
    """The action that tries to break free of an effect, if there is one."""
    for position, effect in escapes(context.rules, actor):
        if not context.rules.abilities.turn_objection(context.fight, actor, escape_ability(effect), False):
            return Use(who=actor.id, escape=position)
    return None


def best_ability(
    fight: Fight,
    rules: Ruleset,
    actor: Combatant,
    among: Sequence[Listed],
    seen: Surroundings,
    targets: Sequence[Combatant],
    to_beat: float = 0,
) -> Plan | None:
    """The one that is worth most now, if that is more than `to_beat`."""
    best = None
    for position, listed in among:
        if prices.price_objection(fight, rules, actor, listed) or not has_room(fight, listed):
            continue
        ability, power = _at_best_power(fight, rules, actor, listed)
        if ability is None or _worth_at_most(ability, seen) <= to_beat:
            continue
        plan = _plan(fight, rules, actor, ability, seen, targets)
        if plan and plan.worth > to_beat and not rules.abilities.turn_objection(fight, actor, listed, False):
            to_beat = plan.worth
            best = plan._replace(use=replace(plan.use, who=actor.id, ability=position, power=power))
    return best


def _at_best_power(
    fight: Fight, rules: Ruleset, actor: Combatant, listed: Ability
) -> tuple[Ability | None, int | None]:
    """The ability, worked out at the highest power that its user can afford."""

    def is_too_dear(power: int) -> bool:
        return not rules.tactics.affords(fight, actor, prepared(rules, actor, listed, power))

    try:
        power = 0
        if listed.power:
            least, most = listed.power
            if listed.power_limit:
                most = min(most, rules.abilities.number_now(actor, listed.power_limit))
            power = least + bisect_left(range(least, most + 1), True, key=is_too_dear) - 1
            if power < least:
                return None, None
        ability = prepared(rules, actor, listed, power)
    except (Refusal, NeedsNumber):  # the sheet lacks what it needs
        return None, None
    return (ability, power or None) if rules.tactics.affords(fight, actor, ability) else (None, None)


def _worth_at_most(ability: Ability, seen: Surroundings) -> float:
    """Much quicker than `_plan`, which is not needed for an ability that can't be the best."""
    worth = worth_of(ability)
    if worth.is_harmful:
        each, everyone = worth.harm + worth.lasting, seen.enemies
    else:
        each, everyone = worth.healing * _URGENT + worth.lasting + _CONDITION * len(worth.cures), seen.allies
    return each * (len(everyone) if ability.area else most_targets(ability) or 1)


def _plan(
    fight: Fight,
    rules: Ruleset,
    actor: Combatant,
    ability: Ability,
    seen: Surroundings,
    targets: Sequence[Combatant],
) -> Plan | None:
    """Where the ability does most."""
    worth, board = worth_of(ability), fight.board
    kinds_of = rules.health.modifiers.kinds_of
    is_calm = not worth.is_harmful and (
        ability.action == ActionType.FREE or not any(in_melee(actor, e, seen.positions) for e in targets)
    )

    def gain(target: Combatant) -> float:
        if worth.only and not any(kind in kinds_of(target.sheet) for kind in worth.only):
            return 0
        is_new = not (worth.effects and any(effect.name in worth.effects for effect in target.effects))
        if worth.is_harmful:
            return worth.harm + worth.lasting if is_new else worth.harm
        return _help(actor, target, worth, is_new=is_new, calm=is_calm)

    if ability.on_self:
        return Plan(gain(actor), Use())
    if ability.area and board and (body := actor.body):
        aims = best_aims(board, ability, ability.area, actor, body, [*seen.enemies, *seen.allies])
        clean = (aim for aim in aims if aim.wanted == len(aim.caught))
        plans = (Plan(sum(map(gain, aim.caught)), Use(at=aim.number), aim.caught) for aim in clean)
        return max(plans, key=lambda plan: plan.worth, default=None)
    reach = reach_of(rules, actor, ability)
    known = (
        targets if worth.is_harmful else [ally for ally in seen.allies if not ally.hidden or ally is actor]
    )
    gains = {each.id: gain(each) for each in known}
    if board and worth.is_harmful and worth.hardest and not ability.area:
        for each in known:
            gains[each.id] *= max(0, 1 - stopped_by_cover(rules, seen.positions, actor, each) / worth.hardest)
    wanted = sorted([each for each in known if gains[each.id]], key=lambda each: -gains[each.id])
    possible: Iterable[Combatant] = (
        each
        for each in wanted
        if is_meant(ability, actor, each) and not seen.positions.objection(actor, each, reach)
    )
    if ability.area and worth.is_harmful:
        possible = _in_an_unmapped_area(actor, ability, ability.area, list(possible), seen)
    if chosen := list(islice(possible, most_targets(ability) or (None if ability.area else 1))):
        ids = tuple([each.id for each in chosen])
        return Plan(sum([gains[key] for key in ids]), Use(chosen=ids), chosen)
    return None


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
    actor: Combatant, ability: Ability, area: Area, possible: Sequence[Combatant], seen: Surroundings
) -> Sequence[Combatant]:
    """With no map, an area is taken to catch a few. One that hits friends needs enemies who stand apart."""
    metres = int(area.metres.dice)
    if not ability.range and metres < _WIDE:
        possible = [enemy for enemy in possible if in_melee(actor, enemy, seen.positions)] or possible[:1]
    if ability.allegiance != Allegiance.ENEMIES and (ability.range or metres >= _WIDE):
        friends = [ally for ally in seen.allies if ally is not actor or ability.range]
        possible = [e for e in possible if not any(in_melee(ally, e, seen.positions) for ally in friends)]
    return possible[: min(_MOST_CAUGHT, 1 + metres // 2)]


def never_chosen(combatant: Combatant) -> list[str]:
    """The abilities that the bot doesn't use: those that are only a name, and toggles that need a choice."""
    switched = dict(choosable(combatant.sheet.abilities).toggles)
    return [
        ability.name
        for position, ability in enumerate(combatant.sheet.abilities, 1)
        if not (ability.parts or ability.area)
        or (ability.toggle and position not in switched and not prices.use_of(combatant, ability).power)
    ]
