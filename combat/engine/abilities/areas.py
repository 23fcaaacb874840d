"""Who is in an ability's area."""

from collections.abc import Iterable

from combat.engine.state.abilities import Ongoing
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.grid import areas, masks
from combat.grid.board import Board, Body
from combat.grid.masks import Mask
from combat.grid.measure import distance
from combat.sheets.abilities.model import Ability, Area
from combat.sheets.abilities.terms import Allegiance, AreaShape

FROM_THE_USER = (AreaShape.CONE, AreaShape.LINE)


def squares(board: Board, area: Area, user: Body, aim: Body) -> Mask:
    metres = int(area.metres.dice)
    if area.shape is AreaShape.CONE:
        return areas.cone(board, user, aim, metres)
    if area.shape is AreaShape.LINE:
        return areas.line(board, user, aim, metres)
    return areas.burst(board, aim, metres)


def ongoing_squares(fight: Fight, ongoing: Ongoing) -> Mask | None:
    """`None` if it has no place on the map."""
    area, user, origin = ongoing.ability.area, fight.combatants.get(ongoing.user), ongoing.activation.origin
    if not (area and area.lasts and fight.board and user):
        return None
    if area.shape is AreaShape.AURA:
        middle = user.body
    else:
        middle = Body(origin) if origin and origin in fight.board else None
    return middle and squares(fight.board, area, middle, middle)


def difficult_ground(fight: Fight) -> Mask:
    found = 0
    for ongoing in fight.ongoing:
        if ongoing.ability.difficult:
            found |= ongoing_squares(fight, ongoing) or 0
    return found


def is_meant(ability: Ability, user: Combatant, other: Combatant) -> bool:
    """Whether the other is on a side that the ability is for."""
    if ability.allegiance == Allegiance.OTHERS:
        return other is not user
    return not ability.allegiance or (ability.allegiance == Allegiance.ENEMIES) == user.opposes(other)


def is_spared(ability: Ability, user: Combatant, other: Combatant, *, around_user: bool) -> bool:
    """A harmful area that spreads from its user leaves the user alone."""
    return (
        other.out
        or not is_meant(ability, user, other)
        or (other is user and around_user and ability.is_harmful)
    )


def caught(
    ability: Ability, user: Combatant, area: Mask, middle: Body, among: Iterable[Combatant]
) -> list[Combatant]:
    """Those in the area. If the ability limits its targets, those nearest to the middle."""
    found = [
        (other, body)
        for other in among
        if (body := other.body)
        and area & masks.overlapping(body)
        and not is_spared(ability, user, other, around_user=middle == user.body and not ability.range)
    ]
    if ability.targets:
        found = sorted(found, key=lambda pair: distance(middle, pair[1]))[: int(ability.targets.dice)]
    return [other for other, _body in found]
