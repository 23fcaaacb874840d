"""The one table that gives every button, menu and form its handler."""

from discord.ext.commands import AutoShardedBot, Bot

from cogs.commands.base import AnyCog
from cogs.commands.fight.combat import Combat
from cogs.commands.fight.status import Status
from cogs.commands.library.abilities import SavedAbilities
from cogs.commands.library.bestiary import Bestiary
from cogs.commands.library.characters import Characters
from cogs.commands.library.encounters import Encounters
from cogs.commands.settings import Settings
from cogs.controls.custom_ids import Route
from cogs.interactions.answers import cancel
from cogs.interactions.dispatcher import Handler, InteractionDispatcher
from cogs.interactions.presenter import ActionPresenter


def route_table(
    bot: Bot | AutoShardedBot, dispatcher: InteractionDispatcher, presenter: ActionPresenter
) -> dict[str, Handler]:
    """The key is a custom id up to its first colon. The handler is given the interaction and the rest."""
    combat, status, settings = _cog(bot, Combat), _cog(bot, Status), _cog(bot, Settings)
    characters, bestiary, encounters = _cog(bot, Characters), _cog(bot, Bestiary), _cog(bot, Encounters)
    abilities = _cog(bot, SavedAbilities)
    return {
        # Actions in a fight
        Route.DO: presenter.button_pressed,
        Route.PICK: presenter.option_picked,
        Route.FORM: presenter.form_submitted,
        Route.CORRECT: presenter.reopen_form,
        Route.ASK_TO_UNDO: presenter.ask_to_undo,
        Route.OFFER: dispatcher.route_chosen_option,
        # What one user sees of a fight
        Route.MORE: status.more_menu,
        Route.DETAILS: status.details_page,
        Route.STATUS: status.tracker_page,
        Route.SHOW: status.show_chosen,
        Route.LOG: combat.log_pages.turn_page,
        Route.LOG_FILE: combat.log_pages.export,
        # Whole fights
        Route.START: combat.game_chosen,
        Route.MOVE_FIGHT: combat.move_confirmed,
        Route.DELETE_FIGHT: combat.delete_confirmed,
        # Confirmations
        Route.FORGET: settings.forget_confirmed,
        Route.CANCEL: cancel,
        # Characters
        Route.BETWEEN_FIGHTS: presenter.between_fights.answered,
        "character-page": characters.list_page,
        "character-show": characters.show_item,
        "character-discard": characters.ask_to_delete,
        "character-delete": characters.delete_confirmed,
        "character-new": characters.editor.create,
        "character-start": characters.editor.ready_made_chosen,
        "character-edit": characters.editor.edit_pressed,
        "character-write": characters.editor.form_submitted,
        "character-correct": characters.editor.reopen_form,
        "character-overwrite": characters.editor.overwrite,
        "character-paste": characters.importer.paste_submitted,
        "character-repaste": characters.importer.reopen_paste,
        "character-name": characters.importer.ask_for_name,
        "character-named": characters.importer.name_submitted,
        "character-unit": characters.importer.unit_chosen,
        "character-skills": characters.importer.skills_explained,
        "character-import": characters.importer.save,
        "character-template": characters.importer.template,
        "character-use": characters.use_saved,
        "character-take": characters.use_ready_made,
        "character-save": characters.fight_sheets.save,
        "character-update": characters.fight_sheets.update,
        "character-rest": characters.rest_confirmed,
        # The bestiary
        "creature-page": bestiary.list_page,
        "creature-show": bestiary.show_item,
        "creature-discard": bestiary.ask_to_delete,
        "creature-delete": bestiary.delete_confirmed,
        "creature-new": bestiary.editor.create,
        "creature-start": bestiary.editor.ready_made_chosen,
        "creature-edit": bestiary.editor.edit_pressed,
        "creature-write": bestiary.editor.form_submitted,
        "creature-correct": bestiary.editor.reopen_form,
        "creature-overwrite": bestiary.editor.overwrite,
        "creature-paste": bestiary.importer.paste_submitted,
        "creature-repaste": bestiary.importer.reopen_paste,
        "creature-name": bestiary.importer.ask_for_name,
        "creature-named": bestiary.importer.name_submitted,
        "creature-unit": bestiary.importer.unit_chosen,
        "creature-skills": bestiary.importer.skills_explained,
        "creature-import": bestiary.importer.save,
        "creature-template": bestiary.importer.template,
        # Saved abilities
        "ability-page": abilities.list_page,
        "ability-show": abilities.show_item,
        "ability-discard": abilities.ask_to_delete,
        "ability-delete": abilities.delete_confirmed,
        "ability-save": abilities.save_pressed,
        # Encounters
        "encounter-page": encounters.list_page,
        "encounter-show": encounters.show_item,
        "encounter-discard": encounters.ask_to_delete,
        "encounter-delete": encounters.delete_confirmed,
        "encounter-replace": encounters.replace_confirmed,
        "encounter-load": encounters.load_pressed,
        "encounter-map": encounters.map_chosen,
    }


def _cog(bot: Bot | AutoShardedBot, kind: type[AnyCog]) -> AnyCog:
    cog = bot.get_cog(kind.__name__)
    assert isinstance(cog, kind)
    return cog
