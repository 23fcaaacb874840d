"""The one door for cogs, and the only part of `combat` that does I/O."""

from combat.service.requests import Outcome, Request, View
from combat.service.service import Service

__all__ = ["Outcome", "Request", "Service", "View"]
