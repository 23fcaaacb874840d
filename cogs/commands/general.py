"""`/roll` and `/help`, which need no fight."""

import discord
from discord import Interaction, app_commands

from cogs.cards.embeds import COLOUR
from cogs.cards.numbers import dice_text
from cogs.commands.base import RundaCog, replies
from cogs.commands.options import options
from cogs.interactions.reply import Reply
from cogs.language import Language, code_of, language
from cogs.text import escape, fitted
from combat.dice.notation import MAX_LENGTH
from combat.dice.rolling import RolledDice
from combat.text import _

_ROOM_FOR_FACES = 700
_HELP = (
    (
        _("Start a fight"),
        _(
            "The GM opens it with `/combat start` and adds enemies with `/npc add`. Players press Join. "
            "The GM presses Begin, and from there the buttons offer whatever is legal."
        ),
    ),
    (
        _("On your turn"),
        _(
            "The blue button takes the sensible next step: it attacks, closes in, defends or ends the turn. "
            "To choose yourself, use the grey ones, or `/attack`, `/move`, `/act`, `/defend` and `/next`. "
            "`/status` shows the order or a sheet."
        ),
    ),
    (
        _("Abilities"),
        _(
            "Spells, potions and powers are buttons on your turn, or `/use`. A sheet names a built-in one "
            "from `/ability list`, or has its own, which `/ability save` keeps for any sheet:\n"
            "`spell Spark: range 10m, 2d6 fire`"
        ),
    ),
    (
        _("Let the bot play"),
        _(
            "Auto turn, or `/auto`, plays an NPC's whole turn. "
            "`/combat forecast` tells the GM how the fight is likely to go."
        ),
    ),
    (
        _("Sheets"),
        _(
            "Only a name is needed, and the more a sheet holds, the more the bot does. "
            "Give `stats` like this:\n"
            "`REF 8, BODY 6, WILL 6, Swordsmanship 6, Dodge 5, SP 5; sword 3d6 Swordsmanship`\n"
            "`AC 16, Fort +4; longsword +7/+2 1d8+3 19-20/x2`"
        ),
    ),
    (
        _("The GM rules"),
        _(
            "Whatever a rule refuses, the GM can force. `/undo` takes back any action. "
            "`/hp`, `/sta`, `/effect add`, `/damage` and `/combat edit` change the rest. "
            "`/ambush` comes before round 1, and `/map create` adds a grid."
        ),
    ),
    (
        _("Type it once"),
        _(
            "`/character use` picks a saved or ready-made character, and Join is then one click. "
            "The GM has `/bestiary import`, `/encounter save` and `/encounter load`."
        ),
    ),
    (
        _("A campaign"),
        _(
            "With no fight open, `/hp`, `/effect add`, `/use` and `/character rest` work on your character. "
            "`/character share` puts it in a GM's `/party show`. "
            "In a fight, `/combat away` lets the others play on without you."
        ),
    ),
    (_("And also"), _("`/odds`, `/check`, `/combat log`, `/settings`, and `/forget` to delete your data.")),
    (
        _("Dice"),
        _("`/roll` takes `2d6+3`, `4d6kh3`, `2d6r1`, `1d10! + 8 to hit` and the like."),
    ),
)


class General(RundaCog):
    @app_commands.command(description="Roll any dice, in or out of a fight")
    @options(dice="2d6+3, 4d6kh3, 1d10! + 8 to hit", secret="Only you see the result")
    @replies
    async def roll(self, interaction: Interaction, dice: str, secret: bool = False) -> Reply:
        notation, _mark, comment = dice.partition("#")
        reader, (rolled, label) = language(code_of(interaction)), self.service.roll(notation)
        label = " ".join(f"{label} {comment}".split())[:MAX_LENGTH]
        room = _ROOM_FOR_FACES // max(1, sum(isinstance(part, RolledDice) for part in rolled.parts))
        sums = "".join(
            _throw_text(reader, part, room) if isinstance(part, RolledDice) else _notation_text(part)
            for part in rolled.parts
        )
        return Reply(
            f"🎲 {f'{escape(label)}: ' if label else ''}**{reader(rolled.total)}** = {sums}",
            private=secret,
        )

    @app_commands.command(description="How to run a fight")
    @replies
    async def help(self, interaction: Interaction) -> Reply:
        reader, embed = language(code_of(interaction)), discord.Embed(title="Runda", colour=COLOUR)
        for heading, text in _HELP:
            embed.add_field(name=reader(heading), value=reader(text), inline=False)
        return Reply(embed=embed)


def _notation_text(part: str) -> str:
    return escape(part) if "[" in part else part.replace("*", "×").replace("-", "−")


def _throw_text(reader: Language, thrown: RolledDice, room: int) -> str:
    faces = (
        f"~~{face}~~" if index in thrown.dropped else str(face) for index, face in enumerate(thrown.faces)
    )
    shown = fitted(faces, len(thrown.faces), room, lambda _rest: "…", ", ")
    return f"{dice_text(reader, str(thrown.dice))} ({shown})"
