"""Who asked for an action, and how."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Caller(NamedTuple):
    user: int
    at: int = 0  # when the request was made, in milliseconds
    serial: int = 0  # of the turn or decision whose button was pressed
    open_dice: bool = False  # the server lets players enter dice
    spellings: Callable[[str], Iterable[str]] = lambda _term: ()  # a term's translations
    most_events: float = math.inf  # with more events than this, the action raises `LongAction`
