"""In random fights, what is tried on the user's own view agrees with what the rules then do."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from combat.engine.actions import Attack, Move
from combat.engine.caller import Caller
from combat.engine.perform import perform
from combat.engine.questions import NeedsChoice, NeedsForm, Question
from combat.engine.secrets.views import NpcDetail, players_view
from combat.engine.trials import Trials
from combat.engine.turns.offers import offers
from combat.refusals import Refusal
from combat.rulesets import RULESETS
from tests.combat.random_play import Table
from tests.dice import LoadedDice
from tests.game import GM, Game


def is_accepted(game, caller, action):
    try:
        with suppress(Question):
            perform(game.fight, game.rules, caller, action, LoadedDice())
    except Refusal:
        return False
    return True


def check_offer(game, offer):
    """Returns how many options were compared."""
    caller = Caller(game.fight.controller(offer.whose), serial=offer.serial)
    view = game.fight if caller.user == GM else players_view(game.fight, NpcDetail.WORDS)
    trials = Trials(view, game.rules, caller, lambda: True)
    try:
        with suppress(Refusal):
            perform(game.fight, game.rules, caller, offer.action, LoadedDice())
    except NeedsChoice as question:
        listed = trials.narrow(offer.action, question.choice)[0].options
        for option in question.choice.options if question.choice.field in ("target", "to") else ():
            answered = replace(offer.action, **{question.choice.field: option[1]})
            assert (option in listed) == is_accepted(game, caller, answered), (offer, option)
        return len(question.choice.options)
    except NeedsForm as question:
        form, _rejected = trials.narrow_form(question)
        if form.menus[0].options and form.menus[0].most == 1:
            assert is_accepted(game, caller, form.action), form.action
        return len(form.menus[0].options)
    except Question:
        pass
    return 0


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_list_holds_exactly_what_is_accepted_and_a_form_opens_on_an_attack_that_works(ruleset):
    compared = 0
    for seed in range(7):
        game = Game(ruleset, seed)
        table = Table(game, Random(seed), set())
        for step in range(200):
            by, action, serial = table.request()
            with suppress(Refusal, Question):
                game.do(action, by, serial=serial)
            for offer in offers(game.fight, game.rules) if step % 8 == 0 else ():
                if offer.whose and isinstance(offer.action, Attack | Move):
                    compared += check_offer(game, offer)
    assert compared > 300
