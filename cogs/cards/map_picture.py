"""A view's map as a picture, with alt text for screen readers."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import discord

from cogs.cards.effects import DYING
from cogs.cards.embeds import COLOUR, MAX_ALT_TEXT
from cogs.interactions.reply import Reply
from cogs.language import Language, language
from cogs.picture import Area, Scene, ShadeKey, Token, draw, labels
from cogs.picture.tokens import DOWN
from cogs.text import clip
from combat.engine.abilities.aims import AIM_MARKS, Aim
from combat.engine.abilities.areas import ongoing_squares
from combat.engine.map.routes import crowd
from combat.engine.secrets.views import HEALTH_WORDS
from combat.engine.state.combatant import Combatant, Side
from combat.grid import masks
from combat.grid.board import DIRECTIONS, Board, Body, Cell, Door
from combat.grid.doors import doors, is_open
from combat.grid.measure import distance
from combat.grid.notation import cell_name
from combat.grid.paths import reachable
from combat.grid.sight import cone_squares
from combat.service import View
from combat.service.workers import PICTURES
from combat.text import Phrase, _

FILE = "map.png"
_MOST_TOKENS, _MOST_DOORS, _MOST_AREAS = 40, 12, 6  # in the alt text
_USED, _LASTING = "#e2531b", "#8250c8"
_AIM_COLOURS = dict(zip(AIM_MARKS, ("#d62f42", "#1f7fd0", "#3d8f2f", "#8250c8"), strict=True))


class UsedArea(NamedTuple):
    """Where an ability has just been used."""

    name: str
    squares: tuple[Cell, ...]


async def picture(
    reader: Language,
    view: View,
    *,
    whole: bool = False,
    used: UsedArea | None = None,
    aims: Sequence[Aim] = (),
) -> list[tuple[str, bytes, str]]:
    """The files for a reply, as (name, PNG, alt text). Empty if the fight has no map."""
    if (board := view.fight.board) is None:
        return []

    def render() -> tuple[str, bytes, str]:
        shown = scene(view, board, reader, whole=whole, used=used, aims=aims)
        return FILE, draw(shown), alt_text(reader, view, board, used)

    return [await PICTURES.run(render)]


async def add_map(
    reply: Reply, reader: Language, view: View, *, used: UsedArea | None = None, aims: Sequence[Aim] = ()
) -> None:
    reply.files = await picture(reader, view, used=used, aims=aims)
    if reply.files:
        reply.embed = reply.embed or discord.Embed(colour=COLOUR)
        reply.embed.set_image(url=f"attachment://{FILE}")


def scene(
    view: View,
    board: Board,
    reader: Language | None = None,
    *,
    whole: bool = False,
    used: UsedArea | None = None,
    aims: Sequence[Aim] = (),
) -> Scene:
    """With `aims` to choose from, the squares that can be seen and reached are left off, to keep it clear.

    With no `reader`, the key is in the fight's language.
    """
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
    if actor and actor.body and not aims:
        if degrees := view.rules.movement.cone(actor):
            cone = cone_squares(board, actor.body, actor.facing, degrees)
        if metres := view.rules.movement.move_distance(fight, actor):
            others = crowd(fight, actor, sees_hidden=True)  # a player's view has none to see
            reach = reachable(board, actor.body, metres, others, fight.progress(actor).diagonals)
    areas = [Area(frozenset(squares), _LASTING) for _name, squares in _lasting(view)]
    if used and (squares := frozenset(used.squares)) not in (area.squares for area in areas):
        areas.append(Area(squares, _USED))
    areas += [
        Area(frozenset(masks.cells(aim.squares)), colour, filled=aim is aims[0], aim=aim.square)
        for aim, colour in zip(aims, _AIM_COLOURS.values(), strict=False)
    ]
    plain = (reader or language(fight.language)).plain
    key = ShadeKey(plain(_("Can move here")), plain(_("Out of sight")))
    return Scene(board, tokens, cone, reach, whole, tuple(areas), key)


def alt_text(reader: Language, view: View, board: Board, used: UsedArea | None = None) -> str:
    """Whoever is acting comes first, then areas, the doors nearest to it, then everyone else."""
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
    areas = dict.fromkeys([*([used] if used else []), *islice(_lasting(view), _MOST_AREAS)])
    tokens[1:1] = map(_extent, areas)
    text = _(
        "A map of {width} × {height} squares. {tokens}", width=board.width, height=board.height, tokens=tokens
    )
    return clip(reader.plain(text).strip(), MAX_ALT_TEXT)


def _lasting(view: View) -> Iterator[UsedArea]:
    for ongoing in view.fight.ongoing:
        if squares := ongoing_squares(view.fight, ongoing):
            yield UsedArea(ongoing.ability.name, tuple(masks.cells(squares)))


def _extent(area: UsedArea) -> Phrase:
    columns, rows = zip(*area.squares, strict=True)
    first, last = cell_name((min(columns), min(rows))), cell_name((max(columns), max(rows)))
    return _("the area of {ability} between {first} and {last}", ability=area.name, first=first, last=last)


def _placed(view: View) -> list[tuple[Combatant, Body]]:
    """Hidden combatants come last, so that the others have the same labels on the GM's map."""
    joined = sorted(view.fight.combatants.values(), key=lambda c: (c.hidden, c.id < 0, abs(c.id)))
    return [(combatant, body) for combatant in joined if (body := combatant.body)]


def _health(view: View, combatant: Combatant) -> float | None:
    if combatant.effects and (combatant.has(DYING) or view.rules.health.down(combatant)):
        return DOWN
    hp = combatant.hp
    if hp.in_words:
        return (hp.value + 1) / len(HEALTH_WORDS)
    return max(0, hp.value) / hp.maximum if hp.maximum else None
