"""One attack as it is aimed: its bonus, the AC that it meets, and the damage that it would do."""

from typing import NamedTuple

from combat.d20.conditions import (
    ATTACKED_AT_RANGE,
    ATTACKED_IN_MELEE,
    HELD,
    HELPLESS,
    INFLUENCES,
    NO_DEX,
    incapacity,
)
from combat.d20.damage import ENERGIES, Portion, against_energy, against_weapon
from combat.d20.stats import COVER, ability_shift, flat_footed, lifeless, modifier_of, rolls_at_table
from combat.d20.terms import Ability, Ailment, Bonus, Figure, Harm, Quality, Rolls
from combat.d20.words import Arms, Concealment, Reason, Shelter, Situation, Style
from combat.engine.combatant import Combatant
from combat.engine.encounter import Encounter
from combat.engine.gear import in_hand
from combat.engine.ground import Ground, survey
from combat.engine.questions import needed
from combat.engine.rolls import Cause, Modifier, own, total
from combat.sheets.model import Weapon
from combat.words import Phrase, _

AT_THE_TABLE = (Weapon(Arms.MELEE), Weapon(Arms.RANGED, traits=(Quality.RANGED,)))
_MISS_CHANCE: dict[str, int] = dict(zip(Concealment, (10, 20, 30, 40, 50), strict=True))
_LOST_WITH_DEX = (Bonus.DODGE, Bonus.HASTE)
_LOST_TO_TOUCH = (Bonus.ARMOUR, Bonus.SHIELD, Bonus.NATURAL)
_HELPLESS_DEX = -5


def arms(combatant: Combatant) -> tuple[Weapon, ...]:
    return combatant.sheet.weapons or AT_THE_TABLE


def is_ranged(weapon: Weapon) -> bool:
    return bool(weapon.range) or Quality.RANGED in weapon.traits


def length(combatant: Combatant, weapon: Weapon | None) -> int:
    return combatant.sheet.numbers.get(Figure.REACH, 1) * (
        2 if weapon and Quality.REACH in weapon.traits else 1
    )


def reach(combatant: Combatant) -> int:
    """How far it threatens."""
    weapon = in_hand(combatant)
    return 0 if incapacity(combatant) or (weapon and is_ranged(weapon)) else length(combatant, weapon)


def listed(combatant: Combatant, weapon: Weapon) -> list[tuple[Weapon, int]]:
    """Every attack of the routine that a weapon belongs to, highest first."""
    routines: list[list[Weapon]] = []
    for each in arms(combatant):
        if not (each.follows and routines):
            routines.append([])
        routines[-1].append(each)
    routine = next(routine for routine in routines if weapon in routine)
    attacks = [
        (each, bonus) for each in routine for bonus in each.bonuses for _limb in range(each.strikes or 1)
    ]
    return sorted(attacks, key=lambda attack: -attack[1])


def single_bonus(weapon: Weapon) -> int | None:
    return weapon.single if weapon.single is not None else max(weapon.bonuses, default=None)


class Strike(NamedTuple):
    fight: Encounter
    attacker: Combatant
    target: Combatant
    weapon: Weapon
    bonus: int | None  # none if it is rolled at the table
    style: Style = Style.SINGLE
    situation: tuple[str, ...] = ()
    given_cover: Shelter | None = None
    given_distance: int | None = None

    @property
    def ground(self) -> Ground:
        return survey(self.fight, reach)

    @property
    def melee(self) -> bool:
        return not is_ranged(self.weapon)

    @property
    def cover(self) -> Shelter | None:
        """Whatever shelters a target on the map is half cover."""
        return self.given_cover or (Shelter.HALF if self.ground.cover(self.attacker, self.target) else None)

    @property
    def flanking(self) -> bool:
        return self.melee and (
            Situation.FLANKING in self.situation or self.ground.flanks(self.attacker, self.target)
        )

    @property
    def subdual(self) -> bool:
        return Quality.SUBDUAL in self.weapon.traits or Situation.SUBDUAL in self.situation

    @property
    def denies_dex(self) -> bool:
        attacker, target = self.attacker, self.target
        from_outside = target.has(*HELD) and not attacker.has(*HELD)
        return target.has(*NO_DEX) or flat_footed(target) or attacker.has(Ailment.INVISIBLE) or from_outside

    @property
    def miss_chance(self) -> int:
        """In percent. Of several, only the highest counts."""
        unseen = self.attacker.has(Ailment.BLINDED) or self.target.has(Ailment.INVISIBLE)
        return max(
            [
                _MISS_CHANCE[Concealment.TOTAL] * unseen,
                *(_MISS_CHANCE.get(each, 0) for each in self.situation),
            ]
        )

    def objection(self) -> Phrase | None:
        name, cover = self.target.name, self.cover
        if cover is Shelter.TOTAL:
            return _("{name} has total cover, and can't be attacked.", name=name)
        if self.style is Style.OPPORTUNITY and cover not in (None, Shelter.QUARTER):
            return _("Half cover or better prevents attacks of opportunity.")
        if self.style in (Style.OPPORTUNITY, Style.CHARGE) and not self.melee:
            return _("That needs a melee weapon.")
        if self.style is Style.COUP_DE_GRACE and not self.target.has(*HELPLESS):
            return _("A coup de grace needs a helpless target, and {name} is not.", name=name)
        limit = length(self.attacker, self.weapon) if self.melee else 0
        return self.ground.objection(self.attacker, self.target, limit, self.given_distance)

    def modifiers(self) -> list[Modifier]:
        attacker, melee = self.attacker, self.melee
        modifiers = [
            *([] if self.bonus is None else [own(attacker, Reason.ATTACK, self.bonus)]),
            *INFLUENCES.modifiers(
                attacker, Rolls.ATTACK, Rolls.MELEE_ATTACK if melee else Rolls.RANGED_ATTACK
            ),
            *ability_shift(attacker, Ability.STR if melee else Ability.DEX),
            *INFLUENCES.modifiers(self.target, ATTACKED_IN_MELEE if melee else ATTACKED_AT_RANGE),
            Modifier(Style.CHARGE, 2 * (self.style is Style.CHARGE)),
            Modifier(Situation.FLANKING, 2 * self.flanking),
            Modifier(Situation.HIGHER_GROUND, int(melee and Situation.HIGHER_GROUND in self.situation)),
            *(() if melee else self._shooting()),
        ]
        return [modifier for modifier in modifiers if modifier.value or modifier.secret]

    def armour_class(self) -> list[Modifier] | None:
        """`None` if the target has no sheet. A lone AC serves as touch and flat-footed AC too."""
        target, numbers = self.target, self.target.sheet.numbers
        if rolls_at_table(target):
            return None
        full = needed(target, Figure.AC)
        touch = Quality.TOUCH in self.weapon.traits or Situation.TOUCH in self.situation
        steps = [
            own(target, Figure.TOUCH, numbers.get(Figure.TOUCH, full))
            if touch
            else own(target, Figure.AC, full)
        ]
        steps += self._dexterity(full - numbers.get(Figure.FLAT, full))
        lost = (*(_LOST_TO_TOUCH if touch else ()), *(_LOST_WITH_DEX if self.denies_dex else ()))
        steps += [
            each.worth(each.change.amount)
            for each in INFLUENCES.on(target, Figure.AC)
            if each.change.kind not in lost or each.change.amount < 0
        ]
        return [
            *steps,
            *(Modifier(cover, COVER[cover][0]) for cover in (self.cover,) if cover and cover in COVER),
        ]

    def portions(self, *, critical: bool) -> list[Portion]:
        """A critical rolls the weapon's dice and modifiers several times; extra dice are rolled once."""
        attacker, target, weapon = self.attacker, self.target, self.weapon
        times = weapon.multiplier if critical else 1
        added = INFLUENCES.modifiers(
            attacker, Rolls.DAMAGE, Rolls.MELEE_DAMAGE if self.melee else Rolls.DAMAGE
        )
        added += ability_shift(attacker, Ability.STR) if self.melee else []
        exposed = (self.denies_dex or self.flanking) and not (lifeless(target) or self.miss_chance)
        extras = [
            extra
            for extra in weapon.extras
            if extra.kind not in ENERGIES and (exposed or extra.kind != Harm.SNEAK)
        ]
        dice = [*[(weapon.damage, "")] * times, *((extra.dice, extra.kind) for extra in extras)]
        own_part = Portion(
            dice, [own(attacker, Cause.WEAPON, 0), *added * times], against_weapon(target, weapon), least=1
        )
        energies = [
            Portion([(e.dice, e.kind)], (), against_energy(target, e.kind))
            for e in weapon.extras
            if e.kind in ENERGIES
        ]
        return [own_part] * bool(weapon.damage) + energies

    def _shooting(self) -> list[Modifier]:
        attacker, ground = self.attacker, self.ground
        friends = [c for c in ground.pressing(self.target) if c is not attacker and not c.opposes(attacker)]
        distance = (
            ground.distance(attacker, self.target) if self.given_distance is None else self.given_distance
        )
        return [
            Modifier(Situation.INTO_MELEE, -4 * (bool(friends) or Situation.INTO_MELEE in self.situation)),
            Modifier(
                Cause.RANGE, -2 * (distance // self.weapon.range) if distance and self.weapon.range else 0
            ),
        ]

    def _dexterity(self, nimbleness: int) -> list[Modifier]:
        """What becomes of the part of AC that is lost when flat-footed. A Dex penalty is never lost."""
        target = self.target
        shifts = ability_shift(target, Ability.DEX)
        if not self.denies_dex:
            return shifts
        score = target.sheet.numbers.get(Ability.DEX)
        usual = nimbleness if score is None else modifier_of(score)
        now = _HELPLESS_DEX if target.has(*HELPLESS) else usual + total(shifts)
        return [own(target, Reason.NO_DEX, min(0, now) - min(0, usual) - nimbleness)]
