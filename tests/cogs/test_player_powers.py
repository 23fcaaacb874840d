"""A player can play, and no more."""

import pytest

from tests.cogs.library.helpers import save
from tests.combat.witcher.arena import BANDIT, GERALT

SHEETS = {"witcher": GERALT, "d20": "HP 30, AC 16; sword +7 1d8"}


async def begin(table, ruleset="witcher", stats=""):
    await table.gm("combat start", ruleset=ruleset)
    await table.player("join", name="Geralt", init="=20", stats=stats or SHEETS[ruleset])
    await table.gm("npc add", name="Bandit", init="=10", stats=BANDIT if ruleset == "witcher" else "HP 20")
    await table.gm("next")


@pytest.mark.parametrize(
    ("ruleset", "effect"),
    [("witcher", e) for e in ("dead", "out of the fight", "severed neck", "damaged heart", "DEAD")]
    + [("d20", e) for e in ("dead", "out of the fight", "surprised")],
)
async def test_no_way_of_putting_on_an_effect_lets_a_player_kill(table, ruleset, effect):
    await begin(table, ruleset, f'{SHEETS[ruleset]}; spell Zap effect "{effect}"')
    before = table["Bandit"].effects
    assert "Only the GM" in await table.player("effect add", target="Bandit", name=effect)
    table.dice.load(*([5] if ruleset == "witcher" else []))
    assert "is for the GM to put on" in await table.player("cast", spell="Zap", target="Bandit")
    assert table["Bandit"].effects == before


async def test_the_guard_holds_when_someone_else_answers_the_spell(table):
    await begin(table, stats=f'{GERALT}; spell Zap dodge effect "dead"')
    await table.other("join", name="Ciri", init="=1", stats=GERALT)
    table.dice.load(9)
    await table.player("cast", spell="Zap", target="Ciri")
    table.dice.load(2)
    assert "is for the GM to put on" in await table.gm("next")
    assert not table["Ciri"].out


async def test_an_npcs_spell_can_kill(table):
    await begin(table, "d20")
    await table.gm("combat edit", target="Bandit", stats='spell Zap effect "dead"')
    await table.gm("next")
    await table.gm("cast", spell="Zap", target="Geralt")
    assert table["Geralt"].has("dead")


async def test_spells_meet_the_limit_on_effects(table):
    await begin(table, "d20", "AC 10; spell Hex 5 rounds free action")
    for number in range(40):
        await table.gm("effect add", target="Bandit", name=f"Curse {number}")
    assert "too many effects" in await table.player("cast", spell="Hex", target="Bandit")
    assert [e.name for e in table["Bandit"].effects if e.custom] == [f"Curse {n}" for n in range(40)]


async def test_what_a_player_changes_is_told_from_what_to_what(table):
    await begin(table)
    await table.player("check", what="Dodge", luck=3)
    for command, options, told in (
        ("combat edit", {"stats": "Dodge 10, SP 20"}, "Geralt's sheet: Dodge 5 → SP 20, Dodge 10."),
        ("combat edit", {"stats": "knife 9d6 Athletics 20m"}, "knife 1d6 Athletics 20m → knife 9d6"),
        ("combat edit", {"stats": "remove bow"}, "Removed from Geralt's sheet: bow 3d6 Archery 100m."),
        ("combat edit", {"renew": True}, "Geralt, LUCK: 2 → 5."),
        ("combat edit", {"hp": "90"}, "(30/30 → 90/90)"),
        ("hp", {"change": "=12"}, "(90/90 → 12/90)"),
        ("sta", {"change": "=7"}, "(30/30 → 7/30)"),
        ("effect add", {"name": "Lucky", "modifiers": "attack +9, REF /2"}, "Lucky (attack +9, REF ÷ 2)"),
    ):
        card = await table.player(command, target="Geralt", **options)
        assert (card.private, told in card) == (False, True), card
        assert told in await table.other("combat log")


async def test_editing_a_weapon_does_not_refill_it_unsaid(table):
    await begin(table, "d20", "AC 10; bow +5 1d8 20m ammo 3")
    await table.player("attack", target="Bandit")
    card = await table.player("combat edit", target="Geralt", stats="bow +5 1d8 20m ammo 4")
    assert "Geralt, ammunition (bow): 2 → 4." in card


@pytest.fixture
async def failed_dodge(table):
    """19 against 4 + 8 is a critical, whose stun save needs a number that the sheet lacks."""
    await begin(table, stats="REF 8, HP 30, STA 30")
    await table.gm("next")
    table.dice.load(9)
    await table.gm("attack", target="Geralt")
    table.dice.load(4, 3, 3, 2, 2)
    assert "A rule needs Geralt's STUN" in await table.player.press("Dodge")
    return table


async def test_a_die_stands_while_a_number_is_asked_for(failed_dodge):
    table = failed_dodge
    assert table.cards[-1][1].buttons[:2] == ["Enter STUN", "More…"]
    for command, options in (
        ("defend", {"with_": "dodge"}),
        ("check", {"what": "Dodge"}),
        ("combat edit", {"target": "Geralt", "stats": "Dodge 10"}),
        ("sta", {"target": "Geralt", "change": "=0"}),
        ("combat remove", {"target": "Geralt"}),
    ):
        assert "The dice are rolled" in await table.player(command, **options)
    assert "Force it" in (await table.gm("next")).buttons
    await table.gm("hp", target="Bandit", change="-1")
    await table.restart()
    table.dice.load(1)
    card = await table.player.fill(await table.player.press("Enter STUN"), value="6")
    assert all(words in card for words in ("sheet: STUN 6", "12 = d10 (4) + REF 8", "foreign object"))


async def test_the_gms_edit_answers_the_question_with_the_same_dice(failed_dodge):
    failed_dodge.dice.load(1)
    assert "12 = d10 (4) + REF 8" in await failed_dodge.gm("combat edit", target="Geralt", stats="STUN 6")
    assert not failed_dodge.fight.decisions


async def test_the_gm_can_force_play_on(failed_dodge):
    await failed_dodge.gm("next")
    failed_dodge.dice.load(10, 9)
    assert "Geralt dodges Bandit" in await failed_dodge.gm.press("Force it")
    assert not failed_dodge.fight.decisions


async def test_leaving_and_joining_again_keeps_the_initiative_die(table):
    await table.gm("combat start", ruleset="d20")
    table.dice.load(2)
    await table.player("join", name="Ada", init="1")
    await table.player("combat remove", target="Ada")
    await table.player("join", name="Bo", init="3")
    assert table["Bo"].place.count == 2 + 3


async def test_a_player_has_ten_combatants_at_most(table):
    await table.gm("combat start", ruleset="d20")
    for number in range(10):
        await table.player("join", name=f"Rat {number}")
    assert "at most 10 combatants" in await table.player("join", name="One more")
    assert not (await table.other("join", name="One more")).private


@pytest.mark.parametrize("leaves_first", [False, True])
async def test_a_second_combatant_acts_from_the_next_round(table, leaves_first):
    await begin(table, "d20")
    await table.player("next")
    if leaves_first:
        await table.player("combat remove", target="Geralt")
    assert "Roach acts from the next round" in await table.player("join", name="Roach", init="=5")
    await table.other("join", name="Ciri", init="=4")
    await table.gm("next")
    assert (table.acting, table.fight.round) == ("Ciri", 1)


@pytest.mark.parametrize("name", ["enemies", "Party", "враги", "ene\u200bmies", "wolves", "Ghoul"])
async def test_a_player_cannot_take_the_word_for_a_side_or_a_group(table, name):
    await table.gm("combat start", ruleset="d20")
    await table.gm("npc add", name="Ghoul", count=2, side="wolves")
    assert "Choose another name" in await table.player("join", name=name)
    await table.player("join", name="Ada")
    assert "Choose another name" in await table.player("combat edit", target="Ada", name=name)


async def test_a_sides_word_means_the_side(table):
    await table.gm("combat start", ruleset="d20")
    await table.gm("npc add", name="Wolves", hp="10")
    await table.gm("npc add", name="Alpha", hp="10", side="wolves")
    await table.gm("hp", target="Wolves", change="-3")
    assert (table["Wolves"].hp.value, table["Alpha"].hp.value) == (10, 7)


@pytest.mark.parametrize(
    "unseen", ["\u202e", "\u200b", "\u2066", "\ufeff", "\u00ad", "\u3164", "\ufe0f", "\x07"]
)
async def test_characters_that_cannot_be_seen_are_dropped_from_names(table, unseen):
    await table.gm("combat start", ruleset="d20")
    await table.player("join", name=f"A{unseen}da")
    assert table["Ada"].name == "Ada"
    assert "already in the fight" in await table.other("join", name=f"Ada{unseen}")
    assert "can't be empty" in await table.other("join", name=unseen * 2)
    assert "Bo\n" in await save(table.player, "character create", f"{unseen}Bo", "AC 10", "d20")
