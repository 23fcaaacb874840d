"""The built-in creatures. A seeded sample is played; RUNDA_ALL_CREATURES=1 plays them all."""

import os
import random

import pytest

from combat.d20.sheet.ready_made import ready_made
from combat.d20.sheet.srd_creatures import srd_creatures
from combat.engine.abilities.using import can_be_used
from combat.engine.actions import Act, AddNpc, Attack, CreateMap, Edit, Engage, PlaceTokens, Use
from combat.engine.attack.weapons import weapon_called
from combat.engine.auto.forecast import MOST_ROUNDS, for_the_bot, next_action
from combat.engine.auto.knowledge import standing_sides
from combat.engine.caller import Caller
from combat.engine.events import CoreEvent
from combat.engine.perform import perform_one
from combat.engine.questions import DecisionKind
from combat.names import fold
from combat.sheets.abilities.terms import Trigger
from combat.translation import LANGUAGES
from tests.game import GM, Game

NAMES = [entry.name for entry in srd_creatures().entries.values()]
ALWAYS = ["Troll", "Ghoul (SRD)", "Owlbear", "Lion", "Adult Red Dragon", "Balor"]
PLAYED = NAMES if os.environ.get("RUNDA_ALL_CREATURES") else [*ALWAYS, *random.Random(1).sample(NAMES, 20)]
CHAMPION = (
    "level 40, HP 9000, AC 60, touch 60, flat 60, grapple +90, Fort +50, Ref +50, Will +50, speed 6, "
    "Str 30, Dex 30, Con 30, Int 30, Wis 30, Cha 30; blade +90 20d10+200 enhancement 5"
)
RAN = (CoreEvent.CASTS.name, CoreEvent.USES.name, CoreEvent.SET_OFF.name)
VICTIM = (
    "HP 9000, AC -20, touch -20, flat -20, grapple -50, Fort -50, Ref -50, Will -50, speed 6, "
    "Str 90, Dex 90, Con 90, Int 90, Wis 90, Cha 90"
)


def fight(name, victim="Small, humanoid", seed=0, level=1):
    """The creature's turn, against someone who is easy to hit and fails saves."""
    game = Game("d20", seed)
    game.do(AddNpc(name="It", sheet=srd_creatures().creature(name).sheet, init="=20"))
    game.npc("Victim", f"{VICTIM}, {victim}, level {level}", side="party")
    game.next()
    return game


def set_off(game, ability):
    """Does what the ability waits for, and yields the events."""
    if can_be_used(game.fight, game["It"], ability):
        aim = {"target": "Victim" if ability.is_harmful else "It"}
        aim = {} if ability.on_self or ability.toggle else aim
        power = 1 if ability.power else None
        yield from game.do(Use(who="It", ability=ability.name, power=power, confirmed=True, **aim))
    if ability.trigger in (Trigger.ON_HIT, Trigger.ON_KILL):
        if ability.trigger is Trigger.ON_KILL:
            game.do(Edit(target="Victim", stats="HP 1"))
            game.npc("Next", VICTIM, init=5, side="party")
            game.do(Engage(who="Next", target="It"))
        weapon = next(each for each in game["It"].sheet.weapons if weapon_called(each, ability.weapon))
        style = "full attack" if ability.hits else "single"
        yield from game.do(Attack(who="It", target="Victim", weapon=weapon.name, style=style, whole=True))
    elif ability.trigger is Trigger.ON_GRAPPLE:
        yield from game.do(Act(who="It", action="grapple", target="Victim"))
    elif ability.trigger in (Trigger.WHEN_HURT, Trigger.ON_DEATH):
        damage = 1000 if ability.trigger is Trigger.ON_DEATH else 1
        game.next()
        game.do(Edit(target="Victim", stats=f"remove Str; prod +200 damage {damage} enhancement 9"))
        yield from game.do(Attack(who="Victim", target="It"))
    elif ability.trigger is Trigger.EACH_TURN:
        game.next(2)
        yield from game.events


def runs(name, ability):
    """A natural 1 misses, so it gets a few tries. The victim is of a kind that it works on."""
    only = ability.parts[0].only
    kind = next((each for each in only if each in ("undead", "animal", "plant")), "humanoid")
    size = "Small" if "Small" in only or "Fine" not in only else only[-1]
    for seed in range(8):
        game = fight(name, f"{size}, {kind}, {'good' if 'good' in only else 'evil'}", seed)
        events = list(set_off(game, ability))
        if ability.is_passive or any(event.kind in RAN and event.text == ability.name for event in events):
            if not game["It"].out:
                game.next(2)
            return True
    return False


def test_all_are_loaded():
    assert len(NAMES) == 568
    for name in NAMES:
        sheet = srd_creatures().creature(name).sheet
        assert {"HP", "AC", "Init", "level", "BAB", "Fort", "Will"} <= sheet.numbers.keys(), name
        for ability in sheet.abilities:
            assert any(weapon_called(each, ability.weapon) for each in sheet.weapons) or not ability.weapon


def test_no_name_hides_behind_a_ready_made_one():
    taken = {fold(each.name) for code in LANGUAGES for each in ready_made(code).creatures}
    assert taken.isdisjoint(map(fold, NAMES))


@pytest.mark.parametrize("name", PLAYED)
def test_every_ability_runs(name):
    abilities = srd_creatures().creature(name).sheet.abilities
    assert [each.name for each in abilities if not runs(name, each)] == []


@pytest.mark.parametrize(
    ("level", "roll", "conditions"),
    [(4, [2], {"shaken", "panicked"}), (5, [2], {"shaken"}), (4, [20], set()), (30, [], set())],
)
def test_a_dragon_panics_the_weak_and_only_shakes_the_strong(level, roll, conditions):
    game = fight("Adult Red Dragon", level=level)
    game.do(Use(who="It", ability="Frightful presence", target="Victim"), roll=roll)
    assert {effect.name for effect in game["Victim"].effects} - {"flat-footed"} == conditions


@pytest.mark.parametrize("name", PLAYED)
def test_it_fights_to_an_end_by_auto_with_no_refusal(name):
    """Against its like and a fighter. If they can't harm it, a champion joins. A refusal would raise."""
    game, sheet = Game("d20", seed=len(name)), srd_creatures().creature(fold(name)).sheet
    game.do(AddNpc(name="Hero", sheet=ready_made("en").characters[0].sheet, side="party"))
    game.do(AddNpc(name="Twin", sheet=sheet, side="party"))
    game.do(AddNpc(name="Foe", sheet=sheet))
    if len(name) % 2:
        game.do(CreateMap(width=24, height=16))
        for who, square in (("Hero", "A1"), ("Twin", "A5"), ("Foe", "N4")):
            game.do(PlaceTokens(who=who, at=square))
    game.fight = for_the_bot(game.fight, game.rules, (), game.dice)
    for last_round in (15, MOST_ROUNDS):
        while len(standing_sides(game.fight, game.rules)) > 1 and game.fight.round < last_round:
            action = next_action(game.fight, game.rules)
            game.fight, _events = perform_one(game.fight, game.rules, Caller(GM), action, game.dice)
            assert not [each.what for each in game.fight.decisions if each.kind == DecisionKind.NUMBER]
        if len(standing_sides(game.fight, game.rules)) < 2:
            return
        game.do(AddNpc(name=f"Champion {last_round}", stats=CHAMPION, side="party"))
        game.fight = for_the_bot(game.fight, game.rules, (), game.dice)
    pytest.fail("The fight did not end.")
