"""Reading and writing a whole map as text, with one character for each square."""

import re

from combat.grid.board import COVERS, OPEN, SHUT, SIGNS, WALL, Board, check_size
from combat.grid.notation import latin_capitals
from combat.refusals import Refusal
from combat.text import Phrase, Text, _

MAX_TEXT = 20_000

# A Russian keyboard has № where others have #.
_OTHER_SPELLINGS = str.maketrans({"№": WALL, "█": WALL, "■": WALL, "·": OPEN, "_": OPEN, "`": None})
_FENCED = re.compile(r"```(?:(?:te?xt|plain(?:text)?|ascii|md|map)(?=\s))?(.*?)```", re.DOTALL)
_ROW_NUMBER = re.compile(r" *[0-9]+[ \t|]?")


def write_board(board: Board) -> str:
    return "\n".join(board.rows)


def legend() -> list[Phrase]:
    """What each sign stands for."""
    opened = {sign: _("{door} (open)", door=COVERS[sign]) for sign in SHUT}
    meanings: dict[str, Text] = {OPEN: _("open ground"), WALL: _("wall"), **COVERS, **opened}
    return [_("{sign} {meaning}", sign=sign, meaning=meaning) for sign, meaning in meanings.items()]


def read_board(text: str) -> Board:
    if len(text) > MAX_TEXT:
        raise Refusal(_("The text of a map can be at most {limit} characters long.", limit=MAX_TEXT))
    fenced = _FENCED.search(text)
    plain = latin_capitals((fenced[1] if fenced else text).translate(_OTHER_SPELLINGS))
    rows = _squares(_without_headings(_lines(plain)))
    if not rows:
        raise Refusal(_("That map has no squares. Type its rows like this: ##### #...# ##.##"))
    for number, row in enumerate(rows, 1):
        _check_row(number, row, len(rows[0]))
    check_size(len(rows[0]), len(rows))
    return Board(tuple(rows))


def _lines(text: str) -> list[str]:
    lines = [line for line in text.replace("/", "\n").splitlines() if line.strip(" ")]
    if len(lines) != 1 or "/" in text:
        return lines
    # A command's option turns line breaks into spaces.
    lines = text.split()
    if len(lines) > 1 and all(len(line) == 1 for line in lines):
        raise Refusal(_("With spaces between the squares, put / between the rows."))
    return lines


def _without_headings(lines: list[str]) -> list[str]:
    """Drop a title, and the column letters and row numbers of a map that has them."""
    if len(lines) > 1 and _is_title(lines[0], lines[1]):
        lines = lines[1:]
    numbers = [_ROW_NUMBER.match(line) for line in lines]
    if len(lines) > 1 and all(numbers[1:]) and (numbers[0] or not {OPEN, WALL} & set(lines[0])):
        return [number.string[number.end() :] for number in numbers if number]
    return lines


def _is_title(line: str, below: str) -> bool:
    """A line of words is a title. If it is as long as the next, it is more likely a row with a mistake."""
    strange = any(sign.isalpha() and sign not in SIGNS for sign in line)
    mostly_words = 2 * sum(map(str.isalpha, line)) > len("".join(line.split()))
    return strange and mostly_words and len(line.strip()) != len(below.strip())


def _squares(lines: list[str]) -> list[str]:
    if all("\t" in line.strip(" ") for line in lines) and any("\t" in line.strip() for line in lines):
        return ["".join(square.strip() or OPEN for square in line.split("\t")) for line in lines]
    rows = [line.strip() for line in lines if line.strip()]
    # Spaces are only separators, unless the map uses them for open ground.
    spaced_out = all(len(word) == 1 for row in rows for word in row.split())
    if any(OPEN in row for row in rows) or (spaced_out and not any("  " in row for row in rows)):
        return ["".join(row.split()) for row in rows]
    if all(len(row) == len(rows[0]) for row in rows):
        return [row.replace(" ", OPEN) for row in rows]
    return [line.replace(" ", OPEN) for line in lines]


def _check_row(number: int, row: str, width: int) -> None:
    if unknown := [sign for sign in row if sign not in SIGNS]:
        raise Refusal(
            _(
                "Row {row} of the map has “{sign}”. The signs are: {legend}.",
                row=number,
                sign=unknown[0],
                legend=legend(),
            )
        )
    if len(row) != width:
        raise Refusal(
            _(
                "Row {row} of the map is {length} long, but row 1 is {width}. Write a dot for open ground.",
                width=width,
                length=len(row),
                row=number,
            )
        )
