"""Finding where blocks of the later layout begin: `Wolf CR 1`, `N Medium animal`, `Init +2; Senses`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from combat.d20.importers.statblock.fields import SIZE_AND_TYPE
from combat.d20.importers.statblock.text import RULE
from combat.names import MAX_NAME
from combat.sheets.importing.long_text import CheckTime, find_all

_INIT = re.compile(r"\bInit(?::|iative)?\s{0,3}(?:[+-] ?)?\d", re.IGNORECASE)
# Typed stats have `Init +2` too, but neither of these.
_SIGNATURE = re.compile(
    r".{0,80}?\bSenses\b|(?:(?!\bInit\b).){0,600}?\bhp:?\s+\d+ (?:each )?\(\d+ ?(?:d\d|HD)",
    re.IGNORECASE | re.DOTALL,
)
_CHALLENGE = re.compile(
    r"\(?\b(?i:CR):?\s{0,3}(\d{1,2}(?:/\d{1,2})?|[½-])\)?(?=[ \t]*(?:$|[/;(A-Z]|xp\b))", re.MULTILINE
)
_TYPE = re.compile(SIZE_AND_TYPE.replace(" ", r"\s"), re.IGNORECASE)
_BELOW_THE_NAME = re.compile(rf"XP\b|.{{0,30}}{SIZE_AND_TYPE}$", re.IGNORECASE)
# What ends the text before a name, when line breaks are lost.
_BEFORE_THE_NAME = re.compile(r".*(?:  |[.!?] |[+-]\d+\)? |\d\) |\b(?!of |the )[a-z]+\)? (?=[A-Z]))")
_SENTENCE_END = re.compile(r"[a-z]{3}[.!?] ")
_END_OF_A_BLOCK = re.compile(r"\b(?:Feats|Skills|Languages|SQ|Gear|Treasure|Possessions)\b")
_LONGEST_HEADING = 1000
_MOST_LINES = 4  # of a heading with no CR


class Heading(NamedTuple):
    start: int
    body: int  # where `Init` is
    name: str
    challenge: str
    size_and_type: str
    other: str  # such as XP, class and alignment
    run_together: bool


def find_headings(text: str, check_time: CheckTime) -> Iterator[Heading]:
    last = 0
    for init in find_all(_INIT, text, check_time):
        check_time()
        if _SIGNATURE.match(text, init.end()):
            yield _heading(text, max(last, init.start() - _LONGEST_HEADING), init.start(), first=not last)
            last = init.end()


def _heading(text: str, earliest: int, body: int, *, first: bool) -> Heading:
    above = text[earliest:body]
    *_earlier, challenge = None, *_CHALLENGE.finditer(above)
    name_end = len(above[: challenge.start()].rstrip()) if challenge else _end_of_name(above)
    start = above.rfind("\n", 0, name_end) + 1
    same_line = not start and not first  # as the block before
    after_prose = name_end - start > MAX_NAME or _SENTENCE_END.search(above, start, name_end)
    if (same_line or after_prose) and (end := _BEFORE_THE_NAME.match(above, start, name_end)):
        start = end.end()
    name = " ".join(above[start:name_end].split()).strip("#*_-:=,; ")
    below = above[challenge.end() if challenge else name_end :]
    *_earlier, kind = None, *_TYPE.finditer(below)
    return Heading(
        start=earliest + start,
        body=body,
        name=name if len(name) <= MAX_NAME and not name.endswith(".") else "",
        challenge=challenge[1] if challenge else "",
        size_and_type=" ".join(kind[0].split()) if kind else "",
        other=below[: kind.start()] + below[kind.end() :] if kind else below,
        run_together=same_line and (not name or bool(_END_OF_A_BLOCK.search(name))),
    )


def _end_of_name(above: str) -> int:
    """With no CR to follow it, the name is the first of the few lines that stand together above `Init`."""
    end = found = len(above)
    for line in reversed(above.splitlines(keepends=True)[-_MOST_LINES:]):
        if line.rstrip().endswith(".") or re.search(r"[+-]\d", line) or _END_OF_A_BLOCK.match(line):
            break
        if RULE.fullmatch(line):
            if found < len(above):
                break
        elif not _BELOW_THE_NAME.match(line.strip()):
            found = end - len(line) + len(line.rstrip())
        end -= len(line)
    return found if found < len(above) else end
