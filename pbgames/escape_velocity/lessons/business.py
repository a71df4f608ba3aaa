"""Exercises in making money: colonists, cubes and shares."""

from pbgames.core.teaching.exercises import Exercise
from pbgames.escape_velocity.components.box import Box
from pbgames.escape_velocity.lessons.scenes import (
    COUNTS,
    MONEY,
    OPTIONS,
    PLACES,
    cubes_aloft,
    earned,
    last_turn,
    ready,
    red,
    scene,
    turns_over,
)
from pbgames.escape_velocity.position.pieces import Shuttle

_EARTH, _MOON, _MARS = PLACES["earth"], PLACES["moon"], PLACES["mars"]
_MOON_TRIP = _MOON.tickets[0] - _EARTH.ev + OPTIONS.delivery_fee


def fare(game: Box) -> Exercise:
    return Exercise(
        "Your first fare",
        idea="You are Red: your cash is at the top, and your four shuttles lie in a row under the "
        "map. A colonist pays a ticket on boarding (see the ticket column of the table of "
        f"locations), and ${OPTIONS.delivery_fee} more on delivery. Lifting one from Earth costs "
        f"${_EARTH.ev} of fuel. Earth's orbit serves the Moon, so that trip takes no time. "
        "The map and the prices on this board are stand-ins.",
        task=f"Earn ${_MOON_TRIP} in this turn, selling no shares. Click a colonist in the "
        "waiting column, then the Launch button.",
        start=ready(last_turn(game, "launch", waiting=["moon", "venus"])),
        goal=lambda state: earned(state, _MOON_TRIP),
        until=turns_over,
        hint="Each colonist waits in the row of their destination. Launch the one for the Moon, "
        "then press Deliver.",
        moral="The ticket paid for the fuel, and the delivery was profit. Delivering is a free "
        "action: you may do it on any of your turns.",
        missed="Only the Moon can be reached at once, and the fee is paid when you press Deliver.",
        solution=["launch 1 with moon", "deliver 1"],
        mistake=["launch 1 with venus", "done"],
        rules=["launch.colonist", "launch.ticket", "colonist.deliver", "round.turn"],
    )


def two_cards(game: Box) -> Exercise:
    state = scene(game, waiting=["mars"])
    state.order = (1, 0)
    return Exercise(
        "Two cards a round",
        idea="Each round, everyone secretly picks two of the five action cards (lower right). "
        "They are played by number, 1 to 5, and players with the same card go in turn order: the "
        f"order of the tabs at the top. Influence pays ${OPTIONS.influence_income} and moves you "
        "to the front at once.",
        task="Blue is ahead of you, and will Launch the only colonist. Get that colonist first. "
        "Click two action cards to begin.",
        start=ready(state),
        goal=lambda state: any(shuttle.colonist for shuttle in red(state).shuttles),
        until=lambda state: not state.waiting["mars"] or turns_over(state),
        others=["choose build launch", "launch 1 with mars", "done"],
        hint="Choose Influence and Launch. Press End turn after Influence, then launch.",
        moral="Influence is card 1, so the new order counts for the rest of the same round.",
        missed="You need Launch to take the colonist, and Influence to be ahead of Blue.",
        solution=["choose influence launch", "done", "launch 1 with mars"],
        mistake=["choose build launch", "done"],
        rules=["round.choose", "round.order", "influence.income", "influence.order"],
    )


def subsidy(game: Box) -> Exercise:
    state = scene(game, ("influence", "launch"), cash=OPTIONS.influence_income, waiting=["moon"])
    state.subsidy_fund = MONEY.subsidy
    target = OPTIONS.influence_income + MONEY.subsidy + _MOON_TRIP
    return Exercise(
        "Subsidies",
        idea=f"Influence also moves ${MONEY.subsidy} from the subsidy fund (under the prices) "
        "onto a waiting colonist, or an empty space of a market or a colony (lower right). Whoever "
        "takes that colonist or covers that space gets the money, and it may be you. Spaces fill "
        "from the left.",
        task=f"You chose Influence and Launch. Have ${target} by the end of your Launch, selling "
        "no shares.",
        start=ready(state),
        goal=lambda state: earned(state, target),
        until=turns_over,
        hint="Put the subsidy on the Moon colonist, press End turn, then launch and deliver.",
        moral="Put a subsidy where you will get to it before anyone else.",
        missed="Only the Moon colonist, or the first space of the Moon's colony, pays this round.",
        solution=["subsidize moon colonist", "done", "launch 1 with moon", "deliver 1"],
        mistake=["subsidize moon colonist", "launch 1 with moon"],
        rules=["influence.subsidy", "influence.collect", "influence.fund"],
    )


def mine(game: Box) -> Exercise:
    state = last_turn(game, "survey", cash=5)
    state.survey |= {"moon": ("mars", "venus"), "venus": ("belt", "mars"), "earth": ("mars",)}
    return Exercise(
        "Survey & Mine",
        idea="A cube is named after the one place that buys it. First survey any location but "
        f"Earth: {COUNTS.survey_draws} cubes from the bag go to its survey box. Then "
        f"mine up to {COUNTS.mines} cubes anywhere, for ${MONEY.mine} each. A mined cube goes to "
        "your warehouse in the same row, and you need no shuttle there.",
        task="Get two Mars cubes (Ma) into your warehouse on the Moon. Click a location's name "
        "to survey it, and a cube to mine it.",
        start=ready(state),
        goal=lambda state: red(state).warehouses.get("moon", ()).count("mars") >= 2,
        until=turns_over,
        luck=["reveal moon", "reveal mars"],
        hint="The Moon's box has only one Mars cube, so survey the Moon and hope for another.",
        moral="The survey also drew a Moon cube. One of the local colour goes to Earth's box, so "
        "that it must be flown before it is sold.",
        missed="A cube stays where it was mined. Survey the Moon, and mine both cubes there.",
        solution=["survey moon", "mine mars at moon", "mine mars at moon"],
        mistake=["survey mars", "mine mars at moon", "mine mars at venus", "done"],
        rules=["survey.draw", "survey.match", "mine.take", "mine.cost", "cargo.warehouse"],
    )


def fuel(game: Box) -> Exercise:
    state = last_turn(game, "launch", cash=12)
    red(state).warehouses = dict.fromkeys(("venus", "earth", "moon"), ("mars", "mars"))
    cheapest = MONEY.remote_shuttle + 2 * _MOON.ev
    worth = state.scores()[0]
    return Exercise(
        "Escape velocity",
        idea=f"A shuttle holds {OPTIONS.cargo_limit} cargo, and each costs the escape velocity "
        "(EV) in fuel: the number beside the location's name. An empty shuttle can be rebuilt "
        f"anywhere, for ${MONEY.shuttle} on Earth or ${MONEY.remote_shuttle} elsewhere: click it, "
        "then a location's name. While a shuttle has a gold frame, click cubes in your warehouse "
        "there to load them. Our EVs are stand-ins.",
        task=f"Launch two cubes for under ${cheapest + 1} in all. Yours are in the warehouse "
        "column.",
        start=ready(state),
        goal=lambda state: cubes_aloft(state) >= 2 and worth - state.scores()[0] <= cheapest,
        until=lambda state: turns_over(state) or worth - state.scores()[0] > cheapest,
        hint=f"From Earth, two cubes cost ${2 * _EARTH.ev}. Where is the EV low enough to pay for "
        "a new shuttle?",
        moral=f"${MONEY.remote_shuttle} for the shuttle and ${2 * _MOON.ev} for fuel, against "
        f"${2 * _EARTH.ev} from Earth. Mine where the EV is low.",
        missed="That cost too much. Rebuild a shuttle on the Moon, and launch from there.",
        solution=["rebuild 1 at moon", "load mars on 1", "load mars on 1", "launch 1"],
        mistake=["load mars on 1", "load mars on 1", "launch 1"],
        rules=["launch.load", "launch.capacity", "launch.cargo", "launch.fuel", "shuttle.buy"],
    )


def market(game: Box) -> Exercise:
    state = last_turn(game, "build")
    state.markets |= {"mars": 2, "moon": 1}
    red(state).put(1, Shuttle(None, state.sky["mars"], ("earth", "mars", "mars")))
    red(state).warehouses = {"earth": ("mars",), "moon": ("moon",)}
    target = sum(_MARS.market[2:4]) + _MOON.market[1]
    return Exercise(
        "Markets",
        idea="A market buys only its own colour, from your warehouse there or a shuttle on or "
        "above it. Each sale covers the dearest empty space, so prices fall. Click the price in "
        "the sell column: selling is a free action, so even this Build turn will do. The price "
        "beside it buys a cube, which you may do once a turn.",
        task=f"Raise ${target} from cubes. Look in shuttle 1, which is above Mars, and in your "
        "warehouses.",
        start=ready(state),
        goal=lambda state: earned(state, target),
        until=turns_over,
        hint="Two cubes in shuttle 1 can be sold on Mars. One in a warehouse is already home.",
        moral="The other two cubes must be flown home first. Be early: the first sale pays best.",
        missed="Three cubes were at their own markets: two above Mars, and one on the Moon.",
        solution=["sell at mars from 1", "sell at mars from 1", "sell at moon"],
        mistake=["sell at earth from 1"],
        rules=["market.sell", "market.buy", "cargo.unload", "shuttle.land"],
    )


def shares(game: Box) -> Exercise:
    state = last_turn(game, "launch")
    state.players[1].cash = 20
    red(state).put(1, Shuttle(cubes=("belt", "mars")))
    cost = 2 * _EARTH.ev
    return Exercise(
        "Shares and deals",
        idea=f"You start with {COUNTS.stock} shares, worth ${MONEY.stock_worth} each at the end to "
        f"whoever holds them. The bank pays only ${MONEY.stock_sale} (click your shares, under "
        "the map). On your turn you may also offer a rival any swap of money, shares, cubes, "
        "colonists and equipment: press Deal.",
        task=f"Shuttle 1, under the map, needs ${cost} of fuel, and you have no cash. "
        "Launch it, parting with only one share.",
        start=ready(state),
        goal=lambda state: cubes_aloft(state) >= 2 and red(state).stock >= COUNTS.stock - 1,
        until=lambda state: turns_over(state) or red(state).stock < COUNTS.stock - 1,
        hint=f"A share is worth ${MONEY.stock_worth} to Blue. Offer one for ${cost}, then click "
        "shuttle 1 and press Launch.",
        moral="You both gained. Ask the table before you sell to the bank.",
        missed="At the bank's price it takes two shares. Blue would pay more.",
        solution=[f"offer stock:1 to 2 for ${cost}", "launch 1"],
        mistake=["sell stock", "sell stock"],
        rules=["stock.sell", "score.stock", "deal.offer", "deal.answer", "deal.place"],
    )
