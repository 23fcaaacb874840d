"""Entering a sheet with no manual."""

import pytest

from combat.rulesets import RULESETS
from combat.sheets.model import Part
from combat.translation import LANGUAGES
from tests.cogs.library.helpers import GERALT, attached, save, upload

BOTH = pytest.mark.parametrize("command", ["character create", "bestiary add"])
PAPER = {
    "witcher": {
        "Stats": "INT 7 REF 9 DEX 8 BODY 6 SPD 7 EMP 3 CRA 5 WILL 6 LUCK 4\n"
        "Stun 6, Run 21m, Leap 4m, HP 30/30, STA 30/30, ENC 60, Rec 6, Vigor 2",
        "Skills": "Awareness +5\nDodge/Escape 6\nSwordsmanship 7\nAlchemy 4\nStreetwise 3\nCooking 2",
        "Weapons": "Steel sword, 4d6+2, WA 0, Rel 15\nHand crossbow 2d6+2 range 50m",
        "Armour": "gambeson SP 3 torso and arms\nPadded trousers: SP 5 (legs)",
        "Abilities": "Igni: STA 3, dodge, 3d6 fire, 2m",
    },
    "d20": {
        "Stats": "Str 14 (+2), Dex 10 (+0), Con 13 (+1), Wis 17 (+3)\nHP 31/31\n"
        "Initiative: +0, Speed: 20 ft.\nFortitude +5, Reflex +1, Will +7",
        "Skills": "Concentration +8, Heal +7, Knowledge (religion) +5, Profession (herbalist) +4",
        "Weapons": "Heavy mace +5 (1d8+2, x2)\nLight crossbow, +3, 1d8, 19-20/x2, 80 ft",
        "Armour": "AC 18 (touch 10, flat-footed 18)",
        "Abilities": "Hold Person: Will DC 15, paralyzed, 4 rounds\nCure Light Wounds 1d8+4 healing",
    },
}
TROLL = """Troll
Large Giant
Hit Dice: 6d8+30 (57 hp)
Initiative: +2
AC: 17
Attacks: Claw +8 melee
Damage: Claw 1d6+5
"""


def blue(card):
    return next(control["label"] for control in card.controls if control.get("style") == 1)


@BOTH
@pytest.mark.parametrize("game", PAPER)
async def test_a_paper_character_goes_in_by_the_blue_button_with_no_refusal(table, command, game):
    card = await save(table.player, command, "Ada", "", game)
    for part, text in PAPER[game].items():
        assert blue(card) == (part if part != "Abilities" else "Edit")
        card = await table.player.fill(await table.player.press(part), stats=text)
        assert "Saved." in card
    expected = {
        "witcher": [
            "HP 30",
            "ENC 60",
            "Cooking 2",
            "trousers SP 5 legs",
            "spell Igni: cost 3, range 2m, dodge, 3d6 fire",
        ],
        "d20": ["Wis 17", "Knowledge (religion) +5", "crossbow +3 1d8 19-20/x2 16m", "flat 18", "Will DC 15"],
    }
    assert [text for text in expected[game] if text not in card] == []


@pytest.mark.parametrize(
    ("command", "ready"), [("character create", "★ Soldier"), ("bestiary add", "★ Knight")]
)
async def test_it_can_start_from_a_ready_made_sheet_and_one_part_is_replaced(table, command, ready):
    assert ready in (await save(table.player, command, "Ada", "")).options
    await table.player.choose(ready)
    form = await table.player.press("Weapons")
    assert "shield" in form.boxes["stats"]
    assert "SP" not in form.boxes["stats"]
    card = await table.player.fill(form, stats="spear 3d6")
    assert ("Ada" in card, "spear 3d6" in card, "REF 8" in card, "shield" in card) == (
        True,
        True,
        True,
        False,
    )
    assert "spear 3d6" in await table.player(f"{command.split()[0]} show", name="Ada")
    assert card.options == []


async def test_a_refused_part_opens_again_as_typed_after_a_restart(table):
    await save(table.player, "character create", "Geralt", GERALT)
    form = await table.player("character edit", part="armour")
    assert form.boxes == {"stats": "SP 5"}
    assert "gambeson SP 3 torso and arms" in await table.player.fill(form, stats="gambeson 3")
    await table.restart()
    form = await table.player.press("Correct it")
    assert form.boxes == {"stats": "gambeson 3"}
    card = await table.player.fill(form, stats="gambeson SP 3")
    assert ("armour gambeson SP 3" in card, "SP 5" in card, "sword 3d6" in card) == (True, False, True)


async def test_a_part_asks_before_it_overwrites_only_if_that_part_has_changed(table):
    player = table.player
    await save(player, "character create", "Geralt", GERALT)
    first, second, third = [await player("character edit", part=p) for p in ("skills", "armour", "armour")]
    await player.fill(second, stats="SP 7")
    assert "Saved." in await player.fill(first, stats="Dodge 9")
    assert "nothing was saved" in await player.fill(third, stats="SP 8")
    card = await player.press("Save and replace")
    assert "SP 8, Dodge 9" in card


@pytest.mark.parametrize("code", LANGUAGES)
async def test_no_text_of_a_form_is_cut_off_or_shows_backticks(table, code):
    table.speak(code)
    forms = [await table.gm("bestiary import")]
    for game in RULESETS:
        forms.append(await table.gm("bestiary add", ruleset=game))
        await table.gm.fill(forms[-1], name=game * 10)
        forms.append(await table.gm("bestiary edit", name=game * 10))
        forms += [await table.gm("bestiary edit", name=game * 10, part=part.value) for part in Part]
    for form in (card.form for card in forms):
        texts = [(form["title"], 45)]
        for row in form["components"]:
            texts += [(row["label"], 45), (row.get("description") or "", 100)]
            texts.append((row["component"].get("placeholder") or "", 100))
        assert [text for text, limit in texts if len(text) > limit or set(text) & set("`…")] == []


@BOTH
async def test_a_pasted_stat_block_is_previewed_under_the_name_that_was_typed(table, command):
    assert "Nothing has been saved yet" in await save(table.gm, command, "Old Grim", TROLL, "d20")
    await table.gm.press("Save")
    assert "HP 57, size 2, AC 17" in await table.gm(f"{command.split()[0]} show", name="Old Grim")


async def test_typed_stats_with_a_mistake_are_not_taken_for_a_stat_block(table):
    for stats in ("Init +2; HP 30; AC 16; Spto +5", "HP: 30\nInitiative: +2\nAC: 16\nSpeed: 30 ft\nSpto +5"):
        assert "Did you mean Spot?" in await save(table.gm, "bestiary add", "Orc", stats, "d20")
    assert "REF 5" in await save(table.gm, "bestiary add", "Troll", "Troll\nREF 5")


async def test_a_sheet_typed_to_join_can_be_saved_and_joins_the_next_fight(table):
    await table.gm("combat start", ruleset="witcher")
    assert "`/character save` keeps it" in await table.player("join", name="Ada", hp="25", stats="REF 8")
    assert "Only the player" in await table.other("character save")
    assert "REF 8, HP 25" in await table.player("character save")
    await table.player("combat edit", target="Ada", stats="REF 9")
    assert "Replace its sheet?" in await table.player("character save")
    await table.player.press("Save and replace")
    await table.gm("combat end")
    await table.gm("combat start", ruleset="witcher")
    await table.player("join")
    assert table["Ada"].sheet.numbers == {"REF": 9, "HP": 25}


@pytest.mark.parametrize("saved_after_the_end", [False, True])
async def test_a_sheet_saved_from_a_fight_keeps_that_fights_wounds_and_spent_slots(
    table, saved_after_the_end
):
    await table.gm("combat start", ruleset="d20")
    await table.player(
        "join", name="Ada", stats="HP 20, slots 3; spell Ward: slot 1, self, AC +2 for 9 rounds"
    )
    await table.gm("next")
    await table.gm("hp", target="Ada", change="-3")
    if not saved_after_the_end:
        assert "17/20" in await table.player("character save")
    await table.player("use", ability="Ward")
    await table.gm("hp", target="Ada", change="-4")
    await table.gm("combat end")
    if saved_after_the_end:
        await table.player("character save")
    card = await table.player("character show")
    assert "13/20" in card
    assert "Slots left: 2" in card
    await table.gm("combat start", ruleset="d20")
    await table.player("join")
    assert (table["Ada"].hp.value, table["Ada"].gear.slots) == (13, (1,))


async def test_a_player_with_several_combatants_chooses_which_to_save(table):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="Ada", stats="AC 12")
    await table.player("join", name="Dog", stats="AC 15")
    assert "AC 15" in await table.player.choose("Dog", on=await table.player("character save"))


async def test_an_edit_during_a_fight_says_so_and_one_button_updates_the_fight(table):
    player = table.player
    await save(player, "character create", "Geralt", GERALT)
    await table.gm("combat start", ruleset="witcher")
    await player("join")
    await table.gm("hp", target="Geralt", change="-10")
    card = await player.fill(await player("character edit", part="weapons"), stats="axe 4d6")
    assert "keeps the old sheet until you press Update the fight" in card
    away = await player("character show", channel=table.guild.create_text_channel("elsewhere"))
    assert "press this button there" in await player.press("Update the fight", on=away)
    assert [weapon.name for weapon in table["Geralt"].sheet.weapons] == ["sword"]
    await player.press("Update the fight", on=card)
    assert ([weapon.name for weapon in table["Geralt"].sheet.weapons], table["Geralt"].hp.value) == (
        ["axe"],
        20,
    )
    assert "nothing to update" in await player.press("Update the fight", on=card)


async def test_the_list_marks_the_one_that_is_played_in_each_game(table):
    for name, game in (("Ada", "witcher"), ("Bo", "witcher"), ("Cy", "d20")):
        await save(table.player, "character create", name, "HP 5", game)
    await table.player("character use", name="Ada")
    lines = (await table.player("character list")).text.splitlines()
    assert [line for line in lines if "▶" in line] == [
        "▶ Ada · you play this one",
        "▶ Cy · you play this one",
    ]


async def test_a_skill_outside_combat_is_rolled_with_its_stat(table):
    await save(table.player, "character create", "Ada", "CRA 6, INT 7, Alchemy 4, Streetwise 3")
    table.dice.load(5, 4)
    assert "15" in await table.player("check", what="Alchemy")
    assert "14" in await table.player("check", what="Streetwise")


@pytest.mark.parametrize("csv", [False, True])
async def test_other_skills_survive_an_export(table, csv):
    await save(table.gm, "bestiary add", "Sage", "AC 9, Knowledge (arcana) +5, skill Tea +2", "d20")
    await upload(table.other, await attached(await table.gm("bestiary export", csv=csv)))
    await table.other.press("Save")
    assert "Knowledge (arcana) +5, skill Tea +2" in await table.other("bestiary show", name="Sage")


@pytest.mark.parametrize("in_a_fight", [False, True])
@pytest.mark.parametrize(
    ("game", "stats", "typed", "name", "total"),
    [
        ("d20", "Knowledge (religion) +5", "knowledge", "Knowledge (religion)", 6 + 5),
        ("witcher", "CRA 7, skill Cooking (CRA) 4", "Cooking", "Cooking (CRA)", 6 + 7 + 4),
        ("witcher", "CRA 7, skill Cooking 13", "cooking", "Cooking", 6 + 13),
    ],
)
async def test_an_other_skill_is_suggested_and_rolled(table, in_a_fight, game, stats, typed, name, total):
    await save(table.player, "character create", "Ada", stats, game)
    if in_a_fight:
        await table.gm("combat start", ruleset=game)
        await table.player("join")
    assert (await table.player.suggestions("check", "what", typed))[0] == name
    table.dice.load(6)
    assert f"{name}: {total}" in await table.player("check", what=typed)
    assert "is not one of these" in await table.player("check", what="Juggling")


async def test_the_card_of_a_typed_join_has_a_button_that_saves_for_its_player_alone(table):
    await table.gm("combat start", ruleset="d20")
    assert "Save my sheet" not in (await table.other("join", name="Bo")).buttons
    await table.player("join", name="Ada", stats="AC 12")
    assert "Only the player" in await table.other.press("Save my sheet")
    await table.player.press("Save my sheet")
    assert "AC 12" in await table.player("character show")
