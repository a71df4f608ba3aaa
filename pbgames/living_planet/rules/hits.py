"""What one hit of a cataclysm does to a building or a unit.

In these tasks, `number` is 1 if the owner had a Garage as the cataclysm began.
"""

from collections.abc import Sequence

from pbgames.authoring import Action, Automatic, Step, count
from pbgames.living_planet.components.pieces import cataclysm_title, kind_of, unit_title
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.action_phase import ships
from pbgames.living_planet.rules.decisions import Choice

# The steps for a building, for one that only a fallen unit lies in, and for a unit in the open.
NORMAL = "hit", "hit", "hit-unit"
LETHAL = "lethal-hit", "lethal-hit-abandoned", "lethal-hit-unit"


def hit_unit(state: Position, seat: int, name: str, garage: bool) -> None:
    unit, kind = state.units[seat][name], kind_of(name)
    if unit.active and (kind == "scientist" or (garage and kind == "motorized")):
        state.put_unit(seat, name, unit._replace(active=False))
        harm = "wounded" if kind == "scientist" else "damaged"
        state.tell("cataclysm.unit", f"has {unit_title(name)} {harm}.", seat)
    else:
        _kill(state, seat, name, "cataclysm.unit")


def _kill(state: Position, seat: int, name: str, rule: str) -> None:
    state.put_unit(seat, name, None)
    state.tell(rule, f"loses {unit_title(name)} to the reserve.", seat)
    ships.follow(state, seat, name)


def _destructible(state: Position, site: str) -> bool:
    return site in state.buildings and not state.planet.sites[site].square.printed


def _destroy(state: Position, site: str) -> None:
    if lost := state.remove_building(site):
        state.tell("pipeline.removed", f"It takes {count(lost, 'Pipeline')} with it.")


def _hit_in_the_open(state: Position, task: Task) -> None:
    if task.what in state.units[task.seat]:
        hit_unit(state, task.seat, task.what, bool(task.number))


def _kill_in_the_open(state: Position, task: Task) -> None:
    if task.what in state.units[task.seat]:
        _kill(state, task.seat, task.what, LethalHit.rule)


class Hit(Choice):
    rule = "cataclysm.building"
    kinds = (do.Lose,)

    def waits(self, state: Position, task: Task) -> bool:
        return task.at in state.chips and task.at in state.occupants

    def run(self, state: Position, task: Task) -> None:
        site = task.at
        if site in state.chips or site in state.occupants:
            self.play(state, task, do.Lose("chip" if site in state.chips else "unit"))
        elif _destructible(state, site):
            state.tell(self.rule, f"The abandoned {state.title(site)} is destroyed.")
            _destroy(state, site)

    def _piece(self, state: Position, task: Task) -> str:
        """What can take the hit in place of the unit."""
        return "chip"

    def prompt(self, state: Position, task: Task) -> str:
        kind, piece = cataclysm_title(task.what), self._piece(state, task)
        return f"The {kind} hits your {state.title(task.at)}. The {piece}, or the unit?"

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [do.Lose(self._piece(state, task)), do.Lose("unit")]

    def play(self, state: Position, task: Task, action: do.Lose) -> None:
        if action.piece == "chip":
            state.remove_chip(task.at)
            state.tell(self.rule, f"loses the chip on {state.title(task.at)}.", task.seat)
        else:
            hit_unit(state, *state.occupants[task.at], bool(task.number))


class LethalHit(Hit):
    """A printed place cannot be destroyed, so there it is the chip or the unit."""

    rule = "cataclysm.lethal"

    def _piece(self, state: Position, task: Task) -> str:
        return "building" if _destructible(state, task.at) else "chip"

    def waits(self, state: Position, task: Task) -> bool:
        site = task.at
        return site in state.occupants and (site in state.chips or _destructible(state, site))

    def run(self, state: Position, task: Task) -> None:
        if _destructible(state, task.at):
            self.play(state, task, do.Lose("building"))
        else:
            super().run(state, task)

    def play(self, state: Position, task: Task, action: do.Lose) -> None:
        site = task.at
        if action.piece == "chip":
            super().play(state, task, action)
        elif action.piece == "unit":
            _kill(state, *state.occupants[site], self.rule)
        else:
            state.tell(self.rule, f"The {state.title(site)} is destroyed.")
            if site in state.occupants:
                seat, name = state.occupants[site]
                unit = state.units[seat][name]
                if state.planet.tiles[unit.hexagon].entry.has_land:
                    state.put_unit(seat, name, unit._replace(site=None))
                else:
                    _kill(state, seat, name, self.rule)
            if site in state.chips:
                state.remove_chip(site)
            _destroy(state, site)


class LethalHitAbandoned(LethalHit):
    """Only a player who controls a building may give up the unit in its place."""

    def waits(self, state: Position, task: Task) -> bool:
        return False


STEPS: dict[str, Step[Position]] = {
    "hit-unit": Automatic(_hit_in_the_open),
    "lethal-hit-unit": Automatic(_kill_in_the_open),
    "hit": Hit(),
    "lethal-hit": LethalHit(),
    "lethal-hit-abandoned": LethalHitAbandoned(),
}
