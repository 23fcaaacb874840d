"""The d20 vocabulary, ready-made sheets and importers, in one value for the ruleset."""

from combat.d20.importers.statblock import find_blocks
from combat.d20.sheet.ready_made import ready_made
from combat.d20.sheet.srd_creatures import srd_creatures
from combat.d20.sheet.vocabulary import VOCABULARY
from combat.sheets.importing.formats import GameFormats

FORMATS = GameFormats(VOCABULARY, ready_made, text=(find_blocks,), rated=srd_creatures)
