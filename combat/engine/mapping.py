"""Making the map, and putting tokens on it."""

from combat.engine.actions import CreateMap, PaintMap, PlaceTokens, Ref, RemoveMap, Walk
from combat.engine.combatant import Combatant
from combat.engine.encounter import Encounter
from combat.engine.events import Core, Event
from combat.engine.ground import bodies, turn_towards
from combat.engine.movement import crowd, require_board
from combat.engine.play import Play
from combat.engine.questions import Fill
from combat.grid.board import OPEN, WALL, Board, Body, Cover, Direction
from combat.grid.measure import distance
from combat.grid.notation import cell_name, read_span
from combat.grid.placing import check_fits, fits, place_in, place_round
from combat.grid.plan import read_board
from combat.words import Refusal, _


def create_map(play: Play, action: CreateMap) -> None:
    if action.text:
        board = read_board(action.text)
    elif action.width is not None and action.height is not None:
        board = Board.empty(action.width, action.height)
    elif action.width is None and action.height is None:
        raise Fill(_("Give a width and a height, or the map as text."), "text")
    else:
        raise Refusal(_("Give a width and a height, or the map as text."))
    lay_out(play, board)


def lay_out(play: Play, board: Board) -> None:
    play.fight.board = board
    for combatant in play.fight.combatants.values():
        if combatant.body and not fits(board, combatant.body):
            combatant.at = None
    play.note(Core.MAP_MADE)


def paint_map(play: Play, action: PaintMap) -> None:
    board = require_board(play.fight)
    sign = play.choose(action.cover, Cover).sign if action.cover else WALL if action.wall else OPEN
    cells = read_span(action.at, board)
    occupied = {cell for c in play.fight.combatants.values() if c.body for cell in c.body.cells}
    if sign != OPEN and (taken := next(filter(occupied.__contains__, cells), None)):
        raise Refusal(_("{cell} is taken.", cell=cell_name(taken)))
    play.fight.board = board.painted(cells, sign)
    play.events.append(Event(Core.MAP_CHANGED.name, secret=not play.fight.begun))  # preparing is no news


def remove_map(play: Play, _action: RemoveMap) -> None:
    require_board(play.fight)
    play.fight.board = None
    for combatant in play.fight.combatants.values():
        combatant.at, combatant.engaging = None, ()
    play.note(Core.MAP_REMOVED)


def place_tokens(play: Play, action: PlaceTokens) -> None:
    """One token on a square, several round a square, or any number across a span."""
    fight, board = play.fight, require_board(play.fight)
    tokens, span = play.find_all(action.who), read_span(action.at, board)
    facing = play.choose(action.facing, Direction) if action.facing else None
    lifted, sizes = {token.id for token in tokens}, [token.size for token in tokens]
    others = [c.body for c in fight.combatants.values() if c.body and c.id not in lifted and not c.out]
    if len(span) > 1:
        placed = place_in(board, span, sizes, others)
    elif len(tokens) > 1:
        check_fits(board, Body(span[0]))
        placed = place_round(board, Body(span[0]), sizes, others)
    else:
        placed = [Body(span[0], sizes[0])]
        check_fits(board, placed[0], others)
    for token, body in zip(tokens, placed, strict=True):
        token.at = body.at
        play.note(Core.STANDS, token, text=cell_name(body.at))
        if facing:
            token.facing, token.posed = facing.facing, True
    for combatant in fight.combatants.values():
        if combatant.id in lifted or combatant.acted < 0:  # it has had no turn to choose in
            face_the_enemy(play, combatant)


def face_the_enemy(play: Play, combatant: Combatant) -> None:
    """Unless the GM has turned it, nobody starts with its back to the enemy just for being placed first."""
    if combatant.posed or not combatant.at:
        return
    gaps = [
        (distance(*pair), other.id)
        for other in play.fight.combatants.values()
        if other.opposes(combatant) and not other.hidden and (pair := bodies(combatant, other))
    ]
    if gaps:
        turn_towards(combatant, play.fight.combatants[min(gaps)[1]])


def make_room(before: Encounter, after: Encounter, board: Board) -> None:
    """Whoever is left on another's square, as by a move that was cut short, goes to the nearest free one."""
    walking, was_walking = _walking(after), _walking(before)
    for key, combatant in after.combatants.items():
        old = before.combatants.get(key)
        changed = old is not None and old != combatant
        stirred = key in was_walking or (
            changed and old and (old.out, old.size) != (combatant.out, combatant.size)
        )
        if stirred and key not in walking and (body := combatant.body):
            others = crowd(after, combatant, sees_hidden=False)
            taken = [*others.blocking, *others.passable]
            if not fits(board, body, taken):
                try:
                    combatant.at = place_round(board, body, [body.size], taken)[0].at
                except Refusal:
                    combatant.at = None


def _walking(fight: Encounter) -> set[Ref]:
    return {held.action.who for held in fight.held if isinstance(held.action, Walk)}
