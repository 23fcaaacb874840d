"""The event loop that the bot runs on."""

import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

if sys.platform == "win32":  # uvloop doesn't run there
    from asyncio import run
else:
    from uvloop import run

Result = TypeVar("Result")

# Seconds that a worker thread may keep the loop waiting. One lap of the loop can wait a dozen times.
_SWITCH_INTERVAL = 0.001


def run_in_event_loop(main: Coroutine[Any, Any, Result]) -> Result:
    sys.setswitchinterval(_SWITCH_INTERVAL)
    return run(main)
