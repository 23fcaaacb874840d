import pytest

from tests.cogs.library.helpers import GERALT, attached, database, filled, save, upload

GHOUL = "REF 6, HP 77, Melee 5; claws 3d6 Melee"
ROWS = "name,REF,HP\nBandit,5,20\nWolf,fast,16\nNekker,6,12\n"
OGRE = "Hit Dice: 4d8+8 (26 hp)\nInitiative: -1 (Dex)\nAC: 16 (-1 size, -1 Dex, +5 natural, +3 hide)"


async def test_an_npc_comes_from_the_bestiary_without_its_numbers_being_shown(table):
    await save(table.gm, "bestiary add", "Ghoul", GHOUL)
    await table.gm("combat start", ruleset="witcher")
    card = await table.gm("npc add", name="ghoul", count=2, init="=5")
    assert "Ghoul: a sheet from the bestiary." in card
    assert "77" not in card
    await table.gm("combat edit", target="Ghoul 1", stats="HP 5")
    assert (table["Ghoul 1"].hp.maximum, table["Ghoul 2"].hp.maximum) == (5, 77)
    assert "HP 77" in await table.gm("bestiary show", name="Ghoul")


async def test_nobody_else_sees_a_bestiary(table):
    await save(table.gm, "bestiary add", "Striga", GHOUL)
    await table.gm("combat start", ruleset="witcher")
    assert await table.gm.suggestions("npc add", "name", "strig") == ["Striga", "strig"]
    assert "Striga" not in await table.player.suggestions("npc add", "name", "strig")
    assert await table.player.suggestions("bestiary show", "name") == []
    assert "nothing called" in await table.player("bestiary show", name="Striga")


async def test_only_a_star_brings_a_ready_creature(table):
    await table.gm("combat start", ruleset="witcher")
    assert await table.gm.suggestions("npc add", "name", "Ghoul") == ["★ Ghoul", "Ghoul"]
    await table.gm("npc add", name="Ghoul")
    assert "Wolf: a ready-made sheet." in await table.gm("npc add", name="★ Wolf")
    await table.gm.fill(await table.gm.press("Add NPC"), name="*медведь")
    await table.gm("npc add", name="*Nobody*")
    await table.gm("npc add", name="★ Archer", side="party")
    assert "★ Yeti has no sheet." in await table.gm("npc add", name="★ Yeti")
    blank = {c.name: c.sheet.blank for c in table.fight.combatants.values()}
    assert [name for name in blank if not blank[name]] == ["Wolf", "Медведь", "Archer"]
    assert [name for name in blank if blank[name]] == ["Ghoul", "*Nobody*", "★ Yeti"]


async def test_a_hidden_npcs_source_is_not_told_on_a_public_card(table):
    await table.gm("combat start", ruleset="witcher")
    await table.player("join")
    await table.gm("next")
    assert "Wolf: a ready-made sheet." in await table.gm("npc add", name="★ Wolf", hidden=True)
    await table.gm("combat remove", target="party, enemies")
    card = await table.gm("npc add", name="★ Wolf", hidden=True)
    assert not card.private
    assert "Wolf" not in card


async def test_a_name_in_both_games_is_told_apart(table):
    await save(table.gm, "bestiary add", "Wolf", "REF 6")
    await save(table.gm, "bestiary add", "Wolf", "AC 14", "d20")
    assert "Wolf (witcher), Wolf (d20)?" in await table.gm("bestiary show", name="Wolf")
    assert "AC 14" in await table.gm("bestiary show", name="Wolf (d20)")


async def test_an_import_is_previewed_and_waits_through_a_restart(table):
    card = await upload(table.gm, ROWS)
    assert "Read: 2 · Refused: 1" in card
    assert "Wolf (line 3)" in card
    assert "fast" in card
    assert "is empty" in await table.gm("bestiary list")
    await table.restart()
    assert "Saved: 2." in await table.gm.press("Save")
    assert (await table.gm("bestiary list")).options == ["Bandit", "Nekker"]


@pytest.mark.parametrize(("button", "ref"), [("Save only the new", 9), ("Save and replace", 5)])
async def test_an_import_replaces_only_when_told_to(table, button, ref):
    await save(table.gm, "bestiary add", "bandit", "REF 9")
    assert "Names you already have: 1" in await upload(table.gm, ROWS)
    await table.gm.press(button)
    assert f"REF {ref}" in await table.gm("bestiary show", name="Bandit")
    assert "REF 6" in await table.gm("bestiary show", name="Nekker")


async def test_a_paste_with_no_name_can_be_given_one(table):
    assert "It has no name." in await table.gm.fill(await table.gm("bestiary import"), stats=OGRE)
    form = await table.gm.press("Correct it")
    assert filled(form)["stats"] == OGRE
    assert "touch 8" in await table.gm.fill(form, stats=OGRE, name="Ogre")
    await table.gm.press("Save")
    assert "HP 26" in await table.gm("bestiary show", name="Ogre")


async def test_a_file_with_no_name_is_asked_for_one(table):
    assert "It has no name." in await upload(table.gm, OGRE.encode("utf-8-sig"))
    await table.restart()
    assert "at most 80" in await table.gm.fill(await table.gm.press("Give it a name"), name="O" * 81)
    form = await table.gm.press("Give it a name")
    assert filled(form) == {"name": ""}
    assert (await table.gm.fill(form, name="Ogre")).buttons == ["Save", "Cancel"]
    await table.gm.press("Save")
    assert "HP 26" in await table.gm("bestiary show", name="Ogre")
    with database(table) as stored:
        assert stored.execute("SELECT * FROM drafts").fetchall() == []


async def test_typed_lines_are_read_as_the_game_that_knows_them(table):
    assert "Third-edition d20" in await upload(table.gm, "Orc: AC 14, Fort +3")


async def test_a_file_that_is_too_large_is_never_downloaded(table, monkeypatch):
    monkeypatch.setattr("discord.Attachment.read", None)
    assert "at most 5 MB" in await upload(table.gm, b"x" * (5 * 2**20 + 1))


async def test_a_wrong_file_is_refused_with_a_way_to_the_template(table):
    assert "not UTF-8 text" in await upload(table.gm, b"PK\x03\x04\xff")
    template = await attached(await table.gm.press("CSV template"))
    assert "Read: 2\n" in await upload(table.gm, template)


@pytest.mark.parametrize("csv", [False, True])
async def test_an_export_reads_back_as_it_was(table, csv):
    await save(table.gm, "bestiary add", "=Geralt", GERALT)
    await save(table.gm, "bestiary add", "Orc", "AC 14; axe +3 1d12+3 x3", "d20")
    await upload(table.other, await attached(await table.gm("bestiary export", csv=csv)))
    await table.other.press("Save")
    for name in ("=Geralt", "Orc"):
        mine, theirs = [await seat("bestiary show", name=name) for seat in (table.gm, table.other)]
        assert mine.text == theirs.text


async def test_a_full_bestiary(table):
    card = await upload(table.gm, "name,REF\n" + "".join(f"Beast {n:04},5\n" for n in range(5000)))
    assert (await attached(card)).decode().count("REF 5") == 5000
    await table.gm.press("Save")
    assert await table.gm.suggestions("bestiary show", "name", "4999") == ["Beast 4999"]
    await table.gm("bestiary list")
    assert "26–50 of 5000" in await table.gm.press("▶")
    assert "at most 5000" in await save(table.gm, "bestiary add", "One more", "REF 5")


async def test_the_longest_names_fit_a_list_and_stay_text(table):
    await upload(table.gm, "name,REF\n" + "".join(f"{n:02}{'*' * 78},5\n" for n in range(25)))
    await table.gm.press("Save")
    assert (await table.gm("bestiary list")).text.count("*" * 78) == 25


@pytest.mark.parametrize(
    ("typed", "button", "hp"),
    [
        ("Ghoul", "Use ★ Ghoul", None),
        ("Kobolds", "Use my saved sheet", 4),
        ("Hobgoblin", "Use my saved sheet", 9),
    ],
)
@pytest.mark.parametrize("hidden", [False, True])
async def test_a_name_that_is_nearly_a_sheets_is_offered_it_in_one_click(table, typed, button, hp, hidden):
    await save(table.gm, "bestiary add", "Kobold", "HP 4, AC 15, Init +2", "d20")
    await save(table.gm, "bestiary add", "Hobgoblin, 1st-level warrior", "HP 9, AC 15, Init +2", "d20")
    await table.gm("combat start", ruleset="d20")
    card = await table.gm("npc add", name=typed, count=2, group=True, hidden=hidden, dice="7")
    assert (f"{typed} has no sheet." in card, button in card.buttons) == (True, True)
    if not hidden:
        assert "whoever added" in await table.player.press(button)
    await table.gm.press(button)
    second = table[f"{typed} 2"]
    assert second.hp.value == (hp or second.sheet.numbers["HP"])
    assert second.place.count == 7 + second.sheet.numbers["Init"]
    assert "out of date" in await table.gm.press(button)


async def test_a_player_who_mistypes_a_saved_character_gets_it_in_one_click(table):
    await save(table.player, "character create", "Geralt", "REF 8, HP 30")
    await table.gm("combat start", ruleset="witcher")
    await table.player("join", name="Gerald")
    await table.player.press("Use my saved sheet")
    await table.gm("hp", target="Gerald", change="-4")
    await table.gm("combat end")
    assert "26/30" in await table.player("character show")


async def test_a_starred_name_that_the_game_lacks_is_offered_the_nearest_sheet(table):
    await table.gm("combat start", ruleset="witcher")
    assert "Use ★ Cave troll" in (await table.gm("npc add", name="★ Troll")).buttons
