"""A fight's own name, language, situation and house rules."""

from combat.engine.actions import Configure
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.questions import Menu, NeedsForm, term_options
from combat.engine.ruleset import Ruleset
from combat.engine.state.fight import Fight
from combat.engine.state.situation import SituationTerm
from combat.names import clean
from combat.refusals import Refusal
from combat.text import N_, Term, _
from combat.translation import catalogue

_APPLIES = N_("For every attack from now on: {situation}.")
_ENDED = N_("No situation applies to the whole fight any more.")


def configure(context: ActionContext, action: Configure) -> None:
    """Handles `/combat options` in a game with no house rules."""
    context.refuse_options("free_actions")
    set_options(context, action)


def set_options(context: ActionContext, action: Configure) -> None:
    fight = context.fight
    if action.form or action.sets_situation:
        _set_situation(context, action)
        return
    if action == Configure():
        raise Refusal(_("Say what should change."))
    fight.name = clean(action.name) if action.name else fight.name
    fight.language = action.language or fight.language
    fight.open_dice = fight.open_dice if action.open_dice is None else action.open_dice
    if action.reroll_initiative is not None:
        fight.reroll_initiative = action.reroll_initiative
    context.add_event(CoreEvent.CONFIGURED)


def fight_situations(rules: Ruleset) -> list[Term]:
    """The situations that can hold for a whole fight in this game."""
    terms = rules.choices["situation"]
    return [each for each in terms if isinstance(each, SituationTerm) and each.can_be_fight_wide]


def current_situation(fight: Fight, rules: Ruleset) -> list[Term]:
    return [each for each in fight_situations(rules) if each in fight.situation]


def _set_situation(context: ActionContext, action: Configure) -> None:
    fight, possible = context.fight, fight_situations(context.rules)
    if action.form:
        now = action.situation or ",".join(current_situation(fight, context.rules))
        menu = Menu(
            _("For every attack; untick to end it"), term_options("situation", possible), len(possible)
        )
        raise NeedsForm(
            _("The whole fight's situation"), Configure(situation=now, sets_situation=True), [menu]
        )
    chosen = context.choose_all(action.situation, possible)
    if set(chosen) == set(fight.situation):
        raise Refusal(_("That would change nothing."))
    fight.situation = tuple(map(str, chosen))
    # A note holds plain text, so it is written in the language of the fight's cards.
    translate = catalogue(fight.language, fight.ruleset).gettext
    note = translate(_APPLIES if chosen else _ENDED).format(situation=", ".join(map(translate, chosen)))
    context.add_event(CoreEvent.CONFIGURED)
    context.add_event(CoreEvent.NOTE, text=note)
