"""`/map` and `/move`."""

import discord
from discord import Interaction, app_commands

from cogs.cards import map_picture
from cogs.cards.embeds import COLOUR
from cogs.commands import suggestions
from cogs.commands.base import RundaCog, replies
from cogs.commands.options import SEVERAL, options
from cogs.controls.forms import map_size
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from cogs.language import code_of, language
from combat.engine import actions
from combat.engine.map.positions import require_board
from combat.grid.board import Cover, Door
from combat.grid.map_text import write_board

_SPAN = "A square or a span: C4, or C4:C9"


class Map(RundaCog):
    grid = app_commands.Group(name="map", description="A grid of 1 m squares", guild_only=True)

    @grid.command(description="Give the fight a map: empty, or typed as text")
    @options(
        width="Squares across, up to 52",
        height="Squares down, up to 52",
        text="A size such as 12x8, or rows with spaces between: # is a wall, . is open",
    )
    @replies
    async def create(
        self, interaction: Interaction, width: int | None = None, height: int | None = None, text: str = ""
    ) -> Reply:
        if width is None and height is None and (size := map_size(text)):
            (width, height), text = size, ""
        return await self.presenter.act(interaction, actions.CreateMap(width=width, height=height, text=text))

    @grid.command(description="Put tokens on the map")
    @options(who=SEVERAL, at=_SPAN)
    @replies
    async def place(self, interaction: Interaction, who: str, at: str, facing: str = "") -> Reply:
        return await self.presenter.act(interaction, actions.PlaceTokens(who=who, at=at, facing=facing))

    @grid.command(description="Build a wall, which stops movement and sight")
    @options(at=_SPAN)
    @replies
    async def wall(self, interaction: Interaction, at: str) -> Reply:
        return await self.presenter.act(interaction, actions.PaintMap(at=at, wall=True))

    @grid.command(description="Put down something to take cover behind")
    @options(at=_SPAN, kind=("What it is; left out, a cart", suggestions.fixed(Cover)))
    @replies
    async def cover(self, interaction: Interaction, at: str, kind: str = "") -> Reply:
        return await self.presenter.act(interaction, actions.PaintMap(at=at, cover=kind or Cover.CART))

    @grid.command(description="Put in a door, or set one open or shut")
    @options(at=_SPAN, open_="Left out, the door is shut")
    @replies
    async def door(self, interaction: Interaction, at: str, open_: bool = False) -> Reply:
        return await self.presenter.act(
            interaction, actions.PaintMap(at=at, cover=Door.OPEN if open_ else Door.SHUT)
        )

    @grid.command(description="Clear squares of walls and cover")
    @options(at=_SPAN)
    @replies
    async def erase(self, interaction: Interaction, at: str) -> Reply:
        return await self.presenter.act(interaction, actions.PaintMap(at=at))

    @grid.command(description="The whole map, for your eyes only; the GM's shows the hidden")
    @options(text="Also as text, to paste into another fight")
    @replies
    async def show(self, interaction: Interaction, text: bool = False) -> Reply:
        view = await self.service.view(request_of(interaction))
        plan = write_board(require_board(view.fight))
        files = await map_picture.picture(
            language(code_of(interaction), view.fight.ruleset), view, whole=True
        )
        embed = discord.Embed(description=f"```\n{plan}\n```" if text else None, colour=COLOUR)
        return Reply(embed=embed.set_image(url=f"attachment://{map_picture.FILE}"), files=files)

    @grid.command(description="Go on without a map")
    @replies
    async def remove(self, interaction: Interaction) -> Reply:
        return await self.presenter.act(interaction, actions.RemoveMap())

    @app_commands.command(description="Move on the map, or turn round")
    @app_commands.guild_only()
    @options(
        to="A square: C4",
        target=("Or someone to close with", suggestions.anyone),
        pace=("Run, step or withdraw", suggestions.terms("pace")),
        door="Or the square of a door beside you, to open or shut it",
    )
    @replies
    async def move(
        self,
        interaction: Interaction,
        to: str = "",
        target: str = "",
        who: str = "",
        pace: str = "",
        facing: str = "",
        door: str = "",
    ) -> Reply:
        return await self.presenter.act(
            interaction, actions.Move(to=to, target=target, who=who, pace=pace, facing=facing, door=door)
        )
