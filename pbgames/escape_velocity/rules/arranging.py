"""Setting a position out by hand, for the exercises and the position editor."""

from collections import Counter

from msgspec.structs import replace

from pbgames.authoring import Error, Task
from pbgames.escape_velocity.components.cards import face, in_notation, numbered
from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.position import checks
from pbgames.escape_velocity.position.pieces import Subsidy, Turn, minus, plus
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import deals, scoring
from pbgames.escape_velocity.rules.rounds import AFTER_CHOOSING

UNDER_WAY = "under way"  # A payment, an offer, a draw, an auction or production.


def agenda_from(state: Position, seat: int, stage: str) -> tuple[Task, ...]:
    """The rest of the round, from a seat's "choose", "move", or turn with an action card."""
    if stage == "choose":
        return (*(Task(stage, s) for s in range(seat, len(state.players))), *AFTER_CHOOSING)
    later = state.order[state.order.index(seat) + 1 :]
    if stage == "move":
        flying = [s for s in later if any(shuttle.space for shuttle in state.players[s].shuttles)]
        asked = later if state.game.mods else flying
        return (*(Task(stage, s) for s in (seat, *asked)), *AFTER_CHOOSING[2:])
    cards = list(state.game.action_cards)
    return (
        Task("turn", seat, stage),
        *(Task("begin", s, stage) for s in later if stage in state.players[s].cards),
        *(Task("card", 0, card) for card in cards[cards.index(stage) + 1 :]),
        *AFTER_CHOOSING[1:],
    )


def balance(state: Position) -> None:
    """Make the bag, the supply, the deck and the bank hold whatever is not set out."""
    found, wanted = checks.census(state), checks.full_census(state.game)
    for kind, pool in (("cubes", state.bag), ("colonists", state.supply)):
        for name in pool:
            pool[name] += wanted[kind][name] - found[kind][name]
            if pool[name] < 0:
                raise Error(f"The game has only {wanted[kind][name]} {name.title()} {kind}.")
    state.stock_sold += wanted["shares"]["stock"] - found["shares"]["stock"]
    if state.stock_sold < 0:
        raise Error(f"The game has only {wanted['shares']['stock']} shares. Take one from a rival.")
    if found["cards"] == wanted["cards"]:
        return
    deck = Counter(map(face, state.deck)) + (wanted["cards"] - found["cards"])
    for design in (found["cards"] - wanted["cards"]).elements():
        if deck[design]:
            deck[design] -= 1
        elif design in state.discards:
            state.discards = minus(state.discards, design)
        else:
            name = state.game.name_of(design)
            raise Error(f"The game has only {wanted['cards'][design]} {name} cards.")
    state.deck = numbered(deck.elements())


def set_planet_cards(state: Position, names: list[str]) -> None:
    pack, wanted = state.game.pack, Counter(names)
    if len(names) > pack.counts.planet_cards:
        raise Error(f"Only {pack.counts.planet_cards} planet cards lie face up. Remove one first.")
    for name, copies in wanted.items():
        if copies > (most := pack.destinations[name].planet_cards):
            raise Error(f"The game has only {most} {name.title()} planet cards.")
    deck = Counter([*map(face, state.planet_deck), *state.planet_cards]) - wanted
    state.planet_deck, state.planet_cards = numbered(deck.elements()), tuple(names)


def set_waiting(name: str, state: Position, number: int) -> None:
    """A colonist who goes takes their subsidy along."""
    state.waiting[name], subsidy = number, Subsidy("colonist", name)
    while state.subsidies.count(subsidy) > max(number, 0):
        state.subsidies = minus(state.subsidies, subsidy)


def stage_of(state: Position) -> str:
    if not state.agenda:
        return "over"
    kind, _, what = state.task
    return what if kind == "turn" else kind if kind in ("choose", "move") else UNDER_WAY


def reschedule(state: Position, before: Position) -> None:
    """Work out again who is still to play, after a change of turn order or of action cards."""
    if stage_of(state) == "move":
        state.agenda = agenda_from(state, state.task.seat, "move")
    elif playing := deals.turn_under_way(state):
        under_way = state.agenda[: state.agenda.index(playing)]
        rest = agenda_from(state, playing.seat, playing.what)
        # Those who have played Influence now stand behind whoever is playing it.
        played = [
            turn
            for seat, player in enumerate(before.players)
            if playing.what == "influence" and "influence" in player.cards
            if (turn := Task("begin", seat, "influence")) not in before.agenda
        ]
        state.agenda = (*under_way, *(task for task in rest if task not in played))


def begin_stage(state: Position, seat: int, stage: str) -> None:
    """Go to the start of a step. Influence's income and move to the front count as taken."""
    if stage == UNDER_WAY:
        return
    if stage == stage_of(state) and (not state.agenda or seat == state.task.seat):
        return
    if not state.agenda:
        state.ending = scoring.ending(state)
    if project := state.turn.project:
        builder = state.players[state.task.seat]
        builder.hand = plus(builder.hand, project.design)
    state.offer, state.bids = None, ()
    state.turn = Turn(opened=stage == "research" and not state.row)
    for player in state.players:
        player.borrowed, player.carried = (), ()
        if stage == "choose":
            player.cards = ()
        elif stage == "move":
            fleet = enumerate(player.shuttles, 1)
            player.carried = tuple(n for n, shuttle in fleet if state.body_at(shuttle.space))
    if stage == "over":
        state.agenda, state.ending = (), state.ending or "end.cap"
        return
    player, cards = state.players[seat], state.game.action_cards
    if stage in cards and stage not in player.cards:
        other = next(card for card in (*player.cards, *cards) if card != stage)
        player.cards = tuple(sorted((stage, other), key=in_notation))
    state.agenda = agenda_from(state, 0 if stage == "choose" else seat, stage)


def turn_ring_to(state: Position, space: Space) -> None:
    """Put the ring's planet, or Ceres, on the space. The asteroids and shuttles follow."""
    orbits, bodies = state.game.orbits, state.game.riders[space.ring]
    steps = space.step - state.sky[bodies[0]].step
    for player in state.players:
        for number, shuttle in enumerate(player.shuttles, 1):
            if shuttle.space and state.body_at(shuttle.space) in bodies:
                player.put(number, replace(shuttle, space=orbits.turned(shuttle.space, steps)))
    state.sky = {**state.sky, **{body: orbits.turned(state.sky[body], steps) for body in bodies}}


def fill(state: Position, spot: str, destination: str, spaces: int) -> None:
    """Fill a "market" or a "colony" this far. Covering a space lifts its subsidy."""
    (state.markets if spot == "market" else state.colonies)[destination] = spaces
    covered = [Subsidy(spot, destination, space) for space in range(spaces + 1)]
    state.subsidies = tuple(subsidy for subsidy in state.subsidies if subsidy not in covered)
