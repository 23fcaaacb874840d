"""Situations that can hold for a whole fight."""

from combat.text import Term


class SituationTerm(Term):
    """A game's word for a circumstance of an attack, such as darkness."""

    @property
    def can_be_fight_wide(self) -> bool:
        return True
