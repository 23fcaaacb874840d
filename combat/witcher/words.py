"""The words of a Witcher fight: what can be chosen, what can be a reason, and what can happen."""

from enum import StrEnum

from combat.engine.events import Fact
from combat.words import N_, Term


class Style(Term):
    FAST = N_("fast")
    STRONG = N_("strong")
    SINGLE = N_("single")
    CHARGE = N_("charge")
    POMMEL = N_("pommel strike")
    JOINT = N_("joint attack")
    TRIP = N_("trip")
    DISARM = N_("disarm")
    FEINT = N_("feint")


class Cone(Term):
    FROM_SIDE = N_("from the side")
    FROM_BEHIND = N_("from behind")
    TARGET_ASIDE = N_("target to the side")
    TARGET_BEHIND = N_("target behind")


class Helmet(Term):
    ATTACKER = N_("attacker's helmet")
    TARGET = N_("target's helmet")


class Situation(Term):
    DARKNESS = N_("darkness")
    GLARE = N_("glare")
    SILHOUETTED = N_("silhouetted")
    PINNED = N_("target pinned")
    UNSEEN = N_("no line of sight")


class Delivery(Term):
    MELEE = N_("melee weapon")
    THROWN = N_("thrown weapon")
    MISSILE = N_("missile")
    SPELL = N_("spell")


class Arms(Term):
    """Weapons that are on no sheet."""

    PUNCH = N_("punch")
    KICK = N_("kick")
    BOW = N_("bow")
    CROSSBOW = N_("crossbow")


class Deed(Term):
    MOVE = N_("move")
    OTHER = N_("other action")
    ACTIVE_DODGE = N_("active dodge")
    RECOVER = N_("recover")
    AIM = N_("aim")
    RUN = N_("run")
    RELOAD = N_("reload")
    WARN = N_("warn")
    TALK = N_("talk")
    VERBAL_DUEL = N_("verbal duel")
    FAST_DRAW = N_("fast draw")
    HOLD = N_("hold")
    STEP_IN = N_("act now")
    FIRST_AID = N_("give first aid")
    FIGHT_POISON = N_("fight off poison")
    BREAK_ICE = N_("break the ice")
    PUT_OUT = N_("put out the fire")
    CLEAR_EYES = N_("clear the eyes")
    STAND = N_("stand up")
    GRAPPLE = N_("grapple")
    ESCAPE = N_("escape")
    PICK_UP = N_("pick up a weapon")


class State(Term):
    """Conditions that follow from the rules, rather than being inflicted."""

    EXHAUSTED = N_("exhausted")
    DYING = N_("dying")
    DODGING = N_("actively dodging")
    FAST_DRAW = N_("fast draw")
    DRAWING = N_("fast draw declared")
    UNLOADED = N_("unloaded")
    DROPPED = N_("weapon dropped")
    STUCK = N_("weapon stuck")
    JAMMED = N_("weapon jammed")


class Save(Term):
    STUN = N_("stun save")
    DEATH = N_("death save")
    NAUSEA = N_("save against nausea")


class Reason(Term):
    SURROUNDED = N_("surrounded")
    AMBUSH = N_("ambush")
    EXTRA = N_("extra action")
    UNSEEN_ATTACKER = N_("outside the target's cone")
    UNSEEN_TARGET = N_("target outside the cone")
    ACCURACY = N_("accuracy")
    FUMBLE = N_("fumble")
    UNDEFENDED = N_("undefended")
    WOUNDED = N_("wound threshold")
    EARLIER_SAVES = N_("earlier saves")
    OIL = N_("oil")
    RESISTED = N_("resisted")
    IMMUNE = N_("immune")
    SUSCEPTIBLE = N_("susceptible")
    CRITICAL = N_("critical")


class Tally(StrEnum):
    """What is counted for each combatant, in plain sight."""

    DEFENCES = "defences"  # this round
    MAGIC = "magic"  # stamina spent on it this round
    AIM = "aim"
    DEATH_SAVES = "death saves"
    REPOSITIONED = "repositioned"  # the turn in which it may still move


class Told(Fact):
    STRIKES = "⚔️", N_("{who} attacks {target} with a total of {amount}.")
    STRIKES_AT_TABLE = "⚔️", N_("{who} attacks {target}. The attack is rolled at the table.")
    HIT_AT = "💥", N_("{who} hits {target}: {what}.")
    STRUCK_AT = "💥", N_("{who} is struck: {what}.")
    TAKES_EFFECT = "✨", N_("{text} takes effect on {who}.")
    AVOIDED = "🛡️", N_("{who} fends off {target}: {what}.")
    DEFENDS = "🛡️", N_("{who}, {what}: the attack must beat {amount}.")
    PAYS = "💨", N_("{who} spends {amount} STA on defence{pool}.")
    CRITICAL = "‼️", N_("A critical hit: {what}!")
    NO_DAMAGE = "🛡️", N_("{who} takes no damage.")
    ARMOUR_WORN = "🔩", N_("{who}, {what}: SP is now {amount}.")
    ARMOUR_BURNT = "🔩", N_("{who}'s armour loses 1 SP everywhere.")
    WEAPON_WORN = "🔩", N_("{who}, {text}: reliability is now {amount}.")
    BROKEN = "🔩", N_("{who}'s {text} breaks.")
    FUMBLE = "💫", N_("{who} fumbles ({amount}).")
    NPC_FUMBLE = "💫", N_("{who} fumbles.")
    MISSILE_BREAKS = "💫", N_("{who}'s missile breaks.")
    HITS_SELF = "💫", N_("{who} is hit by their own weapon: {what}.")
    THROWN_BACK = "💫", N_("{who} is thrown back 2 m.")
    SPELL_FAILS = "💫", N_("{who}'s spell fails.")
    OVEREXERTS = "🔥", N_("{who} goes {amount} over Vigor.")
    TREATS = "🩹", N_("{who} treats {target}: {what}.")
    STABILISED = "🩹", N_("{who}: {what} is stabilised.")
    RECOVERS = "💚", N_("{who} recovers stamina{pool}.")
    WARNS = "📣", N_("{who} warns the others.")
    MAY_MOVE = "👣", N_("{who} may move half their SPD.")
    STANDING = "🛡️", N_("{who} will answer attacks without being asked: {what}.")
    NOT_STANDING = "🛡️", N_("{who} will be asked how to defend.")
    TO_BEAT = "", N_("To beat")
    ATTACK_WAS = "", N_("Attack, {who}: {amount}")
    AGAINST = "", N_("Against {target}")
    CHANCE = "", N_("Chance ({what})")
    UNDER = "", N_("Must be under")
    WEAR_ROLL = "", N_("Reliability lost")
    LOCATION = "", N_("Location")
    WOUND_ROLL = "", N_("Wound")
