"""What reading and writing CSV share: the fixed columns, and the guard against formulas."""

import re
from enum import Enum

from combat.translation import catalogue

# A spreadsheet that splits at another separator than ours starts cells at these places too.
_FORMULA = r"""(?=['"\s]*[=+\-@])"""
_UNGUARDED = re.compile(rf"(^|[,;]){_FORMULA}")
_GUARDED = re.compile(rf"(^|[,;])'{_FORMULA}")


class Column(Enum):
    """The columns that are not terms. The catalogues have their titles, in the context "column"."""

    NAME = "name"
    RULESET = "ruleset"
    STATS = "stats"

    def title(self, language: str) -> str:
        return catalogue(language).pgettext("column", self.value)


def guard_formula(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell."""
    return _UNGUARDED.sub(r"\1'", cell)


def unguard_formula(cell: str) -> str:
    return _GUARDED.sub(r"\1", cell) if "'" in cell else cell
