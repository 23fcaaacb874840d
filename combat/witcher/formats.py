"""The ways in which Witcher sheets come in."""

from combat.sheets.formats import Formats
from combat.witcher.foundry import find_actor
from combat.witcher.starters import starters
from combat.witcher.vocabulary import VOCABULARY

FORMATS = Formats(VOCABULARY, starters, json=(find_actor,))
