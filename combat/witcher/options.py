"""What can be chosen in a Witcher fight, and the names of its modifiers and automatic conditions."""

from combat.engine.state.situation import SituationTerm
from combat.text import N_, Term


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


class Situation(SituationTerm):
    DARKNESS = N_("darkness")
    GLARE = N_("glare")
    SILHOUETTED = N_("silhouetted")
    PINNED = N_("target pinned")
    UNSEEN = N_("no line of sight")

    @property
    def can_be_fight_wide(self) -> bool:
        return self in (Situation.DARKNESS, Situation.GLARE)


class Delivery(Term):
    MELEE = N_("melee weapon")
    THROWN = N_("thrown weapon")
    MISSILE = N_("missile")
    SPELL = N_("spell")


class DefaultWeapon(Term):
    """Weapons that are on no sheet."""

    PUNCH = N_("punch")
    KICK = N_("kick")
    BOW = N_("bow")
    CROSSBOW = N_("crossbow")


class Activity(Term):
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
    TREAT = N_("treat a wound")
    FIGHT_POISON = N_("fight off poison")
    BREAK_ICE = N_("break the ice")
    PUT_OUT = N_("put out the fire")
    CLEAR_EYES = N_("clear the eyes")
    STAND = N_("stand up")
    GRAPPLE = N_("grapple")
    ESCAPE = N_("escape")
    PICK_UP = N_("pick up a weapon")
    CHANGE_WEAPON = N_("change weapon")


class AutomaticCondition(Term):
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
    ARMOUR = N_("stopped by armour")
    RESISTED = N_("resisted")
    IMMUNE = N_("immune")
    SUSCEPTIBLE = N_("susceptible")
    CRITICAL = N_("critical")
    HALF = N_("half")
    ABSORBED = N_("absorbed")
