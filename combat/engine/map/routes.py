"""Planning moves on the map: who is in the way, and who would be provoked."""

from collections.abc import Hashable, Iterator
from copy import copy
from functools import cache, cached_property, reduce
from operator import or_

from msgspec.structs import replace

from combat.engine.abilities.areas import difficult_ground
from combat.engine.context import ActionContext
from combat.engine.map.positions import LONGEST_REACH, Reach, require_board, require_body
from combat.engine.secrets.views import NpcDetail, players_view
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.grid import masks
from combat.grid.board import Body, Cell
from combat.grid.masks import Mask, Occupancy
from combat.grid.paths import Crowd, Path, Search, Terrain, Threats, unthreatened, within_reach


def crowd(fight: Fight, mover: Combatant, *, sees_hidden: bool) -> Crowd:
    """Enemies block the mover's way, allies can be passed, and those out of the fight are ignored."""
    blocking: list[Body] = []
    passable: list[Body] = []
    for other, body in standing(fight):
        if other.id != mover.id and (sees_hidden or not other.hidden):
            (blocking if other.opposes(mover) else passable).append(body)
    return Crowd(blocking, passable, difficult_ground(fight))


def standing(fight: Fight) -> Iterator[tuple[Combatant, Body]]:
    """The combatants that are on the map and still in the fight."""
    return ((c, body) for c in fight.combatants.values() if (body := c.body) and not c.out)


class Routes:
    """Pathfinding for one side during one action. Searches are cached and shared among its movers."""

    def __init__(self, context: ActionContext, side: str) -> None:
        self._context, self._side, self._board = context, side, require_board(context.fight)
        self._enemies: list[Body] = []
        self._allies: dict[int, Body] = {}
        self._hidden: dict[int, Body] = {}
        for other, body in standing(context.fight):
            if other.hidden and not context.is_gm:
                self._hidden[other.id] = body
            elif other.side == side:
                self._allies[other.id] = body
            else:
                self._enemies.append(body)
        self._ally_squares = Occupancy(self._allies.values())
        self._difficult = difficult_ground(context.fight)
        self._terrains: dict[int, Terrain] = {}
        self._searches: dict[tuple[Terrain, Body, int], Search] = {}
        self._threats: dict[Hashable, Threats] = {}

    def vacate(self, mover: Combatant) -> None:
        """Frees the mover's own squares, so that it doesn't block itself."""
        self._hidden.pop(mover.id, None)
        if body := self._allies.pop(mover.id, None):
            self._ally_squares.remove(body)

    def reserve(self, mover: Combatant, at: Cell) -> None:
        """Marks where the mover will stop, so that later movers stop elsewhere."""
        self.vacate(mover)
        self._allies[mover.id] = Body(at, mover.size)
        self._ally_squares.add(self._allies[mover.id])

    def passable(self, mover: Combatant) -> Mask:
        """The squares that the mover can really enter, counting hidden combatants as obstacles."""
        return self._terrain(mover.size).passable & ~masks.occupied(self._hidden.values(), mover.size)

    def free(self, mover: Combatant) -> Mask:
        """The squares where the mover can stop, as far as the caller knows."""
        return self._terrain(mover.size).free & ~masks.touching(self._ally_squares.squares, mover.size)

    def threatened(self, mover: Combatant) -> Mask:
        """The only squares that the mover might provoke an attack by leaving."""
        return -1 if mover.id in self._engaged else masks.touching(self._in_enemy_reach, mover.size)

    def towards(
        self,
        mover: Combatant,
        target: Body,
        reach: int,
        limit: int | None = None,
        threats: Threats = unthreatened,
    ) -> Path | None:
        """A path to a free square within reach of the target or, if allies fill them all, to an ally's."""
        body, parity = require_body(mover), self._context.fight.progress(mover).diagonals
        terrain, free = self._terrain(body.size), self.free(mover)
        if not terrain.passable & masks.bit(body.at):
            terrain = Terrain(self._board, body.size, Crowd(self._enemies, (), self._difficult), body.at)
        key = terrain, target, reach
        if key not in self._searches:
            goals = within_reach(self._board, body.size, target, reach) & terrain.free
            self._searches[key] = Search(terrain, goals & free or goals)
        search = self._searches[key]
        path = search.path(body, target, parity, threats, limit)
        # Search again only if the path ends on a goal that an ally has taken since the search.
        if path and masks.bit(path[-1].at) & search.goals & ~free and search.goals & free:
            again = Search(terrain, search.goals & free)
            if detour := again.path(body, target, parity, threats, limit):
                self._searches[key] = again
                return detour
            search.goals = 0  # the free goals are unreachable, so later movers skip this retry
        return path

    def threats(self, mover: Combatant, safe: int = 0) -> Threats:
        """Whom leaving each square would provoke. For a player's combatant, judged by the players' view."""
        progress = self._context.fight.progress(mover)
        kind = mover.size, mover.npc, mover.hidden, mover.effects, progress.use
        if kind not in self._threats:
            self._threats[kind] = cache(self._provocation_test(mover))
        threats, start = self._threats[kind], mover.at
        return (lambda cell: frozenset() if cell == start else threats(cell)) if safe else threats

    def _provocation_test(self, mover: Combatant) -> Threats:
        """Runs the game's `provoke` for a square, on a copy of the fight without the enemies out of reach."""
        known = copy(self._context.fight if mover.npc else self._players_view)
        known.decisions = ()
        zones = {
            key: masks.touching(zone, mover.size)
            for key, zone in _enemy_reach(known, self._side, self._context.rules.movement.reach).items()
        }
        all_zones = reduce(or_, zones.values(), 0)
        others = {key: c for key, c in known.combatants.items() if key not in zones or known.acting(c)}

        def provoked(cell: Cell) -> frozenset[int]:
            if not all_zones & (place := masks.bit(cell)):
                return frozenset()
            trial = copy(self._context)
            trial.fight, trial.events = copy(known), []
            trial.fight.combatants = others | {
                key: known.combatants[key] for key in zones if zones[key] & place
            }
            trial.rules.movement.provoke(trial, replace(mover, at=cell))
            return frozenset(decision.who for decision in trial.fight.decisions)

        return provoked

    def _terrain(self, size: int) -> Terrain:
        if size not in self._terrains:
            self._terrains[size] = Terrain(self._board, size, Crowd(self._enemies, (), self._difficult))
        return self._terrains[size]

    @cached_property
    def _in_enemy_reach(self) -> Mask:
        return reduce(
            or_, _enemy_reach(self._context.fight, self._side, self._context.rules.movement.reach).values(), 0
        )

    @cached_property
    def _players_view(self) -> Fight:
        return players_view(self._context.fight, NpcDetail.NOTHING)

    @cached_property
    def _engaged(self) -> set[int]:
        """The ids of the combatants engaged by someone who is not on the map."""
        return {key for c in self._context.fight.combatants.values() if not c.at for key in c.engaging}


def _enemy_reach(fight: Fight, side: str, reach: Reach) -> dict[int, Mask]:
    """The squares within each enemy's reach, whatever lies between."""
    return {
        other.id: masks.within(body, min(reach(other), LONGEST_REACH))
        for other, body in standing(fight)
        if other.side != side
    }
