"""What an action can ask for before it can be taken."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from combat.engine.actions import DEFAULTS, AnyAction
from combat.engine.state.combatant import Combatant, Side
from combat.text import Phrase, Term, Text, _

COMMA_LISTS = ("situation", "kind")  # the fields that hold several terms, with commas between them


class DecisionKind(StrEnum):
    """The kinds of decision that the engine itself opens."""

    NUMBER = "number"
    NOTICED = "noticed"


class Choice(NamedTuple):
    """Values that one field of an action could take."""

    field: str
    options: Sequence[tuple[Text, int | str | bool]]
    chosen: int | None = None
    many: bool = False


class Option(NamedTuple):
    """One entry of a form's menu: a value for one field of the action."""

    label: Text
    field: str
    value: int | str | tuple[int, ...]

    def given_to(self, action: AnyAction) -> AnyAction:
        return replace(action, **{self.field: self.value})

    def is_in(self, action: AnyAction) -> bool:
        held = getattr(action, self.field)
        if isinstance(self.value, tuple):
            return set(self.value) <= set(held)
        return self.value in (held.split(",") if self.field in COMMA_LISTS else [held])


class Menu(NamedTuple):
    """One of a form's five parts. To make room, it may hold the options of several fields."""

    label: Phrase
    options: Sequence[Option]
    most: int = 1  # how many can be chosen
    required: bool = False
    tried: bool = False  # only the options that the rules would accept are shown

    @property
    def fields(self) -> list[str]:
        return list(dict.fromkeys(option.field for option in self.options if option.field != "force"))

    def cleared_from(self, action: AnyAction) -> AnyAction:
        return replace(action, **{field: DEFAULTS[type(action)][field] for field in self.fields})


class Question(Exception):
    """The action can be taken once the user has said more. Nothing has changed yet."""

    def __init__(self, prompt: Phrase) -> None:
        super().__init__(prompt.message, prompt.blanks)
        self.prompt = prompt


class NeedsChoice(Question):
    """The action needs one more choice. A second menu, such as the weapon, may be offered with it."""

    footnote: Text = ""  # shown even if there is nothing to choose

    def __init__(self, prompt: Phrase, choice: Choice, second_choice: Choice | None = None) -> None:
        super().__init__(prompt)
        self.choice, self.second_choice = choice, second_choice


class NeedsText(Question):
    """The action needs text that a button can't carry."""

    def __init__(self, prompt: Phrase, *fields: str) -> None:
        super().__init__(prompt)
        self.fields = fields


class NeedsForm(NeedsText):
    """A form of menus, with any text boxes after the first menu. It opens filled in as `action` is."""

    def __init__(self, title: Phrase, action: AnyAction, menus: Sequence[Menu], *fields: str) -> None:
        super().__init__(title, *fields)
        self.action, self.menus = action, menus


class NeedsNumber(Question):
    """A rule needs a number that the sheet lacks. In a fight, its controller is asked for it."""

    def __init__(self, combatant: Combatant, number: Term) -> None:
        super().__init__(_("{name}'s sheet has no {number}.", name=combatant.name, number=number))
        self.who, self.number = combatant.id, number


def require_number(combatant: Combatant, number: Term) -> int:
    """A number from the sheet. Raises `NeedsNumber` if the sheet lacks it."""
    if number not in combatant.sheet.numbers:
        raise NeedsNumber(combatant, number)
    return combatant.sheet.numbers[number]


def combatant_choice(field: str, combatants: Sequence[Combatant]) -> Choice:
    return Choice(field, [(combatant.name, combatant.id) for combatant in combatants])


def side_options(sides: Iterable[str]) -> list[tuple[Text, int | str]]:
    """An option of a `Choice` for each whole side."""
    return [(_("All: {side}", side=Side(side) if side in tuple(Side) else side), str(side)) for side in sides]


def term_options(field: str, terms: Iterable[Term]) -> list[Option]:
    return [Option(term, field, str(term)) for term in terms]
