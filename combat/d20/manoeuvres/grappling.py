"""Getting a hold, and what can be done in a grapple."""

from collections.abc import Sequence

from combat.d20.attack.modifiers import AimedBlow
from combat.d20.attack.resolution import deal_damage
from combat.d20.checks import check_modifiers, declared_modifiers
from combat.d20.events import D20Event
from combat.d20.health.immunities import is_immune
from combat.d20.manoeuvres.contests import Contestant, contest, grapple_contestant, is_too_large
from combat.d20.manoeuvres.holds import grapplers, held_by, holders_of, only_grapplers, seize, separate, unpin
from combat.d20.options import Activity
from combat.d20.sheet.kinds import is_solid, size_of
from combat.d20.sheet.standard_weapons import standard_name
from combat.d20.sheet.stats import listed_modifier
from combat.d20.sheet.terms import Condition, Manoeuvre, Quality, Score, Size, Skill
from combat.engine.abilities.triggers import after_grapple
from combat.engine.actions import Act
from combat.engine.attack.weapons import weapon_called
from combat.engine.context import ActionContext, DiceSources
from combat.engine.events import CoreEvent
from combat.engine.rolls import Modifier, total
from combat.engine.state.combatant import Combatant, Effect
from combat.engine.state.fight import Fight
from combat.engine.turns.flow import prevented
from combat.refusals import Refusal
from combat.sheets.abilities.model import Attempt
from combat.sheets.model import Weapon
from combat.text import Phrase, _

_UNARMED_DAMAGE = dict(zip(Size, ("1", "1", "1", "1d2", "1d3", "1d4", "1d6", "1d8", "2d6"), strict=True))


def get_hold(
    context: ActionContext,
    attacker: Combatant,
    target: Combatant,
    dice: DiceSources,
    added: Sequence[Modifier] = (),
    *,
    by_hit: bool = False,
) -> None:
    """A hold that is got `by_hit` deals no damage of its own, since the hit has."""
    if (
        is_too_large(attacker, target)
        or not is_solid(attacker.sheet)
        or is_immune(target, Condition.GRAPPLING)
    ):
        context.add_event(CoreEvent.UNAFFECTED, target, what=Manoeuvre.GRAPPLE)
        return
    own = grapple_contestant(attacker).plus(*added)
    if contest(context, own, grapple_contestant(target), dice, D20Event.HOLDS, Manoeuvre.GRAPPLE) is not None:
        seize(context.fight, attacker, target)
        if not by_hit:
            _deal_grapple_damage(context, attacker, target)
        after_grapple(context, attacker, target, dice)


def hurt(context: ActionContext, attacker: Combatant, action: Act) -> None:
    target, dice = _opponent(context, attacker, action), context.entered_dice
    own = grapple_contestant(attacker).plus(*declared_modifiers(context, action))
    if contest(context, own, grapple_contestant(target), dice, D20Event.HURTS, Activity.HURT) is not None:
        _deal_grapple_damage(context, attacker, target)
        after_grapple(context, attacker, target, dice)


def pin(context: ActionContext, attacker: Combatant, action: Act) -> None:
    target, dice = _opponent(context, attacker, action), context.entered_dice
    own = grapple_contestant(attacker).plus(*declared_modifiers(context, action))
    if is_immune(target, Condition.PINNED):
        context.add_event(CoreEvent.UNAFFECTED, target, what=Condition.PINNED)
    elif contest(context, own, grapple_contestant(target), dice, D20Event.PINS, Activity.PIN) is not None:
        unpin(target)
        ends = context.fight.clock.later(1)
        target.effects += (Effect(Condition.PINNED, ends=ends, source=attacker.id, cause=Manoeuvre.GRAPPLE),)
        after_grapple(context, attacker, target, dice)


def escape(context: ActionContext, combatant: Combatant, action: Act) -> None:
    """By the better of its grapple bonus and Escape Artist. From a pin, it gets only out of the pin."""
    ways = [grapple_contestant(combatant)]
    if Skill.ESCAPE_ARTIST in combatant.sheet.numbers:
        ways.append(
            Contestant(combatant, Skill.ESCAPE_ARTIST, check_modifiers(combatant, Skill.ESCAPE_ARTIST))
        )
    own = max(ways, key=lambda way: total(way.modifiers)).plus(*declared_modifiers(context, action))
    holders, dice = holders_of(context.fight, combatant), context.entered_dice
    if (pinned := combatant.effect(Condition.PINNED)) and holders:
        pinner = next((each for each in holders if each.id == pinned.source), holders[0])
        if (
            contest(context, own, grapple_contestant(pinner), dice, D20Event.UNPINS, Activity.ESCAPE)
            is not None
        ):
            unpin(combatant)
        return
    if not holders:  # the GM has forced it
        raise Refusal(_not_held(combatant))
    for holder in holders:
        if (
            contest(context, own, grapple_contestant(holder), dice, D20Event.BREAKS_FREE, Activity.ESCAPE)
            is None
        ):
            return
        separate(combatant, holder)


def let_go(context: ActionContext, holder: Combatant, _action: Act) -> None:
    for victim in held_by(context.fight, holder):
        separate(holder, victim)
        context.add_event(D20Event.LETS_GO, holder, victim)


def cannot_wrestle(fight: Fight, combatant: Combatant) -> Phrase | None:
    if not grapplers(fight, combatant):
        return _not_grappling(combatant)
    return prevented(combatant, Condition.PINNED) if combatant.has(Condition.PINNED) else None


def cannot_escape(fight: Fight, combatant: Combatant) -> Phrase | None:
    return None if holders_of(fight, combatant) else _not_held(combatant)


def cannot_let_go(fight: Fight, combatant: Combatant) -> Phrase | None:
    if not held_by(fight, combatant):
        return _("{name} is holding nobody.", name=combatant.name)
    return cannot_wrestle(fight, combatant)


def _not_grappling(combatant: Combatant) -> Phrase:
    return _("{name} is not in a grapple.", name=combatant.name)


def _not_held(combatant: Combatant) -> Phrase:
    return _("Nobody is holding {name}.", name=combatant.name)


def _opponent(context: ActionContext, combatant: Combatant, action: Act) -> Combatant:
    if not (others := grapplers(context.fight, combatant)):
        raise Refusal(_not_grappling(combatant))
    target = others[0] if action.target == "" and len(others) == 1 else context.target(action.target, others)
    if target not in others:
        raise Refusal(only_grapplers(combatant, others))
    return target


def _deal_grapple_damage(context: ActionContext, attacker: Combatant, target: Combatant) -> None:
    deal_damage(
        context,
        AimedBlow(context.fight, attacker, target, _gripping_weapon(attacker), None, ignores_grapple=True),
    )


def _gripping_weapon(combatant: Combatant) -> Weapon:
    """The weapon that it grabs with, or its unarmed strike. With neither listed, the damage goes by size."""
    sheet = combatant.sheet
    grabs = [each.weapon for each in sheet.abilities if Attempt(Manoeuvre.GRAB) in each.results]
    for weapon in sheet.weapons:
        grabs_with = any(not name or weapon_called(weapon, name) for name in grabs)
        if weapon.damage and (grabs_with or standard_name(weapon) == "unarmed strike"):
            return weapon
    damage = f"{_UNARMED_DAMAGE[size_of(sheet)]}{listed_modifier(combatant, Score.STR):+}"
    return Weapon(Manoeuvre.GRAPPLE, damage.removesuffix("+0"), traits=(Quality.SUBDUAL, Quality.BLUDGEONING))
