"""Makes simcord act as Discord does, where the demo would show the difference."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import discord
from simcord import interactions
from simcord.preview import _commands
from simcord.preview._commands import entry_for_leaf

# Discord's code for each language. Of several, such as en-US and en-GB, the first counts.
LOCALES = {locale.value.partition("-")[0]: locale.value for locale in reversed(discord.Locale)}
_SECONDS_BETWEEN_TAPS = 2

Json = dict[str, Any]


@contextmanager
def like_discord(code: str) -> Iterator[None]:
    """Interactions come from a person who reads this language, while time passes."""
    simulated = interactions.base_payload

    def base_payload(backend: Any, **details: Any) -> Any:
        backend.advance_clock(_SECONDS_BETWEEN_TAPS)
        record, payload = simulated(backend, **details)
        payload["locale"] = LOCALES[code]
        payload["channel"]["last_message_id"] = _last_public_message(backend, details["channel_id"])
        if "name" in payload["data"]:
            payload["data"] = _in_english(payload["data"], list(backend.commands[None].values()))
        return record, payload

    with (
        patch.object(interactions, "base_payload", base_payload),
        patch.object(_commands, "entry_for_leaf", _entry_with_english_names),
    ):
        yield


def translate_commands(backend: Any, code: str) -> None:
    """List the commands in this language. The page itself ignores their translations."""
    commands = [_translated(command, LOCALES[code]) for command in backend.commands[None].values()]
    backend.commands[None] = {(command["name"], command["type"]): command for command in commands}


def _translated(part: Json, locale: str) -> Json:
    """A command, an option or a choice, with all that it holds."""
    translated = {**part, "english_name": part["name"]}
    for key in ("name", "description"):
        if text := (part.get(f"{key}_localizations") or {}).get(locale):
            translated[key] = text
    for key in ("options", "choices"):
        if part.get(key):
            translated[key] = [_translated(each, locale) for each in part[key]]
    return translated


def _entry_with_english_names(command: Json, path: list[str], leaf: Json) -> Json:
    """A command as the page lists it. commands.js takes its English names too, as Discord does."""
    entry, parts = entry_for_leaf(command, path, leaf), [command]
    for name in path[1:]:
        parts.append(next(each for each in parts[-1]["options"] if each["name"] == name))
    entry["english"] = " ".join(part["english_name"] for part in parts)
    for listed, option in zip(entry["options"], leaf.get("options") or [], strict=True):
        listed["english"] = option["english_name"]
        for listed_choice, choice in zip(listed["choices"], option.get("choices") or [], strict=True):
            listed_choice["english"] = choice["english_name"]
    return entry


def _in_english(used: Json, listed: list[Json]) -> Json:
    """A command or an option as the bot gets it, whatever the user saw it called."""
    part = next(each for each in listed if each["name"] == used["name"])
    english = {**used, "name": part.get("english_name", part["name"])}
    if used.get("options"):
        english["options"] = [_in_english(option, part["options"]) for option in used["options"]]
    return english


def _last_public_message(backend: Any, channel_id: int) -> str | None:
    """simcord counts private replies too, which are no part of a channel."""
    public = [message.id for message in backend.messages[channel_id].values() if not message.is_ephemeral]
    return str(max(public)) if public else None
