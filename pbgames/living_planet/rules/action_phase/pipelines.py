"""Pipelines: what may be connected, where a pipe may lie, and what it costs."""

import itertools
from collections.abc import Sequence

from pbgames.authoring import REFUSAL, Action, Refusal, hook
from pbgames.living_planet.components import geometry
from pbgames.living_planet.components.pack import CONNECTING
from pbgames.living_planet.components.pieces import amount
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import bank
from pbgames.living_planet.rules.decisions import Opportunity

_CONNECTABLE = ("factory", *CONNECTING)


def feeders(state: Position, site: str) -> list[str]:
    """The controlled Factories that make a connecting building work."""
    return [other for other in state.connected(site) if other in state.control]


def refines(state: Position, seat: int, resource: str) -> bool:
    """Whether `seat` controls either end of a working refinery's Pipeline."""
    for ends in state.pipelines:
        owners = [state.control.get(site) for site in ends]
        if seat in owners and None not in owners:
            for site in ends:
                entry = state.buildings[site].entry
                if entry.role == "refinery" and entry.resource == resource:
                    return True
    return False


@hook("pipeline.ends", REFUSAL)
def ends_refusal(state: Position, one: str, other: str) -> Refusal | None:
    """Why the buildings on these two sites may not be connected, wherever they stand."""
    first, second = state.buildings[one], state.buildings[other]
    for site, building in ((one, first), (other, second)):
        if building.entry.role not in _CONNECTABLE:
            return Refusal("pipeline.ends", f"No {building.entry.name} can be connected.")
        if site not in state.control:
            return Refusal("pipeline.ends", f"The {building} is abandoned.")
    if first.entry.role != "factory":
        first, second = second, first
    if second.entry.role != "factory":
        if first.entry.role == "factory" and first.entry.resource == second.entry.resource:
            return None
        reason = f"The {second} connects only to a Factory of {second.entry.resource.title()}."
        return Refusal("pipeline.ends", reason)
    if state.control[one] == state.control[other]:
        return Refusal("pipeline.factories", "These two Factories belong to the same player.")
    if first.entry.resource == second.entry.resource:
        return Refusal("pipeline.factories", "These two Factories produce the same resource.")
    if first.number == second.number:
        return Refusal("pipeline.factories", "These two Factories have the same number.")
    return None


def route_refusal(state: Position, one: str, other: str) -> Refusal | None:
    """Why no Pipeline can lie between these two sites, given in the order of their names."""
    planet, rules = state.planet, state.game.pack.pipelines
    route = planet.route(one, other)
    if (one, other) in state.pipelines:
        return Refusal("pipeline.route", "These two are already connected.")
    for site in (one, other):
        if len(state.connected(site)) >= rules.per_building:
            reason = f"The {state.title(site)} already has {rules.per_building} Pipelines."
            return Refusal("pipeline.limit", reason)
    if route.size is None:
        return Refusal("pipeline.length", f"No Pipeline reaches across {route.length:.0f} mm.")
    if route.over_gap:
        return Refusal("pipeline.route", "It would pass over a gap in the map.")
    for site in route.over_sites:
        what = "the" if site in state.buildings else "the empty"
        return Refusal("pipeline.route", f"It would pass over {what} {state.title(site)}.")
    if any(geometry.cross(route.segment, planet.route(*ends).segment) for ends in state.pipelines):
        return Refusal("pipeline.route", "It would cross another Pipeline.")
    if not left(state, route.size):
        return Refusal("pipeline.length", f"There is no {route.size} Pipeline left.")
    return None


def left(state: Position, size: str) -> int:
    laid = sum(state.planet.route(*ends).size == size for ends in state.pipelines)
    return state.game.pack.pipelines.sizes[size].count - laid


def cost(state: Position, size: str) -> int:
    entry = state.game.pack.pipelines.sizes[size]
    return 0 if entry.first_free and not state.free_pipeline_used else entry.cost


def refusal(state: Position, seat: int, action: do.Connect, free: bool = False) -> Refusal | None:
    if not state.setup.scenario.supply.pipelines:
        return Refusal("pipeline.lay", "This scenario has no Pipelines.")
    one, other = sorted((action.one, action.other))
    if one == other or one not in state.buildings or other not in state.buildings:
        return Refusal("pipeline.lay", "A Pipeline joins two different buildings.")
    if refused := ends_refusal(state, one, other) or route_refusal(state, one, other):
        return refused
    route = state.planet.route(one, other)
    if set(route.hexagons).isdisjoint(state.presence(seat)):
        return Refusal("pipeline.lay", "You have no active unit in a hexagon that it would lie on.")
    assert route.size
    price = {state.game.pack.pipelines.paid_in: 0 if free else cost(state, route.size)}
    return bank.lack(state, seat, price, "pipeline.cost")


def legal(state: Position, seat: int, free: bool = False) -> list[Action]:
    if not state.setup.scenario.supply.pipelines:
        return []
    sites = list(state.buildings)
    if not ends_refusal.overridden(state):
        controlled = (site for site in sites if site in state.control)
        sites = [s for s in controlled if state.buildings[s].entry.role in _CONNECTABLE]
    here = set(state.presence(seat))
    return [
        action
        for ends in itertools.combinations(sites, 2)
        if not here.isdisjoint(state.planet.route(*ends).hexagons)
        and refusal(state, seat, action := do.Connect(*ends), free) is None
    ]


def lay(state: Position, seat: int, action: do.Connect, free: bool = False) -> None:
    one, other = sorted((action.one, action.other))
    size, rules = state.planet.route(one, other).size, state.game.pack.pipelines
    assert size
    price = 0 if free else cost(state, size)
    if price:
        bank.pay(state, seat, rules.paid_in, price)
    if not free and rules.sizes[size].first_free:
        state.free_pipeline_used = True
    state.pipelines += ((one, other),)
    paid = f"for {amount(price, rules.paid_in)}" if price else "free"
    text = f"lays a {size} Pipeline from {state.title(one)} to {state.title(other)}, {paid}."
    state.tell("building.pipeline-factory" if free else "pipeline.lay", text, seat)


class FreePipeline(Opportunity):
    rule = "building.pipeline-factory"
    kinds = (do.Connect, do.Done)

    def prompt(self, state: Position, task: Task) -> str:
        works = state.game.pack.called("pipeline-factory")
        return f"The {works} gives you a free Pipeline, whatever its size."

    def ways(self, state: Position, task: Task) -> Sequence[Action]:
        return legal(state, task.seat, free=True)

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        return refusal(state, task.seat, action, True) if isinstance(action, do.Connect) else None

    def take(self, state: Position, task: Task, action: do.Connect) -> None:
        lay(state, task.seat, action, free=True)
