"""The kinds of event in a Witcher fight, with their wording."""

from combat.engine.events import CoreEvent, EventKind, Phrasing, Role
from combat.text import N_
from combat.witcher.health.locations import Location, Spread
from combat.witcher.options import Reason, Save, Style
from combat.witcher.sheet.terms import Defence


class WitcherEvent(EventKind):
    STRIKES = "⚔️", N_("{who} attacks {target} with a total of {amount}."), Role.PENDING
    STRIKES_AT_TABLE = "⚔️", N_("{who} attacks {target}. The attack is rolled at the table."), Role.PENDING
    HIT_AT = "💥", N_("{who} hits {target} in the {what}."), Role.OUTCOME
    STRUCK_AT = "💥", N_("{who} is struck in the {what}."), Role.OUTCOME
    AVOIDED = "🛡️", N_("{who} fends off {target} ({what})."), Role.DEFENCE
    DEFENDS = "🛡️", N_("{who}, {what}: the attack must beat {amount}."), Role.CLAUSE
    PAYS = (
        "💨",
        N_("{who} spends {amount} STA on defence{pool}."),
        Role.CLAUSE,
        N_("spends {amount} STA on defence{pool}"),
    )
    EXTRA_ACTION = "💨", N_("{who} spends {amount} STA on an extra action{pool}.")
    CRITICAL = "‼️", N_("A critical hit: {what}!"), Role.CLAUSE, N_("{what} critical")
    NO_DAMAGE = "🛡️", N_("{who} takes no damage."), Role.CLAUSE, N_("no damage")
    ARMOUR_WORN = "🔩", N_("{who}, {what}: SP is now {amount}."), Role.DETAIL
    ARMOUR_BURNT = "🔩", N_("{who}'s armour loses 1 SP everywhere.")
    WEAPON_WORN = "🔩", N_("{who}, {text}: reliability is now {amount}."), Role.DETAIL
    BROKEN = "🔩", N_("{who}'s {text} breaks."), Role.CLAUSE
    FUMBLE = "💫", N_("{who} fumbles ({amount})."), Role.OUTCOME
    NPC_FUMBLE = "💫", N_("{who} fumbles."), Role.OUTCOME
    MISSILE_BREAKS = "💫", N_("{who}'s missile breaks."), Role.CLAUSE
    BLOW_STRAYS = "💫", N_("{who}'s blow strays."), Role.CLAUSE, N_("the blow strays")
    FALLS_ON_HEAD = "💫", N_("{who} hits their head in the fall."), Role.OUTCOME
    HITS_SELF = "💫", N_("{who} is hit by their own weapon: {what}."), Role.OUTCOME
    THROWN_BACK = "💫", N_("{who} is thrown back 2 m.")  # in logs that release 0.1.0 stored
    SPELL_FAILS = "💫", N_("{who}'s spell fails.")
    OVEREXERTS = "🔥", N_("{who} goes {amount} over Vigor.")
    TREATS = "🩹", N_("{who} treats {target}: {what}.")
    STABILISED = "🩹", N_("{who}: {what} is stabilised.")
    TREATED = "🩹", N_("{who}: {what} is treated. Days of rest until it heals: {amount}.")
    TREATED_FOR_GOOD = "🩹", N_("{who}: {what} is treated, and will never heal further.")
    WOUND_HEALS = "🩹", N_("{who}: {what} is healing. Days left: {amount}.")
    WOUND_HEALED = "💚", N_("{who}: {what} has healed.")
    UNTREATED = (
        "🩸",
        N_(
            "{who}: {what} doesn't heal until it is treated. Rest again with Healing Hands as "
            "`care`, or treat it with `/act` first."
        ),
    )
    TENDED = "🩹", N_("{who} is tended, and will regain HP with each day of rest.")
    UNTENDED = (
        "🩸",
        N_(
            "{who} regains no HP until tended. Rest again with the option `care`, or give first aid "
            "with `/act` first."
        ),
    )
    RECOVERS = "💚", N_("{who} recovers stamina{pool}.")
    WARNS = "📣", N_("{who} warns the others.")
    MAY_MOVE = "👣", N_("{who} may move half their SPD."), Role.CLAUSE
    STANDING = "🛡️", N_("{who} will answer attacks without being asked: {what}.")
    NOT_STANDING = "🛡️", N_("{who} will be asked how to defend.")
    TO_BEAT = "", N_("To beat"), Role.OPPOSED
    ATTACK_WAS = "", N_("Attack, {who}: {amount}"), Role.ANSWERED
    AGAINST = "", N_("Against {target}")
    UNDER = "", N_("Must be under"), Role.DETAIL
    WEAR_ROLL = "", N_("Reliability lost")
    DAMAGE_AT = "", N_("Damage ({what})"), Role.DETAIL
    DAMAGE_BY_LOCATION = "", N_("By location (head × {amount}, limbs ÷ 2)")
    LOCATION = "", N_("Location"), Role.DETAIL
    WOUND_ROLL = "", N_("Wound"), Role.DETAIL

    @classmethod
    def phrasing(cls) -> Phrasing:
        return _PHRASING


_PHRASING = Phrasing(
    special={
        (CoreEvent.HIT.name, Spread.EVERYWHERE): N_("{who} hits {target} on every location."),
        (WitcherEvent.HIT_AT.name, Style.TRIP): N_("{who} trips {target}."),
        (WitcherEvent.HIT_AT.name, Style.DISARM): N_("{who} disarms {target}."),
        (WitcherEvent.AVOIDED.name, Defence.DODGE): N_("{who} dodges {target}."),
        (WitcherEvent.AVOIDED.name, Defence.BLOCK): N_("{who} blocks {target}."),
        (WitcherEvent.AVOIDED.name, Defence.PARRY): N_("{who} parries {target}."),
        (CoreEvent.PASSES.name, Save.STUN): N_("{who} makes the stun save."),
        (CoreEvent.FAILS.name, Save.STUN): N_("{who} fails the stun save."),
        (CoreEvent.PASSES.name, Save.DEATH): N_("{who} makes the death save."),
        (CoreEvent.FAILS.name, Save.DEATH): N_("{who} fails the death save."),
        (CoreEvent.TURN_LOST.name, Save.STUN): N_("{who} shakes off the stun, which takes the turn."),
        **{
            (CoreEvent.SUPPLY_CHANGED.name, location): N_("{who}, SP ({what}): {before} → {amount}.")
            for location in Location
        },
    },
    waiting={"defence": N_("Waiting for {who} to defend.")},
    prominent=(Reason.SURROUNDED, Reason.AMBUSH),
)
