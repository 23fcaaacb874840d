"""Writes a large card in a thread. Most cards cost less than switching to one."""

from collections.abc import Callable
from operator import attrgetter
from typing import TypeVar

from combat.service import View
from combat.service.workers import TURNS

Result = TypeVar("Result")

_MOST_EVENTS, _MOST_ACTING, _MOST_EFFECTS = 25, 20, 1000  # that are written on the event loop
_effects_of = attrgetter("effects")


async def rendered(view: View, write: Callable[[], Result]) -> Result:
    """Calls `write`, which makes some part of a card from this view."""
    return await TURNS.run(write) if _is_large(view) else write()


def _is_large(view: View) -> bool:
    fight = view.fight
    return (
        len(view.events) > _MOST_EVENTS
        or max(len(fight.actors), len(fight.decisions)) > _MOST_ACTING
        or sum(map(len, map(_effects_of, fight.combatants.values()))) > _MOST_EFFECTS
    )
