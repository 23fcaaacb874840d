"""What a Witcher sheet can hold."""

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
    numbers={
        **dict.fromkeys(Stat, between(0, 50)),
        **CORE_RANGES,
        **dict.fromkeys(OtherStat, between(0, 200)),
        **dict.fromkeys(Skill, between(0, 50)),
    },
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
