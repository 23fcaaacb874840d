"""A custom id is the name of a route, followed by its handler's arguments, with colons between them.

Cards that were posted long ago still carry these names and arguments, so neither may change.
"""

from enum import StrEnum


class Route(StrEnum):
    """`cogs/routes.py` gives each its handler. It also has the libraries' routes, such as `creature-edit`."""

    DO = "do"
    PICK = "pick"
    FORM = "form"
    CORRECT = "correct"
    OFFER = "offer"
    ASK_TO_UNDO = "ask-to-undo"
    BETWEEN_FIGHTS = "between"
    MORE = "more"
    DETAILS = "details"
    STATUS = "status"
    SHOW = "show"
    START = "start"
    MOVE_FIGHT = "move-fight"
    DELETE_FIGHT = "delete-fight"
    LOG = "log"
    LOG_FILE = "log-file"
    FORGET = "forget"
    CANCEL = "cancel"
