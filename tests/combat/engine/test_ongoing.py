"""Zones and auras whose user is gone."""

from combat.engine.actions import CreateMap, PlaceTokens, Remove
from tests.game import Game

STATS = "HP 20, AC 10, Fort 0, Ref 0, Will 0"


def beside_a_salamander():
    """It is the hero's turn, and the salamander's comes next."""
    game = Game("d20")
    game.hero("Ada", STATS)
    game.npc("Salamander", f"{STATS}; ability Heat: aura 2m, 3 fire")
    game.do(CreateMap(width=5, height=5))
    game.do(PlaceTokens(who="Ada", at="A1"))
    game.do(PlaceTokens(who="Salamander", at="B1"))
    game.next()
    return game


def test_an_aura_ends_when_its_user_is_removed_on_its_own_turn():
    game = beside_a_salamander()
    game.next()
    hp = game["Ada"].hp

    game.do(Remove(target="Salamander"))

    assert (game.acting, game["Ada"].hp, game.fight.ongoing) == ("Ada", hp, ())


def test_an_aura_ends_when_its_user_dies_as_its_turn_begins():
    game = beside_a_salamander()
    game.effect("Salamander", "Acid", modifiers="each turn 100 acid")
    hp = game["Ada"].hp

    game.next()

    assert game["Salamander"].out
    assert (game.acting, game["Ada"].hp, game.fight.ongoing) == ("Ada", hp, ())
