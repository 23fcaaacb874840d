"""The ways in which d20 sheets come in."""

from combat.d20.starters import starters
from combat.d20.statblock import find_blocks
from combat.d20.vocabulary import VOCABULARY
from combat.sheets.formats import Formats

FORMATS = Formats(VOCABULARY, starters, text=(find_blocks,))
