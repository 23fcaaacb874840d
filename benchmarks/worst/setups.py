"""The largest sheets, fights and libraries, built with the bot's own commands."""

import json
from string import ascii_lowercase

from benchmarks.fights import EVERYONE, HEROES, SHEETS
from benchmarks.worst import limits
from tests.wire import slash, with_file

_ITEMS = {
    "witcher": (
        "w{} 3d6 Melee ROF 2 bleeding 25% poisoned 25% burning 25% slashing silver 2d6",
        "spell s{} 1d6 fire STA 1 dodge stunned 3 rounds 30 m",
        "armour a{} SP 1",
    ),
    "d20": (
        "w{} +1/+1/+1/+1/+1/+1/+1/+1/+1/+1 1d4+1 slashing silver 1d6 fire 1d6 cold 1d6 acid 19-20/x3",
        "spell s{} 1d6 fire Reflex half DC 15 stunned 3 rounds 30 m",
    ),
}
_ITEMS_IN_THE_USUAL_SHEET = 3  # of one kind, at most


async def largest_sheet(table):
    """The usual sheet, with as many more weapons, spells and pieces of armour as the bot accepts."""
    letters = ascii_lowercase[: limits.MAX_ITEMS - _ITEMS_IN_THE_USUAL_SHEET]
    items = [item.format(letter * 2) for letter in letters for item in _ITEMS[table.ruleset]]
    usual = "; ".join(line.strip() for line in SHEETS[table.ruleset].strip().splitlines())
    sheets = ["; ".join([usual, *items[:count]]) for count in range(len(items) + 1)]
    trial = await new_fight(table)
    while len(sheets) > 1:
        middle = len(sheets) // 2
        await trial.send(slash("npc add", name="Trial", stats=sheets[middle]))
        sheets = sheets[middle:] if trial.logged(trial.card) else sheets[:middle]
    assert sheets[0] != usual, trial.card.text
    return sheets[0]


async def new_fight(table):
    """An empty fight in another channel."""
    table = table.other_channel()
    await table.do(slash("combat start", ruleset=table.ruleset))
    return table


async def add_effects(table, count, modifiers="attack +1"):
    """Copies one effect in an export: adding each by command would take long."""
    await table.do(slash("effect add", target=EVERYONE, name="Blessed", modifiers=modifiers, rounds=900))
    export = await exported(table)
    for combatant in export["fight"]["combatants"].values():
        blessed = next(effect for effect in combatant["effects"] if effect["name"] == "Blessed")
        combatant["effects"] += [blessed | {"name": f"E{number}"} for number in range(1, count)]
    await table.do(slash("combat end"))
    await table.do(import_command(table, export))


async def exported(table):
    await table.do(slash("combat export"), shows="fight.json")
    return json.loads(table.card.files["fight.json"])


def import_command(table, export):
    return upload(table, "combat import", "fight.json", json.dumps(export, separators=(",", ":")))


async def full_fight(table, spare_places=0):
    """Round 1, with the largest sheets. Everyone has room for one more effect."""
    table.stats = await largest_sheet(table)
    raiders = table.scaled(limits.MAX_COMBATANTS - spare_places, least=8) - len(HEROES)
    await table.do(slash("combat start", ruleset=table.ruleset))
    for name, player in HEROES.items():
        await table.do(slash("join", name=name, init=f"={80 - player}", stats=table.stats), user=player)
    # Each rolls its own HP, since equal sheets would be stored once.
    await table.do(slash("npc add", name="Raider", count=raiders, stats=table.stats, hp="1d1000+500"))
    await add_effects(table, limits.MAX_EFFECTS - 1)
    await table.do(slash("next"))
    await table.mark()


async def nearly_full_fight(table):
    """With room for those whom the ordinary scenes add."""
    await full_fight(table, spare_places=5)


async def horde(table, stats):
    """One player's Aldis against a group of Wolves, whose turn comes first."""
    table = await new_fight(table)
    await table.do(
        slash("join", name="Aldis", init="=1", hp="10000", stats=table.stats), user=HEROES["Aldis"]
    )
    wolves = table.scaled(limits.MAX_COMBATANTS - 1, least=2)
    await table.do(slash("npc add", name="Wolf", count=wolves, group=True, init="=50", stats=stats))
    await add_effects(table, limits.MAX_EFFECTS - 1)
    await table.do(slash("next"))
    return table


async def with_largest_sheet(table):
    table.stats = await largest_sheet(table)


def upload(table, command, name, content, **options):
    data = content.encode() if isinstance(content, str) else content
    return with_file(command, table.bench.server.upload(name, data), **options)


def fill_log(table, row, entries, size):
    """Repeats the newest entry, straight into the file: playing that many actions would take minutes."""
    database = table.bench.database
    query = "SELECT document FROM log WHERE fight_id = ? ORDER BY seq DESC LIMIT 1"
    [document] = database.execute(query, (row.id,)).fetchone()
    copies = max(0, min(entries - row.version, (size - row.log_bytes) // len(document)))
    versions = range(row.version + 1, row.version + 1 + copies)
    with database:
        database.executemany(
            "INSERT INTO log (fight_id, id, seq, live, document) VALUES (?, ?, ?, 1, ?)",
            ((row.id, version, version, document) for version in versions),
        )
        database.execute(
            "UPDATE fights SET version = version + ?, log_bytes = log_bytes + ? WHERE id = ?",
            (copies, copies * len(document), row.id),
        )
    table.evict()
