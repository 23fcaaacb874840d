"""Squares as people type them: `C4`, `C4:C9`, `A1:B2, F7`."""

import re
import unicodedata
from string import ascii_uppercase

from combat.grid import masks
from combat.grid.board import Board, Cell
from combat.names import DASHES
from combat.refusals import Refusal
from combat.text import _

_COLUMNS = [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)]
_LOOK_ALIKES = str.maketrans("АВСЕНКМОРТХУ", "ABCEHKMOPTXY")
_CELL = re.compile(r"([A-Z]{1,3}) ?([0-9]{1,4})")
_RANGE_SIGN = re.compile(r" ?(?:[:…-]+|\.{2,}) ?")
_SEPARATOR = re.compile(r" ?[,;] ?|(?<=[0-9]) ")
_QUOTED_LENGTH = 20


def column_name(column: int) -> str:
    return _COLUMNS[column]


def cell_name(cell: Cell) -> str:
    return f"{column_name(cell[0])}{cell[1] + 1}"


def latin_capitals(text: str) -> str:
    """In capitals, with Cyrillic letters replaced by the Latin ones that they look like."""
    return unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES)


def read_cell(text: str, board: Board) -> Cell:
    typed = " ".join(text.split())
    if not typed:
        raise Refusal(_("Name a square, such as C4."))
    found = _CELL.fullmatch(latin_capitals(typed))
    if not found:
        raise Refusal(
            _("“{text}” isn't a square. Give a Latin letter and a number, such as C4.", text=_quoted(typed))
        )
    letters, row = found[1], int(found[2]) - 1
    if letters not in _COLUMNS[: board.width] or not 0 <= row < board.height:
        last = cell_name((board.width - 1, board.height - 1))
        raise Refusal(
            _("{cell} is off the map, which runs from A1 to {last}.", cell=letters + found[2], last=last)
        )
    return _COLUMNS.index(letters), row


def read_span(text: str, board: Board) -> list[Cell]:
    """Each square once: the parts in the order typed, and each rectangle in reading order."""
    tidy = _RANGE_SIGN.sub(":", " ".join(text.translate(DASHES).split()))
    parts = [part for part in _SEPARATOR.split(tidy) if part] or [""]
    span, named = [], 0
    for part in dict.fromkeys(parts):
        corners = part.split(":")
        if len(corners) > 2 or (len(corners) == 2 and not all(corners)):
            raise Refusal(_("“{text}” isn't a span. Give two corners, such as C4:E9.", text=_quoted(part)))
        columns, rows = zip(*(read_cell(corner, board) for corner in corners), strict=True)
        if new := masks.rectangle(min(columns), min(rows), max(columns), max(rows)) & ~named:
            span += masks.cells(new)
            named |= new
    return span


def _quoted(text: str) -> str:
    return text if len(text) <= _QUOTED_LENGTH else f"{text[:_QUOTED_LENGTH]}…"
