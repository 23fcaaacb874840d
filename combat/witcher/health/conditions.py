"""What each condition and wound does to the numbers."""

from collections.abc import Iterator

from combat.engine.health.modifiers import Condition, Influence, Influences, divide, shift
from combat.engine.state.combatant import Combatant, Status
from combat.witcher.health.wounds import INJURIES, Wound
from combat.witcher.options import Reason, Situation, State
from combat.witcher.sheet.terms import Ailment, Figure, Rolls, Skill, Stat

ATTACKED_IN_MELEE = "attacked in melee"  # changes to the rolls of whoever attacks the bearer
ATTACKED = "attacked"

POOR_LIGHT: dict[str, int] = {Situation.DARKNESS: -2, Situation.GLARE: -3}

CONDITIONS: dict[str, Condition] = {
    **dict.fromkeys((*Status, *State, *Ailment), Condition()),
    Ailment.FROZEN: Condition(shift(-3, Stat.SPD) + shift(-1, Stat.REF)),
    Ailment.STAGGERED: Condition(shift(-2, Rolls.ATTACK, Rolls.DEFENCE)),
    Ailment.BLINDED: Condition(shift(-3, Rolls.ATTACK, Rolls.DEFENCE) + shift(-5, Skill.AWARENESS)),
    Ailment.PRONE: Condition(shift(-2, Rolls.ATTACK, Rolls.DEFENCE)),
    Ailment.INTOXICATED: Condition(shift(-2, Stat.REF, Stat.DEX, Stat.INT)),
    Ailment.GRAPPLED: Condition(shift(-2, Rolls.PHYSICAL)),
    Ailment.PINNED: Condition(shift(4, ATTACKED)),
    State.DODGING: Condition(shift(-2, ATTACKED_IN_MELEE), quiet=True),
    State.FAST_DRAW: Condition(shift(-3, Rolls.ATTACK), quiet=True),
    State.UNLOADED: Condition(quiet=True),
    State.DRAWING: Condition(quiet=True),
    **{
        light: Condition(shift(penalty, Rolls.ATTACK, Rolls.DEFENCE), situation=True)
        for light, penalty in POOR_LIGHT.items()
    },
    Situation.SILHOUETTED: Condition(shift(2, ATTACKED), situation=True),
    **{
        wound: Condition(
            each.untreated, each.stabilised, lasting=True, fatal=wound in (Wound.NECK, Wound.HEART)
        )
        for wound, each in INJURIES.items()
    },
}
SITUATIONS = (Situation.DARKNESS, Situation.GLARE, Situation.SILHOUETTED)  # those that can be effects

_AT_DEATHS_DOOR = divide(3, *(stat for stat in Stat if stat is not Stat.LUCK))
_BELOW_THRESHOLD = divide(2, Stat.REF, Stat.DEX, Stat.INT, Stat.WILL)


def below_threshold(combatant: Combatant) -> bool:
    """Strictly under a fifth of full HP, and not yet at 0."""
    hp = combatant.hp
    return hp.maximum is not None and 0 < hp.value < hp.maximum // 5


def _derived(combatant: Combatant) -> Iterator[Influence]:
    sheet = combatant.sheet
    if burden := sheet.numbers.get(Figure.ENCUMBRANCE, sum(piece.encumbrance for piece in sheet.armour)):
        for change in shift(-burden, Stat.REF, Stat.DEX, Rolls.MAGIC):
            yield Influence(Figure.ENCUMBRANCE, change, secret=combatant.npc)
    if not combatant.hp.holds(1):
        yield from (Influence(State.DYING, change) for change in _AT_DEATHS_DOOR)
    elif below_threshold(combatant):
        yield from (Influence(Reason.WOUNDED, change) for change in _BELOW_THRESHOLD)


INFLUENCES = Influences(CONDITIONS, _derived)


def incapacity(combatant: Combatant) -> Ailment | State | None:
    """What keeps it from acting and from defending."""
    if combatant.has(State.EXHAUSTED):
        return State.EXHAUSTED
    return Ailment.STUNNED if combatant.has(Ailment.STUNNED) else None
