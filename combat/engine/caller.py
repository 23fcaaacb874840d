"""Who asked for an action, and how."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from combat.sheets.abilities.model import Ability


class Caller(NamedTuple):
    user: int
    at: int = 0  # when the request was made, in milliseconds
    serial: int = 0  # of the turn or decision whose button was pressed
    open_dice: bool = False  # the server lets players enter dice
    most_events: float = math.inf  # with more events than this, the action raises `LongAction`
    records: bool = True  # false where nobody will read the events
    abilities: Mapping[str, Ability] = {}  # the user's saved ones by folded name, if the action has stats
