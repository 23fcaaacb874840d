"""Generic Witcher creatures and characters, made for this project."""

from functools import cache

from combat.names import fold
from combat.sheets.model import Sheet
from combat.sheets.ready_made import ReadyMade, make_creatures
from combat.sheets.stats import read_sheet
from combat.translation import LANGUAGES, catalogue
from combat.witcher.sheet.vocabulary import VOCABULARY

_CREATURES = {
    "Bandit": """
        INT 4, REF 5, DEX 5, BODY 6, SPD 5, WILL 4, Dodge 4, Athletics 3, Swordsmanship 4, Brawling 4
        Stealth 4, Awareness 4, Endurance 3, Resist Magic 2, SP 3, humanoid
        sword 2d6+3 Swordsmanship reliability 8 slashing""",
    "Ghoul": """
        INT 2, REF 7, DEX 6, BODY 5, SPD 7, WILL 4, HP 24, STA 20, Dodge 4, Athletics 5, Melee 5
        Stealth 5, Awareness 8, Endurance 5, Resist Magic 3, necrophage, resists non-silver
        claws 2d6+3 Melee ROF 2 slashing; bite 3d6+1 Melee ROF 1 piercing bleeding 20%
        ability Frenzy: below 8 HP, effect Frenzy (attack +2, defence -2)""",
    "Poacher": """
        INT 5, REF 5, DEX 6, BODY 5, SPD 6, WILL 4, Dodge 3, Athletics 5, Archery 5, Small Blades 3
        Stealth 6, Awareness 6, Endurance 3, Resist Magic 2, SP 2, humanoid
        bow 3d6 Archery 80m ammo 15 piercing; dagger 1d6+1 Small Blades reliability 8 piercing""",
    "Guard": """
        INT 4, REF 6, DEX 5, BODY 7, SPD 5, WILL 5, Dodge 4, Athletics 3, Staff/Spear 5, Crossbow 4
        Brawling 4, Awareness 5, Endurance 4, Resist Magic 3, SP 8, humanoid
        spear 3d6 Staff/Spear reliability 10 long piercing; crossbow 4d6 Crossbow 80m ammo 10 piercing""",
    "Knight": """
        INT 5, REF 8, DEX 6, BODY 8, SPD 5, WILL 6, Dodge 4, Athletics 4, Swordsmanship 7, Melee 6
        Awareness 4, Endurance 6, Physique 6, Resist Magic 4, humanoid
        sword 4d6 Swordsmanship reliability 14 slashing; shield Melee reliability 15
        armour plate SP 16 torso arms legs encumbrance 2; armour great helm SP 18 head restricted vision""",
    "Hedge mage": """
        INT 6, REF 5, DEX 5, BODY 4, SPD 5, WILL 7, Vigor 6, Dodge 4, Athletics 2, Staff/Spear 3
        Spell Casting 5, Awareness 5, Endurance 2, Resist Magic 6, humanoid
        staff 1d6+2 Staff/Spear reliability 8 long bludgeoning
        spell Flame dart; spell Shield sign""",
    "Wolf": """
        INT 2, REF 6, DEX 5, BODY 4, SPD 9, WILL 3, HP 16, STA 20, Dodge 4, Athletics 6, Melee 4
        Stealth 5, Awareness 10, Endurance 4, Resist Magic 1, beast, tail
        bite 2d6+1 Melee ROF 1 piercing
        ability Pull down: on hit with bite, Physique DC 13, prone""",
    "Bear": """
        INT 2, REF 6, DEX 4, BODY 11, SPD 6, WILL 6, HP 55, STA 35, Dodge 2, Athletics 4, Melee 6
        Awareness 8, Endurance 8, Physique 8, Resist Magic 2, SP 3, beast
        claws 3d6+3 Melee ROF 2 slashing; bite 5d6 Melee ROF 1 piercing bleeding 30%
        ability Roar: recharge 1d6, burst 4m, enemies, fear, Courage DC 14, staggered""",
    "Bog lurker": """
        INT 2, REF 6, DEX 6, BODY 6, SPD 5, WILL 4, HP 22, STA 22, Dodge 4, Athletics 4, Melee 5
        Stealth 8, Awareness 6, Endurance 5, Resist Magic 2
        necrophage, resists non-silver, immune poisoned, susceptible fire
        claws 3d6 Melee ROF 1 slashing poisoned 20%
        ability Last gasp: on death, burst 2m, others, poison, Endurance DC 14, poisoned""",
    "Restless spirit": """
        INT 3, REF 7, DEX 7, BODY 4, SPD 6, WILL 7, HP 28, STA 28, Dodge 6, Athletics 4, Melee 5
        Stealth 8, Awareness 6, Resist Magic 6
        specter, resists non-silver, immune bleeding, immune poisoned
        icy grasp 3d6+1 Melee ROF 1 elemental frozen 25%
        ability Screech: recharge 1d4+1, burst 10m, others, stun save -1""",
    "Giant spider": """
        INT 1, REF 7, DEX 8, BODY 6, SPD 7, WILL 3, HP 32, STA 24, Dodge 5, Athletics 7, Melee 5
        Stealth 7, Awareness 8, Endurance 6, Resist Magic 2, SP 6
        insectoid, resists non-silver, immune poisoned
        bite 3d6+2 Melee ROF 1 piercing poisoned 50%
        ability Web: range 10m, Athletics, dodge, effect Web (grappled, ends on Physique DC 16)""",
    "Cave troll": """
        INT 2, REF 6, DEX 4, BODY 13, SPD 4, WILL 6, HP 85, STA 45, size 2, Dodge 2, Athletics 5
        Brawling 7, Awareness 6, Endurance 9, Physique 10, Resist Magic 5, SP 14
        ogroid, resists non-silver
        fists 5d6 Brawling ROF 2 bludgeoning; boulder 4d6+2 Athletics ROF 1 16m bludgeoning
        ability Regrowth: each turn, 5 healing""",
    "Crag drake": """
        INT 2, REF 9, DEX 8, BODY 12, SPD 8, WILL 7, HP 95, STA 50, size 3, Dodge 5, Athletics 6, Melee 7
        Stealth 3, Awareness 9, Endurance 8, Physique 9, Resist Magic 6, SP 8
        draconid, resists non-silver, tail, resists fire
        claws 5d6 Melee ROF 2 slashing; bite 6d6+3 Melee ROF 1 piercing bleeding 30%
        ability Fiery breath: recharge 1d4, cone 6m, Athletics, dodge, 4d6 fire, burning 50%""",
}

_CHARACTERS = {
    "Witcher": """
        INT 6, REF 9, DEX 8, BODY 7, SPD 7, EMP 3, CRA 4, WILL 7, LUCK 3, Vigor 3, heightened senses 1
        Dodge 6, Athletics 5, Swordsmanship 7, Brawling 4, Stealth 5, Awareness 6, Monster Lore 6
        Endurance 5, Physique 4, First Aid 2, Spell Casting 5, Resist Magic 4, humanoid, mutant
        steel sword 4d6 Swordsmanship reliability 14 slashing
        silver sword 2d6 Swordsmanship reliability 10 slashing silver 3d6
        armour leather jacket SP 8 torso arms legs
        spell Fire sign; spell Shield sign; item Healing draught; spell Force sign; spell Trap sign
        spell Calm sign; item Necrophage oil""",
    "Archer": """
        INT 6, REF 7, DEX 10, BODY 6, SPD 8, EMP 5, CRA 5, WILL 6, LUCK 5
        Dodge 5, Athletics 6, Archery 7, Small Blades 5, Brawling 2, Stealth 6, Awareness 7
        Wilderness Survival 5, Endurance 4, First Aid 4, Resist Magic 3, humanoid
        bow 3d6+3 Archery 120m reliability 10 ammo 24 piercing
        dagger 1d6+3 Small Blades reliability 10 piercing
        armour gambeson SP 5 torso arms legs; armour hood SP 3 head""",
    "Mage": """
        INT 9, REF 6, DEX 6, BODY 5, SPD 6, EMP 6, CRA 5, WILL 10, LUCK 4, Vigor 7, focus 1
        Dodge 5, Athletics 3, Staff/Spear 4, Stealth 2, Awareness 5, Endurance 3, First Aid 4
        Spell Casting 7, Resist Magic 7, humanoid
        staff 1d6+2 Staff/Spear reliability 10 long bludgeoning; armour gambeson SP 3 torso arms legs
        spell Flame dart; spell Frost bonds; spell Mend; spell Stone hail; spell Gale; spell Mire""",
    "Alchemist": """
        INT 8, REF 6, DEX 9, BODY 6, SPD 7, EMP 5, CRA 9, WILL 6, LUCK 5
        Dodge 5, Athletics 7, Small Blades 4, Stealth 4, Awareness 5, Endurance 5, First Aid 6, Alchemy 8
        Resist Magic 3, humanoid
        dagger 1d6+3 Small Blades reliability 10 piercing; armour gambeson SP 5 torso arms legs
        item Shrapnel bomb: uses 2; item Fire bomb: uses 2; item Flash bomb; item Antidote; item Styptic""",
    "Soldier": """
        INT 5, REF 8, DEX 6, BODY 9, SPD 6, EMP 5, CRA 5, WILL 7, LUCK 4
        Dodge 5, Athletics 4, Melee 7, Crossbow 4, Brawling 5, Stealth 2, Awareness 5, Tactics 4
        Endurance 6, Physique 6, First Aid 3, Courage 6, Resist Magic 3, humanoid
        axe 4d6+1 Melee reliability 12 slashing; shield Melee reliability 12
        crossbow 4d6 Crossbow 80m ammo 12 piercing
        armour mail SP 12 torso arms legs encumbrance 1; armour helmet SP 10 head""",
}


@cache
def ready_made(language: str) -> ReadyMade:
    return ReadyMade(*(make_creatures(stats, VOCABULARY, language) for stats in (_CREATURES, _CHARACTERS)))


def creature_called(name: str) -> Sheet | None:
    """By its name in any language. Reading all the sheets would hold up a turn, so only this one is read."""
    english = _english_names().get(fold(name))
    return _sheet(english) if english else None


@cache
def _english_names() -> dict[str, str]:
    return {
        fold(catalogue(language, VOCABULARY.ruleset).pgettext("name", name)): name
        for language in LANGUAGES
        for name in _CREATURES
    }


@cache
def _sheet(name: str) -> Sheet:
    return read_sheet(_CREATURES[name], VOCABULARY)
