"""How far a combatant moves, and what that takes of its turn."""

from combat.d20.conditions import INFLUENCES
from combat.d20.economy import MOVEMENT, cannot_move, cannot_step, fits, objection, spend
from combat.d20.opportunity import provoke
from combat.d20.terms import Effort, Figure
from combat.d20.words import Deed, Pace
from combat.engine.combatant import Combatant
from combat.engine.encounter import Encounter
from combat.engine.movement import too_far
from combat.engine.play import Play
from combat.engine.questions import needed
from combat.engine.rolls import total

_MOST_MOVES = 3


def speed(combatant: Combatant) -> int:
    return total(INFLUENCES.adjusted(combatant, Figure.SPEED, needed(combatant, Figure.SPEED), floor=1))


def stride(fight: Encounter, combatant: Combatant) -> int | None:
    if objection(fight, combatant, Effort.MOVE) or cannot_move(fight, combatant):
        return 0 if cannot_step(fight, combatant) else 1
    return speed(combatant) if Figure.SPEED in combatant.sheet.numbers else None


def pay(play: Play, combatant: Combatant, metres: int, pace: str) -> int:
    """A step provokes nothing, and neither does the first square of a turn spent only moving."""
    fight = play.fight
    if pace == Pace.STEP or (not pace and metres == 1 and not cannot_step(fight, combatant)):
        play.forbid(cannot_step(fight, combatant) or too_far(combatant, metres, 1))
        spend(play, combatant, Deed.STEP)
        return metres
    play.forbid(objection(fight, combatant, Effort.MOVE) or cannot_move(fight, combatant))
    untouched, each = not set(fight.progress(combatant).spent) - {Effort.FREE}, speed(combatant)
    available = max(
        [1, *(n for n in range(1, _MOST_MOVES + 1) if fits(fight, combatant, *[Effort.MOVE] * n))]
    )
    play.forbid(too_far(combatant, metres, each * available))
    moves = available if pace == Pace.WITHDRAW else min(available, -(-metres // max(1, each)))
    spend(play, combatant, *[Effort.MOVE] * moves, MOVEMENT)
    return int(untouched and moves == available)


def withdraw(play: Play, combatant: Combatant) -> None:
    """With no map. One who has taken a step is already clear."""
    fight = play.fight
    if Deed.STEP not in fight.progress(combatant).spent:
        play.forbid(objection(fight, combatant, Effort.MOVE) or cannot_move(fight, combatant))
        spend(play, combatant, Effort.MOVE, MOVEMENT)
        provoke(play, combatant)
