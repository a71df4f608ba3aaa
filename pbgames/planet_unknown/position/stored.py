"""A position as plain data."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from pbgames.core.data.records import Record, checked
from pbgames.core.data.respelling import Picture
from pbgames.core.errors import Error, unknown, within
from pbgames.core.play.chance import CHANCE, Deck
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.notation import read_planet
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.plugins import AnyEffect
from pbgames.planet_unknown.components.station import Station
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position import checks as position_checks
from pbgames.planet_unknown.position.actions import Place
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.rules import dealing
from pbgames.planet_unknown.rules.civ import Handling
from pbgames.planet_unknown.rules.objectives import Goal
from pbgames.planet_unknown.rules.rounds import Phase

if TYPE_CHECKING:
    from pbgames.planet_unknown.game import PlanetUnknown
    from pbgames.planet_unknown.position.state import Position

VERSION = 1
_MOST = 99_999
_Count = Annotated[int, msgspec.Meta(ge=0, le=_MOST)]
_Sixth = Literal[0, 1, 2, 3, 4, 5]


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
    offset: _Sixth | None
    position: _Sixth
    stacks: dict[str, _Stack]
    scrapped: list[str]


class _Before(Record, frozen=True):
    players: list[_Player]
    station: _Station


class Data(Record, frozen=True):
    round: int
    phase: Phase
    commander: _Count
    seat: _Count
    pool: list[AnyEffect]
    movement: _Count
    engaged: bool
    players: list[_Player]
    station: _Station
    civ_decks: list[list[int]]
    civ_log: list[Handling]
    objectives: list[int]
    goals: list[Goal]
    events: list[int]
    event: int | None
    next_event: int | None
    peekers: list[int]
    ending: str | None
    before: _Before | None


def write(state: Position) -> dict[str, Any]:
    before = None
    if state.before:
        players, station = state.before
        before = _Before([_write_player(p) for p in players], _write_station(state.game, station))
    data = Data(
        round=state.round,
        phase=state.phase,
        commander=state.commander,
        seat=state.seat,
        pool=state.pool,
        movement=state.movement,
        engaged=state.engaged,
        players=[_write_player(player) for player in state.players],
        station=_write_station(state.game, state.station),
        civ_decks=[list(deck) for deck in state.civ_decks],
        civ_log=list(state.civ_log),
        objectives=list(state.objectives),
        goals=list(state.goals),
        events=list(state.events),
        event=state.events[-1] if state.event else None,
        next_event=state.next_event,
        peekers=list(state.peekers),
        ending=state.ending,
        before=before,
    )
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(data))
    return plain


# Most steps of a match leave most planets as they were, so their text is kept for a while.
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
        memo=player.memo,
    )


def _write_station(game: PlanetUnknown, station: Station) -> _Station:
    stacks = {
        shape: _Stack(s.top[0].name if s.top else None, " ".join(t.name for t in s.middle))
        for shape, s in zip(game.components.slots, station.stacks, strict=True)
    }
    scrapped = [tile.name for tile in station.scrapped]
    return _Station(station.offset, station.position, stacks, scrapped)  # type: ignore[arg-type]


def read(state: Position, fields: dict[str, Any]) -> None:
    """Make a fresh `state` the position described, or raise an error that says what is wrong."""
    game, data = state.game, checked(fields, Data)
    if data.round < 1:
        raise Error(f"Rounds are counted from 1, so there is no round {data.round}.")
    state.round, state.phase, state.ending = data.round, data.phase, data.ending
    state.commander, state.seat = data.commander, data.seat
    state.pool, state.movement = list(data.pool), data.movement
    state.players = _read_players(game, data.players)
    state.station = _read_station(game, data.station)
    state.civ_decks = tuple(tuple(sorted(deck)) for deck in data.civ_decks)
    state.civ_log, state.goals = tuple(data.civ_log), tuple(data.goals)
    state.events, state.peekers = tuple(data.events), tuple(data.peekers)
    state.next_event, state.engaged = data.next_event, data.engaged
    if data.event is not None:
        if data.events[-1:] != [data.event]:
            raise Error("event must be the last of events, or null between rounds.")
        state.event = game.pack.events.get(data.event)
    state.objectives = tuple(data.objectives)
    if data.before:
        players = tuple(_read_players(game, data.before.players))
        state.before = (players, _read_station(game, data.before.station))
    position_checks.check(state)
    state.due = dealing.due(state)
    state.to_act = CHANCE if state.due else None if data.phase == "over" else data.seat


def _read_players(game: PlanetUnknown, players: list[_Player]) -> list[Player]:
    if len(players) != game.options.players:
        raise Error(f"It has {len(players)} players, but the game is for {game.options.players}.")
    read = []
    for seat, player in enumerate(players):
        with within(f"Seat {seat + 1}"):
            read.append(_read_player(game, player))
    return read


def _read_player(game: PlanetUnknown, data: _Player) -> Player:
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
    tiles = tuple(_read_placement(game, text, planet.covered) for text in data.tiles)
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


def _read_placement(game: PlanetUnknown, text: str, covered: int) -> Place:
    place = game.parse_action(text)
    if not isinstance(place, Place) or place.shift < 0 or place.mask & ~covered:
        raise Error(f"{text!r} is not a tile that lies on covered squares of the board.")
    return place


def _read_station(game: PlanetUnknown, data: _Station) -> Station:
    parts = game.components
    if strays := [shape for shape in data.stacks if shape not in parts.slots]:
        raise Error(f"At station.stacks: {unknown('shape', strays[0], parts.slots)}")
    if data.stacks.keys() != parts.slots.keys():
        raise Error(f"The station needs one stack for each of {', '.join(parts.slots)}.")
    stacks = []
    for shape in parts.slots:
        stack = data.stacks[shape]
        top = (parts.tile(stack.top),) if stack.top else ()
        below = tuple(map(parts.tile, stack.below.split()))
        if any(tile.shape != shape for tile in top + below):
            raise Error(f"The {shape} stack holds a tile of another shape.")
        stacks.append(Deck(below, top))
    return Station(tuple(stacks), data.offset, data.position, tuple(map(parts.tile, data.scrapped)))
