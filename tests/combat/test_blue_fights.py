"""Seeded random fights, played to their end by the blue button alone."""

import os
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from combat.engine import actions as do
from combat.engine.questions import NeedsChoice
from combat.engine.ruleset import Prominence
from combat.engine.secrets.views import NpcDetail, players_view
from combat.engine.turns.blue_button import is_won
from combat.engine.turns.offers import offers
from combat.grid.notation import cell_name
from combat.refusals import Refusal
from combat.service.fights.outcomes import who_answers
from tests.game import GM, OTHER_PLAYER, PLAYER, Game

FIGHTS = int(os.environ.get("RUNDA_BLUE_FIGHTS", "48"))
MOST_TAPS = 3000


def random_fight(ruleset, seed):
    """The seed's three lowest bits choose a map, an ambush and hidden NPCs."""
    game, random = Game(ruleset, seed), Random(seed)
    has_map, has_ambush, has_hidden = (bool(seed & bit) for bit in (1, 2, 4))
    ready_made = game.rules.formats.ready_made("en")
    for character in random.sample(ready_made.characters, random.randint(1, 4)):
        game.do(do.Join(name=character.name, sheet=character.sheet), random.choice([PLAYER, OTHER_PLAYER]))
    band, other = random.sample(ready_made.creatures, 2)
    for creature, hidden in ((band, False), (other, has_hidden)):
        count, group = random.randint(1, 3), random.random() < 0.6
        game.do(do.AddNpc(name=creature.name, sheet=creature.sheet, count=count, group=group, hidden=hidden))
    if has_map:
        game.do(do.CreateMap(width=24, height=20))
        for column, row in {(random.randrange(6, 18, 5), random.randrange(5, 15, 5)) for _wall in range(4)}:
            game.do(do.PaintMap(at=cell_name((column, row)), wall=True))
        game.do(do.PlaceTokens())
    if has_ambush:
        game.do(do.Ambush(who=random.choice([other.name, "party"]), noticed=random.choice(["", "nobody"])))
    return game


def who_is_asked(game, seen, blue):
    """Everyone whom the card waits for, any of whom may be the one to press."""
    fight = game.fight
    if fight.decisions:
        return [who_answers(fight, decision) for decision in fight.decisions]
    if (
        is_won(seen, game.rules)
        or not seen.actors
        or not (fight.begun or isinstance(blue.action, do.AutoAttack))
    ):
        return [GM]
    return [fight.controller(actor) for actor in fight.actors if not fight.progress(actor).auto_attacked] or [
        fight.controller(actor) for actor in fight.actors
    ]


def play_to_the_end(game, random, meddle=lambda _game, _random: None):
    for _tap in range(MOST_TAPS):
        meddle(game, random)
        seen = players_view(game.fight, NpcDetail.WORDS)
        blue, *others = offers(seen, game.rules, more=False)
        assert blue.prominence is Prominence.PRIMARY
        assert all(offer.prominence is not Prominence.PRIMARY for offer in others)
        user = random.choice(who_is_asked(game, seen, blue))
        try:
            game.do(blue.action, user, serial=blue.serial)
        except NeedsChoice as question:  # a private question, whose first button is blue too
            (_label, first), *_rest = question.choice.options
            game.do(replace(blue.action, **{question.choice.field: first}), user, serial=blue.serial)
        if game.fight.ended:
            break
    assert game.fight.ended, game.fight.round
    assert is_won(game.fight, game.rules)


@pytest.mark.parametrize("ruleset", ["witcher", "d20"])
def test_the_blue_button_alone_plays_every_fight_to_its_end(ruleset):
    for seed in range(FIGHTS):
        play_to_the_end(random_fight(ruleset, seed), Random(seed))


def test_it_is_never_refused_to_the_grappled_pinned_tripped_or_disarmed():
    seen = set()

    def meddle(game, random):
        """Now and then, whoever is up tries a manoeuvre in place of the blue button."""
        seen.update(game.event_kinds)
        if game.fight.begun and game.fight.actors and random.random() < 0.3:
            actor, anyone = random.choice(game.fight.actors), random.choice(game.fight.order())
            for action in ("pin", random.choice(["grapple", "trip", "disarm", "bull rush"])):
                with suppress(Refusal, NeedsChoice):
                    game.do(do.Act(who=actor.id, action=action, target="" if action == "pin" else anyone.id))
                    seen.update(game.event_kinds)

    for seed in range(FIGHTS // 3):
        game, random = random_fight("d20", seed), Random(seed)
        for combatant in game.fight.order():
            trick = random.choice(["grab", "grab; ability Crush: on grapple, 1d4", "trip", "disarm"])
            game.do(do.Edit(target=combatant.id, stats=f"ability Trick: on hit, {trick}"))
        play_to_the_end(game, random, meddle)
    assert seen >= {"HOLDS", "HURTS", "PINS", "UNPINS", "BREAKS_FREE", "TRIPS", "DISARMS", "RUSHES"}
