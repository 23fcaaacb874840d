"""Finding and adding the built-in d20 creatures."""

from combat.sheets.model import Regeneration


async def test_they_are_found_by_name_and_by_rating(table):
    await table.gm("combat start", ruleset="d20")

    async def found(typed):
        return await table.gm.suggestions("npc add", "name", typed)

    assert await found("troll") == ["★ Troll · CR 5", "troll"]
    assert (await found("★ wolf"))[:2] == ["★ Wolf", "★ Wolf (SRD) · CR 1"]
    assert (await found("red dragon young"))[0].startswith("★ Young Red Dragon · CR")
    assert "★ Owlbear · CR 4" in await found("owlber")
    for typed in ("CR 5", "cr5", "5", "1/2", "½"):
        *names, last = await found(typed)
        rating = "5" if "5" in typed else "1/2"
        assert len(names) > 10
        assert all(name.endswith(f"· CR {rating}") for name in names)
        assert last == typed
    assert "★ Troll · CR 5" not in await table.player.suggestions("join", "name", "troll")


async def test_they_are_added_as_typed_or_as_shown(table):
    await table.gm("combat start", ruleset="d20")
    await table.gm("npc add", name="★ Troll · CR 5")
    assert (table["Troll"].hp.maximum, table["Troll"].sheet.regeneration) == (
        63,
        Regeneration(5, ("fire", "acid")),
    )
    await table.gm("npc add", name="*ghoul (srd)")
    await table.gm("npc add", name="★ Ogre")
    assert (table["Ghoul"].hp.maximum, table["Ogre"].hp.maximum) == (13, 34)


async def test_a_name_without_its_star_is_offered_the_sheet(table):
    await table.gm("combat start", ruleset="d20")
    card = await table.gm("npc add", name="Dire Wolf")
    await table.gm.press(next(label for label in card.buttons if "★ Dire Wolf" in label))
    assert table["Dire Wolf"].hp.maximum == 45


async def test_one_can_be_copied_into_the_bestiary(table):
    await table.gm("combat start", ruleset="d20")
    await table.gm.fill(await table.gm("bestiary add"), name="Old Grim", stats="*Troll")
    await table.gm("npc add", name="Old Grim")
    assert [ability.name for ability in table["Old Grim"].sheet.abilities] == ["Rend"]


async def test_the_witcher_has_none(table):
    await table.gm("combat start", ruleset="witcher")
    assert await table.gm.suggestions("npc add", "name", "owlbear") == ["owlbear"]


async def test_a_group_takes_a_sheet_in_one_line_and_a_tie_shows_both_dice(table):
    await table.gm("combat start", ruleset="d20")
    await table.gm("npc add", name="troll", count=4, group=False, dice="16 12 8 7")
    card = await table.gm.press("Use ★ Troll")  # Dex 14 gives +2
    assert card.text.splitlines()[1:] == [
        "✏️ Now with a sheet: troll. ×4",
        " · ".join(f"Initiative, troll {n}: {count}" for n, count in enumerate((18, 14, 10, 9), 1)),
    ]
    table.dice.load(12, 3, 18)
    card = await table.player("join", name="Ada", init="2")
    assert "Tie-break, Ada: d20 (3) · Tie-break, troll 2: d20 (18)" in card
