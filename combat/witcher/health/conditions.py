"""The modifiers that each condition and wound gives."""

from functools import lru_cache

from combat.engine.health.modifiers import ActiveChange, ConditionRules, ModifierRules, add_to, divide
from combat.engine.state.combatant import Combatant, CoreCondition
from combat.sheets.abilities.model import Harm, Quantity
from combat.sheets.model import Armour
from combat.witcher.health.locations import Spread
from combat.witcher.health.wounds import TREATED, WOUNDS, Wound
from combat.witcher.options import AutomaticCondition, Reason, Situation
from combat.witcher.sheet.terms import Condition, OtherStat, Rolls, Skill, Stat

ATTACKED_IN_MELEE = "attacked in melee"  # changes to the rolls of whoever attacks the bearer
ATTACKED = "attacked"

POOR_LIGHT: dict[str, int] = {Situation.DARKNESS: -2, Situation.GLARE: -3}


def _harm(amount: int, location: str = "") -> tuple[Harm, ...]:
    return (Harm(Quantity(str(amount)), location=location),) if amount else ()


CONDITIONS: dict[str, ConditionRules] = {
    **dict.fromkeys((*CoreCondition, *AutomaticCondition, *Condition), ConditionRules()),
    Condition.BLEEDING: ConditionRules(each_turn=_harm(2)),
    Condition.POISONED: ConditionRules(each_turn=_harm(3)),
    Condition.SUFFOCATING: ConditionRules(each_turn=_harm(3)),
    Condition.BURNING: ConditionRules(each_turn=_harm(5, Spread.EVERYWHERE)),
    Condition.ASLEEP: ConditionRules(ends_on_damage=True),
    Condition.FROZEN: ConditionRules(add_to(-3, Stat.SPD) + add_to(-1, Stat.REF)),
    Condition.STAGGERED: ConditionRules(add_to(-2, Rolls.ATTACK, Rolls.DEFENCE)),
    Condition.BLINDED: ConditionRules(add_to(-3, Rolls.ATTACK, Rolls.DEFENCE) + add_to(-5, Skill.AWARENESS)),
    Condition.PRONE: ConditionRules(add_to(-2, Rolls.ATTACK, Rolls.DEFENCE)),
    Condition.INTOXICATED: ConditionRules(add_to(-2, Stat.REF, Stat.DEX, Stat.INT)),
    Condition.GRAPPLED: ConditionRules(add_to(-2, Rolls.PHYSICAL)),
    Condition.PINNED: ConditionRules(add_to(4, ATTACKED)),
    AutomaticCondition.DODGING: ConditionRules(add_to(-2, ATTACKED_IN_MELEE), quiet=True),
    AutomaticCondition.FAST_DRAW: ConditionRules(add_to(-3, Rolls.ATTACK), quiet=True),
    AutomaticCondition.UNLOADED: ConditionRules(quiet=True),
    AutomaticCondition.DRAWING: ConditionRules(quiet=True),
    **{
        light: ConditionRules(add_to(penalty, Rolls.ATTACK, Rolls.DEFENCE), situation=True)
        for light, penalty in POOR_LIGHT.items()
    },
    Situation.SILHOUETTED: ConditionRules(add_to(2, ATTACKED), situation=True),
    **{
        wound: ConditionRules(
            each.untreated,
            each.stabilised,
            TREATED.get(wound, ()),
            lasting=True,
            fatal=wound in (Wound.NECK, Wound.HEART),
            each_turn=_harm(each.damage),
        )
        for wound, each in WOUNDS.items()
    },
}
SITUATIONS = (Situation.DARKNESS, Situation.GLARE, Situation.SILHOUETTED)  # those that can be effects

_DYING = tuple(
    ActiveChange(AutomaticCondition.DYING, change)
    for change in divide(3, *(stat for stat in Stat if stat is not Stat.LUCK))
)
_BELOW_THRESHOLD = tuple(
    ActiveChange(Reason.WOUNDED, change) for change in divide(2, Stat.REF, Stat.DEX, Stat.INT, Stat.WILL)
)


def below_threshold(combatant: Combatant) -> bool:
    """Strictly under a fifth of full HP, and not yet at 0."""
    hp = combatant.hp
    return hp.maximum is not None and 0 < hp.value < hp.maximum // 5


def _automatic_changes(combatant: Combatant) -> tuple[ActiveChange, ...]:
    sheet, hp = combatant.sheet, combatant.hp
    given = sheet.numbers.get(OtherStat.ENCUMBRANCE)
    encumbered = _encumbrance(given, sheet.armour, combatant.npc) if given or sheet.armour else ()
    if not hp.has_at_least(1):
        return encumbered + _DYING
    return encumbered + _BELOW_THRESHOLD if below_threshold(combatant) else encumbered


@lru_cache(maxsize=512)
def _encumbrance(given: int | None, armour: tuple[Armour, ...], npc: bool) -> tuple[ActiveChange, ...]:
    amount = sum(piece.encumbrance for piece in armour) if given is None else given
    changes = add_to(-amount, Stat.REF, Stat.DEX, Rolls.MAGIC) if amount else ()
    return tuple(ActiveChange(OtherStat.ENCUMBRANCE, change, secret=npc) for change in changes)


MODIFIERS = ModifierRules(CONDITIONS, _automatic_changes)


_INCAPACITIES = (AutomaticCondition.EXHAUSTED, Condition.STUNNED, Condition.ASLEEP)


def incapacity(combatant: Combatant) -> Condition | AutomaticCondition | None:
    """The condition that stops the combatant from acting and defending, if any."""
    if not combatant.has(*_INCAPACITIES):
        return None
    if combatant.has(AutomaticCondition.EXHAUSTED):
        return AutomaticCondition.EXHAUSTED
    effect = combatant.effect(Condition.STUNNED, Condition.ASLEEP)
    return Condition(effect.name) if effect else None
