"""Taking a tile from the depot, and placing it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.core.actions import Action
from pbgames.core.hooks import REFUSAL, hook
from pbgames.core.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown import grid
from pbgames.planet_unknown.abilities import adjust
from pbgames.planet_unknown.actions import Place, Take
from pbgames.planet_unknown.effects import Effect
from pbgames.planet_unknown.pieces import limits_for, narrate_landing, off_planet
from pbgames.planet_unknown.placement import Placements, broken
from pbgames.planet_unknown.planet import Planet
from pbgames.planet_unknown.terrain import INDEX
from pbgames.planet_unknown.tiles import Tile
from pbgames.planet_unknown.tracks import Energy, Resource, water_steps

if TYPE_CHECKING:
    from pbgames.planet_unknown.state import Position


@hook("tile.place", REFUSAL)
def tile_refusal(state: Position, seat: int, placement: Place) -> Refusal | None:
    """Why a tile that lies wholly on the planet may not go there."""
    if placement.flipped and not state.game.options.flip_tiles:
        return Refusal("tile.orientation", "In this game tiles may be turned, but not flipped.")
    return broken(limits_for(state, seat), placement.mask)


def placements(state: Position) -> Sequence[Place]:
    """Every way for the acting player to place either tile of their depot."""
    seat, planet = state.seat, state.player.planet
    if tile_refusal.overridden(state):
        anywhere = Placements(planet, state.tiles(seat), ())
        return [place for place in anywhere if tile_refusal(state, seat, place) is None]
    flips = state.game.options.flip_tiles
    return Placements(planet, state.tiles(seat), limits_for(state, seat), flips)


def water_on_ice(planet: Planet, place: Place) -> bool:
    return bool(place.face.terrain[INDEX["water"]] << place.shift & planet.board.ice)


class TakeTile(Effect, frozen=True, tag="tile"):
    """The round's tile, or an `extra` one from a civ card."""

    rule = "tile.take"
    answers = (Place, Take)
    extra: bool = False
    advances: bool = True

    def label(self, state: Position) -> str:
        return "place an extra tile" if self.extra else "place a tile"

    def choices(self, state: Position) -> Sequence[Action]:
        fitting = placements(state)
        return fitting if fitting or self.extra else [Take(t) for t in state.tiles(state.seat)]

    def possible(self, state: Position) -> bool:
        return bool(placements(state) if self.extra else state.tiles(state.seat))

    def refusal(self, state: Position, action: Place | Take) -> Refusal | None:
        tiles = state.tiles(state.seat)
        if action.tile not in tiles:
            offer = series(tiles, "and") or "nothing"
            return Refusal(self.rule, f"Your depot offers {offer}, not {action.tile}.")
        if isinstance(action, Place):
            return off_planet(state, action.squares) or tile_refusal(state, state.seat, action)
        if self.extra:
            return Refusal("card.extra-tile", "An extra tile is placed, or not taken at all.")
        if fitting := placements(state):
            reason = f"{fitting[0].tile} still fits on your planet, so you must place a tile."
            return Refusal("tile.no-fit", reason)
        return None

    def resolve(self, state: Position, action: Place | Take) -> None:
        state.station = state.station.without(state.depot(state.seat), action.tile)
        if isinstance(action, Take):
            _set_aside(state, action.tile)
            return
        _lay(state, action)
        if self.advances:
            _pool_resources(state, action)

    def lapse(self, state: Position) -> None:
        if self.extra:
            state.tell("card.extra-tile", f"No tile fits {state.name}'s planet: the card is idle.")
        else:
            state.player.stuck = True
            state.tell("tile.no-fit", f"{state.name}'s depot is empty.")


def _lay(state: Position, place: Place) -> None:
    player, tile = state.player, place.tile
    first, second = tile.resources
    text = f"{state.name} places {tile.name}, {first} and {second}, at {place.square}."
    state.tell("tile.place", text)
    narrate_landing(state, place.mask)
    player.planet = planet = player.planet.with_tile(place)
    if tile.meteor and adjust(state, True, lambda a, lands: a.meteorite_lands(state, tile, lands)):
        crater = place.face.meteor << place.shift
        player.planet = replace(planet, meteorites=planet.meteorites | crater)
        square = grid.SQUARES[crater.bit_length() - 1]
        state.tell("tile.meteorite", f"A meteorite lands on {state.name}'s planet at {square}.")


def _pool_resources(state: Position, place: Place) -> None:
    for resource in place.tile.resources:
        if resource == "energy":
            icon = (place.face.icons & place.face.terrain[INDEX[resource]]) << place.shift
            state.pool.append(Energy(grid.SQUARES[icon.bit_length() - 1]))
        elif resource != "water":
            state.pool.append(Resource(resource))
        elif steps := water_steps(state, state.seat, water_on_ice(state.player.planet, place)):
            state.pool.append(Resource(resource, steps))
        else:
            state.tell("water.ice", f"{state.name}'s water does not advance: it needs ice.")


def _set_aside(state: Position, tile: Tile) -> None:
    """Water needs no ice here, and energy repeats the other resource."""
    player = state.player
    player.unplaced += (tile,)
    player.stuck = True
    state.tell("tile.no-fit", f"Neither tile fits. {state.name} takes {tile} for its resources.")
    for resource, other in (tile.resources, tile.resources[::-1]):
        state.pool.append(Resource(other if resource == "energy" else resource))
