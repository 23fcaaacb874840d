"""Which sequences of actions a turn allows, from the wording of the rules and with none of the bot's code.

It lists every whole turn there is and looks the sequence up, where the bot keeps count as it goes.
"""

from itertools import product

MOVE, DRAW, STANDARD, FULL_ROUND = "move", "draw", "standard", "full-round"
STEP, FREE, NO_ACTION = "step", "free", "no action"

# "A move action such as drawing a weapon is not movement", but it takes the same room.
A_MOVE_ACTION = (MOVE, DRAW)

# "Move + move; move + standard, in either order; or one full-round action."
NORMAL = [
    *product(A_MOVE_ACTION, A_MOVE_ACTION),
    *product(A_MOVE_ACTION, [STANDARD]),
    *product([STANDARD], A_MOVE_ACTION),
    (FULL_ROUND,),
]
# "One move, or one standard."
PARTIAL = [(MOVE,), (DRAW,), (STANDARD,)]


def begun(turns):
    """Nobody has to use all of a turn, or any of it."""
    return {turn[:length] for turn in turns for length in range(len(turn) + 1)}


def in_a_row(first, second):
    return {one + other for one in begun(first) for other in begun(second)}


TURNS = {
    "normal": begun(NORMAL),
    "staggered": begun(PARTIAL),
    "slowed": begun(PARTIAL),
    "surprise": begun(PARTIAL),
    # "That turn's allowance is its own, whatever was done in the normal turn."
    "readied": begun(PARTIAL),
    "hasted readied": begun(PARTIAL),
    # "One extra partial turn, before or after the normal one, never inside it."
    "hasted": in_a_row(PARTIAL, NORMAL) | in_a_row(NORMAL, PARTIAL),
    # "Surprised, staggered or disabled, it makes two partial turns."
    "hasted surprise": in_a_row(PARTIAL, PARTIAL),
    "hasted staggered": in_a_row(PARTIAL, PARTIAL),
    # "One move action only."
    "nauseated": begun([(MOVE,), (DRAW,)]),
}


def is_legal(turn, sequence):
    # One step, "if nothing in the turn was movement"; "after a step, no other movement that turn".
    if sequence.count(STEP) > 1 or (STEP in sequence and MOVE in sequence):
        return False
    # "Free actions take no room"; "some things are no action at all, and cost nothing".
    return tuple(action for action in sequence if action not in (STEP, FREE, NO_ACTION)) in TURNS[turn]
