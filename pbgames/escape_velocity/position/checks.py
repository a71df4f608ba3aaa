"""The checks on a position that is read back. Those that need a rule are with the steps."""

import functools
from collections import Counter
from collections.abc import Collection

from pbgames.authoring import distinct, has_keys, known, require
from pbgames.core.errors import within
from pbgames.escape_velocity.components.box import Box
from pbgames.escape_velocity.components.cards import face
from pbgames.escape_velocity.components.places import DESTINATIONS, PLANETS, SUBSIDY_SPOTS, THE
from pbgames.escape_velocity.position.pieces import Player
from pbgames.escape_velocity.position.state import Position


def check(state: Position) -> None:
    _check_board(state)
    for seat, player in enumerate(state.players):
        with within(f"Player {seat + 1}"):
            _check_player(state, player)
    _check_components(state)
    _check_agenda(state)
    _check_set_up(state)


def _check_board(state: Position) -> None:
    game, seats = state.game, list(range(state.game.options.players))
    require(len(state.players) == len(seats), f"This game needs {len(seats)} players.")
    require(sorted(state.order) == seats, "order must name each seat once.")
    has_keys("sky", state.sky, game.first_sky)
    has_keys("survey", state.survey, game.locations)
    for field in ("bag", "markets", "supply", "waiting", "colonies"):
        has_keys(field, getattr(state, field), DESTINATIONS)
    for body, space in state.sky.items():
        on_ring = space in game.orbits.bit and space.ring == game.first_sky[body].ring
        require(on_ring, f"{body.title()} is at {space}, which is not on its ring.")
    distinct(state.sky.values(), "Two asteroids share a space.")
    for name, entry in game.pack.destinations.items():
        require(state.markets[name] <= len(entry.market), f"The {name} market is overfull.")
    for (spot, name, rung), copies in Counter(state.subsidies).items():
        known("subsidy spot", [spot], SUBSIDY_SPOTS)
        known("destination", [name], DESTINATIONS)
        if spot == "colonist":
            room = 0 if rung else state.waiting[name]
        else:
            room = 1 if rung in state.open_spaces(spot, name) else 0
        require(copies <= room, f"A subsidy lies on a {name} {spot} that cannot hold it.")
    known("planet card", [*state.planet_cards, *map(face, state.planet_deck)], DESTINATIONS)
    for deck in (state.deck, state.planet_deck):
        distinct(deck, "Each card of a deck needs an id of its own.")
    known("claimable asteroid", state.turn.claimable, game.asteroids)
    known("ending", [state.ending], game.rules)
    for field in ("company", "claim"):
        held = [value for player in state.players if (value := getattr(player, field))]
        distinct(held, f"Two players have the same {field}.")


def _check_player(state: Position, player: Player) -> None:
    game, pack = state.game, state.game.pack
    known("company", [player.company], pack.companies)
    known("drive", [player.drive], pack.track.drives)
    known("asteroid", [player.claim], game.asteroids)
    known("action card", player.cards, game.action_cards)
    two = len(player.cards) == 2 and player.cards[0] != player.cards[1]
    require(two or not player.cards, "cards needs two, or none.")
    require(Counter(player.unseen) <= Counter(player.hand), "unseen must be part of the hand.")
    in_use = player.equipment + player.borrowed
    known("equipment", (built.design for built in in_use), pack.equipment)
    known("location", (built.site for built in in_use), game.locations)
    for design, site in player.equipment:
        grounded = pack.equipment[design].orbital and site not in PLANETS and not game.overrides
        require(not grounded, f"{game.name_of(design)} must circle a planet, not {THE[site]}.")
    known("warehouse", player.warehouses, game.sites(player.claim))
    known("orbit", player.orbits, game.first_sky)
    limit, fleet = game.options.warehouse_limit, pack.counts.shuttles
    for location, cubes in player.warehouses.items():
        require(len(cubes) <= limit, f"The {location} warehouse is overfull.")
    require(len(player.shuttles) == fleet, f"Expected {fleet} shuttles.")
    # A card that gave more room may since have been traded away.
    companies, designs = game.givers["extra_cargo"]
    most = game.options.cargo_limit + sum(card.effects["extra_cargo"] for card in designs.values())
    if player.company in companies:
        most += companies[player.company].effects["extra_cargo"]
    for number, shuttle in enumerate(player.shuttles, 1):
        one_place = (shuttle.surface is None) != (shuttle.space is None)
        require(one_place, f"Shuttle {number} needs either a surface or a space.")
        known("location", [shuttle.surface], game.locations)
        known("space", [shuttle.space], game.orbits.bit)
        require(shuttle.cargo <= most or game.overrides, f"Shuttle {number} is overloaded.")


def census(state: Position) -> dict[str, Counter[str]]:
    """Every cube, colonist, equipment card and share, wherever it is."""
    cubes = Counter(state.bag) + Counter(state.markets)
    colonists = Counter(state.supply) + Counter(state.waiting) + Counter(state.colonies)
    cards = Counter([*map(face, state.deck), *state.row, *state.discards])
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


@functools.lru_cache(16)
def full_census(game: Box) -> dict[str, Counter[str]]:
    return census(Position(game))


def _check_components(state: Position) -> None:
    for kind, found in census(state).items():
        wanted = full_census(state.game)[kind]
        with within(f"Among the {kind}"):
            known("kind called", found, wanted)
        for name in (*wanted, *found):
            problem = f"It has {found[name]} {name} {kind}, and this game has {wanted[name]}."
            require(found[name] == wanted[name], problem)


def _check_agenda(state: Position) -> None:
    game, kinds = state.game, [task.step for task in state.agenda]
    known("seat", (task.seat for task in state.agenda), state.seats)
    subjects: dict[str, Collection[str]] = {
        **dict.fromkeys(("card", "begin", "turn", "played"), game.action_cards),
        **dict.fromkeys(("cube", "survey", "refine", "extract"), game.locations),
        **dict.fromkeys(("produce", "consume"), DESTINATIONS),
        "start": (*PLANETS, "belt"),
        **dict.fromkeys(("bid", "award"), ("order", "share")),
    }
    for kind, _, what in state.agenda:
        known(f"subject for the task {kind} called", [what], subjects.get(kind, [""]))
    last: tuple[str, ...] = ("round", "upkeep")
    if game.mods:  # They may have a card drawn between any two tasks.
        last += ("next round",)
        kinds[1:] = [kind for kind in kinds[1:] if kind != "hand"]
    require(not kinds or kinds[-1] in last, "The agenda must finish its round.")
    for kind, matter in (("pay", state.turn.project), ("answer", state.offer)):
        fits = kinds[:2] == [kind, "turn"] and kinds.count(kind) == 1
        require(fits if matter else kind not in kinds, f"The task {kind} does not fit the turn.")


def _check_set_up(state: Position) -> None:
    """Companies are dealt before all else, and take their equipment from the deck."""
    undealt = [task.seat for task in state.agenda if task.step == "company"]
    for seat, player in enumerate(state.players):
        companies = bool(player.company) + undealt.count(seat)
        require(companies == 1, f"Player {seat + 1} needs one company.")
    if not undealt:
        return
    first = all(task.step == "company" for task in state.agenda[: len(undealt)])
    require(first, "Companies are dealt before anything else is done.")
    dealt = [player.company for player in state.players]
    free = [entry for key, entry in state.game.pack.companies.items() if key not in dealt]
    wanted = Counter(design for company in free for design in company.equipment)
    in_deck = wanted <= Counter(map(face, state.deck))
    require(in_deck, "A company that may yet be dealt needs its equipment to be in the deck.")
