"""Every place that holds cubes, by the name that a mod knows it by."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbgames.authoring import Error
from pbgames.core.errors import unknown
from pbgames.escape_velocity.components.places import BODY_OF, DESTINATIONS
from pbgames.escape_velocity.position.pieces import Cubes, Subsidy, minus
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import cargo, claims, scoring

# A seat's are a shuttle's number, "mars" for its warehouse there, and "mars orbit".
# The table's, whose seat is None, are "mars survey" and "mars market".
Store = int | str


def of(state: Position, seat: int | None) -> Iterator[tuple[Store, Cubes]]:
    game = state.game
    if seat is None:
        yield from ((f"{site} survey", state.survey[site]) for site in game.locations)
        yield from ((f"{name} market", (name,) * state.markets[name]) for name in DESTINATIONS)
        return
    player = state.players[seat]
    yield from ((number, shuttle.cubes) for number, shuttle in enumerate(player.shuttles, 1))
    yield from ((site, player.warehouses.get(site, ())) for site in game.locations)
    bodies = (site for site in game.locations if BODY_OF[site] == site)
    yield from ((f"{body} orbit", player.orbits.get(body, ())) for body in bodies)


def contents(state: Position, seat: int | None, store: Store) -> Cubes:
    stores = dict(of(state, seat))
    if not isinstance(store, int | str) or store not in stores:
        whose = "the table" if seat is None else "a seat"
        raise Error(unknown(f"store of {whose} called", store, stores))
    return stores[store]


def has_room(state: Position, seat: int | None, store: Store, cube: str) -> bool:
    place, _, kind = str(store).partition(" ")
    if seat is None:
        return kind == "survey" or (cube == place and bool(state.open_spaces("market", place)))
    if isinstance(store, int):
        return not cargo.room_refusal(state, seat, store)
    if kind == "orbit":
        return not claims.needs_claim(state, seat, place, "store cubes")
    return not cargo.store_refusal(state, seat, place)


def refill(state: Position, seat: int | None, store: Store, cubes: Cubes) -> None:
    """Have it hold just these. The bag is the caller's to keep."""
    place, _, kind = str(store).partition(" ")
    if kind == "market":
        _fill_market(state, place, len(cubes))
    elif seat is None:
        state.survey[place] = cubes
    elif isinstance(store, int):
        player = state.players[seat]
        player.put(store, replace(player.shuttles[store - 1], cubes=cubes))
    else:
        player, field = state.players[seat], "orbits" if kind else "warehouses"
        stores = {**getattr(player, field), place: cubes}
        setattr(player, field, {name: held for name, held in stores.items() if held})


def _fill_market(state: Position, market: str, spaces: int) -> None:
    """Nobody has earned a subsidy that is covered in this way, so it goes back to the fund."""
    state.markets[market] = spaces
    if (subsidy := Subsidy("market", market, spaces)) in state.subsidies:
        state.subsidies = minus(state.subsidies, subsidy)
        state.subsidy_fund += state.game.pack.money.subsidy
    if state.agenda:
        scoring.watch_for_end(state)
