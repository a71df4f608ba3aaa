"""How much of the game is left."""

from pbgames.planet_unknown.components.station import DEPOTS
from pbgames.planet_unknown.position.state import Position


def tiles_left(state: Position, seat: int, size: float, waste: float) -> float:
    """How many more tiles the seat can expect to place. A fuller planet may end the game first."""
    if state.ending is not None:
        return 0.0
    least = min(player.planet.count_uncovered() for player in state.players)
    room = (least + state.players[seat].planet.count_uncovered()) / 2
    tiles = max(room - waste, 0.5) / max(size, 1)
    station = state.station
    fewest = min(sum(len(station.stacks[s]) for s in station.slots(d)) for d in range(DEPOTS))
    until_empty = (fewest - 0.5) * DEPOTS / len(state.players)
    rounds = min(until_empty, state.game.options.max_rounds - state.round)
    if state.game.event_deck.size:
        rounds = min(rounds, state.game.event_deck.size - max(state.round, len(state.events)))
    return min(tiles, max(rounds, 0) + _has_tile_to_place(state, seat))


def _has_tile_to_place(state: Position, seat: int) -> bool:
    if state.before is None:
        return state.phase not in ("civ", "final", "over")
    player, earlier = state.players[seat], state.before[0][seat]
    return not player.stuck and len(player.planet.tiles) == len(earlier.planet.tiles)
