"""Whom a play-by-post fight has been waiting for."""

from typing import NamedTuple

from combat.engine.questions import DecisionKind
from combat.engine.state.combatant import Combatant
from combat.service.fights.channels import Channels
from combat.service.fights.outcomes import who_answers
from combat.service.settings import SettingsStore
from models.rows import ReminderDrop
from models.store import Store


class Reminder(NamedTuple):
    language: str
    waiting: list[Combatant]  # empty if it is the GM who has to act
    pings: list[int]


class Reminders:
    def __init__(self, store: Store, channels: Channels, settings: SettingsStore) -> None:
        self._store, self._channels, self._settings = store, channels, settings

    async def due(self, now: int) -> list[tuple[int, int]]:
        """The server and channel of each fight whose reminder is due."""
        return await self._store.due_reminders(now)

    async def take(self, channel: int, now: int) -> Reminder | None:
        """Clears a channel's reminder and returns it. Clearing it first means that it is never sent twice."""
        row = await self._store.latest_fight(channel)
        if row is None or row.remind_at is None or row.remind_at > now:
            return None
        await self._store.commit(ReminderDrop(row.id, row.version))
        settings = await self._settings.of(row.guild_id)
        if not settings.reminder_hours:
            return None
        fight = (await self._channels.read(row)).for_players(settings.npc_detail)
        asked = [fight.combatants[d.who] for d in fight.decisions if d.kind != DecisionKind.NOTICED]
        waiting = list({c.id: c for c in asked}.values()) if fight.decisions else fight.actors
        pings = [who_answers(fight, d) for d in fight.decisions] or list(map(fight.answers_for, waiting))
        return Reminder(fight.language, waiting, list(dict.fromkeys(pings)) or [fight.gm])
