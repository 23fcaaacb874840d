"""Reading what follows the name of a weapon or a piece of armour."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from combat.sheets.abilities.model import Inflict
from combat.sheets.grammar.cursor import Cursor, plain_dice, read_terms, required
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.grammar.tokens import Shape
from combat.sheets.model import Armour, ExtraDamage, Weapon

Item: TypeAlias = Weapon | Armour
Properties: TypeAlias = list[tuple[str, Any]]  # fields of the model with their values, as typed
Reader: TypeAlias = Callable[[Cursor, Properties], Properties | None]

# The fields that are typed as a keyword and a number, such as `accuracy 1`.
KEYWORD_FIELDS: dict[type[Item], dict[Keyword, str]] = {
    Weapon: {
        Keyword.SINGLE: "single",
        Keyword.STRIKES: "strikes",
        Keyword.ACCURACY: "accuracy",
        Keyword.ENHANCEMENT: "enhancement",
        Keyword.RELIABILITY: "reliability",
        Keyword.AMMUNITION: "ammunition",
    },
    Armour: {Keyword.STOPPING: "stopping", Keyword.ENCUMBRANCE: "encumbrance"},
}
_LAST_DICE = re.compile(r"(.*d.*)\+([0-9]+d[^d]*)")


def _has(properties: Properties, field: str) -> bool:
    return any(known == field for known, _value in properties)


def _keyword_numbers(words: dict[Keyword, str]) -> Reader:
    def read(cursor: Cursor, _properties: Properties) -> Properties | None:
        word = cursor.word(*words)
        return [(words[word], cursor.number())] if word else None

    return read


def _term_reader(field: str, group: str) -> Reader:
    """A reader of one term from a group of the vocabulary, with no keyword before it."""

    def read(cursor: Cursor, _properties: Properties) -> Properties | None:
        found = cursor.term(getattr(cursor.vocabulary, group))
        return [(field, found)] if found else None

    return read


def _amount(cursor: Cursor, properties: Properties) -> str | None:
    """Dice, or a fixed amount that is not the start of `20m`."""
    if dice := cursor.take(Shape.DICE):
        # In `1d8 +3` the number is an attack bonus only if the weapon still lacks one.
        open_to_bonus = "bonuses" in cursor.vocabulary.fields and not _has(properties, "bonuses")
        if cursor.shape is Shape.SIGNED and not open_to_bonus:
            dice += f"{cursor.number():+}"
        return plain_dice(dice)
    fixed = cursor.take(Shape.NUMBER)
    return plain_dice(fixed) if fixed and not cursor.sees((Keyword.METRES, Keyword.FEET)) else None


def _damage(cursor: Cursor, properties: Properties) -> Properties | None:
    if cursor.word(Keyword.DAMAGE) or cursor.shape is Shape.DICE:
        fixed = cursor.take(Shape.NUMBER)
        return [("damage", plain_dice(fixed) if fixed else required(_amount(cursor, properties)))]
    return None


def _damage_then_kind(cursor: Cursor, properties: Properties) -> Properties | None:
    """Extra damage as `1d8 plus 1d6 fire` or `1d8+1d6 fire`."""
    added = cursor.word(Keyword.AND)
    dice = _amount(cursor, properties) if added or cursor.shape is Shape.DICE else None
    if not dice or not (kind := cursor.term(cursor.vocabulary.damage_types)):
        return None
    if _has(properties, "damage"):
        return [("extras", ExtraDamage(dice, kind))]
    joined = None if cursor.shape is Shape.DICE else _LAST_DICE.fullmatch(dice)
    return [("damage", joined[1]), ("extras", ExtraDamage(joined[2], kind))] if joined else None


def _kind_then_damage(cursor: Cursor, properties: Properties) -> Properties | None:
    kind = cursor.term(cursor.vocabulary.damage_types)
    dice = kind and _amount(cursor, properties)
    return [("extras", ExtraDamage(dice, kind))] if kind and dice else None


def _bonuses(cursor: Cursor, _properties: Properties) -> Properties | None:
    cursor.word(Keyword.MELEE)
    listed = cursor.take(Shape.SIGNED)
    if not listed:
        return None
    cursor.word(Keyword.MELEE)
    return [("bonuses", tuple(map(int, listed.replace(" ", "").split("/"))))]


def _critical(cursor: Cursor, _properties: Properties) -> Properties | None:
    if not cursor.word(Keyword.CRITICAL):
        cursor.mark("/")
    if threat := cursor.take(Shape.THREAT):
        return [("threat", int(threat.partition("-")[0]))]
    times = cursor.take(Shape.TIMES)
    return [("multiplier", int(times[1:]))] if times else None


def _range(cursor: Cursor, _properties: Properties) -> Properties | None:
    start = cursor.at
    if cursor.word(Keyword.RANGE):
        return [("range", cursor.distance(start))]
    metres = cursor.metres(cursor.number()) if cursor.shape is Shape.NUMBER else None
    return None if metres is None else [("range", metres)]


def _oil(cursor: Cursor, _properties: Properties) -> Properties | None:
    kinds = cursor.vocabulary.oils
    if cursor.word(Keyword.OIL):
        return [("oil", required(cursor.term(kinds)))]
    kind = cursor.term(kinds)
    return [("oil", kind)] if kind and cursor.word(Keyword.OIL) else None


def _chance(cursor: Cursor, _properties: Properties) -> Properties | None:
    percent = cursor.take(Shape.PERCENT)
    condition = cursor.term(cursor.vocabulary.conditions)
    percent = condition and (percent or cursor.take(Shape.PERCENT))
    return [("inflicts", Inflict(condition, int(percent[:-1])))] if condition and percent else None


def _covers(cursor: Cursor, _properties: Properties) -> Properties | None:
    """`torso`, `on torso` or `and arms`."""
    if not cursor.word(Keyword.TO, Keyword.AND):
        cursor.mark("&")
    zone = cursor.term(cursor.vocabulary.zones)
    return [("covers", zone)] if zone else None


def _resists(cursor: Cursor, _properties: Properties) -> Properties | None:
    if not cursor.word(Keyword.RESISTS):
        return None
    kinds = cursor.vocabulary.damage_types | cursor.vocabulary.conditions
    return [("resists", kind) for kind in read_terms(cursor, kinds)]


class Grammar(NamedTuple):
    word: Keyword
    field: str  # of the sheet
    readers: tuple[Reader, ...]  # tried in order


GRAMMARS: dict[type[Item], Grammar] = {
    Weapon: Grammar(
        Keyword.WEAPON,
        "weapons",
        (
            _bonuses,
            _damage_then_kind,
            _damage,
            _term_reader("skill", "weapon_skills"),
            _critical,
            _range,
            _chance,
            _kind_then_damage,
            _term_reader("traits", "weapon_traits"),
            _keyword_numbers(KEYWORD_FIELDS[Weapon]),
            _oil,
        ),
    ),
    Armour: Grammar(
        Keyword.ARMOUR,
        "armour",
        (
            _keyword_numbers(KEYWORD_FIELDS[Armour]),
            _covers,
            _term_reader("traits", "armour_traits"),
            _resists,
        ),
    ),
}


def read_property(cursor: Cursor, kind: type[Item], properties: Properties) -> Properties | None:
    """The one property that comes next. If there is none, the cursor stays where it is."""
    start = cursor.at
    if cursor.at_unknown_word:
        return None
    for reader in GRAMMARS[kind].readers:
        found = reader(cursor, properties)
        if found and all(field in cursor.vocabulary.fields for field, _value in found):
            return found
        cursor.at = start
    return None
