"""`/character rest` and `/party rest`: what every game does. HP and lasting harm are each game's own."""

from collections.abc import Callable

from msgspec.structs import replace

from combat.engine.actions import Rest
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import condition_rules, end_effects, is_core_condition, rounds_left
from combat.engine.roster.revisions import note_edits
from combat.engine.state.combatant import NO_GEAR, Combatant, CoreCondition, Effect, Pool
from combat.refusals import Refusal
from combat.sheets.abilities.terms import AbilityKind
from combat.text import N_, Term, _

MAX_DAYS = 365
_SECONDS_A_DAY = 24 * 3600
_OPTIONS_OF_DAYS = ("care", "active", "bed_rest")


class Renewal(Term):
    """What doesn't come back with days of rest."""

    LUCK = N_("Luck")
    AMMUNITION = N_("ammunition")
    ITEMS = N_("items")
    REPAIRS = N_("repairs")


def rest(context: ActionContext, action: Rest) -> None:
    if not context.fight.between_fights:
        raise context.no_such_rule()
    _check_options(context, action)
    for combatant in context.fight.combatants.values():
        old, told = combatant.copy(), len(context.events)
        if action.restores_everything:
            _restore_everything(context, combatant, action)
        if action.days is not None and combatant.has(CoreCondition.DEAD):
            context.add_event(CoreEvent.CANNOT_RECOVER, combatant, what=CoreCondition.DEAD)
        elif action.days is not None:
            _pass_days(context, combatant, action, action.days)
        if action.renew:
            _renewals(context)[action.renew](combatant)
        _tell_what_came_back(context, old, combatant)
        if len(context.events) == told:
            context.add_event(CoreEvent.NOTHING_CAME_BACK, combatant)


def _check_options(context: ActionContext, action: Rest) -> None:
    context.refuse_options(*(each for each in _OPTIONS_OF_DAYS if each not in context.rules.rest.options))
    if not action.days:
        context.refuse_options(*_OPTIONS_OF_DAYS, using=_("no days of rest"))
    if not action.restores_everything:
        context.refuse_options("keep_wounds", "keep_wear", using=_("not everything is restored"))
    if not 0 <= (action.days or 0) <= MAX_DAYS:
        raise Refusal(_("A rest lasts at most {limit} days.", limit=MAX_DAYS))
    if action.renew and action.renew not in _renewals(context):
        raise context.no_such_rule()


def _restore_everything(context: ActionContext, combatant: Combatant, action: Rest) -> None:
    if not action.keep_wounds:
        end_effects(context, combatant, lambda _effect: True)
    if not action.keep_wear:
        combatant.gear, combatant.wear = NO_GEAR, None
    context.rules.health.fit_pools(combatant)
    combatant.hp, combatant.sta = _full(combatant.hp), _full(combatant.sta)


def _pass_days(context: ActionContext, combatant: Combatant, action: Rest, days: int) -> None:
    if days:
        _run_out_effects(context, combatant, days * _SECONDS_A_DAY // context.rules.turns.seconds)
        context.rules.health.fit_pools(combatant)
        context.rules.rest.pass_days(context, combatant, action)
        context.rules.health.fit_pools(combatant)
        _give_back_uses(combatant, items=False)
        combatant.gear = replace(combatant.gear, slots=())
    combatant.sta = _full(combatant.sta)


def _run_out_effects(context: ActionContext, combatant: Combatant, rounds: int) -> None:
    """Ends what runs out in `rounds`. Wounds, what they cause, and untimed custom effects stay."""

    def is_over(effect: Effect) -> bool:
        if (left := rounds_left(context.fight, effect)) is not None:
            return left <= rounds
        if effect.custom or effect.cause or effect.part_of or is_core_condition(effect):
            return bool(effect.toxicity)
        return not condition_rules(context, effect.name).lasting

    end_effects(context, combatant, is_over)
    combatant.effects = tuple(
        replace(effect, ends=effect.ends and effect.ends.later(-rounds)) for effect in combatant.effects
    )


def _renewals(context: ActionContext) -> dict[str, Callable[[Combatant], None]]:
    return {
        Renewal.AMMUNITION: _give_back_ammunition,
        Renewal.ITEMS: lambda combatant: _give_back_uses(combatant, items=True),
        **context.rules.rest.renewals,
    }


def _give_back_ammunition(combatant: Combatant) -> None:
    combatant.gear = replace(combatant.gear, shots=())


def _give_back_uses(combatant: Combatant, *, items: bool) -> None:
    """Restores the uses of items or, without `items`, of other abilities and of daily items."""
    names = {
        each.name
        for each in combatant.sheet.abilities
        if (each.kind is AbilityKind.ITEM if items else each.daily or each.kind is not AbilityKind.ITEM)
    }
    uses = (replace(use, spent=0) if use.name in names else use for use in combatant.gear.abilities)
    combatant.gear = replace(combatant.gear, abilities=tuple(uses))


def _tell_what_came_back(context: ActionContext, old: Combatant, new: Combatant) -> None:
    for kind, was, now in ((CoreEvent.HEALED, old.hp, new.hp), (CoreEvent.RESTED, old.sta, new.sta)):
        if now.value > was.value:
            context.add_event(kind, new, amount=now.value - was.value, pool=now)
    note_edits(context, replace(old, hp=new.hp, sta=new.sta), new, with_sheet=False)


def _full(pool: Pool) -> Pool:
    return Pool(pool.maximum or 0, pool.maximum)
