"""Bringing saved sheets into a fight, and saving characters' wounds, in the action's own transaction.

When a character joins, the combatant and the saved character get the same `link`. Any other change to the
saved character replaces its link, and the fight writes to it only while the two links match.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from combat.engine.actions import AddNpc, Join, TakeSheet
from combat.engine.events import CoreEvent
from combat.engine.questions import Choice, NeedsChoice
from combat.engine.ruleset import Offer
from combat.engine.secrets.views import NpcDetail, players_events
from combat.engine.state.combatant import Combatant, CoreCondition
from combat.engine.state.fight import Fight
from combat.names import clean, fold, nearest
from combat.refusals import OutOfDate, Refusal
from combat.rulesets import RULESETS
from combat.service.fights.history import HistoryStep, log_only_step
from combat.service.library.base import LibraryKey, Owner
from combat.service.library.characters import CharacterLibrary, carried_state_for
from combat.service.library.sheets import STAR, RatedLabel, SheetLibrary, without_star
from combat.service.requests import Request
from combat.service.storage.documents import CharacterState, SavedFight, SavedSheet, SheetChange
from combat.service.workers import TURNS
from combat.sheets.model import Sheet
from combat.sheets.rated import RatedCreatures
from combat.sheets.stats import read_sheet
from combat.text import Phrase, _, term
from combat.translation import LANGUAGES
from models.rows import RecordRow

AnyArrival: TypeAlias = Join | AddNpc | TakeSheet
_MIN_SIMILARITY = 75  # percent


class ArrivalWithSheet(NamedTuple):
    """An arrival with its saved sheet filled in, and the remark and write that go with it."""

    action: AnyArrival
    remark: Phrase | None = None
    claim: tuple[RecordRow, SheetChange] | None = None
    similar: tuple[str, ...] = ()  # the sheets that a name with no sheet may have meant

    def added_to(self, step: HistoryStep) -> HistoryStep:
        """The step with this arrival's remark, buttons and write."""
        # The remark has the real name. Adding the hidden can start a turn, and the card is then public.
        hidden = isinstance(self.action, AddNpc) and (self.action.hidden or self.action.alias)
        if self.remark and not (hidden and players_events(step.entry.events, NpcDetail.NOTHING)):
            step = _with_remark(step, self.remark)._replace(offers=self._offers(step))
        return _with_write(step, *self.claim) if self.claim else step

    def _offers(self, step: HistoryStep) -> tuple[Offer, ...]:
        """A bestiary is private, so a button that everyone sees doesn't name a saved sheet."""
        joined = [
            event.who.id for event in step.entry.events if event.who and event.kind == CoreEvent.JOINED.name
        ]
        return tuple(
            Offer(
                _("Use {sheet}", sheet=name) if name.startswith(STAR) else _("Use my saved sheet"),
                TakeSheet(first=joined[0], count=len(joined), key=LibraryKey.of("", name).key),
                serial=0,
            )
            for name in self.similar
        )


class CharacterSync:
    def __init__(self, characters: CharacterLibrary, bestiary: SheetLibrary) -> None:
        self._characters, self._bestiary = characters, bestiary

    async def source(
        self, request: Request, ruleset: str, action: AnyArrival, *, joining: bool
    ) -> ArrivalWithSheet:
        """Finds the saved or ready-made sheet for an arrival. Only a whole name matches."""
        library = self._characters if joining else self._bestiary
        if isinstance(action, TakeSheet):
            rated = library.rated(ruleset)
            labels = map(RatedLabel.of, rated.entries.values() if rated else ())
            names = chain(*await _names(library, request, ruleset), labels)
            if not (name := await TURNS.run(_name_for_key, action.key, names)):
                raise OutOfDate
        else:
            name = action.name or (await self._chosen_name(request, ruleset) if joining else "")
        if not name:
            return ArrivalWithSheet(action)
        saved_sheet, version = await library.versioned(Owner.of(request), LibraryKey.of(ruleset, name))
        if saved_sheet and joining:
            return await self._claimed(request, action, saved_sheet, version)
        if saved_sheet:
            return ArrivalWithSheet(
                _with_sheet(action, saved_sheet),
                _("{name}: a sheet from the bestiary.", name=saved_sheet.name),
            )
        if saved_sheet := await library.read_starred(request, ruleset, name):
            temporary = _(
                "{name}: a ready-made sheet, for this fight only. `/character use` keeps one.",
                name=saved_sheet.name,
            )
            return ArrivalWithSheet(
                _with_sheet(action, saved_sheet),
                temporary if joining else _("{name}: a ready-made sheet.", name=saved_sheet.name),
            )
        if action.stats and joining:
            return ArrivalWithSheet(
                action,
                _("{name}: this sheet is for this fight only. `/character save` keeps it.", name=clean(name)),
            )
        if action.stats:
            return ArrivalWithSheet(action)
        own, ready = await _names(library, request, ruleset)
        found = (
            (await TURNS.run(_similar, name, own) if own else None),
            _similar(name, ready, library.rated(ruleset)),
        )
        similar = tuple(filter(None, found))
        expected = similar or name.lstrip().startswith(STAR)
        return ArrivalWithSheet(
            action, _("{name} has no sheet.", name=clean(name)) if expected else None, similar=similar
        )

    async def link_step(self, request: Request, saved: SavedFight, combatant_id: int) -> HistoryStep:
        """Links a combatant to the character just saved from it, which gets its wounds."""
        fight, owner = saved.fight.copy(), Owner.of(request)
        if (combatant := fight.combatants.get(combatant_id)) is None:
            raise OutOfDate
        library_key = LibraryKey.of(fight.ruleset, combatant.name)
        saved_sheet, version = await self._characters.versioned(owner, library_key)
        if saved_sheet is None:
            raise OutOfDate
        carried = carried_state_for(saved_sheet.sheet, combatant, fight.ruleset, fight.clock)
        combatant.link = _new_link(request, library_key)
        state = CharacterState(carried, combatant.link, 0 if fight.ended else request.channel)
        step = log_only_step(request, replace(saved, fight=fight), CoreEvent.CHARACTER_SAVED, combatant)
        return step._replace(
            writes=(self._characters.row(owner, replace(saved_sheet, state=state), version),)
        )

    async def write_back(self, request: Request, before: Fight, step: HistoryStep) -> HistoryStep:
        """Saves the characters that have left, or all if the fight has ended. Otherwise reads nothing."""
        after = step.saved.fight
        gone = before.combatants.keys() - after.combatants.keys()
        for key in before.combatants if after.ended else gone:
            if (combatant := after.combatants.get(key) or before.combatants[key]).link:
                step = await self._release(request, step, combatant)
        return step

    async def reclaim(self, request: Request, step: HistoryStep) -> HistoryStep:
        """Links a resumed fight to its characters again, unless they have changed since."""
        for combatant in step.saved.fight.combatants.values():
            if combatant.link:
                owner, saved_sheet, version = await self._linked(request, step, combatant.link)
                if saved_sheet and saved_sheet.state.link == combatant.link:
                    reclaimed = replace(saved_sheet.state, channel=request.channel)
                    step = _with_write(step, *self._change(owner, saved_sheet, version, reclaimed))
                elif not combatant.hidden:
                    step = _with_remark(step, _changed_remark(combatant.name))
        return step

    async def retrace(self, request: Request, step: HistoryStep) -> HistoryStep:
        """Undoes or redoes a step's writes to saved characters, unless they have changed since."""
        for change in step.retraced:
            owner = Owner(request.guild, change.owner)
            library_key = LibraryKey.of(step.saved.fight.ruleset, change.name)
            saved_sheet, version = await self._characters.versioned(owner, library_key)
            if saved_sheet and saved_sheet.state == change.before:
                row = self._characters.row(owner, replace(saved_sheet, state=change.after), version)
                step = step._replace(writes=(*step.writes, row))
            else:
                step = _with_remark(step, _changed_remark(change.name))
        return step

    async def _chosen_name(self, request: Request, ruleset: str) -> str:
        names = [character.name for character in await self._characters.chosen(request, ruleset)]
        if len(names) > 1:
            why = _("Which character joins? `/character use` saves the choice.")
            raise NeedsChoice(why, Choice("name", [(name, name) for name in names]))
        return names[0] if names else ""

    async def _claimed(
        self, request: Request, action: AnyArrival, saved_sheet: SavedSheet, version: int
    ) -> ArrivalWithSheet:
        action, state = _with_sheet(action, saved_sheet), saved_sheet.state.carried
        if await self._characters.busy(saved_sheet):
            remark = _(
                "{name} is already in a fight, so this is a copy that saves nothing.", name=saved_sheet.name
            )
            return ArrivalWithSheet(replace(action, carried=state), remark)
        link = _new_link(request, LibraryKey.of(saved_sheet.ruleset, saved_sheet.name))
        dead = any(effect.name == CoreCondition.DEAD for effect in state.effects)
        return ArrivalWithSheet(
            replace(action, carried=replace(state, link=link)),
            _("{name} is dead. `/character rest` undoes that.", name=saved_sheet.name)
            if dead
            else _("{name}: a saved character.", name=saved_sheet.name),
            self._change(
                Owner.of(request), saved_sheet, version, CharacterState(state, link, request.channel)
            ),
        )

    async def _release(self, request: Request, step: HistoryStep, combatant: Combatant) -> HistoryStep:
        owner, saved_sheet, version = await self._linked(request, step, combatant.link)
        if saved_sheet and saved_sheet.state.link == combatant.link:
            answered = replace(saved_sheet, sheet=_with_answers(saved_sheet, combatant.answers.numbers))
            carried = replace(
                carried_state_for(answered.sheet, combatant, saved_sheet.ruleset, step.saved.fight.clock),
                choices=combatant.choices if combatant.answers.chose else saved_sheet.state.carried.choices,
            )
            step = _with_remark(step, _saved_remark(saved_sheet, answered))
            return _with_write(
                step, *self._change(owner, answered, version, CharacterState(carried, combatant.link))
            )
        return step if combatant.hidden else _with_remark(step, _changed_remark(combatant.name))

    async def _linked(
        self, request: Request, step: HistoryStep, link: str
    ) -> tuple[Owner, SavedSheet | None, int]:
        user, key, _joined = link.split(":")
        owner = Owner(request.guild, int(user))
        return owner, *await self._characters.versioned(owner, LibraryKey(step.saved.fight.ruleset, key))

    def _change(
        self, owner: Owner, saved_sheet: SavedSheet, version: int, to: CharacterState
    ) -> tuple[RecordRow, SheetChange]:
        row = self._characters.row(owner, replace(saved_sheet, state=to), version)
        return row, SheetChange(owner.user, saved_sheet.name, saved_sheet.state, to)


async def _names(library: SheetLibrary, request: Request, ruleset: str) -> tuple[list[str], list[str]]:
    """The user's own sheets, and the ready-made ones in every language, the user's first."""
    ready = [
        name
        for code in dict.fromkeys((request.language, *LANGUAGES))
        for name in library.ready_labels([ruleset], code)
    ]
    return (await library.names(request))[ruleset], ready


def _new_link(request: Request, library_key: LibraryKey) -> str:
    return f"{request.user}:{library_key.key}:{request.id:x}"


def _name_for_key(key: str, names: Iterable[str]) -> str:
    return next((name for name in names if LibraryKey.of("", name).key == key), "")


def _similar(query: str, names: Sequence[str], rated: RatedCreatures | None = None) -> str | None:
    """A name that is nearly the same as the query, or else one whose words include or are among its words."""
    plain = {without_star(name): name for name in reversed(names)}
    query = without_star(query)
    words = set(fold(query).split())
    overlapping = (
        name
        for name in reversed(list(plain))
        if words <= (own := set(re.findall(r"\w+", fold(name)))) or (own and own <= words)
    )
    if rated and fold(query) not in map(fold, plain) and (entry := rated.nearest(query, _MIN_SIMILARITY)):
        plain.setdefault(entry.name, f"{STAR} {entry.name}")
    return plain.get(nearest(query, plain, _MIN_SIMILARITY) or next(overlapping, ""))


def _with_sheet(action: AnyArrival, saved_sheet: SavedSheet) -> AnyArrival:
    return replace(action, name=saved_sheet.name, sheet=saved_sheet.sheet)


def _with_answers(saved_sheet: SavedSheet, answers: dict[str, int]) -> Sheet:
    """The sheet with the numbers that its owner gave when a rule asked, so that none is asked twice."""
    with suppress(Refusal):  # too long to edit
        fuller = replace(saved_sheet.sheet, numbers=answers | saved_sheet.sheet.numbers)
        return read_sheet("", RULESETS[saved_sheet.ruleset].vocabulary, fuller)
    return saved_sheet.sheet


def _saved_remark(before: SavedSheet, after: SavedSheet) -> Phrase:
    added = [
        _("{what}: {amount}", what=term(name), amount=number)
        for name, number in after.sheet.numbers.items()
        if name not in before.sheet.numbers
    ]
    if added:
        return _(
            "{name}: HP, wounds and wear are saved, and the sheet gains {numbers}.",
            name=after.name,
            numbers=added,
        )
    return _("{name}: HP, wounds and wear are saved. The sheet is unchanged.", name=after.name)


def _changed_remark(name: str) -> Phrase:
    return _("{name}: the saved character has changed since, and is left alone.", name=name)


def _with_remark(step: HistoryStep, remark: Phrase) -> HistoryStep:
    return step._replace(remarks=(*step.remarks, remark))


def _with_write(step: HistoryStep, row: RecordRow, change: SheetChange) -> HistoryStep:
    entry = replace(step.entry, sheets=(*step.entry.sheets, change))
    return step._replace(entry=entry, writes=(*step.writes, row))
