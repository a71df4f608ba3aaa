"""The Construct action, and the pool of buildings."""

from collections.abc import Sequence

from pbgames.authoring import COUNT, REFUSAL, Action, Refusal, hook, series
from pbgames.core.errors import unknown
from pbgames.living_planet.components.pack import FACES, NUMBERED, BuildingEntry
from pbgames.living_planet.components.pieces import MONEY, amount, unit_title
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import bank
from pbgames.living_planet.rules.action_phase import moving, upkeep
from pbgames.living_planet.rules.decisions import Choice, allowed


def numbers_left(state: Position, kind: str, highest: int) -> Sequence[int]:
    """The production numbers, up to `highest`, with which `kind` can come from the pool."""
    built = [building.number for building in state.buildings.values() if building.kind == kind]
    return _numbers(state.setup.kinds[kind], built, highest)


def _numbers(entry: BuildingEntry, built: Sequence[int], highest: int) -> Sequence[int]:
    if entry.role == "factory":
        return [number for number in FACES[:highest] if built.count(number) < entry.copies]
    if len(built) >= entry.copies:
        return ()
    return FACES[:highest] if entry.role in NUMBERED else (0,)


def tile_refusal(state: Position, kind: str, number: int, highest: int) -> Refusal | None:
    if number in numbers_left(state, kind, highest):
        return None
    entry = state.setup.kinds[kind]
    if entry.role not in NUMBERED and number:
        return Refusal("construct.tile", f"The {entry.name} has no production number.")
    if entry.role in NUMBERED and not 1 <= number <= highest:
        return Refusal("construct.tile", f"Choose a production number from 1 to {highest}.")
    tile = f"{entry.name} {number}" if entry.role == "factory" else entry.name
    return Refusal("construct.tile", f"There is no {tile} left in the pool.")


def square_refusal(state: Position, site: str) -> Refusal | None:
    if site not in state.planet.sites:
        return Refusal("construct.square", f"There is no square {site} on the map.")
    if site in state.buildings:
        return Refusal("construct.square", f"The {state.title(site)} is no empty square.")
    return None


def ground_refusal(state: Position, kind: str, site: str) -> Refusal | None:
    entry, square = state.setup.kinds[kind], state.planet.sites[site].square
    if entry.suits(square):
        return None
    if square.terrain not in entry.terrains:
        terrains = series(entry.terrains, "or")
        return Refusal("sea.squares", f"The {entry.name} needs a {terrains} square.")
    shown = entry.resource.title()
    return Refusal("construct.square", f"The {entry.name} needs a square that shows {shown}.")


def closed_refusal(state: Position, site: str) -> Refusal | None:
    if not (rule := state.closed_by(site)):
        return None
    if rule == "construct.desert":
        return Refusal(rule, "The square on which nobody landed stays empty in this game.")
    return Refusal(rule, "In this game nothing more is built on the Landing Zone.")


@hook("construct.square", REFUSAL)
def site_refusal(state: Position, seat: int, kind: str, site: str) -> Refusal | None:
    """Why `seat` may not put this type of building on this empty square."""
    if refused := closed_refusal(state, site):
        return refused
    if (hexagon := state.planet.sites[site].hexagon) not in state.presence(seat):
        return Refusal("construct.square", f"You have no active unit on {state.title(hexagon)}.")
    return ground_refusal(state, kind, site)


@hook("construct.cost", COUNT)
def money_cost(state: Position, seat: int, kind: str) -> int:
    """The MC that a building costs, besides its materials."""
    return state.setup.kinds[kind].money


def price(state: Position, seat: int, kind: str, instead: str = "") -> dict[str, int]:
    """One unit of `instead` stands for one of the material that it replaces."""
    cost = {MONEY: money_cost(state, seat, kind), **state.setup.kinds[kind].materials}
    if instead:
        material = state.setup.substitutes[instead]
        cost |= {material: cost[material] - 1, instead: cost.get(instead, 0) + 1}
        if not cost[material]:
            del cost[material]
    return cost


def refusal(state: Position, seat: int, action: do.Construct) -> Refusal | None:
    kind, site = action.kind, action.site
    if kind not in state.setup.kinds:
        entry, rule = state.game.pack.buildings.get(kind), "construct.tile"
        if entry and entry.against and entry.set == "base":
            rule = state.setup.because("no-protection", rule)
        return Refusal(rule, unknown("building in this game", kind, state.setup.kinds))
    entry, instead = state.setup.kinds[kind], action.instead
    if instead and state.setup.substitutes.get(instead) not in entry.materials:
        return Refusal("forest.wood", f"{instead.title()} replaces nothing in the {entry.name}.")
    return (
        square_refusal(state, site)
        or site_refusal(state, seat, kind, site)
        or upkeep.twin_refusal(state, seat, kind)
        or tile_refusal(state, kind, action.number, state.value)
        or bank.lack(state, seat, price(state, seat, kind, instead), "construct.cost")
    )


def legal(state: Position, seat: int) -> list[Action]:
    planet, buildings, kinds = state.planet, state.buildings, state.setup.kinds
    if site_refusal.overridden(state) or money_cost.overridden(state):
        tries = (
            do.Construct(kind, site, number)
            for kind in kinds
            for number in numbers_left(state, kind, state.value)
            for site in planet.sites
            if site not in buildings
        )
        return [action for action in tries if refusal(state, seat, action) is None]
    screen = state.screens[seat]
    money = screen[MONEY]
    if money < state.setup.cheapest:
        return []
    squares = [
        (site, planet.sites[site].square)
        for hexagon in state.presence(seat)
        for site in planet.tiles[hexagon].sites
        if site not in buildings and not state.closed_by(site)
    ]
    if not squares:
        return []
    built: dict[str, list[int]] = {}
    for building in buildings.values():
        built.setdefault(building.kind, []).append(building.number)
    own = {buildings[site].kind for site in state.held(seat)}
    shown = {resource for _, square in squares for resource in square.resources}
    actions, highest = list[Action](), state.value
    for kind, entry in kinds.items():
        factory = entry.role == "factory"
        if entry.money > money or (entry.resource not in shown if factory else kind in own):
            continue
        for good, number in entry.materials.items():
            if screen[good] < number:
                break
        else:
            numbers = _numbers(entry, built.get(kind, ()), highest)
            for site, square in squares:
                shows = not factory or entry.resource in square.resources
                if shows and square.terrain in entry.terrains:
                    for number in numbers:
                        actions.append(do.Construct(kind, site, number))
    return actions


def construct(state: Position, seat: int, action: do.Construct) -> None:
    cost = price(state, seat, action.kind, action.instead)
    state.put_building(action.site, action.kind, action.number)
    paid = " and ".join([amount(number, good) for good, number in cost.items()])
    state.tell("construct.cost", f"constructs {state.title(action.site)} for {paid}.", seat)
    for good, number in cost.items():
        bank.pay(state, seat, good, number)
    if state.spare_chips(seat):
        state.put_chip(action.site, seat)
    state.push(Task("step-in", seat, action.site))


class StepIn(Choice):
    rule = "construct.enter"
    kinds = (do.Move, do.Done)

    def waits(self, state: Position, task: Task) -> bool:
        if not state.twists:
            return state.planet.sites[task.at].hexagon in state.presence(task.seat)
        return any(a != do.DONE for a in allowed(state, task, self.actions(state, task)))

    def prompt(self, state: Position, task: Task) -> str:
        building = state.buildings[task.at]
        if task.at in state.chips:
            return f"Does the builder step into the {building}?"
        return f"You have no chip left, so the builder must step into the {building}."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        builders = state.active_units(task.seat, state.planet.sites[task.at].hexagon)
        moves = [do.Move(name, task.at) for name in builders]
        return [*moves, do.DONE] if task.at in state.chips else moves

    def play(self, state: Position, task: Task, action: Action) -> None:
        if isinstance(action, do.Move):
            state.tell(self.rule, f"has {unit_title(action.unit)} step in.", task.seat)
            moving.relocate(state, task.seat, action.unit, task.at)
