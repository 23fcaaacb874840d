"""Escapes users' text, and fits text within Discord's limits."""

import re
from collections.abc import Callable, Iterable, Iterator

from combat.names import all_visible, visible

_ESCAPES = str.maketrans({sign: f"\\{sign}" for sign in "\\*_~|`<>#[]()@:/.-"})
# The invisible characters that are part of an emoji: after a symbol, one colours it and one joins the next.
_IN_EMOJI = re.compile("(?<=[\u2190-\u2bff\U0001f000-\U0001faff])(\ufe0f?\u200d|\ufe0f)")
_BREAKS = re.compile(r"[\t\n\v\f\r\x85]")
_SPECIAL = re.compile(f"[{re.escape(''.join(map(chr, _ESCAPES)))}]")  # searching is quicker than translating


class Markup(str):
    """Markdown of our own, which is not to be escaped again."""


def one_line(text: str) -> str:
    """Turns line breaks into spaces, and drops characters that are invisible or that reorder a line."""
    if all_visible(text):
        return text
    parts = _IN_EMOJI.split(_BREAKS.sub(" ", text))
    parts[::2] = map(visible, parts[::2])  # the odd ones are what `_IN_EMOJI` matched
    return "".join(parts)


def escape(text: str) -> str:
    """Makes text show as it was typed: never as a mention, a link, an emoji code or markup."""
    text = one_line(text)
    return text.translate(_ESCAPES) if _SPECIAL.search(text) else text


def bold(text: str) -> Markup:
    return Markup(f"**{escape(text)}**")


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def clock(seconds: int) -> Markup:
    return Markup(f"{seconds // 60}:{seconds % 60:02}")


def fitted(
    lines: Iterable[str],
    count: int,
    limit: int,
    more: Callable[[int], str] = "+{}".format,
    between: str = "\n",
) -> str:
    """Joins as many of `count` lines as fit, then `more(the number left)`. Later lines are never read."""
    kept, room = list[str](), limit - len(more(count)) - len(between)
    for line in lines:
        room -= len(line) + len(between)
        if room < 0:
            return between.join([*kept, more(count - len(kept))])
        kept.append(line)
    return between.join(kept)


def paged(lines: Iterable[str], limit: int) -> Iterator[str]:
    """At least one page. Lines are read only as far as the pages that are asked for."""
    page = ""
    for line in (clip(line, limit) for line in lines):
        if page and len(page) + len(line) + 1 > limit:
            yield page
            page = ""
        page += f"\n{line}" if page else line
    yield page
