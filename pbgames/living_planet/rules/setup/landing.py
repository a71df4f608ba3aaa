"""The set-up: assets, the first Leader, and the pieces that start on the Landing Zone."""

from collections.abc import Iterator, Sequence

from pbgames.authoring import Action, Chance, Draw, Refusal, Step, series
from pbgames.living_planet.components.pack import COLOURS, DESERT, FACES
from pbgames.living_planet.components.pieces import MONEY, UNIT_NAMES, Goods, Unit, unit_title
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import bank
from pbgames.living_planet.rules.action_phase import constructing
from pbgames.living_planet.rules.decisions import Choice
from pbgames.living_planet.rules.setup import surveying
from pbgames.living_planet.rules.twists import terrain


def begin(state: Position) -> None:
    assets = state.setup.scenario.assets
    for hexagon in state.planet.tiles:
        state.put_printed_places(hexagon)
    for seat in state.seats:
        for good, number in {MONEY: assets.money, **assets.resources}.items():
            bank.take(state, seat, good, number)
    for seat, money in enumerate(state.setup.handicaps):
        bank.take(state, seat, MONEY, money)
    state.fate = tuple(state.seats) if assets.fate else ()
    bank.change_coins(state)
    state.push(Task("first-leader"))


def _tell_handicaps(state: Position) -> None:
    for seat, paid in enumerate(state.setup.handicaps):
        due = state.setup.scenario.assets.handicaps[seat]
        if paid < due:
            text = f"gets a handicap of {paid} MC, not {due}: the bank is short, and is shared out."
            state.tell("setup.handicap", text, seat)
        elif paid:
            state.tell("setup.handicap", f"gets a handicap of {paid} MC.", seat)


def close_spare_squares(state: Position) -> None:
    """Once all have landed on the Desert, the squares that they left may have to stay empty."""
    if spare := state.setup.spare_squares:
        empty = [site for site in state.planet.tiles[DESERT].sites if site not in state.buildings]
        state.spare_squares = tuple(empty[-spare:])


def _leaders(state: Position, task: Task) -> Chance:
    return Chance("leader", [do.FirstLeader(COLOURS[seat]) for seat in state.seats])


def _first_leader(state: Position, task: Task, action: do.FirstLeader) -> None:
    scenario = state.setup.scenario
    state.leader = COLOURS.index(action.colour)
    goods = Goods.of({MONEY: scenario.assets.money, **scenario.assets.resources}).in_words()
    state.tell("setup.scenario", f"{scenario.name}: each player starts with {goods}.")
    _tell_handicaps(state)
    for name in scenario.conditions:
        condition = state.game.pack.conditions[name]
        state.tell(condition.rule(name), f"Chart {condition.chart}: {condition.title}.")
    state.tell("setup.landing", "is the first Leader.", state.leader)
    seats = state.clockwise()
    if scenario.landing_zone.chooser_first:
        first = seats.index(surveying.chooser(state))
        seats = seats[first:] + seats[:first]
    tasks = surveying.tasks(state) + [Task("land", seat) for seat in seats] * state.setup.picks
    tasks += [Task("deploy", seat, what=kind) for kind in scenario.assets.units for seat in seats]
    state.push(*tasks, Task("turn"))


def unplaced(state: Position, seat: int) -> list[str]:
    """The starting buildings that `seat` may still pick."""
    placed = {state.buildings[site].kind for site in state.held(seat)}
    return [kind for kind in state.setup.scenario.assets.buildings if kind not in placed]


def _mountain_refusal(state: Position, site: str) -> Refusal | None:
    """A player's only building must also suit the unit that starts on it."""
    if refused := terrain.rough_refusal(state, site):
        return refused
    if state.setup.picks == 1 and state.setup.scenario.assets.units[:1] == ("motorized",):
        return terrain.place_refusal(state, "motorized", site)
    return None


class Land(Choice):
    rule = "setup.landing"
    kinds = (do.Land,)

    def waits(self, state: Position, task: Task) -> bool:
        # In a user's scenario, the others may have taken every square that suits a Factory.
        if state.game.mods:
            return bool(state._unbanned(task.seat, self.actions(state, task)))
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
        """The mountains are landed on only if the Landing Zone has no other room."""
        ways = list(self._legal(state, task))
        return [way for way in ways if not _mountain_refusal(state, way.site)] or ways

    def refusal(self, state: Position, task: Task, action: do.Land) -> Refusal | None:
        if action.kind not in unplaced(state, task.seat):
            return Refusal(self.rule, f"You have no {action.kind} to place. {state.prompt}")
        if action in self.actions(state, task):
            return None
        return (
            constructing.square_refusal(state, action.site)
            or constructing.ground_refusal(state, action.kind, action.site)
            or constructing.tile_refusal(state, action.kind, action.number, FACES[-1])
            or _mountain_refusal(state, action.site)
        )

    def play(self, state: Position, task: Task, action: do.Land) -> None:
        state.put_building(action.site, action.kind, action.number)
        state.put_chip(action.site, task.seat)
        state.tell(self.rule, f"lands: {state.title(action.site)}, with a chip.", task.seat)


def _first_places(state: Position, seat: int, kind: str) -> list[str]:
    """A player's first unit stands on their building, or else on a place printed on the map."""
    if state.units[seat] or kind == "ship":
        return []
    free = [s for s in state.buildings if s not in state.chips and s not in state.occupants]
    sites = sorted(state.held(seat)) or free
    return [site for site in sites if not terrain.place_refusal(state, kind, site)]


def _open_ground(state: Position, kind: str) -> list[str]:
    """Units avoid a ring's centre, the maelstrom and forbidden mountains, as far as they can."""
    scenario = state.setup.scenario
    centre = state.landing[0] if scenario.landing_zone.ring else None
    hexagons = [h for h in state.landing if state.planet.tiles[h].entry.holds(kind)]
    allowed = [h for h in hexagons if not terrain.place_refusal(state, kind, h)] or hexagons
    return [h for h in allowed if h not in (centre, scenario.special_rules.maelstrom)] or allowed


def _places(state: Position, task: Task) -> list[str]:
    return _first_places(state, task.seat, task.what) or _open_ground(state, task.what)


class Deploy(Choice):
    rule = "setup.landing"
    kinds = (do.Deploy, do.DeployFirst)

    def waits(self, state: Position, task: Task) -> bool:
        return len(self.actions(state, task)) > 1

    def run(self, state: Position, task: Task) -> None:
        for place in _places(state, task):
            self.play(state, task, do.Deploy(place))

    def prompt(self, state: Position, task: Task) -> str:
        if any(isinstance(action, do.DeployFirst) for action in self.actions(state, task)):
            return "Choose one of your units, and the place that it takes."
        return f"Choose where your {UNIT_NAMES[task.what]} starts."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        actions: list[Action] = [do.Deploy(place) for place in _places(state, task)]
        if not state.held(task.seat):  # Any one of a player's units may take a printed place.
            later = {t.what for t in state.agenda if t.step == "deploy" and t.seat == task.seat}
            for kind in sorted(later - {task.what}):
                actions += [do.DeployFirst(kind, s) for s in _first_places(state, task.seat, kind)]
        return actions

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        refused = super().refusal(state, task, action)
        if refused and isinstance(action, do.Deploy) and action.place in state.landing:
            return terrain.place_refusal(state, task.what, action.place) or refused
        return refused

    def play(self, state: Position, task: Task, action: do.Deploy | do.DeployFirst) -> None:
        kind, place, site = task.what, action.place, state.planet.sites.get(action.place)
        if isinstance(action, do.DeployFirst):
            kind = action.kind
            # The unit that was due takes the last turn of the kind that goes first.
            later = list(state.agenda[::-1])
            later[later.index(task._replace(what=kind))] = task
            state.agenda = tuple(later[::-1])
        if name := state.spare_unit(task.seat, kind):
            state.put_unit(task.seat, name, Unit(site.hexagon, place) if site else Unit(place))
            state.tell(self.rule, f"starts {unit_title(name)} at {state.title(place)}.", task.seat)


STEPS: dict[str, Step[Position]] = {
    "first-leader": Draw("Who is the first Leader?", _leaders, _first_leader),
    "land": Land(),
    "deploy": Deploy(),
}
