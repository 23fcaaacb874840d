"""Ada is of level 6, with a sword at +7/+2 for 1d8+3 and a bow at +5. The orc has AC 16 and an axe at +4."""

import re
from importlib.resources import files
from pathlib import Path

import pytest

from combat.d20.sheet.vocabulary import VOCABULARY
from combat.engine.abilities.prices import uses_left
from combat.engine.actions import Act, Attack, ChangePool, Check, Engage, Use
from combat.sheets.abilities.built_in import lines_by_name
from combat.sheets.grammar.abilities.writing import write_ability
from combat.sheets.stats import read_sheet
from combat.translation import LANGUAGES
from tests.combat.d20.arena import ORC, act, attack, duel, edit, lost, refusal

FEATS = lines_by_name((files("combat.d20") / "data" / "feats.txt").read_text("utf-8"))


def with_feats(*feats, hero="", orc=""):
    game = duel("; ".join(["level 6, BAB +6, Con 14, Wis 16, Cha 14", *(f"ability {f}" for f in feats)]), orc)
    edit(game, "Ada", hero)
    return game


def total(game):
    return game.roll("ATTACK_ROLL").total


def uses(game):
    return uses_left(game["Ada"], game["Ada"].sheet.abilities[0])


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_feat_prints_in_full_as_it_reads(language):
    for name in FEATS:
        [feat] = read_sheet(f"ability {name}", VOCABULARY).abilities
        line = write_ability(feat, VOCABULARY, language, in_full=True)
        assert feat.parts
        assert read_sheet(line, VOCABULARY).abilities == (feat,), line


def test_smite_good_adds_the_level_to_damage_against_the_good():
    game = with_feats("Smite Good", orc="good")
    game.do(Use(ability="Smite Good"))
    attack(game, 15, 4)
    assert (lost(game), uses(game)) == (4 + 3 + 6, 0)


def test_smite_adds_4_to_hit_and_the_level_to_damage_against_anyone():
    game = with_feats("Smite")
    game.do(Use(ability="Smite"))
    attack(game, 10, 4)
    assert (total(game), lost(game), uses(game)) == (10 + 7 + 4, 4 + 3 + 6, 0)


def test_rebuke_undead_makes_them_cower():
    game = with_feats("Rebuke Undead", orc="undead, level 2")
    game.do(Use(ability="Rebuke Undead", target="Orc"), roll=[20, 6, 6])
    assert (game["Orc"].has("cowering"), uses(game)) == (True, 3 + 2 - 1)


def test_a_built_in_name_that_ends_in_a_condition_is_only_a_name():
    [spell] = read_sheet("spell Remove Paralysis", VOCABULARY).abilities
    assert (spell.name, spell.is_harmful) == ("Remove Paralysis", False)


def test_a_trait_can_be_called_a_feat():
    assert read_sheet("ability Evasion; feat Combat Reflexes", VOCABULARY).traits == (
        "evasion",
        "Combat Reflexes",
    )


def test_power_attack_is_capped_by_bab_and_remembered():
    game = with_feats("Power Attack")
    assert "from 1 to 6" in refusal(game, Use(ability="Power Attack", power=7))
    game.do(Use(ability="Power Attack", power=4))
    game.next(2)
    attack(game, 13, 5)
    assert (total(game), lost(game)) == (13 + 7 - 4, 5 + 3 + 4)


def test_combat_expertise_is_capped_at_5_and_comes_before_the_attack():
    game = with_feats("Combat Expertise")
    assert "from 1 to 5" in refusal(game, Use(ability="Combat Expertise", power=6))
    game.do(Use(ability="Combat Expertise", power=3))
    attack(game, 2)
    assert total(game) == 2 + 7 - 3
    assert "before attacking" in refusal(game, Use(ability="Combat Expertise", power=5))
    game.next()
    attack(game, 2, target="Ada")
    assert game.roll("AC").total == 18 + 3


def among_imps(*feats):
    game = with_feats(*feats)
    game.npc("Imp", "HP 1, AC 5", count=3, init=5)
    game.do(Engage(who="Ada", target="Imp"))
    return game


@pytest.mark.parametrize(
    ("feats", "fallen"), [(["Cleave"], 2), (["Great Cleave"], 3), (["Cleave", "Great Cleave"], 3)]
)
def test_cleave_is_once_a_round_and_great_cleave_goes_on(feats, fallen):
    game = among_imps(*feats)
    attack(game, *[10, 1] * fallen, target="Imp 1")
    assert sum(each.out for each in game.fight.combatants.values()) == fallen


def test_a_cleave_has_the_bonus_of_the_blow_that_felled():
    game = among_imps("Cleave")
    attack(game, 1, 10, 1, 10, 1, target="Imp 1", style="full attack", whole=True)
    assert [roll.total for roll in game.rolls("ATTACK_ROLL")] == [8, 12, 12]


def test_the_two_cleaves_give_one_attack_and_a_shot_none():
    game = among_imps("Cleave", "Great Cleave")
    attack(game, 10, 1, 1, target="Imp 1")
    assert len(game.rolls("ATTACK_ROLL")) == 2
    game = among_imps("Cleave")
    attack(game, 10, 8, target="Imp 1", weapon="bow")  # the imps are flat-footed, so it provokes nothing
    assert (game["Imp 1"].out, len(game.rolls("ATTACK_ROLL"))) == (True, 1)


@pytest.mark.parametrize(("target", "armour_class"), [("Orc", 19), ("Imp", 18)])
def test_dodge_is_against_the_last_target(target, armour_class):
    game = with_feats("Dodge")
    game.npc("Imp", ORC, init=5)
    attack(game, 2, target=target)
    game.next()
    attack(game, 2, target="Ada")
    assert game.roll("AC").total == armour_class


@pytest.mark.parametrize(
    ("action", "armour_class"), [(Act(action="move"), 22), (Act(action="trip", target="Orc"), 18)]
)
def test_mobility_is_only_for_moving(action, armour_class):
    game = with_feats("Mobility")
    game.do(Engage(who="Ada", target="Orc"))
    game.do(action)
    game.do(Attack(who="Orc", style="attack of opportunity", dice="2"))
    assert game.rolls("AC")[0].total == armour_class


@pytest.mark.parametrize(("metres", "bonus"), [(6, 1), (7, 0)])
def test_point_blank_shot(metres, bonus):
    game = with_feats("Point Blank Shot")
    attack(game, 15, 4, weapon="bow", distance=metres)
    assert (total(game), lost(game)) == (20 + bonus, 4 + bonus)


@pytest.mark.parametrize("situation", ["into melee", ""])
def test_precise_shot_only_cancels_the_penalty(situation):
    game = with_feats("Precise Shot")
    attack(game, 2, weapon="bow", situation=situation)
    assert total(game) == 7


@pytest.mark.parametrize(
    ("weapon", "style", "bonuses"),
    [("bow", "full attack", [3, 3]), ("bow", "single", [5]), ("sword", "full attack", [7, 2])],
)
def test_rapid_shot(weapon, style, bonuses):
    game = with_feats("Rapid Shot")
    game.do(Use(ability="Rapid Shot"))
    attack(game, *[2] * len(bonuses), weapon=weapon, style=style, whole=True)
    assert [roll.total - 2 for roll in game.rolls("ATTACK_ROLL")] == bonuses


def test_rage_reaches_hp_and_two_handed_damage_and_lasts_3_rounds_and_the_new_con():
    game = with_feats("Rage", hero="greatsword +9 2d6+4")
    assert uses(game) == 2
    game.do(Use(ability="Rage"))
    assert game.fight.clock.rounds_until(game["Ada"].effects[-1].ends) == 3 + 4
    attack(game, 10, 1, 1, weapon="greatsword")
    assert (game["Ada"].hp.value, total(game), lost(game)) == (
        40 + 12,
        21,
        2 + 7,
    )  # Str +5, half as much again
    game.next(2 * 7)
    assert (game["Ada"].hp.value, game["Ada"].has("fatigued")) == (40, True)


@pytest.mark.parametrize(("orc", "to_hit", "damage"), [("evil", 2, 6), ("", 0, 0)])
def test_smite_evil_is_for_one_blow(orc, to_hit, damage):
    game = with_feats("Smite Evil", orc=orc)
    game.do(Use(ability="Smite Evil"))
    attack(game, 10, 1, 15, 1, style="full attack", whole=True)
    assert [roll.total for roll in game.rolls("ATTACK_ROLL")] == [17 + to_hit, 17]
    assert (lost(game), uses(game)) == (8 + damage, 1)


def test_lay_on_hands_heals_level_times_cha_in_a_day():
    game = with_feats("Lay on Hands")
    game.do(ChangePool(target="Ada", change="-20"))
    for _use in range(2):
        game.do(Use(ability="Lay on Hands", target="Ada"))
        game.next(2)
    assert (lost(game, "Ada"), uses(game)) == (20 - 6 * 2, 0)


def test_inspire_courage():
    game = with_feats("Inspire Courage")
    game.do(Use(ability="Inspire Courage", target="party"))
    game.next(2)
    attack(game, 10, 1)
    assert (total(game), lost(game), uses(game)) == (18, 5, 5)


@pytest.mark.parametrize(("face", "stunned"), [(11, True), (12, False)])
def test_stunning_fist_is_once_a_round_at_10_and_half_the_level_and_wis(face, stunned):
    game = with_feats("Stunning Fist", hero="unarmed strike +7/+4 1d8")
    game.do(Use(ability="Stunning Fist"))
    attack(game, 15, 1, face, 15, 1, weapon="unarmed", style="full attack", whole=True)  # Fort +4, DC 16
    assert (game["Orc"].has("stunned"), uses(game)) == (stunned, 5)


def test_combat_casting():
    game = with_feats("Combat Casting")
    game.do(Check(what="Concentration", who="Ada"), roll=[10])
    assert game.roll("CHECK").total == 14


UNDEAD = {"Bones": "level 3", "Ghast": "level 2, turn resistance 2", "Wight": "level 7", "Zombie": "level 4"}


@pytest.mark.parametrize(
    ("faces", "dead", "turned"),
    [
        ((11, 6, 6), ["Bones"], ["Ghast", "Wight", "Zombie"]),  # 13: up to 7 HD, and 20 in all
        ((10, 6, 6), ["Bones"], ["Ghast", "Zombie"]),  # 12: up to 6 HD
        ((11, 1, 1), ["Bones"], ["Ghast"]),  # 10 HD in all
        ((1, 6, 6), ["Bones"], []),  # 3: up to 3 HD
    ],
)
def test_turning(faces, dead, turned):
    game = with_feats("Turn Undead")
    for place, (name, stats) in enumerate(UNDEAD.items()):
        game.npc(name, f"HP 9, undead, {stats}", init=9 - place)
    game.do(Use(ability="Turn Undead", target="enemies"), roll=faces)
    assert [c.name for c in game.fight.order() if c.out] == dead
    assert [c.name for c in game.fight.order() if c.has("turned") and not c.out] == turned
    assert uses(game) == 3 + 2 - 1


def test_the_turned_can_only_flee():
    game = with_feats("Turn Undead", orc="undead, level 4")
    game.do(Use(ability="Turn Undead", target="Orc"), roll=[10, 1, 1])
    game.next()
    assert "turned" in refusal(game, Attack(target="Ada"))
    act(game, "run")
    assert game["Orc"].has("running")


@pytest.mark.parametrize(("change", "dies"), [("", True), (": 1/day", True), (": range 90m", False)])
def test_only_an_unchanged_built_in_kills_for_a_player(change, dies):
    game = with_feats(f"Turn Undead{change}", orc="undead, level 1")
    game.do(Use(ability="Turn Undead", target="Orc"), roll=[10, 1, 1])
    assert (game["Orc"].out, "LEFT_TO_GM" in game.event_kinds) == (dies, not dies)


def test_the_manual_names_every_feat_and_its_examples_are_read():
    page = (Path(__file__).parents[3] / "docs" / "d20.md").read_text("utf-8")
    assert [name for name in FEATS if name not in page] == []
    for block in re.findall(r"```\n(.*?)```", page, re.DOTALL):
        assert read_sheet(block, VOCABULARY).abilities
