"""What the cogs call. It is the only part of `combat` that reads or writes the database."""

from combat.service.requests import Outcome, Request, View
from combat.service.service import Service

__all__ = ["Outcome", "Request", "Service", "View"]
