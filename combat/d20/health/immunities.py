"""What a creature is immune to: by its sheet, by its effects, and by its type."""

from combat.d20.options import Concealment
from combat.d20.sheet.terms import Condition, CreatureType, Nature, Trait
from combat.engine.health.protections import protections
from combat.engine.state.combatant import Combatant

_NO_NERVES = frozenset((Nature.POISON, Condition.ASLEEP, Condition.PARALYSED, Condition.STUNNED))
_NOT_ALIVE = _NO_NERVES | {
    Nature.MIND,
    Nature.DISEASE,
    Nature.DEATH,
    Nature.ENERGY_DRAIN,
    Condition.FATIGUED,
    Condition.EXHAUSTED,
}
_NO_BODY = frozenset((Condition.PRONE, Condition.GRAPPLING, Condition.PINNED))
_BY_TYPE: dict[str, frozenset[str]] = {
    Trait.UNDEAD: _NOT_ALIVE,
    Trait.CONSTRUCT: _NOT_ALIVE,
    CreatureType.DRAGON: frozenset((Condition.ASLEEP, Condition.PARALYSED)),
    CreatureType.ELEMENTAL: _NO_NERVES,
    CreatureType.OOZE: _NO_NERVES | {Nature.MIND, Condition.BLINDED},
    CreatureType.PLANT: _NO_NERVES | {Nature.MIND},
    CreatureType.VERMIN: frozenset([Nature.MIND]),
    Trait.INCORPOREAL: _NO_BODY,
    Trait.SWARM: _NO_BODY | {Condition.STAGGERED},
}
# An immunity to the value covers the key.
_KIND_OF: dict[str, str] = {
    Nature.FEAR: Nature.MIND,
    **dict.fromkeys((Condition.CHARMED, Condition.CONFUSED, Condition.FASCINATED), Nature.MIND),
    Condition.PANICKED: Nature.FEAR,
}
_NATURES_AND_CONDITIONS = frozenset((*Nature, *Condition, *Concealment))


def is_immune(combatant: Combatant, what: str) -> bool:
    """To a nature or a condition."""
    if what not in _NATURES_AND_CONDITIONS:
        return False
    by_type = any(what in _BY_TYPE.get(trait, ()) for trait in combatant.sheet.traits)
    return by_type or what in protections(combatant).immune or is_immune(combatant, _KIND_OF.get(what, ""))
