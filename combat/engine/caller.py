"""Who asked for an action, and how."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Caller(NamedTuple):
    user: int
    at: int = 0  # when the request was made, in milliseconds
    serial: int = 0  # of the turn or decision whose button was pressed
    open_dice: bool = False  # the server lets players enter dice
    spellings: Callable[[str], Iterable[str]] = lambda _term: ()  # a term in the other languages
    most_events: float = math.inf  # past so many, the action is given up with `LongAction`
