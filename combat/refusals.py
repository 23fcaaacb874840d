"""The ways in which a request is refused."""

from combat.text import Phrase, _


class Refusal(Exception):
    """Input that can't be acted on. It names the cause, and nothing has changed."""

    def __init__(self, why: Phrase) -> None:
        super().__init__(why.message, why.blanks)
        self.why = why


class NoFight(Refusal):
    def __init__(self) -> None:
        super().__init__(_("There is no fight in this channel. Start one with `/combat start`."))


class OutOfDate(Refusal):
    """What a button or a menu pointed at has gone."""

    def __init__(self) -> None:
        super().__init__(_("This card is out of date."))


class TurnOver(OutOfDate):
    def __init__(self) -> None:
        Refusal.__init__(self, _("That turn is over."))


class RuleViolation(Refusal):
    """A refusal by a rule of the game, which the GM may overrule."""
