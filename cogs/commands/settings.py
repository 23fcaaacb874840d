"""`/settings` for a server, and `/forget` for a user."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from cogs.cards.embeds import COLOUR
from cogs.commands.base import RundaCog, replies
from cogs.commands.options import options
from cogs.controls.custom_ids import Route
from cogs.interactions.answers import confirmation, private_line
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from cogs.language import language
from cogs.text import Markup
from combat.engine.secrets.views import NpcDetail
from combat.rulesets import RULESETS
from combat.service import Request
from combat.service.storage.documents import ServerSettings
from combat.text import Phrase, Text, _, ngettext
from combat.translation import LANGUAGES

_UNSET = "-"  # a choice can't be empty
_OWN_LANGUAGE, _NO_DEFAULT = _("The GM's own"), _("No default")
_DETAILS = {
    NpcDetail.WORDS: _("Health in words"),
    NpcDetail.NUMBERS: _("HP and STA"),
    NpcDetail.NOTHING: _("Nothing"),
    NpcDetail.EVERYTHING: _("Everything: sheets and dice too"),
}


def _choices(names: dict[str, str]) -> list[Choice[str]]:
    return [Choice(name=name, value=value) for value, name in names.items()]


class Settings(RundaCog):
    @app_commands.command(description="Show this server's settings; with Manage Server, change them")
    @app_commands.guild_only()
    @app_commands.choices(
        language=_choices({**LANGUAGES, _UNSET: _OWN_LANGUAGE.message}),
        ruleset=_choices({**{key: str(r.title) for key, r in RULESETS.items()}, _UNSET: _NO_DEFAULT.message}),
        npcs=_choices({detail.value: text.message for detail, text in _DETAILS.items()}),
    )
    @options(
        language="The language of new fights",
        ruleset="The game that is assumed when none is given",
        gm_role="Only this role may start fights; @everyone for anyone",
        npcs="What players see of NPCs",
        reminder_hours="Remind whoever a fight has waited this many hours for; 0 for never",
    )
    @replies
    async def settings(
        self,
        interaction: Interaction,
        language: str | None = None,
        ruleset: str | None = None,
        gm_role: discord.Role | None = None,
        npcs: str | None = None,
        open_dice: bool | None = None,
        reminder_hours: app_commands.Range[int, 0, 720] | None = None,
    ) -> Reply:
        given = {
            "language": language and language.strip(_UNSET),
            "ruleset": ruleset and ruleset.strip(_UNSET),
            "npc_detail": npcs and NpcDetail(npcs),
            "open_dice": open_dice,
            "reminder_hours": reminder_hours,
        }
        changes: dict[str, object] = {name: value for name, value in given.items() if value is not None}
        if gm_role:
            changes["gm_role"] = None if gm_role.id == interaction.guild_id else gm_role.id
        return await self._change_and_show(request_of(interaction), changes)

    @app_commands.command(description="Delete everything that the bot keeps about you")
    @app_commands.guild_only()
    @replies
    async def forget(self, interaction: Interaction) -> Reply:
        warning = _(
            "This deletes your characters, bestiary, abilities and encounters on every server. "
            "Here, and wherever you "
            "have saved any, it also deletes the fights that you are GM of, even open ones, and passes your "
            "part in other fights to their GMs. It can't be undone, so export what you want to keep."
        )
        return confirmation(request_of(interaction), warning, _("Delete everything"), Route.FORGET)

    async def _change_and_show(self, request: Request, changes: dict[str, object]) -> Reply:
        if changes:
            await self.service.settings.change(request, **changes)
        reader, rows = language(request.language), _rows(await self.service.settings.of(request.guild))
        text = "\n".join(f"**{reader(heading)}:** {reader(value)}" for heading, value in rows)
        embed = discord.Embed(title=reader(_("This server's settings")), description=text, colour=COLOUR)
        return Reply(reader(_("Saved.")) if changes else "", embed)

    async def forget_confirmed(self, interaction: Interaction) -> Reply:
        await self.service.erasure.erase(request := request_of(interaction))
        return private_line(request, _("Your data has been deleted."))


def _rows(settings: ServerSettings) -> list[tuple[Phrase, Text]]:
    role, hours = settings.gm_role, settings.reminder_hours
    return [
        (_("Language of new fights"), LANGUAGES.get(settings.language, _OWN_LANGUAGE)),
        (_("Default game"), RULESETS[settings.ruleset].title if settings.ruleset else _NO_DEFAULT),
        (_("Who may start a fight"), Markup(f"<@&{role}>") if role else _("Anyone")),
        (_("What players see of NPCs"), _DETAILS[settings.npc_detail]),
        (_("Who may enter dice"), _("Anyone") if settings.open_dice else _("Only the GM")),
        (_("Turn reminders"), ngettext("After {n} hour", "After {n} hours", hours) if hours else _("Never")),
    ]
