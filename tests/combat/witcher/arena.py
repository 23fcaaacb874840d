"""A ready Witcher duel, and shorthands for acting in it.

Geralt: HP = STA = 30, REC = STUN = 6, no melee bonus. Sword 14, bow 12, crossbow 11, punch 11, shield 10;
dodge 13, reposition 11. The Bandit: HP 200, STA 30, STUN 6. Club 10; dodge 10, reposition 5.
"""

from contextlib import contextmanager

import pytest

from cogs.language import language
from combat.engine.actions import Act, Attack, Check, Defend, Edit
from combat.engine.turns.offers import offers
from combat.refusals import Refusal, RuleViolation
from combat.sheets.stats import read_sheet
from tests.game import GM, Game

GERALT = (
    "INT 6, REF 8, DEX 7, BODY 6, SPD 7, EMP 4, CRA 5, WILL 6, LUCK 5, Vigor 5, Swordsmanship 6, Dodge 5, "
    "Athletics 4, Brawling 3, Melee 2, Archery 5, Crossbow 4, Stealth 4, Awareness 3, First Aid 4, "
    "Endurance 2, Physique 1, Deceit 3, Spell Casting 4; sword 3d6 Swordsmanship slashing reliability 20; "
    "bow 3d6 Archery 100m; arbalest 4d6 Crossbow 100m; knife 1d6 Athletics 20m"
)
BANDIT = (
    "INT 4, REF 6, DEX 5, BODY 6, SPD 6, WILL 6, HP 200, Melee 4, Dodge 4, Awareness 4, Brawling 2; "
    "club 2d6 Melee bludgeoning"
)
ENGLISH = language("en", "witcher")


class WitcherGame(Game):
    def __init__(self, seed=0):
        super().__init__("witcher", seed)

    def edit(self, target, stats="", **more):
        self.do(Edit(target=target, stats=stats, **more))

    def attack(self, target="Bandit", dice="5", target_dice="5", *, by=GM, roll=(), **options):
        """As it stands, Geralt's sword makes 19 against the Bandit's 15."""
        self.do(Attack(target=target, dice=dice, target_dice=target_dice, **options), by, roll)

    def bandit_attacks(self, dice="5", **options):
        """The Bandit attacks Geralt, whoever's turn it is."""
        self.do(Attack(**{"who": "Bandit", "target": "Geralt", "dice": dice, "force": True} | options))

    def defend(self, defence="dodge", dice="5", *, by=GM, roll=(), **options):
        self.do(Defend(defence=defence, dice=dice, **options), by, roll)

    def act(self, action, *, by=GM, roll=(), **options):
        self.do(Act(action=action, **options), by, roll)

    def check_bonus(self, skill, who="Geralt"):
        """A check without its die."""
        self.do(Check(what=skill, who=who, dice="5", modifier=20))
        return self.roll("CHECK").total - 25

    def conditions(self, name):
        return {effect.name for effect in self[name].effects}

    def amounts(self, kind):
        return [event.amount for event in self.events if event.kind == kind]

    def whats(self, kind):
        return [event.what for event in self.events if event.kind == kind]

    @property
    def damage(self):
        return self.roll("DAMAGE_ROLL").total

    @property
    def buttons(self):
        return [ENGLISH.plain(offer.label) for offer in offers(self.fight, self.rules)]


def duel(geralt="", bandit="", *, begin=True, seed=0):
    """Geralt, then the Bandit. What is given is laid over their sheets."""
    game = WitcherGame(seed)
    vocabulary = game.rules.vocabulary
    game.hero("Geralt", geralt, sheet=read_sheet(GERALT, vocabulary))
    game.npc("Bandit", bandit, sheet=read_sheet(BANDIT, vocabulary))
    if begin:
        game.next()
    return game


@contextmanager
def refused(words, kind=Refusal):
    with pytest.raises(kind) as raised:
        yield raised
    assert words in ENGLISH.plain(raised.value.why if issubclass(kind, Refusal) else raised.value.prompt)


def violation(words):
    return refused(words, RuleViolation)
