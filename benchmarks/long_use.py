"""Whether a long fight, a large database or a restart makes an action slower."""

from itertools import islice
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import fight_scenes, report
from benchmarks.bench import open_bench
from benchmarks.fights import GM, SHEETS, Table, server_and_channel_ids
from models.rows import LogRow
from tests.wire import Discord, Process, slash

MAX_SLOWDOWN = 1.2  # times as long as a fresh one
FIRST_ACTIONS = (slash("next"), slash("attack", target="Post"), slash("status"))


async def long_use(quick):
    actions, fights, restarts = (500, 2000, 1) if quick else (5000, 100_000, 3)
    return report.results(
        "Long fights, large databases and restarts",
        await _long_fight(actions),
        *await _large_database(fights),
        *[await _restarted(action, restarts) for action in FIRST_ACTIONS],
    )


async def _long_fight(actions):
    async with open_bench() as first, open_bench() as second:
        fresh, old = [await Table.in_round_one(bench, "witcher", 8) for bench in (first, second)]
        for number in range(actions // 2):
            await old.do(slash("next"))
            await old.do(slash("hp", target=fight_scenes.FOE, change="+1" if number % 2 else "-1"))
        return await _compared(f"`/next` as action {actions:,} of a fight", fresh, old)


async def _large_database(fights):
    async with open_bench() as first, open_bench() as second:
        fresh, old = [await Table.in_round_one(bench, "witcher", 8) for bench in (first, second)]
        rows = old.copies(server_and_channel_ids(fights))
        while batch := list(islice(rows, 1000)):
            await second.bot.store.commit(*batch, *(LogRow(row.id, row.id, 1, True, b"{}") for row in batch))
        what = f"`/next` with {fights:,} fights stored"
        return [
            await _compared(what, fresh, old),
            await _compared(f"{what}, and this one not in memory", fresh, old, evict=True),
        ]


async def _compared(what, fresh, old, *, evict=False):
    seconds = {fresh: [], old: []}
    for _ in range(200):
        for table, taken in seconds.items():
            if evict:
                table.bench.bot.service.channels.forget(table.channel)
            taken.append(await table.do(slash("next")))
    new, aged = map(median, seconds.values())
    return (
        what,
        f"{report.ms(aged)}, {aged / new:.2f}× a fresh one",
        f"{MAX_SLOWDOWN}×",
        aged / new <= MAX_SLOWDOWN,
    )


async def _restarted(action, times):
    """The real process, over the wire and in Russian, so that whatever is loaded late is counted."""
    firsts, seconds = [], []
    with TemporaryDirectory() as folder:
        async with Discord() as server, Process(server, folder) as runda:
            seats = [server.seat(GM, channel=channel, locale="ru") for channel in range(1, 2 * times + 1)]
            for seat in seats:
                await seat.play(slash("combat start", ruleset="witcher"))
                await seat.play(slash("npc add", name="Raider", count=7, init="=20", stats=SHEETS["witcher"]))
                await seat.play(slash("npc add", name="Post", init="=1", stats=SHEETS["witcher"]))
                await seat.play(slash("next"))
            for _ in range(times):
                runda.output = ""
                await runda.restart()
                await runda.prints("Ready")
                for taken in (firsts, seconds):
                    interaction = await seats.pop().send(action)
                    reply = await interaction.reply()
                    assert reply.data["embeds"], reply.data
                    taken.append(reply.at - interaction.sent_at)
    what = f"`/{action['data']['name']}` over the wire, as the first action after a restart"
    return what, f"{report.ms(median(firsts))}; the next, in another channel, {report.ms(median(seconds))}"
