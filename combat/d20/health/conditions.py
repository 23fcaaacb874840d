"""What each condition does to the numbers, and what it prevents."""

from combat.d20.options import Concealment, Shelter, Situation, State
from combat.d20.sheet.terms import Ability, Ailment, Bonus, Figure, Rolls, Save
from combat.engine.health.modifiers import Condition, Influences, divide, shift
from combat.engine.state.combatant import Combatant, Status
from combat.text import Term

ATTACKED_IN_MELEE = "attacked in melee"  # changes to the rolls of whoever attacks the bearer
ATTACKED_AT_RANGE = "attacked at range"

HELPLESS = (Ailment.HELPLESS, Ailment.PARALYSED, Ailment.UNCONSCIOUS, State.DYING, State.STABLE)
NO_ACTIONS = (*HELPLESS, Ailment.STUNNED, Ailment.COWERING, Ailment.DAZED)
NO_DEX = (*HELPLESS, Ailment.STUNNED, Ailment.COWERING, Ailment.BLINDED)
PARTIAL_TURNS = (Ailment.SLOW, Ailment.STAGGERED, State.DISABLED)
HELD = (Ailment.GRAPPLING, Ailment.PINNED)
NO_CHARGE = (Ailment.ENTANGLED, Ailment.FATIGUED, Ailment.EXHAUSTED)

# Options of an attack that can also be effects: on whoever attacks, and on whoever is attacked.
ATTACKERS_SITUATIONS = (Situation.FLANKING, Situation.HIGHER_GROUND)
SITUATIONS = (*ATTACKERS_SITUATIONS, *Concealment, *Shelter)

# Degrees of one thing share a type, so that only the worst counts.
_OPEN = shift(2, ATTACKED_IN_MELEE, ATTACKED_AT_RANGE)
_LYING = shift(4, ATTACKED_IN_MELEE, kind="lying") + shift(-4, ATTACKED_AT_RANGE, kind="lying")
_AT_MERCY = shift(4, ATTACKED_IN_MELEE, kind="helpless")
_AFRAID = Condition(shift(-2, Rolls.ATTACK, Rolls.SAVES, Rolls.CHECKS, kind="fear"))
_HALF_SPEED = divide(2, Figure.SPEED)

CONDITIONS: dict[str, Condition] = {
    **dict.fromkeys((*Status, *State, *Ailment), Condition()),
    **dict.fromkeys(HELPLESS, Condition(_AT_MERCY)),
    State.STABLE: Condition(_AT_MERCY, lasting=True),
    **dict.fromkeys(
        (Ailment.FLAT_FOOTED, State.READIED, State.PLANNED, State.REFOCUSED), Condition(quiet=True)
    ),
    Ailment.HASTE: Condition(shift(4, Figure.AC, kind=Bonus.HASTE)),
    Ailment.SLOW: Condition(shift(-2, Figure.AC, Rolls.MELEE_ATTACK, Rolls.MELEE_DAMAGE, Save.REFLEX)),
    Ailment.STUNNED: Condition(_OPEN),
    Ailment.COWERING: Condition(_OPEN),
    Ailment.PRONE: Condition(shift(-4, Rolls.MELEE_ATTACK) + _LYING),
    Ailment.BLINDED: Condition(_OPEN + _HALF_SPEED),
    Ailment.INVISIBLE: Condition(shift(2, Rolls.ATTACK)),
    Ailment.PINNED: Condition(_LYING),
    Ailment.SHAKEN: _AFRAID,
    Ailment.FRIGHTENED: _AFRAID,
    Ailment.SICKENED: Condition(shift(-2, Rolls.ATTACK, Rolls.SAVES, Rolls.CHECKS, Rolls.DAMAGE)),
    Ailment.ENTANGLED: Condition(shift(-2, Rolls.ATTACK) + shift(-4, Ability.DEX) + _HALF_SPEED),
    Ailment.FATIGUED: Condition(shift(-2, Ability.STR, Ability.DEX, kind="fatigue")),
    Ailment.EXHAUSTED: Condition(shift(-6, Ability.STR, Ability.DEX, kind="fatigue") + _HALF_SPEED),
    State.CHARGING: Condition(shift(-2, Figure.AC), quiet=True),
    State.DEFENSIVE: Condition(shift(-4, Rolls.ATTACK) + shift(2, Figure.AC, kind=Bonus.DODGE), quiet=True),
    State.TOTAL_DEFENCE: Condition(shift(4, Figure.AC, kind=Bonus.DODGE), quiet=True),
    **dict.fromkeys(SITUATIONS, Condition(situation=True)),
}

INFLUENCES = Influences(CONDITIONS, stacking=(Bonus.DODGE, Bonus.CIRCUMSTANCE))


def first_of(combatant: Combatant, conditions: tuple[Term, ...]) -> Term | None:
    effect = combatant.effect(*conditions)
    return conditions[conditions.index(effect.name)] if effect else None


def incapacity(combatant: Combatant) -> Term | None:
    return first_of(combatant, NO_ACTIONS)
