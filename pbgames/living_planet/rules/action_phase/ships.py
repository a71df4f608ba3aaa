"""A ship's passenger. The rest of the sea's rules are in twists/terrain.py."""

from collections.abc import Iterator

from pbgames.authoring import Refusal
from pbgames.living_planet.components.pieces import Unit, kind_of, unit_title
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position

_RULE = "sea.transport"


def passenger(state: Position, seat: int, ship: str) -> str | None:
    return next((name for name, unit in state.units[seat].items() if unit.aboard == ship), None)


def boarding_refusal(state: Position, seat: int, name: str, ship: str) -> Refusal | None:
    units = state.units[seat]
    if kind_of(ship) != "ship" or kind_of(name) == "ship":
        return Refusal(_RULE, "Only a ship carries a unit, and only a land unit is carried.")
    if units[ship].hexagon != units[name].hexagon:
        return Refusal(_RULE, f"{unit_title(ship)} is in another hexagon.")
    if other := passenger(state, seat, ship):
        return Refusal(_RULE, f"{unit_title(ship)} already carries {unit_title(other)}.")
    return None


def landing_refusal(state: Position, seat: int, name: str, place: str) -> Refusal | None:
    hexagon = state.units[seat][name].hexagon
    tile = state.planet.tiles[hexagon]
    if place != hexagon and not (place in tile.sites and place in state.buildings):
        return Refusal(_RULE, f"{unit_title(name)} can only land, in its ship's hexagon.")
    return None if tile.entry.has_land else Refusal(_RULE, f"{tile.entry.name} has no land.")


def candidates(state: Position, seat: int) -> Iterator[do.Move]:
    """Every boarding and landing that may be legal."""
    units = state.units[seat]
    for name, unit in units.items():
        if unit.aboard:
            places = unit.hexagon, *state.planet.tiles[unit.hexagon].sites
            yield from (do.Move(name, place) for place in places)
        elif kind_of(name) != "ship":
            yield from (do.Move(name, ship) for ship in units if kind_of(ship) == "ship")


def follow(state: Position, seat: int, ship: str) -> None:
    """The passenger goes where the ship has gone, even to the reserve."""
    if name := passenger(state, seat, ship):
        at = state.units[seat].get(ship)
        state.put_unit(seat, name, at and Unit(at.hexagon, None, False, ship))
        if not at:
            state.tell(_RULE, f"loses {unit_title(name)} with the ship.", seat)
