"""The choices of `/auto`, and the forecast's figures, on the rules alone."""

import pytest

from benchmarks.forecast import MAP, ready_made, wins_against_random
from combat.engine.actions import AddNpc, AutoPlay, ChangePool, CreateMap, Engage, PlaceTokens
from combat.engine.auto.forecast import Tally, for_the_bot, play_out
from combat.engine.auto.knowledge import is_beaten
from combat.grid.measure import distance, flank
from tests.game import Game

GAMES = pytest.mark.parametrize("ruleset", ["witcher", "d20"])
HERO = "HP 100, AC 10, Fort +0, Ref +0, Will +0, speed 6; club +0 1d4"
ORC = "HP 20, AC 12, Fort +0, Ref +0, speed 6; axe +5 1d8"


def fight(orc="", squares=None, heroes=("Ann", "Bo"), ruleset="d20", sheets=(HERO, ORC)):
    """The Orc's turn, with a friend who acts last."""
    game = Game(ruleset)
    game.npc("Orc", f"{sheets[1]}; {orc}", init=30)
    game.npc("Friend", sheets[1], init=1)
    for count, name in enumerate(heroes):
        game.hero(name, sheets[0], init=20 - count)
    if squares:
        game.do(CreateMap(width=14, height=14))
        for name, square in zip(("Orc", "Friend", *heroes), squares.split(), strict=True):
            game.do(PlaceTokens(who=name, at=square))
    game.next()
    return game


def attacked(game):
    return game.fight.combatants[game["Orc"].last_target].name


def used(game):
    return [event.text for event in game.events if event.kind in ("USES", "CASTS")]


def tally_of(game, fights):
    tally, start = Tally(), for_the_bot(game.fight, game.rules, (), game.dice)
    for _fight in range(fights):
        play_out(start, game.rules, game.dice, tally, lambda: True)
    return tally


def test_it_closes_in_attacks_with_its_best_weapon_and_ends_the_turn():
    game = fight("greataxe +5 2d8", "A1 N14 F1 N1")
    game.do(AutoPlay())
    [blow] = [event for event in game.events if event.kind == "ATTACK_ROLL"]
    assert (blow.text, attacked(game), game["Orc"].at[0], game.acting) == ("greataxe", "Ann", 4, "Ann")


def test_it_takes_the_flank():
    game = fight(squares="E1 C5 D5 N14")
    game.do(AutoPlay())
    assert flank(game["Orc"].body, game["Friend"].body, game["Ann"].body)


def test_an_archer_steps_out_of_reach_to_shoot():
    game = fight("bow +9 3d8 20m", "E5 N1 D5 N14")
    game.do(AutoPlay())
    assert distance(game["Orc"].body, game["Ann"].body) == 2
    assert ("ATTACK_ROLL" in game.event_kinds, "PROVOKES" in game.event_kinds) == (True, False)


@pytest.mark.parametrize(("friend", "breathes"), [("N14", True), ("D5", False)])
def test_it_breathes_on_several_enemies_but_on_no_friend(friend, breathes):
    game = fight("ability Breath: cone 6m, Ref DC 14 half, 3d6 fire", f"A5 {friend} E5 E6")
    game.do(AutoPlay())
    assert used(game) == ["Breath"] * breathes
    assert game["Friend"].hp.value == 20


@pytest.mark.parametrize(("hp", "temper", "heals"), [(8, "", True), (15, "", False), (8, "berserk", False)])
def test_it_heals_when_low(hp, temper, heals):
    game = fight(f"{temper}; item Potion: uses 1, 2d8 healing")
    game.do(ChangePool(target="Orc", change=f"={hp}"))
    game.do(AutoPlay())
    assert used(game) == ["Potion"] * heals


@pytest.mark.parametrize(("kind", "uses"), [("undead", True), ("animal", False)])
def test_it_uses_an_ability_only_on_a_kind_that_it_affects(kind, uses):
    game = fight("ability Bane: 1 target, only undead, 9d6 fire", sheets=(f"{HERO}; {kind}", ORC))
    game.do(AutoPlay())
    assert used(game) == ["Bane"] * uses


@pytest.mark.parametrize(("temper", "target"), [("", "Ann"), ("bully", "Bo")])
def test_a_bully_leaves_its_melee_for_the_most_hurt(temper, target):
    game = fight(temper)
    game.do(Engage(who="Orc", target="Ann"))
    game.do(ChangePool(target="Bo", change="=10"))
    game.do(AutoPlay())
    assert attacked(game) == target


def test_it_knows_health_only_as_a_word():
    """Both are hurt, and nothing else tells them apart, so the first is chosen whoever has fewer HP."""
    for fewer in ("Ann", "Bo"):
        game = fight("bully")
        game.do(ChangePool(target="party", change="=90"))
        game.do(ChangePool(target=fewer, change="=60"))
        game.do(AutoPlay())
        assert attacked(game) == "Ann"


def test_a_coward_runs_for_the_edge_and_is_gone():
    game = fight("coward", "G7 N14 J7 N1")
    game.do(ChangePool(target="Orc", change="=5"))
    game.do(AutoPlay())
    assert distance(game["Orc"].body, game["Ann"].body) >= 3 + 6
    for _turn in range(2):
        game.next(3)
        game.do(AutoPlay())
    assert ([c.name for c in game.fight.order()], game.acting) == (["Ann", "Bo", "Friend"], "Ann")


@pytest.mark.parametrize(("sta", "left"), [(30, 23), (9, 5), (8, 8)])
def test_it_keeps_sta_for_defence(sta, left):
    """With plenty, it casts for 7, its Vigor. It keeps 5, and 3 STA of fire is worth less than its club."""
    sheet = "REF 6, DEX 6, BODY 6, WILL 6, HP 200, Vigor 7, Melee 5; club 4d6 Melee ROF 1"
    game = fight("spell Flame: cost 1-7, dodge, 1d6 per STA", ruleset="witcher", sheets=(sheet, sheet))
    game.do(ChangePool(target="Orc", change=f"={sta}", stamina=True))
    game.do(AutoPlay(), roll=[5])
    assert game["Orc"].sta.value == left


@GAMES
@pytest.mark.parametrize("setup", [(), MAP], ids=["no map", "map"])
def test_every_ready_made_creature_fights_to_an_end_with_no_refusal(ruleset, setup):
    """`play_out` lets a refusal or a question through, and a lapsed action shows as an undecided fight."""
    for seed, (name, sheet) in enumerate(ready_made(Game(ruleset)).items()):
        game = Game(ruleset, seed)
        game.do(AddNpc(name=name, sheet=sheet, count=2, group=True, side="party"))
        game.do(AddNpc(name="Foe", sheet=ready_made(game)["Bear"]))
        for action in setup:
            game.do(
                action
                if not isinstance(action, PlaceTokens)
                else PlaceTokens(who=action.who, at=action.at[:2])
            )
        tally = tally_of(game, 1)
        assert (tally.fights, tally.undecided) == (1, 0), name


@GAMES
def test_two_like_sides_come_out_even(ruleset):
    """Acting first is worth something, so each side does in half of the fights."""
    wins = 0
    for first in ("party", "enemies"):
        game = Game(ruleset)
        for side in ("party", "enemies"):
            game.npc(
                f"Guard of the {side}", sheet=ready_made(game)["Guard"], side=side, init=10 + (side == first)
            )
        wins += tally_of(game, 100).wins
    share, margin = Tally(fights=200).share(wins)
    assert abs(share - 0.5) <= margin < 0.08


def test_a_duel_agrees_with_its_exact_odds():
    """One hit ends it. Ann hits on 11 or more and strikes first; the Orc hits on 16 or more."""
    game = Game("d20")
    game.hero("Ann", "HP 1, AC 16; club +0 damage 20", init=20)
    game.npc("Orc", "HP 1, AC 11; axe +0 damage 20", init=10)
    tally = tally_of(game, 1000)
    exact = 0.5 / (1 - 0.5 * 0.75)
    share, margin = tally.share(tally.wins)
    assert abs(share - exact) <= margin < 0.03
    assert (tally.fates[1].falls, tally.fates[1].hp_left) == (1000 - tally.wins, tally.wins)
    assert tally.rounds[1] == pytest.approx(1000 * (1 - 0.5 * 0.75), abs=40)


@GAMES
def test_the_bot_beats_random_play(ruleset):
    assert wins_against_random(ruleset, 8) >= 7


@pytest.mark.parametrize(("damage", "beaten"), [(70, False), (71, True)])
def test_one_that_regenerates_is_beaten_once_it_would_lie_for_over_a_minute(damage, beaten):
    game = fight("regeneration 5 (fire)")  # with 20 HP, and 50 to be healed in ten rounds
    game.do(ChangePool(target="Orc", change=f"-{damage}", kind="subdual"))
    assert is_beaten(game.rules, game["Orc"]) == beaten
