"""What a map picture and `/odds` cost in an ordinary fight."""

import time
from statistics import median

from benchmarks import report
from benchmarks.bench import open_bench
from benchmarks.fight_scenes import FOE
from benchmarks.fights import RULESETS, Table
from benchmarks.report import ms
from cogs.cards.map_picture import scene
from cogs.picture import draw
from combat.service import Request
from tests.wire import slash
from tests.wire.server import GUILD


async def map_and_odds(quick):
    times, rows = 5 if quick else 40, []
    async with open_bench() as bench:
        rows += await _map(bench, times)
        for ruleset in RULESETS:
            rows.append(await _odds(bench, ruleset, times))
    return report.results("The map and the odds", *rows)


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
