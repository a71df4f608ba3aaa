"""Turning the station: for the tile that it brings, and for those that it leaves to the rivals."""

import math
from collections.abc import Sequence

from pbgames.planet_unknown.bot import trials
from pbgames.planet_unknown.bot.ground import Group
from pbgames.planet_unknown.bot.placements import JITTER, surprise
from pbgames.planet_unknown.bot.values import Values
from pbgames.planet_unknown.components.fitting import Placements, place_at, room_for, usual_room
from pbgames.planet_unknown.components.tiles import Tile

_NO_FIT = -10.0
_GLANCES = 3  # The snug places of a tile in which its faces are tried.
_SURE_LEAD = 5.0


def prices(values: Values, positions: Sequence[int]) -> list[float]:
    state, weights = values.state, values.weights
    if not (weights.spite and len(state.players) > 1):
        return _for_itself(values, positions)
    own = [_depot(values, position) for position in positions]
    rivals = [values.of(state, seat) for seat in state.seats if seat != values.seat]
    ending = None
    found = []
    for position, worth in zip(positions, own, strict=True):
        theirs = [_depot(rival, position) for rival in rivals]
        price = _or_unplaced(values, position, worth)
        for rival, each in zip(rivals, theirs, strict=True):
            price -= weights.spite * _or_unplaced(rival, position, each) / len(rivals)
        if worth is None or None in theirs:  # The round would be the last.
            if ending is None:
                lead = trials.banked(values) - max(map(trials.banked, rivals))
                ending = weights.finish * math.tanh(lead / _SURE_LEAD)
            price += ending
        found.append(price)
    return found


def _for_itself(values: Values, positions: Sequence[int]) -> list[float]:
    """A depot that is clearly worse than an earlier one is not priced exactly."""
    no_fit = _NO_FIT * max(1, abs(values.prices.planet), abs(values.prices.tracks))
    found: list[float] = []
    for position in positions:
        worth = _depot(values, position, max(found, default=-math.inf) - 2 * JITTER)
        found.append(no_fit if worth is None else worth)
    return found


def _tiles(values: Values, position: int) -> list[Tile]:
    station = values.state.station
    return station.tops(station.depot_at(values.state.game.places[values.seat], position))


def _or_unplaced(values: Values, position: int, worth: float | None) -> float:
    if worth is None:
        return max(map(values.resources, _tiles(values, position)), default=0)
    return worth


def _depot(values: Values, position: int, least: float = -math.inf) -> float | None:
    """The better tile of the depot that would face the seat. None if neither fits.

    Anything below `least` may be given as `least`.
    """
    abilities, best = values.state.abilities(values.seat), None
    room = None if values.state.answered.limits else usual_room(values.planet, abilities)
    is_by_fit = not values.aims and values.prices.planet == 1
    for tile in _tiles(values, position):
        listed = Placements([(tile, room or room_for(values.planet, tile, abilities))])
        if not listed.size:
            continue
        rest = _surprise(values, tile, listed.groups) if values.prices.is_rescored else 0
        if is_by_fit:
            rest += values.resources(tile) - bool(tile.meteor) * (1 - values.meteorite_premium / 2)
            to_beat = (least if best is None else best) - rest
            best = values.ground.best_fit(listed.groups, to_beat) + rest
        else:
            worth = _glance(values, tile, listed.groups) + rest
            best = worth if best is None else max(best, worth)
    return best


def _surprise(values: Values, tile: Tile, groups: Sequence[Group]) -> float:
    """What the tile would score in new ways, in a snug place."""
    _, index, shift = next(values.ground.snuggest(groups))
    return surprise(values, place_at(tile, groups[index][1][0], shift))


def _glance(values: Values, tile: Tile, groups: Sequence[Group]) -> float:
    ground, sites = values.ground, []
    for most, index, shift in ground.snuggest(groups):
        faces = groups[index][1]
        sites.append((ground.fit(faces[0].mask << shift), index, shift))
        if len(sites) >= 2 * _GLANCES and most < math.inf:
            break
    best = sorted(sites, reverse=True)[:_GLANCES]
    return max(
        fit + values.printed(tile, face, shift)
        for fit, index, shift in best
        for face in groups[index][1]
    )
