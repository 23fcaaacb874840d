"""Making the map, and putting tokens on it."""

from combat.engine.actions import CreateMap, PaintMap, PlaceTokens, Ref, RemoveMap, Walk
from combat.engine.context import ActionContext, LongAction
from combat.engine.events import CoreEvent, Event
from combat.engine.map.positions import require_board, require_body
from combat.engine.map.routes import standing
from combat.engine.map.starting_places import place_by_side, unplaced
from combat.engine.questions import Choice, NeedsChoice, NeedsText
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.grid import masks
from combat.grid.board import (
    DOORS,
    OPEN,
    OPENED,
    SHUT,
    WALKABLE,
    WALL,
    Board,
    Body,
    Cell,
    Cover,
    Direction,
    Door,
)
from combat.grid.map_text import read_board
from combat.grid.measure import facing_towards, nearest
from combat.grid.notation import cell_name, read_span
from combat.grid.placing import check_fits, fits, place_around, place_in
from combat.refusals import Refusal
from combat.text import _


def create_map(context: ActionContext, action: CreateMap) -> None:
    sized = action.width is not None or action.height is not None
    if action.text and sized:
        raise Refusal(_("A map given as `text` has its own size: leave out `width` and `height`."))
    if action.text:
        board = read_board(action.text)
    elif action.width is not None and action.height is not None:
        board = Board.empty(action.width, action.height)
    elif sized:
        raise Refusal(_("Give both `width` and `height`, or the map as `text`."))
    else:
        raise NeedsText(_("Give a width and a height, or the map as text."), "text")
    if context.fight.board and not action.confirmed:
        raise NeedsChoice(
            _("This fight already has a map. A new one takes the place of its walls, doors and cover."),
            Choice("confirmed", [(_("Replace the map"), True)]),
        )
    set_board(context, board)


def set_board(context: ActionContext, board: Board) -> None:
    context.fight.board = board
    for combatant in context.fight.combatants.values():
        if combatant.body and not fits(board, combatant.body):
            combatant.at = None
    context.add_event(CoreEvent.MAP_MADE)


def paint_map(context: ActionContext, action: PaintMap) -> None:
    board = require_board(context.fight)
    cells = read_span(action.at, board)
    if action.cover in tuple(Door):
        painted = _with_doors(board, cells, opened=action.cover == Door.OPEN)
    else:
        sign = context.choose(action.cover, Cover).sign if action.cover else WALL if action.wall else OPEN
        painted = board.painted(cells, sign)
    occupied = masks.occupied(body for c in context.fight.combatants.values() if (body := c.body))
    for cell in cells:
        if painted[cell] not in WALKABLE and occupied & masks.bit(cell):
            raise Refusal(_("{cell} is taken.", cell=cell_name(cell)))
    context.fight.board = painted
    # Players are not told of changes that the GM makes before the fight begins.
    context.events.append(Event(CoreEvent.MAP_CHANGED.name, secret=not context.fight.begun))


def _with_doors(board: Board, cells: list[Cell], *, opened: bool) -> Board:
    """Opens or shuts the doors on these squares. A square with no door gets a heavy one."""
    kinds = {
        cell: SHUT.get(board[cell], board[cell]) if board[cell] in DOORS else Cover.HEAVY_DOOR.sign
        for cell in cells
    }
    for shut in OPENED:
        board = board.painted(
            (cell for cell in cells if kinds[cell] == shut), OPENED[shut] if opened else shut
        )
    return board


def remove_map(context: ActionContext, _action: RemoveMap) -> None:
    require_board(context.fight)
    context.fight.board = None
    for combatant in context.fight.combatants.values():
        combatant.at, combatant.engaging = None, ()
    context.add_event(CoreEvent.MAP_REMOVED)


def place_tokens(context: ActionContext, action: PlaceTokens) -> None:
    """With neither `who` nor `at`, the bot chooses squares for everyone who is not on the map."""
    fight, board = context.fight, require_board(context.fight)
    if action.who != "" or action.at:
        tokens = _place_named(context, board, action)
    elif tokens := unplaced(fight):
        if len(tokens) > context.caller.most_events:  # the work comes before the events
            raise LongAction
        place_by_side(fight, board, tokens)
    else:
        raise Refusal(_("Everyone is on the map already."))
    for token in tokens:
        context.add_event(CoreEvent.STANDS, token, text=cell_name(require_body(token).at))
    # Combatants that have not acted have had no chance to choose a facing.
    placed = {token.id for token in tokens}
    face_the_enemy(context, *(c for c in fight.combatants.values() if c.id in placed or c.last_round < 0))


def _place_named(context: ActionContext, board: Board, action: PlaceTokens) -> list[Combatant]:
    """One token on a square, several round a square, or any number across a span."""
    # The hidden come last, so that they leave no gaps among the others.
    tokens = sorted(context.find_all(action.who), key=lambda token: token.hidden)
    span = read_span(action.at, board)
    facing = context.choose(action.facing, Direction) if action.facing else None
    moving, sizes = {token.id for token in tokens}, [token.size for token in tokens]
    others = [body for other, body in standing(context.fight) if other.id not in moving]
    if len(span) > 1:
        placed = place_in(board, span, sizes, masks.occupied(others))
    elif len(tokens) > 1:
        check_fits(board, Body(span[0]))
        placed = place_around(board, Body(span[0]), sizes, masks.occupied(others))
    else:
        placed = [Body(span[0], sizes[0])]
        check_fits(board, placed[0], others)
    for token, body in zip(tokens, placed, strict=True):
        token.at = body.at
        if facing:
            token.facing, token.facing_set = facing.facing, True
    return tokens


def face_the_enemy(context: ActionContext, *combatants: Combatant) -> None:
    """Turns each combatant towards its nearest enemy, unless the GM has set its facing."""
    turning: dict[str, list[tuple[Combatant, Body]]] = {}
    for combatant in combatants:
        if not combatant.facing_set and (body := combatant.body):
            turning.setdefault(combatant.side, []).append((combatant, body))
    for side, members in turning.items():
        opposing = (c for c in context.fight.combatants.values() if c.side != side and not c.hidden)
        if enemies := [body for c in opposing if (body := c.body)]:
            closest = nearest([body for _combatant, body in members], enemies)
            for (combatant, body), enemy in zip(members, closest, strict=True):
                combatant.facing = facing_towards(body, enemy, otherwise=combatant.facing)


def separate_overlapping(before: Fight, after: Fight, board: Board) -> None:
    """Moves anyone left on another's square, as by an interrupted move, to the nearest free one."""
    walking, was_walking = _walking(after), _walking(before)

    def may_overlap(new: Combatant) -> bool:
        old = before.combatants.get(new.id, new)
        return new.id in was_walking or (old != new and (old.out, old.size) != (new.out, new.size))

    to_check = [
        (c, body)
        for c in after.combatants.values()
        if may_overlap(c) and c.id not in walking and (body := c.body)
    ]
    if not to_check:
        return
    taken = masks.Occupancy(body for other, body in standing(after) if not other.hidden)
    for combatant, body in to_check:
        in_the_way = not (combatant.out or combatant.hidden)
        if in_the_way:
            taken.remove(body)
        if not fits(board, body) or taken.squares & masks.overlapping(body):
            try:
                combatant.at = place_around(board, body, [body.size], taken.squares)[0].at
            except Refusal:
                combatant.at = None
        if in_the_way and combatant.body:
            taken.add(combatant.body)


def _walking(fight: Fight) -> set[Ref]:
    return {paused.action.who for paused in fight.paused if isinstance(paused.action, Walk)}
