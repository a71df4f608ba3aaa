"""How a file holds those fields of a position that it does not hold just as they stand."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec

from pbgames.authoring import Count, Deck, Error, Record, Stored, each_once, known, require
from pbgames.living_planet.components.pack import COLOURS, Face
from pbgames.living_planet.components.pieces import MONEY, Building, Unit, kind_of, unit_title
from pbgames.living_planet.components.planet import DEGREES, Cell, Planet
from pbgames.living_planet.components.scenario import Scenario
from pbgames.living_planet.components.setup import Setup
from pbgames.living_planet.position.actions import Offer
from pbgames.living_planet.position.records import Task

if TYPE_CHECKING:
    from pbgames.living_planet.position.state import Position

_Pips = Literal[0, 1, 2, 3, 4, 5, 6]
_Hand = Annotated[tuple[Face, ...], msgspec.Meta(min_length=1)]
_EACH_COLOUR = msgspec.Meta(min_length=len(COLOURS), max_length=len(COLOURS))


class _Player(Record, frozen=True):
    screen: dict[str, Count]
    units: dict[str, tuple[str, bool]]  # Where each stands, or its ship, and whether it is active.


def _write_setup(state: Position) -> Any:
    return msgspec.UNSET if state.setup is state.game.setup else state.setup.scenario.to_dict()


def _read_setup(state: Position, scenario: Scenario | None) -> Setup:
    if scenario:
        state.reset(state.game.setup_for(scenario))
    return state.setup


def _write_planet(state: Position) -> list[tuple[str, str, int]]:
    return [(name, str(tile.cell), tile.sixths * 60) for name, tile in state.planet.tiles.items()]


def _read_planet(state: Position, rows: list[tuple[str, str, int]]) -> Planet:
    setup, placed = state.setup, [name for name, _, _ in rows]
    first = list(setup.landing.tiles)
    known("hexagon", placed, (*first, *setup.hex_deck))
    require(placed[: len(first)] == first, "The map begins with the Landing Zone.")
    planet = setup.blank_planet()
    for name, word, degrees in rows:
        cell = Cell.read(word)
        known("rotation", [degrees], DEGREES)
        require(name not in planet.tiles, f"The hexagon {name} is on the map twice.")
        require(cell not in planet.cells, f"Two hexagons lie at {cell}.")
        require(planet.touching(cell) or not planet.tiles, f"{name} touches no earlier hexagon.")
        planet = planet.with_tile(name, cell, degrees // 60)
    return planet


def _read_buildings(state: Position, tiles: dict[str, tuple[str, int]]) -> Mapping[str, Building]:
    known("square", tiles, state.planet.sites)
    for hexagon in state.planet.tiles:
        state.put_printed_places(hexagon)
    for site, (kind, number) in tiles.items():
        if printed := state.buildings.get(site):
            require(printed[:2] == (kind, number), f"{site} is printed with the {printed}.")
        else:
            known("building in this game", [kind], state.setup.kinds)
            state.put_building(site, kind, number)
    return state.buildings


def _write_players(state: Position) -> list[dict[str, Any]]:
    return [
        {
            "screen": None if seat in state.hidden else state.screens[seat],
            "units": {n: (u.aboard or u.site or u.hexagon, u.active) for n, u in units.items()},
        }
        for seat, units in enumerate(state.units)
    ]


def _read_players(state: Position, players: list[_Player]) -> list[dict[str, Unit]]:
    """Besides the units, this sets the screens, and who occupies and controls each building."""
    require(len(players) == len(state.seats), f"It needs {len(state.seats)} players.")
    state.screens = [_read_goods(state, player.screen) for player in players]
    state.control = dict(state.chips)
    names = [f"{kind}{n + 1}" for kind, number in state.setup.units.items() for n in range(number)]
    for seat, player in enumerate(players):
        known("unit", player.units, names)
        for name in player.units:
            state.put_unit(seat, name, _read_unit(state, seat, player, name))
    return state.units


def _read_unit(state: Position, seat: int, player: _Player, name: str) -> Unit:
    (place, active), is_ship = player.units[name], kind_of(name) == "ship"
    if place in player.units:
        alone = [at for at, _ in player.units.values()].count(place) == 1
        carried = kind_of(place) == "ship" and not is_ship and alone and not active
        require(carried, "A ship carries one land unit, which is not active.")
        return Unit(player.units[place][0], None, False, place)
    if place in state.buildings:
        require(not is_ship, "A ship enters no building.")
        free = place not in state.occupants and state.chips.get(place, seat) == seat
        require(free, f"The {state.title(place)} holds one unit, and no piece of another player.")
        return Unit(state.planet.sites[place].hexagon, place, active)
    known("hexagon or building on the map", [place], state.planet.tiles)
    fits = state.planet.tiles[place].entry.holds(kind_of(name))
    require(fits, f"{unit_title(name)} cannot be on {state.title(place)}.")
    return Unit(place, None, active)


def _read_goods(state: Position, holding: dict[str, int]) -> dict[str, int]:
    """In the scenario's order, which actions are listed in."""
    goods = (MONEY, *state.setup.resources)
    each_once("good", holding.keys(), goods)
    return {good: holding[good] for good in goods}


def _read_prices(state: Position, prices: dict[str, int]) -> dict[str, int]:
    each_once("price of", prices.keys(), state.setup.resources)
    return {resource: prices[resource] for resource in state.setup.resources}


def _read_offer(state: Position, made: tuple[int, str] | None) -> tuple[int, Offer] | None:
    if made is None:
        return None
    offer = state.game.parse_action(made[1])
    if not isinstance(offer, Offer):
        raise Error(f"'{offer}' is no offer.")
    return made[0], offer


SETUP = Stored(Scenario | None, _write_setup, _read_setup, key="scenario", optional=True)
AGENDA = Stored(  # In a file, the last task is the next.
    list[Task], lambda state: state.agenda[::-1], lambda _, stack: tuple(stack[::-1]), key="stack"
)
PLANET = Stored(list[tuple[str, str, int]], _write_planet, _read_planet, key="map")
HEX_DECK = Stored(
    tuple[tuple[str, ...], tuple[str, ...]],
    lambda state: (state.hex_deck.middle, state.hex_deck.bottom),
    lambda _, parts: Deck(parts[0], bottom=parts[1]),
)
SPARE_SQUARES = Stored(
    write=lambda state: msgspec.UNSET if state.spare_squares is None else state.spare_squares,
    optional=True,
)
BUILDINGS = Stored(
    dict[str, tuple[str, _Pips]],
    lambda state: {site: (b.kind, b.number) for site, b in state.buildings.items()},
    _read_buildings,
)
PLAYERS = Stored(list[_Player], _write_players, _read_players, key="players")
POOL = Stored(read=_read_goods)
PRICES = Stored(read=_read_prices)
MARKET_DECK = Stored(
    tuple[tuple[str, ...], Count],
    lambda state: (state.market_deck.middle, state.market_deck.shuffle),
    lambda _, parts: Deck(parts[0], shuffle=parts[1]),
)
MORE_ACTIONS = Stored(write=lambda state: state.more_actions or msgspec.UNSET, optional=True)
HANDS = Stored(Annotated[list[_Hand], _EACH_COLOUR])
DICE = Stored(Annotated[list[_Pips], _EACH_COLOUR])
OFFER = Stored(
    tuple[int, str] | None,
    lambda state: state.offer and (state.offer[0], str(state.offer[1])),
    _read_offer,
)
