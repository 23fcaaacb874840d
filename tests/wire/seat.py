"""A user in a channel, and each interaction that they send."""

import asyncio
import time

from tests.wire import payloads

PATIENCE = 30  # seconds; far beyond anything that works, even on a busy machine
DEFERRALS = {5, 6}
DONE = {"Done.", "Готово.", "Klart."}  # the private answer to a command whose public card follows


class Interaction:
    def __init__(self, discord, payload):
        self._discord = discord
        self.payload = payload
        self.id = int(payload["id"])
        self.channel_id = int(payload["channel_id"])
        self.sent_at = time.perf_counter()
        self.answered = asyncio.get_running_loop().create_future()
        self.calls = []  # everything sent with its token, refused or not

    async def deliver(self):
        """Call it again for an interaction that is delivered twice."""
        session = self._discord.gateway.session(int(self.payload["guild_id"]))
        await session.dispatch("INTERACTION_CREATE", self.payload)

    async def reply(self, within=PATIENCE):
        """The first response, which may be a deferral."""
        async with asyncio.timeout(within):
            return await asyncio.shield(self.answered)

    async def answer(self):
        """The message that answers. It comes later after a deferral, or after a private "Done"."""
        call = await self.reply()
        if call.body["type"] in DEFERRALS:
            call = await self.later("edit", "followup")
        if call.data.get("content") in DONE:
            call = await self.later("followup")
        return call

    async def later(self, *kinds):
        """The first accepted call of one of these kinds, such as followup or edit."""
        return await self._discord.until(
            lambda: next((call for call in self.calls if call.kind in kinds and call.status == 200), None)
        )


class Seat:
    def __init__(self, discord, user, channel, guild, locale, permissions, thread):
        self._discord = discord
        self._channel = channel
        self.user = user
        self._common = {
            "version": 1,
            "guild_id": str(guild),
            "channel_id": str(channel),
            "channel": payloads.thread(channel) if thread else payloads.channel(channel),
            "member": payloads.member(user, permissions),
            "locale": locale,
            "guild_locale": "en-US",
            "context": 0,
            "attachment_size_limit": 10 << 20,
        }

    def payload(self, action, *, on=None, interaction_id=None):
        """`on` is the call that made the message whose button is clicked."""
        interaction_id = interaction_id or payloads.snowflake()
        payload = {
            **self._common,
            **action,
            "id": str(interaction_id),
            "token": f"interaction-secret-{interaction_id}",
            "application_id": str(self._discord.application_id),
            "app_permissions": str(self._discord.app_permissions),
        }
        if on:
            payload["message"] = payloads.message(on.message_id, self._channel, on.data)
        return payload

    async def send(self, action, **how):
        """Send without waiting."""
        interaction = Interaction(self._discord, self.payload(action, **how))
        self._discord.interactions[interaction.id] = interaction
        await interaction.deliver()
        return interaction

    async def ask(self, action, **how):
        """Send, and return the message that answers."""
        return await (await self.send(action, **how)).answer()

    async def play(self, action, **how):
        """As `ask`, for what has to be accepted."""
        card = await self.ask(action, **how)
        assert not card.private, f"Refused: {card.text}"
        return card
