"""How far a combatant moves, and what that takes of its turn."""

from combat.engine.context import Play
from combat.engine.map.movement import SPENT, too_far
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Encounter
from combat.engine.turns.flow import out_of_turn, prevented
from combat.refusals import Refusal
from combat.text import Phrase, _
from combat.witcher.health.conditions import incapacity
from combat.witcher.options import Deed, Tally
from combat.witcher.sheet.stats import knows, run, stat_value
from combat.witcher.sheet.terms import Ailment, Stat
from combat.witcher.turns.economy import Cost, objection, spend


def rooted(combatant: Combatant) -> Phrase | None:
    condition = incapacity(combatant) or (Ailment.GRAPPLED if combatant.has(Ailment.GRAPPLED) else None)
    return prevented(combatant, condition) if condition else None


def may_reposition(fight: Encounter, combatant: Combatant) -> bool:
    """Until the turn in which it repositioned ends."""
    earned = combatant.tally.get(Tally.REPOSITIONED) == fight.stamp
    return earned and combatant.at is not None and not (combatant.out or rooted(combatant))


def stride(fight: Encounter, combatant: Combatant) -> int | None:
    """The turn's movement may be taken in pieces, before and after the action."""
    repositions = may_reposition(fight, combatant)
    if rooted(combatant):
        return 0
    if not (repositions or _under_way(fight, combatant)) and objection(fight, combatant, Cost.MOVE):
        return 0
    if not repositions and fight.progress(combatant).moved >= SPENT:
        return 0
    if not knows(combatant, Stat.SPD):
        return None
    return stat_value(combatant, Stat.SPD) // 2 if repositions else _metres_left(fight, combatant)


def pay(play: Play, combatant: Combatant, metres: int, pace: str) -> int:
    """No metres is a move that is spent on a door."""
    fight, progress = play.fight, play.fight.progress(combatant)
    play.forbid(rooted(combatant))
    if not metres:
        _use_up_move(play, combatant)
        return 0
    if may_reposition(fight, combatant):
        if pace:
            raise Refusal(_("A reposition has no `pace`. Leave it out."))
        play.forbid(too_far(combatant, metres, stat_value(combatant, Stat.SPD) // 2))
        del combatant.tally[Tally.REPOSITIONED]
        return metres
    if pace == Deed.RUN and Deed.RUN not in progress.spent:
        if progress.moved and progress.spent == (Cost.MOVE,):  # a walk that breaks into a run
            fight.record(combatant, spent=())
        play.forbid(objection(fight, combatant, Cost.WHOLE))
        spend(play, combatant, Cost.WHOLE, Deed.RUN)
    elif not _under_way(fight, combatant):
        withdraw(play, combatant)
    if why := too_far(combatant, metres, _metres_left(fight, combatant)):
        only_walked = fight.progress(combatant).spent == (Cost.MOVE,)
        could_run = only_walked and progress.moved + metres <= run(combatant)
        play.forbid(_("{why} Running there takes the whole turn: add `pace`.", why=why) if could_run else why)
    if fight.acting(combatant):
        fight.record(combatant, moved=progress.moved + metres, flurry=None)
    return metres


def withdraw(play: Play, combatant: Combatant) -> None:
    """Takes the turn's move, which one who is running has already paid for."""
    play.forbid(rooted(combatant))
    if Deed.RUN not in play.fight.progress(combatant).spent:
        play.forbid(objection(play.fight, combatant, Cost.MOVE))
        spend(play, combatant, Cost.MOVE)


def _use_up_move(play: Play, combatant: Combatant) -> None:
    """A door takes the turn's move, or whatever is left of it."""
    fight = play.fight
    play.forbid(out_of_turn(fight, combatant))
    if not _under_way(fight, combatant):
        withdraw(play, combatant)
    elif stride(fight, combatant) == 0:
        play.forbid(_("{name} has already moved this turn.", name=combatant.name))
    if fight.acting(combatant):
        fight.record(combatant, moved=SPENT, flurry=None)


def _under_way(fight: Encounter, combatant: Combatant) -> bool:
    progress = fight.progress(combatant)
    return progress.moved > 0 or Deed.RUN in progress.spent


def _metres_left(fight: Encounter, combatant: Combatant) -> int:
    progress = fight.progress(combatant)
    allowed = run(combatant) if Deed.RUN in progress.spent else stat_value(combatant, Stat.SPD)
    return max(0, allowed - progress.moved)
