"""What a table does each round works by buttons, menus and forms, which list only what would be accepted."""

import pytest

from combat.rulesets import RULESETS
from combat.translation import LANGUAGES
from tests.cogs.form_menus import menus, submit, ticked

HEROES = {
    "witcher": "REF 8, DEX 8, BODY 6, WILL 6, SPD 6, LUCK 3, HP 200, STA 40, Dodge 5, "
    "Swordsmanship 7, Archery 5; sword 2d6 Swordsmanship; bow 2d6 Archery 100m",
    "d20": "HP 200, AC 18, speed 6; sword +7/+2 1d8; bow +5 1d6 20m",
}
FOES = {
    "witcher": "REF 5, DEX 5, BODY 6, WILL 6, SPD 6, HP 200, STA 40, Dodge 1, Melee 5; claws 1d6 Melee ROF 1",
    "d20": "HP 200, AC 10, speed 6; claws +3 1d4",
}
BOTH_GAMES = pytest.mark.parametrize("game", RULESETS)


async def fight(table, game, *, foes=2, hero=None, begin=True, **cells):
    """Ada's turn, before a group of orcs. `cells` puts them on a map: Ada="A1", Orc_1="B1"."""
    await table.gm("combat start", ruleset=game)
    await table.player("join", name="Ada", init="=20", stats=HEROES[game] if hero is None else hero)
    await table.gm("npc add", name="Orc", count=foes, group=True, init="=10", stats=FOES[game])
    if cells:
        await table.gm("map create", width=26, height=8)
    for name, cell in cells.items():
        await table.gm("map place", who=name.replace("_", " "), at=cell)
    if begin:
        await table.gm("next")


def attacked(table, name):
    fight = table.fight
    return [fight.combatants[key].name for key in fight.progress(table[name]).attacked]


async def details(seat, card):
    return (await seat.press("Details", on=card)).text


async def test_a_picker_lists_those_in_reach_and_the_gm_can_force_the_rest(table):
    await fight(table, "witcher", Ada="A1", Orc_1="B1", Orc_2="H1")
    assert (await table.player.more("Strong attack")).buttons == ["Orc 1"]
    assert (await table.gm.more("Strong attack")).buttons == ["Orc 1", "Force…"]
    assert (await table.gm.press("Force…")).buttons == ["Orc 1", "Orc 2"]
    assert "Forced by the GM" in await table.gm.press("Orc 2")
    assert attacked(table, "Ada") == ["Orc 2"]


async def test_the_weapon_menu_leaves_out_a_weapon_that_would_be_refused(table):
    await fight(table, "witcher", hero=f"{HEROES['witcher']}; arbalest 4d6 Crossbow 50m")
    assert (await table.player.more("Strong attack")).options == ["sword", "bow", "Punch", "Kick"]


@BOTH_GAMES
async def test_with_nobody_in_reach_the_reply_says_why_and_offers_a_way_on(table, game):
    await fight(table, game, hero=HEROES[game].partition("; bow")[0], Ada="A1", Orc_1="Y1", Orc_2="Z1")
    assert "Orc 1 is 24 m away" in await table.player.more("One blow…")
    reply = await table.player.press("Attack…")
    assert "Orc 1 is 24 m away, and this reaches 1 m." in reply
    assert {"Attack…", "Force…"}.isdisjoint(reply.buttons)
    await table.player.press("Orc 1", on=await table.player.press("Close with…", on=reply))
    assert table["Ada"].at == (6, 0)


@BOTH_GAMES
async def test_a_list_tells_a_player_nothing_of_the_hidden(table, game):
    await fight(table, game)
    before = menus(await table.player.press("Attack…"))
    await table.gm("npc add", name="Lurker", hidden=True, init="=1", stats=FOES[game])
    assert menus(await table.player.press("Attack…")) == before
    assert "Lurker" in menus(await table.gm.press("Attack…"))["Target"]
    await table.gm("next")
    assert "not yours to play" in await table.player.press("Attack…")


async def test_one_form_takes_a_whole_witcher_attack(table):
    await fight(table, "witcher")
    form = await table.player.press("Attack…")
    assert list(menus(form)) == ["Target", "Weapon", "Style", "Called shot and Luck", "Situation and cover"]
    assert "Single" not in menus(form)["Style"]
    assert menus(form)["Called shot and Luck"][-1] == "Luck +3"
    assert ticked(form) == ["Orc 1", "sword"]
    await table.restart()
    table.dice.load(9, 2, 6, 6)
    choices = ("Orc 2", "Strong", "Torso (−1)", "Luck +2", "Glare", "Cover: tent")
    await submit(table.player, form, *choices)
    # 9 + REF 8 + skill 7 + Luck 2 − strong 3 − torso 1 − glare 3
    text = await details(table.player, table.cards[-1][1])
    assert all(words in text for words in ("19 = d10 (9)", "tent"))
    assert (attacked(table, "Ada"), table["Ada"].wear.luck) == (["Orc 2"], 2)


async def test_one_form_takes_a_whole_d20_attack(table):
    await fight(table, "d20")
    form = await table.player.press("Attack…")
    assert list(menus(form)) == ["Target", "Weapon", "Style", "Cover", "Situation"]
    assert menus(form)["Style"] == ["Single", "Full attack", "Charge"]
    table.dice.load(5, 3, 9)  # with flanking, 14 and 13 against AC 10 + 4 for the cover
    await submit(table.player, form, "Orc 2", "Full attack", "1/2 cover", "Flanking")
    assert (table["Orc 2"].hp.value, list(table.dice.faces)) == (197, [])
    assert not table.fight.progress(table["Ada"]).mid_attack


async def test_a_fast_strike_makes_both_blows_in_one_go(table):
    await fight(table, "witcher")
    card = await submit(table.player, await table.player.press("Attack…"))
    assert (await details(table.player, card)).count("Swordsmanship 7") == 2
    assert not table.fight.progress(table["Ada"]).mid_attack


@BOTH_GAMES
async def test_a_target_that_needs_another_weapon_says_so_and_a_refused_form_comes_back(table, game):
    await fight(table, game, Ada="A1", Orc_1="B1", Orc_2="Z1")
    form = await table.player.press("Attack…")
    assert menus(form)["Target"] == ["Orc 1", "Orc 2 (bow)"]
    situation = {"witcher": "Glare", "d20": "Touch attack"}[game]
    assert "25 m away" in await submit(table.player, form, "Orc 2 (bow)", situation)
    form = await table.player.press("Correct it")
    assert ticked(form) == ["Orc 2 (bow)", "sword", situation]
    assert not (await submit(table.player, form, "bow")).private


async def test_two_called_shots_are_refused_and_the_rest_is_kept(table):
    await fight(table, "witcher")
    form = await table.player.press("Attack…")
    assert "same kind" in await submit(table.player, form, "Orc 2", "Head (−6)", "Torso (−1)")
    assert ticked(await table.player.press("Correct it")) == ["Orc 2", "sword", "Head (−6)"]


async def test_the_gm_finds_the_rest_of_a_form_behind_force(table):
    await fight(table, "d20", hero="HP 9, speed 6; sword +7 1d8", Ada="A1", Orc_1="B1", Orc_2="Z1")
    assert menus(await table.player.press("Attack…"))["Target"] == ["Orc 1"]
    await submit(table.gm, await table.gm.press("Attack…"), "Force…")
    assert "Forced by the GM" in await submit(table.gm, await table.gm.press("Open the form"), "Orc 2")
    assert attacked(table, "Ada") == ["Orc 2"]


async def test_a_target_past_the_menus_room_is_reached_through_a_picker(table):
    await fight(table, "d20", foes=40)
    form = await table.player.press("Attack…")
    await table.player.press("▶", on=await submit(table.player, form, "Someone else…", "Full attack"))
    card = await table.player.choose("Orc 40")
    assert attacked(table, "Ada") == ["Orc 40"]
    assert "attack bonus 2" in await details(table.player, card)


@BOTH_GAMES
async def test_a_group_spreads_its_attacks_over_the_chosen_targets(table, game):
    await fight(table, game, foes=4)
    for name in ("Bo", "Cy"):
        await table.gm("npc add", name=name, side="party", init="=1", stats=HEROES[game])
    await table.gm("next")
    await submit(table.gm, await table.gm.press("All attack…"), "Bo", "Cy")
    assert [attacked(table, f"Orc {n}") for n in (1, 2, 3, 4)] == [["Bo"], ["Cy"], ["Bo"], ["Cy"]]


@BOTH_GAMES
async def test_a_typed_list_spreads_by_reach_and_no_target_is_dropped(table, game):
    await fight(table, game, Ada="A1", Orc_1="H1", Orc_2="B1")
    for name, cell in (("Bo", "I1"), ("Cy", "Z8")):
        await table.gm("npc add", name=name, side="party", init="=1", stats=HEROES[game])
        await table.gm("map place", who=name, at=cell)
    await table.gm("next")
    assert "who can reach Cy" in await table.gm("attack", who="Orc", target="Ada, Bo, Cy")
    await table.gm("attack", who="Orc", target="Ada, Bo")
    assert (attacked(table, "Orc 1"), attacked(table, "Orc 2")) == (["Bo"], ["Ada"])


@BOTH_GAMES
async def test_changing_weapon_takes_no_action(table, game):
    await fight(table, game, hero=f"{HEROES[game]}; axe {'2d6 Melee' if game == 'witcher' else '+1 1d6'}")
    assert (await table.player.more("Change weapon")).buttons == ["bow", "axe"]
    assert "takes in hand (axe)" in await table.player.press("axe")
    assert ticked(await table.player.press("Attack…")) == ["Orc 1", "axe"]


async def test_the_step_lists_the_free_neighbouring_squares(table):
    await fight(table, "d20", Ada="A1", Orc_1="B1", Orc_2="Z1")
    assert (await table.player.more("1 m step…")).options == ["South-east 1 m, to B2", "South 1 m, to A2"]
    await table.player.choose("South 1 m, to A2")
    assert (table["Ada"].at, table.fight.decisions) == ((0, 1), ())


async def test_a_withdrawal_goes_up_to_two_moves_and_provokes_nothing(table):
    await fight(table, "d20", Ada="B1", Orc_1="A1", Orc_2="Z8")
    for _turn in range(2):  # so that the orcs are no longer flat-footed
        await table.gm("next")
    await table.player.choose("East 12 m, to N1", on=await table.player.more("Withdraw…"))
    assert (table["Ada"].at, table.fight.decisions) == ((13, 0), ())


async def test_a_move_of_one_square_says_that_it_became_the_step(table):
    await fight(table, "d20", Ada="A1", Orc_1="Y1", Orc_2="Z1")
    assert "1 m step" in await table.player("move", to="B1")


async def test_a_move_that_is_too_long_offers_to_run(table):
    await fight(table, "witcher", Ada="A1", Orc_1="Y1", Orc_2="Z1")
    refusal = await table.player.fill(await table.player.more("Move to…"), to="K1")
    assert refusal.buttons == ["Run", "Correct it"]
    await table.player.press("Run")
    assert table["Ada"].at == (10, 0)


async def test_the_gm_says_who_is_aware_from_a_menu(table):
    await fight(table, "d20", begin=False)
    await table.gm.choose("Everyone in: party", "Orc 2", on=await table.gm.more("Say who is aware…"))
    assert [c.name for c in table.fight.order() if c.has("surprised")] == ["Orc 1"]


@BOTH_GAMES
async def test_closing_in_lists_a_fallen_ally(table, game):
    await fight(table, game, Ada="A1", Orc_1="Y1", Orc_2="Z1")
    await table.other("join", name="Bo", init="=1", stats=HEROES[game])
    await table.gm("map place", who="Bo", at="A5")
    assert "Bo" not in (await table.player.more("Close with…")).buttons
    await table.gm("hp", target="Bo", change="=-2")
    await table.player.press("Bo", on=await table.player.more("Close with…"))
    assert table["Ada"].at[1] == 3


async def test_redo_is_in_the_gms_menu_after_an_undo(table):
    await fight(table, "d20")
    await table.gm("hp", target="Ada", change="-5")
    await table.gm.more("Undo")
    assert "Redo" not in (await table.player.press("More…")).options
    await table.gm.more("Redo")
    assert table["Ada"].hp.value == 195
    assert "Redo" not in (await table.gm.press("More…")).options


async def test_darkness_holds_for_attack_and_defence_until_it_is_ended(table):
    await fight(table, "witcher")
    form = await table.gm.more("Situation for the whole fight…")
    assert "For every attack from now on: darkness." in await submit(table.gm, form, "Darkness")
    await table.restart()
    card = await table.gm("attack", target="Orc 1", situation="darkness", dice="2", target_dice="9")
    assert (await details(table.gm, card)).count("darkness 2") == 2  # once for each roll
    card = await table.gm("attack", target="Orc 1", dice="2", target_dice="9")
    assert (await details(table.gm, card)).count("darkness 2") == 2
    form = await table.gm.more("Situation for the whole fight…")
    assert "any more" in await submit(table.gm, form, untick=["Darkness"])
    assert table.fight.situation == ()
    await table.gm("undo")
    assert table.fight.situation == ("darkness",)


async def test_fog_gives_every_d20_attack_a_miss_chance(table):
    await fight(table, "d20")
    await submit(table.gm, await table.gm.more("Situation for the whole fight…"), "1/2 concealment")
    assert "concealed" in await table.gm("attack", target="Orc 1", dice="15 20")


@BOTH_GAMES
async def test_with_no_sheets_damage_has_a_button_and_is_taken_whole(table, game):
    await table.gm("combat start", ruleset=game)
    await table.player("join", name="Ada", init="=20")
    await table.gm("npc add", name="Orc", init="=10", hp="30")
    await table.gm("next")
    await submit(table.player, await table.player.press("Attack…"))
    assert "Tell the GM the damage" in await table.player.press("Damage…")
    form = await table.gm.press("Damage…")
    assert ("Location" in menus(form), ticked(form)) == (game == "witcher", ["Orc"])
    assert (await submit(table.gm, form, amount="1d")).private
    form = await table.gm.press("Correct it")
    assert form.boxes["amount"] == "1d"
    table.dice.load(9)  # would be a leg
    await submit(table.gm, form, amount="10")
    assert (table["Orc"].hp.value, list(table.dice.faces)) == (20, [9])


@BOTH_GAMES
async def test_hp_can_be_set_to_0_with_no_maximum(table, game):
    await table.gm("combat start", ruleset=game)
    await table.player("join", name="Ada")
    await table.gm("npc add", name="Orc")
    await table.gm("hp", target="Orc", change="=0")
    assert table["Orc"].out
    await table.player("hp", target="Ada", change="=0")
    await table.player.fill(await table.player.press("Enter HP"), value="30")
    assert (table["Ada"].hp.value, table["Ada"].hp.maximum) == (0, 30)


@BOTH_GAMES
async def test_a_form_shows_only_its_own_games_boxes_and_examples(table, game):
    await fight(table, game, begin=False)
    await table.gm.more("Edit…")
    forms = [await table.gm.press(label) for label in ("Ada", "Join", "Add NPC")]
    text = str([form.form for form in forms])
    shown = [words in text for words in ("STA", "Swordsmanship", "Archer", "AC 16", "Rogue")]
    assert shown == ([True, True, True, False, False] if game == "witcher" else [False] * 3 + [True] * 2)
    assert ("Initiative total" in str(forms[0].form), "Initiative bonus" in str(forms[1].form)) == (
        True,
        True,
    )


@pytest.mark.parametrize("code", LANGUAGES)
async def test_no_forms_title_or_label_is_cut_off_or_shows_markup(table, code):
    await fight(table, "d20", Ada="A1", Orc_1="B1", Orc_2="Z1")
    table.speak(code)
    cards = [
        await table.gm("act", action="ready"),
        await table.gm("move"),
        await table.gm("map create"),
        await table.gm("combat edit", target="Ada"),
        await table.gm.press("Attack…"),
    ]
    texts = [
        text
        for card in cards
        for text in (card.form["title"], *(p["label"] for p in card.form["components"]))
    ]
    assert [text for text in texts if "`" in text or "…" in text] == []


async def test_a_named_fight_asks_for_its_game_and_keeps_the_name(table):
    name = "Bridge: " + "x" * 70
    assert "Which game?" in await table.gm("combat start", name=name)
    await table.gm.press("The Witcher")
    assert (table.fight.name, table.fight.ruleset) == (name, "witcher")


async def test_a_name_with_a_comma_can_be_in_a_list(table):
    await table.gm("combat start", ruleset="d20")
    names = ("Olaf", "Olaf, the Red", "Orc", "Wolf")
    for name in names:
        await table.gm("npc add", name=name, hp="10")
    await table.gm("hp", target="Orc, olaf,the red, Wolf", change="-1")
    assert [table[name].hp.value for name in names] == [10, 9, 9, 9]


async def test_a_question_from_odds_says_how_to_answer_it(table):
    await fight(table, "d20", begin=False)
    assert "Say who attacks, in `who`: Ada, Orc 1, Orc 2." in await table.gm("odds", target="Orc 1")


async def test_the_two_menus_of_an_area_say_what_each_is_for(table):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name="★ Wizard", init="=20")
    await table.gm("npc add", name="★ Troll", init="=10")
    await table.gm("next")
    asked = await table.player.press("Fireball (3 left)")
    assert [control["placeholder"] for control in asked.controls] == ["A whole side…", "Choose one or more…"]


@pytest.mark.parametrize(
    ("game", "caster", "fighter", "spare"),
    [
        ("witcher", "★ Mage", "★ Soldier", {"Strong attack", "Active dodge"}),
        ("d20", "★ Wizard", "★ Fighter", {"Full attack"}),
    ],
)
async def test_many_abilities_move_the_spare_buttons_to_the_menu(table, game, caster, fighter, spare):
    await table.gm("combat start", ruleset=game)
    await table.player("join", name=caster, init="=20")
    await table.other("join", name=fighter, init="=15")
    await table.gm("npc add", name="★ Wolf", init="=10")
    assert spare.isdisjoint((await table.gm("next")).buttons)
    assert spare <= set((await table.player.press("More…")).options)
    assert spare <= set((await table.gm("next")).buttons)
