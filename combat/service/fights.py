"""Authorise, apply, save, return."""

import random
from collections.abc import Awaitable, Callable
from copy import copy

from msgspec.structs import replace

from combat.dice import Dice, Roller, evaluate, parse
from combat.dice import Outcome as Rolled
from combat.engine.actions import AnyAction, Redo, Undo
from combat.engine.encounter import Encounter
from combat.engine.events import Core, Event
from combat.engine.perform import authorise, perform
from combat.engine.play import Caller
from combat.engine.questions import Asked, Choose, Fill
from combat.engine.secrecy import players_events
from combat.names import clean, pick
from combat.rulesets import RULESETS
from combat.service import steps
from combat.service.channels import Channels, Loaded
from combat.service.documents import Draft, Saved, ServerSettings, decode, encode
from combat.service.messages import Outcome, Request, View
from combat.service.servers import Servers
from combat.service.steps import Step
from combat.words import Refusal, _
from models.errors import Conflict, Duplicate
from models.rows import DraftDrop, DraftRow, FightRow, LogRow
from models.store import Store

# From the channel's latest fight, the one to change (none for a new one) and the change.
Change = Callable[[Loaded | None], Awaitable[tuple[Loaded | None, Step]]]
_ATTEMPTS = 20  # each that fails means another process got an action in


def _fair_die(sides: int) -> int:
    return random.randint(1, sides)


class Service:
    def __init__(self, store: Store, roller: Roller = _fair_die) -> None:
        self._store, self._roller = store, roller
        self.channels = Channels(store)
        self.servers = Servers(store)

    async def start(self, request: Request, ruleset: str, name: str = "", language: str = "") -> Outcome:
        settings = await self.servers.settings(request.guild)
        if not await self.servers.may_run_fights(request):
            raise Refusal(_("On this server, only those with the GM role can do that."))
        if (key := ruleset or settings.ruleset) not in RULESETS:
            raise Refusal(_("Choose a ruleset. `/settings` can give this server a default one."))
        language = language or settings.language or request.language
        fight = Encounter(request.id, key, request.user, name and clean(name), language)

        async def change(latest: Loaded | None) -> tuple[None, Step]:
            _require_none_open(latest)
            return None, steps.noted(request, Saved(fight=fight), Core.STARTED)

        return await self._save(request, change)

    async def act(self, request: Request, action: AnyAction) -> Outcome:
        settings = await self.servers.settings(request.guild)
        caller = Caller(
            request.user, request.milliseconds, request.serial, settings.open_dice, request.spellings
        )

        async def change(latest: Loaded | None) -> tuple[Loaded, Step]:
            retracing = isinstance(action, Undo | Redo)
            loaded = _addressed(request, latest, even_ended=retracing)
            if retracing:
                authorise(loaded.fight, caller, action)
                retrace = steps.undone if isinstance(action, Undo) else steps.redone
                return loaded, await retrace(self._store, request, loaded)
            step = steps.done(
                request, loaded.saved, *perform(loaded.fight, loaded.rules, caller, action, self._roller)
            )
            if request.draft:  # it may have been used while this waited for the lock
                await self.draft(request)
                step = step._replace(writes=(DraftDrop(request.draft),))
            return loaded, step

        return await self._save(request, change)

    async def resume(self, request: Request, name: str = "") -> Outcome:
        async def change(latest: Loaded | None) -> tuple[Loaded, Step]:
            _require_none_open(latest)
            loaded = await self._ended(request, name) if name else latest
            if loaded is None:
                raise Refusal(_("There is no ended fight here to resume."))
            if request.user != loaded.fight.gm:
                raise Refusal(_("Only the GM can do that."))
            return loaded, steps.done(
                request, loaded.saved, replace(loaded.fight, ended=False), [Event(Core.RESUMED.name)]
            )

        return await self._save(request, change)

    async def hand_over(self, request: Request, user: int) -> Outcome:
        trusted = await self.servers.is_trusted(request)

        async def change(latest: Loaded | None) -> tuple[Loaded, Step]:
            loaded = _addressed(request, latest, even_ended=True)
            if not trusted and request.user != loaded.fight.gm:
                raise Refusal(_("Only the GM, or someone with Manage Server, can change who is GM."))
            saved = copy(loaded.saved)
            saved.fight = replace(saved.fight, gm=user)
            return loaded, steps.noted(request, saved, Core.NEW_GM)

        return (await self._save(request, change))._replace(pings=[user])

    async def look(self, request: Request, *, even_ended: bool = False, public: bool = False) -> View:
        """The channel's fight as the caller may know it, or as everyone may. It takes no lock."""
        loaded = _addressed(request, await self.channels.load(request.channel), even_ended=even_ended)
        settings = await self.servers.settings(request.guild)
        return _view(loaded, [], settings, gm=not public and request.user == loaded.fight.gm)

    async def details(self, request: Request, entry: int) -> View:
        row = await self._store.fight(request.fight)
        if row is None or row.channel_id != request.channel:
            raise Refusal(_("This card is out of date."))
        loaded, events = Loaded.of(row), (await steps.read_entry(self._store, row.id, entry)).events
        return _view(
            loaded, events, await self.servers.settings(request.guild), gm=request.user == loaded.fight.gm
        )

    async def ended_names(self, request: Request) -> list[str]:
        return [name for _id, name in await self._store.ended_fights(request.channel) if name]

    async def keep_draft(self, request: Request, action: AnyAction) -> int:
        document = encode(Draft(action=action))
        await self._store.commit(
            DraftRow(request.id, request.guild, request.user, request.milliseconds // 1000, document)
        )
        return request.id

    async def draft(self, request: Request) -> AnyAction:
        row = await self._store.draft(request.draft)
        if row is None or row.owner_id != request.user:
            raise Refusal(_("This card is out of date."))
        return decode(row.document, Draft).action

    def roll(self, text: str) -> tuple[Rolled, str]:
        expression = parse(text)
        return evaluate(expression.tree, Dice(self._roller)), expression.label

    async def _ended(self, request: Request, name: str) -> Loaded | None:
        named = {name: key for key, name in reversed(await self._store.ended_fights(request.channel)) if name}
        row = await self._store.fight(
            pick(name, named, _("No ended fight here is called “{name}”.", name=name[:100]))
        )
        return row and Loaded.of(row)

    async def _save(self, request: Request, change: Change) -> Outcome:
        """The lock covers load, apply and commit. The version check is for a second process."""
        settings = await self.servers.settings(request.guild)
        async with self.channels.lock(request.channel):
            for _attempt in range(_ATTEMPTS):
                latest = await self.channels.load(request.channel)
                try:
                    before, step = await change(latest)
                    return _outcome(
                        request, before, await self._commit(request, before, step, settings), step, settings
                    )
                except Duplicate:
                    raise Refusal(_("That has already been done.")) from None
                except Conflict:
                    self.channels.forget(request.channel)
                except Refusal as refusal:
                    if isinstance(refusal, Choose | Fill) or not await self.channels.is_stale(latest):
                        raise
        raise Refusal(_("The fight is too busy just now. Try again."))

    async def _commit(
        self, request: Request, before: Loaded | None, step: Step, settings: ServerSettings
    ) -> Loaded:
        fight = step.saved.fight
        waits = settings.reminder_hours and fight.turn and not fight.ended
        row = FightRow(
            id=fight.id,
            guild_id=request.guild,
            channel_id=request.channel,
            name=fight.name,
            open=not fight.ended,
            opened=before.row.opened if before and before.row.open else request.id,
            version=before.row.version + 1 if before else 1,
            document=encode(step.saved),
            remind_at=request.milliseconds // 1000 + 3600 * settings.reminder_hours if waits else None,
        )
        await self._store.commit(
            row, LogRow(fight.id, request.id, row.version, step.live, encode(step.entry)), *step.writes
        )
        self.channels.keep(loaded := Loaded.of(row, step.saved))
        return loaded


def _addressed(request: Request, latest: Loaded | None, *, even_ended: bool) -> Loaded:
    there = latest is not None and (even_ended or not latest.fight.ended)
    if request.fight and not (latest and there and latest.fight.id == request.fight):
        raise Refusal(_("This card is out of date."))
    if latest is None or not there:
        raise Refusal(_("There is no fight in this channel. Start one with `/combat start`."))
    return latest


def _require_none_open(latest: Loaded | None) -> None:
    if latest and not latest.fight.ended:
        raise Refusal(_("This channel already has a fight. Its GM can finish it with `/combat end`."))


def _view(loaded: Loaded, events: list[Event], settings: ServerSettings, *, gm: bool) -> View:
    if gm:
        return View(loaded.fight, loaded.rules, events)
    detail = settings.npc_detail
    return View(loaded.for_players(detail), loaded.rules, players_events(events, detail))


def _outcome(
    request: Request, before: Loaded | None, after: Loaded, step: Step, settings: ServerSettings
) -> Outcome:
    fight, events = after.fight, step.entry.events
    public = _view(after, events, settings, gm=False)
    private = None if public.events else _view(after, events, settings, gm=request.user == fight.gm)
    new_turn = (
        before is None
        or before.fight.ended
        or before.for_players(settings.npc_detail).stamp != public.fight.stamp
    )
    asked = [
        decision for decision in fight.decisions if before is None or decision not in before.fight.decisions
    ]
    pings = [
        fight.gm if d.kind == Asked.NOTICED else fight.controller(fight.combatants[d.who]) for d in asked
    ]
    if new_turn and public.fight.turn and not pings:
        pings = [fight.controller(actor) for actor in fight.actors]
    return Outcome(
        request.id,
        public,
        private,
        new_turn and not fight.ended,
        [] if fight.ended else list(dict.fromkeys(pings)),
    )
