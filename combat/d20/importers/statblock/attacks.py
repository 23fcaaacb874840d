"""Reads weapons from attack lines. 3.5 gives damage in brackets; 3.0 has it on a line of its own."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from combat.d20.importers.statblock.damage import START, with_damage
from combat.d20.importers.statblock.fields import Field
from combat.d20.importers.statblock.text import SIGNED, masked, signed, split
from combat.d20.sheet.standard_weapons import NOT_FOR_MELEE, materials, standard_weapon
from combat.d20.sheet.terms import Quality
from combat.d20.sheet.vocabulary import ENERGIES, VOCABULARY
from combat.names import MAX_NAME, fold
from combat.sheets.grammar.cursor import FEET_PER_METRE
from combat.sheets.grammar.edits import check_item_count
from combat.sheets.importing.formats import MAX_ITEM_NAME, ImportNotes, unused_name
from combat.sheets.model import Weapon
from combat.text import _

_BETWEEN = r" ?[,;] ?| ?\b(?:or|and|plus)\b ?"
_BETWEEN_ATTACKS = rf"{_BETWEEN}|(?<=\) melee) (?!touch|attack|\()"  # where a comma was forgotten, too
# Matched with the brackets masked. "melee" or "ranged" may come before the damage, or after it.
_ATTACK = re.compile(
    rf"(?P<name>.*?) ?(?P<bonuses>{SIGNED}(?: ?/ ?{SIGNED})*)\*? ?(?P<mode>[a-z ]*+)\*? ?"
    r"(?:\((?P<damage>_*)\)(?P<tail>(?:[a-z *]|\(_*\))*+))?[*.]*",
    re.IGNORECASE,
)
# An attack bonus or dice in a name mean that it is something else. An enhancement bonus is none of these.
_NO_NAME = re.compile(rf"{SIGNED} ?(?:melee|ranged|\()|\dd\d|^[^(]*\)|\([^)]*$", re.IGNORECASE)
_LONGEST_ATTACK = 300
# Damage that is dealt with no attack roll, and so is no weapon's.
AUTOMATIC = re.compile(
    r"\b(?:swarm|troop)(?: attack)?(?: melee)?(?: ?\((?:[^()]|\([^()]*\))*+\)| \d+d\d[^,;]*|$)", re.IGNORECASE
)
_INCREMENT = re.compile(r"\((?:(\d{1,3})[ -]?ft\.? range increment|range increment (\d{1,3}) ?ft\.?)\)")
_NAME_FIRST = re.compile(r"(.*[a-z]) (\d+d\d.*)")
_COUNT = re.compile(r"(?:(\d{1,2}) ?(?![d\d]\d|\d))?(.*)")
_MODES: dict[str, tuple[str, ...]] = {
    "melee": (),
    "ranged": (Quality.RANGED,),
    "touch": (Quality.TOUCH,),
    "melee touch": (Quality.TOUCH,),
    "ranged touch": (Quality.RANGED, Quality.TOUCH),
}

_OWN_MODE = (Field.MELEE, Field.RANGED)


class _Attack(NamedTuple):
    weapon: Weapon
    damage: str | None  # as written

    @property
    def stem(self) -> str:
        return _stem(self.weapon.name)

    @property
    def ranged(self) -> bool:
        return Quality.RANGED in self.weapon.traits


def read_weapons(fields: dict[Field, str], notes: ImportNotes) -> tuple[Weapon, ...]:
    fields = {field: AUTOMATIC.sub("", text) for field, text in fields.items()}
    singles = _read_line(fields.get(Field.ATTACK, ""), Field.ATTACK, notes)
    attacks = _read_line(fields.get(Field.FULL_ATTACK, ""), Field.FULL_ATTACK, notes)
    attacks = _merge(attacks, singles, notes) if attacks else _without_repeats(singles, notes)
    for field in (Field.MELEE, Field.RANGED):
        attacks += _read_line(fields.get(field, ""), field, notes)
    if Field.DAMAGE in fields:
        attacks = _with_damage_line(attacks, fields[Field.DAMAGE], notes)
    weapons, taken = [], set[str]()
    for weapon, damage in attacks:
        name = unused_name(weapon.name, taken, "ranged" if Quality.RANGED in weapon.traits else "")
        if damage is None and Quality.TOUCH not in weapon.traits:
            notes.missing(f"{Field.DAMAGE} ({name})")
        weapons.append(_with_types(with_damage(replace(weapon, name=name), damage or "", notes)))
    return tuple(weapons)


def _with_types(weapon: Weapon) -> Weapon:
    """Add a standard weapon's damage types, which stat blocks leave out."""
    usual = standard_weapon(weapon.name)
    if not usual or VOCABULARY.weapon_damage_types.intersection(weapon.traits):
        return weapon
    return replace(weapon, traits=tuple(dict.fromkeys((*weapon.traits, *usual.traits))))


def _read_line(text: str, field: Field, notes: ImportNotes) -> list[_Attack]:
    attacks, in_routine = [], False
    for before, part in split(text, _BETWEEN_ATTACKS):
        in_routine &= "or" not in before
        if attack := _read_attack(part, field, in_routine, notes):
            attacks.append(attack)
            in_routine = True
            check_item_count(len(attacks))
        elif re.search(r"\d|[+-]$", part) and not re.fullmatch(r"[^\d]+\(.*\)", part):
            notes.unreadable(part, of=field)
        elif part.lower() != "none":
            notes.leave_out(part, of=field)
    return attacks


def _read_attack(text: str, field: Field, follows: bool, notes: ImportNotes) -> _Attack | None:
    found = _ATTACK.fullmatch(masked(text)) if len(text) <= _LONGEST_ATTACK else None
    if not found or _NO_NAME.search(found["name"]):
        return None
    name, tail = text[: found.end("name")].strip(), text[slice(*found.span("tail"))]
    remarks = " ".join(re.findall(r"\([^()]*\)", tail))
    damage = None if found["damage"] is None else text[slice(*found.span("damage"))]
    mode = _mode(f"{found['mode']} {re.sub(r'[(_)*]', ' ', found['tail'] or '')}", field)
    if not name and damage and "," in damage:  # +8 melee (2d8+7, greatclub)
        damage, _comma, name = (part.strip() for part in damage.partition(","))
    elif not name and damage and (named := _NAME_FIRST.fullmatch(damage)):  # +8 melee (greatclub 2d8+7)
        name, damage = named.groups()
    count, name = _COUNT.findall(name or ("" if field in _OWN_MODE else mode))[0]
    usual = standard_weapon(name) or Weapon(name)
    guess = mode or ("ranged" if usual.name in NOT_FOR_MELEE else "melee")
    whole = next((known for known in _MODES if known.startswith(guess)), None)
    if whole is None or not name or name[0].isdigit() or len(name) > MAX_ITEM_NAME:
        return None
    if mode not in _MODES:
        why = _(
            "“{text}” is cut short or incomplete; it is read as “{mode}”.", text=text[:MAX_NAME], mode=whole
        )
        notes.damaged.append(why)
    enhancement = re.search(r"(?:^| )\+(\d\d?)\b", masked(name))
    increment = _INCREMENT.search(remarks)
    notes.leave_out(_INCREMENT.sub("", remarks), of=name)
    metres = int(increment[1] or increment[2]) // FEET_PER_METRE if increment else usual.range
    bonuses = tuple(map(signed, found["bonuses"].split("/")))
    if len(bonuses) == int(count or 0) and len(set(bonuses)) == 1:  # "2 swords +6/+6" is one attack with each
        bonuses = bonuses[:1]
    weapon = Weapon(
        name=name.strip("* "),
        bonuses=bonuses,
        strikes=int(count or 0),
        follows=follows,
        range=metres if whole == "ranged" or increment else 0,
        threat=usual.threat,
        multiplier=usual.multiplier,
        enhancement=int(enhancement[1]) if enhancement else 0,
        traits=tuple(dict.fromkeys(map(str, (*_MODES[whole], *_named_traits(name.lower()))))),
    )
    return _Attack(weapon, damage)


def _mode(written: str, field: Field) -> str:
    """In the later layout, the line's label says whether its attacks are melee or ranged."""
    words = [word for word in written.lower().split() if word != "incorporeal"]
    if field in _OWN_MODE and not {"melee", "ranged"}.intersection(words):
        words.insert(0, field.lower())
    return " ".join(dict.fromkeys(words)).removesuffix(" attack")


def _named_traits(name: str) -> list[str]:
    traits = materials(name)
    if re.search(r"\btouch(?:es)?$", name):
        traits.append(Quality.TOUCH)
    if (ray := re.fullmatch(r"(\w+) rays?", name)) and isinstance(
        energy := VOCABULARY.meaning(ray[1], ENERGIES), str
    ):
        traits.append(energy)
    return traits


def _stem(name: str) -> str:
    """The same for "2 claws" and "Claw", or "hooves" and "Hoof"."""
    words = re.sub(r"^\d+ ?", "", fold(name)).split()
    return " ".join(re.sub(r"(?:ves|fe?|e?s|e)$", "", word) for word in words)


def _merge(full: list[_Attack], singles: list[_Attack], notes: ImportNotes) -> list[_Attack]:
    """The full attack lists the weapons; the single one may give some a better bonus, or add others."""
    for single in singles:
        rivals = {at: attack.stem for at, attack in enumerate(full) if attack.ranged == single.ranged}
        at = next(iter(_matches(single.stem, rivals)), None)
        if at is None:
            full.append(single._replace(weapon=replace(single.weapon, follows=False)))
            continue
        weapon, bonus = full[at].weapon, single.weapon.bonuses[0]
        if bonus != weapon.bonuses[0]:
            full[at] = full[at]._replace(weapon=replace(weapon, single=bonus))
        if single.damage and single.damage != full[at].damage:
            notes.leave_out(f"{single.weapon.name} {single.damage}", of=Field.ATTACK)
    return full


def _without_repeats(attacks: list[_Attack], notes: ImportNotes) -> list[_Attack]:
    """For a full attack labelled "Attack": a lone attack that is repeated later is the single attack."""
    full: list[_Attack] = []
    singles: list[_Attack] = []
    for at, attack in enumerate(attacks):
        later = attacks[at + 1 :]
        alone = not (attack.weapon.follows or (later and later[0].weapon.follows))
        lone = alone and len(attack.weapon.bonuses) == 1 and attack.weapon.strikes < 2
        same = (attack.stem, attack.ranged, attack.damage)
        repeated = attack.damage and any((each.stem, each.ranged, each.damage) == same for each in later)
        (singles if lone and repeated else full).append(attack)
    return _merge(full, singles, notes)


def _with_damage_line(attacks: list[_Attack], line: str, notes: ImportNotes) -> list[_Attack]:
    """Damage goes to the attack of its name or, failing that, to the attack in its place."""
    stems = dict(enumerate(attack.stem for attack in attacks))
    entries = _damage_entries(line, stems)
    names = dict(enumerate(_stem(name) for name, _damage in entries))
    paired, unused = [], dict(enumerate(entries))
    for place, attack in enumerate(attacks):
        fits = _matches(attack.stem, names)
        if not fits and len(entries) == len(attacks) and not _matches(names[place], stems):
            fits = [place]
        if fits:
            at = next((at for at in fits if at in unused), fits[0])
            unused.pop(at, None)
            notes.leave_out(attack.damage or "", of=attack.weapon.name)
        paired.append(attack._replace(damage=entries[at][1]) if fits else attack)
    for entry in unused.values():
        notes.missing(f"{Field.ATTACK} ({' '.join(entry).strip()})")
    return paired


def _damage_entries(line: str, stems: dict[int, str]) -> list[tuple[str, str]]:
    """Names with their damage. After "and" may come another attack, or more of this one's damage."""
    entries: list[tuple[str, str]] = []
    for before, part in split(line, _BETWEEN):
        check_item_count(len(entries))
        start = START.search(part)
        cut = start.start() if start else part.rfind(" ") + 1  # "tentacle paralysis"
        name, damage = part[:cut].strip(), part[cut:]
        if entries and before.strip() in ("and", "plus") and not _matches(_stem(name), stems):
            entries[-1] = (entries[-1][0], f"{entries[-1][1]} and {part}")
        else:
            entries.append((name, damage))
    return entries


def _matches(stem: str, among: dict[int, str]) -> list[int]:
    """The same name, or else one that is short for the other, as "tail" is for "tail slap"."""
    if not (words := set(stem.split())):
        return []
    others = {at: set(other.split()) for at, other in among.items() if other}
    same = [at for at, other in others.items() if other == words]
    return same or [at for at, other in others.items() if other < words or words < other]
