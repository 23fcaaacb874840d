"""The slots in which a game keeps state of its own. The engine never looks inside.

A game fills a slot with a frozen struct that inherits from the slot's class and is tagged with the game's
key. The slot decides who sees the state and how long it lasts. An empty slot is `None`.
"""

from functools import cache
from typing import Any, Self, TypeVar

from msgspec import Struct, convert
from msgspec.structs import replace


class GameData:
    __slots__ = ()


class Counts(GameData):
    """A combatant's counters. Everyone sees them, and they end with the fight."""

    __slots__ = ()


class Wear(GameData):
    """What a combatant has used up. It is as secret as the sheet, and stays with a saved character."""

    __slots__ = ()

    @property
    def bruises(self) -> int:
        """Damage that costs no HP, but that anyone can see. The word for its health counts it."""
        return 0


class Choices(GameData):
    """A combatant's defaults, such as its defence. Secret, and saved with a character or encounter."""

    __slots__ = ()


class TurnUse(GameData):
    """What a combatant has spent of the current turn."""

    __slots__ = ()

    @property
    def mid_attack(self) -> bool:
        """Whether an attack action has blows left."""
        raise NotImplementedError

    def without_attack(self) -> Self:
        raise NotImplementedError


class Pending(GameData):
    """What a decision is about, such as the blow that waits for a defence."""

    __slots__ = ()

    def for_players(self) -> Self:
        """A copy without its secrets."""
        raise NotImplementedError


class HouseRules(GameData):
    """A fight's options that only one game has."""

    __slots__ = ()


Data = TypeVar("Data", bound=Struct)


def changed(data: Data, **changes: Any) -> Data | None:
    """The data with some fields replaced, or `None` if that leaves it empty."""
    new = replace(data, **changes)
    return None if new == type(data)() else new


def game_of(data: GameData | type[GameData]) -> object:
    return data.__struct_config__.tag  # type: ignore[union-attr]


def read_game_data(slot: type, plain: Any) -> GameData:
    """The `dec_hook` for msgspec: it picks the struct of the game that stored the data."""
    struct = _structs(slot).get(str(plain.get("game"))) if isinstance(plain, dict) else None
    if struct is None:
        raise ValueError(f"Expected the {slot.__name__} of a game")
    return convert(plain, struct, str_keys=True)


@cache
def _structs(slot: type[GameData]) -> dict[object, type[GameData]]:
    return {game_of(struct): struct for struct in slot.__subclasses__()}
