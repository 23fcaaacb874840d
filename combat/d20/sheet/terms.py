"""d20's terms for sheets and effects."""

from combat.text import N_, Term


class Score(Term):
    """The six ability scores, not their modifiers."""

    STR = N_("Str")
    DEX = N_("Dex")
    CON = N_("Con")
    INT = N_("Int")
    WIS = N_("Wis")
    CHA = N_("Cha")


class OtherStat(Term):
    INITIATIVE = N_("Init")
    AC = N_("AC")
    TOUCH = N_("touch")
    FLAT = N_("flat")
    SPEED = N_("speed")  # metres; 5 ft is 1 m
    REACH = N_("reach")  # metres
    BASE_ATTACK = N_("BAB")
    SPELL_RESISTANCE = N_("SR")
    FAST_HEALING = N_("fast healing")
    GRAPPLE = N_("grapple")
    TURN_RESISTANCE = N_("turn resistance")


class ArmourPart(Term):
    """The typed bonuses that the sheet's AC already includes."""

    ARMOUR = N_("armour bonus")
    SHIELD = N_("shield bonus")
    NATURAL = N_("natural armour")
    DEFLECTION = N_("deflection bonus")


class Save(Term):
    FORTITUDE = N_("Fort")
    REFLEX = N_("Ref")
    WILL = N_("Will")


class Skill(Term):
    """Total bonuses, as a stat block lists them."""

    BALANCE = N_("Balance")
    BLUFF = N_("Bluff")
    CLIMB = N_("Climb")
    CONCENTRATION = N_("Concentration")
    DIPLOMACY = N_("Diplomacy")
    ESCAPE_ARTIST = N_("Escape Artist")
    HEAL = N_("Heal")
    HIDE = N_("Hide")
    INTIMIDATE = N_("Intimidate")
    JUMP = N_("Jump")
    LISTEN = N_("Listen")
    MOVE_SILENTLY = N_("Move Silently")
    SEARCH = N_("Search")
    SENSE_MOTIVE = N_("Sense Motive")
    SPELLCRAFT = N_("Spellcraft")
    SPOT = N_("Spot")
    SWIM = N_("Swim")
    TUMBLE = N_("Tumble")


class Trait(Term):
    """A creature's traits."""

    UNDEAD = N_("undead")
    CONSTRUCT = N_("construct")
    UNCANNY_DODGE = N_("uncanny dodge")
    COMBAT_REFLEXES = N_("Combat Reflexes")
    EVASION = N_("evasion")
    IMPROVED_EVASION = N_("improved evasion")
    MAKES_SAVES = N_("makes saves")  # an NPC that rolls for dying, as a character does
    INCORPOREAL = N_("incorporeal")
    SWARM = N_("swarm")
    POUNCE = N_("pounce")


class CreatureType(Term):
    """The types of living creature. Undead and constructs are among the traits."""

    ABERRATION = N_("aberration")
    ANIMAL = N_("animal")
    BEAST = N_("beast")
    DRAGON = N_("dragon")
    ELEMENTAL = N_("elemental")
    FEY = N_("fey")
    GIANT = N_("giant")
    HUMANOID = N_("humanoid")
    MAGICAL_BEAST = N_("magical beast")
    MONSTROUS_HUMANOID = N_("monstrous humanoid")
    OOZE = N_("ooze")
    OUTSIDER = N_("outsider")
    PLANT = N_("plant")
    SHAPECHANGER = N_("shapechanger")
    VERMIN = N_("vermin")


class Size(Term):
    """From the smallest up."""

    FINE = N_("Fine")
    DIMINUTIVE = N_("Diminutive")
    TINY = N_("Tiny")
    SMALL = N_("Small")
    MEDIUM = N_("Medium")
    LARGE = N_("Large")
    HUGE = N_("Huge")
    GARGANTUAN = N_("Gargantuan")
    COLOSSAL = N_("Colossal")


class DerivedKind(Term):
    """Kinds of creature that follow from a sheet, and are not written on it."""

    LIVING = N_("living")


class Manoeuvre(Term):
    """The attacks that are settled by opposed checks."""

    GRAPPLE = N_("grapple")
    GRAB = N_("grab")  # a grapple that begins with a weapon's hit
    TRIP = N_("trip")
    DISARM = N_("disarm")
    BULL_RUSH = N_("bull rush")


class Quality(Term):
    """A weapon's qualities. Most of them get past some damage reduction."""

    RANGED = N_("ranged")  # implied by a range
    TOUCH = N_("touch")
    REACH = N_("reach")
    SUBDUAL = N_("subdual")
    SLASHING = N_("slashing")
    PIERCING = N_("piercing")
    BLUDGEONING = N_("bludgeoning")
    MAGIC = N_("magic")
    EPIC = N_("epic")
    SILVER = N_("silver")
    COLD_IRON = N_("cold iron")
    ADAMANTINE = N_("adamantine")
    GOOD = N_("good")
    EVIL = N_("evil")
    LAWFUL = N_("lawful")
    CHAOTIC = N_("chaotic")


class DamageType(Term):
    """Kinds of extra and spell damage. A weapon with an energy among its traits deals only that."""

    ACID = N_("acid")
    COLD = N_("cold")
    ELECTRICITY = N_("electricity")
    FIRE = N_("fire")
    SONIC = N_("sonic")
    FORCE = N_("force")
    SNEAK = N_("sneak attack")
    HEALING = N_("healing")


class Condition(Term):
    """The conditions that a spell or the GM can inflict."""

    HASTE = N_("haste")
    SLOW = N_("slow")
    STUNNED = N_("stunned")
    COWERING = N_("cowering")
    DAZED = N_("dazed")
    STAGGERED = N_("staggered")
    NAUSEATED = N_("nauseated")
    PRONE = N_("prone")
    BLINDED = N_("blinded")
    INVISIBLE = N_("invisible")
    HELPLESS = N_("helpless")
    PARALYSED = N_("paralysed")
    UNCONSCIOUS = N_("unconscious")
    GRAPPLING = N_("grappling")
    PINNED = N_("pinned")
    SHAKEN = N_("shaken")
    FRIGHTENED = N_("frightened")
    SICKENED = N_("sickened")
    ENTANGLED = N_("entangled")
    IMMOBILE = N_("unable to move")
    FATIGUED = N_("fatigued")
    EXHAUSTED = N_("exhausted")
    FLAT_FOOTED = N_("flat-footed")
    ASLEEP = N_("asleep")
    PETRIFIED = N_("petrified")
    CONFUSED = N_("confused")
    PANICKED = N_("panicked")
    DEAFENED = N_("deafened")
    DAZZLED = N_("dazzled")
    CHARMED = N_("charmed")
    FASCINATED = N_("fascinated")
    TURNED = N_("turned")


class Nature(Term):
    """What an ability's immunities go by."""

    POISON = N_("poison")
    DISEASE = N_("disease")
    FEAR = N_("fear")
    MIND = N_("mind-affecting")
    DEATH = N_("death effect")
    ENERGY_DRAIN = N_("energy drain")
    NO_RESISTANCE = N_("no SR")  # spell resistance doesn't stop it


class Touch(Term):
    """The attack rolls of abilities."""

    MELEE = N_("melee touch")
    RANGED = N_("ranged touch")


class GroupTest(Term):
    """The rolls of abilities that are made once, against all the targets together."""

    TURNING = N_("turning check")


class Occasion(Term):
    """What a modifier can be `against`, besides kinds of creature, harm and attack."""

    LAST_TARGET = N_("last target")  # whoever the bearer attacked last
    MOVING = N_("attack of opportunity for moving")


class Knack(Term):
    """What an effect can change that is no roll of its own."""

    INTO_MELEE = N_("into melee")  # takes from that penalty
    EXTRA_SHOTS = N_("extra shots")  # in a full attack
    AFTER_TRIP = N_("attacks after a trip")
    STABILITY = N_("stability")  # against trips and bull rushes


class Rolls(Term):
    """Families of rolls that an effect can change, beside AC, speed, abilities, saves and skills."""

    ATTACK = N_("attack")
    MELEE_ATTACK = N_("melee attack")
    RANGED_ATTACK = N_("ranged attack")
    DAMAGE = N_("damage")
    MELEE_DAMAGE = N_("melee damage")
    RANGED_DAMAGE = N_("ranged damage")
    SAVES = N_("saves")
    CHECKS = N_("checks")


class Bonus(Term):
    """Types of bonus. Of one type only the best counts, except for dodge and circumstance."""

    ARMOUR = N_("armour")
    CIRCUMSTANCE = N_("circumstance")
    COMPETENCE = N_("competence")
    DEFLECTION = N_("deflection")
    DODGE = N_("dodge")
    ENHANCEMENT = N_("enhancement")
    HASTE = N_("haste")
    INSIGHT = N_("insight")
    LUCK = N_("luck")
    MORALE = N_("morale")
    NATURAL = N_("natural armour")
    PROFANE = N_("profane")
    RESISTANCE = N_("resistance")
    SACRED = N_("sacred")
    SHIELD = N_("shield")
    SIZE = N_("size")
