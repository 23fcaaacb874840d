"""What a d20 sheet can hold."""

from combat.d20.sheet.standard_weapons import standard_weapon
from combat.d20.sheet.stats import ability_modifier
from combat.d20.sheet.terms import (
    Ability,
    ActionType,
    Bonus,
    Condition,
    DamageType,
    OtherStat,
    Quality,
    Rolls,
    Save,
    Skill,
    Trait,
)
from combat.sheets.model import CoreStat, Part
from combat.sheets.vocabulary import CORE_RANGES, Vocabulary, between, terms
from combat.text import _

ENERGIES = terms(DamageType) - {DamageType.SNEAK, DamageType.HEALING}
_ABILITIES = terms(Ability)
_BONUS = between(-50, 200)
_DISTANCE = between(0, 200)

VOCABULARY = Vocabulary(
    ruleset="d20",
    term_classes=(
        Ability,
        OtherStat,
        Save,
        Skill,
        Trait,
        Quality,
        DamageType,
        ActionType,
        Condition,
        Rolls,
        Bonus,
    ),
    fields=frozenset(
        {"weapons", "damage", "bonuses", "single", "strikes", "follows", "range", "enhancement", "threat"}
        | {"multiplier", "ammunition", "traits", "extras", "reduction"}
        | {"spells", "defence", "dc", "kind", "half", "condition", "rounds", "targets", "casting"}
    ),
    example=_("Stats look like this: AC 16, Fort +4; longsword +7/+2 1d8+3 19-20/x2"),
    examples={
        Part.STATS: _("Init +2, HP 30, speed 30 ft, Fort +4, Ref +1, Will +0, Str 16, Dex 14"),
        Part.SKILLS: _("Spot +4, Move Silently +3, Knowledge (religion) +5"),
        Part.WEAPONS: _("longsword +7/+2 1d8+3 19-20/x2; longbow +5 1d8 x3 100 ft"),
        Part.ARMOUR: _("AC 16, touch 12, flat 14, DR 5/silver"),
        Part.ABILITIES: _("spell Fireball Ref DC 14 5d6 fire half; resists cold 5; Combat Reflexes"),
    },
    numbers={
        OtherStat.INITIATIVE: _BONUS,
        **CORE_RANGES,
        **dict.fromkeys([OtherStat.AC, OtherStat.TOUCH, OtherStat.FLAT], between(-20, 200)),
        **dict.fromkeys([OtherStat.SPEED, OtherStat.REACH], _DISTANCE),
        **dict.fromkeys(Save, _BONUS),
        **dict.fromkeys(Ability, between(0, 100)),
        **dict.fromkeys(Skill, _BONUS),
    },
    skills=terms(Skill),
    protection=terms([OtherStat.AC, OtherStat.TOUCH, OtherStat.FLAT]),
    modifier_of=lambda number, score: ability_modifier(score) if number in _ABILITIES else None,
    signed=terms([OtherStat.INITIATIVE], Save, Skill),
    distances=terms([OtherStat.SPEED, OtherStat.REACH, CoreStat.SIZE]),
    resists_by_amount=True,
    traits=terms(Trait),
    damage_types=terms(DamageType),
    conditions=terms(Condition),
    weapon_traits=terms(Quality) | ENERGIES,
    standard_weapon=standard_weapon,
    weapon_damage_types=terms([Quality.SLASHING, Quality.PIERCING, Quality.BLUDGEONING]) | ENERGIES,
    nouns=terms([Quality.TOUCH, Condition.HASTE, Condition.SLOW]) | ENERGIES,
    defences=terms(Save),
    castings=terms(ActionType),
    bypasses=terms(Quality) - {Quality.RANGED, Quality.TOUCH, Quality.REACH, Quality.SUBDUAL},
    changeable=terms(Rolls, Ability, Save, Skill, [OtherStat.AC, OtherStat.SPEED]),
    divisible=terms([OtherStat.SPEED]),
    bonus_types=terms(Bonus),
)
