"""Buttons offer what is legal, and the GM can force what is not."""

import random

import pytest
from msgspec.structs import replace

from combat.engine.actions import Act, Attack, Defend, Next, Use
from combat.engine.caller import Caller
from combat.engine.questions import NeedsChoice, NeedsForm
from combat.engine.ruleset import Prominence
from combat.engine.secrets.views import NpcDetail, players_view
from combat.engine.trials import Trials
from combat.engine.turns.offers import offers
from combat.refusals import Refusal, RuleViolation
from combat.witcher.options import Activity, Style
from tests.combat.witcher.arena import BANDIT, ENGLISH, duel, refused
from tests.game import PLAYER


def on_the_card(game):
    view = players_view(game.fight, NpcDetail.WORDS)
    return [
        ENGLISH.plain(each.label)
        for each in offers(view, game.rules)
        if each.prominence is not Prominence.MORE
    ]


def test_the_card_follows_the_turn():
    game = duel()
    assert on_the_card(game) == [
        "Attack Bandit",
        "Attack…",
        "Strong attack",
        "active dodge",
        "End turn",
    ]
    game.attack(target_dice="9")
    assert on_the_card(game) == ["Again: Bandit", "Next blow…", "Extra attack (3 STA)", "End turn"]
    game.attack(weapon="arbalest", extra=True, target_dice="9")
    assert on_the_card(game) == ["End turn"]
    game.next(2)
    assert on_the_card(game) == [
        "Attack Bandit",
        "Attack…",
        "Strong attack",
        "active dodge",
        "recover",
        "reload",
        "End turn",
    ]


def test_an_extra_attack_made_first_offers_its_next_blow_once():
    game = duel()
    game.attack(extra=True, target_dice="9")
    assert on_the_card(game) == ["Again: Bandit", "Next blow…", "Strong attack", "End turn"]


def test_a_public_card_offers_an_npc_nothing_that_its_secret_sheet_might_forbid():
    game = duel(bandit="remove club; claws 2d6 Melee ROF 1")
    game.edit("Bandit", sta="2/30")
    game.next()
    assert on_the_card(game) == [
        "Attack Geralt",
        "Attack…",
        "active dodge",
        "recover",
        "Abilities…",
        "Auto turn",
        "End turn",
    ]
    game.act("other action")
    assert on_the_card(game) == ["End turn", "Abilities…", "Auto turn"]


def attempt(game, action, serial=0):
    """Takes an action through whatever it asks. The refusal that stops it, if any."""
    try:
        game.do(action, serial=serial)
    except NeedsForm as form:
        narrowed, _rejected = Trials(game.fight, game.rules, Caller(game.fight.gm), lambda: True).narrow_form(
            form
        )
        return attempt(game, narrowed.menus[0].options[0].given_to(narrowed.action), serial)
    except NeedsChoice as asked:
        value = asked.choice.options[-1][1]
        return attempt(
            game, replace(action, **{asked.choice.field: (value,) if asked.choice.many else value}), serial
        )
    except Refusal as refusal:
        return refusal
    return None


@pytest.mark.parametrize("seed", range(6))
def test_every_offer_is_legal_and_every_legal_activity_is_offered(seed):
    chance = random.Random(seed)
    game = duel("HP 90, STA 12; spell Flame cost 4 dodge 1d6 fire burning 1 target", "STA 9", seed=seed)
    game.npc("Thug", BANDIT, init=5, count=2, group=True)
    for _step in range(25):
        start, own = game.fight, (Act, Attack, Use, Defend)
        offered = [each for each in offers(start, game.rules) if isinstance(each.action, own)]
        every = [(each.action, each.serial) for each in offers(start, game.rules)]
        assert len(set(every)) == len(every), "Discord refuses a card with two buttons alike"
        for offer in offered:
            if isinstance(offer.action, Use) and offer.whose.npc:
                continue  # every NPC has this button, or it would tell which of them have abilities
            assert attempt(game, offer.action, offer.serial) is None, offer
            game.fight = start
        if len(start.actors) == 1:
            activities = {offer.action.action for offer in offered if isinstance(offer.action, Act)}
            for activity in set(Activity) - activities - {Activity.FAST_DRAW}:
                assert attempt(game, Act(who=start.actors[0].id, action=activity)), activity
        pick = chance.choice([*offered, *[None] * (1 + len(offered) // 3)])
        attempt(game, pick.action, pick.serial) if pick else attempt(game, Next(force=True))


def spent(game):
    game.act("other action")


def moved(game):
    game.act("move")


def shot_at(game):
    game.bandit_attacks(weapon="sling")


def unloaded(game):
    game.attack(weapon="arbalest", extra=True)


def drained(game):
    game.edit("Geralt", sta="2/30")


def stunned(game):
    game.effect("Geralt", "stunned")


def idle(_game):
    pass


@pytest.mark.parametrize(
    ("before", "action"),
    [
        (idle, Attack(who="Bandit", target="Geralt")),
        (idle, Attack(target="Bandit", weapon="arbalest", style=Style.STRONG)),
        (idle, Attack(target="Bandit", weapon="bow", style=Style.CHARGE)),
        (idle, Attack(target="Bandit", distance=5)),
        (idle, Attack(target="Bandit", situation="no line of sight")),
        (idle, Attack(target="Bandit", situation="target behind", location="head")),
        (idle, Attack(target="Geralt")),
        (idle, Attack(target="Bandit", luck=9)),
        (idle, Act(action=Activity.RECOVER, extra=True)),
        (idle, Act(action=Activity.STAND)),
        (idle, Act(action=Activity.WARN)),
        (idle, Act(action=Activity.STEP_IN, who="Bandit")),
        (idle, Use(ability="Flame", target="Bandit, Geralt")),
        (spent, Attack(target="Bandit")),
        (spent, Use(ability="Flame", target="Bandit")),
        (spent, Act(action=Activity.HOLD)),
        (moved, Act(action=Activity.MOVE)),
        (moved, Act(action=Activity.AIM)),
        (unloaded, Attack(target="Bandit")),
        (drained, Attack(target="Bandit", extra=True)),
        (drained, Use(ability="Flame", target="Bandit")),
        (stunned, Attack(target="Bandit")),
        (stunned, Act(action=Activity.RUN)),
        (shot_at, Defend(defence="parry")),
        (shot_at, Defend(defence="block", weapon="sword")),
    ],
)
def test_the_gm_can_force_each_violation(before, action):
    game = duel("spell Flame cost 3 dodge 1d6 1 target", "sling 1d6 Archery")
    before(game)
    with pytest.raises(RuleViolation):
        game.do(action)
    with refused("Only the GM"):
        game.do(replace(action, force=True), PLAYER)
    game.do(replace(action, force=True))
    assert "FORCED" in game.event_kinds
    assert game["Geralt"].sta.value >= 0
