"""Keeps the page quick in a long channel. A switch of sides draws every card that is shown anew."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any
from unittest.mock import patch

from PIL import Image
from simcord.preview import _action_plans, _snapshot
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._queries import _message_navigation

MESSAGES_SHOWN = 12  # a button above them loads earlier ones
_validate, _history_window = MediaWorker.validate, _snapshot._history_window


@contextmanager
def quick_page() -> Iterator[None]:
    with (
        patch.object(MediaWorker, "validate", _png_as_it_is),
        patch.object(_snapshot, "_message_navigation", _empty_sidebar),
        patch.multiple(_snapshot, HISTORY_WINDOW_SIZE=MESSAGES_SHOWN, _history_window=_window_to_the_newest),
        patch.multiple(_action_plans, HISTORY_WINDOW_SIZE=MESSAGES_SHOWN, HISTORY_STEP=MESSAGES_SHOWN // 2),
    ):
        yield


async def _png_as_it_is(worker: MediaWorker, key: str, blob: bytes, **options: Any) -> MediaInfo:
    """simcord starts a process to check each picture. Here all are drawn by the bot or by simcord."""
    if not blob.startswith(b"\x89PNG"):
        return await _validate(worker, key, blob, **options)
    with Image.open(BytesIO(blob)) as image:
        width, height = image.size
    return MediaInfo("PNG", width, height, 1, width * height * 4, blob, "image/png")


def _window_to_the_newest(page: Any, visible: list[Any]) -> Any:
    """simcord begins the window 24 messages before the one that it jumps to, whatever the window's size."""
    if visible and page.window_end_id == visible[-1].id:
        page.window_end_id = None
    return _history_window(page, visible)


def _empty_sidebar(preview: Any, page: Any, _messages: Any) -> Any:
    """The sidebar is hidden, and its list would parse every message of the channel after each action."""
    return _message_navigation(preview, page, [])
