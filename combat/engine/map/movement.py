"""Moving on the map."""

from collections.abc import Callable, Sequence
from itertools import groupby

from combat.engine.actions import Attack, Move, Walk
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.map.destinations import nearby_squares, worth_going_to
from combat.engine.map.doors import OPEN_DOOR, SHUT_DOOR, use_door
from combat.engine.map.positions import positions_for, require_board, require_body, turn_towards
from combat.engine.map.routes import Routes, crowd
from combat.engine.questions import NeedsChoice, NeedsText, combatant_choice
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.turns.flow import out_of_turn
from combat.grid import masks
from combat.grid.board import DIRECTIONS, Body, Direction
from combat.grid.measure import distance, facing_towards, in_cone
from combat.grid.notation import cell_name, read_cell
from combat.grid.paths import Path, Threats, charge_line, path_near, path_to, unthreatened
from combat.grid.placing import check_fits
from combat.refusals import Refusal
from combat.text import Phrase, _

# Buttons put these in `Move.to`: to go up to the target, only to face it, or to ask for a square nearby.
CLOSE_IN, FACE, NEARBY = "close", "face", "nearby"
SPENT = 10_000  # as `Progress.moved`, means that no movement is left this turn
MOST_GROUP_METRES = 10_000  # in one action, all members' moves added up


def too_far(mover: Combatant, metres: int, limit: int) -> Phrase | None:
    if metres <= limit:
        return None
    return _(
        "That is {metres} m, and {name} can move {limit} m.", metres=metres, name=mover.name, limit=limit
    )


def behind(fight: Fight, viewer: Combatant, degrees: int | None) -> list[Combatant]:
    """The enemies outside the viewer's cone of vision, in a game that has one."""
    if not (degrees and (body := viewer.body)):
        return []
    enemies = fight.enemies(viewer)
    return [each for each in enemies if each.body and not in_cone(body, viewer.facing, each.body, degrees)]


def move(context: ActionContext, action: Move) -> None:
    _refuse_unused_options(action)
    fight, movers = context.fight, context.actors(action.who, together=action.together and action.who == "")
    require_board(fight)
    mover = next((each for each in movers if each.at), movers[0])
    body = require_body(mover)
    if action.to == CLOSE_IN or (action.target != "" and not action.to):
        target = context.target(action.target, worth_going_to(fight, context.rules, mover))
        close_with(context, movers, target, action)
    elif len(movers) > 1:
        raise NeedsChoice(_("Who does this?"), combatant_choice("who", movers))
    elif action.door:
        use_door(context, mover, action)
    elif action.to == FACE:
        target = context.target(action.target, behind(fight, mover, context.rules.movement.cone(mover)))
        _face(context, mover, DIRECTIONS[facing_towards(body, require_body(target))])
    elif action.to == NEARBY:
        raise NeedsChoice(_("Which way?"), nearby_squares(context, mover))
    elif action.to:
        _go_to(context, mover, action)
    elif action.facing:
        _face(context, mover, context.choose(action.facing, Direction))
    else:
        raise NeedsText(_("Say where to: a square, or someone to close with."), "to")


def _refuse_unused_options(action: Move) -> None:
    has_target = action.target != ""
    if action.door and (
        action.to not in ("", OPEN_DOOR, SHUT_DOOR) or has_target or action.pace or action.facing
    ):
        raise Refusal(_("`door` is a move of its own: leave out `to`, `target`, `pace` and `facing`."))
    if has_target and action.to not in ("", CLOSE_IN, FACE):
        raise Refusal(_("Give `to` or `target`, not both."))
    if action.to == FACE and action.facing:
        raise Refusal(_("Give `facing` without `to` to turn on the spot."))
    if action.pace and (action.to == FACE or (action.facing and not (action.to or has_target))):
        raise Refusal(_("Turning on the spot has no `pace`. Leave it out, or add `to` or `target`."))


def _face(context: ActionContext, mover: Combatant, direction: Direction) -> None:
    context.refuse_unless_forced(out_of_turn(context.fight, mover))
    mover.facing = direction.facing
    context.add_event(CoreEvent.FACES, mover, what=direction)


def _go_to(context: ActionContext, mover: Combatant, action: Move) -> None:
    fight, board, body = context.fight, require_board(context.fight), require_body(mover)
    goal, others = read_cell(action.to, board), crowd(fight, mover, sees_hidden=context.is_gm)
    if goal == body.at:
        raise Refusal(_("{name} is already there.", name=mover.name))
    check_fits(board, Body(goal, body.size), [*others.blocking, *others.passable])
    parity = fight.progress(mover).diagonals

    def plan(threats: Threats) -> Path | None:
        return path_to(board, body, goal, others, parity, threats)

    if (path := plan(unthreatened)) is None:
        raise Refusal(_("There is no way to {name}.", name=cell_name(goal)))
    _travel(context, _routes_for(context, mover), mover, path, plan, action)


def close_with(context: ActionContext, movers: Sequence[Combatant], target: Combatant, action: Move) -> None:
    """Moves up to the target. In a group the nearest go first, and any who can't move stay put."""
    fight, movement = context.fight, context.rules.movement
    goal, alone = require_body(target), len(movers) == 1
    if alone and target is movers[0]:
        raise Refusal(_("{name} can't be the target.", name=target.name))
    if not alone:
        able = [c for c in movers if c.at and c is not target and movement.move_distance(fight, c) != 0]
        movers = sorted(able, key=lambda mover: (mover.side, distance(require_body(mover), goal)))
    positions, metres, refusal = positions_for(fight, movement.reach), 0, None
    for side, members in groupby(movers, lambda mover: mover.side):
        routes = Routes(context, side)
        for mover in members:
            body, reach = require_body(mover), max(1, movement.reach(mover))
            try:
                if distance(body, goal) <= reach and positions.in_sight(mover, target):
                    _turn_in_reach(context, mover, goal, action)
                    continue
                routes.vacate(mover)
                path = _path_towards(context, routes, mover, target, action, alone=alone)
            except Refusal as why:
                refusal = refusal or why
                routes.reserve(mover, body.at)
                continue
            if (metres := metres + path[-1].cost) > MOST_GROUP_METRES:
                raise Refusal(
                    _(
                        "A group can move {limit} m in all at once. Name fewer in `who`.",
                        limit=MOST_GROUP_METRES,
                    )
                )
            _close_in(context, routes, mover, target, path, action)
    if refusal and not context.events:
        raise refusal


def _turn_in_reach(context: ActionContext, mover: Combatant, goal: Body, action: Move) -> None:
    """Closing with someone who is already within reach is turning to face them."""
    if action.pace or action.facing:
        raise Refusal(
            _(
                "{name} is already within reach, and won't move: leave out `pace` and `facing`.",
                name=mover.name,
            )
        )
    facing = facing_towards(require_body(mover), goal, mover.facing)
    if facing == mover.facing:
        raise Refusal(_("{name} is already there.", name=mover.name))
    _face(context, mover, DIRECTIONS[facing])


def _path_towards(
    context: ActionContext, routes: Routes, mover: Combatant, target: Combatant, action: Move, *, alone: bool
) -> Path:
    """Up to the target or, with no pace given, as far towards it as an ordinary move goes."""
    movement, goal, free = context.rules.movement, require_body(target), routes.free(mover)
    allowed = None if action.pace else movement.move_distance(context.fight, mover)
    reach = max(1, movement.reach(mover))
    path = _to_last_free(routes.towards(mover, goal, reach, allowed), free)
    if not path and alone and allowed is not None:  # paying for the whole path gives the right refusal
        path = _to_last_free(routes.towards(mover, goal, reach), free)
    if not path:
        raise Refusal(_("There is no way to {name}.", name=target.name))
    return path


def _close_in(
    context: ActionContext, routes: Routes, mover: Combatant, target: Combatant, path: Path, action: Move
) -> None:
    goal, reach = require_body(target), max(1, context.rules.movement.reach(mover))

    def plan(threats: Threats) -> Path | None:
        return _to_last_free(routes.towards(mover, goal, reach, path[-1].cost, threats), routes.free(mover))

    if _travel(context, routes, mover, path, plan, action) and not action.facing:
        turn_towards(mover, target)


def _to_last_free(path: Path | None, free: masks.Mask) -> Path | None:
    """Shortens the path to its last free square. `None` if no step is left."""
    while path and not free & masks.bit(path[-1].at):
        path.pop()
    return path if path and len(path) > 1 else None


def _travel(
    context: ActionContext,
    routes: Routes,
    mover: Combatant,
    path: Path,
    plan: Callable[[Threats], Path | None],
    action: Move,
) -> bool:
    """Pays for the path, and then takes whichever path of that length provokes least."""
    facing = context.choose(action.facing, Direction).facing if action.facing else None
    pace = context.choose(action.pace, context.rules.choices["pace"]) if action.pace else ""
    safe = context.rules.movement.pay(context, mover, path[-1].cost, pace)
    if leaving := path[safe:-1]:
        threats = routes.threats(mover, safe)
        safer = plan(threats) if any(threats(step.at) for step in leaving) else None
        path = safer if safer and safer[-1].cost == path[-1].cost else path
    paused = len(context.fight.paused)
    arrived = _take_steps(context, routes, mover, _start_walk(context, mover, path, facing), safe)
    routes.reserve(mover, path[-1].at if len(context.fight.paused) > paused else require_body(mover).at)
    return arrived


def approach(
    context: ActionContext, mover: Combatant, target: Combatant, reach: int, *, straight: bool = False
) -> Path:
    """The path to a square from which the target is within reach."""
    fight = context.fight
    find = charge_line if straight else path_near
    board, body, goal = require_board(fight), require_body(mover), require_body(target)
    others, parity = crowd(fight, mover, sees_hidden=context.is_gm), fight.progress(mover).diagonals
    path = find(board, body, goal, reach, others, parity, Routes(context, mover.side).threats(mover))
    if path is None and straight:
        raise Refusal(_("There is no clear, straight line to {name}.", name=target.name))
    if path is None:
        raise Refusal(_("There is no way to {name}.", name=target.name))
    return path


def follow_path(context: ActionContext, mover: Combatant, path: Path, then: Attack | None = None) -> bool:
    """Walks a path that has been paid for, and returns whether the mover reached its end.

    `then` follows if the walk is paused and resumed.
    """
    route = _start_walk(context, mover, path, None, then)
    return _take_steps(context, _routes_for(context, mover), mover, route, safe=0)


def walk(context: ActionContext, action: Walk) -> None:
    mover = context.actor(action.who)
    context.refuse_unless_forced(context.rules.movement.move_objection(mover))
    if _take_steps(context, _routes_for(context, mover), mover, action, safe=0) and action.then:
        context.pause(action.then, ())


def _routes_for(context: ActionContext, mover: Combatant) -> Routes:
    routes = Routes(context, mover.side)
    routes.vacate(mover)
    return routes


def _start_walk(
    context: ActionContext, mover: Combatant, path: Path, facing: int | None, then: Attack | None = None
) -> Walk:
    if context.fight.acting(mover):
        context.fight.update_progress(mover, diagonals=path[-1].parity)
    return Walk(who=mover.id, path=tuple(step.at for step in path[1:]), facing=facing, then=then)


def _take_steps(context: ActionContext, routes: Routes, mover: Combatant, route: Walk, safe: int) -> bool:
    """Walks until the path ends, is blocked, or provokes a decision. Returns whether the mover arrived.

    Leaving the first `safe` squares provokes nothing.
    """
    start, passable = require_body(mover).at, routes.passable(mover)
    threatened = routes.threatened(mover) if safe < len(route.path) else 0
    walked, awaits, first_event = [start], [], len(context.events)
    for index, cell in enumerate(route.path):
        exposed = index >= safe and threatened & masks.bit(walked[-1])
        if exposed and (awaits := list(context.rules.movement.provoke(context, mover))):
            context.pause(
                Walk(who=mover.id, path=route.path[index:], facing=route.facing, then=route.then), awaits
            )
            break
        if cell not in require_board(context.fight) or not passable & masks.bit(cell):
            break
        mover.at = cell
        walked.append(cell)
    if len(walked) > 1:
        if context.fight.ongoing:
            passed = masks.occupied(Body(cell, mover.size) for cell in walked[1:])
            context.walked[mover.id] = context.walked.get(mover.id, 0) | passed
        mover.facing = facing_towards(Body(walked[-2]), Body(walked[-1]))
    arrived = len(walked) > len(route.path)
    if not awaits:
        free = routes.free(mover)
        mover.at = next((cell for cell in reversed(walked) if free & masks.bit(cell)), start)
    if mover.at and mover.at != start:
        context.add_event(CoreEvent.MOVES, mover, text=cell_name(mover.at))
        context.events.insert(first_event, context.events.pop())  # before whatever it provoked
    if not (arrived or awaits):
        context.add_event(CoreEvent.BLOCKED, mover)
        if context.fight.acting(mover):
            context.fight.update_progress(mover, moved=SPENT)
    if arrived and route.facing is not None:
        mover.facing = route.facing
    return arrived
