"""Reading a position that comes from outside, with every check on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any

from pbgames.core.data.records import checked
from pbgames.core.errors import Error, unknown
from pbgames.core.play.chance import CHANCE, Deck
from pbgames.living_planet.components.pack import COLOURS, FACES
from pbgames.living_planet.components.pieces import UNIT_NAMES, Unit, kind_of, unit_title
from pbgames.living_planet.components.planet import Cell
from pbgames.living_planet.position import hiding
from pbgames.living_planet.position.actions import Offer
from pbgames.living_planet.position.stored import PLAIN, Data
from pbgames.living_planet.rules import asides, deals
from pbgames.living_planet.rules.action_phase import acting, constructing, pipelines, upkeep
from pbgames.living_planet.rules.action_phase.exploring import DEGREES
from pbgames.living_planet.rules.checks import agenda as stacks
from pbgames.living_planet.rules.setup import landing
from pbgames.living_planet.rules.steps import STEPS, Task

if TYPE_CHECKING:
    from pbgames.living_planet.position.state import Position


def read(state: Position, fields: dict[str, Any]) -> None:
    """Fill in a new position."""
    data = checked(fields, Data)
    if data.scenario:
        state.reset(state.game.setup_for(data.scenario))
    _require(len(data.players) == len(state.seats), f"It needs {len(state.seats)} players.")
    for name in PLAIN:
        setattr(state, name, getattr(data, name))
    _among("seat", [data.leader, *data.chips.values(), *data.fate, *data.large_coins], state.seats)
    _among("seat", [*data.effects, *data.discoveries], state.seats)
    _read_map(state, data)
    _read_buildings(state, data)
    _read_units(state, data)
    _read_goods(state, data)
    asides.check(state)
    _read_turn(state, data)


def _require(true: object, otherwise: str) -> None:
    if not true:
        raise Error(otherwise)


def _among(kind: str, names: Iterable[Any], choices: Collection[Any]) -> None:
    for name in names:
        if name not in choices:
            raise Error(unknown(kind, name, choices))


def _each_once(kind: str, names: list[str], wanted: Collection[str]) -> None:
    _among(kind, names, wanted)
    found = Counter(names)
    for name in wanted:
        _require(found[name] == 1, f"The {kind} {name} occurs {found[name]} times, not once.")


def _read_map(state: Position, data: Data) -> None:
    setup, (middle, bottom) = state.setup, data.hex_deck
    placed = [name for name, _, _ in data.map]
    everywhere = [*placed, *middle, *bottom, *data.drawn_hexagons]
    _among(
        "removable hexagon", data.removed, [h for t in setup.deck_plan.thinnings for h in t.among]
    )
    everywhere += filter(setup.deck_plan.removable, data.removed)
    _each_once("hexagon", everywhere, (*setup.landing.tiles, *setup.hex_deck))
    _among("hexagon on the map", data.landing, placed)
    first = tuple(setup.landing.tiles)
    _require(data.landing[: len(first)] == first, f"The Landing Zone begins with {first}.")
    _require(placed[: len(first)] == list(first), "The map begins with the Landing Zone.")
    planet = setup.blank_planet()
    for name, word, degrees in data.map:
        cell = Cell.read(word)
        _among("rotation", [degrees], DEGREES)
        _require(cell not in planet.cells, f"Two hexagons lie at {cell}.")
        _require(planet.touching(cell) or not planet.tiles, f"{name} touches no earlier hexagon.")
        planet = planet.with_tile(name, cell, degrees // 60)
    state.planet, state.hex_deck = planet, Deck(middle, bottom=bottom)


def _read_buildings(state: Position, data: Data) -> None:
    planet = state.planet
    _among("square", data.buildings, planet.sites)
    for hexagon in planet.tiles:
        state.put_printed_places(hexagon)
    for site, (kind, number) in data.buildings.items():
        if printed := state.buildings.get(site):
            _require(printed[:2] == (kind, number), f"{site} is printed with the {printed}.")
            continue
        _among("building in this game", [kind], state.setup.kinds)
        if refused := constructing.tile_refusal(state, kind, number, FACES[-1]):
            raise Error(f"At {state.title(site)}: {refused.reason}")
        state.put_building(site, kind, number)
    ends = [site for pipeline in data.pipelines for site in pipeline]
    _among("building", [*data.chips, *ends], state.buildings)
    _among(
        "salt area", data.salt, [s for s, b in state.buildings.items() if b.entry.role == "salt"]
    )
    _require(sum(data.salt.values()) <= state.game.pack.salt.tokens, "There is too much salt.")
    for site in data.chips:
        entry = state.buildings[site].entry
        _require(entry.role not in ("salt", "crystal"), f"No chip goes on a {entry.name}.")
    state.pipelines = ()
    for one, other in data.pipelines:
        _require(one < other, f"Write the Pipeline's two ends in order: {other}, {one}.")
        if refused := pipelines.route_refusal(state, one, other):
            ends_at = f"{state.title(one)} to {state.title(other)}"
            raise Error(f"The Pipeline from {ends_at}: {refused.reason}")
        state.pipelines += ((one, other),)
    state.control = dict(data.chips)
    _among("square", data.spare_squares or (), planet.sites)
    if data.spare_squares is None and data.phase != "setup":
        landing.close_spare_squares(state)


def _read_units(state: Position, data: Data) -> None:
    names = [f"{kind}{n + 1}" for kind, number in state.setup.units.items() for n in range(number)]
    for seat, player in enumerate(data.players):
        who = f"The {COLOURS[seat]} player"
        _require(state.spare_chips(seat) >= 0, f"{who} has too many chips on the map.")
        _among("unit", player.units, names)
        for name, (place, active) in player.units.items():
            if place in player.units:
                ship_at = player.units[place][0]
                alone = [at for at, _ in player.units.values()].count(place) == 1
                carried = kind_of(place) == "ship" != kind_of(name) and alone and not active
                _require(carried, "A ship carries one land unit, which is not active.")
                unit = Unit(ship_at, None, False, place)
            elif place in state.buildings:
                _require(kind_of(name) != "ship", "A ship enters no building.")
                free = place not in state.occupants and state.chips.get(place, seat) == seat
                reason = "holds one unit, and no piece of another player"
                _require(free, f"The {state.title(place)} {reason}.")
                unit = Unit(state.planet.sites[place].hexagon, place, active)
            else:
                _among("hexagon or building on the map", [place], state.planet.tiles)
                fits = state.planet.tiles[place].entry.holds(kind_of(name))
                _require(fits, f"{unit_title(name)} cannot be on {state.title(place)}.")
                unit = Unit(place, None, active)
            state.put_unit(seat, name, unit)
        for site in sorted(state.held(seat)):
            building = state.buildings[site]
            twin = upkeep.twin_refusal(state, seat, building.kind, site)
            _require(not twin, f"{who} holds more than one {building.entry.name}.")


def _read_goods(state: Position, data: Data) -> None:
    setup = state.setup
    goods = ("mc", *setup.resources)
    for holding in (data.pool, *(player.screen for player in data.players)):
        _each_once("good", list(holding), goods)
    _each_once("price of", list(data.prices), setup.resources)
    state.pool = {good: data.pool[good] for good in goods}
    state.screens = [{good: player.screen[good] for good in goods} for player in data.players]
    state.prices = {resource: data.prices[resource] for resource in setup.resources}
    named = [*data.exhausted, *(r for _, r in data.crashes), *(r for r, _ in data.traded)]
    _among("resource", [*named, *data.doubled], setup.resources)
    for good in goods:
        found = state.pool[good] + sum(screen[good] for screen in state.screens)
        wanted = hiding.total(state, good)
        _require(found == wanted, f"The pool and screens hold {found} {good}, not {wanted}.")
    track = setup.pack.market
    for resource, price in state.prices.items():
        on_track = setup.lowest_price <= price <= track.highest
        fine = price == setup.locked[resource] if resource in setup.locked else on_track
        span = setup.locked.get(resource, f"{setup.lowest_price} to {track.highest}")
        _require(fine, f"{resource.title()} cannot be priced at {price}, only at {span}.")
    for row in data.past_prices:
        _require(len(row) == len(setup.resources), "Past prices need one for each resource.")
    _require(len(data.large_coins) <= setup.large_coins, "There are too many large coins.")
    for seat, coins in Counter(data.large_coins).items():
        _require(
            coins * setup.large_coin <= state.money(seat),
            f"The {COLOURS[seat]} player has more large coins than money for them.",
        )
    cards, shuffle = data.market_deck
    _each_once("market card", [*cards, *data.discards, *data.drawn_cards], setup.cards)
    state.market_deck = Deck(cards, shuffle=shuffle)


def _read_turn(state: Position, data: Data) -> None:
    _among("rule", filter(None, [data.ending]), state.game.rules)
    if len(state.seats) > 1:
        _require(len(set(data.taken)) == len(data.taken), "No action is taken twice in a turn.")
    most = state.game.options.actions_per_turn
    _require(len(data.taken) <= most, f"A player takes at most {most} actions.")
    located = state.setup.locations.keys() & state.planet.tiles.keys()
    _require(len(data.discoveries) <= len(located), "Too few Special Locations are on the map.")
    _among("action", data.taken, [*acting.NAMES.values(), acting.RESCUE])
    _among(
        "hexagon on the map", [name.partition(" ")[0] for name in data.fired], state.planet.tiles
    )
    _require(sorted(data.order) in ([], [0, 1, 2, 3]), "The order names each die once, 0 to 3.")
    _require(all(data.dice) or not data.order, "Dice that are in order need their values.")
    _require(len(data.chosen) < len(state.seats), "Once all cards are chosen, they are revealed.")
    for hand, card in zip(data.hands, data.chosen, strict=False):
        _require(card in hand, f"The chosen card {card} is not in its hand.")
    for hand in data.hands:
        _require(len(set(hand)) == len(hand), "A hand holds each Planet card once.")
    if data.offer:
        seat, offer = data.offer[0], state.game.parse_action(data.offer[1])
        _among("seat", [seat], state.seats)
        if not isinstance(offer, Offer) or deals.offer_refusal(state, seat, offer):
            raise Error(f"The {COLOURS[seat]} player cannot make the offer '{offer}'.")
        state.offer = seat, offer
    for task in data.stack:
        _check_task(state, task)
    if not data.stack:
        _require(data.ending and data.phase == "over", "A game with nothing to do must be over.")
        state.to_act = None
        return
    stacks.check(state)
    waits = STEPS[state.task.step].can_wait(state, state.task)
    _require(waits, "The step that is under way would have nothing left to decide.")
    state.to_act = state.task.seat


def _check_task(state: Position, task: Task) -> None:
    _among("step", [task.step], STEPS)
    step = STEPS[task.step]
    _among(f"seat for {task.step}", [task.seat], state.seats if step.seated else [CHANCE])
    if step.at:
        places = state.planet.sites if step.at == "square" else state.planet.tiles
        there = task.at in (state.buildings if step.at == "building" else places)
        _require(there, f"The step that is under way needs the {step.at} {task.at}.")
    if step.in_die:
        _require(state.resolved < len(state.order), f"The step {task.step} needs a current die.")
    match task.step:
        case "place" | "settle":
            explorer = state.units[task.seat].get(task.what)
            _require(explorer and explorer.active, "The Explore under way needs its active unit.")
            arrived = not task.at or (explorer and explorer.hexagon == task.at)
            _require(arrived, "The explorer is on the hexagon that it has just discovered.")
        case "deploy":
            _among("kind of unit", [task.what], UNIT_NAMES)
        case "roll":
            _among("die", [task.number], range(len(COLOURS)))
        case "thin":
            _among("removal", [task.number], range(len(state.setup.deck_plan.thinnings)))
        case "maelstrom" | "maelstrom-first" | "spin":
            _require(state.setup.scenario.special_rules.maelstrom, "There is no maelstrom.")
        case "answer":
            _require(state.offer, "There is no offer to answer.")
        case "act" | "fate":
            _require(task.seat == state.colour, f"Only the active player may {task.step}.")
        case "fire":
            matches = (state.colour, state.value) in state.planet.cataclysms
            _require(matches, "A cataclysm is being picked, so the die must match one.")
        case "draw-hexagons":
            wanted = task.number - len(state.drawn_hexagons)
            _require(0 < wanted <= len(state.hex_deck), "So many hexagons cannot be drawn.")
        case "draw-cards":
            possible = len(state.drawn_cards) < task.number <= len(state.setup.cards)
            _require(possible, "So many market cards cannot be drawn.")
