"""The Witcher's own state in a fight. Its field names and tags are stored."""

from enum import StrEnum
from typing import Any, Self, cast

from msgspec import Struct
from msgspec.structs import replace

from combat.engine.state.abilities import Activation
from combat.engine.state.bounds import Count, ShortText
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.state.game_data import Choices, Counts, Pending, TurnUse, Wear, changed
from combat.sheets.model import Weapon
from combat.witcher.health.locations import Location
from combat.witcher.options import Activity, Delivery, Style
from combat.witcher.sheet.terms import Defence, Skill


class Cost(StrEnum):
    """What something takes of a turn."""

    FREE = "free"
    MOVE = "movement"
    ACTION = "action"
    EXTRA = "extra"
    WHOLE = "whole"


class _Stored(Struct, frozen=True, omit_defaults=True, gc=False, tag_field="game", tag="witcher"):
    pass


class WitcherCounts(_Stored, Counts, frozen=True):
    defences: Count = 0  # this round
    magic: Count = 0  # STA spent on it this round
    aim: Count = 0
    death_saves: Count = 0
    repositioned: Count = 0  # the serial of the turn in which it may still move


class WitcherWear(_Stored, Wear, frozen=True):
    armour: dict[Location, Count] = {}  # SP lost
    reliability: dict[ShortText, Count] = {}  # points lost, by weapon
    luck: Count = 0
    care: Skill | None = None  # that it has been tended with, so that rest gives back HP


class WitcherChoices(_Stored, Choices, frozen=True):
    standing_defence: Defence | None = None  # answers an attack without asking


class OpenAttack(Struct, frozen=True, omit_defaults=True):
    """An attack action that has blows left."""

    style: Style
    weapon: str
    left: int
    made: int = 0
    extra: bool = False
    bonus: int = 0  # earned by a feint, for the next blow
    then: "OpenAttack | None" = None  # the interrupted attack to resume, if the GM forced this one

    def after_blow(self, bonus: int) -> "OpenAttack | None":
        return (
            replace(self, left=self.left - 1, made=self.made + 1, bonus=bonus) if self.left > 1 else self.then
        )


class WitcherTurnUse(_Stored, TurnUse, frozen=True):
    costs: tuple[Cost, ...] = ()
    activities: tuple[Activity, ...] = ()  # what the costs were spent on
    attack: OpenAttack | None = None

    @property
    def only_walked(self) -> bool:
        return self.costs == (Cost.MOVE,) and not self.activities

    @property
    def mid_attack(self) -> bool:
        return self.attack is not None

    def without_attack(self) -> Self:
        return replace(self, attack=None)


class RolledBlow(_Stored, Pending, frozen=True):
    """A blow that has been rolled, and not yet answered."""

    delivery: Delivery  # how it arrives, which decides the defences against it
    total: int | None = None  # none, if it was rolled at the table
    weapon: Weapon | None = None
    activation: Activation | None = None  # the ability that it is, if it is no weapon's
    defences: tuple[str, ...] = ()  # those that the ability allows
    style: str = ""
    location: str = ""
    situation: tuple[str, ...] = ()  # what the defender has to know, such as darkness or a crushing weapon
    cover: str = ""
    dc: int | None = None
    faces: tuple[int, ...] = ()  # the attacker's entered dice that are still to be used

    def for_players(self) -> Self:
        return type(self)(
            self.delivery, self.total, defences=self.defences, style=self.style, situation=self.situation
        )


_NO_COUNTS, _NO_WEAR, _NO_CHOICES, _NO_USE = (
    WitcherCounts(),
    WitcherWear(),
    WitcherChoices(),
    WitcherTurnUse(),
)


def counts_of(combatant: Combatant) -> WitcherCounts:
    return cast(WitcherCounts, combatant.counts or _NO_COUNTS)


def set_counts(combatant: Combatant, **changes: Any) -> None:
    combatant.counts = changed(counts_of(combatant), **changes)


def wear_of(combatant: Combatant) -> WitcherWear:
    return cast(WitcherWear, combatant.wear or _NO_WEAR)


def set_wear(combatant: Combatant, **changes: Any) -> None:
    combatant.wear = changed(wear_of(combatant), **changes)


def standing_defence(combatant: Combatant) -> Defence | None:
    return cast(WitcherChoices, combatant.choices or _NO_CHOICES).standing_defence


def turn_use(fight: Fight, combatant: Combatant) -> WitcherTurnUse:
    return cast(WitcherTurnUse, fight.progress(combatant).use or _NO_USE)


def set_turn_use(fight: Fight, combatant: Combatant, **changes: Any) -> None:
    fight.update_progress(combatant, use=changed(turn_use(fight, combatant), **changes))
