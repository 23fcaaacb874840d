"""The wire load on PostgreSQL, with one process and with two that split the shards."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, nullcontext
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import report
from benchmarks.busy_channels import running_bots
from benchmarks.load import CHANNELS, require_saved
from benchmarks.report import ms, percentile
from tests.models.databases import new_postgres_database, sql

QUIET_RATE = 20  # actions a second, at which they seldom overlap


async def postgres(quick, server_url=None):
    """SQLite takes the same load first, for comparison."""
    with nullcontext(server_url) if server_url else _own_server() as server:
        [(version,)] = await sql(server, "SHOW server_version")
        name = f"PostgreSQL {version.split()[0]}"
        rows = [
            ["SQLite, one process", *await _measure(None, 1, quick)],
            [f"{name}, one process", *await _measure(server, 1, quick)],
            [f"{name}, two processes", *await _measure(server, 2, quick)],
        ]
    header = ["Database", f"At {QUIET_RATE} a second", "Flat out", "At 80% of that"]
    return report.table(f"{CHANNELS:,} channels over the wire, by database", header, rows)


async def _measure(server, processes, quick):
    laps, actions, seconds = (1, 2000, 3) if quick else (3, 4000, 10)
    async with (
        new_postgres_database(server) if server else nullcontext() as url,
        running_bots(CHANNELS, url, processes) as (busy, bots),
    ):
        await busy.flat_out(3 * CHANNELS)  # after which every channel has a tracker card to keep current
        rates = []
        for _ in range(laps):
            await busy.settle()
            rates.append((await busy.flat_out(actions)).rate)
        rate, paced = median(rates), []
        for pace in (QUIET_RATE, 0.8 * rate):
            await busy.settle()
            run = await busy.paced(pace, seconds)
            middle, worst = median(run.latencies), percentile(run.latencies, 99)
            paced.append(f"median {ms(middle)}, p99 {ms(worst)}, {run.late} late")
        await require_saved(busy, bots)
    return paced[0], f"{rate:,.0f} a second", paced[1]


@contextmanager
def _own_server():
    """A new server on loopback, with PostgreSQL's default settings, which flush every commit."""
    programs = _programs()
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username", "postgres", "--auth", "trust", "--encoding", "UTF8", "--no-locale")
        run("pg_ctl", "--log", "log", "--wait", "--options", f"-h 127.0.0.1 -p {port} -k {folder}", "start")
        try:
            yield f"postgresql://postgres@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "--mode", "immediate", "stop")


def _programs():
    """The folder of `initdb`. Debian keeps it off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    if initdb := shutil.which("initdb") or next(iter(debian), None):
        return Path(initdb).resolve().parent
    raise SystemExit("The postgres part needs PostgreSQL installed, or --postgres URL.")
