"""Where a creature goes on the map besides straight at its target: away, into sight, or round to a flank."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from combat.engine.actions import Move
from combat.engine.auto.knowledge import Surroundings
from combat.engine.context import ActionContext
from combat.engine.map.routes import crowd
from combat.engine.state.combatant import Combatant
from combat.grid.board import STEPS, Board, Body, Cell
from combat.grid.cover import cover_between
from combat.grid.measure import distance, flank
from combat.grid.notation import cell_name
from combat.grid.paths import reachable
from combat.grid.sight import sees

_MOST_THREATS = 6  # the nearest enemies, which a creature keeps away from
_FARTHEST_LOOK = 10  # metres within which a square with a view is looked for
_MOST_VIEWS = 8  # squares at each end that are tried for cover, which is slow to work out


def move_away(
    context: ActionContext,
    board: Board,
    actor: Combatant,
    body: Body,
    seen: Surroundings,
    metres: int,
    keeping: Body | None,
) -> Move | None:
    """To the square that is farthest from the nearest enemies, with `keeping` still in sight."""
    threats = sorted(
        (each for enemy in seen.enemies if (each := enemy.body)), key=lambda each: distance(body, each)
    )
    if not (threats and metres):
        return None

    def room(cell: Cell) -> int:
        return min(distance(Body(cell, body.size), threat) for threat in threats[:_MOST_THREATS])

    lengths = {1, metres // 2, 2 * metres // 3, metres}
    ways = (
        (body.at[0] + x * length, body.at[1] + y * length) for x, y in STEPS for length in sorted(lengths)
    )
    now = room(body.at)
    for cell in sorted(_reachable_of(context, board, actor, body, metres, ways), key=room, reverse=True):
        if room(cell) > max(now, 1) and (keeping is None or sees(board, Body(cell, body.size), keeping)):
            return Move(who=actor.id, to=cell_name(cell))
    return None


def move_into_sight(
    context: ActionContext, board: Board, actor: Combatant, body: Body, target: Body
) -> Move | None:
    """To the nearest square from which the target is seen, and that is not beside it.

    Where cover stops damage, it first looks for one with none in the way: near itself, or near the target.
    """
    metres = min(_FARTHEST_LOOK, context.rules.movement.move_distance(context.fight, actor) or 0)
    (column, row), span = body.at, range(-metres, metres + 1)
    around = ((column + x, row + y) for x in span for y in span)
    places = (Body(cell, body.size) for cell in _reachable_of(context, board, actor, body, metres, around))
    apart = [there for there in places if distance(there, target) > 1]

    def views_near(one: Body) -> Iterator[Body]:
        return (there for there in sorted(apart, key=partial(distance, one)) if sees(board, there, target))

    best = None
    if context.rules.tactics.cover_stops:
        tried = chain(islice(views_near(body), _MOST_VIEWS), islice(views_near(target), _MOST_VIEWS))
        best = next((there for there in tried if not cover_between(board, there, target)), None)
    if best is None and not sees(board, body, target):
        best = next(views_near(body), None)
    return Move(who=actor.id, to=cell_name(best.at)) if best else None


def move_to_flank(
    context: ActionContext,
    board: Board,
    actor: Combatant,
    body: Body,
    target: Body,
    allies: Sequence[Combatant],
) -> Move | None:
    """Opposite an ally, if that is hardly farther than going straight in."""
    beside = [
        each for ally in allies if ally is not actor and (each := ally.body) and distance(each, target) == 1
    ]
    gap = distance(body, target)
    if not beside or body.size > 1 or (gap == 1 and any(flank(body, ally, target) for ally in beside)):
        return None
    rules, fight = context.rules, context.fight
    metres = rules.tactics.safe_move(fight, actor)
    if gap > 1:
        metres = max(metres, min(gap + 1, rules.movement.move_distance(fight, actor) or 0))
    (column, row), span = target.at, range(-1, target.size + 1)
    around = (Body((column + x, row + y)) for x in span for y in span)
    flanking = [
        each.at
        for each in around
        if distance(each, target) == 1
        and distance(body, each) <= metres
        and any(flank(each, ally, target) for ally in beside)
    ]
    for cell in sorted(
        _reachable_of(context, board, actor, body, metres, flanking),
        key=lambda cell: distance(body, Body(cell)),
    ):
        if sees(board, Body(cell), target):
            return Move(who=actor.id, to=cell_name(cell))
    return None


def _reachable_of(
    context: ActionContext, board: Board, actor: Combatant, body: Body, metres: int, cells: Iterable[Cell]
) -> list[Cell]:
    fight = context.fight
    wanted = [cell for cell in dict.fromkeys(cells) if cell in board and cell != body.at]
    if not wanted:
        return []
    others = crowd(fight, actor, sees_hidden=context.is_gm)
    free = reachable(board, body, metres, others, fight.progress(actor).diagonals)
    return [cell for cell in wanted if cell in free]


def is_at_the_edge(board: Board, body: Body) -> bool:
    column, row = body.at
    return min(column, row) == 0 or column + body.size == board.width or row + body.size == board.height
