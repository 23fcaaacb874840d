"""How far a combatant moves, and what that takes of its turn."""

from math import ceil

from combat.d20.attack.opportunity import provoke
from combat.d20.health.conditions import FLEEING, MODIFIERS, NO_CHARGE, first_condition
from combat.d20.options import AutomaticCondition, Pace
from combat.d20.sheet.terms import Condition, OtherStat
from combat.d20.turns.economy import (
    cannot_move,
    cannot_step,
    fits,
    mark_moved,
    move_objection,
    objection,
    spend,
    turn_untouched,
)
from combat.engine.attack.engagement import end_engagements
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import apply_effect
from combat.engine.map.movement import too_far
from combat.engine.questions import require_number
from combat.engine.rolls import total
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Fight
from combat.engine.turns.flow import prevented
from combat.sheets.abilities.terms import ActionType
from combat.text import Phrase, _

_MAX_MOVES = 3  # of a hasted turn
RUN_MOVES = 4


def speed(combatant: Combatant) -> int:
    return total(
        MODIFIERS.adjusted(combatant, OtherStat.SPEED, require_number(combatant, OtherStat.SPEED), floor=1)
    )


def cannot_take_move(fight: Fight, combatant: Combatant) -> Phrase | None:
    return objection(fight, combatant, ActionType.MOVE) or cannot_move(fight, combatant)


def cannot_withdraw(fight: Fight, combatant: Combatant) -> Phrase | None:
    not_whole = _("Withdrawing takes a whole turn that is spent only on moving.")
    return cannot_take_move(fight, combatant) or (None if turn_untouched(fight, combatant) else not_whole)


def cannot_run(fight: Fight, combatant: Combatant) -> Phrase | None:
    if condition := first_condition(combatant, (*NO_CHARGE, Condition.BLINDED, Condition.PRONE)):
        return prevented(combatant, condition)
    if combatant.has(*FLEEING) and fits(fight, combatant, ActionType.MOVE, ActionType.MOVE):
        return cannot_take_move(fight, combatant)
    return objection(fight, combatant, ActionType.FULL) or cannot_move(fight, combatant)


def begin_run(context: ActionContext, combatant: Combatant) -> None:
    spend(context, combatant, ActionType.FULL)
    mark_moved(context.fight, combatant)
    apply_effect(context, combatant, Effect(AutomaticCondition.RUNNING, ends=context.fight.clock.later(1)))


def moves_left(fight: Fight, combatant: Combatant) -> int:
    """How many move actions fit in the turn. Never 0, since the GM may be forcing one."""
    counts = range(_MAX_MOVES, 1, -1)
    return next((count for count in counts if fits(fight, combatant, *[ActionType.MOVE] * count)), 1)


def move_distance(fight: Fight, combatant: Combatant) -> int | None:
    """The metres that one move covers now, or `None` if the speed is unknown."""
    if cannot_take_move(fight, combatant):
        return 0 if cannot_step(fight, combatant) else 1
    return speed(combatant) if OtherStat.SPEED in combatant.sheet.numbers else None


def pay(context: ActionContext, combatant: Combatant, metres: int, pace: str) -> int:
    """Pays for moving `metres`. Returns how many metres at the start provoke no attack.

    A step provokes nothing, and neither does the first square of a turn spent only moving.
    A move of 0 metres is spent on a door. It is not movement, so a step can go with it.
    """
    fight = context.fight
    if not metres:
        context.refuse_unless_forced(
            objection(fight, combatant, ActionType.MOVE) or move_objection(combatant)
        )
        spend(context, combatant, ActionType.MOVE)
        return 0
    if pace == Pace.RUN:
        most = RUN_MOVES * speed(combatant)
        context.refuse_unless_forced(cannot_run(fight, combatant) or too_far(combatant, metres, most))
        begin_run(context, combatant)
        context.add_event(CoreEvent.DOES, combatant, what=Pace.RUN)
        return 0
    if pace == Pace.STEP or (not pace and metres == 1 and not cannot_step(fight, combatant)):
        context.refuse_unless_forced(cannot_step(fight, combatant) or too_far(combatant, metres, 1))
        mark_moved(fight, combatant, step=True)
        context.add_event(CoreEvent.DOES, combatant, what=_("1 m step (safe, and the turn's only movement)"))
        return metres
    context.refuse_unless_forced(
        (cannot_withdraw if pace == Pace.WITHDRAW else cannot_take_move)(fight, combatant)
    )
    each, left = speed(combatant), moves_left(fight, combatant)
    context.refuse_unless_forced(too_far(combatant, metres, each * left))
    moves = left if pace == Pace.WITHDRAW else min(left, ceil(metres / max(1, each)))
    only_moves = turn_untouched(fight, combatant) and moves == left
    spend(context, combatant, ActionType.MOVE, moves)
    mark_moved(fight, combatant)
    return 1 if only_moves else 0


def leave_melee(context: ActionContext, combatant: Combatant) -> list[int]:
    """With no map, any move leaves melee and provokes. Returns the serials of the offers."""
    if combatant.at:
        return []
    awaits = provoke(context, combatant)
    end_engagements(context.fight, combatant)
    return awaits


def withdraw(context: ActionContext, combatant: Combatant) -> None:
    """Pays for leaving melee with no map: a move action, which provokes."""
    context.refuse_unless_forced(cannot_take_move(context.fight, combatant))
    spend(context, combatant, ActionType.MOVE)
    mark_moved(context.fight, combatant)
    provoke(context, combatant)
