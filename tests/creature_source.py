"""Checks the built-in d20 creatures against the XML that they were transcribed from.

    python -m tests.creature_source monsters.xml

It prints each figure that a creature's source entry lacks, and the share of special attacks that can be
played. docs/creatures.md gives the method.
"""

import re
import sys
from collections import Counter
from xml.etree import ElementTree

from rapidfuzz import fuzz

from combat.d20.sheet.srd_creatures import srd_creatures

DICE = r"\d+d\d+(?:[+-]\d+)?"
RESERVED = "(?i)tanar'ri|baatezu"


def text_of(element):
    return "" if element is None else " ".join("".join(element.itertext()).split())


class Source:
    def __init__(self, monster):
        self.monster, self.text = monster, text_of(monster)
        self.name = self.row("Name")
        self.dice = {
            each.removesuffix("+0") for each in re.findall(DICE, re.sub(r"(d\d+) \+", r"\1+", self.text))
        }
        self.dcs = set(re.findall(r"DC(?: of| is)? (\d+)(?!\d| ?\+)", self.text))

    def row(self, tag):
        return text_of(self.monster.find(f".//{tag}"))

    def modifier(self, score):
        return int(self.monster.find(".//Abilities").get(score)) // 2 - 5

    def special_attacks(self):
        """The names in its line, without their figures."""
        items = re.split(r",(?![^()]*\))", self.row("SpecialAttacks"))
        return [re.sub(r"^and | [+\d].*", "", item.strip()).lower() for item in items if item.strip()]


def paired(sources):
    """Each entry with the source that has its hit points and rating, and the most similar name."""
    for entry in srd_creatures().entries.values():
        hp = re.search(r"HP (\d+)", entry.stats)[1]
        alike = [
            each
            for each in sources
            if f"({hp})" in each.row("HitDice") and each.row("ChallengeRating").split()[0] == entry.rating
        ]
        yield entry, max(alike, key=lambda each: _likeness(entry.name, each.name))


def _likeness(ours, theirs):
    ours, theirs = (re.sub(r"\W+", " ", re.sub(r"\(.*\)", "", name).lower()) for name in (ours, theirs))
    return fuzz.token_set_ratio(ours, theirs), fuzz.token_sort_ratio(ours, theirs)


def worked_out(line, source, sheet):
    """The figures of this line that follow from a rule of the source, and are not printed in it."""
    if line.startswith("spell "):
        spell = next(each for each in sheet.abilities if line.startswith(f"spell {each.name}:"))
        bases = re.findall(r"(\d+) ?\+ ?spell level", source.text) or [10 + source.modifier("Cha")]
        return {f"DC {int(base) + spell.slot}" for base in bases}
    if "Breath" in line and source.name.startswith("Hydra"):
        heads = int(source.row("Attacks").split()[0])
        return {f"{3 * heads}d6", f"DC {10 + heads // 2 + source.modifier('Con')}"}
    if source.name.startswith("Dragon:"):  # its damage line may be cut short
        damage = source.row("Damage")
        if line.startswith("crush") and damage.endswith("crush 2d8"):
            return {f"2d8+{source.modifier('Str') * 3 // 2}"}
        if ("bite" in line and "Bite 1d," in damage) or ("claws" in line and damage.endswith("claw 1d")):
            return {"1d4"}
    return set()


def figures(entry, source, sheet):
    """Each DC and roll of dice, with where it comes from."""
    for line in entry.stats.splitlines():
        for figure in re.findall(rf"DC \d+|{DICE}", line):
            printed = figure in source.dice or figure.removeprefix("DC ") in source.dcs
            ruled = figure in worked_out(line, source, sheet)
            yield figure, "printed" if printed else "worked out" if ruled else "missing"


def wrong_numbers(source, sheet):
    printed = dict(
        re.findall(
            r"(Fort|Ref|Will|Str|Dex|Con|Int|Wis|Cha) ?([+-]?\d+)",
            source.row("Saves") + source.row("Abilities"),
        )
    )
    printed["AC"] = re.match(r"\d+", source.row("ArmorClass"))[0]
    printed["Init"] = re.match(r"[+-]?\d+", source.row("Initiative"))[0]
    yield from (key for key, value in printed.items() if sheet.numbers.get(key) != int(value))
    for weapon in sheet.weapons:
        if f"{weapon.bonuses[0]:+}" not in re.findall(r"[+-]\d+", source.text):
            yield weapon.name


def state_of(attack, sheet):
    """Whether the sheet can play the attack under its name, or else names it in a note."""
    names = [each.name for each in (*sheet.abilities, *sheet.weapons)] + list(sheet.traits)
    squeezed = re.sub(RESERVED, "", attack).replace(" ", "")
    if attack in ("spell-like abilities", "psionics"):
        if any(each.kind == "spell" for each in sheet.abilities):
            return "played"
        squeezed = "spell-like"
    elif any(re.search(rf"\b{re.escape(attack)}", name.lower()) for name in names):
        return "played"
    noted = squeezed in "".join(sheet.notes).lower().replace(" ", "")
    return "noted" if noted or attack == "see text" else "missing"


def main(path):
    sources = [Source(monster) for monster in ElementTree.parse(path).iter("Monster")]
    found, attacks, faults, used = Counter(), Counter(), [], set()
    for entry, source in paired(sources):
        sheet = srd_creatures().creature(entry.name).sheet
        used.add(source.name)
        faults += [f"{entry.name}: {what} differs" for what in wrong_numbers(source, sheet)]
        checked = [(found, *each) for each in figures(entry, source, sheet)]
        checked += [(attacks, each, state_of(each, sheet)) for each in source.special_attacks()]
        for counter, what, state in checked:
            counter[state] += 1
            if state == "missing":
                faults.append(f"{entry.name}: {what} has no match")
    faults += [f"{each.name} is not built in" for each in sources if each.name not in used]
    print(*faults, f"{len(used)} creatures", f"DCs and dice: {dict(found)}", sep="\n")
    print(f"Special attacks: {dict(attacks)}, {attacks['played'] / attacks.total():.0%} played")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
