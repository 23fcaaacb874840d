"""A ready d20 duel, and shorthands for acting in it."""

from cogs.language import language
from combat.engine.actions import Act, Attack, Edit
from combat.engine.questions import Question
from combat.engine.secrets.views import NpcDetail, players_view
from combat.engine.turns.offers import offers
from combat.refusals import Refusal
from tests.game import Game

FIGHTER = (
    "HP 40, AC 18, touch 12, flat 16, speed 6, Fort +5, Ref +3, Will +1, Str 16, Dex 14;"
    "sword +7/+2 1d8+3 19-20/x2; bow +5 1d8 x3 20m"
)
ORC = "HP 100, AC 16, touch 13, flat 13, speed 6, Fort +4, Ref +2, Will +0, Dex 16; axe +4 1d12+2 x3"


def duel(hero="", orc="", *, flat_footed=False):
    """Ada's turn, on 20, against an orc on 10. Stats are laid over the usual ones."""
    game = Game("d20")
    game.hero("Ada", FIGHTER)
    game.npc("Orc", ORC)
    edit(game, "Ada", hero)
    edit(game, "Orc", orc)
    game.next(1 if flat_footed else 3)
    return game


def edit(game, name, stats):
    if stats:
        game.do(Edit(target=name, stats=stats))


def attack(game, *faces, target="Orc", **options):
    return game.do(Attack(target=target, **options), roll=faces)


def act(game, action, **options):
    return game.do(Act(action=action, **options))


def lost(game, name="Orc"):
    return game[name].hp.maximum - game[name].hp.value


def refusal(game, action, **more):
    """The refusal or question that the action raises, in English."""
    try:
        game.do(action, **more)
    except Refusal as refused:
        return language("en", "d20").plain(refused.why)
    except Question as question:
        return language("en", "d20").plain(question.prompt)
    raise AssertionError(f"{action} was accepted")


def buttons(game):
    """Everything that the players' card and its menu offer, by label."""
    offered = offers(players_view(game.fight, NpcDetail.WORDS), game.rules)
    return {language("en", "d20").plain(offer.label): offer for offer in offered}


def press(game, label, **more):
    offer = buttons(game)[label]
    return game.do(offer.action, serial=offer.serial, **more)
