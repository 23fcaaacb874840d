import argparse
import logging
import os
import platform
import sqlite3
import time
from functools import partial
from pathlib import Path

import discord

from benchmarks.forecast import forecast
from benchmarks.load import kills, memory, wire
from benchmarks.long_use import long_use
from benchmarks.map_and_odds import map_and_odds
from benchmarks.postgres import postgres
from benchmarks.reference_round import reference_round
from benchmarks.speed import speed
from benchmarks.worst.run import CASE_NAMES, worst
from bot.event_loop import run_in_event_loop
from combat.garbage import collect_garbage_less_often

PARTS = {
    part.__name__: part
    for part in (
        speed,
        reference_round,
        long_use,
        map_and_odds,
        forecast,
        wire,
        postgres,
        memory,
        kills,
        worst,
    )
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Prints Markdown tables.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    parser.add_argument("--quick", action="store_true", help="fewer and smaller runs, for a first look")
    parser.add_argument(
        "--postgres",
        metavar="URL",
        help="a server on which the postgres part may create and drop databases of its own "
        "(default: it starts one on loopback, in a temporary folder, with the installed initdb and pg_ctl)",
    )
    parser.add_argument(
        "--case",
        action="append",
        choices=CASE_NAMES,
        metavar="CASE",
        help=f"only this case of the worst part; can be repeated: {', '.join(CASE_NAMES)}",
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(unknown)}")
    logging.basicConfig(level=logging.ERROR)
    collect_garbage_less_often()  # as the bot does
    print(
        f"{'A quick run' if arguments.quick else 'Measured'} on {platform.system()} {platform.machine()} "
        f"with {os.cpu_count()} cores, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version} "
        f"and discord.py {discord.__version__}.\n"
    )
    parts = PARTS | {
        "postgres": partial(postgres, server_url=arguments.postgres),
        "worst": partial(worst, only=arguments.case),
    }
    for name in arguments.parts or parts:
        started, stolen = time.perf_counter(), _steal_time()
        print(run_in_event_loop(parts[name](arguments.quick)), flush=True)
        seconds, stolen = time.perf_counter() - started, _steal_time() - stolen
        print(f"`{name}` took {seconds:.0f} s, and the host withheld {stolen:.0f} s of processor time.\n")


def _steal_time():
    """Seconds that a virtual machine has waited for its host. Much of that spoils a run."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    main()
