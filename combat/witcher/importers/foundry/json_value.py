"""Foundry's JSON, in which any value may be missing, null, or a number written as text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from combat.refusals import Refusal
from combat.sheets.grammar.cursor import MAX_QUOTED
from combat.text import _

MAX_LIST = 1000
MAX_TEXT = 500


@dataclass(frozen=True, slots=True)
class JsonValue:
    value: Any
    path: str = ""
    unknown_paths: dict[str, None] = field(default_factory=dict)  # of unknown shapes, in the whole actor

    def __getitem__(self, path: str) -> "JsonValue":
        node = self
        for key in path.split("."):
            value = node.value.get(key) if node._has_shape(dict) else None
            node = JsonValue(value, f"{node.path}.{key}".lstrip("."), self.unknown_paths)
        return node

    def __bool__(self) -> bool:
        return bool(self.value)

    def __iter__(self) -> Iterator["JsonValue"]:
        """Later versions keep some lists as objects keyed by id."""
        members = self._bounded(list, dict)
        return (
            JsonValue(each, self.path, self.unknown_paths)
            for each in (members.values() if isinstance(members, dict) else members)
        )

    def entries(self) -> Iterator[tuple[str, "JsonValue"]]:
        members = dict(self._bounded(dict))
        return (
            (key[:MAX_QUOTED], JsonValue(each, f"{self.path}.{key[:MAX_QUOTED]}", self.unknown_paths))
            for key, each in members.items()
        )

    def _has_shape(self, *kinds: type) -> bool:
        fits = isinstance(self.value, kinds)
        if self.value and not fits:
            self.unknown_paths[self.path] = None
        return fits

    def _bounded(self, *kinds: type) -> Any:
        members = self.value if self._has_shape(*kinds) else []
        if len(members) > MAX_LIST:
            raise Refusal(
                _("“{field}” can hold at most {limit} entries.", field=self.path[:MAX_QUOTED], limit=MAX_LIST)
            )
        return members

    @property
    def text(self) -> str:
        written = str(self.value).removesuffix(".0") if isinstance(self.value, float) else self.value
        return " ".join(str(written)[:MAX_TEXT].split()) if self._has_shape(str, int, float) else ""

    @property
    def number(self) -> int:
        """Rounded down, and 0 if there is none."""
        if self.value in (None, ""):
            return 0
        if not (found := re.fullmatch(r"([+-]?[0-9]{1,9})(?:\.[0-9]+)?", self.text)):
            raise Refusal(
                _(
                    "{column}: “{cell}” is not a whole number.",
                    column=self.path[:MAX_QUOTED],
                    cell=self.text[:MAX_QUOTED],
                )
            )
        return int(found[1])
