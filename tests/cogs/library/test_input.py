"""Whatever is typed or imported is used, or is refused or reported by name."""

import asyncio
import threading

import pytest

from combat.service import workers
from tests.cogs.library.helpers import attached, filled, save, upload

OGRE = """Ogre
Hit Dice: 4d8+11 (29 hp)
Initiative: -1
AC: 16
Attack: Greatclub +8 melee (2d8+7)
Saves: Fort +6, Ref +0, Will +1"""


async def test_every_term_of_a_roll_counts(table):
    table.dice.load(3, 4, 2)
    assert "9 = 2d6 (3, 4) [fire] + 1d4 (2) [cold]" in await table.gm("roll", dice="2d6 fire + 1d4 cold")
    table.dice.load(2, 5, 4)
    assert "Goblin 2: 9 = 2d6r2 (~~2~~, 5, 4)" in await table.gm("roll", dice="2d6 r2 # Goblin 2")
    assert "several attacks" in await table.gm("roll", dice="1d20+7/+2")


async def test_no_die_hides_in_the_words_of_a_change_of_hp(table):
    await table.gm("combat start", ruleset="d20")
    await table.gm("npc add", name="Brute", hp="30")
    assert "“1d4 cold” would not count" in await table.gm("hp", target="Brute", change="-2d6 fire 1d4 cold")
    table.dice.load(3, 4, 2)
    await table.gm("hp", target="Brute", change="-2d6 fire plus 1d4 cold")
    assert table["Brute"].hp.value == 21


async def test_typed_stats_that_would_be_misread_are_refused(table):
    await table.gm("combat start", ruleset="d20")
    assert "“speed 30 ft” or “speed 30 m”" in await table.gm("npc add", name="Bat", stats="speed 30")
    assert "no place for “fly 150 ft”" in await table.gm(
        "npc add", name="Bat", stats="speed 30 ft, fly 150 ft"
    )
    assert not table.fight.combatants


async def test_oil_is_added_to_a_sword(table):
    await table.gm("combat start", ruleset="witcher")
    await table.gm("npc add", name="Hunter", stats="silver sword 3d6+2 silver 2d6")
    await table.gm("combat edit", target="Hunter", stats="silver sword oil ogroid")
    [sword] = table["Hunter"].sheet.weapons
    assert (sword.damage, sword.extras[0].dice, sword.oil) == ("3d6+2", "2d6", "ogroid")


async def test_an_imported_greatclub_gets_past_a_skeletons_reduction(table):
    await upload(table.gm, OGRE)
    await table.gm.press("Save")
    await table.gm("combat start", ruleset="d20")
    await table.gm("npc add", name="Ogre", init="=20")
    await table.player("join", name="Bones", init="=1", stats="HP 30, AC 13, undead, DR 5/bludgeoning")
    await table.gm.press("Begin")
    table.dice.load(15, 4, 4)
    await table.gm("attack", target="Bones")
    assert table["Bones"].hp.value == 15


@pytest.mark.parametrize(("unit", "speeds"), [("Feet", ("6", "10m")), ("Metres", ("30m", "50m"))])
@pytest.mark.parametrize(
    "source",
    ["name,AC,speed\nOrc,13,30\nWolf,14,50\nElf,15,7", "Orc: speed 30\nWolf: speed 50\nElf: AC 9, speed 7"],
)
async def test_a_file_is_asked_once_for_its_unit(table, source, unit, speeds):
    question = await upload(table.gm, source)
    assert "“speed 30”" in question
    assert question.buttons == ["Feet", "Metres", "Cancel"]
    await table.restart()
    preview = await table.gm.press(unit, on=question)
    assert all(f"speed {speed}\n" in preview for speed in (*speeds, "7"))
    assert "Saved: 3." in await table.gm.press("Save")


async def test_a_paste_is_asked_for_its_unit(table):
    form = await table.gm("bestiary import", ruleset="d20")
    await table.gm.fill(form, stats="AC 13, speed 30", name="Orc")
    await table.gm.press("Feet")
    await table.gm.press("Save")
    assert "speed 6" in await table.gm("bestiary show", name="Orc")


async def test_odd_names_and_round_distances_survive_an_edit_and_an_export(table):
    stats = 'speed 10m\n"fly" 30m'
    await save(table.gm, "bestiary add", "Bat", stats, "d20")
    form = await table.gm("bestiary edit", name="Bat")
    assert filled(form)["stats"] == stats
    assert "Saved." in await table.gm.fill(form, **filled(form))
    exported = await attached(await table.gm("bestiary export", csv=True))
    assert f"✅ Bat\n{stats}" in await upload(table.player, exported)


async def test_a_big_import_is_saved_as_it_was_previewed(table):
    rows = "".join(f"Orc {number},13,30\n" for number in range(250))
    await upload(table.gm, f"name,AC,speed\n{rows}".encode("utf-8-sig"))
    await table.gm.press("Feet")
    assert "Saved: 250." in await table.gm.press("Save")
    assert "speed 6" in await table.gm("bestiary show", name="Orc 249")


async def test_an_import_that_runs_too_long_is_stopped(table, monkeypatch):
    monkeypatch.setattr(workers, "MAX_SECONDS", -1)
    card = await upload(table.gm, OGRE)
    assert "I stopped after" in card
    assert "Save" not in card.buttons


async def test_one_users_jobs_do_not_queue_before_anothers():
    pool, done, queued = workers.Workers("test", 1), [], threading.Event()

    def job(user):
        queued.wait()
        done.append(user)

    jobs = [asyncio.create_task(pool.run_for(user, job, user)) for user in (1, 1, 1, 1, 2)]
    await asyncio.sleep(0)
    queued.set()
    await asyncio.gather(*jobs)
    assert done == [1, 2, 1, 1, 1]
