"""Generic d20 creatures and characters, made for this project."""

from functools import cache

from combat.d20.sheet.vocabulary import VOCABULARY
from combat.sheets.ready_made import ReadyMade, make_creatures

_CREATURES = {
    "Bandit": """
        Init +1, HP 9, AC 14, touch 11, flat 13, speed 6, Fort +3, Ref +1, Will +0
        Str 13, Dex 13, Hide +3, Spot +2
        short sword +3 1d6+1 19-20/x2; shortbow +3 1d6 x3 12m""",
    "Ogre": """
        Init +0, HP 34, size 2, reach 2, AC 15, touch 9, flat 15, speed 6, Fort +7, Ref +1, Will +0
        Str 22, Dex 10, Hide -4, Spot +1, giant
        club +7 2d6+8; rock +2 1d10+6 6m""",
    "Guard": """
        Init +0, HP 13, AC 16, touch 10, flat 16, speed 4, Fort +4, Ref +0, Will +1
        Str 14, Dex 11, Hide -4, Spot +4
        longspear +4 1d8+3 x3 reach; crossbow +2 1d8 19-20/x2 16m""",
    "Goblin": """
        Init +2, HP 6, AC 14, touch 13, flat 12, speed 5m, Fort +1, Ref +3, Will -1
        Str 9, Dex 15, Hide +7, Spot +1
        dagger +1 1d4 19-20/x2; sling +4 1d4 10m""",
    "Orc": """
        Init +1, HP 12, AC 14, touch 11, flat 13, speed 6, Fort +4, Ref +1, Will -1
        Str 16, Dex 12, Hide +0, Spot +0
        axe +5 1d10+4 x3; javelin +3 1d6+3 6m""",
    "Cultist": """
        Init +1, HP 15, AC 13, touch 11, flat 12, speed 6, Fort +3, Ref +2, Will +5
        Str 10, Dex 12, Hide +2, Spot +3, Concentration +6
        dagger +2 1d4 19-20/x2
        spell Dread: 1 target, range 6m, fear, Will DC 13, shaken 3 rounds
        spell Mend: 1 target, 1d8+2 healing""",
    "Wolf": """
        Init +3, HP 11, AC 14, touch 13, flat 11, speed 9, Fort +4, Ref +5, Will +1
        Str 12, Dex 16, Hide +4, Spot +5, Listen +7, animal
        bite +4 1d6+1""",
    "Bear": """
        Init +0, HP 44, size 2, reach 1, AC 14, touch 9, flat 14, speed 7, Fort +8, Ref +4, Will +2
        Str 24, Dex 11, Hide -3, Spot +5, animal
        2 claws +9 1d6+7; and bite +4 1d10+3""",
    "Skeleton": """
        Init +2, HP 8, AC 14, touch 12, flat 12, speed 6, Fort +0, Ref +2, Will +2
        Str 11, Dex 14, Hide +2, Spot +0, level 1, undead, DR 3/bludgeoning, immune cold
        short sword +2 1d6 19-20/x2""",
    "Ghoul": """
        Init +3, HP 17, AC 15, touch 13, flat 12, speed 7, Fort +1, Ref +4, Will +4
        Str 14, Dex 16, Hide +8, Spot +5, level 2, undead, turn resistance 2
        bite +4 1d8+2; and 2 claws +1 1d4+1
        ability Paralysis: on hit, Fort DC 12, paralysed 1d4+1 rounds""",
    "Giant spider": """
        Init +4, HP 19, AC 15, touch 14, flat 11, speed 7, Fort +4, Ref +5, Will +1
        Str 12, Dex 18, Hide +9, Spot +6, Climb +12, vermin
        bite +5 1d6+1 acid 1d4
        ability Venom: on hit, poison, Fort DC 13, 1d4 Str damage
        ability Web: range 6m, Ref DC 13, entangled (ends on Str DC 14) 3 rounds""",
    "Stone sentinel": """
        Init -1, HP 58, size 2, reach 2, AC 20, touch 8, flat 20, speed 4, Fort +3, Ref +2, Will +3
        Str 23, Dex 8, Hide -5, Spot +4, construct, DR 5/adamantine
        2 fists +10 1d10+6""",
    "Crag drake": """
        Init +1, HP 105, size 3, reach 2, AC 21, touch 9, flat 20, speed 8, Fort +11, Ref +8, Will +7
        Str 25, Dex 12, Hide -2, Spot +12, DR 5/+1, immune fire, dragon
        bite +15 2d8+7; and 2 claws +10 1d10+3
        ability Fiery breath: recharge 1d4, cone 8m, Ref DC 18 half, 6d6 fire""",
}

_CHARACTERS = {
    "Fighter": """
        Init +1, HP 52, AC 20, touch 11, flat 19, speed 4, Fort +7, Ref +3, Will +3
        armour bonus +7, shield bonus +2, level 6, BAB +6, humanoid
        Str 17, Dex 13, Con 14, Int 10, Wis 12, Cha 9, Climb +4, Hide -4, Spot +3, Combat Reflexes
        longsword +11/+6 1d8+6 19-20/x2 enhancement 1; longbow +7/+2 1d8 x3 20m ammo 20
        ability Power Attack; ability Cleave; ability Improved Bull Rush; ability Dodge""",
    "Monk": """
        Init +3, HP 38, AC 17, touch 17, flat 14, speed 10m, Fort +6, Ref +8, Will +8
        level 6, BAB +4, humanoid, evasion
        Str 14, Dex 16, Con 12, Int 10, Wis 16, Cha 8, Hide +9, Spot +7, Listen +8, Tumble +11
        unarmed strike +7/+4 1d8+2; sling +7 1d4 10m ammo 20
        ability Stunning Fist; ability Improved Grapple; ability Improved Trip; ability Mobility""",
    "Rogue": """
        Init +8, HP 30, AC 17, touch 14, flat 13, speed 6, Fort +3, Ref +9, Will +2
        armour bonus +3, level 6, BAB +4, humanoid, evasion
        Str 12, Dex 18, Con 12, Int 14, Wis 10, Cha 11, Escape Artist +10
        Hide +13, Move Silently +13, Spot +9, Listen +7, Search +10, Tumble +12, uncanny dodge
        rapier +8 1d6+1 18-20/x2 sneak attack 3d6
        shortbow +8 1d6 x3 12m ammo 20 sneak attack 3d6
        ability Point Blank Shot; ability Precise Shot; ability Rapid Shot""",
    "Wizard": """
        Init +2, HP 23, AC 13, touch 13, flat 11, speed 6, Fort +3, Ref +4, Will +6
        deflection bonus +1, level 6, BAB +3, caster level 6 Int, slots 4/4/3, humanoid
        Str 8, Dex 14, Con 13, Int 18, Wis 12, Cha 10, Hide +2, Spot +2, Concentration +10, Spellcraft +13
        staff +2 1d6-1; frost ray +5 1d4 8m cold touch
        spell Fireball; spell Magic Missile; spell Scorching Ray; spell Haste; spell Slow
        spell Web; spell Acid Arrow; spell Mage Armor; ability Combat Casting""",
    "Cleric": """
        Init +0, HP 42, AC 19, touch 10, flat 19, speed 4, Fort +7, Ref +2, Will +8
        armour bonus +7, shield bonus +2, level 6, BAB +4, caster level 6 Wis, slots 5/5/4, humanoid
        Str 14, Dex 10, Con 14, Int 10, Wis 17, Cha 14, Concentration +11, Heal +9, Hide -5, Spot +3
        mace +7 1d8+3 enhancement 1; crossbow +4 1d8 19-20/x2 16m ammo 20
        spell Cure Moderate Wounds; ability Turn Undead; spell Bless; spell Cure Light Wounds
        spell Cure Serious Wounds; spell Shield of Faith; spell Hold Person; spell Bull's Strength
        spell Remove Paralysis; spell Searing Light; spell Prayer; ability Combat Casting""",
}


@cache
def ready_made(language: str) -> ReadyMade:
    return ReadyMade(*(make_creatures(stats, VOCABULARY, language) for stats in (_CREATURES, _CHARACTERS)))
