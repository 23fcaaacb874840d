"""What a d20 sheet can hold."""

from combat.d20.abilities.built_in import built_ins
from combat.d20.options import Concealment, Style
from combat.d20.sheet.kinds import ALIGNMENTS, SQUARES
from combat.d20.sheet.standard_weapons import standard_weapon, with_usual_range
from combat.d20.sheet.stats import ability_modifier
from combat.d20.sheet.terms import (
    ArmourPart,
    Bonus,
    Condition,
    CreatureType,
    DamageType,
    DerivedKind,
    GroupTest,
    Knack,
    Manoeuvre,
    Nature,
    Occasion,
    OtherStat,
    Quality,
    Rolls,
    Save,
    Score,
    Size,
    Skill,
    Touch,
    Trait,
)
from combat.sheets.abilities.terms import AbilityKind
from combat.sheets.model import CoreStat, LevelStat, Part
from combat.sheets.temper import Temper
from combat.sheets.vocabulary import CORE_RANGES, Clause, Vocabulary, between, terms
from combat.text import _

ENERGIES = terms(DamageType) - {DamageType.SNEAK, DamageType.HEALING}
_SCORES = terms(Score)
_KINDS = terms(
    [Trait.UNDEAD, Trait.CONSTRUCT, Trait.INCORPOREAL, Trait.SWARM],
    CreatureType,
    Size,
    ALIGNMENTS,
    DerivedKind,
)
_PROVOKING = terms(Manoeuvre) - {Manoeuvre.GRAB}
_BONUS = between(-50, 200)
_DISTANCE = between(0, 200)

VOCABULARY = Vocabulary(
    ruleset="d20",
    term_classes=(
        Score,
        OtherStat,
        Save,
        Skill,
        Trait,
        Quality,
        DamageType,
        Condition,
        Rolls,
        Bonus,
        Nature,
        Touch,
        LevelStat,
        Style,
        CreatureType,
        Size,
        DerivedKind,
        Manoeuvre,
        Concealment,
        ArmourPart,
        GroupTest,
        Knack,
        Occasion,
    ),
    fields=frozenset(
        {"weapons", "damage", "bonuses", "single", "strikes", "follows", "range", "enhancement", "threat"}
        | {"multiplier", "ammunition", "traits", "extras", "reduction"}
        | {"slot", "level", "temporary", "regeneration"}
    ),
    example=_("Stats look like this: AC 16, Fort +4; longsword +7/+2 1d8+3 19-20/x2"),
    examples={
        Part.STATS: _("Init +2, HP 30, speed 30 ft, Fort +4, Ref +1, Will +0, Str 16, Dex 14"),
        Part.SKILLS: _("Spot +4, Move Silently +3, Knowledge (religion) +5"),
        Part.WEAPONS: _("longsword +7/+2 1d8+3 19-20/x2; longbow +5 1d8 x3 100 ft"),
        Part.ARMOUR: _("AC 16, touch 12, flat 14, DR 5/silver"),
        Part.ABILITIES: _("spell Flame: Ref DC 14 half, 5d6 fire; spell Bless; resists cold 5"),
    },
    numbers={
        OtherStat.INITIATIVE: _BONUS,
        **CORE_RANGES,
        **dict.fromkeys([OtherStat.AC, OtherStat.TOUCH, OtherStat.FLAT], between(-20, 200)),
        **dict.fromkeys(ArmourPart, between(0, 200)),
        **dict.fromkeys([OtherStat.SPEED, OtherStat.REACH], _DISTANCE),
        **dict.fromkeys(LevelStat, between(1, 100)),
        OtherStat.BASE_ATTACK: _BONUS,
        OtherStat.GRAPPLE: _BONUS,
        OtherStat.TURN_RESISTANCE: between(1, 100),
        **dict.fromkeys([OtherStat.SPELL_RESISTANCE, OtherStat.FAST_HEALING], between(1, 200)),
        **dict.fromkeys(Save, _BONUS),
        **dict.fromkeys(Score, between(0, 100)),
        **dict.fromkeys(Skill, _BONUS),
    },
    skills=terms(Skill),
    protection=terms([OtherStat.AC, OtherStat.TOUCH, OtherStat.FLAT], ArmourPart),
    modifier_of=lambda number, score: ability_modifier(score) if number in _SCORES else None,
    signed=terms([OtherStat.INITIATIVE, OtherStat.BASE_ATTACK, OtherStat.GRAPPLE], ArmourPart, Save, Skill),
    distances=terms([OtherStat.SPEED, OtherStat.REACH, CoreStat.SIZE]),
    resists_by_amount=True,
    traits=terms(Trait, CreatureType, Size, ALIGNMENTS) | terms(Temper),
    sizes={size.value: squares for size, squares in SQUARES.items()},
    damage_types=terms(DamageType),
    conditions=terms(Condition, Concealment),
    weapon_traits=terms(Quality) | ENERGIES,
    standard_weapon=standard_weapon,
    with_usual_range=with_usual_range,
    weapon_damage_types=terms([Quality.SLASHING, Quality.PIERCING, Quality.BLUDGEONING]) | ENERGIES,
    nouns=terms([Quality.TOUCH, Condition.HASTE, Condition.SLOW]) | ENERGIES,
    bypasses=terms(Quality) - {Quality.RANGED, Quality.TOUCH, Quality.REACH, Quality.SUBDUAL},
    changeable=terms(
        Rolls, Score, Save, Skill, [OtherStat.AC, OtherStat.SPEED, OtherStat.INITIATIVE, CoreStat.HP]
    )
    | terms(Knack)
    | _PROVOKING,
    divisible=terms([OtherStat.SPEED]),
    bonus_types=terms(Bonus),
    opposed=terms(Rolls, Save, [OtherStat.AC]) - {Rolls.CHECKS},
    opposition=_KINDS
    | ENERGIES
    | terms(Nature, Condition, Occasion, [AbilityKind.SPELL, Style.OPPORTUNITY, Style.CHARGE, Style.FULL]),
    own_styles=terms([Style.FULL]),
    clause_examples={
        Clause.WHEN: _("free action; toggle; each turn; on hit with bite; when hurt; on death; below 10 HP"),
        Clause.PRICE: _("slot 3; uses 2; 3/day; recharge 1d4"),
        Clause.WHOM: _("self; 3 targets; range 10m; burst 4m; cone 6m; zone 3m 5 rounds; enemies"),
        Clause.TEST: _("ranged touch +5; Ref DC 17 half; Will DC 13"),
        Clause.RESULT: _(
            "1d6 fire per level max 10; 1d8 healing; stunned 1 round; effect Bless (attack +1) 1 minute"
        ),
        Clause.EFFECT: _(
            "attack +1 morale; damage +2 against undead; each turn 1d6 acid; ends on Will DC 15"
        ),
    },
    built_ins=built_ins,
    creature_kinds=_KINDS,
    natures=terms(Nature),
    immunities=terms(DamageType, Condition, Concealment, Nature) - {Nature.NO_RESISTANCE},
    attacks=terms(Touch, GroupTest),
    melee_attacks=terms([Touch.MELEE]),
    defences=terms(Save),
    checks=terms(Skill, Score),
    saves=terms(Save),
    scores=terms(Score),
    provoking=_PROVOKING,
    power_limits=terms([OtherStat.BASE_ATTACK]),
    measures=terms(Score, [OtherStat.BASE_ATTACK]),
    manoeuvres=terms(Manoeuvre) - {Manoeuvre.GRAPPLE},
    damage_qualities=terms([Quality.SUBDUAL, Quality.SLASHING, Quality.PIERCING, Quality.BLUDGEONING]),
)
