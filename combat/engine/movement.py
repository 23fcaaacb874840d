"""Moving on the map."""

from collections.abc import Sequence

from combat.engine.actions import Attack, Move, Walk
from combat.engine.combatant import Combatant
from combat.engine.encounter import Encounter
from combat.engine.events import Core
from combat.engine.ground import survey, turn_towards
from combat.engine.play import Play
from combat.engine.questions import Choose, Fill, among
from combat.engine.turns import out_of_turn
from combat.grid.board import DIRECTIONS, Board, Body, Cell, Direction
from combat.grid.measure import distance, facing_towards, in_cone
from combat.grid.notation import cell_name, read_cell
from combat.grid.paths import Crowd, Path, charge_line, path_near, path_to
from combat.grid.placing import check_fits, fits
from combat.words import Phrase, Refusal, _

# In place of a square, for the buttons: going up to someone, or only turning to face them.
CLOSE_IN, FACE = "close", "face"
_SPENT = 10_000  # metres


def require_board(fight: Encounter) -> Board:
    if fight.board is None:
        raise Refusal(_("This fight has no map. The GM makes one with `/map create`."))
    return fight.board


def require_body(combatant: Combatant) -> Body:
    if (body := combatant.body) is None:
        raise Refusal(
            _("{name} is not on the map. The GM places tokens with `/map place`.", name=combatant.name)
        )
    return body


def too_far(mover: Combatant, metres: int, limit: int) -> Phrase | None:
    if metres <= limit:
        return None
    return _(
        "That is {metres} m, and {name} can move {limit} m.", metres=metres, name=mover.name, limit=limit
    )


def crowd(fight: Encounter, mover: Combatant, *, sees_hidden: bool) -> Crowd:
    """Enemies block the way and allies can be passed. The fallen are stepped over."""
    blocking: list[Body] = []
    passable: list[Body] = []
    for other in fight.combatants.values():
        if (
            (body := other.body)
            and other.id != mover.id
            and not other.out
            and (sees_hidden or not other.hidden)
        ):
            (blocking if other.opposes(mover) else passable).append(body)
    return Crowd(blocking, passable)


def behind(fight: Encounter, viewer: Combatant, degrees: int | None) -> list[Combatant]:
    """The enemies outside its cone of vision, in a game that has one."""
    if not (degrees and (body := viewer.body)):
        return []
    enemies = fight.enemies(viewer)
    return [each for each in enemies if each.body and not in_cone(body, viewer.facing, each.body, degrees)]


def move(play: Play, action: Move) -> None:
    fight, movers = play.fight, play.actors(action.who, together=action.together and action.who == "")
    require_board(fight)
    require_body(movers[0])
    if action.to == FACE:
        target = play.target(action.target, behind(fight, movers[0], play.rules.footwork.cone(movers[0])))
        _face(play, movers[0], DIRECTIONS[facing_towards(require_body(movers[0]), require_body(target))])
    elif action.to == CLOSE_IN or (action.target != "" and not action.to):
        target = play.target(action.target, (enemy for enemy in fight.enemies(movers[0]) if enemy.at))
        _close_with(play, movers, target, action)
    elif len(movers) > 1:
        raise Choose(_("Who does this?"), among("who", movers))
    elif action.to:
        _travel(play, movers[0], _path_to(play, movers[0], action.to), action)
    elif action.facing:
        _face(play, movers[0], play.choose(action.facing, Direction))
    else:
        raise Fill(_("Say where to: a square, or someone to close with."), "to")


def _close_with(play: Play, movers: Sequence[Combatant], target: Combatant, action: Move) -> None:
    """Of several, the nearest go first, and any who can't go stay where they are."""
    goal = require_body(target)
    if len(movers) > 1:
        able = [c for c in movers if c.at and play.rules.footwork.stride(play.fight, c) != 0]
        movers = sorted(able, key=lambda mover: distance(require_body(mover), goal))
    for mover in movers:
        if _only_turns(play, mover, target):
            continue
        try:
            path = _close_in(play, mover, target, whole=bool(action.pace))
        except Refusal:
            if mover is movers[-1] and not play.events:
                raise
            continue
        if _travel(play, mover, path, action) and not action.facing:
            turn_towards(mover, target)


def _only_turns(play: Play, mover: Combatant, target: Combatant) -> bool:
    """Closing with someone who is already within reach is turning to face them."""
    body, goal = require_body(mover), require_body(target)
    facing, footwork = facing_towards(body, goal, mover.facing), play.rules.footwork
    far = survey(play.fight, footwork.reach).objection(mover, target, max(1, footwork.reach(mover)))
    if far or facing == mover.facing:
        return False
    _face(play, mover, DIRECTIONS[facing])
    return True


def _face(play: Play, mover: Combatant, direction: Direction) -> None:
    play.forbid(out_of_turn(play.fight, mover))
    mover.facing = direction.facing
    play.note(Core.FACES, mover, what=direction)


def _travel(play: Play, mover: Combatant, path: Path, action: Move) -> bool:
    facing = play.choose(action.facing, Direction).facing if action.facing else None
    pace = play.choose(action.pace, play.rules.choices["pace"]) if action.pace else ""
    return set_out(play, mover, path, play.rules.footwork.pay(play, mover, path[-1].cost, pace), facing)


def approach(play: Play, mover: Combatant, target: Combatant, reach: int, *, straight: bool = False) -> Path:
    """The way to where the target is within reach."""
    fight = play.fight
    find = charge_line if straight else path_near
    others, parity = crowd(fight, mover, sees_hidden=play.is_gm), fight.progress(mover).diagonals
    path = find(require_board(fight), require_body(mover), require_body(target), reach, others, parity)
    if path is None and straight:
        raise Refusal(_("There is no clear, straight line to {name}.", name=target.name))
    if path is None:
        raise Refusal(_("There is no way to {name}.", name=target.name))
    return path


def set_out(
    play: Play,
    mover: Combatant,
    path: Path,
    safe: int = 0,
    facing: int | None = None,
    then: Attack | None = None,
) -> bool:
    """Follows a path that has been paid for. Whether the mover got to its end."""
    if play.fight.acting(mover):
        play.fight.record(mover, diagonals=path[-1].parity)
    return _follow(
        play,
        mover,
        Walk(who=mover.id, path=tuple(step.at for step in path[1:]), facing=facing, then=then),
        safe,
    )


def walk(play: Play, action: Walk) -> None:
    mover = play.actor(action.who)
    play.forbid(play.rules.footwork.rooted(mover))
    if _follow(play, mover, action, safe=0) and action.then:
        play.hold(action.then, ())


def _follow(play: Play, mover: Combatant, route: Walk, safe: int) -> bool:
    board, start = require_board(play.fight), require_body(mover)
    known = crowd(play.fight, mover, sees_hidden=play.is_gm)
    unseen = [
        body
        for c in play.fight.combatants.values()
        if c.hidden and not (play.is_gm or c.out) and (body := c.body)
    ]
    walked, awaits, told = [start.at], [], len(play.events)
    for index, cell in enumerate(route.path):
        if index >= safe and (awaits := list(play.rules.footwork.provoke(play, mover))):
            play.hold(
                Walk(who=mover.id, path=route.path[index:], facing=route.facing, then=route.then), awaits
            )
            break
        if not fits(board, Body(cell, start.size), [*known.blocking, *unseen]):
            break
        mover.facing = facing_towards(Body(walked[-1]), Body(cell))
        mover.at = cell
        walked.append(cell)
    arrived = len(walked) > len(route.path)
    if not awaits:
        mover.at = _last_free(board, walked, start.size, known.passable)
    if mover.at and mover.at != start.at:
        play.note(Core.MOVES, mover, text=cell_name(mover.at))
        play.events.insert(told, play.events.pop())  # before whatever it provoked
    if not (arrived or awaits):
        play.note(Core.BLOCKED, mover)
        if play.fight.acting(mover):
            play.fight.record(mover, moved=_SPENT)
    if arrived and route.facing is not None:
        mover.facing = route.facing
    return arrived


def _last_free(board: Board, cells: Sequence[Cell], size: int, others: Sequence[Body]) -> Cell:
    return next((cell for cell in reversed(cells) if fits(board, Body(cell, size), others)), cells[0])


def _path_to(play: Play, mover: Combatant, to: str) -> Path:
    fight, board, body = play.fight, require_board(play.fight), require_body(mover)
    goal, others = read_cell(to, board), crowd(fight, mover, sees_hidden=play.is_gm)
    if goal == body.at:
        raise Refusal(_("{name} is already there.", name=mover.name))
    check_fits(board, Body(goal, body.size), [*others.blocking, *others.passable])
    if (path := path_to(board, body, goal, others, fight.progress(mover).diagonals)) is None:
        raise Refusal(_("There is no way to {name}.", name=cell_name(goal)))
    return path


def _close_in(play: Play, mover: Combatant, target: Combatant, *, whole: bool) -> Path:
    """Up to the target, or as far towards it as an ordinary move goes."""
    fight, footwork = play.fight, play.rules.footwork
    path = approach(play, mover, target, max(1, footwork.reach(mover)))
    if len(path) == 1:
        raise Refusal(_("{name} is already there.", name=mover.name))
    stride = None if whole else footwork.stride(fight, mover)
    cells = [step.at for step in path if stride is None or step.cost <= stride]
    allies = crowd(fight, mover, sees_hidden=play.is_gm).passable
    end = cells.index(_last_free(require_board(fight), cells, mover.size, allies))
    return path[: end + 1] if end else path
