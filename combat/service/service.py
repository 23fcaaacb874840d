"""`Service`: what the cogs call to change a fight or to look at one."""

import random
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from combat.dice import Dice, Roller, RollResult, evaluate, parse
from combat.engine.actions import AnyAction, Arrival, Edit, End, Redo, Undo
from combat.engine.caller import Caller
from combat.engine.events import CoreEvent, Event
from combat.engine.perform import authorise
from combat.engine.questions import Question
from combat.engine.state.fight import Fight
from combat.names import clean
from combat.refusals import NoFight, OutOfDate, Refusal
from combat.rulesets import RULESETS
from combat.service.fights import history, limits, player_undo
from combat.service.fights.channels import Channels, LoadedFight
from combat.service.fights.fight_log import FightLogs
from combat.service.fights.forecasts import Forecasts
from combat.service.fights.history import HistoryStep
from combat.service.fights.new_action import RecordedDice, take_action
from combat.service.fights.outcomes import outcome_of, view_of, view_of_actions
from combat.service.fights.own_fights import OwnFights
from combat.service.fights.reminders import Reminders
from combat.service.library.abilities import AbilityLibrary
from combat.service.library.between_fights import BetweenFights
from combat.service.library.character_sync import CharacterSync
from combat.service.library.characters import CharacterLibrary
from combat.service.library.encounters import EncounterLibrary
from combat.service.library.sheets import SheetLibrary
from combat.service.requests import Outcome, Request, View
from combat.service.settings import SettingsStore
from combat.service.storage.documents import (
    ActionDraft,
    SavedAbility,
    SavedEncounter,
    SavedSheet,
    ServerSettings,
    encode,
    encode_fight,
)
from combat.service.storage.drafts import Drafts
from combat.service.storage.erasure import Erasure
from combat.service.workers import TURNS
from combat.text import _
from models.errors import Conflict, Duplicate
from models.rows import DraftDrop, FightRow, LogRow, Write
from models.store import Store

_ATTEMPTS = 20  # one fails only when another process has saved an action first
_FEW_EVENTS = 200


class _Open(NamedTuple):
    fight: Fight


class _Resume(NamedTuple):
    pass


class _HandOver(NamedTuple):
    user: int


class _Link(NamedTuple):
    combatant: int


_Change = _Open | _Resume | _HandOver | _Link | AnyAction  # everything that `Service._save` can do to a fight


def _fair_die(sides: int) -> int:
    return random.randint(1, sides)


class Service:
    def __init__(self, store: Store, roller: Roller = _fair_die) -> None:
        self._store, self._roller = store, roller
        self.channels = Channels(store)
        self.settings = SettingsStore(store)
        self.own_fights = OwnFights(store, self.channels)
        self.drafts = Drafts(store)
        self.abilities = AbilityLibrary(store, "ability", SavedAbility, limit=200)
        self.characters = CharacterLibrary(
            store, "character", SavedSheet, limit=100, abilities=self.abilities
        )
        self.bestiary = SheetLibrary(store, "creature", SavedSheet, limit=5000, abilities=self.abilities)
        self.encounters = EncounterLibrary(store, "encounter", SavedEncounter, limit=200)
        self.fight_logs = FightLogs(store, self.channels, self.settings)
        self.forecasts = Forecasts(roller)
        self.reminders = Reminders(store, self.channels, self.settings)
        self.erasure = Erasure(
            store, self.channels, (self.characters, self.bestiary, self.encounters, self.abilities)
        )
        self.between_fights = BetweenFights(store, self.characters, self.channels, self.settings, roller)
        self.parties = self.between_fights.parties
        self._character_sync = CharacterSync(self.characters, self.bestiary)

    async def start(self, request: Request, ruleset: str, name: str = "", language: str = "") -> Outcome:
        settings = await self.settings.of(request.guild)
        if (key := ruleset or settings.ruleset) not in RULESETS:
            raise Refusal(_("Choose a ruleset. `/settings` can give this server a default one."))
        language = language or settings.language or request.language
        return await self.open(request, Fight(0, key, 0, name and clean(name), language))

    async def require_may_open(self, request: Request) -> None:
        await self.settings.require_may_run_fights(request)
        if not await self.channels.is_stale(latest := await self.channels.load(request.channel)):
            _require_none_open(latest)
        await limits.require_room_for_fight(self._store, request.guild, request.user)

    async def open(self, request: Request, fight: Fight) -> Outcome:
        """Opens a new fight, or an imported one, with the caller as its GM."""
        await self.require_may_open(request)
        return await self._save(request, _Open(replace(fight, id=request.id, gm=request.user)))

    async def act(self, request: Request, action: AnyAction) -> Outcome:
        """Takes an action and saves it. If it raises a `Refusal` or a `Question`, nothing has changed."""
        return await self._save(request, action)

    async def resume(self, request: Request) -> Outcome:
        """Reopens the request's fight and moves it to this channel, or else the caller's last one here."""
        return await self._save(request, _Resume())

    async def hand_over(self, request: Request, user: int) -> Outcome:
        """Makes `user` the GM."""
        return (await self._save(request, _HandOver(user)))._replace(pings=[user])

    async def link_character(self, request: Request, combatant: int) -> None:
        """After the caller has saved their combatant as a new character: this fight's wounds go with it."""
        await self._save(request, _Link(combatant))

    async def view(self, request: Request, *, even_ended: bool = False, public: bool = False) -> View:
        """The channel's fight as the caller may know it, or as everyone may. It takes no lock."""
        loaded = _require_fight(request, await self.channels.load(request.channel), even_ended=even_ended)
        settings = await self.settings.of(request.guild)
        return view_of(loaded, [], settings, gm=not public and request.user == loaded.fight.gm)

    async def view_any(self, request: Request) -> View:
        """As `view`, for any fight of this channel or of the caller's, ended or not."""
        return (await self.fight_logs.log(request)).view

    async def view_entries(self, request: Request, first: int, last: int) -> View:
        """The events of a run of log entries, as the caller may know them."""
        loaded, settings = await self.channels.find(request), await self.settings.of(request.guild)
        actions = await history.read_actions(self._store, loaded.row.id, first, last)
        gm = request.user == loaded.fight.gm
        if sum(map(len, actions)) <= _FEW_EVENTS:
            return view_of_actions(loaded, actions, settings, gm=gm)
        return await TURNS.run(view_of_actions, loaded, actions, settings, gm=gm)

    async def last_action(self, request: Request) -> tuple[int, View]:
        """The log entry of the caller's last action, and that action as everyone may know it."""
        loaded = _require_fight(request, await self.channels.load(request.channel), even_ended=True)
        key, entry = await player_undo.last_action_of(self._store, loaded, request.user)
        settings = await self.settings.of(request.guild)
        return key, await TURNS.run(view_of, loaded, entry.events, settings, gm=False)

    async def ruleset_here(self, request: Request) -> str:
        """The ruleset of the channel's open fight, or else the server's default, if it has one."""
        loaded = await self.channels.load(request.channel)
        if loaded and not loaded.fight.ended:
            return loaded.fight.ruleset
        return (await self.settings.of(request.guild)).ruleset

    async def takes_part(self, request: Request) -> bool:
        """Whether the caller is the GM of an open fight here, or has a combatant in it."""
        loaded = await self.channels.load(request.channel)
        if loaded is None or (fight := loaded.fight).ended:
            return False
        return request.user == fight.gm or any(c.owner == request.user for c in fight.combatants.values())

    def roll(self, text: str) -> tuple[RollResult, str]:
        expression = parse(text)
        return evaluate(expression.tree, Dice(self._roller)), expression.label

    async def _save(self, request: Request, change: _Change) -> Outcome:
        """Loads, changes and commits under the channel's lock, and starts again if another process won."""
        settings = await self.settings.of(request.guild)
        async with self.channels.lock(request.channel):
            for _attempt in range(_ATTEMPTS):
                latest = await self.channels.load(request.channel)
                try:
                    before, step = await self._apply(request, change, latest, settings)
                    if before and before.fight.ended and not step.saved.fight.ended:
                        await self.settings.require_may_run_fights(request)
                    after = await self._commit(request, before, step, settings)
                    if len(step.entry.events) <= _FEW_EVENTS:
                        return outcome_of(request, before, after, step, settings)
                    return await TURNS.run(outcome_of, request, before, after, step, settings)
                except Duplicate:
                    raise Refusal(_("That has already been done.")) from None
                except Conflict:
                    self.channels.forget(request.channel)
                except (Refusal, Question):  # these stand only if they were about the current fight
                    if not await self.channels.is_stale(latest):
                        raise
        raise Refusal(_("The fight is too busy just now. Try again."))

    async def _apply(
        self, request: Request, change: _Change, latest: LoadedFight | None, settings: ServerSettings
    ) -> tuple[LoadedFight | None, HistoryStep]:
        """From the channel's latest fight: the fight that is changed (none for a new one), and the step."""
        match change:
            case _Open(fight):
                _require_none_open(latest)
                return None, history.opening_step(request, fight)
            case _Resume():
                _require_none_open(latest)
                loaded = await self._to_resume(request, latest)
                return loaded, await self._resume_step(request, loaded)
            case _HandOver(user):
                loaded = _require_fight(request, latest, even_ended=True)
                return loaded, await self._hand_over_step(request, loaded, user)
            case _Link(combatant):
                loaded = _require_fight(request, latest, even_ended=True)
                return loaded, await self._character_sync.link_step(request, loaded.saved, combatant)
            case Undo() | Redo():
                loaded = _require_fight(request, latest, even_ended=True)
                return loaded, await self._undo_or_redo_step(
                    request, _caller(request, settings), loaded, change
                )
            case _:
                loaded = _require_fight(request, latest, even_ended=False)
                return loaded, await self._action_step(request, _caller(request, settings), loaded, change)

    async def _action_step(
        self, request: Request, caller: Caller, loaded: LoadedFight, action: AnyAction
    ) -> HistoryStep:
        if not isinstance(action, End):
            limits.require_room_in_log(loaded.row)
        if isinstance(action, Arrival | Edit) and action.stats:
            caller = caller._replace(abilities=await self.abilities.by_name(request, loaded.fight.ruleset))
        dice = RecordedDice(self._roller)
        step = await take_action(self._character_sync, dice, request, caller, loaded, action)
        events = step.entry.events
        if not dice.faces and request.user != loaded.fight.gm and len(events) <= _FEW_EVENTS:
            step = step._replace(entry=replace(step.entry, harmless=player_undo.is_harmless(events)))
        if request.draft:
            # Refuses if another click used the draft while this one waited for the lock.
            await self.drafts.read(request, ActionDraft)
            step = step._replace(writes=(*step.writes, DraftDrop(request.draft)))
        return step

    async def _undo_or_redo_step(
        self, request: Request, caller: Caller, loaded: LoadedFight, action: Undo | Redo
    ) -> HistoryStep:
        limits.require_room_in_log(loaded.row)
        authorise(loaded.fight, caller, action)
        if isinstance(action, Undo):
            await player_undo.require_may_undo(self._store, loaded, request.user, action.entry)
            step = await history.undo_step(self._store, request, loaded)
        else:
            step = await history.redo_step(self._store, request, loaded)
        return await self._character_sync.retrace(request, step)

    async def _to_resume(self, request: Request, latest: LoadedFight | None) -> LoadedFight:
        if request.fight:
            return await self.channels.find(request)
        if latest is None:
            raise Refusal(_("There is no ended fight here to resume."))
        if latest.fight.gm != request.user and (own := await self.own_fights.last_here(request)):
            return await self.channels.find(request._replace(fight=own.id))
        return latest

    async def _resume_step(self, request: Request, loaded: LoadedFight) -> HistoryStep:
        if request.user != loaded.fight.gm:
            raise Refusal(_("Only the GM can do that."))
        if not loaded.fight.ended:
            raise Refusal(_("That fight is still open, in another channel."))
        limits.require_room_in_log(loaded.row)
        resumed = replace(loaded.fight, ended=False)
        step = history.action_step(request, loaded.saved, resumed, [Event(CoreEvent.RESUMED.name)])
        return await self._character_sync.reclaim(request, step)

    async def _hand_over_step(self, request: Request, loaded: LoadedFight, user: int) -> HistoryStep:
        if request.user != loaded.fight.gm and not await self.settings.is_trusted(request):
            raise Refusal(_("Only the GM, or someone with Manage Server, can change who is GM."))
        if user != loaded.fight.gm:
            await limits.require_room_for_fight(self._store, request.guild, user)
        saved = copy(loaded.saved)
        saved.fight = replace(saved.fight, gm=user)
        return history.log_only_step(request, saved, CoreEvent.NEW_GM)

    async def _commit(
        self, request: Request, before: LoadedFight | None, step: HistoryStep, settings: ServerSettings
    ) -> LoadedFight:
        fight, version = step.saved.fight, before.row.version + 1 if before else 1
        waits = settings.reminder_hours and fight.turn and not fight.ended
        unchanged = before.unchanged_in(fight) if before else []
        reused = {key: before.encoded[key] for key in unchanged} if before and before.encoded else {}
        document, size, encoded = encode_fight(step.saved, reused)
        entry = encode(step.stored_entry)
        # Ending, undoing and handing over have to work in a fight of any size.
        if step.live and not fight.ended and (before is None or before.fight.gm == fight.gm):
            limits.require_fight_fits(size, before.size if before else 0)
        writes: tuple[Write, ...] = step.writes
        if before and limits.log_is_full(before.row) and step.entry.back is None:
            entry = b""  # a step that can't be undone is allowed when the log is full, but is not logged
        else:
            writes = (LogRow(fight.id, request.id, version, step.live, entry), *writes)
        row = FightRow(
            id=fight.id,
            guild_id=request.guild,
            channel_id=request.channel,
            name=fight.name,
            open=not fight.ended,
            opened=before.row.opened if before and before.row.open else request.id,
            version=version,
            document=document,
            remind_at=request.milliseconds // 1000 + 3600 * settings.reminder_hours if waits else None,
            gm_id=fight.gm,
            log_bytes=len(entry) + (before.row.log_bytes if before else 0),
        )
        await self._store.commit(row, *writes)
        if before and before.row.channel_id != request.channel:
            self.channels.forget(before.row.channel_id)
        after = LoadedFight(row, step.saved, size, encoded)
        if before:
            after.reuse_view(before, unchanged, settings.npc_detail)
        return self.channels.keep(after)


def _caller(request: Request, settings: ServerSettings) -> Caller:
    return Caller(request.user, request.milliseconds, request.serial, settings.open_dice)


def _require_fight(request: Request, latest: LoadedFight | None, *, even_ended: bool) -> LoadedFight:
    """The channel's fight. A control that was made for another fight is out of date."""
    usable = latest is not None and (even_ended or not latest.fight.ended)
    if request.fight and not (latest and usable and latest.fight.id == request.fight):
        raise OutOfDate
    if latest is None or not usable:
        raise NoFight
    return latest


def _require_none_open(latest: LoadedFight | None) -> None:
    if latest and not latest.fight.ended:
        raise Refusal(_("This channel already has a fight. Its GM can finish it with `/combat end`."))
