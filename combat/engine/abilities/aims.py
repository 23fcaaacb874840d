"""The squares that are worth aiming an area at."""

from collections.abc import Sequence
from heapq import nlargest, nsmallest
from itertools import combinations, islice
from typing import NamedTuple

from combat.engine.abilities.areas import FROM_THE_USER, caught, is_meant, squares
from combat.engine.map.positions import require_body
from combat.engine.questions import NeedsChoice
from combat.engine.state.combatant import Combatant
from combat.grid.board import STEPS, WALL, Board, Body, Cell
from combat.grid.masks import STRIDE, Mask
from combat.grid.measure import distance
from combat.grid.sight import sees
from combat.sheets.abilities.model import Ability, Area
from combat.sheets.abilities.terms import AreaShape

AIM_MARKS = "🟥🟦🟩🟪"
_MOST_WANTED, _MOST_NEARBY, _MOST_TRIED = 8, 24, 12


class Aim(NamedTuple):
    square: Cell
    caught: Sequence[Combatant]
    wanted: int  # how many of them it is meant for
    squares: Mask

    @property
    def number(self) -> int:
        """The square as a button gives it in `Use.at`."""
        return self.square[1] * STRIDE + self.square[0]


class NeedsAim(NeedsChoice):
    """Asks where to aim an area. The aims are drawn, each in the colour of its mark in `AIM_MARKS`."""

    aims: Sequence[Aim] = ()


def aim_body(ability: Ability, user: Body, square: Cell) -> Body:
    """With no range, an area that is aimed at its user spreads from the whole of it."""
    return user if square == user.at and not ability.range else Body(square)


def can_aim(board: Board, ability: Ability, user: Body, square: Cell) -> bool:
    if square not in board or board[square] == WALL:
        return False
    if ability.area and ability.area.shape in FROM_THE_USER:
        return distance(user, Body(square)) > 0
    near = not ability.range or distance(user, Body(square)) <= int(ability.range.dice)
    return near and sees(board, user, Body(square))


def aim_at(
    board: Board, ability: Ability, area: Area, user: Combatant, square: Cell, known: Sequence[Combatant]
) -> Aim:
    """Whom of the `known` combatants the area would catch."""
    body, harmful = require_body(user), ability.is_harmful
    middle = aim_body(ability, body, square)
    covered = squares(board, area, body, middle)
    inside = caught(ability, user, covered, middle, known)
    return Aim(square, inside, sum(user.opposes(other) == harmful for other in inside), covered)


def best_aims(
    board: Board, ability: Ability, area: Area, user: Combatant, body: Body, known: Sequence[Combatant]
) -> list[Aim]:
    """Aims that each catch a different set of the `known` combatants. The best is first.

    An aim is left out if a better one catches all of its intended targets, and no other bystander.
    """
    harmful = ability.is_harmful
    placed = [
        (other, each)
        for other in known
        if (each := other.body) and not other.out and is_meant(ability, user, other)
    ]
    wanted = nsmallest(
        _MOST_WANTED,
        (each for other, each in placed if user.opposes(other) == harmful),
        key=lambda each: distance(body, each),
    )
    if area.shape in FROM_THE_USER:
        candidates = [each.at for each in wanted] + _between(wanted)
    elif area.shape is AreaShape.AURA or not ability.range:
        candidates = [body.at]
    else:
        candidates = _likely_middles(
            int(area.metres.dice), wanted, [(each, user.opposes(other) == harmful) for other, each in placed]
        )
    aims: dict[tuple[int, ...], Aim] = {}
    possible = (square for square in dict.fromkeys(candidates) if can_aim(board, ability, body, square))
    for square in islice(possible, _MOST_TRIED):
        aim = aim_at(board, ability, area, user, square, known)
        aims.setdefault(tuple(other.id for other in aim.caught), aim)
    useful = [aim for aim in aims.values() if aim.wanted or len(candidates) == 1 or area.lasts]
    useful.sort(key=lambda aim: _worth(aim.wanted, len(aim.caught) - aim.wanted), reverse=True)
    sets = [
        [
            {other.id for other in aim.caught if (user.opposes(other) == harmful) == meant}
            for meant in (True, False)
        ]
        for aim in useful
    ]
    return [
        aim
        for index, (aim, (meant, others)) in enumerate(zip(useful, sets, strict=True))
        if not any(meant <= more and others >= fewer for more, fewer in sets[:index])
    ]


def _worth(wanted: int, unwanted: int) -> int:
    return wanted - 2 * unwanted


def _between(bodies: Sequence[Body]) -> list[Cell]:
    return [
        ((one.at[0] + other.at[0]) // 2, (one.at[1] + other.at[1]) // 2)
        for one, other in combinations(bodies, 2)
    ]


def _likely_middles(metres: int, wanted: Sequence[Body], placed: Sequence[tuple[Body, bool]]) -> list[Cell]:
    """Squares to centre an area on: at, between and beside the `wanted`. The ranking ignores walls."""
    if not wanted:
        return []
    nearby = nsmallest(_MOST_NEARBY, placed, key=lambda pair: distance(wanted[0], pair[0]))
    aside = [
        (each.at[0] + x * (reach := 2 * metres // 3 if x and y else metres), each.at[1] + y * reach)
        for each in wanted[:4]
        for x, y in STEPS
    ]

    def worth(square: Cell) -> int:
        inside = [is_wanted for body, is_wanted in nearby if distance(Body(square), body) <= metres]
        return _worth(sum(inside), len(inside) - sum(inside))

    on_them = [each.at for each in wanted]
    ranked = nlargest(2 * _MOST_TRIED, dict.fromkeys([*on_them, *_between(wanted), *aside]), key=worth)
    return [*ranked[:4], *on_them, *ranked[4:]]
