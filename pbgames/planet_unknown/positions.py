"""A position as plain data, and the checks on one that is read back."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from pbgames.core.chance import CHANCE, Deck
from pbgames.core.errors import Error, unknown, within
from pbgames.core.files import Record, checked
from pbgames.planet_unknown import card_effects, dealing, grid
from pbgames.planet_unknown.actions import Place
from pbgames.planet_unknown.cards import RANKS
from pbgames.planet_unknown.civ import ChooseCard, Kept
from pbgames.planet_unknown.grid import Square
from pbgames.planet_unknown.notation import read_planet
from pbgames.planet_unknown.patches import PlacePatch
from pbgames.planet_unknown.placing import TakeTile
from pbgames.planet_unknown.planet import Planet
from pbgames.planet_unknown.player import Player
from pbgames.planet_unknown.rovers import DeployRover
from pbgames.planet_unknown.station import Station
from pbgames.planet_unknown.terrain import TRACKS
from pbgames.planet_unknown.tracks import Energy, Resource, Synergy

if TYPE_CHECKING:
    from pbgames.planet_unknown.game import PlanetUnknown
    from pbgames.planet_unknown.state import Position

VERSION = 1
_Count = Annotated[int, msgspec.Meta(ge=0, le=99_999)]
_Sixth = Literal[0, 1, 2, 3, 4, 5]
_Effect = (
    TakeTile
    | Resource
    | Energy
    | Synergy
    | PlacePatch
    | DeployRover
    | ChooseCard
    | card_effects.CardAdvance
    | card_effects.CollectLifepod
    | card_effects.JumpRover
    | card_effects.ClearLine
    | card_effects.DestroyMeteorite
)


class _Player(Record, frozen=True):
    planet: str
    corporation: str
    board: list[str]
    pieces: list[str]
    tiles: list[str]
    patches: list[str]
    rovers: list[str]
    tracks: dict[str, _Count]
    reserve_rovers: _Count
    lifepods: _Count
    meteorites: _Count
    stored_patches: _Count
    milestones: list[Literal[1, 2, 3, 4]]
    unplaced: list[str]
    stuck: bool


class _Stack(Record, frozen=True):
    top: str | None
    below: str


class _Station(Record, frozen=True):
    offset: _Sixth | None
    position: _Sixth
    stacks: dict[str, _Stack]


class _Before(Record, frozen=True):
    players: list[_Player]
    station: _Station


class _Position(Record, frozen=True):
    round: Annotated[int, msgspec.Meta(ge=1)]
    phase: Literal["setup", "station", "tiles", "civ", "final", "over"]
    commander: _Count
    seat: _Count
    pool: list[_Effect]
    movement: _Count
    players: list[_Player]
    station: _Station
    civ_decks: list[list[int]]
    kept: list[tuple[_Count, int]]
    objectives: list[int]
    ending: str | None
    before: _Before | None


def write(state: Position) -> dict[str, Any]:
    before = None
    if state.before:
        players, station = state.before
        before = _Before([_write_player(p) for p in players], _write_station(state.game, station))
    # A view's face-down cards pass through here too, though they cannot be read back.
    cards: Any = (state.civ_decks, state.kept, state.pool)
    data = _Position(
        round=state.round,
        phase=state.phase,
        commander=state.commander,
        seat=state.seat,
        pool=cards[2],
        movement=state.movement,
        players=[_write_player(player) for player in state.players],
        station=_write_station(state.game, state.station),
        civ_decks=cards[0],
        kept=cards[1],
        objectives=list(state.objectives),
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
        tracks=player.tracks,
        reserve_rovers=player.reserve_rovers,
        lifepods=player.lifepods,
        meteorites=player.meteorites,
        stored_patches=player.stored_patches,
        milestones=list(player.milestones),  # type: ignore[arg-type]
        unplaced=[tile.name for tile in player.unplaced],
        stuck=player.stuck,
    )


def _write_station(game: PlanetUnknown, station: Station) -> _Station:
    stacks = {
        shape: _Stack(s.top[0].name if s.top else None, " ".join(t.name for t in s.middle))
        for shape, s in zip(game.components.slots, station.stacks, strict=True)
    }
    return _Station(station.offset, station.position, stacks)  # type: ignore[arg-type]


def read(state: Position, fields: dict[str, Any]) -> None:
    """Make a fresh `state` the position described, or raise an error that says what is wrong."""
    game, data = state.game, checked(fields, _Position)
    state.round, state.phase, state.ending = data.round, data.phase, data.ending
    state.commander, state.seat = data.commander, data.seat
    state.pool, state.movement = list(data.pool), data.movement
    state.players = _read_players(game, data.players)
    state.station = _read_station(game, data.station)
    state.civ_decks = tuple(tuple(sorted(deck)) for deck in data.civ_decks)
    state.kept = tuple(Kept(*kept) for kept in data.kept)
    state.objectives = tuple(data.objectives)
    if data.before:
        players = tuple(_read_players(game, data.before.players))
        state.before = (players, _read_station(game, data.before.station))
    _check_cards(game, data)
    _check_tiles(state)
    _check_turn(state, data)
    state.to_act = None if data.phase == "over" else CHANCE if dealing.is_due(state) else data.seat


def _read_players(game: PlanetUnknown, players: list[_Player]) -> list[Player]:
    if len(players) != game.options.players:
        raise Error(f"It has {len(players)} players, but the game is for {game.options.players}.")
    read = []
    for seat, player in enumerate(players):
        with within(f"players[{seat}]"):
            read.append(_read_player(game, player))
    return read


def _read_player(game: PlanetUnknown, data: _Player) -> Player:
    parts = game.components
    if data.planet not in parts.planets:
        raise Error(unknown("planet", data.planet, parts.planets))
    if data.corporation not in parts.corporations:
        raise Error(unknown("corporation", data.corporation, parts.corporations))
    corporation = parts.corporations[data.corporation]
    if data.tracks.keys() != set(TRACKS):
        raise Error(f"tracks must give a step for each of {', '.join(TRACKS)}.")
    for track, step in data.tracks.items():
        if step > corporation.top[track]:
            raise Error(f"The {track} track ends at step {corporation.top[track]}, not {step}.")
    planet = _read_rows(parts.planets[data.planet], tuple(data.board), tuple(data.pieces))
    patches = grid.mask_of(map(Square.read, data.patches))
    rovers = grid.mask_of(map(Square.read, data.rovers))
    if patches & ~planet.squares_with("biomass"):
        raise Error("Each of its patches must be on a biomass square of the board.")
    if rovers & ~planet.board.squares:
        raise Error("Each of its rovers must be on the planet.")
    tiles = tuple(_read_placement(game, text, planet.covered) for text in data.tiles)
    return Player(
        planet=replace(planet, patches=patches, rovers=rovers, tiles=tiles),
        corporation=corporation,
        tracks={track: data.tracks[track] for track in TRACKS},
        reserve_rovers=data.reserve_rovers,
        lifepods=data.lifepods,
        meteorites=data.meteorites,
        stored_patches=data.stored_patches,
        milestones=tuple(data.milestones),
        unplaced=tuple(map(parts.tile, data.unplaced)),
        stuck=data.stuck,
    )


def _read_placement(game: PlanetUnknown, text: str, covered: int) -> Place:
    place = game.parse_action(text)
    if not isinstance(place, Place) or place.shift < 0 or place.mask & ~covered:
        raise Error(f"{text!r} is not a tile that lies on covered squares of the board.")
    return place


def _read_station(game: PlanetUnknown, data: _Station) -> Station:
    parts = game.components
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
    return Station(tuple(stacks), data.offset, data.position)


def _check_cards(game: PlanetUnknown, data: _Position) -> None:
    if len(data.civ_decks) != len(RANKS):
        raise Error(f"civ_decks must have a list for each of the {len(RANKS)} ranks.")
    for rank, deck in zip(RANKS, data.civ_decks, strict=True):
        for card in deck:
            if card not in game.components.ranks[rank]:
                raise Error(unknown(f"rank {rank} civ card", card, game.components.ranks[rank]))
    for _, card in data.kept:
        if card not in game.pack.civ_cards:
            raise Error(unknown("civ card", card, game.pack.civ_cards))
    for card in data.objectives:
        if card not in game.pack.objectives:
            raise Error(unknown("objective", card, game.pack.objectives))
    _once_each("civ card", [*(c for d in data.civ_decks for c in d), *(c for _, c in data.kept)])
    _once_each("objective", data.objectives)
    missing = len(game.rivals) - len(data.objectives)
    if missing < 0 or (missing and data.phase != "setup"):
        raise Error(f"It needs {len(game.rivals)} objectives, not {len(data.objectives)}.")


def _check_tiles(state: Position) -> None:
    tiles = [tile for stack in state.station.stacks for tile in stack.top + stack.middle]
    for player in state.players:
        tiles += [*(place.tile for place in player.planet.tiles), *player.unplaced]
    _once_each("tile", tiles)


def _once_each(kind: str, components: Iterable[Hashable]) -> None:
    for component, copies in Counter(components).items():
        if copies > 1:
            raise Error(f"The {kind} {component} is in {copies} places, but there is only one.")


def _check_turn(state: Position, data: _Position) -> None:
    if max(data.commander, data.seat, *(seat for seat, _ in data.kept)) >= len(state.players):
        raise Error(f"Seats run from 0 to {len(state.players) - 1}.")
    if (data.before is None) == (data.phase == "tiles"):
        raise Error("before is set while tiles are being placed, and is null otherwise.")
    if (data.ending in state.game.rules) != (data.phase in ("final", "over")):
        raise Error("ending is a rule id once the last round is over, and is null until then.")
    if data.phase == "setup" and not dealing.is_due(state):
        raise Error("The set-up is complete, so the phase must be 'station'.")
    if data.phase != "setup" and data.station.offset is None:
        raise Error("The station's offset must be from 0 to 5 once it is set up.")
    if data.phase in ("setup", "station", "over") and (data.pool or data.movement):
        raise Error(f"No effect or movement can be pending in the phase {data.phase!r}.")
    if data.phase == "station" and data.seat != data.commander:
        raise Error("The seat that turns the station must be the commander.")
    for effect in data.pool:
        effect.check(state)
