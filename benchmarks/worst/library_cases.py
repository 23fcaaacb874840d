"""The worst imports, and the largest libraries. Each import has a user of its own, with an empty library."""

import csv
import io
import json
from itertools import count

from benchmarks.fights import SHEETS
from benchmarks.library_scenes import PARTY_GM, party_commands
from benchmarks.worst import limits
from benchmarks.worst.setups import upload
from combat.service.library.parties import MAX_PARTY
from tests.wire import autocomplete, slash, with_member

MOST_CHARACTERS = 100  # of one user, in one game
MOST_ABILITIES = 200
PREVIEW = "Nothing has been saved"
STAT_BLOCK = """Beast {number}
Large Giant
Hit Dice: 4d8+8 (26 hp)
Initiative: -1 (Dex)
Speed: 30 ft.
AC: 16 (-1 size, -1 Dex, +5 natural, +3 hide)
Attacks: Huge greatclub +8 melee; or Huge longspear +1 ranged
Damage: Huge greatclub 2d6+7; or Huge longspear 2d6+5
Saves: Fort +6, Ref +0, Will +1
Abilities: Str 21, Dex 8, Con 15, Int 6, Wis 10, Cha 7
Skills: {skills}

"""
_users = count(100)


def _lines_that_fit(table, line):
    """`line` takes a number. As many as both the limit on bytes and the limit on creatures allow."""
    size = len(line(limits.MAX_CREATURES).encode())
    many = table.scaled(min(limits.MAX_CREATURES, (limits.MAX_BYTES - 100) // size))
    return "".join(map(line, range(many)))


def _spreadsheet(table, stats):
    def row(number):
        csv.writer(text := io.StringIO()).writerow(
            [f"Creature {number}", stats.replace("HP 500", f"HP {number + 1}")]
        )
        return text.getvalue()

    return "name,stats\n" + _lines_that_fit(table, row)


async def _preview(table, what, name, content, *, group="bestiary", user=None, shows=PREVIEW):
    user = user or next(_users)
    file = upload(table, f"{group} import", name, content, ruleset=table.ruleset)
    await table.time(file, f"`/{group} import`, {what}", user=user, shows=shows)
    return user


async def most_creatures(table):
    stats = "; ".join(line.strip() for line in SHEETS[table.ruleset].strip().splitlines())
    user = await _preview(table, "5,000 in CSV", "all.csv", _spreadsheet(table, stats))
    await table.press("Save", "Import: Save 5,000", user=user, shows="Saved")
    await table.time(slash("bestiary list"), "`/bestiary list` of 5,000", user=user, shows="Creature")
    for typed in ("", "craeture 4999", "z" * 100):
        suggest = autocomplete("bestiary show", "name", name=typed)
        await table.time(suggest, "Autocomplete over 5,000", user=user, shows="choices")
    await table.time(
        slash("bestiary export", csv=True), "`/bestiary export` of 5,000, CSV", user=user, shows=".csv"
    )
    await table.time(slash("bestiary export"), "`/bestiary export` of 5,000", user=user, shows=".json")
    await _preview(table, "the largest JSON export", "all.json", max(table.card.files.values(), key=len))
    await table.do(slash("forget"), user=user, shows="can't be undone")
    await table.press("Delete everything", "`/forget`, 5,000 creatures", user=user, shows="has been deleted")


async def largest_characters(table):
    heroes = range(table.scaled(MOST_CHARACTERS))
    lines = "".join(f"Hero {n}: {table.stats.replace('HP 500', f'HP {n + 1}')}\n" for n in heroes)
    user = await _preview(table, "100 largest sheets", "all.txt", lines, group="character")
    await table.press("Save", "Import: Save 100 largest sheets", user=user, shows="Saved")
    await table.time(slash("character list"), "`/character list` of 100", user=user, shows="Hero")
    await table.time(slash("character use"), "`/character use` of 100", user=user, shows="Whom do you play")
    await table.time(slash("character export"), "`/character export` of 100", user=user, shows=".json")


async def most_abilities(table):
    user, part = (
        next(_users),
        ", ".join(f"effect Hex{n} (attack +1, each turn 1d6 fire)" for n in "abcdefghij"),
    )
    for number in range(table.scaled(MOST_ABILITIES)):
        save = slash("ability save", text=f"ability Art {number}: {part}, then {part}", ruleset=table.ruleset)
        await table.time(save, "`/ability save`, up to 200 long ones", user=user, shows="Saved")
    await table.time(slash("ability list"), "`/ability list` of 200", user=user, shows="Art")
    await table.time(slash("ability show", name="Art 0"), "`/ability show` of 200", user=user, shows="Hexj")
    await _preview(table, "naming a saved ability", "all.txt", "Imp: HP 5; Art 0", user=user)


async def largest_party(table):
    """Each has the largest sheet, and one heals them all for as many rounds as are played."""
    table, heroes = table.other_channel(), range(table.scaled(MAX_PARTY, least=2))
    stats = table.stats.rsplit("; ", 3)[0] + "; ability Balm: effect Balm (each turn 1 healing) 900 rounds"
    user = await _preview(
        table, "a party", "all.txt", "".join(f"Hero {n}: {stats}\n" for n in heroes), group="character"
    )
    await table.do(table.control("Save"), user=user, shows="Saved")
    for number in heroes:
        share = with_member("character share", "gm", PARTY_GM, name=f"Hero {number}")
        await table.do(share, user=user, saves="is shared")
    await party_commands(table, "Hero 1", size=", 20 largest sheets")
    for _blow in range(3):  # each is below d20's massive damage
        await table.do(slash("hp", target="party", change="-45"), user=PARTY_GM, saves="loses")
    use = slash("use", ability="Balm", who="Hero 1", target="party")
    await table.time(
        use, "`/use` between fights, 100 rounds of healing", user=PARTY_GM, saves="Rounds that pass"
    )
    rest = slash("party rest", days=365, **({"care": "First Aid"} if table.ruleset == "witcher" else {}))
    await table.time(rest, "`/party rest` for a year", user=PARTY_GM, saves="365 days")


async def game_formats(table):
    if table.ruleset == "d20":
        skills = ", ".join(["Climb +4, Listen +2, Spot +2"] * 22)
        blocks = _lines_that_fit(table, lambda number: STAT_BLOCK.format(number=number, skills=skills))
        await _preview(table, "5 MB of stat blocks", "blocks.txt", blocks)
        return
    system = {"damage": "2d6", "meleeAttackSkill": "melee", "description": "Sharp. " * 700}
    items = [{"type": "weapon", "name": f"Talon {n}", "system": system} for n in range(table.scaled(1000))]
    actor = {
        "name": "Hag",
        "type": "monster",
        "items": items,
        "system": {"stats": {"ref": {"max": 7}, "body": {"max": 7}}, "derivedStats": {}, "skills": {}},
    }
    await _preview(table, "a 5 MB Foundry actor", "actor.json", json.dumps(actor))


async def unreadable_lines(table):
    line = "N{}: x " + "piercing " * 440 + "zz\n"
    content = "Rat: HP 1\n" + _lines_that_fit(table, line.format)
    await _preview(table, "5 MB that is nearly all refused", "bad.txt", content)


async def abandoned_previews(table):
    """The last row shows what one more preview adds once the drafts are full."""
    user, padding = next(_users), " " * 4000
    for number in range(11):
        content = _lines_that_fit(table, lambda n, hp=number + 1: f"N{n}: HP {hp}{padding}\n")
        if number < 10:
            file = upload(table, "bestiary import", "all.txt", content, ruleset=table.ruleset)
            await table.do(file, user=user, shows=PREVIEW)
    await _preview(table, "after ten abandoned previews", "all.txt", content, user=user)


# Only the formats differ between the games, and the other cases take long.
CASES = {
    "witcher": (game_formats, largest_party, largest_characters, most_abilities, unreadable_lines),
    "d20": (game_formats, largest_party, most_creatures, abandoned_previews),
}
