"""Checks against a DC, and against each other."""

from collections.abc import Sequence

from combat.dice import Dice
from combat.engine import checks
from combat.engine.actions import Check
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.rolls import CommonReason, Modifier, Roll
from combat.engine.state.combatant import Combatant
from combat.text import Term
from combat.witcher.health.hit_points import death_save, stun_save
from combat.witcher.options import Save
from combat.witcher.sheet.stats import declared_modifiers, roll_check, skill_modifiers
from combat.witcher.sheet.terms import Skill

CHECKS = (*Skill, Save.STUN, Save.DEATH)


def roll_for_action(
    context: ActionContext, combatant: Combatant, skill: Term, dice: Dice, action: Check
) -> Roll:
    return roll_check(
        combatant,
        [*skill_modifiers(combatant, Skill(skill)), *declared_modifiers(context, combatant, action)],
        dice,
    )


def passes(_what: Term, roll: Roll, dc: int | None) -> bool | None:
    """The DC has to be exceeded."""
    return None if dc is None or roll.total is None else roll.total > dc


def check(context: ActionContext, action: Check) -> None:
    """A save brings its consequences with it."""
    what = context.choose(action.what, CHECKS)
    if isinstance(what, Skill):
        checks.check(context, action)
        return
    context.refuse_options("dc", "luck", using=what)
    added = [Modifier(CommonReason.GIVEN, action.modifier)]
    for combatant in checks.checkers(context, action):
        (stun_save if what is Save.STUN else death_save)(context, combatant, context.dice, added)


def check_against_dc(
    context: ActionContext,
    combatant: Combatant,
    skill: Skill,
    dc: int,
    added: Sequence[Modifier],
    *,
    secret_dc: bool = False,
) -> bool:
    roll = roll_check(combatant, [*skill_modifiers(combatant, skill), *added], context.dice)
    return bool(checks.report_check(context, combatant, skill, roll, dc, secret_dc=secret_dc))


def opposed_check(
    context: ActionContext,
    what: Term,
    active: tuple[Combatant, Skill],
    passive: tuple[Combatant, Skill],
    added: Sequence[Modifier],
) -> bool | None:
    """Ties go to the passive side. `None` if either rolls at the table."""
    totals = []
    for (combatant, skill), dice, more in ((active, context.dice, added), (passive, context.target_dice, ())):
        roll = roll_check(combatant, [*skill_modifiers(combatant, skill), *more], dice)
        context.add_event(CoreEvent.CHECK, combatant, what=skill, roll=roll)
        totals.append(roll.total)
    mine, theirs = totals
    won = None if mine is None or theirs is None else mine > theirs
    context.add_event(
        CoreEvent.AT_THE_TABLE if won is None else CoreEvent.PASSES if won else CoreEvent.FAILS,
        active[0],
        what=what,
    )
    return won
