"""Exercises in equipment, asteroids and the end of the game."""

from pbgames.core.teaching.exercises import Exercise
from pbgames.escape_velocity.components.box import Box
from pbgames.escape_velocity.lessons.scenes import (
    COUNTS,
    MONEY,
    OPTIONS,
    PACK,
    PLACES,
    earned,
    last_turn,
    ready,
    red,
    turns_over,
)
from pbgames.escape_velocity.position.pieces import Built, Shuttle


def build(game: Box) -> Exercise:
    state = last_turn(game, "build")
    red(state).hand = ("booster", "depot", "greenhouse", "reusable-stage")
    wanted = {"booster", "reusable-stage"}
    return Exercise(
        "Building",
        idea="Equipment is paid for with other cards: as many as its level, less one for each "
        "card that you have in play with the same symbol, but at least one. Your hand is at "
        "the lower right. Click a card, then a location's name, then the "
        "cards to pay with.",
        task="Put both the Booster and the Reusable Stage in play, anywhere.",
        start=ready(state),
        goal=lambda state: wanted <= {built.design for built in red(state).equipment},
        until=lambda state: turns_over(state) or bool(wanted & set(state.discards)),
        hint="Both have the rocket symbol. Which one makes the other cheaper?",
        moral=f"Build the low levels first. Each card in play is also worth ${MONEY.mortgage} at "
        "the end.",
        missed="Build the Booster first, and each of the two costs one spare card.",
        solution=[
            *("build booster at earth", "discard depot"),
            *("build reusable-stage at earth", "discard greenhouse"),
        ],
        mistake=["build reusable-stage at earth", "discard depot", "discard greenhouse", "done"],
        rules=["build.place", "build.development", "equipment.ability", "launch.equipment"],
    )


def orbital(game: Box) -> Exercise:
    state = last_turn(game, "build", cash=MONEY.licence)
    red(state).hand = ("depot", "prospector", "space-hotel")
    red(state).put(1, Shuttle(None, state.sky["mars"], ("venus",)))
    red(state).orbits = {"earth": ("belt",)}
    state.players[1].equipment = (Built("training-centre", "earth"),)
    state.planet_cards, state.markets["mars"] = ("mars", "moon"), 1
    income = PACK.equipment["space-hotel"].effects["income"]
    return Exercise(
        "Orbitals and production",
        idea="Each round ends with production at the places under 'Next production': their "
        "markets lose a cube, and equipment there runs. Some cards also cost cubes at their site, "
        "and an orbital's must be in the orbit column: click a cube in a shuttle, then that box. "
        f"Paying ${MONEY.licence} to a rival who has the same symbol in play saves you a card.",
        task=f"Earn ${income} from the Space Hotel in your hand, in this round. Shuttle 1 is "
        "above Mars, and Blue has the Hotel's symbol in play.",
        start=ready(state),
        goal=lambda state: earned(state, income),
        hint="Move shuttle 1's cube to the orbit box in Mars's row, and build on Mars. Pay with "
        "both cards, the cube and Blue's licence. Then End turn, and End movement.",
        moral="The planet cards lie face up all round, so build where production is due. Upkeep "
        "then brings new ones, with new colonists, face-up cards and subsidy money.",
        missed="Production was on Mars and the Moon, and an orbital must circle a planet.",
        solution=[
            *("unload venus from 1 to orbit", "build space-hotel at mars", "license from 2"),
            *("discard depot", "discard prospector", "supply venus", "done", "done"),
        ],
        mistake=[
            *("build space-hotel at earth", "license from 2"),
            *("discard depot", "discard prospector", "supply belt", "done", "done"),
        ],
        rules=[
            *("build.materials", "build.orbital", "build.licence", "cargo.orbit"),
            *("production.cards", "production.consume", "production.equipment"),
        ],
    )


def claim(game: Box) -> Exercise:
    state = last_turn(game, "survey")
    red(state).put(1, Shuttle(None, state.sky["vesta"], (), "belt"))
    state.players[1].claim = "ceres"
    state.survey |= {"ceres": ("mars", "mars"), "vesta": ("earth", "venus")}
    return Exercise(
        "Claiming an asteroid",
        idea=f"The asteroids, in the last rows of the table, have an EV of {PLACES['belt'].ev}. "
        "But mining, storing and building there need your one claim. You may place it after you "
        "land, sell or deliver there, or by playing Influence when already first in turn order. "
        "Click the asteroid's name to claim it. It also stops rivals selling or delivering there.",
        task="Shuttle 1 has brought a colonist to Vesta, at the top of the map. Mine a cube on an "
        "asteroid in this turn.",
        start=ready(state),
        goal=lambda state: any(site in state.game.asteroids for site in red(state).warehouses),
        until=turns_over,
        hint="Press Deliver, and click Vesta's name to claim it. Survey anywhere, then mine.",
        moral="The delivery earned both the claim and the money to mine.",
        missed="Deliver, claim Vesta and survey. Then you can mine there.",
        solution=["deliver 1", "claim vesta", "survey vesta", "mine earth at vesta"],
        mistake=["deliver 1", "survey vesta", "mine earth at vesta"],
        rules=["claim.place", "claim.rights"],
    )


def last_round(game: Box) -> Exercise:
    state = last_turn(game, "build", cash=40)
    state.players[1].cash = 40 + OPTIONS.delivery_fee + MONEY.mortgage - 1
    for name, missing in (("mercury", 0), ("venus", 0), ("moon", 1)):
        state.colonies[name] = len(PLACES[name].tickets) - missing
    red(state).put(1, Shuttle("moon", None, (), "moon"))
    red(state).hand = ("lobby-office", "skyhook")
    return Exercise(
        "The last round",
        idea=f"When {COUNTS.colonies_to_end} colonies are complete, or {COUNTS.markets_to_end} "
        "markets are full, that round is the last. The richest company wins: cash, "
        f"${MONEY.stock_worth} a share, and ${MONEY.mortgage} for each card in play. The tabs at "
        "the top show what each is worth. Cubes and cards in hand count for nothing.",
        task="Look at the ticket column, shuttle 1 and your hand. End the game in this round, as "
        "the only winner.",
        start=ready(state),
        goal=lambda state: state.to_act is None and state.result().winners == (0,),
        hint="Delivering ends the game, but leaves you behind. What can this Build turn add?",
        moral="A card that will never be used is still worth building. Count before you end it.",
        missed="You need both the delivery and a card in play. Selling a share loses you money.",
        solution=["deliver 1", "build lobby-office at earth", "discard skyhook", "done"],
        mistake=["deliver 1", "sell stock", "done"],
        rules=["end.colonies", "end.markets", "end.trigger", "score.mortgages", "score.winner"],
    )
