"""The exercises' positions. Red is commander in a game for two, on the standard boards."""

from collections.abc import Sequence
from itertools import cycle

from msgspec.structs import replace

from pbgames.core.play.chance import CHANCE, Deck
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.box import Box
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.station import DEPOTS
from pbgames.planet_unknown.components.tiles import Place
from pbgames.planet_unknown.position.actions import Turn
from pbgames.planet_unknown.position.effects import TakeTile
from pbgames.planet_unknown.position.state import Position


def table(game: Box, *laid: str, rover: str = "", steps: dict[str, int] | None = None) -> Position:
    """A round is about to begin. Red has `laid` these tiles, and has trackers on `steps`."""
    state: Position = game.initial_state()
    while state.to_act == CHANCE:
        state.apply(state.legal_actions()[0])
    for shape, pair in zip(state.game.components.slots, cycle(state.game.pack.tiles.pairs)):
        _restack(state, f"{shape}-{pair}", on_top=True)
    lay(state, 0, laid)
    red = state.players[0]
    red.tracks.update(steps or {})
    if rover:
        red.planet = replace(red.planet, rovers=grid.bit(Square.read(rover)))
        red.reserve_rovers -= 1
    state.round = len(laid) + 1
    return state


def lay(state: Position, seat: int, laid: Sequence[str]) -> None:
    player = state.players[seat]
    for text in laid:
        place = state.game.parse_action(f"place {text}")
        assert isinstance(place, Place)
        planet = player.planet.with_tile(place)
        struck = planet.meteorites | place.face.meteor << place.shift
        player.planet = replace(planet, meteorites=struck)
        _restack(state, place.tile.name, on_top=False)


def offered(state: Position, small: str, large: str, *others: str) -> Position:
    """The station has been turned: two tiles face Red, and `others` top their stacks."""
    inner, outer, *_ = (_restack(state, name, on_top=True) for name in (small, large, *others))
    state.station = replace(state.station, offset=(inner - outer) % DEPOTS)
    state.apply(Turn(outer))
    return state


def _restack(state: Position, name: str, on_top: bool) -> int:
    """Bring a tile to the top of its stack, or take it out. Returns the stack's slot."""
    tile = state.game.components.tile(name)
    slot = state.game.components.slots[tile.shape]
    stack = state.station.stacks[slot]
    others = [other for other in stack.top + stack.middle if other != tile]
    tiles = [tile, *others] if on_top else others
    state.station = state.station.with_stack(slot, Deck(tuple(tiles[1:]), tuple(tiles[:1])))
    return slot


def step(state: Position, track: str) -> int:
    return state.players[0].tracks[track]


def lines(state: Position) -> set[str]:
    """The labels of Red's rows and columns that score."""
    return {line.label for line in state.players[0].planet.full_lines()}


def turn_over(state: Position) -> bool:
    return state.seat != 0 or state.phase != "tiles"


def tile_down(state: Position) -> bool:
    return turn_over(state) or TakeTile() not in state.pool
