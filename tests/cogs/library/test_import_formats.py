"""Other people's layouts, from the upload to a fight."""

import json

import pytest

from tests.cogs.library.helpers import upload
from tests.combat.sheets.test_later_layout import PATHFINDER
from tests.combat.sheets.test_tables import html

BASES = "Monster,REF,DEX,Dodge,Melee,Athletics\nGrave Hound,6,5,12,13,9\nCur,4,4,6,,\nMule,3,3,2,5,"


async def test_a_pasted_pathfinder_block_fights(table):
    form = await table.gm("bestiary import")
    await table.gm.fill(form, stats=PATHFINDER.replace("Aura stench (DC 15, 10 rounds)\n", ""))
    await table.gm.press("Save")
    await table.gm("combat start", ruleset="d20")
    await table.gm("npc add", name="Fen Warden", init="=20")
    await table.player("join", name="Hero", init="=1", stats="HP 40, AC 20")
    await table.gm.press("Begin")
    table.dice.load(9, 3, 4, 2)
    await table.gm("attack", target="Hero", weapon="+1 glaive")
    assert table["Hero"].hp.value == 40 - (3 + 4 + 8) - 2


async def test_an_uploaded_html_table_is_saved(table):
    await upload(
        table.gm, html([("Monster", "AC", "Weapon", "Attack", "Damage"), ("Thug", 12, "club", 3, "1d6")])
    )
    await table.gm.press("Save")
    assert "club +3 1d6" in await table.gm("bestiary show", name="Thug")


async def test_another_systems_actor_is_named(table):
    card = await upload(table.gm, json.dumps({"name": "Orc", "_stats": {"systemId": "pf2e"}}))
    assert "Pathfinder 2e" in card
    assert "Save" not in card.buttons


@pytest.mark.parametrize(("answer", "dodges"), [("Stat + skill", [6, 2, 2]), ("Skill alone", [12, 6, 2])])
async def test_skills_that_may_hold_their_stat_are_asked_about(table, answer, dodges):
    question = await upload(table.gm, BASES)
    assert "“Melee 13”" in question
    assert question.buttons == ["Stat + skill", "Skill alone", "Cancel"]
    await table.restart()
    preview = await table.gm.press(answer, on=question)
    assert ("“Dodge 2” is below its stat" in preview) == (answer == "Stat + skill")
    await table.gm.press("Save")
    for name, dodge in zip(("Grave Hound", "Cur", "Mule"), dodges, strict=True):
        assert f"Dodge {dodge}" in await table.gm("bestiary show", name=name)


async def test_a_pasted_base_with_no_stat_to_take_off_is_reported(table):
    form = await table.gm("character import", ruleset="witcher")
    await table.gm.fill(form, stats="Ulv: REF 6, CRA 4, Dodge 14, Courage 12, skill Cooking (CRA) 9")
    preview = await table.gm.press("Stat + skill")
    assert "Dodge 8" in preview
    assert ") 5" in preview
    assert "“Courage 12” is left out: there is no WILL" in preview


async def test_ranks_are_not_asked_about(table):
    assert "Save" in (await upload(table.gm, "Name,REF,Dodge,Melee,Brawling\nHag,7,8,11,6")).buttons
