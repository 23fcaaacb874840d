"""What a map works out by itself. Geralt has SPD 7."""

import pytest

from combat.engine.actions import Attack, CreateMap, Move, PaintMap, PlaceTokens, Use
from combat.engine.caller import Caller
from combat.engine.questions import NeedsChoice
from combat.engine.trials import Trials
from tests.combat.witcher.arena import BANDIT, duel, refused, violation
from tests.game import PLAYER

HELM = "armour helm SP 9 head restricted vision"


def field(geralt_at="E5", bandit_at="F5", geralt="", bandit="", facing=("east", "west")):
    game = duel(geralt, bandit, begin=False)
    game.do(CreateMap(width=40, height=10))
    game.do(PlaceTokens(who="Geralt", at=geralt_at, facing=facing[0]))
    game.do(PlaceTokens(who="Bandit", at=bandit_at, facing=facing[1]))
    game.next()
    return game


def test_spd_metres_a_turn_in_pieces_round_the_action():
    game = field("A5", "E5")
    with violation("That is 8 m, and Geralt can move 7 m"):
        game.do(Move(to="I4"), PLAYER)
    game.do(Move(to="D5"), PLAYER)
    game.attack(style="strong")
    game.do(Move(to="D1"), PLAYER)
    with violation("can move 0 m"):
        game.do(Move(to="C1"), PLAYER)


@pytest.mark.parametrize(("stats", "last", "beyond"), [("", "V1", "W1"), ("RUN 10", "K1", "L1")])
def test_a_run_takes_the_whole_turn(stats, last, beyond):
    game = field("A1", geralt=stats)
    with violation("add `pace`"):
        game.do(Move(to=last))
    with violation("can move"):
        game.do(Move(to=beyond, pace="run"))
    game.do(Move(to="B1"))
    game.do(Move(to=last, pace="run"))
    with violation("whole turn"):
        game.attack(weapon="bow")


def test_a_charge_runs_up_and_strikes_strongly():
    with violation("That is 22 m, and Geralt can move 21 m"):
        field("A5", "X5").attack(style="charge")
    game = field("A5", "W5")
    game.attack(style="charge", dice="5 2 3 3 3")
    assert (game["Geralt"].at, game.roll("ATTACK_ROLL").total, game.damage) == ((21, 4), 16, 18)


def test_a_charge_ends_facing_its_target():
    game = field(geralt=HELM, facing=("north", "west"))
    game.attack(style="charge")
    assert game.roll("ATTACK_ROLL").total == 16


def test_a_reposition_gives_half_of_spd_once():
    game = field()
    game.next()
    game.bandit_attacks()
    game.defend("reposition")
    assert "Reposition: Geralt" in game.buttons
    with violation("can move 3 m"):
        game.do(Move(to="A5"), PLAYER)
    game.do(Move(to="B5"), PLAYER)
    with violation("not Geralt's turn"):
        game.do(Move(to="A5"), PLAYER)
    with violation("4 m away"):
        game.attack("Geralt")


def test_the_grappled_do_not_move():
    game = field()
    game.effect("Geralt", "grappled")
    with violation("grappled"):
        game.do(Move(to="D5"))
    assert "charge" not in game.buttons


def test_reach_is_1_m_or_2_with_a_long_weapon():
    game = field(bandit_at="G5", geralt="pike 3d6 Staff/Spear long")
    with violation("2 m away, and this reaches 1 m"):
        game.attack()
    game.attack(weapon="pike")


def test_the_choice_of_targets_is_those_in_reach():
    game = field()
    game.npc("Thug", BANDIT, init=1)
    game.do(PlaceTokens(who="Thug", at="M5"))
    for weapon, names in (("sword", ["Bandit"]), ("bow", ["Bandit", "Thug"])):
        with refused("Choose a target", NeedsChoice) as raised:
            game.do(Attack(weapon=weapon))
        trials = Trials(game.fight, game.rules, Caller(game.fight.gm), lambda: True)
        choice, _rejected = trials.narrow(Attack(weapon=weapon), raised.value.choice)
        assert [name for name, _id in choice.options] == names


@pytest.mark.parametrize(
    ("at", "change"), [("B5", 5), ("C5", 0), ("D5", -2), ("F5", -4), ("J5", -6), ("Q5", -6)]
)
def test_range_bands_come_from_the_map(at, change):
    game = field("A5", at, "bow 3d6 Archery 8m")
    game.attack(weapon="bow")
    assert game.roll("ATTACK_ROLL").total == 17 + change


@pytest.mark.parametrize(
    ("facing", "geralt", "bandit", "change"),
    [
        (("east", "east"), "", "", 3),
        (("east", "north"), "", "", 0),
        (("east", "north"), "", HELM, 3),
        (("east", "north-west"), "", HELM, 0),
        (("west", "west"), "", "", -3),
        (("south", "west"), "", "", 0),
        (("south", "west"), HELM, "", -3),
    ],
)
def test_both_cones(facing, geralt, bandit, change):
    game = field(geralt=geralt, bandit=bandit, facing=facing)
    game.attack(target_dice="10 9")
    assert game.roll("ATTACK_ROLL").total == 19 + change


def test_an_attacker_turns_to_its_target():
    game = field(facing=("west", "west"))
    with violation("no aiming"):
        game.attack(location="head")
    game.attack(target_dice="10 9")
    game.attack(target_dice="10 9")
    assert game.roll("ATTACK_ROLL").total == 19


def test_a_spell_has_range_sight_and_cover_too():
    game = field("A5", "J5", "spell Flame cost 1 2d6+10 8m")
    with violation("9 m away"):
        game.do(Use(ability=1, target="Bandit"))
    game.do(Move(to="B5"))
    game.do(PaintMap(at="I5", wall=True))
    with violation("no line of sight"):
        game.do(Use(ability=1, target="Bandit"))
    game.do(PaintMap(at="I5", cover="tent"))
    game.do(Use(ability=1, target="Bandit", dice="5 2 1 1"))
    assert game.damage == 12 - 5


def test_first_aid_and_a_grapple_need_to_be_next_to_the_other():
    game = field(bandit_at="G5")
    game.effect("Bandit", "bleeding")
    for activity in ("give first aid", "grapple"):
        with violation("2 m away"):
            game.act(activity, target="Bandit")
