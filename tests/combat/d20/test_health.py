import pytest

from combat.d20.state import wear_of
from combat.engine.actions import Act, Attack, ChangePool, Engage, Use
from tests.combat.d20.arena import act, attack, duel, lost, press, refusal


def hp(game, change, target="Ada", kind="", roll=()):
    game.do(ChangePool(target=target, change=change, kind=kind), roll=roll)


def state(game, name="Ada"):
    return game[name].hp.value, {effect.name for effect in game[name].effects}


@pytest.mark.parametrize(
    ("stats", "left", "conditions"),
    [
        ("", 1, set()),
        ("", 0, {"disabled"}),
        ("", -1, {"dying"}),
        ("", -9, {"dying"}),
        ("", -10, {"dead"}),
        ("undead", 0, {"dead"}),
        ("construct", 0, {"dead"}),
    ],
)
def test_what_low_hp_means(stats, left, conditions):
    game = duel(stats)
    hp(game, f"-{40 - left}" if left > -10 else "=-10")
    assert state(game) == (left, conditions)


@pytest.mark.parametrize(("stats", "condition"), [("", "out of the fight"), ("makes saves", "dying")])
def test_an_npc_below_0_is_out_unless_it_is_marked_to_roll(stats, condition):
    game = duel(orc=stats)
    hp(game, "=-1", "Orc")
    assert state(game, "Orc") == (-1, {condition})


@pytest.mark.parametrize(
    ("start", "face", "after"),
    [(-1, 10, (-1, {"stable"})), (-1, 11, (-2, {"dying"})), (-9, 11, (-10, {"dead"}))],
)
def test_the_dying_roll_on_their_own_turn(start, face, after):
    game = duel()
    game.next()
    hp(game, f"={start}")
    game.next(roll=[face])
    assert (state(game), game.acting) == (after, "Orc")


def test_any_healing_stabilises_and_a_new_wound_undoes_it():
    game = duel()
    hp(game, "-45")
    hp(game, "+1")
    game.next(2)
    assert state(game) == (-4, {"stable"})
    hp(game, "-1")
    assert state(game) == (-5, {"dying"})
    hp(game, "+6")
    assert state(game) == (1, set())


@pytest.mark.parametrize(("face", "condition"), [(11, "stable"), (10, "dying")])
def test_heal_dc_15_stabilises(face, condition):
    game = duel("Heal +4")
    game.hero("Bo", hp="-3/10", init=5)
    game.do(Act(action="stabilise"), roll=[face])
    assert game["Bo"].has(condition)
    assert "Only a move action" in refusal(game, Act(action="standard"))


def test_a_strenuous_act_costs_the_disabled_1_hp():
    game = duel()
    game.effect("Ada", "haste")
    hp(game, "-40")
    act(game, "move")
    assert game["Ada"].hp.value == 0
    attack(game, 15, 4)
    assert (state(game), lost(game)) == ((-1, {"dying", "haste"}), 7)


def test_the_disabled_finish_a_charge_before_they_fall():
    game = duel()
    game.npc("Wolf", "AC 10, uncanny dodge; bite +0 1d4", init=5)
    game.do(Engage(target="Wolf"))
    hp(game, "-40")
    game.do(Attack(target="Orc", style="charge"))
    press(game, "let it pass: Wolf", roll=[15, 4])
    assert (state(game)[0], lost(game)) == (-1, 7)


def test_the_disabled_can_ready_or_heal_themselves_unharmed():
    game = duel("spell Cure 1d8 healing")
    game.effect("Ada", "haste")
    hp(game, "-40")
    act(game, "ready", detail="it comes")
    game.do(Use(ability="Cure", target="Ada"), roll=[3])
    assert game["Ada"].hp.value == 3


def test_temporary_hp_go_first_and_are_not_healed():
    game = duel()
    hp(game, "-10")
    hp(game, "+8", kind="temporary")
    hp(game, "+5", kind="temporary")
    hp(game, "-6")
    hp(game, "+20")
    assert (game["Ada"].hp.value, wear_of(game["Ada"]).temporary) == (40, 2)
    hp(game, "-6")
    assert (game["Ada"].hp.value, wear_of(game["Ada"]).temporary) == (36, 0)


def test_subdual_damage_is_its_own_total():
    game = duel()
    hp(game, "-39", kind="subdual")
    assert state(game) == (40, set())
    hp(game, "-1")
    assert state(game) == (39, {"staggered"})
    hp(game, "-1", kind="subdual")
    assert state(game) == (39, {"unconscious"})
    hp(game, "+1")
    assert state(game) == (40, set())


@pytest.mark.parametrize(("stats", "subdual"), [("", 7), ("undead", 0)])
def test_a_subdual_blow_takes_no_hp(stats, subdual):
    game = duel(orc=stats)
    attack(game, 15, 4, situation="subdual")
    assert (lost(game), wear_of(game["Orc"]).subdual) == (0, subdual)


@pytest.mark.parametrize(
    ("stats", "change", "save", "dead"),
    [
        ("", "-49", [], False),
        ("", "-50", [11], False),
        ("", "-50", [10], True),
        ("Fort +30", "-50", [1], True),
        ("Fort -10", "-50", [20], False),
        ("undead", "-50", [], False),
    ],
)
def test_massive_damage(stats, change, save, dead):
    game = duel(orc=stats)
    hp(game, change, "Orc", roll=save)
    assert (game["Orc"].has("dead"), "CHECK" in game.event_kinds) == (dead, bool(save))
