"""Everything that `/act` can do: what each takes of the turn, when it is possible, and what it does."""

from typing import NamedTuple

from combat.d20.attack import opportunity
from combat.d20.attack.weapons import reach
from combat.d20.events import Told
from combat.d20.health.conditions import incapacity
from combat.d20.health.hit_points import stabilise
from combat.d20.options import Deed, State
from combat.d20.sheet.stats import declared, roll
from combat.d20.sheet.terms import Ailment, Effort, Skill
from combat.d20.turns.economy import (
    MOVEMENT,
    OPPORTUNITY,
    cannot_move,
    cannot_step,
    objection,
    spend,
    unable,
    untouched,
)
from combat.d20.turns.movement import cannot_withdraw, leave_melee, moves_left
from combat.engine.actions import Act
from combat.engine.attack.engagement import part
from combat.engine.checks import judge
from combat.engine.context import Play
from combat.engine.health.effects import lift, put, until_turn
from combat.engine.map.positions import survey
from combat.engine.questions import Fill
from combat.engine.ruleset import Objection, Perform
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Encounter, TurnKind
from combat.engine.turns.flow import interrupt, not_waiting, out_of_turn, prevented, step_in, step_out
from combat.names import clean
from combat.refusals import Refusal
from combat.text import Phrase, _

IN_ADVANCE = (Deed.READY, Deed.DELAY, Deed.REFOCUS)  # can be declared during another's turn, for one's own
OUT_OF_TURN = (Deed.TRIGGER, Deed.STEP_IN, Deed.PASS)
SOMEONE_WAITING = 0  # as `who`: whichever of the caller's own is not acting
_HEAL_DC = 15


class Rule(NamedTuple):
    spends: tuple[str, ...] = ()  # an effort first, if it takes any
    perform: Perform = lambda _play, _combatant, _action: None
    objection: Objection = unable
    announced: bool = True  # or else its own events say enough
    options: tuple[str, ...] = ()  # those that it uses; an announcement also shows `detail` and `target`


def act(play: Play, action: Act) -> None:
    deed, fight = play.choose(action.action, RULES), play.fight
    used = {*RULES[deed].options, *(["detail", "target"] if RULES[deed].announced else [])}
    play.refuse_options("luck", "extra")
    play.refuse_options(
        *(option for option in ("target", "detail", "modifier") if option not in used), using=deed
    )
    for combatant in _doers(play, deed, action):
        play.forbid(deed_objection(fight, combatant, deed))
        if deed is Deed.READY and not action.detail:
            raise Fill(_("Name the trigger, in `detail`."), "detail")
        if _is_planning(fight, combatant, deed):
            _plan(play, combatant, deed, action)
        else:
            carry_out(play, combatant, deed, action)


def carry_out(play: Play, combatant: Combatant, deed: Deed, action: Act) -> None:
    rule = RULES[deed]
    if rule.announced:
        play.announce(combatant, deed, action.detail, action.target)
    if rule.spends:
        spend(play, combatant, *rule.spends)
    rule.perform(play, combatant, action)


def deed_objection(fight: Encounter, combatant: Combatant, deed: Deed) -> Phrase | None:
    rule = RULES[deed]
    if deed in IN_ADVANCE and fight.begun and not (fight.acting(combatant) or combatant.out):
        return None
    effort = next((each for each in rule.spends if isinstance(each, Effort)), None)
    return (objection(fight, combatant, effort) if effort else None) or rule.objection(fight, combatant)


def _is_planning(fight: Encounter, combatant: Combatant, deed: Deed) -> bool:
    """One who is delaying has a turn in hand to refocus with."""
    at_once = deed is Deed.REFOCUS and not _cannot_step_in(fight, combatant)
    return deed in IN_ADVANCE and not (fight.acting(combatant) or at_once)


def _plan(play: Play, combatant: Combatant, deed: Deed, action: Act) -> None:
    lift(play, combatant, State.PLANNED)
    put(play, combatant, Effect(State.PLANNED, where=deed, detail=action.detail and clean(action.detail)))
    play.note(Told.PLANS, combatant, what=deed)


def _doers(play: Play, deed: Deed, action: Act) -> list[Combatant]:
    fight = play.fight
    if (pressed := play.decision(OPPORTUNITY)) and deed is Deed.PASS:
        return [play.actor(pressed.who)]
    if action.who == SOMEONE_WAITING:
        waiting = [c for c in play.visible() if play.controls(c) and not (c.out or fight.acting(c))]
        if not waiting:
            raise Refusal(_("That is for one of your own who is waiting for their turn."))
        return [play.actor("", waiting)]
    if action.who == "" and deed in OUT_OF_TURN:
        return [play.actor("", [c for c in play.visible() if not deed_objection(fight, c, deed)])]
    return play.actors(action.who)


def _for_a_round(state: State) -> Perform:
    return lambda play, combatant, _action: put(
        play, combatant, Effect(state, ends=play.fight.clock.later(1))
    )


def _move(play: Play, combatant: Combatant, _action: Act) -> None:
    leave_melee(play, combatant)


def _step(play: Play, combatant: Combatant, _action: Act) -> None:
    """With no map, it is a step out of reach."""
    part(play.fight, combatant)


def _withdraw(play: Play, combatant: Combatant, _action: Act) -> None:
    spend(play, combatant, *[Effort.MOVE] * moves_left(play.fight, combatant), MOVEMENT)
    part(play.fight, combatant)


def _ready(play: Play, combatant: Combatant, action: Act) -> None:
    trigger = clean(action.detail)
    lift(play, combatant, State.READIED)
    put(play, combatant, Effect(State.READIED, detail=trigger, until=until_turn(play.fight, combatant)))
    play.note(Told.READIES, combatant, text=trigger)


def _trigger(play: Play, combatant: Combatant, _action: Act) -> None:
    if readied := combatant.effect(State.READIED):
        play.note(Told.TRIGGERS, combatant, text=readied.detail)
    lift(play, combatant, State.READIED)
    interrupt(play, combatant)


def _refocus(play: Play, combatant: Combatant, _action: Act) -> None:
    combatant.waiting = False
    put(play, combatant, Effect(State.REFOCUSED))


def _stabilise(play: Play, healer: Combatant, action: Act) -> None:
    dying = [combatant for combatant in play.visible() if combatant.has(State.DYING)]
    patient = dying[0] if action.target == "" and len(dying) == 1 else play.target(action.target, dying)
    if not patient.has(State.DYING):
        raise Refusal(_("{name} is not dying.", name=patient.name))
    play.forbid(survey(play.fight, reach).objection(healer, patient, 1))
    if judge(play, healer, Skill.HEAL, roll(healer, Skill.HEAL, play.dice, declared(play, action)), _HEAL_DC):
        stabilise(play, patient)


def _pass(play: Play, combatant: Combatant, _action: Act) -> None:
    for decision in opportunity.offered(play.fight):
        if decision.who == combatant.id:
            opportunity.let_pass(play, decision)


def _in_a_readied_turn(fight: Encounter, _combatant: Combatant) -> Phrase | None:
    readied = fight.turn and fight.turn.kind is TurnKind.INTERRUPTION
    return _("That can't be done in a readied turn.") if readied else None


def _cannot_delay(fight: Encounter, combatant: Combatant) -> Phrase | None:
    if not untouched(fight, combatant):
        return _("Only a whole, untouched turn can be held.")
    return unable(fight, combatant) or _in_a_readied_turn(fight, combatant)


def _cannot_trigger(fight: Encounter, combatant: Combatant) -> Phrase | None:
    if not combatant.has(State.READIED):
        return _("{name} has no readied action.", name=combatant.name)
    if fight.acting(combatant):
        return _("A readied action interrupts someone else's turn.")
    return _cannot_cut_in(fight, combatant)


def _cannot_step_in(fight: Encounter, combatant: Combatant) -> Phrase | None:
    return not_waiting(fight, combatant) or _cannot_cut_in(fight, combatant)


def _cannot_cut_in(fight: Encounter, combatant: Combatant) -> Phrase | None:
    if condition := incapacity(combatant):
        return prevented(combatant, condition)
    return out_of_turn(fight, combatant) if combatant.out else None


def _too_late_to_guard(fight: Encounter, combatant: Combatant) -> Phrase | None:
    if fight.progress(combatant).attacked or combatant.has(State.DEFENSIVE):
        return _("Fighting defensively is declared once, before attacking.")
    return objection(fight, combatant, Effort.STANDARD)


def _not_prone(_fight: Encounter, combatant: Combatant) -> Phrase | None:
    return None if combatant.has(Ailment.PRONE) else _("{name} is not prone.", name=combatant.name)


def _nobody_dying(fight: Encounter, _combatant: Combatant) -> Phrase | None:
    dying = any(other.has(State.DYING) and not other.hidden for other in fight.combatants.values())
    return None if dying else _("Nobody is dying.")


def _not_offered(fight: Encounter, combatant: Combatant) -> Phrase | None:
    if any(decision.who == combatant.id for decision in opportunity.offered(fight)):
        return None
    return _("{name} has not been offered an attack of opportunity.", name=combatant.name)


RULES = {
    Deed.MOVE: Rule((Effort.MOVE, MOVEMENT), _move, cannot_move),
    Deed.STEP: Rule((Deed.STEP,), _step, cannot_step),
    Deed.WITHDRAW: Rule((), _withdraw, cannot_withdraw),
    Deed.MOVE_ACTION: Rule((Effort.MOVE,)),
    Deed.STANDARD: Rule((Effort.STANDARD,)),
    Deed.FULL_ROUND: Rule((Effort.FULL,)),
    Deed.FREE: Rule((Effort.FREE,)),
    Deed.NO_ACTION: Rule(),
    Deed.READY: Rule(
        (Effort.STANDARD, Deed.READY), _ready, _in_a_readied_turn, announced=False, options=("detail",)
    ),
    Deed.TRIGGER: Rule((), _trigger, _cannot_trigger, announced=False),
    Deed.DELAY: Rule(
        (), lambda play, combatant, _action: step_out(play, combatant), _cannot_delay, announced=False
    ),
    Deed.STEP_IN: Rule(
        (), lambda play, combatant, _action: step_in(play, combatant), _cannot_step_in, announced=False
    ),
    Deed.REFOCUS: Rule((Effort.FULL,), _refocus),
    Deed.DEFENSIVELY: Rule((), _for_a_round(State.DEFENSIVE), _too_late_to_guard),
    Deed.TOTAL_DEFENCE: Rule((Effort.STANDARD,), _for_a_round(State.TOTAL_DEFENCE)),
    Deed.STAND: Rule(
        (Effort.MOVE,), lambda play, combatant, _action: lift(play, combatant, Ailment.PRONE), _not_prone
    ),
    Deed.STABILISE: Rule(
        (Effort.STANDARD,), _stabilise, _nobody_dying, announced=False, options=("target", "modifier")
    ),
    Deed.PASS: Rule((), _pass, _not_offered, announced=False),
}
