"""Turns a sheet as release 0.1.0 stored or exported it into today's. Both are plain JSON.

Its spells were flat records, where a sheet now has abilities.
"""

from collections.abc import Collection
from typing import Any

from msgspec import Struct, convert, json

from combat.sheets.abilities.model import (
    Ability,
    AbilityPart,
    Duration,
    Harm,
    Healing,
    Inflict,
    Quantity,
    Result,
    Test,
)
from combat.sheets.abilities.terms import Word
from combat.sheets.vocabulary import Vocabulary


class _Spell(Struct, forbid_unknown_fields=True):
    name: str
    cost: int = 0
    defence: str = ""
    dc: int | None = None
    damage: str = ""
    kind: str = ""
    half: bool = False
    condition: str = ""
    rounds: int = 0
    targets: int = 0
    range: int = 0
    casting: str = ""


def upgrade_sheet(sheet: dict[str, Any], games: Collection[Vocabulary]) -> dict[str, Any]:
    """`games` are those that it could be of. A log entry doesn't say which."""
    if "spells" not in sheet:
        return sheet
    numbers = convert(sheet.get("numbers", {}), dict[str, Any])
    fitting = [game for game in games if game.numbers.keys() >= numbers.keys()] or games
    abilities = [upgrade_spell(spell, fitting) for spell in convert(sheet["spells"], list[Any])]
    return {name: value for name, value in sheet.items() if name != "spells"} | {"abilities": abilities}


def upgrade_spell(plain: Any, games: Collection[Vocabulary]) -> Any:
    spell, results = convert(plain, _Spell), list[Result]()
    kinds = (spell.kind,) if spell.kind and spell.kind != Word.HEALING else ()
    if spell.damage:
        amount = Quantity(spell.damage)
        results.append(Healing(amount) if spell.kind == Word.HEALING else Harm(amount, kinds))
    if spell.condition or spell.rounds:
        # Where the game is in doubt it is custom, which is run as the condition of that name if there is one.
        fitting = [game for game in games if not spell.defence or spell.defence in game.defences]
        custom = not (fitting and all(spell.condition in game.conditions for game in fitting))
        duration = Duration(Quantity(str(spell.rounds))) if spell.rounds else None
        results.append(Inflict(spell.condition or spell.name, custom=custom, duration=duration))
    test = Test(against=(spell.defence,), dc=spell.dc, half=spell.half) if spell.defence else None
    part = AbilityPart(tuple(results), test, natures=() if spell.damage else kinds)
    ability = Ability(
        spell.name,
        parts=() if part == AbilityPart() else (part,),
        action=spell.casting,
        cost=spell.cost,
        targets=Quantity(str(spell.targets)) if spell.targets else None,
        range=Quantity(str(spell.range)) if spell.range else None,
    )
    return json.decode(json.encode(ability))
