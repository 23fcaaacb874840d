"""Finding the spell that an action names, and its targets."""

from combat.engine.actions import Cast, Ref
from combat.engine.context import ActionContext
from combat.engine.questions import Choice, NeedsChoice, combatant_choice
from combat.engine.state.combatant import Combatant
from combat.names import pick
from combat.refusals import OutOfDate, Refusal
from combat.sheets.model import Spell
from combat.text import _


def find_spell(caster: Combatant, ref: Ref) -> Spell:
    spells = caster.sheet.spells
    if not spells:
        raise Refusal(_("{name} has no spells. Add one to the sheet with `/combat edit`.", name=caster.name))
    if isinstance(ref, int):
        if not 1 <= ref <= len(spells):
            raise OutOfDate
        return spells[ref - 1]
    if not ref:
        raise NeedsChoice(
            _("Which spell?"), Choice("spell", [(spell.name, i) for i, spell in enumerate(spells, 1)])
        )
    unknown = _("{name} has no spell called “{text}”.", name=caster.name, text=ref[:100])
    return pick(ref, {spell.name: spell for spell in spells}, unknown)


def spell_targets(context: ActionContext, spell: Spell, action: Cast) -> list[Combatant]:
    if action.target == "" and not action.chosen and spell.targets != 1:
        candidates = [combatant for combatant in context.visible() if not combatant.out]
        raise NeedsChoice(
            _("Choose the targets."), combatant_choice("chosen", candidates)._replace(many=True)
        )
    targets = list(map(context.find, action.chosen)) or context.victims(action.target)
    if spell.targets and len(targets) > spell.targets:
        context.refuse_unless_forced(
            _(
                "That is too many targets for {spell}: the limit is {limit}.",
                spell=spell.name,
                limit=spell.targets,
            )
        )
    return targets
