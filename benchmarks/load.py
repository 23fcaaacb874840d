"""The real process under load: its rate, its memory, and what `kill -9` costs it. Needs Linux's /proc."""

import asyncio
import json
import os
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import report
from benchmarks.busy_channels import BusyChannels, loopback, running_bots
from benchmarks.fights import server_and_channel_ids
from benchmarks.report import ms, percentile
from tests.models.databases import sql
from tests.wire import Process
from tests.wire.kills import kill_under_load

CHANNELS = 1000
DEPENDENCIES = (
    "aiosqlite, alembic.command, babel.messages.pofile, discord.ext.commands, filelock, lark, msgspec, "
    "PIL.ImageDraw, platformdirs, pydantic_settings, rapidfuzz, sqlalchemy.ext.asyncio, uvloop"
)
SHARE = 0.9 * 585 / 1919  # of the bare bot's rate: within a tenth of what 0.1.0 reached
MAX_GROWTH = 2  # MB that the second half of a run may add


async def wire(quick):
    """The two bots take turns, so that a slow moment on the machine costs both."""
    laps, actions, seconds = (1, 2000, 4) if quick else (3, 4000, 20)
    rates, reply_only_rates, channel_ids = [], [], server_and_channel_ids(CHANNELS)
    async with running_bots(CHANNELS) as (busy, [runda]), loopback(channel_ids) as server:
        await busy.flat_out(3 * CHANNELS)  # after which every channel has a tracker card to keep current
        (runda.folder / "cards.json").write_text(json.dumps(busy.cards))
        command = [sys.executable, Path(__file__).with_name("reply_only_bot.py"), "cards.json"]
        async with Process(server, runda.folder, command):
            reply_only = BusyChannels(server, channel_ids)
            await reply_only.flat_out(CHANNELS)
            for _ in range(laps):
                rates.append(await busy.flat_out(actions))
                await busy.settle()
                reply_only_rates.append(await reply_only.flat_out(actions))
        rate, reply_only_rate = (median(run.rate for run in runs) for runs in (rates, reply_only_rates))
        own = await _paced(busy, "80% of its own rate", 0.8 * rate, seconds)
        aimed = await _paced(busy, "80% of the target rate", 0.8 * SHARE * reply_only_rate, seconds)
        await require_saved(busy, [runda])
    flat_out = f"{rate:,.0f} a second, {rate / reply_only_rate:.3f} of that; {_cost(rates)}"
    return report.results(
        f"{CHANNELS:,} channels over the wire",
        ("A bot that only replies, flat out", f"{reply_only_rate:,.0f} a second"),
        ("Runda, flat out", flat_out, f"{SHARE:.3f}", rate >= SHARE * reply_only_rate),
        own,
        aimed,
    )


async def _paced(busy, what, rate, seconds):
    run = await busy.paced(rate, seconds)
    await busy.settle()
    worst = percentile(run.latencies, 99)
    result = f"median {ms(median(run.latencies))}, p99 {ms(worst)}, {run.late} late; {_cost([run])}"
    return f"At {what}, {rate:.0f} a second", result, "p99 250 ms, none late", worst < 0.25 and not run.late


def _cost(runs):
    accepted, refused = sum(len(t.latencies) for t in runs), sum(t.refused for t in runs)
    edits = sum(run.edits for run in runs) / accepted
    return f"{edits:.2f} edits an action; {refused / (accepted + refused):.1%} refused"


async def memory(quick):
    actions, samples = 10_000 if quick else 100_000, []
    baseline = await _resident_after_importing(DEPENDENCIES)
    async with running_bots(CHANNELS) as (busy, [runda]):
        idle = _resident(runda.pid) - baseline
        for tenth in range(1, 11):
            while (left := actions * tenth // 10 - len(busy.answered)) > 0:
                assert (await busy.flat_out(max(left, 100))).latencies, "Every action was refused"
            samples.append(_resident(runda.pid) - baseline)
        await require_saved(busy, [runda])
    most, growth = max(samples), samples[-1] - samples[4]
    return report.results(
        "Memory",
        ("Importing the dependencies", f"{baseline:.0f} MB"),
        ("Above that, when idle", f"{idle:.0f} MB"),
        (f"Above that, at most, with {CHANNELS:,} channels playing", f"{most:.0f} MB", "30 MB", most <= 30),
        (
            f"From action {actions // 2:,} to action {actions:,}",
            f"{growth:+.1f} MB",
            "flat",
            growth < MAX_GROWTH,
        ),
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


async def require_saved(busy, bots):
    logged = {key for (key,) in await sql(bots[0].settings["DATABASE_URL"], "SELECT id FROM log")}
    assert logged >= set(busy.answered), "An action was answered and not saved"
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
