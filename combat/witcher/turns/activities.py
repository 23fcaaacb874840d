"""Everything that `/act` can do: what each takes of the turn, when it is possible, and what it does."""

from typing import NamedTuple

from combat.engine.actions import Act
from combat.engine.attack.changing_weapon import cannot_change_weapon, change_weapon
from combat.engine.context import ActionContext, Perform
from combat.engine.health.effects import apply_effect, until_turn
from combat.engine.rolls import total
from combat.engine.ruleset import Objection
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Fight
from combat.engine.turns.flow import not_waiting, out_of_turn, prevented, step_in, step_out
from combat.text import Phrase, _
from combat.witcher.attack.grapple import escape, grapple
from combat.witcher.defence.choices import pending_defences
from combat.witcher.events import WitcherEvent
from combat.witcher.health import remedies, treatment
from combat.witcher.health.conditions import MODIFIERS
from combat.witcher.options import Activity, AutomaticCondition
from combat.witcher.sheet.stats import require_derived_stat
from combat.witcher.sheet.terms import Condition, OtherStat
from combat.witcher.state import Cost, counts_of, set_counts, turn_use
from combat.witcher.turns.ambush import nobody_to_warn, warn
from combat.witcher.turns.economy import no_room, objection, spend
from combat.witcher.turns.movement import move_objection

_MAX_AIM = 3
_ROLLED = ("modifier", "luck")
_OPTIONS = ("target", "detail", "extra", *_ROLLED)


class ActivityRule(NamedTuple):
    cost: Cost | None  # none for what is done out of turn
    perform: Perform = lambda _context, _combatant, _action: None
    objection: Objection = lambda _fight, _combatant: None
    announced: bool = True  # false if `perform` adds its own events
    targeted: bool = False  # `objection` only looks for a target, so it is skipped when one is named
    options: tuple[str, ...] = ()  # those that it uses; an announcement also shows `detail` and `target`


def act(context: ActionContext, action: Act) -> None:
    activity = context.choose(action.action, RULES)
    rule, fight = RULES[activity], context.fight
    used = set(rule.options)
    if rule.announced:
        used.update(("detail", "target"))
    if rule.cost:
        used.add("extra")
    context.refuse_options(*(option for option in _OPTIONS if option not in used), using=activity)
    if rule.cost is None and action.who == "":
        actors = [
            context.actor("", [c for c in context.visible() if not activity_objection(fight, c, activity)])
        ]
    else:
        actors = context.actors(action.who) if rule.cost else context.find_controlled(action.who)
    for combatant in actors:
        if not (activity is Activity.WARN and context.is_gm):  # the GM may say that there was time
            context.refuse_unless_forced(_turn_objection(fight, combatant, activity, extra=action.extra))
        if not (rule.targeted and action.target != ""):
            context.refuse_unless_forced(rule.objection(fight, combatant))
        if rule.announced:
            context.announce(combatant, activity, action.detail, action.target)
        if rule.cost:
            spend(context, combatant, rule.cost, activity, extra=action.extra)
        rule.perform(context, combatant, action)


def activity_objection(
    fight: Fight, combatant: Combatant, activity: Activity, *, extra: bool = False
) -> Phrase | None:
    return _turn_objection(fight, combatant, activity, extra=extra) or RULES[activity].objection(
        fight, combatant
    )


def _turn_objection(fight: Fight, combatant: Combatant, activity: Activity, *, extra: bool) -> Phrase | None:
    cost = RULES[activity].cost
    if cost is None:
        return out_of_turn(fight, combatant) if combatant.out else None
    if activity is Activity.RECOVER and combatant.has(AutomaticCondition.EXHAUSTED) and not extra:
        return out_of_turn(fight, combatant) or no_room(fight, combatant, cost)
    return objection(fight, combatant, cost, extra=extra)


def _needs(condition: Condition | AutomaticCondition) -> Objection:
    def objection(_fight: Fight, combatant: Combatant) -> Phrase | None:
        if combatant.has(condition):
            return None
        return _(
            "{name} has no need of that: it only ends a condition ({condition}).",
            name=combatant.name,
            condition=condition,
        )

    return objection


def _ends(cost: Cost, condition: Condition | AutomaticCondition) -> ActivityRule:
    return ActivityRule(cost, remedies.end_condition(condition), _needs(condition))


def _cannot_move(_fight: Fight, combatant: Combatant) -> Phrase | None:
    return move_objection(combatant)


def _dodge(context: ActionContext, combatant: Combatant, _action: Act) -> None:
    apply_effect(
        context, combatant, Effect(AutomaticCondition.DODGING, until=until_turn(context.fight, combatant))
    )


def _recover(context: ActionContext, combatant: Combatant, _action: Act) -> None:
    recovery = MODIFIERS.adjusted(combatant, OtherStat.REC, require_derived_stat(combatant, OtherStat.REC))
    combatant.sta = combatant.sta.plus(total(recovery))
    context.add_event(WitcherEvent.RECOVERS, combatant, pool=None if combatant.npc else combatant.sta)


def _aim(_context: ActionContext, combatant: Combatant, _action: Act) -> None:
    set_counts(combatant, aim=min(_MAX_AIM, counts_of(combatant).aim + 1))


def _declare_draw(context: ActionContext, combatant: Combatant, _action: Act) -> None:
    apply_effect(context, combatant, Effect(AutomaticCondition.DRAWING))


def _hold(context: ActionContext, combatant: Combatant, _action: Act) -> None:
    step_out(context, combatant)


def _step_in(context: ActionContext, combatant: Combatant, _action: Act) -> None:
    step_in(context, combatant)


def _already_drawing(_fight: Fight, combatant: Combatant) -> Phrase | None:
    if combatant.has(AutomaticCondition.DRAWING):
        return prevented(combatant, AutomaticCondition.DRAWING)
    return None


def _cannot_hold(fight: Fight, combatant: Combatant) -> Phrase | None:
    if (
        not fight.begun
        or turn_use(fight, combatant).costs
        or pending_defences(fight)
        or combatant.has(AutomaticCondition.FAST_DRAW)
    ):
        return _("Only a whole, untouched turn can be held.")
    if all(c.last_round >= fight.round or c.out or c.hidden for c in fight.combatants.values()):
        return _("Nobody acts later this round, so holding would only lose the turn.")
    return None


def _nobody_to_aid(fight: Fight, combatant: Combatant) -> Phrase | None:
    return None if remedies.patients(fight, combatant) else _("No ally has anything that First Aid can help.")


def _nobody_to_grapple(fight: Fight, combatant: Combatant) -> Phrase | None:
    if all(enemy.hidden for enemy in fight.enemies(combatant)):
        return _("There is nobody to choose as a target.")
    return None


RULES = {
    Activity.MOVE: ActivityRule(Cost.MOVE, objection=_cannot_move),
    Activity.OTHER: ActivityRule(Cost.ACTION),
    Activity.ACTIVE_DODGE: ActivityRule(Cost.WHOLE, _dodge),
    Activity.RECOVER: ActivityRule(Cost.WHOLE, _recover, announced=False),
    Activity.AIM: ActivityRule(Cost.WHOLE, _aim),
    Activity.RUN: ActivityRule(Cost.WHOLE, objection=_cannot_move),
    Activity.RELOAD: _ends(Cost.ACTION, AutomaticCondition.UNLOADED),
    Activity.WARN: ActivityRule(Cost.FREE, warn, nobody_to_warn, announced=False),
    Activity.TALK: ActivityRule(Cost.FREE),
    Activity.VERBAL_DUEL: ActivityRule(Cost.ACTION),
    Activity.FAST_DRAW: ActivityRule(None, _declare_draw, _already_drawing),
    Activity.HOLD: ActivityRule(Cost.FREE, _hold, _cannot_hold, announced=False),
    Activity.STEP_IN: ActivityRule(None, _step_in, not_waiting, announced=False),
    Activity.FIRST_AID: ActivityRule(
        Cost.ACTION,
        remedies.first_aid,
        _nobody_to_aid,
        announced=False,
        targeted=True,
        options=("target", "detail", *_ROLLED),
    ),
    Activity.TREAT: ActivityRule(
        Cost.WHOLE,
        treatment.treat,
        treatment.cannot_treat,
        announced=False,
        options=("target", "detail", *_ROLLED),
    ),
    Activity.FIGHT_POISON: ActivityRule(
        Cost.ACTION, remedies.fight_poison, _needs(Condition.POISONED), options=_ROLLED
    ),
    Activity.BREAK_ICE: ActivityRule(
        Cost.ACTION, remedies.break_ice, _needs(Condition.FROZEN), options=_ROLLED
    ),
    Activity.PUT_OUT: _ends(Cost.WHOLE, Condition.BURNING),
    Activity.CLEAR_EYES: _ends(Cost.WHOLE, Condition.BLINDED),
    Activity.STAND: _ends(Cost.MOVE, Condition.PRONE),
    Activity.GRAPPLE: ActivityRule(
        Cost.ACTION,
        grapple,
        _nobody_to_grapple,
        announced=False,
        targeted=True,
        options=("target", *_ROLLED),
    ),
    Activity.ESCAPE: ActivityRule(
        Cost.ACTION,
        escape,
        _needs(Condition.GRAPPLED),
        announced=False,
        options=("target", *_ROLLED),
    ),
    Activity.PICK_UP: _ends(Cost.ACTION, AutomaticCondition.DROPPED),
    Activity.CHANGE_WEAPON: ActivityRule(Cost.FREE, change_weapon, cannot_change_weapon, announced=False),
}
