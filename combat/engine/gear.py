"""Finding the weapon or spell that an action names."""

from collections.abc import Sequence

from combat.engine.actions import Cast, Ref
from combat.engine.combatant import Combatant
from combat.engine.play import Play
from combat.engine.questions import Choice, Choose, among
from combat.names import pick
from combat.sheets.model import Spell, Weapon
from combat.words import N_, Refusal, Stale, Term, _

_IN_HAND = "in hand"


class Supply(Term):
    AMMUNITION = N_("ammunition")
    RELIABILITY = N_("reliability")


def in_hand(combatant: Combatant) -> Weapon | None:
    """The weapon that it last attacked with, or else its first."""
    weapons, index = combatant.sheet.weapons, combatant.wear.get(_IN_HAND, 0)
    return weapons[index if index < len(weapons) else 0] if weapons else None


def wield(combatant: Combatant, weapon: Weapon) -> None:
    if weapon in combatant.sheet.weapons and weapon != in_hand(combatant):
        combatant.wear[_IN_HAND] = combatant.sheet.weapons.index(weapon)


def left_of(combatant: Combatant, full: int | None, wear: str) -> int | None:
    return None if full is None else max(0, full - combatant.wear.get(wear, 0))


def ammunition(combatant: Combatant, weapon: Weapon) -> int | None:
    return left_of(combatant, weapon.ammunition, shots_key(weapon))


def quivers(combatant: Combatant) -> dict[tuple[Term, str], int]:
    shots = ((weapon.name, ammunition(combatant, weapon)) for weapon in combatant.sheet.weapons)
    return {(Supply.AMMUNITION, name): left for name, left in shots if left is not None}


def use_ammunition(combatant: Combatant, weapon: Weapon) -> None:
    if ammunition(combatant, weapon):
        combatant.wear[shots_key(weapon)] = combatant.wear.get(shots_key(weapon), 0) + 1


def shots_key(weapon: Weapon) -> str:
    """A weapon that is given a new number starts afresh from it."""
    return f"shots of {weapon.ammunition} for {weapon.name}"


def find_weapon(play: Play, combatant: Combatant, ref: Ref, arms: Sequence[Weapon]) -> Weapon:
    if isinstance(ref, int):
        if not 1 <= ref <= len(arms):
            raise Stale
        return arms[ref - 1]
    named = {
        word: weapon
        for weapon in arms[len(combatant.sheet.weapons) :]
        for word in play.caller.spellings(weapon.name)
    }
    named |= {weapon.name: weapon for weapon in reversed(arms)}
    return pick(ref, named, _("{name} has no weapon called “{text}”.", name=combatant.name, text=ref[:100]))


def weapon_choice(arms: Sequence[Weapon], chosen: Weapon) -> Choice | None:
    options = [(weapon.name, index) for index, weapon in enumerate(arms, 1)]
    return Choice("weapon", options, arms.index(chosen) + 1) if len(arms) > 1 and chosen in arms else None


def find_spell(caster: Combatant, ref: Ref) -> Spell:
    spells = caster.sheet.spells
    if not spells:
        raise Refusal(_("{name} has no spells. Add one to the sheet with `/combat edit`.", name=caster.name))
    if isinstance(ref, int):
        if not 1 <= ref <= len(spells):
            raise Stale
        return spells[ref - 1]
    if not ref:
        raise Choose(
            _("Which spell?"), Choice("spell", [(spell.name, i) for i, spell in enumerate(spells, 1)])
        )
    unknown = _("{name} has no spell called “{text}”.", name=caster.name, text=ref[:100])
    return pick(ref, {spell.name: spell for spell in spells}, unknown)


def spell_targets(play: Play, spell: Spell, action: Cast) -> list[Combatant]:
    if action.target == "" and not action.chosen and spell.targets != 1:
        candidates = [combatant for combatant in play.visible() if not combatant.out]
        raise Choose(_("Choose the targets."), among("chosen", candidates)._replace(many=True))
    targets = list(map(play.find, action.chosen)) or play.victims(action.target)
    if spell.targets and len(targets) > spell.targets:
        play.forbid(
            _(
                "That is too many targets for {spell}: the limit is {limit}.",
                spell=spell.name,
                limit=spell.targets,
            )
        )
    return targets
