"""Undo without rerunning rules: each action keeps the before and after of what it changed."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import fields

from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.state.game_data import read_game_data

_NEVER_UNDONE = {"combatants", "gm", "serial", "ids", "last_ended"}
_FIGHT_FIELDS = [name for name in Fight.__struct_fields__ if name not in _NEVER_UNDONE]


class Patch(Struct, omit_defaults=True):
    fight: dict[str, Any] = {}
    changed: dict[int, dict[str, Any]] = {}
    added: list[Combatant] = []
    removed: list[int] = []


def difference(before: Fight, after: Fight) -> tuple[Patch, Patch]:
    """The patch that undoes the change, and the patch that redoes it."""
    back, forward = Patch(), Patch()
    back.fight, forward.fight = _compare(before, after, _FIGHT_FIELDS)
    for key, new in after.combatants.items():
        old = before.combatants.get(key)
        if old is None:
            forward.added.append(new)
            back.removed.append(key)
        elif old != new:
            back.changed[key], forward.changed[key] = _compare(old, new, Combatant.__struct_fields__)
    for key in before.combatants.keys() - after.combatants.keys():
        back.added.append(before.combatants[key])
        forward.removed.append(key)
    return back, forward


def patched(fight: Fight, patch: Patch) -> Fight:
    """A copy of the fight with a patch applied. The patch comes from storage, so its values are JSON."""
    fight = fight.copy()
    _overwrite(fight, patch.fight)
    for key, values in patch.changed.items():
        _overwrite(fight.combatants[key], values)
    for key in patch.removed:
        del fight.combatants[key]
    fight.combatants.update({combatant.id: combatant for combatant in patch.added})
    if patch.added:
        fight.sort_combatants()
    return fight


def _compare(old: Struct, new: Struct, names: Iterable[str]) -> tuple[dict[str, Any], dict[str, Any]]:
    before, after = {}, {}
    for name in names:
        was, now = getattr(old, name), getattr(new, name)
        if was is not now and was != now:
            before[name], after[name] = was, now
    return before, after


def _overwrite(part: Struct, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(part, name, convert(value, _types(type(part))[name], str_keys=True, dec_hook=read_game_data))


@cache
def _types(struct: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in fields(struct)}
