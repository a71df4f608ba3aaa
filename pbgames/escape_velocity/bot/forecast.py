"""When the game will end, and how often each location will produce before then."""

import functools
import math
from collections import Counter
from collections.abc import Callable

from pbgames.escape_velocity.bot.prospects import PRODUCTION_ODDS, rounds_allowed, rounds_to_go
from pbgames.escape_velocity.components.cards import face
from pbgames.escape_velocity.position.state import Position

_CUBE_FLOW = 0.24  # What each player sells to one market in a round.
_SLOWEST_FLOW = 0.05


def cubes_in_play(state: Position) -> Counter[str]:
    """Those that have been mined and not yet sold, wherever they are."""
    cubes: list[str] = []
    for player in state.players:
        for shuttle in player.shuttles:
            cubes += shuttle.cubes
        for held in (*player.warehouses.values(), *player.orbits.values()):
            cubes += held
    return Counter(cubes)


def horizon(state: Position, trip: Callable[[str], float], lag: float) -> float:
    """The rounds after this one. `trip` gives those of a flight from Earth."""
    if not (allowed := rounds_allowed(state)):
        return 0
    game, coming = state.game, cubes_in_play(state)
    flow = max(_CUBE_FLOW * len(state.players) - PRODUCTION_ODDS, _SLOWEST_FLOW)
    colonies, markets = [], []
    for name, entry in game.pack.destinations.items():
        if entry.tickets:
            colonies.append(_settled_in(state, name, trip(name) + max(lag, 0)))
        room = len(entry.market) - state.markets[name]
        markets.append(max(room - coming[name], 0) / flow + min(room, 2))
    endings = (colonies, game.colonies_to_end), (markets, game.pack.counts.markets_to_end)
    ends = [sorted(rounds)[n - 1] for rounds, n in endings if 0 < n <= len(rounds)]
    return min([allowed, *ends])


def _settled_in(state: Position, colony: str, trip: float) -> float:
    if unseen := state.supply[colony]:
        last_drawn = unseen * (sum(state.supply.values()) + 1) / (unseen + 1)
        return last_drawn / max(state.game.pack.counts.new_colonists, 0.01) + trip
    if state.waiting[colony]:
        return trip
    flying = [
        math.ceil(rounds_to_go(state, seat, shuttle, colony))
        for seat, player in enumerate(state.players)
        for shuttle in player.shuttles
        if shuttle.colonist == colony
    ]
    return max(flying, default=0)


def later_runs(state: Position, destination: str, rounds: float) -> float:
    """Its productions in so many rounds after this one. The planet cards can be counted."""
    deck, drawn = state.planet_deck, state.game.pack.counts.planet_cards
    if rounds <= 0 or not drawn:
        return 0
    counted = min(len(deck) / drawn, rounds)
    afterwards = (rounds - counted) * _odds(state.game.planet_cards, destination, drawn)
    return counted * _odds(deck, destination, drawn) + afterwards


@functools.lru_cache(1024)
def _odds(deck: tuple[str, ...], destination: str, drawn: int) -> float:
    others, drawn = sum(face(card) != destination for card in deck), min(drawn, len(deck))
    return 1 - math.comb(others, drawn) / math.comb(len(deck), drawn)
