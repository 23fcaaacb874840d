"""What a Witcher sheet can hold."""

from combat.sheets.abilities.terms import AbilityKind
from combat.sheets.grammar.keywords import Keyword
from combat.sheets.model import CoreStat, Part
from combat.sheets.temper import Temper
from combat.sheets.vocabulary import CORE_RANGES, Clause, Vocabulary, between, terms
from combat.text import _
from combat.witcher.abilities.built_in import BUILT_INS
from combat.witcher.health.locations import Location, Spread
from combat.witcher.options import Save
from combat.witcher.sheet.terms import (
    OWN_SP,
    Condition,
    DamageType,
    Defence,
    Kind,
    Nature,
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
    term_classes=(
        Stat,
        OtherStat,
        Skill,
        Kind,
        Trait,
        Quality,
        DamageType,
        Zone,
        Defence,
        Condition,
        Rolls,
        Nature,
        Location,
        Spread,
        Save,
    ),
    fields=frozenset(
        {"weapons", "damage", "skill", "strikes", "range", "accuracy", "reliability", "ammunition", "oil"}
        | {"traits", "extras", "inflicts", "armour", "stopping", "covers", "encumbrance", "resists"}
        | {"cost", "upkeep", "toxicity", "defences"}
    ),
    example=_("Stats look like this: REF 8, Dodge 5, SP 5; sword 3d6 Swordsmanship"),
    examples={
        Part.STATS: _("INT 6, REF 8, DEX 7, BODY 6, SPD 7, EMP 4, CRA 5, WILL 6, LUCK 3, HP 30"),
        Part.SKILLS: _("Dodge 5, Swordsmanship 6, Alchemy 4, skill Cooking (CRA) 2"),
        Part.WEAPONS: _("sword 3d6+2 Swordsmanship reliability 10; bow 3d6 Archery 100m"),
        Part.ARMOUR: _("gambeson SP 3 torso and arms; helmet SP 8 head"),
        Part.ABILITIES: _("spell Flame: cost 3, range 8m, dodge, 2d6 fire; immune poisoned"),
    },
    numbers={
        **dict.fromkeys(Stat, between(0, 50)),
        **CORE_RANGES,
        **dict.fromkeys(OtherStat, between(0, 200)),
        OtherStat.ENC: between(0, 10_000),
        **dict.fromkeys(Skill, between(0, 50)),
    },
    skills=terms(Skill),
    protection=terms([OtherStat.SP, OtherStat.ENCUMBRANCE], OWN_SP.values()),
    by_zone={OtherStat.SP.value: {zone.value: number.value for zone, number in OWN_SP.items()}},
    units={OtherStat.RUN: Keyword.METRES, OtherStat.LEAP: Keyword.METRES, OtherStat.ENC: Keyword.KILOGRAMS},
    traits=terms(Kind, Trait) | terms(Temper),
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
    changeable=terms(Rolls, [CoreStat.HP]) | _CHANGEABLE_NUMBERS,
    divisible=_CHANGEABLE_NUMBERS,
    opposed=terms([Rolls.ATTACK, Rolls.DEFENCE, Rolls.DAMAGE]),
    opposition=terms(Kind, Nature, DamageType, [AbilityKind.SPELL]),
    clause_examples={
        Clause.WHEN: _("free action; toggle; each turn; on hit with bite; when hurt; on death; below 10 HP"),
        Clause.PRICE: _("cost 3; cost 1-7; upkeep 2; uses 2; 3/day; recharge 1d4; toxicity 50"),
        Clause.WHOM: _("self; 3 targets; range 10m; burst 4m; cone 6m; zone 3m 5 rounds; enemies"),
        Clause.TEST: _("dodge; Athletics, dodge; resist magic; Endurance DC 16; stun save -1"),
        Clause.RESULT: _(
            "1d6 fire per STA; 5 healing; burning 50%; push 2m; effect Shield (absorbs 15) 10 rounds"
        ),
        Clause.EFFECT: _(
            "attack +1; REF -2; absorbs 15; each turn 3 healing; immune fire; ends on Physique DC 16"
        ),
    },
    built_ins=lambda: BUILT_INS,
    creature_kinds=terms(Kind),
    natures=terms(Nature),
    immunities=terms(DamageType, Condition, [Nature.FEAR, Nature.MIND]),  # `poison` is read as poisoned
    attacks=terms(Skill),
    melee_attacks=terms(_WEAPON_SKILLS) - {Skill.ATHLETICS, Skill.CROSSBOW, Skill.ARCHERY},
    defences=terms(Defence, [Save.STUN]),
    checks=terms(Skill),
    saves=terms([Save.STUN, Defence.RESIST_MAGIC]),
    plain_saves=terms([Save.STUN]),
    damage_qualities=terms(
        [Quality.NON_LETHAL, Quality.PIERCES_ARMOUR, Quality.IMPROVED_PIERCING, Quality.ABLATING]
    ),
    locations=terms(Location, Spread),
)
