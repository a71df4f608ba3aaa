"""Getting about: moves, locks, teleports, and at last a timer and a Saucer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pbgames.core.rulebook.hooks import COUNT, hook
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position.actions import Activate, Board, Move, Teleport
from pbgames.meepleship.rules import searching

if TYPE_CHECKING:
    from pbgames.meepleship.position.state import Position


@hook("move.lock", COUNT)
def toll(state: Position, area: str) -> int:
    """The Tech that it costs the acting Enforcer to Move into `area`."""
    game = state.game
    return game.ship.exits[state.enforcer.area].get(area, 0) * game.pack.tech.lock


def trapped(state: Position) -> bool:
    """Whether locks shut the acting Enforcer off from every way of earning Tech."""
    ship, tech = state.game.ship, state.game.pack.tech
    near = ship.unlocked[state.enforcer.area]
    fights = state.foes or any(area in ship.hunting or state.meeples[area] for area in near)
    return not (fights and (tech.clear or tech.slaughter)) and near.isdisjoint(state.caches)


def move(state: Position, action: Move) -> None:
    enforcer, ship = state.enforcer, state.game.ship
    price, title = toll(state, action.area), ship.titles[action.area]
    if price > enforcer.tech and trapped(state):
        state.tell("move.trapped", "has no way to earn Tech, and so forces the lock.")
    if paid := min(price, enforcer.tech):
        enforcer.tech -= paid
        state.tell("move.lock", f"spends {paid} Tech on the lock.")
    if enforcer.area in ship.anti_gravity:
        state.tell("move.anti-gravity", f"drifts slowly out to {title}.")
    else:
        state.tell("move.adjacent", f"moves to {title}.")
    _enter(state, action.area)


def teleport(state: Position, action: Teleport) -> None:
    searching.spend(state, "teleport")
    state.tell("card.teleport", f"teleports to {state.game.ship.titles[action.area]}.")
    _enter(state, action.area)


def _enter(state: Position, area: str) -> None:
    enforcer = state.enforcer
    enforcer.area = area
    if area in state.caches:
        state.caches = state.caches.copy()
        enforcer.tech += (tech := state.caches.pop(area))
        state.tell("move.cache", f"is the first one here, and collects {tech} Tech.")
    if area in state.game.ship.rolls:
        state.due = "meeples"


def activate(state: Position, _: Activate) -> None:
    enforcer = state.enforcer
    enforcer.timers += (enforcer.area,)
    state.tell("activate.room", f"Activates a timer in {state.game.ship.titles[enforcer.area]}.")


def board(state: Position, _: Board) -> None:
    state.enforcer.area = EARTH
    state.tell("board.saucer", "Boards a Saucer and lands on Earth.")
    if not state.meeples[EARTH]:
        state.announce("earth.empty", "Not one Meeple has reached Earth.")
        state.ending = "end.team"
