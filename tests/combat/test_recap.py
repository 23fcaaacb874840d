from combat.engine.actions import ChangePool, Damage, End, Remove, Surprise
from combat.engine.secrets.views import NpcDetail, players_events, players_view
from combat.recap import CombatantRecord, Recap, RecapBuilder
from tests.game import Game


def recap_of(game, events, detail):
    builder = RecapBuilder(game.rules)
    builder.add(players_events(events, detail))
    return builder.finish(players_view(game.fight, detail))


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

    assert courses(NpcDetail.NUMBERS) == [[1, 1, 0.75, 0.75, 0.75], [1, 0.6, 0.6, 0, 0]]
    assert courses(NpcDetail.WORDS)[1] == [1, 0.75, 0.75, 0, 0]
    assert courses(NpcDetail.NOTHING)[1] == [None] * 5


def test_a_fight_that_ends_in_the_surprise_round_took_one_round():
    game = Game("d20")
    game.hero("Tordek", "HP 20", init=20)
    game.npc("Orc", "HP 10", init=10)
    game.do(Surprise(aware="Tordek"))
    game.next()
    told = recap_of(game, [*game.events, *game.do(End())], NpcDetail.WORDS)
    assert (told.rounds, told.seconds) == (1, 6)


def test_a_long_fight_is_charted_by_the_last_round_of_each_step():
    record = CombatantRecord("Tordek", party=True, shares={0: 1, 3: 0.9, 10: 0.8, 11: 0.5, 205: 0.1})
    assert [Recap(rounds, 0, []).step for rounds in (200, 201, 2001)] == [1, 10, 100]
    assert record.course(205, 10) == [1, 0.8, *[0.5] * 19, 0.1]


def test_what_the_log_tells_of_a_later_round_is_charted_at_the_last():
    assert CombatantRecord("Orc", party=False, shares={5: 0.5}).course(2) == [None, None, 0.5]


def test_what_a_troll_regenerates_still_counts_as_damage():
    game = Game("d20")
    game.hero("Tordek", "HP 20", init=20)
    game.npc("Troll", "HP 63, regeneration 5 (fire)", init=10)
    game.next()
    events = [
        *game.do(Damage(target="Troll", amount="10")),
        *game.do(Damage(target="Troll", amount="4 fire")),
    ]
    [troll] = [each for each in recap_of(game, events, NpcDetail.WORDS).records if each.name == "Troll"]
    assert troll.taken == 10 + 4


def test_one_who_was_removed_without_a_blow_is_left_out():
    game, events = Game("d20"), []
    for name in ("Orc", "Rat", "Mistake"):
        game.npc(name, "HP 10", init=10)
        events += game.events
    game.next()
    events += [*game.do(ChangePool(target="Rat", change="-2")), *game.do(Remove(target="Rat, Mistake"))]
    assert {each.name for each in recap_of(game, events, NpcDetail.WORDS).records} == {"Orc", "Rat"}
