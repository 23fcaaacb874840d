"""Adds the demo's heading, style and script to simcord's page as it is served."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from importlib.resources import files
from typing import Any
from unittest.mock import patch

from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

from cogs.language import Language
from combat.text import _

# The page's security policy allows no inline style or script, so ours go at the end of its own.
_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}
_HINT = _(
    "Press the blue button, or type / for commands. "
    "You are both GM and player: the page switches to whoever is pinged."
)
# The page's own words that a visitor meets in a fight, and the scripts that hold them.
_LABELS = (_("Only you can see this"), _("Cancel"), _("Submit"), _("Apply"))
_SCRIPTS_WITH_LABELS = ("/messages.js", "/components.js", "/selects.js")


@contextmanager
def demo_page(reader: Language) -> Iterator[None]:
    original = PreviewServer._static

    async def static(server: PreviewServer, request: Any) -> Any:
        response = await original(server, request)
        if request.path == "/":
            response.text = _with_heading(response.text, reader)
        elif request.path in _ADDITIONS:
            response.text += files(__package__).joinpath(_ADDITIONS[request.path]).read_text("utf-8")
        elif request.path in _SCRIPTS_WITH_LABELS:
            for label in _LABELS:
                response.text = response.text.replace(f'"{label.message}"', json.dumps(reader.plain(label)))
        return response

    with (
        patch.object(PreviewServer, "_static", static),
        # Discord shows `-# ` as small text in embeds too.
        patch.dict(_FIELD_POLICIES["embed_description"], subtext=True),
        patch.dict(_FIELD_POLICIES["embed_field_value"], subtext=True),
    ):
        yield


def _with_heading(page: str, reader: Language) -> str:
    viewer = '<label class="viewer-control">'
    hint, switch = escape(reader.plain(_HINT)), escape(reader.plain(_("Switch sides")))
    return (
        page.replace('<html lang="en">', f'<html lang="{reader.code}">')
        .replace("SimCord Preview", "Runda")
        .replace(viewer, f'<p id="demo-hint">{hint}</p>{viewer}')
        .replace("Viewing as", switch)
    )
