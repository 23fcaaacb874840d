from combat.engine.actions import ChangePool, End, Surprise
from combat.engine.secrecy import Detail, players_events, players_view
from combat.recap import recap
from tests.game import Game


def recap_of(game, events, detail):
    return recap(players_view(game.fight, detail), 6, players_events(events, detail))


def test_hp_is_charted_as_the_players_know_it():
    game, events = Game("d20"), []
    game.hero("Tordek", "HP 20", init=20)
    events += game.events
    game.npc("Orc", "HP 10", init=10)
    events += game.events
    for target, change, turns in (("Orc", "-4", 1), ("Tordek", "-5", 2), ("Orc", "-7", 2), ("Orc", "-1", 1)):
        for _turn in range(turns):
            game.next()
            events += game.events
        events += game.do(ChangePool(target=target, change=change))

    def courses(detail):
        told = recap_of(game, events, detail)
        assert (told.rounds, told.seconds) == (4, 24)
        return [record.course(4) for record in told.records]

    assert courses(Detail.NUMBERS) == [[1, 1, 0.75, 0.75, 0.75], [1, 0.6, 0.6, 0, 0]]
    assert courses(Detail.WORDS)[1] == [1, 0.75, 0.75, 0, 0]
    assert courses(Detail.NOTHING)[1] == [None] * 5


def test_a_fight_that_ends_in_the_surprise_round_took_one_round():
    game = Game("d20")
    game.hero("Tordek", "HP 20", init=20)
    game.npc("Orc", "HP 10", init=10)
    game.do(Surprise(aware="Tordek"))
    game.next()
    told = recap_of(game, [*game.events, *game.do(End())], Detail.WORDS)
    assert (told.rounds, told.seconds) == (1, 6)
