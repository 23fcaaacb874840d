"""The modifiers that each condition gives, and what it prevents."""

from combat.d20.options import AutomaticCondition, Concealment, CoverDegree, Situation
from combat.d20.sheet.kinds import kinds_of
from combat.d20.sheet.terms import Bonus, Condition, OtherStat, Rolls, Save, Score, Skill
from combat.engine.health.modifiers import ConditionRules, ModifierRules, add_to, divide
from combat.engine.state.combatant import Combatant, CoreCondition
from combat.text import Term

ATTACKED_IN_MELEE = "attacked in melee"  # changes to the rolls of whoever attacks the bearer
ATTACKED_AT_RANGE = "attacked at range"

HELPLESS = (
    Condition.HELPLESS,
    Condition.PARALYSED,
    Condition.UNCONSCIOUS,
    Condition.ASLEEP,
    Condition.PETRIFIED,
    AutomaticCondition.DYING,
    AutomaticCondition.STABLE,
)
NO_ACTIONS = (*HELPLESS, Condition.STUNNED, Condition.COWERING, Condition.DAZED, Condition.FASCINATED)
NO_DEX = (*HELPLESS, Condition.STUNNED, Condition.COWERING, Condition.BLINDED, AutomaticCondition.RUNNING)
FLEEING = (Condition.PANICKED, Condition.TURNED)
PARTIAL_TURNS = (Condition.SLOW, Condition.STAGGERED, AutomaticCondition.DISABLED)
HELD = (Condition.GRAPPLING, Condition.PINNED)
NO_MOVEMENT = (*HELD, Condition.IMMOBILE)
NO_CHARGE = (Condition.ENTANGLED, Condition.FATIGUED, Condition.EXHAUSTED)

# Options of an attack that can also be effects: on whoever attacks, and on whoever is attacked.
ATTACKERS_SITUATIONS = (Situation.FLANKING, Situation.HIGHER_GROUND)
SITUATIONS = (*ATTACKERS_SITUATIONS, *Concealment, *CoverDegree)

# Related conditions share a `kind`, so that only the worst of them counts.
_EASIER_TO_HIT = add_to(2, ATTACKED_IN_MELEE, ATTACKED_AT_RANGE)
_LYING = add_to(4, ATTACKED_IN_MELEE, kind="lying") + add_to(-4, ATTACKED_AT_RANGE, kind="lying")
_HELPLESS_TARGET = add_to(4, ATTACKED_IN_MELEE, kind="helpless")
_AFRAID = ConditionRules(add_to(-2, Rolls.ATTACK, Rolls.SAVES, Rolls.CHECKS, kind="fear"))
_HALF_SPEED = divide(2, OtherStat.SPEED)

CONDITIONS: dict[str, ConditionRules] = {
    **dict.fromkeys((*CoreCondition, *AutomaticCondition, *Condition), ConditionRules()),
    **dict.fromkeys(HELPLESS, ConditionRules(_HELPLESS_TARGET)),
    Condition.ASLEEP: ConditionRules(_HELPLESS_TARGET, ends_on_damage=True),
    Condition.PETRIFIED: ConditionRules(_HELPLESS_TARGET, lasting=True),
    Condition.FASCINATED: ConditionRules(add_to(-4, Skill.LISTEN, Skill.SPOT), ends_on_damage=True),
    **dict.fromkeys(
        (AutomaticCondition.SCORE_DAMAGE, AutomaticCondition.SCORE_DRAIN, AutomaticCondition.DRAINED),
        ConditionRules(lasting=True),
    ),
    AutomaticCondition.STABLE: ConditionRules(_HELPLESS_TARGET, lasting=True),
    **dict.fromkeys(
        (
            Condition.FLAT_FOOTED,
            AutomaticCondition.READIED,
            AutomaticCondition.PLANNED,
            AutomaticCondition.REFOCUSED,
            AutomaticCondition.RUNNING,
            AutomaticCondition.CASTING_DEFENSIVELY,
        ),
        ConditionRules(quiet=True),
    ),
    Condition.HASTE: ConditionRules(add_to(4, OtherStat.AC, kind=Bonus.HASTE)),
    Condition.SLOW: ConditionRules(
        add_to(-2, OtherStat.AC, Rolls.MELEE_ATTACK, Rolls.MELEE_DAMAGE, Save.REFLEX)
    ),
    Condition.STUNNED: ConditionRules(_EASIER_TO_HIT),
    Condition.COWERING: ConditionRules(_EASIER_TO_HIT),
    Condition.PRONE: ConditionRules(add_to(-4, Rolls.MELEE_ATTACK) + _LYING),
    Condition.BLINDED: ConditionRules(_EASIER_TO_HIT + _HALF_SPEED),
    Condition.INVISIBLE: ConditionRules(add_to(2, Rolls.ATTACK)),
    Condition.PINNED: ConditionRules(_LYING),
    Condition.SHAKEN: _AFRAID,
    Condition.FRIGHTENED: _AFRAID,
    Condition.PANICKED: _AFRAID,
    Condition.DEAFENED: ConditionRules(add_to(-4, OtherStat.INITIATIVE)),
    Condition.DAZZLED: ConditionRules(add_to(-1, Rolls.ATTACK, Skill.SEARCH, Skill.SPOT)),
    Condition.SICKENED: ConditionRules(add_to(-2, Rolls.ATTACK, Rolls.SAVES, Rolls.CHECKS, Rolls.DAMAGE)),
    Condition.ENTANGLED: ConditionRules(add_to(-2, Rolls.ATTACK) + add_to(-4, Score.DEX) + _HALF_SPEED),
    Condition.FATIGUED: ConditionRules(add_to(-2, Score.STR, Score.DEX, kind="fatigue")),
    Condition.EXHAUSTED: ConditionRules(add_to(-6, Score.STR, Score.DEX, kind="fatigue") + _HALF_SPEED),
    AutomaticCondition.CHARGING: ConditionRules(add_to(-2, OtherStat.AC), quiet=True),
    AutomaticCondition.DEFENSIVE: ConditionRules(
        add_to(-4, Rolls.ATTACK) + add_to(2, OtherStat.AC, kind=Bonus.DODGE), quiet=True
    ),
    AutomaticCondition.TOTAL_DEFENCE: ConditionRules(add_to(4, OtherStat.AC, kind=Bonus.DODGE), quiet=True),
    **dict.fromkeys(SITUATIONS, ConditionRules(situation=True)),
}

MODIFIERS = ModifierRules(CONDITIONS, stacking=(Bonus.DODGE, Bonus.CIRCUMSTANCE), kinds_of=kinds_of)


def first_condition(combatant: Combatant, conditions: tuple[Term, ...]) -> Term | None:
    for effect in combatant.effects:
        if not effect.custom and effect.name in conditions:
            return conditions[conditions.index(effect.name)]
    return None


def incapacity(combatant: Combatant) -> Term | None:
    """The condition that stops the combatant from acting, if any."""
    return first_condition(combatant, NO_ACTIONS)
