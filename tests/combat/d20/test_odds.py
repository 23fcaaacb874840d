import pytest

from combat.engine.actions import Attack
from combat.engine.attack.odds import Matchup
from combat.engine.secrets.views import NpcDetail, players_view
from combat.refusals import Refusal
from tests.combat.d20.arena import duel, lost


def odds(game, weapon=0, fight=None, **supposed):
    ada, orc = (fight or game.fight).combatants.values()
    matchup = Matchup(fight or game.fight, ada, orc, game.rules.weapons_of(ada)[weapon], **supposed)
    return {each.way: ([round(c, 6) for c in each.chances], each.damage) for each in game.rules.odds(matchup)}


def simulate(game, style, runs):
    """How often each blow of the action hit, and the mean damage of the whole."""
    start, hits, damage = game.fight, {}, 0
    for _run in range(runs):
        game.fight, blow = start, 0
        while not blow or game.fight.progress(game["Ada"]).mid_attack:
            game.do(Attack(who=1, target=2, style=style))
            hits[blow] = hits.get(blow, 0) + ("HIT" in game.event_kinds or "CRITICAL" in game.event_kinds)
            blow += 1
        damage += lost(game)
    game.fight = start
    return [count / runs for count in hits.values()], damage / runs


def test_a_sword_against_ac_16():
    # +7 hits on 9 (60%), +2 on 14 (35%), a charge on 7 (70%). A tenth of all rolls threaten; 1d8+3 is 7.5.
    assert odds(duel()) == {
        "single": ([0.6], pytest.approx(7.5 * 0.6 * 1.1)),
        "full attack": ([0.6, 0.35], pytest.approx(7.5 * 0.95 * 1.1)),
        "charge": ([0.7], pytest.approx(7.5 * 0.7 * 1.1)),
    }


def test_a_bow_has_no_charge():
    assert list(odds(duel(), weapon=1)) == ["single", "full attack"]


@pytest.mark.parametrize(("armour_class", "chance", "critical"), [(50, 0.05, 0.05 * 0.05), (2, 0.95, 0.095)])
def test_a_natural_20_hits_and_a_natural_1_misses(armour_class, chance, critical):
    expected = ([chance], pytest.approx(7.5 * (chance + critical)))
    assert odds(duel(orc=f"AC {armour_class}"))["single"] == expected


def test_reduction_takes_no_roll_below_nothing():
    # 1d8+3 less 8 leaves 1, 2 or 3 on the three highest faces, and the undead suffer no criticals.
    assert odds(duel(orc="DR 8/-, undead"))["single"][1] == pytest.approx(0.6 * 6 / 8)


def test_a_player_supposes_the_numbers_that_are_secret():
    game = duel(orc="DR 3/-")
    view = players_view(game.fight, NpcDetail.WORDS)
    with pytest.raises(Refusal, match="`defence`"):
        odds(game, fight=view)
    assert odds(game, fight=view, defence=16, armour=3) == odds(game)


def test_there_are_no_odds_without_a_weapon():
    with pytest.raises(Refusal, match="need a weapon"):
        odds(duel("remove sword, remove bow"), defence=15)


def test_the_odds_agree_with_the_real_attack():
    game = duel("sword +9/+4 1d8+3 17-20/x3 fire 1d6", "HP 900, Fort +50, DR 5/silver, resists fire 3")
    game.effect("Orc", "invisible")
    game.effect("Ada", "sickened")
    chances, damage = odds(game)["full attack"]
    rolled_chances, rolled_damage = simulate(game, "full attack", 1500)
    # Three standard errors of so many runs.
    assert rolled_chances == pytest.approx(chances, abs=0.036)
    assert rolled_damage == pytest.approx(damage, abs=0.3)
