"""The kinds of event in a d20 fight, with their wording."""

from combat.engine.events import EventKind, Phrasing, Role
from combat.text import N_


class D20Event(EventKind):
    CRITICAL = "‼️", N_("{who} scores a critical hit on {target}!"), Role.OUTCOME
    TOUCHES = "✋", N_("{who} touches {target}."), Role.OUTCOME
    CONCEALED = "🌫️", N_("{who} misses {target}, who is concealed."), Role.OUTCOME
    STRIKES = "⚔️", N_("{who} attacks {target}, and hits AC {amount} or lower."), Role.PENDING
    STRIKES_ANY = "⚔️", N_("{who} hits {target} with a natural 20, whatever the AC."), Role.PENDING
    THREAT = "‼️", N_("If it hits, it threatens a critical: confirm that at the table."), Role.CLAUSE
    COUP = "🗡️", N_("{who} gives {target} a coup de grace.")
    COUP_AT_TABLE = (
        "🗡️",
        N_("{who} gives {target} a coup de grace: a critical, then a Fortitude save or death."),
    )
    NO_DICE = "🎩", N_("This attack lists no damage: the GM says what it does."), Role.CLAUSE
    STRIKES_AT_TABLE = "⚔️", N_("{who} attacks {target}. The attack is rolled at the table."), Role.PENDING
    NO_DAMAGE = "🛡️", N_("{who} takes no damage."), Role.CLAUSE, N_("no damage")
    DAMAGE_STOPPED = "🛡️", N_("{who} takes no damage: {what}."), Role.CLAUSE, N_("no damage ({what})")
    PROVOKES = "⚡", N_("{who} may make an attack of opportunity on {target}.")
    SEIZES = "⚡", N_("{who} makes an attack of opportunity.")
    LETS_PASS = "▫️", N_("{who} lets the attack of opportunity pass.")
    READIES = "⏳", N_("{who} readies an action. The trigger: {text}")
    TRIGGERS = "⚡", N_("{who} takes the readied action. The trigger: {text}")
    PLANS = "⏳", N_("{who} will use the coming turn to {what}.")
    TEMPORARY = "🫧", N_("{who} gains {amount} temporary HP.")
    TEMPORARY_LOST = (
        "🫧",
        N_("{who} loses {amount} temporary HP."),
        Role.CLAUSE,
        N_("loses {amount} temporary HP"),
    )
    SUBDUED = (
        "💫",
        N_("{who} takes {amount} subdual damage."),
        Role.CLAUSE,
        N_("takes {amount} subdual damage"),
    )
    SUBDUAL_HEALED = "💚", N_("{who} recovers from {amount} subdual damage.")
    SCORE_DAMAGED = (
        "🩸",
        N_("{who} takes {amount} {what} damage."),
        Role.CLAUSE,
        N_("takes {amount} {what} damage"),
    )
    SCORE_HEALED = "💚", N_("{who} regains {amount} {what}.")
    NOT_ALIVE = "▫️", N_("{who} is not alive, and so regains no HP by resting.")
    NO_LEVEL = "❓", N_("{who}'s sheet has no level, so it heals as level 1.")
    RESISTS_SPELL = "🛡️", N_("{who}'s spell resistance stops it."), Role.CLAUSE
    SCORE_DRAINED = (
        "🩸",
        N_("{who} is drained of {amount} {what}."),
        Role.CLAUSE,
        N_("is drained of {amount} {what}"),
    )
    LEVELS_DRAINED = (
        "🩸",
        N_("{who} gains negative levels: {amount}."),
        Role.CLAUSE,
        N_("negative levels: {amount}"),
    )
    PASSES_THROUGH = "🌫️", N_("It passes through {who}."), Role.CLAUSE
    SPELL_LOST = "💨", N_("{who} loses the spell.")
    TURNING = "✨", N_("{who} can turn undead of up to {amount} HD each, and {text} HD in all.")
    TURNING_DAMAGE = "", N_("Turning damage")
    CONFUSED = "💫", N_("{who} is confused, and {what}.")
    CONFUSION = "", N_("Confusion")
    HOLDS = "🤼", N_("{who} gets a hold on {target}.")
    HURTS = "🤼", N_("{who} hurts {target} in the grapple.")
    PINS = "🤼", N_("{who} pins {target}.")
    UNPINS = "🤼", N_("{who} breaks {target}'s pin, but is still held.")
    BREAKS_FREE = "🤼", N_("{who} breaks free of {target}.")
    LETS_GO = "🤼", N_("{who} lets go of {target}.")
    TRIPS = "🦶", N_("{who} trips {target}.")
    DISARMS = "🗡️", N_("{who} disarms {target}: {text}.")
    RUSHES = "💨", N_("{who} drives {target} back.")
    WITHSTOOD = "🛡️", N_("{who} fails against {target}: {what}.")
    CONTEST_AT_TABLE = "🎲", N_("{who} against {target}: {what}. It is settled at the table.")
    SPOILT = "🛡️", N_("The attack of opportunity stops {who}: {what}.")
    REGENERATES = "💚", N_("{who} regenerates {amount}.")
    CASTER_CHECK = "", N_("Caster level check")
    MASSIVE = "☠️", N_("{who} must save or die."), Role.CLAUSE
    AWARE = "👁️", N_("Everyone is aware: there is no surprise round.")
    RANGE_UNKNOWN = "", N_("{amount} m, not counted: the weapon has no range increment")
    AC = "", N_("AC, {who}"), Role.OPPOSED
    DENIED_DEX = "", N_("{who} has no Dex bonus to AC")
    CONFIRMATION = "", N_("Confirmation")
    MISS_CHANCE = "", N_("Miss chance {amount}%")
    IF_IT_HITS = "", N_("Damage, if it hits")
    STABILISING = "", N_("Roll to stabilise, {who} (needs 10 or less)")

    @classmethod
    def phrasing(cls) -> Phrasing:
        return _PHRASING


_PHRASING = Phrasing(
    waiting={"opportunity": N_("Waiting for {who} to take an attack of opportunity, or not.")},
    damage=(D20Event.SUBDUED.name,),
)
