"""The die: what a face comes to in a Meeple Roll or a Fight."""

from pbgames.authoring import COUNT, hook
from pbgames.core.rulebook.hooks import Returns
from pbgames.meepleship.components.ship import FACES, PER_MEEPLE
from pbgames.meepleship.position.pieces import Terms, Throw
from pbgames.meepleship.position.state import Position

PROBED, SLAUGHTER = FACES[0], FACES[-1]
YES_OR_NO = Returns("True or False", lambda _, answer: type(answer) is bool)


def bonus(state: Position) -> int:
    """The Fight bonus that the acting Enforcer has just now."""
    lost = state.gave_up_bonus or state.enforcer.area in state.game.ship.anti_gravity
    return 0 if lost else state.game.options.fight_bonus


def _meeple_terms(state: Position) -> Terms:
    enforcer, ship = state.enforcer, state.game.ship
    return (
        (ship.rolls.get(enforcer.area, 0), ship.areas[enforcer.area].kind),
        (enforcer.set_backs * PER_MEEPLE, "Set-Back" if enforcer.set_backs == 1 else "Set-Backs"),
    )


def _fight_terms(state: Position) -> Terms:
    lasers = state.lasers * state.game.pack.cards.laser_meeples * PER_MEEPLE
    return (bonus(state), "bonus"), (lasers, "Laser")


def _meeples(roll: int, terms: Terms) -> int:
    (one, _), (other, _) = terms
    return max(0, (roll + one + other) // PER_MEEPLE)


@hook("roll.meeples", COUNT)
def arriving(state: Position, roll: int) -> int:
    """The Meeples that a Meeple Roll adds to the acting Enforcer's area."""
    return _meeples(roll, _meeple_terms(state))


@hook("fight.probed", YES_OR_NO)
def probes(state: Position, roll: int) -> bool:
    """Whether this Fight roll gets the Enforcer Probed."""
    return roll == PROBED


@hook("fight.destroyed", COUNT)
def destroyed(state: Position, roll: int) -> int:
    """The Meeples that a Fight roll can destroy. More than are there is no matter."""
    if probes(state, roll):
        return 0
    return state.foes if roll == SLAUGHTER else _meeples(roll, _fight_terms(state))


def throw(state: Position, roll: int) -> Throw:
    """What the roll that is due would come to, if the die showed `roll`."""
    if state.due == "meeples":
        terms, meeples = _meeple_terms(state), arriving(state, roll)
        usual = meeples == _meeples(roll, terms)
        return Throw(state.seat, "meeples", roll, terms, meeples, "" if usual else "override")
    terms, meeples = _fight_terms(state), destroyed(state, roll)
    if probes(state, roll):
        return Throw(state.seat, "fight", roll, terms, meeples, "probed")
    if roll == SLAUGHTER and meeples >= state.foes:
        return Throw(state.seat, "fight", roll, terms, meeples, "slaughter")
    usual = meeples == _meeples(roll, terms)
    return Throw(state.seat, "fight", roll, terms, meeples, "" if usual else "override")
