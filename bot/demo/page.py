"""Every change to simcord's page, which is made as the page is served."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from importlib.resources import files
from typing import Any
from unittest.mock import patch

from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

from cogs.language import Language, language
from combat.text import _, term
from combat.translation import ENGLISH

# The page's security policy allows no inline style or script, so ours go at the end of its own.
_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}
_HINT = _(
    "Press the blue button, or type / for commands. "
    "You are both GM and player: the page switches to whoever is pinged."
)
# The page's own words that a visitor meets, by the file that holds them. A blank holds the script's
# expression for it, so that the English is the very text of the file.
LABELS = {
    "/": (_("Load earlier messages"), _("Newer messages"), _("No messages in this channel.")),
    "/messages.js": (_("Only you can see this"), _("{who} used", who="${invoker}"), _("(edited)")),
    "/components.js": (term("Cancel"), _("Submit")),  # Cancel is translated with the cogs
    "/selects.js": (_("Apply"),),
    "/composer.js": (_("Message {channel}", channel="${channel.glyph}${channel.name}"),),
    "/commands.js": (
        _("+{n} optional", n="${optional}"),
        _("+{n} optional", n="${remaining}"),
        _("OPTIONS"),
        _("No options match"),
        _("Choose file"),
        _("This field is required."),
        _("Enter a valid value."),
        _("Choose an available option."),
        _("Value is outside the allowed range."),
        _("Value length is outside the allowed range."),
        _("You have no command {command}. Type / to see the list.", command="${command}"),
        _("{command} takes no options.", command="${command}"),
        _(
            "{command} has no option “{name}”. It has: {options}.",
            command="${command}",
            name="${name}",
            options="${options}",
        ),
        _("“{name}” is given twice.", name="${name}"),
    ),
}


@contextmanager
def demo_page(reader: Language) -> Iterator[None]:
    original = PreviewServer._static

    async def static(server: PreviewServer, request: Any) -> Any:
        response = await original(server, request)
        if request.path in _ADDITIONS:
            response.text += _read(_ADDITIONS[request.path])
        elif request.path in LABELS:
            response.text = _changed(request.path, response.text, reader)
        return response

    with (
        patch.object(PreviewServer, "_static", static),
        # Discord shows mentions, and `-# ` as small text, in embeds too.
        patch.dict(_FIELD_POLICIES["embed_description"], subtext=True, mentions=True),
        patch.dict(_FIELD_POLICIES["embed_field_value"], subtext=True, mentions=True),
    ):
        yield


def _changed(path: str, text: str, reader: Language) -> str:
    for pattern, new in _replacements(reader).get(path, {}).items():
        text = _replace(pattern, new, text)
    for label in LABELS[path]:
        english = re.escape(language(ENGLISH).plain(label))
        text = _replace(rf'(?:(?<=["`>])|(?<=" )){english}(?= ?["`<])', reader.plain(label), text)
    return text


def _replacements(reader: Language) -> dict[str, dict[str, str]]:
    """For each file, patterns and what replaces them."""
    return {
        "/": {
            '<html lang="en">': f'<html lang="{reader.code}">',
            "SimCord Preview": "Runda",
            '(?=<label class="viewer-control">)': f'<p id="demo-hint">{escape(reader.plain(_HINT))}</p>',
            "Viewing as": escape(reader.plain(_("Switch sides"))),
        },
        "/commands.js": {
            r"(?=  composer\.setKeyInterceptor)": _read("commands.js"),
            # List every command.
            r"matches\.slice\(0, 50\)": "matches",
            # Enter sends a picked command, rather than add its first optional option.
            r"if \(listItems\.length\)": "if (listItems.length && !optional)",
            # Wait for the suggestions before saying that there are none.
            '(?="No options match")': 'autocomplete.state === "loading" ? "…" : ',
            # Fewer labels to translate.
            r"`OPTIONS MATCHING [^`]*`": '"OPTIONS"',
            r'\$\{displayed\.length \? "more" : "options"\}': "optional",
        },
    }


def _replace(pattern: str, new: str, text: str) -> str:
    text, count = re.subn(pattern, lambda _match: new, text)
    if not count:
        raise LookupError(f"simcord's page no longer has {pattern}")
    return text


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
