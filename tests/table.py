"""A table on a simulated Discord: the real bot, cogs and database file, driven as people would.

card = await table.gm("combat start", ruleset="witcher")
card = await table.player("join", name="Geralt", init="=20")
card = await table.gm.press("Begin")               # on the newest card that has it, or `on=card`
card = await table.player.choose("Ghoul 1")        # an option of a menu
card = await table.gm.fill(card, name="Ghoul")     # the form that a press opened
card.text, card.private, card.buttons, card.pings, card.options_visible
table["Geralt"].hp; table.dice.load(6, 4)
"""

import re
import sqlite3
from contextlib import closing

import discord

from bot.client import Runda
from combat.service.storage.documents import SavedFight, decode
from tests.dice import LoadedDice
from tests.strict import Menus

_FIRST_ID = 31  # within its millisecond
LOCALES = {"en": "en-US", "ru": "ru", "sv": "sv-SE"}


class Card:
    """What one interaction was answered with."""

    def __init__(self, result, requests):
        self.result, self.requests = result, requests
        self.message = result.followups[-1] if result.followups else result.response
        self.form = result.modal
        assert self.form or self.message, "The interaction was not answered"
        self.private = self.form is not None or self.message.ephemeral

    @property
    def markdown(self):
        parts = [self.message.content]
        for embed in self.message.embeds:
            parts += [embed.title, embed.description]
            parts += [f"{field.name}: {field.value}" for field in embed.fields] + [embed.footer.text]
        return "\n".join(filter(None, parts))

    @property
    def text(self):
        """As it reads: without bold, quote marks, the mark of small text and escapes."""
        plain = re.sub(
            r"\\(.)|\*\*|^> |^-# ", lambda found: found[1] or "", self.markdown, flags=re.MULTILINE
        )
        return plain.replace("\N{NO-BREAK SPACE}", " ")

    @property
    def controls(self):
        rows = self.message.components if self.message else ()
        return [control for row in rows for control in row["components"]]

    @property
    def buttons(self):
        return [control["label"] for control in self.controls if "label" in control]

    @property
    def blue(self):
        """The label of the first blue button."""
        return next(c["label"] for c in self.controls if c.get("style") == discord.ButtonStyle.primary.value)

    @property
    def options(self):
        return [option["label"] for control in self.controls for option in control.get("options", ())]

    @property
    def boxes(self):
        """The text that each box of a form opens with."""
        boxes = (part["component"] for part in self.form["components"])
        return {box["custom_id"]: box.get("value") or "" for box in boxes}

    @property
    def pings(self):
        """Those who are both mentioned in the text and allowed to be pinged."""
        posts = [
            r.json for r in self.requests if r.method == "POST" and self.result._interaction.token in r.path
        ]
        sent = posts[-1].get("data", posts[-1])
        assert not sent["allowed_mentions"]["parse"]
        return [
            int(user) for user in sent["allowed_mentions"].get("users", ()) if f"<@{user}>" in sent["content"]
        ]

    @property
    def options_visible(self):
        """Whether others can read what was typed in the command: its first response was public."""
        first = self.result._interaction
        return first.command_name is not None and self.form is None and not first.ephemeral

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"{self.text}\n{self.buttons + self.options}" if self.message else f"form {self.form}"


class Seat:
    def __init__(self, table, actor, language="en"):
        self.table, self.actor, self.language, self.id = table, actor, language, actor.id

    async def __call__(self, command, /, channel=None, **options):
        """`from_`, `with_` and `all_` stand for the options without the underscore."""
        options = {name.rstrip("_"): value for name, value in options.items()}
        return await self._answered(self.actor.slash(channel or self.table.channel, command, **options))

    async def suggestions(self, command, option, typed="", **filled):
        self.table.speaking = self.language
        found = await self.actor.autocomplete(self.table.channel, command, option, typed, **filled)
        return [choice["name"] for choice in found]

    async def press(self, label, on=None):
        card = on or self._newest(lambda card: label in card.buttons, label)
        return await self._answered(self.actor.click(card.message, label=label))

    async def choose(self, *labels, on=None):
        card = on or self._newest(lambda card: labels[0] in card.options, labels[0])
        menu = next(
            c for c in card.controls if labels[0] in [option["label"] for option in c.get("options", ())]
        )
        values = [option["value"] for option in menu["options"] if option["label"] in labels]
        self.table.menus.choose(self.id, card.message, menu, values)
        return await self._answered(self.actor.select(card.message, values, custom_id=menu["custom_id"]))

    async def more(self, label, menu="More…"):
        """An option of the menu behind the newest card's More button."""
        return await self.choose(label, on=await self.press(menu))

    async def details(self, card):
        """What this user sees under the card's Details."""
        return await self.press("Details", on=card)

    async def fill(self, card, **boxes):
        """A box that is not named is sent as it opened."""
        return await self._answered(self.actor.submit_modal(card.result, card.boxes | boxes))

    def _newest(self, has, label):
        seen = (
            card
            for seat, card in reversed(self.table.cards)
            if card.message and (seat is self or not card.private)
        )
        return next(filter(has, seen), None) or _missing(label, self.table.cards[-1][1])

    async def _answered(self, action):
        table = self.table
        table.speaking, already = self.language, len(table.env.http_requests)
        card = Card(await action, table.env.http_requests[already:])
        table.cards.append((self, card))
        return card


def _missing(label, card):
    raise AssertionError(f"No card offers {label!r}. The last one is:\n{card}")


def _keep_private_replies_out_of_channels(backend):
    """simcord makes a private reply its channel's last message. In Discord it is no part of the channel."""
    commit = backend.commit_message

    def commit_message(message, **how):
        channel = backend.get_channel(message.channel_id)
        last, committed = channel.last_message_id, commit(message, **how)
        if message.is_ephemeral:
            channel.last_message_id = last
        return committed

    backend.commit_message = commit_message


def _give_out_the_fixtures_ids(backend):
    """Each registered command takes an id, so a new one would shift those that tests/fixtures/ refers to."""
    milliseconds = backend.snowflake() >> 22
    backend._sequences[milliseconds] = _FIRST_ID
    backend._reserved_ids -= {
        each for each in backend._reserved_ids if each >= milliseconds << 22 | _FIRST_ID
    }


class Table:
    def __init__(self, path):
        self.path, self.url = path, f"sqlite:///{path}"
        self.dice, self.cards = LoadedDice(), []
        self.speaking, self.menus = "en", Menus()
        self.pause = 2  # seconds between one interaction and the next
        self.bot = self.new_bot()

    def new_bot(self):
        return Runda(self.url, roller=self.dice, refresh_delay=0)

    def sit_down(self, env):
        _give_out_the_fixtures_ids(env.backend)
        self.env, self.guild = env, env.create_guild()
        _keep_private_replies_out_of_channels(env.backend)
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.player, self.other = (self.seat(name) for name in ("gm", "player", "other"))

    def seat(self, name, language="en", *, manager=False, roles=()):
        if manager:
            roles = [self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))]
        return Seat(self, self.guild.add_member(self.env.create_user(name), roles=roles), language)

    def speak(self, language):
        self.gm.language = self.player.language = self.other.language = language

    async def restart(self, meanwhile=lambda: None):
        await self.bot.store.close()
        meanwhile()
        self.bot = self.new_bot()
        await self.env.restart_bot(self.bot)

    @property
    def fight(self):
        """As it is on disk."""
        with closing(sqlite3.connect(self.path)) as database:
            query = "SELECT document FROM fights WHERE channel_id = ? ORDER BY opened DESC"
            return decode(database.execute(query, (self.channel.id,)).fetchone()[0], SavedFight).fight

    @property
    def acting(self):
        return ", ".join(actor.name for actor in self.fight.actors)

    def __getitem__(self, name):
        return next(c for c in self.fight.combatants.values() if c.name == name)
