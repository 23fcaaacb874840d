"""Encounters that a GM has prepared."""

from msgspec.structs import replace

from combat.engine.actions import Load
from combat.engine.roster.encounters import prepare_encounter
from combat.names import clean
from combat.refusals import Refusal
from combat.service.library.base import Library
from combat.service.requests import Request, View
from combat.service.storage.documents import SavedEncounter
from combat.text import _


class EncounterLibrary(Library[SavedEncounter]):
    def made_from(self, request: Request, view: View, name: str) -> SavedEncounter:
        fight = view.fight
        if request.user != fight.gm:
            raise Refusal(_("Only the GM can do that."))
        load = prepare_encounter(fight)
        if not (load.npcs or load.board):
            raise Refusal(_("There is nothing to save yet. Add NPCs or a map to the fight first."))
        return SavedEncounter(name=clean(name), ruleset=fight.ruleset, load=load)


def without_map(load: Load) -> Load:
    """The NPCs' squares go too, since on another map they mean nothing."""
    npcs = tuple(replace(npc, at=None, facing=0, facing_set=False) for npc in load.npcs)
    return replace(load, npcs=npcs, board=None)
