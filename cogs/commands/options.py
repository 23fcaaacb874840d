"""Options that mean the same in every command are described, and completed, once."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands

from cogs.commands import suggestions
from cogs.commands.suggestions import Suggest
from combat.grid.board import Direction
from combat.rulesets import RULESETS
from combat.translation import LANGUAGES

Callback = TypeVar("Callback", bound=Callable[..., Any])
Option = str | tuple[str, Suggest]

Modifier = app_commands.Range[int, -100, 100]
Luck = app_commands.Range[int, 0, 100]
Difficulty = app_commands.Range[int, 0, 200]

SEVERAL: Option = ("Names, a group or a side", suggestions.any_number)
ATTACKED: Option = ("Whom to attack", suggestions.anyone)

_USUAL: dict[str, Option] = {
    "who": ("Who does it; left out, your own combatant, or for the GM whoever's turn it is", suggestions.own),
    "weapon": ("Left out, the one in hand", suggestions.weapons),
    "modifier": "Anything else to add to the roll",
    "luck": "The Witcher: points of Luck to spend",
    "extra": "The Witcher: as an extra action, for 3 STA and at −3",
    "dc": "The number to beat",
    "dice": "Faces rolled at a real table, in order: 10 4",
    "target_dice": "Faces for whoever answers at once",
    "cover": ("What the target is behind", suggestions.terms("cover")),
    "location": ("The Witcher: where on the body", suggestions.terms("location")),
    "init": "Reflex or the d20 modifier (8), or a finished total (=17)",
    "hp": "30, or 18/30, or 4d8+8",
    "sta": "30, or 18/30",
    "stats": "REF 8, Dodge 5; sword 3d6 Swordsmanship — or — AC 16; longsword +7 1d8+3",
    "side": ("enemies, party, or any word", suggestions.sides),
    "hidden": "Only the GM sees it, until it attacks",
    "facing": ("The way to face", suggestions.fixed(Direction)),
    "open_dice": "Let players enter dice that they rolled themselves",
    "csv": "As CSV for a spreadsheet, instead of JSON",
    "ruleset": "The game",
    "language": "The language of public cards",
}
_CHOICES = {
    "ruleset": [app_commands.Choice(name=str(rules.title), value=key) for key, rules in RULESETS.items()],
    "language": [app_commands.Choice(name=name, value=code) for code, name in LANGUAGES.items()],
}


def options(**own: Option) -> Callable[[Callback], Callback]:
    """Gives each parameter its description and completion. `from_` and `with_` lose their underscore."""

    def decorate(callback: Callback) -> Callback:
        for name in list(inspect.signature(callback).parameters)[2:]:
            option = own.get(name) or _USUAL[name]
            app_commands.describe(**{name: option if isinstance(option, str) else option[0]})(callback)
            if not isinstance(option, str):
                app_commands.autocomplete(**{name: suggestions.rate_limited(option[1])})(callback)
            if name in _CHOICES:
                app_commands.choices(**{name: _CHOICES[name]})(callback)
            if name.endswith("_"):
                app_commands.rename(**{name: name.rstrip("_")})(callback)
        return callback

    return decorate
