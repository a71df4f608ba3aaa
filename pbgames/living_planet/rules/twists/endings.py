"""The endings of chart 1 that no printed scenario has."""

from pbgames.authoring import Action, count, series
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.twists.base import SpecialRule


class EarlyEnding(SpecialRule):
    def after(self, state: Position, task: Task, action: Action) -> None:
        most, left = self.setup.scenario.endings.hexagons_left, len(state.hex_deck)
        explored = isinstance(action, do.Place) and task.step == "place"
        if explored and most is not None and left <= most:
            _end(state, "condition.end-deck", f"The Hex Deck is down to {count(left, 'hexagon')}")

    def watch(self, state: Position) -> None:
        ends = self.setup.scenario.endings
        if state.ending or state.phase == "setup":
            return
        if ends.empty_pool and not any(state.pool[resource] for resource in ends.empty_pool):
            gone = series(map(str.title, ends.empty_pool), "or")
            _end(state, "condition.end-pool", f"The pool has no {gone}")
        for seat, name in enumerate(state.names):
            if ends.no_chips and not state.spare_chips(seat):
                _end(state, "condition.end-chips", f"{name} has no chip in reserve")
            kinds = ("scientist", "motorized")
            if ends.no_units and not any(state.spare_unit(seat, kind) for kind in kinds):
                _end(state, "condition.end-units", f"{name} has no Scientist in reserve")


def _end(state: Position, rule: str, cause: str) -> None:
    if not state.ending:
        state.ending = rule
        state.tell(rule, f"{cause}: the game ends after this turn.")
