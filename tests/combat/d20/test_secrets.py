"""A secret number that alters no outcome changes nothing that a player receives."""

import pytest

from combat.engine.actions import Act, Attack, ChangePool, Check, Damage, Next, Use
from combat.engine.secrets.views import NpcDetail, players_events, players_view
from combat.engine.turns.offers import offers
from tests.combat.d20.arena import duel, edit, refusal
from tests.game import GM, PLAYER

HERO = "sword +7/+2 1d8+3 silver fire 1d6; spell Blast Ref DC 30 1d6 fire half"
VILLAIN = "Str 14, axe +4/-1/-6 1d12+2; spell Curse Will DC 14 shaken 1 round"
SCRIPT = [
    (PLAYER, Attack(target="Orc", style="full"), [18, 4, 3]),
    (PLAYER, Attack(target="Orc", situation="touch"), [2]),
    (GM, Next(), []),
    (GM, Attack(target="Ada", style="full"), [2]),
    (GM, Act(action="move"), []),
    (PLAYER, Attack(), [2]),
    (GM, Next(), []),
    (PLAYER, Use(ability="Blast", target="Orc"), [3, 5]),
    (GM, Damage(target="Orc", amount="3", kind="acid"), []),
    (GM, ChangePool(target="Orc", change="+200"), []),
    (GM, Check(who="Orc", what="Spot"), [9]),
    (GM, Next(), []),
    (GM, Use(ability="Curse", target="Ada"), [2]),
]


def received(secret, condition):
    game, seen = duel(HERO, VILLAIN, flat_footed=True), []
    game.do(ChangePool(target="Orc", change="-1"))
    if secret:
        edit(game, "Orc", secret)
    if condition:
        game.effect("Orc", condition)
    for user, action, faces in SCRIPT:
        game.do(action, user, faces)
        view = players_view(game.fight, NpcDetail.WORDS)
        offered = [(offer.label, offer.action, offer.prominence) for offer in offers(view, game.rules)]
        allowed = [game.rules.turns.allowance(view, actor) for actor in view.actors]
        refused = refusal(game, Attack(target="Orc", distance=9, style="coup de grace"), by=PLAYER)
        seen.append((players_events(game.events, NpcDetail.WORDS), offered, allowed, refused))
    return seen


@pytest.mark.parametrize("condition", ["", "exhausted", "haste"])
@pytest.mark.parametrize(
    "secret",
    [
        "AC 18, touch 14, flat 15",
        "HP 120",
        "Fort +9, Will +7",
        "Str 19, Dex 17",
        "speed 9, reach 2",
        "DR 10/silver",
        "resists cold 10, immune sonic, susceptible electricity",
        "axe +4/-1 1d12+2",
        "axe +4/-1/-6 1d12+9 18-20/x4",
        "spell Curse Will DC 19 shaken 1 round",
    ],
)
def test_a_secret_number_leaves_no_trace(secret, condition):
    assert received(secret, condition) == received("", condition)
