import json
import random

import pytest

from cogs.language import language
from combat.engine.actions import Use
from combat.sheets.stats import read_sheet, write_sheet
from combat.witcher.sheet.vocabulary import VOCABULARY
from tests.combat.sheets.foundry import actor, effect, item, weapon
from tests.combat.witcher.arena import BANDIT, WitcherGame

EVERY_DEFENCE = ["dodge", "reposition", "block", "parry", "parryThrown", "magicResist"]
ON_SELF, ON_TARGET = {"system": {"applySelf": True}}, {"system": {"applyOnTarget": True}}
HURTS = {"causeDamages": True, "damage": "2d6"}
SIGN = {"class": "Witcher", "staminaIsVar": True}


def spell(*effects, **system):
    return item("spell", "Hum", effects, **{"stamina": 4, "defenseOptions": EVERY_DEFENCE} | system)


def potion(*effects, name="Hum", **system):
    return item("alchemical", name, effects, **{"quantity": "2", "isConsumable": True} | system)


def bomb(**system):
    return weapon("Hum", **{"isThrowable": True, "quantity": 3, "range": "3m"} | system)


def listed(*effects, **properties):
    keys = ("name", "statusEffect", "percentage", "varEffect")
    return {"effects": [dict(zip(keys, each, strict=False)) for each in effects], **properties}


def template(kind, size):
    return {"createTemplate": True, "templateType": kind, "templateSize": size}


@pytest.fixture
def imported(read):
    return lambda *items, **system: read(json.dumps(actor(*items, skills={}, **system))).imported[0]


def report(read, code="en"):
    return " ".join(language(code, "witcher").plain(each) for each in (*read.damaged, *read.left_out))


FLAME = spell(
    **SIGN | HURTS | template("cone", 3) | {"damage": "1d6/STA", "damageType": "fire", "source": "fire"},
    range="3m Cone",
    defence="Dodge",
    damageProperties=listed(("Alight", "fire", 40)),
)
WARD = spell(
    **SIGN,
    range="Self",
    duration="6 Rounds",
    createsShield=True,
    shield="4",
    damageProperties=listed(("Hum", "shielded", 4, True)),
)
TONIC = potion(
    effect("derivedStats.hp.value", "2", **ON_SELF),
    time="12 Rounds",
    toxicity="25%",
    consumeProperties=listed(("Mending", "healing", 100), doesHeal=True, heal="2"),
)
CASES = [
    (FLAME, "spell Hum: cost 1-7, cone 3m, dodge, 1d6 fire per STA, burning 40%"),
    (WARD, "spell Hum: cost 1-7, self, effect Hum (absorbs 4 per STA) 6 rounds"),
    (TONIC, "item Hum: uses 2, self, toxicity 25, effect Hum (each turn 2 healing) 12 rounds"),
    (spell(defence="None", range="N/A", duration="Immediate"), "spell Hum: cost 4"),
    (
        spell(**HURTS, defence="Dodge or Block", defenseOptions=["dodge", "reposition"], range="9 m"),
        "spell Hum: cost 4, range 9m, dodge or block or reposition, 2d6 elemental",
    ),
    (
        spell(**HURTS, templateProperties=template("circle", "2"), range="15m", source="Water"),
        "spell Hum: cost 4, range 15m, burst 2m, water, 2d6 elemental",
    ),
    (
        spell(**HURTS | template("ray", 6), range="6m", damageProperties={"armorPiercing": True}),
        "spell Hum: cost 4, line 6m, 2d6 elemental armour piercing",
    ),
    (
        spell(**SIGN | HURTS, range="2m Radius", duration="2 Rounds/STA", defence="Dodge"),
        "spell Hum: cost 1-7, zone 2m 2 rounds per STA, others, dodge, 2d6 elemental",
    ),
    (
        spell(doesHeal=True, heal="1d6", duration="Active (3 STA)", range="2m"),
        "spell Hum: cost 4, upkeep 3, range 2m, effect Hum (each turn 1d6 healing)",
    ),
    (spell(doesHeal=True, heal="7", duration="Immediate"), "spell Hum: cost 4, 7 healing"),
    (
        spell(duration="Active (1/2 Initial STA)", range="Self"),
        "spell Hum: cost 4, upkeep 2, self, effect Hum",
    ),
    (
        spell(onCastEffects=listed(("", "freeze", 0))["effects"], duration="1d6 Rounds", defence="Endurance"),
        "spell Hum: cost 4, Endurance, frozen 1d6 rounds",
    ),
    (spell(selfEffects={"a1": {"statusEffect": "prone"}}), "spell Hum: cost 4, self, prone"),
    (
        spell(
            effect("stats.ref.totalModifiers", "-2", **ON_TARGET), duration="2 Days", defence="Resist Magic"
        ),
        "spell Hum: cost 4, resist magic, effect Hum (REF -2) 48 hours",
    ),
    (
        spell(effect("combatEffects.attackModifier.a1.value", 1, transfer=True, **ON_SELF), source="earth"),
        "spell Hum: cost 4, self, earth, effect Hum (attack +1)",
    ),
    (
        item("hex", "Hum", stamina=6, defenseOptions=["magicResist"]),
        "spell Hum: cost 6, Hex Weaving, resist magic",
    ),
    (
        potion(effect("addMeleeBonus", "+2", duration={"rounds": 8}, **ON_SELF), toxicity=50),
        "item Hum: uses 2, self, toxicity 50, effect Hum (damage +2) 8 rounds",
    ),
    (potion(time="Immediate", toxicity="25 %"), "item Hum: uses 2, self, toxicity 25, effect Hum 1 round"),
    (
        potion(consumeProperties={"removesEffects": [{"statusEffect": "poison"}]}),
        "item Hum: uses 2, ends poisoned",
    ),
    (
        potion(name="Relict Oil", type="oil", time="20 Mins"),
        "item Relict Oil: uses 2, self, effect Relict Oil (damage +5 against relict) 20 minutes",
    ),
    (
        potion(
            effect("damageProperties.oilEffect", "CursedOne", type="temporaryItemImprovement"), type="oil"
        ),
        "item Hum: uses 2, self, effect Hum (damage +5 against cursed one)",
    ),
    (
        bomb(
            type={"piercing": True}, damageProperties=listed(("Bleed", None, 30), damageToAllLocations=True)
        ),
        "item Hum: uses 3, range 32m, burst 3m, Athletics, dodge, 2d6 piercing every location, bleeding 30%",
    ),
    (
        bomb(damage="0", reliable="0", damageProperties=listed(("Stun (-1)",), ("Blinded 2 Rounds",))),
        "item Hum: uses 3, range 32m, burst 3m, Athletics, dodge, blinded 2 rounds, then stun save -1",
    ),
    (
        bomb(range="Body x1m", damageProperties={"damageToAllLocations": True}),
        "item Hum: uses 3, range 8m, Athletics, dodge, 2d6 elemental every location",
    ),
]


@pytest.mark.parametrize(("source", "line"), CASES, ids=[line for _source, line in CASES])
def test_an_item_becomes_an_ability(imported, source, line):
    read = imported(source)
    sheet = read.creature.sheet
    assert sheet.abilities == read_sheet(line, VOCABULARY).abilities
    assert (sheet.weapons, sheet.notes, report(read)) == ((), (), "")


@pytest.mark.parametrize(
    ("source", "notes"),
    [
        (
            item("note", "Burrow", description="<p>Digs &amp; hides.</p><p>Slowly.</p>"),
            "Burrow: Digs & hides. Slowly.",
        ),
        (
            item("note", "Kin", description='See @UUID[Actor.a1]{"Moles"}; [[/r 1d6]]'),
            'Kin: See "Moles"; 1d6',
        ),
        (
            item("ritual", "Hum", stamina=5, difficultyCheck="14", effect="Finds ore."),
            "Hum: 5 STA, DC 14 | Hum: Finds ore.",
        ),
        (potion(effect="Heals 2d6 and stuns."), "Hum: × 2 | Hum: Heals 2d6 and stuns."),
        (potion(toxicity="25%", quantity="1d6", time="Until dawn"), "Hum: × 1d6, Until dawn"),
        (
            spell(range="Sight", defence="Set by the GM", **template("rect", 4)),
            "Hum: Sight, 4 × 4 m, Set by the GM",
        ),
        (spell(source="fire"), "Hum: fire"),
        (spell(**SIGN, duration="Active (Initial STA)"), "Hum: Active (Initial STA)"),
        (spell(**HURTS, damageProperties=listed(("Stagger",), ("Knockdown",))), "Hum: Stagger, Knockdown"),
        (spell(**HURTS, damageProperties=listed(("Fall", "prone", 10, True))), "Hum: Fall 10%/STA"),
        (spell(**HURTS, selfEffects=[{"name": "Dizzy", "statusEffect": "stun"}]), "Hum: Dizzy"),
        (spell(effect("derivedStats.sta.totalModifiers", "5", **ON_SELF)), "Hum: STA 5"),
    ],
)
def test_what_cannot_be_run_is_a_note(imported, source, notes):
    read = imported(source)
    assert read.creature.sheet.notes == tuple(notes.split(" | "))
    assert report(read).startswith(f"Kept as notes, not run: {source['name']}")


def test_nothing_is_guessed_from_prose(imported):
    sheet = imported(spell(effect="Deals 3d6 fire damage.", damage="3d6")).creature.sheet
    assert sheet.abilities == read_sheet("spell Hum: cost 4", VOCABULARY).abilities
    assert sheet.notes == ("Hum: Deals 3d6 fire damage.",)


def test_a_thrown_weapon_is_no_bomb(imported):
    sheet = imported(bomb(), bomb(damage="0", range="Body x2m"), bomb(damage="", reliable=5)).creature.sheet
    assert (len(sheet.weapons), sheet.abilities) == (3, ())


def test_what_a_monster_has_besides_items(imported):
    sheet = imported(
        weapon(damageProperties={"oilEffect": "Beast"}),
        regeneration="4",
        senses="Tremors",
        immunities="Fear",
        notes=[{"title": "Lair", "details": "<b>Wet</b>"}],
    ).creature.sheet
    assert sheet.abilities == read_sheet("ability Regeneration: each turn, 4 healing", VOCABULARY).abilities
    assert (sheet.notes, sheet.immune, sheet.weapons[0].oil) == (("Tremors", "Lair: Wet"), ("fear",), "beast")
    assert imported(regeneration=0.0) == imported()
    assert imported(regeneration="4 at night").creature.sheet.notes == ("Regeneration: 4 at night",)


def test_a_bad_ability_costs_nothing_else(imported):
    read = imported(spell(stamina=999), spell(stamina="lots"), potion(name="Dry", quantity=0), WARD)
    assert [each.name for each in read.creature.sheet.abilities] == ["Hum (3)"]
    assert read.creature.sheet.notes == ("Hum: 999 STA", "Hum: lots STA")
    assert len(read.damaged) == 2
    assert report(read).endswith("Left out: Dry.")


def test_the_report_is_in_the_games_words(imported):
    read = imported(spell(**HURTS, damageProperties={"bypassesWornArmor": True, "crushingForce": True}))
    assert report(read) == "Left out: Hum: crushing, Hum: ignores worn armour."


def test_what_does_not_fit_is_reported_by_name(imported):
    texts = [" ".join(f"w{n}x{word:03}" for word in range(240)) for n in range(3)]
    long = [item("note", f"L{n}", description=texts[n]) for n in range(3)]
    read = imported(*long, FLAME, item("note", "Huge", description="<b>Vast</b>" * 9000), item("note", "Shy"))
    sheet = read.creature.sheet
    assert len(sheet.abilities) == 1
    assert " ".join(sheet.notes) == f"Shy L0: {texts[0]} L1: {texts[1]}"
    assert report(read) == (
        "Kept as notes, not run: Shy, L0, L1. Left out: the description of L2, the description of Huge."
    )
    assert "описание «L2»" in report(read, "ru")
    assert report(imported(*(item("note", f"N{n}") for n in range(31)))).endswith("N29. Left out: N30.")


def test_an_actor_with_too_many_spells_is_not_refused(imported):
    read = imported(*(FLAME | {"name": f"Flame {n}"} for n in range(70)))
    sheet = read.creature.sheet
    kept = len(sheet.abilities)
    assert (
        3900
        < max(len(write_sheet(sheet, VOCABULARY, code, tidy=False)) for code in ("en", "ru", "sv"))
        <= 4000
    )
    assert sorted(read.left_out[0].blanks["things"]) == sorted(f"Flame {n}" for n in range(kept, 70))


def test_any_mix_of_fields_is_read(imported):
    chance, sources = random.Random(1), [source for source, _line in CASES]
    for _try in range(150):
        first, *others = (chance.choice(sources) for _each in range(3))
        system = first["system"] | {
            key: value for other in others for key, value in other["system"].items() if key != "type"
        }
        name = chance.choice(["Hum", "Poison", "Fire sign", 'A "b"; c: 1d6'])
        read = imported(first | {"name": name, "system": system})
        assert not read.damaged or report(read).count("“per STA” needs a cost") == 1, (report(read), system)
        assert read.creature.sheet.abilities or read.creature.sheet.notes or read.creature.sheet.weapons


def test_a_witcher_fights_with_what_was_imported(imported):
    items = (FLAME | {"name": "Flame"}, WARD | {"name": "Ward"}, TONIC, item("race", "Witcher"))
    sheet = imported(*items, kind="character").creature.sheet
    game = WitcherGame()
    game.hero("Ivo", "WILL 8, Spell Casting 9, Vigor 9", sheet=sheet)
    game.npc("Bandit", BANDIT)
    game.next()
    game.do(Use(ability="Ward", power=3, dice="5"))
    game.next(2)
    game.do(Use(ability="Hum"))  # with no Endurance check
    assert [(each.pool, each.toxicity) for each in game["Ivo"].effects] == [(12, 0), (0, 25)]
    assert "CHECK" not in game.event_kinds
    game.next(2)
    game.do(Use(ability="Flame", target="Bandit", power=2, dice="5", target_dice="2"), roll=[3, 4, 4, 40])
    assert (game["Bandit"].hp.value, game.conditions("Bandit")) == (192, {"burning"})
