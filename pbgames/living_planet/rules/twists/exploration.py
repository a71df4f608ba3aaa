"""Special rules about exploring, and chart 4's Special Locations."""

from pbgames.authoring import Action, count
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import bank
from pbgames.living_planet.rules.twists.base import SpecialRule


class Sponsored(SpecialRule):
    def after(self, state: Position, task: Task, action: Action) -> None:
        if isinstance(action, do.Place) and task.step == "place":
            money = self.rules.sponsorship * len(state.planet.neighbours[action.hexagon])
            state.tell("condition.sponsored", f"gets {money} MC from the sponsors.", task.seat)
            bank.earn(state, task.seat, money)


class GreatExplorers(SpecialRule):
    def before(self, state: Position, task: Task, action: Action) -> None:
        if isinstance(action, do.Explore):
            more = count(self.rules.extra_hexagons, "more hexagon")
            state.tell("condition.great-explorers", f"draws {more}.", task.seat)


def pieces(state: Position, hexagon: str) -> list[int]:
    """Each seat's units and chips in a hexagon."""
    chips = [state.chips.get(site) for site in state.planet.tiles[hexagon].sites]
    return [
        chips.count(seat) + sum(unit.hexagon == hexagon for unit in state.units[seat].values())
        for seat in state.seats
    ]


def controllers(state: Position, hexagon: str) -> list[int]:
    numbers = pieces(state, hexagon)
    return [seat for seat, number in enumerate(numbers) if number and number == max(numbers)]


class Locations(SpecialRule):
    def after(self, state: Position, task: Task, action: Action) -> None:
        placed = action.hexagon if isinstance(action, do.Place) and task.step == "place" else ""
        if name := self.setup.locations.get(placed):
            state.discoveries += (task.seat,)
            points = self.setup.pack.points.discovery
            state.tell("score.discoveries", f"finds the {name}, for {points} VP.", task.seat)

    def score(self, state: Position, seat: int, parts: dict[str, int]) -> None:
        points, found = self.setup.pack.points, self.setup.locations.keys() & state.planet.tiles
        parts["discoveries"] = points.discovery * state.discoveries.count(seat)
        parts["locations"] = points.location * sum(seat in controllers(state, h) for h in found)
