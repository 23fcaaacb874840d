"""The Witcher vocabulary, ready-made sheets and importers, in one value for the ruleset."""

from combat.sheets.importing.formats import GameFormats, SkillBases
from combat.witcher.importers.foundry import find_actor
from combat.witcher.importers.skill_bases import suspect, to_ranks
from combat.witcher.sheet.ready_made import ready_made
from combat.witcher.sheet.vocabulary import VOCABULARY

FORMATS = GameFormats(VOCABULARY, ready_made, json=(find_actor,), skill_bases=SkillBases(suspect, to_ranks))
