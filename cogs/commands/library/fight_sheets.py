"""Copying a player's sheet from a fight to a saved character, and from a saved character to its fight."""

from discord import Interaction

from cogs.commands.library.browsing import LibraryCog
from cogs.controls.buttons import MAX_OPTIONS, menu
from cogs.interactions.answers import confirmation, private_line
from cogs.interactions.reply import Reply
from cogs.interactions.request import request_of
from cogs.language import language
from cogs.text import Markup
from combat.engine.actions import Edit
from combat.refusals import Refusal
from combat.service.library.base import LibraryKey, Owner
from combat.service.storage.documents import SavedSheet
from combat.sheets.model import NO_SHEET
from combat.sheets.parts import stats_between
from combat.text import Text, _


class FightSheets:
    def __init__(self, cog: LibraryCog[SavedSheet]) -> None:
        self._cog, self._service, self._characters = cog, cog.service, cog.service.characters

    async def save(
        self, interaction: Interaction, fight: str = "0", combatant: str = "", confirmed: str = ""
    ) -> Reply:
        """Saves the user's own combatant as a character. If there are several, it asks which."""
        request = request_of(interaction, fight=int(fight, 16))
        state = (await self._service.view(request, even_ended=True)).fight
        own = [
            each
            for each in state.played_by(request.user)
            if each.sheet != NO_SHEET and combatant in ("", str(each.id))
        ]
        if not own:
            raise Refusal(_("Only the player of a combatant with a sheet can save it."))
        if len(own) > 1:
            listed: list[tuple[Text, str]] = [(c.name, f"{state.id:x}:{c.id}") for c in own[:MAX_OPTIONS]]
            which = _("Which one do you want to save?")
            choice = menu(language(request.language), which, self._cog.custom_id("save"), listed)
            return private_line(request, which, choice)
        new = SavedSheet(name=own[0].name, ruleset=state.ruleset, sheet=own[0].sheet)
        old = await self._characters.get(Owner.of(request), LibraryKey.of(new.ruleset, new.name))
        if old and old.sheet != new.sheet and not confirmed:
            question = _("You already have a character called {name}. Replace its sheet?", name=old.name)
            custom_id = self._cog.custom_id("save", f"{state.id:x}", own[0].id, "1")
            return confirmation(request, question, _("Save and replace"), custom_id)
        await self._characters.add_all(request, [new], replacing=True)
        if not (old or own[0].link):
            await self._service.link_character(request._replace(fight=state.id), own[0].id)
        saved = await self._characters.use(request, new)
        news = _("Saved. Join brings {name} to your next fight, with any wounds.", name=saved.name)
        if old and not own[0].link:
            news = _(
                "Saved. This fight's wounds are not kept, "
                "since {name} did not join it as your saved character.",
                name=saved.name,
            )
        return self._cog.card_with_news(request, saved, news)

    async def update(self, interaction: Interaction, ruleset: str, key: str) -> Reply:
        """Gives the fight the saved sheet, as an edit that everyone sees and that can be undone."""
        request = request_of(interaction)
        character = await self._characters.at(request, LibraryKey(ruleset, key))
        if not await self._characters.busy(character):
            raise Refusal(_("{name} is no longer in a fight.", name=character.name))
        if character.state.channel != request.channel:
            where = Markup(f"<#{character.state.channel}>")
            raise Refusal(
                _("Use `/character show` in {channel}, and press this button there.", channel=where)
            )
        view = await self._service.view(request)
        for combatant in view.fight.played_by(request.user):
            if combatant.link == character.state.link and (
                stats := stats_between(combatant.sheet, character.sheet, view.rules.vocabulary)
            ):
                return await self._cog.presenter.act(interaction, Edit(combatant.id, stats=stats), request)
        raise Refusal(_("There is nothing to update in the fight."))
