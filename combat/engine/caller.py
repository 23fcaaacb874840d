"""Who asked for an action, and how."""

import math
from typing import NamedTuple


class Caller(NamedTuple):
    user: int
    at: int = 0  # when the request was made, in milliseconds
    serial: int = 0  # of the turn or decision whose button was pressed
    open_dice: bool = False  # the server lets players enter dice
    most_events: float = math.inf  # with more events than this, the action raises `LongAction`
