"""Creature types, drains, and what follows from the numbers on a sheet."""

import pytest

from combat.engine.actions import Attack, Check, RollInitiative, Use
from tests.combat.d20.arena import attack, duel, lost, refusal

NO_NERVES = {"asleep", "paralysed", "stunned"}


@pytest.mark.parametrize(
    ("kind", "immune"),
    [
        ("undead", NO_NERVES | {"confused", "fatigued"}),
        ("construct", NO_NERVES | {"confused", "fatigued"}),
        ("dragon", {"asleep", "paralysed"}),
        ("elemental", NO_NERVES),
        ("ooze", NO_NERVES | {"confused"}),
        ("plant", NO_NERVES | {"confused"}),
        ("vermin", {"confused"}),
        ("giant", set()),
    ],
)
def test_immunities_by_type(kind, immune):
    game, conditions = duel(orc=kind), NO_NERVES | {"confused", "fatigued"}
    for condition in sorted(conditions):
        game.effect("Orc", condition)
    assert {each for each in conditions if not game["Orc"].has(each)} == immune


@pytest.mark.parametrize(("kind", "flanking"), [("plant", 2), ("ooze", 0), ("elemental", 0), ("swarm", 0)])
def test_no_criticals_or_sneak_attacks_and_for_some_no_flanking(kind, flanking):
    game = duel("sword sneak attack 2d6", kind)
    attack(game, 20, 1, situation="flanking")
    assert (game.roll("ATTACK_ROLL").total, lost(game)) == (27 + flanking, 4)


@pytest.mark.parametrize(
    ("hero", "faces", "damage"),
    [
        ("", (15, 51, 8), 0),
        ("sword enhancement 1", (15, 51, 8), 11),
        ("sword enhancement 1", (15, 50), 0),
        ("incorporeal", (6, 8), 11),  # against touch AC
    ],
)
def test_weapons_against_the_incorporeal(hero, faces, damage):
    game = duel(hero, "incorporeal")
    attack(game, *faces)
    assert lost(game) == damage


@pytest.mark.parametrize(
    ("kind", "faces", "damage"), [("fire", [50], 0), ("fire", [51], 9), ("force", [], 9)]
)
def test_spells_against_the_incorporeal(kind, faces, damage):
    game = duel(f"spell Zap: 9 {kind}", "incorporeal")
    game.do(Use(ability="Zap", target="Orc"), roll=faces)
    assert lost(game) == damage


@pytest.mark.parametrize(
    ("size", "weapon", "damage"), [("Tiny", "longsword", 4), ("Tiny", "mace", 8), ("Fine", "mace", 0)]
)
def test_weapons_against_a_swarm(size, weapon, damage):
    game = duel(f"{weapon} +7 1d8", f"swarm, {size}")
    attack(game, 15, 8, weapon=weapon)
    assert lost(game) == damage


@pytest.mark.parametrize(("whom", "damage"), [("burst 2m", 15), ("1 target", 0)])
def test_spells_against_a_swarm(whom, damage):
    game = duel(f"spell Zap: {whom}, 10 fire", "swarm")
    game.do(Use(ability="Zap", target="Orc"))
    assert lost(game) == damage


def test_a_swarm_hits_without_a_roll():
    game = duel("swarm; swarm 2d6")
    attack(game, 3, 4, weapon="swarm")
    assert lost(game) == 7


@pytest.mark.parametrize(
    ("clause", "orc", "damage"),
    [
        ("only living", "", 5),
        ("only living", "construct", 0),
        ("only Medium", "", 5),
        ("only Large or evil", "size 2", 5),
        ("up to 4 HD", "level 4", 5),
        ("up to 4 HD", "level 5", 0),
    ],
)
def test_whom_a_part_affects(clause, orc, damage):
    game = duel(f"spell Zap: {clause}, 5 damage", orc)
    game.do(Use(ability="Zap", target="Orc"))
    assert lost(game) == damage


@pytest.mark.parametrize(("faces", "damage"), [((15, 1, 15, 1, 3, 4), 2 + 16), ((15, 1, 2), 1)])
def test_a_rend_needs_both_claws(faces, damage):
    game = duel("2 claws +7 1d6; ability Rend: on 2 hits with claw, 2d6+9")
    attack(game, *faces, weapon="claws", style="full attack", whole=True)
    assert lost(game) == damage


DRAIN = "ability Drain: on hit, 2 negative levels"


def test_negative_levels_take_from_rolls_hp_and_caster_level():
    game = duel(DRAIN, "level 5; spell Zap: free action, 1 damage per level")
    attack(game, 15, 1)
    assert (game["Orc"].hp.value, game["Orc"].hp.maximum, game["Ada"].wear.temporary) == (86, 90, 10)
    game.do(Check(who="Orc", what="Fort"), roll=[10])
    assert game.roll("CHECK").total == 12
    game.next()
    game.do(Use(ability="Zap", target="Ada"))
    assert game["Ada"].wear.temporary == 10 - 3


@pytest.mark.parametrize(("orc", "dies"), [("level 2", True), ("level 3", False), ("level 2, undead", False)])
def test_as_many_negative_levels_as_levels_kill(orc, dies):
    game = duel(DRAIN, orc)
    attack(game, 15, 1)
    assert game["Orc"].out is dies


def test_con_drain_reaches_hp():
    game = duel("ability Drain: on hit, 4 Con drain", "level 5, Con 14")
    attack(game, 15, 1)
    assert (game["Orc"].hp.maximum, game["Orc"].has("ability drain")) == (90, True)


@pytest.mark.parametrize(("weapon", "most"), [("javelin +5 1d6 6m", 30), ("shortbow +5 1d6 12m", 120)])
def test_thrown_weapons_reach_5_increments_and_others_10(weapon, most):
    game, name = duel(weapon), weapon.split()[0]
    assert f"reaches {most} m" in refusal(game, Attack(target="Orc", weapon=name, distance=most + 1))
    assert attack(game, 2, weapon=name, distance=most)


@pytest.mark.parametrize(("weapon", "penalty"), [("mace +7 1d6", 4), ("sap +7 1d6 subdual", 0)])
def test_subduing_with_a_lethal_weapon(weapon, penalty):
    game = duel(weapon)
    attack(game, 2, weapon=weapon.split()[0], situation="subdual")
    assert game.roll("ATTACK_ROLL").total == 9 - penalty


@pytest.mark.parametrize(("bonus", "gain"), [("+4 armour", 0), ("+6 armour", 1), ("+2 deflection", 2)])
def test_a_bonus_does_not_add_to_the_same_part_of_ac(bonus, gain):
    game = duel(orc="armour bonus +5")
    game.effect("Orc", "Ward", modifiers=f"AC {bonus}")
    attack(game, 2)
    assert game.roll("AC").total == 16 + gain


@pytest.mark.parametrize(("weapon", "gain"), [("javelin +5 1d6 6m", 2), ("shortbow +5 1d6 12m", 0)])
def test_strength_reaches_what_is_thrown(weapon, gain):
    game = duel(weapon)
    game.effect("Ada", "Might", modifiers="Str +4")
    attack(game, 15, 1, weapon=weapon.split()[0])
    assert lost(game) == 1 + gain


def test_dex_reaches_initiative():
    game = duel()
    game.effect("Ada", "Grace", modifiers="Dex +4")
    game.do(RollInitiative(who="Ada"), roll=[10])
    assert game["Ada"].place.count == 14


@pytest.mark.parametrize(("face", "acting"), [(20, "Orc"), (21, "Ada"), (50, "Ada"), (51, "Orc")])
def test_the_confused_babble_on_21_to_50(face, acting):
    game = duel()
    game.effect("Orc", "confused")
    game.next(roll=[face])
    assert game.acting == acting
