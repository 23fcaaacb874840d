"""How far a combatant moves, and what that takes of its turn."""

from combat.engine.combatant import Combatant
from combat.engine.encounter import Encounter
from combat.engine.movement import too_far
from combat.engine.play import Play
from combat.engine.turns import prevented
from combat.witcher.conditions import incapacity
from combat.witcher.defence import REPOSITIONED
from combat.witcher.economy import Cost, objection, spend
from combat.witcher.stats import knows, run, stat_value
from combat.witcher.terms import Ailment, Stat
from combat.witcher.words import Deed
from combat.words import Phrase, _


def rooted(combatant: Combatant) -> Phrase | None:
    condition = incapacity(combatant) or (Ailment.GRAPPLED if combatant.has(Ailment.GRAPPLED) else None)
    return prevented(combatant, condition) if condition else None


def may_reposition(fight: Encounter, combatant: Combatant) -> bool:
    return combatant.tally.get(REPOSITIONED) == fight.stamp and combatant.at is not None


def stride(fight: Encounter, combatant: Combatant) -> int | None:
    """The turn's movement may be taken in pieces."""
    progress = fight.progress(combatant)
    running, under_way = Deed.RUN in progress.spent, progress.moved > 0
    if rooted(combatant) or not (running or under_way or not objection(fight, combatant, Cost.MOVE)):
        return 0
    if not knows(combatant, Stat.SPD):
        return None
    return max(0, (run(combatant) if running else stat_value(combatant, Stat.SPD)) - progress.moved)


def pay(play: Play, combatant: Combatant, metres: int, pace: str) -> int:
    fight = play.fight
    play.forbid(rooted(combatant))
    speed, progress = stat_value(combatant, Stat.SPD), fight.progress(combatant)
    if may_reposition(fight, combatant):
        del combatant.tally[REPOSITIONED]
        play.forbid(too_far(combatant, metres, speed // 2))
        return metres
    if pace == Deed.RUN and Deed.RUN not in progress.spent:
        if progress.moved and progress.spent == (Cost.MOVE,):  # a walk that breaks into a run
            fight.record(combatant, spent=())
        start_running(play, combatant)
    elif not (progress.moved or Deed.RUN in progress.spent):
        withdraw(play, combatant)
    running = Deed.RUN in fight.progress(combatant).spent
    left = max(0, (run(combatant) if running else speed) - progress.moved)
    if why := too_far(combatant, metres, left):
        could_run = fight.progress(combatant).spent == (Cost.MOVE,) and metres + progress.moved <= run(
            combatant
        )
        play.forbid(_("{why} Running there takes the whole turn: add `pace`.", why=why) if could_run else why)
    if fight.acting(combatant):
        fight.record(combatant, moved=progress.moved + metres)
    return metres


def start_running(play: Play, combatant: Combatant) -> None:
    play.forbid(objection(play.fight, combatant, Cost.WHOLE))
    spend(play, combatant, Cost.WHOLE, Deed.RUN)


def withdraw(play: Play, combatant: Combatant) -> None:
    play.forbid(rooted(combatant) or objection(play.fight, combatant, Cost.MOVE))
    spend(play, combatant, Cost.MOVE)
