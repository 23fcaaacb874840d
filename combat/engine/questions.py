"""What an action can ask for before it can be taken."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from combat.engine.state.combatant import Combatant
from combat.text import Phrase, Term, Text, _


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


class Question(Exception):
    """The action can be taken once the user has said more. Nothing has changed yet."""

    def __init__(self, prompt: Phrase) -> None:
        super().__init__(prompt.message, prompt.blanks)
        self.prompt = prompt


class NeedsChoice(Question):
    """The action needs one more choice. A second menu, such as the weapon, may be offered with it."""

    def __init__(self, prompt: Phrase, choice: Choice, second_choice: Choice | None = None) -> None:
        super().__init__(prompt)
        self.choice, self.second_choice = choice, second_choice


class NeedsText(Question):
    """The action needs text that a button can't carry."""

    def __init__(self, prompt: Phrase, *fields: str) -> None:
        super().__init__(prompt)
        self.fields = fields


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
