"""Actions as custom ids, and back. A button carries all that it needs."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import discord
import msgspec

from cogs.interactions.reply import BUTTON, MENU, Control
from cogs.language import Language
from cogs.text import capital, clip
from combat.engine.actions import AnyAction
from combat.engine.state.game_data import read_game_data
from combat.refusals import OutOfDate
from combat.text import Text

MAX_OPTIONS = 25
_FIELD = re.compile(r"(\w+)([=:])([^&]*)")


class ActionAddress(NamedTuple):
    """The fight, and the turn or decision, that a control belongs to; and the action that it takes."""

    fight: int
    serial: int
    fields: str

    def custom_id(self, route: str, detail: int | str = "") -> str:
        return f"{route}:{detail}:{self.fight:x}:{self.serial}:{self.fields}"

    def having(self, **more: object) -> "ActionAddress":
        return self._replace(fields=f"{self.fields}&{pack(more)}")

    @classmethod
    def read(cls, rest: str) -> tuple[str, "ActionAddress"]:
        try:
            detail, fight, serial, fields = rest.split(":", 3)
            return detail, cls(int(fight, 16), int(serial), fields)
        except ValueError:
            raise OutOfDate from None


def pack(fields: Mapping[str, object]) -> str:
    """Text follows `=`, and anything else is JSON after `:`. No value can end its field and begin another."""
    return "&".join(
        f"{key}={value}" if isinstance(value, str) and "&" not in value else f"{key}:{_json(value)}"
        for key, value in fields.items()
    )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode().replace("&", r"\u0026")


def unpack(packed: str) -> dict[str, Any]:
    try:
        return {
            key: text if sign == "=" else msgspec.json.decode(text)
            for key, sign, text in _FIELD.findall(packed)
        }
    except msgspec.DecodeError:
        raise OutOfDate from None


def fields_of(action: AnyAction) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(action)
    return fields


def action_of(fields: Mapping[str, object]) -> AnyAction:
    try:
        action: AnyAction = msgspec.convert(fields, AnyAction, dec_hook=read_game_data)
    except msgspec.ValidationError:
        raise OutOfDate from None
    return action


def label(reader: Language, words: Text, limit: int = 80) -> str:
    text = reader.plain(words)
    return clip(text if type(words) is str else capital(text), limit)


def button(
    reader: Language, words: Text, custom_id: str, style: discord.ButtonStyle = discord.ButtonStyle.secondary
) -> Control:
    return {"type": BUTTON, "style": style.value, "label": label(reader, words), "custom_id": custom_id}


def menu(
    reader: Language,
    prompt: Text,
    custom_id: str,
    options: Sequence[tuple[Text, str]],
    *,
    chosen: str = "",
    many: bool = False,
) -> Control:
    """Of options with the same value only the first is shown: Discord refuses a menu that repeats one."""
    labels: dict[str, Text] = {}
    for words, value in options:
        labels.setdefault(value, words)
    return {
        "type": MENU,
        "custom_id": custom_id,
        "placeholder": label(reader, prompt, 150),
        "options": [
            {"label": label(reader, words, 100), "value": value, "default": value == chosen}
            for value, words in labels.items()
        ],
        "min_values": 1,
        "max_values": len(labels) if many else 1,
    }


def page_buttons(page: int, pages: int, ids: Iterable[str]) -> list[Control]:
    """`ids` are for the page before and the page after."""
    ends, style = (("◀", page <= 0), ("▶", page >= pages - 1)), discord.ButtonStyle.secondary.value
    return [
        {"type": BUTTON, "style": style, "label": sign, "custom_id": to, "disabled": at_end}
        for (sign, at_end), to in zip(ends, ids, strict=True)
        if pages > 1
    ]


def chosen_values(interaction: discord.Interaction) -> list[str]:
    data: Mapping[str, Any] = interaction.data or {}
    return list(data.get("values", ()))
