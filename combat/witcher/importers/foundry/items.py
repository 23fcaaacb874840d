"""An actor's weapons and armour."""

from collections.abc import Iterator
from itertools import filterfalse

from msgspec.structs import replace

from combat.names import clean
from combat.refusals import Refusal
from combat.sheets.abilities.model import Inflict
from combat.sheets.bounds import MAX_ITEMS
from combat.sheets.grammar.cursor import plain_dice
from combat.sheets.grammar.items import skill_from_name
from combat.sheets.importing.formats import MAX_ITEM_NAME, ImportNotes, unused_name
from combat.sheets.model import AnyItem, Armour, ExtraDamage, Sheet, Weapon
from combat.text import _
from combat.witcher.importers.foundry.abilities import is_ability_or_note
from combat.witcher.importers.foundry.json_value import JsonValue
from combat.witcher.importers.foundry.measures import read_reach
from combat.witcher.importers.foundry.properties import (
    TYPES,
    Owner,
    kind_called,
    listed_effects,
    qualities,
    skill_of,
    unused_properties,
)
from combat.witcher.sheet.terms import DamageType, Quality, Skill, Trait, Zone
from combat.witcher.sheet.vocabulary import VOCABULARY

FAST_STRIKE = 2  # blows
_SHOT = (Skill.ARCHERY, Skill.CROSSBOW)
_ZONES = {
    Zone.HEAD: ("head",),
    Zone.TORSO: ("torso",),
    Zone.ARMS: ("leftArm", "rightArm"),
    Zone.LEGS: ("leftLeg", "rightLeg"),
}
_NO_USE_IN_A_FIGHT = frozenset({"valuable", "component", "container", "diagrams", "race", "mount"})


def read_items(items: JsonValue, owner: Owner, notes: ImportNotes) -> Sheet:
    weapons: list[Weapon] = []
    armour: list[Armour] = []
    resists: dict[str, int] = {}
    plain = list(filter(_is_plain_ammunition, items))
    ammunition = sum(item["system.quantity"].number for item in plain) if plain else None
    for item in filterfalse(is_ability_or_note, items):
        kind, system, name = item["type"].text, item["system"], item["name"].text[:MAX_ITEM_NAME]
        try:
            if kind == "weapon" and not system["isAmmo"]:
                weapons.append(_weapon(clean(name), system, owner, ammunition, notes))
            elif kind == "armor" and system["location"].text == "Shield":
                weapons.append(_shield(clean(name), system))
            elif kind == "armor" and system["equipped"]:
                armour += _armour(clean(name), system)
                resists |= dict.fromkeys(_resisted(name, system, notes), 0)
            elif kind not in _NO_USE_IN_A_FIGHT and not _is_plain_ammunition(item):
                notes.leave_out(name)
        except Refusal as refusal:
            notes.damaged.append(_("{where}: {why}", where=name or kind, why=refusal.why))
    return Sheet(
        weapons=_within_limit(weapons, notes),
        armour=_within_limit(armour, notes),
        resists=resists,
    )


def _is_plain_ammunition(item: JsonValue) -> bool:
    return bool(item["system.isAmmo"]) and not item["system.damageProperties.effects"]


def _within_limit(things: list[AnyItem], notes: ImportNotes) -> tuple[AnyItem, ...]:
    taken: set[str] = set()
    notes.leave_out(*(thing.name for thing in things[MAX_ITEMS:]))
    return tuple(replace(thing, name=unused_name(thing.name, taken)) for thing in things[:MAX_ITEMS])


def _dice(name: str, text: str, notes: ImportNotes) -> str:
    try:
        return "" if text in ("", "0", "-", "N/A") else plain_dice(text)
    except Refusal:
        notes.unreadable(text, of=name)
        return ""


def _metres(name: str, text: str, body: int, notes: ImportNotes) -> int:
    reach = read_reach(text, body)
    if reach is None or reach.area:
        notes.leave_out(text, of=name)
    return reach.metres if reach else 0


def _weapon(name: str, system: JsonValue, owner: Owner, ammunition: int | None, notes: ImportNotes) -> Weapon:
    options = [option.text for option in system["attackOptions"]]
    ranged = "ranged" in options and "melee" not in options
    named = skill_of(
        system["rangedAttackSkill" if ranged else "meleeAttackSkill"].text or system["attackSkill"].text
    )
    skill = named.value if named and named in VOCABULARY.weapon_skills else skill_from_name(name, VOCABULARY)
    if options and ranged != (skill in (*_SHOT, Skill.ATHLETICS)):
        used = _("used at range") if ranged else _("used in melee")
        notes.leave_out_phrase(used, of=name)  # here the skill decides
    bonus = owner.adds_bonus and bool(system["applyRangedMeleeBonus" if ranged else "applyMeleeBonus"])
    # Foundry gives people's weapons a rate of fire too, to stand for the fast strike.
    rate = system["rateOfFire"].number
    strikes = 0 if owner.humanoid and rate <= FAST_STRIKE else max(rate, 1)
    if bonus and strikes:
        notes.leave_out_phrase(_("melee bonus to damage"), of=name)
    properties = system["damageProperties"]
    traits = _weapon_traits(system)
    if not bonus and not strikes and skill not in _SHOT:
        traits.append(Quality.NO_BONUS.value)
    everywhere = [_("damage to every location")] if properties["damageToAllLocations"] else []
    for unused in (*everywhere, *unused_properties(properties)):
        notes.leave_out_phrase(unused, of=name)
    if not (oil := kind_called(properties["oilEffect"].text)):
        notes.leave_out(properties["oilEffect"].text, of=name)
    chances = {}
    for label, _status, inflicted, percent, _per_sta in listed_effects(properties["effects"]):
        if inflicted and percent:
            chances[inflicted] = Inflict(inflicted.value, percent)
        elif quality := VOCABULARY.find(label, Quality):
            traits.append(quality.value)
        else:
            notes.leave_out(label, of=name)
    silver = _dice(name, properties["silverDamage"].text, notes)
    thrown = system["quantity"].number if ranged and system["isThrowable"] else None
    return Weapon(
        name=name,
        damage=_dice(name, system["damage"].text, notes),
        skill=skill,
        strikes=strikes,
        range=_metres(name, system["range"].text, owner.body, notes),
        accuracy=system["accuracy"].number,
        reliability=system["maxReliability"].number or system["reliable"].number or None,
        ammunition=ammunition if system["usingAmmo"] else thrown,
        oil=oil.value if oil else "",
        traits=tuple(dict.fromkeys(traits)),
        extras=(ExtraDamage(silver, DamageType.SILVER.value),) if silver else (),
        inflicts=tuple(chances.values()),
    )


def _weapon_traits(system: JsonValue) -> list[str]:
    properties = system["damageProperties"]
    traits = [damage_type.value for damage_type in TYPES if system["type"][damage_type]]
    traits += [quality.value for quality in qualities(properties)]
    if properties["silverTrait"]:
        traits.append(DamageType.SILVER.value)
    if system["hands"].text == "left":
        traits.append(Quality.OFF_HAND.value)
    return traits


def _shield(name: str, system: JsonValue) -> Weapon:
    reliability = system["reliabilityMax"].number or system["reliability"].number or None
    return Weapon(name, skill=Skill.MELEE.value, reliability=reliability, traits=(Quality.SHIELD.value,))


def _armour(name: str, system: JsonValue) -> Iterator[Armour]:
    """One piece for each stopping power that the item has."""
    zones: dict[int, list[str]] = {}
    for zone, places in _ZONES.items():
        if stopping := min(_stopping(system, place) for place in places):
            zones.setdefault(stopping, []).append(zone.value)
    resists = tuple(
        damage_type.value for damage_type in TYPES if system["resistance"][damage_type] or system[damage_type]
    )
    traits = {VOCABULARY.find(each.label, Trait) for each in listed_effects(system["effects"])}
    vision = (Trait.RESTRICTED_VISION.value,) if Trait.RESTRICTED_VISION in traits else ()
    for place, (stopping, covers) in enumerate(zones.items()):
        yield Armour(name, stopping, tuple(covers), 0 if place else system["encumb"].number, resists, vision)


def _stopping(system: JsonValue, place: str) -> int:
    """The undamaged stopping power. Later versions of the system use the first two paths."""
    paths = (".maxStoppingPower", ".stoppingPower", "MaxStopping", "Stopping")
    return next(filter(None, (system[place + path].number for path in paths)), 0)


def _resisted(name: str, system: JsonValue, notes: ImportNotes) -> Iterator[str]:
    for label, _status, inflicted, _percent, _per_sta in listed_effects(system["effects"]):
        if inflicted:
            yield inflicted.value
        elif not label.startswith("+") and not VOCABULARY.find(label, Trait):  # a bonus is an effect too
            notes.leave_out(label, of=name)
