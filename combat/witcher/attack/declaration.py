"""What an `/attack` means: which weapon, which style, at whom, and whether it goes on with an action."""

from typing import NamedTuple

from combat.engine.actions import Attack
from combat.engine.attack.weapons import weapon_choice
from combat.engine.context import Play
from combat.engine.map.positions import survey
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Flurry
from combat.grid.board import Cover
from combat.sheets.model import Weapon
from combat.text import Phrase, _
from combat.witcher.attack.modifiers import Strike, styles
from combat.witcher.attack.weapons import arms, chosen, reach, span, unready
from combat.witcher.health.locations import Location, located
from combat.witcher.options import Cone, Helmet, Situation, Style
from combat.witcher.sheet.stats import rolls_at_table
from combat.witcher.turns.ambush import noticed
from combat.witcher.turns.economy import Cost, objection

_SITUATIONS = (*Situation, *Cone, *Helmet)


class Intent(NamedTuple):
    play: Play
    action: Attack
    attacker: Combatant
    weapon: Weapon
    style: Style
    flurry: Flurry | None  # the action that this blow belongs to, unless it begins a new one

    @property
    def cost(self) -> Cost:
        return Cost.WHOLE if self.style is Style.CHARGE else Cost.ACTION

    def untimely(self) -> Phrase | None:
        fight = self.play.fight
        if self.flurry:
            return objection(fight, self.attacker, Cost.FREE)
        return objection(fight, self.attacker, self.cost, extra=self.action.extra, attack=True)

    def unfit(self) -> Phrase | None:
        """Why this weapon can't make this blow."""
        weapon = self.weapon
        if self.style not in styles(weapon):
            return _(
                "{weapon} can't be used that way. Possible: {styles}.",
                weapon=weapon.name,
                styles=styles(weapon),
            )
        return unready(self.attacker, weapon)

    def reaches(self, target: Combatant) -> bool:
        """A charge is judged from where it ends."""
        return self.style is Style.CHARGE or not self.at(target).objection()

    def target(self, *, offer_weapons: bool = False) -> Combatant:
        """The one named, or else a choice among those that this blow could strike."""
        play, attacker, fight = self.play, self.attacker, self.play.fight
        near = survey(fight, reach).targets(attacker, 0 if self.style is Style.CHARGE else span(self.weapon))
        candidates = (enemy for enemy in near if not noticed(fight, attacker, enemy))
        beside = weapon_choice(arms(attacker), self.weapon) if offer_weapons else None
        return play.target(self.action.target, candidates, beside)

    def at(self, target: Combatant) -> Strike:
        play, action = self.play, self.action
        location = play.choose(action.location, Location) if action.location else None
        return Strike(
            play.fight,
            self.attacker,
            target,
            self.weapon,
            self.style,
            location and located(target, location),
            play.choose_all(action.situation, _SITUATIONS),
            play.choose(action.cover, Cover) if action.cover else "",
            None if self.style is Style.CHARGE else action.distance,
        )


def intend(play: Play, attacker: Combatant, action: Attack) -> Intent:
    """While an action has blows left, an attack that doesn't ask for something else takes the next."""
    flurry = play.fight.progress(attacker).flurry
    style = play.choose(action.style, Style) if action.style else None
    if flurry and style in (None, flurry.style) and (flurry.extra or not action.extra):
        first = chosen(play, attacker, flurry.weapon)
        if flurry.style == Style.JOINT:
            return Intent(
                play, action, attacker, _second_weapon(play, attacker, first, action), Style.JOINT, flurry
            )
        if action.weapon == "" or chosen(play, attacker, action.weapon) == first:
            return Intent(play, action, attacker, first, Style(flurry.style), flurry)
    weapon = chosen(play, attacker, action.weapon)
    return Intent(play, action, attacker, weapon, style or styles(weapon)[0], None)


def _second_weapon(play: Play, attacker: Combatant, first: Weapon, action: Attack) -> Weapon:
    others = [weapon for weapon in arms(attacker) if weapon != first and Style.JOINT in styles(weapon)]
    if action.weapon == "":
        return next((weapon for weapon in others if not unready(attacker, weapon)), first)
    second = chosen(play, attacker, action.weapon)
    if second not in others and not rolls_at_table(attacker):
        play.forbid(_("A joint attack's second blow is made with another melee weapon."))
    return second
