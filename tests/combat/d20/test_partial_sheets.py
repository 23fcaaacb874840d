"""The less a sheet holds, the more is left to the table."""

import pytest

from combat.engine.actions import Act, Attack, Supply, Use
from tests.combat.d20.arena import FIGHTER, act, attack, lost, refusal


def meet(game, hero="", orc=""):
    game.hero("Ada", hero)
    game.npc("Orc", orc)
    game.next()


def test_with_no_sheets_an_attack_is_recorded_with_its_modifiers(game):
    meet(game)
    game.effect("Orc", "prone")
    attack(game, style="charge", cover="1/4", situation="1/2 concealment")
    assert game.roll("ATTACK_ROLL").total is None
    assert (game.modifiers("ATTACK_ROLL"), game.modifiers("AC")) == (
        {"prone": 4, "charge": 2},
        {"cover": 2},
    )
    assert {"DENIED_DEX", "MISS_CHANCE"} <= set(game.event_kinds)
    assert "No action is left" in refusal(game, Act(action="move"))


def test_with_no_sheet_the_table_counts_a_full_attack(game):
    meet(game)
    for style in ("full", "", "", ""):
        attack(game, style=style)
    assert "No action is left" in refusal(game, Act(action="move"))


def test_an_attack_at_the_table_shows_a_known_ac_and_asks_for_none(game):
    meet(game, orc="AC 15, flat 12")
    game.npc("Imp", "Fort +1", init=5)
    attack(game, style="full")
    assert game.roll("AC").total == 12
    attack(game, target="Imp")
    assert not game.fight.decisions


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ([1], {"MISS"}),
        ([10, 4], {"STRIKES"}),
        ([19, 4], {"STRIKES", "THREAT"}),
        ([20, 4], {"STRIKES_ANY", "THREAT"}),
    ],
)
def test_against_no_sheet_the_table_compares_the_total(game, faces, expected):
    meet(game, FIGHTER)
    attack(game, *faces)
    assert expected == {"MISS", "STRIKES", "STRIKES_ANY", "THREAT", "HURT"} & set(game.event_kinds)


def test_a_missing_ac_is_asked_for_once_and_the_attack_goes_on(game):
    meet(game, FIGHTER, "HP 30; axe +4 1d12")
    attack(game, style="full")
    game.do(Supply(value=15), serial=game.fight.decisions[0].serial, roll=[8, 4])
    attack(game, 13, 4)
    assert lost(game) == 14


def test_asking_for_a_save_does_not_roll_the_damage_again(game):
    meet(game, "spell Blast Ref DC 15 2d6 fire half", "HP 30, AC 12")
    game.do(Use(ability="Blast", target="Orc"), roll=[5, 6])
    game.do(Supply(value=2), serial=game.fight.decisions[0].serial, roll=[3])
    assert lost(game) == 11


def test_a_save_with_no_sheet_is_left_to_the_table(game):
    meet(game, "spell Blast Ref DC 15 2d6 fire half", "HP 30")
    game.do(Use(ability="Blast", target="Orc"), roll=[5, 6])
    assert ("AT_THE_TABLE" in game.event_kinds, game.roll("SHARED_DAMAGE").total, lost(game)) == (True, 11, 0)


def test_with_no_sheets_an_attack_of_opportunity_is_still_offered_and_counted(game):
    meet(game)
    game.next()
    attack(game, target="Ada")
    act(game, "move")
    game.do(Attack())
    assert game.event_kinds[:2] == ["SEIZES", "STRIKES_AT_TABLE"]
    assert "no attack of opportunity left" in refusal(game, Attack(who="Ada", style="opportunity"))
