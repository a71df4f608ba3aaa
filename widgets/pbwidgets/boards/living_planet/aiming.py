"""From a move back to the board: what to hold for it, and the one click that then makes it."""

from collections.abc import Hashable

from pbgames import Action
from pbgames.living_planet.position import actions as do
from pbwidgets.boards.living_planet.hand import Hand
from pbwidgets.boards.pointing import Target


def take_up(hand: Hand, action: Action) -> None:
    hand.drop()
    match action:
        case do.Land(kind, _, number):
            hand.kind, hand.number = kind, number
        case do.Deploy():
            hand.lander = ""
        case do.DeployFirst(kind):
            hand.lander = kind
        case do.Order(first, second):
            hand.order = [first, second]
        case do.Move(unit) if hand.step in ("act", "move"):
            hand.unit = unit
        case do.Place(hexagon, _, degrees):
            hand.hexagon, hand.degrees = hexagon, degrees
        case do.Construct(kind, site, number):
            hand.site = site
            hand.kind = kind if number or _has_ways_to_pay(hand, action) else ""
        case do.Connect(one):
            hand.site = one
        case do.Rebuild(_, number):
            hand.mode, hand.kind, hand.number = "rebuild", hand.state.setup.base or "", number
        case do.Buy(_, resource) | do.Sell(_, resource):
            hand.resource = resource
        case _ if hand.step == "act":
            hand.mode = _mode_for(hand, action)


def _mode_for(hand: Hand, action: Action) -> str:
    if isinstance(action, do.Grant | do.Subvention):
        return "subvention" if hand.state.setup.special.resource_subvention else ""
    modes = {do.Explore: "explore", do.Automate: "automate", do.Change: "fate", do.Rescue: "rescue"}
    return modes.get(type(action), "")


def _has_ways_to_pay(hand: Hand, action: do.Construct) -> bool:
    ways = hand.listed(do.Construct)
    return any(way.instead and (way.kind, way.site) == (action.kind, action.site) for way in ways)


def target_of(hand: Hand, action: Action) -> Hashable:
    """A move that has a card under the map, or a button, is its own target."""
    match action:
        case do.Move(unit) if hand.step == "step-in":
            return Target("unit", unit)
        case do.Move(_, place) if place in hand.state.units[hand.seat]:
            return Target("unit", place)
        case do.Move(_, place) | do.Deploy(place) | do.DeployFirst(_, place):
            return Target("site" if place in hand.state.planet.sites else "hexagon", place)
        case do.Land(_, site) | do.Rebuild(site) | do.Automate(site) | do.Connect(_, site):
            return Target("site", site)
        case do.Fire(hexagon) | do.Rescue(hexagon):
            return Target("hexagon", hexagon)
        case do.Explore(unit) | do.Heal(unit) | do.Repair(unit):
            return Target("unit", unit)
        case do.Place(_, cell):
            return Target("gap", str(cell))
        case do.Construct(kind, _, number) if not _has_ways_to_pay(hand, action):
            return Target("number", str(number)) if number else Target("kind", kind)
        case do.Order(_, _, colour) | do.Recycle(colour):
            return Target("die", colour)
        case do.Double(resource) | do.Take(resource) | do.Exhaust(resource):
            return Target("resource", resource)
    return action
