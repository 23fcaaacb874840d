"""What the rules ask about position. The list of engagements answers, or the map where there is one."""

from collections.abc import Callable, Iterator

from combat.engine.combatant import Combatant
from combat.engine.encounter import Encounter
from combat.grid.board import Board, Body, Cover
from combat.grid.cover import cover_between
from combat.grid.measure import distance, facing_towards, flank, in_cone
from combat.grid.sight import sees
from combat.words import Phrase, _

Reach = Callable[[Combatant], int]
_LONGEST_REACH = 12  # spares asking every far-off combatant for its own


class Ground:
    """With no map, only who is engaged with whom is known. The rest is left to an attack's options."""

    def __init__(self, fight: Encounter, reach: Reach) -> None:
        self._fight, self._reach = fight, reach

    def pressing(self, defender: Combatant) -> list[Combatant]:
        """The enemies who stand in melee with it. The hidden never count, since that would show."""
        return [
            other
            for other in self._fight.combatants.values()
            if other.side != defender.side
            and self._presses(other, defender)
            and not (other.hidden or other.out)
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
        """Why the target can't be got at. A given distance wins over the map; a limit of 0 is none."""
        metres = self.distance(attacker, target) if metres is None else metres
        if not self.in_sight(attacker, target):
            return out_of_sight(target)
        if metres is None or not limit or metres <= limit:
            return None
        return _(
            "{name} is {metres} m away, and this reaches {limit} m.",
            name=target.name,
            metres=metres,
            limit=limit,
        )

    def targets(self, attacker: Combatant, limit: int) -> Iterator[Combatant]:
        """The enemies to offer: those it can get at or, if it can get at none, all, to be told why."""
        enemies = self._fight.enemies(attacker)
        near = [enemy for enemy in enemies if not self.objection(attacker, enemy, limit)]
        yield from enemies if all(enemy.hidden for enemy in near) else near

    def _presses(self, enemy: Combatant, defender: Combatant) -> bool:
        return defender.id in enemy.engaging and self._reach(enemy) > 0


class Grid(Ground):
    """Anyone who has not been placed is treated as if there were no map."""

    def __init__(self, fight: Encounter, reach: Reach, board: Board) -> None:
        super().__init__(fight, reach)
        self._board = board

    def distance(self, one: Combatant, other: Combatant) -> int | None:
        return distance(*pair) if (pair := bodies(one, other)) else None

    def in_sight(self, one: Combatant, other: Combatant) -> bool:
        return sees(self._board, *pair) if (pair := bodies(one, other)) else True

    def in_cone(self, viewer: Combatant, other: Combatant, degrees: int) -> bool | None:
        return in_cone(pair[0], viewer.facing, pair[1], degrees) if (pair := bodies(viewer, other)) else None

    def cover(self, attacker: Combatant, target: Combatant) -> Cover | None:
        """Nothing stands between neighbours, not even a wall's corner."""
        pair = bodies(attacker, target)
        return cover_between(self._board, *pair) if pair and distance(*pair) > 1 else None

    def flanks(self, attacker: Combatant, target: Combatant) -> bool:
        if not (pair := bodies(attacker, target)):
            return False
        allies = (other.body for other in self.pressing(target) if other.id != attacker.id)
        return any(ally and flank(pair[0], ally, pair[1]) for ally in allies)

    def _presses(self, enemy: Combatant, defender: Combatant) -> bool:
        if not (pair := bodies(enemy, defender)):
            return super()._presses(enemy, defender)
        gap = max(1, distance(*pair))
        return gap <= _LONGEST_REACH and gap <= self._reach(enemy) and sees(self._board, *pair)


def survey(fight: Encounter, reach: Reach) -> Ground:
    return Grid(fight, reach, fight.board) if fight.board else Ground(fight, reach)


def bodies(one: Combatant, other: Combatant) -> tuple[Body, Body] | None:
    first, second = one.body, other.body
    return (first, second) if first and second else None


def turn_towards(combatant: Combatant, other: Combatant) -> None:
    if pair := bodies(combatant, other):
        combatant.facing = facing_towards(*pair, otherwise=combatant.facing)


def out_of_sight(target: Combatant) -> Phrase:
    return _("There is no line of sight to {name}.", name=target.name)
