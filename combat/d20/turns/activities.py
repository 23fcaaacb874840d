"""Everything that `/act` can do: what each takes of the turn, when it is possible, and what it does."""

from typing import NamedTuple

from combat.d20.attack import opportunity
from combat.d20.attack.weapons import reach
from combat.d20.checks import declared_modifiers, roll_check
from combat.d20.events import D20Event
from combat.d20.health.conditions import incapacity
from combat.d20.health.hit_points import stabilise
from combat.d20.manoeuvres import grappling
from combat.d20.manoeuvres.declaring import cannot_manoeuvre, cannot_pick_up, declare, pick_up
from combat.d20.options import Activity, AutomaticCondition
from combat.d20.sheet.terms import Condition, Manoeuvre, Skill
from combat.d20.turns.economy import (
    OPPORTUNITY,
    cannot_act,
    cannot_move,
    cannot_step,
    mark_moved,
    objection,
    spend,
    turn_untouched,
)
from combat.d20.turns.movement import begin_run, cannot_run, cannot_withdraw, leave_melee, moves_left
from combat.engine.actions import Act
from combat.engine.attack.changing_weapon import cannot_change_weapon, change_weapon
from combat.engine.attack.engagement import end_engagements
from combat.engine.checks import report_check
from combat.engine.context import ActionContext, Perform
from combat.engine.health.effects import apply_effect, remove_conditions, until_turn
from combat.engine.map.positions import positions_for
from combat.engine.questions import NeedsText
from combat.engine.ruleset import Objection
from combat.engine.state.combatant import Combatant, Effect, TurnBoundary, TurnDeadline
from combat.engine.state.fight import Fight, TurnKind
from combat.engine.turns.flow import interrupt, not_waiting, out_of_turn, prevented, step_in, step_out
from combat.names import clean
from combat.refusals import Refusal
from combat.sheets.abilities.terms import ActionType
from combat.text import Phrase, _

# These can be declared during another's turn, for one's own coming turn.
IN_ADVANCE = (Activity.READY, Activity.DELAY, Activity.REFOCUS)
OUT_OF_TURN = (Activity.TRIGGER, Activity.STEP_IN, Activity.PASS)
MANOEUVRES = (Activity.GRAPPLE, Activity.TRIP, Activity.DISARM, Activity.BULL_RUSH)
SOMEONE_WAITING = 0  # as `who`: whichever of the caller's own is not acting
_HEAL_DC = 15
_TARGET_AND_MODIFIER = ("target", "modifier")


class ActivityRule(NamedTuple):
    cost: ActionType | None = None
    perform: Perform = lambda _context, _combatant, _action: None
    objection: Objection = cannot_act
    announced: bool = True  # false if `perform` adds its own events
    options: tuple[str, ...] = ()  # those that it uses; an announcement also shows `detail` and `target`


def act(context: ActionContext, action: Act) -> None:
    activity, fight = context.choose(action.action, RULES), context.fight
    used = set(RULES[activity].options)
    if RULES[activity].announced:
        used.update(("detail", "target"))
    context.refuse_options("luck", "extra")
    context.refuse_options(
        *(option for option in ("target", "detail", "modifier") if option not in used), using=activity
    )
    for combatant in _actors(context, activity, action):
        context.refuse_unless_forced(activity_objection(fight, combatant, activity))
        if activity is Activity.READY and not action.detail:
            raise NeedsText(_("Name the trigger, in `detail`."), "detail")
        if _is_planning(fight, combatant, activity):
            _plan(context, combatant, activity, action)
        else:
            perform_activity(context, combatant, activity, action)


def perform_activity(context: ActionContext, combatant: Combatant, activity: Activity, action: Act) -> None:
    rule = RULES[activity]
    if rule.announced:
        context.announce(combatant, activity, action.detail, action.target)
    if rule.cost:
        spend(context, combatant, rule.cost, strains=activity is not Activity.READY)
    rule.perform(context, combatant, action)


def activity_objection(fight: Fight, combatant: Combatant, activity: Activity) -> Phrase | None:
    rule = RULES[activity]
    if activity in IN_ADVANCE and fight.begun and not (fight.acting(combatant) or combatant.out):
        return None
    if rule.cost and (why := objection(fight, combatant, rule.cost)):
        return why
    return rule.objection(fight, combatant)


def _is_planning(fight: Fight, combatant: Combatant, activity: Activity) -> bool:
    """Whether this is declared for a coming turn. A combatant who is delaying can refocus at once."""
    at_once = activity is Activity.REFOCUS and not _cannot_step_in(fight, combatant)
    return activity in IN_ADVANCE and not (fight.acting(combatant) or at_once)


def _plan(context: ActionContext, combatant: Combatant, activity: Activity, action: Act) -> None:
    remove_conditions(context, combatant, AutomaticCondition.PLANNED)
    apply_effect(
        context,
        combatant,
        Effect(AutomaticCondition.PLANNED, where=activity, detail=action.detail and clean(action.detail)),
    )
    context.add_event(D20Event.PLANS, combatant, what=activity)


def _actors(context: ActionContext, activity: Activity, action: Act) -> list[Combatant]:
    fight = context.fight
    if (pressed := context.decision(OPPORTUNITY)) and activity is Activity.PASS:
        return [context.actor(pressed.who)]
    if action.who == SOMEONE_WAITING:
        waiting = [c for c in context.visible() if context.controls(c) and not (c.out or fight.acting(c))]
        if not waiting:
            raise Refusal(_("That is for one of your own who is waiting for their turn."))
        return [context.actor("", waiting)]
    if action.who == "" and activity in OUT_OF_TURN:
        return [
            context.actor("", [c for c in context.visible() if not activity_objection(fight, c, activity)])
        ]
    return context.actors(action.who)


def _for_a_round(condition: AutomaticCondition) -> Perform:
    return lambda context, combatant, _action: apply_effect(
        context, combatant, Effect(condition, ends=context.fight.clock.later(1))
    )


def _move(context: ActionContext, combatant: Combatant, _action: Act) -> None:
    mark_moved(context.fight, combatant)
    leave_melee(context, combatant)


def _step(context: ActionContext, combatant: Combatant, _action: Act) -> None:
    """With no map, it is a step out of reach."""
    mark_moved(context.fight, combatant, step=True)
    end_engagements(context.fight, combatant)


def _withdraw(context: ActionContext, combatant: Combatant, _action: Act) -> None:
    spend(context, combatant, ActionType.MOVE, moves_left(context.fight, combatant))
    mark_moved(context.fight, combatant)
    end_engagements(context.fight, combatant)


def _run(context: ActionContext, combatant: Combatant, _action: Act) -> None:
    begin_run(context, combatant)
    leave_melee(context, combatant)


def _cast_defensively(context: ActionContext, combatant: Combatant, _action: Act) -> None:
    until = TurnDeadline(combatant.id, TurnBoundary.END, context.fight.round)
    apply_effect(context, combatant, Effect(AutomaticCondition.CASTING_DEFENSIVELY, until=until))


def _ready(context: ActionContext, combatant: Combatant, action: Act) -> None:
    trigger = clean(action.detail)
    remove_conditions(context, combatant, AutomaticCondition.READIED)
    apply_effect(
        context,
        combatant,
        Effect(AutomaticCondition.READIED, detail=trigger, until=until_turn(context.fight, combatant)),
    )
    context.add_event(D20Event.READIES, combatant, text=trigger)


def _trigger(context: ActionContext, combatant: Combatant, _action: Act) -> None:
    if readied := combatant.effect(AutomaticCondition.READIED):
        context.add_event(D20Event.TRIGGERS, combatant, text=readied.detail)
    remove_conditions(context, combatant, AutomaticCondition.READIED)
    interrupt(context, combatant)


def _refocus(context: ActionContext, combatant: Combatant, _action: Act) -> None:
    combatant.waiting = False
    apply_effect(context, combatant, Effect(AutomaticCondition.REFOCUSED))


def _stabilise(context: ActionContext, healer: Combatant, action: Act) -> None:
    dying = [combatant for combatant in context.visible() if combatant.has(AutomaticCondition.DYING)]
    patient = dying[0] if action.target == "" and len(dying) == 1 else context.target(action.target, dying)
    if not patient.has(AutomaticCondition.DYING):
        raise Refusal(_("{name} is not dying.", name=patient.name))
    context.refuse_unless_forced(positions_for(context.fight, reach).objection(healer, patient, 1))
    if report_check(
        context,
        healer,
        Skill.HEAL,
        roll_check(healer, Skill.HEAL, context.dice, declared_modifiers(context, action)),
        _HEAL_DC,
    ):
        stabilise(context, patient)


def _pass(context: ActionContext, combatant: Combatant, _action: Act) -> None:
    for decision in opportunity.offered(context.fight):
        if decision.who == combatant.id:
            opportunity.let_pass(context, decision)


def _in_a_readied_turn(fight: Fight, _combatant: Combatant) -> Phrase | None:
    readied = fight.turn and fight.turn.kind is TurnKind.INTERRUPTION
    return _("That can't be done in a readied turn.") if readied else None


def _cannot_delay(fight: Fight, combatant: Combatant) -> Phrase | None:
    if not turn_untouched(fight, combatant):
        return _("Only a whole, untouched turn can be held.")
    return cannot_act(fight, combatant) or _in_a_readied_turn(fight, combatant)


def _cannot_trigger(fight: Fight, combatant: Combatant) -> Phrase | None:
    if not combatant.has(AutomaticCondition.READIED):
        return _("{name} has no readied action.", name=combatant.name)
    if fight.acting(combatant):
        return _("A readied action interrupts someone else's turn.")
    return _cannot_interrupt(fight, combatant)


def _cannot_step_in(fight: Fight, combatant: Combatant) -> Phrase | None:
    return not_waiting(fight, combatant) or _cannot_interrupt(fight, combatant)


def _cannot_interrupt(fight: Fight, combatant: Combatant) -> Phrase | None:
    if condition := incapacity(combatant):
        return prevented(combatant, condition)
    return out_of_turn(fight, combatant) if combatant.out else None


def _cannot_fight_defensively(fight: Fight, combatant: Combatant) -> Phrase | None:
    if fight.progress(combatant).attacked or combatant.has(AutomaticCondition.DEFENSIVE):
        return _("Fighting defensively is declared once, before attacking.")
    return objection(fight, combatant, ActionType.STANDARD)


def _cannot_cast_defensively(fight: Fight, combatant: Combatant) -> Phrase | None:
    if combatant.has(AutomaticCondition.CASTING_DEFENSIVELY):
        return _("{name} is casting defensively already.", name=combatant.name)
    return objection(fight, combatant, ActionType.STANDARD)


def _cannot_change_weapon(fight: Fight, combatant: Combatant) -> Phrase | None:
    return cannot_act(fight, combatant) or cannot_change_weapon(fight, combatant)


def _cannot_stand(_fight: Fight, combatant: Combatant) -> Phrase | None:
    if not combatant.has(Condition.PRONE):
        return _("{name} is not prone.", name=combatant.name)
    return prevented(combatant, Condition.PINNED) if combatant.has(Condition.PINNED) else None


def _nobody_dying(fight: Fight, _combatant: Combatant) -> Phrase | None:
    dying = any(not other.hidden for other in fight.with_condition(AutomaticCondition.DYING))
    return None if dying else _("Nobody is dying.")


def _not_offered(fight: Fight, combatant: Combatant) -> Phrase | None:
    if any(decision.who == combatant.id for decision in opportunity.offered(fight)):
        return None
    return _("{name} has not been offered an attack of opportunity.", name=combatant.name)


RULES = {
    Activity.MOVE: ActivityRule(ActionType.MOVE, _move, cannot_move),
    Activity.STEP: ActivityRule(None, _step, cannot_step),
    Activity.WITHDRAW: ActivityRule(None, _withdraw, cannot_withdraw),
    Activity.MOVE_ACTION: ActivityRule(ActionType.MOVE),
    Activity.STANDARD: ActivityRule(ActionType.STANDARD),
    Activity.FULL_ROUND: ActivityRule(ActionType.FULL),
    Activity.FREE: ActivityRule(ActionType.FREE),
    Activity.NO_ACTION: ActivityRule(),
    Activity.READY: ActivityRule(
        ActionType.STANDARD,
        _ready,
        _in_a_readied_turn,
        announced=False,
        options=("detail",),
    ),
    Activity.TRIGGER: ActivityRule(None, _trigger, _cannot_trigger, announced=False),
    Activity.DELAY: ActivityRule(
        None, lambda context, combatant, _action: step_out(context, combatant), _cannot_delay, announced=False
    ),
    Activity.STEP_IN: ActivityRule(
        None,
        lambda context, combatant, _action: step_in(context, combatant),
        _cannot_step_in,
        announced=False,
    ),
    Activity.REFOCUS: ActivityRule(ActionType.FULL, _refocus),
    Activity.DEFENSIVELY: ActivityRule(
        None, _for_a_round(AutomaticCondition.DEFENSIVE), _cannot_fight_defensively
    ),
    Activity.TOTAL_DEFENCE: ActivityRule(ActionType.STANDARD, _for_a_round(AutomaticCondition.TOTAL_DEFENCE)),
    Activity.STAND: ActivityRule(
        ActionType.MOVE,
        lambda context, combatant, _action: remove_conditions(context, combatant, Condition.PRONE),
        _cannot_stand,
    ),
    Activity.CHANGE_WEAPON: ActivityRule(None, change_weapon, _cannot_change_weapon, announced=False),
    Activity.STABILISE: ActivityRule(
        ActionType.STANDARD, _stabilise, _nobody_dying, announced=False, options=_TARGET_AND_MODIFIER
    ),
    Activity.RUN: ActivityRule(None, _run, cannot_run),
    Activity.CAST_DEFENSIVELY: ActivityRule(None, _cast_defensively, _cannot_cast_defensively),
    **{
        activity: ActivityRule(
            None, declare(Manoeuvre(activity)), cannot_manoeuvre, False, _TARGET_AND_MODIFIER
        )
        for activity in MANOEUVRES
    },
    Activity.HURT: ActivityRule(
        ActionType.STANDARD, grappling.hurt, grappling.cannot_wrestle, False, _TARGET_AND_MODIFIER
    ),
    Activity.PIN: ActivityRule(
        ActionType.STANDARD, grappling.pin, grappling.cannot_wrestle, False, _TARGET_AND_MODIFIER
    ),
    Activity.ESCAPE: ActivityRule(
        ActionType.STANDARD, grappling.escape, grappling.cannot_escape, False, ("modifier",)
    ),
    Activity.LET_GO: ActivityRule(
        ActionType.FREE, grappling.let_go, grappling.cannot_let_go, announced=False
    ),
    Activity.PICK_UP: ActivityRule(None, pick_up, cannot_pick_up, announced=False),
    Activity.PASS: ActivityRule(None, _pass, _not_offered, announced=False),
}
