"""A combatant's weapons: choosing one, its reach, its reliability, and whether it can be used."""

from functools import lru_cache

from combat.engine.actions import Ref
from combat.engine.attack.weapons import ammunition, find_weapon, in_hand
from combat.engine.context import ActionContext
from combat.engine.state.combatant import Combatant
from combat.names import clean, fold
from combat.sheets.model import Weapon
from combat.text import Phrase, _, term
from combat.translation import translations
from combat.witcher.events import WitcherEvent
from combat.witcher.health.conditions import incapacity
from combat.witcher.health.locations import Location, counterpart, is_monster
from combat.witcher.health.wounds import USELESS_ARM
from combat.witcher.options import AutomaticCondition, DefaultWeapon, Delivery
from combat.witcher.sheet.stats import rolls_at_table
from combat.witcher.sheet.terms import DamageType, Quality, Skill
from combat.witcher.state import set_wear, wear_of

_BARE = (Quality.NON_LETHAL, DamageType.BLUDGEONING)
UNARMED = (
    Weapon(DefaultWeapon.PUNCH, "1d6", Skill.BRAWLING, traits=_BARE),
    Weapon(DefaultWeapon.KICK, "1d6+4", Skill.BRAWLING, traits=_BARE),
)
# With no sheet, all that matters is which rules a weapon follows.
_AT_THE_TABLE = (
    Weapon(Delivery.MELEE, skill=Skill.MELEE),
    Weapon(DefaultWeapon.BOW, skill=Skill.ARCHERY),
    Weapon(DefaultWeapon.CROSSBOW, skill=Skill.CROSSBOW),
    Weapon(Delivery.THROWN, skill=Skill.ATHLETICS),
)
_DELIVERY: dict[str, Delivery] = {
    Skill.ARCHERY: Delivery.MISSILE,
    Skill.CROSSBOW: Delivery.MISSILE,
    Skill.ATHLETICS: Delivery.THROWN,
}
_OUT_OF_USE = (AutomaticCondition.DROPPED, AutomaticCondition.STUCK, AutomaticCondition.JAMMED)


def weapons_of(combatant: Combatant) -> tuple[Weapon, ...]:
    return _AT_THE_TABLE if rolls_at_table(combatant) else combatant.sheet.weapons + UNARMED


def default_weapon(combatant: Combatant) -> Weapon:
    return in_hand(combatant) or weapons_of(combatant)[0]


def chosen_weapon(context: ActionContext, combatant: Combatant, ref: Ref) -> Weapon:
    """The weapon that `ref` names, or the default one."""
    if ref == "":
        held = default_weapon(combatant)
        # A public button can't name an NPC's weapon, so it falls back on the first usable one.
        spares = weapons_of(combatant) if combatant.npc and context.caller.serial else ()
        return next((weapon for weapon in (held, *spares) if not cannot_attack_with(combatant, weapon)), held)
    if isinstance(ref, str) and rolls_at_table(combatant):
        return _weapon_from_name(clean(ref))
    return find_weapon(context, combatant, ref, weapons_of(combatant))


def delivery(weapon: Weapon) -> Delivery:
    return _DELIVERY.get(weapon.skill, Delivery.MELEE)


@lru_cache(maxsize=1024)
def is_silver(weapon: Weapon) -> bool:
    return DamageType.SILVER in (*weapon.traits, *(extra.kind for extra in weapon.extras))


def weapon_reach(weapon: Weapon) -> int:
    return 2 if Quality.LONG in weapon.traits else 1


def max_distance(weapon: Weapon) -> int:
    """How far the weapon can attack: twice a shot's range (0 if unknown), or its melee reach or range."""
    return max(weapon_reach(weapon), weapon.range) if delivery(weapon) is Delivery.MELEE else 2 * weapon.range


def reach(combatant: Combatant) -> int:
    """How far the combatant threatens in melee: 0 if it is incapacitated or holds a ranged weapon."""
    weapon = in_hand(combatant)
    if incapacity(combatant) or (weapon and delivery(weapon) is not Delivery.MELEE):
        return 0
    return 2 if weapon and weapon_reach(weapon) == 2 and not cannot_use(combatant, weapon) else 1


def arms_holding(combatant: Combatant, weapon: Weapon) -> list[Location]:
    """The arms that hold this weapon, whose wounds therefore affect it."""
    if weapon.name == DefaultWeapon.KICK:
        return []
    if delivery(weapon) is Delivery.MISSILE:
        sides = [Location.RIGHT_ARM, Location.LEFT_ARM]
    elif Quality.SHIELD in weapon.traits or Quality.OFF_HAND in weapon.traits:
        sides = [Location.LEFT_ARM]
    else:
        sides = [Location.RIGHT_ARM]
    return [counterpart(combatant, side) for side in sides]


def reliability(combatant: Combatant, weapon: Weapon) -> int | None:
    full = weapon.reliability
    return None if full is None else max(0, full - wear_of(combatant).reliability.get(weapon.name, 0))


def cannot_use(combatant: Combatant, weapon: Weapon) -> Phrase | None:
    """Why the weapon can neither attack nor block."""
    if weapon.reliability is not None and reliability(combatant, weapon) == 0:
        return _("{weapon} is broken.", weapon=weapon.name)
    for effect in combatant.effects:
        if effect.name in _OUT_OF_USE and effect.detail == weapon.name:
            return _("{weapon} can't be used now: {why}.", weapon=weapon.name, why=effect.label)
        if (
            effect.name in USELESS_ARM
            and effect.where in arms_holding(combatant, weapon)
            and not is_monster(combatant.sheet)
        ):
            return _(
                "{name} can't use the {arm}. To change hands, mark a weapon `off-hand` with `/combat edit`.",
                name=combatant.name,
                arm=term(effect.where),
            )
    return None


def cannot_attack_with(combatant: Combatant, weapon: Weapon) -> Phrase | None:
    """Why the weapon can't attack, though it may still block."""
    if ammunition(combatant, weapon) == 0:
        return _("{weapon} has no ammunition left.", weapon=weapon.name)
    for effect in combatant.effects:
        if effect.detail == weapon.name and effect.name == AutomaticCondition.UNLOADED:
            return _("{weapon} must be reloaded first, which takes an action.", weapon=weapon.name)
    return cannot_use(combatant, weapon)


def damage_weapon(context: ActionContext, combatant: Combatant, weapon: Weapon, amount: int) -> None:
    if not reliability(combatant, weapon):
        return
    lost = wear_of(combatant).reliability
    set_wear(combatant, reliability={**lost, weapon.name: lost.get(weapon.name, 0) + amount})
    if left := reliability(combatant, weapon):
        context.add_event(WitcherEvent.WEAPON_WORN, combatant, text=weapon.name, amount=left, secret=True)
    else:
        context.add_event(WitcherEvent.BROKEN, combatant, text=weapon.name)


def _weapon_from_name(name: str) -> Weapon:
    """With no sheet, "heavy crossbow" is a crossbow, "longbow" a bow, and anything else a melee weapon."""
    for kind in reversed(_AT_THE_TABLE):
        if any(fold(word) in fold(name) for word in (kind.name, *translations(kind.name))):
            return kind
    return Weapon(name, skill=Skill.MELEE)
