"""The tracker card: a fight's turn order, a page at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import discord

from cogs.cards.numbers import pool_text
from cogs.language import Language
from cogs.text import Markup, bold, capital, clip, escape, fitted
from combat.engine.health.effects import rounds_left
from combat.engine.state.combatant import Combatant, CoreCondition, Effect, Side, TurnBoundary
from combat.engine.state.fight import Fight, TurnKind
from combat.engine.turns.initiative import turn_groups
from combat.service import View
from combat.sheets.model import CoreStat
from combat.text import Phrase, Text, _, ngettext, term

PAGE = 15
COLOUR = discord.Colour(0xB8863B)
_ROOM = 3700  # characters for a page's rows
_WAITING, _UNAWARE, _NOT_ON_MAP, _HIDDEN = _("waiting"), _("unaware"), _("not on the map"), _("hidden")
_SIDES: dict[str, str] = {Side.PARTY: "🔹", Side.ENEMIES: "🔸"}


def pages(fight: Fight) -> int:
    return max(1, -(-len(fight.combatants) // PAGE))


def current_page(fight: Fight) -> int:
    return _current(fight, fight.order()) // PAGE


def tracker(reader: Language, view: View, page: int | None = None) -> discord.Embed:
    """With no page given, it shows the part around the current turn."""
    fight, order = view.fight, view.fight.order()
    start = page * PAGE if page is not None else max(0, min(_current(fight, order) - 3, len(order) - PAGE))
    shown = order[start : start + PAGE]
    rows = "\n".join(_row(reader, view, combatant, _ROOM // len(shown)) for combatant in shown)
    empty = _("Nobody is here yet. Players press Join, and the GM adds NPCs and presses Begin.")
    embed = discord.Embed(title=reader(_title(view)), description=rows or reader(empty), colour=COLOUR)
    if left := allowance(reader, view):
        embed.add_field(name=reader(_("This turn")), value=left, inline=False)
    if following := _next_up(fight, order):
        embed.add_field(name=reader(_("Next")), value=escape(group_name(following)), inline=False)
    footer: list[Text] = [fight.name or view.rules.title]
    if len(shown) < len(order):
        footer.append(
            _("{first}–{last} of {count}", first=start + 1, last=start + len(shown), count=len(order))
        )
    return embed.set_footer(text=" · ".join(map(reader.plain, footer)))


def allowance(reader: Language, view: View) -> str:
    """What the acting combatant may still do this turn."""
    fight, actors = view.fight, view.fight.actors
    if not actors or fight.ended:
        return ""
    actor = view.rules.next_to_act(fight, actors)
    allowed = list(view.rules.turns.allowance(fight, actor))
    if actor.at and (metres := view.rules.movement.move_distance(fight, actor) or 0) > 1:
        allowed.append(_("{n} m to move", n=metres))
    left = " · ".join(map(reader, allowed or [_("nothing more")]))
    alike = all(fight.progress(other) == fight.progress(actor) for other in actors)
    return capital(left) if alike else f"{escape(actor.name)}: {left}"


def group_name(members: Sequence[Combatant]) -> str:
    if len(members) > 1 and members[0].group and all(member.group == members[0].group for member in members):
        return f"{members[0].group} ×{len(members)}"
    return clip(", ".join(member.name for member in members), 160)


def effects(reader: Language, fight: Fight, combatant: Combatant) -> list[str]:
    """The combatant's states and effects as text. A condition that it has twice is shown once."""
    longest: dict[tuple[str, str, str], Effect] = {}
    for effect in combatant.effects:
        kept = longest.get(key := (effect.name, "" if effect.cause else effect.where, effect.detail))
        if kept is None or (kept.ends and (effect.ends is None or effect.ends > kept.ends)):
            longest[key] = effect
    written: list[str] = []
    if combatant.waiting:
        written.append(reader(_WAITING))
    if combatant.unaware_of and fight.round <= 1:
        written.append(reader(_UNAWARE))
    if fight.board and not combatant.at:
        written.append(reader(_NOT_ON_MAP))
    if combatant.hidden:
        written.append(reader(_HIDDEN))
    for effect in longest.values():
        whose = fight.combatants.get(effect.until.who) if effect.until and effect.until.round else None
        written.append(_effect(reader, effect, rounds_left(fight, effect), whose.name if whose else ""))
    return written


def pools(reader: Language, combatant: Combatant) -> list[str]:
    if combatant.out and combatant.hp.in_words:
        return []
    hp, sta = pool_text(reader, combatant.hp, bar=True), pool_text(reader, combatant.sta)
    lost = f"{reader(CoreStat.HP)} " if combatant.hp.maximum is None and not combatant.hp.in_words else ""
    return [
        text
        for text in (hp and f"{lost}{hp}", sta and f"{reader(CoreStat.STA)}\N{NO-BREAK SPACE}{sta}")
        if text
    ]


def _title(view: View) -> Phrase:
    fight = view.fight
    if fight.ended:
        return _("The fight is over")
    if not fight.begun:
        return _("Ambush") if fight.turn else _("Roll initiative")
    if not fight.round:
        return _("Surprise round")
    minutes, seconds = divmod((fight.round - fight.first_round) * view.rules.turns.seconds, 60)
    title = _("Round {n} · {time}", n=fight.round, time=Markup(f"{minutes}:{seconds:02}"))
    interrupted = fight.turn and fight.turn.kind is TurnKind.INTERRUPTION
    return _("{title} · interruption", title=title) if interrupted else title


def _current(fight: Fight, order: Sequence[Combatant]) -> int:
    """The index of the acting combatant. During a hidden one's turn, that of whoever comes next."""
    acting = (index for index, combatant in enumerate(order) if fight.acting(combatant))
    coming = (index for index, combatant in enumerate(order) if combatant.last_round < fight.round)
    return next(acting, None) or (0 if fight.actors else next(coming, 0))


def _next_up(fight: Fight, order: Sequence[Combatant]) -> list[Combatant]:
    if not fight.begun or fight.ended:
        return []
    if len(fight.turns) > 1:
        return [fight.combatants[key] for key in fight.turns[-2].actors]
    queues = (
        (c for c in order if c.returning),
        (c for c in order if c.last_round < fight.round),
        iter(order),
    )
    first = next((combatant for queue in queues for combatant in queue if not combatant.out), None)
    if first is None:
        return []
    return (
        turn_groups([c for c in order if c.place == first.place and not c.out])[0] if first.group else [first]
    )


def _row(reader: Language, view: View, combatant: Combatant, room: int) -> str:
    fight = view.fight
    acting = fight.acting(combatant) and not fight.ended
    name = bold(combatant.name) if acting else escape(combatant.name)
    if combatant.out and (
        fallen := combatant.effect(CoreCondition.DEAD) or combatant.effect(CoreCondition.DEFEATED)
    ):
        name, marks = Markup(f"~~{name}~~"), [reader(fallen.label)]
    else:
        marks = effects(reader, fight, combatant)
    marker = "▶️" if acting else _SIDES.get(combatant.side, "▫️")
    row = " · ".join([f"{marker} `{combatant.place.count:>2}` {name}", *pools(reader, combatant)])
    if not marks:
        return row
    listed, room = ", ".join(marks), room - len(row) - 3
    return (
        f"{row}\n└ {listed if len(listed) <= room else fitted(marks, len(marks), room, '+{}'.format, ', ')}"
    )


@lru_cache(maxsize=1024)
def _effect(reader: Language, effect: Effect, rounds: int | None, until: str) -> str:
    notes = list(_notes(effect, rounds, until))
    return reader(_("{effect} ({notes})", effect=effect.label, notes=notes) if notes else effect.label)


def _notes(effect: Effect, rounds: int | None, until: str) -> Iterator[Text]:
    if effect.where and not effect.cause:
        yield term(effect.where)
    if effect.detail:
        yield effect.detail
    if effect.stabilised:
        yield _("stabilised")
    if rounds is not None:
        yield ngettext("{n} round", "{n} rounds", max(1, rounds))
    elif until and effect.until and effect.until.edge is TurnBoundary.START:
        yield _("until {name}'s turn", name=until)
    elif until:
        yield _("through {name}'s turn", name=until)
