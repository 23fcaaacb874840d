"""A view's map as a picture, with alt text for screen readers."""

from cogs.language import Language
from cogs.picture import Scene, Token, draw, labels
from cogs.picture.tokens import DOWN
from cogs.text import clip
from combat.engine.map.routes import crowd
from combat.engine.secrets.views import HEALTH_WORDS
from combat.engine.state.combatant import Combatant, Side
from combat.grid.board import DIRECTIONS, Board, Body, Cell, Door
from combat.grid.doors import doors, is_open
from combat.grid.measure import distance
from combat.grid.notation import cell_name
from combat.grid.paths import reachable
from combat.grid.sight import cone_squares
from combat.service import View
from combat.service.workers import PICTURES
from combat.text import _

FILE = "map.png"
_DYING = "dying"  # a condition in every game
_MOST_ALT_TEXT = 1024
_MOST_TOKENS, _MOST_DOORS = 40, 12  # in the alt text


async def picture(reader: Language, view: View, *, whole: bool = False) -> list[tuple[str, bytes, str]]:
    """The files for a reply, as (name, PNG, alt text). Empty if the fight has no map."""
    if (board := view.fight.board) is None:
        return []

    def render() -> tuple[str, bytes, str]:
        return FILE, draw(scene(view, board, whole=whole)), alt_text(reader, view, board)

    return [await PICTURES.run(render)]


def scene(view: View, board: Board, *, whole: bool = False) -> Scene:
    fight, placed = view.fight, _placed(view)
    sides = list(dict.fromkeys([*Side, *(combatant.side for combatant, _body in placed)]))
    tokens = tuple(
        Token(body, label, sides.index(c.side), c.facing, _health(view, c), fight.acting(c), c.out, c.hidden)
        for (c, body), label in zip(
            placed, labels([combatant.name for combatant, _body in placed]), strict=True
        )
    )
    cone = reach = frozenset[Cell]()
    actor = view.rules.next_to_act(fight, fight.actors) if fight.actors else None
    if actor and actor.body:
        if degrees := view.rules.movement.cone(actor):
            cone = cone_squares(board, actor.body, actor.facing, degrees)
        if metres := view.rules.movement.move_distance(fight, actor):
            others = crowd(fight, actor, sees_hidden=True)  # a player's view has none to see
            reach = reachable(board, actor.body, metres, others, fight.progress(actor).diagonals)
    return Scene(board, tokens, cone, reach, whole)


def alt_text(reader: Language, view: View, board: Board) -> str:
    """Whoever is acting comes first, then the doors nearest to it, then everyone else."""
    placed = sorted(_placed(view), key=lambda pair: not view.fight.acting(pair[0]))[:_MOST_TOKENS]
    tokens = [
        _(
            "{name} at {cell} facing {direction}",
            name=c.name,
            cell=cell_name(body.at),
            direction=DIRECTIONS[c.facing],
        )
        for c, body in placed
    ]
    middle = placed[0][1] if placed else Body((0, 0))
    cells = sorted((cell for cell, _door in doors(board)), key=lambda cell: distance(middle, Body(cell)))
    tokens[1:1] = [
        _("{door} at {cell}", door=Door.OPEN if is_open(board, cell) else Door.SHUT, cell=cell_name(cell))
        for cell in cells[:_MOST_DOORS]
    ]
    text = _(
        "A map of {width} × {height} squares. {tokens}", width=board.width, height=board.height, tokens=tokens
    )
    return clip(reader.plain(text).strip(), _MOST_ALT_TEXT)


def _placed(view: View) -> list[tuple[Combatant, Body]]:
    """Hidden combatants come last, so that the others have the same labels on the GM's map."""
    joined = sorted(view.fight.combatants.values(), key=lambda c: (c.hidden, c.id < 0, abs(c.id)))
    return [(combatant, body) for combatant in joined if (body := combatant.body)]


def _health(view: View, combatant: Combatant) -> float | None:
    if combatant.effects and (combatant.has(_DYING) or view.rules.health.down(combatant)):
        return DOWN
    hp = combatant.hp
    if hp.in_words:
        return (hp.value + 1) / len(HEALTH_WORDS)
    return max(0, hp.value) / hp.maximum if hp.maximum else None
