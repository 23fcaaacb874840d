"""The one door for cogs, and the only part of `combat` that does I/O."""

from combat.service.fights import Service
from combat.service.messages import Outcome, Request, View

__all__ = ["Outcome", "Request", "Service", "View"]
