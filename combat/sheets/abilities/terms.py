"""The words of the ability language that are the same in every game."""

from combat.text import N_, Term


class AbilityKind(Term):
    SPELL = N_("spell")  # follows the game's rules for casting
    ITEM = N_("item")
    ABILITY = N_("ability")


class ActionType(Term):
    """How much of a turn an action takes."""

    FREE = N_("free action")
    MOVE = N_("move action")
    STANDARD = N_("standard action")
    FULL = N_("full-round action")


class Trigger(Term):
    """When an ability acts by itself."""

    ALWAYS = N_("always")
    EACH_TURN = N_("each turn")
    ON_HIT = N_("on hit")
    ON_GRAPPLE = N_("on grapple")  # it wins a grapple check to hold or hurt someone
    WHEN_HURT = N_("when hurt")
    ON_KILL = N_("on kill")
    ON_DEATH = N_("on death")
    BELOW = N_("below")


class AreaShape(Term):
    BURST = N_("burst")
    CONE = N_("cone")
    LINE = N_("line")
    AURA = N_("aura")  # stays around its user
    ZONE = N_("zone")  # stays where it is put


class Allegiance(Term):
    ALLIES = N_("allies")  # the user is one of them
    ENEMIES = N_("enemies")
    OTHERS = N_("others")


class TimeUnit(Term):
    ROUNDS = N_("rounds")
    MINUTES = N_("minutes")
    HOURS = N_("hours")


class Measure(Term):
    """What an amount can grow with."""

    STA = N_("STA")
    POINT = N_("point")
    LEVEL = N_("level")


class Outcome(Term):
    """A result that no effect can hold, since it doesn't end."""

    DEAD = N_("dead")


class Word(Term):
    """The words that only hold a clause together. They are never stored."""

    NOTE = N_("note")
    REGENERATION = N_("regeneration")
    SLOTS = N_("slots")
    TOGGLE = N_("toggle")
    WITH = N_("with")
    UPKEEP = N_("upkeep")
    SLOT = N_("slot")
    USES = N_("uses")
    DAY = N_("day")
    RECHARGE = N_("recharge")
    TOXICITY = N_("toxicity")
    POWER = N_("power")
    SELF = N_("self")
    DIFFICULT = N_("difficult ground")
    ONCE = N_("once")
    ONLY = N_("only")
    NEGATES = N_("negates")  # says no more than the test itself
    THEN = N_("then")
    OTHERWISE = N_("otherwise")
    HEALING = N_("healing")
    TEMPORARY_HP = N_("temporary HP")
    ENDS = N_("ends")
    ENDS_ON = N_("ends on")
    PUSH = N_("push")
    EXTRA_ATTACK = N_("extra attack")
    ABSORBS = N_("absorbs")
    AGAINST = N_("against")
    WITHIN = N_("within")
    FOR = N_("for")
    PER = N_("per")
    PLUS = N_("plus")
    MAX = N_("max")
    ROUNDED_DOWN = N_("rounded down")
    LEVELS = N_("levels")
    HITS = N_("hits")
    IN_MELEE = N_("in melee")
    ATTACK = N_("attack")
    AFTERWARDS = N_("afterwards")
    SAFE = N_("safe")
    UP_TO = N_("up to")
    HIT_DICE = N_("HD")
    DRAIN = N_("drain")
    NEGATIVE_LEVEL = N_("negative level")
    NEGATIVE_LEVELS = N_("negative levels")


TERM_CLASSES = (AbilityKind, ActionType, Trigger, AreaShape, Allegiance, TimeUnit, Measure, Outcome, Word)
