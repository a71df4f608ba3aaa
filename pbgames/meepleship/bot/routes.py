"""The bot's map: the least troublesome way between any two areas."""

import functools
import heapq
from typing import NamedTuple

from pbgames.meepleship.components.ship import Ship


class Route(NamedTuple):
    effort: float  # Roughly, in actions.
    steps: tuple[str, ...]
    fights: int  # Areas on the way that are sure to bring Meeples.
    locks: int


@functools.lru_cache(32)
def routes(ship: Ship) -> dict[str, dict[str, Route]]:
    return {origin: _from(ship, origin) for origin in ship.areas}


def _from(ship: Ship, origin: str) -> dict[str, Route]:
    found: dict[str, Route] = {}
    waiting = [(Route(0, (), 0, 0), origin)]
    while waiting:
        route, here = heapq.heappop(waiting)
        if here in found:
            continue
        found[here] = route
        for area, locks in ship.exits[here].items():
            onward = Route(
                route.effort + _effort(ship, area) + 2 * locks,
                (*route.steps, area),
                route.fights + (ship.rolls.get(area, -1) >= 0),
                route.locks + locks,
            )
            heapq.heappush(waiting, (onward, area))
    return found


def _effort(ship: Ship, area: str) -> float:
    """A move, the Fights that an average roll calls for, and floating out again."""
    fights = max(0, 55 + ship.rolls[area]) / 50 if area in ship.rolls else 0
    floating = 3 if area in ship.anti_gravity else 0
    return 1 + fights * (1.5 if area in ship.named else 1) + floating
