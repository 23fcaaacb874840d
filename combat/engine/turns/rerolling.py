"""The house rule that rolls initiative anew each round.

A duration ends at a place in the order, and the places now move. So each is marked as ending before or after
its bearer's turn, and gets a place again in its last round. It then covers as many of those turns as it would
have without the house rule. For a zone or an aura, the turns are its user's.
"""

import math
from collections.abc import Callable

from msgspec.structs import replace

from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.rolls import roll_die
from combat.engine.state.clock import TOP, Moment
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.turns.initiative import assign_places, roll_count, turn_groups

# As a moment's count. Both are outside the order, so they are still right if the house rule is dropped.
_BEFORE_TURN, _AFTER_TURN = 1 - TOP, TOP


def roll_again(context: ActionContext) -> None:
    """Those who share a turn roll one die, and go on sharing it."""
    groups = turn_groups([each for each in context.fight.order() if _rolls(each)])
    die = context.rules.initiative.die
    moves = [
        (members, roll_count(context, members[0], roll_die(context.bot_dice, die))) for members in groups
    ]
    assign_places(context, moves)
    context.add_event(CoreEvent.NEW_INITIATIVE)


def detach_durations(fight: Fight) -> None:
    """Call it as a round begins, while everyone still has their old place."""

    def detached(ends: Moment, whose: Combatant) -> Moment:
        if ends.round < fight.round or not _BEFORE_TURN < ends.count < _AFTER_TURN or not _rolls(whose):
            return ends
        return Moment(ends.round, _BEFORE_TURN if ends <= Moment.at(ends.round, whose.place) else _AFTER_TURN)

    _move_ends(fight, detached)


def attach_durations(fight: Fight) -> None:
    """Call it once everyone has their place for the round."""

    def attached(ends: Moment, whose: Combatant) -> Moment:
        if ends.round != fight.round or ends.count not in (_BEFORE_TURN, _AFTER_TURN):
            return ends
        turn = Moment.at(ends.round, whose.place)
        return turn if ends.count == _BEFORE_TURN else replace(turn, rank=math.nextafter(turn.rank, math.inf))

    _move_ends(fight, attached)


def _rolls(combatant: Combatant) -> bool:
    return not (combatant.count_entered or combatant.out)


def _move_ends(fight: Fight, moved: Callable[[Moment, Combatant], Moment]) -> None:
    """What doesn't move stays the same object, so that undo stores only the others."""
    for bearer in fight.combatants.values():
        bearer.effects = tuple(
            replace(each, ends=ends)
            if each.ends and (ends := moved(each.ends, bearer)) is not each.ends
            else each
            for each in bearer.effects
        )
    fight.ongoing = tuple(
        replace(each, ends=moved(each.ends, user))
        if each.ends and (user := fight.combatants.get(each.user))
        else each
        for each in fight.ongoing
    )
