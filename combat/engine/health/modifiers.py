"""The named modifiers that conditions, wounds, armour and effects give to a roll or a stat."""

from collections.abc import Callable, Collection, Container, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from combat.engine.health.protections import passive_effects
from combat.engine.rolls import Modifier, sheet_modifier
from combat.engine.state.combatant import Combatant, Effect, Gear, Pool, secret_names
from combat.sheets.abilities.model import HealthResult, Inflict
from combat.sheets.change import Change
from combat.sheets.model import CoreStat, Sheet

HERE = ""  # as the target of a change: the effect's own `where`, such as one arm
_MOST_KNOWN = 32  # combatants whose changes are kept


class ConditionRules(NamedTuple):
    changes: tuple[Change, ...] = ()
    stabilised: tuple[Change, ...] = ()  # replace `changes` once the condition has been stabilised
    treated: tuple[Change, ...] = ()  # replace those once it has been treated
    quiet: bool = False  # too routine to announce
    lasting: bool = False  # stays with a saved character after the fight
    fatal: bool = False  # can kill outright, so a player can't inflict it at will
    situation: bool = False  # does the same as an option of `/attack`
    each_turn: tuple[HealthResult, ...] = ()  # until it is stabilised
    ends_on_damage: bool = False


class Versus(NamedTuple):
    """Whom and what a roll is against, for the modifiers that apply only sometimes."""

    other: Combatant | None = None
    words: Collection[str] = ()  # natures, types of damage, and the style of an attack
    metres: int | None = None  # an unknown distance counts as near

    def meets(self, change: Change, kinds_of: Callable[[Sheet], Container[str]]) -> bool:
        kinds = kinds_of(self.other.sheet) if self.other and change.against else ()
        fits = not change.against or change.against in self.words or change.against in kinds
        return fits and not (change.within and (self.metres or 0) > change.within)

    def gives_away(self, change: Change) -> bool:
        """Whether the modifier would show what kind of creature an NPC is."""
        return bool(self.other and self.other.npc and change.against and change.against not in self.words)


class ActiveChange(NamedTuple):
    """A change that applies to a combatant now, with the name of its source."""

    source: str
    change: Change
    custom: bool = False
    secret: bool = False
    concealed: bool = False

    def as_modifier(self, value: int) -> Modifier:
        return Modifier(self.source, value, self.secret or self.concealed, self.custom, self.concealed)


def add_to(amount: int, *what: str, kind: str = "") -> tuple[Change, ...]:
    """Changes that add the amount to each of these stats or rolls."""
    return tuple(Change(each, amount, kind) for each in what)


def divide(divisor: int, *what: str) -> tuple[Change, ...]:
    return tuple(Change(each, divisor=divisor) for each in what)


@dataclass(frozen=True, eq=False)
class ModifierRules:
    """One game's conditions, and the changes that it derives from a combatant's sheet and HP."""

    conditions: Mapping[str, ConditionRules]
    derived: Callable[[Combatant], tuple[ActiveChange, ...]] = lambda _combatant: ()
    stacking: Container[str] = ()  # the types of bonus that add up, as untyped ones do
    kinds_of: Callable[[Sheet], Container[str]] = attrgetter("traits")  # what `only` and `against` look in
    _known: list["_Known | None"] = field(default_factory=lambda: [None] * _MOST_KNOWN)

    def on(self, combatant: Combatant, *what: str, versus: Versus | None = None) -> list[ActiveChange]:
        """The changes to these stats or rolls. Of one type, only the best bonus and worst penalty count."""
        known = self._all(combatant)
        if known.targets.isdisjoint(what):
            return []
        kept: dict[object, ActiveChange] = {}
        for index, active in enumerate(known.changes):
            if active.change.what not in what:
                continue
            if active.change.against or active.change.within:
                if not (versus and versus.meets(active.change, self.kinds_of)):
                    continue
                active = active._replace(secret=active.secret or versus.gives_away(active.change))
            kind, amount = active.change.kind, active.change.amount
            slot = (kind, amount > 0) if kind and kind not in self.stacking else index
            if slot not in kept or abs(amount) > abs(kept[slot].change.amount):
                kept[slot] = active
        return list(kept.values())

    def modifiers(self, combatant: Combatant, *what: str, versus: Versus | None = None) -> list[Modifier]:
        return [each.as_modifier(each.change.amount) for each in self.on(combatant, *what, versus=versus)]

    def adjusted(self, combatant: Combatant, what: str, base: int, floor: int = 0) -> list[Modifier]:
        """A sheet's number and what changes it: flat amounts first, then fractions, never below the floor."""
        steps = [sheet_modifier(combatant, what, base)]
        if not (changes := self.on(combatant, what)):
            return steps
        value, floor = base, min(floor, base)
        for active in sorted(changes, key=lambda each: (each.change.divisor, -each.change.amount)):
            change = active.change
            after = max(floor, min(value + change.amount, (value + change.amount) // change.divisor))
            if not combatant.npc:
                steps.append(active.as_modifier(after - value))
            else:  # a fraction of a secret number, or a penalty cut short by it, would give it away
                remainder = active._replace(secret=True).as_modifier(after - value - change.amount)
                if change.amount:
                    steps.append(active.as_modifier(change.amount))
                if remainder.value:
                    steps.append(remainder)
            value = after
        return steps

    def max_hp(self, combatant: Combatant, full: int | None) -> int | None:
        """The sheet's HP, with what effects add to it."""
        if full is None or not (combatant.effects or combatant.sheet.abilities):
            return full
        changes = self.on(combatant, CoreStat.HP)
        return max(1, full + sum(each.change.amount for each in changes)) if changes else full

    def _all(self, combatant: Combatant) -> "_Known":
        """Asked some twenty times a blow, so the last answer is kept while its sources stay the same."""
        known = self._known[place := combatant.id % _MOST_KNOWN]
        if (
            known
            and known.effects is combatant.effects
            and known.hp is combatant.hp
            and known.sheet is combatant.sheet
            and known.gear is combatant.gear
            and known.owner == combatant.owner
        ):
            return known
        changes = self.derived(combatant)
        if combatant.sheet.abilities and (passives := passive_effects(combatant)):
            changes = _of_passives(passives, combatant.npc) + changes
        if combatant.effects:
            changes = _of_effects(self, combatant.effects, combatant.npc) + changes
        targets = frozenset([active.change.what for active in changes])
        sources = combatant.effects, combatant.hp, combatant.sheet, combatant.gear, combatant.owner
        known = self._known[place] = _Known(changes, targets, *sources)
        return known


class _Known(Struct, frozen=True, gc=False):
    """All of a combatant's changes, what they apply to, and what they were worked out from."""

    changes: tuple[ActiveChange, ...]
    targets: frozenset[str]
    effects: tuple[Effect, ...]
    hp: Pool
    sheet: Sheet
    gear: Gear
    owner: int | None


@lru_cache(maxsize=1024)
def _of_effects(rules: ModifierRules, effects: tuple[Effect, ...], npc: bool) -> tuple[ActiveChange, ...]:
    latest = {(effect.name, effect.where): effect for effect in effects}
    secret, found = secret_names(effects) if npc else (), list[ActiveChange]()
    for effect in {(each.name, each.where, each.changes): each for each in effects}.values():
        changes = effect.changes
        if not effect.custom and effect is latest[effect.name, effect.where]:
            condition = rules.conditions[effect.name]
            milder = condition.treated if effect.treated else condition.stabilised
            changes += milder if effect.stabilised else condition.changes
        for change in changes:
            placed = change if change.what else replace(change, what=effect.where)
            found.append(ActiveChange(effect.name, placed, effect.custom, concealed=effect.name in secret))
    return tuple(found)


@lru_cache(maxsize=1024)
def _of_passives(passives: tuple[Inflict, ...], npc: bool) -> tuple[ActiveChange, ...]:
    return tuple(
        ActiveChange(passive.condition, change, custom=True, secret=npc)
        for passive in passives
        for change in passive.changes
    )
