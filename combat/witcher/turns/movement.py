"""How far a combatant moves, and what that takes of its turn."""

from combat.engine.context import ActionContext
from combat.engine.map.movement import SPENT, too_far
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.turns.flow import out_of_turn, prevented
from combat.refusals import Refusal
from combat.text import Phrase, _
from combat.witcher.health.conditions import incapacity
from combat.witcher.options import Activity
from combat.witcher.sheet.stats import has_stat, run_distance, stat_value
from combat.witcher.sheet.terms import Condition, Stat
from combat.witcher.state import Cost, counts_of, set_counts, set_turn_use, turn_use
from combat.witcher.turns.economy import objection, spend


def move_objection(combatant: Combatant) -> Phrase | None:
    condition = incapacity(combatant) or (Condition.GRAPPLED if combatant.has(Condition.GRAPPLED) else None)
    return prevented(combatant, condition) if condition else None


def may_reposition(fight: Fight, combatant: Combatant) -> bool:
    """A successful reposition allows one move, until the current turn ends."""
    earned = counts_of(combatant).repositioned == fight.turn_serial
    return earned and combatant.at is not None and not (combatant.out or move_objection(combatant))


def move_distance(fight: Fight, combatant: Combatant) -> int | None:
    """The metres left, or `None` if SPD is unknown. Movement may be split around the action."""
    repositions = may_reposition(fight, combatant)
    if move_objection(combatant):
        return 0
    if not (repositions or _has_started_moving(fight, combatant)) and objection(fight, combatant, Cost.MOVE):
        return 0
    if not repositions and fight.progress(combatant).moved >= SPENT:
        return 0
    if not has_stat(combatant, Stat.SPD):
        return None
    return stat_value(combatant, Stat.SPD) // 2 if repositions else _metres_left(fight, combatant)


def pay(context: ActionContext, combatant: Combatant, metres: int, pace: str) -> int:
    """Pays for moving `metres`. A move of 0 metres is one that is spent on a door."""
    fight, progress = context.fight, context.fight.progress(combatant)
    context.refuse_unless_forced(move_objection(combatant))
    if not metres:
        _use_up_move(context, combatant)
        return 0
    if may_reposition(fight, combatant):
        if pace:
            raise Refusal(_("A reposition has no `pace`. Leave it out."))
        context.refuse_unless_forced(too_far(combatant, metres, stat_value(combatant, Stat.SPD) // 2))
        set_counts(combatant, repositioned=0)
        return metres
    if pace == Activity.RUN and Activity.RUN not in turn_use(fight, combatant).activities:
        if progress.moved and turn_use(fight, combatant).only_walked:  # a walk that breaks into a run
            set_turn_use(fight, combatant, costs=())
        context.refuse_unless_forced(objection(fight, combatant, Cost.WHOLE))
        spend(context, combatant, Cost.WHOLE, Activity.RUN)
    elif not _has_started_moving(fight, combatant):
        withdraw(context, combatant)
    if why := too_far(combatant, metres, _metres_left(fight, combatant)):
        only_walked = turn_use(fight, combatant).only_walked
        could_run = only_walked and progress.moved + metres <= run_distance(combatant)
        context.refuse_unless_forced(
            _("{why} Running there takes the whole turn: add `pace`.", why=why) if could_run else why
        )
    if fight.acting(combatant):
        fight.update_progress(combatant, moved=progress.moved + metres)
        set_turn_use(fight, combatant, attack=None)
    return metres


def withdraw(context: ActionContext, combatant: Combatant) -> None:
    """Spends the turn's move, unless the combatant is running and so has paid already."""
    context.refuse_unless_forced(move_objection(combatant))
    if Activity.RUN not in turn_use(context.fight, combatant).activities:
        context.refuse_unless_forced(objection(context.fight, combatant, Cost.MOVE))
        spend(context, combatant, Cost.MOVE)


def _use_up_move(context: ActionContext, combatant: Combatant) -> None:
    """A door takes the turn's move, or whatever is left of it."""
    fight = context.fight
    context.refuse_unless_forced(out_of_turn(fight, combatant))
    if not _has_started_moving(fight, combatant):
        withdraw(context, combatant)
    elif move_distance(fight, combatant) == 0:
        context.refuse_unless_forced(_("{name} has already moved this turn.", name=combatant.name))
    if fight.acting(combatant):
        fight.update_progress(combatant, moved=SPENT)
        set_turn_use(fight, combatant, attack=None)


def _has_started_moving(fight: Fight, combatant: Combatant) -> bool:
    progress = fight.progress(combatant)
    return progress.moved > 0 or Activity.RUN in turn_use(fight, combatant).activities


def _metres_left(fight: Fight, combatant: Combatant) -> int:
    progress = fight.progress(combatant)
    allowed = (
        run_distance(combatant)
        if Activity.RUN in turn_use(fight, combatant).activities
        else stat_value(combatant, Stat.SPD)
    )
    return max(0, allowed - progress.moved)
