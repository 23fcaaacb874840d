"""What a spell, a potion or a bomb does, gathered from its fields."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from combat.sheets.abilities.model import (
    AbilityPart,
    Contents,
    Duration,
    Harm,
    Healing,
    Inflict,
    Quantity,
    Result,
    Test,
)
from combat.sheets.abilities.terms import TimeUnit
from combat.sheets.change import Change
from combat.sheets.importing.formats import ImportNotes
from combat.text import Text
from combat.witcher.health.locations import Spread
from combat.witcher.importers.foundry.active_effects import PathChange, path_changes
from combat.witcher.importers.foundry.json_value import JsonValue
from combat.witcher.importers.foundry.measures import PER_STA, is_nothing, read_amount, read_duration
from combat.witcher.importers.foundry.properties import (
    ListedEffect,
    kind_called,
    listed_effects,
    qualities,
    unused_properties,
)
from combat.witcher.options import Save
from combat.witcher.sheet.stats import OIL_BONUS
from combat.witcher.sheet.terms import Condition, DamageType, Kind, Rolls
from combat.witcher.sheet.vocabulary import VOCABULARY

_ROLLS = {
    Rolls.DAMAGE: re.compile(r"system\.(?:addMeleeBonus|attackStats\.meleeBonus|damage)"),
    Rolls.ATTACK: re.compile(r"system\.combatEffects\.attackModifier\.[^.]+\.value"),
    Rolls.DEFENCE: re.compile(r"system\.combatEffects\.defenseModifier\.[^.]+\.value"),
}
_OIL, _CURRENT_HP = "system.damageProperties.oilEffect", "system.derivedStats.hp.value"
_MARKERS = ("shielded", "healing", "buffed")  # statuses that only put an icon on a token
_STUN = re.compile(r"stun ?\(([+-]?[0-9])\)", re.IGNORECASE)
_TIMED = re.compile(r"(\D+?) \(?([0-9][^()]*)\)?")


@dataclass
class Results:
    """Results as they are read. What can't be run is kept in the source's words, or reported in ours."""

    name: str
    notes: ImportNotes
    grows: bool = False  # its amounts are for each point of STA, though they don't say so
    duration: Duration | None = None
    upkeep: int = 0
    unrun: list[str] = field(default_factory=list)  # what can't be run, for a note
    direct: list[Result] = field(default_factory=list)  # the results that are no part of its effect
    stun_save: Test | None = None
    # These make one effect, named after the item.
    marked: bool = False  # it has that effect even if the effect holds nothing
    changes: dict[tuple[str, str], Change] = field(default_factory=dict)
    contents: Contents = field(default_factory=Contents)

    @property
    def inflicts(self) -> bool:
        return bool(self._effect() or any(isinstance(each, Inflict) for each in self.direct))

    def parts(self, test: Test | None = None, natures: tuple[str, ...] = ()) -> tuple[AbilityPart, ...]:
        results = tuple(dict.fromkeys(filter(None, (*self.direct, self._effect()))))
        parts = (AbilityPart(results, test, natures=natures), AbilityPart(test=self.stun_save))
        return tuple(part for part in parts if part != AbilityPart())

    def report(self, what: Text) -> None:
        self.notes.leave_out_phrase(what, of=self.name)

    def add_damage(self, system: JsonValue, kind: DamageType) -> None:
        properties = system["damageProperties"]
        if amount := self._amount(system["damage"].text):
            kinds = [kind.value]
            for quality in qualities(properties):
                if quality in VOCABULARY.damage_qualities:
                    kinds.append(quality.value)
                else:
                    self.report(quality)
            for unused in unused_properties(properties):
                self.report(unused)
            location = Spread.EVERYWHERE.value if properties["damageToAllLocations"] else ""
            self.direct.append(Harm(amount, tuple(kinds), location))

    def add_healing(self, holder: JsonValue) -> None:
        """It comes each turn if it lasts for rounds, or is kept up."""
        if holder["doesHeal"] and (amount := self._amount(holder["heal"].text)):
            if self.upkeep or (self.duration and self.duration.unit is TimeUnit.ROUNDS):
                self.contents = replace(self.contents, each_turn=(Healing(amount),))
            else:
                self.direct.append(Healing(amount))

    def add_shield(self, system: JsonValue) -> None:
        if system["createsShield"]:
            self.contents = replace(self.contents, absorbs=self._amount(system["shield"].text))

    def add_oil(self, kind: Kind) -> None:
        self.changes[Rolls.DAMAGE, kind] = Change(Rolls.DAMAGE.value, OIL_BONUS, against=kind.value)

    def add_conditions(self, effects: JsonValue) -> None:
        listed = list(listed_effects(effects))
        for each in listed:
            # With no chance, a name among several may be one of a choice or a table.
            if each.condition and (each.percent or each.status or len(listed) == 1):
                self._inflict(each.condition, each.percent, self.duration)
                if each.per_sta:
                    self.keep_as_note(each)
            elif (stun := _STUN.fullmatch(each.label)) and not each.percent % 100:
                self.stun_save = Test(against=(Save.STUN.value,), modifier=int(stun[1]))
            elif not self._add_timed_condition(each):
                self.keep_as_note(each)

    def keep_as_note(self, effect: ListedEffect) -> None:
        if effect.status not in _MARKERS:
            chance = f" {effect.percent}%{'/STA' * effect.per_sta}" if effect.percent % 100 else ""
            self.unrun.append(effect.label + chance)

    def add_active_effect(self, effect: JsonValue) -> None:
        self.marked = True
        for status in effect["statuses"]:
            if condition := VOCABULARY.find(status.text, Condition):
                self._inflict(condition, 0, self.duration)
            elif status.text not in _MARKERS:
                self.unrun.append(status.text)
        for change in path_changes(effect):
            if not self._add_change(change):
                self.report(change.in_words)
                self.unrun.append(change.for_a_note)

    def _add_change(self, change: PathChange) -> bool:
        if change.path == _OIL and (kind := kind_called(change.value)):
            self.add_oil(kind)
            return True
        if change.path == _CURRENT_HP:  # some items give their healing a second time this way
            return Healing(Quantity(str(change.added))) in (*self.direct, *self.contents.each_turn)
        roll = next((roll for roll, path in _ROLLS.items() if path.fullmatch(change.path)), None)
        what = roll or change.number
        if change.added is None or what is None or what not in VOCABULARY.changeable:
            return False
        earlier = self.changes.get((what, ""), Change(what.value))
        self.changes[what, ""] = replace(earlier, amount=earlier.amount + change.added)
        return True

    def _add_timed_condition(self, effect: ListedEffect) -> bool:
        """`Blinded 6 Rounds`."""
        found = _TIMED.fullmatch(effect.label)
        condition = found and VOCABULARY.find(found[1], Condition)
        duration = found and read_duration(found[2])
        if condition and duration:
            self._inflict(condition, effect.percent, duration)
        return bool(condition and duration)

    def _inflict(self, condition: Condition, percent: int, duration: Duration | None) -> None:
        self.direct.append(Inflict(condition.value, percent % 100, duration=duration))

    def _amount(self, text: str) -> Quantity | None:
        if is_nothing(text):
            return None
        if not (amount := read_amount(text)):
            self.notes.unreadable(text, of=self.name)
            self.unrun.append(text)
            return None
        return replace(amount, scaling=amount.scaling or PER_STA) if self.grows else amount

    def _effect(self) -> Inflict | None:
        changes = tuple(change for change in self.changes.values() if change.amount)
        contents = None if self.contents == Contents() else self.contents
        if changes or contents or self.marked:
            return Inflict(self.name, 0, True, self.duration, changes, contents)
        return None
