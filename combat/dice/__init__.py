"""Dice notation and rolling. The source of chance is always passed in."""

from combat.dice.notation import MAX_DICE, Expression, parse
from combat.dice.rolling import Outcome, evaluate
from combat.dice.source import Roller, Dice, read_faces

__all__ = ["MAX_DICE", "Roller", "Dice", "Expression", "Outcome", "evaluate", "parse", "read_faces"]
