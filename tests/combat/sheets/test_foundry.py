import json

import pytest

from cogs.language import language
from combat.sheets.abilities.model import Inflict
from combat.sheets.model import Armour, ExtraDamage, Weapon
from tests.combat.sheets.foundry import actor, effect, item, weapon


@pytest.fixture
def imported(read):
    return lambda document: read(json.dumps(document), "d20").imported[0]


def test_a_monster(imported):
    creature, damaged, left_out = imported(
        actor(
            weapon(rateOfFire=2, damageProperties={"effects": [{"name": "Bleed", "percentage": 25}]}),
            category="CursedOne",
            resistantNonSilver=True,
            armorHead=2,
            armorUpper=6,
            resistances="Slashing, gossip",
            statusEffectImmunities=["poison"],
        )
    )
    sheet = creature.sheet
    assert (creature.name, creature.ruleset, damaged) == ("Mire hag", "witcher", ())
    assert sheet.numbers == {"REF": 7, "BODY": 8, "HP": 45, "STA": 30, "Small Blades": 4} | {
        "Sailing": 2,
        "SP head": 2,
        "SP torso": 6,
        "SP arms": 6,
    }
    assert sheet.traits == ("cursed one", "resists non-silver")
    assert (sheet.resists, sheet.immune) == ({"slashing": 0}, ("poisoned",))
    assert sheet.weapons == (
        Weapon("Talons", "2d6", "Melee", strikes=2, inflicts=(Inflict("bleeding", 25),)),
    )
    assert language("en").plain(left_out[0]) == "Left out: juggling 1, resistant to gossip."


def test_a_person_strikes_fast_or_strong_and_wears_armour(imported):
    shot = {"attackOptions": ["ranged"], "rateOfFire": 0.5}
    sheet = imported(
        actor(
            weapon("Club", rateOfFire=2, damageProperties={"silverDamage": "1d6"}),
            weapon("Club", rateOfFire=None, applyMeleeBonus=False),
            weapon("Arbalest", **shot, rangedAttackSkill="crossbow", usingAmmo=True, range="60m"),
            weapon(
                "Dart", **shot, rangedAttackSkill="athletics", applyRangedMeleeBonus=True, range="Body x2m"
            ),
            item("weapon", "Bolts", isAmmo=True, quantity="12"),
            item("armor", "Cap", equipped=True, headMaxStopping=4, headStopping=1, encumb=1, slashing=True),
            item("armor", "Spare", equipped=False, headMaxStopping=9),
            item("armor", "Targe", location="Shield", reliabilityMax=8),
            category="Humanoid",
            addMeleeBonus=True,
        )
    ).creature.sheet
    assert sheet.traits == ("humanoid",)
    assert sheet.weapons == (
        Weapon("Club", "2d6", "Melee", extras=(ExtraDamage("1d6", "silver"),)),
        Weapon("Club (2)", "2d6", "Melee", traits=("no melee bonus",)),
        Weapon("Arbalest", "2d6", "Crossbow", range=60, ammunition=12),
        Weapon("Dart", "2d6", "Athletics", range=16),
        Weapon("Targe", "", "Melee", reliability=8, traits=("shield",)),
    )
    assert sheet.armour == (Armour("Cap", 4, ("head",), 1, ("slashing",)),)


def test_only_effects_in_force_count(imported):
    reflex = "stats.ref.totalModifiers"
    passed_on = [
        effect(reflex, "+1", transfer=True),
        effect("derivedStats.hp.totalModifiers", "5", transfer=True),
    ]
    numbers = imported(
        actor(
            item("race", "Odd", passed_on),
            item("alchemical", "Draught", [effect(reflex, "10", transfer=False)]),
            kind="character",
            effects=[
                effect("skills.ref.smallblades.activeEffectModifiers", "2", transfer=False),
                effect(reflex, "20", disabled=True),
            ],
        )
    ).creature.sheet.numbers
    assert (numbers["REF"], numbers["Small Blades"], numbers["HP"]) == (8, 6, 45)


@pytest.mark.parametrize(
    ("written", "stored", "damaged"),
    [("", "", 0), (None, "", 0), (4, "4", 0), ("1d6/2", "1d6/2", 0), ("3d6 2", "", 1), ("3f6", "", 1)],
)
def test_damage_as_people_enter_it(imported, written, stored, damaged):
    read = imported(actor(weapon(damage=written)))
    assert (read.creature.sheet.weapons[0].damage, len(read.damaged)) == (stored, damaged)


def test_a_bad_actor_costs_no_other(read):
    reading = read(json.dumps([actor(armorHead="thick"), 7, actor()]))
    assert len(reading.creatures) == 1
    assert len(reading.rejected) == 2
    assert "armorHead" in str(reading.rejected[0].why)


def test_effects_keyed_by_id_are_read(imported):
    bleed = {"a1": {"name": "Bleed", "percentage": 25}}
    armour = {"torso": {"stoppingPower": 2, "maxStoppingPower": 8}, "resistance": {"piercing": True}}
    read = imported(
        actor(
            weapon(damageProperties={"effects": bleed}),
            item("armor", "Coat", equipped=True, effects={"b2": {"statusEffect": "poison"}}, **armour),
        )
    )
    sheet = read.creature.sheet
    assert sheet.weapons[0].inflicts == (Inflict("bleeding", 25),)
    assert sheet.armour == (Armour("Coat", 8, ("torso",), resists=("piercing",)),)
    assert (sheet.resists, read.damaged) == ({"poisoned": 0}, ())


@pytest.mark.parametrize(
    ("document", "field"),
    [
        (actor(weapon(damageProperties={"effects": "Bleed"})), "items.system.damageProperties.effects"),
        (actor(weapon(damage={"dice": "2d6"})), "items.system.damage"),
        (actor(weapon(type="S/P")), "items.system.type"),
        (actor(immunities=["fire"]), "system.immunities"),
        (actor(skills=[1]), "system.skills"),
    ],
)
def test_a_field_of_unknown_shape_is_reported(imported, document, field):
    assert [note.blanks["field"] for note in imported(document).damaged] == [field]


@pytest.mark.parametrize("stale", [{}, {"max": 99}])
@pytest.mark.parametrize(("custom", "pools"), [(False, (40, 35, 7)), (True, (85, 20, 7))])
def test_pools_do_not_come_from_a_stored_maximum(imported, stale, custom, pools):
    stats = {key: {"unmodifiedMax": value} for key, value in (("ref", 7), ("body", 8), ("will", 7))}
    derived = {
        key: {"unmodifiedMax": value, **stale} for key, value in (("hp", 80), ("sta", 20), ("vigor", 7))
    }
    tough = effect("derivedStats.hp.totalModifiers", "5")
    document = actor(stats=stats, derivedStats=derived, customStat=custom, effects=[tough])
    numbers = imported(document).creature.sheet.numbers
    assert (numbers["HP"], numbers["STA"], numbers["Vigor"]) == pools


@pytest.mark.parametrize("flag", ["applySelf", "applyOnTarget", "applyOnHit", "applyOnDamage"])
def test_an_effect_for_later_does_not_change_its_owner(imported, flag):
    later = effect("stats.ref.totalModifiers", "-3", transfer=True, system={flag: True})
    read = imported(actor(item("weapon", "Club", [later], damage="1d6")))
    assert read.creature.sheet.numbers["REF"] == 7
    assert "Boon" in read.left_out[0].blanks["things"]


def test_changes_are_read_where_foundry_14_keeps_them(imported):
    boon = {"system": {"changes": [{"key": "system.stats.ref.totalModifiers", "type": "add", "value": 2}]}}
    assert imported(actor(effects=[boon])).creature.sheet.numbers["REF"] == 9


@pytest.mark.parametrize(
    ("document", "system"),
    [
        ({"name": "Orc", "system": {}, "_stats": {"systemId": "dnd5e"}}, "D&D 5e"),
        ({"name": "Orc", "data": {}, "flags": {"exportSource": {"system": "mothership"}}}, "mothership"),
        (actor() | {"_stats": {"exportSource": {"systemId": "cyberpunk-red-core"}}}, "Cyberpunk RED"),
        (actor(stats={"ref": {"max": 5}, "body": {"max": 5}, "cool": {"max": 5}}), "Cyberpunk"),
    ],
)
def test_another_systems_actor_is_refused_by_its_name(read, document, system):
    reading = read(json.dumps([document, actor() | {"_stats": {"systemId": "TheWitcherTRPG"}}]))
    assert [each.why.blanks["system"] for each in reading.rejected] == [system]
    assert len(reading.creatures) == 1


def test_the_report_is_in_the_games_words(imported):
    read = imported(
        actor(
            weapon(damageProperties={"bypassesWornArmor": True}),
            effects=[
                effect("emp.seduction.activeEffectModifiers", "1"),
                effect("derivedStats.hp.value", "2"),
            ],
            resistantNonMeteorite=True,
            skills={"int": {"commonsp": {"value": 8}}},
        )
    )
    assert read.creature.sheet.numbers["Common Speech"] == 8
    assert language("en").plain(read.left_out[0]) == (
        "Left out: Boon: Seduction 1, Boon: HP 2, Talons: ignores worn armour, "
        "resists all but meteorite steel."
    )
    assert "игнорирует надетую броню" in language("ru").plain(read.left_out[0])
