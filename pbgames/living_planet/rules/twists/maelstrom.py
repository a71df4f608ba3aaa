"""Maelstrom Zero: the Whirlpool draws the map round it, and sets off its cataclysms."""

from collections.abc import Sequence

from pbgames.authoring import Action, Chance, Draw, Refusal, Step, series
from pbgames.living_planet.components.planet import DEGREES
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import cataclysms
from pbgames.living_planet.rules.decisions import Choice
from pbgames.living_planet.rules.twists.base import SpecialRule


def marker(state: Position) -> int:
    """The side of the Whirlpool where its marker is. It starts towards the first hexagon."""
    whirlpool, planet = state.setup.special.maelstrom, state.planet
    island = planet.tiles[next(iter(planet.tiles))]
    return (planet.side(whirlpool, island.cell) + state.round - 1) % 6


def colours(state: Position) -> list[str]:
    """Those of the marker's zone."""
    tile = state.planet.tiles[state.setup.special.maelstrom]
    zone = (marker(state) - tile.sixths) % 6 + 1
    return [colour for _, colour, number in tile.entry.cataclysms if number == zone]


def due(state: Position) -> list[tuple[str, str]]:
    """The hexagon and type of each cataclysm that the marker has yet to fire this turn."""
    planet, shown, icons = state.planet, colours(state), []
    for hexagon in planet.neighbours[state.setup.special.maelstrom]:
        printed = planet.tiles[hexagon].entry.cataclysms
        here = [(hexagon, kind) for kind, colour, _ in printed if colour in shown]
        here = [icon for icon in here if icon[1] not in planet.minor]
        for fired in state.fired if state.phase == "exhaustion" else ():
            where, _, kind = fired.partition(" ")  # With no type, it was the first that is printed.
            if where == hexagon and (done := [i for i in here if kind in ("", i[1])]):
                here.remove(done[0])
        icons += here
    return icons


def _protection_at_stake(state: Position) -> bool:
    """Whether a cataclysm that is due hits a building that protects from another."""
    icons = due(state)
    kinds = {kind for _, kind in icons}
    return any(
        site in state.control and state.buildings[site].entry.against in kinds - {kind}
        for hexagon, kind in icons
        for site in cataclysms.exposed(state, hexagon, kind, state.setup.force(kind) == "lethal")
    )


def _whirlpool(state: Position) -> str:
    return state.title(state.setup.special.maelstrom)


class Maelstrom(SpecialRule):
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
        text = f"The {_whirlpool(state)} marker is on {series(colours(state))}."
        state.tell("maelstrom.marker", text)
        state.push(Task("maelstrom", state.leader))


class Surge(Choice):
    rule = "maelstrom.marker"
    kinds = (do.Fire,)

    def waits(self, state: Position, task: Task) -> bool:
        """The order is asked for only while it can matter."""
        harmed = {
            hexagon
            for hexagon, kind in due(state)
            if any(cataclysms.targets(state, hexagon, kind, state.setup.force(kind) == "lethal"))
        }
        return len(harmed) > 1 or (len(dict(due(state))) > 1 and _protection_at_stake(state))

    def run(self, state: Position, task: Task) -> None:
        if icons := due(state):
            self.play(state, task, do.Fire(icons[0][0]))
        else:
            state.fired = ()

    def prompt(self, state: Position, task: Task) -> str:
        return f"The {_whirlpool(state)} sets off these cataclysms. Which strikes next?"

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [do.Fire(hexagon) for hexagon in dict(due(state))]

    def play(self, state: Position, task: Task, action: do.Fire) -> None:
        state.push(Task("maelstrom-first", task.seat, action.hexagon), task)


class FirstOfSeveral(Choice):
    """Which of one hexagon's cataclysms strikes next."""

    rule = "maelstrom.marker"
    kinds = (do.FireFirst,)

    def waits(self, state: Position, task: Task) -> bool:
        return len(self.actions(state, task)) > 1 and _protection_at_stake(state)

    def run(self, state: Position, task: Task) -> None:
        for action in self.actions(state, task)[:1]:
            self.play(state, task, action)

    def prompt(self, state: Position, task: Task) -> str:
        return f"Which cataclysm strikes {state.title(task.at)} first?"

    def actions(self, state: Position, task: Task) -> Sequence[do.FireFirst]:
        icons = dict.fromkeys(due(state))
        return [do.FireFirst(kind, hexagon) for hexagon, kind in icons if hexagon == task.at]

    def play(self, state: Position, task: Task, action: do.FireFirst) -> None:
        as_printed = action == self.actions(state, task)[0]
        state.fired += (action.hexagon if as_printed else f"{action.hexagon} {action.kind}",)
        cataclysms.fire(state, [(action.hexagon, action.kind)])


def _spin_prompt(state: Position, task: Task) -> str:
    return f"Which way does the {_whirlpool(state)} lie?"


def _spins(state: Position, task: Task) -> Chance:
    name = state.setup.special.maelstrom
    cell = state.planet.tiles[name].cell
    return Chance("whirlpool", [do.Place(name, cell, d) for d in DEGREES])


def _spin(state: Position, task: Task, action: do.Place) -> None:
    planet = state.setup.blank_planet()
    for name, tile in state.planet.tiles.items():
        sixths = action.degrees // 60 if name == action.hexagon else tile.sixths
        planet = planet.with_tile(name, tile.cell, sixths)
    state.planet = planet
    text = f"The {_whirlpool(state)} marker starts on {series(colours(state))}."
    state.tell("maelstrom.marker", text)


STEPS: dict[str, Step[Position]] = {
    "maelstrom": Surge(),
    "maelstrom-first": FirstOfSeveral(),
    "spin": Draw(_spin_prompt, _spins, _spin),
}
