"""Which placements deserve a close look, and what that look adds."""

import heapq
import itertools
import math
import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeAlias

from msgspec.structs import replace

from pbgames.core.play.actions import Action
from pbgames.planet_unknown.bot.aims import progress
from pbgames.planet_unknown.bot.forecast import Forecast
from pbgames.planet_unknown.bot.gains import BOOK_OBJECTIVE
from pbgames.planet_unknown.bot.ground import Group
from pbgames.planet_unknown.bot.values import Values
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.fitting import Placements, place_at
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.station import DEPOTS
from pbgames.planet_unknown.components.terrain import INDEX
from pbgames.planet_unknown.components.tiles import Face, Place, Tile

Priced: TypeAlias = tuple[float, Action]

SHORTLIST = 8
JITTER = 0.01  # Luck that parts equal prices.
_BREADTH = 16  # The places of each tile that get a second look.
_PRICE = operator.itemgetter(0)


def by_tile(groups: Sequence[Group]) -> Iterator[tuple[Tile, list[Group]]]:
    for tile, own in itertools.groupby(groups, operator.itemgetter(0)):
        yield tile, list(own)


def price(values: Values, place: Place) -> float:
    face, shift = place.landing
    return values.ground.fit(face.mask << shift) + values.printed(place.tile, face, shift)


def dearest(values: Values, listed: Placements, rng: Random) -> list[tuple[float, Place]]:
    """The shortlist that pricing every placement would give, found by pricing only snug ones.

    Each placement has its own luck, drawn in the order of the list.
    """
    luck = list(itertools.starmap(rng.random, itertools.repeat((), listed.size)))
    tiles, first = [], 0
    for tile, groups in by_tile(listed.groups):
        starts = list(itertools.accumulate([len(g[1]) * g[3] for g in groups], initial=first))
        first = starts[-1]
        tiles.append((values.resources(tile) - bool(tile.meteor), tile, groups, starts))
    ground, ice, spoilt_ice = values.ground, values.planet.board.ice, values.weights.spoilt_ice
    best: list[tuple[float, int, Tile, Face, int]] = []
    to_beat = -math.inf
    # The likelier tile goes first, so that little of the other is looked at.
    for _, tile, groups, starts in sorted(tiles, key=_PRICE, reverse=True):
        resources, wet, dry = values.resources(tile) + JITTER, 0.0, 0.0
        if "water" in tile.resources:
            dry = -values.step("water") - values.weights.dry_water
            wet = max(spoilt_ice, dry)
        most_printed = resources + max(wet - spoilt_ice, dry, 0)
        for most, index, shift in ground.snuggest(groups):
            if most + most_printed < to_beat:
                break
            _, faces, corners, count = groups[index]
            piece = faces[0].mask << shift
            on_ice = (piece & ice).bit_count()
            at_most = resources + (wet - spoilt_ice * on_ice if on_ice else dry)
            if most + at_most < to_beat or (fit := ground.fit(piece)) + at_most < to_beat:
                continue
            at = starts[index] + (corners & (1 << shift) - 1).bit_count()
            for face in faces:
                value = fit + values.printed(tile, face, shift) + luck[at] * JITTER
                if len(best) < SHORTLIST:
                    heapq.heappush(best, (value, at, tile, face, shift))
                elif value > to_beat:
                    heapq.heappushpop(best, (value, at, tile, face, shift))
                    to_beat = best[0][0]
                at += count
    best.sort(reverse=True)
    return [(value, place_at(tile, face, shift)) for value, _, tile, face, shift in best]


def surprising(
    values: Values, priced: Sequence[Priced], shortlist: Sequence[Priced]
) -> list[Priced]:
    """Of each tile's best placements, those that score more in new ways than the shortlist does."""
    listed = [action for _, action in shortlist if type(action) is Place]
    usual = max((surprise(values, place) for place in listed), default=math.inf)
    tried = Counter[Tile]()
    found: list[Priced] = []
    for value, action in sorted(priced, key=_PRICE, reverse=True):
        if type(action) is Place and tried[action.tile] < _BREADTH:
            tried[action.tile] += 1
            if action not in listed and surprise(values, action) > usual:
                found.append((value, action))
    return found


def surprise(values: Values, place: Place) -> float:
    return values.prices.surprise(replace(values.player, planet=values.planet.with_tile(place)))


def outlook(values: Values, place: Place) -> float:
    """What a placement does for the objectives, and for its energy's choice of tracks."""
    weights, resources = values.weights, place.tile.resources
    contests = [each for terrain in resources for each in values.contests(terrain)]
    is_special = values.prices.is_rescored or values.planet.board.abilities
    is_special = is_special or values.state.answered.resource_steps
    if not (is_special or contests or values.goals or "energy" in resources):
        return 0.0
    after, value = replace(values.player, planet=values.planet.with_tile(place)), 0.0
    if is_special:
        value += _by_abilities(values, place, after.planet) + values.prices.surprise(after)
    for objective, theirs, own, rivals in contests:
        if (amount := objective.amount(after)) != own:
            sign = 1 if objective.better == "more" else -1
            change = _standing(sign * (amount - theirs)) - _standing(sign * (own - theirs))
            value += weights.neighbour * change / rivals
    for goal, near in values.goals:
        value += weights.private * BOOK_OBJECTIVE * (progress(goal, after) - near)
    if "energy" in resources:
        face, shift = place.landing
        energy = face.terrain[INDEX["energy"]] << shift
        offered = after.planet.energy_tracks(grid.squares_of(energy)[0])
        value += max(map(values.step, offered), default=0) - values.resources(place.tile) / 2
    return value


def _standing(lead: int) -> float:
    """An objective's worth at a given lead: each point matters most when the race is close."""
    return BOOK_OBJECTIVE / 2 * lead / (abs(lead) + 2.5)


def _by_abilities(values: Values, place: Place, after: Planet) -> float:
    planet, value = values.planet, 0.0
    for ability in planet.board.abilities:
        medals = ability.planet_medals(after) - ability.planet_medals(planet)
        value += 0.5 * medals * values.prices.planet
    for resource in place.tile.resources if values.state.answered.resource_steps else ():
        if resource != "energy":
            steps = 1
            for tech in values.player.techs:
                steps = tech.resource_steps(planet, place, resource, steps)
            value += (steps - 1) * values.step(resource)
    return value


# For a bot that plans.


def promising(values: Forecast, groups: Sequence[Group]) -> list[tuple[float, Place]]:
    """A shortlist, each with its price once lines and the next round are looked at."""
    ground, trust = values.ground, values.weights.lines * values.prices.planet
    gains, faced = values.lines.by_square(), []
    for tile, own in by_tile(groups):
        lures, sites = _lures(values, tile), []
        for _, faces, corners, _ in own:
            mask, offsets = faces[0].mask, faces[0].offsets
            for shift in grid.indexes(corners):
                piece, lines = mask << shift, 0.0
                for offset in offsets:
                    lines += gains[shift + offset]
                hope = fit = ground.fit(piece)
                for squares, worth in lures:
                    if piece & squares:
                        hope += worth
                sites.append((hope + trust * lines, fit, trust * lines, faces, shift))
        for _, fit, lines, faces, shift in heapq.nlargest(_BREADTH, sites, key=_PRICE):
            for face in faces:
                value = fit + values.printed(tile, face, shift)
                if values.prices.is_rescored:
                    value += surprise(values, place_at(tile, face, shift))
                faced.append((value + lines, value, tile, face, shift))
    shortlist, now = [], values.lines.medals()
    later: dict[int, float] = {}
    for _, value, tile, face, shift in heapq.nlargest(SHORTLIST, faced, key=_PRICE):
        place, piece = place_at(tile, face, shift), face.mask << shift
        if piece not in later:
            later[piece] = trust * (values.lines.medals(piece) - now) + _next_round(values, piece)
        value += _by_abilities(values, place, values.planet.with_tile(place))
        shortlist.append((value + later[piece], place))
    return shortlist


def _lures(values: Forecast, tile: Tile) -> list[tuple[int, float]]:
    """Squares on which some face of the tile may gain more than its fit shows."""
    terrains = [INDEX[resource] for resource in tile.resources]
    aims = [aim for aim in values.aims.placed if aim.terrain in terrains and aim.medals > 0]
    lures = [(aim.wanted, aim.medals / 6) for aim in aims]
    if "water" in tile.resources:
        lures.append((values.planet.board.ice, values.step("water")))
    return lures


def _next_round(values: Forecast, piece: int) -> float:
    """Where the station turns by itself, the next depot is known: how well will it fit?"""
    state, weights = values.state, values.weights
    if not state.game.clockwork or values.rounds < 0.5:
        return 0.0
    ground = values.ground.after(piece)
    room = (ground.free, -1, ())
    best = -math.inf
    for tile in state.station.tops((state.depot(values.seat) - 1) % DEPOTS):
        if groups := Placements([(tile, room)]).groups:
            printed = values.resources(tile) - bool(tile.meteor) * weights.crater
            best = ground.best_fit(groups, best - printed) + printed
    if best == -math.inf:
        return -weights.stuck * min(values.rounds, 4)
    return weights.next_tile * best
