import json

import pytest

from tests.cogs.library.helpers import GERALT, attached, filled, save, upload

LEFT_ALONE = "Geralt: the saved character has changed since, and is left alone."


@pytest.fixture
async def joined(table):
    """Geralt is saved, has joined a fight, and is down to 20 of 30 HP."""
    await save(table.player, "character create", "Geralt", GERALT)
    await table.gm("combat start", ruleset="witcher")
    await table.player.press("Join")
    await table.gm("hp", target="Geralt", change="-10")
    return table


async def saved(table):
    return await table.player("character show")


async def elsewhere(table):
    """Joins a new fight in another channel."""
    channel = table.guild.create_text_channel("elsewhere")
    await table.other("combat start", channel=channel, ruleset="witcher")
    return channel, await table.player("join", channel=channel)


async def test_a_form_outlives_a_restart_and_join_is_then_one_click(table):
    form = await table.player("character create", ruleset="witcher")
    await table.restart()
    card = await table.player.fill(form, name="Geralt", stats=GERALT)
    assert card.private
    await table.gm("combat start", ruleset="witcher")
    table.dice.load(5)
    assert "Geralt: a saved character." in await table.player.press("Join")
    assert (table["Geralt"].place.count, table["Geralt"].hp.value) == (13, 30)


async def test_a_refused_form_opens_again_as_it_was_typed(table):
    refusal = await save(table.player, "character create", "Geralt", "REF 8, Dogde 6")
    assert "Dogde" in refusal
    await table.restart()
    form = await table.player.press("Correct it")
    assert filled(form) == {"name": "Geralt", "stats": "REF 8, Dogde 6"}
    assert "Dodge 6" in await table.player.fill(form, name="Geralt", stats="REF 8, Dodge 6")


@pytest.mark.parametrize("language", ["en", "ru", "sv"])
async def test_editing_and_saving_untouched_changes_nothing(table, language):
    await save(table.player, "character create", "Geralt", GERALT)
    before = json.loads(await attached(await table.player("character export")))
    table.speak(language)
    form = await table.player("character edit")
    await table.player.fill(form, **filled(form))
    assert json.loads(await attached(await table.player("character export"))) == before


async def test_renaming_moves_a_character_but_never_onto_another(table):
    await save(table.player, "character create", "Yen", "REF 5")
    await save(table.player, "character create", "Geralt", GERALT)
    form = await table.player("character edit", name="Geralt")
    assert "already have one called" in await table.player.fill(form, name="yen", stats=GERALT)
    await table.player.fill(await table.player.press("Correct it"), name="Wolf", stats=GERALT)
    assert (await table.player("character list")).options == ["Wolf", "Yen"]


async def test_a_ready_character_needs_no_typing(table):
    await table.gm("combat start", ruleset="d20")
    await table.player("character use")
    await table.player.choose("★ Rogue (Third-edition d20)")
    await table.player.press("Join")
    assert table["Rogue"].sheet.weapons
    assert await table.other.suggestions("join", "name", "wiz") == ["★ Wizard", "wiz"]
    assert "Wizard: a ready-made sheet, for this fight only." in await table.other("join", name="★ Wizard")
    assert "You have no characters" in await table.other("character list")


async def test_join_takes_the_chosen_character_of_the_fights_game(table):
    await save(table.player, "character create", "Geralt", GERALT)
    await save(table.player, "character create", "Yen", "REF 5")
    await save(table.player, "character create", "Tordek", "AC 17", "d20")
    await table.player("character use", name="ger")
    await table.gm("combat start", ruleset="witcher")
    await table.player("join")
    await table.other("join")
    await table.other("join", name="Yen")
    assert [(c.name, c.sheet.blank) for c in table.fight.combatants.values()] == [
        ("Geralt", False),
        ("other", True),
        ("Yen", True),
    ]


async def test_of_several_imported_characters_join_asks_which(table):
    await upload(table.player, "Geralt: REF 8\nYen: REF 5", "character import")
    await table.player.press("Save")
    await table.gm("combat start", ruleset="witcher")
    await table.player.press("Join")
    await table.player.choose("Yen")
    assert table["Yen"].sheet.numbers == {"REF": 5}


async def test_ending_writes_back_pools_wounds_and_wear_and_the_next_fight_has_them(joined):
    table = joined
    await table.gm("sta", target="Geralt", change="-4")
    await table.gm("effect add", target="Geralt", name="cracked ribs")
    await table.gm("effect add", target="Geralt", name="blessed", rounds=3)
    await table.player("check", what="Dodge", luck=2)
    await table.gm("combat end")
    assert "Luck left: 1" in await saved(table)
    await table.gm("combat start", ruleset="witcher")
    await table.player("join")
    geralt = table["Geralt"]
    assert (geralt.hp.value, geralt.sta.value, geralt.wear.luck) == (20, 16, 2)
    assert [effect.name for effect in geralt.effects] == ["cracked ribs"]


async def test_a_second_fight_gets_a_copy_that_writes_nothing(joined):
    channel, card = await elsewhere(joined)
    assert "this is a copy that saves nothing" in card
    await joined.other("hp", channel=channel, target="Geralt", change="-25")
    await joined.gm("combat end")
    await joined.other("combat end", channel=channel)
    assert "20/30" in await saved(joined)


async def test_undo_and_redo_take_the_character_back_and_forth(joined):
    table = joined
    await table.player("combat remove", target="Geralt")
    await table.player("join")
    await table.gm("hp", target="Geralt", change="-5")
    await table.gm("combat end")
    await table.gm("combat resume")
    # After: the first join, −10, leaving, the second join, −5, the end, resuming.
    states = [
        (30, False),
        (30, True),
        (30, True),
        (20, False),
        (20, True),
        (20, True),
        (15, False),
        (15, True),
    ]
    for command, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for hp, held in expected:
            assert LEFT_ALONE not in await table.gm(command)
            card = await saved(table)
            assert (f"{hp}/30" in card, "As it entered its fight" in card) == (True, held)


@pytest.mark.parametrize("command", ["undo", "combat resume"])
@pytest.mark.parametrize("change", ["rest", "edit", "fight", "delete"])
async def test_a_character_that_has_changed_since_is_named_and_left_alone(joined, command, change):
    table = joined
    await table.gm("combat end")
    if change == "rest":
        await table.player("character rest")
    elif change == "edit":
        await table.player.fill(await table.player("character edit"), name="Geralt", stats="HP 40")
    elif change == "fight":
        await elsewhere(table)
    else:
        await table.player("character delete", name="Geralt")
        await table.player.press("Delete")
    before = (await saved(table)).text
    assert LEFT_ALONE in await table.gm(command)
    await table.gm("hp", target="Geralt", change="-15")
    assert LEFT_ALONE in await table.gm("combat end")
    assert (await saved(table)).text == before


async def test_an_edit_during_the_fight_is_kept_and_so_is_the_damage(joined):
    form = await joined.player("character edit")
    assert "has left the fight" in await joined.player.fill(form, name="Wolf", stats="HP 40")
    await joined.player.fill(await joined.player.press("Correct it"), name="Geralt", stats="HP 40")
    await joined.gm("combat end")
    assert "30/40" in await saved(joined)


async def test_resting_out_of_an_abandoned_fight_is_confirmed_and_frees_the_character(joined):
    await joined.player("character rest")
    await joined.player.press("Rest anyway")
    assert "a saved character" in (await elsewhere(joined))[1]


async def test_a_rest_can_leave_wounds(joined):
    await joined.gm("effect add", target="Geralt", name="cracked ribs")
    await joined.gm("combat end")
    card = await joined.player("character rest", keep_wounds=True)
    assert "30/30" in card
    assert "cracked ribs" in card
    assert "cracked ribs (ended)" in await joined.player("character rest")
    assert "cracked ribs" not in await joined.player("character show")


async def test_a_check_outside_a_fight_rolls_from_the_sheet_and_spends_luck(table):
    assert "You have no characters" in await table.player("check", what="Dodge")
    await save(table.player, "character create", "Geralt", GERALT)
    assert await table.player.suggestions("check", "what", "dod") == ["Dodge"]
    table.dice.load(5)
    card = await table.player("check", what="dodge", luck=2)
    assert not card.private
    assert "21 = d10 (5) + REF 8 + Dodge 6" in card
    assert "Luck left: 1" in await saved(table)
    assert "Geralt's sheet has no DEX." in await table.player("check", what="Stealth")
    assert "Only the GM may enter dice" in await table.player("check", what="Dodge", dice="9")


async def test_deleting_is_confirmed(table):
    await save(table.player, "character create", "Geralt", GERALT)
    await table.player("character delete", name="Geralt")
    await table.player.press("Cancel")
    assert "REF 8" in await saved(table)
    await table.player.press("Delete")
    await table.player.press("Delete")
    assert "You have no characters" in await saved(table)


async def test_the_dead_stay_dead_until_they_rest(joined):
    await joined.gm("effect add", target="Geralt", name="dead")
    await joined.gm("combat end")
    await joined.gm("combat start", ruleset="witcher")
    await joined.player("join")
    assert joined["Geralt"].out
    await joined.gm("combat end")
    await joined.player("character rest")
    await joined.gm("combat start", ruleset="witcher")
    await joined.player("join")
    assert not joined["Geralt"].out
