"""Runs each group of cases in a process with a cap on memory, and prints what they cost."""

import asyncio
import multiprocessing
import resource
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from benchmarks import fight_scenes, library_scenes, report
from benchmarks.bench import open_bench
from benchmarks.fights import RULESETS
from benchmarks.worst import blue_button_cases, fight_cases, library_cases, map_cases, setups
from benchmarks.worst.meter import Meter, MeteredTable
from bot.event_loop import run_in_event_loop
from combat.garbage import collect_garbage_less_often

MB = 1024 * 1024
MEMORY_CAP = 768 * MB  # for the bot, the stand-in for Discord and the threads' stacks together
MAX_HOLD, MAX_MEMORY = 0.05, 50 * MB  # the target
PATIENCE = 180  # seconds for one answer
QUICK_SHARE = 0.02  # of each limit


def groups(ruleset):
    """Each setup with its cases. The speed part's scenes bring in every command and button."""
    return [
        (
            setups.nearly_full_fight,
            (*fight_scenes.SCENES[ruleset], *fight_scenes.TIMED_OFTEN, *library_scenes.SCENES),
        ),
        (setups.full_fight, (*fight_cases.IN_A_FULL_FIGHT, *fight_cases.LOGS)),
        (setups.with_largest_sheet, (*fight_cases.IN_NEW_FIGHTS, *map_cases.CASES, *blue_button_cases.CASES)),
        (setups.with_largest_sheet, library_cases.CASES[ruleset]),
    ]


CASE_NAMES = sorted({case.__name__ for game in RULESETS for _setup, cases in groups(game) for case in cases})


class Played(NamedTuple):
    costs: dict  # by the name of a row
    failures: list[str]
    tried: set[str]
    offered: set[str]


async def worst(quick, only=None):
    """A case that is refused, crashes or runs out of memory fails the run, after the table is printed."""
    shares = (QUICK_SHARE,) if quick else (1, 0.1)
    costs, failures = {share: {} for share in shares}, []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as children:
        for ruleset in RULESETS:
            for setup, cases in groups(ruleset):
                chosen = [case for case in cases if not only or case.__name__ in only]
                for share in shares if chosen else ():
                    child = children.submit(_play_capped, ruleset, share, setup, chosen)
                    played = await asyncio.wrap_future(child)
                    costs[share] |= {(row, ruleset): cost for row, cost in played.costs.items()}
                    failures += played.failures
    table = _table(costs[shares[0]], costs.get(0.1, {}), quick)
    if failures:
        print(table)
        raise SystemExit("\n".join(["These cases failed:", *failures]))
    return table


def _play_capped(*group):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    return run_in_event_loop(play(*group, own_process=True))


async def play(ruleset, share, setup, cases, *, own_process=False):
    failures = []
    async with open_bench(refresh_delay=0) as bench:
        bench.patience = PATIENCE
        table = MeteredTable(await Meter.open(bench), ruleset, share)
        if own_process:  # the garbage collector, as `runda` sets it
            collect_garbage_less_often()
        await setup(table)
        for case in cases:
            if table.row:
                await table.rewind()
            try:
                await case(table)
            except (AssertionError, MemoryError, TimeoutError) as error:
                said = str(error)
                said = said if len(said) < 700 else f"{said[:300]} … {said[-400:]}"
                failures.append(
                    f"{case.__name__}, {ruleset}, at {share:g} of the limit: {said or repr(error)}"
                )
        return Played(table.meter.costs, failures, bench.tried, bench.offered())


def _overshoot(cost):
    """Over 1 is a miss. The hold is judged by processor time, which other programs don't lengthen."""
    return max(cost.hold_processor / MAX_HOLD, cost.memory / MAX_MEMORY)


def _table(at_limit, at_a_tenth, quick):
    """One row for each case, in the game where it is worse. The worst come first."""
    rows = {}
    for (row, ruleset), cost in sorted(at_limit.items(), key=lambda item: -_overshoot(item[1])):
        if row not in rows:
            tenth = at_a_tenth.get((row, ruleset))
            rows[row] = [row, RULESETS[ruleset], *_cells(cost, tenth), _verdict(cost)]
    header = ["Case", "Game", "Answer, ms", "Ratio", "Hold, ms: loop / CPU / wall", "Other channel, ms"]
    header += ["Memory, MB", "Stored, KB", "Target"]
    title = (
        f"The worst inputs, at {QUICK_SHARE:.0%} of each limit"
        if quick
        else "The worst inputs (and at a tenth)"
    )
    missed = sum("missed" in cells[-1] for cells in rows.values())
    summary = (
        f"{missed} of {len(rows)} cases hold the event loop over {MAX_HOLD * 1000:.0f} ms of processor time "
        f"or add over {MAX_MEMORY // MB} MB, under a cap of {MEMORY_CAP // MB} MB. "
        "The ratio is of processor time at the limit to that at a tenth: 10 is linear.\n"
    )
    return f"{report.table(title, header, rows.values())}\n{summary}"


def _cells(cost, tenth):
    def both(show):
        return f"{show(cost)} ({show(tenth)})" if tenth else show(cost)

    return [
        both(lambda c: f"{c.answer * 1000:,.0f}"),
        f"{cost.processor / tenth.processor:.0f}" if tenth else "",
        both(
            lambda c: " / ".join(f"{s * 1000:,.0f}" for s in (c.hold_on_loop, c.hold_processor, c.hold_wall))
        ),
        both(lambda c: f"{c.neighbour_wait * 1000:,.0f}"),
        both(lambda c: f"{c.memory / MB:.0f}"),
        both(lambda c: f"{round(c.stored / 1024):,}"),
    ]


def _verdict(cost):
    return ("" if cost.accepted else "refused; ") + report.verdict(_overshoot(cost) <= 1)
