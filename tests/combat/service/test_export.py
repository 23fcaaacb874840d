"""Whatever play leads to can be imported, and whatever can be imported can be played."""

import asyncio
import json
import threading
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from cogs.cards.combatant import combatant_card
from cogs.cards.outcome import short_report
from cogs.cards.tracker import tracker
from cogs.language import language
from combat.engine import actions
from combat.engine.questions import NeedsChoice, Question
from combat.engine.secrets.views import NpcDetail, players_view
from combat.engine.turns.offers import offers
from combat.refusals import Refusal
from combat.service import Request, View
from combat.service.fights.export import read_fight, write_fight
from combat.service.workers import FILES
from tests.game import GM, PLAYER, Game

GAMES = pytest.mark.parametrize("ruleset", ["witcher", "d20"])
ODD = [
    0,
    -1,
    1,
    2,
    7,
    99,
    10**7,
    10**30,
    1.5,
    "",
    "{x}",
    "head",
    "dead",
    "aim",
    "fast",
    True,
    None,
    [],
    [77],
    {},
]


def busy_fight(ruleset, seed):
    game, chance = Game(ruleset, seed), Random(seed)
    creatures, characters = game.rules.formats.ready_made("en")
    for hero in chance.sample(characters, 2):
        game.do(actions.Join(name=hero.name, sheet=hero.sheet), by=PLAYER)
    for index, npc in enumerate(chance.sample(creatures, 2)):
        game.do(actions.AddNpc(name=npc.name, sheet=npc.sheet, count=2, group=True, hidden=bool(index)))
    for condition in chance.sample(list(game.rules.health.conditions), 4):
        with suppress(Refusal, Question):
            game.do(
                actions.AddEffect(
                    target=chance.choice([1, 2, 3]), name=condition, rounds=chance.choice([3, None])
                )
            )
    game.do(actions.AddEffect(target="party", name="blessed", modifiers="attack +1"))
    if seed % 2:
        game.do(actions.CreateMap(width=9, height=9))
        game.do(actions.PlaceTokens(who="party, enemies", at="A1:I9"))
    game.do(actions.Next())
    return game


def play_on(game, chance):
    """Takes any offer that leaves the fight open, and draws the cards for it."""
    offer = chance.choice([o for o in offers(game.fight, game.rules) if o.serial] or [None])
    action = offer.action if offer else actions.Next()
    for _choice in range(3):
        try:
            game.do(action, serial=offer.serial if offer else 0)
        except NeedsChoice as question:
            _label, value = chance.choice(question.choice.options)
            action = replace(action, **{question.choice.field: (value,) if question.choice.many else value})
            continue
        except (Refusal, Question):
            pass
        break
    reader = language("en", game.rules.key)
    short_report(View(game.fight, game.rules, game.events))
    tracker(reader, View(players_view(game.fight, NpcDetail.WORDS), game.rules, []))
    for actor in game.fight.actors:
        combatant_card(reader, View(game.fight, game.rules, []), actor)


def exported(game):
    return write_fight(Request(0, 0, 0, GM), View(game.fight, game.rules, []))


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list) and key != "sheet":
            yield from places(node[key])


@GAMES
@pytest.mark.parametrize("seed", range(2))
async def test_every_state_of_a_fight_reads_back_as_it_was(ruleset, seed):
    game, chance = busy_fight(ruleset, seed), Random(seed)
    for _step in range(40):
        play_on(game, chance)
        fight = game.fight
        if fight.decisions or any(p.mid_attack for turn in fight.turns for p in turn.progress.values()):
            with pytest.raises(Refusal, match="still open"):
                exported(game)
        else:
            read = await read_fight(exported(game))
            assert replace(read, id=1, gm=GM) == replace(game.fight, paused=(), last_ended=(0, 0))


@GAMES
@pytest.mark.parametrize("seed", range(2))
async def test_a_tampered_file_is_refused_or_plays_on(ruleset, seed):
    game, chance = busy_fight(ruleset, seed), Random(seed)
    for _step in range(15):
        play_on(game, chance)
    game.fight.ended = True
    file, played = exported(game), 0
    for _attempt in range(60):
        document = json.loads(file)
        holder, key = chance.choice(list(places(document["fight"])))
        holder[key] = chance.choice(ODD)
        try:
            game.fight = replace(await read_fight(json.dumps(document).encode()), gm=GM)
        except (Refusal, Question):
            continue
        played += 1
        for _step in range(10):
            play_on(game, chance)
    assert 0 < played < 60


async def test_a_file_is_validated_and_rehearsed_off_the_event_loop(monkeypatch):
    threads = []

    def rehearsal(vetting_thread):
        threads.extend((vetting_thread, threading.current_thread()))
        yield True

    monkeypatch.setattr("combat.service.fights.export.validated", lambda _fight: threading.current_thread())
    monkeypatch.setattr("combat.service.fights.export.rehearsal", rehearsal)
    await read_fight(exported(busy_fight("d20", 0)))
    assert [thread is threading.current_thread() for thread in threads] == [False, False]


async def test_a_long_rehearsal_lets_other_work_have_the_thread():
    game = Game("d20")
    game.do(actions.AddNpc(name="Orc", count=60))
    reading, others = asyncio.create_task(read_fight(exported(game))), 0
    while not reading.done():
        others += await FILES.run(lambda: 1)
    assert len(reading.result().combatants) == 60
    assert others > 5


@pytest.mark.parametrize(
    ("field", "value", "named"),
    [
        ("effects", [{"name": "enchanted"}], "effects.0.name"),
        ("effects", [{"name": "prone", "where": "{0}"}], "effects.0.where"),
        ("engaging", [77], "engaging"),
        ("hp", [31, 30], "hp"),
        ("at", [60, 60], "at"),
        ("name", "two\nlines", "name"),
    ],
)
async def test_a_fault_is_named(field, value, named):
    document = json.loads(exported(busy_fight("witcher", 1)))
    document["fight"]["combatants"]["1"][field] = value
    with pytest.raises(Refusal) as refusal:
        await read_fight(json.dumps(document).encode())
    assert refusal.value.why.blanks["field"] == f"combatants.1.{named}"
