"""What can be chosen in a d20 fight, and the names of its modifiers and automatic conditions."""

from combat.engine.state.situation import SituationTerm
from combat.text import N_, Term


class Style(Term):
    SINGLE = N_("single")
    FULL = N_("full attack")
    CHARGE = N_("charge")
    OPPORTUNITY = N_("attack of opportunity")
    COUP_DE_GRACE = N_("coup de grace")


class Situation(Term):
    FLANKING = N_("flanking")
    HIGHER_GROUND = N_("higher ground")
    INTO_MELEE = N_("into melee")
    TOUCH = N_("touch attack")
    SUBDUAL = N_("subdual")


class CoverDegree(Term):
    QUARTER = N_("1/4 cover")
    HALF = N_("1/2 cover")
    THREE_QUARTERS = N_("3/4 cover")
    NINE_TENTHS = N_("9/10 cover")
    TOTAL = N_("total cover")


class Concealment(SituationTerm):
    QUARTER = N_("1/4 concealment")
    HALF = N_("1/2 concealment")
    THREE_QUARTERS = N_("3/4 concealment")
    NINE_TENTHS = N_("9/10 concealment")
    TOTAL = N_("total concealment")


class DefaultWeapon(Term):
    """For a combatant with no weapon on its sheet."""

    MELEE = N_("melee weapon")
    RANGED = N_("ranged weapon")


class Activity(Term):
    MOVE = N_("move")
    STEP = N_("1 m step")
    WITHDRAW = N_("withdraw")
    MOVE_ACTION = N_("move action")
    STANDARD = N_("standard action")
    FULL_ROUND = N_("full-round action")
    FREE = N_("free action")
    NO_ACTION = N_("no action")
    READY = N_("ready")
    TRIGGER = N_("trigger")
    DELAY = N_("delay")
    STEP_IN = N_("act now")
    REFOCUS = N_("refocus")
    DEFENSIVELY = N_("fight defensively")
    TOTAL_DEFENCE = N_("total defence")
    STAND = N_("stand up")
    CHANGE_WEAPON = N_("change weapon")
    STABILISE = N_("stabilise")
    RUN = N_("run")
    CAST_DEFENSIVELY = N_("cast defensively")
    GRAPPLE = N_("grapple")
    TRIP = N_("trip")
    DISARM = N_("disarm")
    BULL_RUSH = N_("bull rush")
    HURT = N_("hurt in the grapple")
    PIN = N_("pin")
    ESCAPE = N_("escape")
    LET_GO = N_("let go")
    PICK_UP = N_("pick up the weapon")
    PASS = N_("let it pass")


class Pace(Term):
    STEP = N_("1 m step")
    MOVE = N_("move")
    WITHDRAW = N_("withdraw")
    RUN = N_("run")


class Pools(Term):
    """What `/hp` can change beside ordinary HP."""

    TEMPORARY = N_("temporary")
    SUBDUAL = N_("subdual")


class AutomaticCondition(Term):
    """Conditions that follow from the rules, rather than being inflicted."""

    DISABLED = N_("disabled")
    DYING = N_("dying")
    STABLE = N_("stable")
    WAKING = N_("soon to wake")
    READIED = N_("readied")
    PLANNED = N_("next turn declared")
    REFOCUSED = N_("refocused")
    SCORE_DAMAGE = N_("ability damage")
    SCORE_DRAIN = N_("ability drain")
    DRAINED = N_("energy drained")
    RUNNING = N_("running")
    CASTING_DEFENSIVELY = N_("casting defensively")
    CHARGING = N_("charging")
    DEFENSIVE = N_("fighting defensively")
    TOTAL_DEFENCE = N_("total defence")


class Reason(Term):
    ATTACK = N_("attack bonus")
    NO_DEX = N_("no Dex")
    MINIMUM = N_("minimum")
    REDUCTION = N_("damage reduction")
    RESISTED = N_("resisted")
    IMMUNE = N_("immune")
    SUSCEPTIBLE = N_("susceptible")
    SAVED = N_("saved")
    TWO_HANDED = N_("in two hands")
    ALREADY_COUNTED = N_("already in AC")


class Confusion(Term):
    """What a confused creature does with its turn."""

    ATTACKS_CASTER = N_("attacks whoever confused it")
    ACTS_NORMALLY = N_("acts normally")
    BABBLES = N_("babbles")
    FLEES = N_("flees")
    ATTACKS_NEAREST = N_("attacks the nearest creature")
