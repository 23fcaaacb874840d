"""The garbage collector's settings, for the bot's process and for a forecast's."""

import gc


def collect_garbage_less_often() -> None:
    """Objects from start-up are never freed, and reference counting frees most of an action's."""
    gc.freeze()
    gc.set_threshold(20_000, 2, 5)
