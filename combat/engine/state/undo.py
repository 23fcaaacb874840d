"""Undo without rerunning rules: each action keeps the before and after of what it changed."""

from collections.abc import Container
from functools import cache
from itertools import compress
from operator import is_not
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import astuple, fields, replace

from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Fight
from combat.engine.state.game_data import read_game_data
from combat.sheets.model import Sheet

_NEVER_UNDONE = {"combatants", "gm", "serial", "ids", "last_ended"}


# A patch gives a list of effects as the new ones, and the start and stop of each run of those that stay.
_EffectsPatch = list[Effect | tuple[int, int]]


class Patch(Struct, omit_defaults=True):
    fight: dict[str, Any] = {}
    changed: dict[int, dict[str, Any]] = {}
    added: list[Combatant] = []
    removed: list[int] = []


def difference(before: Fight, after: Fight) -> tuple[Patch, Patch]:
    """The patch that undoes the change, and the patch that redoes it."""
    back, forward = Patch(), Patch()
    back.fight, forward.fight = _compare(before, after, _NEVER_UNDONE)
    for key, new in after.combatants.items():
        old = before.combatants.get(key)
        if old is None:
            forward.added.append(new)
            back.removed.append(key)
        elif old != new:
            back.changed[key], forward.changed[key] = _compare_combatants(old, new)
    for key in before.combatants.keys() - after.combatants.keys():
        back.added.append(before.combatants[key])
        forward.removed.append(key)
    return back, forward


def patched(fight: Fight, patch: Patch) -> Fight:
    """A copy of the fight with a patch applied. The patch comes from storage, so its values are JSON."""
    fight = fight.copy()
    _overwrite(fight, patch.fight)
    for key, values in patch.changed.items():
        _patch_combatant(fight.combatants[key], values)
    for key in patch.removed:
        del fight.combatants[key]
    fight.combatants.update({combatant.id: combatant for combatant in patch.added})
    if patch.added:
        fight.sort_combatants()
    return fight


def _compare(old: Struct, new: Struct, but: Container[str] = ()) -> tuple[dict[str, Any], dict[str, Any]]:
    """The old and new values of the fields that differ. Rules don't copy what they keep."""
    before, after = {}, {}
    for name in compress(old.__struct_fields__, map(is_not, astuple(old), astuple(new))):
        was, now = getattr(old, name), getattr(new, name)
        if name not in but and was != now:
            before[name], after[name] = was, now
    return before, after


def _compare_combatants(old: Combatant, new: Combatant) -> tuple[dict[str, Any], dict[str, Any]]:
    """Effects and sheets can be large, so only their changes are kept."""
    before, after = _compare(old, new)
    if "effects" in before:
        before["effects"] = _effects_patch(new.effects, old.effects)
        after["effects"] = _effects_patch(old.effects, new.effects)
    if "sheet" in before:
        del before["sheet"], after["sheet"]
        before["sheet_fields"], after["sheet_fields"] = _compare(old.sheet, new.sheet)
    return before, after


def _patch_combatant(combatant: Combatant, values: dict[str, Any]) -> None:
    """Release 0.1.0 stored the whole `sheet`, and effects with no runs."""
    others = dict(values)
    if (parts := others.pop("effects", None)) is not None:
        combatant.effects = _patched_effects(combatant.effects, convert(parts, _EffectsPatch))
    if sheet_fields := others.pop("sheet_fields", None):
        combatant.sheet = replace(combatant.sheet, **_typed(Sheet, sheet_fields))
    _overwrite(combatant, others)


def _effects_patch(present: tuple[Effect, ...], wanted: tuple[Effect, ...]) -> _EffectsPatch:
    indexes = {id(effect): index for index, effect in enumerate(present)}  # rules don't copy what they keep
    parts: _EffectsPatch = []
    for effect in wanted:
        if (index := indexes.get(id(effect))) is None:
            parts.append(effect)
        elif parts and isinstance(run := parts[-1], tuple) and run[1] == index:
            parts[-1] = (run[0], index + 1)
        else:
            parts.append((index, index + 1))
    return parts


def _patched_effects(present: tuple[Effect, ...], parts: _EffectsPatch) -> tuple[Effect, ...]:
    runs = (present[slice(*part)] if isinstance(part, tuple) else (part,) for part in parts)
    return tuple(effect for run in runs for effect in run)


def _overwrite(part: Struct, values: dict[str, Any]) -> None:
    for name, value in _typed(type(part), values).items():
        setattr(part, name, value)


def _typed(struct: type[Struct], values: dict[str, Any]) -> dict[str, Any]:
    return {
        name: convert(value, _types(struct)[name], str_keys=True, dec_hook=read_game_data)
        for name, value in values.items()
    }


@cache
def _types(struct: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in fields(struct)}
