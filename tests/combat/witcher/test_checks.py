"""The check, derived numbers, Luck and initiative."""

import pytest

from combat.engine.actions import AddNpc, Check, Join, RollInitiative
from tests.combat.witcher.arena import WitcherGame, duel, refused, violation
from tests.game import PLAYER


@pytest.mark.parametrize(
    ("dice", "total"),
    [("5", 18), ("10 1", 24), ("10 10 3", 36), ("1 7", 6), ("1 1", 12), ("1 10 2", 1), ("1 10 4", 0)],
)
def test_a_check_on_base_13(dice, total):
    game = duel()
    game.do(Check(what="Dodge", dice=dice))
    assert game.roll("CHECK").total == total


@pytest.mark.parametrize(("dc", "kind"), [(17, "PASSES_DC"), (18, "FAILS_DC")])
def test_a_dc_must_be_exceeded(dc, kind):
    game = duel()
    game.do(Check(what="Dodge", dice="5", dc=dc))
    assert kind in game.event_kinds


def test_an_unlisted_skill_is_0():
    assert duel().check_bonus("Tactics") == 6


@pytest.mark.parametrize(
    ("stats", "pool", "stun", "rec"),
    [("BODY 7, WILL 6", 30, 6, 6), ("BODY 13, WILL 11", 60, 10, 12), ("HP 9, STA 9, STUN 2, REC 3", 9, 2, 3)],
)
def test_derived_numbers_and_a_given_one_wins(stats, pool, stun, rec):
    game = duel(stats)
    assert (game["Geralt"].hp.maximum, game["Geralt"].sta.maximum) == (pool, pool)
    game.do(Check(what="stun save", dice="1"))
    assert game.roll("UNDER").total == stun
    game.edit("Geralt", sta=f"1/{pool}")
    game.act("recover")
    assert game["Geralt"].sta.value == 1 + rec


@pytest.mark.parametrize(("face", "stunned"), [(1, False), (5, False), (6, True), (10, True)])
def test_a_save_is_a_flat_d10_strictly_under(face, stunned):
    game = duel()
    game.do(Check(what="stun save", dice=str(face)))
    assert game["Geralt"].has("stunned") is stunned


def test_encumbrance_lowers_ref_dex_and_casting():
    game = duel("armour plate SP 20 torso encumbrance 2; armour greaves SP 9 legs encumbrance 1")
    bases = [game.check_bonus(skill) for skill in ("Dodge", "Archery", "Spell Casting", "Courage")]
    assert bases == [13 - 3, 12 - 3, 10 - 3, 6]


def test_a_helmet_turns_off_heightened_senses():
    game = duel("heightened senses 2")
    assert game.check_bonus("Awareness") == 11
    game.edit("Geralt", "armour helm SP 20 head restricted vision")
    assert game.check_bonus("Awareness") == 9


def test_luck_adds_a_point_each_and_runs_out():
    game = duel()
    game.attack(luck=3)
    assert game.roll("ATTACK_ROLL").total == 22
    with violation("Geralt has 2 Luck left"):
        game.attack(luck=3)
    game.bandit_attacks()
    game.defend(luck=2)
    assert game.roll("CHECK").total == 20
    with refused("negative"):
        game.do(Check(what="Dodge", luck=-1))


@pytest.mark.parametrize(("modifiers", "left"), [("LUCK +2", 7), ("LUCK -9", 0)])
def test_an_effect_changes_the_luck_there_is_to_spend(modifiers, left):
    game = duel()
    game.effect("Geralt", "charm", modifiers=modifiers)
    with violation(f"Geralt has {left} Luck left"):
        game.attack(luck=8)


def test_luck_is_kept_when_nothing_is_rolled():
    game = duel()
    with refused("`luck` does nothing here (recover)"):
        game.act("recover", luck=5)
    game.do(Check(what="Dodge", dice="5", luck=5))
    assert game.roll("CHECK").total == 23


@pytest.mark.parametrize("face", [1, 10])
def test_the_initiative_die_neither_explodes_nor_fumbles(face):
    game = WitcherGame()
    game.do(Join(name="Geralt", stats="REF 8"), PLAYER, roll=[face])
    assert game["Geralt"].place.count == 8 + face


def test_a_tie_is_rolled_again_only_for_order():
    game = WitcherGame()
    game.do(Join(name="A", init="8"), PLAYER, roll=[5])
    game.do(AddNpc(name="B", init="6"), roll=[7, 5, 3, 9, 2])  # 13; then 11 and 11; then 15 and 10
    assert [(c.name, c.place.count) for c in game.fight.order()] == [("B", 13), ("A", 13)]


def test_group_initiative_is_one_die_and_each_ones_reflex():
    game = WitcherGame()
    game.do(Join(name="Geralt", stats="REF 8"))
    game.do(AddNpc(name="Bandit", stats="REF 6"))
    game.do(RollInitiative(who="Geralt, Bandit"), roll=[4])
    assert (game["Geralt"].place.count, game["Bandit"].place.count) == (12, 10)
