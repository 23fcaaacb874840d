"""What Discord refuses and simcord lets by. The `table` fixture adds it, so every test checks it.

simcord itself refuses a lapsed token, a repeated custom id or option value, and anything too long.
"""

from simcord.backend import Backend, errors
from simcord.backend.models import Interaction
from simcord.enums import InteractionType


def refuse_a_form_that_answers_a_form(monkeypatch):
    show = Interaction.show_modal

    def show_modal(interaction, modal):
        if interaction.type == InteractionType.MODAL_SUBMIT:
            raise errors.invalid_form_body("a modal cannot answer a modal")
        show(interaction, modal)

    monkeypatch.setattr(Interaction, "show_modal", show_modal)


class Menus:
    """Discord's client keeps a menu's choice until its message is updated, and won't send it again."""

    def __init__(self):
        self._chosen = {}  # by message, and then by user and menu

    def watch(self, monkeypatch):
        edit = Backend.edit_message

        def edit_message(backend, channel_id, message_id, *changes, **how):
            edited = edit(backend, channel_id, message_id, *changes, **how)
            self._chosen.pop(message_id, None)
            return edited

        monkeypatch.setattr(Backend, "edit_message", edit_message)

    def choose(self, user, message, menu, values):
        chosen = self._chosen.setdefault(message.id, {})
        shown = [option["value"] for option in menu["options"] if option.get("default")]
        key = user, menu["custom_id"]
        assert chosen.get(key, shown) != values, f"The menu already shows {values}, so nothing is sent"
        chosen[key] = values
