"""The `/use` and `/cast` action."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec.structs import replace

from combat.engine.abilities import prices
from combat.engine.abilities.escapes import escape_ability, escapes
from combat.engine.abilities.ongoing import end_ongoing, launch, require_room
from combat.engine.abilities.preparing import prepared
from combat.engine.abilities.running import run
from combat.engine.abilities.targeting import choose_targets
from combat.engine.actions import Use
from combat.engine.attack.engagement import begin_attack
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent
from combat.engine.questions import Choice, NeedsChoice, combatant_choice
from combat.engine.ruleset import Ruleset
from combat.engine.secrets.revealing import reveal
from combat.engine.state.abilities import Activation, Ongoing
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Fight
from combat.engine.turns.flow import out_of_turn
from combat.grid import masks
from combat.grid.measure import facing_towards
from combat.names import pick
from combat.refusals import OutOfDate, Refusal
from combat.sheets.abilities.model import Ability
from combat.sheets.abilities.terms import AbilityKind, ActionType, AreaShape
from combat.text import Phrase, Text, _, lines_of, term
from combat.translation import translations

Usable: TypeAlias = Ability | Effect | Ongoing  # to use, to break free of, or to end
_MOST_LISTED = 15


def use(context: ActionContext, action: Use) -> None:
    user = _user(context, action)
    if action.extra and not context.rules.abilities.has_extra_actions:
        context.refuse_options("extra")
    match _named(context, user, action):
        case Ongoing() as ongoing:
            context.refuse_options(
                "target", "at", "cover", "extra", "modifier", "luck", using=ongoing.ability.name
            )
            end_ongoing(context, ongoing)
        case Effect() as effect:
            _escape(context, user, effect, action)
        case Ability(toggle=True) as ability:
            _switch(context, user, ability, action)
        case Ability() as ability:
            _use(context, user, ability, action)


def can_be_used(fight: Fight, user: Combatant, ability: Ability) -> bool:
    """Whether `/use` takes it. With no map it takes a standing aura, to reach those not in melee."""
    if ability.is_standing_aura:
        return ability.toggle or not (fight.board and user.at)
    return ability.toggle or not ability.trigger


def usable_names(fight: Fight, rules: Ruleset, user: Combatant) -> list[str]:
    """What `/use` can be given: abilities, and effects to break free of."""
    own = (ability.name for ability in user.sheet.abilities if can_be_used(fight, user, ability))
    return [*(effect.name for _position, effect in escapes(rules, user)), *own]


def _user(context: ActionContext, action: Use) -> Combatant:
    """Of the caller's several acting combatants, one who has the named ability. If none is named, it asks."""
    fight = context.fight
    if action.who != "" or len(fight.actors) < 2:
        return context.actor(action.who)
    own = list(filter(context.controls, fight.actors))
    able = [each for each in own if each.sheet.abilities]
    if len(own) < 2 or not able:
        return context.actor(action.who)
    if isinstance(action.ability, str) and action.ability:
        owners: dict[str, list[Combatant]] = {}
        for each in own:
            for name in _by_name(context, each, action):
                owners.setdefault(name, []).append(each)
        name = pick(action.ability, {name: name for name in owners}, _unknown(able, action.ability))
        able = owners[name]
    elif any(each.sheet.abilities != able[0].sheet.abilities for each in able):
        raise NeedsChoice(_("Who does this?"), combatant_choice("who", able))
    return context.rules.next_to_act(fight, able)


def _named(context: ActionContext, user: Combatant, action: Use) -> Usable:
    if action.ends or action.escape or isinstance(action.ability, int):
        return _pressed(context, user, action)
    if not action.ability:
        raise _ask_which(context, user)
    if action.power != 0:  # which could mean to end it
        for ability in user.sheet.abilities:
            if ability.name == action.ability:  # most come whole from a suggestion
                return ability
    if not (named := _by_name(context, user, action)):
        raise _has_none(user)
    return pick(action.ability, named, _unknown([user], action.ability))


def _by_name(context: ActionContext, user: Combatant, action: Use) -> dict[str, Usable]:
    named: dict[str, Usable] = {
        word: effect
        for _position, effect in escapes(context.rules, user)
        for word in (effect.name, *(() if effect.custom else translations(effect.name)))
    }
    named |= {ability.name: ability for ability in user.sheet.abilities}
    if action.power == 0:
        own = (each for each in context.fight.ongoing if each.user == user.id)
        named |= {each.ability.name: each for each in own if not each.ability.is_standing_aura}
    return named


def _unknown(users: Sequence[Combatant], text: str) -> Phrase:
    """Lists the abilities that there are."""
    names = list(dict.fromkeys(ability.name for user in users for ability in user.sheet.abilities))
    if len(names) > _MOST_LISTED:
        names[_MOST_LISTED:] = [f"+{len(names) - _MOST_LISTED}"]
    if not names:
        return _("There is no ability called “{text}”.", text=text[:100])
    return _(
        "There is no ability called “{text}”, only these: {abilities}.", text=text[:100], abilities=names
    )


def _pressed(context: ActionContext, user: Combatant, action: Use) -> Usable:
    found: dict[int, Usable]
    if action.ends:
        found = {each.id: each for each in context.fight.ongoing if each.user == user.id}
    elif action.escape:
        found = {n: each for n, each in enumerate(user.effects, 1) if each.contents and each.contents.ends_on}
    else:
        found = dict(enumerate(user.sheet.abilities, 1))
    if (position := action.ends or action.escape or int(action.ability)) not in found:
        raise OutOfDate
    return found[position]


def _has_none(user: Combatant) -> Refusal:
    return Refusal(_("{name} has no abilities. Add one to the sheet with `/combat edit`.", name=user.name))


def _ask_which(context: ActionContext, user: Combatant) -> NeedsChoice | Refusal:
    """Also tells the controller of the sheet's notes, and of the abilities that act by themselves."""
    fight, sheet = context.fight, user.sheet
    if not (sheet.abilities or sheet.notes):
        return _has_none(user)
    labels = [
        (prices.label(fight, context.rules, user, each), can_be_used(fight, user, each))
        for each in sheet.abilities
    ]
    lines = [_("📝 {note}", note=note) for note in sheet.notes]
    if automatic := [label for label, chosen in labels if not chosen]:
        lines.insert(0, _("These act by themselves: {abilities}.", abilities=automatic))
    options = [(label, position) for position, (label, chosen) in enumerate(labels, 1) if chosen]
    if not options:
        return Refusal(lines_of(_("{name} has nothing to use.", name=user.name), *lines))
    question = NeedsChoice(_("What does {name} use?", name=user.name), Choice("ability", options))
    question.footnote = lines_of(*lines) if lines else ""
    return question


def _chosen_power(context: ActionContext, user: Combatant, ability: Ability, action: Use) -> int:
    if not ability.power:
        if action.power != ability.cost or not ability.cost:
            context.refuse_options("power", using=ability.name)
        return 0
    least, most = ability.power
    if limit := ability.power_limit:
        most = min(most, context.rules.abilities.number_now(user, limit))
        if most < least:
            raise Refusal(
                _(
                    "{ability} needs {number} {least} or more.",
                    ability=ability.name,
                    number=term(limit),
                    least=least,
                )
            )
    if action.power is None and (least < most or ability.toggle):
        levels = range(least, most + 1)
        options = [(_power_label(context.rules, user, ability, n), n) for n in levels]
        off = [(_("off"), 0)] if ability.toggle else []
        raise NeedsChoice(
            _("{ability}: how strong?", ability=ability.name), Choice("power", [*off, *options])
        )
    if action.power is not None and not least <= action.power <= most:
        raise Refusal(
            _(
                "{ability} takes a `power` from {least} to {most}.",
                ability=ability.name,
                least=least,
                most=most,
            )
        )
    return action.power or least


def _power_label(rules: Ruleset, user: Combatant, ability: Ability, power: int) -> Text:
    if not ability.paid_power:
        return power
    cost = _("{cost} STA", cost=power)
    note = rules.abilities.price_note(user, replace(ability, power=(power, power)))
    return _("{name} ({how})", name=cost, how=note) if note else cost


def _switch(context: ActionContext, user: Combatant, ability: Ability, action: Use) -> None:
    """Takes no action, and is remembered until it is switched again."""
    fight, was = context.fight, prices.use_of(user, ability).power
    context.refuse_options("target", "at", "cover", "modifier", "luck", using=ability.name)
    if fight.begun:
        context.refuse_unless_forced(out_of_turn(fight, user))
    if action.power == 0 or (was and not ability.power and action.power is None):
        power = 0
    else:
        only_on = action.power == 1 and not ability.power
        power = 1 if only_on else _chosen_power(context, user, ability, action) or 1
        chosen = replace(ability, power=(power, power)) if ability.power else ability
        context.refuse_unless_forced(prices.price_objection(fight, context.rules, user, chosen))
    if power != was:
        prices.update_use(user, ability, power=power)
        on = CoreEvent.SWITCHED_TO if ability.power else CoreEvent.SWITCHED_ON
        context.add_event(
            on if power else CoreEvent.SWITCHED_OFF, user, text=ability.name, amount=power, secret=True
        )


def _escape(context: ActionContext, user: Combatant, effect: Effect, action: Use) -> None:
    rules, ability = context.rules.abilities, escape_ability(effect)
    context.refuse_options("target", "at", "power", "cover", using=effect.label)
    context.refuse_unless_forced(rules.turn_objection(context.fight, user, ability, action.extra))
    rules.take_action(context, user, ability, [user], action)
    context.add_event(CoreEvent.STRUGGLES, user, what=effect.label)
    if activation := rules.activate(context, user, Activation(ability, user.id), action):
        run(context, activation, [user], context.entered_dice._replace(saves=context.dice))


def _use(context: ActionContext, user: Combatant, ability: Ability, action: Use) -> None:
    fight, rules = context.fight, context.rules
    if not can_be_used(fight, user, ability):
        raise Refusal(_("{ability} acts by itself.", ability=ability.name))
    if ability.is_standing_aura and ability.area:
        ability = replace(
            ability,
            action=ActionType.FREE,
            trigger=None,
            once=False,
            area=replace(ability.area, shape=AreaShape.BURST),
        )
    if context.caller.serial and ability.action == ActionType.FREE:  # the list was opened for an extra action
        action = replace(action, extra=False)
    context.refuse_unless_forced(rules.abilities.turn_objection(fight, user, ability, action.extra))
    # The price is checked at the least power before the user is asked for one, and again at the chosen one.
    context.refuse_unless_forced(prices.price_objection(fight, rules, user, ability, extra=action.extra))
    power = _chosen_power(context, user, ability, action)
    ability = prepared(rules, user, ability, power)
    if power:
        context.refuse_unless_forced(prices.price_objection(fight, rules, user, ability, extra=action.extra))
    require_room(context, ability)
    targets = choose_targets(context, user, ability, action)
    # A hidden combatant that happens to be in an area is not found by it.
    known = [
        each for each in targets.combatants if not (each.hidden and targets.squares and each is not user)
    ]
    if not rules.abilities.take_action(context, user, ability, known, action):
        return
    enemies = list(filter(user.opposes, known))
    if any(not each.hidden for each in targets.combatants) or (targets.squares and ability.is_harmful):
        reveal(context, user)
    for enemy in enemies:
        reveal(context, enemy)
    prices.pay(context, user, ability)
    kind = CoreEvent.CASTS if ability.kind is AbilityKind.SPELL else CoreEvent.USES
    context.add_event(
        kind, user, text=ability.name, squares=tuple(masks.cells(targets.squares)) if targets.squares else ()
    )
    if activation := rules.abilities.activate(
        context, user, Activation(ability, user.id, origin=targets.origin), action
    ):
        if not (known or (ability.area and ability.area.lasts)):
            context.add_event(CoreEvent.CATCHES_NOBODY, user)
        launch(context, activation, targets.combatants, context.entered_dice)
    for enemy in enemies:  # only now, since which way the user faced counts for the rolls
        begin_attack(context, user, enemy, melee=False)
    if user.body and targets.facing:
        user.facing = facing_towards(user.body, targets.facing, user.facing)
