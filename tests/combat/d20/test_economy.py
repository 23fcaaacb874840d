from itertools import product

import pytest

from cogs.language import language
from combat.engine.actions import Act, Attack, ChangePool, Configure, Surprise
from combat.engine.turns.offers import offers
from combat.refusals import RuleViolation
from tests.combat.d20 import oracle
from tests.combat.d20.arena import act, attack, buttons, duel, refusal
from tests.game import PLAYER, Game

DEEDS = {
    oracle.MOVE: "move",
    oracle.DRAW: "move action",
    oracle.STANDARD: "standard action",
    oracle.FULL_ROUND: "full-round action",
    oracle.STEP: "1 m step",
    oracle.FREE: "free action",
    oracle.NO_ACTION: "no action",
}
CONDITIONS = {"hasted": "haste", "slowed": "slow", "staggered": "staggered", "nauseated": "nauseated"}


def at_the_start_of(turn):
    game = Game("d20")
    game.hero("Ada")
    game.npc("Orc")
    for word in filter(CONDITIONS.__contains__, turn.split()):
        game.effect("Ada", CONDITIONS[word])
    if "surprise" in turn:
        game.do(Surprise(aware="Ada"))
    game.next()
    if "readied" in turn:
        act(game, "move")
        act(game, "ready", detail="it moves")
        game.next()
        act(game, "trigger")
    return game


def accepts(game, fight, action):
    game.fight = fight
    try:
        game.do(Act(action=DEEDS[action]), PLAYER)
    except RuleViolation:
        return False
    return True


def left(game):
    return [language("en", "d20").plain(each) for each in game.rules.turns.allowance(game.fight, game["Ada"])]


@pytest.mark.parametrize("turn", oracle.TURNS)
def test_exactly_the_legal_sequences_of_up_to_five_actions_are_accepted_and_offered(turn):
    game, accepted = at_the_start_of(turn), set()
    states, verdicts = [((), game.fight)], {}
    for sequence, fight in states:
        # Sequences that leave the very same turn behind have the same future, which is played once.
        if fight.turn.progress.get(1) not in verdicts:
            following = {action: game.fight for action in DEEDS if accepts(game, fight, action)}
            offered = {
                getattr(offer.action, "action", "") for offer in offers(fight, game.rules) if offer.whose
            }
            assert {action for action, activity in DEEDS.items() if activity in offered} == set(following), (
                sequence
            )
            verdicts[fight.turn.progress.get(1)] = following
        for action, after in verdicts[fight.turn.progress.get(1)].items():
            accepted.add((*sequence, action))
            if len(sequence) < 4:
                states.append(((*sequence, action), after))
    every = (sequence for length in range(1, 6) for sequence in product(DEEDS, repeat=length))
    assert accepted == {sequence for sequence in every if oracle.is_legal(turn, sequence)}


def test_the_oracle_agrees_with_the_examples_of_haste():
    assert oracle.is_legal("hasted", ["standard", "standard", "move"])
    assert oracle.is_legal("hasted", ["full-round", "standard"])
    assert oracle.is_legal("hasted", ["move", "full-round"])
    assert not oracle.is_legal("hasted", ["standard", "standard", "standard"])


@pytest.mark.parametrize(
    ("done", "asked", "why"),
    [
        (["standard"], "standard", "Only a move action is left."),
        (["move"], "full-round", "a standard or a move action is left."),
        (["full-round"], "move", "No action is left this turn."),
        (["step"], "move", "After a 1 m step there is no other movement"),
        (["move"], "step", "only for a turn with no other movement"),
    ],
)
def test_a_refusal_says_what_remains_and_the_gm_can_force_it(done, asked, why):
    game = duel()
    for activity in done:
        act(game, activity)
    assert why in refusal(game, Act(action=asked), by=PLAYER)
    assert "Only the GM" in refusal(game, Act(action=asked, force=True), by=PLAYER)
    act(game, asked, force=True)
    assert "FORCED" in game.event_kinds


@pytest.mark.parametrize(
    ("turn", "done", "expected"),
    [
        ("normal", [], ["a standard and a move action, or a full-round action", "1 m step"]),
        ("normal", ["move"], ["a standard or a move action"]),
        ("normal", ["standard"], ["a move action", "1 m step"]),
        ("normal", ["full-round", "step"], []),
        ("hasted", [], ["a normal turn and a partial one", "1 m step"]),
        ("hasted", ["move"], ["two standard actions, or a full-round action"]),
        ("hasted", ["standard", "step"], ["a standard and a move action, or a full-round action"]),
        ("hasted surprise", [], ["two standard actions", "1 m step"]),
    ],
)
def test_the_card_says_what_is_left(turn, done, expected):
    game = at_the_start_of(turn)
    for activity in done:
        act(game, activity)
    assert left(game) == expected


def test_haste_gained_in_mid_turn_works_at_once():
    game = duel()
    act(game, "full-round")
    game.effect("Ada", "haste")
    act(game, "standard")
    assert "No action is left" in refusal(game, Act(action="move"))


def test_disabled_and_hasted_is_two_partial_turns():
    game = duel()
    game.do(ChangePool(target="Ada", change="-40"))
    assert left(game)[0] == "a standard or a move action"
    game.effect("Ada", "haste")
    assert left(game)[0] == "two standard actions"


def test_the_gm_can_limit_free_actions():
    game = duel()
    game.do(Configure(free_actions=1))
    act(game, "free")
    assert "limit on free actions in a turn is 1" in refusal(game, Act(action="free"))
    act(game, "no action")


def test_after_the_first_attack_a_move_may_replace_the_rest():
    game = duel()
    attack(game, 2, style="full")
    assert left(game) == ["1 more attack, or a move action instead", "1 m step"]
    act(game, "move")
    assert "let pass first" in refusal(game, Attack(target="Orc"))
    act(game, "let it pass")
    assert "No action is left" in refusal(game, Attack(target="Orc"))


def test_a_full_attack_of_one_blow_leaves_a_move():
    game = duel()
    attack(game, 2, style="full", weapon="bow")
    act(game, "move")
    assert left(game) == []


def test_after_the_second_attack_only_a_step_is_left():
    game = duel()
    attack(game, 2, style="full")
    attack(game, 2)
    assert left(game) == ["1 m step"]
    assert "No action is left" in refusal(game, Act(action="move"))


def test_a_step_or_a_free_action_can_come_between_two_attacks():
    game = duel()
    attack(game, 2, style="full")
    act(game, "step")
    act(game, "free")
    attack(game, 2)
    assert game.roll("ATTACK_ROLL").total == 2 + 2


def test_the_hasted_add_one_attack_to_a_full_attack():
    game = duel()
    game.effect("Ada", "haste")
    totals = []
    for style in ("full", "", ""):
        attack(game, 2, style=style)
        totals.append(game.roll("ATTACK_ROLL").total)
    assert totals == [9, 4, 9]
    assert "No action is left" in refusal(game, Act(action="move"))


def test_a_partial_turn_offers_no_full_round_action():
    game = duel()
    assert {"Attack…", "full attack", "charge", "refocus", "ready", "delay"} <= buttons(game).keys()
    game.effect("Ada", "slow")
    assert {"Attack…", "charge", "ready"} <= buttons(game).keys()
    assert not {"full attack", "refocus", "stand up", "coup de grace", "Cast"} & buttons(game).keys()
