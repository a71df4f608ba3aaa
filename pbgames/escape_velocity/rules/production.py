"""The System Update's production."""

from collections.abc import Sequence

from pbgames.authoring import COUNT, Action, Refusal, Task, hook
from pbgames.escape_velocity.components.places import DESTINATION_OF, THE, a
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import new_task
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import mining
from pbgames.escape_velocity.rules.cargo import store_refusal


@hook("production.equipment", COUNT)
def income(state: Position, seat: int, design: str, site: str) -> int:
    """The dollars that a card in play earns when its site's planet card comes up."""
    effects, destination = state.game.pack.equipment[design].effects, DESTINATION_OF[site]
    return (
        effects.get("income", 0)
        + effects.get("income_per_colonist", 0) * state.colonies[destination]
        + effects.get("income_per_cube", 0) * state.markets[destination]
    )


def begin(state: Position, task: Task) -> None:
    """A location that is drawn twice consumes twice, but its equipment runs once."""
    cards = state.planet_cards
    steps = ["consume" if card in cards[:at] else "produce" for at, card in enumerate(cards)]
    state.push(*[new_task(step, 0, card) for step, card in zip(steps, cards, strict=True)])


def consume(state: Position, task: Task) -> None:
    if state.markets[task.what]:
        state.markets[task.what] -= 1
        state.bag[task.what] += 1
        state.tell("production.consume", f"The {task.what.title()} market consumes a cube.")


def produce(state: Position, task: Task) -> None:
    consume(state, task)
    then: list[Task] = []
    for seat in state.order:
        for design, site in state.players[seat].equipment:
            if DESTINATION_OF[site] != task.what:
                continue
            entry = state.game.pack.equipment[design]
            if dollars := income(state, seat, design, site):
                state.players[seat].cash += dollars
                text = f"earns ${dollars} from {entry.name} at {THE[site]}."
                state.tell("production.equipment", text, seat)
            for kind in ("extract", "refine"):
                then += [new_task(kind, seat, site)] * entry.effects.get(kind, 0)
    state.push(*then)


def can_extract(state: Position, task: Task) -> bool:
    return bool(state.survey[task.what]) and not store_refusal(state, task.seat, task.what)


def extractions(state: Position, seat: int) -> Sequence[Action]:
    site = state.task.what
    return mining.mines(site, state.survey[site])


def extract_refusal(state: Position, seat: int, action: do.Mine) -> Refusal | None:
    if action.location != state.task.what:
        return Refusal("production.equipment", f"This card works on {THE[state.task.what]}.")
    return mining.box_refusal(state, action) or store_refusal(state, seat, action.location)


def extract(state: Position, seat: int, action: do.Mine) -> None:
    mining.dig(state, seat, action)
    text = f"extracts {a(action.cube, 'cube')} on {THE[action.location]}."
    state.tell("production.equipment", text, seat)
