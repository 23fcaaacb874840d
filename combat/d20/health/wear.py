"""Showing temporary HP, subdual damage and the ammunition left."""

from combat.d20.options import Pools
from combat.d20.state import wear_of
from combat.engine.abilities.prices import ability_supplies
from combat.engine.attack.weapons import ammunition, ammunition_supplies
from combat.engine.state.combatant import Combatant
from combat.text import Term, Text, _


def status_rows(combatant: Combatant) -> list[Text]:
    labels = {Pools.TEMPORARY: _("Temporary HP"), Pools.SUBDUAL: _("Subdual damage")}
    pools = [
        _("{what}: {amount}", what=labels[pool], amount=amount)
        for pool, amount in _pools(combatant).items()
        if amount
    ]
    shots = [
        _("{weapon}: ammunition {left}", weapon=weapon.name, left=left)
        for weapon in combatant.sheet.weapons
        if (left := ammunition(combatant, weapon)) is not None
    ]
    return [*pools, *shots]


def supplies(combatant: Combatant) -> dict[tuple[Term, str], int]:
    return (
        ability_supplies(combatant)
        | ammunition_supplies(combatant)
        | {(pool, ""): amount for pool, amount in _pools(combatant).items()}
    )


def _pools(combatant: Combatant) -> dict[Pools, int]:
    wear = wear_of(combatant)
    return {Pools.TEMPORARY: wear.temporary, Pools.SUBDUAL: wear.subdual}
