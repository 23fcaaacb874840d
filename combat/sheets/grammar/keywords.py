"""The words of the stats grammar itself, which are the same in every game."""

from enum import Enum, unique


@unique
class Keyword(Enum):
    """English, Russian and Swedish as they are written; then other spellings that are read."""

    WEAPON = "weapon", "оружие", "vapen", "attack", "атака"
    ARMOUR = "armour", "броня", "rustning", "armor", "доспех", "доспехи"
    SPELL = "spell", "заклинание", "formel", "sign", "знак", "besvärjelse", "trollformel", "tecken"
    REMOVE = "remove", "убрать", "ta bort", "delete", "without", "удалить", "без", "utan"
    AND = "and", "и", "och", "plus", "плюс"
    OR = "or", "или", "eller"

    RESISTS = (
        *("resists", "сопротивление", "motstår"),
        *("resist", "resistance", "resistance to", "resistant", "resistant to"),
        *("сопротивление к", "motstånd", "motstånd mot", "resistent mot"),
    )
    IMMUNE = (
        *("immune", "иммунитет", "immun"),
        *("immune to", "immunity", "immunity to", "иммунитет к", "невосприимчивость", "immun mot"),
    )
    SUSCEPTIBLE = (
        *("susceptible", "уязвимость", "sårbar"),
        *("susceptible to", "vulnerable", "vulnerable to", "vulnerability", "vulnerability to"),
        *("уязвимость к", "восприимчивость", "sårbar för", "känslig för"),
    )
    REDUCTION = "DR", "СУ", "DR", "damage reduction", "снижение урона", "skadereduktion"

    DAMAGE = "damage", "урон", "skada", "dmg"
    MELEE = "melee", "ближний бой", "närstrid"
    SINGLE = "single", "одиночная", "enkel", "single attack", "одиночная атака", "enkel attack"
    STRIKES = "ROF", "СА", "attacker", "rate of fire", "attacks", "скорость атаки", "eldhastighet"
    RANGE = "range", "дистанция", "räckhåll", "rng", "дальность", "avstånd"
    ACCURACY = "accuracy", "точность", "precision", "WA", "acc", "träffsäkerhet"
    ENHANCEMENT = "enhancement", "усиление", "förstärkning", "улучшение"
    CRITICAL = "crit", "крит", "krit", "critical"
    RELIABILITY = "reliability", "надёжность", "hållbarhet", "rel", "pålitlighet"
    AMMUNITION = "ammo", "боезапас", "ammunition", "боеприпасы"
    OIL = "oil", "масло", "olja"

    STOPPING = "SP", "ПБ", "SV", "stopping power", "прочность", "skyddsvärde"
    ENCUMBRANCE = "encumbrance", "скованность", "belastning", "EV"

    COST = "cost", "стоимость", "kostnad", "STA", "ВЫН", "UTH", "затраты"
    DC = "DC", "СЛ", "SG", "сложность", "svårighetsgrad"
    HALF = "half", "половина", "halv", "halved", "вдвое", "hälften"
    EFFECT = "effect", "эффект", "effekt", "condition", "состояние", "tillstånd"
    ROUNDS = "rounds", "раундов", "rundor", "round", "раунд", "раунда", "раунды", "runda"
    TARGETS = "targets", "целей", "mål", "target", "цель", "цели"

    METRES = "m", "м", "m", "metre", "metres", "meter", "meters", "метр", "метра", "метров"
    FEET = "ft", "фт", "fot", "feet", "foot", "фут", "фута", "футов"
    TO = "to", "к", "på", "on", "bonus", "penalty", "на", "бонус", "штраф", "till", "avdrag"
