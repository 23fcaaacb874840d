"""The fights that are measured: full sheets, and two effects on every combatant."""

from collections import defaultdict
from itertools import count

from msgspec.structs import replace

from benchmarks.report import Timing
from combat.service.storage.documents import SavedFight, decode, encode_fight
from tests.wire import button, modal, payloads, select, slash
from tests.wire.server import GUILD

RULESETS = {"witcher": "Witcher", "d20": "d20"}
SIZES = (8, 50, 200)
GM = 1
HEROES = {"Aldis": 11, "Brann": 12, "Cerys": 13, "Dorn": 14}  # each with its player; Aldis acts first
MANAGE_SERVER = 1 << 5
SHEETS = {
    "witcher": """
        INT 6, REF 8, DEX 7, BODY 8, SPD 7, EMP 4, CRA 4, WILL 8, LUCK 5, HP 500, STA 500, Vigor 7
        Swordsmanship 6, Small Blades 4, Archery 5, Brawling 4, Melee 4, Dodge 6, Athletics 5, Stealth 4
        Awareness 6, Endurance 6, Physique 5, Spell Casting 6, Resist Magic 5, First Aid 3, humanoid
        sword 3d6+2 Swordsmanship reliability 15 slashing; dagger 1d6+2 Small Blades reliability 10 piercing
        bow 3d6 Archery 100m ammo 20 piercing
        armour brigandine SP 12 torso arms legs encumbrance 1; armour coif SP 8 head
        spell Flame cost 3 dodge 2d6 fire 1 target 8m""",
    "d20": """
        Init +2, HP 500, AC 17, touch 12, flat 15, Fort +7, Ref +4, Will +3, speed 6
        Str 16, Dex 14, Con 14, Int 10, Wis 12, Cha 8, Hide +4, Move Silently +4, Spot +5, Listen +5, Heal +3
        Combat Reflexes, DR 2/-, resists fire 5
        sword +10/+5 1d8+4 19-20/x2 slashing; dagger +9/+4 1d4+3 19-20/x2 piercing
        bow +8/+3 1d8 x3 20m ammo 20 piercing
        spell Flame Ref DC 14 5d6 fire half""",
}
EFFECTS = {"Blessed": "attack +1", "Enraged": "damage +2"}
EVERYONE = "party, enemies"
_AT_ONCE = 25
_channels = count(10_000)


class Table:
    """One channel on the bench. Every step is checked to have been accepted."""

    def __init__(self, bench, ruleset, locale="en-US"):
        self.bench, self.ruleset, self.locale, self.channel = bench, ruleset, locale, next(_channels)
        self.stats = SHEETS[ruleset]  # for whoever a scene adds
        self.timings = defaultdict(Timing)  # by the name of a row
        self.card = None  # the latest reply
        self.row = self._marked_card = None

    @classmethod
    async def in_round_one(cls, bench, ruleset, size, locale="en-US"):
        table, stats = cls(bench, ruleset, locale), SHEETS[ruleset]
        await table.do(slash("combat start", ruleset=ruleset))
        for name, player in HEROES.items():
            own = stats.replace("HP 500", f"HP {500 + player}")  # equal sheets would be stored once
            await table.do(slash("join", name=name, init=f"={80 - player}", stats=own), user=player)
        for added in range(len(HEROES), size, _AT_ONCE):
            await table.do(slash("npc add", name="Raider", count=min(_AT_ONCE, size - added), stats=stats))
        for name, modifiers in EFFECTS.items():
            await table.do(slash("effect add", target=EVERYONE, name=name, modifiers=modifiers, rounds=900))
        await table.do(slash("next"))
        await table.mark()
        return table

    def other_channel(self):
        """An empty channel, whose timings count with these."""
        other = Table(self.bench, self.ruleset)
        other.timings = self.timings
        return other

    async def do(self, action, *, user=GM, shows=None, saves=None):
        """The action has to be in the fight's log, or else its reply has to hold some text.

        That text is `shows`, or `saves` if something has to have been committed too. Returns the seconds.
        """
        writes = self.bench.writes()
        seconds = await self.send(action, user)
        if shows or saves:
            accepted = (shows or saves) in str(self.card.body) and (shows or self.bench.writes() != writes)
        else:
            accepted = self.logged(self.card) and self.card.data["embeds"]  # an error has no card
        assert accepted, f"In {self.ruleset}, {action['data']} was answered with {self.card.data}"
        return seconds

    async def time(self, action, row=None, **how):
        floor = await self.bench.floor()
        self.timings[row or f"`{name_of(action)}`"].add(await self.do(action, **how), floor)

    async def press(self, label, row=None, **how):
        await self.time(self.control(label), row or f"Button: {label}", **how)

    async def submit(self, row, boxes, **how):
        await self.time(modal(self.card.data["custom_id"], boxes), f"Form: {row}", **how)

    async def send(self, action, user=GM):
        seat = self.bench.server.seat(
            user, channel=self.channel, locale=self.locale, permissions=MANAGE_SERVER
        )
        clicked = self.card if "component_type" in action["data"] else None
        self.card, seconds = await self.bench.send(seat, action, clicked)
        self.bench.tried.add(name_of(action))
        return seconds

    def logged(self, reply):
        """Whether the action is in the log, read on a connection that is not the bot's."""
        query = "SELECT 1 FROM log JOIN fights ON fights.id = fight_id WHERE channel_id = ? AND log.id = ?"
        return bool(self.bench.database.execute(query, (self.channel, reply.interaction_id)).fetchone())

    def control(self, label):
        """The button or menu option of the latest card whose label begins so."""
        for item in self.card.components:
            if item.get("label", "").startswith(label):
                return button(item["custom_id"])
            for option in item.get("options", ()):
                if option["label"].startswith(label):
                    return select(item["custom_id"], option["value"])
        raise AssertionError(f"Nothing is labelled {label!r} in {self.card.data}")

    def blue(self):
        """The latest card's first blue button."""
        return button(next(item["custom_id"] for item in self.card.components if item.get("style") == 1))

    async def mark(self):
        self._marked_card, self.row = self.card, await self.bench.bot.store.latest_fight(self.channel)

    async def rewind(self):
        """Restores the state that `mark` saved, with the fight in memory as it is during play."""
        bot = self.bench.bot
        now = await bot.store.latest_fight(self.channel)
        if now.document != self.row.document:
            await bot.store.commit(self.row._replace(version=now.version + 1))
            bot.service.channels.forget(self.channel)
            await self.send(slash("status"), HEROES["Aldis"])
        self.card = self._marked_card

    def copies(self, places):
        """This fight as rows for other channels, each with a GM whose id is the channel's."""
        saved = decode(self.row.document, SavedFight)
        for guild, channel in places:
            key = payloads.snowflake()
            document = encode_fight(SavedFight(fight=replace(saved.fight, id=key, gm=channel)), {}).document
            yield self.row._replace(
                id=key, guild_id=guild, channel_id=channel, opened=key, version=1, document=document
            )


def server_and_channel_ids(many):
    """Servers and channels, four of the second to each of the first."""
    return [(GUILD + (number // 4 << 22), 1_000_000 + number) for number in range(many)]


def name_of(action):
    """A command's full name, or the route of a custom id."""
    data = action["data"]
    if "custom_id" in data:
        return data["custom_id"].partition(":")[0]
    names = [data["name"]]
    while data["options"] and "options" in (data := data["options"][0]):
        names.append(data["name"])
    return "/" + " ".join(names) + " (autocomplete)" * (action["type"] == 4)
