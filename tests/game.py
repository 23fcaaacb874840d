"""A fight played straight on the rules, with no Discord and no database.

game = Game("witcher")
game.hero("Geralt", "REF 8, Dodge 6", init=20)
game.npc("Ghoul", "REF 6, Melee 5; claws 3d6 Melee ROF 2", init=10)
game.next()
game.do(Attack(target="Ghoul"), roll=[5, 4])       # the faces that the bot will roll
game.roll("ATTACK_ROLL").total, game["Ghoul"].hp, game.event_kinds
"""

from combat.engine import actions
from combat.engine.caller import Caller
from combat.engine.perform import perform
from combat.engine.rolls import Modifier
from combat.engine.state.fight import Fight
from combat.rulesets import RULESETS
from tests.dice import LoadedDice

GM, PLAYER, OTHER_PLAYER = 1, 2, 3


class Game:
    def __init__(self, ruleset, seed=0):
        self.rules, self.fight = RULESETS[ruleset], Fight(1, ruleset, GM)
        self.dice, self.events, self._now = LoadedDice(seed), [], 0

    def __getitem__(self, name):
        return next(c for c in self.fight.combatants.values() if c.name == name)

    def do(self, action, by=GM, roll=(), serial=0):
        self.dice.load(*roll)
        self._now += 2000
        caller = Caller(by, self._now, serial)
        try:
            self.fight, self.events = perform(self.fight, self.rules, caller, action, self.dice)
            assert not self.dice.faces, f"{list(self.dice.faces)} were loaded, and never rolled"
        finally:
            self.dice.faces.clear()
        return self.events

    def hero(self, name, stats="", init=20, by=PLAYER, **more):
        self.do(actions.Join(name=name, stats=stats, init=f"={init}", **more), by)

    def npc(self, name, stats="", init=10, **more):
        self.do(actions.AddNpc(name=name, stats=stats, init=f"={init}", **more))

    def next(self, times=1, roll=()):
        for _time in range(times):
            self.do(actions.Next(), roll=roll)

    def effect(self, target, name, **more):
        self.do(actions.AddEffect(target=target, name=name, **more))

    @property
    def acting(self):
        return ", ".join(actor.name for actor in self.fight.actors)

    @property
    def event_kinds(self):
        return [event.kind for event in self.events]

    def rolls(self, kind):
        return [event.roll for event in self.events if event.kind == kind]

    def roll(self, kind):
        [roll] = self.rolls(kind)
        return roll

    def modifiers(self, kind):
        """The named steps of the last action's one roll of this kind, leaving out those worth nothing."""
        return {s.reason: s.value for s in self.roll(kind).steps if isinstance(s, Modifier) and s.value}
