"""The Move action, and who may stand where."""

from collections.abc import Sequence

from pbgames.authoring import REFUSAL, Action, Refusal, count, hook
from pbgames.core.errors import unknown
from pbgames.living_planet.components.pieces import Unit, kind_of, unit_title
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.action_phase import ships, upkeep
from pbgames.living_planet.rules.decisions import Choice


def unit_refusal(state: Position, seat: int, name: str) -> Refusal | None:
    """Why this unit cannot act."""
    if (unit := state.units[seat].get(name)) is None:
        return Refusal("unit.active", unknown("unit of yours on the map", name, state.units[seat]))
    if unit.aboard:
        return Refusal("sea.transport", f"{unit_title(name)} is a passenger, and can only land.")
    if not unit.active:
        harm = "wounded" if kind_of(name) == "scientist" else "damaged"
        return Refusal("unit.active", f"{unit_title(name)} is {harm}.")
    return None


def entry_refusal(state: Position, seat: int, name: str, site: str) -> Refusal | None:
    """Why a unit may not step into the building on `site`."""
    if site in state.occupants:
        return Refusal("building.control", f"The {state.title(site)} already holds a unit.")
    if state.chips.get(site, seat) != seat:
        return Refusal("building.control", f"An opponent controls the {state.title(site)}.")
    leaving = unit.site if (unit := state.units[seat].get(name)) else None
    given_up = None if leaving in state.chips else leaving
    return upkeep.twin_refusal(state, seat, state.buildings[site].kind, site, given_up)


@hook("move.step", REFUSAL)
def step_refusal(state: Position, seat: int, name: str, place: str) -> Refusal | None:
    """Why an active unit may not go to `place`, a hexagon or a free building, for one point."""
    unit, planet = state.units[seat][name], state.planet
    if place in planet.sites:
        if planet.sites[place].hexagon != unit.hexagon:
            return Refusal("move.step", "A unit enters a building only from within its hexagon.")
    elif place != unit.hexagon:
        if place not in planet.neighbours[unit.hexagon]:
            return Refusal("move.step", f"{state.title(place)} is not adjacent to that unit.")
        if _tired(state, name):
            gone = count(state.travelled.count(name), "hexagon")
            rule = state.setup.because("light-gravity", "move.scientist")
            return Refusal(rule, f"{unit_title(name)} has gone its {gone}.")
    return None


def _tired(state: Position, name: str) -> bool:
    most = state.setup.special.scientist_range
    return state.travelled.count(name) >= most and kind_of(name) == "scientist"


def leaves(state: Position, seat: int, action: do.Move) -> bool:
    """Whether this step goes to another hexagon."""
    place = action.place
    return place in state.planet.tiles and place != state.units[seat][action.unit].hexagon


def cost(state: Position, seat: int, action: do.Move) -> int:
    """In Movement Points."""
    walks = kind_of(action.unit) == "scientist" and leaves(state, seat, action)
    return state.setup.special.scientist_step if walks else 1


def refusal(state: Position, seat: int, action: do.Move) -> Refusal | None:
    name, place = action.unit, action.place
    if (unit := state.units[seat].get(name)) and unit.aboard:
        refused = ships.landing_refusal(state, seat, name, place)
        if refused or place == unit.hexagon:
            return refused
        return entry_refusal(state, seat, name, place)
    if refused := unit_refusal(state, seat, name):
        return refused
    if place in state.units[seat]:
        return ships.boarding_refusal(state, seat, name, place)
    unit = state.units[seat][name]
    if place == (unit.site or unit.hexagon):
        return Refusal("move.step", f"{unit_title(name)} is already there.")
    if place in state.buildings:
        return step_refusal(state, seat, name, place) or entry_refusal(state, seat, name, place)
    if place not in state.planet.tiles:
        return Refusal("move.step", f"{place} is neither a hexagon nor a building on the map.")
    return step_refusal(state, seat, name, place)


def legal(state: Position, seat: int) -> list[Action]:
    planet, moves = state.planet, list[Action]()
    if step_refusal.overridden(state):
        places = [*planet.tiles, *state.buildings, *state.units[seat]]
        tries = (do.Move(name, place) for name in state.units[seat] for place in places)
        return [move for move in tries if refusal(state, seat, move) is None]
    for name, (hexagon, inside, active, _) in state.units[seat].items():
        if not active:
            continue
        if inside:
            moves.append(do.Move(name, hexagon))
        if name not in state.travelled or not _tired(state, name):
            for other in planet.neighbours[hexagon]:
                moves.append(do.Move(name, other))
        for site in planet.tiles[hexagon].sites:
            if site in state.buildings and site not in state.occupants:
                chip = state.chips.get(site)
                if chip == seat or (chip is None and not entry_refusal(state, seat, name, site)):
                    moves.append(do.Move(name, site))
    if state.setup.units["ship"]:
        moves += [move for move in ships.candidates(state, seat) if not refusal(state, seat, move)]
    return moves


def relocate(state: Position, seat: int, name: str, place: str) -> None:
    site = state.planet.sites.get(place)
    state.put_unit(seat, name, Unit(site.hexagon, place) if site else Unit(place))
    if state.setup.units["ship"]:
        ships.follow(state, seat, name)
    upkeep.scrap_without_garage(state, seat)


def begin(state: Position, seat: int, action: do.Move) -> None:
    step(state, seat, action, state.value)


def step(state: Position, seat: int, action: do.Move, points: int) -> None:
    name, place = action.unit, action.place
    points -= cost(state, seat, action) if state.twists else 1
    if leaves(state, seat, action):
        state.travelled += (name,)
    if ship := state.units[seat].get(place):
        state.tell("sea.transport", f"takes {unit_title(name)} aboard {unit_title(place)}.", seat)
        state.put_unit(seat, name, Unit(ship.hexagon, None, False, place))
        upkeep.scrap_without_garage(state, seat)
    else:
        state.tell("move.step", f"moves {unit_title(name)} to {state.title(place)}.", seat)
        relocate(state, seat, name, place)
    if points > 0:
        state.push(Task("move", seat, number=points))
    else:
        state.travelled = state.fuelled = ()


class Moving(Choice):
    rule = "move.points"
    kinds = (do.Move, do.Done)

    def prompt(self, state: Position, task: Task) -> str:
        return f"Go on moving ({count(task.number, 'Movement Point')} left), or finish the Move."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [*legal(state, task.seat), do.DONE]

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        return refusal(state, task.seat, action) if isinstance(action, do.Move) else None

    def play(self, state: Position, task: Task, action: Action) -> None:
        if isinstance(action, do.Move):
            step(state, task.seat, action, task.number)
        else:
            state.travelled = state.fuelled = ()
