"""The set-up: assets, the first Leader, and the pieces that start on the Landing Zone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pbgames.core.actions import Action
from pbgames.core.chance import Chance
from pbgames.core.rules import Refusal
from pbgames.core.words import series
from pbgames.living_planet import actions as do
from pbgames.living_planet import bank, constructing, surveying
from pbgames.living_planet.pack import COLOURS, FACES
from pbgames.living_planet.pieces import MONEY, UNIT_NAMES, Goods, Unit, unit_title
from pbgames.living_planet.steps import Step, Task

if TYPE_CHECKING:
    from pbgames.living_planet.state import Position


def begin(state: Position) -> None:
    assets = state.setup.scenario.assets
    for hexagon in state.planet.tiles:
        state.put_printed_places(hexagon)
    for seat in state.seats:
        for good, number in {MONEY: assets.money, **assets.resources}.items():
            bank.take(state, seat, good, number)
    for seat, money in zip(state.seats, assets.handicaps, strict=False):
        bank.take(state, seat, MONEY, min(money, state.bank))
    state.fate = tuple(state.seats) if assets.fate else ()
    bank.change_coins(state)
    state.stack.append(Task("first-leader"))


class FirstLeader(Step, name="first-leader"):
    seated = in_die = False

    def prompt(self, state: Position, task: Task) -> str:
        return "Who is the first Leader?"

    def chance(self, state: Position, task: Task) -> Chance:
        return Chance("leader", [do.FirstLeader(COLOURS[seat]) for seat in state.seats])

    def play(self, state: Position, task: Task, action: do.FirstLeader) -> None:
        scenario = state.setup.scenario
        state.leader = COLOURS.index(action.colour)
        goods = Goods.of({MONEY: scenario.assets.money, **scenario.assets.resources}).in_words()
        state.tell("setup.scenario", f"{scenario.name}: each player starts with {goods}.")
        for name in scenario.conditions:
            condition = state.game.pack.conditions[name]
            state.tell(condition.rule(name), f"Chart {condition.chart}: {condition.title}.")
        state.tell("setup.landing", "is the first Leader.", state.leader)
        seats = state.clockwise()
        if scenario.landing_zone.chooser_first:
            first = seats.index(surveying.chooser(state))
            seats = seats[first:] + seats[:first]
        tasks = surveying.tasks(state) + [Task("land", seat) for seat in seats] * state.setup.picks
        tasks += [
            Task("deploy", seat, what=kind) for kind in scenario.assets.units for seat in seats
        ]
        state.stack += [Task("turn"), *reversed(tasks)]


def unplaced(state: Position, seat: int) -> list[str]:
    """The starting buildings that `seat` may still pick."""
    placed = {state.buildings[site].kind for site in state.held(seat)}
    return [kind for kind in state.setup.scenario.assets.buildings if kind not in placed]


class Land(Step, name="land"):
    rule = "setup.landing"
    kinds = (do.Land,)
    in_die = False

    def waits(self, state: Position, task: Task) -> bool:
        # In a user's scenario, the others may have taken every square that suits a Factory.
        return any(self._legal(state, task))

    def prompt(self, state: Position, task: Task) -> str:
        names = (state.setup.kinds[kind].name for kind in unplaced(state, task.seat))
        return f"Put your {series(names, 'or')} on an empty square of the Landing Zone."

    def _legal(self, state: Position, task: Task) -> Iterator[do.Land]:
        for kind in unplaced(state, task.seat):
            entry = state.setup.kinds[kind]
            numbers = constructing.numbers_left(state, kind, FACES[-1])
            for name, site in state.planet.sites.items():
                if name not in state.buildings and entry.suits(site.square):
                    yield from (do.Land(kind, name, number) for number in numbers)

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return list(self._legal(state, task))

    def refusal(self, state: Position, task: Task, action: do.Land) -> Refusal | None:
        if action.kind not in unplaced(state, task.seat):
            return Refusal(self.rule, f"You have no {action.kind} to place. {state.prompt}")
        return (
            constructing.square_refusal(state, action.site)
            or constructing.ground_refusal(state, action.kind, action.site)
            or constructing.tile_refusal(state, action.kind, action.number, FACES[-1])
        )

    def play(self, state: Position, task: Task, action: do.Land) -> None:
        state.put_building(action.site, action.kind, action.number)
        state.put_chip(action.site, task.seat)
        state.tell(self.rule, f"lands: {state.title(action.site)}, with a chip.", task.seat)


class Deploy(Step, name="deploy"):
    rule = "setup.landing"
    kinds = (do.Deploy,)
    in_die = False

    def _places(self, state: Position, task: Task) -> list[str]:
        """The first unit takes a building or a printed place. The rest avoid a ring's centre, and
        the maelstrom."""
        if not state.units[task.seat] and task.what != "ship":
            free = [s for s in state.buildings if s not in state.chips and s not in state.occupants]
            if inside := sorted(state.held(task.seat)) or free:
                return inside
        hexagons = [h for h in state.landing if state.planet.tiles[h].entry.holds(task.what)]
        scenario = state.setup.scenario
        centre = state.landing[0] if scenario.landing_zone.ring else None
        avoided = centre, scenario.special_rules.maelstrom
        return [hexagon for hexagon in hexagons if hexagon not in avoided] or hexagons

    def waits(self, state: Position, task: Task) -> bool:
        return len(self._places(state, task)) > 1

    def run(self, state: Position, task: Task) -> None:
        for place in self._places(state, task):
            self.play(state, task, do.Deploy(place))

    def prompt(self, state: Position, task: Task) -> str:
        return f"Choose where your {UNIT_NAMES[task.what]} starts."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return [do.Deploy(place) for place in self._places(state, task)]

    def play(self, state: Position, task: Task, action: do.Deploy) -> None:
        place, site = action.place, state.planet.sites.get(action.place)
        if name := state.spare_unit(task.seat, task.what):
            state.put_unit(task.seat, name, Unit(site.hexagon, place) if site else Unit(place))
            state.tell(self.rule, f"starts {unit_title(name)} at {state.title(place)}.", task.seat)
