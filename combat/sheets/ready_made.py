"""Ready-made creatures and characters, so that a first fight needs no typing."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from combat.sheets.model import AnyItem, Creature
from combat.sheets.stats import read_sheet
from combat.sheets.vocabulary import Vocabulary
from combat.translation import catalogue


class ReadyMade(NamedTuple):
    creatures: tuple[Creature, ...]
    characters: tuple[Creature, ...]


def make_creatures(stats: Mapping[str, str], vocabulary: Vocabulary, language: str) -> tuple[Creature, ...]:
    """Creatures from English names and stats. Their names and their items' are translated."""
    translated = partial(catalogue(language, vocabulary.ruleset).pgettext, "name")

    def renamed(items: tuple[AnyItem, ...]) -> tuple[AnyItem, ...]:
        return tuple(replace(item, name=translated(item.name)) for item in items)

    creatures = []
    for name, text in stats.items():
        sheet = read_sheet(text, vocabulary)
        abilities = tuple(
            replace(each.renamed(translated(each.name)), weapon=each.weapon and translated(each.weapon))
            for each in sheet.abilities
        )
        sheet = replace(
            sheet,
            weapons=renamed(sheet.weapons),
            armour=renamed(sheet.armour),
            abilities=abilities,
            notes=tuple(map(translated, sheet.notes)),
        )
        creatures.append(Creature(translated(name), vocabulary.ruleset, sheet))
    return tuple(creatures)
