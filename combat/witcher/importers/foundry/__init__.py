"""Actors exported from Foundry VTT's Witcher system."""

from functools import partial
from typing import Any

from combat.sheets.importing.formats import FoundCreature, refused
from combat.text import Phrase
from combat.witcher.importers.foundry.actor import read_actor
from combat.witcher.importers.foundry.json_value import JsonValue
from combat.witcher.importers.foundry.systems import other_system
from combat.witcher.sheet.vocabulary import VOCABULARY


def find_actor(document: Any, place: Phrase) -> FoundCreature | None:
    actor = JsonValue(document)
    if why := other_system(document):
        return refused(place, actor["name"].text, why)
    if not (actor["system.stats.ref"] and actor["system.stats.body"]):
        return None
    return FoundCreature(place, actor["name"].text, VOCABULARY.ruleset, partial(read_actor, actor))
