"""Scenes for characters, creatures, encounters and settings. Each deletes what it has saved."""

from benchmarks.fight_scenes import FORM
from tests.wire import autocomplete, button, modal, slash, with_file, with_member

LEAVER, JOINER = 99, 98  # users who are in no fight
PARTY_GM, PARTY = 90, (91, 92, 93, 94)
NAMELESS_BLOCK = b"Hit Dice: 2d8 (9 hp)\nInitiative: +1\nAC: 13\nAttacks: Club +2 melee\nDamage: Club 1d6\n"


async def characters(table):
    await table.time(slash("character create"), shows=FORM)
    await _write(table)
    await table.press("Play this one", "Character: Play this one", saves="You now join")
    await table.time(slash("character use"), shows="Whom do you play")
    await table.press("★", "Character: a ready-made one", saves="You now join")
    await table.do(table.control("Delete"), shows="for good")
    await table.do(table.control("Delete"), saves="Deleted")
    await table.do(slash("join", name="Ysolde"))
    await table.do(slash("character edit", name="Ysolde"), shows=FORM)
    boxes = {"name": "Ysolde", "stats": table.stats.replace("HP 500", "HP 400")}
    await table.do(modal(table.card.data["custom_id"], boxes), saves="keeps the old sheet")
    await table.press("Update the fight", "Character: Update the fight")
    await table.time(slash("character rest", name="Ysolde"), shows="Rest anyway")
    await table.press("Rest anyway", "Character: Rest anyway", saves="has rested")
    await _manage(table, "character")


async def between_fights(table):
    table, stats = table.other_channel(), table.stats
    for player in PARTY:
        await table.do(slash("character create", ruleset=table.ruleset), user=player, shows=FORM)
        boxes = {"name": f"Hero {player}", "stats": stats}
        await table.do(modal(table.card.data["custom_id"], boxes), user=player, saves="Saved")
        await table.time(with_member("character share", "gm", PARTY_GM), user=player, saves="is shared")
    await party_commands(table, f"Hero {PARTY[0]}")
    await table.time(slash("party remove", who=f"Hero {PARTY[0]}"), user=PARTY_GM, saves="No longer")
    await table.time(slash("character unshare"), user=PARTY[1], saves="No longer")
    for player in PARTY:
        await table.do(slash("character delete", name="Hero"), user=player, shows="for good")
        await table.do(table.control("Delete"), user=player, saves="Deleted")


async def party_commands(table, hero, size=""):
    async def time(action, row, **how):
        await table.time(action, f"{row}{size}", user=PARTY_GM, **how)

    skill = "Stealth" if table.ruleset == "witcher" else "Hide"
    await time(slash("hp", target="party", change="-9"), "`/hp`, between fights", saves="loses 9")
    await time(slash("party show"), "`/party show`", shows=hero)
    await time(slash("party check", what=skill, dc=15), "`/party check`", shows="DC 15")
    await time(slash("party rest", days=9), "`/party rest`", shows="9 days")
    await time(slash("party rest"), "`/party rest`, everything", saves="has rested")
    await time(slash("undo"), "`/undo`, between fights", saves="Undone")
    await time(slash("cast", spell="Flame", who=hero), "`/cast`, between fights", saves="Choose a target")
    await time(table.control("Hero"), "Menu: a target between fights", saves="Flame")


async def saving_from_a_fight(table):
    await table.do(slash("join", name="Eskil", stats=table.stats), user=JOINER)
    await table.press("Save my sheet", "Character: Save my sheet", user=JOINER, saves="Saved")
    await table.time(slash("character save"), user=JOINER, saves="Saved")
    await table.do(table.control("Delete"), user=JOINER, shows="for good")
    await table.do(table.control("Delete"), user=JOINER, saves="Deleted")


async def starting_from_ready_made(table):
    for group, command in (("character", "create"), ("bestiary", "add")):
        await table.do(slash(f"{group} {command}"), shows=FORM)
        await table.do(modal(table.card.data["custom_id"], {"name": "Maud", "stats": ""}), saves="Saved")
        await table.press("★", "Sheet: start from a ready-made one", saves="Saved")
        await _delete(table, group, "Maud")


async def bestiary(table):
    await table.time(slash("bestiary add"), shows=FORM)
    await _write(table)
    await table.time(slash("npc add", name="Ysolde", count=4), "`/npc add`, from the bestiary")
    await table.time(slash("bestiary template"), shows=".csv")
    await _manage(table, "bestiary")


async def built_in_creatures(table):
    if table.ruleset == "d20":
        for typed in ("", "red dragon", "CR 5", "trol of the hils"):
            search = autocomplete("npc add", "name", name=typed)
            await table.time(search, f"Autocomplete over the d20 creatures: “{typed}”", shows="choices")
        await table.time(slash("npc add", name="★ Troll"), "`/npc add`, a built-in d20 creature")


async def encounters(table):
    await table.time(slash("encounter save", name="Ford"), saves="Saved")
    await table.do(slash("encounter save", name="Ford"), shows="already have")
    await table.press("Save and replace", "Encounter: Save and replace", saves="Saved")
    first, second = table.other_channel(), table.other_channel()
    for fresh in (first, second):
        await fresh.do(slash("combat start", ruleset=table.ruleset))
    await first.time(slash("encounter load", name="Ford"))
    await _browse(second, "encounter", "Ford")
    await second.press("Load", "Encounter: Load")
    await _delete(table, "encounter", "Ford")
    await (third := table.other_channel()).do(slash("combat start", ruleset=table.ruleset))
    await third.do(slash("map create", width=8, height=8))
    await third.do(slash("encounter save", name="Cave"), saves="Saved")
    await first.do(slash("map create", width=9, height=9))
    await first.do(slash("encounter load", name="Cave"), shows="already has a map")
    await first.press("Replace the map", "Encounter: Replace the map")
    await _delete(table, "encounter", "Cave")


async def saved_abilities(table):
    save = slash("ability save", text="ability Aegis: self, 2 healing")
    await table.time(save, saves="Saved")
    await table.do(slash("ability save", text="ability Aegis: self, 3 healing"), shows="already saved")
    await table.press("Save and replace", "Ability: Save and replace", saves="Saved")
    await table.time(slash("ability show", name="Aegis"), shows="3 healing")
    await table.time(slash("ability list"), shows="Aegis")
    await table.press("Aegis", "List: one in full", shows="Delete")
    await table.press("Delete", "List: Delete", shows="for good")
    await table.time(button("ability-page:0"), "List: a page", shows="Aegis")
    await _delete(table, "ability", "Aegis")


async def settings_and_forget(table):
    await table.time(slash("settings", reminder_hours=1), saves="Saved")
    await table.do(slash("settings", reminder_hours=0), saves="Saved")
    await table.time(slash("forget"), user=LEAVER, shows="can't be undone")
    await table.press("Cancel", user=LEAVER, shows="Nothing was changed")
    await table.do(slash("forget"), user=LEAVER, shows="can't be undone")
    await table.press("Delete everything", user=LEAVER, shows="has been deleted")


async def _write(table):
    """The form is refused once, and corrected."""
    kind = table.card.data["custom_id"].partition("-")[0]
    await table.time(button(f"{kind}-new:{table.ruleset}"), "Sheet: choose the game", shows=FORM)
    await table.submit("a sheet, refused", {"name": "Ysolde", "stats": "HP 1, HP 2"}, saves="Correct it")
    await table.press("Correct it", "Sheet: Correct it", shows=FORM)
    await table.submit("a sheet", {"name": "Ysolde", "stats": table.stats}, saves="Saved")


async def _manage(table, group):
    await table.time(slash(f"{group} edit", name="Ysolde"), shows=FORM)
    await table.time(slash(f"{group} show", name="Ysolde"), shows="sword")
    await table.press("Edit", "Sheet: Edit", shows=FORM)
    await table.time(slash(f"{group} export", name="Ysolde"), shows="Exported: 1")
    file = table.bench.server.upload("sheets.json", *table.card.files.values())
    await table.time(with_file(f"{group} import", file), saves="Nothing has been saved yet")
    await table.press("Save and replace", "Import: Save", saves="Saved: 1")
    await table.do(slash(f"{group} import"), shows=FORM)
    await table.submit("a paste, refused", {"stats": "?"}, saves="Correct it")
    refused = table.card
    await table.press("Correct it", "Import: Correct it", shows=FORM)
    table.card = refused
    await table.press("CSV template", "Import: CSV template", shows=".csv")
    nameless = table.bench.server.upload("sheet.txt", NAMELESS_BLOCK)
    await table.do(with_file(f"{group} import", nameless), saves="It has no name")
    await table.press("Give it a name", "Import: Give it a name", shows=FORM)
    await table.submit("a name for an import", {"name": "Maud"}, saves="Nothing has been saved yet")
    feet = table.bench.server.upload("speeds.csv", b"name,AC,speed\nOrc,13,30\n")
    await table.do(with_file(f"{group} import", feet, ruleset="d20"), saves="Feet")
    await table.press("Feet", "Import: Feet", saves="Nothing has been saved yet")
    bases = table.bench.server.upload("skills.csv", b"name,REF,Melee,Dodge\nHag,7,14,13\n")
    await table.do(with_file(f"{group} import", bases, ruleset="witcher"), saves="Skill alone")
    await table.press("Stat + skill", "Import: Stat + skill", saves="Nothing has been saved yet")
    await _overwrite(table, group)
    await _browse(table, group, "Ysolde")
    await _delete(table, group, "Ysolde")


async def _overwrite(table, group):
    """One form is submitted twice, so that the second finds the sheet changed."""
    await table.do(slash(f"{group} edit", name="Ysolde"), shows=FORM)
    form = table.card.data["custom_id"]
    await table.do(modal(form, {"name": "Ysolde", "stats": "HP 20"}), saves="Saved")
    await table.do(modal(form, {"name": "Ysolde", "stats": table.stats}), saves="may have changed")
    await table.press("Save and replace", "Sheet: Save and replace", saves="Saved")


async def _browse(table, group, name):
    await table.time(slash(f"{group} list"), shows=name)
    kind = table.card.custom_ids[0].partition("-")[0]
    await table.time(button(f"{kind}-page:1"), "List: a page", shows=name)
    await table.press(name, "List: one in full", shows="Delete")
    card = table.card
    await table.press("Delete", "List: Delete", shows="for good")
    table.card = card


async def _delete(table, group, name):
    await table.time(slash(f"{group} delete", name=name), shows="for good")
    await table.press("Delete", "List: Delete, confirmed", saves="Deleted")


SCENES = (
    characters,
    between_fights,
    saving_from_a_fight,
    starting_from_ready_made,
    bestiary,
    built_in_creatures,
    encounters,
    saved_abilities,
    settings_and_forget,
)
