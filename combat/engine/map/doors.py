"""Opening and shutting a door in play."""

from collections.abc import Iterator
from copy import copy

from combat.engine.actions import Move
from combat.engine.caller import Caller
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent, Event
from combat.engine.map.positions import require_board, require_body
from combat.engine.ruleset import Ruleset
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.grid import masks
from combat.grid.board import DOORS, Board, Cell
from combat.grid.doors import door_at, doors, is_open, with_door_toggled
from combat.grid.notation import cell_name, read_cell
from combat.refusals import Refusal
from combat.text import N_, Term, _

# Buttons put these in `Move.to`, so that a second press doesn't undo the first.
OPEN_DOOR, SHUT_DOOR = "open", "shut"


class DoorUse(Term):
    OPENS = N_("opens the door")
    SHUTS = N_("shuts the door")


def use_door(context: ActionContext, user: Combatant, action: Move) -> None:
    fight, board = context.fight, require_board(context.fight)
    cell = read_cell(action.door, board)
    name, shutting = cell_name(cell), is_open(board, cell)
    if board[cell] not in DOORS:
        raise Refusal(_("There is no door at {cell}.", cell=name))
    if action.to == (OPEN_DOOR if shutting else SHUT_DOOR):
        raise Refusal(
            _("The door at {cell} is already open.", cell=name)
            if shutting
            else _("The door at {cell} is already shut.", cell=name)
        )
    door = door_at(board, cell)
    if not masks.around(masks.overlapping(require_body(user))) & door:
        context.refuse_unless_forced(
            _("{name} is not next to the door at {cell}.", name=user.name, cell=name)
        )
    in_the_way = _in_doorway(fight, door)
    if known := [c for c in in_the_way if context.is_gm or not c.hidden]:
        raise Refusal(_("The door can't be shut: {name} is in the way.", name=known[0].name))
    context.rules.movement.pay(context, user, 0, "")
    if in_the_way:  # as on a walk, running into a hidden combatant still costs the move
        context.add_event(CoreEvent.BLOCKED, user)
        return
    fight.board = with_door_toggled(board, cell)
    context.add_event(CoreEvent.DOES_THIS, user, what=DoorUse.SHUTS if shutting else DoorUse.OPENS, text=name)
    # Everyone sees the door move, even if not who moved it.
    context.events.append(Event(CoreEvent.MAP_CHANGED.name, secret=user.hidden and not fight.begun))


def usable_doors(fight: Fight, rules: Ruleset, board: Board) -> Iterator[tuple[Combatant, Cell]]:
    """Each door that someone whose turn it is could open or shut now."""
    left = masks.holding(board, DOORS)
    if not left:
        return
    occupied = masks.occupied(body for c in fight.combatants.values() if (body := c.body))
    for actor in fight.actors:
        adjacent = masks.around(masks.overlapping(actor.body)) & left if actor.body else 0
        if adjacent and _has_a_move(fight, rules, actor):
            for cell, door in doors(board, adjacent):
                left &= ~door
                if not door & occupied:
                    yield actor, cell


def _in_doorway(fight: Fight, door: masks.Mask) -> list[Combatant]:
    """Includes combatants that are out of the fight."""
    return [c for c in fight.combatants.values() if c.body and masks.overlapping(c.body) & door]


def _has_a_move(fight: Fight, rules: Ruleset, actor: Combatant) -> bool:
    """Whether the actor could pay for a door, tried on a copy of the fight."""
    trial = ActionContext(copy(fight), rules, Caller(fight.gm), Move(), lambda _sides: 1)
    try:
        rules.movement.pay(trial, actor.copy(), 0, "")
    except Refusal:
        return False
    return True
