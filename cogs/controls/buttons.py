"""Builds buttons and menus, and packs an action into a custom id so that a control needs no memory."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import discord
import msgspec

from cogs.controls.custom_ids import Route
from cogs.interactions.reply import BUTTON, MENU, Control
from cogs.language import Language
from cogs.text import capital, clip, one_line
from combat.engine.actions import AnyAction
from combat.engine.ruleset import Offer
from combat.engine.state.game_data import read_game_data
from combat.refusals import OutOfDate
from combat.service import View
from combat.service.storage.format_1 import upgrade_action
from combat.text import Text

MAX_OPTIONS = 25
_FIELD = re.compile(r"(\w+)([=:])([^&]*)")


class ActionAddress(NamedTuple):
    """What the custom id of an action's button, menu or form holds. Drafts store it too."""

    fight: int
    serial: int  # of the turn or decision that it was made for, or 0 for any time
    fields: str  # the action, packed

    def custom_id(self, route: str, detail: int | str = "") -> str:
        return f"{route}:{detail}:{self.fight:x}:{self.serial}:{self.fields}"

    def with_fields(self, **more: object) -> "ActionAddress":
        return self._replace(fields=f"{self.fields}&{pack(more)}")

    @classmethod
    def read(cls, arguments: Sequence[str]) -> tuple[str, "ActionAddress"]:
        """The detail and the address that `custom_id` wrote. The packed fields may hold colons themselves."""
        try:
            detail, fight, serial, *fields = arguments
            return detail, cls(int(fight, 16), int(serial), ":".join(fields))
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
        action: AnyAction = msgspec.convert(
            upgrade_action(dict(fields)) if fields.get("do") == "cast" else fields,
            AnyAction,
            dec_hook=read_game_data,
        )
    except msgspec.ValidationError:
        raise OutOfDate from None
    return action


def label(reader: Language, text: Text, limit: int = 80) -> str:
    return _tidied(reader.plain(text), limit, type(text) is not str)


@lru_cache(maxsize=512)
def _tidied(label: str, limit: int, capitalised: bool) -> str:
    plain = one_line(label).strip() or "?"  # Discord refuses an empty label
    return clip(capital(plain) if capitalised else plain, limit)


def button(
    reader: Language, text: Text, custom_id: str, style: discord.ButtonStyle = discord.ButtonStyle.secondary
) -> Control:
    return {"type": BUTTON, "style": style.value, "label": label(reader, text), "custom_id": custom_id}


def blue_or_grey(*, blue: bool) -> discord.ButtonStyle:
    return discord.ButtonStyle.primary if blue else discord.ButtonStyle.secondary


def offer_button(reader: Language, view: View, offer: Offer, style: discord.ButtonStyle) -> Control:
    return button(reader, offer.label, offer_id(view, offer), style)


def offer_id(view: View, offer: Offer) -> str:
    return ActionAddress(view.fight.id, offer.serial, _packed(offer.action)).custom_id(Route.DO)


@lru_cache(maxsize=1024)
def _packed(action: AnyAction) -> str:
    return pack(fields_of(action))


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
    for text, value in options:
        labels.setdefault(value, text)
    return {
        "type": MENU,
        "custom_id": custom_id,
        "placeholder": label(reader, prompt, 150),
        "options": [
            {"label": label(reader, text, 100), "value": value, "default": value == chosen}
            for value, text in labels.items()
        ],
        "min_values": 1,
        "max_values": len(labels) if many else 1,
    }


def page_buttons(page: int, pages: int, ids: Iterable[str]) -> list[Control]:
    """`ids` are the custom ids for the page before and the page after."""
    if pages <= 1:
        return []
    arrows, style = (("◀", page <= 0), ("▶", page >= pages - 1)), discord.ButtonStyle.secondary.value
    return [
        {"type": BUTTON, "style": style, "label": arrow, "custom_id": custom_id, "disabled": at_end}
        for (arrow, at_end), custom_id in zip(arrows, ids, strict=True)
    ]


def chosen_values(interaction: discord.Interaction) -> list[str]:
    data: Mapping[str, Any] = interaction.data or {}
    return list(data.get("values", ()))
