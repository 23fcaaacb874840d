"""A skill check or a save, for one combatant or several."""

from combat.engine.actions import Check
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.rolls import Modifier, Roll
from combat.engine.state.combatant import Combatant
from combat.names import fold, pick
from combat.refusals import Refusal


def check(context: ActionContext, action: Check) -> None:
    what = chosen_check(context, action)
    for combatant in checkers(context, action):
        roll = context.rules.checks.roll(context, combatant, what, context.dice, action)
        report_check(context, combatant, what, roll, action.dc)


def chosen_check(context: ActionContext, action: Check) -> str:
    """One of the game's skills and saves, or else the name of a custom skill on a checker's sheet."""
    known = context.rules.choices["what"]
    if found := context.recognise(action.what, known):
        return found
    others = {fold(name): name for each in checkers(context, action) for name in each.sheet.other_skills}
    if name := others.get(fold(action.what)):
        return name
    try:
        return context.choose(action.what, known)
    except Refusal as refusal:
        return pick(action.what, {name: name for name in others.values()}, refusal.why)


def other_skill_modifier(combatant: Combatant, name: str) -> Modifier:
    """A skill that the sheet lacks is untrained, and adds 0."""
    levels = {fold(each): level for each, level in combatant.sheet.other_skills.items()}
    return Modifier(name, levels.get(fold(name), 0), secret=combatant.npc, custom=True)


def checkers(context: ActionContext, action: Check) -> list[Combatant]:
    """The combatants who roll the check."""
    return context.controlled_victims(action.who) if action.who != "" else context.find_controlled("")


def report_check(
    context: ActionContext,
    combatant: Combatant,
    what: str,
    roll: Roll,
    dc: int | None,
    *,
    secret_dc: bool = False,
) -> bool | None:
    """Adds a check's events. Returns whether it passed, or `None` if unrolled or with nothing to beat."""
    passed = None if roll.total is None else context.rules.checks.passes(what, roll, dc)
    if roll.total is None:
        context.add_event(CoreEvent.AT_THE_TABLE, combatant, what=what)
    elif passed is None:
        context.add_event(CoreEvent.SCORES, combatant, what=what, amount=roll.total)
    elif dc is None or secret_dc:
        context.add_event(CoreEvent.PASSES if passed else CoreEvent.FAILS, combatant, what=what)
    else:
        context.add_event(
            CoreEvent.PASSES_DC if passed else CoreEvent.FAILS_DC, combatant, what=what, amount=dc
        )
    context.add_event(CoreEvent.CHECK, combatant, what=what, roll=roll)
    return passed
