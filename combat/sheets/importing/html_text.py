"""Turning HTML into the text that a browser would copy: a line for each paragraph, and tabs between cells."""

import re
from html import unescape

from combat.refusals import Refusal
from combat.sheets.importing.long_text import CheckTime, in_pieces
from combat.text import _

CELL_BREAK = "\u2028"  # a line break inside a cell

_TABLE = re.compile(r"<tr\b[^<>]*+>\s*+<t[dh]\b", re.IGNORECASE)
_PAGE = re.compile(
    r"\s*+<(?:!doctype|!--|\?xml|html|head|body|meta|div|p|h\d|b|strong|span|pre)\b", re.IGNORECASE
)
_LINE_TAG = re.compile(r"<(?:br|/p|/div|/pre)\b", re.IGNORECASE)
# Not html.parser, which takes quadratic time over tags that are never closed.
_TAG = re.compile(r"<(?:!--|(/?)([a-z][a-z\d:]*+)([^<>]*+)>|[!?][^<>]*+>)", re.IGNORECASE)
_HIDDEN = {name: re.compile(rf"</{name}\s*>", re.IGNORECASE) for name in ("script", "style", "title")}
_END_OF_COMMENT = re.compile("-->")
_NO_CHARACTER = re.compile(r"&(?=#\d{20})")  # `unescape` raises on a number of thousands of digits
_FOOTNOTE = re.compile(r"\s*(?:\d|[A-Z]{1,3})\s*</sup>")
_BLOCKS = frozenset(
    {"p", "div", "li", "ul", "ol", "dl", "dd", "dt", "hr", "pre", "section", "article", "blockquote", "body"}
    | {"caption", "table", "h1", "h2", "h3", "h4", "h5", "h6"}
)
_MOST_SPANNED = 200  # columns
_LONGEST_ATTRIBUTES = 2000


def is_html(text: str) -> bool:
    """A table anywhere, as in Markdown; or else a text that opens with a tag and has its lines in tags."""
    signs = (_TABLE, _LINE_TAG) if _PAGE.match(text) else (_TABLE,)
    return any(sign.search(piece) for piece in in_pieces(text) for sign in signs)


def html_text(html: str, most_characters: int, check_time: CheckTime) -> str:
    page, at = _Page(most_characters), 0
    while tag := _next_tag(html, at, check_time):
        page.add_text(html[at : tag.start()])
        at, name = tag.end(), (tag[2] or "").lower()
        if closing := _END_OF_COMMENT if tag[0] == "<!--" else None if tag[1] else _HIDDEN.get(name):
            end = closing.search(html, at)
            at = end.end() if end else len(html)
        elif name == "sup" and (mark := _FOOTNOTE.match(html, at)):  # or +5 with footnote 1 would be +51
            page.add_text("*")
            at = mark.end()
        else:
            page.add_tag(name, (tag[3] or "")[:_LONGEST_ATTRIBUTES], opens=not tag[1])
    page.add_text(html[at:])
    page.end_row()
    return "".join(page.written)


def _next_tag(html: str, start: int, check_time: CheckTime) -> re.Match[str] | None:
    """As `_TAG.search`, in short calls."""
    while (start := html.find("<", start)) >= 0:
        check_time()
        if tag := _TAG.match(html, start):
            return tag
        start += 1
    return None


def _span(attributes: str, name: str) -> int:
    found = re.search(rf"{name}\s?=\s?[\"']?(\d{{1,4}})", attributes, re.IGNORECASE)
    return max(1, int(found[1])) if found else 1


class _Page:
    def __init__(self, most_characters: int) -> None:
        self.written: list[str] = []
        self._room = most_characters
        self._depth = 0  # of open blocks. Outside them, as in Markdown, the source's own line breaks count
        self._preformatted = False
        self._cells: list[tuple[list[str], str]] = []  # of the open row, each with its attributes
        self._from_above: dict[int, tuple[int, str]] = {}  # by column: the rows still spanned, and the text

    def add_text(self, source: str) -> None:
        for piece in in_pieces(source):
            text = unescape(_NO_CHARACTER.sub("&amp;", piece))
            if (self._depth or self._cells) and not self._preformatted:
                text = re.sub(r"\s+", " ", text)
            self._add(text.removeprefix("\n") if self._at_line_start() else text)

    def add_tag(self, name: str, attributes: str, *, opens: bool) -> None:
        if name in ("tr", "table"):
            self.end_row()
        if name == "table":
            self._from_above = {}
        if name in ("td", "th") and opens:
            self._cells.append(([], attributes))
        elif name == "br" or (name in _BLOCKS and not self._at_line_start()):
            self._add("\n")
        if name in _BLOCKS and name != "hr":
            self._depth = max(0, self._depth + (1 if opens else -1))
        if name == "pre":
            self._preformatted = opens
        if (name == "table" and not opens) or (opens and re.fullmatch(r"h[1-3]", name)):
            self._add("\n")

    def end_row(self) -> None:
        """A cell that spans several rows or columns is repeated in each."""
        cells, self._cells = self._cells, []
        if len(cells) == 1 and not self._from_above:  # a title, or a table that only frames the page
            self._add("".join(cells[0][0]).strip() + "\n")
        elif cells:
            row = {column: text for column, (_rows, text) in self._from_above.items()}
            above = self._from_above.items()
            self._from_above = {column: (rows - 1, text) for column, (rows, text) in above if rows > 1}
            column = 0
            for parts, attributes in cells:
                text = CELL_BREAK.join(filter(None, map(str.strip, "".join(parts).split("\n"))))
                if text.startswith('"'):  # as CSV has it
                    text = '"' + text.replace('"', '""') + '"'
                rows = _span(attributes, "rowspan")
                for _each in range(_span(attributes, "colspan") if column < _MOST_SPANNED else 1):
                    while column in row:
                        column += 1
                    row[column] = text
                    if rows > 1 and column < _MOST_SPANNED:
                        self._from_above[column] = (rows - 1, text)
            for column in range(max(row) + 1):
                self._add(("\t" if column else "") + row.get(column, ""))
            self._add("\n")

    def _at_line_start(self) -> bool:
        return not self._cells and (not self.written or self.written[-1].endswith("\n"))

    def _add(self, text: str) -> None:
        if self._cells:
            self._cells[-1][0].append(text)
        elif text and not (text == " " and self._at_line_start()):
            self._room -= len(text)
            if self._room < 0:
                raise Refusal(_("With its merged cells written out, this table is too large. Split it."))
            self.written.append(text)
