"""What one round costs a table: its public messages, their lines, and the taps that play it.

Four players with swords face a group of six and one more NPC, with no map and enough HP that nobody falls.
Whoever is pinged presses the first blue button, and nothing else.
"""

from typing import NamedTuple

from benchmarks import report
from benchmarks.bench import UPDATE, open_bench
from benchmarks.fights import GM, HEROES, RULESETS, Table
from tests.wire import slash

# For each game: the players' sheet, the group, and the single NPC.
CAST = {
    "witcher": (
        "INT 6, REF 8, DEX 7, BODY 7, SPD 7, WILL 7, HP 500, Swordsmanship 6, Dodge 6, Athletics 4; "
        "sword 3d6+2 Swordsmanship reliability 15 slashing; armour gambeson SP 8 torso arms legs",
        "★ Ghoul",
        "★ Bear",
    ),
    "d20": ("Init +2, HP 500, AC 17, Fort +6, speed 6; longsword +9/+4 1d8+3", "★ Orc", "★ Ogre"),
}
_MOST_TAPS = 200


class Counts(NamedTuple):
    messages: int
    lines: int
    taps: int


TARGET = Counts(messages=12, lines=130, taps=24)


async def reference_round(quick):
    seeds, rows = range(5 if quick else 50), []
    for ruleset, game in RULESETS.items():
        rounds = [await count_round(ruleset, seed) for seed in seeds]
        columns = [sorted(column) for column in zip(*rounds, strict=True)]
        met = sum(meets_target(counts) for counts in rounds)
        spreads = (f"{report.percentile(each, 50)} ({each[0]}–{each[-1]})" for each in columns)
        rows.append([game, *spreads, f"{met} of {len(rounds)}"])
    rows.append(["Target", *map(str, TARGET), ""])
    header = ["Game", "Messages", "Lines", "Taps", "Rounds that meet the target"]
    return report.table(f"The reference round: the median and the range of {len(seeds)} seeds", header, rows)


def meets_target(counts):
    return all(count <= most for count, most in zip(counts, TARGET, strict=True))


async def count_round(ruleset, seed):
    messages, taps = await play_round(ruleset, seed)
    return Counts(len(messages), sum(len(lines_of(message)) for message in messages), taps)


async def play_round(ruleset, seed):
    """Each message of round 1 as it is left in the channel, and the taps from its first card to its end."""
    async with open_bench(seed=seed) as bench:
        table, (stats, group, single) = Table(bench, ruleset), CAST[ruleset]
        await table.do(slash("combat start", ruleset=ruleset))
        for name, player in HEROES.items():
            await table.do(slash("join", name=name, stats=stats), user=player)
        await table.do(slash("npc add", name=group, count=6, group=True, hp="500"))
        await table.do(slash("npc add", name=single, hp="500"))
        await table.do(table.blue())
        messages, waiting, user = [table.card.data], _pinged(table.card), GM
        for taps in range(1, _MOST_TAPS):
            user = waiting.pop(0) if waiting else user
            await table.do(table.blue(), user=user)
            if table.card.data["embeds"][0].get("title", "").startswith("Round 2"):
                return messages, taps
            if table.card.body["type"] == UPDATE:
                messages.pop()
            messages.append(table.card.data)
            waiting = _pinged(table.card) or waiting
    raise AssertionError("The round has no end")


def lines_of(message):
    """Every line that holds any text, small text included."""
    parts = [message.get("content")]
    for embed in message["embeds"]:
        parts += [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
    return [line for part in parts if part for line in part.splitlines() if line.strip()]


def _pinged(card):
    return [int(user) for user in card.data["allowed_mentions"].get("users", ())]
