"""Thousands of seeded random actions, legal and not, against what must always hold."""

import os
from collections import Counter
from random import Random
from typing import get_args

import pytest

from cogs.cards.events import line
from cogs.cards.tracker import tracker
from cogs.language import language
from combat.engine import actions as do
from combat.engine.questions import Question
from combat.engine.ruleset import Prominence
from combat.engine.secrets.views import NpcDetail, players_events, players_view
from combat.engine.state.undo import difference, patched
from combat.engine.turns.offers import offers
from combat.refusals import Refusal
from combat.service import View
from combat.service.storage.documents import LogEntry, SavedFight, decode, encode
from combat.witcher.health.armour import stopping_power
from combat.witcher.health.locations import Location
from tests.combat.random_play import CHOSEN, REAL_NAME, SECRET_EFFECT, Table, kinds_of
from tests.game import GM, Game

FIGHTS, ACTIONS = int(os.environ.get("RUNDA_RANDOM_FIGHTS", "30")), 250
# Undo and redo are checked on every step, and a walk only ever comes from an interrupted move.
# A sheet is taken from the library, which these fights don't have.
# Rest is only for between fights.
NEVER_ASKED = {do.Rest, do.TakeSheet, do.Undo, do.Redo, do.Walk}
NOT_IN = {"witcher": {do.Surprise}, "d20": {do.Defend}}


def check_state(fight):
    for combatant in fight.combatants.values():
        for pool in (combatant.hp, combatant.sta):
            assert pool.value <= (pool.maximum or 0)
        assert combatant.sta.maximum is None or combatant.sta.value >= 0
        if fight.ruleset == "witcher" and combatant.wear:
            assert all(stopping_power(combatant, location) >= 0 for location in Location)
    if fight.begun and not all(combatant.out for combatant in fight.combatants.values()):
        assert fight.actors
        assert sum(turn.kind != "interruption" for turn in fight.turns) == 1
    hung_on = {effect.ongoing for combatant in fight.combatants.values() for effect in combatant.effects}
    assert hung_on <= {0, *(each.id for each in fight.ongoing)}
    serials = [part.serial for part in (*fight.turns, *fight.decisions)]
    assert len(set(serials)) == len(serials)


def check_storage_and_undo(before, after, events):
    assert decode(encode(SavedFight(fight=after)), SavedFight).fight == after
    back, forward = difference(before, after)
    entry = decode(encode(LogEntry(user=1, round=1, events=events, back=back, forward=forward)), LogEntry)
    undone = patched(after, entry.back)
    assert patched(undone, entry.forward) == after
    undone.serial, undone.ids, undone.last_ended = before.serial, before.ids, before.last_ended
    assert undone == before
    return entry.events


def check_what_players_see(game, events, reader):
    view, seen = players_view(game.fight, NpcDetail.WORDS), players_events(events, NpcDetail.WORDS)
    shown = [line(reader, game.rules, event) for event in seen]
    shown += [str(tracker(reader, View(view, game.rules, seen)).to_dict())]
    offered = offers(view, game.rules)
    shown += [reader(offer.label) for offer in offered]
    ids = Counter((offer.serial, encode(offer.action)) for offer in offered)
    assert not [key for key, count in ids.items() if count > 1]  # or Discord refuses the card
    on_card = [
        offer.label
        for offer in offers(view, game.rules, more=False)
        if offer.prominence is not Prominence.MORE
    ]
    assert on_card == [offer.label for offer in offered if offer.prominence is not Prominence.MORE]
    for npc in filter(lambda combatant: combatant.npc, view.combatants.values()):
        assert not any((npc.sheet.abilities, npc.gear.abilities, *(effect.pool for effect in npc.effects)))
    npc_zones = [each for each in view.ongoing if view.combatants[each.user].npc]
    assert not any(each.ability.parts or each.ability.is_standing_aura for each in npc_zones)
    held = [each.contents for each in (*seen, *(e for c in view.combatants.values() for e in c.effects))]
    assert not any(each.ends_on.dc for each in held if each and each.ends_on)
    for detail in (NpcDetail.WORDS, NpcDetail.EVERYTHING):
        known, told = players_view(game.fight, detail), players_events(events, detail)
        # An NPC that is handed to a player keeps no effect secret.
        npcs = [combatant for combatant in known.combatants.values() if combatant.npc]
        assert SECRET_EFFECT.encode() not in encode([npcs, [e for e in told if e.who and e.who.npc]])
        assert REAL_NAME.encode() not in encode([known, told])
    just_seen = [who for event in events for who in (event.who, event.target) if who and not who.hidden]
    old_names = [event.text for event in seen if event.kind == "RENAMED"]  # a hidden one may now have it
    visible = "\n".join([*(who.name for who in (*view.combatants.values(), *just_seen)), *old_names])
    for combatant in game.fight.combatants.values():
        if combatant.hidden and combatant.name not in visible:
            assert combatant.name not in "\n".join(shown)


def attempt(game, table, reader):
    """The action that was accepted in the end, if any was."""
    by, action, serial = table.request()
    while action is not None:
        stored, dice = encode(game.fight), game.dice.random.getstate()
        try:
            game.do(action, by, serial=serial)
            return action
        except (Refusal, Question) as refusal:
            assert encode(game.fight) == stored
            # A refusal that came after the dice would let a player roll them again.
            assert by == GM or game.dice.random.getstate() == dice, (action, refusal)  # noqa: PT017
            assert reader(refusal.prompt if isinstance(refusal, Question) else refusal.why)  # noqa: PT017
            action = table.answer(action, refusal)
    return None


@pytest.mark.parametrize("ruleset", ["witcher", "d20"])
def test_random_play(ruleset):
    accepted = set()
    for seed in range(FIGHTS):
        game, reader = Game(ruleset, seed), language(("en", "ru", "sv")[seed % 3], ruleset)
        table = Table(game, Random(seed), accepted)
        for _action in range(ACTIONS):
            before, stored = game.fight, encode(game.fight)
            if action := attempt(game, table, reader):
                assert encode(before) == stored
                check_state(game.fight)
                check_what_players_see(game, check_storage_and_undo(before, game.fight, game.events), reader)
                accepted |= kinds_of(action)
        game.do(do.End())
        accepted.add(do.End)
    kinds = set(get_args(do.AnyAction)) - NEVER_ASKED - NOT_IN[ruleset]
    words = {(kind, word) for kind, option in CHOSEN.items() for word in game.rules.choices.get(option, ())}
    assert (kinds | words) - accepted == set()
