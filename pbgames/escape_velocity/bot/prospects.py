"""Rules of thumb for what a seat has that does not score yet, in dollars."""

from collections.abc import Mapping

from pbgames.escape_velocity.components.places import ASTEROIDS, BODY_OF, DESTINATION_OF
from pbgames.escape_velocity.position.pieces import Shuttle
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import movement

PRODUCTION_ODDS = 0.32  # That a location's planet card comes up in a round.
_USUAL_LENGTH = 13
# What one unit of an effect earns in a round.
_EARNINGS = {
    **dict.fromkeys(("fuel_discount", "first_launch_discount", "extra_steps"), 0.5),
    **dict.fromkeys(("free_mining", "free_lift", "extract", "extra_draws"), 0.7),
    **dict.fromkeys(("income", "income_per_cube", "free_draws", "extra_options"), 0.32),
    **dict.fromkeys(("ticket_bonus", "lower_ev", "income_per_colonist"), 0.9),
    **dict.fromkeys(("extra_mines", "refine"), 0.9),
}
_SMALL_EARNINGS = 0.15
_CARD, _CLAIM, _DRIVE_STEP, _SHUTTLE_ROUND = 0.4, 0.2, 1.0, 3.0  # For each round.
_STORED = 0.5  # The share of its price that a cube is worth before it is launched.
_KEPT_A_ROUND = 0.9  # Of a cargo's worth, for each round that it has still to fly.


def rounds_allowed(state: Position) -> int:
    return 0 if state.ending else state.game.options.max_rounds - state.round


def usual_horizon(state: Position) -> int:
    """How many more rounds the game is likely to have."""
    entries = state.game.pack.destinations.items()
    short = sorted([len(e.tickets) - state.colonies[name] for name, e in entries if e.tickets])
    to_go = short[: state.game.colonies_to_end][-1] if short else 0
    return min(rounds_allowed(state), max(_USUAL_LENGTH - state.round, 1 + to_go))


def usual_rate(effects: Mapping[str, int]) -> float:
    """What a card in play earns in a round."""
    return sum([_EARNINGS.get(effect, _SMALL_EARNINGS) * n for effect, n in effects.items()])


def rounds_to_go(state: Position, seat: int, shuttle: Shuttle, destination: str) -> float:
    """By the distance alone, which is quicker than planning a route."""
    start = shuttle.space or state.sky[BODY_OF[shuttle.surface or "earth"]]
    far = state.game.orbits.distances(start)
    bodies = state.game.asteroids if destination == "belt" else (BODY_OF[destination],)
    steps = movement.drive_steps(state, state.players[seat].drive)
    return min(far[state.sky[body]] for body in bodies) / max(steps, 1) + (shuttle.space is None)


def prospects(state: Position, seat: int) -> float:
    """A hand counts by its size alone, so no secret is needed."""
    player, designs = state.players[seat], state.game.pack.equipment
    horizon = usual_horizon(state)
    cards = len(player.hand) + state.agenda.count(("hand", seat, ""))
    rate = sum(usual_rate(designs[key].effects) for key, _ in player.equipment)
    rate += _CARD * cards + _CLAIM * (player.claim in ASTEROIDS)
    rate += _DRIVE_STEP * movement.drive_steps(state, player.drive)
    stored = sum(
        _price(state, cube) * (1 if cube == DESTINATION_OF[site] else _STORED * (horizon > 0))
        for stores in (player.warehouses, player.orbits)
        for site, cubes in stores.items()
        for cube in cubes
    )
    aboard = sum(_aboard(state, seat, shuttle, horizon) for shuttle in player.shuttles)
    return rate * horizon + stored + aboard


def _price(state: Position, cube: str) -> int:
    return max(state.game.pack.destinations[cube].market[state.markets[cube] :], default=0)


def _aboard(state: Position, seat: int, shuttle: Shuttle, horizon: int) -> float:
    cargo = [(cube, _price(state, cube)) for cube in shuttle.cubes]
    if shuttle.colonist:
        cargo.append((shuttle.colonist, state.game.options.delivery_fee))
    worth = longest = 0.0
    for destination, dollars in cargo:
        rounds = rounds_to_go(state, seat, shuttle, destination)
        worth += dollars * _KEPT_A_ROUND**rounds if rounds <= horizon else 0
        longest = max(longest, rounds)
    return worth - _SHUTTLE_ROUND * min(longest, horizon)
