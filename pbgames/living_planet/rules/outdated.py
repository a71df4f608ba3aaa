"""A mod acts between any two tasks, and may take away what a later one needs."""

from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import deals
from pbgames.living_planet.rules.action_phase import upkeep

_OF_A_CONTROLLER = ("crystal", "recycle", "recruit", "forgotten")


def drop(state: Position) -> None:
    """Call off whatever can no longer be done."""
    if all(task.step != "aftermath" for task in state.agenda):
        for seat in state.clockwise():
            upkeep.scrap_without_garage(state, seat)
    gone = {task.step for task in state.agenda if _lacks_its_unit(state, task)}
    if "place" in gone:
        gone.add("draw-hexagons")
        state.hex_deck, state.drawn_hexagons = state.hex_deck.with_bottom(state.drawn_hexagons), ()
    if state.offer and deals.offer_refusal(state, *state.offer):
        state.tell("deal.offer", "no longer holds what was offered.", state.offer[0])
        state.offer = None
        gone.add("answer")
    state.agenda = tuple(t for t in state.agenda if not (t.step in gone or _is_lost(state, t)))


def _lacks_its_unit(state: Position, task: Task) -> bool:
    if task.step not in ("place", "settle"):
        return False
    explorer = state.units[task.seat].get(task.what)
    return not (explorer and explorer.active and task.at in ("", explorer.hexagon))


def _is_lost(state: Position, task: Task) -> bool:
    if task.step == "step-in":
        twin = upkeep.twin_refusal(state, task.seat, state.buildings[task.at].kind, task.at)
        return task.at in state.occupants or bool(twin)
    return task.step in _OF_A_CONTROLLER and state.control.get(task.at) != task.seat
