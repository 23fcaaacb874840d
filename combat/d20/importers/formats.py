"""The ways in which d20 sheets come in."""

from combat.d20.importers.statblock import find_blocks
from combat.d20.sheet.ready_made import starters
from combat.d20.sheet.vocabulary import VOCABULARY
from combat.sheets.formats import Formats

FORMATS = Formats(VOCABULARY, starters, text=(find_blocks,))
