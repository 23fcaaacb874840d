"""One combatant, with its pools and effects."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.engine.state.abilities import AbilityUse
from combat.engine.state.bounds import Count, Facing, Number, Numbers, Positive, ShortText, UserId
from combat.engine.state.clock import Moment, Place
from combat.engine.state.game_data import Choices, Counts, Wear
from combat.grid.board import Body, Cell
from combat.sheets.abilities.model import Contents
from combat.sheets.change import Change
from combat.sheets.model import NO_SHEET, CoreStat, Sheet
from combat.text import N_, Term, Text, term


class Side(Term):
    PARTY = N_("party")
    ENEMIES = N_("enemies")


class CoreCondition(Term):
    """The conditions that the engine itself acts on."""

    DEAD = N_("dead")
    DEFEATED = N_("out of the fight")
    SURPRISED = N_("surprised")


OUT_CONDITIONS = frozenset({CoreCondition.DEAD, CoreCondition.DEFEATED})


class TurnBoundary(Term):
    START = N_("start of turn")
    END = N_("end of turn")


class Pool(Struct, frozen=True, array_like=True, gc=False):
    """HP or STA. With no maximum, the value starts at 0 and goes negative by the amount lost."""

    value: Number = 0
    maximum: Positive | None = None
    in_words: bool = False  # only in a player's view: the value is then the index of a word for health

    def plus(self, amount: int) -> "Pool":
        return Pool(min(self.value + amount, self.maximum or 0), self.maximum)

    def has_at_least(self, amount: int) -> bool:
        """Always true of a pool with no maximum."""
        return self.maximum is None or self.value >= amount

    def resized(self, maximum: int | None) -> "Pool":
        """The pool with a new maximum and the same amount lost."""
        return Pool(self.value + (maximum or 0) - (self.maximum or 0), maximum)


class TurnDeadline(Struct, frozen=True, array_like=True):
    """The start or end of a combatant's first turn in or after the given round."""

    who: Number
    edge: TurnBoundary = TurnBoundary.START
    round: Number = 0


class Effect(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    name: ShortText
    custom: bool = False  # a user's own text, not a condition of the ruleset
    ends: Moment | None = None
    until: TurnDeadline | None = None
    changes: tuple[Change, ...] = ()
    source: Number = 0  # the id of the combatant that applied it
    cause: ShortText = ""  # the condition or pool that it follows from, and ends with
    where: ShortText = ""  # a term: the part of the body, or the action, that it is about
    detail: ShortText = ""  # a user's text: a trigger, or a weapon's name
    stabilised: bool = False  # its milder form applies
    due: Number = 0  # the round in which it next calls for a roll
    contents: Contents | None = None
    pool: Count = 0  # the damage that it can still absorb
    part_of: ShortText = ""  # the effect that holds this condition
    ongoing: Count = 0  # the id of the zone, aura or upkeep that it ends with
    toxicity: Count = 0
    treated: bool = False  # a stabilised wound that has begun to heal; its mildest form applies
    days: Count = 0  # of rest until it has healed; 0 if it never does
    kept: bool = False  # it was put on between fights, and stays with the saved character until it ends
    secret: bool = False  # only the GM sees it, while its bearer is an NPC

    @property
    def label(self) -> Text:
        return self.name if self.custom else term(self.name)


def secret_names(effects: tuple[Effect, ...]) -> set[str]:
    """A name is secret only if every effect that has it is."""
    secret = {effect.name for effect in effects if effect.secret}
    return secret and secret - {effect.name for effect in effects if not effect.secret}


class Shots(Struct, frozen=True, array_like=True, gc=False):
    """Ammunition that has been used. It counts only while the sheet's ammunition equals `full`."""

    weapon: ShortText
    full: Count
    used: Count


class Gear(Struct, frozen=True, omit_defaults=True, gc=False):
    """The state of weapons and abilities that every game keeps. It is as secret as the sheet."""

    in_hand: Count = 0  # an index into the sheet's weapons
    shots: tuple[Shots, ...] = ()
    abilities: tuple[AbilityUse, ...] = ()
    slots: Annotated[tuple[Count, ...], Meta(max_length=9)] = ()  # those spent, from level 1


NO_GEAR = Gear()


class CarriedState(Struct, frozen=True, omit_defaults=True):
    """What a character takes with it from one fight to the next."""

    link: str = ""  # the saved sheet to write back to, if any
    hp: int | None = None  # `None` is full
    sta: int | None = None
    effects: tuple[Effect, ...] = ()
    gear: Gear = NO_GEAR
    wear: Wear | None = None
    choices: Choices | None = None


class Answers(Struct, frozen=True, omit_defaults=True):
    """What a saved character's owner entered during the fight, to be saved with the character."""

    numbers: dict[str, int] = {}  # given when a rule asked for them
    chose: bool = False  # the owner changed `Combatant.choices`


class Combatant(Struct, omit_defaults=True, gc=False):
    id: Number
    name: ShortText
    place: Place
    side: ShortText = Side.PARTY
    owner: UserId | None = None  # a player; the GM controls the rest
    group: ShortText = ""  # members who have the same place share a turn
    hidden: bool = False

    initiative_bonus: Number | None = None  # where it was given apart from the sheet
    initiative_face: Count = 0
    count_entered: bool = False  # its initiative was entered, not rolled
    initiative_shift: Number = 0  # how much of its count comes from effects
    rolloffs: Numbers = ()
    real_name: ShortText = ""  # only the GM sees it; `name` is then an alias
    away: bool = False  # its player is absent
    last_round: Number = -1  # the last round in which its turn came up
    usual_place: Place | None = None  # the place that it returns to next round
    waiting: bool = False  # it has stepped out of the order
    returning: bool = False  # it steps back in after this turn

    auto: bool = False  # the bot plays it
    link: str = ""  # names the saved character that it writes back to
    answers: Answers = Answers()
    sheet: Sheet = NO_SHEET
    hp: Pool = Pool()
    sta: Pool = Pool()  # `/sta` tracks it in any game, though only some have rules that use it
    effects: tuple[Effect, ...] = ()
    gear: Gear = NO_GEAR

    last_target: Number = 0
    engaging: Numbers = ()
    unaware_of: Numbers = ()
    at: Cell | None = None
    facing: Facing = 0
    facing_set: bool = False  # the GM chose its facing when placing it

    counts: Counts | None = None
    wear: Wear | None = None
    choices: Choices | None = None

    @property
    def npc(self) -> bool:
        return self.owner is None

    @property
    def bruises(self) -> int:
        return self.wear.bruises if self.wear else 0

    @property
    def out(self) -> bool:
        """Whether the combatant is dead or out of the fight."""
        for effect in self.effects:  # noqa: SIM110 - asked of everyone, several times an action
            if effect.name in OUT_CONDITIONS and not effect.custom:
                return True
        return False

    @property
    def size(self) -> int:
        return self.sheet.numbers.get(CoreStat.SIZE, 1)

    @property
    def body(self) -> Body | None:
        return None if self.at is None else Body(self.at, self.size)

    @property
    def secret_effects(self) -> set[str]:
        """The names of the effects that players don't know it has."""
        return secret_names(self.effects) if self.npc else set()

    def saved_by(self, user: int) -> bool:
        return self.link.startswith(f"{user}:")

    def has(self, *conditions: str) -> bool:
        for effect in self.effects:  # noqa: SIM110 - asked dozens of times an action
            if not effect.custom and effect.name in conditions:
                return True
        return False

    def effect(self, *conditions: str) -> Effect | None:
        for effect in self.effects:
            if not effect.custom and effect.name in conditions:
                return effect
        return None

    def opposes(self, other: "Combatant") -> bool:
        return self.side != other.side

    def copy(self) -> "Combatant":
        """A shallow copy, which is enough because every field is immutable."""
        return replace(self)
