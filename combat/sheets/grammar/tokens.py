"""Splits typed stats into tokens."""

import re
from enum import Enum, auto
from typing import NamedTuple

from combat.dice.notation import DIE_LETTER
from combat.names import DASHES, fold


class Shape(Enum):
    QUOTED = auto()
    DICE = auto()
    THREAT = auto()  # 19-20
    TIMES = auto()  # x3
    PERCENT = auto()
    SIGNED = auto()  # +7, or +7/+2
    NUMBER = auto()
    WORD = auto()
    COMMA = auto()
    BREAK = auto()
    MARK = auto()
    END = auto()


IN_NAMES = (Shape.WORD, Shape.MARK)  # what a name without quotes is made of
QUOTES = frozenset('"«»“”„')


class Token(NamedTuple):
    shape: Shape
    text: str  # a word is folded, and a quotation is without its marks
    start: int
    end: int


_DIE = rf"[0-9]*{DIE_LETTER}[0-9]+"
_FACTOR = r"(?:[*/][1-9](?![0-9]|-20))?"
DICE = rf"{_DIE}{_FACTOR}(?:(?:[+-]| *[+-] +| *[+-](?={_DIE}))(?:{_DIE}|[0-9]+){_FACTOR})*"
_PATTERNS = {
    Shape.QUOTED: r'"(?:[^"\n]|"")*"|«[^«»\n]*»|[“”„][^“”\n]*[“”]',
    Shape.DICE: DICE,
    Shape.THREAT: r"[0-9]+-20(?![0-9])|20(?=/[x×х])",
    Shape.TIMES: r"[x×х] ?[0-9]+",
    Shape.PERCENT: r"[0-9]+ ?%",
    Shape.SIGNED: r"[+-] ?[0-9]+(?: ?/ ?[+-][0-9]+)*",
    Shape.NUMBER: r"[0-9]+",
    Shape.WORD: r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*",
    Shape.COMMA: r",",
    Shape.BREAK: r"[;\n]",
    Shape.MARK: r"\S",
}
# Punctuation that is ignored: `AC: 16 (touch 12)`, `30 ft.`, `Staff/Spear`, `non-lethal`.
_SKIPPED = r"(?:[^\S\n]|[:=()]|\.(?![0-9])|(?<=[^\W\d])[-/_](?=[^\W\d]))*+"
_TOKEN = re.compile(f"{_SKIPPED}(?:{'|'.join(f'({each})' for each in _PATTERNS.values())}|$)", re.IGNORECASE)
_SHAPES = dict(enumerate(_PATTERNS, start=1))


def tokenise(text: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text.translate(DASHES)):
        if group := found.lastindex:
            shape, written, (start, end) = _SHAPES[group], found[group], found.span(group)
            if shape is Shape.WORD:
                written = fold(written)
            elif shape is Shape.QUOTED:
                inside = text[start + 1 : end - 1]
                written = inside.replace('""', '"') if written[0] == '"' else inside
            tokens.append(Token(shape, written, start, end))
    return tokens


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
