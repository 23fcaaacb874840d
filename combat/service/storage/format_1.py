"""Turns a document of format 1, which release 0.1.0 wrote, into one of format 2. Both are plain JSON.

Format 1 kept each game's state in the engine's own fields, in tables keyed by strings. A log entry doesn't
say which game it is of, but no key was used by both.
"""

import re
from collections.abc import Callable
from typing import Any

from combat.rulesets import RULESETS
from combat.sheets.format_1 import upgrade_sheet, upgrade_spell

Plain = dict[str, Any]

_GAMES = [rules.vocabulary for rules in RULESETS.values()]
_WITCHER_COSTS = {"free", "movement", "action", "extra", "whole"}
_D20_COUNTS = {"opportunities", "strained"}
_D20_WEAR = {"temporary", "subdual"}
_D20_ACTIONS = {"move action", "standard action", "full-round action", "charge"}
_COMBATANT_NAMES = {
    "bonus": "initiative_bonus",
    "acted": "last_round",
    "home": "usual_place",
    "posed": "facing_set",
}


def upgrade(document: Plain) -> Plain:
    parts: dict[str, Callable[[Any], Any]] = {
        "fight": upgrade_fight,
        "events": lambda events: [_renamed(event, fact="kind") for event in events],
        "back": _patch,
        "forward": _patch,
        "action": upgrade_action,
        "load": upgrade_action,
        "sheet": _sheet,
        "state": _character_state,
        "sheets": lambda sheets: [
            upgrade(each) if "format" in each else _sheet_change(each) for each in sheets
        ],
    }
    return _converted(_renamed(document, condition="state"), **parts) | {"format": 2}


def upgrade_fight(fight: Plain) -> Plain:
    """A whole fight, or the fields of one that a patch holds."""
    return _converted(
        _renamed(fight, held="paused", free_actions="house_rules"),
        house_rules=lambda limit: _tagged("d20", free_actions=limit),
        combatants=lambda combatants: {key: _combatant(each) for key, each in combatants.items()},
        turns=lambda turns: [_turn(turn) for turn in turns],
        decisions=lambda decisions: [_decision(decision) for decision in decisions],
        paused=lambda paused: [
            _converted(_renamed(each, stamp="turn_serial"), action=upgrade_action) for each in paused
        ],
    )


def _patch(patch: Plain) -> Plain:
    return _converted(
        patch,
        fight=upgrade_fight,
        changed=lambda changed: {key: _combatant(fields) for key, fields in changed.items()},
        added=lambda added: [_combatant(combatant) for combatant in added],
    )


def upgrade_action(action: Plain) -> Plain:
    """Also for the buttons on cards that were posted then."""
    if action.get("do") == "cast":
        return _renamed(action, spell="ability") | {"do": "use"}
    return _converted(
        action, carried=_combatant, sheet=_sheet, npcs=lambda npcs: [_combatant(npc) for npc in npcs]
    )


def _sheet(sheet: Plain) -> Plain:
    return upgrade_sheet(sheet, _GAMES)


def _character_state(state: Plain) -> Plain:
    return _converted(_renamed(state, mark="link"), carried=_combatant)


def _sheet_change(change: Plain) -> Plain:
    return _converted(change, before=_character_state, after=_character_state)


def _combatant(old: Plain) -> Plain:
    """A combatant, or anything that holds some of its fields: a patch, a prepared NPC, a carried state."""
    new = _converted(
        _renamed(old, **_COMBATANT_NAMES, tally="counts", standing="choices"),
        effects=lambda effects: [_renamed(effect, typed="custom", eased="stabilised") for effect in effects],
        sheet=_sheet,
        counts=_counts,
        choices=lambda defence: _tagged("witcher", standing_defence=defence),
    )
    return new | _gear_and_wear(old["wear"]) if "wear" in old else new


def _counts(tally: dict[str, int]) -> Plain | None:
    if _D20_COUNTS.isdisjoint(tally):
        return _tagged("witcher", **_renamed(tally, **{"death saves": "death_saves"}))
    return _tagged("d20", **_converted(tally, strained=bool))


def _gear_and_wear(old: dict[str, int]) -> Plain:
    shots, reliability, rest = [], {}, {}
    for key, amount in old.items():
        if found := re.fullmatch(r"shots of (\d+) for (.*)", key, re.DOTALL):
            shots.append([found[2], int(found[1]), amount])
        elif key.startswith("reliability of "):
            reliability[key.removeprefix("reliability of ")] = amount
        else:
            rest[key] = amount
    gear = {"in_hand": rest.pop("in hand", 0), "shots": shots}
    if not _D20_WEAR.isdisjoint(rest):
        return {"gear": gear, "wear": _tagged("d20", **rest)}
    luck = rest.pop("LUCK", 0)
    return {"gear": gear, "wear": _tagged("witcher", luck=luck, armour=rest, reliability=reliability)}


def _turn(turn: Plain) -> Plain:
    return _converted(turn, progress=lambda all_: {key: _progress(each) for key, each in all_.items()})


def _progress(old: Plain) -> Plain:
    new = dict(old)
    spent, attack, provoked = new.pop("spent", []), new.pop("flurry", None), new.pop("provoked", [])
    # A Witcher turn began with a cost, and named its weapon. d20 numbered it.
    if (spent and spent[0] in _WITCHER_COSTS) or (attack and isinstance(attack["weapon"], str)):
        costs = [each for each in dict.fromkeys(spent) if each in _WITCHER_COSTS]
        activities = [each for each in dict.fromkeys(spent) if each not in _WITCHER_COSTS]
        return new | {"use": _tagged("witcher", costs=costs, activities=activities, attack=attack)}
    use = _tagged(
        "d20",
        actions=[each for each in spent if each in _D20_ACTIONS],
        free_actions=spent.count("free action"),
        moved="movement" in spent,
        stepped="1 m step" in spent,
        off_guard=spent[-1:] == ["off guard"],
        provoked=provoked,
        attack=attack,
    )
    return new | {"use": use}


def _decision(decision: Plain) -> Plain:
    def rolled_blow(blow: Plain) -> Plain:
        crushing = [trait for trait in (blow.get("weapon") or {}).get("traits", ()) if trait == "crushing"]
        if spell := blow.get("spell"):
            ability = upgrade_spell(spell, _GAMES)
            activation = {"ability": ability, "user": decision["about"][0], "cover": blow.get("cover", "")}
            blow = blow | {"activation": activation, "defences": [spell["defence"]]}
        return blow | {"game": "witcher", "situation": [*blow.get("situation", ()), *crushing]}

    return _converted(_renamed(decision, blow="pending"), pending=rolled_blow)


def _tagged(game: str, **fields: Any) -> Plain | None:
    given = {name: value for name, value in fields.items() if value}
    return {"game": game, **given} if given else None


def _renamed(plain: Plain, **names: str) -> Plain:
    return {names.get(name, name): value for name, value in plain.items()}


def _converted(plain: Plain, **converters: Callable[[Any], Any]) -> Plain:
    """Each converter is applied to the field of its name, if that is there."""
    return {
        name: converters[name](value) if name in converters and value is not None else value
        for name, value in plain.items()
    }
