"""Actors exported from Foundry VTT's Witcher system."""

from functools import partial
from typing import Any

from combat.sheets.formats import Found
from combat.text import Phrase
from combat.witcher.importers.foundry.actor import read_actor
from combat.witcher.importers.foundry.node import Node
from combat.witcher.sheet.vocabulary import VOCABULARY


def find_actor(document: Any, place: Phrase) -> Found | None:
    actor = Node(document)
    if not (actor["system.stats.ref"] and actor["system.stats.body"]):
        return None
    return Found(place, actor["name"].text, VOCABULARY.ruleset, partial(read_actor, actor))
