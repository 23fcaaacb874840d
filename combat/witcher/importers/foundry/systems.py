"""Telling which game a Foundry file is of."""

from combat.refusals import Refusal
from combat.sheets.grammar.cursor import MAX_QUOTED
from combat.text import _
from combat.witcher.importers.foundry.json_value import JsonValue

# Where an export says so, in Foundry 13, in 10 to 12, and before.
_ID_PATHS = ("_stats.exportSource.systemId", "_stats.systemId", "flags.exportSource.system")
_NAMES = {
    "dnd5e": "D&D 5e",
    "dnd4e": "D&D 4e",
    "d35e": "D&D 3.5",
    "pf1": "Pathfinder 1e",
    "pf2e": "Pathfinder 2e",
    "sfrpg": "Starfinder",
    "wfrp4e": "Warhammer Fantasy Roleplay 4e",
    "coc7": "Call of Cthulhu 7e",
    "swade": "Savage Worlds",
    "gurps": "GURPS",
    "cyberpunk-red-core": "Cyberpunk RED",
    "cyberpunk2020": "Cyberpunk 2020",
    "dragonbane": "Dragonbane",
    "forbidden-lands": "Forbidden Lands",
}
# For a file that names no system: a field that tells one. Cyberpunk has REF and BODY, as The Witcher does.
_TELLING_FIELDS = {
    "system.stats.cool": "Cyberpunk",
    "system.attributes.cmd": "Pathfinder 1e / D&D 3.5",
    "system.saves.fortitude": "Pathfinder 2e",
    "system.attributes.spellcasting": "D&D 5e",
}


def other_system(document: object) -> Refusal | None:
    """Why the file is not for us, if it is known to be another system's."""
    actor = JsonValue(document)  # of its own, so that looking here reports no unknown shapes
    system = next(filter(None, (actor[path].text for path in _ID_PATHS)), "")
    if "witcher" in system.lower():
        return None
    guessed = (name for path, name in _TELLING_FIELDS.items() if actor[path].value is not None)
    if not (name := _NAMES.get(system.lower(), system[:MAX_QUOTED]) or next(guessed, "")):
        return None
    return Refusal(
        _(
            "This Foundry file is for {system}, and I read only The Witcher's actors. "
            "For a d20 creature, paste its stat block.",
            system=name,
        )
    )
