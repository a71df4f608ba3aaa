"""The die: what a face comes to in a Meeple Roll or a Fight, and how that sum is written."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Literal, TypeAlias

from pbgames.core.data.records import Record
from pbgames.core.play.chance import Chance
from pbgames.core.rulebook.hooks import COUNT, Returns, hook
from pbgames.core.words import count
from pbgames.meepleship.components.ship import FACES, PER_MEEPLE
from pbgames.meepleship.position.actions import Roll

if TYPE_CHECKING:
    from pbgames.meepleship.position.state import Position

PROBED, SLAUGHTER = FACES[0], FACES[-1]
ROLLS = tuple(map(Roll, FACES))
YES_OR_NO = Returns("True or False", lambda _, answer: type(answer) is bool)
Terms: TypeAlias = tuple[tuple[int, str], ...]


class Throw(Record, frozen=True):
    """One roll with its sum. `meeples` is how many it brings, or is able to destroy."""

    seat: int
    kind: Literal["meeples", "fight"]
    face: int
    terms: Terms
    meeples: int
    special: Literal["", "probed", "slaughter", "override"] = ""

    def __str__(self) -> str:
        meeples = count(self.meeples, "Meeple")
        if self.special == "probed":
            return f"a natural {self.face}: Probed"
        if self.special == "slaughter":
            return "a natural 00: Slaughter"
        terms = "".join(f" {'+' if n > 0 else '-'} {abs(n)} {why}" for n, why in self.terms if n)
        return f"{self.face}{terms}: {meeples}{', by an override' if self.special else ''}"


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


def due(state: Position) -> Chance:
    return _die(state.due, state.seat)


@functools.cache
def _die(purpose: str, seat: int) -> Chance:
    return Chance(f"{purpose} {seat}", ROLLS)
