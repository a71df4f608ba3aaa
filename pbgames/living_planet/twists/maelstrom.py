"""Maelstrom Zero: the Whirlpool draws the map round it, and sets off its cataclysms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pbgames.core.actions import Action
from pbgames.core.chance import Chance
from pbgames.core.rules import Refusal
from pbgames.core.words import series
from pbgames.living_planet import actions as do
from pbgames.living_planet import cataclysms, exploring
from pbgames.living_planet.steps import Step, Task
from pbgames.living_planet.twists.base import Twist

if TYPE_CHECKING:
    from pbgames.living_planet.state import Position


def marker(state: Position) -> int:
    """The side of the Whirlpool where its marker is. It starts towards the first hexagon."""
    whirlpool, planet = state.setup.scenario.special_rules.maelstrom, state.planet
    island = planet.tiles[next(iter(planet.tiles))]
    return (planet.side(whirlpool, island.cell) + state.round - 1) % 6


def colours(state: Position) -> list[str]:
    """Those of the marker's zone."""
    tile = state.planet.tiles[state.setup.scenario.special_rules.maelstrom]
    zone = (marker(state) - tile.sixths) % 6 + 1
    return [colour for _, colour, number in tile.entry.cataclysms if number == zone]


def due(state: Position) -> list[tuple[str, str]]:
    """The hexagon and type of each cataclysm that the marker has yet to fire this turn."""
    planet, shown, icons = state.planet, colours(state), []
    for hexagon in planet.neighbours[state.setup.scenario.special_rules.maelstrom]:
        printed = planet.tiles[hexagon].entry.cataclysms
        here = [
            (hexagon, k) for k, colour, _ in printed if colour in shown and k not in planet.minor
        ]
        icons += here[state.fired.count(hexagon) * (state.phase == "exhaustion") :]
    return icons


class Maelstrom(Twist):
    def applies(self) -> bool:
        return bool(self.rules.maelstrom)

    def veto(self, state: Position, task: Task, action: Action) -> Refusal | None:
        planet, whirlpool = state.planet, self.rules.maelstrom
        if isinstance(action, do.Place) and whirlpool not in planet.touching(action.cell):
            return Refusal("maelstrom.explore", f"It must touch the {state.title(whirlpool)}.")
        if isinstance(action, do.Explore):
            gaps = planet.gaps(state.units[task.seat][action.unit].hexagon)
            if not any(whirlpool in planet.touching(cell) for cell in gaps):
                reason = f"No gap beside that unit touches the {state.title(whirlpool)}."
                return Refusal("maelstrom.explore", reason)
        return None

    def end_turn(self, state: Position) -> None:
        state.tell("maelstrom.marker", f"The Whirlpool marker is on {series(colours(state))}.")
        state.stack.append(Task("maelstrom", state.leader))


class Surge(Step, name="maelstrom"):
    rule = "maelstrom.marker"
    kinds = (do.Fire,)
    in_die = False

    def waits(self, state: Position, task: Task) -> bool:
        """The order is asked for only while two hexagons have something to lose."""
        harmed = {h for h, kind in due(state) if any(cataclysms.targets(state, h, kind))}
        return len(harmed) > 1

    def run(self, state: Position, task: Task) -> None:
        if icons := due(state):
            self.play(state, task, do.Fire(icons[0][0]))
        else:
            state.fired = ()

    def prompt(self, state: Position, task: Task) -> str:
        return "The Whirlpool sets off these cataclysms. Which strikes next?"

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [do.Fire(hexagon) for hexagon in dict(due(state))]

    def play(self, state: Position, task: Task, action: do.Fire) -> None:
        icon = next(icon for icon in due(state) if icon[0] == action.hexagon)
        state.fired += (action.hexagon,)
        state.stack.append(task)
        cataclysms.fire(state, [icon])


class Spin(Step, name="spin"):
    seated = in_die = False

    def prompt(self, state: Position, task: Task) -> str:
        return "Which way does the Whirlpool lie?"

    def chance(self, state: Position, task: Task) -> Chance:
        name = state.setup.scenario.special_rules.maelstrom
        cell = state.planet.tiles[name].cell
        return Chance("whirlpool", [do.Place(name, cell, d) for d in exploring.DEGREES])

    def play(self, state: Position, task: Task, action: do.Place) -> None:
        planet = state.setup.blank_planet()
        for name, tile in state.planet.tiles.items():
            sixths = action.degrees // 60 if name == action.hexagon else tile.sixths
            planet = planet.with_tile(name, tile.cell, sixths)
        state.planet = planet
        state.tell("maelstrom.marker", f"The Whirlpool marker starts on {series(colours(state))}.")
