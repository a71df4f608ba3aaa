"""The Explore action: drawing hexagons, and the landscape puzzle."""

import functools
import itertools
from collections.abc import Iterator, Sequence

from pbgames.authoring import REFUSAL, Action, Chance, Draw, Refusal, hook, series
from pbgames.core.errors import unknown
from pbgames.living_planet.components.pieces import unit_title
from pbgames.living_planet.components.planet import DEGREES, TERRAINS, fits, turn_edges
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.action_phase import moving
from pbgames.living_planet.rules.decisions import Choice, Opportunity, allowed


def refusal(state: Position, seat: int, action: do.Explore) -> Refusal | None:
    if refused := moving.unit_refusal(state, seat, action.unit):
        return refused
    if not state.hex_deck:
        return Refusal("explore.draw", "The Hex Deck is empty.")
    if not _has_room(state, state.units[seat][action.unit].hexagon):
        return Refusal("explore.gap", "No gap beside that unit's hexagon can take a new one.")
    return None


def _has_room(state: Position, hexagon: str) -> bool:
    if state.planet.gaps(hexagon):
        return True
    unplaced = state.hex_deck.middle + state.hex_deck.bottom
    return placement_refusal.overridden(state) and any(_permitted(state, hexagon, unplaced))


def _permitted(state: Position, origin: str, hexagons: Sequence[str]) -> Iterator[do.Place]:
    """The slow listing, which asks the rule about every way to lay these hexagons."""
    tries = itertools.starmap(do.Place, itertools.product(hexagons, state.planet.rim(), DEGREES))
    return (place for place in tries if not placement_refusal(state, origin, place))


def legal(state: Position, seat: int) -> list[Action]:
    if not state.hex_deck:
        return []
    units = state.units[seat].items()
    return [do.Explore(name) for name, u in units if u.active and _has_room(state, u.hexagon)]


def draws(state: Position) -> int:
    return state.value + state.setup.special.extra_hexagons


def begin(state: Position, seat: int, action: do.Explore) -> None:
    number = min(draws(state), len(state.hex_deck))
    state.push(Task("draw-hexagons", number=number), Task("place", seat, what=action.unit))


def _hexagon_draws(state: Position, task: Task) -> Chance:
    return Chance("hex deck", list(map(do.Draw, state.hex_deck.next_cards)), None, 0)


def _draw_hexagon(state: Position, task: Task, action: do.Draw) -> None:
    state.hex_deck = state.hex_deck.without(action.card)
    state.drawn_hexagons += (action.card,)
    if len(state.drawn_hexagons) < task.number:
        state.push(task)
    else:
        names = [state.game.pack.hexagons[name].name for name in state.drawn_hexagons]
        state.tell("explore.draw", f"explores, and draws {', '.join(names)}.", state.colour)


DRAW = Draw("Which hexagon is drawn?", _hexagon_draws, _draw_hexagon)


@hook("explore.landscape", REFUSAL)
def placement_refusal(state: Position, origin: str, action: do.Place) -> Refusal | None:
    """Why a drawn hexagon may not fill an empty place, for an explorer in the hexagon `origin`."""
    planet = state.planet
    touched = planet.touching(action.cell)
    if origin not in touched:
        reason = f"It must touch {state.title(origin)}, where the explorer is."
        return Refusal("explore.gap", reason)
    if len(touched) < planet.contacts_needed:
        return Refusal("explore.gap", "It must touch at least two hexagons.")
    edges = turn_edges(state.game.pack.hexagons[action.hexagon].edges, action.degrees // 60)
    for edge, other in zip(edges, planet.surroundings(action.cell), strict=True):
        if other not in (edge, "."):
            reason = f"Its {TERRAINS[edge]} edge would meet a {TERRAINS[other]} edge."
            return Refusal("explore.landscape", reason)
    return None


@functools.lru_cache(4096)
def fitting(edges: str, surroundings: str) -> tuple[int, ...]:
    return tuple(d for d in DEGREES if fits(turn_edges(edges, d // 60), surroundings))


class Placing(Choice):
    rule = "explore.draw"
    kinds = (do.Place, do.Done)

    def prompt(self, state: Position, task: Task) -> str:
        if len(allowed(state, task, self.actions(state, task))) == 1:
            return "None of these hexagons fits: the exploration fails."
        return "Place one of the hexagons beside your explorer."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        origin, entries = state.units[task.seat][task.what].hexagon, state.game.pack.hexagons
        places: list[Action]
        if placement_refusal.overridden(state):
            places = list(_permitted(state, origin, state.drawn_hexagons))
        else:
            places = [
                do.Place(name, cell, degrees)
                for name in state.drawn_hexagons
                for cell, surroundings in state.planet.gaps(origin).items()
                for degrees in fitting(entries[name].edges, surroundings)
            ]
        places.append(do.DONE)
        return places

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        if not isinstance(action, do.Place):
            return None
        if action.hexagon not in state.drawn_hexagons:
            reason = unknown("drawn hexagon", action.hexagon, state.drawn_hexagons)
            return Refusal(self.rule, reason)
        if action.degrees not in DEGREES:
            return Refusal("explore.landscape", f"A hexagon is turned by {series(DEGREES, 'or')}.")
        if action.cell in state.planet.cells or not state.planet.touching(action.cell):
            return Refusal("explore.gap", "It must go in an empty place that touches the map.")
        return placement_refusal(state, state.units[task.seat][task.what].hexagon, action)

    def play(self, state: Position, task: Task, action: Action) -> None:
        drawn, state.drawn_hexagons = state.drawn_hexagons, ()
        if not isinstance(action, do.Place):
            state.hex_deck = state.hex_deck.with_bottom(drawn)
            state.tell(self.rule, "places no hexagon.", task.seat)
            return
        name = action.hexagon
        state.hex_deck = state.hex_deck.with_bottom([other for other in drawn if other != name])
        state.put_hexagon(name, action.cell, action.degrees // 60)
        text = f"discovers {state.title(name)}, and {unit_title(task.what)} goes there."
        state.tell("explore.landscape", text, task.seat)
        moving.relocate(state, task.seat, task.what, name)
        state.push(Task("settle", task.seat, name, task.what))


class Settle(Opportunity):
    rule = "explore.settle"
    kinds = (do.Move, do.Done)

    def prompt(self, state: Position, task: Task) -> str:
        return f"Your explorer may take one of the places on {state.title(task.at)}."

    def ways(self, state: Position, task: Task) -> Sequence[Action]:
        places = [site for site in state.planet.tiles[task.at].sites if site in state.buildings]
        free = [s for s in places if not moving.entry_refusal(state, task.seat, task.what, s)]
        return [do.Move(task.what, site) for site in free]

    def take(self, state: Position, task: Task, action: do.Move) -> None:
        state.tell(self.rule, f"takes the {state.title(action.place)}.", task.seat)
        moving.relocate(state, task.seat, action.unit, action.place)
