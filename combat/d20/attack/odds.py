"""The exact odds of a single attack, a full attack and a charge."""

from functools import cache

from msgspec.structs import replace

from combat.d20.attack.damage import DamagePart
from combat.d20.attack.modifiers import AimedBlow
from combat.d20.attack.weapons import ListedAttack, attacks_of, full_attack, is_ranged, single_attack
from combat.d20.checks import succeeds
from combat.d20.options import Style
from combat.d20.sheet.stats import is_undead_or_construct
from combat.d20.sheet.terms import OtherStat
from combat.dice.odds import summed_distribution
from combat.engine.attack.odds import AttackOdds, Matchup
from combat.engine.rolls import total
from combat.engine.state.combatant import Combatant
from combat.refusals import Refusal
from combat.sheets.abilities.model import Reduction
from combat.sheets.model import Weapon
from combat.text import _

_FACES = range(1, 21)


def attack_odds(matchup: Matchup) -> list[AttackOdds]:
    fight, attacker, weapon = matchup.fight, matchup.attacker, matchup.weapon
    single = single_attack(weapon)
    if single.bonus is None:
        raise Refusal(_("The odds need a weapon with an attack bonus on {name}'s sheet.", name=attacker.name))
    target = _supposed_target(matchup)
    ways: dict[Style, list[ListedAttack]] = {
        Style.SINGLE: [single],
        Style.FULL: full_attack(attacker, weapon),
        Style.CHARGE: [] if is_ranged(weapon) else attacks_of(attacker, weapon, Style.CHARGE),
    }

    @cache
    def mean_damage(weapon: Weapon, style: Style, critical: bool) -> float:
        aimed = AimedBlow(fight, attacker, target, weapon, None, style)
        if aimed.subdual and is_undead_or_construct(target):
            return 0
        return sum(map(_mean, aimed.damage_parts(critical=critical)))

    def odds_of(style: Style, listed_attacks: list[ListedAttack]) -> AttackOdds:
        chances, damage = [], 0.0
        # Only an ability or an effect makes damage depend on the style. Without, one cached mean serves all.
        own_style = style if attacker.sheet.abilities or attacker.effects else Style.SINGLE
        for listed_attack in listed_attacks:
            hit, critical = _chances(AimedBlow(fight, attacker, target, *listed_attack, style))
            chances.append(hit)
            damage += (hit - critical) * mean_damage(listed_attack.weapon, own_style, False)
            damage += critical * mean_damage(listed_attack.weapon, own_style, True)
        return AttackOdds(style, chances, damage)

    return [odds_of(style, listed_attacks) for style, listed_attacks in ways.items() if listed_attacks]


def _supposed_target(matchup: Matchup) -> Combatant:
    """A copy of the target, with the `defence` and `armour` that the user supposes."""
    target = matchup.target.copy()
    sheet = target.sheet
    if matchup.defence is not None:
        numbers = {key: n for key, n in sheet.numbers.items() if key not in (OtherStat.TOUCH, OtherStat.FLAT)}
        sheet = replace(sheet, numbers={**numbers, OtherStat.AC: matchup.defence})
    if OtherStat.AC not in sheet.numbers:
        raise Refusal(_("Say what AC you suppose {name} has, with `defence`.", name=target.name))
    target.sheet = sheet if matchup.armour is None else replace(sheet, reduction=Reduction(matchup.armour))
    return target


def _chances(aimed: AimedBlow) -> tuple[float, float]:
    """The chance of any hit, and the chance of a critical hit."""
    bonus, armour_class = total(aimed.modifiers()), total(aimed.armour_class() or ())
    hitting = [face for face in _FACES if succeeds(face, face + bonus, armour_class)]
    hit, threat = len(hitting) / len(_FACES), sum(map(aimed.threatens, hitting)) / len(_FACES)
    seen = 1 - aimed.miss_chance / 100
    return hit * seen, threat * seen * hit  # the confirmation is the attack roll over again


def _mean(part: DamagePart) -> float:
    spread = summed_distribution(notation for notation, _reason in part.dice)
    return sum(part.amount(rolled) * chance for rolled, chance in spread.items())
