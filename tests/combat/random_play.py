"""Actions at random: mostly ones that the buttons offer, and plenty that nothing should accept."""

from msgspec.structs import replace

from combat.engine import actions as do
from combat.engine.questions import NeedsChoice, NeedsForm, NeedsText
from combat.engine.roster.encounters import prepare_encounter
from combat.engine.turns.offers import offers
from combat.grid.board import Cover, Direction
from combat.grid.notation import cell_name
from tests.combat.random_abilities import random_ability
from tests.game import GM, OTHER_PLAYER, PLAYER

PARTIAL_SHEETS = {
    "witcher": [
        "",
        "REF 7; axe 4d6 Melee reliability 2",
        "SP 4",
        "REF 6, CRA 8, BODY 5, Healing Hands 8",
        "REF 5, DEX 5, STUN 9, makes saves; bolt 2d6 Crossbow 20m",
    ],
    "d20": [
        "",
        "axe +9/+4 2d8 x3",
        "AC 12",
        "AC 10, Fort +0, makes saves, Combat Reflexes; pike +9 1d8 reach",
        "AC 25, Fort +9, Ref +9, Will +9, grapple +9, pounce; 2 claws +25 1d2; rake +5 1d2; "
        "ability Grab: on hit, grab; ability Rake: on grapple, extra attack with rake",
    ],
}
FORM_ANSWERS = {
    "name": "Named",
    "change": "-4",
    "detail": "a door opens",
    "amount": "2d6",
    "value": 6,
    "to": "C3",
    "at": "C3",
    "text": "..... ..#.. .....",
}


REAL_NAME, SECRET_EFFECT = "Xanthippe", "Zymosis"  # which players must never see
SECRET_CHANGES = "attack -1, absorbs 3, each turn 1 damage"
CHOSEN = {do.Act: "action", do.Attack: "style", do.Defend: "defence"}


def kinds_of(action):
    """The action's type, and which activity, style or defence it is."""
    kind = type(action)
    return {kind, (kind, getattr(action, CHOSEN[kind]))} if kind in CHOSEN else {kind}


class Table:
    """Makes up the next request: who asks, for what, and from which button."""

    def __init__(self, game, random, accepted):
        self.game, self.random, self.accepted = game, random, accepted
        self.creatures = [each for kind in game.rules.formats.ready_made("en") for each in kind]

    def request(self):
        fight, pick = self.game.fight, self.random.choice
        offered = [
            offer
            for offer in offers(fight, self.game.rules)
            if offer.serial and type(offer.action) is not do.End
        ]
        if len(fight.combatants) < 5:
            action = self.arrival()
            return (GM if action.gm_only else pick([PLAYER, OTHER_PLAYER])), action, 0
        if offered and self.random.random() < (0.65 if fight.begun else 0.3):
            untried = [offer for offer in offered if kinds_of(offer.action) - self.accepted]
            offer = pick(untried if untried and self.chance(0.5) else offered)
            return (fight.controller(offer.whose) if offer.whose else GM), offer.action, offer.serial
        action = replace(
            pick([self.combatant_action, self.combatant_action, self.bookkeeping])(), force=self.chance(0.1)
        )
        if self.chance(0.05):
            action = replace(action, dice=pick(["1 9", "1 10 3", "10 10 4", "20 20", "1 7", "99"]))
        return (GM if self.chance(0.8) else PLAYER), action, 0

    def answer(self, action, refusal):
        """What a person would do with a picker or a form, if that is what came back."""
        if isinstance(refusal, NeedsForm):
            action = replace(refusal.action, **{field: FORM_ANSWERS[field] for field in refusal.fields})
            for menu in refusal.menus:
                if menu.required or self.chance(0.3):
                    action = self.random.choice(menu.options).given_to(action)
            return action
        if isinstance(refusal, NeedsChoice):
            choice = refusal.second_choice if refusal.second_choice and self.chance(0.3) else refusal.choice
            values = [value for _label, value in choice.options]
            picked = (
                tuple(self.random.sample(values, min(2, len(values))))
                if choice.many
                else self.random.choice(values)
            )
            return replace(action, **{choice.field: picked})
        return (
            replace(action, **{refusal.fields[0]: FORM_ANSWERS[refusal.fields[0]]})
            if isinstance(refusal, NeedsText)
            else None
        )

    def chance(self, share):
        return self.random.random() < share

    def someone(self):
        names = [c.name for c in self.game.fight.order()]
        return self.random.choice([*names * 6, "party", "enemies", "nobody at all"])

    def word(self, option, share=1.0):
        words = self.game.rules.choices.get(option) or ["nonsense"]
        return str(self.random.choice(words)) if self.chance(share) else ""

    def untried_styles(self):
        return [
            style for style in self.game.rules.choices["style"] if (do.Attack, style) not in self.accepted
        ]

    def cell(self):
        return cell_name((self.random.randrange(8), self.random.randrange(8)))

    def arrival(self):
        pick, creature = self.random.choice, self.random.choice(self.creatures)
        name = f"{creature.name} {pick('abcdefgh')}"
        sheet = {"sheet": creature.sheet}
        if self.chance(0.25):
            sheet = {
                "stats": pick(PARTIAL_SHEETS[self.game.rules.key]),
                "hp": pick(["", "12"]),
                "sta": pick(["", "4"]),
            }
        elif self.chance(0.5):
            sheet["stats"] = "; ".join(
                dict.fromkeys(random_ability(self.random, self.game.rules.vocabulary) for _each in range(2))
            )
        if self.chance(0.5):
            return do.Join(name=name, **sheet)
        names = {"name": REAL_NAME, "alias": name} if self.chance(0.2) else {"name": name}
        return do.AddNpc(
            count=pick([1, 1, 3]), group=self.chance(0.6), hidden=self.chance(0.15), **names, **sheet
        )

    def combatant_action(self):
        pick, word = self.random.choice, self.word
        who, target = self.someone() if self.chance(0.2) else "", self.someone()
        aimed = {
            "location": word("location", 0.1),
            "cover": word("cover", 0.1),
            "situation": word("situation", 0.2),
        }
        return pick(
            [
                do.Attack(
                    who=who,
                    target=target,
                    style=word("style", 0.6),
                    distance=pick([None] * 5 + [4, 90]),
                    **aimed,
                ),
                do.Attack(
                    who=who,
                    target=target,
                    modifier=pick([0, 12]),
                    weapon=pick(["", 1, 2]),
                    extra=self.chance(0.2),
                ),
                do.Act(who=who, action=word("action"), target=pick(["", target])),
                do.Defend(
                    who=who,
                    defence=word("defence"),
                    every=self.chance(0.5),
                    standing=pick([None, True, False]),
                ),
                do.Attack(target=target, style=pick(self.untried_styles() or [""])),
                do.Use(who=who),
                do.Use(ability=pick([1, 2, 3]), target=pick(["", target]), power=pick([None, None, 0, 2])),
                do.Check(who=self.someone(), what=word("what"), dc=pick([None, 15]), luck=pick([0, 0, 1])),
                do.Move(who=who, to=self.cell(), pace=word("pace", 0.3), facing=pick(["", *Direction])),
                do.Move(who=who, door=self.cell()),
                do.Engage(who=who, target=target),
                do.Disengage(who=who),
                do.Ambush(who=self.someone(), noticed=pick(["", "", "nobody"])),
                do.Ambush(who=self.someone()),
                do.Surprise(aware=target),
                do.Next(),
            ]
        )

    def bookkeeping(self):
        pick, target, fight = self.random.choice, self.someone(), self.game.fight
        condition = str(pick([*self.game.rules.health.conditions, "Blessed"]))
        if fight.actors and self.chance(0.3):  # so that the ways out of conditions come up too
            conditions = self.game.rules.health.conditions
            if "Healing Hands" in fight.actors[0].sheet.numbers:
                return do.AddEffect(target=fight.actors[0].id, name="broken ribs")
            return do.AddEffect(
                target=fight.actors[0].id,
                name=pick([c for c in conditions if type(c) is type(conditions[0])]),
            )
        effect = do.AddEffect(
            target=target, name=condition, rounds=pick([None, 1, 3]), anchor=pick(["", self.someone()])
        )
        return pick(
            [
                *[replace(effect, until=pick(["", "", "start", "end"]))] * 6,
                replace(effect, secret=True),
                replace(effect, name=SECRET_EFFECT, modifiers=SECRET_CHANGES, secret=True),
                do.RemoveEffect(target=target),
                do.Away(who=pick(["", target]), away=pick([None, True, False])),
                do.Edit(target=target, alias="Shape"),
                do.Configure(reroll_initiative=self.chance(0.7)),
                do.ChangePool(
                    target=target,
                    change=pick(["-2d6", "+15", "=1", "=-2", "-60"]),
                    kind=self.word("pool", 0.2),
                ),
                do.ChangePool(target=target, change=pick(["-20", "+30", "=1"]), stamina=True),
                do.Damage(target=target, amount="3d6", kind=self.word("kind", 0.5)),
                do.Edit(
                    target=target, init=pick(["", "12"]), hp=pick(["", "9"]), hidden=pick([None, True, False])
                ),
                do.Edit(
                    target=target,
                    side=pick(["party", "wolves"]),
                    renew=True,
                    controller=pick([None, GM, PLAYER]),
                ),
                do.Remove(target=target),
                do.Reorder(who=target, before=self.someone()),
                do.RollInitiative(who=target),
                do.Configure(free_actions=pick([None, 0, 1]), name=pick(["", "Bridge"])),
                self.arrival() if len(fight.combatants) < 12 else do.Remove(target=target),
                replace(loaded := prepare_encounter(fight), npcs=loaded.npcs[:1]),
                do.CreateMap(width=8, height=8, confirmed=True),
                do.PaintMap(at=self.cell(), cover=Cover.HEAVY_DOOR),
                *[do.PlaceTokens(who=pick(["party", "enemies"]), at=self.cell())] * 2,
                do.PaintMap(at=self.cell(), wall=True, cover=pick(["", *Cover])),
                do.RemoveMap() if self.chance(0.5) else do.Next(),
            ]
        )
