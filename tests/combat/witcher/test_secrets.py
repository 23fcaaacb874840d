"""Changing an NPC's number, where it alters no outcome, changes nothing that a player receives."""

import pytest

from combat.engine.actions import Act, Ambush, Attack, ChangePool, Damage, Defend, Next, Use
from combat.engine.attack.odds import Matchup
from combat.engine.secrets.views import NpcDetail, players_events, players_view
from combat.engine.turns.offers import offers
from combat.refusals import Refusal
from tests.combat.witcher.arena import duel
from tests.game import GM, PLAYER

BASE = "Vigor 9, SP 20, LUCK 3; club 2d6 Melee reliability 9; spell Hex cost 2 resist magic"
SCRIPT = [
    (Ambush(), PLAYER, [9, 2]),
    (
        Attack(target="Bandit", style="strong"),
        PLAYER,
        [7, 5, 3, 4, 1, 1, 1, 1],
    ),  # a critical that no SP stops
    (Attack(target="Bandit", extra=True), PLAYER, []),
    (Next(), GM, []),
    (Attack(target="Bandit", location="tail"), PLAYER, []),
    (Attack(target="Bandit", location="torso"), PLAYER, [2, 9, 1, 1, 1]),
    (Attack(target="Bandit"), PLAYER, [2, 10, 9]),
    (Act(action="give first aid", target="Bandit", extra=True), PLAYER, [2]),
    (Next(), GM, []),
    (Attack(target="Geralt", luck=1), GM, [7]),
    (Defend(defence="dodge"), PLAYER, [2, 2, 3, 3]),
    (Use(ability="Hex", target="Geralt", extra=True), GM, [2]),
    (Defend(defence="resist magic"), PLAYER, [9]),
    (Defend(defence="block", who="Bandit", standing=True), GM, []),
    (Next(), GM, []),
    (Attack(target="Bandit"), PLAYER, [2, 9]),
    (Damage(target="Bandit", amount="9", kind="fire", location="torso"), GM, []),
    (ChangePool(target="Bandit", change="-1", stamina=True), GM, []),
    (Next(), GM, []),
    (Act(action="recover"), GM, []),
]


def received(stats):
    game, seen = duel(bandit=BASE, begin=False), []
    game.edit("Bandit", stats)
    for action, by, roll in SCRIPT:
        try:
            seen.append(players_events(game.do(action, by, roll), NpcDetail.WORDS))
        except Refusal as refusal:
            seen.append(refusal.why)
        view = players_view(game.fight, NpcDetail.WORDS)
        geralt, bandit = view.combatants.values()
        seen += [view, offers(view, game.rules), game.rules.turns.allowance(view, bandit)]
        seen.append(game.rules.health.status_rows(bandit))
    return [*seen, game.rules.odds(Matchup(view, geralt, bandit, geralt.sheet.weapons[0], defence=10))]


@pytest.fixture(scope="module")
def usual():
    return received("CRA 1")


@pytest.mark.parametrize(
    "stats",
    [
        "REF 8, Dodge 2, Melee 2",
        "REF 10, Dodge 0, Melee 0",
        "REF 7, DEX 6, Spell Casting 1, encumbrance 1",
        "INT 1, Awareness 7",
        "WILL 4, Spell Casting 2",
        "DEX 2, Athletics 1",
        "SP 30",
        "SP head 1",
        "armour mail SP 5 resists slashing",
        "resists fire, susceptible slashing, resists non-silver",
        "HP 150",
        "STA 50",
        "STUN 9",
        "REC 1",
        "SPD 12",
        "LUCK 9",
        "Vigor 2",
        "BODY 8; club 2d6-2 Melee reliability 9",
        "club 2d6 Melee reliability 3",
        "bow 5d6 Archery ammo 3",
    ],
)
def test_a_player_cannot_tell(usual, stats):
    assert received(stats) == usual
