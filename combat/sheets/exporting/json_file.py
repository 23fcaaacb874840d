"""Writing creatures as JSON."""

from msgspec import json

from combat.sheets.exporting.layout import ExportLayout
from combat.sheets.importing.json_file import FORMAT, VERSION
from combat.sheets.model import Creature


def json_layout() -> ExportLayout:
    head = f'{{\n  "format": "{FORMAT}",\n  "version": {VERSION},\n  "creatures": [\n'.encode()
    return ExportLayout(head, _indented, b",\n", b"\n  ]\n}\n")


def _indented(creature: Creature) -> bytes:
    return b"    " + json.format(json.encode(creature)).replace(b"\n", b"\n    ")
