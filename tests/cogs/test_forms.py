"""Nothing typed into a form, or into the command that opens one, is lost."""

import pytest

from cogs.controls.buttons import button, pack, unpack
from cogs.controls.forms import map_size
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from cogs.language import language
from combat.engine import actions
from combat.service.library.base import LibraryKey
from combat.service.storage.documents import ActionDraft, SheetDraft
from models.errors import Unavailable
from tests.cogs.library.helpers import attached, save

JOIN = {"name": "Geralt", "init": "=17", "hp": "30", "sta": "20", "stats": "REF 8,\nDogde 6"}
NPC = {"name": "Ghoul", "count": "3", "init": "=9", "hp": "25", "stats": "REF 6"}


@pytest.fixture
async def lobby(table):
    await table.gm("combat start", ruleset="witcher")
    return table


@pytest.fixture
async def joined(lobby):
    await lobby.player("join", name="A", hp="30")
    return lobby


async def test_a_refused_join_form_can_be_corrected_after_a_restart(lobby):
    refusal = await lobby.player.fill(await lobby.player.press("Join"), **JOIN)
    assert (refusal.private, "Dogde" in refusal) == (True, True)
    await lobby.restart()
    form = await lobby.player.press("Correct it")
    assert list(form.boxes.items()) == list(JOIN.items())
    assert not (await lobby.player.fill(form, stats="REF 8, Dodge 6")).private
    assert (lobby["Geralt"].place.count, lobby["Geralt"].sheet.numbers["Dodge"]) == (17, 6)


async def test_a_number_that_is_not_one_can_be_corrected_again_and_again(lobby):
    form = await lobby.gm.press("Add NPC")
    for count in ("three", "3.5"):
        assert f"“{count}” is not a whole number" in await lobby.gm.fill(form, **NPC | {"count": count})
        form = await lobby.gm.press("Correct it")
        assert form.boxes == NPC | {"count": count}
    await lobby.gm.fill(form, count="")
    assert lobby["Ghoul"].hp.value == 25


async def test_a_form_that_is_refused_after_a_question_can_be_corrected(lobby):
    typed = NPC | {"stats": "REF 6, Dogde 2"}
    await lobby.gm.fill(await lobby.gm.press("Add NPC"), **typed)
    assert "Dogde" in await lobby.gm.press("One turn for all")
    form = await lobby.gm.press("Correct it")
    assert form.boxes == typed
    await lobby.gm.fill(form, stats="REF 6")
    await lobby.gm.press("One turn for all")
    assert len(lobby.fight.combatants) == 3


async def test_a_form_whose_fight_has_ended_opens_again(lobby):
    form = await lobby.player.press("Join")
    await lobby.gm("combat end")
    await lobby.player.fill(form, **JOIN)
    assert (await lobby.player.press("Correct it")).boxes == JOIN


@pytest.mark.parametrize(
    ("offer", "wrong", "right"),
    [
        ("Edit…", {"name": "B", "hp": "lots"}, {"hp": "12"}),
        (
            "Add an effect…",
            {"name": "Hex", "rounds": "2", "modifiers": "atack q"},
            {"modifiers": "attack -1"},
        ),
        ("Change HP…", {"change": "7"}, {"change": "-7"}),
    ],
)
async def test_every_form_of_the_menu_can_be_corrected_and_keeps_its_target(joined, offer, wrong, right):
    await joined.gm("npc add", name="Ghoul")
    await joined.gm.more(offer)
    before, form = joined.fight, await joined.gm.press("A")
    assert (await joined.gm.fill(form, **wrong)).private
    again = await joined.gm.press("Correct it")
    assert again.boxes == form.boxes | wrong
    assert not (await joined.gm.fill(again, **right)).private
    changed = [c.name for key, c in before.combatants.items() if c != joined.fight.combatants[key]]
    assert changed == ["A"]


async def test_a_form_that_breaks_a_rule_can_be_forced_once_or_corrected(joined):
    await joined.gm("combat edit", target="A", stats="SPD 1")
    await joined.gm("map create", width=20, height=20)
    await joined.gm("map place", who="A", at="A1")
    await joined.gm("next")
    refusal = await joined.gm.fill(await joined.gm("move"), to="T20")
    assert refusal.buttons == ["Force it", "Correct it"]
    assert (await joined.gm.press("Correct it")).boxes == {"to": "T20"}
    assert "T20" in await joined.gm.press("Force it")
    assert "out of date" in await joined.gm.press("Force it")


async def test_an_empty_edit_form_gets_text_and_a_button_to_the_form(joined):
    card = await joined.gm.fill(await joined.gm("combat edit", target="A"))
    assert (card.form, card.text, card.buttons) == (None, "Say what should change.", ["Open the form"])
    await joined.gm.fill(await joined.gm.press("Open the form"), hp="12")
    assert joined["A"].hp.maximum == 12


async def test_a_form_that_cannot_be_stored_comes_back_as_a_file(lobby, monkeypatch):
    async def full(*_writes):
        raise Unavailable("full")

    form = await lobby.player.press("Join")
    monkeypatch.setattr(lobby.bot.store, "commit", full)
    card = await lobby.player.fill(form, name="Geralt", stats="REF 8")
    assert "disk is full" in card
    assert await attached(card) == b"Name:\nGeralt\n\nStats:\nREF 8"


async def test_a_commands_options_show_in_its_form_and_can_be_cleared(joined):
    modifiers = ", ".join(["attack +1"] * 12)  # longer than a short box
    form = await joined.gm("effect add", target="A", name="", rounds=3, modifiers=modifiers)
    assert form.boxes == {"name": "", "rounds": "3", "modifiers": modifiers}
    card = await joined.gm.fill(form, name="Hex", modifiers="")
    assert ("3 rounds" in card, list(joined["A"].effects[0].changes)) == (True, [])


async def test_a_commands_options_go_through_its_picker(joined):
    await joined.gm("effect add", target="A", name="bleding", rounds=3)
    assert "3 rounds" in await joined.gm.press("Bleeding")
    await joined.gm("npc add", name="Ghoul")
    await joined.gm("hp", target="", change="-2" + "+0" * 30)  # too long for a button
    await joined.gm.press("A")
    assert joined["A"].hp.value == 28


@pytest.mark.parametrize("text", ["a&force:true", "a&draft:1", "&", "a=b:c", '"', "a\\u0026", "Ж & 😀"])
def test_a_value_cannot_break_out_of_a_custom_id(text):
    fields = {"name": text, "who": [text], "count": 2}
    assert unpack(pack(fields)) == fields


@pytest.mark.parametrize("name", ["a&force:true", "x&rounds:1"])
async def test_a_name_that_looks_like_fields_is_picked_as_a_name(joined, name):
    await joined.gm("effect add", target="A", name=name, modifiers="attack +1")
    await joined.gm.more("End an effect…")
    await joined.gm.press("A")
    await joined.gm.choose(name)
    assert not joined["A"].effects


async def posted_by_0_1_0(table, monkeypatch, document, custom_id):
    """A card whose one button is `custom_id`, with the id of a stored draft in place of `{}`."""

    async def old_card(interaction, _rest):
        draft = await table.bot.service.drafts.keep(request_of(interaction), document)
        return Reply("Old", controls=[button(language("en"), "Old", custom_id.format(draft))])

    monkeypatch.setitem(table.bot.dispatcher.routes, "more", old_card)
    await table.gm.press("More…")


async def test_a_draft_of_0_1_0_is_still_taken(joined, monkeypatch):
    draft = ActionDraft(action=actions.ChangePool(target="A", change="-7", force=True))
    await posted_by_0_1_0(joined, monkeypatch, draft, f"do::{joined.fight.id:x}:0:draft:{{}}")
    await joined.gm.press("Old")
    assert joined["A"].hp.value == 23


async def test_a_correct_it_of_0_1_0_opens_and_asks_before_it_overwrites(lobby, monkeypatch):
    await save(lobby.gm, "character create", "Geralt", "REF 9")
    typed = {"name": "Geralt", "stats": "REF 2"}
    custom_id = f"character-correct:{':'.join(LibraryKey.of('witcher', 'Geralt'))}:{{}}"
    await posted_by_0_1_0(lobby, monkeypatch, SheetDraft(typed=typed), custom_id)
    assert "nothing was saved" in await lobby.gm.fill(await lobby.gm.press("Old"))
    assert "REF 2" in await lobby.gm.press("Save and replace")


@pytest.mark.parametrize(("kind", "create"), [("character", "create"), ("bestiary", "add")])
async def test_an_old_correct_it_asks_before_it_overwrites_a_newer_save(table, kind, create):
    gm = table.gm
    await save(gm, f"{kind} {create}", "Geralt", "REF 5")
    old = await gm.fill(await gm(f"{kind} edit", name="Geralt"), stats="REF 6, Dogde 1")
    await gm.fill(await gm(f"{kind} edit", name="Geralt"), stats="REF 7")
    question = await gm.fill(await gm.press("Correct it", on=old), stats="REF 6")
    assert question.buttons == ["Save and replace", "Correct it", "Cancel"]
    assert "REF 7" in await gm(f"{kind} show", name="Geralt")

    await gm.fill(await gm(f"{kind} edit", name="Geralt"), stats="REF 8")
    assert "nothing was saved" in await gm.press("Save and replace", on=question)
    assert "REF 6" in await gm.press("Save and replace", on=question)


async def test_a_form_opened_before_a_newer_save_asks(table):
    await save(table.player, "character create", "Geralt", "REF 5")
    first, second = await table.player("character edit"), await table.player("character edit")
    await table.player.fill(second, stats="REF 7")
    assert "nothing was saved" in await table.player.fill(first, stats="REF 6")
    assert "REF 7" in await table.player("character show")


async def test_joining_a_fight_is_no_newer_save(lobby):
    await save(lobby.player, "character create", "Geralt", "REF 5")
    form = await lobby.player("character edit")
    await lobby.player("join")
    assert "Saved." in await lobby.player.fill(form, stats="REF 6")


async def test_refused_stats_open_in_a_form_and_the_commands_other_options_hold(lobby):
    await lobby.gm("npc add", name="Ghoul", count=2, hp="25", hidden=True, stats="REF 6, Dogde 2")
    form = await lobby.gm.press("Correct it")
    assert form.boxes == {"name": "Ghoul", "hp": "25", "stats": "REF 6, Dogde 2"}
    assert "Dodj" in await lobby.gm.fill(form, stats="REF 6, Dodj 2")
    await lobby.gm.fill(await lobby.gm.press("Correct it"), stats="REF 6, Dodge 2")
    ghoul = lobby["Ghoul 2"]
    assert (ghoul.hidden, ghoul.hp.value, ghoul.sheet.numbers["Dodge"]) == (True, 25, 2)


async def test_refused_stats_of_a_join_or_an_edit_can_be_corrected(lobby):
    await lobby.player("join", name="A", stats="Dogde 6")
    await lobby.player.fill(await lobby.player.press("Correct it"), stats="Dodge 6")
    await lobby.gm("combat edit", target="A", stats="Athletix 3")
    await lobby.gm.fill(await lobby.gm.press("Correct it"), stats="Athletics 3")
    assert lobby["A"].sheet.numbers == {"Dodge": 6, "Athletics": 3}


async def test_a_size_typed_in_place_of_a_map_makes_an_empty_one(lobby):
    await lobby.gm.fill(await lobby.gm("map create"), text="12x8")
    assert lobby.fight.board.rows == ("." * 12,) * 8
    await lobby.gm("map create", text="5 by 4")
    await lobby.gm.press("Replace the map")
    assert lobby.fight.board.rows == ("." * 5,) * 4


def test_a_size_is_read_in_any_usual_spelling_and_numbered_rows_are_not_one():
    spellings = (
        "12 X 8",
        "12×8",
        "12х8",
        "12*8",
        "12 8",
        "12, 8",
        "12 на 8",
        "12 gånger 8 m.",
        "width 12\nheight 8",
    )
    assert set(map(map_size, spellings)) == {(12, 8)}
    assert set(map(map_size, ("1 ..#\n2 #..", "1 ###\n2 ###", "12", "1x2x3"))) == {None}
