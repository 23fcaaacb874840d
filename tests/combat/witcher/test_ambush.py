import pytest

from combat.engine.actions import Ambush, Use
from tests.combat.witcher.arena import BANDIT, GERALT, duel, refused, violation
from tests.game import OTHER_PLAYER, PLAYER

STOPPED = "10 10 9"


@pytest.fixture
def game():
    """Stealth 11 + 5 against Awareness 8 + 7 and 8 + 8: the Bandit misses it, and the Lookout ties."""
    game = duel("spell Flame cost 1 dodge 1d6", begin=False)
    game.npc("Lookout", BANDIT, init=25)
    game.do(Ambush(), PLAYER, roll=[5, 8, 7])
    return game


def bonus(game, target="Bandit", **options):
    game.attack(target, target_dice=STOPPED, **options)
    return game.roll("ATTACK_ROLL").total - 19


def test_each_enemy_rolls_once_in_turn_order_and_a_tie_is_noticed(game):
    verdicts = [(event.who.name, event.kind) for event in game.events if event.kind in ("NOTICES", "UNAWARE")]
    assert verdicts == [("Lookout", "NOTICES"), ("Bandit", "UNAWARE")]


def test_the_opening_is_one_attack_action_at_one_who_did_not_notice(game):
    with violation("Lookout noticed"):
        game.attack("Lookout")
    for activity in ("move", "aim", "other action"):
        with violation("one attack action"):
            game.act(activity)
    assert [bonus(game), bonus(game)] == [5, 5]
    with violation("no extra action"):
        game.attack(extra=True)


def test_a_spell_can_be_the_opening_and_shows_its_bonus(game):
    with violation("Lookout noticed"):
        game.do(Use(ability="Flame", target="Lookout"))
    with violation("one attack action"):
        game.do(Use(ability="Flame", target="Geralt"))
    game.do(Use(ability="Flame", target="Bandit", dice="5"))
    assert (game.roll("AGAINST").total, game.modifiers("AGAINST")["ambush"]) == (20, 5)


def test_the_bonus_holds_against_the_unaware_until_the_end_of_round_1(game):
    game.next()
    assert (game.fight.round, game.acting) == (1, "Lookout")
    game.next()
    assert [bonus(game), bonus(game, "Lookout")] == [5, 0]
    game.next(3)
    assert (game.fight.round, bonus(game)) == (2, 0)


def test_the_bonus_adds_to_that_for_vision(game):
    assert bonus(game, situation="from behind") == 8


def test_the_opening_is_a_round_of_its_own_for_defences(game):
    bonus(game)
    game.next(2)
    bonus(game)
    assert game["Bandit"].sta.value == 30


def test_a_warning_is_free_and_ends_the_bonus(game):
    with violation("noticed nothing"):
        game.act("warn", who="Bandit")
    game.next()
    game.act("warn")
    game.act("other action")
    game.next()
    assert bonus(game) == 0


def test_the_gm_may_say_that_there_was_time_to_warn(game):
    game.act("warn", who="Lookout")
    assert not game["Bandit"].unaware_of


def test_a_latecomer_is_aware(game):
    game.npc("Thug", BANDIT, init=1)
    game.next(2)
    assert bonus(game, "Thug") == 0


def test_allies_may_join_the_ambush_until_it_is_sprung(game):
    game.hero("Ciri", GERALT, init=3, by=OTHER_PLAYER)
    game.hero("Eskel", GERALT, init=2, by=OTHER_PLAYER)
    game.do(Ambush(who="Ciri"), OTHER_PLAYER, roll=[6])  # 17, against the checks already made
    assert game.acting == "Geralt, Ciri"
    assert bonus(game, "Lookout", who="Ciri") == 5
    with violation("all checks come before"):
        game.do(Ambush(who="Eskel"))


def test_only_whoever_opens_the_fight_can_ambush(game):
    with violation("Only whoever opens"):
        game.do(Ambush(who="Bandit"))
    with refused("this fight has begun"):
        duel().do(Ambush(who="Geralt"))


def test_one_whom_everybody_notices_has_no_opening():
    game = duel(begin=False)
    game.do(Ambush(), PLAYER, roll=[2, 9])
    with violation("has not begun"):
        game.attack(who="Geralt")
