"""Styles, weapons, modifiers and special attacks."""

import pytest

from combat.engine.actions import Attack
from tests.combat.witcher.arena import BANDIT, duel, refused, violation

PARRIED = "10 9"  # a defence of 29, which stops all of these


@pytest.mark.parametrize(("defence", "kind"), [("8", "HIT_AT"), ("9", "AVOIDED")])
def test_a_tie_goes_to_the_defender(defence, kind):
    game = duel()
    game.attack(target_dice=defence)
    assert kind in game.event_kinds


@pytest.mark.parametrize(
    ("options", "totals"),
    [
        ({}, [19, 19]),
        ({"style": "strong"}, [16]),
        ({"style": "charge"}, [16]),
        ({"weapon": "bow"}, [17]),
        ({"weapon": "bow", "style": "strong"}, [14]),
        ({"weapon": "arbalest"}, [16]),
        ({"weapon": "knife"}, [16, 16]),
        ({"weapon": "claws"}, [15, 15, 15]),
        ({"weapon": "punch"}, [16, 16]),
        ({"weapon": "sabre"}, [21, 21]),
    ],
)
def test_the_blows_of_one_action(options, totals):
    game = duel("claws 2d6 Melee ROF 3; sabre 2d6 Swordsmanship accuracy 2")
    for total in totals:
        game.attack(target_dice=PARRIED, **options)
        assert game.roll("ATTACK_ROLL").total == total
    with violation("Geralt has"):
        game.attack(**options)


def test_a_fast_strike_may_change_target():
    game = duel()
    game.npc("Thug", BANDIT, init=5)
    game.attack(dice="5 2 1 1 1")
    game.attack("Thug", dice="5 2 2 2 2")
    assert (game["Bandit"].hp.value, game["Thug"].hp.value) == (197, 194)


@pytest.mark.parametrize("weapon", ["arbalest", "claws"])
@pytest.mark.parametrize("style", ["fast", "strong"])
def test_a_crossbow_and_a_rate_of_fire_have_neither_style(weapon, style):
    with violation("Possible: single"):
        duel("claws 2d6 Melee ROF 2").attack(weapon=weapon, style=style)


def test_a_crossbow_takes_an_action_to_reload():
    game = duel()
    game.attack(weapon="arbalest", target_dice=PARRIED)
    game.next(2)
    with violation("must be reloaded"):
        game.attack()
    game.act("reload")
    game.attack(extra=True)
    assert game.roll("ATTACK_ROLL").total == 13


def test_ammunition_runs_out_where_the_sheet_counts_it():
    game = duel("knife 1d6 Athletics ammo 1")
    game.attack(weapon="knife", target_dice=PARRIED)
    assert "Next blow…" not in game.buttons
    with violation("no ammunition"):
        game.attack(extra=True)
    game.edit("Geralt", "knife 1d6 Athletics ammo 2")
    game.attack(extra=True)


BANDS = {0: (5, 10), 1: (5, 10), 2: (0, 15), 25: (0, 15), 26: (-2, 20), 50: (-2, 20)}
BANDS |= {51: (-4, 25), 100: (-4, 25), 101: (-6, 30), 200: (-6, 30), None: (0, 15)}


@pytest.mark.parametrize("metres", BANDS)
def test_range_bands_of_a_100_m_bow(metres):
    game = duel()
    game.defend("no defence", dice="", who="Bandit", standing=True)
    game.attack(weapon="bow", distance=metres, target_dice="")
    assert (game.roll("ATTACK_ROLL").total - 17, game.roll("TO_BEAT").total) == BANDS[metres]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"weapon": "bow", "distance": 201}, "reaches 200 m"),
        ({"distance": 2}, "reaches 1 m"),
        ({"weapon": "pike", "distance": 3}, "reaches 2 m"),
        ({"style": "charge", "distance": 23}, "can move 21 m"),
        ({"situation": "no line of sight"}, "no line of sight"),
        ({"situation": "target behind", "location": "head"}, "no aiming"),
        ({"target": "Geralt"}, "can't be the target"),
    ],
)
def test_what_cannot_be_struck(options, words):
    with violation(words):
        duel("pike 3d6 Staff/Spear long").attack(**options)


@pytest.mark.parametrize(
    ("situation", "attack", "defence"),
    [
        ("target pinned", 4, 0),
        ("silhouetted", 2, 0),
        ("darkness", -2, -2),
        ("glare", -3, -3),
        ("from behind", 3, 0),
        ("from the side", 0, 0),
        ("from the side, target's helmet", 3, 0),
        ("target behind", -3, 0),
        ("target to the side", 0, 0),
        ("target to the side, attacker's helmet", -3, 0),
        ("target to the side, target's helmet", 0, 0),
    ],
)
def test_situations(situation, attack, defence):
    game = duel()
    game.attack(situation=situation)
    assert (game.roll("ATTACK_ROLL").total, game.rolls("CHECK")[0].total) == (19 + attack, 15 + defence)


def test_a_pinned_target_counts_once():
    game = duel()
    game.effect("Bandit", "pinned")
    game.attack(situation="target pinned")
    assert game.roll("ATTACK_ROLL").total == 23


def test_aim_is_no_use_outside_the_cone():
    game = duel()
    game.act("aim")
    game.next(2)
    game.attack(weapon="bow", situation="target behind")
    assert game.roll("ATTACK_ROLL").total == 14


def test_a_pommel_strike_is_half_and_non_lethal():
    game = duel()
    game.attack(dice="5 2 3 4 4", style="pommel strike")
    assert (game["Bandit"].hp.value, game["Bandit"].sta.value) == (200, 25)


def test_a_joint_attack_is_two_weapons_at_minus_3():
    game = duel("axe 2d6 Melee")
    game.attack(style="joint attack", target_dice=PARRIED)
    assert game.roll("ATTACK_ROLL").total == 19 - 3
    with violation("another melee weapon"):
        game.attack(weapon="sword")
    game.attack(target_dice=PARRIED)
    assert game.roll("ATTACK_ROLL").total == 15 - 3


def test_a_trip_floors_and_does_no_damage_but_is_a_hit():
    game = duel()
    game.effect("Bandit", "stunned")
    game.attack(style="trip")
    assert (game.conditions("Bandit"), game["Bandit"].hp.value) == ({"prone"}, 200)


def test_a_disarmed_weapon_has_to_be_picked_up():
    game = duel()
    game.attack(style="disarm")
    game.next()
    with violation("weapon dropped"):
        game.attack("Geralt")
    game.act("pick up a weapon")
    game.attack("Geralt", extra=True)


@pytest.mark.parametrize(("deceit", "total"), [("7", 22), ("6", 19)])
def test_a_feint_replaces_the_first_blow(deceit, total):
    game = duel()
    game.attack(style="feint", dice=deceit)  # EMP 4 + Deceit 3 against INT 4 + Awareness 4 + 5
    assert "ATTACK_ROLL" not in game.event_kinds
    game.attack()
    assert game.roll("ATTACK_ROLL").total == total


@pytest.mark.parametrize(
    ("dice", "options", "words"),
    [
        ("11", {}, "d10 can't show 11"),
        ("5 11", {}, "d10 can't show 11"),
        ("5 2 7", {}, "d6 can't show 7"),
        ("5 7", {"location": "head"}, "d6 can't show 7"),
    ],
)
def test_an_impossible_face_is_refused_before_the_defender_is_asked(dice, options, words):
    with refused(words):
        duel().bandit_attacks(dice, **options)


def test_entered_dice_wait_through_a_pending_defence():
    game = duel()
    game.bandit_attacks("9 1 2 3")  # attack, location, damage
    game.defend()
    assert (game.whats("HIT_AT"), game.damage) == (["head"], 15)
    game.bandit_attacks("10 5 3 4 1 2")  # attack 25, wound 7, damage
    game.defend(dice="5 6")  # 18, then the stun save
    assert (game.damage, game.conditions("Geralt")) == (3 + 3, {"foreign object", "stunned"})


def test_a_group_attack_leaves_out_those_who_cannot_make_it():
    game = duel(begin=False)
    game.npc("Guard", "REF 5, DEX 5; arbalest 1d6 Crossbow", init=30, count=3, group=True)
    game.next()
    game.do(Attack(who="Guard 1", target="Geralt", dice="2"))
    game.defend()
    game.next(3)
    game.do(Attack(who="Guard", target="Geralt", dice="2 3"))
    assert [event.who.name for event in game.events if event.kind == "STRIKES"] == ["Guard 2", "Guard 3"]
