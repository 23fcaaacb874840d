"""The product's limits, from which the worst inputs are built."""

from combat.dice.notation import MAX_DICE, MAX_LENGTH, MAX_SIDES
from combat.engine.attack.engagement import MAX_BLOWS
from combat.engine.health.effects import MAX_EFFECTS
from combat.engine.perform import MAX_DICE_IN_AN_ACTION
from combat.engine.roster.joining import MAX_COMBATANTS
from combat.engine.state.clock import MAX_ROUND
from combat.grid.board import MAX_SIDE
from combat.names import MAX_NAME
from combat.service.fights.limits import MAX_LOG_BYTES, MAX_LOG_ENTRIES
from combat.sheets.bounds import MAX_ITEMS
from combat.sheets.importing.importer import MAX_BYTES, MAX_CREATURES

__all__ = [
    "MAX_BLOWS",
    "MAX_BYTES",
    "MAX_COMBATANTS",
    "MAX_CREATURES",
    "MAX_DICE",
    "MAX_DICE_IN_AN_ACTION",
    "MAX_EFFECTS",
    "MAX_ITEMS",
    "MAX_LENGTH",
    "MAX_LOG_BYTES",
    "MAX_LOG_ENTRIES",
    "MAX_NAME",
    "MAX_ROUND",
    "MAX_SIDE",
    "MAX_SIDES",
]
