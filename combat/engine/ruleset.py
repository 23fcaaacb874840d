"""What the engine asks of a game. A game is one `Ruleset`, and the engine never asks which."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import IntEnum, auto
from typing import Any, Generic, NamedTuple

from msgspec import Struct
from typing_extensions import TypeVar

from combat.dice import Dice
from combat.engine.actions import Act, Action, AnyAction, Attack, Check, Rest, Use
from combat.engine.attack.odds import AttackOdds, Matchup
from combat.engine.events import EventKind
from combat.engine.health.modifiers import ModifierRules
from combat.engine.rolls import Modifier, Roll
from combat.engine.state.abilities import Activation, Ongoing, TestResult
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Decision, Fight
from combat.grid.board import Cover
from combat.sheets.abilities.model import Ability, HealthResult, Result, Test
from combat.sheets.importing.formats import GameFormats
from combat.sheets.model import Sheet, Weapon
from combat.sheets.vocabulary import Vocabulary
from combat.text import Phrase, Term, Text

# Always `ActionContext`, which imports this module and so can't be named here.
Context = TypeVar("Context", default=Any)
CanAct = Callable[[Fight, Combatant], bool]
Objection = Callable[[Fight, Combatant], Phrase | None]


class Prominence(IntEnum):
    PRIMARY = auto()  # the blue button, of which a card has one
    SHOWN = auto()  # on the card
    MORE = auto()  # in the card's More menu


class Offer(Struct, frozen=True):
    """Something that is legal now, and so can be a button."""

    label: Text
    action: AnyAction
    serial: int  # of the turn or decision that it belongs to; 0 if it never expires
    prominence: Prominence = Prominence.MORE
    whose: Combatant | None = None  # `None` if it belongs to no one combatant


class InitiativeRules(NamedTuple):
    die: int
    bonus: Callable[[Combatant], list[Modifier]]  # empty when none is known
    tiebreak: Callable[[Combatant, int, Dice], Roll]  # the roll for the nth tie-break, from 0


class TurnRules(NamedTuple, Generic[Context]):
    seconds: int
    waiting_moves_place: bool  # if false, the place is kept and the wait ends with the round
    begin_round: Callable[[Context], None]
    begin: Callable[[Context, Combatant], bool]  # returns false if the combatant loses the turn
    end: Callable[[Context, Combatant], None]
    answer_by_default: Callable[[Context, Decision], None]  # for a decision that the GM's `/next` skips
    can_act: CanAct
    allowance: Callable[[Fight, Combatant], Sequence[Text]]
    offers: Callable[[Fight, bool], Iterable[Offer]]  # given false, it may leave out the More menu's offers


class HealthRules(NamedTuple, Generic[Context]):
    modifiers: ModifierRules
    conditions: Sequence[Term]  # those that can be named in `/effect add`
    fit_pools: Callable[[Combatant], None]  # sets the maximum HP and STA from the sheet
    on_join: Callable[[Context, Combatant], None]
    update_conditions: Callable[[Context, Combatant], None]  # after any change: dying, stunned and so on
    change_hp: Callable[[Context, Combatant, int, str], None]
    inflict: Callable[[Context, Combatant, Effect], None]
    down: Callable[[Combatant], bool]  # unable to act, with nothing that time will change
    status_rows: Callable[[Combatant], Sequence[Text]]
    supplies: Callable[[Combatant], Mapping[tuple[Term, str], int]]  # what is left, by kind and item
    sheet_edited: Callable[[Combatant, Sheet], None]  # called after an edit, with the old sheet


class CheckRules(NamedTuple, Generic[Context]):
    roll: Callable[[Context, Combatant, str, Dice, Check], Roll]
    passes: Callable[[str, Roll, int | None], bool | None]  # `None` if there is nothing to beat
    stealth: Term
    awareness: Term
    ambushed: Callable[[Context], None]


class MovementRules(NamedTuple, Generic[Context]):
    reach: Callable[[Combatant], int]  # metres; 0 if the combatant threatens nobody
    cone: Callable[[Combatant], int | None]  # degrees, if the game has facing
    move_objection: Callable[[Combatant], Phrase | None]  # why it can't move at all
    move_distance: Callable[[Fight, Combatant], int | None]  # metres that an ordinary move covers now
    # Pays for metres at a pace, or with 0 for a door. Returns how many squares are safe to leave.
    pay: Callable[[Context, Combatant, int, str], int]
    provoke: Callable[[Context, Combatant], Sequence[int]]  # opens decisions; returns their serials
    withdraw: Callable[[Context, Combatant], None]  # pays for leaving melee, with no map
    pace_moves: Mapping[str, int] = {}  # for a pace that goes farther than two moves, how many


class AutoRules(NamedTuple, Generic[Context]):
    """What the blue button chooses. An action that these return is one that the rules accept now."""

    fallen: Callable[[Combatant], bool]  # still in the fight, but no longer a threat
    prepare: Callable[[Fight, Combatant], Act | None]  # what comes before an attack, such as standing up
    weapons: Callable[[Fight, Combatant, Combatant], Sequence[Weapon]]  # against a target, best first
    attack: Callable[[Fight, Combatant, Combatant, Weapon], Attack | None]  # the next blow, if one can land
    answer_label: Callable[[Fight, Sequence[Decision]], Text]
    answer: Callable[[Context, Decision], None]


class Tactics(NamedTuple):
    """What `/auto` needs to know of a game. None of it may read what the creature couldn't know."""

    has_sheet: Callable[[Combatant], bool]
    worth: Callable[[Combatant, Combatant, Weapon], float]  # the HP that an attack action is likely to take
    styled: Callable[[Fight, Combatant, Combatant, Attack], Attack]  # the first blow, in the best style
    tend: Callable[[Fight, Combatant], Act | None]  # what is more urgent than attacking
    affords_extra: Callable[[Fight, Combatant], bool]  # an extra attack, now that the action is spent
    affords: Callable[[Fight, Combatant, Ability], bool]  # with no warning, and something left over
    cover_stops: Mapping[Cover, int]  # the damage that each takes off; empty if cover does something else
    safe_move: Callable[[Fight, Combatant], int]  # metres that provoke nothing, and leave the action


class AbilityRules(NamedTuple, Generic[Context]):
    """The game's part in running an ability. The last argument of `test` and `apply` is the `DiceSources`."""

    has_extra_actions: bool
    turn_objection: Callable[[Fight, Combatant, Ability, bool], Phrase | None]  # given whether it is `extra`
    price_objection: Callable[[Fight, Combatant, Ability, bool], Phrase | None]
    dc: Callable[[Combatant, Ability, Test], int | None]  # for a test that names none
    # Spends the user's action. Returns false if the action is paused instead.
    take_action: Callable[[Context, Combatant, Ability, Sequence[Combatant], Use], bool]
    # Pays the game's price and makes the user's roll. Returns `None` if the ability fails.
    activate: Callable[[Context, Combatant, Activation, Use], Activation | None]
    rolls_once: Callable[[Ability, int], bool]  # whether one roll of damage serves so many targets
    is_immune: Callable[[Combatant, str], bool]  # to a nature
    test: Callable[[Context, Activation, Combatant, Any], TestResult]
    # Returns false if nothing of it got through, so that no effect follows.
    apply: Callable[[Context, Activation, Combatant, HealthResult, TestResult, Any], bool]
    extra_attack: Callable[[Context, Combatant, Sequence[Combatant], Weapon], None]  # at the first in reach
    keeps_up: Callable[[Combatant], bool]  # whether it is fit to keep a spell going
    pay_upkeep: Callable[[Context, Combatant, Ongoing], bool]
    stamina_cost: Callable[[Combatant, Ability], int] = lambda _user, ability: ability.cost  # for this user
    price_note: Callable[[Combatant, Ability], Text] = lambda *_any: ""  # what it would cost besides STA
    # The rest are for a game that has levels, scores and manoeuvres.
    lost_levels: Callable[[Combatant], int] = lambda _user: 0
    number_now: Callable[[Combatant, str], int] = lambda _user, _number: 0  # that an amount grows with
    hit_dice: Callable[[Combatant, Ability], int] = lambda _target, _ability: 0  # as this ability counts them
    # Those of the targets that are left by a roll that is made against all of them at once.
    narrow: Callable[[Context, Activation, Sequence[Combatant], Any], Sequence[Combatant]] = (
        lambda _context, _activation, targets, _dice: targets
    )
    attempt: Callable[[Context, Combatant, Combatant, str, Any], None] = lambda *_any: None  # a manoeuvre
    # Whether a result that a trigger would give its user against a target could do nothing.
    is_pointless: Callable[[Context, Combatant, Combatant, Result], bool] = lambda *_any: False


class RestRules(NamedTuple, Generic[Context]):
    """What happens between fights."""

    activities: Collection[Term]  # those of `/act` that need no fight
    fleeting: Collection[str]  # conditions that are not kept for the next fight, unless they are lasting
    resume: Callable[[Context, Combatant], None]  # puts back what follows from HP and STA, with no roll
    options: Collection[str]  # the fields of `Rest` that its days use
    pass_days: Callable[[Context, Combatant, Rest], None]  # HP and lasting harm
    renewals: Mapping[str, Callable[[Combatant], None]]  # besides ammunition and items


class Ruleset(NamedTuple, Generic[Context]):
    key: str
    title: Term
    formats: GameFormats
    event_kinds: type[EventKind]
    choices: Mapping[str, Sequence[Term]]  # what each option can be, for autocomplete
    handlers: Mapping[type[Action], Callable[[Context, Any], None]]
    weapons_of: Callable[[Combatant], Sequence[Weapon]]
    initiative: InitiativeRules
    turns: TurnRules[Context]
    health: HealthRules[Context]
    checks: CheckRules[Context]
    movement: MovementRules[Context]
    abilities: AbilityRules[Context]
    auto: AutoRules[Context]
    rest: RestRules[Context]
    tactics: Tactics
    odds: Callable[[Matchup], Sequence[AttackOdds]]

    @property
    def vocabulary(self) -> Vocabulary:
        return self.formats.vocabulary

    @property
    def words(self) -> list[Term]:
        """The words that a user might expect to work as an effect: options, activities and conditions."""
        states = [name for name in self.health.modifiers.conditions if isinstance(name, Term)]
        return [
            *states,
            *(
                word
                for option in ("action", "cone", "cover", "situation", "style")
                for word in self.choices.get(option, ())
            ),
        ]

    def next_to_act(self, fight: Fight, actors: Sequence[Combatant]) -> Combatant:
        return next_to_act(fight, actors, self.turns.can_act)


def next_to_act(fight: Fight, actors: Sequence[Combatant], can_act: CanAct) -> Combatant:
    """Of combatants that share a turn, the one in mid-attack, or else the first with an action left."""
    if len(actors) == 1:
        return actors[0]
    return max(actors, key=lambda actor: (fight.progress(actor).mid_attack, can_act(fight, actor)))
