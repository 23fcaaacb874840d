"""A fight's turn order, and whose move it is."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter

import discord

from cogs.cards.effects import DYING, effects
from cogs.cards.embeds import COLOUR
from cogs.cards.numbers import duration_text, pool_text
from cogs.language import Language
from cogs.text import Markup, bold, clip, clock, escape, fitted
from combat.engine.attack.weapons import in_hand
from combat.engine.fight_options import current_situation
from combat.engine.map.starting_places import unplaced
from combat.engine.questions import DecisionKind
from combat.engine.ruleset import Ruleset
from combat.engine.state.abilities import Ongoing
from combat.engine.state.combatant import Combatant, CoreCondition, Pool, Side
from combat.engine.state.fight import Fight, TurnKind
from combat.service import View
from combat.sheets.abilities.terms import Word
from combat.sheets.model import CoreStat
from combat.text import N_, Phrase, Text, _, term

PAGE = 15
_PAGE_ROOM, _CARD_ROOM, _NAMES_ROOM, _MEMBER_ROOM = 3000, 2100, 200, 120  # characters for rows
_ONGOING_ROOM = 300
_MOST_LISTED, _MOST_AWAITED = 8, 2
_NOBODY = _("Nobody is here yet. Players press Join, and the GM adds NPCs and presses Begin.")
_WAITING_FOR: dict[str, str] = {
    DecisionKind.NUMBER: N_("Waiting for {who}'s {what}."),
    DecisionKind.NOTICED: N_("Waiting for the GM to say who noticed."),
}
_DEAD = N_("Dead: {names}")
_SIDES: dict[str, str] = {Side.PARTY: "🔹", Side.ENEMIES: "🔸"}


def pages(fight: Fight) -> int:
    return max(1, -(-len(fight.combatants) // PAGE))


def current_page(fight: Fight) -> int:
    return _current(fight, fight.order()) // PAGE


def tracker(reader: Language, view: View, page: int = 0) -> discord.Embed:
    """A page of the order with a row for each combatant, as `/status` shows it."""
    order = view.fight.order()
    shown = order[page * PAGE :][:PAGE]
    rows = [row(reader, view, combatant, _PAGE_ROOM // len(shown)) for combatant in shown]
    parts = (
        "\n".join((rows or [reader(_NOBODY)]) + _situation(reader, view)),
        " ".join(map(reader, whose_move(view))),
    )
    embed = discord.Embed(
        title=title(reader, view), description="\n\n".join(filter(None, parts)), colour=COLOUR
    )
    if len(shown) < len(order):
        embed.set_footer(text=reader.plain(_range(page * PAGE, len(shown), len(order))))
    return embed


def order_text(reader: Language, view: View) -> str:
    """The order around the current turn, for a turn's card. A group is one row, and so are the fallen."""
    fight = view.fight
    groups: list[list[Combatant]] = []
    fallen: list[Combatant] = []
    for combatant in fight.order():
        if combatant.out:
            fallen.append(combatant)
        elif combatant.group and groups and _share_a_turn(groups[-1][0], combatant):
            groups[-1].append(combatant)
        else:
            groups.append([combatant])
    start = 0
    if len(groups) > PAGE:
        start = max(0, min(_current(fight, [members[0] for members in groups]) - 3, len(groups) - PAGE))
    shown = groups[start : start + PAGE]
    room = _CARD_ROOM // (len(shown) or 1)
    rows = [
        _group_row(reader, view, members, room) if len(members) > 1 else row(reader, view, members[0], room)
        for members in shown
    ]
    if len(shown) < len(groups):
        before = sum(map(len, groups[:start]))
        rows.append(f"-# {reader(_range(before, sum(map(len, shown)), len(fight.combatants) - len(fallen)))}")
    if fallen:
        dead = [each for each in fallen if each.has(CoreCondition.DEAD)]
        others = [each for each in fallen if not each.has(CoreCondition.DEAD)]
        rows.append(_name_lists(reader, {N_("Fallen: {names}"): others, _DEAD: dead}))
    return "\n".join((rows or [reader(_NOBODY)]) + _situation(reader, view))


def casualties(reader: Language, fight: Fight) -> str:
    """Who is dead and who is dying, on one line. Empty if nobody is."""
    order = fight.order()
    dead = [each for each in order if each.has(CoreCondition.DEAD)]
    dying = [each for each in order if each.has(DYING) and not each.out]
    return _name_lists(reader, {_DEAD: dead, N_("Dying: {names}"): dying})


def whose_move(view: View) -> list[Phrase]:
    """Sentences that say whom the fight waits for, and for what."""
    fight, actors = view.fight, view.fight.actors
    if fight.ended:
        return []
    if fight.decisions:
        return _awaited(view)
    if not actors:
        return []
    actor = view.rules.next_to_act(fight, actors)
    allowed = list(view.rules.turns.allowance(fight, actor))
    alike = all(
        fight.progress(other) == fight.progress(actor)
        or list(view.rules.turns.allowance(fight, other)) == allowed
        for other in actors
    )
    if actor.at and (metres := view.rules.movement.move_distance(fight, actor) or 0) > 1:
        allowed.append(_("{n} m to move", n=metres))
    who: list[Text] = [group_name(actors) if alike else actor.name]
    if (len(actors) == 1 or not alike) and (weapon := in_hand(actor)):
        who.append(weapon.name)
    sentences = [_("{who}: {allowed}.", who=who, allowed=allowed or _("nothing more"))]
    if following := _next_out_of_order(fight):
        sentences.append(_("Next: {who}.", who=group_name(following)))
    return sentences


def title(reader: Language, view: View) -> str:
    name = view.fight.name
    return f"{reader(_stage(view))} · {escape(name)}" if name else reader(_stage(view))


def group_name(members: Sequence[Combatant]) -> str:
    if len(members) > 1 and members[0].group and all(member.group == members[0].group for member in members):
        return f"{members[0].group} ×{len(members)}"
    return clip(", ".join(member.name for member in members), 160)


def pools(reader: Language, combatant: Combatant) -> str:
    """HP and STA. One who is out has no word for its health."""
    return "" if combatant.hp.in_words and combatant.out else _pools(reader, combatant.hp, combatant.sta)


@lru_cache(maxsize=512)
def _pools(reader: Language, hp: Pool, sta: Pool) -> str:
    health, stamina = pool_text(reader, hp, bar=True), pool_text(reader, sta)
    if health and hp.maximum is None and not hp.in_words:
        health = f"{reader(CoreStat.HP)} {health}"
    if stamina:
        stamina = f"{reader(CoreStat.STA)}\N{NO-BREAK SPACE}{stamina}"
    return " · ".join(filter(None, (health, stamina)))


def _situation(reader: Language, view: View) -> list[str]:
    """The rows under the order: who is off the map, zones and upkeeps, and what holds for every attack."""
    fight, rows = view.fight, []
    if waiting := unplaced(fight):
        rows.append("🗺️ " + reader(_off_the_map(fight, waiting)))
    if ongoing := [each for each in fight.ongoing if not each.ability.is_standing_aura]:
        listed = (reader(_ongoing(fight, view.rules, each)) for each in ongoing)
        rows.append("🌀 " + fitted(listed, len(ongoing), _ONGOING_ROOM, between=", "))
    if terms := fight.situation and current_situation(fight, view.rules):
        rows.append("🌒 " + reader(_("For every attack: {situation}", situation=terms)))
    return rows


def _off_the_map(fight: Fight, waiting: list[Combatant]) -> Phrase:
    if not any(combatant.at for combatant in fight.combatants.values()):
        return _("Nobody is on the map yet.")
    groups: dict[str, list[Combatant]] = {}
    for combatant in waiting:
        groups.setdefault(combatant.group or combatant.name, []).append(combatant)
    return _("Not on the map: {names}", names=_names(map(group_name, groups.values()), len(groups)))


def _ongoing(fight: Fight, rules: Ruleset, ongoing: Ongoing) -> Phrase:
    notes: list[Text] = [fight.combatants[ongoing.user].name]
    if ongoing.ability.difficult:
        notes.append(Word.DIFFICULT)
    if ongoing.ability.upkeep:
        notes.append(_("kept up"))
    if ongoing.ends:
        notes.append(duration_text(rules, max(1, fight.clock.rounds_until(ongoing.ends))))
    return _("{effect} ({notes})", effect=ongoing.ability.name, notes=notes)


def _stage(view: View) -> Phrase:
    fight = view.fight
    if fight.ended:
        return _("The fight is over")
    if not fight.begun:
        return _("Ambush") if fight.turn else _("Roll initiative")
    if not fight.round:
        return _("Surprise round")
    seconds = (fight.round - fight.first_round) * view.rules.turns.seconds
    stage = _("Round {n} · {time}", n=fight.round, time=clock(seconds))
    interrupted = fight.turn and fight.turn.kind is TurnKind.INTERRUPTION
    return _("{title} · interruption", title=stage) if interrupted else stage


def _current(fight: Fight, order: Sequence[Combatant]) -> int:
    """The index of the acting combatant. During a hidden one's turn, that of whoever comes next."""
    acting = (index for index, combatant in enumerate(order) if fight.acting(combatant))
    coming = (index for index, combatant in enumerate(order) if combatant.last_round < fight.round)
    return next(acting, None) or (0 if fight.actors else next(coming, 0))


def _next_out_of_order(fight: Fight) -> list[Combatant]:
    """Who acts next, if the order doesn't show it: an interrupted turn, or one who steps back in."""
    if len(fight.turns) > 1:
        return [fight.combatants[key] for key in fight.turns[-2].actors]
    if any(map(attrgetter("returning"), fight.combatants.values())):
        return [combatant for combatant in fight.order() if combatant.returning and not combatant.out][:1]
    return []


def _awaited(view: View) -> list[Phrase]:
    fight, wordings = view.fight, {**_WAITING_FOR, **view.rules.event_kinds.phrasing().waiting}
    awaited: dict[tuple[str, str], dict[int, Combatant]] = {}
    for decision in fight.decisions:
        key = (decision.kind, decision.what if decision.kind == DecisionKind.NUMBER else "")
        awaited.setdefault(key, {})[decision.who] = fight.combatants[decision.who]
    return [
        Phrase(wordings[kind], {"who": group_name(list(people.values())), "what": what and term(what)})
        for (kind, what), people in list(awaited.items())[:_MOST_AWAITED]
        if kind in wordings
    ]


def _range(before: int, shown: int, count: int) -> Phrase:
    return _("{first}–{last} of {count}", first=before + 1, last=before + shown, count=count)


def _share_a_turn(one: Combatant, other: Combatant) -> bool:
    return one.group == other.group and one.place == other.place and one.side == other.side


def _name_lists(reader: Language, lists: Mapping[str, Sequence[Combatant]]) -> str:
    """One line. Each key is a message with a blank for the names, and is left out if it has none."""
    return " · ".join(
        reader(Phrase(message, {"names": _names(map(attrgetter("name"), each), len(each))}))
        for message, each in lists.items()
        if each
    )


def _names(names: Iterable[str], count: int) -> Markup:
    return Markup(fitted(map(escape, names), count, _NAMES_ROOM, between=", "))


def row(reader: Language, view: View, combatant: Combatant, room: int) -> str:
    """One combatant's place, pools and states, in about `room` characters."""
    fight = view.fight
    acting = fight.acting(combatant) and not fight.ended
    name = bold(combatant.name) if acting else escape(combatant.name)
    if combatant.out and (
        fallen := combatant.effect(CoreCondition.DEAD) or combatant.effect(CoreCondition.DEFEATED)
    ):
        name, marks = Markup(f"~~{name}~~"), [reader(fallen.label)]
    else:
        marks = _marks(reader, view, combatant)
    start, health = _row_start(combatant, name, acting=acting), pools(reader, combatant)
    return _with_marks(f"{start} · {health}" if health else start, marks, room)


def _group_row(reader: Language, view: View, members: list[Combatant], room: int) -> str:
    """Health is listed member by member, or counted in a large group. A state that all have is said once."""
    fight, first = view.fight, members[0]
    acting = not fight.ended and any(map(fight.acting, members))
    name = bold(group_name(members)) if acting else escape(group_name(members))
    counts = Counter(member.hp for member in members)
    if len(counts) == 1:
        health = [pool_text(reader, first.hp)]
    elif len(members) <= _MOST_LISTED:
        health = [pool_text(reader, member.hp) or "—" for member in members]
    else:
        health = [f"{pool_text(reader, hp) or '—'} ×{n}" for hp, n in counts.most_common(_MOST_LISTED)]
    start = _with_marks(_row_start(first, name, acting=acting), list(filter(None, health)), room)
    # Most members have nothing to show, and a group may have hundreds.
    marked = [
        member
        for member in members
        if member.effects or member.waiting or member.unaware_of or member.sheet.weapons
    ]
    having: dict[str, list[str]] = {}
    for member in marked:
        for mark in _marks(reader, view, member)[:_MOST_LISTED]:
            having.setdefault(mark, []).append(member.name)
    shared: dict[str, list[str]] = {"": []}  # by the names of those who have them; no names means all
    for mark, names in having.items():
        shared.setdefault("" if len(names) == len(members) else ", ".join(names), []).append(mark)
    marks = [
        (f"{escape(clip(names, 60))}: " if names else "") + _listed(each, _MEMBER_ROOM)
        for names, each in shared.items()
        if each
    ]
    return _with_marks(start, marks, room, between="; ")


def _row_start(combatant: Combatant, name: str, *, acting: bool) -> str:
    return f"{'▶️' if acting else _SIDES.get(combatant.side, '▫️')} `{combatant.place.count:>2}` {name}"


def _marks(reader: Language, view: View, combatant: Combatant) -> list[str]:
    """States and effects, after a weapon such as a bow with which the combatant threatens nobody."""
    marks = effects(reader, view.fight, combatant)
    weapon = in_hand(combatant)
    if weapon and (weapon.range or not combatant.effects) and not view.rules.movement.reach(combatant):
        marks.insert(0, reader(_("{weapon} in hand", weapon=weapon.name)))
    return marks


def _with_marks(start: str, marks: list[str], room: int, between: str = ", ") -> str:
    return f"{start} · {_listed(marks, room - len(start) - 3, between)}" if marks else start


def _listed(marks: list[str], room: int, between: str = ", ") -> str:
    listed = between.join(marks)
    return listed if len(listed) <= room else fitted(marks, len(marks), room, between=between)
