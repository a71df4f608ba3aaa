"""Taking a tile from the depot, and placing it."""

import functools
import itertools
from collections.abc import Sequence

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.hooks import REFUSAL, hook
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.fitting import Placements, limits_on, room_for, usual_room
from pbgames.planet_unknown.components.limits import broken
from pbgames.planet_unknown.components.planet import Planet, with_piece
from pbgames.planet_unknown.components.terrain import INDEX
from pbgames.planet_unknown.components.tiles import Face, Place, Tile
from pbgames.planet_unknown.position.actions import Take
from pbgames.planet_unknown.position.effects import Energy, Resource, TakeTile
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import triggers
from pbgames.planet_unknown.rules.abilities import adjust
from pbgames.planet_unknown.rules.landing import narrate_landing, off_planet
from pbgames.planet_unknown.rules.resolvers import Resolver, resolves
from pbgames.planet_unknown.rules.resources import water_steps

Abilities = tuple[Ability, ...]


@hook("tile.place", REFUSAL)
def tile_refusal(state: Position, seat: int, placement: Place) -> Refusal | None:
    """Why a tile that lies wholly on the planet may not go there."""
    if placement.flipped and not state.game.options.flip_tiles:
        return Refusal("tile.orientation", "In this game tiles may be turned, but not flipped.")
    limits = limits_on(state.players[seat].planet, placement.tile, binding(state, seat))
    return broken(limits, placement.face, placement.shift)


def binding(state: Position, seat: int) -> Abilities:
    """The abilities that bear on this seat's tile, less any restriction that is waived."""
    player = state.players[seat]
    if state.event is None and not player.planet.board.abilities:
        return player.techs
    event = () if state.event is None else (state.event,)
    tiles, flips = tuple(state.tiles(seat)), state.game.options.flip_tiles
    return _after_waivers(player.planet, tiles, player.techs, event, flips)


@functools.lru_cache(64)
def _after_waivers(
    planet: Planet, tiles: tuple[Tile, ...], techs: Abilities, event: Abilities, flips: bool
) -> Abilities:
    """If neither tile fits: drop the event's rule, or else the planet's, or else both."""
    own = planet.board.abilities
    for abilities in dict.fromkeys((techs + own + event, techs + own, techs + event, techs)):
        if Placements([(t, room_for(planet, t, abilities)) for t in tiles], flips):
            return abilities
    return techs + own + event


def placements(state: Position, tiles: Sequence[Tile]) -> Sequence[Place]:
    """Every way for the acting player to place one of these tiles."""
    return state._unbanned(state.seat, _before_bans(state, tiles))


def _before_bans(state: Position, tiles: Sequence[Tile]) -> Sequence[Place]:
    seat, planet = state.seat, state.players[state.seat].planet
    if tile_refusal.rule in state.game.overrides:
        anywhere = Placements([(tile, (planet.board.squares, -1, ())) for tile in tiles])
        return tile_refusal.allowed(state, seat, anywhere)
    flips = state.game.options.flip_tiles
    if not state.answered.limits:
        room = usual_room(planet, state.players[seat].techs)
        return Placements(zip(tiles, itertools.repeat(room)), flips)
    abilities = binding(state, seat)
    return Placements([(tile, room_for(planet, tile, abilities)) for tile in tiles], flips)


def tile_of_the_turn(state: Position) -> Place | None:
    """The round's tile, from when the acting player has placed it until their turn ends."""
    if state.before is None:
        return None
    tiles, earlier = state.player.planet.tiles, state.before[0][state.seat].planet.tiles
    return tiles[-1] if tiles and tiles[-1] not in earlier else None


def _tiles_on_offer(state: Position, effect: TakeTile) -> list[Tile]:
    tiles = state.tiles(state.seat)
    return [tile for tile in tiles if tile.name == effect.chosen] if effect.chosen else tiles


@resolves(TakeTile)
class TakeTileResolver(Resolver[TakeTile]):
    def choices(self, state: Position, effect: TakeTile) -> Sequence[Action]:
        tiles = _tiles_on_offer(state, effect)
        fitting = _before_bans(state, tiles)  # The mods take theirs out of any listing.
        return (
            fitting
            if effect.extra or state._unbanned(state.seat, fitting)
            else [Take(tile) for tile in tiles]
        )

    def possible(self, state: Position, effect: TakeTile) -> bool:
        if effect.extra:
            return bool(self.choices(state, effect))
        if not effect.chosen and state.station.stacks[state.depot(state.seat)].top:
            return True  # The usual case: there is a large tile at least.
        return bool(_tiles_on_offer(state, effect))

    def refusal(self, state: Position, effect: TakeTile, action: Place | Take) -> Refusal | None:
        tiles = _tiles_on_offer(state, effect)
        if action.tile not in tiles:
            offer = series((tile.title for tile in tiles), "or") or "nothing"
            return Refusal(effect.rule, f"You may take {offer}, and no other.")
        if isinstance(action, Place):
            return off_planet(state, action.squares) or tile_refusal(state, state.seat, action)
        if effect.extra:
            return Refusal("card.extra-tile", "An extra tile is placed, or not taken at all.")
        if fitting := placements(state, tiles):
            reason = f"You must place a tile, since {fitting[0].tile.title} still fits."
            return Refusal("tile.no-fit", reason)
        return None

    def resolve(self, state: Position, effect: TakeTile, action: Place | Take) -> None:
        seat, tile = state.seat, action.tile
        bare, abilities = state.players[seat].planet, state.abilities()
        bound_by = binding(state, seat) if state.event or bare.board.abilities else abilities
        state.station = state.station.without(state.game.components.slots[tile.shape])
        if type(action) is not Place:
            _set_aside(state, tile)
            return
        if len(bound_by) < len(abilities):
            text = f"A restriction would leave {state.name} no placement, so it is waived."
            state.tell("placement.waiver", text, about=seat)
        face, shift = action.landing
        _lay(state, action, face, shift, bound_by)
        if effect.advances:
            _pool_resources(state, bare, action, face, shift)
        if state.answered.tile_placed:
            triggers.tile_placed.fire(abilities, state, action)

    def lapse(self, state: Position, effect: TakeTile) -> None:
        if effect.extra:
            text = f"No tile fits {state.name}'s planet: the card is idle."
            state.tell("card.extra-tile", text, about=state.seat)
        else:
            state.player.stuck = True
            state.tell("tile.no-fit", f"{state.name}'s depot is empty.", about=state.seat)


def _lay(state: Position, place: Place, face: Face, shift: int, abilities: Abilities) -> None:
    seat, tile = state.seat, place.tile
    player = state.players[seat]
    state.tell("tile.place", f"places {tile.title} at {grid.NAMES[place.square]}.", seat)
    narrate_landing(state, abilities, tile, face, shift)
    crater = 0
    if tile.meteor and adjust(state, True, _lands):
        crater = face.meteor << shift
        square = grid.NAMES[grid.SQUARES[crater.bit_length() - 1]]
        text = f"A meteorite lands on {state.names[seat]}'s planet at {square}."
        state.tell("tile.meteorite", text, about=seat)
    player.planet = with_piece(player.planet, face, shift, place, crater)


def _lands(ability: Ability, lands: bool) -> bool:
    return ability.meteorite_lands(lands)


def _pool_resources(state: Position, bare: Planet, place: Place, face: Face, shift: int) -> None:
    for resource in place.tile.resources:
        if resource == "energy":
            icon = face.icons & face.terrain[INDEX["energy"]]
            state.pool.append(Energy(grid.SQUARES[shift + icon.bit_length() - 1]))
            continue
        steps = 1
        if resource == "water":
            water = face.terrain[INDEX[resource]] << shift
            steps = _water_steps(state, water & bare.board.ice != 0)
        if state.answered.resource_steps:
            steps = _adjusted_steps(state, bare, place, resource, steps)
        if steps:
            state.pool.append(Resource(resource, steps))


def _water_steps(state: Position, on_ice: bool) -> int:
    steps = water_steps(state, state.seat, on_ice)
    if not steps:
        text = f"{state.names[state.seat]}'s water does not advance: it needs ice."
        state.tell("water.ice", text, about=state.seat)
    return steps


def _adjusted_steps(state: Position, bare: Planet, place: Place, resource: str, steps: int) -> int:
    return adjust(state, steps, lambda ability, n: ability.resource_steps(bare, place, resource, n))


def _set_aside(state: Position, tile: Tile) -> None:
    """Water needs no ice here, and energy repeats the other resource."""
    player = state.player
    player.unplaced += (tile,)
    player.stuck = True
    text = f"Neither tile fits. {state.name} takes {tile.title} for its resources."
    state.tell("tile.no-fit", text, about=state.seat)
    for resource, other in (tile.resources, tile.resources[::-1]):
        track = other if resource == "energy" else resource
        state.pool.append(Resource(track, placed=False))
    triggers.tile_set_aside.fire(state.abilities(), state, tile)
