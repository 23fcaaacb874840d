"""Stats, the stat of each skill, and the numbers derived from stats."""

from combat.engine.questions import NeedsNumber, require_number
from combat.engine.rolls import Modifier, total
from combat.engine.state.combatant import Combatant
from combat.sheets.abilities.terms import AbilityKind
from combat.sheets.model import CoreStat
from combat.witcher.health.conditions import MODIFIERS
from combat.witcher.sheet.terms import OtherStat, Skill, Stat, Trait
from combat.witcher.state import wear_of

SKILLS_OF = {
    Stat.REF: (
        Skill.DODGE,
        Skill.BRAWLING,
        Skill.MELEE,
        Skill.SWORDSMANSHIP,
        Skill.SMALL_BLADES,
        Skill.STAFF,
        Skill.RIDING,
        Skill.SAILING,
    ),
    Stat.DEX: (
        Skill.ATHLETICS,
        Skill.ARCHERY,
        Skill.CROSSBOW,
        Skill.STEALTH,
        Skill.SLEIGHT_OF_HAND,
    ),
    Stat.INT: (
        Skill.AWARENESS,
        Skill.MONSTER_LORE,
        Skill.SURVIVAL,
        Skill.TACTICS,
        Skill.BUSINESS,
        Skill.DEDUCTION,
        Skill.EDUCATION,
        Skill.ETIQUETTE,
        Skill.STREETWISE,
        Skill.TEACHING,
        Skill.COMMON_SPEECH,
        Skill.ELDER_SPEECH,
        Skill.DWARVEN,
        Skill.WITCHER_TRAINING,
        Skill.MAGICAL_TRAINING,
    ),
    Stat.BODY: (Skill.PHYSIQUE, Skill.ENDURANCE),
    Stat.CRA: (
        Skill.FIRST_AID,
        Skill.HEALING_HANDS,
        Skill.ALCHEMY,
        Skill.CRAFTING,
        Skill.DISGUISE,
        Skill.FORGERY,
        Skill.PICK_LOCK,
        Skill.TRAP_CRAFTING,
    ),
    Stat.WILL: (
        Skill.SPELL_CASTING,
        Skill.HEX_WEAVING,
        Skill.RITUAL_CRAFTING,
        Skill.RESIST_MAGIC,
        Skill.RESIST_COERCION,
        Skill.COURAGE,
        Skill.INTIMIDATION,
    ),
    Stat.EMP: (
        Skill.DECEIT,
        Skill.CHARISMA,
        Skill.PERSUASION,
        Skill.SEDUCTION,
        Skill.LEADERSHIP,
        Skill.HUMAN_PERCEPTION,
    ),
}
STAT_OF = {skill: stat for stat, skills in SKILLS_OF.items() for skill in skills}
# These are left out of `SKILLS_OF`, whose EMP skills count as social.
STAT_OF |= dict.fromkeys((Skill.FINE_ARTS, Skill.GAMBLING, Skill.GROOMING, Skill.PERFORMANCE), Stat.EMP)
_MAKE_A_SHEET = frozenset((*Stat, *Skill)) - {Stat.SPD, Stat.LUCK}
OIL_BONUS = 5  # to damage, against the kind of creature that the oil is for
_MELEE_BONUS = ((13, 8), (11, 6), (9, 4), (7, 2), (5, 0), (3, -2), (0, -4))  # by the least BODY


def rolls_at_table(combatant: Combatant) -> bool:
    """Whether the combatant has no sheet to roll with. HP, STA, SPD, Luck and armour don't count as one."""
    sheet = combatant.sheet
    return not (
        sheet.weapons or any(each.kind is AbilityKind.SPELL for each in sheet.abilities)
    ) and _MAKE_A_SHEET.isdisjoint(sheet.numbers)


def has_stat(combatant: Combatant, stat: Stat) -> bool:
    return stat in combatant.sheet.numbers or (stat is Stat.REF and combatant.initiative_bonus is not None)


def stat_steps(combatant: Combatant, stat: Stat) -> list[Modifier]:
    """The stat, followed by each effect that changes it."""
    given = combatant.initiative_bonus if stat is Stat.REF and stat not in combatant.sheet.numbers else None
    return MODIFIERS.adjusted(
        combatant, stat, require_number(combatant, stat) if given is None else given, floor=1
    )


def stat_value(combatant: Combatant, stat: Stat) -> int:
    return total(stat_steps(combatant, stat))


def derived_stat(combatant: Combatant, stat: OtherStat | CoreStat) -> int | None:
    """HP, STA, REC or STUN before any effect: the sheet's own number, or else from BODY and WILL."""
    numbers = combatant.sheet.numbers
    if stat in numbers or Stat.BODY not in numbers or Stat.WILL not in numbers:
        return numbers.get(stat)
    mean = (numbers[Stat.BODY] + numbers[Stat.WILL]) // 2
    pool = max(1, 5 * mean)
    return {CoreStat.HP: pool, CoreStat.STA: pool, OtherStat.REC: mean, OtherStat.STUN: min(mean, 10)}[stat]


def require_derived_stat(combatant: Combatant, stat: OtherStat) -> int:
    if (value := derived_stat(combatant, stat)) is None:
        raise NeedsNumber(combatant, stat)
    return value


def run_distance(combatant: Combatant) -> int:
    speed, numbers = stat_value(combatant, Stat.SPD), combatant.sheet.numbers
    return (
        numbers[OtherStat.RUN] * speed // max(1, numbers[Stat.SPD]) if OtherStat.RUN in numbers else 3 * speed
    )


def melee_bonus(combatant: Combatant) -> int:
    body = stat_value(combatant, Stat.BODY)
    return next(bonus for least, bonus in _MELEE_BONUS if body >= least)


def narrow_sighted(combatant: Combatant) -> bool:
    sheet = combatant.sheet
    return any(
        Trait.RESTRICTED_VISION in traits
        for traits in (sheet.traits, *(piece.traits for piece in sheet.armour))
    )


def luck_left(combatant: Combatant) -> int:
    luck = total(MODIFIERS.adjusted(combatant, Stat.LUCK, require_number(combatant, Stat.LUCK)))
    return max(0, luck - wear_of(combatant).luck)
