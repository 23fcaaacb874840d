"""The real process under load: its rate, its memory, and what `kill -9` costs it. Needs Linux's /proc."""

import asyncio
import json
import os
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import report
from benchmarks.crowd import Crowd, crowded, loopback
from benchmarks.fights import places
from benchmarks.report import ms, percentile
from tests.models.databases import sql
from tests.wire import Process
from tests.wire.kills import kill_under_load

CHANNELS = 1000
DEPENDENCIES = (
    "aiosqlite, alembic.command, babel.messages.pofile, discord.ext.commands, filelock, lark, msgspec, "
    "PIL.ImageDraw, platformdirs, pydantic_settings, rapidfuzz, sqlalchemy.ext.asyncio"
)
SHARE = 0.28  # of the bare bot's rate, which is the target
FLAT = 2  # MB that the second half of a run may add


async def wire(quick):
    """The two bots take turns, so that a slow moment on the machine costs both."""
    laps, actions, seconds = (1, 2000, 4) if quick else (3, 4000, 20)
    rates, bare_rates, spots = [], [], places(CHANNELS)
    async with crowded(CHANNELS) as (crowd, [runda]), loopback(spots) as server:
        await crowd.flat_out(3 * CHANNELS)  # after which every channel has a tracker card to keep current
        (runda.folder / "cards.json").write_text(json.dumps(crowd.cards))
        bare_bot = [sys.executable, Path(__file__).with_name("bare.py"), "cards.json"]
        async with Process(server, runda.folder, bare_bot):
            bare = Crowd(server, spots)
            await bare.flat_out(CHANNELS)
            for _ in range(laps):
                rates.append(await crowd.flat_out(actions))
                await crowd.settle()
                bare_rates.append(await bare.flat_out(actions))
        rate, bare_rate = (median(tally.rate for tally in tallies) for tallies in (rates, bare_rates))
        own = await _paced(crowd, "80% of its own rate", 0.8 * rate, seconds)
        aimed = await _paced(crowd, "80% of the target rate", 0.8 * SHARE * bare_rate, seconds)
        await require_saved(crowd, [runda])
    flat_out = f"{rate:,.0f} a second, {rate / bare_rate:.2f} of that; {_cost(rates)}"
    return report.results(
        f"{CHANNELS:,} channels over the wire",
        ("The bare bot, flat out", f"{bare_rate:,.0f} a second"),
        ("Runda, flat out", flat_out, f"{SHARE:.2f}", rate >= SHARE * bare_rate),
        own,
        aimed,
    )


async def _paced(crowd, what, rate, seconds):
    tally = await crowd.paced(rate, seconds)
    await crowd.settle()
    worst = percentile(tally.latencies, 99)
    result = f"median {ms(median(tally.latencies))}, p99 {ms(worst)}, {tally.late} late; {_cost([tally])}"
    return f"At {what}, {rate:.0f} a second", result, "p99 250 ms, none late", worst < 0.25 and not tally.late


def _cost(tallies):
    accepted, refused = sum(len(t.latencies) for t in tallies), sum(t.refused for t in tallies)
    edits = sum(tally.edits for tally in tallies) / accepted
    return f"{edits:.2f} edits an action; {refused / (accepted + refused):.1%} refused"


async def memory(quick):
    actions, samples = 10_000 if quick else 100_000, []
    baseline = await _resident_after_importing(DEPENDENCIES)
    async with crowded(CHANNELS) as (crowd, [runda]):
        idle = _resident(runda.pid) - baseline
        for tenth in range(1, 11):
            while (left := actions * tenth // 10 - len(crowd.answered)) > 0:
                assert (await crowd.flat_out(max(left, 100))).latencies, "Every action was refused"
            samples.append(_resident(runda.pid) - baseline)
        await require_saved(crowd, [runda])
    most, growth = max(samples), samples[-1] - samples[4]
    return report.results(
        "Memory",
        ("Importing the dependencies", f"{baseline:.0f} MB"),
        ("Above that, when idle", f"{idle:.0f} MB"),
        (f"Above that, at most, with {CHANNELS:,} channels playing", f"{most:.0f} MB", "30 MB", most <= 30),
        (f"From action {actions // 2:,} to action {actions:,}", f"{growth:+.1f} MB", "flat", growth < FLAT),
    )


async def kills(quick):
    """Two processes at a time, each with its own file. A loss raises an error."""
    each = 5 if quick else 100
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        lanes = await asyncio.gather(kill_under_load(first, each, 1), kill_under_load(second, each, 2))
    answered, cut_off = map(sum, zip(*lanes, strict=True))
    result = (
        f"{answered:,} answered actions, all kept; {cut_off:,} more saved but not answered; none half applied"
    )
    return report.results("Kills", (f"`kill -9`, {2 * each} times under load", result, "none lost", True))


async def require_saved(crowd, bots):
    logged = {key for (key,) in await sql(bots[0].settings["DATABASE_URL"], "SELECT id FROM log")}
    assert logged >= set(crowd.answered), "An action was answered and not saved"
    assert not any("Traceback" in bot.output for bot in bots)


async def _resident_after_importing(modules):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-c", f"import {modules}; input('.')", **pipes
    )
    await child.stdout.readexactly(1)
    resident = _resident(child.pid)
    await child.communicate(b"\n")
    return resident


def _resident(pid):
    """In MB."""
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
