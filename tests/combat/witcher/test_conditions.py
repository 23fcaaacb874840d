"""Conditions, and being hurt, spent and dying."""

import pytest

from combat.engine.actions import ChangePool, Damage, RemoveEffect
from combat.witcher.health.armour import stopping_power
from tests.combat.witcher.arena import BANDIT, GERALT, duel, violation
from tests.game import OTHER_PLAYER, PLAYER


def suffering(*conditions, stats=""):
    game = duel(stats)
    for condition in conditions:
        game.effect("Geralt", condition)
    return game


def set_hp(game, value, name="Geralt", roll=()):
    game.do(ChangePool(target=name, change=f"={value}"), roll=roll)


@pytest.mark.parametrize(
    ("conditions", "stats", "lost"),
    [
        (["bleeding"], "SP 20", 2),
        (["poisoned"], "SP 20", 3),
        (["suffocating"], "SP 20", 3),
        (["bleeding", "poisoned"], "", 5),
        (["bleeding", "bleeding", "lost leg"], "", 2),
        (["bleeding", "poisoned"], "resists bleeding, resists poisoned", 1 + 1),
        (["bleeding"], "armour mail SP 9 resists bleeding", 1),
        (["poisoned"], "immune poisoned", 0),
        (["burning"], "", 5 * 6 - 1),
        (["burning"], "SP 3, SP head 9", 2 * 5),
    ],
)
def test_ticks_come_at_the_start_of_the_victims_turn(conditions, stats, lost):
    game = suffering(*conditions, stats=stats or "HP 100, SP head 1")
    full = game["Geralt"].hp.value
    game.next()
    assert game["Geralt"].hp.value == full
    game.next()
    assert game["Geralt"].hp.value == full - lost


def test_fire_wears_armour_even_where_it_does_not_get_through():
    game = suffering("burning", stats="SP 9")
    game.next(2)
    assert (game["Geralt"].hp.value, stopping_power(game["Geralt"], "head")) == (30, 8)


def test_the_bleeding_bleed_once_when_someone_joins_or_is_edited():
    game = suffering("bleeding")
    game.next(2)
    game.npc("Thug", BANDIT, init=30)
    game.edit("Geralt", init="=1")
    game.edit("Bandit", init="=40")
    assert (game.acting, game["Geralt"].hp.value) == ("Geralt", 28)
    while game.fight.round == 2:
        assert game["Geralt"].hp.value == 28
        game.next()


@pytest.mark.parametrize(
    ("condition", "activity", "needs"),
    [("bleeding", "give first aid", 7), ("poisoned", "fight off poison", 8), ("frozen", "break the ice", 10)],
)
def test_a_check_that_takes_the_action_ends_it(condition, activity, needs):
    """First Aid 9 against 15, Endurance 8 against 15, Physique 7 against 16."""
    game = suffering(condition)
    game.act(activity, dice="5", modifier=needs - 6)
    assert game.conditions("Geralt") == {condition}
    with violation("already acted"):
        game.act(activity)
    game.act(activity, dice="5", modifier=needs - 5 + 3, extra=True)
    assert not game.conditions("Geralt")


@pytest.mark.parametrize(
    ("condition", "activity", "may_attack"),
    [
        ("burning", "put out the fire", False),
        ("blinded", "clear the eyes", False),
        ("prone", "stand up", True),
    ],
)
def test_time_alone_ends_it(condition, activity, may_attack):
    with violation("no need of that"):
        duel().act(activity)
    game = suffering(condition)
    game.act(activity)
    assert not game.conditions("Geralt")
    assert ("Attack…" in game.buttons, "move" in game.buttons) == (may_attack, False)


def test_air_ends_suffocation():
    game = suffering("suffocating")
    game.do(RemoveEffect(target="Geralt", name="suffocating"), PLAYER)
    game.next(2)
    assert game["Geralt"].hp.value == 30


@pytest.mark.parametrize(
    ("conditions", "attack", "defence", "awareness", "speed"),
    [
        (["frozen"], -1, -1, 0, 4),
        (["staggered"], -2, -2, 0, 7),
        (["blinded"], -3, -3, -5, 7),
        (["prone"], -2, -2, 0, 7),
        (["intoxicated"], -2, -2, -2, 7),
        (["grappled"], -2, -2, 0, 0),
        (["prone", "prone", "blinded"], -5, -5, -5, 7),
    ],
)
def test_penalties_show_by_name(conditions, attack, defence, awareness, speed):
    game = suffering(*conditions)
    assert game.rules.movement.move_distance(game.fight, game["Geralt"]) == speed
    assert game.check_bonus("Awareness") == 9 + awareness
    game.attack(target_dice="10 9")
    assert game.roll("ATTACK_ROLL").total == 19 + attack
    assert set(conditions) <= set(game.modifiers("ATTACK_ROLL"))
    game.bandit_attacks("2")
    game.defend()
    assert game.roll("CHECK").total == 18 + defence


def test_staggered_ends_as_the_next_own_turn_starts():
    game = suffering("staggered")
    game.next()
    assert game.conditions("Geralt") == {"staggered"}
    game.next()
    assert not game.conditions("Geralt")


def test_the_stunned_neither_act_nor_defend_and_any_hit_wakes_them():
    game = suffering("stunned", stats="SP 20")
    with violation("stunned"):
        game.act("move")
    game.bandit_attacks(modifier=-5)
    assert ("MISS" in game.event_kinds, game.conditions("Geralt")) == (True, {"stunned"})
    game.bandit_attacks(modifier=-4)
    assert (game.damage, game.conditions("Geralt")) == (0, set())


def test_a_hit_wakes_before_its_own_save():
    game = suffering("stunned")
    game.bandit_attacks("7 3 4 1 1", target_dice="6")
    assert game.conditions("Geralt") == {"foreign object", "stunned"}


@pytest.mark.parametrize(("face", "conditions"), [(5, set()), (6, {"stunned"})])
def test_a_stun_save_takes_the_turn(face, conditions):
    game = duel()
    game.effect("Bandit", "stunned")
    game.next(roll=[face])
    assert (game.fight.round, game.acting, game.conditions("Bandit")) == (2, "Geralt", conditions)


@pytest.mark.parametrize(("face", "acting"), [(5, "Geralt"), (6, "Bandit")])
def test_nausea_every_3_rounds(face, acting):
    game = suffering("nauseated")
    for _turn in range(5):
        game.next()
        assert "UNDER" not in game.event_kinds
    game.next(roll=[face])
    assert (game.fight.round, game.acting) == (4, acting)


def test_a_grapple_holds_until_dodge_beats_brawling():
    game = duel()
    game.act("grapple", target="Bandit", dice="5", target_dice="5")  # 16 against 15
    game.next()
    with violation("grappled"):
        game.act("move")
    game.act("escape", dice="8", target_dice="5")  # 10 − 2 + 8 ties with 16
    assert game.conditions("Bandit") == {"grappled"}
    game.next(2)
    game.act("escape", dice="9", target_dice="5")
    assert not game.conditions("Bandit")


@pytest.mark.parametrize(("hp", "ref", "body"), [(6, 9, 6), (5, 4, 6), (1, 4, 6), (0, 3, 2), (-9, 3, 2)])
def test_the_wound_threshold_halves_and_dying_thirds(hp, ref, body):
    game = duel("REF 9")
    set_hp(game, hp, roll=[1] * (hp <= 0))
    assert (game.check_bonus("Riding"), game.check_bonus("Endurance") - 2) == (ref, body)
    assert (game["Geralt"].hp.maximum, game["Geralt"].sta.maximum) == (30, 30)


def test_flat_penalties_come_first_and_stats_stop_at_1():
    game = suffering("intoxicated", stats="INT 2")
    set_hp(game, 5)
    assert (game.check_bonus("Riding"), game.check_bonus("Tactics")) == ((8 - 2) // 2, 1)


def test_death_saves_come_at_once_each_turn_and_on_each_injury_and_harden():
    game = suffering("head wound", "bleeding")  # which lowers STUN, but not for this
    set_hp(game, 0, roll=[5])
    assert game.roll("UNDER").total == 6
    game.next()
    game.next(roll=[4])
    assert (game.roll("UNDER").total, game["Geralt"].hp.value) == (5, -2)  # the tick is no new injury
    game.do(Damage(target="Geralt", amount="1", location="torso", target_dice="4"))
    assert (game.roll("UNDER").total, game["Geralt"].has("dead")) == (4, True)


@pytest.mark.parametrize(("face", "hp"), [("3", -12), ("4", 1)])
def test_first_aid_against_the_depth_below_0(face, hp):
    game = duel()
    game.hero("Ciri", GERALT, init=1, by=OTHER_PLAYER)
    set_hp(game, -12, "Ciri", roll=[1])
    game.act("give first aid", dice=face)
    assert (game["Ciri"].hp.value, game["Ciri"].has("dying")) == (hp, hp < 0)


@pytest.mark.parametrize(("stats", "state"), [("", "out of the fight"), ("makes saves", "dying")])
def test_an_npc_at_0_is_out_unless_it_makes_saves(stats, state):
    game = duel(bandit=stats)
    set_hp(game, 0, "Bandit", roll=[1] * bool(stats))
    assert game.conditions("Bandit") == {state}


def test_the_exhausted_can_only_recover_and_wake_at_20_sta():
    game = duel("REC 10")
    game.do(ChangePool(target="Geralt", change="=0", stamina=True))
    with violation("exhausted"):
        game.attack()
    game.bandit_attacks("2 2 1 1")
    assert (game.roll("TO_BEAT").total, game.conditions("Geralt")) == (10, {"exhausted"})
    game.act("recover")
    game.next(2)
    game.act("recover")
    game.next()
    game.next(roll=[6])
    assert (game.acting, game.conditions("Geralt")) == ("Bandit", {"exhausted"})
    game.next(roll=[5])
    assert (game.acting, game.conditions("Geralt")) == ("Bandit", set())


def test_full_stamina_under_20_wakes_too():
    game = duel("STA 5")
    game.do(Damage(target="Geralt", amount="9", kind="non-lethal", location="torso"))
    assert (game["Geralt"].sta.value, game["Geralt"].hp.value) == (0, 30)
    game.act("recover")
    game.next()
    game.next(roll=[1])
    assert not game.conditions("Geralt")


def test_a_sleeper_who_is_woken_by_bleeding_has_no_stun_to_shake_off():
    game = duel()
    game.effect("Bandit", "asleep")
    game.effect("Bandit", "bleeding")
    game.next()
    assert (game.conditions("Bandit"), game.acting) == ({"bleeding"}, "Bandit")
