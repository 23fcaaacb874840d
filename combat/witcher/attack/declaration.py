"""Reading an `/attack`: its weapon, style and target, and whether it continues an open attack."""

from typing import NamedTuple

from combat.engine.actions import Attack
from combat.engine.attack.targets import choose_target
from combat.engine.attack.weapons import weapon_choice
from combat.engine.context import ActionContext
from combat.engine.state.combatant import Combatant
from combat.grid.board import Cover
from combat.sheets.model import Weapon
from combat.text import Phrase, _
from combat.witcher.attack.modifiers import AimedBlow, styles
from combat.witcher.attack.weapons import cannot_attack_with, chosen_weapon, weapons_of
from combat.witcher.health.locations import Location, aimed_location
from combat.witcher.options import Cone, Helmet, Situation, Style
from combat.witcher.sheet.stats import rolls_at_table
from combat.witcher.state import Cost, OpenAttack, turn_use
from combat.witcher.turns.economy import objection

_SITUATIONS = (*Situation, *Cone, *Helmet)


class Declaration(NamedTuple):
    """An attack's options, resolved to an attacker, a weapon and a style."""

    context: ActionContext
    action: Attack
    attacker: Combatant
    weapon: Weapon
    style: Style
    open_attack: OpenAttack | None  # the action that this blow belongs to, unless it begins a new one

    @property
    def cost(self) -> Cost:
        return Cost.WHOLE if self.style is Style.CHARGE else Cost.ACTION

    def turn_objection(self) -> Phrase | None:
        """Why the attacker can't make this blow now."""
        fight = self.context.fight
        if self.open_attack:
            return objection(fight, self.attacker, Cost.FREE)
        return objection(fight, self.attacker, self.cost, extra=self.action.extra, attack=True)

    def weapon_objection(self) -> Phrase | None:
        """Why this weapon can't make this blow."""
        weapon = self.weapon
        if self.style not in styles(weapon):
            return _(
                "{weapon} can't be used that way. Possible: {styles}.",
                weapon=weapon.name,
                styles=styles(weapon),
            )
        return cannot_attack_with(self.attacker, weapon)

    def reaches(self, target: Combatant) -> bool:
        """Whether the target can be attacked. Always true of a charge, which is checked after the run."""
        return self.style is Style.CHARGE or not self.aim_at(target).objection()

    def choose_target(self, *, offer_weapons: bool = False) -> Combatant:
        """The named target. If none is named, the user is asked."""
        context, attacker = self.context, self.attacker
        weapon_menu = weapon_choice(weapons_of(attacker), self.weapon) if offer_weapons else None
        return choose_target(context, self.action, attacker, weapon_menu)

    def aim_at(self, target: Combatant) -> AimedBlow:
        context, action = self.context, self.action
        location = context.choose(action.location, Location) if action.location else None
        return AimedBlow(
            context.fight,
            self.attacker,
            target,
            self.weapon,
            self.style,
            location and aimed_location(target, location),
            context.choose_all(action.situation, _SITUATIONS),
            context.choose(action.cover, Cover) if action.cover else "",
            None if self.style is Style.CHARGE else action.distance,
        )


def declare(context: ActionContext, attacker: Combatant, action: Attack) -> Declaration:
    """Continues the open attack, unless the action asks for another style or weapon, or an extra action."""
    open_attack = turn_use(context.fight, attacker).attack
    style = context.choose(action.style, Style) if action.style else None
    if open_attack and style in (None, open_attack.style) and (open_attack.extra or not action.extra):
        first = chosen_weapon(context, attacker, open_attack.weapon)
        if open_attack.style == Style.JOINT:
            return Declaration(
                context,
                action,
                attacker,
                _second_weapon(context, attacker, first, action),
                Style.JOINT,
                open_attack,
            )
        if action.weapon == "" or chosen_weapon(context, attacker, action.weapon) == first:
            return Declaration(context, action, attacker, first, open_attack.style, open_attack)
    weapon = chosen_weapon(context, attacker, action.weapon)
    return Declaration(context, action, attacker, weapon, style or styles(weapon)[0], None)


def _second_weapon(context: ActionContext, attacker: Combatant, first: Weapon, action: Attack) -> Weapon:
    others = [weapon for weapon in weapons_of(attacker) if weapon != first and Style.JOINT in styles(weapon)]
    if action.weapon == "":
        return next((weapon for weapon in others if not cannot_attack_with(attacker, weapon)), first)
    second = chosen_weapon(context, attacker, action.weapon)
    if second not in others and not rolls_at_table(attacker):
        context.refuse_unless_forced(_("A joint attack's second blow is made with another melee weapon."))
    return second
