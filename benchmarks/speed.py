"""Every command, button and autocomplete against the floor, in each ruleset and at each size."""

from collections import defaultdict
from operator import truediv
from statistics import median

from benchmarks import fight_scenes, library_scenes, report
from benchmarks.bench import open_bench
from benchmarks.fights import RULESETS, SHEETS, SIZES, Table
from benchmarks.report import Timing
from tests.wire import autocomplete, modal, select, slash

TRACKING, ATTACKING = (7, 10, 16), (12, 16, 26)  # times the floor, at each size
ATTACK = "`/attack`, resolved"
TARGETS = {
    "`/next`": TRACKING,
    "Button: End turn": TRACKING,
    "`/next`, two ticking effects on everyone": TRACKING,
    "`/hp`": TRACKING,
    "Form: Change HP": TRACKING,
    ATTACK: ATTACKING,
}
USE = "`/use` on one"
AGAINST_AN_ATTACK = {USE: 1, "`/use` on 20": 4}  # times that
CLOSE_CALL = 5  # times the runs for `/attack` and `/use` on one, which differ by less than 200 runs can tell


async def speed(quick):
    often, seldom = (16, 1) if quick else (200, 5)
    by_size = {size: await play_everything(size, often, seldom) for size in SIZES}
    columns = {f"{game}, {size}": by_size[size][key] for key, game in RULESETS.items() for size in SIZES}
    return f"{_turn_table(columns)}\n{_other_commands_table(columns)}"


async def play_everything(size, often, seldom):
    """The timings of each ruleset. A command or a kind of button that no scene uses is an error."""
    timings, tried = {}, set()
    for ruleset in RULESETS:
        async with open_bench() as bench:
            table = await Table.in_round_one(bench, ruleset, size)
            await _play_turn_commands(table, often)
            await _play_other_commands(table, seldom)
            offered = bench.offered()
        timings[ruleset] = table.timings
        tried |= bench.tried
    assert offered <= tried, f"No scene uses {sorted(offered - tried)}"
    return timings


async def _play_turn_commands(table, times):
    """The tracker's commands are played on and on, so that they go round the whole order."""
    for _ in range(times):  # a flush costs more until the write-ahead log has its full size
        await fight_scenes.next_turn(table)
    table.timings.clear()
    for scene in (fight_scenes.next_turn, fight_scenes.end_turn, fight_scenes.hp):
        await table.rewind()
        for _ in range(times):
            await scene(table)
    for scene in (fight_scenes.attack, fight_scenes.ability_on_one) * times * CLOSE_CALL:
        await table.rewind()
        await scene(table)
    await table.rewind()
    await fight_scenes.next_turn_with_ticks(table, times)


async def _play_other_commands(table, times):
    for scene in (*fight_scenes.SCENES[table.ruleset], *library_scenes.SCENES):
        for _ in range(times):
            await table.rewind()
            await scene(table)
    await _time_together(table, "Each option behind More", _menu_options, times)
    await _time_together(table, "Each autocomplete", _suggestions, times)


async def _time_together(table, row, find, times):
    """Too many for a row each, so the middle one and the slowest stand for them."""
    timings = defaultdict(Timing)
    async for name, seconds, floor in find(table, times):
        timings[name].add(seconds, floor)
    ranked = sorted(timings.values(), key=lambda timing: timing.median)
    table.timings[f"{row}: the middle one"] = ranked[len(ranked) // 2]
    table.timings[f"{row}: the slowest"] = ranked[-1]


async def _menu_options(table, times):
    """Each is carried out, or asks for what it needs. Only a refusal has nothing to press or fill in."""
    await table.rewind()
    await table.do(table.control("More"), shows="Undo")
    menus = table.card
    for menu in menus.components:
        for option in menu["options"] * times:
            await table.rewind()
            table.card, floor = menus, await table.bench.floor()
            seconds = await table.send(select(menu["custom_id"], option["value"]))
            assert fight_scenes.CONTROL in str(table.card.data), (
                f"{option} was answered with {table.card.data}"
            )
            yield option["label"], seconds, floor


async def _suggestions(table, times):
    await table.rewind()
    await _fill_libraries(table)
    for command in table.bench.commands():
        for option in [option for option in command.parameters if option.autocomplete] * times:
            floor = await table.bench.floor()
            seconds = await table.send(autocomplete(command.qualified_name, option.display_name))
            if table.card.data["choices"]:  # some options belong to the other game
                yield (command, option.name), seconds, floor


async def _fill_libraries(table):
    await table.do(slash("encounter save", name="Ford"), saves="Saved")
    for command in ("character create", "bestiary add"):
        await table.do(slash(command), shows=fight_scenes.FORM)
        boxes = {"name": "Ysolde", "stats": SHEETS[table.ruleset]}
        await table.do(modal(table.card.data["custom_id"], boxes), saves="Saved")


def _turn_table(columns):
    rows = []
    for row, limits in TARGETS.items():
        timings = [column[row] for column in columns.values()]
        met = all(t.ratio <= limit for t, limit in zip(timings, limits * len(RULESETS), strict=True))
        target = " / ".join(f"{limit}×" for limit in limits)
        rows.append([row, *map(str, timings), f"{target}: {report.verdict(met)}"])
    for row, limit in AGAINST_AN_ATTACK.items():
        shares = [_share_of_an_attack(column, row) for column in columns.values()]
        cells = (
            f"{column[row]}, {share:.2f}" for column, share in zip(columns.values(), shares, strict=True)
        )
        rows.append([row, *cells, f"{limit} × `/attack`: {report.verdict(max(shares) <= limit)}"])
    floors = (median(f for row in TARGETS for f in column[row].floors) for column in columns.values())
    rows.append(["The floor", *map(report.ms, floors), ""])
    return report.table("A turn, against the floor", ["Combatants", *columns, "Target"], rows)


def _share_of_an_attack(column, row):
    """`/use` on one alternates with `/attack`. A busy host slows both of a pair alike."""
    if row == USE:
        return median(map(truediv, column[USE].seconds, column[ATTACK].seconds))
    return column[row].median / column[ATTACK].median


def _other_commands_table(columns):
    names = sorted({row for column in columns.values() for row in column} - {*TARGETS, *AGAINST_AN_ATTACK})
    rows = ([name, *(str(column.get(name, "")) for column in columns.values())] for name in names)
    return report.table("Every other command, button and autocomplete", ["Combatants", *columns], rows)
