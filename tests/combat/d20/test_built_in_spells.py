import re
from importlib.resources import files
from pathlib import Path

import pytest

from combat.d20.sheet.vocabulary import VOCABULARY
from combat.engine.abilities.aims import NeedsAim
from combat.engine.actions import CreateMap, Damage, Move, PlaceTokens, Use
from combat.sheets.abilities.built_in import lines_by_name
from combat.sheets.grammar.abilities.lines import built_in
from combat.sheets.grammar.abilities.writing import write_ability
from combat.sheets.stats import read_sheet
from tests.combat.d20.arena import attack, duel, edit, lost, refusal

SPELLS, ITEMS = (
    lines_by_name((files("combat.d20") / "data" / file).read_text("utf-8"))
    for file in ("spells.txt", "items.txt")
)
NAMED = [line.partition(":")[0] for line in (*SPELLS.values(), *ITEMS.values())]
ON_A_SHEET = 50
SCORES = "BAB +4, Str 10, Dex 14, Con 12, Int 18, Wis 10, Cha 10"


def caster(level, abilities, orc=""):
    """A spell's DC is 14 + its level, and a ranged touch is at +6. The orc doesn't threaten."""
    return duel(f"{SCORES}, humanoid, caster level {level} Int; {abilities}", f"Str 14, Con 14; {orc}")


def cast(level, name, *faces, target="Orc", orc="", **options):
    game = caster(level, f"spell {name}", orc)
    game.do(Use(ability=name, target=target, **options), roll=faces)
    return game


def on_a_map(game, orc="D5"):
    game.do(CreateMap(width=26, height=10))
    game.do(PlaceTokens(who="Ada", at="C5"))
    game.do(PlaceTokens(who="Orc", at=orc))
    return game


def test_each_prints_back_in_full():
    for name in (*SPELLS, *ITEMS):
        ability = built_in(name, VOCABULARY)
        written = write_ability(ability, VOCABULARY, "en", in_full=True)
        assert read_sheet(written, VOCABULARY).abilities == (ability,)
        assert any(ability.results), name
        assert read_sheet(f"{ability.kind} {name}", VOCABULARY).abilities == (ability,)


def test_the_manual_lists_each_by_its_level():
    page = (Path(__file__).parents[3] / "docs" / "spells.md").read_text("utf-8")
    rows = dict(re.findall(r"^\| (\d|Potion of|Oil of|Alchemy) \| (.+) \|$", page, re.MULTILINE))
    listed = {(key, name) for key, row in rows.items() for name in re.sub(r" \(.*?\)", "", row).split(", ")}
    assert {(name, int(key)) for key, name in listed if key.isdigit()} == {
        (name, built_in(name, VOCABULARY).slot) for name in SPELLS
    }
    items = {f"{key} {name}".removeprefix("Alchemy ") for key, name in listed if not key.isdigit()}
    assert items == set(ITEMS)


@pytest.mark.parametrize("with_map", [False, True])
@pytest.mark.parametrize("level", [1, 20])
def test_each_can_be_used(level, with_map):
    for first in range(0, len(NAMED), ON_A_SHEET):
        game = caster(level, "; ".join(NAMED[first : first + ON_A_SHEET]), "humanoid, level 2; remove axe")
        before = (on_a_map(game) if with_map else game).fight
        for ability in game["Ada"].sheet.abilities:
            game.fight = before
            around_user = ability.area and not ability.range and ability.area.shape not in ("cone", "line")
            on_user = ability.on_self or ability.allegiance == "allies"
            target = "" if around_user and with_map else "Ada" if on_user else "Orc"
            try:
                game.do(Use(ability=ability.name, target=target))
            except NeedsAim as preview:  # it catches Ada too
                game.do(Use(ability=ability.name, at=preview.aims[0].number))
            first_part = ability.parts[0]
            is_for_them = set(first_part.only) <= {"living"} and not (first_part.most_level and level == 1)
            assert not (is_for_them and "UNAFFECTED" in game.event_kinds), ability.name
            if level > 1 and not (game["Orc"].out or game["Ada"].out):
                game.next()  # for ticks, zones and repeated saves


@pytest.mark.parametrize(("level", "missiles"), [(1, 1), (2, 1), (3, 2), (8, 4), (9, 5), (20, 5)])
def test_magic_missile(level, missiles):
    assert lost(cast(level, "Magic Missile", *[3] * missiles)) == 4 * missiles


@pytest.mark.parametrize(("level", "save", "damage"), [(5, 14, 20), (5, 15, 10), (15, 14, 40)])
def test_fireball(level, save, damage):
    assert lost(cast(level, "Fireball", *[4] * min(level, 10), save)) == damage


@pytest.mark.parametrize(("level", "healed"), [(1, 7), (9, 11)])
def test_cure_light_wounds(level, healed):
    game = caster(level, "spell Cure Light Wounds")
    game.do(Damage(target="Ada", amount="20"))
    game.do(Use(ability="Cure Light Wounds", target="Ada"), roll=[6])
    assert lost(game, "Ada") == 20 - healed


@pytest.mark.parametrize(("maker", "healed"), [("", 10), (": caster level 9", 16)])
def test_a_potion_has_its_makers_level(maker, healed):
    game = caster(20, f"item Potion of Cure Moderate Wounds{maker}")
    game.do(Damage(target="Ada", amount="20"))
    game.do(Use(ability="Potion"), roll=[3, 4])
    assert lost(game, "Ada") == 20 - healed


def test_half_of_a_flame_strike_is_not_fire():
    assert lost(cast(9, "Flame Strike", *[2] * 9, 1, orc="immune fire")) == 8


@pytest.mark.parametrize(("level", "bonus"), [(1, 2), (5, 2), (6, 3), (18, 5), (30, 5)])
def test_shield_of_faith(level, bonus):
    [effect] = cast(level, "Shield of Faith", target="Ada")["Ada"].effects
    assert [(each.what, each.amount, each.kind) for each in effect.changes] == [("AC", bonus, "deflection")]


def test_bulls_strength_adds_to_attack_and_damage():
    game = cast(3, "Bull's Strength", target="Ada")
    game.next(2)
    attack(game, 7, 5)  # 7 + 7 + 2 reaches AC 16
    assert lost(game) == 5 + 3 + 2


def test_acid_arrow_burns_a_round_for_each_three_levels():
    game = caster(6, "spell Acid Arrow")
    game.do(Use(ability="Acid Arrow", target="Orc"), roll=[7, 1, 1])
    for _round in range(2):
        game.next(roll=[2, 2])
        game.next()
    game.next()
    assert lost(game) == 2 + 4 + 4


@pytest.mark.parametrize(("level", "left"), [(5, 30), (12, 90)])
def test_protection_from_fire(level, left):
    game = cast(level, "Protection from Fire", target="Ada")
    game.do(Damage(target="Ada", amount="30 fire"))
    assert (lost(game, "Ada"), game["Ada"].effects[0].pool) == (0, left)


@pytest.mark.parametrize(("save", "stunned"), [(11, True), (12, False)])
def test_sound_burst_hurts_whatever_the_save(save, stunned):
    game = cast(3, "Sound Burst", 5, save)
    assert (lost(game), game["Orc"].has("stunned")) == (5, stunned)


def test_disintegrate_deals_less_on_a_save():
    assert lost(cast(11, "Disintegrate", 10, 16, *[1] * 5)) == 5


def test_close_range_grows_every_second_level():
    game = on_a_map(caster(5, "spell Ray of Frost"), orc="K5")
    assert "7 m" in refusal(game, Use(ability="Ray of Frost", target="Orc"))
    edit(game, "Ada", "caster level 6 Int")
    game.do(Use(ability="Ray of Frost", target="Orc"), roll=[7, 3])
    assert lost(game) == 3


def test_a_web_holds_fast():
    game = on_a_map(caster(3, "spell Web"), orc="M5")
    game.do(Use(ability="Web", target="Orc"), roll=[1])
    game.next()
    assert game["Orc"].has("entangled")
    assert refusal(game, Move(to="O5"))


@pytest.mark.parametrize(("kind", "held"), [("", True), ("undead", False), ("giant", False)])
def test_hold_person(kind, held):
    assert cast(3, "Hold Person", *[15] * held, orc=kind)["Orc"].has("paralysed") == held


def test_true_strike_is_for_one_attack():
    game = cast(1, "True Strike", target="")
    game.next(2)
    attack(game, 2, 5)
    assert (lost(game), list(game["Ada"].effects)) == (8, [])


@pytest.mark.parametrize(("name", "stays"), [("Invisibility", False), ("Greater Invisibility", True)])
def test_invisibility(name, stays):
    game = cast(7, name, target="Ada")
    game.next(2)
    attack(game, 1)
    assert game["Ada"].has("invisible") == stays


@pytest.mark.parametrize(("hit_dice", "asleep"), [(4, True), (5, False)])
def test_sleep(hit_dice, asleep):
    assert cast(1, "Sleep", *[1] * asleep, orc=f"level {hit_dice}")["Orc"].has("asleep") == asleep


def test_finger_of_death():
    assert cast(13, "Finger of Death", 16)["Orc"].has("dead")
    assert lost(cast(13, "Finger of Death", 17, 1, 2, 3)) == 6 + 13


@pytest.mark.parametrize(("chance", "damage"), [(20, 0), (21, 8)])
def test_blur(chance, damage):
    game = cast(3, "Blur")
    game.next(2)
    attack(game, 15, chance, *[5] * bool(damage))
    assert lost(game) == damage
