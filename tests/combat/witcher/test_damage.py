"""Locations, the order of damage, armour, and damage from outside an attack."""

import pytest

from combat.engine.actions import Damage
from combat.witcher.health.armour import combine_layers, stopping_power
from tests.combat.witcher.arena import BANDIT, duel, refused
from tests.game import PLAYER


def sp(game, location, name="Bandit"):
    return stopping_power(game[name], location)


def test_roll_9_body_8_strong_to_a_resistant_head_with_a_simple_critical():
    game = duel("BODY 8", "SP 5, resists slashing")
    game.attack(dice="5 5 6 3 3 3", style="strong", modifier=6)
    assert (game.whats("HIT_AT"), game.damage, sp(game, "head"), sp(game, "torso")) == (["head"], 28, 4, 5)


def test_steel_20_on_the_bare_limb_of_a_monster_that_resists_non_silver():
    game = duel("sword 4d6 Swordsmanship", "monster, resists non-silver")
    game.attack(dice="5 6 5 5 5 5")
    assert game.damage == 5


def test_base_6_and_silver_10_strong_on_a_monsters_torso():
    game = duel("sword 1d6 Swordsmanship silver 2d6", "monster, resists non-silver, SP 5")
    game.attack(dice="5 2 6 5 5", style="strong")
    assert game.damage == 27


def test_roll_4_against_sp_10_with_margin_10():
    game = duel(bandit="SP 10")
    game.attack(dice="5 3 4 1 1 2", modifier=6, target_dice="5 2")
    assert (game.damage, sp(game, "torso"), game.conditions("Bandit")) == (5, 10, {"broken ribs"})
    assert game.whats("PASSES") == ["stun save"]


def test_8_to_a_head_with_sp_20():
    game = duel(bandit="SP 20")
    game.attack(dice="5 1 2 3 3")
    assert (game.damage, sp(game, "head"), game["Bandit"].hp.value) == (0, 20, 200)


HUMANOID = ["head", *["torso"] * 3, "right arm", "left arm", *["right leg"] * 2, *["left leg"] * 2]
MONSTER = ["head", *["torso"] * 4, *["right limb"] * 2, *["left limb"] * 2]


@pytest.mark.parametrize(
    ("kind", "rows"),
    [("humanoid", HUMANOID), ("beast", [*MONSTER, "left limb"]), ("beast, tail", [*MONSTER, "tail or wing"])],
)
def test_the_location_tables(kind, rows):
    game = duel(bandit=kind)
    start = game.fight
    for face, location in enumerate(rows, 1):
        game.fight = start
        game.attack(dice=f"5 {face} 3 3 3")
        assert (game.whats("HIT_AT"), game.damage) == ([location], {"head": 27, "torso": 9}.get(location, 4))


@pytest.mark.parametrize(
    ("kind", "aim", "lands", "penalty"),
    [
        ("humanoid", "head", "head", 6),
        ("humanoid", "torso", "torso", 1),
        ("humanoid", "right arm", "right arm", 3),
        ("humanoid", "left arm", "left arm", 3),
        ("humanoid", "right leg", "right leg", 2),
        ("humanoid", "left leg", "left leg", 2),
        ("beast", "head", "head", 6),
        ("beast", "right limb", "right limb", 3),
        ("beast", "left leg", "left limb", 3),
        ("beast, tail", "tail", "tail or wing", 2),
    ],
)
def test_called_shots(kind, aim, lands, penalty):
    game = duel(bandit=kind)
    game.attack(location=aim, target_dice="2")
    assert (game.roll("ATTACK_ROLL").total, game.whats("HIT_AT")) == (19 - penalty, [lands])


def test_a_part_that_is_not_there_is_refused():
    with refused("Bandit has no tail or wing"):
        duel().attack(location="tail")
    with refused("Bandit has no tail or wing"):
        duel().do(Damage(target="Bandit", amount="5", location="tail"))


@pytest.mark.parametrize(
    ("body", "bonus"), list(enumerate([-4, -4, -2, -2, 0, 0, 2, 2, 4, 4, 6, 6, 8, 8, 8], 1))
)
def test_the_melee_bonus(body, bonus):
    game = duel(f"BODY {body}")
    game.attack(dice="5 2 3 3 3")
    assert game.damage == 9 + bonus


@pytest.mark.parametrize(
    ("weapon", "faces", "hp", "sta"),
    [
        ("knife", "3", 3 + 2, 0),
        ("bow", "3 3 3", 9, 0),
        ("claws", "3", 3, 0),
        ("maul", "1 2 3 4", 10 + 2 + 2, 0),
        ("punch", "3", 0, 3 + 2),
        ("kick", "3", 0, 3 + 4 + 2),
    ],
)
def test_what_takes_the_bonus_and_that_a_bonus_adds(weapon, faces, hp, sta):
    game = duel("BODY 8; claws 1d6 Melee ROF 2; maul 4d6+2 Melee")
    game.attack(dice=f"6 2 {faces}", weapon=weapon)
    assert (200 - game["Bandit"].hp.value, 30 - game["Bandit"].sta.value) == (hp, sta)


MAIL = "armour mail SP 4 resists slashing"


@pytest.mark.parametrize(
    ("blade", "target", "damage"),
    [
        ("oil necrophage", "necrophage, SP 4", 24 + 5 - 4),
        ("oil necrophage", "specter, SP 4", 24 - 4),
        ("slashing", MAIL, 10),
        ("slashing armour piercing", MAIL, 20),
        ("slashing improved armour piercing", MAIL, 22),
        ("slashing armour piercing", "resists slashing", 12),
        ("slashing", f"resists slashing; {MAIL}", 10),
        ("slashing", "susceptible slashing", 48),
        ("slashing", "resists slashing, resists non-silver", 6),
        ("slashing", "immune slashing", 0),
        ("slashing piercing", "resists slashing", 24),
        ("slashing piercing", "immune slashing, resists piercing", 12),
        ("fire", "resists non-silver", 24),
        ("silver", "resists non-silver", 24),
        ("silver 1d6", "humanoid", 24),
        ("silver 1d6", "susceptible silver", 26),
    ],
)
def test_a_strong_12_to_the_torso(blade, target, damage):
    game = duel(f"sword 2d6 Swordsmanship {blade}", target)
    game.attack(dice="5 2 6 6 1", style="strong")
    assert game.damage == damage


COVER = {"stone wall": 30, "large tree": 30, "brick wall": 25, "steel door": 20, "heavy door": 15}
COVER |= {"wooden wall": 10, "cart": 10, "barrel": 10, "thatch": 7, "brambles": 7, "tent": 5}


@pytest.mark.parametrize("cover", COVER)
def test_cover_comes_off_before_armour_and_the_multiplier(cover):
    game = duel("bow 1d6+39 Archery", "SP 2")
    game.attack(weapon="bow", dice="5 1 1", cover=cover)
    assert game.damage == (40 - COVER[cover] - 2) * 3


@pytest.mark.parametrize("gap", range(23))
def test_two_layers(gap):
    bonus = 5 if gap <= 4 else 4 if gap <= 8 else 3 if gap <= 14 else 2 if gap <= 20 else 0
    assert combine_layers([3 + gap, 3]) == 3 + gap + bonus


def test_layers_of_3_12_and_20_give_24_and_each_loses_1():
    game = duel(
        "sword 1d6+24 Swordsmanship", "armour plate SP 20 torso; armour shirt SP 3; armour mail SP 12 torso"
    )
    game.attack(dice="5 2 1")
    assert (game.damage, sp(game, "torso"), sp(game, "head")) == (1, 23, 3)  # 2, 11 and 19


@pytest.mark.parametrize(
    ("qualities", "roll", "left"),
    [("", [], 9), ("ablating", [5], 7), ("crushing", [], 8), ("ablating crushing", [5], 4)],
)
def test_wear(qualities, roll, left):
    game = duel(f"sword 3d6 Swordsmanship {qualities}", "SP 10")
    game.attack(dice="5 2 6 6 6", roll=roll)
    assert sp(game, "torso") == left


def test_worn_armour_starts_afresh_from_a_new_number():
    game = duel(bandit="SP 10")
    game.attack(dice="5 2 6 6 6")
    game.edit("Bandit", "SP torso 12")
    assert sp(game, "torso") == 12


@pytest.mark.parametrize(
    ("armour", "d100", "bleeds"), [("SP 0", 25, True), ("SP 0", 26, False), ("SP 9", 1, False)]
)
def test_a_percentage_effect_needs_damage_dealt(armour, d100, bleeds):
    game = duel("sword 1d6 Swordsmanship bleeding 25%", armour)
    game.attack(dice=f"5 2 3 {d100}")
    assert game["Bandit"].has("bleeding") is bleeds


def test_an_effects_damage_and_armour_show_by_name():
    game = duel()
    game.effect("Geralt", "fury", modifiers="damage +2")
    game.effect("Bandit", "ward", modifiers="SP +4")
    game.attack(dice="5 2 3 3 3")
    assert (game.damage, game.modifiers("DAMAGE_ROLL")["fury"]) == (9 + 2 - 4, 2)


def test_outside_damage_is_rolled_once_and_meets_each_ones_armour():
    game = duel(bandit="SP 4")
    game.npc("Troll", f"{BANDIT}; resists fire", init=1)
    game.do(Damage(target="enemies", amount="2d6", kind="fire", dice="5 5 1 2"))
    assert game.whats("STRUCK_AT") == ["head", "torso"]
    assert (game.amounts("HURT"), sp(game, "head")) == ([(10 - 4) * 3, 10 // 2], 3)


def test_a_bomb_can_strike_every_location():
    game = duel()
    game.do(Damage(target="Bandit", amount="10", location="every location", cover="tent"))
    assert game.amounts("HURT") == [28]
    assert [roll.total for roll in game.rolls("DAMAGE_AT")] == [15, 5, 2, 2, 2, 2]


def test_a_player_can_only_damage_their_own():
    with refused("not yours"):
        duel().do(Damage(target="Bandit", amount="10"), PLAYER)
