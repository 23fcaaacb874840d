"""The map, the odds and the library: the work that could hold up a turn."""

import asyncio
import csv
import io
import time
from itertools import cycle
from statistics import median

from benchmarks import report
from benchmarks.bench import open_bench
from benchmarks.fights import HEROES, RULESETS, Table
from benchmarks.playing import FOE
from benchmarks.report import ms
from cogs.cards.map_picture import scene
from cogs.picture import draw
from combat.service import Request
from tests.wire import autocomplete, slash, with_file
from tests.wire.server import GUILD

TURN_EVERY = 0.02  # seconds, in the other channel
HELD_UP = 0.25  # as for the 99th percentile over the wire
KEEPER = 50  # the user whose bestiary is filled
TYPED = ("", "cre", "creature 49", "craeture 4999", "zzz")


async def heavy(quick):
    times, rows = 5 if quick else 40, []
    async with open_bench() as bench:
        rows += await _map(bench, times)
        for ruleset in RULESETS:
            rows.append(await _odds(bench, ruleset, times))
        rows += await _library(bench, 1000 if quick else 5000, times)
        rows += await _bulk(bench, 200 if quick else 2000)
    return report.results("The map, the odds and the library", *rows)


async def _map(bench, times):
    table = await Table.in_round_one(bench, "witcher", 20)
    await table.do(slash("map create", width=30, height=30))
    await table.do(slash("map wall", at="N1:N12"))
    await table.do(slash("map cover", at="H20:J21"))
    await table.do(slash("map place", who="party", at="A1:B2"))
    await table.do(slash("map place", who="enemies", at="AA27:AD30"))
    await bench.bot.dispatcher.drain()
    turns, drawings, sizes, calls = [], [], [], bench.stub.calls
    for _ in range(times):
        turns.append(await table.do(slash("next")))
        sizes.append(len(table.card.files["map.png"]))
        view = await bench.bot.service.view(Request(0, GUILD, table.channel, 0))
        started = time.perf_counter()
        draw(scene(view, view.fight.board, whole=True))
        drawings.append(time.perf_counter() - started)
    await bench.bot.dispatcher.drain()
    drawing, size, each = median(drawings), max(sizes) / 1000, (bench.stub.calls - calls) / times
    return [
        ("Drawing a 30 × 30 map with 20 tokens", ms(drawing), "30 ms", drawing < 0.03),
        ("Its largest picture", f"{size:.0f} KB", "150 KB", size < 150),
        ("`/next` with that map", ms(median(turns))),
        ("Discord calls for that turn", f"{each:g}", "1", each == 1),
    ]


async def _odds(bench, ruleset, times):
    """The target changes each time, so that nothing remembered can answer."""
    table, seconds = await Table.in_round_one(bench, ruleset, 8), []
    for number in range(times):
        await table.do(
            slash("combat edit", target=FOE, stats=f"{'SP' if ruleset == 'witcher' else 'AC'} {number + 1}")
        )
        seconds.append(await table.do(slash("odds", target=FOE), shows="%"))
    result = f"{ms(median(seconds))}; at worst {ms(max(seconds))}"
    return f"`/odds`, {RULESETS[ruleset]}", result, "100 ms", max(seconds) < 0.1


async def _library(bench, shelved, times):
    other, table = await Table.in_round_one(bench, "witcher", 8), Table(bench, "witcher")
    await table.do(slash("bestiary template", ruleset="witcher"), shows=".csv")
    template = table.card.files["witcher.csv"]

    async def bring_in(numbers):
        file = bench.server.upload("bestiary.csv", _spreadsheet(template, numbers))
        preview = await table.do(
            with_file("bestiary import", file), user=KEEPER, saves="Nothing has been saved"
        )
        saving = await table.do(table.control("Save"), user=KEEPER, saves=f"Saved: {len(numbers)}.")
        return f"preview {ms(preview)}, save {ms(saving)}"

    async def complete():
        seconds = []
        for typed in TYPED * times:
            seconds.append(await table.send(autocomplete("bestiary show", "name", name=typed), KEEPER))
            assert table.card.data["choices"] or typed == TYPED[-1], typed
        return f"{ms(median(seconds))}; at worst {ms(max(seconds))}"

    rows = await _beside(other, "An import of 600 creatures", bring_in(range(600)))
    for start in range(600, shelved, 200):
        await bring_in(range(start, start + 200))
    return rows + await _beside(other, f"Autocomplete over {shelved:,} creatures", complete())


async def _bulk(bench, turns):
    other, big = (
        await Table.in_round_one(bench, "witcher", 8),
        await Table.in_round_one(bench, "witcher", 200),
    )
    await big.do(slash("combat export"), shows=".json")
    file = bench.server.upload("fight.json", *big.card.files.values())
    for _ in range(turns):
        await big.do(slash("next"))

    async def bring_back():
        return ms(await big.beside().do(with_file("combat import", file)))

    async def forget():
        await big.do(slash("forget"), user=HEROES["Dorn"], shows="can't be undone")
        return ms(
            await big.do(big.control("Delete everything"), user=HEROES["Dorn"], shows="has been deleted")
        )

    rows = await _beside(other, "`/combat import` of 200 combatants", bring_back())
    return rows + await _beside(other, f"`/forget` by a player of a fight of {turns:,} actions", forget())


async def _beside(other, what, work):
    """Turns go on in another channel, each timed from when it was due."""
    working, waits = asyncio.create_task(work), []
    while not working.done():
        due = time.perf_counter() + TURN_EVERY
        await asyncio.sleep(TURN_EVERY)
        await other.do(slash("next"))
        waits.append(other.card.at - due)
    turn = f"{ms(median(waits))}; at worst {ms(max(waits))}"
    return [
        (what, working.result()),
        ("`/next` in another channel meanwhile", turn, ms(HELD_UP), max(waits) < HELD_UP),
    ]


def _spreadsheet(template, numbers):
    """The template's examples, over and over under new names."""
    header, *examples = csv.reader(io.StringIO(template.decode("utf-8-sig")))
    rows = ([f"Creature {number}", *example[1:]] for number, example in zip(numbers, cycle(examples)))
    csv.writer(text := io.StringIO()).writerows([header, *rows])
    return text.getvalue().encode()
