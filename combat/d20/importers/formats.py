"""The ways in which d20 sheets come in."""

from combat.d20.importers.statblock import find_blocks
from combat.d20.sheet.ready_made import ready_made
from combat.d20.sheet.vocabulary import VOCABULARY
from combat.sheets.formats import Formats

FORMATS = Formats(VOCABULARY, ready_made, text=(find_blocks,))
