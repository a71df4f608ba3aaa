"""Landing a shuttle, and buying a new one in the place of an empty one."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbgames.authoring import COUNT, Action, Refusal, hook
from pbgames.escape_velocity.components.places import BODY_OF, THE
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Shuttle
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules.abilities import ability, remembered
from pbgames.escape_velocity.rules.cargo import served
from pbgames.escape_velocity.rules.claims import needs_claim


def land_refusal(state: Position, seat: int, action: do.Land) -> Refusal | None:
    shuttle = state.players[seat].shuttles[action.shuttle - 1]
    if shuttle.surface or action.location not in served(state, shuttle):
        above = f"in orbit above {THE[action.location]}"
        return Refusal("shuttle.land", f"Shuttle {action.shuttle} is not {above}.")
    return None


def land(state: Position, seat: int, action: do.Land) -> None:
    player, number = state.players[seat], action.shuttle
    player.put(number, replace(player.shuttles[number - 1], surface=action.location, space=None))
    state.tell("shuttle.land", f"lands shuttle {number} on {THE[action.location]}.", seat)


@hook("shuttle.buy", COUNT)
def price(state: Position, seat: int, location: str) -> int:
    """What a shuttle costs at a location."""
    money = state.game.pack.money
    if ability(state, seat, "free_shuttles", location):
        return 0
    cheap = location == "earth" or ability(state, seat, "factory", location)
    return money.shuttle if cheap else money.remote_shuttle


@remembered
def _yards(state: Position, seat: int) -> Sequence[tuple[int, str, bool]]:
    """The price, the location and whether it is in orbit, for each place to build a shuttle."""
    return [
        (price(state, seat, site), site, orbit)
        for site in state.game.sites(state.players[seat].claim)
        for orbit in (False, True)
        if not orbit or ability(state, seat, "orbital_yard", site)
    ]


def _new(state: Position, action: do.Rebuild) -> Shuttle:
    if action.orbit:
        return Shuttle(None, state.sky[BODY_OF[action.location]])
    return Shuttle(action.location)


def rebuilds(state: Position, seat: int, empty: list[tuple[int, Shuttle]]) -> list[Action]:
    cash = state.players[seat].cash
    found: list[Action] = []
    for cost, site, orbit in _yards(state, seat):
        if cost > cash:
            continue
        for number, shuttle in empty:
            there = shuttle.space == state.sky[BODY_OF[site]] if orbit else shuttle.surface == site
            if not there:
                found.append(do.Rebuild(number, site, orbit))
    return found


def rebuild_refusal(state: Position, seat: int, action: do.Rebuild) -> Refusal | None:
    number, site = action.shuttle, action.location
    shuttle = state.players[seat].shuttles[number - 1]
    if shuttle.cargo:
        return Refusal("shuttle.buy", f"Shuttle {number} has cargo. Only an empty one is rebuilt.")
    if shuttle == _new(state, action):
        return Refusal("shuttle.buy", f"Shuttle {number} is already there.")
    if action.orbit and not ability(state, seat, "orbital_yard", site):
        return Refusal("shuttle.buy", f"You have no yard in orbit above {THE[site]}.")
    return needs_claim(state, seat, site, "build") or state.unaffordable(
        seat, price(state, seat, site), "shuttle.buy", f"A shuttle on {THE[site]}"
    )


def rebuild(state: Position, seat: int, action: do.Rebuild) -> None:
    player, cost = state.players[seat], price(state, seat, action.location)
    player.cash -= cost
    player.put(action.shuttle, _new(state, action))
    where = f"{'above' if action.orbit else 'on'} {THE[action.location]}"
    state.tell("shuttle.buy", f"rebuilds shuttle {action.shuttle} {where} for ${cost}.", seat)
