"""The set-up."""

from pbgames.authoring import Automatic, Chance, Step, Task, count, series
from pbgames.escape_velocity.components.cards import face
from pbgames.escape_velocity.components.places import DESTINATION_OF, PLANETS, THE
from pbgames.escape_velocity.position.pieces import Built, plus
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import auctions, draws


def begin(state: Position) -> None:
    counts, seats, sites = state.game.pack.counts, state.seats, state.game.locations
    state.push(
        *(Task("company", seat) for seat in seats),
        *(Task("order", seat) for seat in seats[:-1]),
        *(Task("start", 0, body) for body in (*PLANETS, "belt")),
        Task("arrange"),
        *[Task("colonist")] * counts.first_colonists,
        *(Task("cube", 0, site) for site in sites for _ in range(counts.first_cubes)),
        *[Task("row")] * counts.face_up_cards,
        *[Task("planet")] * counts.planet_cards,
        Task("auctions"),
        Task("round"),
    )


def _arrange(state: Position, task: Task) -> None:
    """Finish what the companies, the turn order and the planets' cards began."""
    game = state.game
    companies = [game.pack.companies[player.company or ""] for player in state.players]
    if not game.options.bid_turn_order:
        state.order = tuple(sorted(state.order, key=lambda seat: not companies[seat].first))
    state.tell("setup.order", f"The turn order is {series(state.names[s] for s in state.order)}.")
    if game.options.juno:
        state.tell("variant.juno", "Juno joins the Belt as a fifth asteroid.")
    draws.shuffle(state)
    state.push(*(Task("hand", s) for s, c in enumerate(companies) for _ in range(c.cards)))


def _companies(state: Position, task: Task) -> Chance:
    taken = [player.company for player in state.players]
    free = [draws.reveal(key) for key in sorted(state.game.pack.companies) if key not in taken]
    return Chance("company", free, None, 0)


def _found(state: Position, task: Task, key: str) -> None:
    player, company = state.players[task.seat], state.game.pack.companies[key]
    player.company = key
    player.cash += company.cash
    for design, site in company.equipment.items():
        draws.take_from_deck(state, next(card for card in state.deck if face(card) == design))
        player.equipment = plus(player.equipment, Built(design, site))
    state.tell("setup.companies", f"runs {company.name}, with ${company.cash}.", task.seat)


def _seats(state: Position, task: Task) -> Chance:
    unranked = sorted(state.order[task.seat :])
    return Chance("order", [draws.reveal(str(seat + 1)) for seat in unranked], None, 0)


def _rank(state: Position, task: Task, player: str) -> None:
    placed, seat = state.order[: task.seat], int(player) - 1
    state.order = (*placed, seat, *(s for s in state.order[task.seat :] if s != seat))


def _start(state: Position, task: Task, card: str) -> None:
    game, design = state.game, draws.take_from_deck(state, card)
    level = game.pack.equipment[design].level
    steps = level * ((*PLANETS, "belt").index(task.what) + 1)
    state.discards += (design,)
    state.sky = {
        body: game.orbits.turned(space, steps) if DESTINATION_OF[body] == task.what else space
        for body, space in state.sky.items()
    }
    text = f"A level {level} card starts {THE[task.what]} {count(steps, 'space')} along its ring."
    state.tell("setup.planets", text)


def _first_cubes(state: Position, task: Task) -> Chance:
    return draws.weighted(f"cube {task.what}", state.bag, but=DESTINATION_OF[task.what])


def _first_cube(state: Position, task: Task, cube: str) -> None:
    state.tell("setup.survey", f"To start, {draws.to_survey_box(state, task.what, cube)}")


def _has_cube(state: Position, task: Task) -> bool:
    return sum(state.bag.values()) > state.bag[DESTINATION_OF[task.what]]


STEPS: dict[str, Step[Position]] = {
    "company": draws.draw("Deal a company.", _companies, _found),
    "order": draws.draw("Draw the next player in the turn order.", _seats, _rank),
    "start": draws.draw(
        "Draw a card to place the next planet.", draws.cards, _start, draws.has_card
    ),
    "arrange": Automatic(_arrange),
    "cube": draws.draw("Draw a starting cube.", _first_cubes, _first_cube, _has_cube),
    "auctions": Automatic(auctions.begin),
    "ipo": Automatic(auctions.begin_ipo),
    "award": Automatic(auctions.award),
}
