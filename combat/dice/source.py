"""The source of dice faces: first those that a player entered, then random ones."""

import re
from collections import deque
from collections.abc import Callable, Iterable

from combat.dice.notation import MAX_DICE
from combat.refusals import Refusal
from combat.text import _

Roller = Callable[[int], int]  # sides → face


class Dice:
    """Gives out the faces that were rolled at a real table, in order, and rolls whatever is missing."""

    def __init__(self, roller: Roller, entered: Iterable[int] = (), *, skip_misfits: bool = False) -> None:
        self._roller = roller
        self._skip_misfits = skip_misfits
        self.entered = deque(entered)

    def roll(self, sides: int) -> int:
        while self.entered:
            face = self.entered.popleft()
            if face <= sides:
                return face
            if not self._skip_misfits:
                raise impossible_face(face, sides)
        return self._roller(sides)


def impossible_face(face: int, sides: int) -> Refusal:
    return Refusal(_("A d{sides} can't show {face}.", sides=sides, face=face))


def read_faces(text: str) -> tuple[int, ...]:
    """Faces as people type them: "10 4", "10, 4" or "10+4"."""
    if not text:
        return ()
    words = re.findall(r"[^\s,;+/()\[\]]+", text)
    if len(words) > MAX_DICE:
        raise Refusal(_("At most {limit} dice can be rolled at once.", limit=MAX_DICE))
    for word in words:
        if not re.fullmatch(r"0?[1-9][0-9]{0,6}", word):
            raise Refusal(
                _("“{word}” is not a die's face. Give the faces in order, like `10 4`.", word=word[:20])
            )
    return tuple(map(int, words))
