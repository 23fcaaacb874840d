import pytest

from combat.engine.actions import Engage
from combat.engine.attack.odds import Matchup
from combat.engine.secrets.views import NpcDetail, players_view
from combat.witcher.health.locations import Location
from tests.combat.witcher.arena import GERALT, duel, refused
from tests.combat.witcher.simulation import MATCHUPS, gaps, prospects


@pytest.mark.parametrize(
    ("matchup", "way"),
    [("plain", "fast"), ("monster", "strong"), ("arm block", Location.TORSO), ("shot", Location.HEAD)],
)
def test_the_odds_agree_with_the_real_attack(matchup, way):
    assert gaps(MATCHUPS[matchup](), way, 1200)[2] < 4


def test_a_stunned_target_worked_out_in_full():
    """Base 14 against 10, with a fixed 10 damage. Only a fumble of 4 or more misses: 0.1 × 0.7."""
    game = duel("sword damage 10 Swordsmanship")
    game.effect("Bandit", "stunned")
    odds = prospects(game)
    assert odds["fast"].chances == pytest.approx([0.93, 0.93], abs=1e-5)
    # At the torso, base 13: plain on 2 and 3 and fumbles of 1 and 2; then 4-6, 7-9, 11, and 12 or more.
    damage = 0.22 * 10 + 0.3 * 13 + 0.3 * 15 + 0.01 * 18 + 0.09 * 20
    assert odds["torso"].damage == pytest.approx(2 * damage, abs=1e-3)


@pytest.mark.parametrize(
    ("weapon", "styles"), [(0, {"fast": 2, "strong": 1}), (1, {"fast": 1, "strong": 1}), (2, {"single": 1})]
)
def test_the_ways_to_attack(weapon, styles):
    odds = prospects(duel(bandit="beast, tail"), weapon)
    assert list(odds) == [*styles, "head", "torso", "right limb", "left limb", "tail or wing"]
    assert {style: len(odds[style].chances) for style in styles} == styles


def test_the_attacker_counts_among_those_who_surround():
    game = duel()
    game.hero("Ciri", GERALT, init=1)
    game.do(Engage(who="Ciri", target="Bandit"))
    assert prospects(game)["fast"].chances == prospects(duel(bandit="Dodge 3"))["fast"].chances


def test_a_player_supposes_the_secret_numbers():
    game = duel(bandit="SP 5")
    known = prospects(game)
    game.fight = players_view(game.fight, NpcDetail.WORDS)
    with refused("`defence`"):
        prospects(game)
    assert prospects(game, defence=10, armour=5) == known
    assert not game["Bandit"].sheet.numbers


def test_an_attacker_with_no_sheet_has_no_odds():
    game = duel()
    game.hero("Ciri", init=1)
    with refused("Ciri has no stats"):
        game.rules.odds(
            Matchup(game.fight, game["Ciri"], game["Bandit"], game.rules.weapons_of(game["Ciri"])[0])
        )
