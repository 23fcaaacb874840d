"""The critical wounds, as data."""

from typing import NamedTuple

from combat.engine.health.modifiers import HERE, add_to, divide
from combat.engine.state.combatant import Combatant
from combat.sheets.change import Change
from combat.sheets.model import CoreStat
from combat.text import N_, Term
from combat.witcher.sheet.terms import Condition, OtherStat, Rolls, Skill, Stat, Zone


class Severity(Term):
    SIMPLE = N_("simple")
    COMPLEX = N_("complex")
    DIFFICULT = N_("difficult")
    DEADLY = N_("deadly")


class SeverityRules(NamedTuple):
    margin: int
    bonus: int  # damage
    dc: int  # to stabilise a wound, or to treat it
    in_place_of_organs: int  # more damage, for a creature with no organs
    days: int = 0  # less BODY, until a treated wound has healed; 0 if it never does


SEVERITIES = {
    Severity.SIMPLE: SeverityRules(7, 3, 12, 5, 8),
    Severity.COMPLEX: SeverityRules(10, 5, 14, 10, 12),
    Severity.DIFFICULT: SeverityRules(13, 8, 16, 15, 15),
    Severity.DEADLY: SeverityRules(15, 10, 18, 20),
}


class Wound(Term):
    JAW = N_("cracked jaw")
    SCAR = N_("scar")
    CRACKED_RIBS = N_("cracked ribs")
    FOREIGN_OBJECT = N_("foreign object")
    SPRAINED_ARM = N_("sprained arm")
    SPRAINED_LEG = N_("sprained leg")
    HEAD = N_("head wound")
    TEETH = N_("lost teeth")
    SPLEEN = N_("ruptured spleen")
    BROKEN_RIBS = N_("broken ribs")
    FRACTURED_ARM = N_("fractured arm")
    FRACTURED_LEG = N_("fractured leg")
    SKULL = N_("fractured skull")
    CONCUSSION = N_("concussion")
    STOMACH = N_("torn stomach")
    CHEST = N_("chest wound")
    SHATTERED_ARM = N_("shattered arm")
    SHATTERED_LEG = N_("shattered leg")
    NECK = N_("severed neck")
    EYE = N_("damaged eye")
    HEART = N_("damaged heart")
    SEPSIS = N_("sepsis")
    LOST_ARM = N_("lost arm")
    LOST_LEG = N_("lost leg")


class WoundRules(NamedTuple):
    untreated: tuple[Change, ...] = ()
    stabilised: tuple[Change, ...] = ()
    brings: Condition | None = None  # until it is stabilised
    organ: bool = False  # specters and elementa have none
    save_every: tuple[str, str] = ("", "")  # rounds between stun saves, untreated and stabilised
    damage: int = 0  # each turn, until it is stabilised


_LEGS = (Stat.SPD, Skill.DODGE, Skill.ATHLETICS)
_MIND = (Stat.INT, Stat.REF, Stat.DEX)
_HEART_STATS = (CoreStat.STA, Stat.SPD, Stat.BODY)
_BLEEDS = Condition.BLEEDING

WOUNDS = {
    Wound.JAW: WoundRules(add_to(-2, Rolls.MAGIC), add_to(-1, Rolls.MAGIC)),
    Wound.SCAR: WoundRules(add_to(-3, Rolls.SOCIAL), add_to(-1, Rolls.SOCIAL)),
    Wound.CRACKED_RIBS: WoundRules(add_to(-2, Stat.BODY), add_to(-1, Stat.BODY)),
    Wound.FOREIGN_OBJECT: WoundRules(divide(4, OtherStat.REC), divide(2, OtherStat.REC), organ=True),
    Wound.SPRAINED_ARM: WoundRules(add_to(-2, HERE), add_to(-1, HERE)),
    Wound.SPRAINED_LEG: WoundRules(add_to(-2, *_LEGS), add_to(-1, *_LEGS)),
    Wound.HEAD: WoundRules(add_to(-1, Stat.INT, Stat.WILL, OtherStat.STUN), add_to(-1, Stat.INT, Stat.WILL)),
    Wound.TEETH: WoundRules(add_to(-3, Rolls.MAGIC), add_to(-2, Rolls.MAGIC)),
    Wound.SPLEEN: WoundRules(brings=_BLEEDS, organ=True, save_every=("5", "10")),
    Wound.BROKEN_RIBS: WoundRules(
        add_to(-2, Stat.BODY) + add_to(-1, Stat.REF, Stat.DEX), add_to(-1, Stat.BODY, Stat.REF)
    ),
    Wound.FRACTURED_ARM: WoundRules(add_to(-3, HERE), add_to(-2, HERE)),
    Wound.FRACTURED_LEG: WoundRules(add_to(-3, *_LEGS), add_to(-2, *_LEGS)),
    Wound.SKULL: WoundRules(add_to(-1, Stat.INT, Stat.DEX), add_to(-1, Stat.INT, Stat.DEX), _BLEEDS),
    Wound.CONCUSSION: WoundRules(add_to(-2, *_MIND), add_to(-1, *_MIND), save_every=("1d6", "")),
    Wound.STOMACH: WoundRules(add_to(-2, Rolls.ALL), add_to(-2, Rolls.ALL), organ=True, damage=4),
    Wound.CHEST: WoundRules(
        add_to(-3, Stat.BODY, Stat.SPD), add_to(-2, Stat.BODY, Stat.SPD), Condition.SUFFOCATING, organ=True
    ),
    Wound.SHATTERED_ARM: WoundRules(brings=_BLEEDS),
    Wound.SHATTERED_LEG: WoundRules(divide(4, *_LEGS), divide(2, *_LEGS), _BLEEDS),
    Wound.NECK: WoundRules(),
    Wound.EYE: WoundRules(
        add_to(-5, Skill.AWARENESS) + add_to(-4, Stat.DEX),
        add_to(-3, Skill.AWARENESS) + add_to(-2, Stat.DEX),
        _BLEEDS,
    ),
    Wound.HEART: WoundRules(divide(4, *_HEART_STATS), divide(2, *_HEART_STATS), _BLEEDS),
    Wound.SEPSIS: WoundRules(
        divide(4, CoreStat.STA) + add_to(-3, Stat.WILL, *_MIND),
        divide(2, CoreStat.STA) + add_to(-1, Stat.WILL, *_MIND),
        Condition.POISONED,
        organ=True,
    ),
    Wound.LOST_ARM: WoundRules(brings=_BLEEDS),
    Wound.LOST_LEG: WoundRules(divide(4, *_LEGS), divide(4, *_LEGS), _BLEEDS),
}
# What is left once a wound is treated. A skull still takes more damage, and a heart bleeds more.
TREATED = {
    Wound.JAW: add_to(-1, Rolls.MAGIC),
    Wound.SCAR: add_to(-1, Skill.SEDUCTION),
    Wound.FOREIGN_OBJECT: add_to(-2, OtherStat.REC),
    Wound.SPRAINED_ARM: add_to(-1, Skill.PHYSIQUE),
    Wound.SPRAINED_LEG: add_to(-1, Stat.SPD),
    Wound.HEAD: add_to(-1, Stat.WILL),
    Wound.TEETH: add_to(-1, Rolls.MAGIC),
    Wound.SPLEEN: add_to(-2, OtherStat.STUN),
    Wound.BROKEN_RIBS: add_to(-1, Stat.BODY),
    Wound.FRACTURED_ARM: add_to(-1, HERE),
    Wound.FRACTURED_LEG: add_to(-1, *_LEGS),
    Wound.CONCUSSION: add_to(-1, Stat.INT, Stat.DEX),
    Wound.STOMACH: add_to(-1, Rolls.ALL),
    Wound.CHEST: add_to(-1, Stat.BODY, Stat.SPD),
    Wound.SHATTERED_LEG: add_to(-2, *_LEGS),
    Wound.EYE: add_to(-1, Skill.AWARENESS, Stat.DEX),
    Wound.SEPSIS: add_to(-5, CoreStat.STA),
    Wound.LOST_LEG: WOUNDS[Wound.LOST_LEG].stabilised,
}
USELESS_ARM = (Wound.SHATTERED_ARM, Wound.LOST_ARM)

# `Wound` lists six of each severity, in the order of these rows: the least 2d6 that gives each, and its zone.
_ROWS = ((12, Zone.HEAD), (11, Zone.HEAD), (9, Zone.TORSO), (6, Zone.TORSO), (4, Zone.ARMS), (2, Zone.LEGS))
COLUMNS = {severity: tuple(Wound)[6 * index : 6 * index + 6] for index, severity in enumerate(Severity)}
SEVERITY_OF = {wound: severity for severity, column in COLUMNS.items() for wound in column}
ZONE_OF = {
    wound: zone for column in COLUMNS.values() for wound, (_least, zone) in zip(column, _ROWS, strict=True)
}


def severity(margin: int) -> Severity | None:
    """The severity of a hit that beats the defence by `margin`, or `None` if it is no critical."""
    return next((level for level in reversed(Severity) if margin >= SEVERITIES[level].margin), None)


def wound_dc(wound: Wound) -> int:
    return SEVERITIES[SEVERITY_OF[wound]].dc


def wound_for_roll(level: Severity, two_dice: int) -> Wound:
    return next(
        wound for wound, (least, _zone) in zip(COLUMNS[level], _ROWS, strict=True) if two_dice >= least
    )


def extra_bleeding(victim: Combatant) -> int:
    """What a treated heart wound adds to bleeding."""
    heart = victim.effect(Wound.HEART)
    return 2 if heart and heart.treated else 0
