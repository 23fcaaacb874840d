"""Geralt casts on WILL 6 + Spell Casting 4, with Vigor 5."""

import pytest

from combat.engine.actions import Use
from combat.engine.questions import NeedsChoice
from tests.combat.witcher.arena import BANDIT, duel, violation

FLAME = "spell Flame cost 3 dodge 2d6 fire burning 2 targets 8m"


def cast(game, dice="5", target="Bandit", target_dice="4", **options):
    game.do(Use(ability=1, target=target, dice=dice, target_dice=target_dice, **options))


@pytest.mark.parametrize(("defence", "hp", "conditions"), [("4", 200 - 5, {"burning"}), ("5", 200, set())])
def test_a_spell_is_an_action_that_costs_its_stamina_and_must_beat_the_defence(defence, hp, conditions):
    game = duel(FLAME, "SP 2")
    cast(game, "5 2 3 4", target_dice=defence)
    assert (game["Bandit"].hp.value, game.conditions("Bandit")) == (hp, conditions)
    assert game["Geralt"].sta.value == 27
    with violation("already acted"):
        cast(game)


def test_resist_magic_rolls_will_and_a_timed_stun_runs_its_time():
    game = duel("spell Daze cost 1 resist magic stunned 1 round", "Resist Magic 2")
    cast(game)
    assert game.rolls("CHECK")[1].total == 6 + 2 + 4
    game.next()
    assert ("UNDER" in game.event_kinds, game.acting, game.conditions("Bandit")) == (False, "Geralt", set())


def test_a_player_is_offered_only_the_defence_that_the_spell_names():
    game = duel(bandit="Vigor 9; spell Daze cost 1 resist magic stunned")
    game.next()
    cast(game, target="Geralt", target_dice="")
    assert game.buttons[:2] == ["resist magic", "no defence"]


def test_one_check_meets_each_targets_defence_up_to_the_spells_limit():
    game = duel(FLAME)
    game.npc("Thug", BANDIT, init=1, count=2, group=True)
    with violation("too many targets"):
        cast(game, target="enemies")
    cast(game, "5 2 3 3", "Thug", "9 4")
    assert (game["Thug 1"].hp.value, game["Thug 2"].hp.value, game["Geralt"].sta.value) == (200, 194, 27)


def test_a_spell_with_no_defence_simply_works():
    game = duel("spell Ward cost 2 3 rounds")
    cast(game, "2", "Geralt", "")
    assert (game.conditions("Geralt"), game.amounts("TIMED_EFFECT")) == ({"Ward"}, [3])


@pytest.mark.parametrize(("focus", "paid"), [(1, 2), (2, 1), (9, 1)])
def test_a_focus_lowers_the_cost_to_no_less_than_1(focus, paid):
    game = duel(f"focus {focus}; {FLAME}")
    cast(game)
    assert game["Geralt"].sta.value == 30 - paid


def test_each_point_over_vigor_in_one_round_costs_5_hp():
    game = duel("spell Spark cost 3 dodge 1d6")
    cast(game)
    with pytest.raises(NeedsChoice, match="Vigor"):
        cast(game, extra=True)
    cast(game, extra=True, confirmed=True)
    assert game.rolls("CHECK")[0].total == 15 - 3
    assert (game["Geralt"].hp.value, game["Geralt"].sta.value) == (25, 21)
    game.next(2)
    cast(game)
    assert game["Geralt"].hp.value == 25


def test_a_spell_that_cannot_be_paid_for_is_refused():
    game = duel(FLAME)
    game.edit("Geralt", sta="2/30")
    assert not [label for label in game.buttons if "Flame" in label]
    with violation("That costs 3 STA; Geralt has 2."):
        cast(game)


def test_a_small_fumble_hurts_and_the_spell_goes_on():
    game = duel(FLAME)
    cast(game, "1 6", modifier=20)
    assert (game["Geralt"].hp.value, game.conditions("Bandit")) == (24, {"burning"})


@pytest.mark.parametrize(
    ("element", "conditions"),
    [("earth", {"stunned"}), ("air", set()), ("fire", {"burning"}), ("water", {"frozen"})],
)
def test_from_7_the_spell_fails_and_its_element_strikes_back(element, conditions):
    game = duel(f"spell Bolt cost 1 dodge 2d6 {element}")
    cast(game, "1 7", modifier=20)
    assert (game["Geralt"].hp.value, game["Bandit"].hp.value) == (23, 200)
    assert (game.conditions("Geralt"), "PUSHED" in game.event_kinds) == (conditions, element == "air")


def test_a_fast_draw_is_not_met_by_a_spell_on_oneself():
    game = duel("spell Ward cost 2 3 rounds", begin=False)
    game.act("fast draw", who="Geralt")
    game.next()
    with violation("must attack"):
        cast(game, target="Geralt")


@pytest.mark.parametrize(("modifier", "conditions"), [(0, {"prone"}), (2, set())])
def test_a_modifier_counts_for_an_abilitys_own_stun_save(modifier, conditions):
    game = duel("ability Strain: self, stun save, prone")
    game.do(Use(ability="Strain", modifier=modifier), roll=[7])  # against STUN 6
    assert game.conditions("Geralt") == conditions
