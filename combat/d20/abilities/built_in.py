"""The built-in spells, feats and potions, which are read from `data/` when one is first named."""

from functools import cache
from importlib.resources import files

from combat.sheets.abilities.built_in import lines_by_name

_FILES = ("feats.txt", "items.txt", "spells.txt")


@cache
def built_ins() -> dict[str, str]:
    found = (file for file in (files("combat.d20") / "data").iterdir() if file.name in _FILES)
    return lines_by_name("\n".join(file.read_text("utf-8") for file in sorted(found, key=str)))
