"""A position as plain data, and the checks on one that is read back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from pbgames.core.data.records import Record, checked
from pbgames.core.errors import Error, unknown, within
from pbgames.core.play.chance import CHANCE
from pbgames.core.words import series
from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.components.places import DESTINATIONS, PLANETS, THE
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import (
    ACTION_CARDS,
    Count,
    Cubes,
    Player,
    Subsidy,
    Task,
    Turn,
)
from pbgames.escape_velocity.rules import (
    auctions,
    building,
    deals,
    decisions,
    draws,
    influence,
    production,
    rounds,
)

if TYPE_CHECKING:
    from pbgames.escape_velocity.position.state import Position


VERSION = 1


class Data(Record, frozen=True):
    round: Annotated[int, msgspec.Meta(ge=1, le=99_999)]
    agenda: tuple[Task, ...]
    turn: Turn
    order: tuple[int, ...]
    players: list[Player]
    sky: dict[str, Space]
    survey: dict[str, Cubes]
    bag: dict[str, Count]
    markets: dict[str, Count]
    supply: dict[str, Count]
    waiting: dict[str, Count]
    colonies: dict[str, Count]
    subsidy_fund: Count
    subsidies: tuple[Subsidy, ...]
    stock_sold: Count
    deck: tuple[str, ...]
    shuffles: Count
    row: tuple[str, ...]
    discards: tuple[str, ...]
    planet_deck: tuple[str, ...]
    planet_shuffles: Count
    planet_cards: tuple[str, ...]
    bids: tuple[tuple[int, Count], ...]
    offer: str | None
    ending: str | None


def write(state: Position) -> dict[str, Any]:
    fields = {name: getattr(state, name) for name in Data.__struct_fields__}
    fields["offer"] = state.offer and str(state.offer)
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(fields))
    return data


def read(state: Position, fields: dict[str, Any]) -> None:
    record = checked(fields, Data)
    for name in Data.__struct_fields__:
        setattr(state, name, getattr(record, name))
    state._unshare()
    offer = state.game.parse_action(record.offer) if record.offer else None
    if offer is not None and not isinstance(offer, do.Offer):
        raise Error(f"offer must be an offer, not {record.offer!r}.")
    state.offer = offer
    _check_board(state)
    for seat, player in enumerate(state.players):
        with within(f"Player {seat + 1}"):
            _check_player(state, player)
    _check_components(state)
    _check_agenda(state)
    _check_set_up(state)
    _check_auctions(state)
    _check_decision(state)


def _need(condition: object, problem: str) -> None:
    if not condition:
        raise Error(problem)


def _known(kind: str, names: Iterable[object], choices: Collection[object]) -> None:
    for name in names:
        if name is not None and name not in choices:
            raise Error(unknown(kind, name, choices))


def _keys(field: str, found: Mapping[str, object], wanted: Collection[str]) -> None:
    with within(f"At {field}"):
        _known("key", found, wanted)
    _need(set(found) == set(wanted), f"{field} needs one entry each for {series(wanted)}.")


def _check_board(state: Position) -> None:
    game, seats = state.game, list(range(state.game.options.players))
    _need(len(state.players) == len(seats), f"This game needs {len(seats)} players.")
    _need(sorted(state.order) == seats, "order must name each seat once.")
    _keys("sky", state.sky, game.first_sky)
    _keys("survey", state.survey, game.locations)
    for field in ("bag", "markets", "supply", "waiting", "colonies"):
        _keys(field, getattr(state, field), DESTINATIONS)
    for body, space in state.sky.items():
        on_ring = space in game.orbits.bit and space.ring == game.first_sky[body].ring
        _need(on_ring, f"{body.title()} is at {space}, which is not on its ring.")
    _need(len(set(state.sky.values())) == len(state.sky), "Two asteroids share a space.")
    for name, entry in game.pack.destinations.items():
        _need(state.markets[name] <= len(entry.market), f"The {name} market is overfull.")
    for (spot, name, rung), copies in Counter(state.subsidies).items():
        _known("subsidy spot", [spot], influence.SPOTS)
        _known("destination", [name], DESTINATIONS)
        _, colony, market = game.subsidy_spots[name]
        empty = (*colony[state.colonies[name] :], *market[state.markets[name] :])
        room = state.waiting[name] * (not rung) if spot == "colonist" else 0
        room += do.Subsidize(name, spot, rung) in empty
        _need(copies <= room, f"A subsidy lies on a {name} {spot} that cannot hold it.")
    _known("planet card", [*state.planet_cards, *map(draws.face, state.planet_deck)], DESTINATIONS)
    for deck in (state.deck, state.planet_deck):
        _need(len(set(deck)) == len(deck), "Each card of a deck needs an id of its own.")
    _known("claimable asteroid", state.turn.claimable, game.asteroids)
    _known("ending", [state.ending], game.rules)
    for field in ("company", "claim"):
        held = [value for player in state.players if (value := getattr(player, field))]
        _need(len(set(held)) == len(held), f"Two players have the same {field}.")


def _check_player(state: Position, player: Player) -> None:
    game, pack = state.game, state.game.pack
    _known("company", [player.company], pack.companies)
    _known("drive", [player.drive], pack.track.drives)
    _known("asteroid", [player.claim], game.asteroids)
    _known("action card", player.cards, ACTION_CARDS)
    _need(len(set(player.cards)) == len(player.cards) in (0, 2), "cards needs two, or none.")
    _need(Counter(player.unseen) <= Counter(player.hand), "unseen must be part of the hand.")
    _known(
        "equipment", (built.design for built in player.equipment + player.borrowed), pack.equipment
    )
    _known("location", (built.site for built in player.equipment + player.borrowed), game.locations)
    for design, site in player.equipment:
        grounded = pack.equipment[design].orbital and site not in PLANETS and not game.overrides
        _need(not grounded, f"{game.name_of(design)} must circle a planet, not {THE[site]}.")
    _known("warehouse", player.warehouses, game.sites(player.claim))
    _known("orbit", player.orbits, game.first_sky)
    for location, cubes in player.warehouses.items():
        _need(len(cubes) <= game.options.warehouse_limit, f"The {location} warehouse is overfull.")
    _need(
        len(player.shuttles) == pack.counts.shuttles, f"Expected {pack.counts.shuttles} shuttles."
    )
    # A card that gave more room may since have been traded away.
    companies, designs = game.givers["extra_cargo"]
    most = game.options.cargo_limit + sum(card.effects["extra_cargo"] for card in designs.values())
    if player.company in companies:
        most += companies[player.company].effects["extra_cargo"]
    for number, shuttle in enumerate(player.shuttles, 1):
        one_place = (shuttle.surface is None) != (shuttle.space is None)
        _need(one_place, f"Shuttle {number} needs either a surface or a space.")
        _known("location", [shuttle.surface], game.locations)
        _known("space", [shuttle.space], game.orbits.bit)
        _need(shuttle.cargo <= most or game.overrides, f"Shuttle {number} is overloaded.")


def census(state: Position) -> dict[str, Counter[str]]:
    """Every cube, colonist, equipment card and share, wherever it is."""
    cubes = Counter(state.bag) + Counter(state.markets)
    colonists = Counter(state.supply) + Counter(state.waiting) + Counter(state.colonies)
    cards = Counter([*map(draws.face, state.deck), *state.row, *state.discards])
    cards.update([state.turn.project.design] if state.turn.project else [])
    stores = [*state.survey.values()]
    for player in state.players:
        stores += [*player.warehouses.values(), *player.orbits.values()]
        stores += [shuttle.cubes for shuttle in player.shuttles]
        colonists.update(shuttle.colonist for shuttle in player.shuttles if shuttle.colonist)
        cards.update([*player.hand, *(built.design for built in player.equipment)])
    cubes.update(cube for store in stores for cube in store)
    stock = Counter(stock=state.stock_sold + sum(player.stock for player in state.players))
    return {"cubes": cubes, "colonists": colonists, "cards": cards, "shares": stock}


def _check_components(state: Position) -> None:
    for kind, found in census(state).items():
        wanted = state.game.components[kind]
        with within(f"Among the {kind}"):
            _known("kind called", found, wanted)
        for name in (*wanted, *found):
            _need(
                found[name] == wanted[name],
                f"It has {found[name]} {name} {kind}, and this game has {wanted[name]}.",
            )


def _check_agenda(state: Position) -> None:
    game, kinds = state.game, [task.kind for task in state.agenda]
    _known("task", kinds, [*rounds.STEPS, *draws.DRAWS, *decisions.DECISIONS, "turn"])
    _known("seat", (task.seat for task in state.agenda), range(len(state.players)))
    subjects: dict[str, Collection[str]] = {
        **dict.fromkeys(("card", "begin", "turn"), ACTION_CARDS),
        **dict.fromkeys(("cube", "survey", "refine", "extract"), game.locations),
        **dict.fromkeys(("produce", "consume"), DESTINATIONS),
        "start": (*PLANETS, "belt"),
        **dict.fromkeys(("bid", "award"), ("order", "share")),
    }
    for kind, _, what in state.agenda:
        _known(f"subject for the task {kind} called", [what], subjects.get(kind, [""]))
    _need(kinds or state.ending, "A finished game needs an ending.")
    _need(not kinds or kinds[-1] in ("round", "upkeep"), "The agenda must finish its round.")
    for kind, matter in (("pay", state.turn.project), ("answer", state.offer)):
        fits = kinds[:2] == [kind, "turn"] and kinds.count(kind) == 1
        _need(fits if matter else kind not in kinds, f"The task {kind} does not fit the turn.")


def _check_set_up(state: Position) -> None:
    """Companies are dealt before all else, and take their equipment from the deck."""
    undealt = [task.seat for task in state.agenda if task.kind == "company"]
    for seat, player in enumerate(state.players):
        companies = bool(player.company) + undealt.count(seat)
        _need(companies == 1, f"Player {seat + 1} needs one company.")
    if not undealt:
        return
    first = all(task.kind == "company" for task in state.agenda[: len(undealt)])
    _need(first, "Companies are dealt before anything else is done.")
    dealt = [player.company for player in state.players]
    free = [entry for key, entry in state.game.pack.companies.items() if key not in dealt]
    wanted = Counter(design for company in free for design in company.equipment)
    in_deck = wanted <= Counter(map(draws.face, state.deck))
    _need(in_deck, "A company that may yet be dealt needs its equipment to be in the deck.")


def _check_auctions(state: Position) -> None:
    bidding = state.agenda and state.task.kind == "bid"
    _need(bidding or not state.bids, "There are bids, but no auction.")
    for bidder, dollars in state.bids:
        _known("seat", [bidder], range(len(state.players)))
        allowed = dollars in auctions.amounts(state, bidder, state.task.what)
        _need(allowed, f"The bid of player {bidder + 1} is not one that they could make.")
    bids = [Task("bid", bidder, state.task.what) for bidder, _ in state.bids]
    for task in state.agenda:
        if task.kind == "bid":
            bids.append(task)
        elif task.kind == "award":
            whole = auctions.auction(state, task.what, task.seat if task.what == "share" else None)
            _need(bids == whole[:-1], "An auction needs one bid from each bidder, in seat order.")
            bids = []
        else:
            _need(not bids, "A bid needs an auction.")
    for seat, player in enumerate(state.players):
        offered = state.agenda.count(Task("award", seat, "share"))
        _need(
            offered <= player.stock, f"Player {seat + 1} has offered {offered} shares for auction."
        )


def _check_decision(state: Position) -> None:
    if not state.agenda:
        state.to_act = None
        return
    task = state.task
    _need(task.kind not in rounds.STEPS, f"The task {task.kind} needs no decision.")
    state.to_act = CHANCE if task.kind in draws.DRAWS else task.seat
    if project := state.turn.project:
        _known("location", [project.site], state.game.locations)
        name = state.game.name_of(project.design)
        _need(min(building.owed(state)[1:]) >= 0, f"{name} is overpaid.")
        _need(building.can_finish(state, task.seat), f"{name} could no longer be paid for.")
    if offer := state.offer:
        _need(offer.player - 1 == task.seat, "The offer is to another player.")
        if refusal := deals.swap_refusal(state, state.agenda[1].seat, offer):
            raise Error(f"The offer is not possible. {refusal.reason}")
    if task.kind == "extract":
        _need(production.can_extract(state, task), "There is nothing to extract.")
    if task.kind == "refine":
        _need(draws.DRAWS["refine"].ready(state, task), "There is no cube or no room to refine.")
    if any((kind, what) == ("turn", "research") for kind, _, what in state.agenda):
        _need(state.row or state.turn.opened, "There is no face-up card to take.")
    if state.to_act == CHANCE or project:
        _need(state.legal_actions(), f"Nothing can be played for the task {task.kind}.")
