"""What reading and writing CSV share: the fixed columns, and the guard against formulas."""

import re

# The columns that are not terms: English, Russian and Swedish, then other spellings that are read.
NAME = (
    "name",
    "имя",
    "namn",
    "creature",
    "character",
    "название",
    "существо",
    "персонаж",
    "varelse",
    "rollfigur",
)
RULESET = "ruleset", "правила", "regler", "game", "system", "игра", "система", "regelverk", "spel"
STATS = (
    *("stats", "параметры", "värden", "характеристики", "egenskaper"),
    *("weapon", "weapons", "attack", "attacks", "оружие", "атаки", "vapen", "attacker", "traits"),
)

# A spreadsheet that splits at another separator than ours starts cells at these places too.
_FORMULA = r"""(?=['"\s]*[=+\-@])"""
_UNGUARDED = re.compile(rf"(^|[,;]){_FORMULA}")
_GUARDED = re.compile(rf"(^|[,;])'{_FORMULA}")


def guard_formula(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell."""
    return _UNGUARDED.sub(r"\1'", cell)


def unguard_formula(cell: str) -> str:
    return _GUARDED.sub(r"\1", cell) if "'" in cell else cell
