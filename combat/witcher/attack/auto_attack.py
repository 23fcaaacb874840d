"""What the blue button chooses in a Witcher fight: the weapon, the blow and the defence."""

from collections.abc import Sequence

from combat.engine.actions import Act, Attack
from combat.engine.ruleset import AutoRules
from combat.engine.state.combatant import Combatant
from combat.engine.state.fight import Decision, Fight
from combat.sheets.model import Sheet, Weapon
from combat.text import Text, _
from combat.witcher.attack.modifiers import AimedBlow, styles
from combat.witcher.attack.weapons import UNARMED, cannot_attack_with, default_weapon, is_silver, weapons_of
from combat.witcher.defence.choices import NO_DEFENCE, against_all, blow_of, defence_cost, usual_defence
from combat.witcher.defence.defending import answer_by_default
from combat.witcher.options import Activity, AutomaticCondition, Style
from combat.witcher.sheet.ready_made import creature_called
from combat.witcher.sheet.terms import Condition, Quality, Trait
from combat.witcher.state import turn_use
from combat.witcher.turns.activities import activity_objection

_REMEDIES: dict[str, Activity] = {
    AutomaticCondition.EXHAUSTED: Activity.RECOVER,
    Condition.PRONE: Activity.STAND,
}
_WEAPON_REMEDIES: dict[str, Activity] = {
    AutomaticCondition.UNLOADED: Activity.RELOAD,
    AutomaticCondition.DROPPED: Activity.PICK_UP,
}


def _prepare(fight: Fight, actor: Combatant) -> Act | None:
    """Reloading or picking up takes the action, so it is for when no other weapon is ready."""
    if not actor.effects or turn_use(fight, actor).attack:
        return None
    unarmed = all(weapon in UNARMED for weapon in _ready_weapons(actor))
    remedies = _REMEDIES | _WEAPON_REMEDIES if unarmed else _REMEDIES
    for condition, activity in remedies.items():
        if actor.has(condition) and not activity_objection(fight, actor, activity):
            return Act(who=actor.id, action=activity)
    return None


def _ready_weapons(attacker: Combatant) -> list[Weapon]:
    return [
        weapon
        for weapon in weapons_of(attacker)
        if not cannot_attack_with(attacker, weapon) and (weapon.damage or Quality.SHIELD not in weapon.traits)
    ]


def _weapons(_fight: Fight, attacker: Combatant, target: Combatant) -> list[Weapon]:
    """The weapon in hand, unless the target is a new one that is known to call for the other metal."""
    held, ready = default_weapon(attacker), _ready_weapons(attacker)
    is_new = attacker.last_target != target.id
    choosing = is_new and len({is_silver(weapon) for weapon in ready if weapon not in UNARMED}) > 1
    known = known_sheet(attacker, target) if choosing else None

    def rank(weapon: Weapon) -> tuple[bool, ...]:
        wrong_metal = known is not None and is_silver(weapon) != (Trait.RESISTS_NON_SILVER in known.traits)
        return weapon in UNARMED, wrong_metal, weapon != held

    return sorted(ready, key=rank)


def known_sheet(attacker: Combatant, target: Combatant) -> Sheet | None:
    """A player knows of an NPC only what its name says: anyone can read a ready-made creature's sheet."""
    if attacker.npc or not target.npc:
        return target.sheet
    return creature_called(target.name.rstrip("0123456789 "))


def _attack(fight: Fight, attacker: Combatant, target: Combatant, weapon: Weapon) -> Attack | None:
    open_attack = turn_use(fight, attacker).attack
    if open_attack and (weapon.name == open_attack.weapon) == (open_attack.style == Style.JOINT):
        return None
    style = open_attack.style if open_attack else styles(weapon)[0]
    if style not in styles(weapon) or cannot_attack_with(attacker, weapon):
        return None
    if AimedBlow(fight, attacker, target, weapon, style).objection():
        return None
    return Attack(who=attacker.id, target=target.id, weapon=weapons_of(attacker).index(weapon) + 1)


def _defence_label(defender: Combatant, decisions: Sequence[Decision]) -> Text:
    """The usual defence against these blows, with its cost. It never spends the last STA."""
    choice, blows = usual_defence(defender, blow_of(decisions[0])), len(decisions)
    defence, cost = choice.defence, defence_cost(defender, blows)
    if choice == NO_DEFENCE:
        return defence
    if cost and not defender.sta.has_at_least(cost + 1):
        spare = max(0, defender.sta.value - 1)
        some = blows - (cost - spare)
        return _(
            "{defence} against {some} of {n} ({cost} STA)", defence=defence, some=some, n=blows, cost=spare
        )
    if blows > 1:
        return against_all(defence, blows, cost)
    return _("{defence} ({cost} STA)", defence=defence, cost=cost) if cost else defence


def _answer_label(fight: Fight, decisions: Sequence[Decision]) -> Text:
    if any(decision.who != decisions[0].who for decision in decisions):
        return _("My best defence (may cost STA)")
    return _defence_label(fight.combatants[decisions[0].who], decisions)


AUTO = AutoRules(
    fallen=lambda _combatant: False,  # even the dying fight on
    prepare=_prepare,
    weapons=_weapons,
    attack=_attack,
    answer_label=_answer_label,
    answer=answer_by_default,
)
