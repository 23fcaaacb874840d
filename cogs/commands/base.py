"""What every cog has, and the decorator that lets a command return its reply."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from discord import Interaction
from discord.ext import commands

from cogs.interactions.dispatcher import InteractionDispatcher
from cogs.interactions.presenter import ActionPresenter
from cogs.interactions.reply import Reply
from combat.service import Service


class RundaCog(commands.Cog):
    def __init__(
        self, service: Service, dispatcher: InteractionDispatcher, presenter: ActionPresenter
    ) -> None:
        super().__init__()
        self.service, self.dispatcher, self.presenter = service, dispatcher, presenter


AnyCog = TypeVar("AnyCog", bound=RundaCog)
Options = ParamSpec("Options")


def replies(
    command: Callable[Concatenate[AnyCog, Interaction, Options], Awaitable[Reply]],
) -> Callable[Concatenate[AnyCog, Interaction, Options], Coroutine[Any, Any, None]]:
    """Runs a command through the dispatcher, which sends the reply that it returns, or its refusal.

    Every command needs this, as the decorator nearest to its `def`.
    """

    @wraps(command)
    async def dispatched(
        cog: AnyCog, interaction: Interaction, /, *args: Options.args, **options: Options.kwargs
    ) -> None:
        await cog.dispatcher.answer(interaction, command, cog, interaction, *args, **options)

    return dispatched
