"""The Witcher vocabulary, ready-made sheets and importers, in one value for the ruleset."""

from combat.sheets.importing.formats import GameFormats
from combat.witcher.importers.foundry import find_actor
from combat.witcher.sheet.ready_made import ready_made
from combat.witcher.sheet.vocabulary import VOCABULARY

FORMATS = GameFormats(VOCABULARY, ready_made, json=(find_actor,))
