"""Where a combatant might move, for menus that spare the typing of a square."""

from combat.engine.abilities.areas import difficult_ground
from combat.engine.context import ActionContext
from combat.engine.map.positions import require_board, require_body
from combat.engine.map.routes import Routes
from combat.engine.questions import Choice
from combat.engine.ruleset import Ruleset
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.grid import masks
from combat.grid.board import DIRECTIONS, STEPS
from combat.grid.notation import cell_name
from combat.grid.paths import with_costs
from combat.refusals import Refusal
from combat.text import Text, _


def worth_going_to(fight: Fight, rules: Ruleset, mover: Combatant) -> list[Combatant]:
    """The enemies on the map, and then the allies who have fallen. An NPC's secret HP are not used."""
    fallen = [
        ally
        for ally in fight.order()
        if ally is not mover
        and not ally.opposes(mover)
        and (ally.out or rules.health.down(ally) or not (ally.npc or ally.hp.has_at_least(1)))
    ]
    return [each for each in (*fight.enemies(mover), *fallen) if each.at]


def nearby_squares(context: ActionContext, mover: Combatant) -> Choice:
    """In each direction, the farthest free square in a straight line within 1 m, one move and two moves.

    At a faster pace, they are within two moves, all of its moves but one, and all of them.
    """
    board, body = require_board(context.fight), require_body(mover)
    one_move = context.rules.movement.move_distance(context.fight, mover) or 1
    most = context.rules.movement.pace_moves.get(getattr(context.action, "pace", ""))
    limits = (2 * one_move, (most - 1) * one_move, most * one_move) if most else (1, one_move, 2 * one_move)
    routes = Routes(context, mover.side)
    routes.vacate(mover)
    passable, free = routes.passable(mover), routes.free(mover)
    difficult = masks.touching(difficult_ground(context.fight), body.size)
    options: dict[str, Text] = {}
    for direction, (east, south) in zip(DIRECTIONS, STEPS, strict=True):
        route = [body.at]
        while (cell := (route[-1][0] + east, route[-1][1] + south)) in board and passable & masks.bit(cell):
            route.append(cell)
        steps = with_costs(route, 0, difficult)[1:]
        line = [(step.cost, cell_name(step.at)) for step in steps if free & masks.bit(step.at)]
        for limit in limits:
            if within := [square for square in line if square[0] <= limit]:
                metres, name = within[-1]
                options[name] = _(
                    "{direction} {metres} m, to {cell}", direction=direction, metres=metres, cell=name
                )
    if not options:
        raise Refusal(_("{name} has no free square to go to.", name=mover.name))
    return Choice("to", [(label, name) for name, label in options.items()])
