"""Taking a tile from the depot, and placing it."""

import functools
from collections.abc import Sequence

from msgspec.structs import replace

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.hooks import REFUSAL, hook
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.fitting import Placements, limits_on
from pbgames.planet_unknown.components.limits import broken
from pbgames.planet_unknown.components.planet import Planet, water_on_ice
from pbgames.planet_unknown.components.terrain import INDEX
from pbgames.planet_unknown.components.tiles import Place, Tile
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
        if Placements(planet, [(t, limits_on(planet, t, abilities)) for t in tiles], flips):
            return abilities
    return techs + own + event


def placements(state: Position, tiles: Sequence[Tile]) -> Sequence[Place]:
    """Every way for the acting player to place one of these tiles."""
    seat, planet = state.seat, state.player.planet
    if tile_refusal.overridden(state):
        anywhere = Placements(planet, [(tile, ()) for tile in tiles])
        return [place for place in anywhere if tile_refusal(state, seat, place) is None]
    abilities, limited = binding(state, seat), []
    for tile in tiles:
        limited.append((tile, limits_on(planet, tile, abilities)))
    return Placements(planet, limited, state.game.options.flip_tiles)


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
        fitting = placements(state, tiles)
        return fitting if fitting or effect.extra else [Take(tile) for tile in tiles]

    def possible(self, state: Position, effect: TakeTile) -> bool:
        return bool(self.choices(state, effect) if effect.extra else _tiles_on_offer(state, effect))

    def refusal(self, state: Position, effect: TakeTile, action: Place | Take) -> Refusal | None:
        tiles = _tiles_on_offer(state, effect)
        if action.tile not in tiles:
            offer = series(tiles, "or") or "nothing"
            return Refusal(effect.rule, f"You may take {offer}, not {action.tile}.")
        if isinstance(action, Place):
            return off_planet(state, action.squares) or tile_refusal(state, state.seat, action)
        if effect.extra:
            return Refusal("card.extra-tile", "An extra tile is placed, or not taken at all.")
        if fitting := placements(state, tiles):
            reason = f"{fitting[0].tile} still fits on your planet, so you must place a tile."
            return Refusal("tile.no-fit", reason)
        return None

    def resolve(self, state: Position, effect: TakeTile, action: Place | Take) -> None:
        bare, abilities = state.player.planet, state.abilities()
        restricted = state.event or bare.board.abilities
        bound_by = binding(state, state.seat) if restricted else abilities
        state.station = state.station.without(state.depot(state.seat), action.tile)
        if isinstance(action, Take):
            _set_aside(state, action.tile)
            return
        _lay(state, action, bound_by, waived=len(bound_by) < len(abilities))
        if effect.advances:
            _pool_resources(state, bare, action)
        triggers.tile_placed.fire(abilities, state, action)

    def lapse(self, state: Position, effect: TakeTile) -> None:
        if effect.extra:
            state.tell(
                "card.extra-tile",
                f"No tile fits {state.name}'s planet: the card is idle.",
                about=state.seat,
            )
        else:
            state.player.stuck = True
            state.tell("tile.no-fit", f"{state.name}'s depot is empty.", about=state.seat)


def _lay(state: Position, place: Place, abilities: Abilities, waived: bool) -> None:
    player, tile, (face, shift) = state.player, place.tile, place.landing
    first, second = tile.resources
    if waived:
        text = f"A restriction would leave {state.name} no placement, so it is waived."
        state.tell("placement.waiver", text, about=state.seat)
    text = f"{state.name} places {tile.name}, {first} and {second}, at {place.square}."
    state.tell("tile.place", text, about=state.seat)
    narrate_landing(state, abilities, tile, face, shift)
    player.planet = planet = player.planet.with_tile(place)
    if tile.meteor and adjust(state, True, lambda ability, lands: ability.meteorite_lands(lands)):
        crater = face.meteor << shift
        player.planet = replace(planet, meteorites=planet.meteorites | crater)
        square = grid.SQUARES[crater.bit_length() - 1]
        state.tell(
            "tile.meteorite",
            f"A meteorite lands on {state.name}'s planet at {square}.",
            about=state.seat,
        )


def _pool_resources(state: Position, bare: Planet, place: Place) -> None:
    for resource in place.tile.resources:
        if resource == "energy":
            face, shift = place.landing
            icon = (face.icons & face.terrain[INDEX[resource]]) << shift
            state.pool.append(Energy(grid.SQUARES[icon.bit_length() - 1]))
        elif steps := _steps(state, bare, place, resource):
            state.pool.append(Resource(resource, steps))


def _steps(state: Position, bare: Planet, place: Place, resource: str) -> int:
    steps = 1
    if resource == "water":
        steps = water_steps(state, state.seat, water_on_ice(bare, place) > 0)
        if not steps:
            state.tell(
                "water.ice",
                f"{state.name}'s water does not advance: it needs ice.",
                about=state.seat,
            )
    return adjust(state, steps, lambda ability, n: ability.resource_steps(bare, place, resource, n))


def _set_aside(state: Position, tile: Tile) -> None:
    """Water needs no ice here, and energy repeats the other resource."""
    player = state.player
    player.unplaced += (tile,)
    player.stuck = True
    state.tell(
        "tile.no-fit",
        f"Neither tile fits. {state.name} takes {tile} for its resources.",
        about=state.seat,
    )
    for resource, other in (tile.resources, tile.resources[::-1]):
        track = other if resource == "energy" else resource
        state.pool.append(Resource(track, placed=False))
    triggers.tile_set_aside.fire(state.abilities(), state, tile)
