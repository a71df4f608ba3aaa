"""Everything that chance decides, in the set-up and after it."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from pbgames.core.play.chance import Chance
from pbgames.core.play.events import Event
from pbgames.core.words import count, series
from pbgames.escape_velocity.components.places import DESTINATION_OF, DESTINATIONS, PLANETS, THE, a
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Built, Task, minus, plus, stocked
from pbgames.escape_velocity.rules.cargo import store_refusal

if TYPE_CHECKING:
    from pbgames.escape_velocity.position.state import Position


_reveal = functools.lru_cache(4096)(do.Reveal)


def numbered(names: Iterable[str]) -> tuple[str, ...]:
    """A deck in no order. Each copy has an id of its own, such as "booster/2", for keyed luck."""
    copies = Counter(names)
    return tuple(f"{name}/{n + 1}" for name in sorted(copies) for n in range(copies[name]))


def face(card: str) -> str:
    return card.partition("/")[0]


def setup(state: Position) -> list[Task]:
    counts, seats = state.game.pack.counts, range(len(state.players))
    return [
        *(Task("company", seat) for seat in seats),
        *(Task("order", seat) for seat in seats[:-1]),
        *(Task("start", 0, body) for body in (*PLANETS, "belt")),
        Task("arrange"),
        *[Task("colonist")] * counts.first_colonists,
        *(
            Task("cube", 0, site)
            for site in state.game.locations
            for _ in range(counts.first_cubes)
        ),
        *[Task("row")] * counts.face_up_cards,
        *[Task("planet")] * counts.planet_cards,
        Task("auctions"),
        Task("round"),
    ]


def arrange(state: Position, task: Task) -> None:
    """Finish what the companies, the turn order and the planets' cards began."""
    game = state.game
    companies = [game.pack.companies[player.company or ""] for player in state.players]
    if not game.options.bid_turn_order:
        state.order = tuple(sorted(state.order, key=lambda seat: not companies[seat].first))
    state.note("setup.order", f"The turn order is {series(state.names[s] for s in state.order)}.")
    if game.options.juno:
        state.note("variant.juno", "Juno joins the Belt as a fifth asteroid.")
    _shuffle(state)
    state.push(*(Task("hand", s) for s, c in enumerate(companies) for _ in range(c.cards)))


def _shuffle(state: Position) -> None:
    state.deck = numbered([*map(face, state.deck), *state.discards])
    state.discards = ()
    state.shuffles += 1


def _has_card(state: Position, task: Task) -> bool:
    if not state.deck and state.discards:
        _shuffle(state)
        state.note("upkeep.equipment", "The discards are shuffled into a new equipment deck.")
    return bool(state.deck)


def _cards(state: Position, task: Task) -> Chance:
    return Chance("equipment", list(map(_reveal, state.deck)), None, state.shuffles)


def _drawn(state: Position, card: str) -> str:
    state.deck = minus(state.deck, card)
    return face(card)


def _companies(state: Position, task: Task) -> Chance:
    taken = [player.company for player in state.players]
    free = [_reveal(key) for key in sorted(state.game.pack.companies) if key not in taken]
    return Chance("company", free, None, 0)


def _found(state: Position, task: Task, key: str) -> None:
    player, company = state.players[task.seat], state.game.pack.companies[key]
    player.company, player.cash = key, company.cash
    for design, site in company.equipment.items():
        _drawn(state, next(card for card in state.deck if face(card) == design))
        player.equipment = plus(player.equipment, Built(design, site))
    state.tell("setup.companies", task.seat, f"runs {company.name}, with ${company.cash}.")


def _seats(state: Position, task: Task) -> Chance:
    return Chance("order", [_reveal(str(s + 1)) for s in sorted(state.order[task.seat :])], None, 0)


def _rank(state: Position, task: Task, player: str) -> None:
    placed, seat = state.order[: task.seat], int(player) - 1
    state.order = (*placed, seat, *(s for s in state.order[task.seat :] if s != seat))


def _start(state: Position, task: Task, card: str) -> None:
    game, design = state.game, _drawn(state, card)
    level = game.pack.equipment[design].level
    steps = level * ((*PLANETS, "belt").index(task.what) + 1)
    state.discards += (design,)
    state.sky = {
        body: game.orbits.turned(space, steps) if DESTINATION_OF[body] == task.what else space
        for body, space in state.sky.items()
    }
    text = f"A level {level} card starts {THE[task.what]} {count(steps, 'space')} along its ring."
    state.note("setup.planets", text)


def _weighted(key: str, pool: dict[str, int], but: str = "") -> Chance:
    names = [name for name in DESTINATIONS if pool[name] and name != but]
    return Chance(key, list(map(_reveal, names)), [pool[name] for name in names])


def _colonist(state: Position, task: Task, destination: str) -> None:
    state.supply[destination] -= 1
    state.waiting[destination] += 1
    state.note("upkeep.colonists", f"A colonist waits for a ride to {THE[destination]}.")


def _first_cubes(state: Position, task: Task) -> Chance:
    return _weighted(f"cube {task.what}", state.bag, but=DESTINATION_OF[task.what])


def _box(state: Position, location: str, cube: str) -> str:
    state.bag[cube] -= 1
    state.survey[location] = plus(state.survey[location], cube)
    return f"{a(cube, 'cube')} goes to the survey box of {THE[location]}."


def _first_cube(state: Position, task: Task, cube: str) -> None:
    state.note("setup.survey", f"To start, {_box(state, task.what, cube)}")


def _surveyed(state: Position, task: Task, cube: str) -> None:
    if cube == DESTINATION_OF[task.what]:
        state.note("survey.match", f"The colour matches, so {_box(state, 'earth', cube)}")
    else:
        state.note("survey.draw", f"From the bag, {_box(state, task.what, cube)}")


def _can_refine(state: Position, task: Task) -> bool:
    return any(state.bag.values()) and not store_refusal(state, task.seat, task.what)


def _refined(state: Position, task: Task, cube: str) -> None:
    player = state.players[task.seat]
    state.bag[cube] -= 1
    player.warehouses = stocked(player.warehouses, task.what, cube)
    state.tell("production.equipment", task.seat, f"refines {a(cube, 'cube')} on {THE[task.what]}.")


def _to_row(state: Position, task: Task, card: str) -> None:
    design = _drawn(state, card)
    state.row += (design,)
    state.note("upkeep.equipment", f"{state.game.name_of(design)} is laid face up.")


def _to_hand(state: Position, task: Task, card: str) -> None:
    seat, design = task.seat, _drawn(state, card)
    player, name = state.players[seat], state.names[seat]
    player.hand, player.unseen = plus(player.hand, design), plus(player.unseen, design)
    text = f"{name} draws {state.game.name_of(design)}."
    state.record(Event("research.hand", text, seat, (seat,), f"{name} draws a card."))


def _has_planet(state: Position, task: Task) -> bool:
    if not state.planet_deck:
        cards = Counter({k: v.planet_cards for k, v in state.game.pack.destinations.items()})
        state.planet_deck = numbered((cards - Counter(state.planet_cards)).elements())
        state.planet_shuffles += 1
    return bool(state.planet_deck)


def _planets(state: Position, task: Task) -> Chance:
    return Chance("planet", list(map(_reveal, state.planet_deck)), None, state.planet_shuffles)


def _planet(state: Position, task: Task, card: str) -> None:
    state.planet_deck = minus(state.planet_deck, card)
    state.planet_cards += (face(card),)
    state.note("production.cards", f"The next production is at {THE[face(card)]}.")


class Draw(NamedTuple):
    """`ready` says whether there is anything to draw, reshuffling first if need be."""

    prompt: str
    ready: Callable[[Position, Task], bool]
    chance: Callable[[Position, Task], Chance]
    settle: Callable[[Position, Task, str], None]


DRAWS = {
    "company": Draw("Deal a company.", lambda s, t: True, _companies, _found),
    "order": Draw("Draw the next player in the turn order.", lambda s, t: True, _seats, _rank),
    "start": Draw("Draw a card to place the next planet.", _has_card, _cards, _start),
    "row": Draw("Lay an equipment card face up.", _has_card, _cards, _to_row),
    "hand": Draw("Draw an equipment card.", _has_card, _cards, _to_hand),
    "planet": Draw("Draw a planet card.", _has_planet, _planets, _planet),
    "colonist": Draw(
        "Draw a colonist.",
        lambda state, task: any(state.supply.values()),
        lambda state, task: _weighted("colonist", state.supply),
        _colonist,
    ),
    "cube": Draw(
        "Draw a starting cube.",
        lambda state, task: sum(state.bag.values()) > state.bag[DESTINATION_OF[task.what]],
        _first_cubes,
        _first_cube,
    ),
    "survey": Draw(
        "Draw a cube for the survey.",
        lambda state, task: any(state.bag.values()),
        lambda state, task: _weighted("survey", state.bag),
        _surveyed,
    ),
    "refine": Draw(
        "Draw a cube to refine.", _can_refine, lambda s, t: _weighted("refine", s.bag), _refined
    ),
}
