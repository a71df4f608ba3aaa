"""What a player calls each move, and the places that a move speaks of."""

from pbgames.authoring import Action
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.pieces import (
    UNIT_NAMES,
    amount,
    cataclysm_title,
    kind_of,
    unit_title,
)
from pbgames.living_planet.components.planet import SIDES, Cell
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.action_phase.market import card_title

_NAMES: dict[Action, str] = {
    do.Trade(): "Trade",
    do.Subvention(): "Take a Subvention",
    do.FateControl(): "Take a Fate Control token",
    do.Accept(): "Accept",
    do.Decline(): "Decline",
    do.Reroll(): "Roll again",
    do.Begin(): "Play this planet",
    do.Claim(): "Claim Achievement",
}
_ENDS = {
    "act": "End turn",
    "move": "Finish the Move",
    "place": "Place none",
    "fate": "Keep the token",
    "override": "Leave the die",
    "step-in": "Stay outside",
    "settle": "Stay outside",
    "market-card": "Apply no card",
    "lots": "Finish the Trade",
    "fire": "Let them strike",
    "bargain": "Make no offer",
    "recruit": "Recruit nobody",
    "forgotten": "Take nothing",
    "crystal": "Take nothing",
    "recycle": "Recycle no die",
    "free-pipeline": "Lay no Pipeline",
}


def move_name(state: Position, action: Action) -> str | None:
    if isinstance(action, do.Done):
        return _ending(state)
    for name_of in (_of_units, _of_buildings, _of_goods, _of_dice, _of_sags):
        if name := name_of(state, action):
            return name
    return _NAMES.get(action)


def site_title(state: Position, site: str) -> str:
    """The log's words, with its bearing if the same hexagon has another such building."""
    planet, building = state.planet, state.buildings.get(site)
    others = (other for other in planet.tiles[planet.sites[site].hexagon].sites if other != site)
    if building and any(str(state.buildings.get(other)) == str(building) for other in others):
        return f"{planet.bearing(site)} {state.title(site)}"
    return state.title(site)


def gap_title(state: Position, cell: Cell) -> str:
    """An empty place, by the hexagon beside it that has lain there longest."""
    planet = state.planet
    if not (touched := planet.touching(cell)):
        return "away from the map"
    beside = next(name for name in planet.tiles if name in touched)
    return f"{SIDES[planet.side(beside, cell)]} of {state.title(beside)}"


def _ending(state: Position) -> str:
    step = state.task.step if state.agenda else ""
    if step == "market-card" and state.task.number:
        return "Apply no more"
    return _ENDS.get(step, "Pass")


def _place(state: Position, place: str) -> str:
    if place in state.planet.sites:
        return f"the {site_title(state, place)}"
    return _hexagon(state, place)


def _hexagon(state: Position, name: str) -> str:
    entry = state.game.pack.hexagons.get(name)
    return entry.name if entry else "an unknown place"


def _unit(name: str) -> str:
    return unit_title(name) if kind_of(name) in UNIT_NAMES else "a unit"


def _new_unit(kind: str) -> str:
    return f"a {UNIT_NAMES.get(kind, 'unit')}"


def _tile(state: Position, kind: str | None, number: int) -> str:
    entry = state.game.pack.buildings.get(kind or "")
    name = entry.name if entry else "building"
    return f"{name} {number}" if number else f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"


def _of_units(state: Position, action: Action) -> str | None:
    match action:
        case do.Move(unit, place) if kind_of(place) == "ship" and place not in state.planet.tiles:
            return f"Put {_unit(unit)} aboard {_unit(place)}"
        case do.Move(unit, place):
            return f"Move {_unit(unit)} to {_place(state, place)}"
        case do.Deploy(place):
            return f"Start on {_place(state, place)}"
        case do.DeployFirst(kind, place):
            return f"Start {_new_unit(kind)} on {_place(state, place)}"
        case do.Recruit(kind):
            return f"Recruit {_new_unit(kind)}"
        case do.Explore(unit):
            return f"Explore with {_unit(unit)}"
        case do.Place(hexagon, cell, degrees):
            turned = f", turned {degrees}°" if degrees else ""
            return f"Place {_hexagon(state, hexagon)} {gap_title(state, cell)}{turned}"
        case do.Heal(unit):
            return f"Heal {_unit(unit)}"
        case do.Repair(unit):
            return f"Repair {_unit(unit)}"
        case do.Rescue(hexagon):
            return f"Land a unit on {_hexagon(state, hexagon)}"
    return None


def _of_buildings(state: Position, action: Action) -> str | None:
    match action:
        case do.Land(kind, site, number):
            return f"Land {_tile(state, kind, number)} on {_place(state, site)}"
        case do.Construct(kind, site, number, instead):
            paid = f", paying with {instead.title()}" if instead else ""
            return f"Construct {_tile(state, kind, number)} on {_place(state, site)}{paid}"
        case do.Rebuild(site) if site in state.buildings:
            return f"Take over {_place(state, site)}"
        case do.Rebuild(site, number):
            return f"Rebuild {_tile(state, state.setup.base, number)} on {_place(state, site)}"
        case do.Automate(site):
            return f"Automate {_place(state, site)}"
        case do.Connect(one, other):
            return f"Lay a Pipeline from {_place(state, one)} to {_place(state, other)}"
    return None


def _of_goods(state: Position, action: Action) -> str | None:
    match action:
        case do.Double(resource):
            return f"Double {resource.title()}"
        case do.Take(resource):
            return f"Take {amount(1, resource)}"
        case do.Grant(resource):
            return f"Take a Subvention of {amount(1, resource)}"
        case do.Exhaust(resource):
            return f"Exhaust {amount(1, resource)}"
        case do.Apply(card):
            return f"Apply {card_title(state, card) if card in state.setup.cards else 'a card'}"
        case do.Shift(resource, direction):
            return f"Shift the price of {resource.title()} {direction}"
        case do.Buy(number, resource):
            return f"Buy {amount(number, resource)}"
        case do.Sell(number, resource):
            return f"Sell {amount(number, resource)}"
        case do.Offer(colour, gives, takes):
            who = dict(zip(COLOURS, state.names, strict=False)).get(colour, colour.title())
            return f"Offer {who} {gives.in_words()} for {takes.in_words()}"
    return None


def _of_dice(state: Position, action: Action) -> str | None:
    match action:
        case do.Card(value):
            return f"Play Planet card {value}"
        case do.Order():
            return f"Order the dice {', '.join(action.colours)}"
        case do.Change(value):
            return f"Change the die to {value}"
        case do.Recycle(colour):
            return f"Recycle the {colour} die"
        case do.Fire(hexagon):
            return f"Fire the cataclysm on {_hexagon(state, hexagon)}"
        case do.FireFirst(kind, hexagon):
            return f"Fire the {cataclysm_title(kind)} on {_hexagon(state, hexagon)} first"
        case do.Lose("unit") if state.agenda and state.task.step == "hit":
            return "Let the unit take the hit"
        case do.Lose(piece):
            return f"Lose the {piece}"
    return None


def _of_sags(state: Position, action: Action) -> str | None:
    match action:
        case do.Mark(condition, row, column):
            entry = state.game.pack.conditions.get(condition)
            return f"Mark {entry.title if entry else 'a section'}, by {row} and {column}"
        case do.Turn(colour, value):
            return f"Turn the {colour} die to {value}"
        case do.Propose(money, ruling):
            return f"Bid {money} MC for “{ruling}”"
        case do.Back(money, proposal):
            backed = dict(enumerate(state.law.proposals, 1)).get(proposal)
            return f"Bid {money} MC for " + (f"“{backed}”" if backed else f"proposal {proposal}")
    return None
