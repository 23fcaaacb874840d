"""Who may reach a character: its owner, and the one GM whom it is shared with."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from combat.engine.state.combatant import Side
from combat.names import fold, pick
from combat.refusals import OutOfDate, Refusal
from combat.service.library.base import LibraryKey, Owner
from combat.service.library.characters import CharacterLibrary
from combat.service.requests import Request
from combat.service.storage.documents import SavedSheet
from combat.service.workers import TURNS
from combat.text import _
from combat.translation import translations
from models.rows import ShareDrop, ShareRow
from models.store import Store

MAX_PARTY = 20
NO_PARTY = _("Nobody has shared a character with you. A player does that with `/character share`.")


class Member(NamedTuple):
    """A character that the caller may reach. Its label tells it from any other of the same name."""

    label: str
    owner: Owner
    key: LibraryKey
    shared: bool = False  # with the caller


class Loaded(NamedTuple):
    member: Member
    saved: SavedSheet
    version: int


class Parties:
    def __init__(self, store: Store, characters: CharacterLibrary) -> None:
        self._store, self._characters = store, characters

    async def share(self, request: Request, character: SavedSheet, gm: int) -> None:
        party = await self._store.shared_with(request.guild, gm)
        if len(party) >= MAX_PARTY and await self.gm_of(request, character) != gm:
            raise Refusal(
                _(
                    "A GM's party holds at most {limit} characters. `/party remove` makes room.",
                    limit=MAX_PARTY,
                )
            )
        await self._store.commit(ShareRow(*self._share_of(own_member(request, character)), gm))

    async def stop_sharing(self, member: Member) -> None:
        await self._store.commit(self._share_of(member))

    async def gm_of(self, request: Request, character: SavedSheet) -> int | None:
        return await self._store.gm_of_record(*self._share_of(own_member(request, character)))

    async def reachable(self, request: Request) -> list[Member]:
        """The caller's party in alphabetical order, and then their own other characters."""
        own = {
            LibraryKey.of(*entry): label for label, entry in (await self._characters.labels(request)).items()
        }
        taken, party = set(map(fold, own.values())), []
        for record in await self._store.shared_with(request.guild, request.user):
            key = LibraryKey(record.kind.partition(":")[2], record.key)
            label = (
                own.pop(key, record.name) if record.owner_id == request.user else _free(record.name, taken)
            )
            party.append(Member(label, Owner(request.guild, record.owner_id), key, shared=True))
        party.sort(key=lambda member: fold(member.label))
        return [*party, *(Member(label, Owner.of(request), key) for key, label in own.items())]

    async def party(self, request: Request, names: str = "") -> list[Member]:
        """The named characters of the caller's party, or else all of it."""
        return await party_among(await self.reachable(request), names)

    async def load(self, member: Member) -> Loaded:
        saved, version = await self._characters.versioned(member.owner, member.key)
        if saved is None:
            raise OutOfDate
        return Loaded(member, saved, version)

    def _share_of(self, member: Member) -> ShareDrop:
        return ShareDrop(*self._characters.drop(member.owner, member.key))


def own_member(request: Request, character: SavedSheet) -> Member:
    return Member(character.name, Owner.of(request), LibraryKey.of(character.ruleset, character.name))


async def party_among(reachable: Sequence[Member], names: str) -> list[Member]:
    if not (party := [member for member in reachable if member.shared]):
        raise Refusal(NO_PARTY)
    return await named(names, party) if names else party


async def named(text: str, members: list[Member]) -> list[Member]:
    """Those in a list of names with commas. The word "party" means all who are shared with the caller."""
    found = await TURNS.run(_named, text, {member.label: member for member in members})
    if len(found) > MAX_PARTY:
        raise Refusal(_("Name at most {limit} characters at a time.", limit=MAX_PARTY))
    return found


def _named(text: str, members: Mapping[str, Member]) -> list[Member]:
    party_words, labels = set(map(fold, (Side.PARTY, *translations(Side.PARTY)))), set(map(fold, members))
    pieces = [text] if fold(text) in labels else [each for each in re.split("[,;]", text) if each.strip()]
    found: list[Member] = []
    for piece in dict.fromkeys(map(str.strip, pieces or [text])):
        if fold(piece) not in party_words or fold(piece) in labels:
            unknown = _("No character of yours, or shared with you, is called “{name}”.", name=piece[:100])
            found.append(pick(piece, members, unknown))
        elif party := [member for member in members.values() if member.shared]:
            found += party
        else:
            raise Refusal(NO_PARTY)
    return list(dict.fromkeys(found))


def _free(name: str, taken: set[str]) -> str:
    """The name, with a number if it is taken. It is then taken too."""
    label, number = name, 1
    while fold(label) in taken:
        number += 1
        label = f"{name} ({number})"
    taken.add(fold(label))
    return label
