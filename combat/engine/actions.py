"""The actions that change a fight. A slash command and its button build the same action."""

from typing import ClassVar, TypeAlias, get_args

from msgspec import Struct
from msgspec.structs import fields

from combat.engine.state.combatant import CarriedState
from combat.engine.state.game_data import Choices
from combat.grid.board import Board, Cell
from combat.sheets.model import Sheet

Ref: TypeAlias = int | str  # an id from a button, or a name that a user typed; "" when left out


class Action(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="do", tag=str.lower):
    gm_only: ClassVar[bool] = False

    force: bool = False  # the GM overrules any `RuleViolation`
    dice: str = ""  # die faces rolled at the table, to use in place of the bot's
    target_dice: str = ""
    form: bool = False  # asks for the action's form of menus, filled in with its other fields


class Arrival(Action, frozen=True):
    """The options shared by the actions that add a combatant."""

    name: str = ""
    init: str = ""
    hp: str = ""
    sta: str = ""
    stats: str = ""
    sheet: Sheet | None = None  # a saved sheet; the other options override it
    carried: CarriedState | None = None


class Join(Arrival, frozen=True):
    pass


class AddNpc(Arrival, frozen=True):
    gm_only = True
    count: int = 1
    side: str = ""
    group: bool | None = False  # whether they share a turn; `None` asks the GM
    hidden: bool = False
    alias: str = ""  # the name that players see


class TakeSheet(Arrival, frozen=True):
    """Gives a saved or ready-made sheet to combatants that have just joined without one."""

    first: int = 0
    count: int = 1
    key: str = ""  # the library key of the sheet's name, which may itself be too long for a button


class PreparedNpc(Struct, frozen=True, omit_defaults=True):
    """An NPC as the GM set it up, before any dice."""

    name: str
    sheet: Sheet
    side: str
    group: str = ""
    turn: int = 0  # NPCs with the same number share a turn
    hidden: bool = False
    initiative_bonus: int | None = None
    choices: Choices | None = None
    at: Cell | None = None
    facing: int = 0
    facing_set: bool = False
    real_name: str = ""


class Load(Action, frozen=True):
    """Adds a saved encounter's NPCs and map to the fight."""

    gm_only = True
    npcs: tuple[PreparedNpc, ...] = ()
    board: Board | None = None


class Edit(Action, frozen=True):
    target: Ref = ""
    name: str = ""
    init: str = ""
    hp: str = ""
    sta: str = ""
    stats: str = ""
    side: str = ""
    hidden: bool | None = None
    controller: int | None = None
    alias: str = ""
    renew: bool = False  # undoes all wear, and gives back whatever the sheet counts


class Remove(Action, frozen=True):
    target: Ref = ""


class Away(Action, frozen=True):
    who: Ref = ""
    away: bool | None = None  # `None` switches it


class Reorder(Action, frozen=True):
    gm_only = True
    who: Ref = ""
    before: Ref = ""
    after: Ref = ""


class RollInitiative(Action, frozen=True):
    gm_only = True
    who: Ref = ""


class Configure(Action, frozen=True):
    gm_only = True
    name: str = ""
    language: str = ""
    open_dice: bool | None = None
    free_actions: int | None = None
    reroll_initiative: bool | None = None
    situation: str = ""  # for every attack of the fight
    sets_situation: bool = False  # so that an empty `situation` can end one


class End(Action, frozen=True):
    gm_only = True
    play_on: bool | None = None  # while hidden enemies still stand; `None` asks the GM


class Next(Action, frozen=True):
    attack_first: bool | None = None  # while an ambush's opening attack is unused; `None` asks the GM


class AutoAttack(Action, frozen=True):
    """The caller's acting combatants attack, and the bot chooses their targets, weapons and moves."""


class AutoAnswer(Action, frozen=True):
    """Gives the best answer to each blow or attack of opportunity that waits for the caller."""

    who: int = 0  # only those that wait for this combatant


class AutoPlay(Action, frozen=True):
    """The bot plays the caller's acting combatants, and ends the turn."""

    who: Ref = ""
    always: bool | None = None  # whether it goes on playing them, turn after turn
    resumed: bool = False  # it had to wait for an answer


class CombatantAction(Action, frozen=True):
    """Something that a combatant does."""

    who: Ref = ""
    target: Ref = ""
    weapon: Ref = ""  # an int is the weapon's position on the sheet, from 1
    modifier: int = 0
    luck: int = 0
    extra: bool = False
    together: bool = False  # everyone who shares the turn does it


class Attack(CombatantAction, frozen=True):
    style: str = ""
    location: str = ""
    situation: str = ""
    cover: str = ""
    distance: int | None = None
    chosen: tuple[int, ...] = ()  # targets from a menu, for a group to share
    whole: bool = False  # makes all the action's blows, for as long as the target stands


class Defend(CombatantAction, frozen=True):
    defence: str = ""
    every: bool = False  # answers all the blows that wait
    standing: bool | None = None
    confirmed: bool = False


class Act(CombatantAction, frozen=True):
    action: str = ""
    detail: str = ""  # a trigger, or what is being treated


class Use(CombatantAction, frozen=True):
    """Uses a spell, an item or another ability."""

    ability: Ref = ""  # an int is its position on the sheet, from 1
    chosen: tuple[int, ...] = ()  # targets from a menu
    at: Ref = ""  # where its area is aimed; an int is a square from a button
    power: int | None = None  # 0 switches it off, or stops keeping it up
    cover: str = ""
    confirmed: bool = False  # its user has been warned of the price
    ends: int = 0  # from a button: the id of the `Ongoing` to end
    escape: int = 0  # from a button: the position of the effect to break free of, from 1


class Check(CombatantAction, frozen=True):
    what: str = ""
    dc: int | None = None


class Engage(CombatantAction, frozen=True):
    pass


class Disengage(CombatantAction, frozen=True):
    pass


class Move(CombatantAction, frozen=True):
    """To a square, or up to the target."""

    to: str = ""
    pace: str = ""
    facing: str = ""
    door: str = ""  # the square of a door to open or shut, in place of moving


class Walk(CombatantAction, frozen=True):
    """The steps of a move that has been paid for. Paused when leaving a square provokes an attack."""

    path: tuple[Cell, ...] = ()
    facing: int | None = None
    then: Attack | None = None  # the blow that ends a charge


class Ambush(Action, frozen=True):
    who: Ref = ""
    noticed: str = ""  # who noticed, as the GM says, in place of any rolls


class Noticed(Action, frozen=True):
    gm_only = True
    who: tuple[int, ...] | None = None


class Surprise(Action, frozen=True):
    gm_only = True
    aware: Ref = ""
    chosen: tuple[Ref, ...] = ()  # the aware, from a menu


class ChangePool(Action, frozen=True):
    target: Ref = ""
    change: str = ""
    stamina: bool = False
    kind: str = ""


class Damage(Action, frozen=True):
    """Damage that no attack deals, such as a fall or a trap."""

    target: Ref = ""
    amount: str = ""
    kind: str = ""
    location: str = ""
    cover: str = ""
    save: str = ""
    dc: int | None = None


class AddEffect(Action, frozen=True):
    target: Ref = ""
    name: str = ""
    rounds: int | None = None
    anchor: Ref = ""
    until: str = ""
    modifiers: str = ""
    misspelt: bool | None = None  # whether the name is a misspelt condition; `None` asks the user
    location: str = ""
    secret: bool = False


class RemoveEffect(Action, frozen=True):
    target: Ref = ""
    name: str = ""


class Rest(Action, frozen=True):
    """Everyone rests, between fights. With neither `days` nor `renew`, everything is restored."""

    days: int | None = None
    renew: str = ""
    care: str = ""  # the skill of a healer who has no sheet
    active: bool = False
    bed_rest: bool = False
    keep_wounds: bool = False
    keep_wear: bool = False

    @property
    def restores_everything(self) -> bool:
        return self.days is None and not self.renew


class Supply(Action, frozen=True):
    """The answer when a rule asks for a number that the sheet lacks."""

    value: int | str | None = None  # a distance may come with its unit


class CreateMap(Action, frozen=True):
    gm_only = True
    width: int | None = None
    height: int | None = None
    text: str = ""
    confirmed: bool = False  # the GM has agreed to replace the fight's map


class PaintMap(Action, frozen=True):
    gm_only = True
    at: str = ""
    wall: bool = False
    cover: str = ""


class RemoveMap(Action, frozen=True):
    gm_only = True


class PlaceTokens(Action, frozen=True):
    gm_only = True
    who: Ref = ""
    at: str = ""
    facing: str = ""


class Undo(Action, frozen=True):
    entry: int = 0  # from a player's request to the GM: the log entry that it is about


class Redo(Action, frozen=True):
    gm_only = True


AnyAction: TypeAlias = (
    Join | AddNpc | TakeSheet | Load | Edit | Remove | Reorder | RollInitiative | Configure | End | Next
    | AutoAttack | AutoAnswer | AutoPlay
    | Attack | Defend | Act | Use | Check | Engage | Disengage | Move | Walk
    | Ambush | Noticed | Surprise | ChangePool | Damage | AddEffect | RemoveEffect | Supply
    | CreateMap | PaintMap | RemoveMap | PlaceTokens | Undo | Redo
    | Away | Rest
)  # fmt: skip


DEFAULTS = {kind: {field.name: field.default for field in fields(kind)} for kind in get_args(AnyAction)}
OPTION_NAMES = {"every": "all", "anchor": "from"}  # fields whose slash-command option has another name
