"""From the dice to the HP lost, in the rulebook's order."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.dice import Dice
from combat.engine.combatant import Combatant
from combat.engine.events import Core
from combat.engine.play import Play
from combat.engine.pools import change_sta, lose_hp
from combat.engine.rolls import Cause, Modifier, Roll, Scale, Throw, follow, own, throw, total
from combat.grid.board import Cover
from combat.sheets.model import Weapon
from combat.witcher.armour import COVER_SP, pieces, stopping_power, wear_down
from combat.witcher.conditions import INFLUENCES
from combat.witcher.locations import PARTS, Location
from combat.witcher.stats import melee_bonus
from combat.witcher.terms import Figure, Harm, Quality, Rolls, Stat, Trait
from combat.witcher.weapons import delivery
from combat.witcher.words import Delivery, Reason, Style, Told
from combat.witcher.wounds import Wound

_OIL = 5
_FORCE = {
    Style.STRONG: Scale(Style.STRONG, times=2),
    Style.CHARGE: Scale(Style.STRONG, times=2),
    Style.POMMEL: Scale(Style.POMMEL, over=2),
}
_TYPES = frozenset(Harm) - {Harm.SILVER}


class Hit(NamedTuple):
    """Anything that deals damage is a weapon here: a spell or a fall has dice, a type, and no bonus."""

    weapon: Weapon
    victim: Combatant
    location: Location
    attacker: Combatant | None = None
    style: str = ""
    cover: str = ""
    critical: int = 0

    @property
    def non_lethal(self) -> bool:
        return Quality.NON_LETHAL in self.weapon.traits or self.style == Style.POMMEL

    @property
    def silvered(self) -> bool:
        return Harm.SILVER in self.weapon.traits or any(
            extra.kind == Harm.SILVER for extra in self.weapon.extras
        )


def harmful(damage: str, *traits: str) -> Weapon:
    return Weapon("", damage, traits=(*filter(None, traits), Quality.NO_BONUS))


def dice_of(hit: Hit) -> list[tuple[str, str]]:
    """The expressions that are rolled and added, each with its reason."""
    bitten = Trait.RESISTS_NON_SILVER in hit.victim.sheet.traits
    extras = [(extra.dice, extra.kind) for extra in hit.weapon.extras if bitten or extra.kind != Harm.SILVER]
    return [(hit.weapon.damage or "0", ""), *extras]


def added(hit: Hit) -> list[Modifier]:
    weapon, attacker = hit.weapon, hit.attacker
    if attacker is None or not weapon.name:
        return []
    bonus = INFLUENCES.modifiers(attacker, Rolls.DAMAGE)
    if delivery(weapon) is Delivery.MISSILE or weapon.strikes or Quality.NO_BONUS in weapon.traits:
        return bonus
    return [own(attacker, Stat.BODY, melee_bonus(attacker)), *bonus]


def to_the_skin(hit: Hit) -> list[Modifier | Scale]:
    """The steps that decide whether anything gets through."""
    weapon, victim = hit.weapon, hit.victim
    steps: list[Modifier | Scale] = [_FORCE[Style(hit.style)]] if hit.style in _FORCE else []
    if weapon.oil and weapon.oil in victim.sheet.traits:
        steps.append(Modifier(Reason.OIL, _OIL))
    if hit.cover:
        steps.append(Modifier(hit.cover, -COVER_SP[Cover(hit.cover)]))
    armour = total(INFLUENCES.adjusted(victim, Figure.SP, stopping_power(victim, hit.location)))
    return [
        *steps,
        own(victim, Figure.SP, -(armour // 2 if Quality.IMPROVED_PIERCING in weapon.traits else armour)),
    ]


def under_the_skin(hit: Hit) -> list[Modifier | Scale]:
    victim, part = hit.victim, PARTS[hit.location]
    sheet, kinds, secret = victim.sheet, _TYPES.intersection(hit.weapon.traits), victim.npc
    resisted = set(sheet.resists)
    if not {Quality.PIERCES_ARMOUR, Quality.IMPROVED_PIERCING} & set(hit.weapon.traits):
        resisted.update(kind for piece in pieces(sheet, hit.location) for kind in piece.resists)
    times = 4 if hit.location is Location.HEAD and victim.has(Wound.SKULL) else part.times
    shrugged_off = Trait.RESISTS_NON_SILVER in sheet.traits and not hit.silvered and Harm.FIRE not in kinds
    # A weapon of several types strikes with whichever does best.
    scales = (
        (True, Scale(hit.location, times, part.over)),
        (kinds and kinds <= set(sheet.immune), Scale(Reason.IMMUNE, times=0, secret=secret)),
        (kinds and kinds <= resisted, Scale(Reason.RESISTED, over=2, secret=secret)),
        (shrugged_off, Scale(Trait.RESISTS_NON_SILVER, over=2, secret=secret)),
        (kinds.intersection(sheet.susceptible), Scale(Reason.SUSCEPTIBLE, times=2, secret=secret)),
    )
    return [*(scale for applies, scale in scales if applies), Modifier(Reason.CRITICAL, hit.critical)]


def roll_dice(hit: Hit, dice: Dice) -> list[Throw | Modifier]:
    secret = hit.attacker is not None and hit.attacker.npc
    steps = [
        step for notation, reason in dice_of(hit) for step in throw(notation, dice, reason, secret=secret)
    ]
    flat = (
        [own(hit.attacker, Cause.WEAPON, 0)] if hit.attacker else []
    )  # so that a secret shows whether or not it is 0
    return [*steps, *flat, *added(hit)]


def deal(play: Play, hit: Hit, rolled: Sequence[Throw | Modifier]) -> int:
    """Takes the damage off the victim and the wear off its armour. Saves are the caller's to make."""
    victim, outer, inner = hit.victim, to_the_skin(hit), under_the_skin(hit)
    through = follow(total(rolled), outer)
    amount = follow(through, inner)
    play.note(Core.DAMAGE_ROLL, victim, roll=Roll(amount, (*rolled, *outer, *inner)))
    if not amount:
        play.note(Told.NO_DAMAGE, victim)
    elif hit.non_lethal:
        change_sta(play, victim, -amount)
    else:
        lose_hp(play, victim, amount, hit.attacker)
    if through:
        wear = 1 + (play.chance.roll(6) // 2 if Quality.ABLATING in hit.weapon.traits else 0)
        wear_down(play, victim, hit.location, wear * (2 if Quality.CRUSHING in hit.weapon.traits else 1))
    return amount
