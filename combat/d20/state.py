"""The d20 game's own state in a fight. Its field names and tags are stored."""

from typing import Annotated, Any, Self, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.d20.options import Style
from combat.engine.state.bounds import Count, Number, Numbers, ShortText
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.engine.state.game_data import Counts, HouseRules, TurnUse, Wear, changed
from combat.sheets.bounds import MAX_ITEMS


class _Stored(Struct, frozen=True, omit_defaults=True, gc=False, tag_field="game", tag="d20"):
    pass


class D20Counts(_Stored, Counts, frozen=True):
    opportunities: Count = 0  # attacks of opportunity made since the start of its own last turn
    strained: bool = False  # it is disabled, and has done something strenuous
    holds: Numbers = ()  # those on whom it has got a hold
    grapplers: Numbers = ()  # those, and those who hold it
    dropped: Annotated[tuple[ShortText, ...], Meta(max_length=MAX_ITEMS)] = ()  # weapons, by name


class D20Wear(_Stored, Wear, frozen=True):
    temporary: Count = 0  # HP
    subdual: Count = 0  # damage

    @property
    def bruises(self) -> int:
        return self.subdual


class D20HouseRules(_Stored, HouseRules, frozen=True):
    free_actions: Count = 0  # the most in a turn; any number, if 0


class OpenAttack(Struct, frozen=True, omit_defaults=True):
    """An attack action that has blows left."""

    style: Style
    weapon: int  # its place on the sheet, from 1
    left: int
    made: int = 0
    then: "OpenAttack | None" = None  # the interrupted attack to resume, if the GM forced this one

    def after_blow(self) -> "OpenAttack | None":
        return replace(self, left=self.left - 1, made=self.made + 1) if self.left > 1 else self.then


class D20TurnUse(_Stored, TurnUse, frozen=True):
    actions: tuple[ShortText, ...] = ()  # action types and charges, in order, without free actions
    free_actions: Count = 0
    moved: bool = False
    stepped: bool = False
    off_guard: bool = False  # a shot or a spell has provoked, and is waiting for the answers
    provoked: Numbers = ()  # who has been offered an attack of opportunity for this action or movement
    attack: OpenAttack | None = None
    hurt: Count = 0  # the damage that it took while off guard
    seized: bool = False  # it has got a hold in this turn
    hits: tuple[tuple[Number, Count], ...] = ()  # each hit's target, and its weapon's index

    @property
    def mid_attack(self) -> bool:
        return self.attack is not None

    def without_attack(self) -> Self:
        return replace(self, attack=None)


_NO_COUNTS, _NO_WEAR, _NO_HOUSE_RULES, _NO_USE = D20Counts(), D20Wear(), D20HouseRules(), D20TurnUse()


def counts_of(combatant: Combatant) -> D20Counts:
    return cast(D20Counts, combatant.counts or _NO_COUNTS)


def set_counts(combatant: Combatant, **changes: Any) -> None:
    combatant.counts = changed(counts_of(combatant), **changes)


def wear_of(combatant: Combatant) -> D20Wear:
    return cast(D20Wear, combatant.wear or _NO_WEAR)


def set_wear(combatant: Combatant, **changes: Any) -> None:
    combatant.wear = changed(wear_of(combatant), **changes)


def house_rules(fight: Fight) -> D20HouseRules:
    return cast(D20HouseRules, fight.house_rules or _NO_HOUSE_RULES)


def turn_use(fight: Fight, combatant: Combatant) -> D20TurnUse:
    return cast(D20TurnUse, fight.progress(combatant).use or _NO_USE)


def set_turn_use(fight: Fight, combatant: Combatant, **changes: Any) -> None:
    fight.update_progress(combatant, use=changed(turn_use(fight, combatant), **changes))
