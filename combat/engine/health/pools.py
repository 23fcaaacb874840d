"""HP and STA."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from combat.dice import evaluate, parse
from combat.engine.actions import ChangePool
from combat.engine.context import ActionContext
from combat.engine.events import CoreEvent, EventKind
from combat.engine.health.effects import note_harm
from combat.engine.lookup import AnyTerm
from combat.engine.questions import NeedsNumber, NeedsText
from combat.engine.rolls import Modifier, RolledDice, roll_notation, summed, total
from combat.engine.state.combatant import Combatant, CoreCondition, Effect, Pool
from combat.names import DASHES, clean
from combat.refusals import Refusal
from combat.sheets.model import CoreStat
from combat.sheets.vocabulary import MAX_POOL
from combat.text import Text, _

MAX_AMOUNT = 100_000


def set_number(combatant: Combatant, number: str, value: int) -> None:
    combatant.sheet = replace(combatant.sheet, numbers={**combatant.sheet.numbers, number: value})


def lose_hp(
    context: ActionContext,
    victim: Combatant,
    amount: int,
    source: Combatant | None = None,
    kind: EventKind = CoreEvent.HURT,
    what: Text = "",
) -> None:
    before, victim.hp = victim.hp.value, victim.hp.plus(-amount)
    context.add_event(
        kind, victim, amount=amount, what=what, pool=victim.hp, source=source.id if source else 0
    )
    if amount:
        note_harm(context, victim, source, before)


def gain_hp(context: ActionContext, combatant: Combatant, amount: int, tick: Text = "") -> None:
    """`tick` names the effect that heals each turn, if it is one."""
    before, combatant.hp = combatant.hp.value, combatant.hp.plus(amount)
    gained = amount if combatant.npc else combatant.hp.value - before  # what an NPC lacked is a secret
    context.add_event(
        CoreEvent.TICK_HEALS if tick else CoreEvent.HEALED,
        combatant,
        what=tick,
        amount=gained,
        pool=combatant.hp,
    )
    if combatant.has(CoreCondition.DEAD):
        context.add_event(CoreEvent.STILL_DEAD, combatant)


def change_sta(
    context: ActionContext, combatant: Combatant, amount: int, kind: EventKind | None = None
) -> None:
    """Stops at 0. `kind` is the event that reports it, if that is more than resting or tiring."""
    after = combatant.sta.plus(amount)
    combatant.sta = after if after.has_at_least(0) else Pool(0, after.maximum)
    shown = None if combatant.npc else combatant.sta
    kind = kind or (CoreEvent.RESTED if amount > 0 else CoreEvent.TIRED)
    context.add_event(kind, combatant, amount=abs(amount), pool=shown)


def roll_amount(
    context: ActionContext, text: str, targets: Sequence[Combatant]
) -> list[RolledDice | Modifier]:
    """Rolls an amount, and adds one event for its dice however many targets there are."""
    steps = _roll(context, text)
    if isinstance(steps[0], RolledDice):
        context.add_event(
            CoreEvent.AMOUNT,
            min(targets, key=lambda target: target.hidden),
            roll=summed(steps),
            npc_dice=False,
        )
    return steps


def _roll(context: ActionContext, text: str) -> list[RolledDice | Modifier]:
    """Ignores a leading sign, which applies to the whole amount and is read by the calling function."""
    steps = roll_notation(_unsigned(text), context.dice)
    if abs(total(steps)) > MAX_AMOUNT:
        raise Refusal(_("An amount can be at most {limit}.", limit=MAX_AMOUNT))
    return steps


def one_kind(kinds: Sequence[str]) -> str:
    if len(kinds) > 1:
        raise Refusal(_("Give one `kind`, not several: {kinds}.", kinds=kinds))
    return kinds[0] if kinds else ""


def read_kinds(
    context: ActionContext, amount: str, option: str, kinds: Sequence[AnyTerm]
) -> tuple[AnyTerm, ...]:
    """The kinds in the `kind` option and after the amount. Any other label becomes a note on the card."""
    label = parse(_unsigned(amount)).label
    notes = {context.recognise(note, kinds) for note in re.findall(r"\[([^\]]*)\]", amount)} - {None}
    if notes:
        raise Refusal(
            _("A kind in brackets would not be applied. Give one amount at a time, with its `kind`.")
        )
    pieces = re.split(r"[,;]", label) if label else []
    known = [
        context.recognise(piece, kinds) or context.recognise(piece.strip().partition(" ")[0], kinds)
        for piece in pieces
    ]
    if any(context.recognise(piece, kinds) is None for piece in pieces):
        context.add_event(CoreEvent.NOTE, text=clean(label))
    return tuple(dict.fromkeys((*context.choose_all(option, kinds), *filter(None, known))))


def _unsigned(amount: str) -> str:
    return re.sub(r"^\s*[-+=]", "", amount.translate(DASHES)).strip()


def change_pool(context: ActionContext, action: ChangePool) -> None:
    text = action.change.translate(DASHES).strip()
    targets = context.victims(action.target) if text.startswith("-") else context.targets(action.target)
    if not text:
        raise NeedsText(_("Say how much."), "change")
    sign = text[0]
    if sign not in "+-=" or not text[1:].strip():
        parse(text)  # a fault in the dice is the more useful thing to name
        raise Refusal(_("Begin with a sign: `-7` takes away, `+2d6` gives back, and `=20` sets."))
    for target in targets:
        if not (sign == "+" and not action.stamina and _may_heal(context, target)):
            context.require_control(target)
    kinds = () if action.stamina else context.rules.choices.get("pool", ())
    if not kinds:
        context.refuse_options("kind")
    kind = one_kind(read_kinds(context, text, action.kind, kinds))
    if kind and sign == "=":
        raise Refusal(_("With `kind`, give `+` or `-`."))
    steps = _roll(context, text) if sign == "=" else roll_amount(context, text, targets)
    amount = total(steps)
    if sign != "=" and not (amount or isinstance(steps[0], RolledDice)):
        raise Refusal(_("That would change nothing."))
    for target in targets:
        signed = max(0, amount) * (1 if sign == "+" else -1)
        if sign == "=":
            _set(context, target, CoreStat.STA if action.stamina else CoreStat.HP, amount)
        elif action.stamina:
            change_sta(context, target, signed)
        else:
            context.rules.health.change_hp(context, target, signed, kind)


def _may_heal(context: ActionContext, target: Combatant) -> bool:
    return any(context.controls(actor) and not actor.opposes(target) for actor in context.fight.actors)


def _set(context: ActionContext, target: Combatant, stat: CoreStat, value: int) -> None:
    was = target.hp if stat is CoreStat.HP else target.sta
    maximum = was.maximum
    if maximum is None and 0 < value <= MAX_POOL:
        set_number(target, stat, maximum := value)
    if maximum is None and value <= 0:
        if stat is CoreStat.STA or not target.npc:  # what follows from an empty pool depends on its maximum
            raise NeedsNumber(target, stat)
        context.rules.health.inflict(context, target, Effect(CoreCondition.DEFEATED))
        return
    if maximum is None or value > maximum:
        raise Refusal(
            _("That needs a higher maximum for {name}. Set one with `/combat edit`.", name=target.name)
        )
    if stat is CoreStat.HP:
        target.hp = Pool(value, maximum)
    else:
        target.sta = Pool(max(0, value), maximum)
    note_pool_set(context, target, stat, was)


def note_pool_set(context: ActionContext, target: Combatant, stat: CoreStat, was: Pool) -> None:
    kind, pool = (CoreEvent.HP_SET, target.hp) if stat is CoreStat.HP else (CoreEvent.STA_SET, target.sta)
    if target.npc:
        context.add_event(kind, target, pool=pool if stat is CoreStat.HP else None)
    else:
        context.add_event(kind, target, pool=pool, was=was)


def fill_pools(context: ActionContext, combatant: Combatant, hp: str, sta: str) -> None:
    """Sets HP and STA from options that give a maximum (`30`, `4d8+8`) or a value and maximum (`18/30`)."""
    left = {}
    for stat, text in ((CoreStat.HP, hp), (CoreStat.STA, sta)):
        if found := re.fullmatch(r"\s*(-?[0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text.translate(DASHES)):
            left[stat], maximum = int(found[1]), int(found[2])
        elif text.strip():
            tree, label = parse(text)
            maximum = (
                0
                if label and not context.recognise(label, [stat])
                else evaluate(tree, context.bot_dice).total
            )
        else:
            continue
        if not 1 <= maximum <= MAX_POOL or left.get(stat, 0) > maximum:
            raise Refusal(
                _("{pool} must be from 1 to {limit}, like `30` or `18/30`.", pool=stat, limit=MAX_POOL)
            )
        set_number(combatant, stat, maximum)
    context.rules.health.fit_pools(combatant)
    if CoreStat.HP in left:
        combatant.hp = Pool(0, combatant.hp.maximum).plus(left[CoreStat.HP])
    if CoreStat.STA in left:
        combatant.sta = Pool(0, combatant.sta.maximum).plus(max(0, left[CoreStat.STA]))
