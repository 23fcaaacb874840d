"""Damage: the dice, armour, location and resistances, in the rulebook's order."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from combat.dice import Dice
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.health.effects import absorb, note_harm
from combat.engine.health.modifiers import Versus
from combat.engine.health.pools import change_sta, lose_hp
from combat.engine.health.protections import protections
from combat.engine.rolls import (
    Modifier,
    Roll,
    RolledDice,
    Scale,
    apply_steps,
    roll_die,
    roll_notation,
    sheet_modifier,
    summed,
    total,
)
from combat.engine.state.combatant import Combatant
from combat.grid.board import Cover
from combat.sheets.model import Armour, Sheet, Weapon
from combat.witcher.attack.weapons import delivery, is_silver
from combat.witcher.events import WitcherEvent
from combat.witcher.health.armour import COVER_SP, armour_at, damage_armour, protection, stopping_power
from combat.witcher.health.conditions import MODIFIERS
from combat.witcher.health.locations import LOCATIONS, Location
from combat.witcher.health.wounds import Wound
from combat.witcher.options import Delivery, Reason, Style
from combat.witcher.sheet.stats import OIL_BONUS, melee_bonus
from combat.witcher.sheet.terms import DamageType, Quality, Rolls, Stat, Trait

_FRACTURED_SKULL_MULTIPLIER = 4
_STYLE_SCALES: dict[str, Scale] = {
    Style.STRONG: Scale(Style.STRONG, times=2),
    Style.CHARGE: Scale(Style.STRONG, times=2),
    Style.POMMEL: Scale(Style.POMMEL, over=2),
}
_DAMAGE_TYPES = frozenset(DamageType) - {DamageType.SILVER}
_PIERCING = frozenset((Quality.PIERCES_ARMOUR, Quality.IMPROVED_PIERCING))


class Hit(NamedTuple):
    """Damage that is about to be dealt."""

    victim: Combatant
    damage: str  # dice notation
    traits: tuple[str, ...]  # damage types and qualities
    attacker: Combatant | None = None
    weapon: Weapon | None = None  # an ability or a fall has none
    steel: bool = False  # `resists non-silver` halves it
    aim: Location | None = None
    style: str = ""
    cover: str = ""
    metres: int | None = None  # from the attacker
    halved: bool = False  # by a test that allows half damage
    passes_shields: bool = False
    absorbed: int = 0  # by the victim's shields

    @classmethod
    def with_weapon(cls, attacker: Combatant, victim: Combatant, weapon: Weapon) -> Self:
        return cls(victim, weapon.damage, weapon.traits, attacker, weapon, steel=not is_silver(weapon))

    @property
    def source(self) -> int:
        return self.attacker.id if self.attacker else 0

    @property
    def by_npc(self) -> bool:
        return self.attacker is not None and self.attacker.npc

    @property
    def effects_only(self) -> bool:
        """Whether the weapon has no damage to roll, and can only inflict conditions."""
        return self.weapon is not None and not (self.damage or self.weapon.extras)

    @property
    def non_lethal(self) -> bool:
        return Quality.NON_LETHAL in self.traits or self.style == Style.POMMEL


def damage_dice(hit: Hit) -> list[tuple[str, str]]:
    """The expressions that are rolled and added, each with its reason."""
    sheet = protections(hit.victim)
    silver_hurts = Trait.RESISTS_NON_SILVER in sheet.traits or DamageType.SILVER in sheet.susceptible
    extras = hit.weapon.extras if hit.weapon else ()
    counted = (extra for extra in extras if silver_hurts or extra.kind != DamageType.SILVER)
    return [(hit.damage or "0", ""), *((extra.dice, extra.kind) for extra in counted)]


def damage_bonuses(hit: Hit) -> list[Modifier]:
    weapon, attacker = hit.weapon, hit.attacker
    if attacker is None or weapon is None:
        return []
    effects = MODIFIERS.modifiers(
        attacker, Rolls.DAMAGE, versus=Versus(hit.victim, weapon.traits, hit.metres)
    )
    if delivery(weapon) is Delivery.MISSILE or weapon.strikes or Quality.NO_BONUS in weapon.traits:
        return effects
    return [sheet_modifier(attacker, Stat.BODY, melee_bonus(attacker)), *effects]


def _steps_before_shields(hit: Hit) -> list[Modifier | Scale]:
    steps: list[Modifier | Scale] = [_STYLE_SCALES[hit.style]] if hit.style in _STYLE_SCALES else []
    return [*steps, Scale(Reason.HALF, over=2)] if hit.halved else steps


def past_shields(context: ActionContext, hit: Hit, rolled: Sequence[RolledDice | Modifier]) -> Hit | None:
    """The hit after the victim's shields have taken their share, or `None` if they take it whole."""
    if hit.passes_shields or not any(effect.pool for effect in hit.victim.effects):
        return hit
    steps, first_event = _steps_before_shields(hit), len(context.events)
    amount = apply_steps(total(rolled), steps)
    absorbed = absorb(context, hit.victim, amount, hit.traits)
    if not absorbed or absorbed < amount:
        return hit._replace(absorbed=absorbed)
    context.add_event(
        CoreEvent.DAMAGE_ROLL, hit.victim, roll=Roll(amount, (*rolled, *steps)), npc_dice=hit.by_npc
    )
    context.events.insert(first_event, context.events.pop())
    return None


def resistances(sheet: Sheet, armour: Iterable[Armour]) -> set[str]:
    return {*sheet.resists, *(kind for piece in armour for kind in piece.resists)}


def steps_through_armour(hit: Hit, location: Location) -> list[Modifier | Scale]:
    """The steps up to and including armour: style, shields, oil, cover and SP."""
    weapon, victim, steps = hit.weapon, hit.victim, _steps_before_shields(hit)
    if hit.absorbed:
        steps.append(Modifier(Reason.ABSORBED, -hit.absorbed))
    if weapon and weapon.oil in victim.sheet.traits:
        steps.append(sheet_modifier(victim, Reason.OIL, OIL_BONUS))  # secret: shows the creature's kind
    if hit.cover:
        steps.append(Modifier(hit.cover, -COVER_SP[Cover(hit.cover)]))
    armour = protection(victim, location)
    if Quality.IMPROVED_PIERCING in hit.traits:
        armour //= 2
    return [*steps, sheet_modifier(victim, Reason.ARMOUR, -armour)]


def _location_scale(victim: Combatant, location: Location) -> Scale:
    if location is Location.HEAD and victim.has(Wound.SKULL):
        return Scale(location, _FRACTURED_SKULL_MULTIPLIER)
    return Scale(location, LOCATIONS[location].times, LOCATIONS[location].over)


def steps_after_armour(hit: Hit, location: Location, critical: int) -> list[Modifier | Scale]:
    """Location, resistances and the critical's bonus. Of several damage types, the best one counts."""
    victim = hit.victim
    sheet, kinds, secret = protections(victim), _DAMAGE_TYPES.intersection(hit.traits), victim.npc
    armour = armour_at(sheet, location) if _PIERCING.isdisjoint(hit.traits) else ()
    resisted = resistances(sheet, armour).union(sheet.immune)
    steps: list[Modifier | Scale] = [_location_scale(victim, location)]
    if kinds and kinds <= set(sheet.immune):
        steps.append(Scale(Reason.IMMUNE, times=0, secret=secret))
    elif kinds and kinds <= resisted:
        steps.append(Scale(Reason.RESISTED, over=2, secret=secret))
    if Trait.RESISTS_NON_SILVER in sheet.traits and hit.steel and DamageType.FIRE not in kinds:
        steps.append(Scale(Trait.RESISTS_NON_SILVER, over=2, secret=secret))
    if kinds.intersection(sheet.susceptible):
        steps.append(Scale(Reason.SUSCEPTIBLE, times=2, secret=secret))
    return [*steps, Modifier(Reason.CRITICAL, critical)]


def roll_damage(hit: Hit, dice: Dice) -> list[RolledDice | Modifier]:
    steps = [
        step
        for notation, why in damage_dice(hit)
        for step in roll_notation(notation, dice, why, secret=hit.by_npc)
    ]
    return [*steps, *damage_bonuses(hit)]


def deal_damage(
    context: ActionContext,
    hit: Hit,
    rolled: Sequence[RolledDice | Modifier],
    locations: Sequence[Location],
    critical: int = 0,
) -> int:
    """Takes HP or STA from the victim and wears its armour. Returns the amount; rolls no saves.

    The one roll meets each location's own SP and multiplier.
    """
    victim, several, shares, pierced = hit.victim, len(locations) > 1, [], []
    for each in locations:
        outer, inner = steps_through_armour(hit, each), steps_after_armour(hit, each, critical)
        through = apply_steps(total(rolled), outer)
        roll = Roll(apply_steps(through, inner), (*rolled, *outer, *inner))
        context.add_event(
            WitcherEvent.DAMAGE_AT if several else CoreEvent.DAMAGE_ROLL,
            victim,
            what=each if several else "",
            roll=roll,
            npc_dice=hit.by_npc,
        )
        shares.append(Modifier(each, roll.total or 0))
        if through and stopping_power(victim, each):
            pierced.append(each)
    amount = total(shares)
    if several and hit.attacker:
        _report_shares(context, hit, rolled, shares)
    if not amount:
        context.add_event(WitcherEvent.NO_DAMAGE, victim)
    elif hit.non_lethal:
        change_sta(context, victim, -amount)
        note_harm(context, victim, hit.attacker, victim.hp.value)
    else:
        lose_hp(context, victim, amount, hit.attacker)
    for each in pierced:
        damage_armour(victim, each, _armour_wear(context, hit))
        left = stopping_power(victim, each)
        context.add_event(WitcherEvent.ARMOUR_WORN, victim, what=each, amount=left, secret=True)
    return amount


def _report_shares(
    context: ActionContext, hit: Hit, rolled: Sequence[RolledDice | Modifier], shares: Sequence[Modifier]
) -> None:
    """A blow's card leaves each location's sum to Details, so this gives the roll and each one's result."""
    if any(isinstance(step, RolledDice) for step in rolled):
        context.add_event(CoreEvent.AMOUNT, hit.victim, roll=summed(rolled), npc_dice=hit.by_npc)
    head = _location_scale(hit.victim, Location.HEAD).times
    context.add_event(WitcherEvent.DAMAGE_BY_LOCATION, hit.victim, amount=head, roll=summed(shares))


def _armour_wear(context: ActionContext, hit: Hit) -> int:
    wear = 1
    if Quality.ABLATING in hit.traits:
        thrown = roll_die(context.bot_dice, 6)
        context.add_event(
            CoreEvent.CHECK, hit.victim, what=Quality.ABLATING, roll=summed([thrown]), secret=True
        )
        wear += thrown.value // 2
    return 2 * wear if Quality.CRUSHING in hit.traits else wear
