"""Whom a `/use` is aimed at: named targets, or an area on the map."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.engine.abilities.aims import AIM_MARKS, Aim, NeedsAim, aim_at, aim_body, best_aims
from combat.engine.abilities.areas import FROM_THE_USER, caught, is_meant, squares
from combat.engine.actions import Use
from combat.engine.context import ActionContext
from combat.engine.map.positions import out_of_range, positions_for, require_board, require_body
from combat.engine.questions import Choice, NeedsChoice, NeedsText, combatant_choice, side_options
from combat.engine.ruleset import Ruleset
from combat.engine.state.combatant import Combatant
from combat.grid.board import WALL, Board, Body, Cell
from combat.grid.masks import STRIDE, Mask
from combat.grid.measure import distance
from combat.grid.notation import cell_name, read_cell
from combat.grid.sight import sees
from combat.refusals import OutOfDate, Refusal
from combat.sheets.abilities.model import Ability, Area
from combat.sheets.abilities.terms import AbilityKind, AreaShape
from combat.text import Phrase, Text, _, lines_of, term

_ANOTHER_SQUARE = -1  # as `Use.at`, asks for one
_MOST_NAMES = 8


class Targets(NamedTuple):
    combatants: Sequence[Combatant]
    squares: Mask = 0
    origin: Cell | None = None  # the middle of the area
    facing: Body | None = None  # what the user turns to


def choose_targets(context: ActionContext, user: Combatant, ability: Ability, action: Use) -> Targets:
    board, body = context.fight.board, user.body
    if ability.area and board and body:
        return _aim_area(context, board, ability, ability.area, user, body, action)
    if action.at != "":
        if ability.area:
            require_board(context.fight)
            require_body(user)
        context.refuse_options("at", using=_("{ability} has no area", ability=ability.name))
    named = list(map(context.find, action.chosen)) or (
        context.find_in_fight(action.target) if action.target != "" else []
    )
    if ability.on_self:
        if any(other is not user for other in named):
            raise Refusal(_("{ability} works only on its user. Leave out `target`.", ability=ability.name))
        return Targets([user])
    if (
        not named
        and ability.kind is AbilityKind.ITEM
        and not (ability.is_harmful or ability.area or context.caller.serial)
    ):
        return Targets([user])
    if not named:
        raise _ask_for_targets(context, user, ability)
    return Targets(_checked(context, user, ability, named))


def most_targets(ability: Ability) -> int | None:
    """`None` for any number."""
    if ability.targets:
        return int(ability.targets.dice)
    rolls_to_hit = any(part.test and part.test.attack for part in ability.parts)
    return 1 if not ability.area and (rolls_to_hit or ability.kind is AbilityKind.ITEM) else None


def reach_of(rules: Ruleset, user: Combatant, ability: Ability) -> int:
    """How far away a named target may be, or 0 for any distance."""
    if ability.range or ability.area:
        return int(ability.range.dice) if ability.range and not ability.area else 0
    first = ability.parts[0].test if ability.parts else None
    if first and first.attack in rules.vocabulary.melee_attacks:
        return max(1, rules.movement.reach(user))
    return 1 if ability.kind is AbilityKind.ITEM and not ability.is_harmful else 0


def _checked(
    context: ActionContext, user: Combatant, ability: Ability, named: list[Combatant]
) -> list[Combatant]:
    positions = positions_for(context.fight, context.rules.movement.reach)
    if (most := most_targets(ability)) and len(named) > most:
        context.refuse_unless_forced(
            _("That is too many targets for {spell}: the limit is {limit}.", spell=ability.name, limit=most)
        )
    for target in named:
        if not is_meant(ability, user, target):
            context.refuse_unless_forced(
                _(
                    "{ability} is only for {whom}, so not for {name}.",
                    ability=ability.name,
                    whom=term(ability.allegiance),
                    name=target.name,
                )
            )
        context.refuse_unless_forced(
            positions.objection(user, target, reach_of(context.rules, user, ability))
        )
    return named


def _ask_for_targets(context: ActionContext, user: Combatant, ability: Ability) -> NeedsChoice:
    """Lists enemies first for a harmful ability, and otherwise allies. The nearest come first."""
    positions, harmful = positions_for(context.fight, context.rules.movement.reach), ability.is_harmful
    candidates = sorted(
        (
            c
            for c in context.visible()
            if not c.out and is_meant(ability, user, c) and not (harmful and c is user)
        ),
        key=lambda c: (user.opposes(c) != harmful, c is not user, positions.distance(user, c) or 0),
    )
    if not candidates:
        raise Refusal(_("There is nobody to choose as a target."))
    most = most_targets(ability)
    if most == 1 or (most is None and not ability.area and ability.kind is not AbilityKind.SPELL):
        return NeedsChoice(_("Choose a target."), combatant_choice("target", candidates))
    sides = dict.fromkeys(c.side for c in candidates if ability.area and (c.side != user.side or not harmful))
    return NeedsChoice(
        _("Who is in the area?") if ability.area else _("Choose the targets."),
        combatant_choice("chosen", candidates)._replace(many=True),
        Choice("target", side_options(sides)) if sides else None,
    )


def _aim_area(
    context: ActionContext,
    board: Board,
    ability: Ability,
    area: Area,
    user: Combatant,
    body: Body,
    action: Use,
) -> Targets:
    previewed = isinstance(action.at, int)  # a preview's button, whose square replaces a typed `target`
    if action.target != "" and not previewed:
        if action.at:
            raise Refusal(_("Give `at` or `target`, not both."))
        named = context.find_in_fight(action.target)
        if len(named) > 1 or not named[0].at:
            context.refuse_unless_forced(_("With a map, an area is aimed at one square or one token."))
            return Targets(named)
        square = min(require_body(named[0]).cells, key=lambda cell: distance(body, Body(cell)))
    elif action.at != "":
        square = _square(action.at, board)
    elif context.caller.serial or ability.range or area.shape in FROM_THE_USER:
        aims = best_aims(board, ability, area, user, body, context.visible())
        prompt = _("Where is {ability} aimed? Nothing is spent yet.", ability=ability.name)
        raise _ask_for_aim(prompt, user, ability, aims, or_another=area.shape is not AreaShape.AURA)
    else:
        square = body.at
    middle = aim_body(ability, body, square)
    context.refuse_unless_forced(_aim_objection(board, ability, area, body, middle))
    if ability.is_harmful and not previewed:
        _warn_of_allies(context, board, ability, area, user, square)
    inside = squares(board, area, body, middle)
    origin = body.at if area.shape in FROM_THE_USER else square
    return Targets(caught(ability, user, inside, middle, context.fight.order()), inside, origin, middle)


def _square(at: int | str, board: Board) -> Cell:
    if at == _ANOTHER_SQUARE:
        raise NeedsText(_("Aim at which square?"), "at")
    if isinstance(at, str):
        return read_cell(at, board)
    row, column = divmod(at, STRIDE)
    if (column, row) not in board:
        raise OutOfDate
    return column, row


def _aim_objection(board: Board, ability: Ability, area: Area, user: Body, middle: Body) -> Phrase | None:
    name, metres = cell_name(middle.at), distance(user, middle)
    if area.shape in FROM_THE_USER and not metres:
        raise Refusal(_("Aim it at a square away from its user."))
    if area.shape is AreaShape.AURA and metres:
        raise Refusal(_("An aura stays around its user. Leave out `at` and `target`."))
    if area.shape in FROM_THE_USER:
        return None
    if board[middle.at] == WALL or not sees(board, user, middle):
        return _("There is no line of sight to {name}.", name=name)
    return out_of_range(name, metres, int(ability.range.dice)) if ability.range else None


def _warn_of_allies(
    context: ActionContext, board: Board, ability: Ability, area: Area, user: Combatant, square: Cell
) -> None:
    """If a typed aim catches an ally that the caller knows of, shows it beside any aims that catch none."""
    known = context.visible()
    typed = aim_at(board, ability, area, user, square, known)
    if typed.wanted < len(typed.caught):
        aims = best_aims(board, ability, area, user, require_body(user), known)
        safe = [aim for aim in aims if 0 < aim.wanted == len(aim.caught)]
        prompt = _(
            "{ability} would catch {name}'s own side. Nothing is spent yet.",
            ability=ability.name,
            name=user.name,
        )
        raise _ask_for_aim(prompt, user, ability, [typed, *safe], or_another=False)


def _ask_for_aim(
    prompt: Phrase, user: Combatant, ability: Ability, aims: Sequence[Aim], *, or_another: bool
) -> NeedsAim:
    """Says whom each aim would catch. `or_another` adds a button that asks for a square."""
    named = [(f"{mark} {cell_name(aim.square)}", aim) for mark, aim in zip(AIM_MARKS, aims, strict=False)]
    options: list[tuple[Text, int]] = [
        (_("{cell}: catches {n}", cell=name, n=len(aim.caught)), aim.number) for name, aim in named
    ]
    if or_another:
        options.append((_("Another square…"), _ANOTHER_SQUARE))
    lines = [_("{where}: {why}", where=name, why=_caught_names(user, ability, aim)) for name, aim in named]
    if not aims:
        lines.append(_("From here it would catch nobody that it is meant for."))
    question = NeedsAim(lines_of(prompt, *lines), Choice("at", options))
    question.aims = aims[: len(AIM_MARKS)]
    return question


def _caught_names(user: Combatant, ability: Ability, aim: Aim) -> Text:
    """Bystanders come last, with a warning sign. If the list is too long, intended targets are cut."""
    meant = [other.name for other in aim.caught if user.opposes(other) == ability.is_harmful]
    others = [other.name for other in aim.caught if user.opposes(other) != ability.is_harmful][:_MOST_NAMES]
    names: list[Text] = [*meant[: _MOST_NAMES - len(others)], *(_("⚠️ {name}", name=name) for name in others)]
    if len(aim.caught) > len(names):
        names.append(f"+{len(aim.caught) - len(names)}")
    return names or _("nobody")
