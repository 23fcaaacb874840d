"""Play with no sheets, and with partial ones."""

import pytest

from combat.engine.actions import Ambush, Attack, Check, Noticed, Supply
from tests.combat.witcher.arena import WitcherGame, duel, refused, violation
from tests.game import GM, PLAYER


@pytest.fixture
def game():
    game = WitcherGame()
    game.hero("Geralt")
    game.npc("Ghoul", count=4, group=True)
    game.dice.random.randint = lambda *_range: pytest.fail("with no sheets, nothing is rolled")
    return game


def answer(game, action, by=GM, **more):
    game.do(action, by, serial=game.fight.decisions[0].serial, **more)


def test_defences_are_counted_and_charged_and_the_modifiers_shown(game):
    game.next(2)
    game.do(Attack(who="Ghoul", target="Geralt", style="strong"))
    assert [roll.total for roll in game.rolls("ATTACK_ROLL")] == [None] * 4
    game.defend(dice="", by=PLAYER)
    assert (game.roll("CHECK").total, game.modifiers("CHECK")) == (None, {"surrounded": -3})
    game.defend("parry", dice="", every=True, by=PLAYER)
    assert (game["Geralt"].sta.value, game["Geralt"].sta.maximum) == (-3, None)


def test_an_extra_action_is_charged(game):
    game.next()
    game.do(Attack(target="Ghoul 1", extra=True, location="head"), PLAYER)
    assert game.modifiers("ATTACK_ROLL") == {"head": -6, "extra action": -3}
    assert game["Geralt"].sta.value == -3


def test_the_gm_is_asked_who_noticed(game):
    game.do(Ambush(), PLAYER)
    with refused("Only the GM"):
        answer(game, Noticed(who=()), PLAYER)
    answer(game, Noticed(who=(game["Ghoul 2"].id,)))
    with violation("Ghoul 2 noticed"):
        game.do(Attack(target="Ghoul 2"), PLAYER)
    game.do(Attack(target="Ghoul 1"), PLAYER)
    assert game.modifiers("ATTACK_ROLL") == {"ambush": 5}


@pytest.mark.parametrize(("weapon", "blows"), [("axe", 2), ("longbow", 1), ("Лук", 1), ("heavy crossbow", 1)])
def test_a_weapons_name_says_which_rules_it_follows(game, weapon, blows):
    game.next()
    for _blow in range(blows):
        game.do(Attack(target="Ghoul 1", weapon=weapon))
    with violation("already acted"):
        game.do(Attack(target="Ghoul 1", weapon=weapon))
    assert game["Geralt"].has("unloaded") is ("crossbow" in weapon)


def test_saves_are_left_to_the_table(game):
    game.effect("Geralt", "stunned")
    game.next()
    assert (game.acting, game.whats("AT_THE_TABLE")) == ("Geralt", ["stun save"])


def test_counting_luck_does_not_make_a_sheet(game):
    game.do(Check(what="Dodge", who="Geralt", luck=2))
    answer(game, Supply(value=5), PLAYER)
    assert (game.roll("CHECK").total, game.modifiers("CHECK")) == (None, {"LUCK": 2})


def test_one_side_may_roll_while_the_other_does_not():
    game = duel()
    game.hero("Ciri", init=1)
    game.bandit_attacks(target="Ciri")
    game.defend(dice="")
    assert (game.amounts("ATTACK_WAS"), game.whats("AT_THE_TABLE")) == ([15], ["dodge"])
    game.attack(who="Ciri", dice="", force=True)
    assert game.amounts("DEFENDS") == [15]


def test_a_missing_number_is_asked_of_its_controller_once_and_the_dice_stand():
    game = duel("remove BODY")
    game.do(Attack(target="Bandit"), PLAYER, roll=[5, 5, 2, 3, 3, 3])
    assert (game.event_kinds, game.whats("NUMBER_NEEDED")) == (["NUMBER_NEEDED"], ["BODY"])
    answer(game, Supply(value=8), PLAYER)
    assert (game.roll("ATTACK_ROLL").total, game.damage) == (19, 9 + 2)
    game.attack(dice="5 2 1 1 1")
    assert game.damage == 3 + 2


def test_an_npcs_number_is_asked_of_the_gm():
    game = duel(bandit="remove REF, remove DEX")
    game.do(Attack(target="Bandit"), PLAYER, roll=[5])
    with refused("not yours"):
        answer(game, Supply(value=1), PLAYER)
    answer(game, Supply(value=10), roll=[5])
    assert game.whats("AVOIDED") == ["dodge"]
