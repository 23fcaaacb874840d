"""The ways in which Witcher sheets come in."""

from combat.sheets.formats import Formats
from combat.witcher.importers.foundry import find_actor
from combat.witcher.sheet.ready_made import ready_made
from combat.witcher.sheet.vocabulary import VOCABULARY

FORMATS = Formats(VOCABULARY, ready_made, json=(find_actor,))
