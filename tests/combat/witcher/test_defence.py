"""The five defences, what they cost, who is asked, and being surrounded."""

import pytest

from combat.engine.actions import Attack, Disengage, Engage, Next
from combat.engine.questions import NeedsChoice
from combat.witcher.state import counts_of
from tests.combat.witcher.arena import BANDIT, duel, refused, violation
from tests.game import PLAYER

SHIELD = "buckler 1d6 shield reliability 2"
MISSILES = "sling 1d6 Archery; dart 1d6 Athletics"


@pytest.mark.parametrize(
    ("defence", "options", "total"),
    [
        ("dodge", {}, 18),
        ("reposition", {}, 16),
        ("block", {}, 19),
        ("block", {"weapon": "buckler"}, 15),
        ("arm block", {}, 16),
        ("parry", {}, 16),
    ],
)
def test_what_each_defence_rolls(defence, options, total):
    game = duel(f"sword 3d6 Swordsmanship accuracy 2; {SHIELD}")
    game.bandit_attacks("2")
    game.defend(defence, **options)
    assert game.roll("CHECK").total == total


@pytest.mark.parametrize(
    ("weapon", "gear", "possible"),
    [
        ("club", "", "dodge, reposition, block, parry, arm block, no defence"),
        ("sling", "", "dodge, reposition, no defence"),
        ("sling", SHIELD, "dodge, reposition, block, no defence"),
        ("dart", "", "dodge, reposition, parry, no defence"),
        ("dart", SHIELD, "dodge, reposition, block, parry, no defence"),
    ],
)
def test_what_answers_what(weapon, gear, possible):
    game = duel(gear, MISSILES)
    game.bandit_attacks(weapon=weapon)
    labels = possible.replace("block,", "block with buckler,", 1) if gear else possible
    assert game.buttons[: possible.count(",") + 1] == labels.split(", ")
    with violation(f"Possible: {possible}."):
        game.defend("resist magic")


def test_a_parry_staggers_and_costs_no_reliability():
    game = duel()
    game.bandit_attacks()
    game.defend("parry")
    assert (game.conditions("Bandit"), game["Geralt"].wear) == ({"staggered"}, None)


def test_parrying_a_thrown_weapon_is_at_minus_5():
    game = duel(bandit=MISSILES)
    game.bandit_attacks("2", weapon="dart")
    game.defend("parry")
    assert game.roll("CHECK").total == 14


def test_a_block_costs_1_reliability_and_at_0_the_item_is_useless():
    game = duel(SHIELD)
    for kind in ("WEAPON_WORN", "BROKEN"):
        game.bandit_attacks()
        game.defend("block", weapon="buckler")
        assert kind in game.event_kinds
    game.bandit_attacks()
    with violation("buckler can't stop this blow"):
        game.defend("block", weapon="buckler")
    with violation("buckler is broken"):
        game.attack(weapon="buckler")


@pytest.mark.parametrize(("lost", "arm"), [("", "left arm"), ("left arm", "right arm")])
def test_an_arm_block_takes_the_hit_on_the_arm(lost, arm):
    game = duel()
    if lost:
        game.effect("Geralt", "lost arm", location=lost)
    game.bandit_attacks("5 4 5")
    game.defend("arm block")
    assert (game.whats("HIT_AT"), game.damage) == ([arm], 4)


def test_the_first_defence_of_a_round_is_free_and_each_further_one_costs_1():
    game = duel()
    for left in (30, 29, 28):
        game.bandit_attacks()
        game.defend()
        assert game["Geralt"].sta.value == left
    game.next(2)
    game.bandit_attacks()
    game.defend()
    assert game["Geralt"].sta.value == 28


@pytest.mark.parametrize(("modifier", "level"), [(-5, None), (-4, []), (1, []), (2, ["simple"])])
def test_with_no_defence_the_attack_must_beat_10(modifier, level):
    game = duel()
    game.bandit_attacks(modifier=modifier)
    game.defend("no defence", dice="")
    assert "MISS" in game.event_kinds if level is None else game.whats("CRITICAL") == level
    assert counts_of(game["Geralt"]).defences == 0


@pytest.mark.parametrize(("stats", "defence"), [("Athletics 5", "dodge"), ("Athletics 6", "reposition")])
def test_an_npc_answers_at_once_with_the_higher_of_dodge_and_reposition(stats, defence):
    game = duel(bandit=stats)
    game.attack(dice="2", target_dice="9")
    assert (game.whats("AVOIDED"), game.fight.decisions) == ([defence], ())


def test_a_standing_defence_answers_at_once_and_can_be_dropped():
    game = duel(bandit=MISSILES)
    game.defend("block", dice="", standing=True, by=PLAYER)
    game.bandit_attacks(target_dice="5")
    assert game.whats("AVOIDED") == ["block"]
    game.bandit_attacks(target_dice="5", weapon="sling")
    assert game.whats("AVOIDED") == ["dodge"]
    game.defend("block", dice="", standing=False, by=PLAYER)
    game.bandit_attacks()
    assert len(game.fight.decisions) == 1


def test_the_last_point_of_stamina_is_never_spent_unasked():
    game = duel()
    game.edit("Geralt", sta="1/30")
    game.defend(dice="", who="Geralt", standing=True)
    game.bandit_attacks(target_dice="5")
    game.bandit_attacks()
    with refused("That costs 1 STA, and Geralt has 1", NeedsChoice):
        game.defend()
    game.defend(confirmed=True)
    assert (game.whats("AVOIDED"), game.conditions("Geralt")) == (["dodge"], {"exhausted"})


def test_an_npc_keeps_its_last_point():
    game = duel()
    game.edit("Bandit", sta="1/30")
    game.attack(target_dice="9")
    game.attack(dice="2", target_dice="")
    assert (game.roll("TO_BEAT").total, game["Bandit"].sta.value) == (10, 1)


def test_an_unanswered_attack_holds_the_turn_until_the_gm_settles_it():
    game = duel()
    game.bandit_attacks()
    with refused("waiting for an answer"):
        game.do(Next(), PLAYER)
    game.next(roll=[5])
    assert (game.whats("AVOIDED"), game.acting, game.fight.decisions) == (["dodge"], "Geralt", ())


def test_one_who_is_stunned_by_a_blow_is_not_asked_about_the_next():
    game = duel()
    game.bandit_attacks("10 5 3 4 1 1")
    game.bandit_attacks("2 2 1 1")
    game.defend(dice="5 6")
    assert (game.roll("TO_BEAT").total, game.fight.decisions) == (10, ())
    assert game.conditions("Geralt") == {"foreign object"}


def pack(*, group, stats=""):
    game = duel(begin=False)
    for number in () if group else (1, 2, 3, 4):
        game.npc(f"Ghoul {number}", stats or BANDIT, init=40 - number)
    if group:
        game.npc("Ghoul", stats or BANDIT, init=30, count=4, group=True)
    game.next()
    return game


def penalty(game, who, **options):
    game.bandit_attacks("2", who=who, **options)
    game.defend()
    return game.roll("CHECK").total - 18


def test_four_ghouls_arriving_one_by_one():
    game, penalties = pack(group=False), []
    for _round in range(2):
        for number in (1, 2, 3, 4):
            penalties.append(penalty(game, f"Ghoul {number}"))
            game.next()
        game.next(2)
    assert penalties == [0, -1, -2, -3, -3, -3, -3, -3]


def test_a_group_surrounds_from_its_first_blow_and_is_answered_at_once():
    game = pack(group=True)
    game.do(Attack(who="Ghoul", target="Geralt"), roll=[2] * 8)
    assert "dodge against all 8 blows (7 STA)" in game.buttons
    game.defend(every=True, dice="", by=PLAYER, roll=[5] * 8)
    assert [roll.total for roll in game.rolls("CHECK")] == [15] * 8
    assert (game["Geralt"].sta.value, game.amounts("PAYS"), game.fight.decisions) == (23, [7], ())


def test_answering_all_stops_defending_when_the_stamina_is_gone():
    game = pack(group=True)
    game.edit("Geralt", sta="2/30")
    game.do(Attack(who="Ghoul", target="Geralt", style="strong", modifier=-5), roll=[2] * 4)
    assert not any("against all" in label for label in game.buttons)
    assert game.buttons[0] == "dodge against 2 of 4 (1 STA)"
    game.defend(every=True, confirmed=True, dice="5 5 5")
    assert (len(game.rolls("CHECK")), game.roll("TO_BEAT").total) == (3, 10)


def test_the_undefended_number_is_less_the_surround_penalty_but_criticals_count_from_10():
    game = pack(group=True)
    game.do(Engage(who="Ghoul", target="Geralt"))
    game.bandit_attacks("6", who="Ghoul 1")
    game.defend("no defence", dice="")
    assert (game.roll("TO_BEAT").total, "HIT_AT" in game.event_kinds, "CRITICAL" in game.event_kinds) == (
        7,
        True,
        False,
    )


def test_archers_the_fallen_and_the_stunned_do_not_surround():
    game = pack(group=True)
    game.do(Engage(who="Ghoul", target="Geralt"))
    assert penalty(game, "Ghoul 1") == -3
    game.effect("Ghoul 2", "stunned")
    game.effect("Ghoul 3", "dead")
    game.edit("Ghoul 4", "sling 1d6 Archery")
    assert penalty(game, "Ghoul 4", weapon="sling") == 0


def test_an_enemy_stops_counting_after_a_turn_spent_on_others():
    game = pack(group=False)
    game.hero("Ciri", "REF 5", init=1)
    game.do(Engage(who="Geralt", target="Ghoul 1, Ghoul 2, Ghoul 3, Ghoul 4"))
    game.bandit_attacks("2", who="Ghoul 1", target="Ciri")
    game.defend()
    game.next()
    assert penalty(game, "Ghoul 2") == -2


def test_a_player_disengages_with_the_turns_move_or_by_repositioning():
    game = duel()
    game.npc("Thug", BANDIT, init=5)
    game.do(Engage(who="enemies", target="Geralt"))
    game.do(Disengage(), PLAYER)
    with violation("already moved"):
        game.act("move")
    assert penalty(game, "Bandit") == 0
    game.bandit_attacks("2", who="Thug")
    game.defend("reposition")
    assert game.roll("CHECK").total == 16 - 1
    assert penalty(game, "Thug") == 0


def test_a_run_includes_breaking_away():
    game = duel()
    game.do(Engage(target="Bandit"))
    game.act("run")
    game.do(Disengage(), PLAYER)
    assert not game["Bandit"].engaging
