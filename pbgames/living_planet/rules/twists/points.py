"""Special rules about what scores."""

from pbgames.living_planet.components.pieces import kind_of
from pbgames.living_planet.components.scenario import BASE_RESOURCES
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.twists.base import SpecialRule


class Unscored(SpecialRule):
    def score(self, state: Position, seat: int, parts: dict[str, int]) -> None:
        if not self.rules.money_points:
            parts["money"] = 0
        if not self.rules.building_points:
            parts["buildings"] = 0

    def announce(self, state: Position) -> None:
        if not self.rules.money_points:
            state.tell("condition.no-money-points", "Money scores nothing.")
        if not self.rules.building_points:
            state.tell("condition.no-building-points", "Buildings score nothing.")


class Sets(SpecialRule):
    def score(self, state: Position, seat: int, parts: dict[str, int]) -> None:
        sets = min(state.screens[seat].get(resource, 0) for resource in BASE_RESOURCES)
        parts["sets"] = sets * self.rules.set_points


class Ships(SpecialRule):
    def score(self, state: Position, seat: int, parts: dict[str, int]) -> None:
        ships = sum(kind_of(name) == "ship" for name in state.units[seat])
        parts["ships"] = ships * self.setup.pack.ships.points
