"""The Cataclysm phase."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pbgames.core.actions import Action
from pbgames.core.words import count
from pbgames.living_planet import actions as do
from pbgames.living_planet import upkeep
from pbgames.living_planet.pack import PRINTED_ON_HEXAGON
from pbgames.living_planet.pieces import kind_of, unit_title
from pbgames.living_planet.planet import Die
from pbgames.living_planet.steps import Step, Task, automatic

if TYPE_CHECKING:
    from pbgames.living_planet.state import Position


def matching(state: Position, die: Die) -> list[str]:
    """The hexagons that show a cataclysm with this die."""
    return list(dict.fromkeys(hexagon for hexagon, _ in state.planet.cataclysms.get(die, ())))


def is_choice(state: Position, die: Die) -> bool:
    """Whether a player chooses which of this die's cataclysms fire."""
    by_player = die[0] in state.seats and not state.game.options.all_cataclysms
    return by_player and len(matching(state, die)) > 1


def shielded(state: Position, site: str, kind: str) -> bool:
    seat = state.control.get(site)
    if seat is None or state.buildings[site].entry.role in ("salt", "crystal"):
        return False
    return any(
        state.buildings[s].entry.against == kind for s in state.controlled(seat, "protective")
    )


def targets(state: Position, hexagon: str, kind: str) -> tuple[list[str], list[tuple[int, str]]]:
    """The unshielded buildings of a hexagon, and the units on its open ground."""
    sites = state.planet.tiles[hexagon].sites
    units = [
        (seat, name)
        for seat in state.seats
        for name, unit in state.units[seat].items()
        if unit.hexagon == hexagon and unit.site is None
    ]
    return [s for s in sites if s in state.buildings and not shielded(state, s, kind)], units


def begin(state: Position) -> None:
    die = state.colour, state.value
    if is_choice(state, die):
        state.stack.append(Task("fire", state.colour))
    else:
        _fire(state, matching(state, die))


def _fire(state: Position, hexagons: Sequence[str]) -> None:
    """Protection and Garages count as they stand now, whatever the hits then do to them."""
    garages = [int(bool(state.controlled(seat, "garage"))) for seat in state.seats]
    hits: list[Task] = []
    for hexagon, kind in state.planet.cataclysms[state.colour, state.value]:
        if hexagon not in hexagons:
            continue
        state.tell("cataclysm.match", f"{kind.title()} on {state.title(hexagon)}!")
        sites, units = targets(state, hexagon, kind)
        for site in state.planet.tiles[hexagon].sites:
            if site in sites:
                seat = state.chips.get(site, state.occupants.get(site, (state.leader,))[0])
                hits.append(Task("hit", seat, site, kind, garages[seat]))
            elif site in state.buildings:
                text = f"is protected at {state.title(site)}."
                state.tell("cataclysm.protection", text, state.control[site])
        hits += [Task("hit-unit", seat, hexagon, name, garages[seat]) for seat, name in units]
    if hits:
        hits.sort(key=lambda hit: (hit.seat - state.leader) % len(state.seats))
        state.stack += [Task("aftermath"), *reversed(hits)]


class Fire(Step, name="fire"):
    rule = "cataclysm.choice"
    kinds = (do.Fire, do.Done)

    def _unfired(self, state: Position) -> list[str]:
        return [h for h in matching(state, (state.colour, state.value)) if h not in state.fired]

    def prompt(self, state: Position, task: Task) -> str:
        if state.fired:
            return "Fire a further cataclysm, or let those chosen strike."
        return "Your die matches several cataclysms. Choose at least one to fire."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        fires = [do.Fire(hexagon) for hexagon in self._unfired(state)]
        return [*fires, do.DONE] if state.fired else fires

    def play(self, state: Position, task: Task, action: Action) -> None:
        if isinstance(action, do.Fire):
            state.fired += (action.hexagon,)
            state.tell(
                self.rule, f"picks the cataclysm on {state.title(action.hexagon)}.", task.seat
            )
            if self._unfired(state):
                state.stack.append(task)
                return
        fired, state.fired = state.fired, ()
        _fire(state, fired)


def _hit_unit(state: Position, seat: int, name: str, garage: bool) -> None:
    unit, scientist = state.units[seat][name], kind_of(name) == "scientist"
    if unit.active and (scientist or garage):
        state.put_unit(seat, name, unit._replace(active=False))
        harm = "wounded" if scientist else "damaged"
        state.tell("cataclysm.unit", f"has {unit_title(name)} {harm}.", seat)
    else:
        state.put_unit(seat, name, None)
        state.tell("cataclysm.unit", f"loses {unit_title(name)} to the reserve.", seat)


class HitUnit(Step, name="hit-unit"):
    """In this step and the next, `number` is 1 if the owner had a Garage as the phase began."""

    at = "hexagon"

    def waits(self, state: Position, task: Task) -> bool:
        return False

    def run(self, state: Position, task: Task) -> None:
        if task.what in state.units[task.seat]:
            _hit_unit(state, task.seat, task.what, bool(task.number))


class Hit(Step, name="hit"):
    rule = "cataclysm.building"
    kinds = (do.Lose,)
    at = "square"

    def waits(self, state: Position, task: Task) -> bool:
        return task.at in state.chips and task.at in state.occupants

    def run(self, state: Position, task: Task) -> None:
        site = task.at
        if site in state.chips or site in state.occupants:
            self.play(state, task, do.Lose("chip" if site in state.chips else "unit"))
        elif site in state.buildings and state.buildings[site].entry.role not in PRINTED_ON_HEXAGON:
            state.tell(self.rule, f"The abandoned {state.title(site)} is destroyed.")
            state.buildings = {s: b for s, b in state.buildings.items() if s != site}
            if lost := len(state.connected(site)):
                state.pipelines = tuple(ends for ends in state.pipelines if site not in ends)
                state.tell("pipeline.removed", f"It takes {count(lost, 'Pipeline')} with it.")

    def prompt(self, state: Position, task: Task) -> str:
        return f"The {task.what} hits your {state.title(task.at)}. The chip, or the unit?"

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [do.Lose("chip"), do.Lose("unit")]

    def play(self, state: Position, task: Task, action: do.Lose) -> None:
        if action.piece == "chip":
            state.remove_chip(task.at)
            state.tell(self.rule, f"loses the chip on {state.title(task.at)}.", task.seat)
        else:
            _hit_unit(state, *state.occupants[task.at], bool(task.number))


@automatic("aftermath")
def aftermath(state: Position, task: Task) -> None:
    for seat in state.clockwise():
        upkeep.scrap_without_garage(state, seat)
