"""What a Witcher sheet can hold."""

from combat.sheets.grammar.keywords import Keyword
from combat.sheets.model import Part
from combat.sheets.vocabulary import CORE_RANGES, Vocabulary, between, terms
from combat.text import _
from combat.witcher.sheet.terms import (
    Condition,
    DamageType,
    Defence,
    Kind,
    OtherStat,
    Quality,
    Rolls,
    Skill,
    Stat,
    Trait,
    Zone,
)

# The first that fits a name wins, so a crossbow is not a bow and a throwing knife is thrown.
_WEAPON_SKILLS = (
    Skill.ATHLETICS,
    Skill.CROSSBOW,
    Skill.BRAWLING,
    Skill.ARCHERY,
    Skill.SWORDSMANSHIP,
    Skill.SMALL_BLADES,
    Skill.STAFF,
    Skill.MELEE,
)
_SP_BY_ZONE = {
    Zone.HEAD: OtherStat.SP_HEAD,
    Zone.TORSO: OtherStat.SP_TORSO,
    Zone.ARMS: OtherStat.SP_ARMS,
    Zone.LEGS: OtherStat.SP_LEGS,
    Zone.TAIL: OtherStat.SP_TAIL,
}
_CHANGEABLE_NUMBERS = terms(Stat, Skill, [OtherStat.STUN, OtherStat.REC, OtherStat.SP])

VOCABULARY = Vocabulary(
    ruleset="witcher",
    term_classes=(Stat, OtherStat, Skill, Kind, Trait, Quality, DamageType, Zone, Defence, Condition, Rolls),
    fields=frozenset(
        {"weapons", "damage", "skill", "strikes", "range", "accuracy", "reliability", "ammunition", "oil"}
        | {"traits", "extras", "inflicts", "armour", "stopping", "covers", "encumbrance", "resists"}
        | {"spells", "cost", "defence", "kind", "condition", "rounds", "targets"}
    ),
    example=_("Stats look like this: REF 8, Dodge 5, SP 5; sword 3d6 Swordsmanship"),
    examples={
        Part.STATS: _("INT 6, REF 8, DEX 7, BODY 6, SPD 7, EMP 4, CRA 5, WILL 6, LUCK 3, HP 30"),
        Part.SKILLS: _("Dodge 5, Swordsmanship 6, Alchemy 4, skill Cooking (CRA) 2"),
        Part.WEAPONS: _("sword 3d6+2 Swordsmanship reliability 10; bow 3d6 Archery 100m"),
        Part.ARMOUR: _("gambeson SP 3 torso and arms; helmet SP 8 head"),
        Part.ABILITIES: _("spell Flame cost 3 dodge 2d6 fire 8m; immune poisoned"),
    },
    numbers={
        **dict.fromkeys(Stat, between(0, 50)),
        **CORE_RANGES,
        **dict.fromkeys(OtherStat, between(0, 200)),
        OtherStat.ENC: between(0, 10_000),
        **dict.fromkeys(Skill, between(0, 50)),
    },
    skills=terms(Skill),
    protection=terms([OtherStat.SP, OtherStat.ENCUMBRANCE], _SP_BY_ZONE.values()),
    by_zone={OtherStat.SP.value: {zone.value: number.value for zone, number in _SP_BY_ZONE.items()}},
    units={OtherStat.RUN: Keyword.METRES, OtherStat.LEAP: Keyword.METRES, OtherStat.ENC: Keyword.KILOGRAMS},
    traits=terms(Kind, Trait),
    damage_types=terms(DamageType),
    conditions=terms(Condition),
    weapon_traits=terms(Quality, DamageType),
    weapon_skills=terms(_WEAPON_SKILLS),
    skills_by_name=_WEAPON_SKILLS,
    nouns=terms(
        [
            Skill.CROSSBOW,
            Skill.STAFF,
            Quality.SHIELD,
            DamageType.FIRE,
            DamageType.WATER,
            DamageType.EARTH,
            DamageType.AIR,
        ]
    ),
    oils=terms(Kind),
    zones=terms(Zone),
    armour_traits=terms([Trait.RESTRICTED_VISION]),
    defences=terms(Defence),
    changeable=terms(Rolls) | _CHANGEABLE_NUMBERS,
    divisible=_CHANGEABLE_NUMBERS,
)
