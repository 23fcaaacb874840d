"""Checks made before an interaction is handled: has it expired, and is its user sending too many?"""

from math import ceil

import discord
from cachetools import LRUCache

from cogs.interactions.sending import defer

ACTIONS_A_MINUTE = 300  # commands, clicks and forms, for one user
SUGGESTIONS_A_MINUTE = 1200  # keystrokes in options that complete
_MINUTE = 60
_USERS_REMEMBERED = 4096
_ON_TIME = 2.0  # seconds either way
_TOO_LATE = {10062, 40060}  # Discord's codes for an unknown interaction, and one that has been answered


class RateLimit:
    """Counts by the interactions' own timestamps, so the host's clock and its backlog play no part."""

    def __init__(self, a_minute: float) -> None:
        self.a_minute = a_minute
        self._counts = LRUCache[int, tuple[float, int]](_USERS_REMEMBERED)

    def wait(self, interaction: discord.Interaction) -> int:
        """Counts the interaction. Returns 0 if it is within the limit, or else the seconds to wait."""
        user, now = interaction.user.id, interaction.created_at.timestamp()
        since, count = self._counts.get(user, (now, 0))
        if now - since >= _MINUTE:
            since, count = now, 0
        self._counts[user] = since, count + 1
        return 0 if count < self.a_minute else ceil(since + _MINUTE - now)


class Deadline:
    """Detects interactions that Discord has already shown as failed. A resumed gateway replays those.

    They must not be acted on, since their users may have typed them again. The host's clock can be wrong,
    so one that looks late is deferred to find out: Discord refuses the deferral if it really is. If Discord
    accepts it, its apparent age is taken as the clock's error.
    """

    def __init__(self) -> None:
        self._clock_error = 0.0  # seconds that the host is ahead of Discord

    async def has_passed(self, interaction: discord.Interaction) -> bool:
        age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        if abs(age - self._clock_error) < _ON_TIME:
            return False
        try:
            await defer(interaction)
        except discord.HTTPException as error:
            if error.code in _TOO_LATE:
                return True
            raise
        self._clock_error = age
        return False
