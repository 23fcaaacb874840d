"""A combatant's weapons: the default one, its reach, and the attacks that the sheet lists."""

from functools import lru_cache
from typing import NamedTuple

from combat.d20.health.conditions import incapacity
from combat.d20.options import DefaultWeapon, Style
from combat.d20.sheet.standard_weapons import LIGHT, THROWN, standard_name
from combat.d20.sheet.stats import knack
from combat.d20.sheet.terms import Knack, OtherStat, Quality, Trait
from combat.d20.state import counts_of
from combat.engine.attack.weapons import in_hand, weapon_called
from combat.engine.state.combatant import Combatant
from combat.sheets.abilities.model import ExtraAttack
from combat.sheets.abilities.terms import Trigger
from combat.sheets.bounds import MAX_BONUSES
from combat.sheets.model import Weapon

AT_THE_TABLE = (Weapon(DefaultWeapon.MELEE), Weapon(DefaultWeapon.RANGED, traits=(Quality.RANGED,)))


class ListedAttack(NamedTuple):
    weapon: Weapon
    bonus: int | None  # none if it is rolled at the table


def weapons_of(combatant: Combatant) -> tuple[Weapon, ...]:
    return combatant.sheet.weapons or AT_THE_TABLE


def is_ranged(weapon: Weapon) -> bool:
    return bool(weapon.range) or Quality.RANGED in weapon.traits


def default_weapon(combatant: Combatant, *, melee: bool = False) -> Weapon:
    """The weapon in hand. If it is dropped, or is ranged where `melee` is needed, the first that will do."""
    held = in_hand(combatant) or weapons_of(combatant)[0]
    fitting = (
        weapon
        for weapon in (held, *weapons_of(combatant))
        if not ((melee and is_ranged(weapon)) or is_dropped(combatant, weapon))
    )
    return next(fitting, held)


def is_dropped(combatant: Combatant, weapon: Weapon) -> bool:
    return weapon.name in counts_of(combatant).dropped


def fits_a_grapple(weapon: Weapon) -> bool:
    """A light or natural melee weapon, or one whose name doesn't tell."""
    name = standard_name(weapon)
    return not is_ranged(weapon) and (not name or name in LIGHT)


def greatest_range(weapon: Weapon) -> int:
    """In metres: five increments if it is thrown, and else ten. 0 if it has no increment."""
    return weapon.range * (5 if standard_name(weapon) in THROWN else 10)


def grapple_weapons(combatant: Combatant) -> list[Weapon]:
    """The weapons that its abilities attack with in a grapple, such as rakes."""
    names = [
        result.weapon
        for ability in combatant.sheet.abilities
        if ability.trigger is Trigger.ON_GRAPPLE
        for result in ability.results
        if isinstance(result, ExtraAttack) and result.weapon
    ]
    return [weapon for weapon in combatant.sheet.weapons if any(weapon_called(weapon, n) for n in names)]


def weapon_reach(combatant: Combatant, weapon: Weapon) -> int:
    """In metres. A creature with a reach of 0 can still attack its neighbours."""
    return max(
        1, combatant.sheet.numbers.get(OtherStat.REACH, 1) * (2 if Quality.REACH in weapon.traits else 1)
    )


def reach(combatant: Combatant) -> int:
    """How far it threatens in melee: 0 if it can't act, is grappling, or holds no melee weapon."""
    weapon, counts = default_weapon(combatant), counts_of(combatant)
    if incapacity(combatant) or is_ranged(weapon) or combatant.sheet.numbers.get(OtherStat.REACH) == 0:
        return 0
    return 0 if counts.grapplers or weapon.name in counts.dropped else weapon_reach(combatant, weapon)


def full_attack_weapons(combatant: Combatant, weapon: Weapon) -> tuple[Weapon, ...]:
    """The weapons that are used in one full attack with this one."""
    return _routine(weapons_of(combatant), weapon)


@lru_cache(maxsize=1024)
def _routine(carried: tuple[Weapon, ...], weapon: Weapon) -> tuple[Weapon, ...]:
    routines: list[list[Weapon]] = []
    for each in carried:
        if not (each.follows and routines):
            routines.append([])
        routines[-1].append(each)
    return next(tuple(weapons) for weapons in routines if weapon in weapons)


def single_attack(weapon: Weapon) -> ListedAttack:
    return ListedAttack(
        weapon, weapon.single if weapon.single is not None else max(weapon.bonuses, default=None)
    )


def full_attack(combatant: Combatant, weapon: Weapon) -> list[ListedAttack]:
    """Every listed attack, highest bonus first. Empty if the sheet lists none: the players then count."""
    weapons = full_attack_weapons(combatant, weapon)
    if counts_of(combatant).dropped:
        weapons = tuple(each for each in weapons if each == weapon or not is_dropped(combatant, each))
    listed = list(_listed(weapons))
    if listed and is_ranged(listed[0].weapon):
        return listed[:1] * min(MAX_BONUSES, knack(combatant, Knack.EXTRA_SHOTS)) + listed
    return listed


def attacks_of(combatant: Combatant, weapon: Weapon, style: Style) -> list[ListedAttack]:
    """The blows of one action. A pounce is a charge that ends in a full attack, with any rakes."""
    if style is Style.FULL:
        return full_attack(combatant, weapon)
    if style is Style.CHARGE and Trait.POUNCE in combatant.sheet.traits and weapon.bonuses:
        usual = [each for each in full_attack(combatant, weapon) if not is_ranged(each.weapon)]
        used = [each.weapon for each in usual]
        rakes = _listed(
            tuple(each for each in grapple_weapons(combatant) if each not in used and not is_ranged(each))
        )
        return sorted([*usual, *rakes], key=lambda each: -(each.bonus or 0)) or [single_attack(weapon)]
    return [single_attack(weapon)]


@lru_cache(maxsize=1024)
def _listed(weapons: tuple[Weapon, ...]) -> tuple[ListedAttack, ...]:
    listed = [
        (each, bonus) for each in weapons for bonus in each.bonuses for _limb in range(each.strikes or 1)
    ]
    return tuple(ListedAttack(*attack) for attack in sorted(listed, key=lambda attack: -attack[1]))
