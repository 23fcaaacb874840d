"""The exact odds of a single attack, a full attack and a charge."""

from functools import cache

from msgspec.structs import replace

from combat.d20.attack.damage import Portion
from combat.d20.attack.modifiers import Strike
from combat.d20.attack.weapons import Swing, full_attack, is_ranged, single_attack
from combat.d20.options import Style
from combat.d20.sheet.stats import lifeless, meets
from combat.d20.sheet.terms import Figure
from combat.dice.odds import summed_spread
from combat.engine.attack.odds import Matchup, Prospect
from combat.engine.rolls import total
from combat.engine.state.combatant import Combatant
from combat.refusals import Refusal
from combat.sheets.model import Reduction, Weapon
from combat.text import _

_FACES = range(1, 21)


def prospects(matchup: Matchup) -> list[Prospect]:
    fight, attacker, weapon = matchup.fight, matchup.attacker, matchup.weapon
    single = single_attack(weapon)
    if single.bonus is None:
        raise Refusal(_("The odds need a weapon with an attack bonus on {name}'s sheet.", name=attacker.name))
    target = _supposed(matchup)
    ways: dict[Style, list[Swing]] = {
        Style.SINGLE: [single],
        Style.FULL: full_attack(attacker, weapon),
        Style.CHARGE: [] if is_ranged(weapon) else [single],
    }

    @cache
    def mean_damage(weapon: Weapon, critical: bool) -> float:
        strike = Strike(fight, attacker, target, weapon, None)
        if strike.subdual and lifeless(target):
            return 0
        return sum(map(_mean, strike.portions(critical=critical)))

    def prospect(style: Style, swings: list[Swing]) -> Prospect:
        chances, damage = [], 0.0
        for swing in swings:
            hit, critical = _chances(Strike(fight, attacker, target, *swing, style))
            chances.append(hit)
            damage += (hit - critical) * mean_damage(swing.weapon, False)
            damage += critical * mean_damage(swing.weapon, True)
        return Prospect(style, chances, damage)

    return [prospect(style, swings) for style, swings in ways.items() if swings]


def _supposed(matchup: Matchup) -> Combatant:
    """The target, with what the asker supposes laid over its sheet."""
    target = matchup.target.copy()
    sheet = target.sheet
    if matchup.defence is not None:
        numbers = {key: n for key, n in sheet.numbers.items() if key not in (Figure.TOUCH, Figure.FLAT)}
        sheet = replace(sheet, numbers={**numbers, Figure.AC: matchup.defence})
    if Figure.AC not in sheet.numbers:
        raise Refusal(_("Say what AC you suppose {name} has, with `defence`.", name=target.name))
    target.sheet = sheet if matchup.armour is None else replace(sheet, reduction=Reduction(matchup.armour))
    return target


def _chances(strike: Strike) -> tuple[float, float]:
    """Of any hit, and of a critical one."""
    bonus, armour_class = total(strike.modifiers()), total(strike.armour_class() or ())
    hitting = [face for face in _FACES if meets(face, face + bonus, armour_class)]
    hit, threat = len(hitting) / len(_FACES), sum(map(strike.threatens, hitting)) / len(_FACES)
    seen = 1 - strike.miss_chance / 100
    return hit * seen, threat * seen * hit  # the confirmation is the attack roll over again


def _mean(portion: Portion) -> float:
    spread = summed_spread(notation for notation, _reason in portion.dice)
    return sum(portion.amount(rolled) * chance for rolled, chance in spread.items())
