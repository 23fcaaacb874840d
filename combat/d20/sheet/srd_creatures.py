"""The creatures of the System Reference Document, which are read from `data/` when first wanted."""

from functools import cache
from importlib.resources import files

from combat.d20.sheet.vocabulary import VOCABULARY
from combat.sheets.rated import RatedCreatures


@cache
def srd_creatures() -> RatedCreatures:
    return RatedCreatures((files("combat.d20") / "data" / "creatures.txt").read_text("utf-8"), VOCABULARY)
