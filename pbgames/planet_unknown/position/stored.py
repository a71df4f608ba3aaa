"""How a file holds the players, the station and the event: as text that a person can read."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Annotated

import msgspec
from msgspec.structs import replace

from pbgames.authoring import Stored, require
from pbgames.core.data.records import Record
from pbgames.core.data.respelling import Picture
from pbgames.core.errors import Error, unknown, within
from pbgames.core.play.chance import Deck
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.box import Box
from pbgames.planet_unknown.components.event_cards import EventCard
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.notation import read_planet
from pbgames.planet_unknown.components.pack import Sixth
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.station import Station
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.components.tiles import Place, Tile
from pbgames.planet_unknown.position.effects import AnyEffect
from pbgames.planet_unknown.position.player import Player

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position

_MOST = 99_999
Tally = Annotated[int, msgspec.Meta(ge=0, le=_MOST)]


class _Player(Record, frozen=True):
    planet: str
    corporation: str
    board: list[Picture]
    pieces: list[Picture]
    tiles: list[str]
    patches: list[str]
    rovers: list[str]
    loaded: list[str]
    # `_read_player` checks these numbers, so as to name them as a player would.
    tracks: dict[str, int]
    reserve_rovers: int
    lifepods: int
    meteorites: int
    stored_patches: int
    movement_due: int
    later: list[AnyEffect]
    unplaced: list[str]
    stuck: bool
    awake: list[int] | None
    memo: dict[str, int | str]


class _Stack(Record, frozen=True):
    top: str | None
    below: str


class _Station(Record, frozen=True):
    offset: Sixth | None
    position: Sixth
    stacks: dict[str, _Stack]
    scrapped: list[str]


class _Before(Record, frozen=True):
    players: list[_Player]
    station: _Station


# Most steps of a match leave most planets and stacks as they were, so they are kept for a while.
_read_rows = functools.lru_cache(64)(read_planet)


@functools.lru_cache(64)
def _planet_text(planet: Planet) -> tuple[list[str], list[str], list[str]]:
    return (*planet.to_rows(), [str(place) for place in planet.tiles])


def _write_player(player: Player) -> _Player:
    planet = player.planet
    board, pieces, tiles = _planet_text(planet)
    return _Player(
        planet=planet.board.id,
        corporation=player.corporation.id,
        board=board,
        pieces=pieces,
        tiles=tiles,
        patches=[str(square) for square in grid.squares_of(planet.patches)],
        rovers=[str(square) for square in grid.squares_of(planet.rovers)],
        loaded=[str(square) for square in grid.squares_of(planet.loaded)],
        tracks=player.tracks,
        reserve_rovers=player.reserve_rovers,
        lifepods=player.lifepods,
        meteorites=player.meteorites,
        stored_patches=player.stored_patches,
        movement_due=player.movement_due,
        later=list(player.later),
        unplaced=[tile.name for tile in player.unplaced],
        stuck=player.stuck,
        awake=None if player.awake is None else list(player.awake),
        memo=dict(player.memo),
    )


def _write_station(game: Box, station: Station) -> _Station:
    stacks = {
        shape: _Stack(s.top[0].name if s.top else None, " ".join(t.name for t in s.middle))
        for shape, s in zip(game.components.slots, station.stacks, strict=True)
    }
    scrapped = [tile.name for tile in station.scrapped]
    return _Station(station.offset, station.position, stacks, scrapped)  # type: ignore[arg-type]


def _read_players(game: Box, players: list[_Player]) -> list[Player]:
    if len(players) != game.options.players:
        raise Error(f"It has {len(players)} players, but the game is for {game.options.players}.")
    read = []
    for seat, player in enumerate(players):
        with within(f"Seat {seat + 1}"):
            read.append(_read_player(game, player))
    return read


def _read_player(game: Box, data: _Player) -> Player:
    parts = game.components
    corporation = parts.corporation(data.corporation)
    if data.tracks.keys() != set(TRACKS):
        raise Error(f"tracks must give a step for each of {', '.join(TRACKS)}.")
    for what, amount in (
        ("rovers in reserve", data.reserve_rovers),
        ("lifepods collected", data.lifepods),
        ("meteorites collected", data.meteorites),
        ("patches stored", data.stored_patches),
        ("movement kept for the tile", data.movement_due),
    ):
        if not 0 <= amount <= _MOST:
            raise Error(f"The {what} must be from 0 to {_MOST}, not {amount}.")
    for track, step in data.tracks.items():
        if step < 0:
            raise Error(f"The {track} track starts at step 0, not {step}.")
        if step > corporation.top[track]:
            raise Error(f"The {track} track ends at step {corporation.top[track]}, not {step}.")
    planet = _read_rows(parts.planet(data.planet), tuple(data.board), tuple(data.pieces))
    patches = grid.mask_of(map(Square.read, data.patches))
    rovers = grid.mask_of(map(Square.read, data.rovers))
    loaded = grid.mask_of(map(Square.read, data.loaded))
    if loaded & ~rovers:
        raise Error("Each loaded square must be one of its rovers.")
    if patches & ~planet.squares_with("biomass"):
        raise Error("Each of its patches must be on a biomass square of the board.")
    if rovers & ~planet.board.squares:
        raise Error("Each of its rovers must be on the planet.")
    tiles = _read_placements(game, tuple(data.tiles), planet.covered)
    return Player(
        planet=replace(planet, patches=patches, rovers=rovers, loaded=loaded, tiles=tiles),
        corporation=corporation,
        tracks={track: data.tracks[track] for track in TRACKS},
        reserve_rovers=data.reserve_rovers,
        lifepods=data.lifepods,
        meteorites=data.meteorites,
        stored_patches=data.stored_patches,
        movement_due=data.movement_due,
        later=tuple(data.later),
        unplaced=tuple(map(parts.tile, data.unplaced)),
        stuck=data.stuck,
        awake=None if data.awake is None else tuple(data.awake),
        memo=data.memo,
    )


@functools.lru_cache(64)
def _read_placements(game: Box, texts: tuple[str, ...], covered: int) -> tuple[Place, ...]:
    places = []
    for text in texts:
        place = game.parse_action(text)
        if not isinstance(place, Place) or place.shift < 0 or place.mask & ~covered:
            raise Error(f"{text!r} is not a tile that lies on covered squares of the board.")
        places.append(place)
    return tuple(places)


@functools.lru_cache(64)
def _read_stack(game: Box, shape: str, stack: _Stack) -> Deck[Tile]:
    top = (game.components.tile(stack.top),) if stack.top else ()
    below = tuple(map(game.components.tile, stack.below.split()))
    if any(tile.shape != shape for tile in top + below):
        raise Error(f"The {shape} stack holds a tile of another shape.")
    return Deck(below, top)


def _read_station(game: Box, data: _Station) -> Station:
    parts = game.components
    if strays := [shape for shape in data.stacks if shape not in parts.slots]:
        raise Error(f"At station.stacks: {unknown('shape', strays[0], parts.slots)}")
    if data.stacks.keys() != parts.slots.keys():
        raise Error(f"The station needs one stack for each of {', '.join(parts.slots)}.")
    stacks = [_read_stack(game, shape, data.stacks[shape]) for shape in parts.slots]
    return Station.of(stacks, data.offset, data.position, map(parts.tile, data.scrapped))


def _write_before(state: Position) -> _Before | None:
    if state.before is None:
        return None
    players, station = state.before
    return _Before([*map(_write_player, players)], _write_station(state.game, station))


def _read_before(
    state: Position, data: _Before | None
) -> tuple[tuple[Player, ...], Station] | None:
    if data is None:
        return None
    return tuple(_read_players(state.game, data.players)), _read_station(state.game, data.station)


def _read_event(state: Position, number: int | None) -> EventCard | None:
    if number is None:
        return None
    require(
        state.events[-1:] == (number,), "event must be the last of events, or null between rounds."
    )
    return state.game.pack.events.get(number)


PLAYERS = Stored(
    list[_Player],
    lambda state: [*map(_write_player, state.players)],
    lambda state, data: _read_players(state.game, data),
)
STATION = Stored(
    _Station,
    lambda state: _write_station(state.game, state.station),
    lambda state, data: _read_station(state.game, data),
)
EVENT = Stored(int | None, lambda state: state.events[-1] if state.event else None, _read_event)
BEFORE = Stored(_Before | None, _write_before, _read_before)
