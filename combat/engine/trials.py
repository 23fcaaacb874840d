"""Finds out what the rules would accept, by trying it on a copy of the fight with fixed dice."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from combat.engine.actions import AnyAction, CombatantAction, Defend
from combat.engine.caller import Caller
from combat.engine.context import LongAction
from combat.engine.perform import perform
from combat.engine.questions import Choice, Menu, NeedsChoice, NeedsForm, Option, Question
from combat.engine.ruleset import Ruleset
from combat.engine.state.fight import Fight
from combat.refusals import Refusal, RuleViolation
from combat.text import Text, _

_MOST_EVENTS = 12  # an action that gets this far has passed its checks


class Rejected(NamedTuple):
    """What was left out of a list."""

    why: Refusal | None = None  # of the first
    can_force: bool = False

    @classmethod
    def of(cls, refusals: Sequence[Refusal]) -> "Rejected":
        violations = [each for each in refusals if isinstance(each, RuleViolation)]
        return cls(next(iter(violations or refusals), None), bool(violations))


class Trials:
    """`fight` is the caller's own view, so that what is accepted reveals no secret.

    Once `has_time` returns false, everything counts as accepted: the rules still refuse it when it is chosen.
    """

    def __init__(self, fight: Fight, rules: Ruleset, caller: Caller, has_time: Callable[[], bool]) -> None:
        self._fight, self._rules, self._has_time = fight, rules, has_time
        self._caller = caller._replace(most_events=_MOST_EVENTS)

    def refusal(self, action: AnyAction) -> Refusal | None:
        """Why the action would be refused. One that asks is refused only if every answer would be."""
        # A defence isn't tried: a player's view of a waiting blow lacks the weapon that resolves it.
        if not isinstance(action, CombatantAction) or isinstance(action, Defend) or not self._has_time():
            return None
        try:
            plain = replace(action, dice="", target_dice="")
            perform(self._fight, self._rules, self._caller, plain, _middle_face)
        except Refusal as refusal:
            return refusal
        except NeedsChoice as question:
            choice = question.choice
            return self._refusal_of_all(_answered(action, choice, value) for _label, value in choice.options)
        except NeedsForm as form:
            return self._refusal_of_all(
                each for option in form.menus[0].options for each, _how in _ways(form, option)
            )
        except (Question, LongAction):
            pass
        return None

    def narrow(self, action: AnyAction, choice: Choice) -> tuple[Choice, Rejected]:
        """The choice with only the options that would be accepted."""
        tried = [(option, self.refusal(_answered(action, choice, option[1]))) for option in choice.options]
        accepted = [option for option, refusal in tried if not refusal]
        return choice._replace(options=accepted), Rejected.of(
            [refusal for _option, refusal in tried if refusal]
        )

    def narrow_form(self, form: NeedsForm) -> tuple[NeedsForm, Rejected]:
        """The form with only the options that would be accepted, and with a choice that works filled in.

        The first menu is the target. One that needs another weapon or style says which in its label.
        """
        first, *others = form.menus
        if not first.tried:
            return form, Rejected()
        options, working, refusals = list[Option](), list[AnyAction](), list[Refusal]()
        for option in first.options:
            found = next(((way, how) for way, how in _ways(form, option) if not self.refusal(way)), None)
            if found:
                label = _("{name} ({how})", name=option.label, how=found[1]) if found[1] else option.label
                options.append(option._replace(label=label))
                working.append(found[0])
            elif refusal := self.refusal(option.given_to(_bare(form))):
                refusals.append(refusal)
        menus = [first._replace(options=options)]
        menus += [self._narrow_menu(menu, others, working) if menu.tried else menu for menu in others]
        action = form.action
        if (
            working
            and not any(option.is_in(action) for option in options)
            and 1 in (first.most, len(options))
        ):
            tried = {field for menu in menus if menu.tried for field in menu.fields}
            action = replace(action, **{field: getattr(working[0], field) for field in tried})
        return NeedsForm(form.prompt, action, menus, *form.fields), Rejected.of(refusals)

    def _narrow_menu(self, menu: Menu, menus: Sequence[Menu], working: Sequence[AnyAction]) -> Menu:
        """Keeps an option that works on some target, if need be with another choice in one other menu."""
        others = [option for other in menus if other.tried and other is not menu for option in other.options]

        def works(option: Option) -> bool:
            changed = (other.given_to(action) for other, action in product(others, working))
            return any(
                not self.refusal(option.given_to(action)) for each in (working, changed) for action in each
            )

        return menu._replace(options=list(filter(works, menu.options)))

    def _refusal_of_all(self, actions: Iterable[AnyAction]) -> Refusal | None:
        first = None
        for action in actions:
            if not (refusal := self.refusal(action)):
                return None
            first = first or refusal
        return first


def _middle_face(sides: int) -> int:
    """Neither fumbles nor explodes."""
    return sides // 2 or 1


def _answered(action: AnyAction, choice: Choice, value: int | str) -> AnyAction:
    return replace(action, **{choice.field: (value,) if choice.many else value})


def _bare(form: NeedsForm) -> AnyAction:
    """The form's action without its target, or the options that are not tried."""
    action = form.action
    for menu in form.menus:
        if menu is form.menus[0] or not menu.tried:
            action = menu.cleared_from(action)
    return action


def _ways(form: NeedsForm, target: Option) -> Iterator[tuple[AnyAction, Text]]:
    """The action on this target as it stands, and then with each other option, which is named."""
    action = target.given_to(_bare(form))
    yield action, ""
    for menu in form.menus[1:]:
        if menu.tried:
            yield from ((option.given_to(action), option.label) for option in menu.options)
