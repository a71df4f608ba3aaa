"""The pack, checked and turned into the pieces that the engine plays with."""

import functools
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from pbgames.core.errors import Error, unknown, within
from pbgames.core.play.chance import Deck
from pbgames.core.rulebook.packs import load_pack
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.civ_cards import RANKS
from pbgames.planet_unknown.components.corporation import Charter, Corporation
from pbgames.planet_unknown.components.pack import CorporationEntry, PlanetUnknownPack, ShapeEntry
from pbgames.planet_unknown.components.planet import PlanetBoard
from pbgames.planet_unknown.components.planet_boards import read_board, squeezed
from pbgames.planet_unknown.components.spaces import read_spaces
from pbgames.planet_unknown.components.station import DEPOTS, Station
from pbgames.planet_unknown.components.terrain import BY_LETTER, TRACKS
from pbgames.planet_unknown.components.tiles import LONGEST_TILE, Tile
from pbgames.planet_unknown.options import plain_id

T = TypeVar("T")
LONGEST_TRACK = 30


class Components:
    def __init__(self, pack: PlanetUnknownPack) -> None:
        shapes = [_shape(pack, name) for name in (*pack.station.outer, *pack.station.inner)]
        self.slots = {shape: slot for slot, shape in enumerate(shapes)}
        stacks = [_stack(pack, shape, slot) for slot, shape in enumerate(shapes)]
        self.station = Station.of([Deck(tiles) for tiles in stacks])
        self.tiles = {tile.name.casefold(): tile for tiles in stacks for tile in tiles}
        if len(self.tiles) != sum(map(len, stacks)):
            raise Error("Each shape goes in one slot of the station, and each pair is listed once.")
        self.planets = {id: read_board(id, entry) for id, entry in pack.planets.items()}
        self.corporations = {id: _corporation(id, e) for id, e in pack.corporations.items()}
        cards = pack.civ_cards
        self.ranks = {r: tuple(sorted(n for n in cards if cards[n].rank == r)) for r in RANKS}
        for players, places in pack.station.seats.items():
            if len(set(places)) != players or len(places) != players:
                raise Error(f"station.seats.{players} must list {players} different places.")

    def planet(self, name: str) -> PlanetBoard:
        return _look_up("planet", name, self.planets)

    def corporation(self, name: str) -> Corporation:
        return _look_up("corporation", name, self.corporations)

    def tile(self, name: str) -> Tile:
        tile = self.tiles.get(squeezed(name).casefold()) if isinstance(name, str) else None
        if tile is None:
            raise Error(unknown("tile", name, self.tiles.values()))
        return tile


def _look_up(kind: str, name: str, known: dict[str, T]) -> T:
    for id, component in known.items():
        if plain_id(id) == plain_id(str(name)):
            return component
    raise Error(unknown(kind, name, known))


def components_of(pack: PlanetUnknownPack) -> Components:
    """Equal packs share their components, and with them the faces worked out for each tile."""
    key = msgspec.json.encode(pack)
    if key not in _BUILT:
        if len(_BUILT) >= 16:
            _BUILT.clear()
        _BUILT[key] = Components(pack)
    return _BUILT[key]


_BUILT: dict[bytes, Components] = {}


@functools.cache
def standard() -> Components:
    return components_of(load_pack(None, PlanetUnknownPack, "pbgames.planet_unknown"))


def _shape(pack: PlanetUnknownPack, name: str) -> str:
    """The shape that the station names, as the pack's list of shapes spells it."""
    if name in pack.shapes:
        return name
    with within("station"):
        return _look_up("shape", name, {shape: shape for shape in pack.shapes})


def _stack(pack: PlanetUnknownPack, shape: str, slot: int) -> tuple[Tile, ...]:
    entry = pack.shapes[shape]
    entry = replace(entry, rows=squeezed(entry.rows))
    with within(f"shapes.{shape}"):
        _check_shape(entry)
    tiles = []
    for pair in (squeezed(pair).casefold() for pair in pack.tiles.pairs):
        if len(pair) != 2 or len(set(pair) & BY_LETTER.keys()) != 2:
            raise Error(f"tiles.pairs: {pair!r} must be two of the letters {' '.join(BY_LETTER)}.")
        rows = entry.rows.translate(str.maketrans("xyXY", pair + pair.upper()))
        tiles += [
            Tile(
                name=f"{shape}-{pair}{'*' if meteor else ''}",
                rows=tuple(rows.split("/")),
                meteor=meteor,
                resources=(BY_LETTER[pair[0]], BY_LETTER[pair[1]]),
                shape=shape,
                size="large" if slot < DEPOTS else "small",
            )
            for meteor in (None, entry.meteor)
        ]
    return tuple(tiles)


def _check_shape(entry: ShapeEntry) -> None:
    rows = entry.rows.split("/")
    if set(entry.rows) - set("xyXY./") or (entry.rows.count("X"), entry.rows.count("Y")) != (1, 1):
        raise Error("rows takes x, y, '.' and '/', with one X and one Y for the icons.")
    if max(len(rows), *map(len, rows)) > LONGEST_TILE:
        raise Error(f"A tile is at most {LONGEST_TILE} squares each way.")
    squares = grid.marked(rows, "xyXY")
    if len(grid.areas(squares)) != 1:
        raise Error("A tile's squares must all be joined by their sides.")
    if not grid.bit(entry.meteor) & squares:
        raise Error("meteor must be the [row, column], from 0, of one of the tile's squares.")


def _corporation(id: str, entry: CorporationEntry) -> Corporation:
    with within(f"corporations.{id}"):
        tracks = {t: read_spaces(getattr(entry.tracks, t)) for t in TRACKS}
        if not all(0 < len(spaces) <= LONGEST_TRACK for spaces in tracks.values()):
            raise Error(f"A track has from 1 to {LONGEST_TRACK} spaces.")
        charter = entry.charter or Charter()
        return Corporation(id, entry.name, entry.complexity, charter, tracks, entry.techs)
