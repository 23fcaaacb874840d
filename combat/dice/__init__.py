"""Dice notation and rolling. The source of chance is always passed in."""

from combat.dice.notation import MAX_DICE, Expression, parse
from combat.dice.rolling import RollResult, evaluate
from combat.dice.source import Dice, Roller, read_faces

__all__ = ["MAX_DICE", "Dice", "Expression", "RollResult", "Roller", "evaluate", "parse", "read_faces"]
