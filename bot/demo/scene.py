"""The demo's fight: it is a player's turn, an enemy is in reach, and both sides have abilities."""

from itertools import chain
from typing import Any, NamedTuple

from combat.rulesets import RULESETS
from combat.sheets.stats import write_sheet
from combat.translation import ENGLISH


class Token(NamedTuple):
    name: str  # of a ready-made character or creature, in English
    initiative: int
    at: str
    npcs: int = 0  # how many; 0 for a player's character


_MAP = """
    ..........T.
    .###........
    .#..........
    ............
    ............
    ..T......%%.
    ......CC....
"""
# The party should win in three to five rounds. The foes stand apart, so that no one spell fells them all.
_TOKENS = {
    "witcher": (
        Token("Witcher", 18, "F4"),
        Token("Ghoul", 16, "G3:G4", npcs=2),
        Token("Archer", 14, "D6"),
        Token("Giant spider", 11, "L7", npcs=1),
        Token("Mage", 9, "C4"),
    ),
    "d20": (
        Token("Fighter", 18, "F4"),
        Token("Wizard", 16, "C4"),
        Token("Ogre", 14, "G3", npcs=1),
        Token("Rogue", 11, "G5"),
        Token("Bear", 9, "K2", npcs=1),
        Token("Goblin", 7, "A6:A7", npcs=2),
    ),
}


async def set_the_scene(channel: Any, gm: Any, player: Any, code: str, ruleset: str) -> None:
    rules = RULESETS[ruleset]
    english_names = [each.name for each in chain(*rules.formats.ready_made(ENGLISH))]
    ready_made = dict(zip(english_names, chain(*rules.formats.ready_made(code)), strict=True))
    await gm.slash(channel, "combat start", ruleset=ruleset)
    for token in _TOKENS[ruleset]:
        creature = ready_made[token.name]
        options = {
            "name": creature.name,
            "stats": write_sheet(creature.sheet, rules.vocabulary),
            "init": f"={token.initiative}",
        }
        if token.npcs:
            await gm.slash(channel, "npc add", count=token.npcs, group=token.npcs > 1, **options)
        else:
            await player.slash(channel, "join", **options)
    await gm.slash(channel, "map create", text=" ".join(_MAP.split()))
    for token in _TOKENS[ruleset]:
        await gm.slash(channel, "map place", who=ready_made[token.name].name, at=token.at)
    await gm.slash(channel, "next")


def delete_all_but_the_newest(backend: Any, channel_id: int) -> None:
    """The page opens on the first turn's card, with none of the set-up above it."""
    for message_id in sorted(backend.messages[channel_id])[:-1]:
        backend.delete_message(channel_id, message_id)
