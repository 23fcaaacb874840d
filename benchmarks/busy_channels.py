"""Many channels of 8 combatants, played over the wire: `/next`, `/attack` and `/hp` in turn."""

import asyncio
import random
import time
from collections import deque
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bench import open_bench
from benchmarks.fights import HEROES, RULESETS, Table, server_and_channel_ids
from models.store import Store
from tests.wire import Discord, Process, slash

AT_ONCE = 64  # actions in flight when the bot is driven flat out
DEADLINE = 3  # seconds


@dataclass
class LoadResult:
    seconds: float = 0
    latencies: list[float] = field(default_factory=list)  # of accepted actions
    refused: int = 0  # by a rule: a stunned combatant can't attack
    edits: int = 0  # of tracker cards, meanwhile
    late: int = 0  # deferred, or not answered by the deadline

    @property
    def rate(self):
        return len(self.latencies) / self.seconds


class BusyChannels:
    def __init__(self, server, channel_ids):
        self.server = server
        self.cards = {}  # the latest of each command
        self.answered = []  # the ids of accepted actions
        # Channels start at different points of the cycle, so that the mix is even at every moment.
        self._channels = deque(
            (server.seat(channel, channel=channel, guild=guild), Script(number % 3))
            for number, (guild, channel) in enumerate(channel_ids)
        )

    async def flat_out(self, actions):
        left = iter(range(actions))

        async def player():
            for _ in left:
                await self._act(run, time.perf_counter())

        with self._counting() as run:
            await asyncio.gather(*(player() for _ in range(AT_ONCE)))
        return run

    async def paced(self, rate, seconds):
        """Random arrivals that never wait for the bot. Each is timed from when it was due."""
        gaps, due = random.Random(0), time.perf_counter()
        with self._counting() as run:
            async with asyncio.TaskGroup() as playing:
                for _ in range(round(rate * seconds)):
                    due += gaps.expovariate(rate)
                    await asyncio.sleep(max(0, due - time.perf_counter()))
                    playing.create_task(self._act(run, due))
        return run

    async def settle(self):
        """Until the bot has made the edits that were waiting."""
        seen = None
        while seen != (seen := self.server.counts["edit"]):  # noqa: ASYNC110
            await asyncio.sleep(1.2)

    @contextmanager
    def _counting(self):
        started, edits = time.perf_counter(), self.server.counts["edit"]
        yield (run := LoadResult())
        run.seconds, run.edits = time.perf_counter() - started, self.server.counts["edit"] - edits

    async def _act(self, run, due):
        if not self._channels:  # each is still waiting for its last answer
            run.late += 1
            return
        seat, script = channel = self._channels.popleft()
        action = script.next_action()
        interaction = await seat.send(action)
        card = await interaction.answer()
        self._channels.append(channel)
        run.late += card.kind != "reply" or card.at - due > DEADLINE
        if card.private:
            run.refused += 1
            return
        run.latencies.append(card.at - due)
        self.answered.append(interaction.id)
        self.cards[action["data"]["name"]] = card.data
        script.see(card)


class Script:
    """What one channel's GM types."""

    def __init__(self, step):
        self._step, self._target = step, "Raider 1"

    def next_action(self):
        self._step += 1
        if self._step % 3 == 0:
            return slash("next")
        if self._step % 3 == 1:
            return slash("attack", target=self._target)
        return slash("hp", target=self._target, change="+3")

    def see(self, card):
        if "Up now" in (announced := card.data.get("content") or ""):
            foes = list(HEROES) if "Raider" in announced else [f"Raider {n}" for n in range(1, 5)]
            self._target = foes[self._step % len(foes)]


async def stored_fights(channel_ids):
    """A row for each channel, half of them in each ruleset. The heroes dodge without being asked."""
    rows = []
    async with open_bench() as bench:
        for offset, ruleset in enumerate(RULESETS):
            table = await Table.in_round_one(bench, ruleset, 8)
            for name in HEROES if ruleset == "witcher" else ():
                await table.do(slash("defend", with_="dodge", who=name, standing=True))
            await table.mark()
            rows += table.copies(channel_ids[offset :: len(RULESETS)])
    return rows


@asynccontextmanager
async def running_bots(channels, url=None, processes=1):
    """Real processes, a shard each, with a fight under way in each channel. The default is a SQLite file."""
    channel_ids = server_and_channel_ids(channels)
    with TemporaryDirectory() as folder:
        url = url or f"sqlite:///{Path(folder, 'runda.db')}"
        store = await Store.open(url)
        await store.commit(*await stored_fights(channel_ids))
        await store.close()
        async with loopback(channel_ids) as server, AsyncExitStack() as running:
            bots = []
            for shard in range(processes):
                bot = Process(
                    server, folder, DATABASE_URL=url, SHARD_COUNT=str(processes), SHARD_IDS=str(shard)
                )
                bots.append(await running.enter_async_context(bot))
                await bot.prints("Ready")
            yield BusyChannels(server, channel_ids), bots


def loopback(channel_ids):
    return Discord(guilds={guild for guild, _channel in channel_ids}, record=False)
