"""Running forecasts: each in a process of its own, one at a time, so that none delays a turn."""

import asyncio
import sys
import time
from asyncio.subprocess import PIPE

from cachetools import TTLCache
from msgspec import json

from combat.dice import Roller
from combat.engine.state.fight import Fight
from combat.forecast_process import Forecast, Job
from combat.refusals import Refusal
from combat.text import _

SECONDS = 4.0  # for starting the process and playing, which leaves one for the chart and the reply
MOST_FIGHTS = 5000
SECONDS_BETWEEN = 20  # of one user's forecasts
_GRACE = 0.6  # seconds for the turn that is being played when time runs out


class Forecasts:
    def __init__(self, roller: Roller) -> None:
        self._roller, self._running = roller, asyncio.Lock()
        self._recent = TTLCache[int, bool](maxsize=1000, ttl=SECONDS_BETWEEN)

    async def of(self, user: int, fight: Fight) -> Forecast:
        if user != fight.gm:
            raise Refusal(_("Only the GM can do that."))
        if user in self._recent:
            raise Refusal(_("You can have one forecast every {n} seconds.", n=SECONDS_BETWEEN))
        if self._running.locked():
            raise Refusal(_("I am busy with another forecast. Try again in a few seconds."))
        async with self._running:
            self._recent[user] = True
            job = Job(fight, self._roller(1_000_000), time.time() + SECONDS, MOST_FIGHTS)
            found = await _in_a_process(json.encode(job))
        if found is None or (found.has_two_sides and not found.tally.fights):
            raise Refusal(
                _(
                    "I couldn't play this fight to its end in {n} seconds. "
                    "It is too large, or my machine is busy just now.",
                    n=round(SECONDS),
                )
            )
        return found


async def _in_a_process(job: bytes) -> Forecast | None:
    """`None` if it overran."""
    # -P keeps the working folder out of the path that modules are looked for in.
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", "combat.forecast_process", stdin=PIPE, stdout=PIPE
    )
    try:
        written, _errors = await asyncio.wait_for(process.communicate(job), SECONDS + _GRACE)
    except TimeoutError:
        return None
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    return json.decode(written, type=Forecast)
