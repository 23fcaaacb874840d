"""The damage types, critical and range increment of standard and natural weapons, by name."""

import re
from functools import cache, lru_cache

from msgspec.structs import replace

from combat.d20.sheet.terms import Quality
from combat.names import fold
from combat.sheets.model import Weapon
from combat.translation import all_forms, spellings

_TYPES = {"B": Quality.BLUDGEONING, "P": Quality.PIERCING, "S": Quality.SLASHING}
_MATERIALS = (Quality.SILVER, Quality.COLD_IRON, Quality.ADAMANTINE)

# Damage types, the lowest threat, the multiplier, the increment in metres when shot or thrown; then names.
# A weapon that deals either of two types has both, since its wielder chooses.
# The catalogues have their other names, in the context "name".
_MANUFACTURED = (
    ("B", 20, 2, 0, "gauntlet, unarmed strike, sap, nunchaku"),
    ("B", 20, 2, 0, "mace, greatclub, flail"),
    ("B", 20, 2, 0, "quarterstaff, staff, shield, hammer"),
    ("B", 20, 2, 0, "rock"),
    ("B", 20, 2, 2, "club, sai, bolas"),
    ("B", 20, 2, 4, "light hammer"),
    ("B", 20, 2, 10, "sling"),
    ("B", 19, 2, 0, "heavy flail"),
    ("B", 20, 3, 0, "warhammer"),
    ("BP", 20, 2, 0, "morningstar"),
    ("BP", 20, 3, 0, "hooked hammer"),
    ("P", 20, 2, 0, "spiked gauntlet, spiked armour, spiked shield, spiked chain, siangham"),
    ("P", 20, 2, 2, "trident, shuriken"),
    ("P", 20, 2, 4, "dart, shortspear"),
    ("P", 20, 2, 6, "javelin"),
    ("P", 19, 2, 0, "short sword, crossbow"),
    ("P", 19, 2, 6, "hand crossbow"),
    ("P", 19, 2, 16, "light crossbow"),
    ("P", 19, 2, 24, "heavy crossbow"),
    ("P", 18, 2, 0, "rapier"),
    ("P", 20, 3, 0, "punching dagger, longspear, lance, ranseur"),
    ("P", 20, 3, 0, "bow"),
    ("P", 20, 3, 4, "spear"),
    ("P", 20, 3, 12, "shortbow"),
    ("P", 20, 3, 14, "composite shortbow"),
    ("P", 20, 3, 20, "longbow"),
    ("P", 20, 3, 22, "composite longbow"),
    ("P", 20, 4, 0, "pick"),
    ("PS", 19, 2, 2, "dagger"),
    ("PS", 20, 3, 0, "halberd, urgrosh"),
    ("PS", 20, 4, 0, "scythe"),
    ("S", 20, 2, 0, "sickle, kama, whip, axe"),
    ("S", 20, 2, 2, "throwing axe"),
    ("S", 19, 2, 0, "longsword, bastard sword"),
    ("S", 19, 2, 0, "greatsword, two-bladed sword"),
    ("S", 18, 2, 0, "kukri, scimitar, falchion"),
    ("S", 20, 3, 0, "handaxe, battleaxe, waraxe"),
    ("S", 20, 3, 0, "greataxe, double axe, glaive, guisarme"),
)
_NATURAL = (
    ("BPS", 20, 2, 0, "bite"),
    ("PS", 20, 2, 0, "claws, talon, rake"),
    ("P", 20, 2, 0, "gore, horn, antler, tusk, sting"),
    ("B", 20, 2, 0, "slam, slap, tail, wing, hoof, stamp, butt, headbutt, ram, fists, tentacle"),
)


def _names(*lists: str) -> frozenset[str]:
    return frozenset(", ".join(lists).split(", "))


PART_OF_THE_BODY = _names(
    "unarmed strike, gauntlet, spiked gauntlet, spiked armour", *(names for *_figures, names in _NATURAL)
)
LIGHT = PART_OF_THE_BODY | _names(
    "sap, nunchaku, sai, light hammer, siangham, short sword, punching dagger, dagger, sickle, kama",
    "throwing axe, kukri, handaxe",
)
TWO_HANDED = _names(
    "greatclub, quarterstaff, staff, heavy flail, spiked chain, longspear, ranseur, spear, halberd, scythe",
    "greatsword, falchion, greataxe, glaive, guisarme",
)
THROWN = _names(
    "rock, club, sai, bolas, light hammer, trident, shuriken, dart, shortspear, javelin, spear, dagger",
    "throwing axe",
)
NOT_FOR_MELEE = _names(
    "bow, shortbow, longbow, composite shortbow, composite longbow, sling",
    "crossbow, hand crossbow, light crossbow, heavy crossbow, rock, bolas, shuriken, dart, javelin",
)


def standard_name(weapon: Weapon) -> str:
    """The standard weapon that its name tells, if any."""
    standard = standard_weapon(weapon.name)
    return standard.name if standard else ""


def with_usual_range(weapon: Weapon) -> Weapon:
    """For a weapon that is typed with no range. One that is also for melee gets it only if it is `ranged`."""
    usual, ranged = standard_weapon(weapon.name), Quality.RANGED in weapon.traits
    if not usual or not (ranged or (usual.name in NOT_FOR_MELEE and Quality.REACH not in weapon.traits)):
        return weapon
    if usual.range or ranged:
        return replace(weapon, range=usual.range)
    return replace(weapon, traits=(*weapon.traits, Quality.RANGED.value))  # "bow" doesn't say which


def _words(name: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", fold(name))]


@cache
def _weapons() -> list[tuple[frozenset[str], Weapon]]:
    """The words of each name in each language, with the weapon."""
    weapons = []
    for types, threat, multiplier, metres, names in (*_MANUFACTURED, *_NATURAL):
        traits = tuple(_TYPES[letter].value for letter in types)
        for name in names.split(", "):
            weapon = Weapon(name, range=metres, threat=threat, multiplier=multiplier, traits=traits)
            weapons += [(frozenset(_words(form)), weapon) for form in all_forms("name", name)]
    return weapons


@lru_cache(maxsize=1024)
def standard_weapon(name: str) -> Weapon | None:
    """The longest standard name whose words are all in this one, in any order.

    The later word breaks a tie, so a "tail sting" is a sting.
    """
    words = _words(re.split(r" (?:of|with) |\((?![^()]*composite)", name.lower())[0])
    held = set(words)
    fitting = [entry for entry in _weapons() if entry[0] <= held]
    if not fitting:
        return None
    _needed, weapon = max(fitting, key=lambda entry: (len(entry[0]), max(map(words.index, entry[0]))))
    return replace(weapon, traits=(*materials(name), *weapon.traits))


def materials(name: str) -> list[str]:
    return [material.value for material in _MATERIALS if _material_words(material).search(fold(name))]


@cache
def _material_words(material: Quality) -> re.Pattern[str]:
    words = (re.escape(fold(word)).replace(r"\*", r"\w*") for word in spellings("material", material))
    return re.compile(rf"\b(?:{'|'.join(words)})\b")
