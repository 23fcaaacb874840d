"""What happened in an action, as data. Cards, the log and the recap are all made from events."""

from collections.abc import Collection, Mapping
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from combat.engine.rolls import Roll
from combat.engine.state.combatant import Combatant, CoreCondition, Pool
from combat.grid.board import Cell
from combat.sheets.abilities.model import Contents
from combat.sheets.change import Change
from combat.sheets.model import Sheet
from combat.text import N_


class Role(Enum):
    """Where a card puts an event. Details and the log give every event a line of its own."""

    LINE = auto()  # begins a line
    ATTACK = auto()  # the roll that begins a blow
    ANSWERED = auto()  # begins the answer to a blow that was `PENDING`, with the same `who` and `amount`
    OPPOSED = auto()  # a roll in small text; in a blow, its total is one side of "28 against 16"
    ROLL = auto()  # a roll in small text
    PENDING = auto()  # begins the line of a blow whose outcome is not known yet
    OUTCOME = auto()  # begins a blow's line; the clauses are about `target`, or else about `who`
    DEFENCE = auto()  # begins a blow's line; the clauses are about `who`
    CLAUSE = auto()  # goes on the line of the blow that it follows from, if there is one
    DETAIL = auto()  # in a blow, it is left to Details


class Phrasing(NamedTuple):
    """How a game's events are told, where that belongs to no one kind of event."""

    special: Mapping[tuple[str, str], str] = {}  # by an event's kind and `what`, in place of the kind's own
    waiting: Mapping[str, str] = {}  # what a card waits for, by the kind of decision
    prominent: Collection[str] = ()  # modifiers that a card shows even when it has no room for the rolls
    damage: Collection[str] = ()  # kinds of event that cost no HP, but that the recap counts as damage


class EventKind(Enum):
    """A kind of event. Its name is stored; the rest can change freely.

    A kind with no icon shows a roll's arithmetic. `brief` is the wording as a clause of a blow.
    """

    def __init__(self, icon: str, wording: str, role: Role | None = None, brief: str = "") -> None:
        self.icon, self.wording, self.brief = icon, wording, brief
        self.role = role or (Role.LINE if icon else Role.ROLL)

    @cached_property
    def name(self) -> str:
        """As `Enum.name`, which is worked out anew each time."""
        return self._name_

    @classmethod
    def phrasing(cls) -> Phrasing:
        return Phrasing()


class CombatantSnapshot(Struct, frozen=True, array_like=True):
    """A combatant at the time of an event. It may later be renamed, revealed or removed."""

    id: int
    name: str
    npc: bool = False
    hidden: bool = False

    @classmethod
    def of(cls, combatant: Combatant | None) -> "CombatantSnapshot | None":
        return cls(combatant.id, combatant.name, combatant.npc, combatant.hidden) if combatant else None


class Event(Struct, frozen=True, omit_defaults=True):
    kind: str
    who: CombatantSnapshot | None = None
    target: CombatantSnapshot | None = None
    amount: int | None = None
    what: str = ""  # a term
    text: str = ""  # a user's own words
    roll: Roll | None = None
    pool: Pool | None = None  # what `who` has left
    bruises: int = 0  # of `who`, if `pool` is its HP
    was: Pool | None = None  # the pool before it was set
    before: int | None = None  # the amount before it was set
    revision: tuple[Sheet, ...] | None = None  # a part of a sheet: before and after, or as added or removed
    changes: tuple[Change, ...] = ()  # an effect's own modifiers
    contents: Contents | None = None  # what else the effect holds
    squares: tuple[Cell, ...] = ()  # of an area
    source: int = 0  # the id of the combatant that the recap credits with the damage
    secret: bool = False
    concealed: bool = False  # `what` or `text` names a secret effect


class CoreEvent(EventKind):
    STARTED = "⚔️", N_("The fight is open.")
    ENDED = "🏁", N_("The fight is over.")
    RESUMED = "▶️", N_("The fight goes on.")
    NEW_GM = "🎩", N_("The fight has a new GM.")
    CONFIGURED = "⚙️", N_("The fight's options have changed.")
    UNDONE = "↩️", N_("Undone:")
    REDONE = "↪️", N_("Redone:")
    FORCED = "🎩", N_("Forced by the GM.")
    DICE_ENTERED = "🎲", N_("Dice were entered from the table.")
    DICE_UNUSED = "🎲", N_("These dice were not needed: {text}.")
    NOTE = "📝", N_("{text}")

    ACTS_NEXT_ROUND = "⏭️", N_("{who} acts from the next round.")
    KEEPS_COUNT = "↕️", N_("{who} stays on {amount}, which was entered. Name it alone to roll for it.")
    SHEET_CHANGED = "✏️", N_("{who}'s sheet: {revision}.")
    SHEET_GAINED = "✏️", N_("Added to {who}'s sheet: {revision}.")
    SHEET_LOST = "✏️", N_("Removed from {who}'s sheet: {revision}.")
    SUPPLY_CHANGED = "✏️", N_("{who}, {what}{note}: {before} → {amount}.")
    JOINED = "➕", N_("{who} joins on initiative {amount}.")
    CHARACTER_SAVED = "💾", N_("{who} is now a saved character.")
    LEFT = "➖", N_("{who} leaves the fight.")
    EDITED = "✏️", N_("{who} has been edited.")
    SHEET_TAKEN = "✏️", N_("Now with a sheet: {text}.")
    REVEALED = "👁️", N_("{who} appears.")
    RENAMED = "✏️", N_("{text} is now called {who}.")
    REALLY = "🎭", N_("{who} is really {text}.")
    AWAY = "💤", N_("{who} is away.")
    BACK = "👋", N_("{who} is back.")
    TURN_PASSED = "⏭️", N_("{who}'s turn is passed.")
    PLACED = "↕️", N_("{who} is now on initiative {amount}.")
    NEW_INITIATIVE = "🎲", N_("Initiative is rolled anew.")
    INITIATIVE = "", N_("Initiative, {who}")
    BARE_DIE = "", N_("Initiative, {who} (a bare die: no bonus was given)")
    INITIATIVE_ENTERED = "", N_("Initiative, {who}: {amount}, entered")
    ROLL_OFF = "", N_("Tie-break, {who}")

    ROUND = "🔔", N_("Round {amount} begins.")
    EARLY_ROUND = "🔔", N_("The surprise round begins.")
    TURN = "▶️", N_("Up now: {who}")
    UNSEEN_TURN = "▶️", N_("The GM is acting.")
    TURN_RESUMES = "▶️", N_("{who}'s turn goes on.")
    TURN_LOST = "⏭️", N_("{who} loses the turn: {what}.")
    CANNOT_REACH = "🚫", N_("{who} can't reach anyone this turn.")
    AUTO_ON = "🤖", N_("The bot plays {who} from now on.")
    AUTO_OFF = "🤖", N_("The bot no longer plays {who}.")
    HANDED_BACK = "🎩", N_("{who} has no sheet, so the bot can't play it.")
    FLEES = "🏃", N_("{who} flees.")
    STEPS_OUT = "⏸️", N_("{who} waits, to act later.")
    STEPS_IN = "⏯️", N_("{who} will act when this turn ends.")
    WAIT_LAPSED = "⏭️", N_("{who} waited too long, and that turn is lost.")

    HURT = "🩸", N_("{who} loses {amount} HP{pool}."), Role.CLAUSE, N_("loses {amount} HP{pool}")
    HEALED = "💚", N_("{who} regains {amount} HP{pool}.")
    STILL_DEAD = "☠️", N_("{who} is still dead, until the GM lifts that with `/effect remove`.")
    TICK = "🩸", N_("{who}, {what}: −{amount} HP{pool}.")
    HP_SET = "✏️", N_("{who}'s HP are set{pool}.")
    TIRED = "💨", N_("{who} loses {amount} STA{pool}."), Role.CLAUSE, N_("loses {amount} STA{pool}")
    RESTED = "💚", N_("{who} regains {amount} STA{pool}.")
    STA_SET = "✏️", N_("{who}'s STA is set{pool}.")
    NOTHING_CAME_BACK = "▫️", N_("{who} already has everything that this restores.")
    CANNOT_RECOVER = "🩸", N_("{who} regains no HP: {what}.")
    ROUNDS_PASS = "⏳", N_("Rounds that pass while it works: {amount}.")
    AMOUNT = "", N_("Rolled")
    SHARED_DAMAGE = "", N_("Damage rolled")  # once, for all of an ability's targets
    EFFECT = "📌", N_("{who}: {what}{note}."), Role.CLAUSE, "{what}{note}"
    TIMED_EFFECT = (
        "📌",
        N_("{who}: {what}{note}, for {rounds}."),
        Role.CLAUSE,
        N_("{what}{note} for {rounds}"),
    )
    LEFT_TO_GM = "🎩", N_("{who}: “{what}” is for the GM to put on, with `/effect add`.")
    NO_ROOM_FOR_EFFECT = "🛡️", N_("{who} has too many effects to take another: {what}.")
    EFFECT_ENDED = "⌛", N_("{who}: {what} (ended)."), Role.CLAUSE, N_("no longer {what}")
    UNAFFECTED = "🛡️", N_("{who} is not affected: {what}."), Role.CLAUSE, N_("not affected ({what})")

    DOES = "▫️", N_("{who}: {what}{note}.")
    DOES_TO = "▫️", N_("{who} → {target}: {what}{note}.")
    DOES_THIS = "▫️", N_("{who}: {what} ({text}).")
    CASTS = "🪄", N_("{who} casts {text}.")
    USES = "✨", N_("{who} uses {text}.")
    SET_OFF = "✨", N_("{who}: {text}."), Role.CLAUSE
    TAKES_EFFECT = "✨", N_("{text} takes effect on {who}.")
    CATCHES_NOBODY = "▫️", N_("It catches nobody.")
    SWITCHED_ON = "🔘", N_("{who} switches on {text}.")
    SWITCHED_TO = "🔘", N_("{who} sets {text} to {amount}.")
    SWITCHED_OFF = "🔘", N_("{who} switches off {text}.")
    STRUGGLES = "▫️", N_("{who} struggles against {what}.")
    IS_IN = "🌀", N_("{who} is in {text}.")
    KEEPS_UP = "🪄", N_("{who} keeps up {text}.")
    ONGOING_ENDED = "⌛", N_("{who}'s {text} ends.")
    TRIGGERS_STOP = "⏹️", N_("Abilities keep setting each other off, and stop here.")
    ABSORBED = "🫧", N_("{who}'s {what} absorbs {amount}."), Role.CLAUSE, N_("{what} absorbs {amount}")
    TICK_HEALS = "💚", N_("{who}, {what}: +{amount} HP{pool}.")
    PUSHED = "💨", N_("{who} is pushed back {amount} m."), Role.CLAUSE, N_("pushed back {amount} m")
    PUSHED_TO = "💨", N_("{who} is pushed to {text}."), Role.CLAUSE, N_("pushed to {text}")
    CHANCE = "", N_("Chance ({what})"), Role.DETAIL
    HIT = "💥", N_("{who} hits {target}."), Role.OUTCOME
    MISS = "🛡️", N_("{who} misses {target}."), Role.OUTCOME
    ATTACK_ROLL = "", N_("Attack, {who} ({what})"), Role.ATTACK, "{what}"
    DAMAGE_ROLL = "", N_("Damage")
    CHECK = "", N_("{what}, {who}"), Role.OPPOSED, "{what}"
    SCORES = "🎲", N_("{who}, {what}: {amount}.")
    PASSES = "✅", N_("{who} succeeds: {what}."), Role.CLAUSE, N_("makes the {what}")
    FAILS = "❌", N_("{who} fails: {what}."), Role.CLAUSE, N_("fails the {what}")
    PASSES_DC = "✅", N_("{who} succeeds: {what}, DC {amount}."), Role.CLAUSE
    FAILS_DC = "❌", N_("{who} fails: {what}, DC {amount}."), Role.CLAUSE
    AT_THE_TABLE = "🎲", N_("{who} rolls at the table: {what}."), Role.CLAUSE
    NUMBER_NEEDED = "❓", N_("A rule needs {who}'s {what}.")
    SCORE_NEEDED = "❓", N_("A rule needs {who}'s {what} score (not its modifier).")
    NUMBER_SAVED = "✏️", N_("{who}'s {what} is saved.")
    LAPSED = "⏭️", N_("The action that was waiting can no longer be taken. Choose another.")
    ASKS_MORE = "❓", N_("The action that was waiting has more to ask. Press its button, or type it, again.")

    ENGAGED = "⚔️", N_("{who} stands in melee with {target}.")
    DISENGAGED = "👣", N_("{who} breaks away from melee."), Role.CLAUSE
    SNEAKS = "🌑", N_("{who} lies in ambush.")
    WHO_NOTICED = "❓", N_("Who noticed? The GM says.")
    NOTICES = "👁️", N_("{who} notices {target}.")
    UNAWARE = "💤", N_("{who} does not notice {target}.")
    NOTICES_ALL = "👁️", N_("{who} notices all of them.")
    NOTICES_NONE = "💤", N_("{who} notices none of them.")

    MAP_MADE = "🗺️", N_("The fight has a map. The GM places tokens with `/map place`.")
    MAP_CHANGED = "🗺️", N_("The map has changed.")
    MAP_REMOVED = "🗺️", N_("The map is put away.")
    STANDS = "📍", N_("{who} stands at {text}.")
    MOVES = "👣", N_("{who} moves to {text}.")
    FACES = "🧭", N_("{who} faces {what}.")
    BLOCKED = "🚧", N_("{who} stops short: something is in the way.")


NEW_ROUND = frozenset({CoreEvent.ROUND.name, CoreEvent.EARLY_ROUND.name})
# As a game's `Phrasing.special`, for both games.
SPECIAL_WORDINGS: Mapping[tuple[str, str], str] = {
    (CoreEvent.EFFECT_ENDED.name, CoreCondition.DEAD): N_("{who} is no longer dead."),
    (CoreEvent.EFFECT_ENDED.name, CoreCondition.DEFEATED): N_("{who} is back in the fight."),
}
