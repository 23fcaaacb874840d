"""The Witcher's terms for sheets and effects."""

from combat.text import N_, Term


class Stat(Term):
    INT = N_("INT")
    REF = N_("REF")
    DEX = N_("DEX")
    BODY = N_("BODY")
    SPD = N_("SPD")
    EMP = N_("EMP")
    CRA = N_("CRA")
    WILL = N_("WILL")
    LUCK = N_("LUCK")


class OtherStat(Term):
    """A sheet's other numbers. One that is given wins over one that would be derived."""

    REC = N_("REC")
    STUN = N_("STUN")
    RUN = N_("RUN")
    LEAP = N_("LEAP")
    ENC = N_("ENC")  # the kilograms that can be carried; not the encumbrance of armour
    VIGOR = N_("Vigor")
    FOCUS = N_("focus")
    SENSES = N_("heightened senses")
    ENCUMBRANCE = N_("encumbrance")
    SP = N_("SP")
    SP_HEAD = N_("SP head")
    SP_TORSO = N_("SP torso")
    SP_ARMS = N_("SP arms")
    SP_LEGS = N_("SP legs")  # and a monster's limbs
    SP_TAIL = N_("SP tail")


class Skill(Term):
    DODGE = N_("Dodge")
    ATHLETICS = N_("Athletics")
    BRAWLING = N_("Brawling")
    MELEE = N_("Melee")
    SWORDSMANSHIP = N_("Swordsmanship")
    SMALL_BLADES = N_("Small Blades")
    STAFF = N_("Staff/Spear")
    RIDING = N_("Riding")
    ARCHERY = N_("Archery")
    CROSSBOW = N_("Crossbow")
    STEALTH = N_("Stealth")
    AWARENESS = N_("Awareness")
    MONSTER_LORE = N_("Monster Lore")
    SURVIVAL = N_("Wilderness Survival")
    TACTICS = N_("Tactics")
    PHYSIQUE = N_("Physique")
    ENDURANCE = N_("Endurance")
    FIRST_AID = N_("First Aid")
    HEALING_HANDS = N_("Healing Hands")
    SPELL_CASTING = N_("Spell Casting")
    HEX_WEAVING = N_("Hex Weaving")
    RITUAL_CRAFTING = N_("Ritual Crafting")
    RESIST_MAGIC = N_("Resist Magic")
    RESIST_COERCION = N_("Resist Coercion")
    COURAGE = N_("Courage")
    INTIMIDATION = N_("Intimidation")
    DECEIT = N_("Deceit")
    CHARISMA = N_("Charisma")
    PERSUASION = N_("Persuasion")
    SEDUCTION = N_("Seduction")
    LEADERSHIP = N_("Leadership")
    HUMAN_PERCEPTION = N_("Human Perception")
    # No rule of combat uses the rest, but `/check` rolls them.
    BUSINESS = N_("Business")
    DEDUCTION = N_("Deduction")
    EDUCATION = N_("Education")
    ETIQUETTE = N_("Social Etiquette")
    STREETWISE = N_("Streetwise")
    TEACHING = N_("Teaching")
    COMMON_SPEECH = N_("Common Speech")
    ELDER_SPEECH = N_("Elder Speech")
    DWARVEN = N_("Dwarven")
    WITCHER_TRAINING = N_("Witcher Training")
    MAGICAL_TRAINING = N_("Magical Training")
    SAILING = N_("Sailing")
    SLEIGHT_OF_HAND = N_("Sleight of Hand")
    ALCHEMY = N_("Alchemy")
    CRAFTING = N_("Crafting")
    DISGUISE = N_("Disguise")
    FORGERY = N_("Forgery")
    PICK_LOCK = N_("Pick Lock")
    TRAP_CRAFTING = N_("Trap Crafting")
    FINE_ARTS = N_("Fine Arts")
    GAMBLING = N_("Gambling")
    GROOMING = N_("Grooming and Style")
    PERFORMANCE = N_("Performance")


class Kind(Term):
    """What a creature is. Any of these but a humanoid is hit on the monster table."""

    HUMANOID = N_("humanoid")
    MONSTER = N_("monster")
    BEAST = N_("beast")
    CURSED = N_("cursed one")
    DRACONID = N_("draconid")
    ELEMENTA = N_("elementa")
    HYBRID = N_("hybrid")
    INSECTOID = N_("insectoid")
    NECROPHAGE = N_("necrophage")
    OGROID = N_("ogroid")
    RELICT = N_("relict")
    SPECTER = N_("specter")
    VAMPIRE = N_("vampire")


class Trait(Term):
    """A creature's traits, other than its kind."""

    TAIL = N_("tail or wing")
    RESISTS_NON_SILVER = N_("resists non-silver")  # and so is hurt by silver
    RESTRICTED_VISION = N_("restricted vision")  # also of a helmet
    MUTANT = N_("mutant")  # drinks potions safely
    MAKES_SAVES = N_("makes saves")  # an NPC that fights on at 0 HP


class Quality(Term):
    """A weapon's qualities."""

    LONG = N_("long")
    BALANCED = N_("balanced")
    PIERCES_ARMOUR = N_("armour piercing")
    IMPROVED_PIERCING = N_("improved armour piercing")
    ABLATING = N_("ablating")
    CRUSHING = N_("crushing")
    NON_LETHAL = N_("non-lethal")
    SHIELD = N_("shield")
    OFF_HAND = N_("off-hand")  # held in the left arm, as a shield is
    NO_BONUS = N_("no melee bonus")


class DamageType(Term):
    """Types of damage, and the elements of magic."""

    SLASHING = N_("slashing")
    PIERCING = N_("piercing")
    BLUDGEONING = N_("bludgeoning")
    ELEMENTAL = N_("elemental")
    SILVER = N_("silver")
    FIRE = N_("fire")
    WATER = N_("water")
    EARTH = N_("earth")
    AIR = N_("air")


class Zone(Term):
    """What a piece of armour covers."""

    HEAD = N_("head")
    TORSO = N_("torso")
    ARMS = N_("arms")
    LEGS = N_("legs")
    TAIL = N_("tail or wing")


# The number on a sheet that gives each zone's SP without armour.
OWN_SP = {
    Zone.HEAD: OtherStat.SP_HEAD,
    Zone.TORSO: OtherStat.SP_TORSO,
    Zone.ARMS: OtherStat.SP_ARMS,
    Zone.LEGS: OtherStat.SP_LEGS,
    Zone.TAIL: OtherStat.SP_TAIL,
}


class Defence(Term):
    DODGE = N_("dodge")
    REPOSITION = N_("reposition")
    BLOCK = N_("block")
    ARM_BLOCK = N_("arm block")
    PARRY = N_("parry")
    RESIST_MAGIC = N_("resist magic")
    NONE = N_("no defence")


class Condition(Term):
    """The conditions that a weapon, a spell or the GM can inflict."""

    BLEEDING = N_("bleeding")
    POISONED = N_("poisoned")
    SUFFOCATING = N_("suffocating")
    BURNING = N_("burning")
    FROZEN = N_("frozen")
    STAGGERED = N_("staggered")
    STUNNED = N_("stunned")
    BLINDED = N_("blinded")
    PRONE = N_("prone")
    NAUSEATED = N_("nauseated")
    INTOXICATED = N_("intoxicated")
    GRAPPLED = N_("grappled")
    PINNED = N_("pinned")
    ASLEEP = N_("asleep")


class Nature(Term):
    """What an ability can be, so that a creature can be immune to it."""

    POISON = N_("poison")
    FEAR = N_("fear")
    MIND = N_("mind-affecting")


class Rolls(Term):
    """Families of rolls that an effect can change, beside single stats and skills."""

    ALL = N_("all actions")
    ATTACK = N_("attack")
    DEFENCE = N_("defence")
    DAMAGE = N_("damage")
    PHYSICAL = N_("physical")
    MAGIC = N_("magic")
    SOCIAL = N_("social")
    INITIATIVE = N_("Init")
