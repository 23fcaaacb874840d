"""`/ability`, and naming a saved ability wherever stats are typed."""

import pytest

from cogs.commands.library.abilities import SavedAbilities
from cogs.language import language
from combat.rulesets import RULESETS
from combat.sheets.stats import read_sheet
from tests.cogs.library.helpers import database, save, upload

SPARK = "spell Spark: range 10m, 2d6 fire"


async def with_spark(table, seat=None):
    await table.gm("combat start", ruleset="witcher")
    assert SPARK in await (seat or table.gm)("ability save", text=SPARK)


def does(table, name):
    (ability,) = table[name].sheet.abilities
    return [result.amount.dice for result in ability.results]


async def test_it_is_named_in_a_fight_by_its_owner_alone(table):
    await with_spark(table)
    await table.gm("join", name="Ada", stats="HP 9; spell Spark")
    await table.gm("npc add", name="Imp", stats="spark")
    await table.gm("npc add", name="Rat")
    await table.gm("combat edit", target="Rat", stats="spell Spark: cost 2")
    assert [does(table, name) for name in ("Ada", "Imp", "Rat")] == [["2d6"]] * 3
    assert table["Rat"].sheet.abilities[0].cost == 2
    assert "No built-in or saved ability" in await table.player("join", name="Bo", stats="ability Spark")


async def test_it_is_named_in_forms_and_imports(table):
    await with_spark(table)
    assert SPARK in await save(table.gm, "bestiary add", "Imp", "HP 5; spell Spark")
    card = await save(table.gm, "character create", "Ada", "HP 5")
    assert SPARK in await table.gm.fill(await table.gm.press("Abilities", on=card), stats="Spark")
    assert SPARK in await upload(table.gm, "Rat: Spark")
    assert SPARK in await upload(table.gm, "name,HP,stats\nRat,4,spell Spark")


async def test_replacing_asks_first_and_sheets_keep_their_copy_until_it_is_named_again(table):
    await with_spark(table)
    await table.gm("npc add", name="Imp", stats="spell Spark")
    assert "already saved: Spark" in await table.gm("ability save", text="spell Spark: 3d6 fire")
    assert SPARK in await table.gm("ability show", name="spark")
    assert "3d6 fire" in await table.gm.press("Save and replace")
    assert does(table, "Imp") == ["2d6"]
    await table.gm("combat edit", target="Imp", stats="spell Spark")
    assert does(table, "Imp") == ["3d6"]
    await table.gm("ability delete", name="Spark")
    assert "Deleted: Spark" in await table.gm.press("Delete")
    assert "No built-in or saved" in await table.gm("ability show", name="Spark")
    assert does(table, "Imp") == ["3d6"]


async def test_with_no_game_in_the_channel_it_asks_for_one(table):
    assert "which game" in await table.gm("ability save", text=f"{SPARK}; item Salve: uses 2, 3 healing")
    assert "Saved: 2" in await table.gm.press("The Witcher")
    assert await table.gm.suggestions("ability delete", "name") == ["Salve", "Spark"]


async def test_a_built_in_one_is_listed_and_can_be_copied_under_another_name(table):
    await with_spark(table)
    listed = await table.gm("ability list")
    assert listed.options[0] == "Spark"
    shown = await table.gm.choose("Fire sign", on=listed)
    line = shown.text.splitlines()[1]
    assert line.startswith("spell Fire sign: cost 1-7, cone 2m")
    assert not shown.buttons
    assert "is built in" in await table.gm("ability save", text=line)
    assert "cone 2m" in await table.gm("ability save", text=line.replace("Fire sign", "Blaze"))
    assert "Fire sign" in await table.gm.suggestions("ability show", "name", "fire")
    assert "burst 4m" in await table.gm("ability show", name="Fireball")


@pytest.mark.parametrize("text", ["HP 5", f"{SPARK}; HP 5", 'note "Shy"'])
async def test_anything_else_is_refused_whole(table, text):
    assert "Only abilities" in await table.gm("ability save", text=text, ruleset="witcher")
    assert await table.gm.suggestions("ability delete", "name") == []


async def test_the_limit_is_200_for_a_game(table):
    for start in range(0, 200, 50):
        text = "; ".join(f"ability Art {n}: 1d6" for n in range(start, start + 50))
        assert "Saved: 50" in await table.gm("ability save", text=text, ruleset="d20")
    assert "at most 200" in await table.gm("ability save", text=SPARK, ruleset="d20")


async def test_forget_deletes_them(table):
    await with_spark(table, table.player)
    await table.player("forget")
    await table.player.press("Delete everything")
    with database(table) as stored:
        assert not any("Spark" in line for line in stored.iterdump() if "records" in line)
    assert await table.player.suggestions("ability delete", "name") == []
    assert "No built-in or saved" in await table.player("join", name="Bo", stats="ability Spark")


@pytest.mark.parametrize("code", ["en", "ru", "sv"])
@pytest.mark.parametrize("game", RULESETS)
def test_the_options_example_is_an_ability(code, game):
    example = language(code).gettext(SavedAbilities.save.parameters[0].description)
    (ability,) = read_sheet(example, RULESETS[game].vocabulary).abilities
    assert [result.amount.dice for result in ability.results] == ["2d6"]
