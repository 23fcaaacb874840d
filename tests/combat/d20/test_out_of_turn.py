"""Ready, delay, refocus and attacks of opportunity."""

import pytest

from combat.engine.actions import Act, Attack, Disengage, Engage, Next, Supply, Use
from combat.engine.questions import NeedsChoice
from tests.combat.d20.arena import FIGHTER, ORC, act, attack, buttons, duel, edit, lost, press, refusal
from tests.game import OTHER_PLAYER, PLAYER


@pytest.fixture
def trio(game):
    game.hero("Ada", f"Init +3, {FIGHTER}")
    game.npc("Orc", ORC)
    game.hero("Bo", FIGHTER, init=5, by=OTHER_PLAYER)
    game.next()
    return game


@pytest.fixture
def melee():
    game = duel("spell Dart 1d4 force; spell Word 1d4 free action")
    game.do(Engage(target="Orc"))
    return game


def order(game):
    return [combatant.name for combatant in game.fight.order()]


def test_a_readied_turn_interrupts_and_the_other_goes_on_with_what_it_had_left(trio):
    assert "trigger" in refusal(trio, Act(action="ready"))
    act(trio, "ready", detail="it comes near")
    assert "Only a move action" in refusal(trio, Act(action="standard"))
    trio.next()
    act(trio, "standard")
    assert "not yours" in refusal(trio, buttons(trio)["Readied action: Ada"].action, by=OTHER_PLAYER)
    press(trio, "Readied action: Ada", by=PLAYER)
    attack(trio, 15, 4)
    trio.do(Next(), PLAYER)
    assert (trio.acting, lost(trio)) == ("Orc", 7)
    assert "Only a move action" in refusal(trio, Act(action="standard"))
    assert "no readied action" in refusal(trio, Act(who="Ada", action="trigger"))
    trio.next(2)
    assert (trio.acting, order(trio)) == ("Ada", ["Ada", "Orc", "Bo"])


def test_a_readied_action_interrupts_a_readied_action(trio):
    for _turn in range(2):
        act(trio, "ready", detail="anything")
        trio.next()
    act(trio, "trigger", who="Ada")
    act(trio, "step")
    act(trio, "trigger", who="Orc")
    assert "readied turn" in refusal(trio, Act(action="ready", detail="again"))
    assert "readied turn" in refusal(trio, Act(action="delay"))
    trio.next()
    assert trio.acting == "Ada"
    assert "After a 1 m step" in refusal(trio, Act(action="move"))
    trio.next()
    assert trio.acting == "Bo"


def test_a_readied_action_lapses_at_the_next_turn(trio):
    act(trio, "ready", detail="anything")
    trio.next(2)
    assert "Readied action: Ada" in buttons(trio)
    trio.next(2)
    assert "Readied action: Ada" not in buttons(trio)


def test_one_who_delays_comes_back_between_two_turns_and_keeps_that_place(trio):
    act(trio, "delay")
    press(trio, "act now: Ada", by=PLAYER)
    assert trio.acting == "Orc"
    trio.next()
    act(trio, "full-round")
    assert (trio.acting, order(trio)) == ("Ada", ["Orc", "Ada", "Bo"])
    trio.next(2)
    assert (trio.fight.round, trio.acting) == (2, "Orc")


def test_a_delayed_turn_is_lost_at_the_old_place(trio):
    act(trio, "delay")
    trio.next(2)
    assert (trio.acting, "WAIT_LAPSED" in trio.event_kinds, order(trio)) == (
        "Ada",
        True,
        ["Ada", "Orc", "Bo"],
    )
    trio.next()
    assert "not waiting" in refusal(trio, Act(who="Ada", action="act now"))


def test_only_an_untouched_turn_is_delayed(trio):
    act(trio, "step")
    assert "untouched" in refusal(trio, Act(action="delay"))


def test_the_stunned_do_not_cut_in(trio):
    act(trio, "delay")
    act(trio, "ready", detail="anything")
    trio.next()
    trio.effect("Ada, Orc", "stunned")
    assert "stunned" in refusal(trio, Act(who="Ada", action="act now"))
    assert "stunned" in refusal(trio, Act(who="Orc", action="trigger"))
    assert not {"act now: Ada", "Readied action: Orc"} & buttons(trio).keys()


def test_refocusing_moves_the_count_from_the_next_round(trio):
    act(trio, "refocus")
    assert "No action is left" in refusal(trio, Act(action="move"))
    trio.next(2)
    assert trio["Ada"].place.count == 20
    trio.next()
    assert (trio.acting, trio["Ada"].place.count) == ("Ada", 23)


def test_one_who_is_delaying_can_refocus_at_once(trio):
    act(trio, "delay")
    press(trio, "refocus: Ada", by=PLAYER)
    trio.next(2)
    assert (trio["Ada"].place.count, "WAIT_LAPSED" in trio.event_kinds) == (23, False)


@pytest.mark.parametrize("activity", ["ready", "delay", "refocus"])
def test_the_coming_turn_can_be_declared_during_anothers(trio, activity):
    trio.do(Act(action=activity, detail="anything" if activity == "ready" else ""), OTHER_PLAYER)
    trio.next(2)
    bo = trio["Bo"]
    done = {"ready": bo.has("readied"), "delay": bo.waiting, "refocus": bo.place.count == 20 + 2}
    assert (trio.fight.round, [name for name in done if done[name]]) == (2, [activity])


def test_that_button_is_for_ones_own_and_lets_the_gm_choose(trio):
    press(trio, "Coming turn: delay", by=OTHER_PLAYER)
    assert trio["Bo"].has("next turn declared")
    with pytest.raises(NeedsChoice) as asked:
        press(trio, "Coming turn: delay")
    assert [name for name, _id in asked.value.choice.options] == ["Orc", "Bo"]
    assert "waiting for their turn" in refusal(trio, buttons(trio)["Coming turn: delay"].action, by=PLAYER)


def test_a_declared_turn_that_no_longer_fits_is_played_as_usual(trio):
    act(trio, "refocus", who="Orc")
    trio.effect("Orc", "slow")
    trio.next()
    assert trio.acting == "Orc"


@pytest.mark.parametrize(
    ("action", "provokes"),
    [
        (Act(action="move"), True),
        (Disengage(), True),
        (Attack(target="Orc", weapon="bow"), True),
        (Use(ability="Dart", target="Orc"), True),
        (Use(ability="Word", target="Orc"), False),
        (Act(action="step"), False),
        (Act(action="withdraw"), False),
        (Act(action="move action"), False),
        (Attack(target="Orc"), False),
    ],
)
def test_what_provokes(melee, action, provokes):
    melee.do(action, PLAYER)
    assert ("attack of opportunity: Orc" in buttons(melee)) == provokes


def test_a_step_takes_an_archer_out_of_melee(melee):
    act(melee, "step")
    attack(melee, 15, 4, weapon="bow")
    assert lost(melee) == 4


def test_withdrawing_takes_the_whole_turn(melee):
    start = melee.fight
    act(melee, "withdraw")
    assert "No action is left" in refusal(melee, Act(action="move action"))
    melee.fight = start
    act(melee, "standard")
    assert "whole turn" in refusal(melee, Act(action="withdraw"))


def test_a_shot_waits_for_the_answer(melee):
    attack(melee, weapon="bow")
    assert "let pass first" in refusal(melee, Act(action="move action"), by=PLAYER)
    assert "waiting for an answer" in refusal(melee, Next(), by=PLAYER)
    assert "not yours" in refusal(melee, buttons(melee)["attack of opportunity: Orc"].action, by=PLAYER)
    press(melee, "attack of opportunity: Orc", roll=[14, 5, 11, 6])
    assert (lost(melee, "Ada"), lost(melee), melee.fight.decisions) == (7, 6, ())
    assert "Only a move action" in refusal(melee, Act(action="standard"))


def test_a_spell_is_lost_with_its_caster(melee):
    edit(melee, "Ada", "HP 5")
    melee.do(Use(ability="Dart", target="Orc"))
    melee.do(Attack(), roll=[14, 5])  # a plain attack takes up the offer
    assert (melee.event_kinds[-1], lost(melee)) == ("LAPSED", 0)


def test_an_offer_that_was_let_pass_comes_again_at_the_next_provocation(melee):
    attack(melee, weapon="bow")
    press(melee, "let it pass: Orc", roll=[1])
    act(melee, "move")
    assert "PROVOKES" in melee.event_kinds


def test_it_does_not_draw_the_mover_back_into_melee(melee):
    act(melee, "move")
    press(melee, "attack of opportunity: Orc", roll=[1])
    assert (melee["Ada"].engaging, melee["Orc"].engaging) == ((), ())


def test_other_offers_end_when_the_provoker_falls(trio):
    edit(trio, "Orc", "HP 3")
    trio.next(4)
    trio.do(Engage(target="party"))
    act(trio, "move")
    press(trio, "attack of opportunity: Ada", by=PLAYER, roll=[15, 4])
    assert not trio.fight.decisions


def test_an_offer_waits_out_a_readied_turn(trio):
    act(trio, "ready", detail="it moves")
    trio.next()
    trio.do(Engage(target="Ada"))
    act(trio, "move")
    act(trio, "trigger")
    trio.do(Attack(target="Orc"), PLAYER, roll=[1])
    assert "SEIZES" not in trio.event_kinds
    trio.next()
    assert "attack of opportunity: Ada" in buttons(trio)


@pytest.mark.parametrize(
    ("stats", "flat_footed", "allowed"),
    [
        ("", False, 1),
        ("", True, 0),
        ("uncanny dodge", True, 1),
        ("Combat Reflexes", True, 4),
        ("Combat Reflexes, Dex 8", False, 1),
    ],
)
def test_how_many_a_round(stats, flat_footed, allowed):
    game = duel(orc=stats, flat_footed=flat_footed)
    seize = Attack(who="Orc", style="opportunity")
    for _blow in range(allowed):
        game.do(seize, roll=[1])
    assert ("no attack of opportunity left" if allowed else "flat-footed") in refusal(game, seize)
    game.next(2)
    game.do(seize, roll=[1])
    assert "SEIZES" in game.event_kinds


def test_combat_reflexes_asks_for_dex_when_it_comes_to_matter():
    game, seize = duel(orc="Combat Reflexes, remove Dex"), Attack(who="Orc", style="opportunity")
    game.do(seize, roll=[1])
    game.do(seize)
    game.do(Supply(value=12), serial=game.fight.decisions[0].serial, roll=[1])
    assert "no attack of opportunity left" in refusal(game, seize)


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (Attack(who="Orc", cover="1/2", style="opportunity"), "Half cover or better"),
        (Attack(who="Ada", target="Orc", style="opportunity"), "during someone else"),
    ],
)
def test_what_prevents_one(action, why):
    assert why in refusal(duel(), action)
