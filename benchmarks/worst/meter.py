"""What one interaction costs the whole process. Needs Linux's /proc."""

import asyncio
import ctypes
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.fights import GM, Table, name_of
from tests.wire import slash

TICK = 0.001  # seconds between two looks at the event loop
NEIGHBOUR_PAUSE = 0.01  # seconds between two actions in the other channel
NEIGHBOUR_GM = 2


@dataclass
class Cost:
    """Times are in seconds, and sizes in bytes."""

    answer: float = 0
    processor: float = 0  # of every thread, until all the work is done
    hold_on_loop: float = 0  # processor time of the event loop's own thread
    hold_processor: float = 0  # of every thread, since one that keeps the interpreter lock stops the loop too
    hold_wall: float = 0
    neighbour_wait: float = 0
    memory: int = 0
    stored: int = 0
    accepted: bool = False


class Meter:
    def __init__(self, bench, neighbour):
        self.bench, self._neighbour = bench, neighbour
        self.costs = {}  # by the name of a row

    @classmethod
    async def open(cls, bench):
        neighbour = Table(bench, "d20")
        await neighbour.do(slash("combat start", ruleset="d20"), user=NEIGHBOUR_GM)
        await neighbour.do(slash("npc add", name="Rat", count=8, hp="5"), user=NEIGHBOUR_GM)
        await neighbour.mark()
        return cls(bench, neighbour)

    @asynccontextmanager
    async def measuring(self, row):
        """Includes what follows the answer, such as an edit of the tracker. A row keeps its worst run."""
        await self.bench.bot.dispatcher.drain()
        cost, stored, done = Cost(), self._stored(), asyncio.Event()
        ctypes.CDLL(None).malloc_trim(0)  # or memory that was freed earlier would hide what this takes
        Path("/proc/self/clear_refs").write_text("5")  # resets the peak  # noqa: ASYNC240
        resident, processor = _memory("VmRSS"), time.process_time()
        watchers = asyncio.gather(_watch_loop(cost, done), self._play_beside(cost, done))
        await asyncio.sleep(0)
        try:
            yield cost
            await self.bench.bot.dispatcher.drain()
        finally:
            done.set()
            await watchers
        cost.processor = time.process_time() - processor
        cost.memory, cost.stored = max(0, _memory("VmHWM") - resident), self._stored() - stored
        self.costs[row] = max(cost, self.costs.get(row, cost), key=lambda each: each.hold_processor)

    async def _play_beside(self, cost, done):
        """Each action is timed from when it was due."""
        due = time.perf_counter()
        while True:
            await self._neighbour.do(slash("next"), user=NEIGHBOUR_GM)
            cost.neighbour_wait = max(cost.neighbour_wait, self._neighbour.card.at - due)
            if done.is_set():
                return
            due = time.perf_counter() + NEIGHBOUR_PAUSE
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), NEIGHBOUR_PAUSE)
            if done.is_set() and time.perf_counter() < due:
                return

    def _stored(self):
        """The size of every document in the database, except the other channel's."""
        database, neighbour = self.bench.database, self._neighbour.row.id
        tables = database.execute(
            "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.name = 'document'"
        ).fetchall()
        others = {"fights": f"WHERE id != {neighbour}", "log": f"WHERE fight_id != {neighbour}"}
        queries = (f"SELECT total(length(document)) FROM {name} {others.get(name, '')}" for (name,) in tables)
        return int(sum(database.execute(query).fetchone()[0] for query in queries))


class MeteredTable(Table):
    """A channel whose timed steps are measured by a meter. `share` is the part of each limit that is used."""

    def __init__(self, meter, ruleset, share):
        super().__init__(meter.bench, ruleset)
        self.meter, self.share = meter, share
        self._measured_row = None

    def scaled(self, limit, least=1):
        return max(least, int(limit * self.share))

    def other_channel(self):
        other = MeteredTable(self.meter, self.ruleset, self.share)
        other.stats = self.stats
        return other

    async def time(self, action, row=None, **how):
        self._measured_row = row = row or f"`{name_of(action)}`"
        await self.do(action, **how)
        self.meter.costs[row].accepted = True

    async def attempt(self, action, row, *, refusal, user=GM):
        """For input at or past a limit. It is either carried out, or refused with the words `refusal`."""
        self._measured_row = row
        await self.send(action, user)
        accepted = self.meter.costs[row].accepted = self.logged(self.card)
        assert accepted or refusal in self.card.text, f"{row} was answered with {self.card.text}"
        return accepted

    async def send(self, action, user=GM):
        row, self._measured_row = self._measured_row, None
        if row is None:
            return await super().send(action, user)
        async with self.meter.measuring(row) as cost:
            cost.answer = await super().send(action, user)
        return cost.answer

    def evict(self):
        """The next action finds the fight only on disk, as after a restart."""
        self.bench.bot.service.channels.forget(self.channel)


async def _watch_loop(cost, done):
    while not done.is_set():
        wall, process, thread = time.perf_counter(), time.process_time(), time.thread_time()
        await asyncio.sleep(TICK)
        wall = time.perf_counter() - wall
        cost.hold_wall = max(cost.hold_wall, wall)
        cost.hold_processor = max(cost.hold_processor, min(wall, time.process_time() - process))
        cost.hold_on_loop = max(cost.hold_on_loop, time.thread_time() - thread)


def _memory(field):
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024
