"""The part of the set-up that makes the planet: hexagons removed at random, or drawn to land on."""

from collections.abc import Sequence

from pbgames.authoring import Action, Chance, Deck, Draw, Refusal, Step
from pbgames.living_planet.components.planet import DIRECTIONS, Cell
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.action_phase import exploring
from pbgames.living_planet.rules.decisions import Choice


def tasks(state: Position) -> list[Task]:
    """In the order of play."""
    setup = state.setup
    thinnings = enumerate(setup.deck_plan.thinnings)
    todo = [Task("thin", number=index) for index, t in thinnings for _ in range(t.number)]
    if setup.special.maelstrom:
        todo.append(Task("spin"))
    return [*todo, Task("ring-draw")] if setup.scenario.landing_zone.ring else todo


def chooser(state: Position) -> int:
    seat = state.setup.scenario.landing_zone.chooser
    return state.leader if seat is None else seat


def _removable(state: Position, task: Task) -> list[str]:
    among = state.setup.deck_plan.thinnings[task.number].among
    return [name for name in among if name not in state.removed]


def _can_thin(state: Position, task: Task) -> bool:
    return bool(_removable(state, task))


def _removals(state: Position, task: Task) -> Chance:
    draws = [do.Draw(name) for name in _removable(state, task)]
    return Chance("removal", draws, None, task.number)


def _thin(state: Position, task: Task, action: do.Draw) -> None:
    setup, name = state.setup, action.card
    state.removed += (name,)
    if setup.deck_plan.removable(name):
        state.hex_deck = state.hex_deck.without(name)
    rule = setup.because(f"less-{setup.deck_plan.thinnings[task.number].thing}", "setup.scenario")
    back = ", but comes back as a Special Location" if name in setup.locations else ""
    text = f"{setup.pack.hexagons[name].name} leaves the Hex Deck{back}."
    state.tell(rule, text, kept="secret", cover="A hexagon is drawn face down, to be removed.")


def ring_gaps(state: Position) -> list[Cell]:
    q, r = state.planet.tiles[state.landing[0]].cell
    around = (Cell(q + dq, r + dr) for dq, dr in DIRECTIONS)
    return [cell for cell in around if cell not in state.planet.cells]


def _ways(state: Position, name: str) -> list[do.Place]:
    edges = state.game.pack.hexagons[name].edges
    return [
        do.Place(name, cell, degrees)
        for cell in ring_gaps(state)
        for degrees in exploring.fitting(edges, state.planet.surroundings(cell))
    ]


class RingDraw(Step[Position]):
    """Misfits wait under the deck, which is shuffled once the ring is laid or all were tried."""

    by_chance = True

    def waits(self, state: Position, task: Task) -> bool:
        wanted = state.setup.scenario.landing_zone.ring
        return len(state.landing) <= wanted and bool(state.hex_deck.middle)

    def run(self, state: Position, task: Task) -> None:
        state.hex_deck = Deck(tuple(sorted(state.hex_deck.middle + state.hex_deck.bottom)))

    def prompt(self, state: Position, task: Task) -> str:
        return "Which hexagon is drawn for the Landing Zone?"

    def chance(self, state: Position, task: Task) -> Chance:
        return Chance("landing zone", [do.Draw(name) for name in state.hex_deck.middle], None, 0)

    def play(self, state: Position, task: Task, action: do.Draw) -> None:
        state.hex_deck = state.hex_deck.without(action.card)
        state.push(task)
        if _ways(state, action.card):
            state.drawn_hexagons = (action.card,)
            state.push(Task("ring", chooser(state)))
        else:
            state.hex_deck = state.hex_deck.with_bottom([action.card])
            name = state.game.pack.hexagons[action.card].name
            state.tell(Ring.rule, f"{name} does not fit, and goes back.")


class Ring(Choice):
    rule = "setup.ring"
    kinds = (do.Place,)

    def prompt(self, state: Position, task: Task) -> str:
        return f"Lay this hexagon beside the {state.title(state.landing[0])}."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return _ways(state, state.drawn_hexagons[0])

    def refusal(self, state: Position, task: Task, action: do.Place) -> Refusal | None:
        if action in self.actions(state, task):
            return None
        centre = state.title(state.landing[0])
        return Refusal(self.rule, f"The drawn hexagon must touch the {centre}, with like edges.")

    def play(self, state: Position, task: Task, action: do.Place) -> None:
        state.put_hexagon(action.hexagon, action.cell, action.degrees // 60)
        state.drawn_hexagons, state.landing = (), (*state.landing, action.hexagon)
        state.tell(self.rule, f"adds {state.title(action.hexagon)} to the Landing Zone.", task.seat)


STEPS: dict[str, Step[Position]] = {
    "thin": Draw("Which hexagon is removed from the Hex Deck?", _removals, _thin, _can_thin),
    "ring-draw": RingDraw(),
    "ring": Ring(),
}
