"""Selling and buying cubes, delivering colonists, and selling stock."""

from collections.abc import Iterable

from msgspec.structs import replace

from pbgames.authoring import COUNT, Action, Refusal, hook
from pbgames.escape_velocity.components.places import DESTINATION_OF, THE, a
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import (
    Shuttle,
    Subsidy,
    minus,
    plus,
    stocked,
    unstocked,
)
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import claims, influence, scoring
from pbgames.escape_velocity.rules.abilities import ability
from pbgames.escape_velocity.rules.cargo import away_refusal, served, store_refusal


@hook("market.sell", COUNT)
def sale_price(state: Position, seat: int, location: str) -> int:
    """What the next cube sold at a location fetches."""
    market = DESTINATION_OF[location]
    price = state.game.pack.destinations[market].market[state.markets[market]]
    if market in state.players[seat].bought:
        return price  # Or a bonus could be earned every turn, on the same cube.
    return price + ability(state, seat, "sale_bonus", location)


def market_refusal(state: Position, seat: int, location: str) -> Refusal | None:
    market = DESTINATION_OF[location]
    if state.markets[market] == len(state.game.pack.destinations[market].market):
        return Refusal("market.sell", f"The {market.title()} market is full.")
    return claims.shut_out(state, seat, location)


def warehouse_sales(state: Position, seat: int) -> Iterable[Action]:
    open_to = []
    for location, cubes in state.players[seat].warehouses.items():
        if DESTINATION_OF[location] in cubes and not market_refusal(state, seat, location):
            open_to.append(location)
    return map(do.Sell, sorted(open_to)) if open_to else ()


def sell_refusal(state: Position, seat: int, action: do.Sell) -> Refusal | None:
    player, location, number = state.players[seat], action.location, action.source
    cube = DESTINATION_OF[location]
    if number and (away := away_refusal(state, seat, number, location, "market.sell")):
        return away
    cubes = player.shuttles[number - 1].cubes if number else player.warehouses.get(location, ())
    if cube not in cubes:
        store = f"shuttle {number}" if number else f"your warehouse on {THE[location]}"
        reason = f"This market takes only {cube.title()} cubes, and {store} has none."
        return Refusal("market.sell", reason)
    return market_refusal(state, seat, location)


def sell(state: Position, seat: int, action: do.Sell) -> None:
    player, location, number = state.players[seat], action.location, action.source
    cube, price = DESTINATION_OF[location], sale_price(state, seat, location)
    if number:
        shuttle = player.shuttles[number - 1]
        player.put(number, replace(shuttle, cubes=minus(shuttle.cubes, cube)))
    else:
        player.warehouses = unstocked(player.warehouses, location, cube)
    player.cash += price
    state.markets[cube] += 1
    rule = "market.sell"
    if cube in player.bought:
        player.bought, rule = minus(player.bought, cube), "market.resell"
    state.tell(rule, f"sells {a(cube, 'cube')} on {THE[location]} for ${price}.", seat)
    influence.collect(state, seat, Subsidy("market", cube, state.markets[cube]))
    claims.visit(state, location)
    scoring.watch_for_end(state)


def purchase_price(state: Position, market: str) -> int:
    return state.game.pack.destinations[market].market[state.markets[market] - 1]


def purchases(state: Position, seat: int) -> list[Action]:
    player, markets = state.players[seat], state.markets
    return [
        do.Buy(site)
        for site in state.game.sites(player.claim)
        if markets[DESTINATION_OF[site]]
        and purchase_price(state, DESTINATION_OF[site]) <= player.cash
        and not store_refusal(state, seat, site)
    ]


def buy_refusal(state: Position, seat: int, action: do.Buy) -> Refusal | None:
    location, market = action.location, DESTINATION_OF[action.location]
    if state.turn.bought:
        return Refusal("market.buy", "You have already bought a cube this turn.")
    if not state.markets[market]:
        return Refusal("market.buy", f"The {market.title()} market has no cube.")
    return (
        claims.needs_claim(state, seat, location, "buy")
        or store_refusal(state, seat, location)
        or state.unaffordable(seat, purchase_price(state, market), "market.buy", "That cube")
    )


def buy(state: Position, seat: int, action: do.Buy) -> None:
    player, cube = state.players[seat], DESTINATION_OF[action.location]
    price = purchase_price(state, cube)
    player.cash -= price
    player.warehouses = stocked(player.warehouses, action.location, cube)
    player.bought = plus(player.bought, cube)
    state.markets[cube] -= 1
    state.turn.bought = True
    text = f"buys {a(cube, 'cube')} on {THE[action.location]} for ${price}."
    state.tell("market.buy", text, seat)


@hook("colonist.deliver", COUNT)
def delivery_fee(state: Position, seat: int, location: str) -> int:
    """What delivering a colonist to a location pays."""
    return state.game.options.delivery_fee + ability(state, seat, "delivery_bonus", location)


def _home(state: Position, shuttle: Shuttle) -> str | None:
    """The location below a shuttle that its colonist is bound for."""
    return next((s for s in served(state, shuttle) if DESTINATION_OF[s] == shuttle.colonist), None)


def deliver_refusal(state: Position, seat: int, action: do.Deliver) -> Refusal | None:
    shuttle = state.players[seat].shuttles[action.shuttle - 1]
    if not shuttle.colonist:
        return Refusal("colonist.deliver", f"Shuttle {action.shuttle} carries no colonist.")
    if not (home := _home(state, shuttle)):
        goal = "an asteroid" if shuttle.colonist == "belt" else THE[shuttle.colonist]
        return Refusal("colonist.deliver", f"Shuttle {action.shuttle} has not reached {goal}.")
    return claims.shut_out(state, seat, home)


def deliver(state: Position, seat: int, action: do.Deliver) -> None:
    player = state.players[seat]
    shuttle = player.shuttles[action.shuttle - 1]
    home = _home(state, shuttle)
    assert home
    colony, fee = DESTINATION_OF[home], delivery_fee(state, seat, home)
    player.put(action.shuttle, replace(shuttle, colonist=None))
    player.cash += fee
    state.colonies[colony] += 1
    state.tell("colonist.deliver", f"delivers a colonist to {THE[home]} for ${fee}.", seat)
    influence.collect(state, seat, Subsidy("colony", colony, state.colonies[colony]))
    for host in state.order:
        if rent := ability(state, host, "host_income", home):
            state.players[host].cash += rent
            state.tell("equipment.ability", f"takes ${rent} for housing the colonist.", host)
    claims.visit(state, home)
    scoring.watch_for_end(state)


def stock_price(state: Position, seat: int) -> int:
    return state.game.pack.money.stock_sale + ability(state, seat, "stock_bonus", None)


def stock_refusal(state: Position, seat: int, action: do.SellStock) -> Refusal | None:
    return None if state.players[seat].stock else Refusal("stock.sell", "You have no stock left.")


def sell_stock(state: Position, seat: int, action: do.SellStock) -> None:
    player, price = state.players[seat], stock_price(state, seat)
    player.stock -= 1
    player.cash += price
    state.stock_sold += 1
    state.tell("stock.sell", f"sells a share for ${price}.", seat)
