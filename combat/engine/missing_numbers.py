"""Asking for a number that a rule needs and a sheet lacks, and taking the answer."""

from msgspec.structs import replace

from combat.engine import actions
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.questions import DecisionKind, NeedsNumber, NeedsText
from combat.engine.roster.revisions import note_edits
from combat.engine.state.fight import Decision, PausedAction
from combat.names import DASHES
from combat.refusals import OutOfDate, Refusal
from combat.sheets.model import Sheet
from combat.sheets.stats import read_sheet
from combat.text import Phrase, _, term

_PLAYING_ON = (
    actions.CombatantAction,
    actions.Next,
    actions.Ambush,
    actions.AutoAttack,
    actions.AutoAnswer,
    actions.AutoPlay,
)


def ask_for_number(context: ActionContext, missing: NeedsNumber, faces: tuple[int, ...]) -> None:
    """Pauses the action until the number is given. Its dice are kept, so that it gets no second roll."""
    fight, caller = context.fight, context.caller
    if missing.who not in fight.combatants:
        raise missing
    combatant = fight.combatants[missing.who]
    serial = fight.ask(DecisionKind.NUMBER, combatant, what=missing.number, binding=bool(faces))
    fight.paused += (
        PausedAction(context.action, caller.user, fight.turn_serial, (serial,), caller.serial, faces),
    )
    is_score = missing.number in context.rules.vocabulary.scores
    context.add_event(
        CoreEvent.SCORE_NEEDED if is_score else CoreEvent.NUMBER_NEEDED, combatant, what=missing.number
    )
    if combatant.hidden and not context.is_gm:
        context.add_event(CoreEvent.UNSEEN_TURN)


def supply_number(context: ActionContext, action: actions.Supply) -> None:
    question = context.decision(DecisionKind.NUMBER)
    if question is None:
        raise OutOfDate
    combatant = context.actor(question.who)
    number, is_score = term(question.what), question.what in context.rules.vocabulary.scores
    wanted = _("the {number} score, such as 16, and not its modifier", number=number) if is_score else number
    if action.value is None:
        raise NeedsText(_("{name}: {number}", name=combatant.name, number=wanted), "value")
    if is_score and str(action.value).translate(DASHES).lstrip().startswith(("+", "-")):
        raise Refusal(_("Give only {number}.", number=wanted))
    # Parsed as sheet text, so that the same limits and units apply.
    old, text = combatant.copy(), f"{question.what} {action.value}"
    answer = read_sheet(text, context.rules.vocabulary)
    if answer != Sheet(answer.numbers) or answer.numbers.keys() != {question.what}:
        raise Refusal(_("Give only {number}.", number=wanted))
    combatant.sheet = read_sheet(text, context.rules.vocabulary, combatant.sheet)
    context.rules.health.fit_pools(combatant)
    context.fight.close(question)
    if combatant.saved_by(context.caller.user):
        numbers = combatant.answers.numbers | answer.numbers
        combatant.answers = replace(combatant.answers, numbers=numbers)
    if combatant.npc:
        context.add_event(CoreEvent.NUMBER_SAVED, combatant, what=number)
    note_edits(context, old, combatant)


def withdraw_questions(context: ActionContext) -> None:
    """Drops an action that waits for a number when its user does something else.

    If dice were rolled for it, that would allow a second roll, so play waits unless the GM forces it.
    """
    fight, action = context.fight, context.action
    plays_on = isinstance(action, _PLAYING_ON)
    for question in [decision for decision in fight.decisions if decision.kind == DecisionKind.NUMBER]:
        waiting = [paused for paused in fight.paused if question.serial in paused.awaits]
        if not question.binding:
            given_up = any(paused.user == context.caller.user for paused in waiting)
        else:
            given_up = plays_on or not (context.is_gm or isinstance(action, actions.Join))
            if given_up:
                context.refuse_unless_forced(_why_play_waits(context, question))
        if given_up:
            fight.paused = tuple(paused for paused in fight.paused if paused not in waiting)
            fight.close(question)


def _why_play_waits(context: ActionContext, question: Decision) -> Phrase:
    combatant = context.fight.combatants[question.who]
    if combatant.hidden and not context.is_gm:
        return _("The GM is acting.")
    return _(
        "The dice are rolled, and play waits for {name}'s {number}. Enter it with the button on the card.",
        name=combatant.name,
        number=term(question.what),
    )
