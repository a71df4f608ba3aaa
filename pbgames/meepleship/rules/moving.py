"""Getting about the ship: moves, locks and teleports."""

import functools
from collections.abc import Iterable

from pbgames.authoring import COUNT, REFUSAL, Action, Refusal, hook, series
from pbgames.core.errors import unknown
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position import agenda
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import cards
from pbgames.meepleship.rules.refusals import on_earth, surrounded

# Made once, since actions are listed at every step.
move_to, teleport_to = functools.cache(do.Move), functools.cache(do.Teleport)


def moves(state: Position, seat: int) -> Iterable[Action]:
    return map(move_to, state.game.ship.areas)


def teleports(state: Position, seat: int) -> Iterable[Action]:
    return map(teleport_to, state.game.ship.areas)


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


def occupied(state: Position, area: str) -> Refusal | None:
    if area in state.game.ship.elevators:
        for name, enforcer in zip(state.names, state.enforcers, strict=True):
            if enforcer.area == area:
                return Refusal("move.elevator", f"{name} is in that elevator.")
    return None


def _far(state: Position, area: str, rule: str) -> Refusal | None:
    ship, here = state.game.ship, state.enforcer.area
    if area in ship.exits[here]:
        return None
    ways = series((ship.titles[way] for way in ship.exits[here]), "or")
    return Refusal(rule, f"From {ship.titles[here]}, one step leads only to {ways}.")


@hook("move.adjacent", REFUSAL)
def move_refusal(state: Position, area: str) -> Refusal | None:
    """Why the acting Enforcer may not Move to this other area of the ship."""
    if found := surrounded(state) or _far(state, area, "move.adjacent") or occupied(state, area):
        return found
    price, tech = toll(state, area), state.enforcer.tech
    if price > tech and not trapped(state):
        return Refusal("move.lock", f"The lock takes {price} Tech, and you have {tech}.")
    return None


def _nowhere(state: Position, area: str, rule: str) -> Refusal | None:
    if found := on_earth(state):
        return found
    if area == EARTH:
        return Refusal("board.saucer", "Only a Saucer goes to Earth.")
    if area not in state.game.ship.areas:
        return Refusal(rule, unknown("area", area, state.game.ship.areas))
    return Refusal(rule, "You are there already.") if area == state.enforcer.area else None


def why_not_move(state: Position, seat: int, action: do.Move) -> Refusal | None:
    return _nowhere(state, action.area, "move.adjacent") or move_refusal(state, action.area)


def teleport_refusal(state: Position, seat: int, action: do.Teleport) -> Refusal | None:
    return (
        cards.lacks(state, "teleport")
        or _nowhere(state, action.area, "card.teleport")
        or _far(state, action.area, "card.teleport")
        or occupied(state, action.area)
    )


def move(state: Position, seat: int, action: do.Move) -> None:
    enforcer, ship = state.enforcer, state.game.ship
    price, title = toll(state, action.area), ship.titles[action.area]
    if price > enforcer.tech and trapped(state):
        state.tell("move.trapped", "has no way to earn Tech, and so forces the lock.", seat)
    if paid := min(price, enforcer.tech):
        enforcer.tech -= paid
        state.tell("move.lock", f"spends {paid} Tech on the lock.", seat)
    if enforcer.area in ship.anti_gravity:
        state.tell("move.anti-gravity", f"drifts slowly out to {title}.", seat)
    else:
        state.tell("move.adjacent", f"moves to {title}.", seat)
    _enter(state, action.area)


def teleport(state: Position, seat: int, action: do.Teleport) -> None:
    cards.spend(state, "teleport")
    state.tell("card.teleport", f"teleports to {state.game.ship.titles[action.area]}.", seat)
    _enter(state, action.area)


def _enter(state: Position, area: str) -> None:
    enforcer = state.enforcer
    enforcer.area = area
    if area in state.caches:
        state.caches = left = dict(state.caches)
        tech = left.pop(area)
        enforcer.tech += tech
        state.tell("move.cache", f"is the first one here, and collects {tech} Tech.", state.seat)
    if area in state.game.ship.rolls:
        state.push(agenda.task("meeples", state.seat))
