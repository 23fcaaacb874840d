"""Reading what follows the name of a weapon, a piece of armour or a spell."""

import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple, TypeAlias

from combat.names import clean
from combat.sheets.cursor import Cursor, Stuck, plain_dice
from combat.sheets.keywords import Word
from combat.sheets.model import Armour, Chance, Extra, Spell, Weapon
from combat.sheets.tokens import Shape

Item: TypeAlias = Weapon | Armour | Spell
Facts: TypeAlias = list[tuple[str, Any]]  # fields of the model with their values, as typed
Reader: TypeAlias = Callable[[Cursor, Facts], Facts | None]

# The numbers that follow a word of their own.
KEYED: dict[type[Item], dict[Word, str]] = {
    Weapon: {
        Word.SINGLE: "single",
        Word.STRIKES: "strikes",
        Word.ACCURACY: "accuracy",
        Word.ENHANCEMENT: "enhancement",
        Word.RELIABILITY: "reliability",
        Word.AMMUNITION: "ammunition",
    },
    Armour: {Word.STOPPING: "stopping", Word.ENCUMBRANCE: "encumbrance"},
    Spell: {Word.COST: "cost", Word.DC: "dc"},
}
_COUNTED = {Word.ROUNDS: "rounds", Word.TARGETS: "targets"}
_LAST_HANDFUL = re.compile(r"(.*d.*)\+([0-9]+d[^d]*)")


def _has(facts: Facts, field: str) -> bool:
    return any(known == field for known, _value in facts)


def _needed(found: str | None) -> str:
    if found is None:
        raise Stuck
    return found


def _keyed(words: dict[Word, str]) -> Reader:
    def read(cursor: Cursor, _facts: Facts) -> Facts | None:
        word = cursor.word(*words)
        return [(words[word], cursor.number())] if word else None

    return read


def _listed(field: str, group: str) -> Reader:
    """A bare term from one of the vocabulary's groups."""

    def read(cursor: Cursor, _facts: Facts) -> Facts | None:
        found = cursor.term(getattr(cursor.vocabulary, group))
        return [(field, found)] if found else None

    return read


def _amount(cursor: Cursor, facts: Facts) -> str | None:
    """Dice, or a fixed amount that is not the start of `20m`."""
    if dice := cursor.take(Shape.DICE):
        # In `1d8 +3` the number is an attack bonus only if the weapon still lacks one.
        open_to_bonus = "bonuses" in cursor.vocabulary.fields and not _has(facts, "bonuses")
        if cursor.shape is Shape.SIGNED and not open_to_bonus:
            dice += f"{cursor.number():+}"
        return plain_dice(dice)
    fixed = cursor.take(Shape.NUMBER)
    return plain_dice(fixed) if fixed and not cursor.sees((Word.METRES, Word.FEET)) else None


def _damage(cursor: Cursor, facts: Facts) -> Facts | None:
    if cursor.word(Word.DAMAGE) or cursor.shape is Shape.DICE:
        fixed = cursor.take(Shape.NUMBER)
        return [("damage", plain_dice(fixed) if fixed else _needed(_amount(cursor, facts)))]
    return None


def _spell_damage(cursor: Cursor, _facts: Facts) -> Facts | None:
    return _damage(cursor, [("bonuses", ())])  # a spell is never open to an attack bonus


def _damage_then_kind(cursor: Cursor, facts: Facts) -> Facts | None:
    """Extra damage as `1d8 plus 1d6 fire` or `1d8+1d6 fire`."""
    added = cursor.word(Word.AND)
    dice = _amount(cursor, facts) if added or cursor.shape is Shape.DICE else None
    if not dice or not (kind := cursor.term(cursor.vocabulary.harms)):
        return None
    if _has(facts, "damage"):
        return [("extras", Extra(dice, kind))]
    joined = None if cursor.shape is Shape.DICE else _LAST_HANDFUL.fullmatch(dice)
    return [("damage", joined[1]), ("extras", Extra(joined[2], kind))] if joined else None


def _kind_then_damage(cursor: Cursor, facts: Facts) -> Facts | None:
    kind = cursor.term(cursor.vocabulary.harms)
    dice = kind and _amount(cursor, facts)
    return [("extras", Extra(dice, kind))] if kind and dice else None


def _bonuses(cursor: Cursor, _facts: Facts) -> Facts | None:
    cursor.word(Word.MELEE)
    listed = cursor.take(Shape.SIGNED)
    if not listed:
        return None
    cursor.word(Word.MELEE)
    return [("bonuses", tuple(map(int, listed.replace(" ", "").split("/"))))]


def _critical(cursor: Cursor, _facts: Facts) -> Facts | None:
    _said = cursor.word(Word.CRITICAL) or cursor.mark("/")
    if threat := cursor.take(Shape.THREAT):
        return [("threat", int(threat.partition("-")[0]))]
    times = cursor.take(Shape.TIMES)
    return [("multiplier", int(times[1:]))] if times else None


def _range(cursor: Cursor, _facts: Facts) -> Facts | None:
    start = cursor.at
    if cursor.word(Word.RANGE):
        return [("range", cursor.distance(start))]
    metres = cursor.metres(cursor.number()) if cursor.shape is Shape.NUMBER else None
    return None if metres is None else [("range", metres)]


def _oil(cursor: Cursor, _facts: Facts) -> Facts | None:
    kinds = cursor.vocabulary.oils
    if cursor.word(Word.OIL):
        return [("oil", _needed(cursor.term(kinds)))]
    kind = cursor.term(kinds)
    return [("oil", kind)] if kind and cursor.word(Word.OIL) else None


def _chance(cursor: Cursor, _facts: Facts) -> Facts | None:
    percent = cursor.take(Shape.PERCENT)
    condition = cursor.term(cursor.vocabulary.conditions)
    percent = condition and (percent or cursor.take(Shape.PERCENT))
    return [("inflicts", Chance(condition, int(percent[:-1])))] if condition and percent else None


def several(cursor: Cursor, among: Collection[str]) -> list[str]:
    """One or more terms, as in `fire and cold`."""
    found = [_needed(cursor.term(among))]
    while cursor.word(Word.AND) or cursor.sees(among):
        found.append(_needed(cursor.term(among)))
    return found


def _resists(cursor: Cursor, _facts: Facts) -> Facts | None:
    if not cursor.word(Word.RESISTS):
        return None
    kinds = cursor.vocabulary.harms | cursor.vocabulary.conditions
    return [("resists", kind) for kind in several(cursor, kinds)]


def _counted(cursor: Cursor, _facts: Facts) -> Facts | None:
    """`2 rounds`, or `rounds 2`."""
    count = cursor.take(Shape.NUMBER)
    word = cursor.word(*_COUNTED)
    return [(_COUNTED[word], int(count) if count else cursor.number())] if word else None


def _half(cursor: Cursor, _facts: Facts) -> Facts | None:
    return [("half", True)] if cursor.word(Word.HALF) else None


def _effect(cursor: Cursor, _facts: Facts) -> Facts | None:
    announced = cursor.word(Word.EFFECT)
    if known := cursor.term(cursor.vocabulary.conditions):
        return [("condition", known)]
    if (text := cursor.take(Shape.QUOTED)) is not None:
        return [("condition", clean(text))]
    if announced and cursor.take(Shape.WORD):
        return [("condition", clean(cursor.source(cursor.at - 1, cursor.at)))]
    return None


class Grammar(NamedTuple):
    word: Word
    field: str  # of the sheet
    readers: tuple[Reader, ...]  # tried in order


GRAMMARS: dict[type[Item], Grammar] = {
    Weapon: Grammar(
        Word.WEAPON,
        "weapons",
        (
            *(_bonuses, _damage_then_kind, _damage, _listed("skill", "weapon_skills"), _critical, _range),
            *(_chance, _kind_then_damage, _listed("traits", "weapon_traits"), _keyed(KEYED[Weapon]), _oil),
        ),
    ),
    Armour: Grammar(
        Word.ARMOUR,
        "armour",
        (_keyed(KEYED[Armour]), _listed("covers", "zones"), _listed("traits", "armour_traits"), _resists),
    ),
    Spell: Grammar(
        Word.SPELL,
        "spells",
        (
            *(_keyed(KEYED[Spell]), _listed("defence", "defences"), _spell_damage, _listed("kind", "harms")),
            *(_half, _effect, _counted, _range, _listed("casting", "castings")),
        ),
    ),
}


def read_property(cursor: Cursor, kind: type[Item], facts: Facts) -> Facts | None:
    """The one property that comes next. If there is none, the cursor stays where it is."""
    start = cursor.at
    if cursor.at_unknown_word:
        return None
    for reader in GRAMMARS[kind].readers:
        found = reader(cursor, facts)
        if found and all(field in cursor.vocabulary.fields for field, _value in found):
            return found
        cursor.at = start
    return None
