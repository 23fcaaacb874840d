"""What a block says beside its numbers and weapons, in the same form whatever its layout."""

import re
from typing import NamedTuple

from combat.d20.importers.statblock.attacks import AUTOMATIC
from combat.d20.importers.statblock.fields import ATTACK_FIELDS, SIZE, Block, Field
from combat.d20.importers.statblock.text import SIGNED, listed, signed

_SPELL_LIKE = re.compile(r"[_*]*Spell-Like Abilities(?: \(Sp\))?[_*]*:? *", re.IGNORECASE)
_BONUS_FEAT = re.compile(r"(?<=[a-z)])(?:B| ?\(B\)|\*+)(?= \(|$)")  # a superscript that was pasted as text


class Details(NamedTuple):
    """Lists are in the source's own words. What the block doesn't give is empty, or None."""

    size: str  # "medium"
    type: str  # "magical beast"
    subtypes: tuple[str, ...]
    challenge_rating: str  # "1/2"
    hit_dice: int | None
    base_attack: int | None
    grapple: int | None
    manoeuvres: int | None  # Pathfinder's CMB, or the one that it gives for grappling
    special_attacks: tuple[str, ...]  # with a swarm's automatic damage, as "swarm (1d6)"
    auras: tuple[str, ...]
    special_qualities: tuple[str, ...]
    feats: tuple[str, ...]
    spell_like_abilities: str
    spells: str
    prose: tuple[str, ...]


def details_of(block: Block) -> Details:
    def text(field: Field) -> str:
        return block.fields.get(field, "")

    def items(field: Field) -> tuple[str, ...]:
        return tuple(listed(text(field)))

    size_and_type, _bracket, subtypes = text(Field.TYPE).lower().partition("(")
    size = re.search(SIZE, size_and_type, re.IGNORECASE)
    base_attack, _slash, grapple = text(Field.BASE_ATTACK).rpartition("/")
    challenge = re.match(r"\d{1,3}(?:/\d{1,2})?(?![\d.])", text(Field.CHALLENGE).replace("½", "1/2"))
    grappling = re.search(rf"({SIGNED}) (?:to |when )?grappl(?:e|ing)[,;)]", text(Field.MANOEUVRES))
    automatic = (
        found[0].lower().strip()
        for field in (*ATTACK_FIELDS, Field.DAMAGE)
        for found in AUTOMATIC.finditer(text(field))
    )
    in_prose = [each[found.end() :] for each in block.prose if (found := _SPELL_LIKE.match(each))]
    return Details(
        size=re.sub(r"[- ]sized?", "", size[0]) if size else "",
        type=size_and_type[size.end() if size else 0 :].strip(" /,"),
        subtypes=tuple(each.strip() for each in re.findall(r"[^(),\s][^(),]*", subtypes)),
        challenge_rating=challenge[0] if challenge else "",
        hit_dice=_hit_dice(text(Field.HIT_DICE)),
        base_attack=_bonus(base_attack or grapple),
        grapple=_bonus(text(Field.GRAPPLE) or (grapple if base_attack else "")),
        manoeuvres=_bonus(grappling[1] if grappling else text(Field.MANOEUVRES)),
        special_attacks=tuple(dict.fromkeys((*automatic, *items(Field.SPECIAL_ATTACKS)))),
        auras=items(Field.AURA),
        special_qualities=items(Field.QUALITIES),
        feats=tuple(_BONUS_FEAT.sub("", feat.rstrip(".")) for feat in items(Field.FEATS)),
        spell_like_abilities="; ".join(filter(None, (text(Field.SPELL_LIKE), *in_prose))),
        spells=text(Field.SPELLS),
        prose=tuple(each for each in block.prose if not _SPELL_LIKE.match(each)),
    )


def _bonus(text: str) -> int | None:
    found = re.match(r"[+-]? ?\d{1,3}(?!\d)", text.strip())
    return signed(found[0]) if found else None


def _hit_dice(text: str) -> int | None:
    """`4d8+19 plus 4d12+16` is 8, and half a die counts as one."""
    if stated := re.match(r"(\d{1,3}) HD\b", text):
        return int(stated[1])
    counts = re.findall(r"(?<![\d/])(\d{1,3})(?:/\d)? ?d\d", text.replace("½", "1").replace("¼", "1"))
    return sum(map(int, counts)) or None
