"""Drawing cards, cubes and colonists."""

import functools
from collections import Counter
from collections.abc import Callable, Iterator

from pbgames.authoring import Action, Chance, Draw, Task
from pbgames.core.play.actions import LazyActions
from pbgames.escape_velocity.components.cards import face, numbered
from pbgames.escape_velocity.components.places import DESTINATION_OF, DESTINATIONS, THE, a
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import minus, plus, stocked
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules.cargo import store_refusal

reveal = functools.lru_cache(4096)(do.Reveal)


def shuffle(state: Position) -> None:
    state.deck = numbered([*map(face, state.deck), *state.discards])
    state.discards = ()
    state.shuffles += 1


def has_card(state: Position, task: Task) -> bool:
    if not state.deck and state.discards:
        shuffle(state)
        state.tell("upkeep.equipment", "The discards are shuffled into a new equipment deck.")
    return bool(state.deck)


class _Reveals(LazyActions[Action]):
    """One for each card of a deck. Most draws ask for just one of them."""

    def __init__(self, deck: tuple[str, ...]) -> None:
        self._deck, self.size = deck, len(deck)

    def _at(self, index: int) -> Action:
        return reveal(self._deck[index])

    def __iter__(self) -> Iterator[Action]:
        return map(reveal, self._deck)


def cards(state: Position, task: Task) -> Chance:
    return Chance("equipment", _Reveals(state.deck), None, state.shuffles)


def take_from_deck(state: Position, card: str) -> str:
    state.deck = minus(state.deck, card)
    return face(card)


def weighted(key: str, pool: dict[str, int], but: str = "") -> Chance:
    names = [name for name in DESTINATIONS if pool[name] and name != but]
    return Chance(key, list(map(reveal, names)), [pool[name] for name in names])


def _colonist(state: Position, task: Task, destination: str) -> None:
    state.supply[destination] -= 1
    state.waiting[destination] += 1
    state.tell("upkeep.colonists", f"A colonist waits for a ride to {THE[destination]}.")


def to_survey_box(state: Position, location: str, cube: str) -> str:
    state.bag[cube] -= 1
    state.survey[location] = plus(state.survey[location], cube)
    return f"{a(cube, 'cube')} goes to the survey box of {THE[location]}."


def _surveyed(state: Position, task: Task, cube: str) -> None:
    if cube == DESTINATION_OF[task.what]:
        state.tell("survey.match", f"The colour matches, so {to_survey_box(state, 'earth', cube)}")
    else:
        state.tell("survey.draw", f"From the bag, {to_survey_box(state, task.what, cube)}")


def _can_refine(state: Position, task: Task) -> bool:
    return any(state.bag.values()) and not store_refusal(state, task.seat, task.what)


def _refined(state: Position, task: Task, cube: str) -> None:
    player = state.players[task.seat]
    state.bag[cube] -= 1
    player.warehouses = stocked(player.warehouses, task.what, cube)
    state.tell("production.equipment", f"refines {a(cube, 'cube')} on {THE[task.what]}.", task.seat)


def _to_row(state: Position, task: Task, card: str) -> None:
    design = take_from_deck(state, card)
    state.row += (design,)
    state.tell("upkeep.equipment", f"{state.game.name_of(design)} is laid face up.")


def _to_hand(state: Position, task: Task, card: str) -> None:
    seat, design = task.seat, take_from_deck(state, card)
    player = state.players[seat]
    player.hand, player.unseen = plus(player.hand, design), plus(player.unseen, design)
    text = f"draws {state.game.name_of(design)}."
    state.tell("research.hand", text, seat, kept="secret", cover="draws a card.")


@functools.lru_cache(256)
def _planet_deck(cards: tuple[str, ...], face_up: tuple[str, ...]) -> tuple[str, ...]:
    return numbered((Counter(cards) - Counter(face_up)).elements())


def _has_planet(state: Position, task: Task) -> bool:
    if not state.planet_deck:
        state.planet_deck = _planet_deck(state.game.planet_cards, state.planet_cards)
        state.planet_shuffles += 1
    return bool(state.planet_deck)


def _planets(state: Position, task: Task) -> Chance:
    return Chance("planet", list(map(reveal, state.planet_deck)), None, state.planet_shuffles)


def _planet(state: Position, task: Task, card: str) -> None:
    state.planet_deck = minus(state.planet_deck, card)
    state.planet_cards += (face(card),)
    state.tell("production.cards", f"The next production is at {THE[face(card)]}.")


def draw(
    prompt: str,
    chance: Callable[[Position, Task], Chance],
    effect: Callable[[Position, Task, str], None],
    ready: Callable[[Position, Task], bool] | None = None,
) -> Draw[Position]:
    """Every outcome in this game is a `Reveal`, so `effect` is given the name that it holds."""
    return Draw(prompt, chance, lambda state, task, shown: effect(state, task, shown.what), ready)


STEPS = {
    "row": draw("Lay an equipment card face up.", cards, _to_row, has_card),
    "hand": draw("Draw an equipment card.", cards, _to_hand, has_card),
    "planet": draw("Draw a planet card.", _planets, _planet, _has_planet),
    "colonist": draw(
        "Draw a colonist.",
        lambda state, task: weighted("colonist", state.supply),
        _colonist,
        lambda state, task: any(state.supply.values()),
    ),
    "survey": draw(
        "Draw a cube for the survey.",
        lambda state, task: weighted("survey", state.bag),
        _surveyed,
        lambda state, task: any(state.bag.values()),
    ),
    "refine": draw(
        "Draw a cube to refine.",
        lambda state, task: weighted("refine", state.bag),
        _refined,
        _can_refine,
    ),
}
