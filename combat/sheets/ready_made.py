"""Ready-made creatures and characters, so that a first fight needs no typing."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from combat.sheets.model import AnyItem, Creature
from combat.sheets.stats import read_sheet
from combat.sheets.vocabulary import Vocabulary
from combat.translation import LANGUAGES

Names = tuple[str, str, str]  # in each of the languages


class ReadyMade(NamedTuple):
    creatures: tuple[Creature, ...]
    characters: tuple[Creature, ...]


def make_creatures(
    stats: Mapping[Names, str], items: tuple[Names, ...], vocabulary: Vocabulary, language: str
) -> tuple[Creature, ...]:
    """Creatures from English stats, with every name in the given language."""
    place = list(LANGUAGES).index(language)
    called = {names[0]: names[place] for names in items}

    def renamed(things: tuple[AnyItem, ...]) -> tuple[AnyItem, ...]:
        return tuple(replace(thing, name=called[thing.name]) for thing in things)

    sheets = {names[place]: read_sheet(text, vocabulary) for names, text in stats.items()}
    return tuple(
        Creature(
            name,
            vocabulary.ruleset,
            replace(
                sheet,
                weapons=renamed(sheet.weapons),
                armour=renamed(sheet.armour),
                spells=renamed(sheet.spells),
            ),
        )
        for name, sheet in sheets.items()
    )
