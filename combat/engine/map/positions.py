"""Distance, sight, cover and melee: from the map if there is one, or else from the engagements."""

from collections.abc import Callable
from operator import attrgetter

from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.grid.board import Board, Body, Cell, Cover
from combat.grid.cover import cover_between
from combat.grid.measure import distance, facing_towards, flank, in_cone
from combat.grid.sight import sees
from combat.refusals import Refusal
from combat.text import Phrase, _

Reach = Callable[[Combatant], int]
LONGEST_REACH = 12  # metres; enemies farther off than this are not asked for their reach


class Positions:
    """With no map, only who is engaged with whom is known. The rest is left to an attack's options."""

    def __init__(self, fight: Fight, reach: Reach) -> None:
        self._fight, self._reach = fight, reach

    def melee_enemies(self, defender: Combatant) -> list[Combatant]:
        """The enemies in melee with the defender. Hidden ones are left out: counting would reveal them."""
        engaging = filter(attrgetter("engaging"), self._fight.combatants.values())
        return [
            other
            for other in engaging
            if other.opposes(defender) and not other.hidden and self._engages(other, defender)
        ]

    def distance(self, one: Combatant, other: Combatant) -> int | None:
        return None

    def in_sight(self, one: Combatant, other: Combatant) -> bool:
        return True

    def in_cone(self, viewer: Combatant, other: Combatant, degrees: int) -> bool | None:
        return None

    def cover(self, attacker: Combatant, target: Combatant) -> Cover | None:
        return None

    def flanks(self, attacker: Combatant, target: Combatant) -> bool:
        return False

    def objection(
        self, attacker: Combatant, target: Combatant, limit: int, metres: int | None = None
    ) -> Phrase | None:
        """Why the target is out of sight or range. `metres` overrides the map; a limit of 0 means none."""
        metres = self.distance(attacker, target) if metres is None else metres
        if not self.in_sight(attacker, target):
            return out_of_sight(target)
        return out_of_range(target.name, metres, limit) if metres is not None and limit else None

    def _engages(self, enemy: Combatant, defender: Combatant) -> bool:
        return defender.id in enemy.engaging and not enemy.out and self._reach(enemy) > 0


class GridPositions(Positions):
    """Anyone who has not been placed is treated as if there were no map."""

    def __init__(self, fight: Fight, reach: Reach, board: Board) -> None:
        super().__init__(fight, reach)
        self._board = board

    def distance(self, one: Combatant, other: Combatant) -> int | None:
        return distance(*pair) if (pair := bodies(one, other)) else None

    def in_sight(self, one: Combatant, other: Combatant) -> bool:
        return sees(self._board, *pair) if (pair := bodies(one, other)) else True

    def in_cone(self, viewer: Combatant, other: Combatant, degrees: int) -> bool | None:
        return in_cone(pair[0], viewer.facing, pair[1], degrees) if (pair := bodies(viewer, other)) else None

    def cover(self, attacker: Combatant, target: Combatant) -> Cover | None:
        """Adjacent combatants have no cover from each other, not even a wall's corner."""
        pair = bodies(attacker, target)
        return cover_between(self._board, *pair) if pair and distance(*pair) > 1 else None

    def melee_enemies(self, defender: Combatant) -> list[Combatant]:
        if not (body := defender.body):
            return super().melee_enemies(defender)
        return [
            other
            for other in self._nearby_enemies(defender, body)
            if (self._reaches(other, other.at, body) if other.at else self._engages(other, defender))
        ]

    def flanks(self, attacker: Combatant, target: Combatant) -> bool:
        if not (pair := bodies(attacker, target)):
            return False
        near, body = pair
        return any(
            other.id != attacker.id
            and other.at
            and flank(near, Body(other.at, other.size), body)
            and self._reaches(other, other.at, body)
            for other in self._nearby_enemies(target, body)
        )

    def _nearby_enemies(self, defender: Combatant, body: Body) -> list[Combatant]:
        """The enemies within `LONGEST_REACH`, and those who are not on the map."""
        (column, row), span = body.at, body.size + LONGEST_REACH
        return [
            other
            for other in self._fight.combatants.values()
            if other.side != defender.side and not other.hidden
            if not (at := other.at)
            or (
                at[0] < column + span
                and at[1] < row + span
                and max(column - at[0], row - at[1]) < other.size + LONGEST_REACH
            )
        ]

    def _reaches(self, enemy: Combatant, at: Cell, body: Body) -> bool:
        reach = min(self._reach(enemy), LONGEST_REACH)
        if not reach or max(at[0] - body.at[0], at[1] - body.at[1]) >= body.size + reach:
            return False
        enemy_body = Body(at, enemy.size)
        return distance(enemy_body, body) <= reach and not enemy.out and sees(self._board, enemy_body, body)


def positions_for(fight: Fight, reach: Reach) -> Positions:
    return GridPositions(fight, reach, fight.board) if fight.board else Positions(fight, reach)


def require_board(fight: Fight) -> Board:
    if fight.board is None:
        raise Refusal(_("This fight has no map. The GM makes one with `/map create`."))
    return fight.board


def require_body(combatant: Combatant) -> Body:
    if (body := combatant.body) is None:
        raise Refusal(
            _("{name} is not on the map. The GM places tokens with `/map place`.", name=combatant.name)
        )
    return body


def bodies(one: Combatant, other: Combatant) -> tuple[Body, Body] | None:
    """The squares of both combatants, or `None` unless both are on the map."""
    first, second = one.body, other.body
    return (first, second) if first and second else None


def turn_towards(combatant: Combatant, other: Combatant) -> None:
    if pair := bodies(combatant, other):
        combatant.facing = facing_towards(*pair, otherwise=combatant.facing)


def out_of_sight(target: Combatant) -> Phrase:
    return _("There is no line of sight to {name}.", name=target.name)


def out_of_range(name: str, metres: int, limit: int) -> Phrase | None:
    if metres <= limit:
        return None
    return _("{name} is {metres} m away, and this reaches {limit} m.", name=name, metres=metres, limit=limit)
