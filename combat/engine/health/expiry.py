"""Letting effects run out."""

from collections.abc import Collection
from heapq import heappop, heappush
from itertools import compress, count
from operator import attrgetter, is_not

from combat.engine.context import ActionContext
from combat.engine.health.effects import end_effects
from combat.engine.state.clock import Moment
from combat.engine.state.combatant import Effect, TurnBoundary

_effects_of = attrgetter("effects")


class Expiry:
    """Ends effects as turns pass, while nobody joins or leaves.

    One `/next` can pass hundreds of turns. So the effects that end this round are listed once, and a
    combatant's are read again only if they change.
    """

    def __init__(self, context: ActionContext) -> None:
        self._context = context
        self._combatants = list(context.fight.combatants.values())
        self._listed_round: int | None = None
        self._listed: list[tuple[Effect, ...]] = []
        # Both give a combatant as its index in `_combatants`.
        self._by_moment: list[tuple[Moment, int]] = []  # a heap
        self._by_turn: dict[int, set[int]] = {}  # by the id of the one whose turn ends the effect

    def expire(self, *, starting: Collection[int] = (), ending: Collection[int] = ()) -> None:
        """Ends the effects whose time is up. `starting` and `ending` are the ids whose turns do so now."""
        now = self._context.fight.clock

        def should_end(effect: Effect) -> bool:
            if until := effect.until:
                return (
                    until.who in (starting if until.edge is TurnBoundary.START else ending)
                    and until.round <= now.round
                )
            return effect.ends is not None and effect.ends <= now

        self._list_changes(now.round)
        due = {index for key in (*starting, *ending) for index in self._by_turn.get(key, ())}
        while self._by_moment and self._by_moment[0][0] <= now:
            due.add(heappop(self._by_moment)[1])
        for index in sorted(due):
            if any(map(should_end, self._combatants[index].effects)):
                end_effects(self._context, self._combatants[index], should_end)

    def _list_changes(self, this_round: int) -> None:
        current = list(map(_effects_of, self._combatants))
        changed = map(is_not, current, self._listed) if this_round == self._listed_round else current
        for index in compress(count(), changed):
            for effect in current[index]:
                if effect.until:
                    self._by_turn.setdefault(effect.until.who, set()).add(index)
                elif effect.ends and effect.ends.round <= this_round:
                    heappush(self._by_moment, (effect.ends, index))
        self._listed, self._listed_round = current, this_round
