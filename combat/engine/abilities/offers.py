"""The buttons for abilities."""

from collections.abc import Iterator

from msgspec.structs import replace

from combat.engine.abilities import prices
from combat.engine.abilities.escapes import escape_ability, escapes
from combat.engine.abilities.using import can_be_used
from combat.engine.actions import Use
from combat.engine.attack.weapons import weapon_called
from combat.engine.ruleset import Offer, Prominence, Ruleset
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Fight
from combat.sheets.abilities.model import Ability
from combat.text import Text, _

_MOST_BUTTONS = 3
_ANY = Ability("")


def ability_offers(fight: Fight, rules: Ruleset, actor: Combatant) -> Iterator[Offer]:
    """Every NPC gets the same one button, so that a card doesn't tell which of them have abilities."""

    def offer(label: Text, action: Use) -> Offer:
        return Offer(label, action, fight.turn_serial, Prominence.SHOWN, actor)

    objection, who = rules.abilities.turn_objection, actor.id
    usable = [] if actor.npc else _usable(fight, rules, actor)
    for position, ability in usable[:_MOST_BUTTONS]:
        yield offer(prices.label(fight, rules, actor, ability), Use(who=who, ability=position))
    has_acted = rules.abilities.has_extra_actions and objection(fight, actor, _ANY, False)
    extra = bool(has_acted) and objection(fight, actor, _ANY, True) is None
    with_extra = extra and any(
        not ability.trigger and not ability.toggle for ability in actor.sheet.abilities
    )
    if _others_may_have_abilities(fight, actor):
        yield Offer(_("Abilities…"), Use(), fight.turn_serial, Prominence.SHOWN)
    elif actor.npc or actor.sheet.notes or len(usable) > _MOST_BUTTONS or with_extra:
        label = _("Extra: {action}", action=_("Abilities…")) if extra and not actor.npc else _("Abilities…")
        yield offer(label, Use(who=who, extra=extra))
    for position, effect in escapes(rules, actor)[:_MOST_BUTTONS]:
        if not objection(fight, actor, escape_ability(effect), False):
            yield offer(_("Break free: {effect}", effect=effect.label), Use(who=who, escape=position))
    for ongoing in fight.ongoing:
        if ongoing.user == who and not ongoing.ability.is_standing_aura:
            prominence = Prominence.SHOWN if ongoing.ability.upkeep else Prominence.MORE
            ending = offer(_("End {ability}", ability=ongoing.ability.name), Use(who=who, ends=ongoing.id))
            yield replace(ending, prominence=prominence)


def _others_may_have_abilities(fight: Fight, actor: Combatant) -> bool:
    """Of those who share its turn and are not of its group, as in an ambush's opening."""
    others = (each for each in fight.actors if each is not actor)
    return any(
        (each.npc or each.sheet.abilities) and not (actor.group and each.group == actor.group)
        for each in others
    )


def _usable(fight: Fight, rules: Ruleset, actor: Combatant) -> list[tuple[int, Ability]]:
    """The abilities it can use now, with their sheet positions. Stops at one more than get buttons."""
    found: list[tuple[int, Ability]] = []
    for position, ability in enumerate(actor.sheet.abilities, 1):
        if not can_be_used(fight, actor, ability):
            continue
        is_on = ability.toggle and prices.use_of(actor, ability).power
        in_turn = (
            ability.toggle
            or ability.is_standing_aura
            or not rules.abilities.turn_objection(fight, actor, ability, False)
        )
        if is_on or (in_turn and not prices.price_objection(fight, rules, actor, ability)):
            found.append((position, ability))
            if len(found) > _MOST_BUTTONS:
                break
    return found


def status_rows(fight: Fight, rules: Ruleset, combatant: Combatant) -> Iterator[Text]:
    """What is left of its abilities, and any that can never act."""
    abilities, weapons = combatant.sheet.abilities, rules.weapons_of(combatant)
    if counted := [
        prices.label(fight, rules, combatant, a) for a in abilities if a.uses or a.toggle or a.recharge
    ]:
        yield counted
    if combatant.sheet.slots:
        yield _("Slots left: {slots}", slots="/".join(map(str, prices.slots_left(combatant))))
    if toxicity := sum(effect.toxicity for effect in combatant.effects):
        yield _("Toxicity: {n}", n=toxicity)
    for ability in abilities:
        if ability.weapon and not any(weapon_called(weapon, ability.weapon) for weapon in weapons):
            yield _(
                "⚠️ {ability} never acts: no weapon is called “{weapon}”.",
                ability=ability.name,
                weapon=ability.weapon,
            )
