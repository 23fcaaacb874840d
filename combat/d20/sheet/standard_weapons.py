"""What a standard or natural weapon's name tells: its damage types, critical and range increment."""

import re
from functools import lru_cache

from msgspec.structs import replace

from combat.d20.sheet.terms import Quality
from combat.names import fold
from combat.sheets.model import Weapon

_TYPES = {"B": Quality.BLUDGEONING, "P": Quality.PIERCING, "S": Quality.SLASHING}
_MATERIALS = {
    Quality.SILVER: r"\bsilver|\bсеребр",
    Quality.COLD_IRON: r"\bcold iron\b|\bkalljärn|\bхолодного железа",
    Quality.ADAMANTINE: r"\badamantin|\bадамантин",
}

# Damage types, the lowest threat, the multiplier, the increment in metres when shot or thrown; then names.
# A weapon that deals either of two types has both, since its wielder chooses.
_TABLE = (
    ("B", 20, 2, 0, "gauntlet, unarmed strike, unarmed, безоружный удар, obeväpnat slag, sap, nunchaku"),
    ("B", 20, 2, 0, "mace, булава, stridsklubba, greatclub, great club, палица, flail, цеп, slaga"),
    ("B", 20, 2, 0, "quarterstaff, staff, посох, stav, shield, щит, sköld, hammer, молот, hammare"),
    ("B", 20, 2, 0, "rock, камень, sten"),
    ("B", 20, 2, 2, "club, дубина, klubba, sai, bolas"),
    ("B", 20, 2, 4, "light hammer"),
    ("B", 20, 2, 10, "sling, праща, slunga"),
    ("B", 19, 2, 0, "heavy flail"),
    ("B", 20, 3, 0, "warhammer, war hammer, боевой молот, stridshammare"),
    ("BP", 20, 2, 0, "morningstar, morning star, моргенштерн, morgonstjärna"),
    ("BP", 20, 3, 0, "hooked hammer"),
    ("P", 20, 2, 0, "spiked gauntlet, spiked armor, spiked armour, spiked shield, spiked chain, siangham"),
    ("P", 20, 2, 2, "trident, трезубец, treudd, shuriken"),
    ("P", 20, 2, 4, "dart, shortspear, short spear, короткое копьё, kortspjut"),
    ("P", 20, 2, 6, "javelin, дротик, kastspjut"),
    ("P", 19, 2, 0, "short sword, shortsword, короткий меч, kortsvärd, crossbow, арбалет, armborst"),
    ("P", 19, 2, 6, "hand crossbow"),
    ("P", 19, 2, 16, "light crossbow"),
    ("P", 19, 2, 24, "heavy crossbow"),
    ("P", 18, 2, 0, "rapier, рапира, värja"),
    ("P", 20, 3, 0, "punching dagger, longspear, long spear, длинное копьё, långspjut, lance, lans, ranseur"),
    ("P", 20, 3, 0, "bow, лук, båge"),
    ("P", 20, 3, 4, "spear, halfspear, копьё, spjut"),
    ("P", 20, 3, 12, "shortbow, short bow, короткий лук, kortbåge"),
    ("P", 20, 3, 14, "composite shortbow"),
    ("P", 20, 3, 20, "longbow, long bow, длинный лук, långbåge"),
    ("P", 20, 3, 22, "composite longbow"),
    ("P", 20, 4, 0, "pick, клевец"),
    ("PS", 19, 2, 2, "dagger, кинжал, dolk"),
    ("PS", 20, 3, 0, "halberd, алебарда, hillebard, urgrosh"),
    ("PS", 20, 4, 0, "scythe, коса, lie"),
    ("S", 20, 2, 0, "sickle, серп, skära, kama, whip, кнут, piska, axe, топор, yxa"),
    ("S", 20, 2, 2, "throwing axe, метательный топор, kastyxa"),
    ("S", 19, 2, 0, "longsword, long sword, длинный меч, långsvärd, bastard sword, полуторный меч"),
    ("S", 19, 2, 0, "greatsword, great sword, двуручный меч, tvåhandssvärd, two-bladed sword"),
    ("S", 18, 2, 0, "kukri, scimitar, скимитар, kroksabel, falchion, фальшион"),
    ("S", 20, 3, 0, "handaxe, hand axe, handyxa, battleaxe, battle axe, боевой топор, stridsyxa, waraxe"),
    ("S", 20, 3, 0, "greataxe, great axe, секира, double axe, glaive, глефа, guisarme"),
    # Natural weapons.
    ("BPS", 20, 2, 0, "bite, укус, укусы, bett"),
    ("PS", 20, 2, 0, "claw, foreclaw, talon, rake, коготь, когти, klo, klor"),
    ("P", 20, 2, 0, "gore, horn, antler, tusk, рог, рога, sting, stinger, жало, gadd"),
    ("B", 20, 2, 0, "slam, slap, tail, wing, hoof, hooves, stamp, butt, headbutt, ram, fist, tentacle"),
    ("B", 20, 2, 0, "кулак, кулаки, хвост, копыто, копыта, щупальце, щупальца"),
    ("B", 20, 2, 0, "näve, nävar, svans, hov, hovar, tentakel, tentakler"),
)


def _words(name: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", fold(name))]


_KNOWN = [
    (frozenset(_words(name)), Weapon(name, range=metres, threat=threat, multiplier=times, traits=traits))
    for types, threat, times, metres, names in _TABLE
    for traits in [tuple(_TYPES[letter].value for letter in types)]
    for name in names.split(", ")
]


@lru_cache(maxsize=1024)
def standard_weapon(name: str) -> Weapon | None:
    """The fullest name that fits, in any order of words; of two alike the later, as in "tail sting"."""
    words = _words(re.split(r" (?:of|with) |\((?![^()]*composite)", name.lower())[0])
    held = set(words)
    fitting = [entry for entry in _KNOWN if entry[0] <= held]
    if not fitting:
        return None
    _needed, weapon = max(fitting, key=lambda entry: (len(entry[0]), max(map(words.index, entry[0]))))
    return replace(weapon, traits=(*materials(name), *weapon.traits))


def materials(name: str) -> list[str]:
    return [material.value for material, pattern in _MATERIALS.items() if re.search(pattern, fold(name))]
