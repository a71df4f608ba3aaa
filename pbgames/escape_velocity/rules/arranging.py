"""Setting a position out by hand, for the exercises and the position editor."""

from collections import Counter

from pbgames.core.errors import Error
from pbgames.escape_velocity.position import checks
from pbgames.escape_velocity.position.pieces import ACTION_CARDS, Task, minus
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import draws
from pbgames.escape_velocity.rules.rounds import AFTER_CHOOSING


def agenda_from(state: Position, seat: int, stage: str) -> tuple[Task, ...]:
    """The rest of the round, from a seat's "choose", "move", or turn with an action card."""
    if stage == "choose":
        return (*(Task(stage, s) for s in range(seat, len(state.players))), *AFTER_CHOOSING)
    later = state.order[state.order.index(seat) + 1 :]
    if stage == "move":
        flying = [s for s in later if any(shuttle.space for shuttle in state.players[s].shuttles)]
        return (*(Task(stage, s) for s in (seat, *flying)), *AFTER_CHOOSING[2:])
    cards = list(ACTION_CARDS)
    return (
        Task("turn", seat, stage),
        *(Task("begin", s, stage) for s in later if stage in state.players[s].cards),
        *(Task("card", 0, card) for card in cards[cards.index(stage) + 1 :]),
        *AFTER_CHOOSING[1:],
    )


def balance(state: Position) -> None:
    """Make the bag, the supply, the deck and the bank hold whatever is not set out."""
    found, wanted = checks.census(state), state.game.components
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
    deck = Counter(map(draws.face, state.deck)) + (wanted["cards"] - found["cards"])
    for design in (found["cards"] - wanted["cards"]).elements():
        if deck[design]:
            deck[design] -= 1
        elif design in state.discards:
            state.discards = minus(state.discards, design)
        else:
            name = state.game.name_of(design)
            raise Error(f"The game has only {wanted['cards'][design]} {name} cards.")
    state.deck = draws.numbered(deck.elements())
