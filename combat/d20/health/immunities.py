"""What a creature is immune to: by its sheet, by its effects, and by its type."""

from combat.d20.options import Concealment
from combat.d20.sheet.terms import Condition, Nature, Trait
from combat.engine.health.protections import protections
from combat.engine.state.combatant import Combatant

_NOT_ALIVE = frozenset(
    (
        Nature.POISON,
        Nature.DISEASE,
        Nature.FEAR,
        Nature.MIND,
        Nature.DEATH,
        Condition.STUNNED,
        Condition.ASLEEP,
    )
)
BY_TYPE: dict[str, frozenset[str]] = {Trait.UNDEAD: _NOT_ALIVE, Trait.CONSTRUCT: _NOT_ALIVE}


def is_immune(combatant: Combatant, what: str) -> bool:
    """To a nature or a condition. Fear is mind-affecting."""
    if what not in _NATURES_AND_CONDITIONS:
        return False
    immune = protections(combatant).immune
    by_type = any(what in BY_TYPE.get(trait, ()) for trait in combatant.sheet.traits)
    return by_type or what in immune or (what == Nature.FEAR and Nature.MIND in immune)


_NATURES_AND_CONDITIONS = frozenset((*Nature, *Condition, *Concealment))
