"""An ability: when it acts, its price, whom it reaches, and its parts. A part is a test and results."""

from collections.abc import Iterator
from typing import Annotated, TypeAlias, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from combat.sheets.abilities.terms import AbilityKind, Allegiance, AreaShape, TimeUnit, Trigger
from combat.sheets.bounds import Amount, AttackBonus, LargeAmount, Name, Notation, ShortList, SmallAmount
from combat.sheets.change import Change, Scaling
from combat.sheets.frozen import SheetPart

MAX_PARTS = 4
MAX_RESULTS = 10  # in one part, or each turn of one effect
MAX_CHANGES = 20

T = TypeVar("T")
Results: TypeAlias = Annotated[tuple[T, ...], Meta(max_length=MAX_RESULTS)]
Changes: TypeAlias = Annotated[tuple[Change, ...], Meta(max_length=MAX_CHANGES)]


class Quantity(SheetPart, frozen=True):
    dice: Notation  # or a number
    scaling: Scaling | None = None


class Duration(SheetPart, frozen=True):
    length: Quantity
    unit: TimeUnit = TimeUnit.ROUNDS


class Reduction(SheetPart, frozen=True):
    """Damage reduction, and the weapons that get past it."""

    amount: Annotated[int, Meta(ge=1, le=200)]
    enhancement: SmallAmount = 0  # 15/+2
    traits: ShortList[Name] = ()  # 10/silver
    needs_all: bool = False  # "cold iron and good", not "or"


class Test(SheetPart, frozen=True):
    """What decides whether a part reaches a target."""

    attack: Name = ""  # what the user rolls: a touch attack, or a skill
    bonus: AttackBonus | None = None
    against: ShortList[Name] = ()  # the target's save or skill, or the defences that it chooses among
    dc: Amount | None = None
    dc_from: Name = ""  # the user's ability score that gives the DC
    modifier: AttackBonus = 0  # to a save that has no DC
    half: bool = False  # whoever passes takes half the damage


class _Result(SheetPart, frozen=True, tag_field="is", tag=str.lower):
    pass


class Harm(_Result, frozen=True):
    amount: Quantity
    kinds: ShortList[Name] = ()  # its type of damage, and qualities such as armour piercing
    location: Name = ""


class Healing(_Result, frozen=True):
    amount: Quantity


class TemporaryHp(_Result, frozen=True):
    amount: Quantity


class ScoreHarm(_Result, frozen=True):
    """Damage to an ability score, or negative levels if `score` is the level."""

    amount: Quantity
    score: Name
    drain: bool = False  # rest doesn't bring it back


HealthResult: TypeAlias = Harm | Healing | TemporaryHp | ScoreHarm


class Contents(SheetPart, frozen=True):
    """What an effect holds, besides its modifiers."""

    conditions: ShortList[Name] = ()
    absorbs: Quantity | None = None
    absorbed_kind: Name = ""  # the only type of damage that it absorbs
    each_turn: Results[HealthResult] = ()
    immune: ShortList[Name] = ()
    resists: ShortList[tuple[Name, Amount]] = ()
    susceptible: ShortList[Name] = ()
    reduction: Reduction | None = None
    ends_on_damage: bool = False
    ends_on: Test | None = None
    ends_on_attack: bool = False  # once its bearer has made one
    afterwards: ShortList[Name] = ()  # the conditions that it leaves behind
    safe: ShortList[Name] = ()  # the manoeuvres by which its bearer provokes nothing

    @property
    def can_end(self) -> bool:
        """Whether anything but time ends the effect."""
        return bool(self.ends_on or self.ends_on_damage or self.ends_on_attack)


class Inflict(_Result, frozen=True, cache_hash=True):
    """Puts on a condition, or a custom effect."""

    condition: Name
    percent: Annotated[int, Meta(ge=0, le=100)] = 0  # its chance; certain, if 0
    custom: bool = False
    duration: Duration | None = None
    changes: Changes = ()
    contents: Contents | None = None


class Cure(_Result, frozen=True):
    """Ends a condition, or a custom effect."""

    condition: Name
    custom: bool = False


class Push(_Result, frozen=True):
    metres: Quantity


class ExtraAttack(_Result, frozen=True):
    weapon: Name = ""  # the one in hand, if empty


class Attempt(_Result, frozen=True):
    """A free try at a manoeuvre, such as a trip."""

    manoeuvre: Name


Result: TypeAlias = HealthResult | Inflict | Cure | Push | ExtraAttack | Attempt


class AbilityPart(SheetPart, frozen=True):
    results: Results[Result] = ()
    test: Test | None = None
    otherwise: Results[Result] = ()  # for a target that passes the test
    natures: ShortList[Name] = ()  # what immunities go by, and a spell's element
    only: ShortList[Name] = ()  # the kinds of creature that it affects
    most_level: Quantity | None = None  # it affects nobody with more Hit Dice


class Area(SheetPart, frozen=True):
    shape: AreaShape
    metres: Quantity
    duration: Duration | None = None  # of a zone or an aura

    @property
    def lasts(self) -> bool:
        return self.shape in (AreaShape.ZONE, AreaShape.AURA)


class Ability(SheetPart, frozen=True, cache_hash=True):
    name: Name
    kind: AbilityKind = AbilityKind.SPELL
    parts: Annotated[tuple[AbilityPart, ...], Meta(max_length=MAX_PARTS)] = ()

    # When
    action: Name = ""  # an `ActionType`; the game's usual action, if empty
    trigger: Trigger | None = None
    weapon: Name = ""  # `on hit with` this one only
    in_melee: bool = False  # only a melee blow sets it off
    hits: SmallAmount = 0  # `on 2 hits` on one target in a turn; every hit, if 0
    below: LargeAmount = 0  # HP
    toggle: bool = False  # it acts only while it is switched on

    # Price
    cost: Amount = 0  # STA
    power: tuple[Amount, Amount] | None = None  # the least and most that its user chooses between
    power_limit: Name = ""  # the number of the sheet that the power can't exceed
    paid_power: bool = False  # the power is its cost
    upkeep: Amount = 0
    slot: Annotated[int, Meta(ge=0, le=9)] | None = None
    uses: Amount = 0
    growing_uses: Quantity | None = None  # in place of `uses`, where they grow with the sheet
    daily: bool = False  # even an item's uses come back with rest
    recharge: Notation = ""  # rounds
    toxicity: Amount = 0
    level: Amount = 0  # in place of the sheet's

    # Whom
    on_self: bool = False
    targets: Quantity | None = None
    range: Quantity | None = None
    area: Area | None = None
    difficult: bool = False  # its zone is difficult ground
    once: bool = False  # its zone or aura acts on each creature only once
    allegiance: Name = ""

    @property
    def results(self) -> Iterator[Result]:
        return (result for part in self.parts for result in (*part.results, *part.otherwise))

    @property
    def is_magic(self) -> bool:
        """Whether it is a spell, or an item or ability that holds one."""
        return self.kind is AbilityKind.SPELL or self.slot is not None

    @property
    def is_harmful(self) -> bool:
        """Whether it is meant for enemies."""
        if self.allegiance or self.on_self:
            return self.allegiance in (Allegiance.ENEMIES, Allegiance.OTHERS)
        if any(isinstance(result, Healing | Cure | TemporaryHp) for result in self.results):
            return False
        return any(part.test for part in self.parts) or any(
            not isinstance(result, Inflict) or sum(change.amount for change in result.changes) < 0
            for result in self.results
        )

    @property
    def is_standing_aura(self) -> bool:
        """Whether it is an aura that takes no action to begin."""
        if not (self.area and self.area.shape is AreaShape.AURA):
            return False
        priced = self.cost or self.paid_power or self.upkeep or self.uses or self.recharge
        begun = priced or self.slot is not None or self.action or self.area.duration
        return self.trigger is Trigger.ALWAYS or not (
            begun or self.trigger or self.kind is not AbilityKind.ABILITY
        )

    @property
    def is_passive(self) -> bool:
        """Whether its effects are simply on its bearer: always, or while it is switched on."""
        return not self.area and (self.trigger is Trigger.ALWAYS or (self.toggle and not self.trigger))

    def renamed(self, name: str) -> "Ability":
        """Effects that were named after it are renamed too."""

        def renamed(results: tuple[Result, ...]) -> tuple[Result, ...]:
            return tuple(
                replace(each, condition=name)
                if isinstance(each, Inflict) and each.custom and each.condition == self.name
                else each
                for each in results
            )

        parts = (replace(p, results=renamed(p.results), otherwise=renamed(p.otherwise)) for p in self.parts)
        return replace(self, name=name, parts=tuple(parts))
