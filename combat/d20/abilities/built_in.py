"""The built-in spells, feats and potions, which are read from `data/` when one is first named."""

from functools import cache
from importlib.resources import files

from combat.sheets.abilities.built_in import lines_by_name


@cache
def built_ins() -> dict[str, str]:
    return lines_by_name((files("combat.d20") / "data" / "spells.txt").read_text("utf-8"))
