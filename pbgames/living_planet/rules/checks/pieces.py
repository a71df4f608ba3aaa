"""Whether a stored position's pieces are all there, and stand where they may."""

from collections import Counter

from pbgames.authoring import Error, each_once, known, require
from pbgames.living_planet.components.pack import COLOURS, FACES
from pbgames.living_planet.position import hiding
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.action_phase import constructing, pipelines, upkeep
from pbgames.living_planet.rules.setup import landing


def check_pieces(state: Position) -> None:
    known("seat", [state.leader, *state.chips.values(), *state.fate], state.seats)
    known("seat", [*state.large_coins, *state.effects, *state.discoveries], state.seats)
    _check_hexagons(state)
    _check_buildings(state)
    _check_pipelines(state)
    _check_holdings(state)
    _check_goods(state)
    known("square", state.spare_squares or (), state.planet.sites)
    if state.spare_squares is None and state.phase != "setup":  # A file may leave them out.
        landing.close_spare_squares(state)


def _check_hexagons(state: Position) -> None:
    setup, placed, deck = state.setup, state.planet.tiles, state.hex_deck
    first, plan = tuple(setup.landing.tiles), setup.deck_plan
    known("removable hexagon", state.removed, [h for t in plan.thinnings for h in t.among])
    everywhere = [*placed, *deck.middle, *deck.bottom, *state.drawn_hexagons]
    everywhere += filter(plan.removable, state.removed)
    each_once("hexagon", everywhere, (*first, *setup.hex_deck))
    known("hexagon on the map", state.landing, placed)
    require(state.landing[: len(first)] == first, f"The Landing Zone begins with {first}.")
    located = setup.locations.keys() & placed.keys()
    require(len(state.discoveries) <= len(located), "Too few Special Locations are on the map.")


def _check_buildings(state: Position) -> None:
    """Each tile is taken from the pool again."""
    built, state.buildings = state.buildings, {}
    for site, (kind, number, _) in built.items():
        printed = state.planet.sites[site].square.printed
        if not printed and (refused := constructing.tile_refusal(state, kind, number, FACES[-1])):
            raise Error(f"At {state.title(site)}: {refused.reason}")
        state.put_building(site, kind, number)
    known("building", state.chips, built)
    known("salt area", state.salt, [s for s, b in built.items() if b.entry.role == "salt"])
    require(sum(state.salt.values()) <= state.game.pack.salt.tokens, "There is too much salt.")
    for site in state.chips:
        entry = state.buildings[site].entry
        require(entry.role not in ("salt", "crystal"), f"No chip goes on a {entry.name}.")


def _check_pipelines(state: Position) -> None:
    """Each is laid again."""
    laid, state.pipelines = state.pipelines, ()
    for one, other in laid:
        known("building", (one, other), state.buildings)
        require(one < other, f"Write the Pipeline's two ends in order: {other}, {one}.")
        if refused := pipelines.route_refusal(state, one, other):
            ends_at = f"{state.title(one)} to {state.title(other)}"
            raise Error(f"The Pipeline from {ends_at}: {refused.reason}")
        state.pipelines += ((one, other),)


def _check_holdings(state: Position) -> None:
    for seat in state.seats:
        who = f"The {COLOURS[seat]} player"
        require(state.spare_chips(seat) >= 0, f"{who} has too many chips on the map.")
        for site in sorted(state.held(seat)):
            building = state.buildings[site]
            twin = upkeep.twin_refusal(state, seat, building.kind, site)
            require(not twin, f"{who} holds more than one {building.entry.name}.")


def _check_goods(state: Position) -> None:
    setup = state.setup
    named = [*state.exhausted, *(r for _, r in state.crashes), *(r for r, _ in state.traded)]
    known("resource", [*named, *state.doubled], setup.resources)
    for good in state.pool:
        found = state.pool[good] + sum(screen[good] for screen in state.screens)
        wanted = hiding.total(state, good)
        require(found == wanted, f"The pool and screens hold {found} {good}, not {wanted}.")
    track = setup.pack.market
    for resource, price in state.prices.items():
        on_track = setup.lowest_price <= price <= track.highest
        fine = price == setup.locked[resource] if resource in setup.locked else on_track
        span = setup.locked.get(resource, f"{setup.lowest_price} to {track.highest}")
        require(fine, f"{resource.title()} cannot be priced at {price}, only at {span}.")
    for row in state.past_prices:
        require(len(row) == len(setup.resources), "Past prices need one for each resource.")
    require(len(state.large_coins) <= setup.large_coins, "There are too many large coins.")
    for seat, coins in Counter(state.large_coins).items():
        problem = f"The {COLOURS[seat]} player has more large coins than money for them."
        require(coins * setup.large_coin <= state.money(seat), problem)
    cards = [*state.market_deck.middle, *state.discards, *state.drawn_cards]
    each_once("market card", cards, setup.cards)
