"""The words of a d20 fight: what can be chosen, what can be a reason, and what can happen."""

from combat.engine.events import Fact
from combat.words import N_, Term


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


class Shelter(Term):
    QUARTER = N_("1/4 cover")
    HALF = N_("1/2 cover")
    THREE_QUARTERS = N_("3/4 cover")
    NINE_TENTHS = N_("9/10 cover")
    TOTAL = N_("total cover")


class Concealment(Term):
    QUARTER = N_("1/4 concealment")
    HALF = N_("1/2 concealment")
    THREE_QUARTERS = N_("3/4 concealment")
    NINE_TENTHS = N_("9/10 concealment")
    TOTAL = N_("total concealment")


class Arms(Term):
    """For a combatant with no weapon on its sheet."""

    MELEE = N_("melee weapon")
    RANGED = N_("ranged weapon")


class Deed(Term):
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
    STABILISE = N_("stabilise")
    PASS = N_("let it pass")


class Pace(Term):
    STEP = N_("1 m step")
    MOVE = N_("move")
    WITHDRAW = N_("withdraw")


class Pools(Term):
    """What `/hp` can change beside ordinary HP."""

    TEMPORARY = N_("temporary")
    SUBDUAL = N_("subdual")


class State(Term):
    """Conditions that follow from the rules, rather than being inflicted."""

    DISABLED = N_("disabled")
    DYING = N_("dying")
    STABLE = N_("stable")
    READIED = N_("readied")
    PLANNED = N_("next turn declared")
    REFOCUSED = N_("refocused")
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


class Told(Fact):
    CRITICAL = "‼️", N_("{who} scores a critical hit on {target}!")
    CONCEALED = "🌫️", N_("{who} misses {target}, who is concealed.")
    STRIKES = "⚔️", N_("{who} attacks {target}, and hits AC {amount} or lower.")
    STRIKES_ANY = "⚔️", N_("{who} hits {target} with a natural 20, whatever the AC.")
    THREAT = "‼️", N_("If it hits, it threatens a critical: confirm that at the table.")
    COUP = "🗡️", N_("{who} gives {target} a coup de grace.")
    COUP_AT_TABLE = (
        "🗡️",
        N_("{who} gives {target} a coup de grace: a critical, then a Fortitude save or death."),
    )
    NO_DICE = "🎩", N_("This attack lists no damage: the GM says what it does.")
    STRIKES_AT_TABLE = "⚔️", N_("{who} attacks {target}. The attack is rolled at the table.")
    NO_DAMAGE = "🛡️", N_("{who} takes no damage.")
    PROVOKES = "⚡", N_("{who} may make an attack of opportunity on {target}.")
    SEIZES = "⚡", N_("{who} makes an attack of opportunity.")
    LETS_PASS = "▫️", N_("{who} lets the attack of opportunity pass.")
    READIES = "⏳", N_("{who} readies an action. The trigger: {text}")
    TRIGGERS = "⚡", N_("{who} takes the readied action. The trigger: {text}")
    PLANS = "⏳", N_("{who} will use the coming turn to {what}.")
    TEMPORARY = "🫧", N_("{who} gains {amount} temporary HP.")
    TEMPORARY_LOST = "🫧", N_("{who} loses {amount} temporary HP.")
    SUBDUED = "💫", N_("{who} takes {amount} subdual damage.")
    SUBDUAL_HEALED = "💚", N_("{who} recovers from {amount} subdual damage.")
    MASSIVE = "☠️", N_("{who} must save or die.")
    AWARE = "👁️", N_("Everyone is aware: there is no surprise round.")
    RANGE_UNKNOWN = "", N_("{amount} m, not counted: the weapon has no range increment")
    AC = "", N_("AC, {who}")
    DENIED_DEX = "", N_("{who} has no Dex bonus to AC")
    CONFIRMATION = "", N_("Confirmation")
    MISS_CHANCE = "", N_("Miss chance {amount}%")
    IF_IT_HITS = "", N_("Damage, if it hits")
    STABILISING = "", N_("Roll to stabilise, {who} (needs 10 or less)")
