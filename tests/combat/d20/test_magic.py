import pytest

from combat.engine.actions import Act, Check, Damage, Use
from tests.combat.d20.arena import ORC, act, duel, edit, lost, refusal

SPELLS = (
    "spell Blast Ref DC 15 2d6+1 fire half; spell Hold Will DC 15 paralysed 2 rounds 1 target 8m;"
    'spell Mist effect "hard to see" 3 rounds full-round action; spell Word Fort DC 15 1d6 free action'
)


@pytest.fixture
def game():
    game = duel(SPELLS)
    game.npc("Imp", ORC, count=3, init=5)
    return game


def test_damage_is_rolled_once_and_each_target_saves(game):
    edit(game, "Imp 2", "resists fire 5")
    edit(game, "Imp 3", "immune fire")
    game.do(Use(ability="Blast", target="Orc, Imp", dice="6 6", target_dice="12 13 13 1"))
    assert [lost(game, name) for name in ("Orc", "Imp 1", "Imp 2", "Imp 3")] == [13, 6, 1, 0]
    assert "Only a move action" in refusal(game, Use(ability="Blast", target="Orc"))


@pytest.mark.parametrize(("cover", "bonus"), [("1/4", 1), ("1/2", 2), ("3/4", 3), ("9/10", 4)])
def test_cover_helps_only_reflex_saves(game, cover, bonus):
    game.do(Damage(target="Orc", amount="4", save="Ref", dc=15, cover=cover), roll=[10])
    assert game.roll("CHECK").total == 10 + 2 + bonus
    assert "`cover` does nothing" in refusal(
        game, Damage(target="Orc", amount="4", save="Fort", dc=15, cover=cover)
    )


def test_total_cover_stops_a_spell(game):
    game.do(Use(ability="Blast", target="Orc", cover="total"), roll=[6, 6])
    assert lost(game) == 0


@pytest.mark.parametrize(("face", "held"), [(14, True), (15, False)])
def test_a_save_stops_a_condition(game, face, held):
    game.do(Use(ability="Hold", target="Orc"), roll=[face])
    assert game["Orc"].has("paralysed") == held


def test_a_spell_keeps_to_its_targets_and_its_casting_time(game):
    assert "too many targets" in refusal(game, Use(ability="Hold", target="Imp"))
    game.do(Use(ability="Mist", target="Ada"))
    assert [effect.label for effect in game["Ada"].effects] == ["hard to see"]
    assert "No action is left" in refusal(game, Act(action="move"))
    game.do(Use(ability="Word", target="Orc"), roll=[6, 11])
    assert lost(game) == 0  # a save stops all of what is not marked `half`


def test_a_spell_does_not_fit_after_a_standard_action(game):
    act(game, "standard")
    assert "Only a move action" in refusal(game, Use(ability="Hold", target="Orc"))


def test_the_dead_roll_no_saves(game):
    game.effect("Orc", "dead")
    game.do(Use(ability="Blast", target="Orc"), roll=[6, 6])
    assert (game.event_kinds, lost(game)) == (["CASTS", "SHARED_DAMAGE", "UNAFFECTED"], 0)


def test_outside_damage_ignores_reduction_and_a_save_halves_it(game):
    edit(game, "Orc", "DR 5/-")
    game.do(Damage(target="Orc, Imp 1", amount="2d6+2", save="Reflex", dc=15), roll=[3, 4, 12, 13])
    assert (lost(game), lost(game, "Imp 1")) == (9, 4)
    assert "together" in refusal(game, Damage(target="Orc", amount="5", save="Ref"))


def test_several_save_at_once_and_only_saves_heed_a_natural_1_or_20(game):
    def results(what, dc):
        game.do(Check(who="Imp", what=what, dc=dc), roll=[1, 10, 20])
        return [kind == "PASSES_DC" for kind in game.event_kinds if kind != "CHECK"]

    assert results("Fort", 2) == [False, True, True]
    assert results("Fort", 40) == [False, False, True]
    assert results("Spot", 1) == [True, True, True]
    assert results("Spot", 40) == [False, False, False]
