"""The weights of Escape Velocity's bots. A worth or a cost is in dollars."""

from pbgames.core.judging.strategy import Weights

_SWITCHES = ("colonists", "cubes", "equipment", "plans", "packs")
_UNTRAINED = ("foresight", "offers", "envy", "order_bid")  # Self-play would say little of these.


class EscapeVelocityWeights(Weights, frozen=True):
    # The businesses that it goes into. Leaving one out measures what it pays.
    colonists: float = 1.0
    cubes: float = 1.0
    equipment: float = 1.0
    foresight: float = 1.0  # The share of equipment's later earnings that it counts.
    # Shuttles.
    shuttle_round: float = 0.7  # A shuttle in flight cannot take another fare.
    lost_fares: float = 10.0  # More for each round, shared among the idle shuttles of all players.
    refit: float = 1.0  # How far it trusts what a change of drive seems to save.
    # Choosing action cards.
    first_pick: float = 0.7  # The share of the fares that is lost by launching late.
    front: float = 0.0  # What else the front of the turn order is worth, for each round left.
    survey: float = 1.75  # Cubes mined together tend to share a shuttle.
    backlog: float = 1.0  # How far stored cubes put it off mining more.
    launch: float = 1.0  # The share of a Launch's profit that would not wait for a later one.
    fresh_cubes: float = 0.0  # What Launch adds to the same round's Survey & Mine, as a share.
    research: float = 0.45  # Part of a card's worth is owed to the Build that it still needs.
    build: float = 0.6
    spare_card: float = 2.0
    spare_cube: float = 3.0

    # It forecasts the game's end and what equipment will earn, and saves up for the best.
    plans: float = 0.0
    lag: float = 0.8  # The rounds that a colonist waits for a ride.
    doubt: float = 2.5  # The rounds by which the end may come sooner or later.
    card_cost: float = 8.0  # Of each card still to be found,
    card_delay: float = 0.6  # and the rounds that it takes.
    lucky_draw: float = 5.0  # What an unseen card is worth beyond a spare one.
    build_toll: float = 12.0  # What playing Build forgoes.
    fetch: float = 6.0  # Of each cube still to be brought to a site,
    lift: float = 12.0  # or to its orbit.
    production: float = 0.85  # How far it trusts its forecast of income.
    market_growth: float = 0.12  # Cubes on a market, for each round left.
    feeding: float = 0.6  # The share that it counts of what its cargo adds to equipment's income.
    made_cube: float = 9.0  # One that is extracted or refined.
    symbol: float = 0.7  # For each round left in which to build more cheaply.
    # What one unit of an effect earns in a round.
    fuel: float = 0.55
    tickets: float = 0.55
    lobbying: float = 0.25
    selling: float = 0.2
    mining: float = 4.5
    science: float = 1.5

    # It mixes loads, hands cubes over in orbit and lands its shuttles. It also takes care over
    # its claim, its subsidies and its recruits.
    packs: float = 0.0
    waiting: float = 0.2  # The share of its price that a cube keeps if it is left for later.
    denial: float = 2.0  # Of taking a colonist that a rival would have had.

    offers: float = 0.0  # The chance that it makes an offer that both sides would gain by.
    envy: float = 0.0  # What each dollar that a deal gives its only rival costs it.
    order_bid: float = 0.0  # For the first turn order. At 0 it bids a little, by lot.

    spreads = {  # noqa: RUF012 (a ClassVar of Weights)
        **dict.fromkeys((*_SWITCHES, *_UNTRAINED), 0),
        "front": 0.6,
        "fresh_cubes": 0.1,
        "waiting": 0.1,
        "denial": 1.5,
        "launch": 0.12,
        "production": 0.15,
    }


HEURISTIC = EscapeVelocityWeights()
