"""The built-in spells, feats and potions, which are read from `data/` when one is first named."""

from functools import cache
from importlib.resources import files

from combat.sheets.abilities.built_in import lines_by_name

_FILES = ("feats.txt", "items.txt", "spells.txt")


@cache
def built_ins() -> dict[str, str]:
    folder = files("combat.d20") / "data"
    return lines_by_name("\n".join((folder / name).read_text("utf-8") for name in _FILES))
