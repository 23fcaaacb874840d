"""Marks what an action's events would tell of secret effects. `views.py` then leaves it out."""

from collections.abc import Container

from msgspec.structs import replace

from combat.engine.events import CoreEvent, Event
from combat.engine.rolls import Modifier, Roll
from combat.engine.state.fight import Fight

_START_OR_END = {kind.name for kind in (CoreEvent.EFFECT, CoreEvent.TIMED_EFFECT, CoreEvent.EFFECT_ENDED)}


def mark_secret_effects(events: list[Event], before: Fight, after: Fight) -> None:
    """Goes by name, so that no rule which names a condition has to ask whether it is secret."""
    npcs = {event.who.id for event in events if event.who and event.who.npc}
    secrets = {key: _secrets_of(key, before) | _secrets_of(key, after) for key in npcs}
    for index, event in enumerate(events):
        if event.who and event.who.npc and (names := secrets[event.who.id]):
            # Whether an effect's own start or end is secret is already known, and it may have an open twin.
            named = event.kind not in _START_OR_END and (event.what in names or event.text in names)
            roll = event.roll and _marked(event.roll, names)
            events[index] = replace(event, concealed=event.concealed or named, roll=roll)


def _secrets_of(key: int, fight: Fight) -> set[str]:
    combatant = fight.combatants.get(key)
    return combatant.secret_effects if combatant else set()


def _marked(roll: Roll, names: Container[str]) -> Roll:
    steps = (
        replace(step, secret=True, concealed=True)
        if isinstance(step, Modifier) and step.reason in names
        else step
        for step in roll.steps
    )
    return replace(roll, steps=tuple(steps))
