"""Finding the combatants and terms that a user names, among those that the user may know of."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import TypeVar

from combat.engine.actions import Ref
from combat.engine.caller import Caller
from combat.engine.questions import Choice, NeedsChoice, combatant_choice
from combat.engine.ruleset import Ruleset
from combat.engine.state.combatant import Combatant, Effect, Side
from combat.engine.state.fight import Fight
from combat.names import fold, pick
from combat.refusals import Refusal
from combat.text import Phrase, Term, _
from combat.translation import translations

AnyTerm = TypeVar("AnyTerm", bound=Term)
_PLURAL_ENDINGS = ("s", "es", "ies", "ves", "ar", "er", "or", "ы", "и")  # English, Swedish and Russian
_USUAL_SIDES = frozenset(Side)


class NameLookup:
    def __init__(self, fight: Fight, rules: Ruleset, caller: Caller) -> None:
        self.fight, self.rules, self.caller = fight, rules, caller
        self.is_gm = caller.user == fight.gm
        self.knows_real_names = self.is_gm

    def visible(self) -> list[Combatant]:
        """The combatants that the caller may know of, in turn order."""
        return [combatant for combatant in self.fight.order() if self.is_gm or not combatant.hidden]

    def known_effects(self, combatant: Combatant) -> Sequence[Effect]:
        if self.is_gm or not combatant.npc:
            return combatant.effects
        return [effect for effect in combatant.effects if not effect.secret]

    def find(self, ref: Ref) -> Combatant:
        """The one combatant with this id or name."""
        if isinstance(ref, int):
            found = self.fight.combatants.get(ref)
            if found is None or (found.hidden and not self.is_gm):
                raise Refusal(_("That combatant is no longer in the fight."))
            return found
        real = {name: members[0] for name, members in self._by_real_name().items() if len(members) == 1}
        return pick(ref, real | self._by_name(), _unknown_name(ref))

    def find_all(self, ref: Ref) -> list[Combatant]:
        """The combatants in a comma-separated list of names, groups and sides."""
        return list({c.id: c for named in self.find_each(ref) for c in named}.values())

    def find_in_fight(self, ref: Ref) -> list[Combatant]:
        """As `find_all`, but leaves out the members of a group or side who are out of the fight."""
        each = self.find_each(ref)
        found = {c.id: c for named in each for c in named if len(named) == 1 or not c.out}
        if not found:
            raise Refusal(_("{name} is out of the fight.", name=each[0][0].name))
        return list(found.values())

    def find_each(self, ref: Ref) -> list[list[Combatant]]:
        """The combatants for each name in a list. The word for a side always means the side."""
        if isinstance(ref, int):
            return [[self.find(ref)]]
        sides = self.side_words()
        exact = (c for c in self.fight.combatants.values() if c.name == ref and (self.is_gm or not c.hidden))
        if fold(ref) not in sides and (found := next(exact, None)):
            return [[found]]
        visible = self.visible()
        named: dict[str, list[Combatant]] = {}
        for combatant in visible:
            if combatant.group:
                named.setdefault(combatant.group, []).append(combatant)
        named = self._by_real_name() | named | {combatant.name: [combatant] for combatant in visible}
        named = {name: members for name, members in named.items() if fold(name) not in sides}
        for word, side in sides.items():
            if members := [combatant for combatant in visible if combatant.side == side]:
                named[word] = members
        whole = fold(ref) in map(fold, named)
        pieces = [ref] if whole else _split_names(ref, named)
        if not pieces:
            raise Refusal(_unknown_name(ref))
        return [_pick_members(piece, named) for piece in dict.fromkeys(pieces)]

    def side_words(self) -> Mapping[str, str]:
        """Maps each folded word for a side that the caller may know of to that side."""
        if _USUAL_SIDES.issuperset(map(attrgetter("side"), self.fight.combatants.values())):
            return _usual_side_words()
        in_use = {c.side for c in self.fight.combatants.values() if self.is_gm or not c.hidden}
        return {fold(side): side for side in in_use} | _usual_side_words()

    def victims(self, ref: Ref) -> list[Combatant]:
        """The targets of damage or a spell: as `find_in_fight`, but asks if nobody is named."""
        return self.find_in_fight(ref) if ref != "" else [self.target(ref)]

    def targets(self, ref: Ref, candidates: Iterable[Combatant] | None = None) -> list[Combatant]:
        """As `find_all`, but asks for one of the candidates if nobody is named."""
        return self.find_all(ref) if ref != "" else [self.target(ref, candidates)]

    def target(
        self, ref: Ref, candidates: Iterable[Combatant] | None = None, second_choice: Choice | None = None
    ) -> Combatant:
        """As `find`, but asks for one of the candidates if nobody is named."""
        if ref != "":
            return self.find(ref)
        offered = (
            self.visible() if candidates is None else [c for c in candidates if self.is_gm or not c.hidden]
        )
        if not offered:
            raise Refusal(_("There is nobody to choose as a target."))
        raise NeedsChoice(_("Choose a target."), combatant_choice("target", offered), second_choice)

    def controls(self, combatant: Combatant) -> bool:
        return self.is_gm or combatant.owner == self.caller.user

    def require_control(self, combatant: Combatant) -> None:
        if not self.controls(combatant):
            raise Refusal(_("{name} is not yours to play.", name=combatant.name))

    @property
    def on_own_turn(self) -> bool:
        return any(map(self.controls, self.fight.actors))

    def find_controlled(self, ref: Ref) -> list[Combatant]:
        """As `find_all`, but the caller must control them all. If nobody is named, as `actor`."""
        found = self.find_all(ref) if ref != "" else [self.actor(ref)]
        for combatant in found:
            self.require_control(combatant)
        return found

    def controlled_targets(self, ref: Ref) -> list[Combatant]:
        """As `find_controlled`, but asks if nobody is named."""
        return (
            self.find_controlled(ref)
            if ref != ""
            else self.targets(ref, filter(self.controls, self.visible()))
        )

    def controlled_victims(self, ref: Ref) -> list[Combatant]:
        """As `victims`, but the caller must control them all."""
        standing = self.find_in_fight(ref) if ref != "" else self.controlled_targets(ref)
        for combatant in standing:
            self.require_control(combatant)
        return standing

    def actors(self, ref: Ref, *, together: bool = False) -> list[Combatant]:
        """The named combatants, narrowed to those taking this turn if any is.

        With `together`, all of the caller's combatants who are taking this turn.
        """
        found = (together and list(filter(self.controls, self.fight.actors))) or self.find_controlled(ref)
        return list(filter(self.fight.acting, found)) or found

    def actor(self, ref: Ref, likely: Iterable[Combatant] | None = None) -> Combatant:
        """The named combatant, which the caller must control.

        If nobody is named: the caller's one in `likely`, or without `likely` the one whose turn it is, or
        else the caller's only combatant. Asks if there are several.
        """
        if ref != "":
            found = self.find(ref)
            self.require_control(found)
            return found
        if likely is None and self.on_own_turn:
            return self.rules.next_to_act(self.fight, list(filter(self.controls, self.fight.actors)))
        controlled = list(filter(self.controls, likely or ())) or [
            c for c in self.visible() if self.controls(c)
        ]
        if not controlled:
            raise Refusal(_("You have nobody in this fight. Enter it with `/join`."))
        if len(controlled) > 1:
            raise NeedsChoice(_("Who does this?"), combatant_choice("who", controlled))
        return controlled[0]

    def recognise(self, text: str, terms: Iterable[AnyTerm]) -> AnyTerm | None:
        """The term that the text names in full, in any language, or `None`."""
        known = list(terms)
        if text in known:
            return known[known.index(text)]  # type: ignore[arg-type]
        wanted = fold(text)
        named = next((t for t in known if wanted in map(fold, [str(t), *translations(t)])), None)
        if named is None and (alias := self.rules.vocabulary.find(text, *{type(t) for t in known})):
            return next((t for t in known if t == alias), None)
        return named

    def choose(self, text: str, terms: Iterable[AnyTerm]) -> AnyTerm:
        """As `recognise`, but accepts the start of a name, and refuses text that matches nothing."""
        known = list(terms)
        if not known:
            raise Refusal(_("“{text}” means nothing in this game.", text=text[:40]))
        if found := self.recognise(text, known):
            return found
        named = {spelling: t for t in known for spelling in (*translations(t), str(t))}
        return pick(text, named, _("“{text}” is not one of these: {terms}.", text=text[:40], terms=known))

    def choose_all(self, text: str, terms: Sequence[AnyTerm]) -> tuple[AnyTerm, ...]:
        """As `choose`, for a comma-separated list."""
        return tuple(dict.fromkeys(self.choose(piece, terms) for piece in _pieces(text))) if text else ()

    def _by_real_name(self) -> dict[str, list[Combatant]]:
        """Those with an alias, by their own real names and by their groups'."""
        named: dict[str, list[Combatant]] = {}
        for combatant in self.fight.combatants.values() if self.knows_real_names else ():
            if real := combatant.real_name:
                for name in dict.fromkeys((real, without_number(real))):
                    named.setdefault(name, []).append(combatant)
        return named

    def _by_name(self) -> dict[str, Combatant]:
        return {c.name: c for c in self.fight.combatants.values() if self.is_gm or not c.hidden}


@cache
def _usual_side_words() -> dict[str, str]:
    return {fold(word): side for side in Side for word in (side, *translations(side))}


def without_number(name: str) -> str:
    """The group's name in a name such as "Ghoul 2"."""
    start, _space, last = name.rpartition(" ")
    return start if start and last.isdecimal() else name


def _pick_members(text: str, named: dict[str, list[Combatant]]) -> list[Combatant]:
    """If the text names nobody as it stands, it may be the plural of a group's name."""
    try:
        return pick(text, named, _unknown_name(text))
    except Refusal:
        groups = [members for name, members in named.items() if len(members) > 1 and _is_plural(text, name)]
        if len(groups) != 1:
            raise
        return groups[0]


def _is_plural(text: str, name: str) -> bool:
    """The ending may replace the name's last letter: wolves, гули."""
    plural, stems = fold(text), (fold(name), fold(name)[:-1])
    return any(plural == stem + ending for stem in stems for ending in _PLURAL_ENDINGS)


def _split_names(text: str, names: Iterable[str]) -> list[str]:
    """Splits a list at its commas, except those inside one of `names`. The longest name wins."""
    with_commas = {tuple(map(fold, _pieces(name))): name for name in names if "," in name or ";" in name}
    lengths = sorted(set(filter(None, map(len, with_commas))), reverse=True)
    pieces = _pieces(text)
    folded, found, start = tuple(map(fold, pieces)), [], 0
    while start < len(pieces):
        run = next((run for n in lengths if (run := folded[start : start + n]) in with_commas), None)
        found.append(with_commas[run] if run else pieces[start])
        start += len(run) if run else 1
    return found


def _pieces(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.replace(";", ",").split(","))))


def _unknown_name(text: str) -> Phrase:
    return _("Nobody in this fight is called “{name}”.", name=text[:100])
