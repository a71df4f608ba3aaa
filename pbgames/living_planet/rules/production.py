"""The Production phase: Factories, their Pipelines, and whatever else a die triggers."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pbgames.authoring import COUNT, Action, Step, hook
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.pieces import amount
from pbgames.living_planet.components.planet import Die
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import bank
from pbgames.living_planet.rules.action_phase import market, pipelines
from pbgames.living_planet.rules.decisions import Opportunity


class Claim(NamedTuple):
    """Resources due to a seat from one Factory. Claims through a Pipeline are served last."""

    seat: int
    resource: str
    number: int
    site: str
    rule: str = "production.factory"


@hook("production.factory", COUNT)
def factory_output(state: Position, seat: int, site: str) -> int:
    """How many resources a triggered Factory gives its controller."""
    return 1


def triggered(state: Position, value: int, only: int | None = None) -> list[str]:
    """The controlled sites that show this production number."""
    control = state.control
    return [
        site
        for site, building in state.buildings.items()
        if building.number == value and site in control and only in (None, control[site])
    ]


def claims(state: Position, sites: Iterable[str], only: int | None = None) -> list[Claim]:
    """What these sites' Factories owe, whatever the pool holds."""
    due = []
    for site in sites:
        entry, seat = state.buildings[site].entry, state.control[site]
        if entry.role == "factory":
            due.append(Claim(seat, entry.resource, factory_output(state, seat, site), site))
            if state.pipelines:
                due += [claim for claim in _shares(state, site) if only in (None, claim.seat)]
    if state.doubled:
        return [c._replace(number=2 * c.number) if c.resource in state.doubled else c for c in due]
    return due


def _shares(state: Position, site: str) -> Iterator[Claim]:
    resource, served = state.buildings[site].entry.resource, {state.control[site]}
    for other in state.connected(site):
        if (seat := state.control.get(other)) is None:
            continue
        if state.buildings[other].entry.role == "storage":
            number = len(pipelines.feeders(state, other))
            yield Claim(seat, resource, number, site, "building.storage")
        elif seat not in served:
            served.add(seat)
            yield Claim(seat, resource, 1, site, "pipeline.share")


def serve(state: Position, due: Sequence[Claim]) -> tuple[list[int], dict[str, int]]:
    """How much of each claim the pool meets, and each resource's shortfall. Changes nothing."""
    pool, got = state.pool.copy(), [0] * len(due)
    for own in (True, False):
        queues: dict[tuple[int, str], list[int]] = {}
        for index, claim in enumerate(due):
            if (claim.rule == "production.factory") == own:
                turn = (claim.seat - state.leader) % len(state.seats)
                queues.setdefault((turn, claim.resource), []).extend([index] * claim.number)
        for one_each in itertools.zip_longest(*[queues[key] for key in sorted(queues)]):
            for waiting in one_each:
                if waiting is not None:
                    pool[due[waiting].resource] -= 1
                    if pool[due[waiting].resource] >= 0:
                        got[waiting] += 1
    return got, {resource: -left for resource, left in pool.items() if left < 0}


def salt_sale(state: Position, site: str) -> tuple[int, int]:
    """The quantity and the price, were this salt area to produce now."""
    total, lake = sum(state.salt.values()), state.planet.sites[site].hexagon
    added = int(total < state.game.pack.salt.tokens)
    price = sum(state.salt.get(area, 0) for area in state.planet.tiles[lake].sites)
    return state.salt.get(site, 0) + added, price + added


def crystal_mines(state: Position, die: Die) -> list[str]:
    """The controlled mines that show this die, in both colour and number."""
    mines = state.planet.mines.get(die)
    return sorted([site for site in mines if site in state.control]) if mines else []


def produce(state: Position) -> None:
    colour, value = state.colour, state.value
    state.tell("turn.dice", f"The {COLOURS[colour]} {value} is resolved.")
    tasks = _trigger(state, triggered(state, value))
    for site in crystal_mines(state, (colour, value)):
        tasks.append(Task("crystal", state.control[site], site))
    if colour in state.seats:
        for role in state.setup.ports:
            for site in state.controlled(colour, role):
                tasks.append(Task("recruit", colour, site))
    _queue(state, tasks)


# Every resource is handed out before any unit is brought in, and free Pipelines come last.
_STAGES = {"crystal": 0, "recycle": 0, "recruit": 1, "forgotten": 1, "free-pipeline": 2}


def _queue(state: Position, tasks: list[Task]) -> None:
    """Add to the phase's decisions. Those of one stage are taken clockwise from the Leader."""
    if tasks:
        while state.task.step in _STAGES:
            tasks.append(state.task)
            state.pop()
        if len(tasks) > 1:
            seats = state.clockwise()
            tasks.sort(key=lambda task: (_STAGES[task.step], seats.index(task.seat)))
        state.push(*tasks)


_DECISIONS = {"garage": "recruit", "forgotten-spaceport": "forgotten", "recycling": "recycle"}


def _trigger(state: Position, sites: list[str], only: int | None = None) -> list[Task]:
    """Hand out what these sites produce, and return the decisions that they bring."""
    if not sites:
        return []
    due = claims(state, sites, only)
    got, short = serve(state, due)
    for claim, number in zip(due, got, strict=True):
        if number:
            text = f"gets {amount(number, claim.resource)} from {state.title(claim.site)}."
            state.tell(claim.rule, text, claim.seat)
            bank.take(state, claim.seat, claim.resource, number)
    for resource, number in short.items():
        state.tell("production.shortage", f"The pool is {amount(number, resource)} short.")
        market.move_price(state, resource, number, "production.shortage")
    tasks = []
    for site in sites:
        role, seat = state.buildings[site].entry.role, state.control[site]
        if role == "salt":
            _sell_salt(state, seat, site)
        elif role in _DECISIONS:
            tasks.append(Task(_DECISIONS[role], seat, site))
        elif state.pipelines:
            builders = _pipeline_builders(state, site)
            tasks += [Task("free-pipeline", s) for s in builders if only in (None, s)]
    return tasks


def _pipeline_builders(state: Position, site: str) -> list[int]:
    """The seats that may lay a free Pipeline when the Factory on `site` is triggered."""
    works = [
        state.control[other]
        for other in state.connected(site)
        if other in state.control and state.buildings[other].entry.role == "pipeline-factory"
    ]
    return sorted({state.control[site], *works}) if works else []


def _sell_salt(state: Position, seat: int, site: str) -> None:
    quantity, price = salt_sale(state, site)
    state.salt = {**state.salt, site: quantity}
    text = f"sells {quantity} salt at {price} MC each, for {quantity * price} MC."
    state.tell("hexagon.salt", text, seat)
    bank.earn(state, seat, quantity * price)


class Crystal(Opportunity):
    rule = "hexagon.crystal"
    kinds = (do.Take, do.Done)
    asks = "Trade your crystals for any one resource from the pool."

    def ways(self, state: Position, task: Task) -> Sequence[Action]:
        return [do.Take(resource) for resource in state.setup.resources if state.pool[resource]]

    def take(self, state: Position, task: Task, action: do.Take) -> None:
        state.tell(self.rule, f"trades crystals for {amount(1, action.resource)}.", task.seat)
        bank.take(state, task.seat, action.resource, 1)


class Recycle(Opportunity):
    rule = "building.recycling"
    kinds = (do.Recycle, do.Done)

    def prompt(self, state: Position, task: Task) -> str:
        station = state.buildings[task.at].entry.name
        return f"Your {station} can make a finished die produce again, for you alone."

    def ways(self, state: Position, task: Task) -> Sequence[Action]:
        return [do.Recycle(COLOURS[colour]) for colour in state.order[: state.resolved]]

    def take(self, state: Position, task: Task, action: do.Recycle) -> None:
        value = state.dice[COLOURS.index(action.colour)]
        state.tell(self.rule, f"recycles the {action.colour} {value}.", task.seat)
        own = triggered(state, value, task.seat)
        sites = [s for s in own if state.buildings[s].entry.role not in ("recycling", "salt")]
        _queue(state, _trigger(state, sites, task.seat))


STEPS: dict[str, Step[Position]] = {
    "crystal": Crystal(),
    "recycle": Recycle(),
    "free-pipeline": pipelines.FreePipeline(),
}
