"""Events that say what an edit changed, from what to what."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.pools import note_pool_set
from combat.engine.state.combatant import Combatant, Gear
from combat.sheets.model import NO_SHEET, CoreStat, Sheet

_ITEMS = ("weapons", "armour", "abilities")
_OTHER_FIELDS = [field for field in Sheet.__struct_fields__ if field not in _ITEMS]


def note_edits(context: ActionContext, old: Combatant, new: Combatant, *, with_sheet: bool = True) -> None:
    """Adds an event for each difference. Only the GM sees those about an NPC."""
    for removed, added in revisions(old.sheet, new.sheet) if with_sheet else ():
        if removed == NO_SHEET:
            context.add_event(CoreEvent.SHEET_GAINED, new, revision=(added,), secret=True)
        elif added == NO_SHEET:
            context.add_event(CoreEvent.SHEET_LOST, new, revision=(removed,), secret=True)
        else:
            context.add_event(CoreEvent.SHEET_CHANGED, new, revision=(removed, added), secret=True)
    if old.wear or old.gear != Gear(old.gear.in_hand):  # with nothing used up, the sheet's events cover it
        was, now = context.rules.health.supplies(old), context.rules.health.supplies(new)
        for (what, name), amount in now.items():
            if (before := was.get((what, name), amount)) != amount:
                context.add_event(
                    CoreEvent.SUPPLY_CHANGED,
                    new,
                    what=what,
                    text=name,
                    before=before,
                    amount=amount,
                    secret=True,
                )
    for stat, pool, changed in ((CoreStat.HP, old.hp, new.hp), (CoreStat.STA, old.sta, new.sta)):
        if pool != changed and not new.npc:
            note_pool_set(context, new, stat, pool)


def revisions(old: Sheet, new: Sheet) -> Iterator[tuple[Sheet, Sheet]]:
    """What differs, as pairs of sheets: one for the numbers and traits, and one for each item."""
    if old is new:
        return
    others = [
        Sheet(**{field: _only_in(getattr(one, field), getattr(other, field)) for field in _OTHER_FIELDS})
        for one, other in ((old, new), (new, old))
    ]
    if others[0] != others[1]:
        yield others[0], others[1]
    for field in _ITEMS:
        before, after = (
            {item.name: item for item in _only_in(getattr(one, field), getattr(other, field))}
            for one, other in ((old, new), (new, old))
        )
        for name in before | after:
            yield _sheet_with(field, before.get(name)), _sheet_with(field, after.get(name))


def _only_in(one: Any, other: Any) -> Any:
    """What one field of a sheet holds that the other sheet's doesn't. If nothing, the field's empty value."""
    if isinstance(one, dict):
        return {key: value for key, value in one.items() if other.get(key) != value}
    if isinstance(one, tuple) and not any(isinstance(each, int) for each in one):
        return tuple(each for each in one if each not in other)
    if one != other:
        return one
    return None if one is None or isinstance(one, Struct) else type(one)()


def _sheet_with(field: str, item: object) -> Sheet:
    fields: dict[str, Any] = {field: (item,) if item else ()}
    return Sheet(**fields)
