"""Actions on saved characters while no fight is open, and taking the last one back."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from combat.dice.source import Roller
from combat.engine.actions import Act, AddEffect, AnyAction, ChangePool, Check, RemoveEffect, Rest, Use
from combat.engine.caller import Caller
from combat.engine.campaign.carrying import carried_state
from combat.engine.campaign.small_fight import Character, NumberMissing, perform_between_fights, small_fight
from combat.engine.questions import Choice, NeedsChoice
from combat.engine.state.combatant import CarriedState, Side
from combat.refusals import Refusal
from combat.rulesets import RULESETS
from combat.service.fights.channels import Channels
from combat.service.library.base import CHANGED_MEANWHILE, LibraryKey
from combat.service.library.characters import NO_CHARACTERS, CharacterLibrary
from combat.service.library.parties import Loaded, Member, Parties, named
from combat.service.requests import Request, View
from combat.service.settings import SettingsStore
from combat.service.storage.documents import CharacterState, LastChange, SavedSheet
from combat.service.workers import TURNS
from combat.sheets.model import NO_SHEET
from combat.text import Phrase, _
from models.errors import Conflict
from models.rows import DraftDrop, Write
from models.store import Store

CharacterAction: TypeAlias = ChangePool | AddEffect | RemoveEffect | Use | Act | Check


class Result(NamedTuple):
    """An action that has been saved."""

    views: list[View]  # one for each game
    private: bool  # it shows a character of someone else's
    left_out: list[Phrase]  # why some didn't roll a check


class _Played(NamedTuple):
    view: View
    changed: list[tuple[Loaded, CarriedState]]
    left_out: list[Phrase]


class BetweenFights:
    def __init__(
        self,
        store: Store,
        characters: CharacterLibrary,
        channels: Channels,
        settings: SettingsStore,
        roller: Roller,
    ) -> None:
        self._store, self._characters, self._channels = store, characters, channels
        self._settings, self._roller = settings, roller
        self.parties = Parties(store, characters)

    async def applies(self, request: Request) -> bool:
        """Whether no fight is open here, and the caller has a character to act on."""
        loaded = await self._channels.load(request.channel)
        return not (loaded and not loaded.fight.ended) and bool(await self.parties.reachable(request))

    async def act(self, request: Request, action: CharacterAction) -> Result:
        """Finds the characters that the action names."""
        members = await self.parties.reachable(request)
        if isinstance(action, ChangePool | AddEffect | RemoveEffect):
            return await self.act_on(request, action, await named(str(action.target), members))
        actors = (
            await named(str(action.who), members) if action.who else [await self._actor(request, members)]
        )
        if isinstance(action, Check):
            return await self.act_on(request, action, actors)
        if len(actors) > 1:
            raise _ask(_("Who does this?"), "who", actors)
        return await self._take_turn(request, action, actors[0], members)

    async def act_on(
        self,
        request: Request,
        action: CharacterAction | Rest,
        members: Sequence[Member],
        *,
        even_if_busy: bool = False,
    ) -> Result:
        """`even_if_busy` frees a character from its fight, which then no longer writes back to it."""
        return await self._play(request, action, members, members, even_if_busy=even_if_busy)

    async def view(self, request: Request, name: str) -> View:
        """For suggestions: the named or chosen character in full, and the caller's others by name only."""
        members = await self.parties.reachable(request)
        try:
            first = (await named(name, members))[0] if name else await self._actor(request, members)
        except (Refusal, NeedsChoice):
            if not members:
                raise Refusal(NO_CHARACTERS) from None
            first = members[0]
        rules = RULESETS[first.key.ruleset]
        others = (Character(each.label, None, NO_SHEET, CarriedState()) for each in members if each != first)
        characters = [_character(await self.parties.load(first)), *others]
        return View(await TURNS.run(small_fight, rules, characters, request.user), rules, [])

    async def undo(self, request: Request) -> list[Loaded]:
        """Takes back the caller's last change in this channel, and returns its characters as they are now.

        There are none if there is no such change, or if the caller has ended a fight here since.
        """
        changed = [(each, last) for each in await self._all(request) if (last := _change_by(request, each))]
        newest = max((last.id for _each, last in changed), default=0)
        fight = await self._channels.load(request.channel)
        if not newest or (fight and fight.fight.gm == request.user and fight.saved.head > newest):
            return []
        changed = [(each, last) for each, last in changed if last.id == newest]
        if len(changed) < changed[0][1].characters:
            raise Refusal(
                _("That can't be undone: one of its characters has changed since, or is no longer shared.")
            )
        restored = []
        for each, last in changed:
            member = each.member
            current = await self.parties.load(member)
            if current.saved != each.saved:
                raise Refusal(CHANGED_MEANWHILE)
            restored.append(current._replace(saved=replace(each.saved, state=last.before, last_change=None)))
        await self._commit(request, restored)
        return restored

    async def _all(self, request: Request) -> list[Loaded]:
        """Every character that the caller may reach. The versions are not read."""
        own = {LibraryKey.of(each.ruleset, each.name): each for each in await self._characters.all(request)}
        return [
            Loaded(member, own[member.key], 0)
            if member.owner.user == request.user and member.key in own
            else await self.parties.load(member)
            for member in await self.parties.reachable(request)
        ]

    async def _actor(self, request: Request, members: list[Member]) -> Member:
        """The character that the caller plays. A GM who has none is asked."""
        if not members:
            raise Refusal(NO_CHARACTERS)
        own = {member.key: member for member in members if member.owner.user == request.user}
        if not own:
            raise _ask(_("Who does this?"), "who", members)
        chosen = await self._characters.find_or_chosen(request, "")
        return own[LibraryKey.of(chosen.ruleset, chosen.name)]

    async def _take_turn(
        self, request: Request, action: Use | Act, actor: Member, members: list[Member]
    ) -> Result:
        in_the_game = [member for member in members if member.key.ruleset == actor.key.ruleset]
        targets = await named(str(action.target), members) if action.target else []
        if strangers := [member.label for member in targets if member not in in_the_game]:
            raise Refusal(
                _("These are of another game than {name}: {names}.", name=actor.label, names=strangers)
            )
        if isinstance(action, Act) and len(targets) > 1:
            raise _ask(_("Choose a target."), "target", targets)
        party = [member for member in in_the_game if member.shared] if actor.shared else [actor]
        try:
            # With no target, the rules look for one in the party: a patient, or else the actor itself.
            cast = list(dict.fromkeys([actor, *(targets or party)]))
            return await self._play(request, action, cast, targets)
        except NeedsChoice as question:
            if question.choice.field not in ("target", "chosen"):
                raise
            if len(party) == 1:
                return await self._play(request, action, [actor], [actor])
            labels = [label for label, _id in question.choice.options]
            raise _ask(
                _("Choose a target."), "target", [each for each in party if each.label in labels]
            ) from None

    async def _play(
        self,
        request: Request,
        action: CharacterAction | Rest,
        cast: Sequence[Member],
        targets: Sequence[Member],
        *,
        even_if_busy: bool = False,
    ) -> Result:
        games: dict[str, list[Loaded]] = {}
        for member in cast:
            games.setdefault(member.key.ruleset, []).append(await self.parties.load(member))
        caller = Caller(request.user, open_dice=(await self._settings.of(request.guild)).open_dice)
        played, refused = list[_Played](), list[Phrase]()
        for game in games.values():
            try:
                played.append(await TURNS.run(_run_rules, caller, action, game, targets, self._roller))
            except Refusal:  # a party may be of both games, and a skill of only one
                if not isinstance(action, Check) or len(refused) + 1 == len(games):
                    raise
                refused.append(
                    _("These can't roll that: {names}.", names=[each.member.label for each in game])
                )
        changed = [change for each in played for change in each.changed]
        # A character's saved state is out of date while it is in a fight, so only a check may use it.
        for each in (each for game in games.values() for each in game):
            is_used = not isinstance(action, Check) and (each.member in targets or each.member == cast[0])
            if not even_if_busy and (is_used or any(each is other for other, _carried in changed)):
                await self._characters.require_free(each.saved)
        await self._commit(
            request,
            [
                each._replace(saved=_with_change(request, each, carried, len(changed)))
                for each, carried in changed
            ],
        )
        return Result(
            [each.view for each in played],
            private=any(member.owner.user != request.user for member in cast),
            left_out=[*refused, *(why for each in played for why in each.left_out)],
        )

    async def _commit(self, request: Request, changed: Sequence[Loaded]) -> None:
        writes: list[Write] = [
            self._characters.row(each.member.owner, each.saved, each.version) for each in changed
        ]
        if request.draft:  # so that a question is answered once
            writes.append(DraftDrop(request.draft))
        try:
            if writes:
                await self._store.commit(*writes)
        except Conflict:
            raise Refusal(CHANGED_MEANWHILE) from None


def _run_rules(
    caller: Caller,
    action: CharacterAction | Rest,
    cast: list[Loaded],
    targets: Sequence[Member],
    roller: Roller,
) -> _Played:
    """The caller has a GM's powers over a party. Whoever lacks a number is left out of a check."""
    rules = RULESETS[cast[0].member.key.ruleset]
    gm = caller.user if any(each.member.shared for each in cast) else 0
    before = small_fight(rules, list(map(_character, cast)), gm)
    ids = tuple(key for key, each in enumerate(cast, 1) if each.member in targets)
    try:
        after, events = perform_between_fights(before, rules, caller, _aimed(action, ids), roller)
    except NumberMissing as missing:
        if not isinstance(action, Check) or len(cast) == 1:
            raise
        others = _run_rules(caller, action, cast[: missing.who - 1] + cast[missing.who :], targets, roller)
        return others._replace(left_out=[missing.why, *others.left_out])
    changed = []
    for key, each in enumerate(cast, 1):
        old, new = (carried_state(fight.combatants[key], rules, fight.clock) for fight in (before, after))
        if isinstance(action, Check):  # it saves only the Luck that it spent
            new = replace(old, wear=new.wear)
        if new != old or (isinstance(action, Rest) and action.restores_everything):
            changed.append((each, new))
    return _Played(View(after, rules, events), changed, [])


def _aimed(action: CharacterAction | Rest, ids: tuple[int, ...]) -> AnyAction:
    """The action with the small fight's ids in place of names. Everyone in that fight is of the party."""
    everyone = ids[0] if len(ids) == 1 else str(Side.PARTY)
    match action:
        case Rest():
            return action
        case Check():
            return replace(action, who=everyone)
        case Use() if len(ids) > 1:
            return replace(action, who=1, target="", chosen=ids)
        case Use() | Act():
            return replace(action, who=1, target=ids[0] if ids else "")
    return replace(action, target=everyone)


def _character(loaded: Loaded) -> Character:
    member, saved, _version = loaded
    return Character(member.label, member.owner.user, saved.sheet, saved.state.carried)


def _ask(prompt: Phrase, field: str, members: Sequence[Member]) -> NeedsChoice:
    return NeedsChoice(prompt, Choice(field, [(member.label, member.label) for member in members]))


def _with_change(request: Request, loaded: Loaded, carried: CarriedState, characters: int) -> SavedSheet:
    by_owner = loaded.member.owner.user == request.user
    change = LastChange(request.id, request.channel, by_owner, characters, loaded.saved.state)
    return replace(loaded.saved, state=CharacterState(carried, str(request.id)), last_change=change)


def _change_by(request: Request, loaded: Loaded) -> LastChange | None:
    """The character's last change, if the caller made it here and nothing has happened to it since."""
    change, is_owner = loaded.saved.last_change, loaded.member.owner.user == request.user
    if change and loaded.saved.state.link == str(change.id):
        return change if (change.channel, change.by_owner) == (request.channel, is_owner) else None
    return None
